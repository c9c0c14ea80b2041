//! Wins among many sites. Breaker wins if he can separate any two, so pairs are searched in rounds of growing
//! effort, the weakest first. Maker's wins on pairs do not add up, so they count only once a single pair is left.

use std::io::{self, Write};
use std::sync::Arc;

use super::finding::SearchProof;
use super::{Engine, Finding, Halt, Search, Tried, Win, minors};
use crate::methods::certificate;
use crate::methods::cuts::weak_pairs;
use crate::methods::paths::fewest_to_win;
use crate::model::{Board, Minor, Position, Side};

/// Each pair costs a look at the whole board. The pairs times the edges stay below this, but a few are always tried.
const PAIRS_TIMES_EDGES: usize = 200_000;
const FEWEST_PAIRS: usize = 3;
/// The positions that each pair gets in the first round.
const FIRST_EFFORT: u64 = 1000;

pub fn search(search: &mut Search, engine: Engine, position: &Position, effort: u64) -> Finding {
    let most = FEWEST_PAIRS.max(PAIRS_TIMES_EDGES / position.board().edge_count());
    let pairs = weak_pairs(&Minor::of(position), most);
    let mut open: Vec<[u32; 2]> = pairs.iter().map(|pair| pair.map(|site| site.origin)).collect();
    let (end, mut share, mut halt) =
        (search.positions().saturating_add(effort), FIRST_EFFORT, Halt::TooLarge);
    while !open.is_empty() && halt != Halt::Stopped {
        for (index, pair) in std::mem::take(&mut open).into_iter().enumerate() {
            // The weakest pair gets one try even with no time, as a plain search does.
            if (index > 0 || share > FIRST_EFFORT) && (search.positions() > end || search.should_stop()) {
                halt = Halt::Stopped;
                break;
            }
            let (between, effort) =
                (position.between(pair), share.min(end.saturating_sub(search.positions())));
            if pairs.len() > 1
                && fewest_to_win(&between, Side::Maker, between.moves_now(Side::Maker)).is_some()
            {
                continue;
            }
            match minors::search(search, engine, &between, effort) {
                Finding::Win(win) if win.winner == Side::Breaker || pairs.len() == 1 => {
                    search.tried.pair = Some(pair).filter(|_| win.winner == Side::Breaker);
                    let proof = win.proof.clone().map(|inner| Arc::new(PairProof { pair, inner }) as _);
                    return Finding::Win(Win { proof, ..win });
                }
                Finding::Unfinished { halt: Halt::Stopped, .. } => open.push(pair),
                Finding::Unfinished { halt: lack @ (Halt::OutOfMemory | Halt::ProofTooLarge), .. } => {
                    halt = lack
                }
                _ => {}
            }
            search.tried = Tried::default();
        }
        share = share.saturating_mul(4);
    }
    search.tried = Tried { pairs: pairs.len(), ..Tried::default() };
    Finding::Unfinished { halt, turn: Vec::new() }
}

struct PairProof {
    pair: [u32; 2],
    inner: Arc<dyn SearchProof>,
}

impl SearchProof for PairProof {
    fn write(&self, win: &Win, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        certificate::write_pair(out, board, win.winner, self.pair, |out| self.inner.write(win, board, out))
    }
}
