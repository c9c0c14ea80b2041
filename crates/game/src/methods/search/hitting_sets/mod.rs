//! Threat-based AND/OR search for any bias, in which a turn is a hitting set of the opponent's known threats.
//! It generalises the mustplay region of Hex solvers to several moves a turn. Its time is exponential, and its
//! space stays within the memory limit. `docs/search.md` explains it.
//!
//! `edges/` and `vertices/` know about graphs, and so does the learned `model/`. All else knows only items, turns and carriers, by [`Subgame`].

mod abdada;
mod candidates;
mod carriers;
mod edges;
mod features;
mod memory;
mod model;
mod passes;
mod patterns;
mod ply;
mod proof;
mod subgame;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "training"))]
pub mod training;
mod transpositions;
mod turns;
mod vertices;
mod worker;

use std::sync::{Arc, Mutex, atomic::Ordering::Relaxed};
use std::{panic, thread};

use super::live::live_part;
use super::{Finding, Halt, MOST_ITEMS, SearchControl};
use crate::methods::neural::Row;
use crate::model::{BySide, Claim, Item, Minor, Position};
use abdada::BusyFlags;
use edges::EdgeGame;
use memory::MemoryAccount;
use passes::Passes;
use proof::ProofLog;
use subgame::{Subgame, TurnOrder};
use transpositions::TranspositionTable;
use vertices::VertexGame;
use worker::{SharedState, Worker};

/// The words in a set of [`MOST_ITEMS`] edges, or of their vertices.
const WIDEST: usize = MOST_ITEMS / 64 + 1;
/// Most searches end sooner than threads start, so the first positions are searched on one.
const SOLO_POSITIONS: u64 = 2000;

pub fn live_items(position: &Position) -> Vec<Item> {
    match position.board().claim() {
        Claim::Edges => live_part(position).items,
        Claim::Vertices => position.free_items().collect(),
    }
}

pub struct HittingSetSearch {
    memory: MemoryAccount,
    log: Option<Arc<Mutex<ProofLog>>>,
    /// Those of the model.
    weights: &'static [Row],
    /// One for each width of bit set.
    tables: (TranspositionTable<1>, TranspositionTable<2>, TranspositionTable<WIDEST>),
}

impl HittingSetSearch {
    pub fn new(control: &SearchControl) -> Self {
        let memory = MemoryAccount::new(control.limits.bytes, control.keeps_proof);
        let log = control.keeps_proof.then(Arc::default);
        HittingSetSearch { memory, log, weights: &model::WEIGHTS, tables: Default::default() }
    }

    pub fn bytes(&self) -> usize {
        self.memory.used()
    }

    pub fn run(&self, control: &SearchControl, position: &Position) -> Finding {
        let (narrow, medium, wide) = &self.tables;

        if position.board().claim() == Claim::Vertices {
            let items: Vec<Item> = position.free_items().collect();
            return match items.len() {
                ..=64 => self.search(control, narrow, VertexGame::new(position, &items), &items, position),
                65..=MOST_ITEMS => {
                    self.search(control, wide, VertexGame::new(position, &items), &items, position)
                }
                _ => Finding::TOO_LARGE,
            };
        }
        let Minor { graph, items, .. } = live_part(position);
        match items.len().max(graph.vertex_count) {
            _ if items.len() > MOST_ITEMS => Finding::TOO_LARGE,
            ..=64 => self.search(control, narrow, EdgeGame::new(&graph), &items, position),
            65..=128 => self.search(control, medium, EdgeGame::new(&graph), &items, position),
            _ => self.search(control, wide, EdgeGame::new(&graph), &items, position),
        }
    }

    fn search<const W: usize>(
        &self,
        control: &SearchControl,
        table: &TranspositionTable<W>,
        root: impl Subgame<W>,
        items: &[Item],
        position: &Position,
    ) -> Finding {
        let moves = |moves: u32| MOST_ITEMS.min(moves as usize);
        let (mover, bias) = (position.to_move(), BySide(position.rules().biases().0.map(moves)));
        let order =
            TurnOrder { mover, moves: moves(position.moves_left()), replies: bias[mover.opponent()], bias };
        let passes = Passes::of(position);
        let attempt = |threads: usize, most_positions: u64| {
            let (memory, log, busy) = (&self.memory, self.log.as_ref(), BusyFlags::new(threads));
            let shared = SharedState {
                control,
                passes: passes.as_ref(),
                table,
                memory,
                log,
                weights: self.weights,
                threads,
                busy,
                is_over: false.into(),
            };
            let work = |should_stop: &dyn Fn() -> bool| {
                let finding = Worker::new(&shared, &root, should_stop).run(items, order);
                shared.is_over.store(true, Relaxed);
                finding
            };
            thread::scope(|scope| {
                // If the system has no more threads to give, fewer do the same work.
                let spawn = |_| thread::Builder::new().spawn_scoped(scope, || work(&|| false)).ok();
                let others: Vec<_> = (1..threads).map_while(spawn).collect();
                let own =
                    work(&|| control.positions() > most_positions || control.should_stop(self.bytes(), 1));
                others.into_iter().fold(own, |best, other| {
                    match (&best, other.join().unwrap_or_else(|cause| panic::resume_unwind(cause))) {
                        (Finding::Win(_), _) | (_, Finding::Unfinished { halt: Halt::Stopped, .. }) => best,
                        (_, other) => other,
                    }
                })
            })
        };
        let (mut threads, solo_end) = (control.limits.threads, control.positions() + SOLO_POSITIONS);
        if threads > 1 {
            match attempt(1, solo_end) {
                Finding::Unfinished { halt: Halt::Stopped, .. } if control.positions() > solo_end => {}
                finding => return finding,
            }
        }
        // Each thread holds a line of its own, so fewer may fit where these do not.
        loop {
            match attempt(threads, u64::MAX) {
                Finding::Unfinished { halt, .. } if halt != Halt::Stopped && threads > 1 => threads /= 2,
                finding => return finding,
            }
        }
    }
}
