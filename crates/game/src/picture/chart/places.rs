//! The places of a graph's vertices: its own coordinates if most have them, and else a layout.

use fastrand::Rng;
use hashbrown::{HashMap, HashSet};

use super::stress;
use crate::base::{Result, bail};
use crate::model::Board;
use crate::picture::geometry::{Frame, Point, point};
use crate::picture::stop::Stop;

/// The most vertices that are laid out. That takes a second or two.
const LARGEST_LAYOUT: usize = 20_000;
/// An outlier lies more than so many times as far from the middle as any inlier.
const OUTLYING: f64 = 20.0;
const FEWEST_INLIERS: usize = 3;

/// Places in the units of a scene. As a rule, discs of this radius around them do not touch.
pub fn of(board: &Board, seed: Option<u64>, radius: f64, stop: Stop) -> Result<Vec<Point>> {
    let mut rng = Rng::with_seed(seed.unwrap_or(0));
    let count = board.vertex_count();
    let places = match seed.is_none().then(|| given(board)).flatten() {
        Some(places) => places,
        None if count <= LARGEST_LAYOUT => stress::layout(board, &mut rng, stop)?,
        None => bail!(
            "too large to lay out: it has {count} vertices, and without coordinates the limit is {LARGEST_LAYOUT}"
        ),
    };
    let (scale, low) = (scale(board, &places, radius), Frame::around(places.iter().copied()).low);
    let mut places: Vec<Point> = places.iter().map(|&at| (at - low) * scale).collect();
    spread(&mut places, 2.0 * radius + 10.0, &mut rng, stop)?;
    Ok(places)
}

/// The file's coordinates, shrunk to about 1, if at least half of the vertices have distinct ones.
fn given(board: &Board) -> Option<Vec<Point>> {
    // Halved, so that differences are finite.
    let own =
        |vertex| board.place(vertex).map(|at| Point::upward(at) * 0.5).filter(|at| (at.x + at.y).is_finite());
    let mut places: Vec<Option<Point>> = board.vertices().map(own).collect();
    pull_in_outliers(places.iter_mut().flatten().collect());
    let frame = Frame::around(places.iter().flatten().copied());
    let side = Some(frame.longer_side()).filter(|side| side.is_normal())?;
    places.iter_mut().flatten().for_each(|at| *at = (*at - frame.low) / side);
    let distinct: HashSet<[i32; 2]> = places.iter().flatten().map(|at| at.square(1e-6)).collect();
    (2 * distinct.len() >= places.len()).then(|| completed(board, &places))
}

/// Moves a few places that lie far beyond all the others straight toward them. They would shrink the rest to a dot.
fn pull_in_outliers(mut places: Vec<&mut Point>) {
    let count = places.len();
    if count <= FEWEST_INLIERS {
        return;
    }
    let mut median = |axis: fn(&Point) -> f64| {
        axis(places.select_nth_unstable_by(count / 2, |a, b| axis(a).total_cmp(&axis(b))).1)
    };
    let middle = point(median(|at| at.x), median(|at| at.y));
    let distance = |at: Point| Frame::around([middle, at]).longer_side();
    places.sort_by(|a, b| distance(**a).total_cmp(&distance(**b)));
    let reach = |inliers: usize| distance(*places[inliers - 1]);
    let is_gap = |&inliers: &usize| reach(inliers) > 0.0 && reach(inliers + 1) > OUTLYING * reach(inliers);
    let Some(inliers) = (count - count.div_ceil(10)..count).find(is_gap) else { return };
    let rim = 2.0 * reach(inliers);
    for at in &mut places[inliers..] {
        **at = middle + (**at - middle) / distance(**at) * rim;
    }
}

/// Puts each vertex that has no place amid its neighbours.
fn completed(board: &Board, given: &[Option<Point>]) -> Vec<Point> {
    let middle = Point::mean(given.iter().flatten().copied()).unwrap_or_default();
    let mut places: Vec<Point> = given.iter().map(|at| at.unwrap_or(middle)).collect();
    let missing: Vec<usize> = (0..given.len()).filter(|&vertex| given[vertex].is_none()).collect();
    for &vertex in (0..50).flat_map(|_| &missing) {
        let neighbours = board.adjacency().at(vertex as u32).iter().map(|arc| places[arc.to as usize]);
        places[vertex] = Point::mean(neighbours).unwrap_or(middle);
    }
    places
}

/// The factor that gives most edges a good length: longer in a dense graph, and shorter in a large one.
fn scale(board: &Board, places: &[Point], radius: f64) -> f64 {
    let length = |&[u, v]: &[u32; 2]| (places[u as usize] - places[v as usize]).length();
    let mut lengths: Vec<f64> =
        board.graph().ends.iter().map(length).filter(|&length| length > 0.0).collect();
    lengths.sort_by(f64::total_cmp);
    let (count, side) = (places.len() as f64, Frame::around(places.iter().copied()).longer_side().max(1e-9));
    let quartile =
        |index: usize| lengths.get(lengths.len() * index / 4).copied().unwrap_or(side / count.sqrt());
    let typical = quartile(1).max(0.8 * quartile(2));
    let density = (lengths.len() as f64 / count / 2.0).clamp(1.0, 3.0);
    let wanted = 2.0 * radius + density * (400.0 / count.sqrt()).clamp(20.0, 80.0);
    // No less room than a close grid of the vertices would take, and no more than a path of them.
    (wanted / typical).clamp(0.8 * wanted * (count.sqrt() - 1.0) / side, wanted * count / side)
}

/// Nudges apart the vertices that would touch.
fn spread(places: &mut [Point], clearance: f64, rng: &mut Rng, stop: Stop) -> Result<()> {
    /// In a heap of vertices, each gives way to only so many from each square.
    const CROWD: usize = 8;
    for _ in 0..(2_000_000 / places.len().max(1)).min(100) {
        stop.check()?;
        let (mut squares, mut has_moved) = (HashMap::<[i32; 2], Vec<usize>>::new(), false);
        for vertex in 0..places.len() {
            let [x, y] = places[vertex].square(clearance);
            let around = (x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| [x, y]));
            for &other in
                around.filter_map(|square| squares.get(&square)).flat_map(|all| all.iter().rev().take(CROWD))
            {
                let gap = places[vertex] - places[other];
                if gap.length() < clearance - 0.5 {
                    let away = (gap + point(rng.f64() - 0.5, rng.f64() - 0.5)).unit();
                    let push = away * ((clearance - gap.length()) / 2.0);
                    (places[vertex], places[other], has_moved) =
                        (places[vertex] + push, places[other] - push, true);
                }
            }
            squares.entry([x, y]).or_default().push(vertex);
        }
        if !has_moved {
            break;
        }
    }
    Ok(())
}
