//! A player: for each move it swaps, slips, follows a winning strategy, or plans afresh.

use fastrand::Rng;

use super::endless;
use super::follower::{Follower, is_small};
use super::heuristics::Heuristics;
use super::level::Level;
use super::searcher::{Searcher, has_tree_search};
use super::strategy::Strategy;
use super::{casual, swap, variety};
use crate::base::{Result, bail, error};
use crate::methods::lehman::{Analysis, ForestStrategy};
use crate::methods::paths::fewest_to_win;
use crate::methods::search::Outlook;
use crate::methods::theorems::pairing::Pairing;
use crate::methods::theorems::{Theorem, WinningStrategy};
use crate::model::{BySide, Claim, Game, Item, Move, Outcome, Position, Side};
use crate::solve::{Method, Plan, Purpose, Solver, has_horizon, longest_defence, quick_win};

/// The positions that a player searches in one window of an infinite board.
const EFFORT_FOR_A_MOVE: u64 = 2000;

/// A quick win may leave a theorem's strategy behind, so the rest of it is looked for with far more effort.
const LOOKS_TO_FINISH: usize = 100;

/// Chooses moves for either side. From a (1,1) position that is won, or one that a theorem gives a strategy for,
/// it never loses, nor from one that it can search to the end, on the whole board or on a minor. In a lost one it
/// resists, and takes the first chance that it gets. On a small board it looks three turns ahead, for the quickest
/// win or the longest defence.
///
/// It finds its own way after an undo, a move made for it, or a switch to another game.
#[derive(Clone, Debug)]
pub struct Player {
    strategy: Strategy,
    solver: Solver,
    rng: Rng,
    slip_rate: f64,
    level: Level,
    is_varied: bool,
    /// Whether the side's last move was part of a win within the horizon.
    is_finishing: BySide<bool>,
    follower: Follower,
    /// On a small board, the forests of the last move, from which the next are repaired.
    analysis: Option<Analysis>,
    searcher: Searcher,
    is_proved: bool,
    has_slipped: bool,
}

impl Default for Player {
    fn default() -> Player {
        Player::new()
    }
}

impl Player {
    /// A player that does its best.
    pub fn new() -> Player {
        Player {
            strategy: Strategy::Auto,
            solver: Solver::new().with_short_node_limit(),
            rng: Rng::with_seed(0),
            slip_rate: 0.0,
            level: Level::Perfect,
            is_varied: false,
            is_finishing: BySide::default(),
            follower: Follower::default(),
            analysis: None,
            searcher: Searcher::default(),
            is_proved: false,
            has_slipped: false,
        }
    }

    /// Sets the strategy.
    pub fn with_strategy(self, strategy: Strategy) -> Player {
        Player { strategy, follower: Follower::default(), ..self }
    }

    /// Sets the methods and limits for each move. By default it has a [short node limit](Solver::with_short_node_limit).
    pub fn with_solver(self, solver: Solver) -> Player {
        Player { solver, searcher: Searcher::default(), follower: Follower::default(), ..self }
    }

    /// Seeds its random choices. Equal seeds give equal games.
    pub fn with_seed(self, seed: u64) -> Player {
        Player { rng: Rng::with_seed(seed), ..self }
    }

    /// Makes an easier opponent, which plays this share of its moves, from 0 to 1, at random.
    pub fn with_slip_rate(self, slip_rate: f64) -> Player {
        Player { slip_rate, ..self }
    }

    /// Makes an easier opponent. In Hex it looks less far ahead, and elsewhere it [slips](Level::slip_rate).
    pub fn with_level(self, level: Level) -> Player {
        Player { level, ..self }
    }

    /// With `true`, it chooses at random among the moves that it knows to win, and in a lost position among some
    /// that resist. Each move then costs a list of [all winning moves](Solver::moves).
    pub fn with_variety(self, is_varied: bool) -> Player {
        Player { is_varied, ..self }
    }

