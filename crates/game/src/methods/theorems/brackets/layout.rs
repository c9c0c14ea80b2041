//! A finite board as it lies in its attacker's strip: what is left of it, and its lines in a certificate.

use std::io::{self, Write};

use crate::base::{Graph, UnionFind};
use crate::model::{Brackets, LatticeBoard, Minor, Point, Position, SOURCE, Shore, Side, Strip, TARGET};

/// Numbers the points of a finite strip. Each shore is one node: `Shore::Left as u32`, and `Shore::Right as u32`.
pub(super) fn number(strip: Strip, point: Point) -> u32 {
    strip.shore(point).map_or_else(|| (1 + point[1] * strip.width + point[0]) as u32, |shore| shore as u32)
}

pub(super) fn node_count(lattice: LatticeBoard, attacker: Side) -> usize {
    (2 + lattice.height(attacker) * lattice.strip(attacker).width) as usize
}

/// What is left of an unfinished game, with the attacker's edges contracted and the defender's deleted.
pub fn minor(position: &Position, lattice: LatticeBoard, attacker: Side) -> Minor {
    let (strip, vertex_count) = (lattice.strip(attacker), node_count(lattice, attacker));
    let mut components = UnionFind::new(vertex_count);
    for dart in position.attacker_darts(strip) {
        components.join(number(strip, dart.tail), number(strip, dart.head));
    }
    let shores = Shore::BOTH.map(|shore| components.find(shore as u32));
    let mut minor = Minor::of_graph(Graph { vertex_count, ends: Vec::new() });
    for item in position.free_items() {
        let dart = position.board().dart(strip, item);
        let [u, v] = [dart.tail, dart.head].map(|end| match components.find(number(strip, end)) {
            root if root == shores[0] => SOURCE,
            root if root == shores[1] => TARGET,
            root => root,
        });
        if u != v {
            minor.graph.ends.push([u, v]);
            minor.items.push(item);
        }
    }
    minor
}

/// Writes the table and the place of each edge, as the lines of a certificate.
pub fn write_layout(position: &Position, strip: Strip, out: &mut dyn Write) -> io::Result<()> {
    let board = position.board();
    Brackets::on(strip.grid).write(out)?;
    writeln!(out, "width {}", strip.width)?;
    position.notches(strip).try_for_each(|dart| writeln!(out, "given {dart}"))?;
    for item in board.items() {
        let dart = board.dart(strip, item);
        if strip.node(dart.tail) != strip.node(dart.head) {
            writeln!(out, "edge {} {dart}", board.item_name(item))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Board, Family, Rules};

    #[test]
    fn items_and_darts_correspond() {
        let cases = Family::ALL.into_iter().flat_map(|family| Side::BOTH.map(|side| (family, side)));
        for ((family, attacker), [m, n]) in
            cases.flat_map(|case| [[3, 1], [4, 4], [6, 5]].map(|size| (case, size)))
        {
            let lattice = LatticeBoard::new(family, m, n).unwrap();
            let (board, strip) = (Board::of_lattice(lattice), lattice.strip(attacker));
            for item in board.items() {
                let dart = board.dart(strip, item);
                assert_eq!([dart, dart.reversed()].map(|dart| board.edge_on(strip, dart)), [Some(item); 2]);
                assert!(
                    [dart.tail, dart.head].iter().all(|end| (0..lattice.height(attacker)).contains(&end[1]))
                );
            }
            let position = Position::new(board, Rules::default()).unwrap();
            assert!(position.notches(strip).all(|dart| position.board().edge_on(strip, dart).is_none()));
        }
    }
}
