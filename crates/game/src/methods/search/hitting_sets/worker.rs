//! The search itself, as one thread runs it. It goes a whole turn at a time.
//!
//! The mover tries a turn. If that loses, the opponent's carrier is a *threat*, and every later turn must take
//! an item from it. When no such turn is left the mover has lost, and the threats together are the carrier.

use std::rc::Rc;
use std::sync::PoisonError;
use std::sync::atomic::Ordering::Relaxed;

use super::abdada::SharedState;
use super::carriers::CarrierShrinker;
use super::eviction;
use super::patterns::Pattern;
use super::ply::Ply;
use super::proof::{NO_RECORD, ProofStep, RecordId};
use super::subgame::{HashKey, Subgame, TurnOrder};
use super::techniques::Techniques;
use super::transpositions::Solved;
use super::turns::NextTurn;
use crate::base::Set;
use crate::model::Side;

/// The depth of the position itself, once reduced. Depth 0 holds it as it was given.
const TOP: usize = 1;
/// With less room than this to grow into, plies are measured for each new subgame, and not just now and then.
const AMPLE_ROOM: usize = 4 << 20;

/// Why a subgame was left unsolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Stopped,
    OutOfMemory,
    /// Another thread is in this subgame.
    Busy(HashKey),
    /// Another thread has solved the subgame at this depth.
    Overtaken(usize),
}

/// What a turn leads to, in the numbers of the subgame where it was tried.
pub struct TurnResult<const W: usize> {
    pub winner: Side,
    pub carrier: Set<W>,
    /// What the winner has to claim first.
    pub claims: Set<W>,
}

pub struct Worker<'a, F, const W: usize> {
    shared: &'a SharedState<'a, W>,
    techniques: Techniques,
    should_stop: &'a dyn Fn() -> bool,
    /// One for each depth. Every turn takes an item, so the recursion is no deeper than the items allow.
    plies: Vec<Ply<F, W>>,
    shrinker: CarrierShrinker<W>,
    positions: u64,
    reported: u64,
    until_poll: usize,
    /// What the plies held when they were last measured.
    bytes: usize,
    is_short_of_room: bool,
    encoded: Vec<u8>,
}

impl<'a, F: Subgame<W>, const W: usize> Worker<'a, F, W> {
    pub fn new(
        shared: &'a SharedState<'a, W>,
        root: &F,
        techniques: Techniques,
        should_stop: &'a dyn Fn() -> bool,
    ) -> Self {
        Worker {
            shared,
            techniques,
            should_stop,
            plies: vec![Ply::root(root.clone())],
            shrinker: CarrierShrinker::default(),
            positions: 0,
            reported: 0,
            until_poll: Self::POLL,
            bytes: 0,
            is_short_of_room: true,
            encoded: Vec::new(),
        }
    }

    /// How many turns are tried between looks at the limits. Wide subgames are slow.
    const POLL: usize = if W <= 2 { 64 } else { 1 };

    /// Solves the root. The step is its proof, if one is kept.
    pub fn run(&mut self, order: TurnOrder) -> Result<(TurnResult<W>, Option<ProofStep>), Halt> {
        let mut reply = self.reply(0, Set::EMPTY, order, false)?;
        if reply.winner == order.mover() {
            reply.claims |= self.last_turn() & reply.carrier;
        }
        Ok((reply, self.plies[0].steps.pop()))
    }

    /// The turn that was tried last at the top: one that has won, or else one that nothing has refuted.
    pub fn last_turn(&self) -> Set<W> {
        self.plies.get(TOP).map_or(Set::EMPTY, |top| top.turn.mapped(top.game.origins()))
    }

