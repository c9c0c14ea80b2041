//! Templates: virtual connections that the search has found, for H-search to build on.
//!
//! Where every path of a win passes through one of the winner's groups, the win is two wins in series: the loser
//! could otherwise play in one part alone, and cut it. Each part is kept as a connection between its two ends. So a
//! ladder or an edge template is proved once, and not again for each line of play on the rest of the board.

use super::cells::CellGraph;
use super::hsearch::{HSearch, Link, Point};
use super::lemmas::{Lemma, Lemmas};
use super::reduced::ReducedGraph;
use crate::base::Set;

/// H-search finds nearly every connection with a smaller carrier itself.
const LEAST_CARRIER: usize = 7;
/// Every position is compared with all templates, so they are kept few.
const MOST_TEMPLATES: usize = 1 << 14;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End<const W: usize> {
    Terminal(usize),
    /// Stones that hang together.
    Group(Set<W>),
}

impl<const W: usize> End<W> {
    fn stones(self) -> Set<W> {
        if let End::Group(stones) = self { stones } else { Set::EMPTY }
    }
}

/// One side's templates. Each is a lemma, which joins its ends in place of the terminals.
pub struct Templates<const W: usize> {
    pub lemmas: Lemmas<W, [End<W>; 2]>,
    most: usize,
    /// The side's graph.
    graph: CellGraph<W>,
    /// The side's stones that every position has.
    fixed: Set<W>,
    /// For each stone of the last position, its group or terminal.
    points: Vec<Point>,
    reduced: ReducedGraph<W>,
}

impl<const W: usize> Templates<W> {
    pub fn new(graph: CellGraph<W>, fixed: Set<W>) -> Self {
        let count = graph.near.len();
        let (points, reduced) = (vec![Point::Terminal(0); count], ReducedGraph::new(count));
        Templates { lemmas: Lemmas::new(count), most: 0, graph, fixed, points, reduced }
    }

    /// Sets the most memory that they may take, which is none at first.
    pub fn keep_within(&mut self, bytes: usize) {
        self.most = MOST_TEMPLATES.min(bytes / self.lemmas.bytes_each());
        self.evict();
    }

    fn evict(&mut self) {
        while self.lemmas.len() > self.most {
            self.lemmas.halve();
        }
    }

    /// Sets the links that the templates give the holder of `own`.
    pub fn apply(&mut self, own: Set<W>, lost: Set<W>, free: Set<W>, links: &mut Vec<Link<W>>) {
        links.clear();
        if self.lemmas.len() == 0 {
            return;
        }
        for (group, _) in self.graph.groups(own) {
            let terminal = (0..2).find(|&end| group.meets(self.graph.ends[end])).map(Point::Terminal);
            let point = terminal.unwrap_or(Point::Node(group.first().expect("a group has a stone")));
            group.into_iter().for_each(|stone| self.points[stone] = point);
        }
        self.lemmas.find(0, lost, free, |number, lemma| {
            let (ends, lacking) = (self.lemmas.label(number), lemma.stones & free);
            let point = |end: End<W>| match end {
                End::Terminal(end) => Some(Point::Terminal(end)),
                End::Group(stones) if stones.meets(lacking) => lacking.first().map(Point::Node),
                End::Group(stones) => (stones & own).first().map(|stone| self.points[stone]),
            };
            // A stone that an end lacks takes the place of that end.
            let key = (lacking - ends[0].stones() - ends[1].stones()).first();
            if let [Some(a), Some(b)] = ends.map(point)
                && a != b
            {
                links.push(Link { ends: [a, b], key, carrier: (lemma.carrier & free) | Set::from_iter(key) });
            }
        });
    }

    /// Keeps the parts of a win that H-search does not find.
    pub fn learn(&mut self, win: Lemma<W>, work: u64, hsearch: &mut HSearch<W>) {
        let (own, mut parts) = (win.stones | self.fixed, Vec::new());
        self.split([End::Terminal(0), End::Terminal(1)], own, own | win.carrier, &mut parts);
        if parts.len() == 1 {
            return;
        }
        for (ends, cells) in parts.into_iter().filter(|&(_, cells)| (cells - own).len() >= LEAST_CARRIER) {
            let ends = ends.map(|end| self.trimmed(end, cells));
            let stones = (cells & own) | ends[0].stones() | ends[1].stones();
            let lemma = Lemma { stones: stones - self.fixed, carrier: cells - own };
            if !self.is_known(ends, lemma) && !self.is_plain(ends, stones, lemma.carrier, hsearch) {
                self.lemmas.add(lemma, ends, work);
                self.evict();
            }
        }
    }

