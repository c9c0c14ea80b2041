//! Carrier shrinking, a form of the deletion filter: it tries to do without each item in turn. Each try is a
//! hitting-set problem, solved by a bounded search tree. The work is capped, to be linear in the threats.

use crate::base::Set;

#[derive(Clone, Debug, Default)]
pub struct CarrierShrinker<const W: usize> {
    /// Lists of threats, one on top of another: those that the turn so far leaves open.
    stack: Vec<Set<W>>,
    /// The items of the threats that the last refutation needed.
    used: Set<W>,
    effort: usize,
}

struct OutOfEffort;

impl<const W: usize> CarrierShrinker<W> {
    /// Given that no `moves` items meet all `threats`, returns a set such that the same goes for the threats
    /// within it. It starts from their union, `carrier`.
    pub fn shrink(&mut self, threats: &[Set<W>], moves: usize, mut carrier: Set<W>) -> Set<W> {
        debug_assert!(threats.iter().all(|threat| threat.is_subset(carrier)));
        let mut needed = Set::EMPTY;
        self.effort = 200 * threats.len();
        self.stack.clear();
        self.stack.extend(threats);
        self.stack.sort_unstable_by_key(|threat| threat.len());
        for item in carrier {
            if !(carrier - needed).has(item) {
                continue;
            }
            let count = self.stack.len();
            self.keep_missed(0, Set::of(item));
            self.used = Set::EMPTY;
            let turn = self.hitting_set(count, moves, carrier - Set::of(item));
            self.stack.truncate(count);
            match turn {
                Err(OutOfEffort) => break,
                Ok(None) => {
                    carrier = self.used;
                    self.stack.retain(|&threat| threat.is_subset(carrier));
                }
                // Whatever lies in all the threats that this turn leaves open is needed too.
                Ok(Some(turn)) => {
                    let open = self.stack.iter().filter(|threat| !threat.meets(turn));
                    needed |= open.fold(carrier, |common, &threat| common & threat);
                }
            }
        }
        carrier
    }

    /// Pushes the threats from `start` on that `turn` misses.
    fn keep_missed(&mut self, start: usize, turn: Set<W>) {
        let end = self.stack.len();
        self.stack.extend_from_within(start..);
        let (list, mut kept) = (&mut self.stack[end..], 0);
        for index in 0..list.len() {
            list[kept] = list[index];
            kept += usize::from(!list[index].meets(turn));
        }
        self.stack.truncate(end + kept);
    }

    /// At most `moves` of the `allowed` items that meet all threats from `start` on.
    fn hitting_set(
        &mut self,
        start: usize,
        moves: usize,
        mut allowed: Set<W>,
    ) -> Result<Option<Set<W>>, OutOfEffort> {
        let end = self.stack.len();
        let Some(&first) = self.stack.get(start) else { return Ok(Some(Set::EMPTY)) };
        self.effort = self.effort.checked_sub(end - start).ok_or(OutOfEffort)?;
        if moves == 1 {
            return Ok(self.last_move(start, Set::EMPTY, allowed));
        }
        self.used |= first;
        for item in first & allowed {
            let item = Set::of(item);
            allowed -= item;
            let rest = if moves == 2 {
                self.last_move(start, item, allowed)
            } else {
                self.keep_missed(start, item);
                let rest = self.hitting_set(end, moves - 1, allowed)?;
                self.stack.truncate(end);
                rest
            };
            if let Some(rest) = rest {
                return Ok(Some(rest | item));
            }
        }
        Ok(None)
    }

    fn last_move(&mut self, start: usize, taken: Set<W>, allowed: Set<W>) -> Option<Set<W>> {
        let (mut common, mut is_open) = (allowed, false);
        for &threat in &self.stack[start..] {
            let is_missed = !threat.meets(taken);
            let ruled_out = (common - threat).only_if(is_missed);
            self.used |= threat.only_if(!ruled_out.is_empty() | (is_missed & !is_open));
            (common, is_open) = (common - ruled_out, is_open | is_missed);
            if is_open & common.is_empty() {
                return None;
            }
        }
        Some(common.first().map_or(Set::EMPTY, Set::of))
    }
}
