//! Exact search, for any bias. `docs/search.md` explains the method.
//!
//! `edges/` and `vertices/` know about graphs. All else knows only of items, turns and carriers, through [`Subgame`].

mod hitting_sets;
mod limits;
mod proof_numbers;
mod unbiased;

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, thread};

pub use limits::{Limits, Progress};

use super::certificate;
use crate::base::Set;
use crate::model::{Board, Claim, Item, Minor, Position, Side};
use hitting_sets::abdada::{BusyFlags, SharedState};
use hitting_sets::edges::{self, EdgeGame};
use hitting_sets::memory::MemoryAccount;
use hitting_sets::proof::{ProofLog, ProofStep};
use hitting_sets::subgame::{Subgame, TurnOrder};
use hitting_sets::techniques::Techniques;
use hitting_sets::transpositions::TranspositionTable;
use hitting_sets::vertices::VertexGame;
use hitting_sets::worker::{Halt, Worker};

/// The most items that may still matter in a position that is searched.
const MOST_ITEMS: usize = 512;
/// The words in a set of that many edges, or of their vertices.
const WIDEST: usize = MOST_ITEMS / 64 + 1;
/// Most searches end sooner than threads start, so the first positions are searched on one.
const SOLO_POSITIONS: u64 = 2000;

/// The two search algorithms. `plan` chooses between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// For any bias, on edges or vertices.
    HittingSets,
    /// For the (1,1) vertex game.
    ProofNumbers,
}

/// What a search has found.
#[derive(Clone, Debug)]
pub enum Finding {
    Win(Win),
    /// It was stopped, unless something did not fit in memory. No reply is known to beat `turn`, which may be empty.
    Unfinished {
        overflow: Option<Overflow>,
        turn: Vec<Item>,
    },
    /// So many items still matter, which is more than [`MOST_ITEMS`].
    TooLarge(usize),
}

/// What a search can neither forget nor fit in its memory.
#[derive(Clone, Copy, Debug)]
pub enum Overflow {
    /// The positions from the top down to the one that is being searched.
    Line,
    Proof,
}

#[derive(Clone, Debug)]
pub struct Win {
    pub winner: Side,
    /// The winner needs no other free items than these.
    pub carrier: Vec<Item>,
    /// What a winner who is to move must claim in this turn. Any further moves are free.
    pub turn: Vec<Item>,
    pub proof: Option<Proof>,
}

#[derive(Clone)]
pub enum Proof {
    /// The conclusion numbers the items of the carrier.
    Lemmas {
        log: Arc<Mutex<ProofLog>>,
        conclusion: ProofStep,
    },
    Forks(proof_numbers::ForkProof),
}

impl fmt::Debug for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Proof").finish_non_exhaustive()
    }
}

impl Finding {
    pub fn winner(&self) -> Option<Side> {
        if let Finding::Win(win) = self { Some(win.winner) } else { None }
    }

    pub fn explain(&self, items: Claim) -> String {
        match self {
            Finding::Win(Win { winner, carrier, .. }) => {
                let (loser, count) = (winner.opponent(), carrier.len());
                format!(
                    "a search of all of {loser}'s defences found a win that needs {count} of the free {items}"
                )
            }
            Finding::Unfinished { overflow: Some(Overflow::Line), .. } => {
                "the memory limit is too small for the search to hold even one line of play".into()
            }
            Finding::Unfinished { overflow: Some(Overflow::Proof), .. } => {
                "the search reached its memory limit, as it cannot forget the proof for a certificate".into()
            }
            Finding::Unfinished { .. } => "the search was stopped before it ended".into(),
            Finding::TooLarge(count) => too_large(*count, items),
        }
    }
}

impl Win {
    pub fn write(&self, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        let missing =
            || io::Error::other("the search kept no proof: ask for one with Solver::with_certificate");
        let (log, conclusion) = match self.proof.as_ref().ok_or_else(missing)? {
            Proof::Lemmas { log, conclusion } => (log, conclusion),
            Proof::Forks(proof) => {
                let name = |vertex| board.item_name(Item(vertex)).to_string();
                return certificate::write(out, board, self.winner, "forks", |out| proof.write(out, &name));
            }
        };
        let log = log.lock().unwrap_or_else(PoisonError::into_inner);
        certificate::write(out, board, self.winner, "lemmas", |out| {
            log.write(out, conclusion, |out| certificate::write_items(out, board, "items", &self.carrier))
        })
    }
}

/// The free items that can still matter, in file order, or their number if they are too many to search.
pub fn live_items(engine: Engine, position: &Position) -> Result<Vec<Item>, usize> {
    if engine == Engine::ProofNumbers {
        return unbiased::live_items(position);
    }
    let items = match position.board().claim() {
        Claim::Edges => edges::live_part(position).items,
        Claim::Vertices => position.free_items().collect(),
    };
    if items.len() > MOST_ITEMS { Err(items.len()) } else { Ok(items) }
}

/// Says why a position with `count` live items is not searched.
pub fn too_large(count: usize, items: Claim) -> String {
    format!("{count} free {items} can still matter, and the limit for a search is {MOST_ITEMS}")
}

/// Searches positions, and remembers what it has solved from one to the next.
pub struct Search {
    limits: Limits,
    techniques: Techniques,
    memory: MemoryAccount,
    log: Option<Arc<Mutex<ProofLog>>>,
    positions: AtomicU64,
    tables: (TranspositionTable<1>, TranspositionTable<2>, TranspositionTable<WIDEST>),
    unbiased: Mutex<unbiased::Kept>,
}

