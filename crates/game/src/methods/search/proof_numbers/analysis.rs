//! Static analysis: fill-in, lemmas and H-search, at the cost of one run of each. Together they settle a position,
//! or give its mustplay region, the cells that lie in all of the opponent's threats.

use std::ops::ControlFlow::{self, Break, Continue};

use super::carriers;
use super::cells::{CellMap, Stones};
use super::evaluation::Evaluator;
use super::fill_in::FillIn;
use super::hsearch::{HSearch, Link, Threat};
use super::lemmas::{Lemma, Lemmas};
use super::model::Weights;
use super::node::SearchNode;
use super::templates::Templates;
use crate::base::Set;
use crate::methods::search::Techniques;
use crate::model::{BySide, Position, Side};

/// A settled position. If the winner is to move, the lemma may lack one stone, which is a winning move.
#[derive(Clone, Copy, Debug)]
pub struct Settled<const W: usize> {
    pub winner: Side,
    pub lemma: Lemma<W>,
}

impl<const W: usize> Settled<W> {
    /// The position with all that the lemma has no use for given to the loser. The winner keeps `fixed`.
    pub fn confine(&self, stones: &Stones<W>, fixed: Set<W>) -> Stones<W> {
        let (used, own) = (self.lemma.stones | self.lemma.carrier, stones.held[self.winner]);
        let mut confined = stones.with(self.winner.opponent(), (stones.free | own) - used - fixed);
        confined.held[self.winner] &= used | fixed;
        confined
    }
}

/// Work on a node ends early, with `Break`, as soon as the node is settled.
pub type OrSettled<T, const W: usize> = ControlFlow<Settled<W>, T>;

pub struct StaticAnalysis<const W: usize> {
    pub fill_in: FillIn<W>,
    pub evaluator: Evaluator<W>,
    pub lemmas: BySide<Lemmas<W>>,
    pub templates: BySide<Templates<W>>,
    hsearches: BySide<HSearch<W>>,
    links: Vec<Link<W>>,
    found: Vec<Threat<W>>,
    /// The stones that every position has.
    pub fixed: Set<W>,
    techniques: Techniques,
}

impl<const W: usize> StaticAnalysis<W> {
    pub fn new(cells: &CellMap, start: &Position, weights: Option<Weights>, techniques: Techniques) -> Self {
        let (fill_in, stones) = (FillIn::new(cells, start.board(), techniques), cells.stones(start));
        StaticAnalysis {
            templates: BySide::from_fn(|side| {
                Templates::new(fill_in.graphs[side].clone(), stones.held[side])
            }),
            fill_in,
            evaluator: Evaluator::new(cells, start, weights, techniques),
            lemmas: BySide::from_fn(|_| Lemmas::new(cells.count())),
            hsearches: BySide::from_fn(|_| HSearch::new(cells.count())),
            links: Vec::new(),
            found: Vec::new(),
            fixed: Set::below(cells.count()) - stones.free,
            techniques,
        }
    }

    /// The memory of its lemmas and templates.
    pub fn learned_bytes(&self) -> usize {
        Side::BOTH.iter().map(|&side| self.lemmas[side].bytes() + self.templates[side].lemmas.bytes()).sum()
    }

    /// The most memory that it needs besides those: for each side a Laplacian and the carriers of H-search, and
    /// a few rows of the network for each cell.
    pub fn working_bytes(&self) -> usize {
        let cells = self.fill_in.cell_count();
        cells * (2 * (size_of::<f32>() * cells + 64 * size_of::<Set<W>>()) + 2048)
    }

    /// Settles a position without search, or prepares it for search. The `last` move is only a hint.
    pub fn analyse(
        &mut self,
        mut stones: Stones<W>,
        mover: Side,
        last: Option<usize>,
    ) -> OrSettled<SearchNode<W>, W> {
        if let Some(winner) = self.fill_in.fill(&mut stones) {
            return Break(self.conclude(&stones, winner, Threat { key: None, carrier: Set::EMPTY }));
        }
        let mut node = SearchNode::new(stones, mover);
        self.recall(&mut node)?;
        let mut forced = stones.free;
        for side in [mover, mover.opponent()] {
            if self.techniques.connections && self.fill_in.views.contains(&side) {
                self.templates[side].apply(
                    stones.held[side],
                    stones.held[side.opponent()],
                    stones.free,
                    &mut self.links,
                );
                self.hsearches[side].search(&self.fill_in.reduced[side], &self.links, &mut self.found);
                forced = self.found.iter().fold(forced, |forced, threat| forced & threat.carrier);
                self.apply_threats(&mut node, side).map_break(|win| self.learn(win, 0))?;
            }
        }
        self.evaluator.rank(&mut node, &self.fill_in, &self.hsearches, forced, last);
        Continue(node)
    }

