//! Breaker's rank rules: he takes the open darts of Maker's cluster that rank highest. Each rank takes constant time.

use crate::model::{Cluster, Dart, Item, Point, minus, plus};

/// The rank of a dart whose head has no other neighbour in the cluster, by the pivot rule.
const LONELY: usize = 6;

/// The fewest outside vertices on a way from the dart's head back to the cluster, along any other edges.
pub fn depth(cluster: &Cluster, dart: Dart) -> usize {
    let mut ends = vec![dart];
    for depth in 1.. {
        let onward = |&last: &Dart| cluster.grid.star(last.head).filter(move |next| next.head != last.tail);
        ends = ends.iter().flat_map(onward).collect();
        if ends.iter().any(|end| cluster.points.contains(&end.head)) {
            return depth;
        }
    }
    unreachable!("each edge lies on a face")
}

/// On the triangular lattice: 1 if the dart's head has three neighbours in the cluster, and [`LONELY`] if it has one.
/// With two, the fewest outside vertices, but at least 2, from the head round either of them back to the cluster.
pub fn pivot(cluster: &Cluster, dart: Dart) -> usize {
    let is_inside = |point: &Point| cluster.points.contains(point);
    let pivots: Vec<Point> = cluster.grid.star(dart.head).map(|dart| dart.head).filter(is_inside).collect();
    let walk = |pivot: Point, sense: i32| {
        let turn = |&[x, y]: &Point| Some([(x - 3 * sense * y) / 2, (sense * x + y) / 2]);
        let around = std::iter::successors(Some(minus(dart.head, pivot)), turn).take(LONELY);
        around.take_while(|&step| !is_inside(&plus(pivot, step))).count()
    };
    match pivots[..] {
        [_] => LONELY,
        [one, other] => {
            let walks = [walk(one, 1), walk(one, -1), walk(other, 1), walk(other, -1)];
            walks.into_iter().filter(|&count| count >= 2).min().unwrap_or(1)
        }
        _ => 1,
    }
}

pub fn is_lonely(cluster: &Cluster, dart: Dart) -> bool {
    pivot(cluster, dart) == LONELY
}

/// The open darts, those of the highest rank first.
pub fn ranked(cluster: &Cluster, rank: fn(&Cluster, Dart) -> usize) -> Vec<(Dart, Item)> {
    let mut open = cluster.open.clone();
    open.sort_by_cached_key(|&(dart, _)| std::cmp::Reverse((rank(cluster, dart), dart.head, dart.tail)));
    open
}
