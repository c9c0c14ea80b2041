//! Wins on minors. A side that wins when its opponent is given some items wins with them free too. So Maker's
//! subgraphs and Breaker's contractions are searched beside the whole board, in rounds of growing effort.
//! `docs/large-graphs.md` explains it.

mod chains;
mod network;

use std::cell::LazyCell;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use fastrand::Rng;

use super::{Engine, Finding, Halt, MOST_ITEMS, Search};
use crate::model::{Board, Item, Position, Side};
use chains::{Chain, Regions};
use network::Network;

/// Up to this many items, minors do not repay their cost.
const SMALL_BOARD: usize = 64;
/// The positions that the whole board gets before any minor is looked for, for each unit of its share.
const FIRST_EFFORT: f64 = 2000.0;
/// A new start loses its patterns, so it waits until it can have this many times the effort of the last.
const RESTART_GROWTH: f64 = 8.0;
/// The positions that a minor of the usual size gets in the first round. A smaller one gets many more.
const FIRST_MINOR_EFFORT: f64 = 500.0;
const USUAL_MINOR: f64 = 76.0;
const GROWTH: f64 = 2.5;
/// The chains that stay the same from round to round get this share of the effort for a random one.
const LAYERED_SHARE: f64 = 0.125;
/// The most winning sets that are drawn for one step of a random chain.
const MOST_SAMPLES: usize = 300;
/// By turns, what an item takes from the weight of a winning set.
const DISCOUNTS: [f64; 2] = [0.2, 0.5];
/// A search of fewer positions is put off to a later round.
const LEAST_EFFORT: f64 = 50.0;
/// The search ends after so many rounds in a row that leave no game open.
const IDLE_ROUNDS: u32 = 4;

/// A minor on which a side has won, and the positions that a search of it may take.
#[derive(Clone)]
pub struct WonMinor {
    board: Arc<Board>,
    items: Vec<Item>,
    effort: u64,
}

/// Searches a position and its minors, giving up after about `effort` positions.
pub fn search(search: &mut Search, engine: Engine, position: &Position, effort: u64) -> Finding {
    let live = engine.live_items(position).len();
    search.tried.live = live;
    let whole = if live <= MOST_ITEMS { Halt::Stopped } else { Halt::TooLarge };
    let end = search.positions().saturating_add(effort);
    let mut rounds = Rounds { search, engine, position, end, live, whole, turn: Vec::new() };
    match rounds.run() {
        Break(Some(win)) => win,
        Break(None) => Finding::Unfinished { halt: Halt::Stopped, turn: rounds.turn },
        Continue(()) => Finding::Unfinished { halt: rounds.whole, turn: rounds.turn },
    }
}

/// Breaks with a win for the position, or with nothing if the search must stop.
type Step<T> = ControlFlow<Option<Finding>, T>;

struct Rounds<'a> {
    search: &'a mut Search,
    engine: Engine,
    position: &'a Position,
    /// The count of positions at which to give up.
    end: u64,
    live: usize,
    /// Why the whole board is unsettled. If it was only stopped, it is searched again.
    whole: Halt,
    /// The best guess of the last search of the whole board.
    turn: Vec<Item>,
}

