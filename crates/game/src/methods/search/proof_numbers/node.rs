//! The search tree. A node has a branch for each cell of its mustplay region.

use super::cells::Stones;
use crate::base::Set;
use crate::model::{BySide, Side};

/// What the allocator adds to the three blocks of a node.
const ALLOCATORS_SHARE: usize = 48;

/// Guesses at the work that it would take to prove a win for the mover, and to prove a loss.
#[derive(Clone, Copy, Debug)]
pub struct ProofNumbers {
    pub proof: f32,
    pub disproof: f32,
}

/// An unsettled position, with its dead and captured cells filled in.
pub struct SearchNode<const W: usize> {
    pub stones: Stones<W>,
    pub mover: Side,
    /// The carriers of the opponent's threats.
    pub threats: Vec<Set<W>>,
    /// The cells that are in all threats. Any other move loses.
    pub mustplay: Set<W>,
    /// A move for each of those cells, best first.
    pub branches: Vec<Branch<W>>,
    /// How many lemmas of each side it has been compared with.
    pub seen: BySide<usize>,
    /// How many positions have been analysed for its sake.
    pub work: u64,
    /// The model's first impression, from -1 for a sure loss of the mover's to 1 for a sure win.
    pub estimate: f32,
}

pub struct Branch<const W: usize> {
    pub cell: usize,
    /// In proportion to the chance that this is the best move.
    pub prior: f32,
    /// Moves that are at least as good.
    pub dominators: Set<W>,
    /// As the opponent sees it.
    pub numbers: ProofNumbers,
    /// The tree search's simulations that began with this move, and their mean value for the mover.
    pub visits: u32,
    pub value: f32,
    /// The simulations that are under way on other threads.
    pub pending: u32,
    pub child: Option<Box<SearchNode<W>>>,
}

impl<const W: usize> Branch<W> {
    pub fn new(cell: usize, prior: f32, dominators: Set<W>) -> Self {
        let numbers = ProofNumbers { proof: 1.0, disproof: 1.0 };
        Branch { cell, prior, dominators, numbers, visits: 0, value: 0.0, pending: 0, child: None }
    }

    /// How many positions have been analysed for its sake, unless they have been evicted.
    pub fn work(&self) -> u64 {
        self.child.as_ref().map_or(0, |child| 1 + child.work)
    }
}

impl<const W: usize> SearchNode<W> {
    pub fn new(stones: Stones<W>, mover: Side) -> Self {
        let (threats, branches) = (Vec::new(), Vec::new());
        let (mustplay, seen) = (stones.free, BySide([0; 2]));
        SearchNode { stones, mover, threats, mustplay, branches, seen, work: 0, estimate: 0.0 }
    }

    /// Takes note of a threat of the opponent's, and drops the moves that ignore it.
    pub fn face(&mut self, threat: Set<W>) {
        if !self.threats.iter().any(|&known| known.is_subset(threat)) {
            self.threats.retain(|&known| !threat.is_subset(known));
            self.threats.push(threat);
            self.mustplay &= threat;
            self.branches.retain(|branch| threat.has(branch.cell));
        }
    }

    /// The moves that no other open move dominates. Of moves that dominate each other, the first is kept.
    pub fn undominated(&self) -> Set<W> {
        let drop =
            |kept: Set<W>, branch: &Branch<W>| kept - Set::of_if(branch.cell, branch.dominators.meets(kept));
        self.branches.iter().rev().fold(self.mustplay, drop)
    }

    /// The branches of the undominated moves, each with its index.
    pub fn open_branches(&self) -> impl Iterator<Item = (usize, &Branch<W>)> + Clone {
        let open = self.undominated();
        debug_assert!(!open.is_empty(), "an unsettled node has a move");
        self.branches.iter().enumerate().filter(move |(_, branch)| open.has(branch.cell))
    }

    /// The move to play if the search must end now: of those that are not known to lose, the one that it
    /// has spent most on.
    pub fn most_searched(&self) -> usize {
        self.best_branch().map_or(0, |branch| branch.cell)
    }

    pub fn best_branch(&self) -> Option<&Branch<W>> {
        self.branches.iter().rev().max_by_key(|branch| (branch.visits, branch.work()))
    }

    pub fn branch(&mut self, cell: usize) -> Option<&mut Branch<W>> {
        self.branches.iter_mut().find(|branch| branch.cell == cell)
    }

    /// The most memory that a node below this one is taken to need.
    pub fn most_bytes_each(&self) -> usize {
        size_of::<Self>()
            + ALLOCATORS_SHARE
            + self.stones.free.len() * (size_of::<Branch<W>>() + size_of::<Set<W>>())
    }

    fn children(&mut self) -> impl Iterator<Item = &mut SearchNode<W>> {
        self.branches.iter_mut().filter_map(|branch| branch.child.as_deref_mut())
    }

    /// The memory of the tree from here down.
    pub fn bytes(&mut self) -> usize {
        let lists =
            self.threats.capacity() * size_of::<Set<W>>() + self.branches.capacity() * size_of::<Branch<W>>();
        size_of::<Self>() + ALLOCATORS_SHARE + lists + self.children().map(SearchNode::bytes).sum::<usize>()
    }

    /// Evicts the subtrees that took less than the given work.
    pub fn prune(&mut self, least_work: u64) {
        for branch in &mut self.branches {
            branch.child.take_if(|child| child.work < least_work);
        }
        self.children().for_each(|child| child.prune(least_work));
    }

    /// Has the tree look at all lemmas again, once they are renumbered.
    pub fn reset_seen(&mut self) {
        self.seen = BySide([0; 2]);
        self.children().for_each(SearchNode::reset_seen);
    }
}
