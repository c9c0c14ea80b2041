//! Records.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| shannon_fuzz::check_game(bytes, shannon_game::Format::Record));
