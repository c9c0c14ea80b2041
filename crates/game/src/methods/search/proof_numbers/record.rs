//! What df-pn notes down for training.

use super::analysis::Settled;
use super::cells::Stones;
use super::node::SearchNode;
use crate::model::Side;

pub struct Solved<const W: usize> {
    pub stones: Stones<W>,
    pub mover: Side,
    pub winner: Side,
    /// The winning move, and the move that led here.
    pub key: Option<usize>,
    pub last: Option<usize>,
    pub work: u64,
}

/// The nodes that df-pn has settled by search, in order.
#[derive(Default)]
pub struct Record<const W: usize>(pub Vec<Solved<W>>);

impl<const W: usize> Record<W> {
    pub fn settle(&mut self, node: &SearchNode<W>, last: Option<usize>, win: Settled<W>) {
        let (key, work) = (win.lemma.threat(node.stones.free).key, 1 + node.work);
        self.0.push(Solved { stones: node.stones, mover: node.mover, winner: win.winner, key, last, work });
    }
}
