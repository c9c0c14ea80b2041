//! Virtual connections, by a form of Anshelevich's H-search that grows outward from each terminal. It keeps a few
//! for each cell and none between inner cells, so their number is linear in the cells.
//!
//! A *full connection* joins a terminal to a cell or group even if the opponent moves first; a *semi-connection*
//! needs the first move. Each has a carrier: the free cells that it uses. The AND rule extends a full connection
//! by a step, a bridge or a link. The OR rule makes one from semi-connections that no single move can all spoil.

use super::reduced::ReducedGraph;
use crate::base::Set;

/// The most full and semi-connections that are kept between a terminal and a cell.
const MOST_FULL: usize = 6;
const MOST_SEMI: usize = 12;
/// The OR rule, which is dear, is not tried for a cell that has so many full connections.
const ENOUGH_FULL: usize = 4;
/// The most semi-connections that make one full connection.
const MOST_COMBINED: usize = 4;

/// A way to win by moving first, at `key` if a move is needed at all. The carrier includes the key.
#[derive(Clone, Copy, Debug)]
pub struct Threat<const W: usize> {
    pub key: Option<usize>,
    pub carrier: Set<W>,
}

/// A terminal, or a free cell or group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Point {
    Terminal(usize),
    Node(usize),
}

/// A connection that is known beforehand. With a `key`, which the carrier includes, it is a semi-connection.
#[derive(Clone, Copy, Debug)]
pub struct Link<const W: usize> {
    pub ends: [Point; 2],
    pub key: Option<usize>,
    pub carrier: Set<W>,
}

/// The carriers from one terminal to one cell or group.
#[derive(Clone, Debug, Default)]
struct Connections<const W: usize> {
    fulls: Vec<Set<W>>,
    semis: Vec<Set<W>>,
    /// How many full connections have been grown, and how many semi-connections combined.
    grown: usize,
    combined: usize,
}

#[derive(Default)]
pub struct HSearch<const W: usize> {
    connections: [Vec<Connections<W>>; 2],
    /// For each cell or group, those that are next to it, and those that are a bridge away.
    steps: Vec<Set<W>>,
    pub bridges: Vec<Set<W>>,
    /// The cells and groups that have a full connection to each terminal.
    pub connected: [Set<W>; 2],
    pub semi_connected: [Set<W>; 2],
}

impl<const W: usize> HSearch<W> {
    pub fn new(cell_count: usize) -> Self {
        let (connections, sets) = (vec![Connections::default(); cell_count], vec![Set::EMPTY; cell_count]);
        let connections = [connections.clone(), connections];
        HSearch { connections, steps: sets.clone(), bridges: sets, ..HSearch::default() }
    }

    /// Appends the threats that it finds to join the terminals of `graph`.
    pub fn search(&mut self, graph: &ReducedGraph<W>, links: &[Link<W>], threats: &mut Vec<Threat<W>>) {
        self.find_bridges(graph);
        for end in 0..2 {
            self.grow_from(graph, links, end);
        }
        self.join_by(links, threats);
        for middle in self.connected[0] & self.connected[1] {
            let key = graph.free.has(middle).then_some(middle);
            for &first in &self.connections[0][middle].fulls {
                for &second in self.connections[1][middle].fulls.iter().filter(|full| !full.meets(first)) {
                    debug_assert!((first | second).is_subset(graph.free - Set::of(middle)));
                    threats.push(Threat { key, carrier: first | second | Set::of_if(middle, key.is_some()) });
                }
            }
        }
    }

    /// The carriers of the full connections from a terminal to a free cell or group.
    pub fn fulls(&self, end: usize, node: usize) -> &[Set<W>] {
        &self.connections[end][node].fulls
    }

    /// The threats that rest on a semi-connection among the links, or on one link alone.
    fn join_by(&self, links: &[Link<W>], threats: &mut Vec<Threat<W>>) {
        let is_terminal = |point: &Point| matches!(point, Point::Terminal(_));
        for &Link { ends: [a, b], key, carrier } in
            links.iter().filter(|link| link.key.is_some() || link.ends.iter().all(is_terminal))
        {
            for [from, to] in [[a, b], [b, a]] {
                for &first in self.reaching(0, from).iter().filter(|full| !full.meets(carrier)) {
                    let seconds = self.reaching(1, to).iter().filter(|full| !full.meets(carrier | first));
                    threats.extend(seconds.map(|&second| Threat { key, carrier: first | carrier | second }));
                }
            }
        }
    }

    fn reaching(&self, end: usize, point: Point) -> &[Set<W>] {
        match point {
            Point::Node(node) => self.fulls(end, node),
            Point::Terminal(terminal) if terminal == end => &[Set::EMPTY],
            Point::Terminal(_) => &[],
        }
    }

    fn find_bridges(&mut self, graph: &ReducedGraph<W>) {
        for node in graph.free | graph.groups {
            self.steps[node] = graph.near[node];
        }
        for group in graph.groups {
            for cell in graph.near[group] {
                self.steps[cell] |= Set::of(group);
            }
        }
        for node in graph.free | graph.groups {
            let (mut once, mut twice) = (Set::EMPTY, Set::EMPTY);
            for cell in graph.near[node] {
                twice |= once & self.steps[cell];
                once |= self.steps[cell];
            }
            self.bridges[node] = twice - self.steps[node] - Set::of(node);
        }
    }