    /// Refuses a board or rules on which this player's strategy can serve neither side.
    pub fn check(&self, position: &Position) -> Result<()> {
        self.strategy.check(position)?;
        match self.strategy {
            Strategy::Search => self.plan(position, None).map(drop),
            _ => self.solver.check_method(&position.without_swap()),
        }
    }

    /// The swap is decided apart, so this plans for the game without it.
    fn plan(&self, position: &Position, earlier: Option<&Analysis>) -> Result<Plan> {
        let forced = (self.strategy == Strategy::Search).then_some(Method::Search);
        let solver = forced.into_iter().fold(self.solver.clone(), Solver::with_method);
        solver.plan(&position.without_swap(), Purpose::Strategy, earlier)
    }

    /// A move for `side`, which the caller then plays. It is an error if the game is over.
    pub fn choose(&mut self, game: &Game, side: Side) -> Result<Move> {
        game.check_unfinished()?;
        game.position().check_turn(side)?;
        let searches = matches!(self.strategy, Strategy::Auto | Strategy::Search);
        let is_casual =
            searches && self.level != Level::Perfect && has_tree_search(&self.solver, game.position());
        let slip_rate = self.slip_rate.max(if is_casual { 0.0 } else { self.level.slip_rate() });
        self.has_slipped = self.strategy == Strategy::Random || self.rng.f64() < slip_rate;
        self.is_proved = !self.has_slipped;
        if self.has_slipped {
            return Ok(self.random_item(game.position(), game.last_item()).into());
        }
        if let Some(made) = self.before_swap(game, side) {
            return Ok(made);
        }
        let casual = || casual::choose(self.level, &self.solver, &game.position_for(side), &mut self.rng);
        if let Some((item, is_proved)) = is_casual.then(casual).flatten() {
            self.is_proved = is_proved;
            return Ok(item.into());
        }
        let resumes = self.strategy == Strategy::Auto && !self.follower.is_following(game);
        self.follower.catch_up(game, self.solver.limits());
        if game.position().rules().is_secure() {
            return self.check(game.start()).map(|()| self.in_secure_game(game.position()).into());
        } else if resumes && self.solver.allows(Method::Theorem) {
            self.follower.resume(game);
        }
        // A strategy that was asked for by name is kept to.
        let looks_ahead = searches && is_small(game.position());
        let near = looks_ahead.then(|| game.position_for(side)).filter(|position| has_horizon(position));
        let looks = if self.is_finishing[side] { LOOKS_TO_FINISH } else { 1 };
        let quick = near.as_ref().and_then(|position| quick_win(position, side, looks)).map(|turn| turn[0]);
        self.is_finishing[side] = quick.is_some();
        let mut made = match quick
            .or_else(|| self.follower.next(game.position(), game.turn_for(side)).map(Move::Claim))
        {
            Some(made) => made,
            None => self.replan(game, side)?,
        };
        if self.is_varied && self.is_proved {
            made = variety::choose(&self.solver, &game.position_for(side), made, &mut self.rng);
        }
        Ok(near.filter(|_| quick.is_none()).map_or(made, |position| longest_defence(&position, made)))
    }

    /// Whether the last move that it chose is proved to be no mistake: it keeps a win, or no other is better.
    /// A random move is not, nor the best guess of a search that was stopped.
    pub fn is_proved(&self) -> bool {
        self.is_proved
    }

    /// Whether the last move that it chose was random.
    pub(crate) fn has_slipped(&self) -> bool {
        self.has_slipped
    }

    /// Searches a game of Hex as for a move of `side`, and tells how it stands if no swap is to come. Asked again, it
    /// goes on from there. It is an error if the game is over, or is not Hex with one move a turn.
    ///
    /// ```
    /// use shannon_game::{Board, Game, Player, Position, Rules, Side};
    ///
    /// let game = Game::new(Position::new(Board::named("hex:11")?, Rules::default())?);
    /// let outlook = Player::new().outlook(&game, Side::Maker)?;
    /// assert!(outlook.winner.is_none() && outlook.win_rate > 0.5);
    /// # Ok::<(), shannon_game::Error>(())
    /// ```
    pub fn outlook(&mut self, game: &Game, side: Side) -> Result<Outlook> {
        game.check_unfinished()?;
        if !has_tree_search(&self.solver, game.position()) {
            bail!("win rates come from the search of Hex with one move a turn");
        }
        Ok(self.searcher.restart(&self.solver).think(&game.position_for(side), u64::MAX))
    }