impl Search {
    pub fn new(limits: Limits, keeps_proof: bool) -> Search {
        Search {
            memory: MemoryAccount::new(limits.bytes, keeps_proof),
            limits,
            techniques: Techniques::ALL,
            log: keeps_proof.then(Arc::default),
            positions: AtomicU64::new(0),
            tables: Default::default(),
            unbiased: Mutex::default(),
        }
    }

    pub fn positions(&self) -> u64 {
        self.positions.load(Relaxed)
    }

    /// Counts positions from zero again, for the next question of a caller.
    pub fn restart_count(&mut self) {
        self.positions = AtomicU64::new(0);
    }

    /// Asks the stop callback.
    pub fn should_stop(&self) -> bool {
        let progress = Progress { positions: self.positions(), bytes: self.memory.used(), cost: 1 };
        self.limits.stop.as_ref().is_some_and(|stop| stop(progress))
    }

    /// Searches a position whose game is not over, giving up after about `effort` positions.
    pub fn run(&self, engine: Engine, position: &Position, effort: u64) -> Finding {
        if engine == Engine::ProofNumbers {
            return self.run_unbiased(position, effort);
        }
        let moves = |moves: u32| MOST_ITEMS.min(moves as usize);
        let order = TurnOrder {
            maker_moves: position.to_move() == Side::Maker,
            moves: moves(position.moves_left()),
            bias: [Side::Maker, Side::Breaker].map(|side| moves(position.rules().bias(side))),
        };
        if position.board().claim() == Claim::Vertices {
            let items: Vec<Item> = position.free_items().collect();
            return match items.len() {
                ..=64 => {
                    self.search(&self.tables.0, &VertexGame::new(position, &items), &items, order, effort)
                }
                65..=MOST_ITEMS => {
                    self.search(&self.tables.2, &VertexGame::new(position, &items), &items, order, effort)
                }
                count => Finding::TooLarge(count),
            };
        }
        let Minor { graph, items } = edges::live_part(position);
        match items.len().max(graph.vertex_count) {
            _ if items.len() > MOST_ITEMS => Finding::TooLarge(items.len()),
            ..=64 => self.search(&self.tables.0, &EdgeGame::new(&graph), &items, order, effort),
            65..=128 => self.search(&self.tables.1, &EdgeGame::new(&graph), &items, order, effort),
            _ => self.search(&self.tables.2, &EdgeGame::new(&graph), &items, order, effort),
        }
    }

    fn search<F: Subgame<W>, const W: usize>(
        &self,
        table: &TranspositionTable<W>,
        root: &F,
        items: &[Item],
        order: TurnOrder,
        effort: u64,
    ) -> Finding {
        let (start, mut threads) = (self.positions(), self.limits.threads);
        let attempt = |threads: usize, effort: u64| {
            let (memory, log, positions) = (&self.memory, self.log.as_deref(), &self.positions);
            let shared = SharedState {
                table,
                memory,
                threads,
                log,
                positions,
                is_over: AtomicBool::new(false),
                busy: BusyFlags::new(threads),
            };
            let work = |should_stop: &dyn Fn() -> bool| {
                let finding =
                    self.work(Worker::new(&shared, root, self.techniques, should_stop), items, order);
                shared.is_over.store(true, Relaxed);
                finding
            };
            thread::scope(|scope| {
                // If the system has no more threads to give, fewer do the same work.
                let spawn = |_| thread::Builder::new().spawn_scoped(scope, || work(&|| false)).ok();
                let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
                let own = work(&|| self.positions() - start > effort || self.should_stop());
                let others = helpers
                    .into_iter()
                    .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
                others.fold(own, |best, other| match (&best, &other) {
                    (Finding::Win(_), _) | (_, Finding::Unfinished { overflow: None, .. }) => best,
                    _ => other,
                })
            })
        };
        if threads == 1 || effort <= SOLO_POSITIONS {
            return attempt(1, effort);
        }
        match attempt(1, SOLO_POSITIONS) {
            Finding::Unfinished { overflow: None, .. } if self.positions() - start > SOLO_POSITIONS => {}
            finding => return finding,
        }
        // Each thread holds a line of its own, so fewer may fit where these do not.
        loop {
            match attempt(threads, effort) {
                Finding::Unfinished { overflow: Some(_), .. } if threads > 1 => threads /= 2,
                finding => return finding,
            }
        }
    }

    fn work<F: Subgame<W>, const W: usize>(
        &self,
        mut worker: Worker<F, W>,
        items: &[Item],
        order: TurnOrder,
    ) -> Finding {
        let named = |set: Set<W>| set.into_iter().map(|item| items[item]).collect();
        let (reply, step) = match worker.run(order) {
            Ok(found) => found,
            Err(halt) => {
                let overflow = if self.log.is_some() { Overflow::Proof } else { Overflow::Line };
                return Finding::Unfinished {
                    overflow: (halt == Halt::OutOfMemory).then_some(overflow),
                    turn: named(worker.last_turn()),
                };
            }
        };
        let proof = self.log.clone().zip(step).map(|(log, mut conclusion)| {
            let numbers: Vec<u16> =
                (0..items.len()).map(|item| (reply.carrier & Set::below(item)).len() as u16).collect();
            conclusion.renumber(&numbers);
            Proof::Lemmas { log, conclusion }
        });
        Finding::Win(Win {
            winner: reply.winner,
            carrier: named(reply.carrier),
            turn: named(reply.claims),
            proof,
        })
    }
}
