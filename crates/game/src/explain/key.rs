//! The key to a picture, which lists only what the picture shows.

use super::facts::{Explainer, Facts};
use super::network;
use super::overlay::Overlay;
use crate::methods::theorems::brackets::{Component, Security};
use crate::model::{Game, Move, Position, Side};

/// One line of a key.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct KeyLine {
    /// The name of the mark that it explains, or nothing.
    pub mark: &'static str,
    /// What the mark means.
    pub words: String,
}

#[derive(Default)]
struct Key(Vec<KeyLine>);

impl Key {
    fn add(&mut self, is_shown: bool, mark: &'static str, words: impl Into<String>) {
        self.0.extend(is_shown.then(|| KeyLine { mark, words: words.into() }));
    }

    fn forests(&mut self, winner: Side, lists: usize, shown: impl Iterator<Item = usize>) {
        for list in shown.filter(|&list| list < 4) {
            let words = match (winner, lists) {
                (Side::Maker, 2) => ["One of Maker's trees", "Her other tree"][list].into(),
                (Side::Maker, _) => format!("Colour {} of Maker's {lists}", list + 1),
                (Side::Breaker, _) => format!("Forest {} of {lists} between the parts", list + 1),
            };
            self.add(true, ["one", "two", "three", "four"][list], words);
        }
    }

    fn security(&mut self, defender: Side, security: &Security) {
        let has = |test: fn(&Component) -> bool| security.components().iter().any(test);
        let attacker = defender.opponent();
        self.add(
            !has(|_| true),
            "",
            format!("{attacker} has no component yet, so {defender} needs no walls."),
        );
        self.add(
            has(|it| !it.edges().is_empty()),
            mark_of_cloud(attacker),
            format!("A component of {attacker}'s"),
        );
        let wall = if defender == Side::Maker { "maker-wall" } else { "breaker-wall" };
        self.add(has(|it| !it.walls().is_empty()), wall, "A wall round a component");
        self.add(
            has(|it| it.is_floating() && !it.exits().is_empty()),
            "one",
            "A bracket, which may stay open",
        );
        self.add(has(|it| !it.is_floating() && !it.exits().is_empty()), "two", "A gate, near a shore");
    }

    fn network(&mut self, position: &Position, facts: &Facts, shown: &[Overlay]) {
        let [has_clumps, has_blocks] = [&facts.groups.clumps, &facts.groups.blocks].map(|it| !it.is_empty());
        let is_shown = |overlay| shown.contains(&overlay);
        self.add(has_clumps, "clump", "A clump, in a wide band: Maker joins it whoever starts");
        self.add(has_blocks, "block", "A block, in a narrow band: she joins it if she starts");
        self.add(is_shown(Overlay::Clumps) && !has_clumps, "", "No two vertices share a clump.");
        self.add(is_shown(Overlay::Blocks) && !has_blocks, "", "No block has more than one edge.");
        if let Some(critical) = &facts.critical {
            self.add(!critical.items().is_empty(), "critical", "A critical edge");
            self.add(true, "", network::critical(critical) + ".");
        }
        if let Some(reinforcement) = &facts.reinforcement {
            self.add(reinforcement.links().is_some_and(|links| !links.is_empty()), "link", "A link to add");
            self.add(true, "", network::reinforcement(position.board(), reinforcement) + ".");
        }
    }

    fn moves(&mut self, position: &Position, facts: &Facts) {
        let (side, winning, undecided) = (position.to_move(), facts.moves.winning(), facts.moves.undecided());
        let is_claim = |made: &Move| made.item().is_some();
        self.add(winning.iter().any(is_claim), "disc", format!("Wins for {side}"));
        self.add(winning.contains(&Move::Pass), "", "A pass wins.");
        self.add(winning.contains(&Move::SwapPieces), "", "The swap wins.");
        self.add(undecided.iter().any(is_claim), "unsure", "Not settled in the time");
        self.add(winning.is_empty() && undecided.is_empty(), "", format!("{side} has no winning move."));
    }
}

