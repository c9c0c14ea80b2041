//! Depth-first AND/OR search, as one thread runs it, in exponential time. The mover tries a whole turn. If that
//! loses, the opponent's carrier is a *threat*, and every later turn must take an item from it. When no such turn
//! is left the mover has lost, and the threats together are the carrier.

mod advice;
mod refutation;

use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::abdada::BusyFlags;
use super::carriers::CarrierShrinker;
use super::memory::MemoryAccount;
use super::model::{MODEL_BYTES, Model};
use super::passes::Passes;
use super::patterns::Pattern;
use super::ply::{Ply, evict, stack_bytes};
use super::proof::{LemmaProof, NO_RECORD, ProofLog, ProofStep, RecordId};
use super::subgame::{HashKey, Subgame, TurnOrder};
use super::transpositions::{Solved, TranspositionTable};
use crate::base::Set;
use crate::methods::neural::Row;
use crate::methods::search::{Finding, Halt, SearchControl, Techniques, Win};
use crate::model::{Item, Side};

/// The depth of the position itself, once reduced. Depth 0 holds it as it was given.
const TOP: usize = 1;
/// With less room than this to grow into, plies are measured for each new subgame, and not just now and then.
const AMPLE_ROOM: usize = 4 << 20;

/// What the threads of one search share.
pub struct SharedState<'a, const W: usize> {
    pub control: &'a SearchControl,
    pub passes: Option<&'a Passes>,
    pub table: &'a TranspositionTable<W>,
    pub memory: &'a MemoryAccount,
    pub log: Option<&'a Arc<Mutex<ProofLog>>>,
    pub weights: &'a [Row],
    /// How many share the memory for plies, in equal parts.
    pub threads: usize,
    pub busy: BusyFlags,
    pub is_over: AtomicBool,
}

impl<const W: usize> SharedState<'_, W> {
    fn key(&self, game: &mut impl Subgame<W>, order: TurnOrder) -> HashKey {
        let key = order.mixed_into(game.identify());
        self.passes.map_or(key, |passes| passes.mixed_into(key))
    }
}

/// Sees each subgame that has been searched, with the positions that this took, apart from advice.
#[cfg(any(test, feature = "training"))]
type Observer<'a, F, const W: usize> = &'a mut dyn FnMut(&Ply<F, W>, TurnOrder, Solved<W>, u64);

/// Why a subgame was left unsolved.
enum Unwind {
    Halt(Halt),
    /// Another thread is in this subgame.
    Busy(HashKey),
    /// Another thread has solved the subgame at this depth.
    Overtaken(usize),
    /// The deadline at this depth has passed.
    Overrun(usize),
}

/// What a turn leads to, in the numbers of the subgame where it was tried.
struct TurnResult<const W: usize> {
    winner: Side,
    carrier: Set<W>,
    /// What the winner has to claim first.
    claims: Set<W>,
    size: f32,
}

pub struct Worker<'a, F, const W: usize> {
    shared: &'a SharedState<'a, W>,
    techniques: Techniques,
    should_stop: &'a dyn Fn() -> bool,
    /// One for each depth. Every turn takes an item, so the recursion is no deeper than the items allow.
    plies: Vec<Ply<F, W>>,
    shrinker: CarrierShrinker<W>,
    model: Option<Model<'a>>,
    /// Whether a weighed turn is put aside when it has used up its budget.
    has_budgets: bool,
    #[cfg(any(test, feature = "training"))]
    observer: Option<Observer<'a, F, W>>,
    positions: u64,
    /// How many of the positions went into asking the model.
    advice: u64,
    reported: u64,
    until_poll: usize,
    /// What the plies held when they were last measured.
    bytes: usize,
    is_short_of_room: bool,
    encoded: Vec<u8>,
}

