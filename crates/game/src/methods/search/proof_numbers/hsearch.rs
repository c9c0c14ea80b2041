//! Virtual connections, by an H-search that grows outward from each terminal.
//!
//! A *link* joins a terminal to a cell or group even if the opponent moves first; a *half link* needs the
//! first move. Each has a carrier: the free cells that it uses. A link grows by one step or one bridge, and
//! half links that no single move can all spoil make a link. Links between inner cells are left out, which
//! keeps their number linear in the cells.

use super::reduced::Net;
use crate::base::Set;

/// The most links and half links that are kept between a terminal and a cell.
const MOST_LINKS: usize = 12;
const MOST_HALVES: usize = 24;
/// The most half links that make one link.
const MOST_COMBINED: usize = 4;

/// A way to win by moving first, at `key` if a move is needed at all. The carrier includes the key.
#[derive(Clone, Copy, Debug)]
pub struct Threat<const W: usize> {
    pub key: Option<usize>,
    pub carrier: Set<W>,
}

/// The carriers from one terminal to one cell or group.
#[derive(Clone, Debug, Default)]
struct Bundle<const W: usize> {
    links: Vec<Set<W>>,
    halves: Vec<Set<W>>,
    /// How many links have been grown, and how many half links combined.
    grown: usize,
    combined: usize,
}

#[derive(Clone, Debug)]
pub struct Connector<const W: usize> {
    bundles: [Vec<Bundle<W>>; 2],
    /// For each cell or group, those that are next to it, and those that are a bridge away.
    steps: Vec<Set<W>>,
    pub bridges: Vec<Set<W>>,
    /// The cells and groups that have a link to each terminal.
    pub linked: [Set<W>; 2],
    pub half_linked: [Set<W>; 2],
}

impl<const W: usize> Connector<W> {
    pub fn new(cell_count: usize) -> Self {
        let (bundles, sets) = (vec![Bundle::default(); cell_count], vec![Set::EMPTY; cell_count]);
        Connector {
            bundles: [bundles.clone(), bundles],
            steps: sets.clone(),
            bridges: sets,
            linked: [Set::EMPTY; 2],
            half_linked: [Set::EMPTY; 2],
        }
    }

    /// Appends the threats that it finds to join the terminals of `net`.
    pub fn search(&mut self, net: &Net<W>, threats: &mut Vec<Threat<W>>) {
        self.find_bridges(net);
        for end in 0..2 {
            self.grow_from(net, end);
        }
        for middle in self.linked[0] & self.linked[1] {
            let key = net.free.has(middle).then_some(middle);
            for &first in &self.bundles[0][middle].links {
                for &second in self.bundles[1][middle].links.iter().filter(|link| !link.meets(first)) {
                    threats.push(Threat { key, carrier: first | second | Set::of_if(middle, key.is_some()) });
                }
            }
        }
    }

    /// The cells that every link from a terminal to a linked `node` needs.
    pub fn weak_cells(&self, end: usize, node: usize) -> Set<W> {
        self.bundles[end][node].links.iter().copied().reduce(|common, link| common & link).unwrap_or_default()
    }

    fn find_bridges(&mut self, net: &Net<W>) {
        for node in net.free | net.groups {
            self.steps[node] = net.near[node];
        }
        for group in net.groups {
            for cell in net.near[group] {
                self.steps[cell] |= Set::of(group);
            }
        }
        for node in net.free | net.groups {
            let (mut once, mut twice) = (Set::EMPTY, Set::EMPTY);
            for cell in net.near[node] {
                twice |= once & self.steps[cell];
                once |= self.steps[cell];
            }
            self.bridges[node] = twice - self.steps[node] - Set::of(node);
        }
    }

