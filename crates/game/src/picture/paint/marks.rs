//! What an item bears at its centre: a name or a number, a verdict, a ring.

use super::Painter;
use crate::model::{Claim, Item};
use crate::picture::chart::Style;
use crate::picture::geometry::{Figure, Frame, Point, point};
use crate::picture::scene::{Colour, Label, Pen, Scene, Shape};

const WINNING: Pen = Pen::line(Colour::ON_LIGHT, 1.2).filled(Colour::GLOW);
const UNDECIDED: Pen = Pen::line(Colour::INK, 1.0).dashed(1.0, 2.4).filled(Colour::PAPER);

impl Painter<'_> {
    pub(super) fn marks(&self, scene: &mut Scene) {
        let size = self.text_size();
        for item in self.board.items() {
            let extent = self.badge(scene, item, size);
            let mut around = |gap: f64, pen: Pen| {
                let least = if self.board.claim() == Claim::Edges { 6.5 } else { self.chart.radius };
                let least = Frame::around([self.chart.centre(item)]).padded(least);
                scene.labels.add(pen.draw([pill(extent.map_or(least, |own| own.joined(least)).padded(gap))]));
            };
            if self.facts.owed.contains_key(&item) {
                around(2.5, Pen::line(Colour::INK, 1.6).dashed(2.0, 3.6));
            }
            if let Some(side) = self.owner(item).filter(|_| self.facts.last == Some(item)) {
                if extent.is_some() {
                    around(2.5, Pen::line(Colour::of(side), 1.8));
                } else {
                    let dot = Pen::line(Colour::of(side), 2.5).filled(Colour::PAPER);
                    let outline = Frame::around([self.chart.centre(item)]).padded(5.0).corners();
                    scene.labels.add(dot.draw([Figure::Polygon(outline.into())]));
                }
            }
        }
    }

    /// A band along each edge of the carrier, or a ring within each of its vertices.
    pub(super) fn carrier(&self, scene: &mut Scene) {
        let Some((_, items)) = &self.facts.carrier else { return };
        if self.board.claim() == Claim::Edges {
            let routes = items.iter().map(|edge| self.chart.routes[edge.index()]);
            scene.ground.add(Pen::line(Colour::ONE, 7.0).draw(routes));
        } else {
            let rings = items.iter().map(|&item| Figure::Disc(self.chart.centre(item), self.chart.radius));
            scene.labels.add(Pen::line(Colour::ONE, 3.0).draw(rings));
        }
    }

    pub(super) fn text(&self, item: Item) -> Option<String> {
        let number = self.facts.numbers.get(&item).map(usize::to_string);
        // An edge that is named by its ends has no room for that, so the vertices bear their ids.
        let is_named =
            self.facts.has_names && (self.board.patch().is_none() || self.board.claim() == Claim::Vertices);
        number.or_else(|| is_named.then(|| self.board.item_name(item).to_string()))
    }

    /// One size for all, at which the longest text fits between its neighbours.
    fn text_size(&self) -> f64 {
        let (largest, room) = match self.chart.style {
            Style::Hex(_) => (14.0, 28.0),
            Style::Graph if self.board.claim() == Claim::Vertices => (12.0, 23.0),
            Style::Graph => (11.0, 60.0),
            Style::Lattice => (11.0, 24.0),
        };
        let width = |text: String| Label::new(&text, Point::default(), 1.0, Colour::INK).frame().size().x;
        let widest = self.board.items().filter_map(|item| self.text(item)).map(width).fold(1.0, f64::max);
        ((2.0 * room / widest).floor() / 2.0).clamp(7.0, largest)
    }

    /// Draws an item's text and verdict, and returns the room that they take.
    fn badge(&self, scene: &mut Scene, item: Item, size: f64) -> Option<Frame> {
        let (centre, owner, moves) = (self.chart.centre(item), self.owner(item), &self.facts.moves);
        let (wins, is_undecided) = (moves.wins(item), moves.is_undecided(item));
        let is_edge = self.board.claim() == Claim::Edges;
        let Some(text) = self.text(item).or_else(|| is_undecided.then(|| "?".into())) else {
            let dot = wins.then(|| Frame::around([centre]).padded(if is_edge { 6.0 } else { 8.0 }))?;
            scene.labels.add(WINNING.draw([pill(dot)]));
            return Some(dot);
        };
        let (pen, colour) = match owner {
            Some(side) => (Pen::solid(Colour::of(side)), Colour::on(side)),
            None if wins => (WINNING, Colour::ON_LIGHT),
            None if is_undecided => (UNDECIDED, Colour::INK),
            None => (Pen::solid(if is_edge { Colour::PAPER } else { Colour::CELL }), Colour::INK),
        };
        let label = Label::new(&text, centre, size, colour);
        let is_plain = owner.is_none() && !wins && !is_undecided;
        let height = size + if is_plain { 1.0 } else { 6.0 };
        let width = label.frame().size().x + if is_plain { 2.0 } else { 6.0 };
        let extent = Frame::centred(centre, point(width.max(height), height));
        // A stone or a cell is ground enough, if the text fits it.
        if is_edge || wins || is_undecided || label.frame().size().x > 2.0 * self.chart.radius {
            scene.labels.add(pen.draw([pill(extent)]));
        }
        scene.labels.add(Shape::Text(label));
        Some(extent)
    }
}

/// A pill, or a disc if the frame is a square.
pub(super) fn pill(frame: Frame) -> Figure {
    let size = frame.size();
    if size.x < size.y + 0.01 { Figure::Disc(frame.centre(), size.y / 2.0) } else { Figure::Pill(frame) }
}
