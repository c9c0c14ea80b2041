//! The bias at which a game tips. Extra moves never hurt, so a side that wins with some number of moves a turn wins
//! with more, and bisection finds the least. Each pass gives a search more effort.

use std::ops::RangeInclusive;

use super::plan::{Plan, Purpose, finds_wins_in_turn};
use super::{Method, Solver};
use crate::base::{Result, bail};
use crate::methods::lehman::ForestProof;
use crate::methods::paths::fewest_to_win;
use crate::methods::search::{Finding, Halt, Search};
use crate::methods::theorems::Theorem;
use crate::model::{BySide, Infinite, LONGEST_INFINITE_TURN, Minor, Position, Side, Strip};

const MOST_ROWS: u32 = 1000;
/// The positions that a search gets in the first pass that has any.
const FIRST_EFFORT: u64 = 2000;
/// So many steps of packings and searches take only a moment, and are made whatever the limits say.
const FREE_STEPS: usize = 4_000_000;

/// Who wins for one p, as q grows. Any q between the two bounds is undecided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Threshold {
    /// Maker's moves in a turn.
    pub p: u32,
    /// The greatest q at which Maker is known to win, or 0. It is `None` if she wins at every q.
    pub maker_up_to: Option<u32>,
    /// The least q at which Breaker is known to win. It is `None` if Maker wins at every q.
    pub breaker_from: Option<u32>,
}

impl Threshold {
    /// The biases q for which the winner is not known, if there are any.
    pub fn undecided(&self) -> Option<RangeInclusive<u32>> {
        Some(self.maker_up_to? + 1..=self.breaker_from? - 1).filter(|range| !range.is_empty())
    }
}

/// What is known of one side's bias, while the other's is `fixed`.
#[derive(Clone, Copy)]
struct Bounds {
    side: Side,
    fixed: u32,
    loses_up_to: u32,
    wins_from: u32,
}

impl Bounds {
    /// A side that can take all the free items in a turn wins, unless the game ends before that turn.
    fn widest(position: &Position, side: Side, fixed: u32) -> Bounds {
        Bounds { side, fixed, loses_up_to: 0, wins_from: (position.free_items().count() as u32).max(1) }
    }

    /// On an infinite board Breaker wins with four moves for each of Maker's, or with a whole crossing in a turn.
    fn on_infinite_board(board: Infinite, p: u32) -> Bounds {
        let crossing =
            board.strip().filter(|strip| strip.attacker == Side::Breaker).map(Strip::shortest_crossing);
        Bounds { side: Side::Breaker, fixed: p, loses_up_to: 0, wins_from: crossing.unwrap_or(4 * p) }
    }

    fn bias(&self, moves: u32) -> BySide<u32> {
        BySide::from_fn(|side| if side == self.side { moves } else { self.fixed })
    }

    /// The next number of moves to try: below all that are `open`, then above them. It grows by half until it can bisect.
    fn next(&self, open: &[u32]) -> Option<u32> {
        let open = open.iter().copied().filter(|&moves| self.loses_up_to < moves && moves < self.wins_from);
        let between =
            |low: u32, high: u32| (low + 1 < high).then(|| low.midpoint(high).min(low + (low / 2).max(1)));
        between(self.loses_up_to, open.clone().min().unwrap_or(self.wins_from))
            .or_else(|| between(open.max()?, self.wins_from))
    }

    /// Takes in the winner at any bias.
    fn learn(&mut self, bias: BySide<u32>, winner: Side) {
        let (moves, other) = (bias[self.side], bias[self.side.opponent()]);
        if winner == self.side && self.fixed <= other {
            self.wins_from = self.wins_from.min(moves);
        } else if winner != self.side && self.fixed >= other {
            self.loses_up_to = self.loses_up_to.max(moves);
        }
    }
}

impl Solver {
    /// For each p, the bias q at which the game tips. The position's own bias is passed over, and the side to move
    /// has a whole turn. The hardest games lie at the threshold, so give the solver a [limit](Solver::with_stop).
    ///
    /// ```
    /// use shannon_game::{Board, Position, Rules, Solver};
    ///
    /// let position = Position::new(Board::named("tri:30x20")?, Rules::default())?;
    /// let row = Solver::new().thresholds(&position, 1..=1)?[0];
    /// assert_eq!((row.maker_up_to, row.breaker_from), (Some(1), Some(2)));
    /// # Ok::<(), shannon_game::Error>(())
    /// ```
    pub fn thresholds(&self, position: &Position, ps: RangeInclusive<u32>) -> Result<Vec<Threshold>> {
        let (&first, &last, rules) = (ps.start(), ps.end(), position.rules());
        if first > last {
            bail!("the range of p runs backward: write {last}..{first}");
        } else if first == 0 {
            bail!("each side needs at least one move a turn");
        } else if last - first >= MOST_ROWS {
            bail!(TooLarge, "the range holds too many values of p: the limit is {MOST_ROWS}");
        } else if rules.response().is_some() || rules.has_swap() || rules.is_secure() {
            bail!(Inapplicable, "a threshold is for the (p,q) game: no response game, secure game or swap");
        } else if !finds_wins_in_turn(position) && last as usize + 1 >= Minor::of(position).sites.len() {
            bail!(
                TooLarge,
                "there are too many sites to tell from which p Maker joins them in her first turn"
            );
        } else if position.board().is_infinite() && !position.is_fresh() {
            bail!(Inapplicable, "a threshold on an infinite board needs every edge free");
        } else if position.board().is_infinite() && last > LONGEST_INFINITE_TURN / 4 {
            bail!(
                TooLarge,
                "p is too large: on an infinite board the limit is {}",
                LONGEST_INFINITE_TURN / 4
            );
        }
        let at_once = makers_moves_to_win_at_once(position, last);
        let widest = Bounds::widest(position, Side::Breaker, 0);
        let contested = ps.clone().take_while(|&p| at_once.is_none_or(|least| p < least));
        let row = |fixed| {
            position
                .board()
                .infinite()
                .map_or(Bounds { fixed, ..widest }, |it| Bounds::on_infinite_board(it, fixed))
        };
        let mut rows: Vec<Bounds> = contested.map(row).collect();
        Trials::new(self, position).narrow(&mut rows);
        let threshold = |(index, p)| {
            let row: Option<&Bounds> = rows.get(index);
            Threshold {
                p,
                maker_up_to: row.map(|it| it.loses_up_to),
                breaker_from: row.map(|it| it.wins_from),
            }
        };
        Ok(ps.enumerate().map(threshold).collect())
    }
}

