//! Saved games: our own records, SGF and links to HexWorld.

pub mod hex_game;
pub mod hexworld;
pub mod record;
pub mod sgf;
