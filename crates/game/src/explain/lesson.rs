//! Lessons and puzzles, and how a pupil's moves are judged.

use super::advice::Advice;
use super::blunders::Verdicts;
use super::facts::Explainer;
use super::overlay::Overlay;
use super::words::{name, some_of};
use crate::methods::theorems::Theorem;
use crate::model::{Game, Item, Side};
use crate::solve::Solver;

/// A few steps on one idea.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Lesson {
    /// Its name in a link.
    pub name: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// What it teaches.
    pub summary: &'static str,
    /// Its steps, in order.
    pub steps: &'static [Step],
}

/// A step of a lesson. It sets up its own position, so that its text fits whatever the pupil did before.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Step {
    /// The game to go on with.
    pub record: &'static str,
    /// The pupil's side. The engine plays the other.
    pub pupil: Side,
    /// The strategy to show.
    pub overlay: Option<Overlay>,
    /// What to read.
    pub text: &'static str,
    /// What to do, or nothing.
    #[serde(skip)]
    pub(super) task: Option<(&'static str, Goal)>,
}

/// What the pupil must achieve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// Make so many moves.
    Moves(usize),
    /// Play to the end.
    End,
    /// Make one move, after which the attacker has one component of this kind.
    Component { is_floating: bool, edges: usize },
    /// Win, by any moves.
    Win,
    /// Win within the first turn.
    WinAtOnce,
    /// Win by the strategy on show.
    WinByStrategy,
    /// Win, and take only open edges of Maker's cluster.
    WinByOpenEdges,
    /// Make so many moves, after each of which a rule still gives the pupil the win.
    Hold(usize),
}

/// How a task has come out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The pupil is still at it.
    Open,
    /// The pupil has done what was asked.
    Done,
    /// The pupil has done something else, and should try again.
    Missed,
}

/// A task, and what the pupil has made of it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Task {
    /// What to do.
    pub words: String,
    /// How it has come out.
    pub outcome: Outcome,
    /// What went wrong or right, or nothing.
    pub comment: String,
}

/// The judgement of one move: none yet, success, or a nudge.
type Judgement = Option<Result<(), String>>;

impl Task {
    fn new(words: impl Into<String>, judgement: Judgement) -> Task {
        let (outcome, comment) = match judgement {
            None => (Outcome::Open, String::new()),
            Some(Ok(())) => (Outcome::Done, String::new()),
            Some(Err(nudge)) => (Outcome::Missed, nudge),
        };
        Task { words: words.into(), outcome, comment }
    }
}

impl Step {
    /// The step's task, if it has one. `start` is the game of its record, which `game` must go on from.
    pub fn task(&self, start: &Game, game: &Game) -> Option<Task> {
        let ((words, goal), mut played) = (self.task?, start.clone());
        let (mut moves, mut count) = (game.history(), 0);
        let strayed = || Some(Err("This game has left the lesson's position.".into()));
        if !moves.by_ref().take(start.history().count()).eq(start.history()) {
            return Some(Task::new(words, strayed()));
        }
        let judge = |(side, made)| {
            let before = played.clone();
            if played.play_as(side, made).is_err() {
                return strayed();
            }
            count += usize::from(side == self.pupil);
            let own = played.last_item().filter(|_| side == self.pupil);
            own.and_then(|item| self.judge(goal, &before, item, &played, count)).or_else(|| {
                let is_enough = played.winner()? == self.pupil || goal == Goal::End;
                Some(if is_enough { Ok(()) } else { Err(format!("{} has won.", self.pupil.opponent())) })
            })
        };
        Some(Task::new(words, moves.find_map(judge)))
    }

    /// A move that does the step's task, if that asks for a certain kind of move and not for a good one.
    pub fn hint(&self, game: &Game) -> Option<Advice> {
        let goal = self.task.map(|(_, goal)| goal).filter(|goal| matches!(goal, Goal::Component { .. }))?;
        let item = game.position().free_items().find(|&item| {
            let mut after = game.clone();
            after.play(item).is_ok() && self.judge(goal, game, item, &after, 1) == Some(Ok(()))
        })?;
        Some(Advice { made: item.into(), reason: format!("{} does what is asked.", name(game, item)) })
    }