    /// Finds who wins when `turn` has been claimed in the subgame at `depth`, and `next` is to move.
    fn reply(
        &mut self,
        depth: usize,
        turn: Set<W>,
        next: TurnOrder,
        may_defer: bool,
    ) -> Result<TurnResult<W>, Halt> {
        self.positions += 1;
        if let Some(claims) = self.plies[depth].game.threat(turn, next) {
            if self.shared.log.is_some() {
                self.plies[depth].push(ProofStep { claims: claims.list(), ..ProofStep::default() });
            }
            return Ok(TurnResult { winner: next.mover(), carrier: claims, claims });
        }
        if self.plies.len() == depth + 1 {
            self.plies.push(Ply::default());
        }
        let [parent, child] = pair(&mut self.plies, depth);
        let settled = child.game.follow(&parent.game, turn, next, self.techniques);
        let Solved { winner, carrier, record } = match settled {
            Some((winner, carrier)) => Solved { winner, carrier, record: NO_RECORD },
            None => self.solve(depth + 1, next, may_defer)?,
        };
        let [parent, child] = pair(&mut self.plies, depth);
        let (origins, captures) = (child.game.origins(), child.game.captures(winner));
        let (core, own) = (carrier.mapped(origins), turn.only_if(winner != next.mover()));
        let mut spare = captures.iter().fold(own, |spare, &group| spare | group);
        if self.techniques.small_carriers && !spare.is_empty() {
            spare = parent.game.trim(winner, core, spare);
        }
        let claims = (own & spare) | core.only_if(settled.is_some());
        if self.shared.log.is_some() {
            let images = child.in_rank_order(carrier.only_if(record != NO_RECORD)).map(|item| origins[item]);
            let captures =
                captures.iter().filter(|group| group.meets(spare)).map(|&group| (group & spare).list());
            parent.push(ProofStep {
                claims: claims.list(),
                captures: captures.collect(),
                record,
                images: images.collect(),
            });
        }
        Ok(TurnResult { winner, carrier: core | spare, claims })
    }

