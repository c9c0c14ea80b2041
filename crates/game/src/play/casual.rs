//! The lower levels of Hex. They err as people do: they look less far ahead, and waver between plausible moves.

use fastrand::Rng;

use super::level::Level;
use crate::methods::paths::fewest_to_win;
use crate::methods::search::{Candidate, Outlook};
use crate::model::{Item, Position};
use crate::solve::Solver;

/// They choose among so many moves.
const CHOICES: usize = 4;

/// A move, and whether it is proved. Nothing is remembered from move to move.
pub fn choose(level: Level, solver: &Solver, position: &Position, rng: &mut Rng) -> Option<(Item, bool)> {
    let (mover, last_move) = (position.to_move(), |side| fewest_to_win(position, side, 1)?.pop());
    if let Some(item) = last_move(mover).or_else(|| last_move(mover.opponent())) {
        return Some((item, true));
    }
    let search = solver.clone().with_threads(1).new_search();
    let mut search = if level == Level::Easy { search.naive() } else { search };
    let Outlook { winner, mut candidates, .. } = search.think(position, level.effort());
    candidates.truncate(CHOICES);
    let appeal = |candidate: &Candidate| (candidate.simulations as f32).powi(2) + candidate.prior.sqrt();
    let mut draw = rng.f32() * candidates.iter().map(appeal).sum::<f32>();
    let drawn = candidates.iter().find(|candidate| {
        draw -= appeal(candidate);
        draw <= 0.0
    });
    Some((drawn.or(candidates.first())?.line[0], winner.is_some()))
}