impl<'a, F: Subgame<W>, const W: usize> Worker<'a, F, W> {
    pub fn new(shared: &'a SharedState<'a, W>, root: &F, should_stop: &'a dyn Fn() -> bool) -> Self {
        // The model has not learnt response games.
        let has_model = F::HAS_FEATURES && shared.control.techniques.ordering && shared.passes.is_none();
        Worker {
            shared,
            techniques: shared.control.techniques,
            should_stop,
            plies: vec![Ply::root(root.clone())],
            shrinker: CarrierShrinker::default(),
            model: has_model.then(|| Model::new(shared.weights)),
            has_budgets: true,
            #[cfg(any(test, feature = "training"))]
            observer: None,
            positions: 0,
            advice: 0,
            reported: 0,
            until_poll: Self::POLL,
            bytes: 0,
            is_short_of_room: true,
            encoded: Vec::new(),
        }
    }

    /// A search that is observed has no budgets, as a subgame that is taken up again would seem too cheap.
    #[cfg(any(test, feature = "training"))]
    pub fn observed_by(self, observer: Observer<'a, F, W>) -> Self {
        Worker { observer: Some(observer), has_budgets: false, ..self }
    }

    /// How many turns are tried between looks at the limits. Wide subgames are slow.
    const POLL: usize = if W <= 2 { 64 } else { 1 };

    /// Solves the root, whose items are `items`.
    pub fn run(mut self, items: &[Item], order: TurnOrder) -> Finding {
        let result = self.reply(0, Set::EMPTY, order, false);
        self.report();
        self.shared.memory.resize_plies(self.bytes, 0);
        let named = |set: Set<W>| set.into_iter().map(|item| items[item]).collect();
        // The turn that was tried last at the top has won, or else nothing has refuted it.
        let last_turn = self.plies.get(TOP).map_or(Set::EMPTY, |top| top.turn.mapped(top.game.origins()));
        let TurnResult { winner, carrier, claims, .. } = match result {
            Ok(result) => result,
            Err(Unwind::Halt(halt)) => return Finding::Unfinished { halt, turn: named(last_turn) },
            Err(_) => unreachable!("the top is neither deferred nor overtaken"),
        };
        let proof = self.shared.log.cloned().zip(self.plies[0].steps.pop()).map(|(log, mut conclusion)| {
            let numbers = (0..items.len()).map(|item| (carrier & Set::below(item)).len() as u16);
            conclusion.renumber(&numbers.collect::<Vec<_>>());
            Arc::new(LemmaProof { log, conclusion }) as _
        });
        let turn = named(claims | (last_turn & carrier).only_if(winner == order.mover));
        let length = self.plies.get(TOP).and_then(|top| top.moves).filter(|&moves| moves < order.moves);
        let pass_after = length.filter(|_| winner == order.mover).map(|moves| moves as u32);
        Finding::Win(Win { winner, carrier: named(carrier), turn, pass_after, defence: None, proof })
    }

    /// Finds who wins when `turn` has been claimed in the subgame at `depth`, and `next` is to move.
    fn reply(
        &mut self,
        depth: usize,
        turn: Set<W>,
        next: TurnOrder,
        may_defer: bool,
    ) -> Result<TurnResult<W>, Unwind> {
        self.positions += 1;
        if let Some(claims) = self.plies[depth].game.threat(turn, next) {
            if self.shared.log.is_some() {
                self.plies[depth].push(ProofStep { claims: claims.list(), ..ProofStep::default() });
            }
            return Ok(TurnResult { winner: next.mover, carrier: claims, claims, size: 1.0 });
        }
        if self.plies.len() == depth + 1 {
            self.plies.push(Ply::default());
        }
        let [parent, child] = pair(&mut self.plies, depth);
        let settled = child.game.follow(&parent.game, turn, next, self.techniques);
        let Solved { winner, carrier, record, size } = match settled {
            Some((winner, carrier)) => Solved { winner, carrier, record: NO_RECORD, size: 1.0 },
            None => self.solve(depth + 1, next, may_defer)?,
        };
        let [parent, child] = pair(&mut self.plies, depth);
        let (origins, captures) = (child.game.origins(), child.game.captures(winner));
        let (core, own) = (carrier.mapped(origins), turn.only_if(winner != next.mover));
        let mut spare = captures.iter().fold(own, |spare, &group| spare | group);
        if self.techniques.small_carriers && !spare.is_empty() {
            spare = parent.game.trim(winner, core, spare);
        }
        let claims = (own & spare) | core.only_if(settled.is_some());
        if self.shared.log.is_some() {
            let ranked = child.in_rank_order(carrier.only_if(record != NO_RECORD));
            let images = ranked.map(|item| origins[item]).collect();
            let used = captures.iter().filter(|group| group.meets(spare));
            let captures = used.map(|&group| (group & spare).list()).collect();
            parent.push(ProofStep { claims: claims.list(), captures, record, images });
        }
        Ok(TurnResult { winner, carrier: core | spare, claims, size })
    }