    /// An even first stone, or the answer to a stone that may be swapped.
    fn before_swap(&mut self, game: &Game, side: Side) -> Option<Move> {
        let rules = game.start().rules();
        // HexGui sends a swap as a cleared board and a stone of the second player's.
        let has_swapped = game.moves().next().is_some_and(|(opener, _)| opener != rules.first());
        if !rules.has_swap() || has_swapped {
            return None;
        }
        let position = &*game.position_for(side);
        position.swapper()?;
        let search = self.searcher.restart(&self.solver);
        if !position.may_swap() {
            return swap::even_opening(search, position, self.level, &mut self.rng).map(Move::Claim);
        }
        let outlook = search.think(position, self.level.effort());
        self.is_proved = outlook.winner.is_some();
        // A search that has used up the limits has chosen the move too.
        let best = outlook.best().filter(|_| !self.is_proved && self.level == Level::Perfect);
        (outlook.win_rate < 0.5).then_some(Move::SwapPieces).or(best.map(Move::Claim))
    }

    /// Any legal item, or on an infinite board one near the `focus`.
    fn random_item(&mut self, position: &Position, focus: Option<Item>) -> Item {
        if position.board().is_infinite() {
            return endless::nearby(position, focus, &mut self.rng)
                .or_else(|| position.legal_among(position.edges_along()).next())
                .expect("the board has no end");
        }
        let slots = position.board().item_slots() as u32;
        let draws = std::iter::repeat_with(|| Item::at(self.rng.u32(..slots)));
        position.legal_among(draws).next().expect("the game is not over")
    }

    /// Finds a winning strategy for the side to move or its opponent, or else just the best move.
    fn replan(&mut self, game: &Game, side: Side) -> Result<Move> {
        self.check(game.start())?;
        let position = &*game.position_for(side);
        if position.board().claim() == Claim::Vertices {
            return Ok(self.vertex(position));
        } else if position.board().is_infinite() {
            return self.on_infinite_board(position);
        }
        self.follower.strategy = match self.strategy {
            Strategy::Pairing => Pairing::new(position).map(WinningStrategy::Pairing),
            Strategy::Brackets => by_theorem(game, position),
            _ => None,
        };
        let (mut best, mut is_settled) = (None, false);
        if self.follower.strategy.is_none() {
            // A forced method may cease to apply in the course of a game.
            let earlier = self.analysis.take();
            match self.plan(position, earlier.as_ref()) {
                Ok(Plan::Lehman(analysis)) if is_small(position) => {
                    (best, is_settled) = (quickest_win(position, &analysis).map(Move::Claim), true);
                    self.analysis = Some(analysis);
                }
                Ok(Plan::Lehman(analysis)) => {
                    let forests = ForestStrategy::new(position, &analysis.proof(side));
                    self.follower.strategy = Some(WinningStrategy::Forests(forests));
                }
                Ok(Plan::Search(engine)) => {
                    if self.strategy != Strategy::Search {
                        self.follower.strategy = by_theorem(game, position);
                    }
                    (best, is_settled) = match self.follower.next(position, position.turn()) {
                        None => self.searcher.choose(&self.solver, engine, position),
                        Some(item) => (Some(item.into()), true),
                    };
                }
                Ok(Plan::Theorem(theorem)) => self.follower.strategy = theorem.strategy(position),
                _ => self.follower.strategy = by_theorem(game, position),
            }
        }
        let mut followed = || self.follower.next(position, position.turn()).inspect(|_| is_settled = true);
        let best = best.or_else(|| followed().map(Move::Claim));
        self.is_proved &= is_settled;
        Ok(best.unwrap_or_else(|| Heuristics::new(position).resist(side).into()))
    }

