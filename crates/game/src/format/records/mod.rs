//! Saved games: our own records, SGF and links to HexWorld.

pub mod hex_game;
pub mod hexworld;
#[cfg_attr(not(feature = "files"), allow(dead_code, reason = "only saving uses the text"))]
pub mod original;
pub mod record;
pub mod sgf;
