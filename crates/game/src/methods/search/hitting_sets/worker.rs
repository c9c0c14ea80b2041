//! The search itself, as one thread runs it. It goes a whole turn at a time.
//!
//! The mover tries a turn. If that loses, the opponent's carrier is a *threat*, and every later turn must take
//! an item from it. When no such turn is left the mover has lost, and the threats together are the carrier.

use std::rc::Rc;
use std::sync::PoisonError;
use std::sync::atomic::Ordering::Relaxed;

use super::abdada::Crew;
use super::carriers::Cover;
use super::eviction;
use super::patterns::Pattern;
use super::ply::Frame;
use super::proof::{NO_RECORD, Record, Step};
use super::subgame::{Field, Key, Tempo};
use super::techniques::Techniques;
use super::transpositions::Solved;
use super::turns::Next;
use crate::base::Set;
use crate::model::Side;

/// The depth of the position itself, once reduced. Depth 0 holds it as it was given.
const TOP: usize = 1;
/// With less room than this to grow into, frames are measured for each new field, and not just now and then.
const AMPLE_ROOM: usize = 4 << 20;

/// Why a field was left unsolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Stopped,
    OutOfMemory,
    /// Another thread is in this field.
    Busy(Key),
    /// Another thread has solved the field at this depth.
    Overtaken(usize),
}

/// What a turn leads to, in the numbers of the field where it was tried.
pub struct Reply<const W: usize> {
    pub winner: Side,
    pub carrier: Set<W>,
    /// What the winner has to claim first.
    pub claims: Set<W>,
}

pub struct Worker<'a, F, const W: usize> {
    crew: &'a Crew<'a, W>,
    techniques: Techniques,
    should_stop: &'a dyn Fn() -> bool,
    /// One for each depth. Every turn takes an item, so the recursion is no deeper than the items allow.
    frames: Vec<Frame<F, W>>,
    cover: Cover<W>,
    positions: u64,
    reported: u64,
    until_poll: usize,
    /// What the frames held when they were last measured.
    bytes: usize,
    is_cramped: bool,
    encoded: Vec<u8>,
}

impl<'a, F: Field<W>, const W: usize> Worker<'a, F, W> {
    pub fn new(
        crew: &'a Crew<'a, W>,
        root: &F,
        techniques: Techniques,
        should_stop: &'a dyn Fn() -> bool,
    ) -> Self {
        Worker {
            crew,
            techniques,
            should_stop,
            frames: vec![Frame::root(root.clone())],
            cover: Cover::default(),
            positions: 0,
            reported: 0,
            until_poll: Self::POLL,
            bytes: 0,
            is_cramped: true,
            encoded: Vec::new(),
        }
    }

    /// How many turns are tried between looks at the limits. Wide fields are slow.
    const POLL: usize = if W <= 2 { 64 } else { 1 };

    /// Solves the root. The step is its proof, if one is kept.
    pub fn run(&mut self, tempo: Tempo) -> Result<(Reply<W>, Option<Step>), Halt> {
        let mut reply = self.reply(0, Set::EMPTY, tempo, false)?;
        if reply.winner == tempo.mover() {
            reply.claims |= self.last_turn() & reply.carrier;
        }
        Ok((reply, self.frames[0].steps.pop()))
    }

    /// The turn that was tried last at the top: one that has won, or else one that nothing has refuted.
    pub fn last_turn(&self) -> Set<W> {
        self.frames.get(TOP).map_or(Set::EMPTY, |top| top.turn.mapped(top.field.origins()))
    }

