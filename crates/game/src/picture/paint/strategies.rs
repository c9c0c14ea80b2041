//! Why a side wins: trees, parts and forests, pairs, brackets, and Maker's cluster with its open edges.

use std::collections::{BTreeMap, BTreeSet};

use super::board::band;
use super::marks::pill;
use super::{FIRST, Painter, SECOND};
use crate::methods::lehman::ForestProof;
use crate::methods::theorems::brackets::{Component, Security};
use crate::model::{Item, Position, Side};
use crate::picture::geometry::{Figure, Frame, Point, Route, point};
use crate::picture::scene::{Colour, Label, Pen, Scene, Shape};

/// The width of the cloud around a part or a component.
const CLOUD: f64 = 24.0;

/// Lists differ both in colour and in dashes, and those past the fourth in the mix of the two.
fn pen_of_list(index: usize) -> Pen {
    let colour = [Colour::ONE, Colour::TWO, Colour::THREE, Colour::FOUR][index % 4];
    let dashes = [FIRST.dashes, SECOND.dashes, Some([0.1, 6.0]), Some([11.0, 7.0])][(index + index / 4) % 4];
    Pen { dashes, ..Pen::line(colour, FIRST.width) }
}

impl Painter<'_> {
    pub(super) fn strategies(&self, scene: &mut Scene) {
        let [cluster, open] = &self.facts.cluster;
        let cloud = cluster.iter().map(|&edge| self.chart.stroke(Side::Maker, edge));
        scene.ground.add(Pen::line(Colour::pale(Side::Maker), CLOUD).draw(cloud));
        if self.facts.proof.is_none() && self.facts.security.is_none() {
            self.trace(scene, FIRST, Side::Maker, open);
        }
        if let Some(proof) = &self.facts.proof {
            if proof.winner == Side::Breaker {
                self.parts(scene, proof);
            }
            for (index, list) in proof.lists.iter().enumerate() {
                self.trace(scene, pen_of_list(index), Side::Maker, list);
            }
        }
        if let Some((defender, security)) = &self.facts.security {
            self.security(scene, *defender, security);
        }
        self.pairs(scene);
        for (&item, &side) in &self.facts.owed {
            let stroke = [self.chart.stroke(side, item)];
            match self.facts.mending.iter().find(|&&(mending, _)| mending == item) {
                Some(&(_, list)) => {
                    scene.overlay.add(Pen::line(Colour::soft(side), 9.0).draw(stroke));
                    scene.overlay.add(pen_of_list(list).draw(stroke));
                }
                None => scene.overlay.add(Pen::line(Colour::soft(side), 6.0).draw(stroke)),
            }
        }
    }

    /// Draws free edges as `side` would, on paper that hides their thin lines between the dashes.
    fn trace(&self, scene: &mut Scene, pen: Pen, side: Side, items: &[Item]) {
        let routes = || items.iter().map(|&item| self.chart.stroke(side, item));
        if pen.dashes.is_some() {
            scene.overlay.add(Pen::line(Colour::PAPER, 2.0).draw(routes()));
        }
        scene.overlay.add(pen.draw(routes()));
    }

    /// A cloud around each of Breaker's parts: what is joined by Maker's edges and by those that he lets her have.
    fn parts(&self, scene: &mut Scene, proof: &ForestProof) {
        let (ends, chart) = (&self.board.graph().ends, self.chart);
        let is_between =
            |item| proof.lists.iter().chain([&proof.opening]).any(|list| list.binary_search(&item).is_ok());
        let is_inner = |&item: &Item| self.owner(item) != Some(Side::Breaker) && !is_between(item);
        let Some(mut parts) = self.position.map(Position::maker_components) else { return };
        for item in self.board.items().filter(is_inner) {
            parts.join(ends[item.index()][0], ends[item.index()][1]);
        }
        let mut clouds = BTreeMap::<u32, Vec<Figure>>::new();
        let mut is_covered = vec![false; chart.places.len()];
        for item in self.board.items().filter(is_inner) {
            let [u, v] = ends[item.index()];
            clouds.entry(parts.find(u)).or_default().push(chart.routes[item.index()].into());
            (is_covered[u as usize], is_covered[v as usize]) = (true, true);
        }
        let poles: Vec<u32> = self.board.poles().map(|pole| parts.find(pole)).collect();
        for (pole, shore) in poles.iter().zip(&chart.shores) {
            clouds.entry(*pole).or_default().extend(band(shore));
        }
        for (vertex, &at) in (0..).zip(&chart.places).filter(|&(vertex, _)| !is_covered[vertex as usize]) {
            clouds.entry(parts.find(vertex)).or_default().push(Figure::Line(vec![at, at]));
        }
        let poles = BTreeSet::from_iter(poles);
        for (part, figures) in clouds {
            let (of_terminal, of_others) = ((Colour::pale(Side::Maker), CLOUD + 4.0), (Colour::CELL, CLOUD));
            let (colour, width) = if poles.contains(&part) { of_terminal } else { of_others };
            scene.ground.add(Pen::line(Colour::FREE, width + 2.0).draw(figures.iter().cloned()));
            scene.ground.add(Pen::line(colour, width).draw(figures));
        }
    }

    /// A tie between the middles of each two paired edges. One that would pass over a vertex curves around it.
    fn pairs(&self, scene: &mut Scene) {
        let ends = || self.facts.pairs.iter().map(|pair| pair.map(|item| self.chart.centre(item)));
        let is_long = |[from, to]: [Point; 2]| from.x == to.x || from.y == to.y;
        let ties = ends().map(|ends| Route::bent(ends, if is_long(ends) { -12.0 } else { 0.0 }));
        scene.overlay.add(Pen { width: 2.5, ..FIRST }.draw(ties));
        scene.overlay.add(Pen::solid(Colour::ONE).draw(ends().flatten().map(|at| Figure::Disc(at, 3.5))));
    }

    /// Each component lies in a cloud. Its walls and its bracket or gates, drawn as the defender would
    /// claim them, close a fence around it.
    fn security(&self, scene: &mut Scene, defender: Side, security: &Security) {
        let (attacker, components) = (defender.opponent(), security.components());
        let all = |list: fn(&Component) -> &[Item]| components.iter().flat_map(list).copied();
        let strokes = |side, list| all(list).map(move |item| self.chart.stroke(side, item));
        scene.ground.add(Pen::line(Colour::pale(attacker), CLOUD).draw(strokes(attacker, Component::edges)));
        scene.ground.add(Pen::line(Colour::soft(defender), 15.0).draw(strokes(defender, Component::walls)));
        for component in components {
            let pen = if component.is_floating() { FIRST } else { SECOND };
            self.trace(scene, pen, defender, component.exits());
            self.bracket_name(scene, attacker, component);
        }
    }

    /// Names a bracket at the component's vertex that is nearest to it.
    fn bracket_name(&self, scene: &mut Scene, attacker: Side, component: &Component) -> Option<()> {
        let middle = Point::mean(component.exits().iter().map(|&item| self.chart.centre(item)))?;
        let ends = component.edges().iter().flat_map(|&item| self.chart.stroke(attacker, item).outline());
        let at = ends.min_by_key(|&at| (at - middle).length().round() as i64)?;
        let label = Label::new(component.bracket()?, at, 10.0, Colour::ONE);
        let frame = Frame::centred(at, point((label.frame().size().x + 7.0).max(17.0), 17.0));
        scene.labels.add(Pen::line(Colour::ONE, 1.5).filled(Colour::PAPER).draw([pill(frame)]));
        scene.labels.add(Shape::Text(label));
        Some(())
    }
}
