//! Oliver Gross's pairing strategy for the first player of Bridg-it.
//!
//! She opens in the corner a1. The other edges fall into pairs, and she answers each edge with its partner, in
//! O(log m) time. The board is its own dual with rows and columns exchanged, so Breaker transposes the pairs.

use crate::model::{Board, Cell, Item, Position, Side};

const CORNER: Cell = Cell { row: 1, column: 1 };

/// The other cell of Maker's pair. Horizontal edges lie in odd rows and columns, vertical ones in even.
fn makers_partner(Cell { row, column }: Cell) -> Option<Cell> {
    let (row, column) = match (row % 2 == 1, i64::from(row) - i64::from(column)) {
        // Above the diagonal, a vertical edge goes with the horizontal one up and to the left.
        (true, 1..) => (row - 1, column + 1),
        (false, 0..) => (row + 1, column - 1),
        // A horizontal edge on the diagonal goes with the one below it.
        (true, 0) if row == 1 => return None,
        (true, 0) => (row - 2, column),
        (true, -2) => (row + 2, column),
        // Further down, a vertical edge goes with the horizontal one down and to the right.
        (true, _) => (row + 1, column - 1),
        (false, _) => (row - 1, column + 1),
    };
    Some(Cell { row, column })
}

/// The edge paired with `item` in the strategy of `side`, on a Bridg-it board. The corner has none.
pub(crate) fn partner(board: &Board, side: Side, item: Item) -> Option<Item> {
    let turned =
        |cell: Cell| if side == Side::Maker { cell } else { Cell { row: cell.column, column: cell.row } };
    let cell = board.layout()?.cell(board.graph().ends[item.index()]);
    board.item_at(turned(makers_partner(turned(cell))?))
}

/// Gross's strategy, kept in step with a game.
#[derive(Clone, Debug)]
pub(crate) struct Pairing {
    side: Side,
    /// A free edge that is all that is left of its pair.
    owed: Option<Item>,
}

impl Pairing {
    /// Whether this is Bridg-it, with one move a turn for the opponent of `side`.
    pub fn applies_to(position: &Position, side: Side) -> bool {
        let is_bridgit = position.board().lattice().is_some_and(|lattice| lattice.bridgit_size().is_some());
        is_bridgit && position.rules().bias(side.opponent()) == 1
    }

    /// The strategy of the side to move, if it can still get the corner and an edge of every pair.
    pub fn new(position: &Position) -> Option<Pairing> {
        Pairing::of(position, position.to_move())
    }

    /// The same for either side. One that is not to move must owe nothing.
    pub fn of(position: &Position, side: Side) -> Option<Pairing> {
        let board = position.board();
        let is_lost = |item| position.owner(item) == Some(side.opponent());
        let corner = board.item_at(CORNER).filter(|_| Pairing::applies_to(position, side))?;
        let needed =
            board.items().filter(|&item| is_lost(item)).filter_map(|item| partner(board, side, item));
        let owed: Vec<Item> =
            needed.chain([corner]).filter(|&item| position.owner(item) != Some(side)).collect();
        (owed.len() <= usize::from(side == position.to_move()) && !owed.iter().copied().any(is_lost))
            .then(|| Pairing { side, owed: owed.first().copied() })
    }

    pub fn side(&self) -> Side {
        self.side
    }

    /// The move that must be made now. If there is none, any move will do.
    pub fn owed(&self) -> Option<Item> {
        self.owed
    }

    /// Takes note of a move on the way to `position`. Returns false if the strategy can no longer be kept.
    pub fn follow(&mut self, position: &Position, side: Side, item: Item) -> bool {
        if side == self.side {
            self.owed.take_if(|&mut owed| owed == item);
            return true;
        }
        let other = partner(position.board(), self.side, item);
        debug_assert!(other.is_none_or(|other| partner(position.board(), self.side, other) == Some(item)));
        let owed = other.filter(|&other| position.owner(other) != Some(self.side));
        std::mem::replace(&mut self.owed, owed).is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Rules;

    #[test]
    fn the_corner_and_any_edge_of_each_pair_win() {
        for (size, side) in (1..=4).flat_map(|size| [(size, Side::Maker), (size, Side::Breaker)]) {
            let start =
                Position::new(Board::named(&format!("bridgit:{size}")).unwrap(), Rules::default()).unwrap();
            let board = start.board();
            let pair =
                |item| partner(board, side, item).filter(|&other| item < other).map(|other| [item, other]);
            let pairs: Vec<[Item; 2]> = board.items().filter_map(pair).collect();
            assert_eq!(2 * pairs.len() + 1, board.edge_count());
            assert!(pairs.iter().all(|&[item, other]| partner(board, side, other) == Some(item)));
            for choice in 0..1usize << pairs.len() {
                let chosen = pairs.iter().enumerate().map(|(index, pair)| pair[choice >> index & 1]);
                let claim = |position: Position, item| position.with_claimed(side, item).unwrap();
                assert_eq!(
                    chosen.chain(board.item_at(CORNER)).fold(start.clone(), claim).winner(),
                    Some(side)
                );
            }
        }
    }
}
