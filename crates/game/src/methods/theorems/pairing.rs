//! Pairing strategies: the winner answers each item with its partner, and one item of every pair is enough.
//!
//! Oliver Gross's is for the first player of Bridg-it, who opens in the corner a1. The mirror pairing is for the
//! side with the shorter way across an oblong board of Hex. Both are given for Maker, and Breaker transposes them.

use crate::model::{Board, Cell, Hex, Item, Position, Side};

const CORNER: Cell = Cell { row: 1, column: 1 };

/// The other cell of Maker's pair. Horizontal edges lie in odd rows and columns, vertical ones in even.
fn gross_partner(Cell { row, column }: Cell) -> Option<Cell> {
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

/// The other cell of Maker's pair on Hex with n rows. The two triangles of the first n + 1 columns mirror each other.
fn mirror_partner(n: u32, Cell { row, column }: Cell) -> Option<Cell> {
    match row + column <= n + 1 {
        true => Some(Cell { row: n + 1 - column, column: n + 2 - row }),
        false => (column <= n + 1).then(|| Cell { row: n + 2 - column, column: n + 1 - row }),
    }
}

/// The side whose way across is the shorter, if they differ.
fn with_shorter_way(Hex { width, height }: Hex) -> Option<Side> {
    (width != height).then_some(if height < width { Side::Maker } else { Side::Breaker })
}

/// The item paired with `item` in the strategy of `side`, which must apply. Some have none.
pub(crate) fn partner(board: &Board, side: Side, item: Item) -> Option<Item> {
    let turned =
        |cell: Cell| if side == Side::Maker { cell } else { Cell { row: cell.column, column: cell.row } };
    let cell = turned(board.cell(item)?);
    match board.hex_shape() {
        Some(hex) => hex.vertex_at(turned(mirror_partner(hex.width.min(hex.height), cell)?)).map(Item::at),
        None => board.item_at(turned(gross_partner(cell)?)),
    }
}

/// A pairing strategy, kept in step with a game.
#[derive(Clone, Debug)]
pub(crate) struct Pairing {
    side: Side,
    /// A free item that is all that is left of its pair.
    owed: Option<Item>,
}

impl Pairing {
    /// Whether the board has pairs for `side`, and the opponent has one move a turn.
    pub fn applies_to(position: &Position, side: Side) -> bool {
        let board = position.board();
        (board.is_bridgit() || board.hex().and_then(with_shorter_way) == Some(side))
            && position.rules().bias(side.opponent()) == 1
    }

    /// The strategy of the side to move, if it can still get an item of every pair, and in Bridg-it the corner.
    pub fn new(position: &Position) -> Option<Pairing> {
        Pairing::of(position, position.to_move())
    }

    /// The same for either side. One that is not to move must owe nothing.
    pub fn of(position: &Position, side: Side) -> Option<Pairing> {
        let board = position.board();
        let is_lost = |item| position.owner(item) == Some(side.opponent());
        let corner = Pairing::applies_to(position, side)
            .then(|| board.layout().and_then(|_| board.item_at(CORNER)))?;
        let needed =
            board.items().filter(|&item| is_lost(item)).filter_map(|item| partner(board, side, item));
        let owed: Vec<Item> =
            needed.chain(corner).filter(|&item| position.owner(item) != Some(side)).collect();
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
    fn any_cell_of_each_mirror_pair_wins() {
        for (short, long) in [(1, 2), (2, 3), (2, 5), (3, 4), (4, 5), (4, 6)] {
            for (side, name) in
                [(Side::Maker, format!("hex:{long}x{short}")), (Side::Breaker, format!("hex:{short}x{long}"))]
            {
                let start = Position::new(Board::named(&name).unwrap(), Rules::default()).unwrap();
                assert!(Pairing::applies_to(&start, side) && !Pairing::applies_to(&start, side.opponent()));
                assert_eq!(assert_every_choice_wins(&start, side, None), short * (short + 1) / 2);
            }
        }
    }

    /// Returns the number of pairs.
    fn assert_every_choice_wins(start: &Position, side: Side, corner: Option<Item>) -> usize {
        let board = start.board();
        let pair = |item| partner(board, side, item).filter(|&other| item < other).map(|other| [item, other]);
        let pairs: Vec<[Item; 2]> = board.items().filter_map(pair).collect();
        assert!(pairs.iter().all(|&[item, other]| partner(board, side, other) == Some(item)));
        for choice in 0..1usize << pairs.len() {
            let chosen = pairs.iter().enumerate().map(|(index, pair)| pair[choice >> index & 1]);
            let claim = |position: Position, item| position.with_claimed(side, item).unwrap();
            assert_eq!(chosen.chain(corner).fold(start.clone(), claim).winner(), Some(side));
        }
        pairs.len()
    }

    #[test]
    fn the_corner_and_any_edge_of_each_pair_win() {
        for (size, side) in (1..=4).flat_map(|size| [(size, Side::Maker), (size, Side::Breaker)]) {
            let start =
                Position::new(Board::named(&format!("bridgit:{size}")).unwrap(), Rules::default()).unwrap();
            let pairs = assert_every_choice_wins(&start, side, start.board().item_at(CORNER));
            assert_eq!(2 * pairs + 1, start.board().edge_count());
        }
    }
}
