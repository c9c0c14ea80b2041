//! The folder in which a training keeps all that it needs to go on. It may be cut off at any moment.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::sample::Sample;
use crate::methods::neural::learning::encode;
use crate::methods::neural::{Row, decode};
use crate::methods::search::proof_numbers::model::network::LAYOUT;

/// The rounds that are done, the weights, and the optimiser's velocity.
type State = (usize, Vec<Row>, Vec<Row>);

pub struct Checkpoint(PathBuf);

impl Checkpoint {
    /// Each seed has a folder of its own.
    pub fn open(seed: u64, folder: &Path) -> io::Result<Checkpoint> {
        let folder = folder.join(format!("seed-{seed}"));
        fs::create_dir_all(&folder).map(|()| Checkpoint(folder))
    }

    pub fn state(&self) -> io::Result<Option<State>> {
        let bytes = match fs::read(self.0.join("state")) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read?,
        };
        let state =
            bytes.split_first_chunk().map(|(rounds, rows)| (u32::from_le_bytes(*rounds), decode(rows)));
        let (rounds, mut weights) = state
            .filter(|(_, rows)| rows.len() == 2 * LAYOUT.rows)
            .ok_or_else(|| io::Error::other(format!("{} is for another network", self.0.display())))?;
        let velocity = weights.split_off(LAYOUT.rows);
        Ok(Some((rounds as usize, weights, velocity)))
    }

    /// Ends a round. The state is replaced in one step.
    pub fn save_state(&self, rounds: usize, weights: &[Row], velocity: &[Row]) -> io::Result<()> {
        let draft = self.0.join("state.new");
        fs::write(
            &draft,
            [(rounds as u32).to_le_bytes().to_vec(), encode(weights), encode(velocity)].concat(),
        )?;
        fs::rename(draft, self.0.join("state"))
    }

    pub fn samples(&self, round: usize) -> io::Result<Vec<Sample>> {
        Ok(serde_json::from_slice(&fs::read(self.samples_file(round))?)?)
    }

    pub fn save_samples(&self, round: usize, samples: &[Sample]) -> io::Result<()> {
        fs::write(self.samples_file(round), serde_json::to_vec(samples)?)
    }

    fn samples_file(&self, round: usize) -> PathBuf {
        self.0.join(format!("samples-{round}.json"))
    }
}
