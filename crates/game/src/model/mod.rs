//! The games themselves: boards, rules, moves, positions and their history. Nothing here knows who will win.

mod board;
mod game;
mod lattice;
mod minor;
mod position;
mod rules;
mod swap;

pub use board::{Board, Claim, Item, Vertex};
pub(crate) use board::{Listing, is_item_name};
pub use game::Game;
pub(crate) use game::Mark;
pub(crate) use lattice::{Cell, Family, Hex, Lattice, Layout, Letters, place};
pub(crate) use minor::{Minor, SOURCE, TARGET};
pub use position::Position;
pub(crate) use position::Turn;
pub use rules::{Outcome, Rules, Side};