fn mark_of_cloud(side: Side) -> &'static str {
    if side == Side::Maker { "maker-cloud" } else { "breaker-cloud" }
}

pub fn key(position: &Position, facts: &Facts, shown: &[Overlay]) -> Vec<KeyLine> {
    let (mut key, [cluster, open]) = (Key::default(), &facts.cluster);
    key.add(!cluster.is_empty(), mark_of_cloud(Side::Maker), "Maker's cluster");
    let shows_open = !open.is_empty() && facts.proof.is_none() && facts.security.is_none();
    key.add(shows_open, "one", format!("An open edge, which leaves the cluster: {} in all", open.len()));
    if let Some(proof) = &facts.proof {
        key.add(proof.winner == Side::Breaker, "terminal-part", "The part of a terminal");
        key.add(proof.winner == Side::Breaker, "part", "Another part: Breaker leaves its edges to Maker");
        let is_shown =
            |&list: &usize| !proof.lists[list].is_empty() || facts.mending.iter().any(|it| it.1 == list);
        key.forests(proof.winner, proof.lists.len(), (0..proof.lists.len()).filter(is_shown));
    }
    facts.security.iter().for_each(|(defender, security)| key.security(*defender, security));
    key.add(!facts.pairs.is_empty(), "one", "A pair: answer one edge with the other");
    key.add(position.claimed().any(|(_, edge)| position.blues(edge) > 1), "double", "A double edge");
    if let Some(side) = facts.owed.values().next() {
        let words = match facts.security {
            Some(_) => format!("A breach, for {side} to close"),
            None => format!("{side} takes {} now", ["these", "this"][usize::from(facts.owed.len() == 1)]),
        };
        key.add(true, "ring", words);
    }
    if shown.contains(&Overlay::Winning) {
        key.moves(position, facts);
    }
    match &facts.carrier {
        Some((winner, _)) => key.add(true, "carrier", format!("The carrier: {winner} wins without the rest")),
        None => key.add(shown.contains(&Overlay::Carrier), "", "The search has found no carrier."),
    }
    key.network(position, facts, shown);
    let finish = match position.winner() {
        Some(Side::Maker) if position.board().has_sites() => "The winning tree",
        Some(Side::Maker) => "The winning path",
        _ => "The winning cut",
    };
    key.add(facts.finish.is_some(), "glow", finish);
    key.0
}

/// Why an unfinished game does not show the strategy or the moves that are `wanted`, if it does not.
pub fn absence(game: &Game, wanted: &[Overlay]) -> Option<String> {
    let explainer = game.winner().is_none().then(|| Explainer::of(game))?;
    wanted.iter().find_map(|&overlay| {
        let (subject, obstacle) = match overlay {
            Overlay::Trees | Overlay::Forests => {
                let [maker, breaker] = [Overlay::Trees, Overlay::Forests].map(|it| explainer.obstacle(it));
                let (maker, breaker) = maker.zip(breaker)?;
                let obstacle = if maker == breaker {
                    maker
                } else {
                    format!("for Maker, {maker}; for Breaker, {breaker}")
                };
                ("Lehman's strategy", obstacle)
            }
            Overlay::Pairs => ("Gross's pairing", explainer.obstacle(overlay)?),
            Overlay::Brackets => ("The bracket strategy", explainer.obstacle(overlay)?),
            Overlay::Winning => ("The search of every move", explainer.obstacle(overlay)?),
            Overlay::Carrier => ("The search for a carrier", explainer.obstacle(overlay)?),
            Overlay::Clumps | Overlay::Blocks | Overlay::Critical | Overlay::Links => {
                ("The analysis of the network", explainer.obstacle(overlay)?)
            }
            _ => return None,
        };
        Some(format!("{subject} does not apply here: {obstacle}."))
    })
}