    /// Solves the subgame at `depth`, by the table if it can.
    fn solve(&mut self, depth: usize, order: TurnOrder, may_defer: bool) -> Result<Solved<W>, Halt> {
        let (SharedState { table, busy, .. }, last_mover) = (self.shared, order.mover().opponent());
        let key = order.mixed_into(self.plies[depth].game.identify());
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
                return Err(Halt::Busy(key));
            }
            ply.key = key;
            ply.locate(parent, last_mover);
            busy.set(key);
            let result = self.expand(depth, order);
            busy.clear(key);
            if !matches!(result, Err(Halt::Overtaken(at)) if at == depth) {
                break result?;
            }
        };
        if solved.winner == last_mover && self.techniques.patterns {
            self.keep_pattern(depth, solved);
        }
        Ok(solved)
    }

    /// Searches the subgame at `depth`, and stores the result.
    fn expand(&mut self, depth: usize, order: TurnOrder) -> Result<Solved<W>, Halt> {
        let before = self.positions;
        let (winner, carrier) = self.try_turns(depth, order)?;
        let solved = Solved { winner, carrier, record: self.record(depth, order, winner, carrier)? };
        let [earlier, ply] = round(&mut self.plies, depth);
        ply.patterns.hand_back(&mut earlier.patterns);
        let by_rank = Solved { carrier: carrier.preimage(ply.game.ranked()), ..solved };
        self.shared.table.put(ply.key, by_rank, self.positions - before, self.shared.memory);
        Ok(solved)
    }

    /// Makes a pattern of the subgame at `depth`, whose mover has lost.
    fn keep_pattern(&mut self, depth: usize, Solved { winner, carrier, record }: Solved<W>) {
        let ply = &self.plies[depth];
        let lemma = self.shared.log.map(|_| {
            let images = ply.in_rank_order(carrier).map(|item| ply.roots[item]).collect();
            Rc::new(ProofStep { record, images, ..ProofStep::default() })
        });
        let (core, owned) = (carrier.mapped(&ply.roots), ply.owned[winner as usize]);
        let needs = self.plies[0].game.trim(winner, core, owned);
        self.plies[depth - 1].patterns.push(Pattern { carrier: core | needs, needs, lemma });
    }

    fn try_turns(&mut self, depth: usize, order: TurnOrder) -> Result<(Side, Set<W>), Halt> {
        self.plies[depth].start(order);
        if self.is_short_of_room {
            self.fit(depth)?;
        }
        let mut is_first = true;
        loop {
            self.poll(depth)?;
            let [parent, ply] = pair(&mut self.plies, depth - 1);
            let freed = ply.deferred.iter().position(|&(_, key)| !self.shared.busy.has(key));
            let (turn, may_defer) = match freed {
                Some(index) => (ply.deferred.swap_remove(index).0, false),
                None => match ply.turns.next(&mut ply.game, order, &ply.threats, self.techniques) {
                    NextTurn::Turn(turn) => (turn, !is_first),
                    NextTurn::NotYet => continue,
                    NextTurn::NoMore => match ply.deferred.pop() {
                        Some((turn, _)) => (turn, false),
                        None => break,
                    },
                },
            };
            if !may_defer && ply.threats.iter().any(|threat| !threat.meets(turn)) {
                continue;
            }
            ply.turn = turn;
            if ply.refute_by(parent.patterns.list(), order) {
                continue;
            }
            let [earlier, ply] = round(&mut self.plies, depth);
            ply.patterns.prepare(&earlier.patterns, ply.owned[order.mover().opponent() as usize]);
            match self.reply(depth, turn, order.next(), may_defer) {
                Ok(reply) if reply.winner == order.mover() => return Ok((reply.winner, reply.carrier)),
                Ok(reply) => {
                    // Only a turn that took some refuting suggests that the others will fail too.
                    is_first &= !reply.claims.is_empty();
                    self.plies[depth].threats.push(reply.carrier);
                }
                Err(Halt::Busy(key)) => self.plies[depth].deferred.push((turn, key)),
                Err(halt) => return Err(halt),
            }
        }
        let Ply { threats, evicted, .. } = &self.plies[depth];
        let union = threats.iter().fold(*evicted, |union, &threat| union | threat);
        // Shrinking needs all the threats.
        let is_worth_it =
            self.techniques.small_carriers && threats.len() > order.moves + 1 && evicted.is_empty();
        Ok((
            order.mover().opponent(),
            if is_worth_it { self.shrinker.shrink(threats, order.moves, union) } else { union },
        ))
    }

    /// Logs the proof of a subgame that has just been solved, if a proof is kept.
    fn record(
        &mut self,
        depth: usize,
        order: TurnOrder,
        winner: Side,
        carrier: Set<W>,
    ) -> Result<RecordId, Halt> {
        let (Some(log), ply) = (self.shared.log, &mut self.plies[depth]) else { return Ok(NO_RECORD) };
        self.encoded.clear();
        ply.entry(order, winner, carrier).encode(&mut self.encoded);
        let mut log = log.lock().unwrap_or_else(PoisonError::into_inner);
        log.append(&self.encoded, |bytes| self.shared.memory.take(bytes)).ok_or(Halt::OutOfMemory)
    }

    /// Keeps the plies within this thread's part of the memory.
    fn fit(&mut self, depth: usize) -> Result<(), Halt> {
        let (room, mut bytes) =
            (self.shared.memory.for_plies() / self.shared.threads, eviction::bytes(&self.plies));
        if bytes > room {
            self.shrinker = CarrierShrinker::default();
            eviction::make_room(&mut self.plies, depth, room);
            bytes = eviction::bytes(&self.plies);
        }
        self.shared.memory.resize_plies(self.bytes, bytes);
        self.bytes = bytes;
        self.is_short_of_room = room.checked_sub(bytes).ok_or(Halt::OutOfMemory)? < AMPLE_ROOM;
        Ok(())
    }

    /// Now and then, looks at the limits and at what the other threads have solved.
    fn poll(&mut self, depth: usize) -> Result<(), Halt> {
        self.until_poll -= 1;
        if self.until_poll > 0 {
            return Ok(());
        }
        self.until_poll = Self::POLL;
        self.report();
        self.fit(depth)?;
        let shared = self.shared;
        if shared.is_over.load(Relaxed) || (self.should_stop)() {
            return Err(Halt::Stopped);
        }
        let is_solved =
            |key| shared.busy.has_lost(key) && shared.table.get(key).is_some() && self.techniques.table;
        (TOP + 1..=depth)
            .find(|&depth| is_solved(self.plies[depth].key))
            .map_or(Ok(()), |at| Err(Halt::Overtaken(at)))
    }
}

impl<F, const W: usize> Worker<'_, F, W> {
    fn report(&mut self) {
        self.shared.positions.fetch_add(self.positions - self.reported, Relaxed);
        self.reported = self.positions;
    }
}

impl<F, const W: usize> Drop for Worker<'_, F, W> {
    fn drop(&mut self) {
        self.report();
        self.shared.memory.resize_plies(self.bytes, 0);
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
