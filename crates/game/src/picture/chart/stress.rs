//! Stress minimisation by stochastic gradient descent, after Zheng, Pawar and Goodman.
//!
//! Distances in the plane should be close to distances in the graph. Each round takes the pairs of vertices in
//! random order, and moves each pair toward its right distance, by a little less than the round before.
//! A round takes quadratic time on a small component, and linear time on a large one, which keeps few pairs.

use fastrand::Rng;

use crate::base::{NONE, Result, UnionFind};
use crate::model::Board;
use crate::picture::geometry::{Frame, Point, point};
use crate::picture::stop::Stop;

/// In a larger component a vertex heeds only those nearest to it, and some pivots far apart.
const ALL_PAIRS: usize = 500;
const NEAREST: usize = 24;
const PIVOTS: usize = 60;
/// A small component is laid out several times, and the best is kept.
const MOST_TRIES: usize = 16;
const TERMS_FOR_TRIES: usize = 40_000;
/// More terms than this keep one order for all rounds. They outgrow the cache, and shuffling would take most of the time.
const MOST_RESHUFFLED: usize = 200_000;

/// One term of the stress: two vertices, and the distance at which they should lie.
#[derive(Clone, Copy)]
struct Term {
    ends: [u32; 2],
    distance: f32,
    weight: f32,
    /// A pivot stays where it is.
    moves_both: bool,
}

/// Places with edges about 1 long. The components stand in rows, the largest first.
pub fn layout(board: &Board, rng: &mut Rng, stop: Stop) -> Result<Vec<Point>> {
    let count = board.vertex_count();
    let (places, distances) = (vec![Point::default(); count], vec![NONE; count]);
    let mut embedding = Embedding { board, stop, places, distances };
    let components = components(board);
    let mut frames = Vec::new();
    for component in &components {
        embedding.lay_out(component, count, rng)?;
        embedding.turn(component);
        debug_assert!(embedding.points(component).all(|at| at.length().is_finite()));
        frames.push(Frame::around(embedding.points(component)).padded(0.4));
    }
    let area: f64 = frames.iter().map(|frame| frame.size().x * frame.size().y).sum();
    let width = frames.iter().map(|frame| frame.size().x).fold((1.6 * area).sqrt(), f64::max);
    let (mut corner, mut bottom) = (Point::default(), 0f64);
    for (component, frame) in components.iter().zip(frames) {
        if corner.x + frame.size().x > width {
            corner = point(0.0, bottom);
        }
        embedding.map(component, |at| at - frame.low + corner);
        (corner.x, bottom) = (corner.x + frame.size().x, bottom.max(corner.y + frame.size().y));
    }
    Ok(embedding.places)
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

struct Embedding<'a> {
    board: &'a Board,
    stop: Stop<'a>,
    places: Vec<Point>,
    /// Scratch space for a search. Between searches it is all `NONE`.
    distances: Vec<u32>,
}

impl Embedding<'_> {
    /// Lays out one component of a graph with `total` vertices.
    fn lay_out(&mut self, component: &[u32], total: usize, rng: &mut Rng) -> Result<()> {
        let mut terms = self.terms(component);
        let mut best = (f64::INFINITY, Vec::new());
        let tries = (TERMS_FOR_TRIES / (total * component.len())).clamp(1, MOST_TRIES);
        for _ in 0..tries {
            self.map(component, |_| point(rng.f64(), rng.f64()));
            self.descend(&mut terms, rng)?;
            let cost = if tries > 1 { self.cost(&terms) } else { 0.0 };
            if cost < best.0 {
                best = (cost, self.points(component).collect());
            }
        }
        component.iter().zip(best.1).for_each(|(&vertex, at)| self.places[vertex as usize] = at);
        Ok(())
    }

    fn terms(&mut self, component: &[u32]) -> Vec<Term> {
        let term = |ends, distance: u32, multiplicity: f32, moves_both| {
            let distance = distance as f32;
            Term { ends, distance, weight: multiplicity / (distance * distance), moves_both }
        };
        let (mut terms, is_small) = (Vec::new(), component.len() <= ALL_PAIRS);
        for &vertex in component {
            let near = self.nearest(vertex, if is_small { usize::MAX } else { NEAREST }).into_iter().skip(1);
            let near = near.filter(|&(other, _)| !is_small || other < vertex);
            terms.extend(near.map(|(other, distance)| term([vertex, other], distance, 1.0, true)));
        }
        if is_small {
            return terms;
        }
        // Each pivot is the vertex furthest from the others, and stands for the vertices around it.
        let (mut pivot, mut gaps) = (component[0], vec![NONE; self.places.len()]);
        for _ in 0..PIVOTS {
            for (vertex, distance) in self.nearest(pivot, usize::MAX) {
                gaps[vertex as usize] = gaps[vertex as usize].min(distance);
                let multiplicity = (component.len() / PIVOTS).min(distance as usize) as f32;
                terms.extend((distance > 0).then(|| term([vertex, pivot], distance, multiplicity, false)));
            }
            pivot = component.iter().copied().max_by_key(|&vertex| gaps[vertex as usize]).unwrap_or(pivot);
        }
        terms
    }

    /// Up to `most` vertices with their distances from `start`, nearest first.
    fn nearest(&mut self, start: u32, most: usize) -> Vec<(u32, u32)> {
        let (mut found, mut done) = (vec![(start, 0)], 0);
        debug_assert_eq!(self.distances[start as usize], NONE);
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

    fn descend(&mut self, terms: &mut [Term], rng: &mut Rng) -> Result<()> {
        const HALVINGS: u32 = 5;
        // At first every term is met in full. The rate then falls geometrically, over 2^HALVINGS rounds.
        let mut rate = terms.iter().map(|term| 1.0 / f64::from(term.weight)).fold(1.0, f64::max);
        let decay = (0..HALVINGS).fold(0.01 / rate, |ratio, _| ratio.sqrt());
        for round in 0..=1 << HALVINGS {
            self.stop.check()?;
            if round == 0 || terms.len() <= MOST_RESHUFFLED {
                rng.shuffle(terms);
            }
            for term in terms.iter() {
                let [u, v] = term.ends.map(|end| end as usize);
                let gap = self.places[v] - self.places[u];
                let share = (rate * f64::from(term.weight)).min(1.0) / 2.0;
                let step = (gap - gap.unit() * f64::from(term.distance)) * share;
                self.places[u] = self.places[u] + step;
                if term.moves_both {
                    self.places[v] = self.places[v] - step;
                }
            }
            rate *= decay;
        }
        Ok(())
    }

    /// The stress, with a penalty for each crossing if there are few enough edges to count them.
    fn cost(&self, terms: &[Term]) -> f64 {
        let ends = |term: &Term| term.ends.map(|end| self.places[end as usize]);
        let stress = terms.iter().map(|term| {
            let [from, to] = ends(term);
            let error = (to - from).length() - f64::from(term.distance);
            f64::from(term.weight) * error * error
        });
        let edges: Vec<[Point; 2]> =
            terms.iter().filter(|term| term.distance == 1.0).map(ends).take(300).collect();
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
