//! The commands of HexGui's Analyze window.

use std::iter::successors;

use shannon_game::gtp::Reply;
use shannon_game::{Item, Outlook, Side, Solver};

use super::{Engine, Parsed, refusal};

/// Each entry's way to show the reply, its label and its command. HexGui puts the side to move for `%m`.
pub const MENU: [&str; 3] = [
    "pspairs/Win rates/shannon-win-rates %m",
    "var/Main line/shannon-main-line %m",
    "string/Solve/dfpn-solve-state %m",
];

impl Engine {
    /// The command has Benzene's name, since HexGui's Solve button sends that.
    pub(super) fn solved_state(&mut self, side: Side) -> Reply {
        let unswapped = self.history.unswapped_for(side);
        let game = unswapped.as_ref().unwrap_or(self.history.game());
        let winner = self.watch.time(|solver| {
            let solve =
                |solver: &Solver| solver.solve(&game.position_for(side)).map(|answer| answer.winner());
            if let Some(winner) = solve(&solver.clone().with_node_limit(0))? {
                return Ok(Some(winner));
            }
            // In Hex the player searches, so that it keeps the proof, and there is one tree in memory.
            self.player.outlook(game, side).map(|outlook| outlook.winner).or_else(|_| solve(solver))
        });
        Ok(match winner.map_err(|error| refusal("cannot solve", error))? {
            Some(Side::Maker) => "black".into(),
            Some(Side::Breaker) => "white".into(),
            None => "undecided".into(),
        })
    }

    /// Percentages stay within 1 and 99, so that a guess never looks like a proof.
    pub(super) fn win_rates(&mut self, side: Side) -> Reply {
        let outlook = self.outlook(side)?;
        let label = |win_rate: f32| match outlook.winner {
            Some(winner) => if winner == side { "win" } else { "loss" }.into(),
            None => format!("{:.0}%", (100.0 * win_rate).clamp(1.0, 99.0)),
        };
        // The best move has had no simulation if all that had one have been refuted.
        let best = outlook.best().map(|item| (item, outlook.win_rate));
        let others =
            outlook.candidates.iter().skip(1).filter_map(|tried| Some((tried.line[0], tried.win_rate?)));
        Ok(best
            .into_iter()
            .chain(others)
            .map(|(item, win_rate)| format!("{} {}", self.name(item), label(win_rate)))
            .collect::<Vec<_>>()
            .join(" "))
    }

    pub(super) fn main_line(&mut self, side: Side) -> Reply {
        let line = self.outlook(side)?.candidates.into_iter().take(1).flat_map(|best| best.line);
        let colours = successors(Some(side), |side| Some(side.opponent()));
        let named =
            |(side, item)| format!("{} {}", if side == Side::Maker { 'B' } else { 'W' }, self.name(item));
        Ok(colours.zip(line).map(named).collect::<Vec<_>>().join(" "))
    }

    fn outlook(&mut self, side: Side) -> Parsed<Outlook> {
        let unswapped = self.history.unswapped_for(side);
        let game = unswapped.as_ref().unwrap_or(self.history.game());
        self.watch.time(|_| self.player.outlook(game, side)).map_err(|error| refusal("cannot analyse", error))
    }

    fn name(&self, item: Item) -> String {
        self.history.game().position().board().item_name(item).to_string()
    }
}
