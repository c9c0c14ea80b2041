//! The games themselves: boards, rules, moves, positions and their history. Nothing here knows who will win.

mod board;
mod game;
mod lattice;
mod minor;
mod position;
mod rules;
mod setup;
mod side;

pub use board::{Board, BoardName, Claim, Item, Move, Vertex};
pub(crate) use board::{Listing, NamedBoard, is_item_name};
pub use game::Game;
pub(crate) use game::{Mark, Original, Syntax};
pub use lattice::Brackets;
pub(crate) use lattice::{
    Attack, Bracket, Cell, Components, Dart, Family, Grid, Hex, Infinite, LatticeBoard, Layout, Letters,
    ORIGIN, Patch, Placement, Point, REACH, Shore, Strip, minus, plus,
};
pub(crate) use minor::{Minor, SOURCE, Site, TARGET};
pub use position::Position;
pub(crate) use position::{Cluster, LONGEST_INFINITE_TURN, Piece, Turn};
pub use rules::{Outcome, Rules};
pub use setup::Setup;
pub use side::{BySide, Side};
