//! The calls about a game: its state, verdict and picture, and the engine's move.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use shannon_game::explain::{self, Audience, Commentary, Task, Verdicts};
use shannon_game::{
    Game, Level, Method, Move, Overlay, Picture, PictureFormat, Result, Screen, Side, Solver, Stopwatch,
};

use crate::lessons::Exercise;
use crate::{Call, limits, picture_file};

/// Asks about a position of a game.
#[derive(Deserialize)]
pub struct View {
    record: String,
    /// How many of the record's moves and passes are on the board.
    at: Option<usize>,
    /// One more move from there, by any name that a user may type.
    play: Option<String>,
    /// Those that do not apply are left out, so that the page can keep its choice as the game goes on.
    #[serde(default)]
    overlays: Vec<Overlay>,
    #[serde(default)]
    seconds: f64,
    #[serde(default)]
    winners: Verdicts,
    /// The sides that the engine plays.
    #[serde(default)]
    engine: Vec<Side>,
    exercise: Option<Exercise>,
    /// Asks for a [`Screen`] in place of the bare picture.
    #[serde(default)]
    screen: bool,
    window: Option<[f64; 4]>,
    /// For a [`Draw`].
    #[serde(default)]
    format: PictureFormat,
}

#[derive(Serialize)]
pub struct Viewed {
    goal: String,
    items: &'static str,
    to_move: Side,
    moves_left: u32,
    may_pass: bool,
    may_swap: bool,
    may_retake: bool,
    is_endless: bool,
    last: Option<String>,
    at: usize,
    has_passed: bool,
    winner: Option<Side>,
    method: Option<Method>,
    reason: String,
    winners: Verdicts,
    blunders: Vec<usize>,
    overlays: Vec<Overlay>,
    #[serde(flatten)]
    picture: Shown,
    stopped: bool,
    says: Commentary,
    absence: Option<String>,
    task: Option<Task>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Shown {
    Bare { svg: String },
    Screen(Screen),
}

impl View {
    /// The game up to the position that is asked about, and the history of the whole game.
    fn game(&mut self) -> Result<(Game, Vec<(Side, Move)>)> {
        let mut game = limits::replay(&self.record)?;
        let whole: Vec<_> = game.history().collect();
        let at = self.at.unwrap_or(usize::MAX).min(whole.len());
        (at..whole.len()).for_each(|_| _ = game.undo());
        let Some(name) = self.play.as_deref().map(str::trim) else { return Ok((game, whole)) };
        // `pass` is the page's button, even if a vertex has that label.
        game.play(if name == "pass" { Move::Pass } else { game.position().parse_move(name)? })?;
        let history: Vec<_> = game.history().collect();
        self.winners.truncate(at.min(history.len()));
        Ok((game, history))
    }

    /// The picture, and the overlays that apply to it.
    fn picture<'a>(&self, game: &'a Game, solver: Solver) -> (Picture<'a>, Vec<Overlay>) {
        let picture = Picture::of_game(game).with_solver(solver);
        let applicable = picture.overlays();
        let shown = self.overlays.iter().copied().filter(|overlay| applicable.contains(overlay));
        (shown.fold(picture, Picture::with_overlay), applicable)
    }
}

impl Call for View {
    type Reply = Viewed;

    fn searches(&self) -> bool {
        self.seconds > 0.0
    }

    fn answer(mut self, stopwatch: &Stopwatch) -> Result<Viewed> {
        let (solver, (game, history)) = (limits::solver(self.seconds, stopwatch)?, self.game()?);
        let (position, board) = (game.position(), game.position().board());
        let (answer, is_cancelled) = (solver.solve(position)?, &|| stopwatch.is_cancelled());
        let cut_short = stopwatch.has_stopped().then_some(self.seconds);
        let (picture, overlays) = self.picture(&game, solver);
        let picture = picture.with_stop(is_cancelled);
        let picture = if self.screen {
            Shown::Screen(picture.screen(self.window)?)
        } else {
            Shown::Bare { svg: picture.svg()? }
        };
        let shown = &history[..game.history().count()];
        answer.winner().into_iter().for_each(|winner| self.winners.add(&game, winner));
        let audience = Audience {
            person: if let [engine] = self.engine[..] { Some(engine.opponent()) } else { None },
            shown: &self.overlays,
            verdicts: &self.winners,
            cut_short,
        };
        let says = Commentary::new(&game, &answer, audience);
        says.winner.into_iter().for_each(|winner| self.winners.add(&game, winner));
        Ok(Viewed {
            goal: explain::goal(board),
            items: explain::item_nouns(board)[1],
            to_move: position.to_move(),
            moves_left: position.moves_left(),
            may_pass: game.winner().is_none() && position.may_pass(),
            may_swap: game.winner().is_none() && position.may_swap(),
            may_retake: position.rules().is_secure(),
            is_endless: board.is_infinite(),
            last: game.moves().next_back().map(|(_, made)| board.item_name(made).to_string()),
            at: shown.len(),
            has_passed: shown.last().is_some_and(|last| last.1 == Move::Pass),
            winner: answer.winner(),
            method: answer.method(),
            reason: says.reason.clone(),
            says,
            absence: explain::absence(&game, &self.overlays),
            task: self.exercise.map(|exercise| exercise.task(&game, &self.winners)).transpose()?.flatten(),
            blunders: self.winners.blunders(&history),
            winners: self.winners,
            overlays,
            picture,
            stopped: stopwatch.has_stopped(),
        })
    }
}

/// Asks for the picture of a [`View`] as a file.
#[derive(Deserialize)]
pub struct Draw(View);

impl Call for Draw {
    /// The file's media type and its bytes.
    type Reply = (&'static str, Vec<u8>);

    fn searches(&self) -> bool {
        self.0.searches()
    }

    fn answer(mut self, stopwatch: &Stopwatch) -> Result<Self::Reply> {
        let (solver, (game, _)) = (limits::solver(self.0.seconds, stopwatch)?, self.0.game()?);
        let (picture, _) = self.0.picture(&game, solver);
        let media_type = match self.0.format {
            PictureFormat::Svg => "image/svg+xml",
            PictureFormat::Png => "image/png",
            PictureFormat::Tikz => "text/plain; charset=utf-8",
        };
        let stop = &|| stopwatch.is_cancelled();
        Ok((media_type, picture_file(&picture.with_stop(stop), self.0.format, None, stop)?))
    }
}

/// Asks for the engine's move, with a sentence that says why.
#[derive(Deserialize)]
pub struct EngineMove {
    record: String,
    #[serde(default)]
    overlays: Vec<Overlay>,
    #[serde(default)]
    level: Level,
    seconds: Option<f64>,
    #[serde(default)]
    seed: u64,
    /// Asks for a hint in it.
    exercise: Option<Exercise>,
}

impl Call for EngineMove {
    type Reply = Value;

    fn searches(&self) -> bool {
        self.seconds != Some(0.0)
    }

    fn answer(self, stopwatch: &Stopwatch) -> Result<Value> {
        let (solver, game) =
            (limits::solver(self.seconds.unwrap_or(1.0), stopwatch)?, limits::replay(&self.record)?);
        let advice = match self.exercise.and_then(|exercise| exercise.step()?.hint(&game)) {
            Some(advice) => advice,
            None => explain::engine_move(&game, self.level, self.seed, &self.overlays, &solver)?,
        };
        let name = game.position().board().item_name(advice.made).to_string();
        Ok(json!({ "move": name, "reason": advice.reason }))
    }
}
