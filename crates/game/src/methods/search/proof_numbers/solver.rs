//! The searches of one game on one numbering of its cells, and what they pass on from move to move.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use super::analysis::{Settled, StaticAnalysis};
use super::cells::{CellMap, Stones};
use super::dfpn::{Dfpn, Unsettled};
use super::node::SearchNode;
use super::outlook::Outlook;
use super::puct::TreeSearch;
use super::{model, proof};
use crate::base::Set;
use crate::methods::search::{Engine, Finding, Halt, SearchControl, Techniques, Win};
use crate::model::{BySide, Item, Position, Side};

/// After more moves than this a new solver is better: it knows nothing, but has fewer cells and is quicker.
const MOST_MOVES: usize = 6;
/// The positions in which to find a proved win again, whatever the limits say. It mostly takes two or three.
const POSITIONS_TO_HOLD: u64 = 500;

/// A [`CellSolver`], whatever the width of its sets.
pub trait AnyWidth: Send + Sync {
    /// Whether the position follows from the solver's first, and the solver is not better replaced.
    fn suits(&self, position: &Position) -> bool;

    fn solve(&mut self, control: &SearchControl, position: &Position) -> Finding;

    fn think(&mut self, control: &SearchControl, position: &Position) -> Outlook;
}

pub struct CellSolver<const W: usize> {
    start: Position,
    cells: CellMap,
    analysis: StaticAnalysis<W>,
    /// The last win that was found with each side to move.
    last_wins: BySide<Option<Settled<W>>>,
    /// The tree of the last tree search, with the stones of its root before they were filled in.
    tree: Option<(Stones<W>, SearchNode<W>)>,
}

impl<const W: usize> CellSolver<W> {
    pub fn boxed(control: &SearchControl, start: &Position, cells: CellMap) -> Box<dyn AnyWidth> {
        let analysis = Self::analysis(&cells, start, control.techniques);
        Box::new(Self { start: start.clone(), cells, analysis, last_wins: BySide::default(), tree: None })
    }

    fn analysis(cells: &CellMap, start: &Position, techniques: Techniques) -> StaticAnalysis<W> {
        let weights = start.board().hex().filter(|_| techniques.ordering).and_then(|_| model::weights());
        StaticAnalysis::new(cells, start, weights, techniques)
    }

    fn dfpn<'a>(&'a mut self, control: &'a SearchControl) -> Dfpn<'a, W> {
        Dfpn::new(&mut self.analysis, control, Engine::ProofNumbers.cost(self.cells.items.len()))
    }

    /// A connection of the mover's that has since been entered at most once. The win lies within it.
    fn held_win(&self, stones: &Stones<W>, mover: Side) -> Option<Settled<W>> {
        let (own, lost) = (stones.held[mover], stones.held[mover.opponent()]);
        self.last_wins[mover]
            .filter(|win| win.lemma.stones.is_subset(own) && (win.lemma.carrier & lost).len() <= 1)
    }

    /// Runs df-pn, within the carrier of a win if the mover holds one.
    fn settle(
        &mut self,
        control: &SearchControl,
        stones: &Stones<W>,
        mover: Side,
    ) -> Result<Settled<W>, Unsettled> {
        let held = self.held_win(stones, mover);
        let confined = held.map_or(*stones, |win| win.confine(stones, self.analysis.fixed));
        self.tree = None;
        let mut dfpn = self.dfpn(control);
        dfpn.least_positions = held.map_or(0, |_| POSITIONS_TO_HOLD);
        dfpn.solve(confined, mover)
    }

    /// Remembers a win, and names the move to play.
    fn accept(&mut self, stones: &Stones<W>, mover: Side, win: Settled<W>) -> Option<Item> {
        self.last_wins[mover] = (win.winner == mover).then_some(win);
        self.analysis.advise(stones, mover, &win).map(|cell| self.cells.items[cell])
    }

