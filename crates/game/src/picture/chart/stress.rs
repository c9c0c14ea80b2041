//! A layout in which distances in the plane are close to distances in the graph.
//!
//! It lowers the stress by stochastic gradient descent: take the pairs of vertices in random order, and
//! move each pair toward its right distance, by a little less in each round.

use fastrand::Rng;

use crate::base::{NONE, Result, UnionFind};
use crate::model::Board;
use crate::picture::geometry::{Frame, Point, point};
use crate::picture::stop::Stop;

/// In a larger component a vertex heeds only those nearest to it, and some landmarks far apart.
const ALL_PAIRS: usize = 500;
const NEAREST: usize = 24;
const LANDMARKS: usize = 60;
/// A small component is laid out several times, and the best is kept.
const MOST_TRIES: usize = 16;
const PULLS_FOR_TRIES: usize = 40_000;
/// More pulls than this keep one order for all rounds. They outgrow the cache, and shuffling would take most of the time.
const MOST_RESHUFFLED: usize = 200_000;

/// A wish for two vertices to lie at some distance.
#[derive(Clone, Copy)]
struct Pull {
    ends: [u32; 2],
    distance: f32,
    weight: f32,
    /// A landmark stays where it is.
    moves_both: bool,
}

/// Places with edges about 1 long. The components stand in rows, the largest first.
pub fn layout(board: &Board, rng: &mut Rng, stop: Stop) -> Result<Vec<Point>> {
    let count = board.vertex_count();
    let mut sheet =
        Sheet { board, stop, places: vec![Point::default(); count], distances: vec![NONE; count] };
    let components = components(board);
    let mut frames = Vec::new();
    for component in &components {
        sheet.lay_out(component, count, rng)?;
        sheet.turn(component);
        frames.push(Frame::around(sheet.points(component)).padded(0.4));
    }
    let area: f64 = frames.iter().map(|frame| frame.size().x * frame.size().y).sum();
    let width = frames.iter().map(|frame| frame.size().x).fold((1.6 * area).sqrt(), f64::max);
    let (mut corner, mut bottom) = (Point::default(), 0f64);
    for (component, frame) in components.iter().zip(frames) {
        if corner.x + frame.size().x > width {
            corner = point(0.0, bottom);
        }
        sheet.map(component, |at| at - frame.low + corner);
        (corner.x, bottom) = (corner.x + frame.size().x, bottom.max(corner.y + frame.size().y));
    }
    Ok(sheet.places)
}

fn components(board: &Board) -> Vec<Vec<u32>> {
    let mut sets = UnionFind::new(board.vertex_count());
    for &[u, v] in &board.graph().ends {
        sets.join(u, v);
    }
    let mut components = vec![Vec::new(); board.vertex_count()];
    board.vertices().for_each(|vertex| components[sets.find(vertex.0) as usize].push(vertex.0));
    components.retain(|component| !component.is_empty());
    components.sort_by_key(|component| std::cmp::Reverse(component.len()));
    components
}

struct Sheet<'a> {
    board: &'a Board,
    stop: Stop<'a>,
    places: Vec<Point>,
    /// Scratch space for a search. Between searches it is all `NONE`.
    distances: Vec<u32>,
}

