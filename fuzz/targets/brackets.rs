//! Bracket families, and their audit.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(brackets) = shannon_game::Brackets::read(bytes) {
        brackets.audit().to_string();
    }
});
