//! Fill-in and carrier shrinking, as lines of a proof. All of it is read from one graph, since the checker has
//! one: the winner's, or else Maker's.

use super::super::cells::Stones;
use super::super::fill_in::FillIn;
use super::super::lemmas::Lemma;
use super::super::reduced::ReducedGraph;
use super::lines::Lines;
use crate::base::Set;
use crate::model::Side;

/// A position with its dead and captured cells filled in.
pub struct Filled<const W: usize> {
    pub stones: Stones<W>,
    pub is_over: bool,
    /// The pairs that the winner captured, in order, each with the winner's stones before it.
    captures: Vec<(Set<W>, Set<W>)>,
}

pub struct Equivalences<const W: usize> {
    pub fill_in: FillIn<W>,
    pub view: Side,
    pub fixed: Set<W>,
    winner: Side,
    spare: [ReducedGraph<W>; 2],
}

impl<const W: usize> Equivalences<W> {
    pub fn new(fill_in: FillIn<W>, fixed: Set<W>, winner: Side) -> Self {
        let view = if fill_in.views.contains(&winner) { winner } else { Side::Maker };
        let spare = [(); 2].map(|()| ReducedGraph::new(fill_in.cell_count()));
        Equivalences { fill_in, view, fixed, winner, spare }
    }

    fn all(&self) -> Set<W> {
        Set::below(self.fill_in.cell_count())
    }

    /// The position in which the loser has all that a lemma does not use. Fixed stones are as in `any` position.
    pub fn confined(&self, Lemma { stones, carrier }: Lemma<W>, any: &Stones<W>) -> Stones<W> {
        let own = stones | (any.held[self.winner] & self.fixed);
        let empty = Stones { free: carrier, ..Stones::default() };
        empty.with(self.winner, own).with(self.winner.opponent(), self.all() - own - carrier)
    }

    /// Reduces the graph to a `carrier`, with `stones` for the winner and the rest for the loser.
    fn reduce(&mut self, slot: usize, stones: Set<W>, carrier: Set<W>) {
        let joining = if self.view == self.winner { stones | self.fixed } else { self.all() - stones };
        self.spare[slot].build(&self.fill_in.graphs[self.view], joining - carrier, carrier);
    }

    /// Whether these stones leave the game that was last reduced into the first slot.
    fn is_same(&mut self, stones: Set<W>) -> bool {
        self.reduce(1, stones, self.spare[0].free);
        self.spare[0].equals(&self.spare[1])
    }

    /// Whether all the sets of stones leave the same game on a carrier.
    fn are_same<const N: usize>(&mut self, carrier: Set<W>, stones: [Set<W>; N]) -> bool {
        self.reduce(0, stones[0], carrier);
        stones[1..].iter().all(|&other| self.is_same(other))
    }

    /// Fills a position in, and leaves its reduced graph in `fill_in`.
    pub fn fill(&mut self, mut stones: Stones<W>) -> Filled<W> {
        let (winner, mut captures) = (self.winner, Vec::new());
        let note = |captor: Side, pair: Set<W>, before: &Stones<W>| {
            captures.extend((captor == winner).then_some((pair, before.held[winner])));
        };
        let is_over = self.fill_in.fill_for(&mut stones, &Side::BOTH, &[self.view], note).is_some();
        stones.captured = Set::EMPTY;
        Filled { stones, is_over, captures }
    }

    /// Turns a line about a filled position into one that has no dead or captured cell for a stone.
    pub fn unfill(&mut self, lines: &mut Lines<W>, mut line: usize, filled: &Filled<W>) -> usize {
        let (own, free) = (filled.stones.held[self.winner] - self.fixed, filled.stones.free);
        let Lemma { stones, carrier } = lines.lemma(line);
        let used = stones | carrier;
        if !used.is_subset(own | free) {
            let (kept, carrier) = ((used & own) | (stones & free), carrier & free);
            let stones = least(kept, own, |stones| self.are_same(carrier, [stones, stones | used]));
            line = lines.restate(line, stones, carrier);
        }
        for &(pair, before) in filled.captures.iter().rev() {
            let Lemma { stones, carrier } = lines.lemma(line);
            if stones.meets(pair) {
                let stones = least(stones | pair, before - self.fixed, |stones| {
                    let first: Set<W> = pair.first().into_iter().collect();
                    self.are_same(carrier - stones, [stones, stones - first, stones - (pair - first)])
                });
                line = lines.restate(line, stones, carrier - stones);
                line = lines.capture(line, pair);
            }
        }
        line
    }

    /// Drops the cells and stones without which a line is the same game, as [`FillIn::shrink`] does.
    pub fn shrink(&mut self, lines: &mut Lines<W>, mut line: usize, any: &Stones<W>) -> usize {
        let lemma = lines.lemma(line);
        let mut confined = self.confined(lemma, any);
        let concede = |_: Side, pair: Set<W>, before: &Stones<W>| {
            line = lines.restate(line, lemma.stones, before.free);
            line = lines.capture(line, pair);
        };
        let over = self.fill_in.fill_for(&mut confined, &[self.winner.opponent()], &[self.view], concede);
        let carrier = confined.free.only_if(over.is_none());
        self.reduce(0, lemma.stones, carrier);
        let stones = least(Set::EMPTY, lemma.stones, |stones| self.is_same(stones));
        lines.restate(line, stones, carrier)
    }
}

/// The `needed` stones with few of the `spare` ones, so that they are enough. With all, they must be.
fn least<const W: usize>(needed: Set<W>, spare: Set<W>, mut is_enough: impl FnMut(Set<W>) -> bool) -> Set<W> {
    debug_assert!(is_enough(needed | spare), "what held in a position holds with all of its stones");
    if is_enough(needed) {
        return needed;
    }
    let drop = |kept: Set<W>, stone: usize| kept - Set::of_if(stone, is_enough(kept - Set::of(stone)));
    (spare - needed).into_iter().fold(needed | spare, drop)
}
