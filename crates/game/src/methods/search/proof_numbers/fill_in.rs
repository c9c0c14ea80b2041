//! Inferior cell analysis and fill-in, as rules about graphs. A round takes time linear in the edges.
//!
//! A cell is *dead* if its neighbours in either side's graph form a clique, for then no path needs it. A move
//! *kills* a cell if it leaves it dead. Two cells that kill each other for one side are *captured*: that side
//! answers a move in one with the other, so it may as well have both. A dead cell stays dead.

use super::cells::{CellGraph, CellMap, Stones};
use super::lemmas::Lemma;
use super::reduced::ReducedGraph;
use crate::base::Set;
use crate::methods::search::Techniques;
use crate::model::{Board, BySide, Side};

pub struct FillIn<const W: usize> {
    /// The sides that have a graph.
    pub views: &'static [Side],
    pub graphs: BySide<CellGraph<W>>,
    /// The reduced graphs of the position that was filled last.
    pub reduced: BySide<ReducedGraph<W>>,
    /// For each free cell of that position, the moves which kill it.
    pub killers: BySide<Vec<Set<W>>>,
    closures: Vec<Set<W>>,
    spare: ReducedGraph<W>,
    techniques: Techniques,
}

impl<const W: usize> FillIn<W> {
    pub fn new(cells: &CellMap, board: &Board, techniques: Techniques) -> Self {
        let (closures, spare) = (vec![Set::EMPTY; cells.count()], ReducedGraph::new(cells.count()));
        let (reduced, killers) = (BySide::from_fn(|_| spare.clone()), BySide::from_fn(|_| closures.clone()));
        let graphs = BySide::from_fn(|side| cells.graph(side, board));
        FillIn { views: cells.views, graphs, reduced, killers, closures, spare, techniques }
    }

    pub fn cell_count(&self) -> usize {
        self.closures.len()
    }

    /// Whether `side` has won with `stones`, whatever becomes of the other cells.
    pub fn is_won(&self, side: Side, stones: Set<W>) -> bool {
        match side {
            Side::Maker => self.graphs[Side::Maker].is_joined_by(stones),
            Side::Breaker => !self.graphs[Side::Maker].is_joined_by(Set::below(self.cell_count()) - stones),
        }
    }

    /// Reduces the graphs for an unfinished position, with nothing filled in.
    pub fn reduce(&mut self, stones: &Stones<W>) {
        for &view in self.views {
            self.reduced[view].build(&self.graphs[view], stones.held[view], stones.free);
        }
    }

    /// Removes dead cells and hands out captured ones, until none is left. Returns the winner if that
    /// ends the game.
    pub fn fill(&mut self, stones: &mut Stones<W>) -> Option<Side> {
        self.fill_for(stones, &Side::BOTH, self.views, |_, _, _| ())
    }

    /// The same for some sides and graphs. It tells `note` of each captor, its pair, and the position before.
    pub fn fill_for(
        &mut self,
        stones: &mut Stones<W>,
        captors: &[Side],
        views: &[Side],
        mut note: impl FnMut(Side, Set<W>, &Stones<W>),
    ) -> Option<Side> {
        loop {
            let before = stones.free;
            for cell in before {
                self.killers.0.iter_mut().for_each(|killers| killers[cell] = Set::EMPTY);
            }
            for &view in views {
                let graph = &mut self.reduced[view];
                graph.build(&self.graphs[view], stones.held[view], stones.free);
                if graph.is_joined {
                    return Some(view);
                }
                let live = graph.between_ends();
                if live.is_empty() {
                    return Some(view.opponent());
                }
                if self.techniques.dead {
                    stones.free = live - self.find_killers(view);
                }
            }
            for &side in captors.iter().filter(|_| self.techniques.captures) {
                self.capture(side, stones, &mut note);
            }
            if stones.free == before {
                return None;
            }
        }
    }

    /// Notes the killers that one side's graph shows, and returns the cells that are dead already.
    fn find_killers(&mut self, view: Side) -> Set<W> {
        let (graph, mut dead) = (&self.reduced[view], Set::EMPTY);
        for cell in graph.free {
            self.closures[cell] = graph.closure(cell);
        }
        for cell in graph.free - (graph.ends[0] & graph.ends[1]) {
            let near = graph.near[cell];
            // The moves that would close every gap between its neighbours, by joining or by deleting.
            let (mut joining, mut deleting, mut has_gap) = (graph.free - Set::of(cell), near, false);
            if let Some(&end) = graph.ends.iter().find(|end| end.has(cell)) {
                joining = near.into_iter().fold(joining & end, |all, other| all & self.closures[other]);
                (deleting, has_gap) = (near.only_if(near.has_at_most_one()), !near.is_empty());
            } else {
                for other in near {
                    let gaps = near - self.closures[other];
                    if !gaps.is_empty() {
                        has_gap = true;
                        joining &= self.closures[other];
                        deleting &= Set::of(other) | gaps.only_if(gaps.has_at_most_one());
                        if (joining | deleting).is_empty() {
                            break;
                        }
                    }
                }
            }
            dead |= Set::of_if(cell, !has_gap);
            self.killers[view][cell] |= joining;
            self.killers[view.opponent()][cell] |= deleting;
        }
        dead
    }

    fn capture(&self, side: Side, stones: &mut Stones<W>, note: &mut impl FnMut(Side, Set<W>, &Stones<W>)) {
        let killers = &self.killers[side];
        for cell in stones.free {
            let mut partners = (killers[cell] & stones.free).into_iter();
            if let Some(partner) = partners.find(|&other| killers[other].has(cell) && stones.free.has(cell)) {
                debug_assert_ne!(cell, partner, "no cell kills itself");
                let pair = Set::of(cell) | Set::of(partner);
                note(side, pair, stones);
                *stones = stones.with(side, pair);
                stones.captured |= pair;
            }
        }
    }

    /// Drops the cells and stones without which a lemma is the same game. The winner also has `fixed`.
    pub fn shrink(&mut self, winner: Side, lemma: Lemma<W>, fixed: Set<W>) -> Lemma<W> {
        let (all, own, loser) = (Set::below(self.cell_count()), lemma.stones | fixed, winner.opponent());
        let view = if self.views.contains(&winner) { winner } else { Side::Maker };
        let mut stones = Stones { free: lemma.carrier, ..Stones::default() };
        stones = stones.with(winner, own).with(loser, all - own - lemma.carrier);
        let is_over = self.fill_for(&mut stones, &[loser], &[view], |_, _, _| ()).is_some();
        let (whole, carrier) = (&self.graphs[view], stones.free.only_if(!is_over));
        let in_view = |own: Set<W>| if view == winner { own } else { all - own - carrier };
        self.reduced[view].build(whole, in_view(own), carrier);
        let mut needed = lemma.stones;
        for stone in lemma.stones {
            let fewer = needed - Set::of(stone);
            self.spare.build(whole, in_view(fewer | fixed), carrier);
            if self.spare.equals(&self.reduced[view]) {
                needed = fewer;
            }
        }
        Lemma { stones: needed, carrier }
    }
}
