//! The results of a match, as text and as JSON.

use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;
use serde_json::json;
use shannon_game::{Side, explain};

use super::seat::Ending;
use crate::output::{json, printable};

/// The normal distribution has 95% of its mass within so many standard deviations.
const Z: f64 = 1.959_964;

/// The result of one game. An engine goes by its place on the command line, from 0, and so do the pairs of counts.
#[derive(Serialize)]
pub struct Played {
    /// The engine that began as Maker.
    pub maker: usize,
    pub winner: usize,
    pub winning_side: Side,
    pub ending: Ending,
    pub cause: Option<String>,
    pub moves: usize,
    pub blunders: [usize; 2],
    /// The moves from won positions.
    pub chances: [usize; 2],
    pub undecided: [usize; 2],
    pub record: String,
}

impl Played {
    pub fn result(&self) -> String {
        let (winner, side, moves) =
            (self.winner + 1, self.winning_side, explain::count(self.moves, "move", "moves"));
        let how = match (self.ending, &self.cause) {
            (Ending::Finished, _) => String::new(),
            (ending, None) => format!(", by {}", ending.as_str()),
            (ending, Some(cause)) => {
                format!(", by engine {}'s {}: {cause}", 2 - self.winner, ending.as_str())
            }
        };
        printable(&format!("engine {winner} wins as {side} after {moves}{how}")).into()
    }
}

pub struct Score<'a> {
    pub engines: [&'a str; 2],
    pub games: Vec<Played>,
    /// How many of the games differ in their moves or their players.
    pub distinct: usize,
    pub cpu_times: [Duration; 2],
}

impl Score<'_> {
    fn total(&self, count: impl Fn(&Played, usize) -> usize) -> [usize; 2] {
        [0, 1].map(|engine| self.games.iter().map(|game| count(game, engine)).sum())
    }

    fn wins(&self) -> [usize; 2] {
        self.total(|game, engine| usize::from(game.winner == engine))
    }

    fn forfeits(&self) -> [usize; 2] {
        self.total(|game, engine| usize::from(game.winner != engine && game.ending.is_forfeit()))
    }

    /// The blunders, the moves from won positions, and the moves that have no grade.
    fn grades(&self) -> [[usize; 2]; 3] {
        [
            self.total(|game, engine| game.blunders[engine]),
            self.total(|game, engine| game.chances[engine]),
            self.total(|game, engine| game.undecided[engine]),
        ]
    }

    /// The first engine's share of the wins, and its confidence interval.
    fn share(&self) -> Option<(f64, [f64; 2])> {
        let (wins, games) = (self.wins()[0], self.games.len());
        (games > 0).then(|| (wins as f64 / games as f64, wilson_interval(wins, games)))
    }

    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let ([blunders, chances, undecided], (score, interval)) = (self.grades(), self.share().unzip());
        let report = json!({
            "engines": self.engines,
            "games": self.games,
            "wins": self.wins(),
            "score": score,
            "interval": interval,
            "distinct": self.distinct,
            "blunders": blunders,
            "chances": chances,
            "undecided": undecided,
            "forfeits": self.forfeits(),
            "cpu_seconds": self.cpu_times.map(|time| time.as_secs_f64()),
        });
        writeln!(out, "{}", json(report))
    }

    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some((share, [low, high])) = self.share() else { return writeln!(out, "No game was finished.") };
        let ([blunders, chances, undecided], wins, forfeits) = (self.grades(), self.wins(), self.forfeits());
        let as_maker =
            self.total(|game, engine| usize::from(game.winner == engine && game.winning_side == Side::Maker));
        for (engine, command) in self.engines.into_iter().enumerate() {
            writeln!(out, "\nEngine {}: {}", engine + 1, printable(command))?;
            let (won, lost) = (
                explain::count(wins[engine], "win", "wins"),
                explain::count(forfeits[engine], "forfeit", "forfeits"),
            );
            writeln!(
                out,
                "  {won}, {} as Maker; {lost}; {:.1} s of CPU time",
                as_maker[engine],
                self.cpu_times[engine].as_secs_f64()
            )?;
            let moves = explain::count(chances[engine], "move", "moves");
            write!(
                out,
                "  {} in {moves} from won positions",
                explain::count(blunders[engine], "blunder", "blunders")
            )?;
            match undecided[engine] {
                0 => writeln!(out)?,
                count => writeln!(out, "; {count} undecided")?,
            }
        }
        let [share, low, high] = [share, low, high].map(|share| 100.0 * share);
        writeln!(
            out,
            "\nScore: {}-{}. Engine 1 wins {share:.0}%, with a 95% interval from {low:.0}% to {high:.0}%.",
            wins[0], wins[1]
        )
    }
}

/// Wilson's 95% interval for the chance of a win.
fn wilson_interval(wins: usize, games: usize) -> [f64; 2] {
    let (wins, games) = (wins as f64, games as f64);
    let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [-spread, spread].map(|offset| ((wins + Z * Z / 2.0 + offset) / (games + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_end_of_the_interval_is_z_deviations_from_the_score() {
        for (wins, games) in [(1, 2), (7, 10), (60, 100), (1, 1000)] {
            for chance in wilson_interval(wins, games) {
                let deviation = (chance * (1.0 - chance) / games as f64).sqrt();
                assert!(((wins as f64 / games as f64 - chance).abs() / deviation - Z).abs() < 1e-9);
            }
        }
    }
}
