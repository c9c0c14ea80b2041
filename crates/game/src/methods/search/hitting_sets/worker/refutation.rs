//! The turns of one subgame: each is tried until one wins, or all are refuted.

use super::{TOP, Unwind, Worker, pair};
use crate::base::Set;
use crate::methods::search::hitting_sets::candidates::Candidate;
use crate::methods::search::hitting_sets::passes::Passes;
use crate::methods::search::hitting_sets::ply::Ply;
use crate::methods::search::hitting_sets::subgame::{Subgame, TurnOrder};
use crate::methods::search::hitting_sets::turns::NextTurn;
use crate::model::Side;

/// The winner and the carrier.
type Outcome<const W: usize> = Result<(Side, Set<W>), Unwind>;

/// Where a turn comes from.
#[derive(Clone, Copy)]
enum Source<const W: usize> {
    Generator,
    Candidates(Candidate<W>),
    Deferred,
}

impl<F: Subgame<W>, const W: usize> Worker<'_, F, W> {
    /// Tries each length of turn. A threat that refutes a short one holds against the longer ones too, as they get a
    /// longer answer.
    pub(super) fn try_lengths(&mut self, depth: usize, order: TurnOrder) -> Outcome<W> {
        self.plies[depth].start();
        let mut threats = Set::EMPTY;
        for order in Passes::orders(self.shared.passes, order, depth == TOP) {
            match self.try_orderings(depth, order)? {
                (winner, carrier) if winner == order.mover => return Ok((winner, carrier)),
                (_, carrier) => threats |= carrier,
            }
        }
        Ok((order.mover.opponent(), threats))
    }

    /// Starts the turns afresh, with more advice, whenever they take longer than expected. The threats stay.
    fn try_orderings(&mut self, depth: usize, order: TurnOrder) -> Outcome<W> {
        let start = self.positions;
        loop {
            self.plies[depth].start_turns(order.moves);
            if self.is_short_of_room {
                self.fit(depth)?;
            }
            let patience = self.consult(depth, order, self.positions - start);
            match self.try_turns(depth, order, self.positions.saturating_add(patience)) {
                Err(Unwind::Overrun(at)) if at == depth => {}
                outcome => return outcome,
            }
        }
    }

    fn try_turns(&mut self, depth: usize, order: TurnOrder, deadline: u64) -> Outcome<W> {
        let mut is_first = true;
        loop {
            self.plies[depth].deadline = deadline;
            self.poll(depth)?;
            let [parent, ply] = pair(&mut self.plies, depth - 1);
            let freed = ply.deferred.iter().position(|&(_, key)| !self.shared.busy.has(key));
            let (turn, source) = if let Some(index) = freed {
                (ply.deferred.swap_remove(index).0, Source::Deferred)
            } else if let Some(best) = ply.candidates.take_best() {
                (best.turn, Source::Candidates(best))
            } else {
                match ply.turns.next(&mut ply.game, order, &ply.threats, self.techniques) {
                    NextTurn::Turn(turn) => (turn, Source::Generator),
                    NextTurn::NotYet => continue,
                    NextTurn::NoMore if std::mem::take(&mut ply.candidates.is_open) => continue,
                    NextTurn::NoMore => match ply.deferred.pop() {
                        Some((turn, _)) => (turn, Source::Deferred),
                        None => return Ok((order.mover.opponent(), self.carrier_of_threats(depth, order))),
                    },
                }
            };
            let was_deferred = matches!(source, Source::Deferred);
            if was_deferred && ply.threats.iter().any(|threat| !threat.meets(turn))
                || ply.refute_by(&parent.patterns, turn, order)
            {
                continue;
            }
            if let Source::Candidates(candidate) = source {
                ply.deadline =
                    if self.has_budgets { self.positions.saturating_add(candidate.budget) } else { deadline };
            } else if !was_deferred && ply.candidates.is_open && self.weigh(depth, turn, order.next()) {
                continue;
            }
            self.plies[depth].turn = turn;
            let reply = self.reply(depth, turn, order.next(), !is_first && !was_deferred);
            let ply = &mut self.plies[depth];
            match (reply, source) {
                (Ok(reply), _) if reply.winner == order.mover => {
                    ply.size = reply.size;
                    return Ok((reply.winner, reply.carrier));
                }
                (Ok(reply), _) => {
                    // Only a turn that took some refuting suggests that the others will fail too.
                    is_first &= !reply.claims.is_empty();
                    debug_assert!(!reply.carrier.meets(turn), "a threat avoids the turn that it refutes");
                    ply.add_threat(reply.carrier, reply.size);
                }
                (Err(Unwind::Busy(key)), _) => ply.deferred.push((turn, key)),
                (Err(Unwind::Overrun(at)), Source::Candidates(candidate)) if at == depth => {
                    ply.candidates.push(candidate.overrun());
                }
                (Err(unwind), _) => return Err(unwind),
            }
        }
    }

    /// The opponent's carrier, once no turn at `depth` meets all the threats.
    fn carrier_of_threats(&mut self, depth: usize, order: TurnOrder) -> Set<W> {
        let Ply { threats, evicted, .. } = &self.plies[depth];
        let union = threats.iter().fold(*evicted, |union, &threat| union | threat);
        // Shrinking needs all the threats.
        let is_worth_it =
            self.techniques.small_carriers && threats.len() > order.moves + 1 && evicted.is_empty();
        if is_worth_it { self.shrinker.shrink(threats, order.moves, union) } else { union }
    }
}