    /// Solves the subgame at `depth`, by the table if it can.
    fn solve(&mut self, depth: usize, order: TurnOrder, may_defer: bool) -> Result<Solved<W>, Unwind> {
        let (SharedState { table, busy, .. }, last_mover) = (self.shared, order.mover.opponent());
        let key = self.shared.key(&mut self.plies[depth].game, order);
        let solved = loop {
            let [parent, ply] = pair(&mut self.plies, depth - 1);
            // The top needs a winning turn, which the table does not hold.
            if let Some(solved) = table.get(key).filter(|_| depth > TOP && self.techniques.table) {
                if solved.winner == last_mover {
                    ply.locate(parent, last_mover);
                }
                break Solved { carrier: solved.carrier.mapped(ply.game.ranked()), ..solved };
            }
            if may_defer && busy.has(key) {
                return Err(Unwind::Busy(key));
            }
            ply.key = key;
            ply.locate(parent, last_mover);
            if depth > TOP {
                let [earlier, parent] = round(&mut self.plies, depth - 1);
                parent.patterns.prepare(&earlier.patterns, parent.owned[order.mover]);
            }
            busy.set(key);
            let result = self.expand(depth, order);
            busy.clear(key);
            if !matches!(result, Err(Unwind::Overtaken(at)) if at == depth) {
                break result?;
            }
        };
        if solved.winner == last_mover && self.techniques.patterns {
            self.keep_pattern(depth, order, solved);
        }
        Ok(solved)
    }

    /// Searches the subgame at `depth`, and stores the result.
    fn expand(&mut self, depth: usize, order: TurnOrder) -> Result<Solved<W>, Unwind> {
        let (before, advice) = (self.positions, self.advice);
        let result = self.try_lengths(depth, order);
        let [earlier, ply] = round(&mut self.plies, depth);
        ply.patterns.hand_back(&mut earlier.patterns);
        let work = self.positions - before - (self.advice - advice);
        self.plies[depth - 1].children += 1;
        self.plies[depth - 1].child_work += work;
        let (winner, carrier) = result?;
        let record = self.record(depth, order, winner, carrier).ok_or(Unwind::Halt(Halt::ProofTooLarge))?;
        let ply = &self.plies[depth];
        let solved = Solved { winner, carrier, record, size: ply.size.max(1.0) };
        #[cfg(any(test, feature = "training"))]
        if let Some(observe) = &mut self.observer {
            observe(ply, order, solved, work);
        }
        let by_rank = Solved { carrier: carrier.preimage(ply.game.ranked()), ..solved };
        self.shared.table.put(ply.key, by_rank, work, self.shared.memory);
        Ok(solved)
    }

