//! The coordinates of a ball, or of a view of an infinite board. Its edges are named by their ends.

use std::collections::BTreeMap;

use super::Painter;
use crate::model::Claim;
use crate::picture::geometry::{Point, point};
use crate::picture::scene::{Anchor, Colour, Label, Scene, Shape};

const SIZE: f64 = 12.0;

impl Painter<'_> {
    /// Numbers the columns below the board and the rows to its left. With names, each vertex shows its id too.
    pub(super) fn coordinates(&self, scene: &mut Scene) {
        let Some(patch) = self.board.patch().filter(|_| self.has_captions) else { return };
        let (frame, places) = (scene.frame, || patch.points.iter().zip(&self.chart.places));
        let mut labels = Vec::new();
        for axis in 0..2 {
            let mut lines = BTreeMap::<i32, Vec<Point>>::new();
            places()
                .for_each(|(&at, &place)| lines.entry(patch.plane.shown(at)[axis]).or_default().push(place));
            let mut free_from = f64::MIN;
            for (coordinate, middle) in
                lines.into_iter().filter_map(|(at, places)| Some((at, Point::mean(places)?)))
            {
                let (at, anchor) = [
                    (point(middle.x, frame.high.y + SIZE / 2.0), Anchor::Middle),
                    (point(frame.low.x, middle.y), Anchor::End),
                ][axis];
                let label = Label { anchor, ..Label::new(&coordinate.to_string(), at, SIZE, Colour::INK) };
                // Long numbers leave no room for those of every column.
                if axis == 1 || label.frame().low.x > free_from {
                    free_from = label.frame().high.x + SIZE / 2.0;
                    labels.push(label);
                }
            }
        }
        for (&at, &place) in places().filter(|_| self.facts.has_names && self.board.claim() == Claim::Edges) {
            let id = Label::new(&patch.plane.id(at), place + point(5.0, -10.0), 8.0, Colour::INK);
            labels.push(Label { anchor: Anchor::Start, ..id });
        }
        for label in labels {
            scene.frame = scene.frame.joined(label.frame().padded(8.0));
            scene.labels.add(Shape::Text(label));
        }
    }
}
