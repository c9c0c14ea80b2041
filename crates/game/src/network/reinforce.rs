//! The links to add. For the whole network the greedy algorithm finds the cheapest. For fewer sites we know no
//! polynomial method to choose the region, so regions are searched within a bounded effort.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::candidates::{Candidates, Link};
use super::measure::Measure;
use super::regions::{Regions, Remedy};
use crate::base::Result;
use crate::model::{Outcome, Position};

/// The vertices of all the regions that are tried, beyond the whole network. Half are for the local search.
const EFFORT: usize = 40_000;
/// The local search tries to add so many of the nearest clumps.
const NEAREST: usize = 60;

/// Links that make a position safe, and of which none can be spared.
#[derive(Clone, Debug, PartialEq)]
pub struct Reinforcement {
    links: Option<Vec<Link>>,
    is_cheapest: bool,
    measure: Measure,
}

impl Reinforcement {
    /// Any two vertices that are not adjacent may be linked once, at the cost that [`Measure`] describes.
    pub fn of(position: &Position) -> Result<Reinforcement> {
        super::check(position, "reinforcing")?;
        Ok(reinforce(position, &Candidates::unlinked(position.board())))
    }

    /// Each of the candidates may be used once.
    pub fn from_candidates(position: &Position, candidates: Vec<Link>) -> Result<Reinforcement> {
        super::check(position, "reinforcing")?;
        let candidates =
            candidates.into_iter().map(|link| link.checked(position.board())).collect::<Result<_>>()?;
        Ok(reinforce(position, &Candidates::listed(candidates)))
    }

    /// The links, or `None` if all the candidates together do not suffice.
    pub fn links(&self) -> Option<&[Link]> {
        self.links.as_deref()
    }

    /// The sum of their costs.
    pub fn cost(&self) -> Option<f64> {
        Some(self.links()?.iter().fold(0.0, |sum, link| sum + link.cost))
    }

    /// Whether no other links are cheaper. For the whole network that is always proved.
    pub fn is_cheapest(&self) -> bool {
        self.is_cheapest
    }

    /// What the costs measure.
    pub fn measure(&self) -> Measure {
        self.measure
    }
}

fn reinforce(position: &Position, candidates: &Candidates) -> Reinforcement {
    let (mut regions, measure) = (Regions::of(position), candidates.measure());
    if regions.goal.len() == 1 {
        return Reinforcement { links: Some(Vec::new()), is_cheapest: true, measure };
    }
    let all = regions.around(&[]);
    let (links, is_cheapest) = match regions.remedy(&all, candidates) {
        Some(whole) if !whole.others.is_empty() => RegionSearch::run(regions, candidates, &all, whole),
        whole => (whole.as_ref().map(|whole| whole.links.clone()), whole.is_some()),
    };
    Reinforcement { links, is_cheapest, measure }
}

struct RegionSearch<'a> {
    regions: Regions,
    candidates: &'a Candidates,
    best: Remedy,
    /// No remedy costs less.
    bound: f64,
}

impl RegionSearch<'_> {
    /// Improves on the remedy for `all` clumps. Says whether the result is proved to be the cheapest.
    fn run(
        mut regions: Regions,
        candidates: &Candidates,
        all: &[u32],
        whole: Remedy,
    ) -> (Option<Vec<Link>>, bool) {
        let (outcome, block) = regions.outcome(all);
        let bound = candidates.least_cost() * if outcome == Outcome::First { 1.0 } else { 2.0 };
        regions.spent = 0;
        let mut search = RegionSearch { regions, candidates, best: whole.clone(), bound };
        search.try_region(&block);
        search.grow_regions(all);
        search.improve();
        let is_cheapest = search.exhaust(all, whole) || search.best.cost <= bound;
        // A link that is needed within its region may not be with the rest of the network.
        let needed = search.regions.remedy(all, &Candidates::listed(search.best.links));
        (needed.map(|remedy| remedy.links), is_cheapest)
    }

    fn may_go_on(&self, effort: usize) -> bool {
        self.regions.spent < effort && self.best.cost > self.bound
    }

    fn try_region(&mut self, others: &[u32]) -> Option<Remedy> {
        let remedy = self.regions.remedy(others, self.candidates)?;
        if remedy.cost < self.best.cost {
            self.best = remedy.clone();
        }
        Some(remedy)
    }

    /// Tries ever more of the clumps that are nearest to the sites.
    fn grow_regions(&mut self, all: &[u32]) {
        let mut count = 0;
        while count < all.len() && self.may_go_on(EFFORT / 4) {
            self.try_region(&all[..count]);
            count += 1 + count / 4;
        }
    }

    /// Drops a clump from the best region, adds one, or exchanges two, for as long as that gains.
    fn improve(&mut self) {
        let mut last_cost = f64::INFINITY;
        while self.best.cost < last_cost && self.may_go_on(EFFORT / 2) {
            let (own, near) = (self.best.others.clone(), self.regions.around(&self.best.others));
            let [dropped, added] =
                [&own[..], &near[..near.len().min(NEAREST)]].map(|list| list.iter().map(Some));
            let exchanges =
                added.clone().flat_map(|added| dropped.clone().map(move |dropped| (dropped, added)));
            let singles = dropped.clone().map(|it| (it, None)).chain(added.clone().map(|it| (None, it)));
            last_cost = self.best.cost;
            for (dropped, added) in singles.chain(exchanges) {
                if self.best.cost < last_cost || !self.may_go_on(EFFORT / 2) {
                    break;
                }
                let kept = own.iter().filter(|&clump| Some(clump) != dropped);
                self.try_region(&kept.chain(added).copied().collect::<Vec<_>>());
            }
        }
    }

    /// Lawler's branching, the cheapest first. A remedy is the cheapest for every region between its own and the one
    /// that it was found in, so a better one does without some clump of it. Says whether all branches have ended.
    fn exhaust(&mut self, all: &[u32], whole: Remedy) -> bool {
        // Each has the clumps that it may use, those that it must, and those that its remedy does.
        let mut branches = BinaryHeap::from([(Reverse(0), all.to_vec(), Vec::new(), whole.others)]);
        while let Some((_, allowed, mut kept, used)) = branches.pop() {
            for clump in used {
                if kept.contains(&clump) {
                    continue;
                } else if !self.may_go_on(EFFORT) {
                    return false;
                }
                let rest: Vec<u32> = allowed.iter().copied().filter(|&other| other != clump).collect();
                if let Some(remedy) = self.try_region(&rest) {
                    branches.push((Reverse(remedy.cost.to_bits()), rest, kept.clone(), remedy.others));
                }
                kept.push(clump);
            }
        }
        true
    }
}
