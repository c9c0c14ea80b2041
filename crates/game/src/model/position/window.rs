//! Finite positions cut out of an infinite one: to search, and to show. Edges keep their names.

use std::collections::VecDeque;

use hashbrown::HashMap;

use super::Position;
use crate::model::board::{Board, Item};
use crate::model::lattice::{FARTHEST, Infinite, ORIGIN, Patch, Point, Shore};
use crate::model::side::Side;

/// A window for a search has at most so many vertices.
const MOST_POINTS: usize = 2000;
/// What is shown has this much room around the claimed edges.
const MARGIN: i32 = 2;

/// A range of x and one of y, each by its first and its last value.
type Ranges = [[i32; 2]; 2];

impl Position {
    /// A finite part on which a win of the attacker is a win here, unless it would be large. In the percolation game
    /// it holds what Maker can reach with `margin` edges, and in a strip what lies that near to the `focus`.
    pub(crate) fn window(&self, focus: Option<Item>, margin: i32) -> Option<Position> {
        let board = self.board.infinite()?;
        let Some(strip) = board.strip() else { return self.surroundings(board, margin) };
        let (along, mut ranges) = (usize::from(strip.attacker == Side::Maker), bounds(board));
        let (centre, reach) = (self.centre(board, focus)[along], margin * units(board)[along]);
        ranges[along] = [centre - reach, centre + reach];
        let [[left, right], [bottom, top]] = ranges.map(|range| range.map(i64::from));
        let points =
            ((right - left + 1) * (top - bottom + 1) <= MOST_POINTS as i64).then(|| points(board, ranges))?;
        let terminals = match strip.attacker {
            Side::Maker => shores(board, &points),
            Side::Breaker => ranges[0].map(|end| {
                points.iter().copied().filter(|point| (point[0] - end).abs() < units(board)[0]).collect()
            }),
        };
        Some(self.cut_out(board, points, terminals))
            .filter(|it| it.board.terminals().iter().all(|side| !side.is_empty()))
    }

    /// The vertices that Maker can reach with `margin` free edges. Those that take so many are the targets.
    fn surroundings(&self, board: Infinite, margin: i32) -> Option<Position> {
        let (mut distances, mut queue) = (HashMap::new(), VecDeque::from([(ORIGIN, 0)]));
        while let Some((point, distance)) = queue.pop_front() {
            if distances.len() > MOST_POINTS {
                return None;
            } else if distances.try_insert(point, distance).is_err() || distance == margin {
                continue;
            }
            for dart in board.star(point) {
                match self.owner(self.board.edge_at(dart.middle())?) {
                    Some(Side::Maker) => queue.push_front((dart.head, distance)),
                    Some(Side::Breaker) => {}
                    None => queue.push_back((dart.head, distance + 1)),
                }
            }
        }
        let targets: Vec<Point> = distances.iter().filter(|it| *it.1 == margin).map(|it| *it.0).collect();
        (!targets.is_empty())
            .then(|| self.cut_out(board, distances.into_keys().collect(), [vec![ORIGIN], targets]))
    }

    /// The part to show of an infinite board, over at most `size` coordinates each way: all that is claimed if that fits,
    /// and else what lies around the `focus`. It has only such terminals as are in sight, so it cannot be played.
    pub(crate) fn view(&self, focus: Option<Item>, size: [i32; 2]) -> Option<Position> {
        let board = self.board.infinite()?;
        let (centre, size, bounds) = (self.centre(board, focus), board.plane().shown(size), bounds(board));
        let middles: Vec<Point> = self.claimed().map(|(_, edge)| self.board.middle(edge)).collect();
        let ranges = [0, 1].map(|axis| {
            let (unit, [least, most]) = (units(board)[axis], bounds[axis]);
            let (length, margin) = (size[axis], MARGIN * unit);
            let home = if board.strip().is_none() { ORIGIN } else { centre };
            let seen = || middles.iter().map(|middle| middle[axis] >> 1).chain([home[axis]]);
            let margin = if middles.is_empty() { 2 * margin } else { margin };
            let [low, high] = match [seen().fold(i32::MAX, i32::min), seen().fold(i32::MIN, i32::max)] {
                _ if most.abs_diff(least) <= length as u32 => [least, most],
                [low, high] => {
                    [least.max(low - margin), most.min(high + margin + i32::from(!middles.is_empty()))]
                }
            };
            let start = (centre[axis] - length / 2).min(high - length).max(low);
            [start, high.min(start + length)]
        });
        self.view_between([0, 1].map(|end| ranges.map(|range| range[end])))
    }

