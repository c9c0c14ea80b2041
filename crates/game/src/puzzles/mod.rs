//! Random positions in which some moves win and some lose, each with all its winning moves.
//!
//! ```
//! use shannon_game::puzzles::Puzzles;
//! use shannon_game::{Board, Position, Rules, Solver};
//!
//! let start = Position::new(Board::named("bridgit:4")?, Rules::default())?;
//! for puzzle in Puzzles::new(start, 1)?.take(10) {
//!     let puzzle = puzzle?;
//!     assert_eq!(Solver::new().moves(puzzle.position())?.winning(), puzzle.winning());
//! }
//! # Ok::<(), shannon_game::Error>(())
//! ```

mod prompt;
mod puzzle;

use std::hash::{DefaultHasher, Hash, Hasher};

use fastrand::Rng;
use hashbrown::HashSet;

use crate::base::{Result, bail};
use crate::model::{BySide, Item, Position, Side};
use crate::solve::Solver;
pub use puzzle::Puzzle;

/// So many draws for one puzzle give each side the items that it would have in a game.
const EVEN_DRAWS: usize = 8;
/// The stream ends after so many failures in a row. One that is undecided counts as many, and so does a large one.
const MOST_FAILURES: usize = 20_000;
const UNDECIDED_FAILURES: usize = 500;

/// A stream of distinct puzzles. It ends when it finds no more. Equal seeds give equal streams, unless the solver
/// has a time limit or several threads.
pub struct Puzzles {
    start: Position,
    solver: Solver,
    sides: Vec<Side>,
    rng: Rng,
    /// The free items, of which a puzzle claims the first few.
    items: Vec<Item>,
    /// The fewest items to claim, which grows while positions are too hard to solve.
    least: usize,
    seen: HashSet<u64>,
    failures: usize,
}

/// Why a position is no puzzle.
enum Flaw {
    /// This side wins, whatever is played.
    Favours(Side),
    Undecided,
}

impl Puzzles {
    /// Puzzles in which more items are claimed than in `start`, and either side has a whole turn. In a response game
    /// that is the first player. It is an error on an infinite board, in the secure game, and if the game is over.
    pub fn new(start: Position, seed: u64) -> Result<Puzzles> {
        start.board().check_finite("a puzzle")?;
        let rules = start.rules();
        if rules.is_secure() {
            bail!(Inapplicable, "the secure game has no puzzles");
        } else if let Some(winner) = start.winner() {
            bail!(Inapplicable, "the game is over: {winner} has won");
        }
        Ok(Puzzles {
            solver: Solver::new().with_short_node_limit(),
            sides: if rules.response().is_some() { vec![rules.first()] } else { Side::BOTH.into() },
            rng: Rng::with_seed(seed),
            items: start.free_items().collect(),
            // After two stones the swap has passed.
            least: if rules.has_swap() { 2 } else { 0 },
            seen: HashSet::new(),
            failures: 0,
            start,
        })
    }

    /// Has `side` be the one to move in each.
    pub fn with_side(self, side: Side) -> Puzzles {
        Puzzles { sides: vec![side], ..self }
    }

    /// Sets the methods and the limits for each position. One that it leaves undecided is passed over.
    /// By default it has a [short node limit](Solver::with_short_node_limit).
    pub fn with_solver(self, solver: Solver) -> Puzzles {
        Puzzles { solver, ..self }
    }

    /// The next puzzle, unless `should_stop` says so between two draws.
    pub fn next_unless(&mut self, should_stop: impl Fn() -> bool) -> Option<Result<Puzzle>> {
        let mut draws = 0;
        while self.failures < MOST_FAILURES && self.least < self.items.len() && !should_stop() {
            match self.draw(draws < EVEN_DRAWS) {
                Ok(Some(puzzle)) if self.is_new(puzzle.position()) => {
                    self.failures = 0;
                    return Some(Ok(puzzle));
                }
                Ok(_) => self.failures += 1 + self.items.len() / 50,
                Err(error) => return Some(Err(error)),
            }
            draws += 1;
        }
        None
    }

    fn is_new(&mut self, position: &Position) -> bool {
        let mut hasher = DefaultHasher::new();
        let code = |owner: &Option<Side>| owner.map_or(2, |side| side as u8);
        (position.to_move() as u8, Vec::from_iter(position.owners().iter().map(code))).hash(&mut hasher);
        self.seen.insert(hasher.finish())
    }

    fn below(&mut self, end: usize) -> usize {
        self.rng.u32(..end as u32) as usize
    }

    /// Claims some random items. Unless the draw `is_even`, it moves them from the winner to the loser, by bisection,
    /// until the game tips.
    fn draw(&mut self, is_even: bool) -> Result<Option<Puzzle>> {
        let (which, open) = (self.below(self.sides.len()), self.items.len() - self.least);
        let side = self.sides[which];
        // Random play has ended most games before the board is two thirds full.
        let count = self.least + self.below(if is_even { (2 * open).div_ceil(3) } else { open });
        for place in 0..count {
            let other = place + self.below(self.items.len() - place);
            self.items.swap(place, other);
        }
        let BySide([p, q]) = self.start.rules().biases();
        let [p, q] = [p, q].map(u64::from);
        // Maker's share, rounded down if she is to move.
        let even = (count as u64 * p + if side == Side::Maker { 0 } else { p + q - 1 }) / (p + q);
        let mut shares = if is_even { even as usize..even as usize + 1 } else { 0..count + 1 };
        while !shares.is_empty() {
            let share =
                shares.start + self.below(shares.len()).midpoint(shares.len() / 2).min(shares.len() - 1);
            match self.label(self.dealt(side, share, count))? {
                Ok(puzzle) => return Ok(Some(puzzle)),
                Err(Flaw::Favours(Side::Maker)) => shares.end = share,
                Err(Flaw::Favours(Side::Breaker)) => shares.start = share + 1,
                Err(Flaw::Undecided) => {
                    self.least =
                        (count + 1).midpoint(self.least).min(2 * self.items.len() / 3).max(self.least);
                    self.failures += UNDECIDED_FAILURES;
                    break;
                }
            }
        }
        Ok(None)
    }

    /// Of the first `count` items, Maker gets the first `share` and Breaker the rest.
    fn dealt(&self, side: Side, share: usize, count: usize) -> Position {
        let mut position = self.start.clone();
        for (place, &item) in self.items[..count].iter().enumerate() {
            position.make_move(if place < share { Side::Maker } else { Side::Breaker }, item);
        }
        position.start_turn_of(side);
        position
    }

    fn label(&self, position: Position) -> Result<std::result::Result<Puzzle, Flaw>> {
        let (moves, side) = (self.solver.moves(&position)?, position.to_move());
        let winning = moves.winning();
        Ok(if !moves.undecided().is_empty() {
            Err(Flaw::Undecided)
        } else if winning.is_empty() {
            Err(Flaw::Favours(position.winner().unwrap_or(side.opponent())))
        } else if winning.len() == position.free_items().count() {
            Err(Flaw::Favours(side))
        } else {
            Ok(Puzzle::new(position, winning.to_vec()))
        })
    }
}

impl Iterator for Puzzles {
    type Item = Result<Puzzle>;

    fn next(&mut self) -> Option<Result<Puzzle>> {
        self.next_unless(|| false)
    }
}