    fn grow_from(&mut self, net: &Net<W>, end: usize) {
        let (bundles, start) = (&mut self.bundles[end], net.ends[end]);
        for node in net.free | net.groups {
            let bundle = &mut bundles[node];
            bundle.links.clear();
            bundle.halves.clear();
            (bundle.grown, bundle.combined) = (0, 0);
        }
        start.into_iter().for_each(|cell| bundles[cell].links.push(Set::EMPTY));
        let (mut linked, mut fresh, mut half_linked) = (Set::EMPTY, start, start);
        while !fresh.is_empty() {
            linked |= fresh;
            let mut touched = Set::EMPTY;
            for middle in std::mem::take(&mut fresh) {
                let is_group = net.groups.has(middle);
                while let Some(&link) = bundles[middle].links.get(bundles[middle].grown) {
                    bundles[middle].grown += 1;
                    let carrier = link | Set::of_if(middle, !is_group);
                    let mut offer = |node: usize, carrier: Set<W>| {
                        if is_group {
                            fresh |= Set::of_if(node, bundles[node].add_link(carrier));
                        } else {
                            touched |= Set::of_if(node, bundles[node].add_half(carrier));
                        }
                    };
                    for node in self.steps[middle] - link - start {
                        offer(node, carrier);
                    }
                    for node in self.bridges[middle] - link - start {
                        let mut piers = ((net.near[middle] & net.near[node]) - link).into_iter().map(Set::of);
                        if let (Some(a), Some(b)) = (piers.next(), piers.next()) {
                            offer(node, carrier | a | b);
                        }
                    }
                }
            }
            half_linked |= touched;
            for node in touched {
                fresh |= Set::of_if(node, bundles[node].combine());
            }
        }
        self.linked[end] = linked;
        self.half_linked[end] = half_linked | linked;
    }
}

fn has_subset<const W: usize>(carriers: &[Set<W>], of: Set<W>) -> bool {
    carriers.iter().any(|&carrier| (carrier - of).is_empty())
}

/// Removes the supersets of `carrier`, and keeps `done` pointing past the same older entries.
fn drop_supersets<const W: usize>(carriers: &mut Vec<Set<W>>, done: &mut usize, carrier: Set<W>) {
    while let Some(index) = carriers.iter().position(|&other| (carrier - other).is_empty()) {
        carriers.remove(index);
        *done -= usize::from(index < *done);
    }
}

impl<const W: usize> Bundle<W> {
    fn add_link(&mut self, carrier: Set<W>) -> bool {
        if has_subset(&self.links, carrier) {
            return false;
        }
        drop_supersets(&mut self.links, &mut self.grown, carrier);
        let has_room = self.links.len() < MOST_LINKS;
        self.links.extend(has_room.then_some(carrier));
        has_room
    }

    fn add_half(&mut self, carrier: Set<W>) -> bool {
        if has_subset(&self.links, carrier) || has_subset(&self.halves, carrier) {
            return false;
        }
        drop_supersets(&mut self.halves, &mut self.combined, carrier);
        let has_room = self.halves.len() < MOST_HALVES;
        self.halves.extend(has_room.then_some(carrier));
        has_room
    }

    /// Makes links from each new half link and older ones, and says whether it found any.
    fn combine(&mut self) -> bool {
        if !self.halves.iter().fold(self.halves[0], |common, &half| common & half).is_empty() {
            self.combined = self.halves.len();
            return false;
        }
        let mut found = false;
        for index in std::mem::replace(&mut self.combined, self.halves.len())..self.halves.len() {
            let half = self.halves[index];
            found |= self.complete(index, half, half, MOST_COMBINED - 1);
        }
        found
    }

    /// Adds up to `depth` of the first `count` half links, so that nothing is left of `common`.
    fn complete(&mut self, count: usize, union: Set<W>, common: Set<W>, depth: usize) -> bool {
        let mut found = false;
        // Some half link must avoid this cell, so only those that do are tried.
        let Some(cell) = common.first() else { return self.add_link(union) };
        for index in 0..count {
            let half = self.halves[index];
            if !half.meets(common) {
                found |= self.add_link(union | half);
            } else if depth > 1 && !half.has(cell) && !has_subset(&self.links, union | half) {
                found |= self.complete(count, union | half, common & half, depth - 1);
            }
        }
        found
    }
}