    /// The part of the last tree that begins at this position.
    fn subtree(&mut self, stones: &Stones<W>, mover: Side) -> Option<SearchNode<W>> {
        let (mut reached, mut node) = self.tree.take()?;
        while reached.held != stones.held || node.mover != mover {
            let cell = (stones.held[node.mover] - reached.held[node.mover]).first()?;
            reached = reached.with(node.mover, Set::of(cell));
            node = *node.branch(cell)?.child.take()?;
        }
        Some(node)
    }

    /// Runs the tree search, with as many further threads as fit in a quarter of the memory.
    fn grow_tree(
        &mut self,
        control: &SearchControl,
        stones: Stones<W>,
        mover: Side,
    ) -> Result<Settled<W>, Outlook> {
        let (subtree, bytes) = (self.subtree(&stones, mover), self.analysis.working_bytes());
        let techniques = Techniques { patterns: false, ..control.techniques };
        let threads = (1..control.limits.threads).take(control.limits.bytes / 4 / bytes);
        let mut helpers: Vec<_> =
            threads.map(|_| Self::analysis(&self.cells, &self.start, techniques)).collect();
        let mut dfpn = self.dfpn(control);
        dfpn.reserved = helpers.len() * bytes + bytes.min(control.limits.bytes / 4);
        let mut root = match subtree.map_or_else(|| dfpn.analyse(stones, mover, None), Continue) {
            Continue(root) => root,
            Break(win) => return Ok(win),
        };
        let is_stuck = match (TreeSearch { dfpn, helpers: &mut helpers }).search(&mut root) {
            Ok(Some(win)) => return Ok(win),
            ending => ending.is_ok(),
        };
        let outlook = Outlook::of(&root, &self.cells.items);
        self.tree = Some((stones, root));
        // A tree that is pruned again and again has stopped growing, but df-pn on its own always gets on.
        drop(helpers);
        is_stuck.then(|| self.settle(control, &stones, mover).ok()).flatten().ok_or(outlook)
    }
}

impl<const W: usize> AnyWidth for CellSolver<W> {
    fn suits(&self, position: &Position) -> bool {
        let mut changes = self.start.owners().iter().zip(position.owners()).filter(|(then, now)| then != now);
        let has_knowledge = self.last_wins.0.iter().any(Option::is_some) || self.tree.is_some();
        Arc::ptr_eq(self.start.shared_board(), position.shared_board())
            && changes.clone().all(|(then, _)| then.is_none())
            && (has_knowledge || changes.nth(MOST_MOVES).is_none())
    }

    fn solve(&mut self, control: &SearchControl, position: &Position) -> Finding {
        let (stones, mover) = (self.cells.stones(position), position.to_move());
        let win = match self.settle(control, &stones, mover) {
            Ok(win) => win,
            Err(Unsettled { halt, cell }) => {
                return Finding::Unfinished { halt, turn: vec![self.cells.items[cell]] };
            }
        };
        let (winner, best, items) = (win.winner, self.accept(&stones, mover, win), &self.cells.items);
        let carrier = win.lemma.threat(stones.free).carrier.into_iter().map(|cell| items[cell]).collect();
        let (turn, defence) = if winner == mover { (Vec::from_iter(best), None) } else { (Vec::new(), best) };
        let prove = || proof::prove(&mut self.analysis, control, &self.cells, position, winner);
        match control.keeps_proof.then(prove).transpose() {
            Ok(proof) => Finding::Win(Win { winner, carrier, turn, pass_after: None, defence, proof }),
            Err(Halt::Stopped) => Finding::Unfinished { halt: Halt::Stopped, turn },
            Err(_) => Finding::Unfinished { halt: Halt::ProofTooLarge, turn },
        }
    }

    fn think(&mut self, control: &SearchControl, position: &Position) -> Outlook {
        let (stones, mover) = (self.cells.stones(position), position.to_move());
        let held = self.held_win(&stones, mover).and_then(|_| self.settle(control, &stones, mover).ok());
        match held.map_or_else(|| self.grow_tree(control, stones, mover), Ok) {
            Ok(win) => Outlook::settled(mover, win.winner, self.accept(&stones, mover, win)),
            Err(outlook) => outlook,
        }
    }
}
