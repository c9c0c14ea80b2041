//! Spare moves on boards too large to study at every move: the edge boundary of Maker's component of the sources,
//! or of the first site.
//! Either side finishes by taking those edges. A depth-first search finds each in amortised constant time.

use crate::base::Arc;
use crate::model::{Item, Position, Side};

/// It holds while the game goes forward, and not past an undo.
#[derive(Clone, Debug)]
pub struct Boundary {
    reached: Vec<bool>,
    frontier: Vec<Arc>,
}

impl Boundary {
    pub fn new(position: &Position) -> Boundary {
        let board = position.board();
        let mut boundary = Boundary { reached: vec![false; board.vertex_count()], frontier: Vec::new() };
        board.goal().take(1).flatten().for_each(|&source| boundary.reach(position, source));
        boundary
    }

    /// A free edge of the boundary. There is one as long as the game is on.
    pub fn next(&mut self, position: &Position) -> Option<Item> {
        loop {
            let arc = *self.frontier.last()?;
            let owner = position.owner(Item::at(arc.edge));
            let is_new = !self.reached[arc.to as usize];
            if is_new && owner.is_none() {
                return Some(Item::at(arc.edge));
            }
            self.frontier.pop();
            if is_new && owner == Some(Side::Maker) {
                self.reach(position, arc.to);
            }
        }
    }

    fn reach(&mut self, position: &Position, vertex: u32) {
        debug_assert!(!self.reached[vertex as usize]);
        self.reached[vertex as usize] = true;
        self.frontier.extend(position.board().adjacency().at(vertex));
    }
}
