//! What Maker's turn costs in the percolation game, early and late.

use anyhow::{Result, ensure};
use fastrand::Rng;
use shannon_game::{Board, Game, Item, Player, Position, Rules, Side};

use crate::common::report::{Table, figure};
use crate::common::timing::{median, timed};

const ROUNDS: [usize; 2] = [100, 10_000];
/// So many rounds are timed after each of those.
const TIMED_ROUNDS: usize = 100;

/// Where Breaker plays. All three keep to the strip that Maker defends, so that she always has to answer.
#[derive(Clone, Copy, Debug)]
enum Breaker {
    /// Ever farther out, on a narrow front.
    Marching,
    /// Anywhere in a stretch that grows with the game.
    Scattered,
    /// Anywhere within a hundred million of the origin.
    Distant,
}

impl Breaker {
    fn choose(self, position: &Position, lattice: &str, round: usize, rng: &mut Rng) -> Item {
        let (q, round) = (position.rules().bias(Side::Breaker) as i64, round as i64);
        let edge = |tries: i64| {
            let along = match self {
                Breaker::Marching => 2 * round + rng.i64(0..4 + tries / 20),
                Breaker::Scattered => rng.i64(-4 * round - tries..=4 * round + tries),
                Breaker::Distant => rng.i64(-100_000_000..100_000_000),
            };
            let [x, y] =
                if lattice == "honeycomb" { [rng.i64(0..=2 * q), along] } else { [along, rng.i64(0..=q)] };
            let name = format!("x{x}y{y}--x{}y{}", x + rng.i64(-2..=2), y + rng.i64(-1..=1));
            position.item(&name).ok().filter(|&edge| position.owner(edge).is_none())
        };
        (0..).find_map(edge).expect("the lattice has no end")
    }
}

/// The seconds that Maker's turn takes on average, after each number of `ROUNDS`.
fn play(lattice: &str, (p, q): (u32, u32), breaker: Breaker, seed: u64) -> Result<[f64; 2]> {
    let board = Board::named(&format!("percolation:{lattice}"))?;
    let mut game = Game::new(Position::new(board, Rules::default().with_bias(p, q)?)?);
    let (mut engine, mut rng, mut seconds) =
        (Player::new(), Rng::with_seed(seed), vec![0.0; ROUNDS[1] + TIMED_ROUNDS]);
    for (round, seconds) in seconds.iter_mut().enumerate() {
        timed(seconds, || (0..p).try_for_each(|_| game.play(engine.choose(&game, Side::Maker)?)))?;
        ensure!(engine.is_proved(), "the engine has left its strategy");
        (0..q).try_for_each(|_| game.play(breaker.choose(game.position(), lattice, round, &mut rng)))?;
    }
    Ok(ROUNDS.map(|start| seconds[start..][..TIMED_ROUNDS].iter().sum::<f64>() / TIMED_ROUNDS as f64))
}

pub fn table(runs: usize) -> Result<Table> {
    let mut table =
        Table::new(["Lattice", "Bias", "Breaker", "µs a turn after 100 rounds", "After 10,000", "Growth"]);
    let games = [
        ("square", (1, 1)),
        ("square", (6, 3)),
        ("tri", (3, 3)),
        ("honeycomb", (2, 1)),
        ("honeycomb", (8, 2)),
    ];
    for (lattice, bias) in games {
        for breaker in [Breaker::Marching, Breaker::Scattered, Breaker::Distant] {
            let games: Vec<_> =
                (0..runs as u64).map(|seed| play(lattice, bias, breaker, seed)).collect::<Result<_>>()?;
            let [early, late] =
                [0, 1].map(|when| 1e6 * median(games.iter().map(|game| game[when]).collect()));
            let words =
                [lattice.into(), format!("({},{})", bias.0, bias.1), format!("{breaker:?}").to_lowercase()];
            table.push(words.into_iter().chain([early, late, late / early].map(figure)));
        }
    }
    Ok(table)
}