    /// The cells next to an end.
    pub fn around(&self, end: End<W>) -> Set<W> {
        match end {
            End::Terminal(end) => self.graph.ends[end],
            End::Group(stones) => {
                stones.into_iter().fold(Set::EMPTY, |around, stone| around | self.graph.near[stone])
            }
        }
    }

    /// Cuts the game on `cells` between two ends into parts in series, each with its ends and its cells.
    fn split(&self, ends: [End<W>; 2], own: Set<W>, cells: Set<W>, parts: &mut Vec<([End<W>; 2], Set<W>)>) {
        let [first, last] = ends.map(|end| self.around(end) & cells);
        for (group, around) in self.graph.groups(own & cells).filter(|(group, _)| !group.meets(first | last))
        {
            // A step between two of the group's neighbours may as well go through it.
            let reach = |from: Set<W>| {
                let (mut reached, mut fresh) = (from, from);
                while !fresh.is_empty() {
                    let next = |cell: usize| self.graph.near[cell] - around.only_if(around.has(cell));
                    fresh = (fresh.into_iter().fold(Set::EMPTY, |all, cell| all | next(cell)) & cells)
                        - group
                        - reached;
                    reached |= fresh;
                }
                reached
            };
            let before = reach(first);
            if !before.meets(last) {
                self.split([ends[0], End::Group(group)], own, before, parts);
                return self.split([End::Group(group), ends[1]], own, reach(last), parts);
            }
        }
        parts.push((ends, cells));
    }

    /// An end without the stones that the `cells` have no use for.
    fn trimmed(&self, end: End<W>, cells: Set<W>) -> End<W> {
        let End::Group(mut kept) = end else { return end };
        let touched = self.around(end) & cells;
        loop {
            let serves = |fewer: &Set<W>| {
                touched.is_subset(self.around(End::Group(*fewer))) && self.graph.groups(*fewer).count() == 1
            };
            // The fixed stones cost nothing, so they go last.
            let stones = (kept - self.fixed).into_iter().chain(kept & self.fixed);
            match stones.map(|stone| kept - Set::of(stone)).find(serves) {
                Some(fewer) => kept = fewer,
                None => return End::Group(kept),
            }
        }
    }

    /// Whether a template between the same ends needs no more.
    fn is_known(&self, ends: [End<W>; 2], lemma: Lemma<W>) -> bool {
        let (mut is_known, all) = (false, Set::below(self.graph.near.len()));
        let is_same = |a: End<W>, b: End<W>| a == b || a.stones().meets(b.stones());
        self.lemmas.find(0, all - lemma.stones - lemma.carrier, lemma.carrier, |number, known| {
            let [a, b] = self.lemmas.label(number);
            is_known |= known.stones.is_subset(lemma.stones)
                && ((is_same(a, ends[0]) && is_same(b, ends[1]))
                    || (is_same(a, ends[1]) && is_same(b, ends[0])));
        });
        is_known
    }

    /// Whether H-search grows the connection from one end, a terminal if there is one.
    fn is_plain(
        &mut self,
        ends: [End<W>; 2],
        stones: Set<W>,
        carrier: Set<W>,
        hsearch: &mut HSearch<W>,
    ) -> bool {
        let [from, to] = if matches!(ends[1], End::Terminal(_)) { [ends[1], ends[0]] } else { ends };
        let start = [self.around(from), Set::EMPTY];
        let terminals = std::mem::replace(&mut self.graph.ends, start);
        self.reduced.build(&self.graph, stones - from.stones(), carrier);
        self.graph.ends = terminals;
        hsearch.search(&self.reduced, &[], &mut Vec::new());
        hsearch.connected[0].meets(to.stones())
    }
}
