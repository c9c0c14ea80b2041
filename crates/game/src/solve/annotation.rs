//! What a player can learn from each move, beyond its grade.

use super::fastest::{has_horizon, quick_win, short_look};
use super::{Grade, Solver};
use crate::base::Result;
use crate::methods::paths::fewest_to_win;
use crate::methods::search::Verdict;
use crate::model::{BySide, Game, Item, Move, Position, Side};

/// A side that is so many moves further from a win than a turn is long need not be looked at for as many moves.
const FAR: u32 = 32;

/// A move's grade, and what the mover overlooked. An infinite board and the secure game have no missed wins or threats.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Annotation {
    /// What the move did to the mover's chances.
    pub grade: Grade,
    /// After a blunder, the winning turn with which the opponent could answer the mover's turn, if one is found.
    pub refutation: Vec<Move>,
    /// The items with which the mover could have ended the game in this turn, and no longer can.
    pub missed_win: Vec<Item>,
    /// The items with which the opponent now ends the game in one turn, though another move would have stopped that.
    pub ignored_threat: Vec<Item>,
}

impl Annotation {
    /// That of a move which was not looked at.
    pub const UNDECIDED: Annotation = Annotation {
        grade: Grade::Undecided,
        refutation: Vec::new(),
        missed_win: Vec::new(),
        ignored_threat: Vec::new(),
    };
}

impl Solver {
    /// The grades of [`Solver::review`], each with what the mover overlooked.
    pub fn annotate<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = Result<Annotation>> + 'a {
        let (mut position, mut distances) = (game.start().clone(), Distances::default());
        self.review(game).zip(game.moves()).enumerate().map(move |(index, (grade, (side, made)))| {
            position.give_turn_to(side);
            let mut annotation = Annotation { grade: grade?, ..Annotation::UNDECIDED };
            if has_horizon(&position) && made.item().is_some() {
                distances.note_oversights(&mut position, made, &mut annotation);
            } else {
                distances = Distances::default();
            }
            position.make_move(side, made);
            if matches!(annotation.grade, Grade::Blunder(_)) && !made.is_swap() {
                let rest = game.moves().skip(index + 1);
                annotation.refutation = self.refutation(position.clone(), side, rest);
            }
            Ok(annotation)
        })
    }

    /// The opponent's winning turn, once `side` has ended its own with the `later` moves of the game.
    fn refutation(
        &self,
        mut position: Position,
        side: Side,
        mut later: impl Iterator<Item = (Side, Move)>,
    ) -> Vec<Move> {
        while position.to_move() == side {
            match later.next() {
                Some((mover, made)) if mover == side => _ = position.make_move(side, made),
                Some(_) => position.give_turn_to(side.opponent()),
                None if position.may_pass() => position.give_turn_to(side.opponent()),
                None => return Vec::new(),
            }
        }
        let is_near = has_horizon(&position) && position.winner().is_none();
        let quick = is_near.then(|| quick_win(&position, side.opponent(), 1)).flatten();
        // A forced method may not apply any more.
        quick.or_else(|| Some(self.solve(&position).ok()?.turn)).unwrap_or_default()
    }
}

/// For each side, a number of items that it is known to need to end the game.
#[derive(Default)]
struct Distances(BySide<u32>);

impl Distances {
    /// The fewest items that end the game for `side`, unless they are more than `most`.
    fn finish(&mut self, position: &Position, side: Side, most: u32) -> Option<Vec<Item>> {
        if self.0[side] > most {
            return None;
        }
        let far = most.saturating_add(FAR);
        let items = fewest_to_win(position, side, far);
        self.0[side] = items.as_ref().map_or(far, |items| items.len() as u32);
        items.filter(|items| items.len() <= most as usize)
    }

    fn note_oversights(&mut self, position: &mut Position, made: Move, annotation: &mut Annotation) {
        let (side, other, moves_left) =
            (position.to_move(), position.to_move().opponent(), position.moves_left());
        let win = self.finish(position, side, moves_left);
        let before = position.make_move(side, made);
        self.0[side] = self.0[side].saturating_sub(1);
        let is_near = win.is_some() || self.0[other] <= position.rules().bias(other);
        let is_on = is_near && position.winner().is_none();
        let threat = is_on.then(|| self.finish(position, other, position.rules().bias(other))).flatten();
        let is_astray =
            win.as_ref().is_some_and(|items| !made.item().is_some_and(|item| items.contains(&item)));
        let is_missed = is_astray && is_on && self.finish(position, side, moves_left - 1).is_none();
        position.take_back(made, before);

        annotation.missed_win = win.filter(|_| is_missed).unwrap_or_default();
        let was_stoppable = |_: &Vec<Item>| {
            let mut horizon = short_look(position, other);
            matches!(horizon.after(made, 1), Ok(Verdict::Wins(_)))
                && matches!(horizon.within(1), Ok(Verdict::Holds(_)))
        };
        annotation.ignored_threat = threat.filter(was_stoppable).unwrap_or_default();
    }
}
