//! Maker's cluster in the percolation game: what her edges join to the origin.

use hashbrown::HashSet;

use super::Position;
use crate::model::board::Item;
use crate::model::lattice::{Dart, Grid, ORIGIN, Point};
use crate::model::side::Side;

#[derive(Clone, Debug)]
pub struct Cluster {
    pub grid: Grid,
    pub points: HashSet<Point>,
    /// Maker's edges within it.
    pub edges: Vec<Item>,
    /// The free edges that leave it, seen from within.
    pub open: Vec<(Dart, Item)>,
}

impl Cluster {
    /// The cluster on the whole lattice or on a ball, in time linear in its size.
    pub fn of(position: &Position, grid: Grid) -> Cluster {
        let mut cluster = Cluster { grid, points: [ORIGIN].into(), edges: Vec::new(), open: Vec::new() };
        let mut waiting = vec![ORIGIN];
        while let Some(point) = waiting.pop() {
            for (dart, edge) in
                grid.star(point).filter_map(|dart| Some((dart, position.board.edge_at(dart.middle())?)))
            {
                match position.owner(edge) {
                    Some(Side::Maker) => {
                        cluster.edges.extend((dart.tail < dart.head).then_some(edge));
                        waiting.extend(cluster.points.insert(dart.head).then_some(dart.head));
                    }
                    Some(Side::Breaker) => {}
                    None => cluster.open.push((dart, edge)),
                }
            }
        }
        cluster.open.retain(|(dart, _)| !cluster.points.contains(&dart.head));
        cluster
    }
}