    /// A move by a theorem's strategy, or else by what windows around the action show.
    fn on_infinite_board(&mut self, position: &Position) -> Result<Move> {
        let (side, attacker) = (position.to_move(), position.board().attacker());
        self.follower.strategy = None;
        let best = match self.plan(position, None) {
            Ok(Plan::Theorem(theorem)) => {
                self.follower.strategy = theorem.strategy(position);
                self.follower.next(position, position.turn()).map(Move::Claim)
            }
            _ => {
                let window = self.solver.solve_windows(position, self.follower.focus, EFFORT_FOR_A_MOVE);
                self.is_proved &= window.as_ref().is_some_and(|window| window.winner() == attacker);
                window.and_then(|window| window.turn_within(position).first().copied())
            }
        };
        let best = best.or_else(|| self.follower.unguided(position, side).map(Move::Claim));
        best.ok_or_else(|| error!(TooLarge, "the game has reached the end of the coordinates"))
    }

    /// Maker pays what the walls lack, and then heads across. Breaker tests the walls and brackets of his components.
    fn in_secure_game(&mut self, position: &Position) -> Item {
        let best = match position.to_move() {
            Side::Maker => Theorem::of_secure_game(position).opening.first().copied().or_else(|| {
                let on_path = || Heuristics::new(position).finish(Side::Maker, |_| true);
                if is_small(position) { on_path() } else { position.any_free_item() }
            }),
            Side::Breaker => {
                let pieces = position.walls().pieces;
                let darts = pieces.iter().flat_map(|(piece, _)| &piece.darts).map(|&(_, edge)| edge);
                let mut darts: Vec<Item> = darts.collect();
                self.rng.shuffle(&mut darts);
                position.legal_among(darts.into_iter()).next().filter(|_| self.rng.u8(..4) > 0)
            }
        };
        best.unwrap_or_else(|| self.random_item(position, self.follower.focus))
    }

    /// A move in the vertex game. A side that a theorem condemns still searches for its best defence.
    fn vertex(&mut self, position: &Position) -> Move {
        let (best, is_settled) = match self.plan(position, None) {
            Ok(Plan::Theorem(theorem)) if theorem.winner == position.to_move() => {
                (theorem.opening.first().copied().map(Move::Claim), true)
            }
            Ok(Plan::Theorem(_)) => {
                let engine = self.solver.engine_for_moves(position);
                (engine.and_then(|engine| self.searcher.choose(&self.solver, engine, position).0), true)
            }
            Ok(Plan::Search(engine)) => self.searcher.choose(&self.solver, engine, position),
            _ => (None, false),
        };
        self.is_proved &= is_settled;
        // The middle of Maker's shortest path serves either side.
        let on_path = || fewest_to_win(position, Side::Maker, u32::MAX).map(|path| path[path.len() / 2]);
        best.unwrap_or_else(|| on_path().unwrap_or_else(|| self.random_item(position, None)).into())
    }
}

/// Brackets or peeling. The game's history may show what peeling owes for the opponent's last move.
fn by_theorem(game: &Game, position: &Position) -> Option<WinningStrategy> {
    let earlier = || game.position_before_last(position.to_move().opponent());
    WinningStrategy::by_theorem(position).or_else(|| WinningStrategy::peeling_since(&earlier()?, position))
}

/// Of all the moves that keep the win, the one that seems to end the game soonest.
fn quickest_win(position: &Position, analysis: &Analysis) -> Option<Item> {
    let side = position.to_move();
    if analysis.outcome.winner(side) != side {
        return None;
    }
    let needed = (analysis.outcome == Outcome::First).then(|| analysis.winning_openings(side));
    Heuristics::new(position)
        .finish(side, |item| needed.as_ref().is_none_or(|needed| needed.binary_search(&item).is_ok()))
}
