//! The attacker's components in a strip, each with the edges that leave it. It takes near-linear time.

use std::collections::BTreeMap;

use super::Position;
use crate::model::board::Item;
use crate::model::lattice::{Components, Dart, Point, Shore, Strip};
use crate::model::side::Side;

/// A connected set of the attacker's edges. Those that meet only on a shore are apart.
#[derive(Clone, Debug)]
pub struct Piece {
    pub shore: Option<Shore>,
    pub edges: Vec<Item>,
    /// The other edges from its inland points that lead to another component, sorted.
    pub darts: Vec<(Dart, Item)>,
}

impl Position {
    /// Edges of the lattice that `tri-tips` lacks, but that Breaker can use as his own.
    pub(crate) fn notches(&self, strip: Strip) -> impl Iterator<Item = Dart> + use<> {
        let lattice = self.board.lattice().filter(|_| strip.attacker == Side::Breaker);
        let darts =
            lattice.into_iter().flat_map(|it| it.notches()).map(move |edge| strip.dart(edge.middle()));
        darts.take_while(move |dart| dart.head[0] <= strip.width)
    }

    /// The attacker's edges in a strip, notches included.
    pub(crate) fn attacker_darts(&self, strip: Strip) -> impl Iterator<Item = Dart> {
        self.notches(strip).chain(self.owned(strip.attacker).map(move |edge| self.board.dart(strip, edge)))
    }

    pub(crate) fn components(&self, strip: Strip) -> Components {
        Components::new(strip, self.attacker_darts(strip))
    }

    /// Lone vertices are left out. `components` are those of this position.
    pub(crate) fn pieces(&self, strip: Strip, components: &Components) -> Vec<Piece> {
        let darts: Vec<Dart> = self.attacker_darts(strip).collect();
        let is_inland = |point: &Point| strip.shore(*point).is_none();
        let inland = darts.iter().copied().filter(|dart| is_inland(&dart.tail) && is_inland(&dart.head));
        let inland = Components::new(strip, inland);
        let mut ends: Vec<Point> =
            darts.iter().flat_map(|dart| [dart.tail, dart.head]).filter(is_inland).collect();
        ends.sort_unstable_by_key(|&[x, y]| [y, x]);
        ends.dedup();
        let (mut numbers, mut pieces) = (BTreeMap::new(), Vec::<Piece>::new());
        for point in ends {
            let root = components.root(point);
            let number = *numbers.entry(inland.root(point)).or_insert_with(|| {
                pieces.push(Piece { shore: components.shore(root), edges: Vec::new(), darts: Vec::new() });
                pieces.len() - 1
            });
            for (dart, edge) in self.board.exits(strip, point) {
                if self.owner(edge) == Some(strip.attacker) {
                    pieces[number].edges.push(edge);
                } else if components.root(dart.head) != root {
                    pieces[number].darts.push((dart, edge));
                }
            }
        }
        for piece in &mut pieces {
            piece.edges.sort_unstable();
            piece.edges.dedup();
            piece.darts.sort_unstable();
        }
        pieces
    }

    /// The darts of a piece whose edges are free.
    pub(crate) fn open_darts(&self, piece: &Piece) -> Vec<Dart> {
        piece.darts.iter().filter(|&&(_, edge)| self.owner(edge).is_none()).map(|&(dart, _)| dart).collect()
    }
}
