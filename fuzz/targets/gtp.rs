//! GTP. The engine is part of a binary, so its modules are built into this one.
#![no_main]
#![allow(dead_code, unused_imports, reason = "the other commands are left out")]

#[path = "../../src"]
mod cli {
    pub mod clock;
    #[path = "commands/engine/mod.rs"]
    pub mod engine;
    pub mod exit;
    pub mod interrupt;
    pub mod options;
    pub mod output;
    pub mod progress;
    pub mod watch;
}

use std::sync::LazyLock;

use clap::Parser;
use cli::{clock, engine, exit, interrupt, options, output, progress, watch};

#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    engine: engine::Options,
}

static ENGINES: LazyLock<[Arguments; 5]> = LazyLock::new(|| {
    [
        "hex:3 --swap",
        "hex:3",
        "tri:4x3 --bias 2,2 --response 1",
        "tri:5x3 --secure",
        "percolation:tri --bias 2,2",
    ]
    .map(|board| Arguments::parse_from(format!("engine --strategy random {board}").split(' ')))
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // These two commands would touch files.
    let letters: String =
        bytes.iter().filter(|byte| byte.is_ascii_alphabetic()).map(|&byte| char::from(byte)).collect();
    if !letters.contains("save") && !letters.contains("loadsgf") {
        engine::serve(&ENGINES[bytes.len() % 3].engine, bytes, std::io::sink()).unwrap();
    }
});
