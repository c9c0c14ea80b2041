//! A player that keeps a strategy in step with a game.

use fastrand::Rng;

use super::boundary::Flood;
use super::heuristics::Heuristics;
use super::searcher::Searcher;
use super::{path, swap};
use crate::base::{ErrorKind, Result, keywords};
use crate::methods::lehman::{Analysis, TwoForests};
use crate::methods::theorems::brackets::Advance;
use crate::methods::theorems::pairing::Pairing;
use crate::methods::theorems::{Guard, Theorem};
use crate::model::{BySide, Claim, Game, Item, Mark, Move, Outcome, Position, Side, Turn};
use crate::solve::{Method, Plan, Purpose, Solver};

/// Up to this many edges, a move may take linear time, which buys the choice among all winning moves.
const SMALL_BOARD: usize = 5000;

/// The positions that a player searches for one move, unless its solver says otherwise: about a second.
const POSITIONS_A_MOVE: u64 = 250_000;

/// How a [`Player`] picks its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// The best that applies.
    #[default]
    Auto,
    /// Lehman's two forests. One side must have one move a turn.
    Lehman,
    /// Gross's pairs, on `bridgit:N`. Where they are broken, as for the second player, it plays as `Auto`.
    Pairing,
    /// The brackets of the crossing theorems, or peeling. One of them must hold the start of the game, or
    /// the empty board. In a position that neither holds, it plays as `Auto`.
    Brackets,
    /// Exact search. If that is stopped, it plays the most promising move that it has not seen refuted.
    Search,
    /// Any free item, each as likely as the next.
    Random,
}

keywords!(Strategy, "a strategy", {
    Auto: "auto", Lehman: "lehman", Pairing: "pairing", Brackets: "brackets", Search: "search", Random: "random",
});

/// A winning strategy that follows the game move by move.
#[derive(Clone, Debug)]
enum Script {
    Forests(Box<TwoForests>),
    Pairing(Pairing),
    Guard(Box<Guard>),
}

impl Script {
    /// Returns false if the move has spoilt the strategy.
    fn follow(&mut self, position: &Position, side: Side, item: Item) -> bool {
        match self {
            Script::Forests(forests) => forests.follow(side, item),
            Script::Pairing(pairing) => pairing.follow(position, side, item),
            Script::Guard(guard) => guard.follow(position, side, item),
        }
    }

    /// The side that it wins for, and the move that this side must make now, if any.
    /// There is no answer if the winner owes more moves than are left in `turn`.
    fn demand(&mut self, position: &Position, turn: Turn) -> Option<(Side, Option<Item>)> {
        match self {
            Script::Forests(forests) => Some((forests.winner(), forests.owed())),
            Script::Pairing(pairing) => Some((pairing.side(), pairing.owed())),
            Script::Guard(guard) => {
                let defender = guard.defender();
                // Nothing falls due until the attacker's turn is over.
                if turn.side != defender && turn.moves_left < position.rules().bias(turn.side) {
                    return Some((defender, None));
                }
                let owed = guard.owed(position);
                (owed.len() <= turn.moves_left as usize).then(|| (defender, owed.first().copied()))
            }
        }
    }
}