    /// Finds who wins when `turn` has been claimed in the field at `depth`, and `next` is to move.
    fn reply(
        &mut self,
        depth: usize,
        turn: Set<W>,
        next: Tempo,
        may_put_off: bool,
    ) -> Result<Reply<W>, Halt> {
        self.positions += 1;
        if let Some(claims) = self.frames[depth].field.threat(turn, next) {
            if self.crew.log.is_some() {
                self.frames[depth].push(Step { claims: claims.list(), ..Step::default() });
            }
            return Ok(Reply { winner: next.mover(), carrier: claims, claims });
        }
        if self.frames.len() == depth + 1 {
            self.frames.push(Frame::default());
        }
        let [parent, child] = pair(&mut self.frames, depth);
        let settled = child.field.follow(&parent.field, turn, next, self.techniques);
        let Solved { winner, carrier, record } = match settled {
            Some((winner, carrier)) => Solved { winner, carrier, record: NO_RECORD },
            None => self.solve(depth + 1, next, may_put_off)?,
        };
        let [parent, child] = pair(&mut self.frames, depth);
        let (origins, captures) = (child.field.origins(), child.field.captures(winner));
        let (core, own) = (carrier.mapped(origins), turn.only_if(winner != next.mover()));
        let mut spare = captures.iter().fold(own, |spare, &group| spare | group);
        if self.techniques.small_carriers && !spare.is_empty() {
            spare = parent.field.trim(winner, core, spare);
        }
        let claims = (own & spare) | core.only_if(settled.is_some());
        if self.crew.log.is_some() {
            let images = child.in_rank_order(carrier.only_if(record != NO_RECORD)).map(|item| origins[item]);
            let captures =
                captures.iter().filter(|group| group.meets(spare)).map(|&group| (group & spare).list());
            parent.push(Step {
                claims: claims.list(),
                captures: captures.collect(),
                record,
                images: images.collect(),
            });
        }
        Ok(Reply { winner, carrier: core | spare, claims })
    }

    /// Solves the field at `depth`, by the table if it can.
    fn solve(&mut self, depth: usize, tempo: Tempo, may_put_off: bool) -> Result<Solved<W>, Halt> {
        let (Crew { table, marks, .. }, last_mover) = (self.crew, tempo.mover().opponent());
        let key = tempo.mixed_into(self.frames[depth].field.identify());
        let solved = loop {
            let [parent, frame] = pair(&mut self.frames, depth - 1);
            // The top needs a winning turn, which the table does not hold.
            if let Some(solved) = table.get(key).filter(|_| depth > TOP && self.techniques.table) {
                if solved.winner == last_mover {
                    frame.locate(parent, last_mover);
                }
                break Solved { carrier: solved.carrier.mapped(frame.field.ranked()), ..solved };
            }
            if may_put_off && marks.has(key) {
                return Err(Halt::Busy(key));
            }
            frame.key = key;
            frame.locate(parent, last_mover);
            marks.set(key);
            let result = self.expand(depth, tempo);
            marks.clear(key);
            if !matches!(result, Err(Halt::Overtaken(at)) if at == depth) {
                break result?;
            }
        };
        if solved.winner == last_mover && self.techniques.patterns {
            self.keep_pattern(depth, solved);
        }
        Ok(solved)
    }

    /// Searches the field at `depth`, and stores the result.
    fn expand(&mut self, depth: usize, tempo: Tempo) -> Result<Solved<W>, Halt> {
        let before = self.positions;
        let (winner, carrier) = self.try_turns(depth, tempo)?;
        let solved = Solved { winner, carrier, record: self.record(depth, tempo, winner, carrier)? };
        let [earlier, frame] = round(&mut self.frames, depth);
        frame.patterns.hand_back(&mut earlier.patterns);
        let by_rank = Solved { carrier: carrier.preimage(frame.field.ranked()), ..solved };
        self.crew.table.put(frame.key, by_rank, self.positions - before, self.crew.memory);
        Ok(solved)
    }

    /// Makes a pattern of the field at `depth`, whose mover has lost.
    fn keep_pattern(&mut self, depth: usize, Solved { winner, carrier, record }: Solved<W>) {
        let frame = &self.frames[depth];
        let lemma = self.crew.log.map(|_| {
            let images = frame.in_rank_order(carrier).map(|item| frame.roots[item]).collect();
            Rc::new(Step { record, images, ..Step::default() })
        });
        let (core, owned) = (carrier.mapped(&frame.roots), frame.owned[winner as usize]);
        let needs = self.frames[0].field.trim(winner, core, owned);
        self.frames[depth - 1].patterns.push(Pattern { carrier: core | needs, needs, lemma });
    }

