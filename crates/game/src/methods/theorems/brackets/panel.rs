//! A family's brackets and gates as places in the plane, for its figure.

use super::family::{Brackets, Shore};
use crate::model::grid::{Dart, Grid, Point};
use crate::model::{Family, Side, place};

/// The tail and the head of an edge of length 1, with y growing upward.
type Edge = [[f64; 2]; 2];

/// One bracket, or the gates of one shore.
pub struct Panel {
    pub title: String,
    pub darts: Vec<Edge>,
    /// For gates: a point on the shore, and one that lies straight inland from it.
    pub shore: Option<Edge>,
}

impl Brackets {
    /// The named boards on which the attacker's lattice is drawn, and who attacks there.
    /// The honeycomb is shown as the dual of `tri`, where Breaker crosses upward.
    pub(crate) fn setting(&self) -> (Family, Side) {
        match self.grid {
            Grid::Honeycomb => (Family::Honeycomb, Side::Breaker),
            Grid::Square => (Family::Square, Side::Maker),
            Grid::Triangular => (Family::Tri, Side::Maker),
        }
    }

    pub(crate) fn panels(&self) -> Vec<Panel> {
        let edge = |dart: &Dart| self.edge(*dart);
        let brackets = self.brackets.iter().map(|bracket| Panel {
            title: bracket.name.clone(),
            darts: bracket.darts.iter().map(edge).collect(),
            shore: None,
        });
        brackets.chain(Shore::BOTH.map(|shore| self.gate_panel(shore))).collect()
    }

    /// The listed gates along one period of a shore, which lies at x = 0.
    fn gate_panel(&self, shore: Shore) -> Panel {
        let x_at = |level| shore.level(level, 0);
        let deepest = self.gates.iter().map(|gate| gate.level).max().unwrap_or(0);
        let darts = (1..=deepest).flat_map(|level| self.grid.darts_from(x_at(level)));
        let is_shown = |dart: &Dart| self.is_gate(shore, 0, *dart);
        let name = match (self.grid, shore) {
            (Grid::Honeycomb, Shore::Left) => "bottom",
            (Grid::Honeycomb, Shore::Right) => "top",
            _ => shore.name(),
        };
        // On the honeycomb, the point of a shore that lies furthest inland is the one with an edge that way.
        let y = i32::from(shore == Shore::Right);
        Panel {
            title: format!("{name} gates"),
            darts: darts.filter(is_shown).map(|dart| self.edge(dart)).collect(),
            shore: Some([self.place([0, y]), self.place([x_at(2), y])]),
        }
    }

    /// Each edge of the lattice that lies within `reach` steps of the origin in x and y.
    pub(crate) fn lattice(&self, reach: i32) -> Vec<Edge> {
        let points = (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| [x, y]));
        let darts = points.flat_map(|point| self.grid.star(point)).filter(|dart| dart.tail < dart.head);
        darts.map(|dart| self.edge(dart)).collect()
    }

    fn edge(&self, dart: Dart) -> Edge {
        [dart.tail, dart.head].map(|end| self.place(end))
    }

    fn place(&self, point: Point) -> [f64; 2] {
        let [x, y] = place(self.setting().0, point);
        if self.grid == Grid::Honeycomb { [y, x] } else { [x, y] }
    }
}
