//! Saved games: our own records, SGF and links to HexWorld. The last two are replayed by `hex_game`.

mod hex_game;
mod hexworld;
mod record;
mod sgf;

pub(super) use hexworld::{is_link, read_link};
pub(super) use record::{RECORD_MAGIC, read_record, rewrite_record, write_record};
pub(crate) use sgf::REVIEW_MARK;
pub(super) use sgf::{read_sgf, rewrite_sgf, sgf_start, write_annotated, write_sgf};