    fn try_turns(&mut self, depth: usize, tempo: Tempo) -> Result<(Side, Set<W>), Halt> {
        self.frames[depth].start(tempo);
        if self.is_cramped {
            self.fit(depth)?;
        }
        let mut is_first = true;
        loop {
            self.poll(depth)?;
            let [parent, frame] = pair(&mut self.frames, depth - 1);
            let freed = frame.put_off.iter().position(|&(_, key)| !self.crew.marks.has(key));
            let (turn, may_put_off) = match freed {
                Some(index) => (frame.put_off.swap_remove(index).0, false),
                None => match frame.turns.next(&mut frame.field, tempo, &frame.threats, self.techniques) {
                    Next::Turn(turn) => (turn, !is_first),
                    Next::NotYet => continue,
                    Next::NoMore => match frame.put_off.pop() {
                        Some((turn, _)) => (turn, false),
                        None => break,
                    },
                },
            };
            if !may_put_off && frame.threats.iter().any(|threat| !threat.meets(turn)) {
                continue;
            }
            frame.turn = turn;
            if frame.refute_by(parent.patterns.list(), tempo) {
                continue;
            }
            let [earlier, frame] = round(&mut self.frames, depth);
            frame.patterns.prepare(&earlier.patterns, frame.owned[tempo.mover().opponent() as usize]);
            match self.reply(depth, turn, tempo.next(), may_put_off) {
                Ok(reply) if reply.winner == tempo.mover() => return Ok((reply.winner, reply.carrier)),
                Ok(reply) => {
                    // Only a turn that took some refuting suggests that the others will fail too.
                    is_first &= !reply.claims.is_empty();
                    self.frames[depth].threats.push(reply.carrier);
                }
                Err(Halt::Busy(key)) => self.frames[depth].put_off.push((turn, key)),
                Err(halt) => return Err(halt),
            }
        }
        let Frame { threats, forgotten, .. } = &self.frames[depth];
        let union = threats.iter().fold(*forgotten, |union, &threat| union | threat);
        // Shrinking needs all the threats.
        let is_worth_it =
            self.techniques.small_carriers && threats.len() > tempo.moves + 1 && forgotten.is_empty();
        Ok((
            tempo.mover().opponent(),
            if is_worth_it { self.cover.shrink(threats, tempo.moves, union) } else { union },
        ))
    }

    /// Logs the proof of a field that has just been solved, if a proof is kept.
    fn record(&mut self, depth: usize, tempo: Tempo, winner: Side, carrier: Set<W>) -> Result<Record, Halt> {
        let (Some(log), frame) = (self.crew.log, &mut self.frames[depth]) else { return Ok(NO_RECORD) };
        self.encoded.clear();
        frame.entry(tempo, winner, carrier).encode(&mut self.encoded);
        let mut log = log.lock().unwrap_or_else(PoisonError::into_inner);
        log.append(&self.encoded, |bytes| self.crew.memory.take(bytes)).ok_or(Halt::OutOfMemory)
    }

    /// Keeps the frames within this thread's part of the memory.
    fn fit(&mut self, depth: usize) -> Result<(), Halt> {
        let (room, mut bytes) =
            (self.crew.memory.for_frames() / self.crew.threads, eviction::bytes(&self.frames));
        if bytes > room {
            self.cover = Cover::default();
            eviction::make_room(&mut self.frames, depth, room);
            bytes = eviction::bytes(&self.frames);
        }
        self.crew.memory.resize_frames(self.bytes, bytes);
        self.bytes = bytes;
        self.is_cramped = room.checked_sub(bytes).ok_or(Halt::OutOfMemory)? < AMPLE_ROOM;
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
        let crew = self.crew;
        if crew.is_dismissed.load(Relaxed) || (self.should_stop)() {
            return Err(Halt::Stopped);
        }
        let is_solved =
            |key| crew.marks.has_lost(key) && crew.table.get(key).is_some() && self.techniques.table;
        (TOP + 1..=depth)
            .find(|&depth| is_solved(self.frames[depth].key))
            .map_or(Ok(()), |at| Err(Halt::Overtaken(at)))
    }
}

impl<F, const W: usize> Worker<'_, F, W> {
    fn report(&mut self) {
        self.crew.positions.fetch_add(self.positions - self.reported, Relaxed);
        self.reported = self.positions;
    }
}

impl<F, const W: usize> Drop for Worker<'_, F, W> {
    fn drop(&mut self) {
        self.report();
        self.crew.memory.resize_frames(self.bytes, 0);
    }
}

fn pair<T>(frames: &mut [T], depth: usize) -> [&mut T; 2] {
    let (above, below) = frames.split_at_mut(depth + 1);
    [&mut above[depth], &mut below[0]]
}

/// The frame a round before `depth`, and the one at `depth`. For the top that is the root, which has no
/// patterns when the top starts and needs none after it ends.
fn round<T>(frames: &mut [T], depth: usize) -> [&mut T; 2] {
    let (above, below) = frames.split_at_mut(depth);
    [&mut above[depth.saturating_sub(2)], &mut below[0]]
}