    /// A move in a settled position. The winner keeps the win and heads for the end; the loser plays
    /// where the winner can least afford a slip.
    pub fn advise(&mut self, stones: &Stones<W>, mover: Side, win: &Settled<W>) -> Option<usize> {
        let (own, threat) = (stones.held[mover], win.lemma.threat(stones.free));
        let last = stones.free.into_iter().find(|&cell| self.fill_in.is_won(mover, own | Set::of(cell)));
        last.or(threat.key).or_else(|| {
            self.fill_in.reduce(stones);
            self.evaluator.busiest(&self.fill_in, threat.carrier)
        })
    }

    /// Applies the lemmas that are new to the node.
    pub fn recall(&mut self, node: &mut SearchNode<W>) -> OrSettled<(), W> {
        let Stones { held, free, .. } = node.stones;
        for side in [node.mover, node.mover.opponent()] {
            let (lemmas, lost) = (&self.lemmas[side], held[side.opponent()]);
            let first = std::mem::replace(&mut node.seen[side], lemmas.len());
            lemmas.find(first, lost, free, |_, lemma| self.found.push(lemma.threat(free)));
            self.apply_threats(node, side)?;
        }
        Continue(())
    }

    /// Acts on the threats just found. The mover's win the game; the opponent's narrow the choice.
    fn apply_threats(&mut self, node: &mut SearchNode<W>, side: Side) -> OrSettled<(), W> {
        let wins = self.found.iter().filter(|threat| side == node.mover || threat.key.is_none());
        if let Some(&threat) = wins.min_by_key(|threat| threat.carrier.len()) {
            self.found.clear();
            return Break(self.conclude(&node.stones, side, threat));
        }
        self.found.drain(..).for_each(|threat| node.face(threat.carrier));
        self.check_mustplay(node)
    }

    /// Takes in that one of the node's moves is settled.
    pub fn absorb(&mut self, node: &mut SearchNode<W>, win: Settled<W>) -> OrSettled<(), W> {
        let threat = win.lemma.threat(node.stones.free);
        if win.winner == node.mover || threat.key.is_none() {
            return Break(win);
        }
        node.face(threat.carrier);
        self.check_mustplay(node)
    }

    fn check_mustplay(&mut self, node: &SearchNode<W>) -> OrSettled<(), W> {
        if !node.mustplay.is_empty() {
            return Continue(());
        }
        let threat = Threat { key: None, carrier: carriers::narrowest(&node.threats) };
        let win = self.conclude(&node.stones, node.mover.opponent(), threat);
        Break(self.learn(win, node.work))
    }

    /// Restates a win on a filled board as a lemma about played stones alone.
    fn conclude(&mut self, stones: &Stones<W>, winner: Side, threat: Threat<W>) -> Settled<W> {
        let (held, key) = (stones.held[winner], threat.key.into_iter().collect::<Set<W>>());
        let own = (held - stones.captured) | key;
        let mut lemma = Lemma { stones: own - self.fixed, carrier: (threat.carrier | held) - own };
        if self.techniques.small_carriers {
            lemma = self.fill_in.shrink(winner, lemma, own & self.fixed);
        }
        debug_assert!(
            lemma.fits(stones.held[winner.opponent()], stones.free),
            "a win holds where it is found"
        );
        Settled { winner, lemma }
    }

    pub fn learn(&mut self, win: Settled<W>, work: u64) -> Settled<W> {
        if self.techniques.patterns {
            self.lemmas[win.winner].add(win.lemma, (), work);
            if self.techniques.templates && self.fill_in.views.contains(&win.winner) {
                self.templates[win.winner].learn(win.lemma, work, &mut self.hsearches[win.winner]);
            }
        }
        win
    }
}