/// Chooses moves for either side. From a (1,1) position that is won, or one that a crossing theorem holds,
/// it never loses, nor from one that it can search to the end. In a lost one it resists, and takes the first
/// chance that it gets.
///
/// It finds its own way after an undo, a move made for it, or a switch to another game.
#[derive(Clone, Debug)]
pub struct Player {
    strategy: Strategy,
    solver: Solver,
    rng: Rng,
    slip_rate: f64,
    /// How far `script`, `flood` and `advances` have followed a game.
    mark: Option<Mark>,
    script: Option<Script>,
    flood: Option<Flood>,
    /// For each side, once it has been looked for. Only a named board has one.
    advances: BySide<Option<Option<Advance>>>,
    /// On a small board, the forests of the last move, from which the next are repaired.
    analysis: Option<Analysis>,
    searcher: Searcher,
    is_proved: bool,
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
            solver: Solver::new()
                .with_stop(|progress| progress.positions() * progress.cost > POSITIONS_A_MOVE),
            rng: Rng::with_seed(0),
            slip_rate: 0.0,
            mark: None,
            script: None,
            flood: None,
            advances: BySide::default(),
            analysis: None,
            searcher: Searcher::default(),
            is_proved: false,
        }
    }

    /// Sets the strategy.
    pub fn with_strategy(self, strategy: Strategy) -> Player {
        Player { strategy, mark: None, ..self }
    }

    /// Sets the methods and limits for each move. By default a search stops after 250,000 positions,
    /// or as many as take about as long in the vertex game.
    pub fn with_solver(self, solver: Solver) -> Player {
        Player { solver, searcher: Searcher::default(), mark: None, ..self }
    }

    /// Seeds its random choices. Equal seeds give equal games.
    pub fn with_seed(self, seed: u64) -> Player {
        Player { rng: Rng::with_seed(seed), ..self }
    }

    /// Makes an easier opponent, which plays this share of its moves, from 0 to 1, at random.
    pub fn with_slip_rate(self, slip_rate: f64) -> Player {
        Player { slip_rate, ..self }
    }

    /// Refuses a board or rules on which this player's strategy can serve neither side.
    pub fn check(&self, position: &Position) -> Result<()> {
        let for_a_side = |applies: &dyn Fn(Side) -> bool| applies(Side::Maker) || applies(Side::Breaker);
        match self.strategy {
            Strategy::Lehman | Strategy::Pairing | Strategy::Brackets
                if position.board().claim() == Claim::Vertices =>
            {
                Err(ErrorKind::Inapplicable.because("that strategy is for edge games"))
            }
            Strategy::Lehman if !for_a_side(&|side| position.rules().bias(side) == 1) => {
                Err(ErrorKind::Inapplicable
                    .because("Lehman's strategy needs one side to have one move a turn"))
            }
            Strategy::Pairing if !for_a_side(&|side| Pairing::applies_to(position, side)) => {
                Err(ErrorKind::Inapplicable.because(
                    "the pairing strategy needs a board bridgit:N, and an opponent with one move a turn",
                ))
            }
            Strategy::Brackets if !has_guard(position) && !has_guard(&position.emptied()) => {
                Err(ErrorKind::Inapplicable
                    .because(format!("the bracket strategy does not apply: {}", Theorem::refusal(position))))
            }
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
        self.is_proved = self.strategy != Strategy::Random && self.rng.f64() >= self.slip_rate;
        if !self.is_proved {
            return Ok(self.random_item(game.position()).into());
        }
        if let Some(made) = self.before_swap(game, side)? {
            return Ok(made);
        }
        self.catch_up(game);
        let scripted = self.scripted(game.position(), game.turn_for(side));
        scripted.map_or_else(|| self.replan(game, side), Ok).map(Move::Claim)
    }

    /// Whether the last move that it chose is proved to be no mistake: it keeps a win, or the game was lost.
    /// A random move is not, nor the best guess of a search that was stopped.
    pub fn is_proved(&self) -> bool {
        self.is_proved
    }

    /// An even first stone, or the swap of one that is too good.
    fn before_swap(&mut self, game: &Game, side: Side) -> Result<Option<Move>> {
        let rules = game.start().rules();
        // HexGui sends a swap as a cleared board and a stone of the second player's.
        let has_swapped = game.moves().next().is_some_and(|(opener, _)| opener != rules.first());
        if !rules.has_swap() || has_swapped {
            return Ok(None);
        }
        let position = &*game.position_for(side);
        if !position.may_swap() {
            return Ok(position.swapper().and_then(|_| swap::even_opening(position)).map(Move::Claim));
        }
        let winner = self.solver.clone().with_certificate(false).solve(&position.without_swap())?.winner();
        self.is_proved = winner.is_some();
        let swaps = winner.map(|winner| winner != side).or_else(|| swap::looks_worth_swapping(position));
        Ok((swaps == Some(true)).then_some(Move::SwapPieces))
    }

    fn random_item(&mut self, position: &Position) -> Item {
        loop {
            let item = Item(self.rng.u32(..position.board().item_slots() as u32));
            if position.owner(item).is_none() {
                return item;
            }
        }
    }

    fn catch_up(&mut self, game: &Game) {
        match self.mark.replace(game.mark()).and_then(|mark| game.moves_since(mark)) {
            Some(mut moves) => {
                self.script
                    .take_if(|script| !moves.all(|(side, item)| script.follow(game.position(), side, item)));
            }
            None => (self.script, self.flood, self.advances) = (None, None, BySide::default()),
        }
    }

    /// The next move of `turn`, if the script still tells who wins.
    fn scripted(&mut self, position: &Position, turn: Turn) -> Option<Item> {
        let (script, side) = (self.script.as_mut()?, turn.side);
        match script.demand(position, turn)? {
            (winner, owed) if winner == side => owed.or_else(|| self.spare(position, side)),
            // Turns may be long here, so the loser cannot study a large board for each move.
            (_, None) if matches!(script, Script::Guard(_)) && !is_small(position) => {
                self.spare(position, side)
            }
            (_, None) => Some(Heuristics::new(position).resist(side)),
            (_, Some(_)) => None,
        }
    }

    /// A move toward the end, for a side that wins or loses whatever it plays.
    fn spare(&mut self, position: &Position, side: Side) -> Option<Item> {
        match &mut self.script {
            _ if is_small(position) => Heuristics::new(position).finish(side, |_| true),
            Some(Script::Forests(forests)) if side == Side::Maker => forests.next_on_path(),
            Some(Script::Guard(_)) => self.advance(position, side).or_else(|| self.flood(position)),
            _ => self.flood(position),
        }
    }

    fn advance(&mut self, position: &Position, side: Side) -> Option<Item> {
        let start = || Some(Advance::new(position, position.board().lattice()?, side));
        self.advances[side].get_or_insert_with(start).as_mut()?.next(position)
    }

    fn flood(&mut self, position: &Position) -> Option<Item> {
        self.flood.get_or_insert_with(|| Flood::new(position)).next(position)
    }

    /// Finds a script for the side to move or its opponent, or on a small board just the best move.
    fn replan(&mut self, game: &Game, side: Side) -> Result<Item> {
        self.check(game.start())?;
        let position = &*game.position_for(side);
        if position.board().claim() == Claim::Vertices {
            let (best, is_settled) = match self.plan(position, None) {
                Ok(Plan::Search(engine)) => self.searcher.choose(&self.solver, engine, position),
                _ => (None, false),
            };
            self.is_proved &= is_settled;
            return Ok(best
                .or_else(|| path::on_shortest_path(position))
                .unwrap_or_else(|| self.random_item(position)));
        }
        self.script = match self.strategy {
            Strategy::Pairing => Pairing::new(position).map(Script::Pairing),
            Strategy::Brackets => guard(game, position),
            _ => None,
        };
        let (mut best, mut is_settled) = (None, false);
        if self.script.is_none() {
            // A forced method may cease to apply in the course of a game.
            let earlier = self.analysis.take();
            match self.plan(position, earlier.as_ref()) {
                Ok(Plan::Lehman(analysis)) if is_small(position) => {
                    (best, is_settled) = (quickest_win(position, &analysis), true);
                    self.analysis = Some(analysis);
                }
                Ok(Plan::Lehman(analysis)) => {
                    self.script =
                        Some(Script::Forests(TwoForests::new(position, &analysis.proof(side)).into()));
                }
                Ok(Plan::Search(engine)) => {
                    self.script =
                        (self.strategy != Strategy::Search).then(|| guard(game, position)).flatten();
                    (best, is_settled) = match self.scripted(position, position.turn()) {
                        None => self.searcher.choose(&self.solver, engine, position),
                        scripted => (scripted, true),
                    };
                }
                _ => self.script = guard(game, position),
            }
        }
        let best = best.or_else(|| self.scripted(position, position.turn()).inspect(|_| is_settled = true));
        self.is_proved &= is_settled;
        Ok(best.unwrap_or_else(|| Heuristics::new(position).resist(side)))
    }
}

fn has_guard(position: &Position) -> bool {
    position.winner().is_none() && Theorem::of(position).is_some()
}

/// Brackets or peeling. The game's history may show what peeling owes for the opponent's last move.
fn guard(game: &Game, position: &Position) -> Option<Script> {
    let by_history =
        || Guard::peeling_since(&game.position_before_last(position.to_move().opponent())?, position);
    Guard::of(position).or_else(by_history).map(|guard| Script::Guard(guard.into()))
}

fn is_small(position: &Position) -> bool {
    position.board().edge_count() <= SMALL_BOARD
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