    fn grow_from(&mut self, graph: &ReducedGraph<W>, links: &[Link<W>], end: usize) {
        let (connections, start) = (&mut self.connections[end], graph.ends[end]);
        for node in graph.free | graph.groups {
            let known = &mut connections[node];
            known.fulls.clear();
            known.semis.clear();
            (known.grown, known.combined) = (0, 0);
        }
        start.into_iter().for_each(|cell| connections[cell].fulls.push(Set::EMPTY));
        let (mut connected, mut fresh, mut semi_connected) = (Set::EMPTY, start, start);
        let (mut inner, mut linked) = (Vec::new(), Set::<W>::EMPTY);
        for &Link { ends: [a, b], carrier, .. } in links.iter().filter(|link| link.key.is_none()) {
            for ends in [[a, b], [b, a]] {
                match ends {
                    [Point::Terminal(terminal), Point::Node(node)] if terminal == end => {
                        fresh |= Set::of_if(node, connections[node].add_full(carrier));
                    }
                    [Point::Node(from), Point::Node(to)] if !start.has(to) => {
                        inner.push((from, to, carrier));
                        linked |= Set::of(from);
                    }
                    _ => {}
                }
            }
        }
        while !fresh.is_empty() {
            connected |= fresh;
            let mut touched = Set::EMPTY;
            for middle in std::mem::take(&mut fresh) {
                let is_group = graph.groups.has(middle);
                while let Some(&full) = connections[middle].fulls.get(connections[middle].grown) {
                    connections[middle].grown += 1;
                    let carrier = full | Set::of_if(middle, !is_group);
                    let mut offer = |node: usize, carrier: Set<W>| {
                        if is_group {
                            fresh |= Set::of_if(node, connections[node].add_full(carrier));
                        } else {
                            touched |= Set::of_if(node, connections[node].add_semi(carrier));
                        }
                    };
                    for node in self.steps[middle] - full - start {
                        offer(node, carrier);
                    }
                    if linked.has(middle) {
                        for &(_, node, link) in inner.iter().filter(|&&(from, ..)| from == middle) {
                            if !full.meets(link | Set::of(node)) {
                                offer(node, carrier | link);
                            }
                        }
                    }
                    for node in self.bridges[middle] - full - start {
                        let mut between =
                            ((graph.near[middle] & graph.near[node]) - full).into_iter().map(Set::of);
                        if let (Some(a), Some(b)) = (between.next(), between.next()) {
                            offer(node, carrier | a | b);
                        }
                    }
                }
            }
            semi_connected |= touched;
            for node in touched {
                fresh |= Set::of_if(node, connections[node].combine());
            }
        }
        self.connected[end] = connected;
        self.semi_connected[end] = semi_connected | connected;
    }
}

fn has_subset<const W: usize>(carriers: &[Set<W>], of: Set<W>) -> bool {
    carriers.iter().any(|&carrier| carrier.is_subset(of))
}

/// Adds `carrier` in place of its supersets, if there are then fewer than `most`, and says whether it did.
/// `done` keeps pointing past the same older entries.
#[inline]
fn insert<const W: usize>(
    carriers: &mut Vec<Set<W>>,
    done: &mut usize,
    most: usize,
    carrier: Set<W>,
) -> bool {
    while let Some(index) = carriers.iter().position(|&other| carrier.is_subset(other)) {
        carriers.remove(index);
        *done -= usize::from(index < *done);
    }
    let has_room = carriers.len() < most;
    carriers.extend(has_room.then_some(carrier));
    has_room
}

impl<const W: usize> Connections<W> {
    fn add_full(&mut self, carrier: Set<W>) -> bool {
        !has_subset(&self.fulls, carrier) && insert(&mut self.fulls, &mut self.grown, MOST_FULL, carrier)
    }

    fn add_semi(&mut self, carrier: Set<W>) -> bool {
        let is_new = !has_subset(&self.fulls, carrier) && !has_subset(&self.semis, carrier);
        is_new && insert(&mut self.semis, &mut self.combined, MOST_SEMI, carrier)
    }

    /// Makes full connections from each new semi-connection and older ones, and says whether it found any.
    fn combine(&mut self) -> bool {
        if !self.semis.iter().fold(self.semis[0], |common, &semi| common & semi).is_empty() {
            self.combined = self.semis.len();
            return false;
        }
        let mut found = false;
        for index in std::mem::replace(&mut self.combined, self.semis.len())..self.semis.len() {
            let semi = self.semis[index];
            if self.fulls.len() < ENOUGH_FULL && !has_subset(&self.fulls, semi) {
                found |= self.complete(index, semi, semi, MOST_COMBINED - 1);
            }
        }
        found
    }

    /// Adds up to `depth` of the first `count` semi-connections, so that nothing is left of `common`.
    fn complete(&mut self, count: usize, union: Set<W>, common: Set<W>, depth: usize) -> bool {
        let mut found = false;
        // Some semi-connection must avoid this cell, so only those that do are tried.
        let Some(cell) = common.first() else { return self.add_full(union) };
        for index in 0..count {
            let semi = self.semis[index];
            if !semi.meets(common) {
                found |= self.add_full(union | semi);
            } else if depth > 1 && !semi.has(cell) && !has_subset(&self.fulls, union | semi) {
                found |= self.complete(count, union | semi, common & semi, depth - 1);
            }
        }
        found
    }
}
