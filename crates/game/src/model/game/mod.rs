//! A game: a start position and the moves made since.

mod network;
mod original;
mod referee;
mod witness;

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::board::{Item, Move};
use super::position::{Position, Turn};
use super::side::Side;
use crate::base::{Encoding, ErrorKind, Result, counted, error};
pub(crate) use original::{Original, Syntax};
use referee::Referee;

/// A moment of one game. Whoever has followed the game up to a mark can ask for the moves since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    moves: usize,
    /// No two moves or games share a serial number, so it stands for the whole history before it.
    serial: u64,
}

impl Mark {
    fn new(moves: usize) -> Mark {
        static SERIALS: AtomicU64 = AtomicU64::new(0);
        Mark { moves, serial: SERIALS.fetch_add(1, Ordering::Relaxed) }
    }
}

#[derive(Clone, Debug)]
struct Step {
    side: Side,
    /// Never a pass, which is kept with the move that follows it.
    made: Move,
    /// The turn as it was before the move, and before a pass that the move follows.
    turn_before: Turn,
    follows_pass: bool,
    /// That of the [`Mark`] before the move.
    serial_before: u64,
}

/// A game in progress or finished, with its history. A move or an undo looks only at the board nearby.
///
/// ```
/// use shannon_game::{Board, Game, Player, Position, Rules, Side};
///
/// let mut game = Game::new(Position::new(Board::named("bridgit:4")?, Rules::default())?);
/// let mut player = Player::new();
/// while game.winner().is_none() {
///     game.play(player.choose(&game, game.position().to_move())?)?;
/// }
/// assert_eq!(game.winner(), Some(Side::Maker));
/// # Ok::<(), shannon_game::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    start: Position,
    position: Position,
    steps: Vec<Step>,
    mark: Mark,
    winner: Option<Side>,
    /// The secure game, in which edges change hands, does without one.
    referee: Option<Referee>,
    /// The turn that a pass has ended, if no move has followed.
    passed: Option<Turn>,
    original: Option<Arc<Original>>,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Game {
        let has_referee = !start.rules().is_secure();
        let (winner, referee) = (start.winner(), has_referee.then(|| Referee::new(&start)));
        Game {
            position: start.clone(),
            start,
            steps: Vec::new(),
            mark: Mark::new(0),
            winner,
            referee,
            passed: None,
            original: None,
        }
    }

    pub(crate) fn with_original(self, text: String, encoding: Encoding, syntax: Syntax) -> Game {
        let original = Original { text, encoding, syntax, history: self.history().collect() };
        Game { original: Some(original.into()), ..self }
    }

    pub(crate) fn original(&self) -> Option<&Original> {
        self.original.as_deref()
    }

    /// Whether the game's file holds more than the game, such as comments, players or variations.
    /// [`Game::write`] leaves those out; a [`Saver`](crate::files::Saver) writes them back.
    pub fn has_remarks(&self) -> bool {
        self.original.is_some()
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves so far, oldest first, without the passes. A move's number is its place in this list.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = (Side, Move)> + DoubleEndedIterator {
        self.steps.iter().map(|step| (step.side, step.made))
    }

    /// The moves so far with the passes, oldest first.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = (Side, Move)> {
        let steps = self.steps.iter().flat_map(|step| {
            let pass = step.follows_pass.then_some((step.turn_before.side, Move::Pass));
            pass.into_iter().chain([(step.side, step.made)])
        });
        steps.chain(self.passed.map(|turn| (turn.side, Move::Pass)))
    }

    /// For each move, whether it was made out of turn. A move after a pass is not, even if the pass was unspoken.
    pub fn out_of_turn(&self) -> impl ExactSizeIterator<Item = bool> {
        self.steps.iter().map(|step| {
            let turn = step.turn_before;
            step.side != turn.side && !step.follows_pass && self.response_refusal(turn).is_some()
        })
    }

    /// The winner, once the game is over.
    pub fn winner(&self) -> Option<Side> {
        self.winner
    }

    /// Makes a move for the side to move. An [`Item`] stands for the move that claims it.
    pub fn play(&mut self, made: impl Into<Move>) -> Result<()> {
        self.play_as(self.position.to_move(), made)
    }

    /// Makes a move for `side`. A move out of turn starts a turn of that side.
    /// In a response game, it stands for the first player's pass, or takes that pass back.
    pub fn play_as(&mut self, side: Side, made: impl Into<Move>) -> Result<()> {
        self.check_unfinished()?;
        let made = made.into();
        match made {
            Move::Claim(item) => self.position.check_claim(side, item)?,
            Move::SwapPieces | Move::SwapSides => self.position.check_swap(side)?,
            Move::Pass => return self.pass_as(side),
        }
        let follows_pass = self.undo_pass().is_some_and(|passer| passer != side);
        let turn_before = self.position.make_move(side, made);
        self.winner = match &mut self.referee {
            Some(referee) => referee.follow(&self.position, side, made),
            None => self.position.winner(),
        };
        self.steps.push(Step { side, made, turn_before, follows_pass, serial_before: self.mark.serial });
        self.mark = Mark::new(self.steps.len());
        Ok(())
    }

    /// Ends the first player's turn in a response game, after at least one move. In Hex with one move a turn
    /// either side may pass, and two passes in a row cancel out.
    pub fn pass(&mut self) -> Result<()> {
        self.play(Move::Pass)
    }

    fn pass_as(&mut self, side: Side) -> Result<()> {
        let refusal = match self.start.plain_hex() {
            _ if side != self.position.to_move() => Some(format!("{side} passes out of turn")),
            Some(_) => None,
            None => self.response_refusal(self.position.turn()),
        };
        if let Some(refusal) = refusal {
            return Err(ErrorKind::IllegalMove.because(refusal));
        } else if self.undo_pass().is_none() {
            self.end_turn();
        }
        Ok(())
    }

    /// Why the rules of the response game allow no pass in this turn.
    fn response_refusal(&self, turn: Turn) -> Option<String> {
        let rules = self.position.rules();
        if rules.response().is_none() {
            Some("only a response game and Hex have passes".into())
        } else if turn.side != rules.first() {
            Some(format!("it is {}'s turn, and only {} may pass", turn.side, rules.first()))
        } else {
            (turn.moves_left == rules.bias(turn.side))
                .then(|| format!("{} must make a move before passing", turn.side))
        }
    }

    fn end_turn(&mut self) {
        self.passed = Some(self.position.make_move(self.position.to_move(), Move::Pass));
    }

    /// Takes back a pass that no move has followed, and says whose it was.
    fn undo_pass(&mut self) -> Option<Side> {
        self.passed.take().inspect(|&turn| self.position.take_back(Move::Pass, turn)).map(|turn| turn.side)
    }

    /// Takes back the last move or pass, and returns it, if there is one.
    pub fn undo(&mut self) -> Option<(Side, Move)> {
        if let Some(side) = self.undo_pass() {
            return Some((side, Move::Pass));
        }
        let step = self.steps.pop()?;
        self.position.take_back(step.made, step.turn_before);
        self.referee.iter_mut().for_each(|referee| referee.take_back(&self.position, step.side, step.made));
        self.winner = None;
        self.mark = Mark { moves: self.steps.len(), serial: step.serial_before };
        if step.follows_pass {
            self.end_turn();
        }
        Some((step.side, step.made))
    }

    /// Takes back all but the first so many [moves](Game::moves). It is an error if there are fewer.
    pub fn rewind_to(&mut self, kept: usize) -> Result<()> {
        if kept > self.steps.len() {
            return Err(error!("the game has {}", counted(self.steps.len(), "move")));
        }
        while self.steps.len() > kept {
            self.undo();
        }
        Ok(())
    }

    pub(crate) fn check_unfinished(&self) -> Result<()> {
        self.winner().map_or(Ok(()), |winner| Err(error!(IllegalMove, "the game is over: {winner} has won")))
    }

    /// The turn in which `side` would move now.
    pub(crate) fn turn_for(&self, side: Side) -> Turn {
        self.passed.unwrap_or(self.position.turn()).given_to(side, &self.position.rules())
    }

    /// The position before the last move of `side`, if it has made one.
    pub(crate) fn position_before_last(&self, side: Side) -> Option<Position> {
        let last = self.steps.iter().rposition(|step| step.side == side)?;
        let mut position = self.position.clone();
        self.steps[last..].iter().rev().for_each(|step| position.take_back(step.made, step.turn_before));
        Some(position)
    }

    /// The position now, but with `side` to move.
    pub fn position_for(&self, side: Side) -> Cow<'_, Position> {
        let mut position = Cow::Borrowed(&self.position);
        if position.to_move() != side {
            position.to_mut().set_turn(self.turn_for(side));
        }
        position
    }

    pub(crate) fn mark(&self) -> Mark {
        self.mark
    }

    /// The last item that was claimed.
    pub(crate) fn last_item(&self) -> Option<Item> {
        self.steps.iter().rev().find_map(|step| step.made.item())
    }

    /// The claims made since `mark`, unless it was undone or belongs to another game.
    pub(crate) fn moves_since(&self, mark: Mark) -> Option<impl Iterator<Item = (Side, Item)>> {
        let since = self.steps.get(mark.moves..)?;
        let is_ours = since.first().map_or(self.mark.serial, |step| step.serial_before) == mark.serial;
        is_ours.then(|| since.iter().filter_map(|step| Some((step.side, step.made.item()?))))
    }
}
