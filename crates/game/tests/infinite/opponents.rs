//! Opponents for the engine on infinite boards. They know the game only through the referee of the tests.

use fastrand::Rng;
use shannon_game::Side;

use crate::arena::Arena;
use crate::lattice::{Edge, Goal, Referee, edge};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opponent {
    Random,
    /// Takes an edge of the attacker's best threat, or as Maker in the percolation game runs outward.
    Greedy,
    /// Tries some turns against the engine's reply, and keeps the best.
    Searching,
}

impl Opponent {
    pub const ALL: [Opponent; 3] = [Opponent::Random, Opponent::Greedy, Opponent::Searching];

    pub fn take_turn(self, arena: &mut Arena, rng: &mut Rng) {
        let side = arena.game.position().to_move();
        if self == Opponent::Searching {
            let trial = |tried: usize| {
                let mut trial = arena.clone();
                while trial.to_move() == Some(side) {
                    let style =
                        if tried == 0 || rng.u8(..3) > 0 { Opponent::Greedy } else { Opponent::Random };
                    trial.play(style.choose(&trial.referee, side, rng));
                }
                let mut answered = trial.clone();
                answered.engine_turn();
                (prospects(&answered.referee, side), trial)
            };
            *arena = (0..5).map(trial).max_by_key(|(prospects, _)| *prospects).unwrap().1;
        }
        while arena.to_move() == Some(side) {
            arena.play(self.choose(&arena.referee, side, rng));
        }
    }

    fn choose(self, referee: &Referee, side: Side, rng: &mut Rng) -> Edge {
        let greedy = || match (referee.goal, side) {
            (Goal::Enclose, Side::Maker) => {
                let cluster = referee.cluster();
                let touching = |to| referee.neighbours(to).iter().filter(|at| cluster.contains(at)).count();
                let darts = referee.open_darts();
                let fewest = darts.iter().map(|&(_, to)| touching(to)).min();
                darts
                    .into_iter()
                    .filter(|&(_, to)| Some(touching(to)) == fewest)
                    .map(|(u, v)| edge(u, v))
                    .collect()
            }
            _ => referee.threat(30).unwrap_or_default(),
        };
        let best = if self == Opponent::Random { Vec::new() } else { greedy() };
        rng.choice(best).unwrap_or_else(|| rng.choice(referee.nearby()).unwrap())
    }
}

/// How good a position is for `side`.
fn prospects(referee: &Referee, side: Side) -> i32 {
    let distance = match (referee.goal, side) {
        (Goal::Enclose, Side::Maker) => referee.open_darts().len(),
        _ => referee.threat(30).map_or(31, |edges| edges.len()),
    };
    if side == referee.attacker() { -(distance as i32) } else { distance as i32 }
}
