//! Spare moves in constant amortised time, for boards too large to study at every move.

use crate::base::Arc;
use crate::model::{Item, Position, Side};

/// The free edges that leave what Maker has joined to the sources. Either side finishes by taking them.
/// It holds while the game goes forward, and not past an undo.
#[derive(Clone, Debug)]
pub struct Boundary {
    reached: Vec<bool>,
    frontier: Vec<Arc>,
}

impl Boundary {
    pub fn new(position: &Position) -> Boundary {
        let mut boundary =
            Boundary { reached: vec![false; position.board().vertex_count()], frontier: Vec::new() };
        position.board().sources().for_each(|source| boundary.reach(position, source.0));
        boundary
    }

    /// One such edge. There is one as long as the game is on.
    pub fn next(&mut self, position: &Position) -> Option<Item> {
        loop {
            let arc = *self.frontier.last()?;
            let owner = position.owner(Item(arc.edge));
            let is_new = !self.reached[arc.to as usize];
            if is_new && owner.is_none() {
                return Some(Item(arc.edge));
            }
            self.frontier.pop();
            if is_new && owner == Some(Side::Maker) {
                self.reach(position, arc.to);
            }
        }
    }

    fn reach(&mut self, position: &Position, vertex: u32) {
        self.reached[vertex as usize] = true;
        self.frontier.extend(position.board().adjacency().at(vertex));
    }
}
