//! Turns a chart and the facts of a position, or a table of brackets, into a scene.

mod board;
mod coordinates;
mod hex;
mod marks;
mod network;
mod strategies;
mod table;

pub use table::table;

use super::chart::{Chart, Style};
use super::scene::{Colour, Pen, Scene, Tag};
use crate::explain::Facts;
use crate::model::{Board, Item, Position, Side};

/// The first of two kinds of edge is solid and the second dashed, so that they differ without colour.
const FIRST: Pen = Pen::line(Colour::ONE, 3.5);
const SECOND: Pen = Pen::line(Colour::TWO, 3.5).dashed(3.0, 6.5);

/// Paints a board, with the position on it if there is one.
#[derive(Clone, Copy)]
pub struct Painter<'a> {
    pub title: &'a str,
    pub board: &'a Board,
    pub position: Option<&'a Position>,
    pub chart: &'a Chart,
    pub facts: &'a Facts,
    /// Whether to write the names and coordinates of vertices.
    pub has_captions: bool,
}

/// What a picture shows, for those who cannot see it.
pub fn title(board: &Board, position: Option<&Position>) -> String {
    let size = || format!("A graph with {} vertices and {} edges", board.vertex_count(), board.edge_count());
    let board = board.family_name().map_or_else(size, |name| name.to_string());
    let Some(position) = position else { return board };
    match position.winner() {
        Some(winner) => format!("{board}: {winner} has won"),
        None => format!("{board}: {} to move", position.to_move()),
    }
}

impl Painter<'_> {
    pub fn scene(&self) -> Scene {
        let mut scene = Scene { title: self.title.into(), ..Scene::default() };
        if let Style::Hex(hex) = self.chart.style {
            self.hex(&mut scene, hex);
        } else {
            scene.frame = self.chart.frame().padded(self.chart.radius + 14.0);
            self.shores(&mut scene);
            self.network(&mut scene);
            self.strategies(&mut scene);
            self.finish(&mut scene);
            self.graph(&mut scene);
            self.coordinates(&mut scene);
        }
        self.carrier(&mut scene);
        self.marks(&mut scene);
        scene
    }

    fn owner(&self, item: Item) -> Option<Side> {
        self.position?.owner(item)
    }

    fn tag(&self, item: Item) -> Tag {
        let named = (self.board.item_name(item).to_string(), self.owner(item));
        Tag { item: Some(named), vertex: None, centre: self.chart.centre(item) }
    }

    /// Whether an item is on the winning path or cut, if that is shown.
    fn has_won(&self, item: Item) -> bool {
        self.facts.finish.as_ref().is_some_and(|finish| finish.items.binary_search(&item).is_ok())
    }
}