    /// Makes a pattern of the subgame at `depth`, whose mover has lost.
    fn keep_pattern(
        &mut self,
        depth: usize,
        order: TurnOrder,
        Solved { winner, carrier, record, size }: Solved<W>,
    ) {
        let ply = &self.plies[depth];
        let longest_turn @ 1.. = self.shared.passes.map_or(usize::MAX, |passes| passes.longest_before(order))
        else {
            return;
        };
        let lemma = self.shared.log.map(|_| {
            let images = ply.in_rank_order(carrier).map(|item| ply.roots[item]).collect();
            Rc::new(ProofStep { record, images, ..ProofStep::default() })
        });
        let (core, owned) = (carrier.mapped(&ply.roots), ply.owned[winner]);
        let needs = self.plies[0].game.trim(winner, core, owned);
        self.plies[depth - 1].patterns.push(
            core | needs,
            Pattern { needs, longest_turn: longest_turn as u32, size },
            lemma,
        );
    }

    /// Logs the proof of a subgame that has just been solved, if a proof is kept.
    fn record(&mut self, depth: usize, order: TurnOrder, winner: Side, carrier: Set<W>) -> Option<RecordId> {
        let (Some(log), ply) = (self.shared.log, &mut self.plies[depth]) else { return Some(NO_RECORD) };
        self.encoded.clear();
        ply.entry(order, winner, carrier).encode(&mut self.encoded);
        let mut log = log.lock().unwrap_or_else(PoisonError::into_inner);
        log.append(&self.encoded, |bytes| self.shared.memory.take(bytes))
    }

    /// Keeps the plies within this thread's part of the memory. The model may take half of that.
    fn fit(&mut self, depth: usize) -> Result<(), Unwind> {
        let mut room = self.shared.memory.for_plies() / self.shared.threads;
        self.model.take_if(|_| room < 2 * MODEL_BYTES);
        room -= self.model.as_ref().map_or(0, |_| MODEL_BYTES);
        let mut bytes = stack_bytes(&self.plies);
        if bytes > room {
            self.shrinker = CarrierShrinker::default();
            evict(&mut self.plies, depth, room);
            bytes = stack_bytes(&self.plies);
        }
        self.shared.memory.resize_plies(self.bytes, bytes);
        self.bytes = bytes;
        let halt = if self.shared.log.is_some() { Halt::ProofTooLarge } else { Halt::OutOfMemory };
        self.is_short_of_room = room.checked_sub(bytes).ok_or(Unwind::Halt(halt))? < AMPLE_ROOM;
        Ok(())
    }

    /// Now and then, looks at the limits, the deadlines and what the other threads have solved.
    fn poll(&mut self, depth: usize) -> Result<(), Unwind> {
        self.until_poll -= 1;
        if self.until_poll > 0 {
            return Ok(());
        }
        self.until_poll = Self::POLL;
        self.report();
        self.fit(depth)?;
        let shared = self.shared;
        if shared.is_over.load(Relaxed) || (self.should_stop)() {
            return Err(Unwind::Halt(Halt::Stopped));
        }
        if let Some(at) = (TOP..=depth).find(|&depth| self.positions > self.plies[depth].deadline) {
            return Err(Unwind::Overrun(at));
        }
        let is_solved =
            |key| shared.busy.has_lost(key) && shared.table.get(key).is_some() && self.techniques.table;
        (TOP + 1..=depth)
            .find(|&depth| is_solved(self.plies[depth].key))
            .map_or(Ok(()), |at| Err(Unwind::Overtaken(at)))
    }

    fn report(&mut self) {
        self.shared.control.positions.fetch_add(self.positions - self.reported, Relaxed);
        self.reported = self.positions;
    }
}

fn pair<T>(plies: &mut [T], depth: usize) -> [&mut T; 2] {
    let (above, below) = plies.split_at_mut(depth + 1);
    [&mut above[depth], &mut below[0]]
}

/// The ply a round before `depth`, and the one at `depth`. For the top that is the root, which has no
/// patterns when the top starts and needs none after it ends.
fn round<T>(plies: &mut [T], depth: usize) -> [&mut T; 2] {
    let (above, below) = plies.split_at_mut(depth);
    [&mut above[depth.saturating_sub(2)], &mut below[0]]
}
