//! Biased games on graph files: from a list, between random vertices, or on generated graphs.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use serde::Deserialize;
use shannon_game::Reader;

use crate::common::families::Family;

const BIASES: [[u32; 2]; 10] =
    [[1, 2], [2, 1], [3, 1], [2, 2], [2, 3], [3, 2], [4, 2], [3, 3], [4, 3], [5, 2]];

#[derive(Deserialize)]
pub struct Game {
    file: PathBuf,
    /// The terminals are given by their ids.
    source: String,
    target: String,
    p: u32,
    q: u32,
    first: String,
    pub winner: Option<String>,
}

impl Game {
    pub fn listed(list: &Path, folder: &Path) -> Result<Vec<Game>> {
        let text = fs::read_to_string(list).with_context(|| format!("cannot read {}", list.display()))?;
        let in_folder = |game: Game| Game { file: folder.join(&game.file), ..game };
        text.lines().map(|line| Ok(in_folder(serde_json::from_str(line)?))).collect()
    }

    pub fn on_network(file: &Path, count: usize, rng: &mut Rng) -> Result<Vec<Game>> {
        let opened = File::open(file).with_context(|| format!("cannot read {}", file.display()))?;
        let board = Reader::new().read(opened)?.into_board();
        let mut ids: Vec<String> = board.vertices().map(|vertex| board.vertex_id(vertex).into()).collect();
        ensure!(ids.len() >= 2, "{} has no two vertices", file.display());
        let game = |_| {
            rng.shuffle(&mut ids);
            Game::with_random_rules(file.into(), [ids[0].clone(), ids[1].clone()], rng)
        };
        Ok((0..count).map(game).collect())
    }

    /// A game between the family's own terminals, on a new graph that is written to `folder`.
    pub fn generated(family: Family, edges: u32, folder: &Path, rng: &mut Rng) -> Result<Game> {
        let seed = rng.u64(..);
        let (graph, file) = (family.generate(edges, seed), folder.join(format!("{seed}.txt")));
        graph.write(File::create(&file)?)?;
        Ok(Game::with_random_rules(file, graph.terminals.map(|terminal| terminal.to_string()), rng))
    }

    fn with_random_rules(file: PathBuf, [source, target]: [String; 2], rng: &mut Rng) -> Game {
        let ([p, q], first) =
            (BIASES[rng.usize(..BIASES.len())], if rng.bool() { "maker" } else { "breaker" });
        Game { file, source, target, p, q, first: first.into(), winner: None }
    }

    pub fn arguments(&self) -> Vec<String> {
        let Game { file, source, target, p, q, first, .. } = self;
        let terminals = [format!("--source=id:{source}"), format!("--target=id:{target}")];
        let rules = [format!("--bias={p},{q}"), format!("--first={first}")];
        [file.display().to_string()].into_iter().chain(terminals).chain(rules).collect()
    }
}