    /// The part to show between two corners, or the nearest part of a strip that they miss.
    pub(crate) fn view_between(&self, [one, other]: [Point; 2]) -> Option<Position> {
        let board = self.board.infinite()?;
        let ranges = [0, 1].map(|axis| {
            let ([least, most], unit) = (bounds(board)[axis], units(board)[axis]);
            [
                one[axis].min(other[axis]).min(most - unit).max(least),
                one[axis].max(other[axis]).max(least + unit).min(most),
            ]
        });
        let points = points(board, ranges);
        let terminals = match board.strip().map(|strip| strip.attacker) {
            None => [vec![ORIGIN], Vec::new()],
            Some(Side::Maker) => shores(board, &points),
            Some(Side::Breaker) => Default::default(),
        };
        Some(self.cut_out(board, points, terminals))
    }

    /// Two opposite corners of an infinite board, and the point at which the `focus` or else the play begins.
    pub(crate) fn landmarks(&self, focus: Option<Item>) -> Option<([Point; 2], Point)> {
        let board = self.board.infinite()?;
        Some(([0, 1].map(|end| bounds(board).map(|range| range[end])), self.centre(board, focus)))
    }

    fn centre(&self, board: Infinite, focus: Option<Item>) -> Point {
        let focus = focus.or_else(|| board.strip().and(self.claimed().next()).map(|(_, edge)| edge));
        focus.map_or(board.home(), |edge| self.board.middle(edge).map(|twice| twice >> 1))
    }

    fn cut_out(&self, board: Infinite, points: Vec<Point>, terminals: [Vec<Point>; 2]) -> Position {
        let terminals = terminals.each_ref().map(Vec::as_slice);
        let (patch, graph) = Patch::new(board.plane(), points, |dart| board.has(dart), terminals);
        let part = Board::of_patch((Patch { whole: Some(board), ..patch }, graph));
        let own = |edge: Item| self.board.counterpart(&part, edge).expect("a window lies within its board");
        let owners = part.items().map(|edge| self.owner(own(edge))).collect();
        let blues = part.items().filter_map(|edge| Some((edge, *self.blues.get(&own(edge))?))).collect();
        Position { blues, ..Position::with_owners(part.into(), self.rules, owners, self.turn) }
    }
}

/// How far an edge leads along each axis, or on the honeycomb about so far.
fn units(board: Infinite) -> [i32; 2] {
    [board.plane().grid.steps(ORIGIN)[0][0], 1]
}

/// Where the board's vertices lie. A strip's finite side is that of a board of its family.
fn bounds(board: Infinite) -> Ranges {
    let mut ranges = [[-FARTHEST, FARTHEST]; 2];
    if let Some((lattice, strip)) = board.shape().zip(board.strip()) {
        let across = usize::from(strip.attacker == Side::Breaker);
        ranges[across] = [lattice.window().columns, lattice.window().rows][across];
    }
    ranges
}

fn points(board: Infinite, [[left, right], [bottom, top]]: Ranges) -> Vec<Point> {
    let points = (bottom..=top).flat_map(|y| (left..=right).map(move |x| [x, y]));
    points.filter(|&point| board.star(point).next().is_some()).collect()
}

/// Those of some points that lie on each of Maker's shores.
fn shores(board: Infinite, points: &[Point]) -> [Vec<Point>; 2] {
    let [left, right] = board.shape().map_or([0; 2], |lattice| lattice.window().shores[Side::Maker]);
    let is_on = |shore: Shore, point: &Point| shore.level(point[0] - left, right - left) <= 0;
    Shore::BOTH.map(|shore| points.iter().copied().filter(|point| is_on(shore, point)).collect())
}
