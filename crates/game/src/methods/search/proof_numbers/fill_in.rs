//! Dead and captured cells, as rules about graphs.
//!
//! A cell is *dead* if its neighbours in either side's graph form a clique, for then no path needs it. A move
//! *kills* a cell if it leaves it dead. Two cells that kill each other for one side are *captured*: that side
//! answers a move in one with the other, so it may as well have both. A dead cell stays dead.

use std::ops::Range;

use super::Techniques;
use super::cells::{CellGraph, Stones};
use super::lemmas::Lemma;
use super::reduced::ReducedGraph;
use crate::base::Set;
use crate::model::Side;

pub const SIDES: [Side; 2] = [Side::Maker, Side::Breaker];

#[derive(Clone, Debug)]
pub struct FillIn<const W: usize> {
    pub graphs: Vec<CellGraph<W>>,
    /// The graphs of the position that was filled last, one for each wiring.
    pub reduced: Vec<ReducedGraph<W>>,
    /// For each side and free cell of that position, the moves of that side which kill the cell.
    pub killers: [Vec<Set<W>>; 2],
    closures: Vec<Set<W>>,
    spare: ReducedGraph<W>,
    techniques: Techniques,
}

impl<const W: usize> FillIn<W> {
    pub fn new(graphs: Vec<CellGraph<W>>, techniques: Techniques) -> Self {
        let count = graphs[0].near.len();
        let (sets, spare) = (vec![Set::EMPTY; count], ReducedGraph::new(count));
        let reduced = vec![spare.clone(); graphs.len()];
        FillIn { graphs, reduced, killers: [sets.clone(), sets.clone()], closures: sets, spare, techniques }
    }

    /// Whether `side` has won with `stones`, whatever becomes of the other cells.
    pub fn is_won(&self, side: Side, stones: Set<W>) -> bool {
        match side {
            Side::Maker => self.graphs[0].is_joined_by(stones),
            Side::Breaker => !self.graphs[0].is_joined_by(Set::below(self.closures.len()) - stones),
        }
    }

    /// The graphs of an unfinished position, with nothing filled in.
    pub fn reduce(&self, stones: &Stones<W>) -> Vec<ReducedGraph<W>> {
        let mut reduced = self.reduced.clone();
        for (view, graph) in reduced.iter_mut().enumerate() {
            graph.build(&self.graphs[view], stones.held[view], stones.free);
        }
        reduced
    }

    /// Removes dead cells and hands out captured ones, until none is left. Returns the winner if that
    /// ends the game.
    pub fn fill(&mut self, stones: &mut Stones<W>) -> Option<Side> {
        self.fill_for(stones, &SIDES, 0..self.graphs.len())
    }

    fn fill_for(&mut self, stones: &mut Stones<W>, captors: &[Side], views: Range<usize>) -> Option<Side> {
        loop {
            let before = stones.free;
            for cell in before {
                (self.killers[0][cell], self.killers[1][cell]) = (Set::EMPTY, Set::EMPTY);
            }
            for view in views.clone() {
                let graph = &mut self.reduced[view];
                graph.build(&self.graphs[view], stones.held[view], stones.free);
                if graph.is_joined {
                    return Some(SIDES[view]);
                }
                let live = graph.between_ends();
                if live.is_empty() {
                    return Some(SIDES[1 - view]);
                }
                if self.techniques.dead {
                    stones.free = live - self.find_killers(view);
                }
            }
            for &side in captors.iter().filter(|_| self.techniques.captured) {
                self.capture(side, stones);
            }
            if stones.free == before {
                return None;
            }
        }
    }

    /// Notes the killers that one side's graph shows, and returns the cells that are dead already.
    fn find_killers(&mut self, view: usize) -> Set<W> {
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
                (deleting, has_gap) = (near.only_if(is_single(near)), !near.is_empty());
            } else {
                for other in near {
                    let gaps = near - self.closures[other];
                    if !gaps.is_empty() {
                        has_gap = true;
                        joining &= self.closures[other];
                        deleting &= Set::of(other) | gaps.only_if(is_single(gaps));
                        if (joining | deleting).is_empty() {
                            break;
                        }
                    }
                }
            }
            dead |= Set::of_if(cell, !has_gap);
            self.killers[view][cell] |= joining;
            self.killers[1 - view][cell] |= deleting;
        }
        dead
    }

    fn capture(&self, side: Side, stones: &mut Stones<W>) {
        let killers = &self.killers[side as usize];
        for cell in stones.free {
            let mut partners = (killers[cell] & stones.free).into_iter();
            if let Some(partner) = partners.find(|&other| killers[other].has(cell) && stones.free.has(cell)) {
                let pair = Set::of(cell) | Set::of(partner);
                *stones = stones.with(side, pair);
                stones.captured |= pair;
            }
        }
    }

    /// Drops the cells and stones without which a lemma is the same game. The winner also has `fixed`.
    pub fn shrink(&mut self, winner: Side, lemma: Lemma<W>, fixed: Set<W>) -> Lemma<W> {
        let (all, own, loser) = (Set::below(self.closures.len()), lemma.stones | fixed, winner.opponent());
        let view = (winner as usize).min(self.graphs.len() - 1);
        let mut stones = Stones { free: lemma.carrier, ..Stones::default() };
        stones = stones.with(winner, own).with(loser, all - own - lemma.carrier);
        let is_over = self.fill_for(&mut stones, &[loser], view..view + 1).is_some();
        let (whole, carrier) = (&self.graphs[view], stones.free.only_if(!is_over));
        let in_view = |own: Set<W>| if view == winner as usize { own } else { all - own - carrier };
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

fn is_single<const W: usize>(set: Set<W>) -> bool {
    set.into_iter().nth(1).is_none()
}
