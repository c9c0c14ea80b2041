//! Trains the Hex network, or goes on with a training that was cut off. `docs/hex-engine.md` explains it.

use std::error::Error;
use std::fs;
use std::path::Path;

use shannon_game::hex_training::Trainer;

/// The games of one round.
const GAMES: usize = 60;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [seed, rounds, folder, out] = &arguments[..] else {
        return Err("usage: train_hex SEED ROUNDS FOLDER OUT".into());
    };
    let (mut trainer, rounds) = (Trainer::open(seed.parse()?, Path::new(folder))?, rounds.parse::<usize>()?);
    while trainer.rounds() < rounds {
        let (samples, losses) = trainer.round(GAMES, trainer.rounds() as f32 / rounds as f32)?;
        println!("round {}: {samples} samples; {losses}", trainer.rounds());
    }
    Ok(fs::write(out, trainer.weights())?)
}
