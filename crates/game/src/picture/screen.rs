//! A picture for a screen that zooms and pans. The screen sets the names itself, so that they keep their size.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::f64::consts::TAU;

use super::chart::{Chart, frame_around};
use super::geometry::{Frame, Point, point};
use super::paint::Painter;
use super::scene::Label;
use super::{Picture, write};
use crate::base::Result;
use crate::explain::{self, Facts, KeyLine, Overlay};
use crate::model::{Board, Claim, Item, Vertex};

/// The longest side of a window on an infinite board, in the picture's units. That is some 10,000 edges.
const LONGEST_WINDOW: f64 = 3200.0;
/// How far the first look at an infinite board reaches each way, and how far its frame lies from a strip.
const SURROUNDINGS: f64 = 260.0;
const MARGIN: f64 = 50.0;

/// What [`Picture::screen`] gives. A rectangle is x, y, width and height in the units of the SVG.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Screen {
    /// The picture without its captions.
    pub svg: String,
    /// The most important come first.
    pub captions: Vec<Caption>,
    /// All that there is to see.
    pub bounds: [f64; 4],
    /// What to look at first: the terminals with Maker's trees or the weak spot, or on an infinite board the last move.
    pub focus: [f64; 4],
    /// What the marks mean.
    pub key: Vec<KeyLine>,
}

/// A text to set at a point, if there is room.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Caption {
    /// One short line.
    pub text: String,
    /// In the units of the SVG.
    pub at: [f64; 2],
    /// For a vertex, the direction in which its edges leave the most room.
    pub way: [f64; 2],
    /// `terminal`, `vertex`, `free`, `maker` or `breaker`.
    pub kind: &'static str,
}

impl Picture<'_> {
    /// The picture for a screen. Of an infinite board it shows the rectangle `window`, if that is given.
    pub fn screen(&self, window: Option<[f64; 4]>) -> Result<Screen> {
        let window = window.map(|[x, y, width, height]| {
            let size = point(width.clamp(0.0, LONGEST_WINDOW), height.clamp(0.0, LONGEST_WINDOW));
            Frame::centred(point(x + width / 2.0, y + height / 2.0), size)
        });
        let explainer = self.explainer()?;
        let (position, board) = (explainer.position, explainer.position.board());
        let endless = position.landmarks(self.last_item()).and_then(|(corners, centre)| {
            let focus = frame_around(board, [centre; 2])?.padded(SURROUNDINGS);
            Some((frame_around(board, corners)?.padded(MARGIN), focus))
        });
        self.paint(window, |painter, whole| {
            let (is_graph, mut facts) = (board.name().is_none(), painter.facts.clone());
            let has_captions = is_graph || board.plane().is_some() && facts.has_names;
            let weak_spot =
                || explainer.forests(Overlay::Forests).filter(|it| it.weak_spot(position).is_some());
            let proof = is_graph.then(|| explainer.forests(Overlay::Trees).or_else(weak_spot)).flatten();
            let proof: Vec<Item> =
                proof.into_iter().flat_map(|it| [it.lists.concat(), it.opening]).flatten().collect();
            let captions = if has_captions { captions(painter, &proof) } else { Vec::new() };
            if is_graph {
                facts = Facts { has_names: false, numbers: Default::default(), ..facts };
            }
            let scene = Painter { facts: &facts, has_captions: false, ..painter }.scene();
            let (bounds, focus) = endless.unwrap_or_else(|| {
                (scene.frame, if is_graph { focus(painter, &proof) } else { scene.frame })
            });
            let [bounds, focus] =
                [bounds, focus].map(|it| [it.low.x, it.low.y, it.size().x, it.size().y].map(f64::round));
            Screen {
                svg: write::svg(&scene),
                captions,
                bounds,
                focus,
                key: explain::key(position, whole, &self.overlays),
            }
        })
    }
}

/// The terminals with some room for ways between them, and the ends of some edges.
fn focus(Painter { board, chart, .. }: Painter, edges: &[Item]) -> Frame {
    let around =
        |vertices: Vec<u32>| Frame::around(vertices.into_iter().map(|vertex| chart.places[vertex as usize]));
    let terminals = board.goal().flatten().copied().collect::<Vec<_>>();
    let ends = edges.iter().flat_map(|edge| board.graph().ends[edge.index()]).chain([terminals[0]]).collect();
    let terminals = around(terminals);
    terminals.padded(terminals.longer_side() / 8.0).joined(around(ends)).padded(MARGIN)
}

/// The terminals, the items that have a text, the vertices of the `proof`, and then the busiest vertices.
fn captions(Painter { board, position, chart, facts, .. }: Painter, proof: &[Item]) -> Vec<Caption> {
    let caption = |text: &str, at: Point, kind| Caption {
        text: Label::line(text),
        at: [at.x, at.y].map(f64::round),
        way: [0.0; 2],
        kind,
    };
    let named = |kind| {
        move |vertex: Vertex| Caption {
            way: widest_gap(board, chart, vertex),
            ..caption(&board.vertex_name(vertex), chart.places[vertex.index()], kind)
        }
    };
    let items = board.items().filter(|_| board.patch().is_none()).filter_map(|item| {
        let name =
            || (facts.has_names && board.claim() == Claim::Edges).then(|| board.item_name(item).to_string());
        let text = facts.numbers.get(&item).map(usize::to_string).or_else(name)?;
        Some(caption(&text, chart.centre(item), position?.owner(item).map_or("free", |side| side.as_str())))
    });
    let mut is_in_proof = vec![false; board.vertex_count()];
    proof
        .iter()
        .flat_map(|edge| board.graph().ends[edge.index()])
        .for_each(|end| is_in_proof[end as usize] = true);
    let terminals: BTreeSet<Vertex> = board.landmarks().collect();
    let mut others: Vec<Vertex> = board.vertices().filter(|vertex| !terminals.contains(vertex)).collect();
    others.sort_by_key(|vertex| Reverse((is_in_proof[vertex.index()], board.adjacency().at(vertex.0).len())));
    let (terminals, others) =
        (terminals.into_iter().map(named("terminal")), others.into_iter().map(named("vertex")));
    terminals.chain(items).chain(others).collect()
}

/// The middle of the widest angle between a vertex's edges.
fn widest_gap(board: &Board, chart: &Chart, vertex: Vertex) -> [f64; 2] {
    let ways = board
        .adjacency()
        .at(vertex.0)
        .iter()
        .map(|arc| chart.places[arc.to as usize] - chart.places[vertex.index()]);
    let mut angles: Vec<f64> = ways.map(|way| way.y.atan2(way.x)).collect();
    angles.sort_by(f64::total_cmp);
    angles.extend(angles.first().map(|first| first + TAU));
    let widest = angles.windows(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
    let middle = widest.map_or(0.0, |gap| gap[0].midpoint(gap[1]));
    [middle.cos(), middle.sin()].map(|length| (10.0 * length).round() / 10.0)
}
