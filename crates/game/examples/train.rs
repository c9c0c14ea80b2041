//! Fits the weights of the search's move ordering. `docs/ordering.md` explains it.

use std::error::Error;
use std::fs::{self, File};

use shannon_game::Reader;
use shannon_game::training::Trainer;

/// The positions that are searched in one round.
const POSITIONS: u64 = 1_000_000;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [seed, rounds, out, files @ ..] = &arguments[..] else {
        return Err("usage: train SEED ROUNDS OUT [NETWORK...]".into());
    };
    let mut networks = Vec::new();
    for file in files {
        networks.push(Reader::new().with_file_name(file).read(File::open(file)?)?.into_board());
    }
    let (mut trainer, rounds) = (Trainer::new(seed.parse()?, &networks), rounds.parse::<u32>()?);
    for round in 0..rounds {
        let losses = trainer.round(POSITIONS, round as f32 / rounds as f32);
        fs::write(out, trainer.weights())?;
        println!("round {}: {} samples; {losses}", round + 1, trainer.sample_count());
    }
    Ok(())
}