/// Solves one position at many biases.
struct Trials<'a> {
    solver: &'a Solver,
    search: Search,
    position: Position,
    is_fresh: bool,
    /// A rough count of the work so far.
    steps: usize,
}

impl<'a> Trials<'a> {
    fn new(solver: &'a Solver, position: &Position) -> Self {
        let (search, is_fresh) = (solver.new_search(), position.is_fresh());
        Trials { solver, search, position: position.clone(), is_fresh, steps: 0 }
    }

    /// Tries the crossing bounds on all rows, then all that needs no search, and then searches of growing effort.
    fn narrow(&mut self, rows: &mut [Bounds]) {
        let (mut effort, mut may_learn) = (None, true);
        while std::mem::take(&mut may_learn) {
            for index in 0..rows.len() {
                let mut open = Vec::new();
                while let Some(moves) = rows[index].next(&open) {
                    let bias = rows[index].bias(moves);
                    let is_free = effort.is_none() || effort == Some(0) && self.can_afford(bias);
                    if !is_free && self.search.should_stop() {
                        return;
                    }
                    match self.winner(bias, effort) {
                        Ok(winner) => rows.iter_mut().for_each(|row| row.learn(bias, winner)),
                        Err(halt) => {
                            may_learn |= halt == Halt::Stopped;
                            open.push(moves);
                        }
                    }
                }
            }
            effort = Some(effort.map_or(0, |effort: u64| effort.saturating_mul(4).max(FIRST_EFFORT)));
        }
    }

    /// Counts a trial among the free ones, if it fits.
    fn can_afford(&mut self, bias: BySide<u32>) -> bool {
        const LEAST_STEPS: usize = 50_000;
        self.position.set_bias(bias);
        let steps = self.steps + ForestProof::steps_of_a_pass(&self.position).max(LEAST_STEPS);
        (steps <= FREE_STEPS).then(|| self.steps = steps).is_some()
    }

    /// The winner, by a search of about `effort` positions at most, or with `None` by the crossing bounds alone.
    /// It is `Stopped` if more effort might tell.
    fn winner(&mut self, bias: BySide<u32>, effort: Option<u64>) -> std::result::Result<Side, Halt> {
        self.position.set_bias(bias);
        let (position, has_bounds) = (&self.position, self.is_fresh && self.solver.allows(Method::Theorem));
        if let Some(theorem) = has_bounds.then(|| Theorem::on_empty_board(position)).flatten() {
            return Ok(theorem.winner);
        }
        let effort = effort.ok_or(Halt::Stopped)?;
        match self.solver.plan(position, Purpose::Answer, None) {
            Ok(Plan::Search(_)) if effort == 0 => Err(Halt::Stopped),
            Ok(Plan::Search(engine)) => {
                match self.search.run(engine, position, effort / engine.cost(position.free_items().count())) {
                    Finding::Win(win) => Ok(win.winner),
                    Finding::Unfinished { halt, .. } => Err(halt),
                }
            }
            plan => plan.ok().and_then(|plan| plan.winner(position)).ok_or(Halt::TooLarge),
        }
    }
}

/// For each side, the nearest biases to that of an undecided position at which a moment's work shows it to win, as
/// p or q varies. Each search gets `effort` positions.
pub(super) fn nearest_wins(position: &Position, effort: u64) -> BySide<Vec<BySide<u32>>> {
    let (solver, own, mut wins) = (Solver::new(), position.rules().biases(), BySide::<Vec<_>>::default());
    for side in Side::BOTH {
        let mut bounds = Bounds::widest(position, side, own[side.opponent()]);
        let (mut trials, widest, mut open) =
            (Trials::new(&solver, position), bounds.wins_from, vec![own[side]]);
        while let Some(moves) = bounds.next(&open) {
            let bias = bounds.bias(moves);
            let effort = trials.can_afford(bias).then_some(effort);
            match trials.winner(bias, effort) {
                Ok(winner) => bounds.learn(bias, winner),
                Err(_) => open.push(moves),
            }
        }
        wins[side].extend((bounds.wins_from < widest).then(|| bounds.bias(bounds.wins_from)));
        wins[side.opponent()].extend((bounds.loses_up_to > 0).then(|| bounds.bias(bounds.loses_up_to)));
    }
    wins
}

/// How many moves end the game for Maker before Breaker has one, unless they are more than `most`.
fn makers_moves_to_win_at_once(position: &Position, most: u32) -> Option<u32> {
    if let Some(board) = position.board().infinite() {
        return board.strip().filter(|strip| strip.attacker == Side::Maker).map(Strip::shortest_crossing);
    }
    match position.winner() {
        Some(winner) => (winner == Side::Maker).then_some(0),
        None if position.to_move() == Side::Maker => {
            fewest_to_win(position, Side::Maker, most).map(|items| items.len() as u32)
        }
        None => None,
    }
}