impl Rounds<'_> {
    fn run(&mut self) -> Step<()> {
        let position = self.position;
        for side in [position.to_move(), position.to_move().opponent()] {
            let won = self.search.won_minors[side].clone();
            if let Some(won) = won.filter(|won| Arc::ptr_eq(&won.board, position.shared_board())) {
                self.try_minor(side, &won.items, won.effort)?;
            }
        }
        if !self.has_use_for_minors() {
            return self.try_whole(f64::INFINITY);
        }
        let (mut last_effort, mut saved_effort) = (FIRST_EFFORT * self.whole_share(), 0.0);
        self.try_whole(last_effort)?;
        let network = LazyCell::new(|| Network::of(position));
        let mut regions = Vec::new();
        for side in Side::BOTH {
            self.go_on()?;
            regions.extend(Regions::of(position, side, || &network));
        }
        drop(network);
        let mut layered: Vec<Chain> = regions.iter().flat_map(|regions| regions.chains.clone()).collect();
        let (mut rng, mut round, mut idle) = (Rng::with_seed(0), 0, 0);
        while idle < IDLE_ROUNDS {
            let (effort, before) = (FIRST_MINOR_EFFORT * GROWTH.powi(round), self.search.positions());
            let mut is_open = false;
            for chain in &mut layered {
                is_open |= self.climb(chain, effort * LAYERED_SHARE)?;
            }
            for regions in &regions {
                let (samples, discount) =
                    (MOST_SAMPLES.min(effort as usize / 8), DISCOUNTS[round as usize % 2]);
                let mut chain =
                    regions.random_chain(&mut rng, samples, discount, || self.search.should_stop());
                is_open |= self.climb(&mut chain, effort)?;
            }
            let spent = (self.search.positions() - before) as f64;
            saved_effort += spent.max(effort) * self.whole_share();
            if saved_effort >= RESTART_GROWTH * last_effort {
                last_effort = std::mem::take(&mut saved_effort);
                self.try_whole(last_effort)?;
            }
            (round, idle) = (round + 1, if is_open { 0 } else { idle + 1 });
        }
        self.try_whole(f64::INFINITY)
    }

    /// The effort for the whole board against that for all minors. On a small board they cost next to nothing.
    fn whole_share(&self) -> f64 {
        2.0 * (128.0 / self.live as f64).powi(3)
    }

    /// Proof numbers confine themselves to a small part of a board where that is enough.
    fn has_use_for_minors(&self) -> bool {
        match self.engine {
            Engine::HittingSets => self.live > SMALL_BOARD,
            Engine::ProofNumbers if self.position.board().hex().is_some() => self.live > MOST_ITEMS,
            Engine::ProofNumbers => self.live > 128,
        }
    }

    /// Searches a chain from its smallest minor up, and drops those that are lost. Says whether any is left.
    fn climb(&mut self, chain: &mut Chain, effort: f64) -> Step<bool> {
        for index in (0..chain.minors.len()).rev() {
            let size = chain.minors[index].len();
            let effort = effort * (USUAL_MINOR / size as f64).powi(6);
            if effort < LEAST_EFFORT {
                break;
            }
            let (items, effort) = (&chain.minors[index], effort as u64 / self.engine.cost(size) + 1);
            let step = self.try_minor(chain.side, items, effort);
            if let Break(Some(_)) = step {
                // Earlier rounds have helped, and a later position may have to repeat their work.
                let (board, effort) = (self.position.shared_board().clone(), effort.saturating_mul(8));
                self.search.won_minors[chain.side] = Some(WonMinor { board, items: items.clone(), effort });
            }
            match step? {
                Some(Halt::Stopped) => {}
                Some(_) => {
                    chain.minors.drain(..=index);
                    break;
                }
                None => chain.minors.truncate(index),
            }
        }
        Continue(!chain.minors.is_empty())
    }

    /// Goes on with the reason why the minor is unsettled, or with `None` if `side` loses on it.
    fn try_minor(&mut self, side: Side, items: &[Item], effort: u64) -> Step<Option<Halt>> {
        self.go_on()?;
        let minor = self.position.conceded(side.opponent(), items);
        if minor.winner().is_some() {
            return Continue(None);
        }
        self.search.tried.largest_minors[side] = self.search.tried.largest_minors[side].max(items.len());
        match self.search_until(&minor, effort) {
            (_, Finding::Win(win)) if win.winner == side => {
                self.search.tried.is_won_on_minor = true;
                Break(Some(Finding::Win(win)))
            }
            (_, Finding::Win(_)) => Continue(None),
            (limit, Finding::Unfinished { halt, .. }) => {
                self.after(halt, limit).map_continue(|()| Some(halt))
            }
        }
    }

    fn try_whole(&mut self, effort: f64) -> Step<()> {
        if self.whole != Halt::Stopped {
            return Continue(());
        }
        let effort = (effort / self.engine.cost(self.live) as f64) as u64;
        let (limit, finding) = self.search_until(self.position, effort);
        let Finding::Unfinished { halt, turn } = finding else { return Break(Some(finding)) };
        (self.whole, self.turn) = (halt, turn);
        self.after(halt, limit)
    }

    /// Also returns the count of positions at which the search would have been cut short.
    fn search_until(&mut self, position: &Position, effort: u64) -> (u64, Finding) {
        let limit = self.search.positions().saturating_add(effort).min(self.end);
        (limit, self.search.run_whole(self.engine, position, limit))
    }

    /// Stops unless a search has ended for lack of effort or memory. Memory is then freed for the next.
    fn after(&mut self, halt: Halt, limit: u64) -> Step<()> {
        match halt {
            Halt::Stopped if self.search.positions() <= limit || limit == self.end => return Break(None),
            Halt::OutOfMemory | Halt::ProofTooLarge => self.search.forget(),
            Halt::Stopped | Halt::TooLarge => {}
        }
        Continue(())
    }

    fn go_on(&self) -> Step<()> {
        if self.search.positions() > self.end || self.search.should_stop() {
            Break(None)
        } else {
            Continue(())
        }
    }
}