    /// Judges the pupil's move number `count`, which takes `item` and leads from `before` to `after`.
    fn judge(&self, goal: Goal, before: &Game, item: Item, after: &Game, count: usize) -> Judgement {
        let (pupil, position, taken) = (self.pupil, after.position(), name(after, item));
        let known_winner = || Solver::new().quick_winner(position);
        let nudge = match goal {
            _ if after.winner().is_some() => return None,
            Goal::Moves(moves) => return (count == moves).then_some(Ok(())),
            Goal::End => return None,
            Goal::Component { is_floating, edges } => {
                let security = position.security(pupil.opponent()).ok()?;
                let own = security.components().iter().find(|it| it.edges().contains(&item));
                match own.map(|own| (own.is_floating(), own.edges().len())) {
                    Some(found) if found == (is_floating, edges) => return Some(Ok(())),
                    Some((_, found)) if found < edges => format!("{taken} does not touch your component."),
                    Some((false, _)) => format!("With {taken}, your component touches a shore."),
                    _ => format!("With {taken}, your component does not touch a shore."),
                }
            }
            Goal::Win if known_winner()? == pupil => return None,
            Goal::Win if Solver::new().quick_winner(before.position()) == Some(pupil) => {
                format!("{taken} threw the win away.")
            }
            Goal::Win => format!("The win is gone: {} now wins with best play.", pupil.opponent()),
            Goal::WinAtOnce => (position.to_move() != pupil || !can_finish(after))
                .then(|| format!("After {taken}, this turn is not enough."))?,
            Goal::WinByStrategy => {
                let owed = |game| Explainer::of(game).owed(self.overlay?, pupil);
                let moves_left = if position.to_move() == pupil { position.moves_left() } else { 0 };
                if owed(after).is_some_and(|owed| owed.len() <= moves_left as usize) {
                    return None;
                }
                let needed = some_of(owed(before)?.iter().map(|&item| name(after, item)), 3);
                format!("The strategy needed {needed}, not {taken}.")
            }
            Goal::WinByOpenEdges => (!Explainer::of(before).cluster()?[1].contains(&item))
                .then(|| format!("{taken} was not an open edge."))?,
            Goal::Hold(moves) if known_winner() == Some(pupil) => return (count == moves).then_some(Ok(())),
            Goal::Hold(_) => format!("After {taken}, the rule no longer holds."),
        };
        Some(Err(nudge))
    }
}

/// Whether the side to move can end the game within this turn.
fn can_finish(game: &Game) -> bool {
    match Explainer::of(game).cluster().filter(|_| game.position().board().is_infinite()) {
        Some([_, open]) => open.len() <= game.position().moves_left() as usize,
        None => Theorem::by_one_turn(game.position()).is_some(),
    }
}

/// The task of finding a winning turn after the first `since` moves of a game, which has gone no further than that turn.
pub fn puzzle(game: &Game, since: usize, verdicts: &Verdicts) -> Task {
    let tried = game.history().count().saturating_sub(since);
    let mut start = game.clone();
    (0..tried).for_each(|_| _ = start.undo());
    let (side, position) = (start.position().to_move(), game.position());
    let what = if start.position().moves_left() > 1 { "turn" } else { "move" };
    let is_complete = game.winner().is_some() || position.to_move() != side;
    let last = game.history().next_back().filter(|_| tried > 0).map(|(_, made)| name(game, made));
    let (outcome, comment) = match (last, verdicts.winner(game)) {
        (Some(last), Some(winner)) if winner != side => (Outcome::Missed, format!("{last} does not win.")),
        (Some(_), Some(_)) if is_complete => (Outcome::Done, format!("That {what} wins.")),
        (Some(_), None) if is_complete => (Outcome::Open, format!("Whether that {what} wins is undecided.")),
        _ => (Outcome::Open, String::new()),
    };
    Task { words: format!("Find a winning {what} for {side}."), outcome, comment }
}
