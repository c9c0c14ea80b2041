//! A table of brackets: a panel for each bracket, and one for the gates of each shore.

use super::{FIRST, SECOND};
use crate::base::Result;

use crate::model::{Brackets, Dart, Grid, Shore, Side};
use crate::picture::chart::crossing;
use crate::picture::check_size;
use crate::picture::geometry::{Figure, Frame, Point, point};
use crate::picture::scene::{Colour, Label, Pen, Scene, Shape};

/// The room between panels, and that below each for its title.
const GAP: f64 = 14.0;
const TITLE: f64 = 24.0;

/// One bracket, or the gates of one shore.
struct Panel {
    title: String,
    darts: Vec<Dart>,
    /// For gates: from a point on the shore to one that lies straight inland.
    inland: Option<Dart>,
}

pub fn table(brackets: &Brackets) -> Result<Scene> {
    let grid = brackets.grid;
    let (attacker, unit) = if grid == Grid::Honeycomb { (Side::Breaker, 30.0) } else { (Side::Maker, 44.0) };
    let plane = Plane { grid, attacker, unit };
    let panels = brackets.brackets.iter().cloned();
    let panels = panels.map(|bracket| Panel { title: bracket.name, darts: bracket.darts, inland: None });
    let panels: Vec<Panel> = panels.chain(Shore::BOTH.map(|shore| plane.gates(brackets, shore))).collect();
    let extents: Vec<Frame> = panels.iter().map(|panel| plane.extent(panel)).collect();
    let sizes = extents.iter().map(|extent| extent.size());
    let size = Frame::around(sizes).high + point(30.0, 30.0);
    let furthest = extents.iter().fold(Frame::default(), |all, &extent| all.joined(extent)).longer_side();
    // A step in x or y is at least half an edge.
    let reach = (2.0 * (furthest + size.length()) / unit) as i32;
    let darts = (-reach..=reach).flat_map(|x| (-reach..=reach).flat_map(move |y| grid.star([x, y])));
    let lattice: Vec<_> = darts.filter(|dart| dart.tail < dart.head).map(|dart| plane.ends(dart)).collect();
    check_size(panels.len() * (3.0 * size.x * size.y / (unit * unit)) as usize, "edges")?;

    let columns =
        (3..=6).rev().min_by_key(|&columns| panels.len().next_multiple_of(columns) + columns.abs_diff(4));
    let columns = columns.unwrap_or(4).max(panels.len().isqrt());
    let title = format!("{} brackets, and the gates of each shore", panels.len() - 2);
    let mut scene = Scene { title, ..Scene::default() };
    for (index, (panel, extent)) in panels.iter().zip(extents).enumerate() {
        let [column, row] = [index % columns, index / columns].map(|at| at as f64);
        let corner = point(column * (size.x + GAP), row * (size.y + TITLE + GAP));
        let frame = Frame { low: corner, high: corner + size };
        plane.panel(&mut scene, panel, &lattice, frame, frame.centre() - extent.centre());
        let label =
            Label::new(&panel.title, point(frame.centre().x, frame.high.y + 0.6 * TITLE), 14.0, Colour::INK);
        scene.frame = scene.frame.joined(frame).joined(label.frame());
        scene.labels.add(Shape::Text(label));
    }
    scene.frame = scene.frame.padded(10.0);
    Ok(scene)
}

/// The attacker's lattice as it is drawn. The honeycomb is shown as the dual of `tri`, which Breaker crosses upward.
struct Plane {
    grid: Grid,
    attacker: Side,
    /// The length of an edge.
    unit: f64,
}

impl Plane {
    fn ends(&self, dart: Dart) -> [Point; 2] {
        let turned = |[x, y]: [f64; 2]| if self.attacker == Side::Breaker { [y, x] } else { [x, y] };
        [dart.tail, dart.head].map(|end| Point::upward(turned(self.grid.place(end))) * self.unit)
    }

    /// The listed gates along one period of a shore, which lies at x = 0.
    fn gates(&self, brackets: &Brackets, shore: Shore) -> Panel {
        let deepest = brackets.gates.iter().map(|gate| gate.level).max().unwrap_or(0);
        let darts = (1..=deepest).flat_map(|level| self.grid.darts_from(shore.level(level, 0)));
        let name =
            if self.attacker == Side::Breaker { ["bottom", "top"][shore as usize] } else { shore.name() };
        // On the honeycomb, the point of a shore that lies furthest inland is the one with an edge that way.
        let y = i32::from(shore == Shore::Right);
        Panel {
            title: format!("{name} gates"),
            darts: darts.filter(|&dart| brackets.is_gate(shore, 0, dart)).collect(),
            inland: Some(Dart { tail: [0, y], head: [shore.level(2, 0), y] }),
        }
    }

    fn extent(&self, panel: &Panel) -> Frame {
        let darts = panel.darts.iter().map(|&dart| self.ends(dart));
        let shore = panel.inland.map(|way| self.ends(way)).map(|[start, inland]| start.toward(inland, -0.1));
        Frame::around(darts.flat_map(|dart| [dart, crossing(self.grid, dart)]).flatten().chain(shore))
    }

    /// Draws what of the plane lies within `frame` once it is moved by `shift`.
    fn panel(&self, scene: &mut Scene, panel: &Panel, lattice: &[[Point; 2]], frame: Frame, shift: Point) {
        let moved = |ends: [Point; 2]| ends.map(|end| end + shift);
        let line = |ends: [Point; 2]| Figure::Line(ends.into());
        if let Some([start, inland]) = panel.inland.map(|way| moved(self.ends(way))) {
            let way = (inland - start).unit();
            let onto_shore = |corner: Point| corner - way * ((corner - start).dot(way) - 8.0).max(0.0);
            let shore = Figure::Polygon(frame.corners().map(onto_shore).into());
            scene.ground.add(Pen::solid(Colour::pale(self.attacker)).draw([shore]));
        }
        for side in [Side::Breaker, Side::Maker] {
            let own = |&edge| if side == self.attacker { edge } else { crossing(self.grid, edge) };
            let edges = lattice.iter().map(own).filter_map(|edge| frame.clip(moved(edge)));
            let pen = Pen::line(Colour::soft(side), 1.0);
            let pen = if side == Side::Breaker { pen.dashed(1.0, 3.0) } else { pen };
            scene.ground.add(pen.draw(edges.map(line)));
        }
        scene.ground.add(Pen::line(Colour::FREE, 1.0).draw([Figure::Polygon(frame.corners().into())]));

        let darts = || panel.darts.iter().map(|&dart| moved(self.ends(dart)));
        let (fence, colour) =
            (if panel.inland.is_some() { SECOND } else { FIRST }, Colour::of(self.attacker));
        scene.items.add(fence.draw(darts().map(|dart| line(crossing(self.grid, dart)))));
        let shaft = |[tail, head]: [Point; 2]| line([tail, tail.toward(head, 0.7)]);
        scene.overlay.add(Pen::line(colour, 2.0).draw(darts().map(shaft)));
        scene.overlay.add(Pen::solid(colour).draw(darts().map(arrowhead)));
        let tail =
            Pen::line(colour, 2.0).filled(if self.attacker == Side::Maker { colour } else { Colour::PAPER });
        scene.vertices.add(tail.draw(darts().map(|[tail, _]| Figure::Disc(tail, 3.5))));
    }
}

fn arrowhead([tail, head]: [Point; 2]) -> Figure {
    let (way, tip) = ((head - tail).unit(), tail.toward(head, 0.9));
    let (base, aside) = (tip - way * 8.0, way.normal() * 3.6);
    Figure::Polygon(vec![tip, base + aside, base - aside])
}
