//! SGF, and links to HexWorld.
#![no_main]

use shannon_game::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    shannon_fuzz::check_game(bytes, if bytes.starts_with(b"h") { Format::HexWorld } else { Format::Sgf })
});
