//! The edges and vertices of any board but Hex.

use super::Painter;
use crate::model::{Claim, Item, Side, Vertex};
use crate::picture::chart::{Dual, Style, captions};
use crate::picture::geometry::{Figure, Frame, Point, Route, point};
use crate::picture::scene::{Colour, Pen, Scene, Shape, Tag};

const FREE: Pen = Pen::line(Colour::FREE, 1.5);
const CUT: Pen = Pen::line(Colour::FAINT, 1.5).dashed(2.0, 4.0);
const CLAIMED_WIDTH: f64 = 7.0;
/// In a larger graph only the terminals are named, unless names are asked for.
const MOST_CAPTIONS: usize = 100;

impl Painter<'_> {
    /// A band behind each set of terminals, or in a large graph a halo that helps to find each of them.
    pub(super) fn shores(&self, scene: &mut Scene) {
        let radius = (scene.frame.longer_side() / 60.0).max(20.0);
        if self.has_captions
            && self.chart.shores.is_empty()
            && self.board.vertex_count() > MOST_CAPTIONS
            && self.board.patch().is_none()
        {
            let halos =
                self.board.landmarks().map(|vertex| Figure::Disc(self.chart.places[vertex.index()], radius));
            scene.ground.add(Pen::solid(Colour::soft(Side::Maker)).draw(halos));
            scene.frame = scene.frame.padded(radius);
        }
        let breakers = self.chart.dual.iter().map(|dual| (Side::Breaker, &dual.shores));
        for (side, shores) in breakers.chain([(Side::Maker, &self.chart.shores)]) {
            let bands = shores.iter().flat_map(|shore| band(shore));
            scene.ground.add(Pen::line(Colour::pale(side), 24.0).draw(bands));
        }
    }

    /// A glow behind the winning path or cut, with a rim that shows without colour.
    pub(super) fn finish(&self, scene: &mut Scene) {
        let Some(finish) = &self.facts.finish else { return };
        let chart = self.chart;
        let mut lines: Vec<Route> = finish.path.iter().map(|&edge| chart.routes[edge as usize]).collect();
        let mut discs = Vec::new();
        for &item in &finish.items {
            match (self.board.claim(), self.owner(item)) {
                (Claim::Vertices, _) => discs.push((chart.centre(item), chart.radius + 6.0)),
                (_, Some(Side::Maker)) => {}
                _ if chart.dual.is_some() => lines.push(chart.stroke(Side::Breaker, item)),
                _ => discs.push((chart.centre(item), 14.0)),
            }
        }
        for (colour, rim) in [(Colour::TWO, 1.0), (Colour::GLOW, 0.0)] {
            scene.ground.add(Pen::line(colour, 21.0 + 2.0 * rim).draw(lines.iter().copied()));
            let discs = discs.iter().map(|&(at, radius)| Figure::Disc(at, radius + rim));
            scene.ground.add(Pen::solid(colour).draw(discs));
        }
    }

    pub(super) fn graph(&self, scene: &mut Scene) {
        match self.board.claim() {
            Claim::Edges => self.edges(scene),
            Claim::Vertices => self.links(scene),
        }
        match self.chart.style {
            Style::Lattice => self.dots(scene),
            _ => self.vertices(scene),
        }
        self.chart.dual.iter().for_each(|dual| self.dual(scene, dual));
        if self.has_captions && self.board.family_name().is_none() && self.board.patch().is_none() {
            self.captions(scene);
        }
    }

    fn edges(&self, scene: &mut Scene) {
        let chart = self.chart;
        let free = if chart.dual.is_some() { Pen::line(Colour::soft(Side::Maker), 1.5) } else { FREE };
        scene.items.usual = free;
        for item in self.board.items() {
            let route = chart.routes[item.index()];
            let claimed = |side, width| Pen::line(Colour::of(side), width).draw([chart.stroke(side, item)]);
            let shapes = match self.owner(item) {
                None => vec![free.draw([route])],
                Some(side) if self.position.is_some_and(|position| position.blues(item) > 1) => {
                    vec![claimed(side, CLAIMED_WIDTH + 4.0), Pen::line(Colour::PAPER, 3.0).draw([route])]
                }
                Some(side) if chart.dual.is_some() => vec![claimed(side, CLAIMED_WIDTH)],
                Some(Side::Maker) => vec![claimed(Side::Maker, CLAIMED_WIDTH - 1.0)],
                // A name or a number stands in for the bar.
                Some(Side::Breaker) if self.text(item).is_some() => vec![CUT.draw([route])],
                Some(Side::Breaker) => vec![CUT.draw([route]), claimed(Side::Breaker, CLAIMED_WIDTH - 2.0)],
            };
            scene.items.add_tagged(self.tag(item), shapes);
        }
    }

    /// The edges of the vertex game: Maker's between her vertices, and of no use at Breaker's.
    fn links(&self, scene: &mut Scene) {
        let state = |ends: &[u32; 2]| match ends.map(|end| self.owner(Item::at(end))) {
            [Some(Side::Maker), Some(Side::Maker)] => Some(Side::Maker),
            owners => Some(Side::Breaker).filter(|&side| owners.contains(&Some(side))),
        };
        let makers = Pen::line(Colour::of(Side::Maker), 4.0);
        for (wanted, pen) in [(Some(Side::Breaker), CUT), (None, FREE), (Some(Side::Maker), makers)] {
            let edges = self.board.graph().ends.iter().zip(&self.chart.routes);
            let routes = edges.filter(|(ends, _)| state(ends) == wanted).map(|(_, &route)| route);
            scene.ground.add(pen.draw(routes));
        }
    }

    /// The vertices of a lattice, as few shapes.
    fn dots(&self, scene: &mut Scene) {
        let (chart, makers) = (self.chart, Pen::solid(Colour::of(Side::Maker)));
        let dot = |vertex: Vertex, radius| Figure::Disc(chart.places[vertex.index()], radius);
        let (terminals, inner): (Vec<_>, Vec<_>) =
            self.board.vertices().partition(|&v| self.terminal_set(v).is_some());
        let pen = if chart.dual.is_some() { makers } else { Pen::solid(Colour::INK) };
        scene.vertices.add(pen.draw(inner.into_iter().map(|vertex| dot(vertex, chart.radius))));
        let terminal = |vertex| if chart.shores.is_empty() { self.outline(vertex) } else { dot(vertex, 6.0) };
        scene.vertices.add(makers.draw(terminals.into_iter().map(terminal)));
    }

    fn dual(&self, scene: &mut Scene, dual: &Dual) {
        let free = self.board.items().filter(|&item| self.owner(item).is_none());
        let free = free.map(|item| dual.routes[item.index()]);
        scene.ground.add(Pen::line(Colour::soft(Side::Breaker), 1.5).dashed(1.5, 3.5).draw(free));
        scene.ground.add(Pen::line(Colour::of(Side::Breaker), 2.5).draw(dual.notches.iter().copied()));
        let hollow = Pen::line(Colour::of(Side::Breaker), 2.2).filled(Colour::PAPER);
        scene.vertices.add(hollow.draw(dual.places.iter().map(|&at| Figure::Disc(at, 4.9))));
    }

    fn vertices(&self, scene: &mut Scene) {
        for vertex in self.board.vertices() {
            let (item, outline) = (Item::at(vertex.0), [self.outline(vertex)]);
            let id = Some(self.board.vertex_id(vertex).into_owned());
            let tag = Tag { item: None, vertex: id, centre: self.chart.places[vertex.index()] };
            if self.terminal_set(vertex).is_some() {
                scene.vertices.add_tagged(tag, vec![Pen::solid(Colour::of(Side::Maker)).draw(outline)]);
            } else if self.board.claim() == Claim::Edges {
                let hollow = Pen::line(Colour::INK, 1.8).filled(Colour::PAPER);
                scene.vertices.add_tagged(tag, vec![hollow.draw(outline)]);
            } else {
                let pen =
                    self.owner(item).map_or(FREE.filled(Colour::CELL), |side| Pen::solid(Colour::of(side)));
                scene.items.add_tagged(Tag { item: self.tag(item).item, ..tag }, vec![pen.draw(outline)]);
            }
        }
    }

    fn captions(&self, scene: &mut Scene) {
        let names_all = self.facts.has_names || self.board.vertex_count() <= MOST_CAPTIONS;
        let others = self.board.vertices().filter(|&vertex| names_all && self.terminal_set(vertex).is_none());
        let named: Vec<Vertex> = self.board.landmarks().chain(others).collect();
        for label in captions(self.board, self.chart, &named) {
            scene.frame = scene.frame.joined(label.frame().padded(8.0));
            scene.labels.add(Shape::Text(label));
        }
    }

    /// 0 for a source or a site that stands out, and 1 for a target.
    fn terminal_set(&self, vertex: Vertex) -> Option<usize> {
        let side = self.board.terminals().iter().position(|side| side.binary_search(&vertex.0).is_ok());
        side.or((self.board.is_site(vertex.0) && !self.board.is_all_sites()).then_some(0))
    }

    /// A square for a source or a site, a diamond for a target, and else a disc.
    fn outline(&self, vertex: Vertex) -> Figure {
        let (at, half) = (self.chart.places[vertex.index()], self.chart.radius.clamp(8.0, 12.0));
        match self.terminal_set(vertex) {
            Some(0) => Figure::Polygon(Frame::around([at]).padded(half).corners().into()),
            Some(_) => {
                let ways = [point(0.0, -1.0), point(1.0, 0.0), point(0.0, 1.0), point(-1.0, 0.0)];
                Figure::Polygon(ways.map(|way| at + way * (1.4 * half)).into())
            }
            None => Figure::Disc(at, self.chart.radius),
        }
    }
}

/// A line through the points, in pieces short enough for TeX. A lone point gets a line of no length.
pub(super) fn band(points: &[Point]) -> impl Iterator<Item = Figure> {
    const PIECE: usize = 16;
    let is_straight =
        |axis: fn(&Point) -> f64| points.iter().all(|at| (axis(at) - axis(&points[0])).abs() < 0.01);
    let corners: Vec<Point> = if is_straight(|at| at.x) || is_straight(|at| at.y) {
        points.first().into_iter().chain(points.last()).copied().collect()
    } else {
        points.into()
    };
    let starts = (0..corners.len().saturating_sub(1)).step_by(PIECE);
    starts.map(move |start| Figure::Line(corners[start..corners.len().min(start + PIECE + 1)].into()))
}