impl Sheet<'_> {
    /// Lays out one component of a graph with `total` vertices.
    fn lay_out(&mut self, component: &[u32], total: usize, rng: &mut Rng) -> Result<()> {
        let mut pulls = self.pulls(component);
        let mut best = (f64::INFINITY, Vec::new());
        let tries = (PULLS_FOR_TRIES / (total * component.len())).clamp(1, MOST_TRIES);
        for _ in 0..tries {
            self.map(component, |_| point(rng.f64(), rng.f64()));
            self.descend(&mut pulls, rng)?;
            let ugliness = if tries > 1 { self.ugliness(&pulls) } else { 0.0 };
            if ugliness < best.0 {
                best = (ugliness, self.points(component).collect());
            }
        }
        component.iter().zip(best.1).for_each(|(&vertex, at)| self.places[vertex as usize] = at);
        Ok(())
    }

    fn pulls(&mut self, component: &[u32]) -> Vec<Pull> {
        let pull = |ends, distance: u32, voices: f32, moves_both| {
            let distance = distance as f32;
            Pull { ends, distance, weight: voices / (distance * distance), moves_both }
        };
        let (mut pulls, is_small) = (Vec::new(), component.len() <= ALL_PAIRS);
        for &vertex in component {
            let near = self.nearest(vertex, if is_small { usize::MAX } else { NEAREST }).into_iter().skip(1);
            let near = near.filter(|&(other, _)| !is_small || other < vertex);
            pulls.extend(near.map(|(other, distance)| pull([vertex, other], distance, 1.0, true)));
        }
        if is_small {
            return pulls;
        }
        // Each landmark is the vertex furthest from the others, and speaks for the vertices around it.
        let (mut landmark, mut gaps) = (component[0], vec![NONE; self.places.len()]);
        for _ in 0..LANDMARKS {
            for (vertex, distance) in self.nearest(landmark, usize::MAX) {
                gaps[vertex as usize] = gaps[vertex as usize].min(distance);
                let voices = (component.len() / LANDMARKS).min(distance as usize) as f32;
                pulls.extend((distance > 0).then(|| pull([vertex, landmark], distance, voices, false)));
            }
            landmark =
                component.iter().copied().max_by_key(|&vertex| gaps[vertex as usize]).unwrap_or(landmark);
        }
        pulls
    }

    /// Up to `most` vertices with their distances from `start`, nearest first.
    fn nearest(&mut self, start: u32, most: usize) -> Vec<(u32, u32)> {
        let (mut found, mut done) = (vec![(start, 0)], 0);
        self.distances[start as usize] = 0;
        while let Some(&(vertex, distance)) = found.get(done) {
            for arc in self.board.adjacency().at(vertex) {
                if found.len() == most {
                    break;
                } else if self.distances[arc.to as usize] == NONE {
                    self.distances[arc.to as usize] = distance + 1;
                    found.push((arc.to, distance + 1));
                }
            }
            done += 1;
        }
        found.iter().for_each(|&(vertex, _)| self.distances[vertex as usize] = NONE);
        found
    }

    fn descend(&mut self, pulls: &mut [Pull], rng: &mut Rng) -> Result<()> {
        const HALVINGS: u32 = 5;
        // At first every pull is met in full. The rate then falls geometrically, over 2^HALVINGS rounds.
        let mut rate = pulls.iter().map(|pull| 1.0 / f64::from(pull.weight)).fold(1.0, f64::max);
        let decay = (0..HALVINGS).fold(0.01 / rate, |ratio, _| ratio.sqrt());
        for round in 0..=1 << HALVINGS {
            self.stop.check()?;
            if round == 0 || pulls.len() <= MOST_RESHUFFLED {
                rng.shuffle(pulls);
            }
            for pull in pulls.iter() {
                let [u, v] = pull.ends.map(|end| end as usize);
                let gap = self.places[v] - self.places[u];
                let share = (rate * f64::from(pull.weight)).min(1.0) / 2.0;
                let step = (gap - gap.unit() * f64::from(pull.distance)) * share;
                self.places[u] = self.places[u] + step;
                if pull.moves_both {
                    self.places[v] = self.places[v] - step;
                }
            }
            rate *= decay;
        }
        Ok(())
    }

    /// The stress, with a penalty for each crossing if there are few enough edges to count them.
    fn ugliness(&self, pulls: &[Pull]) -> f64 {
        let ends = |pull: &Pull| pull.ends.map(|end| self.places[end as usize]);
        let stress = pulls.iter().map(|pull| {
            let [from, to] = ends(pull);
            let error = (to - from).length() - f64::from(pull.distance);
            f64::from(pull.weight) * error * error
        });
        let edges: Vec<[Point; 2]> =
            pulls.iter().filter(|pull| pull.distance == 1.0).map(ends).take(300).collect();
        let parts = |[a, b]: [Point; 2], [c, d]: [Point; 2]| {
            (b - a).normal().dot(c - a) * (b - a).normal().dot(d - a) < -1e-9
        };
        let pairs = edges.iter().flat_map(|&one| edges.iter().map(move |&other| (one, other)));
        let crossings = pairs.filter(|&(one, other)| parts(one, other) && parts(other, one)).count() / 2;
        stress.sum::<f64>() * (3 + crossings) as f64
    }

    /// Turns a component so that Maker plays from left to right. If the terminals are close, it lies flat.
    fn turn(&mut self, component: &[u32]) {
        let centre = Point::mean(self.points(component)).unwrap_or_default();
        let mut axis = point(0.8, 0.6);
        for _ in 0..30 {
            let offsets = self.points(component).map(|at| at - centre);
            axis = offsets.fold(Point::default(), |sum, offset| sum + offset * offset.dot(axis)).unit();
        }
        let [source, target] = self.board.terminals().each_ref().map(|side| {
            let own: Vec<u32> =
                component.iter().copied().filter(|vertex| side.binary_search(vertex).is_ok()).collect();
            Point::mean(self.points(&own))
        });
        if let Some(way) = source.zip(target).map(|(source, target)| target - source) {
            let reach = self.points(component).map(|at| (at - centre).length()).fold(0.0, f64::max);
            axis = if way.length() > reach { way.unit() } else { axis * way.dot(axis).signum() };
        }
        self.map(component, |at| point((at - centre).dot(axis), (at - centre).dot(axis.normal())));
    }

    fn points(&self, vertices: &[u32]) -> impl Iterator<Item = Point> {
        vertices.iter().map(|&vertex| self.places[vertex as usize])
    }

    fn map(&mut self, vertices: &[u32], mut moved: impl FnMut(Point) -> Point) {
        for &vertex in vertices {
            self.places[vertex as usize] = moved(self.places[vertex as usize]);
        }
    }
}
