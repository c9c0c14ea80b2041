//! The first stone of Hex under the swap rule.

use fastrand::Rng;

use super::level::Level;
use crate::methods::search::Search;
use crate::model::{Item, Position};

/// For each round, the stones that are still in the running, and the positions that each is searched for.
const ROUNDS: [(usize, u64); 5] = [(usize::MAX, 1), (12, 16), (6, 64), (3, 256), (2, 1024)];

/// The stone that leaves the game most even, so that it is hardest to tell whether to swap it.
pub fn even_opening(search: &mut Search, position: &Position, level: Level, rng: &mut Rng) -> Option<Item> {
    let (side, plain) = (position.to_move(), position.without_swap());
    // Of two stones that differ by a half turn of the board, either serves. If time is short, any are a fair sample.
    let cells: Vec<Item> = position.free_items().collect();
    let either = |index: usize| cells[if rng.bool() { index } else { cells.len() - 1 - index }];
    let mut stones: Vec<Item> = (0..cells.len().div_ceil(2)).map(either).collect();
    rng.shuffle(&mut stones);
    for (count, effort) in ROUNDS.into_iter().filter(|&(_, effort)| effort <= level.effort()) {
        stones.truncate(count);
        let mut leads = Vec::new();
        for &stone in &stones {
            let mut after = Position::clone(&plain).with_claimed(side, stone).ok()?;
            after.give_turn_to(side.opponent());
            let win_rate = if after.winner().is_some() { 0.0 } else { search.think(&after, effort).win_rate };
            leads.push(((win_rate - 0.5).abs(), stone));
            if search.should_stop() {
                break;
            }
        }
        leads.sort_by(|a, b| a.0.total_cmp(&b.0));
        stones = leads.into_iter().map(|(_, stone)| stone).collect();
        if search.should_stop() {
            break;
        }
    }
    stones.first().copied()
}
