//! What the overlays have to show, in items and with no geometry.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::network::Groups;
use super::overlay::Overlay;
use super::winning_set::WinningSet;
use crate::base::{Error, Result, error};
use crate::methods::lehman::{Analysis, ForestProof, WeakSpots};
use crate::methods::rigidity::graph_in_play;
use crate::methods::theorems::Theorem;
use crate::methods::theorems::brackets::{Bound, Security};
use crate::methods::theorems::pairing::{Pairing, partner};
use crate::model::{Board, Claim, Cluster, Game, Infinite, Item, Move, NamedBoard, Position, Side, Strip};
use crate::network::{self, Critical, Reinforcement};
use crate::solve::Moves;

/// The content of the overlays that were asked for. The rest is empty.
#[derive(Clone, Default)]
pub struct Facts {
    pub has_dual: bool,
    pub has_names: bool,
    pub numbers: HashMap<Item, usize>,
    pub last: Option<Item>,
    /// These two are left for the caller to fill, as they may take a search.
    pub moves: Moves,
    /// With the winner.
    pub carrier: Option<(Side, Vec<Item>)>,
    pub finish: Option<WinningSet>,
    pub proof: Option<ForestProof>,
    /// The edges that mend Maker's lists after a cut, each with the list that it was in.
    pub mending: Vec<(Item, usize)>,
    pub pairs: Vec<[Item; 2]>,
    /// In the percolation game and on a ball, the edges of Maker's cluster and those that leave it open.
    pub cluster: [Vec<Item>; 2],
    /// With its defender.
    pub security: Option<(Side, Security)>,
    /// What the strategies on show must take next, and for whom.
    pub owed: BTreeMap<Item, Side>,
    pub groups: Groups,
    pub critical: Option<Critical>,
    /// Left for the caller to fill, who may have candidates.
    pub reinforcement: Option<Reinforcement>,
}

impl Facts {
    /// The facts of a board without a position.
    pub fn of_board(board: &Board, overlays: &[Overlay]) -> Result<Facts> {
        if let Some(&overlay) = overlays.iter().find(|overlay| !Facts::fits_board(board, **overlay)) {
            let cause =
                if overlay.needs_position() { "it needs terminals or sites to join" } else { NEEDS_EDGES };
            return Err(refusal(overlay, cause.into()));
        }
        let mut facts = Facts { has_names: overlays.contains(&Overlay::Names), ..Facts::default() };
        facts.show_groups(overlays, || Groups::of(board, board.graph(), board.items()));
        Ok(facts)
    }

    /// Whether an overlay applies to a board without a position.
    pub fn fits_board(board: &Board, overlay: Overlay) -> bool {
        overlay == Overlay::Names || !overlay.needs_position() && board.claim() == Claim::Edges
    }

    /// Blocks are made of clumps, so those are shown with them.
    fn show_groups(&mut self, overlays: &[Overlay], groups: impl FnOnce() -> Groups) {
        if overlays.contains(&Overlay::Clumps) || overlays.contains(&Overlay::Blocks) {
            self.groups = groups();
            self.groups.blocks.retain(|_| overlays.contains(&Overlay::Blocks));
        }
    }

    /// The facts of an infinite board, in the items of a `view` of it.
    pub fn within(self, whole: &Board, view: &Board) -> Facts {
        let seen = |edge: Item| view.counterpart(whole, edge);
        let all = |edges: Vec<Item>| edges.into_iter().filter_map(seen).collect::<Vec<_>>();
        let finish = self.finish.map(|finish| {
            let mut items = all(finish.items);
            items.sort_unstable();
            let path =
                items.iter().filter(|_| whole.attacker() == Some(Side::Maker)).map(|edge| edge.0).collect();
            WinningSet { items, path }
        });
        Facts {
            numbers: self
                .numbers
                .into_iter()
                .filter_map(|(edge, number)| Some((seen(edge)?, number)))
                .collect(),
            last: self.last.and_then(seen),
            finish,
            cluster: self.cluster.map(all),
            security: self.security.map(|(defender, security)| (defender, security.renamed(seen))),
            owed: self.owed.into_iter().filter_map(|(edge, side)| Some((seen(edge)?, side))).collect(),
            ..self
        }
    }
}

/// Finds out which overlays apply to a position, and what they show.
pub struct Explainer<'a> {
    /// Whose brackets or pairs to show, if not the winner's.
    side: Option<Side>,
    pub position: &'a Position,
    game: Option<&'a Game>,
    winner: Option<Side>,
    /// The winner of the (1,1) game.
    unbiased_winner: OnceCell<Side>,
    /// The proof by more than two forests.
    criterion: OnceCell<Option<ForestProof>>,
}

/// Why an overlay does not apply.
type Check<T = ()> = std::result::Result<T, String>;

impl<'a> Explainer<'a> {
    pub fn new(position: &'a Position, game: Option<&'a Game>, side: Option<Side>) -> Self {
        let winner = game.map_or_else(|| position.winner(), Game::winner);
        Explainer {
            side,
            position,
            game,
            winner,
            unbiased_winner: OnceCell::new(),
            criterion: OnceCell::new(),
        }
    }

    pub fn of(game: &'a Game) -> Self {
        Explainer::new(game.position(), Some(game), None)
    }

    /// Whether an overlay applies, and would add something.
    pub fn offers(&self, overlay: Overlay) -> bool {
        self.check(overlay).is_ok() && !(overlay == Overlay::Dual && self.position.board().is_bridgit())
    }

    /// What the strategy of `side` behind an overlay must take in its turn, as things stand, unless it does not hold.
    /// It owes nothing if any move will do.
    pub fn owed(&self, overlay: Overlay, side: Side) -> Option<Vec<Item>> {
        self.check(overlay).ok()?.filter(|&owner| owner == side)?;
        Some(self.facts(&[overlay]).ok()?.owed.into_keys().collect())
    }

    /// Why an overlay does not apply, if it does not.
    pub fn obstacle(&self, overlay: Overlay) -> Option<String> {
        self.check(overlay).err()
    }

    /// Maker's or Breaker's lists, as an overlay shows them.
    pub fn forests(&self, overlay: Overlay) -> Option<ForestProof> {
        self.forest_count(overlay).map(|_| self.proof())
    }

    fn mending(&self, proof: &ForestProof) -> Vec<(Item, usize)> {
        let earlier = self.game.filter(|_| proof.winner == Side::Maker && !proof.opening.is_empty());
        let Some(mut earlier) = earlier.cloned() else { return Vec::new() };
        let whole = earlier.undo().and_then(|_| Explainer::of(&earlier).forests(Overlay::Trees));
        let whole = whole.filter(|whole| whole.opening.is_empty() && whole.lists.len() == proof.lists.len());
        proof.opening.iter().filter_map(|&item| Some((item, whole.as_ref()?.list_of(item)?))).collect()
    }

    pub fn facts(&self, overlays: &[Overlay]) -> Result<Facts> {
        let (has_dual, cluster) = (self.position.board().is_bridgit(), self.cluster().unwrap_or_default());
        let mut facts = Facts { has_dual, cluster, ..Facts::default() };
        // The walls and brackets are what the secure game is about.
        let is_shown = |overlay| {
            overlays.contains(&overlay) || overlay == Overlay::Brackets && self.position.rules().is_secure()
        };
        for overlay in Overlay::ALL.iter().copied().filter(|&overlay| is_shown(overlay)) {
            let refusal = |cause| refusal(overlay, cause);
            self.check(overlay).map_err(refusal)?;
            match overlay {
                Overlay::Dual => facts.has_dual = true,
                Overlay::Names => facts.has_names = true,
                Overlay::Numbers => facts.numbers = self.stones().into_iter().collect(),
                Overlay::Last => facts.last = self.stones().last().map(|&(item, _)| item),
                Overlay::Winning | Overlay::Carrier | Overlay::Links | Overlay::Clumps | Overlay::Blocks => {}
                Overlay::Critical => facts.critical = Some(Critical::of(self.position)?),
                Overlay::Result => {
                    facts.finish = self
                        .position
                        .winner_by_connection()
                        .map(|winner| WinningSet::of(self.position, winner))
                }
                Overlay::Trees | Overlay::Forests => {
                    let proof = self.proof();
                    facts.owed.extend(proof.opening.iter().map(|&item| (item, proof.winner)));
                    facts.mending = self.mending(&proof);
                    facts.proof = Some(proof);
                }
                Overlay::Pairs => {
                    let pairing = self.pairing().map_err(refusal)?;
                    facts.owed.extend(pairing.owed().map(|item| (item, pairing.side())));
                    facts.pairs = self.free_pairs(pairing.side());
                }
                Overlay::Brackets => {
                    let strip = self.defended_strip().map_err(refusal)?;
                    let (defender, security) = (strip.defender(), self.position.security_in(strip));
                    let breaches = security.components().iter().flat_map(|component| component.breaches());
                    let is_open = self.winner != Some(defender);
                    facts.owed.extend(breaches.filter(|_| is_open).map(|&item| (item, defender)));
                    (facts.security, facts.has_dual) = (Some((defender, security)), true);
                }
            }
        }
        let (position, board) = (self.position, self.position.board());
        let uncut = board.items().filter(|&item| position.owner(item) != Some(Side::Breaker));
        facts.show_groups(overlays, || Groups::of(board, &graph_in_play(position), uncut));
        Ok(facts)
    }

    pub fn cluster(&self) -> Option<[Vec<Item>; 2]> {
        let grid = match self.position.board().name()?.0 {
            NamedBoard::Ball(ball) => ball.grid,
            NamedBoard::Infinite(Infinite::Percolation(grid)) => grid,
            _ => return None,
        };
        let Cluster { edges, open, .. } = Cluster::of(self.position, grid);
        Some([edges, open.into_iter().map(|(_, edge)| edge).collect()])
    }

    /// If an overlay applies, the side whose strategy it shows, if any.
    fn check(&self, overlay: Overlay) -> Check<Option<Side>> {
        let board = self.position.board();
        let applies = match overlay {
            Overlay::Names => Ok(()),
            Overlay::Dual => require(
                board.lattice().is_some() || board.plane().is_some() && board.name().is_some(),
                NEEDS_LATTICE,
            ),
            Overlay::Numbers | Overlay::Last => require(self.game.is_some(), NEEDS_GAME),
            Overlay::Winning => {
                require(!board.is_infinite(), NEEDS_FINITE).and_then(|()| self.check_unfinished())
            }
            Overlay::Carrier => require(!board.is_infinite(), NEEDS_FINITE)
                .and(require(!self.position.rules().is_secure(), "it is not for the secure game"))
                .and(require(self.position.swapper().is_none(), "the swap is still to come"))
                .and_then(|()| self.check_unfinished()),
            Overlay::Result => require(self.winner.is_some(), "the game is not over"),
            Overlay::Clumps | Overlay::Blocks | Overlay::Critical | Overlay::Links => {
                network::obstacle(self.position).map_or(Ok(()), |obstacle| Err(obstacle.into()))
            }
            Overlay::Trees => return self.check_lehman(Side::Maker).map(|()| Some(Side::Maker)),
            Overlay::Forests => return self.check_lehman(Side::Breaker).map(|()| Some(Side::Breaker)),
            Overlay::Pairs => return self.pairing().map(|pairing| Some(pairing.side())),
            Overlay::Brackets => return self.defended_strip().map(|strip| Some(strip.defender())),
        };
        applies.map(|()| None)
    }

    fn check_unfinished(&self) -> Check {
        self.winner.map_or(Ok(()), |winner| Err(format!("the game is over, and {winner} has won")))
    }

    fn check_lehman(&self, side: Side) -> Check {
        let (position, other) = (self.position, side.opponent());
        require(position.board().claim() == Claim::Edges, NEEDS_EDGES)?;
        require(!position.board().is_infinite(), NEEDS_FINITE)?;
        require(!position.rules().is_secure(), "it is not for the secure game")?;
        self.check_unfinished()?;
        require(position.rules().bias(other) == 1, &format!("{other} has more than one move a turn"))?;
        let solve = || Analysis::of(position, None).outcome.winner(position.to_move());
        let winner = *self.unbiased_winner.get_or_init(solve);
        let more = if position.rules().bias(side) > 1 { ", and the forest criterion fails" } else { "" };
        let holds = winner == side || self.criterion().is_some();
        require(holds, &format!("{other} wins the (1,1) game from here{more}"))
    }

    fn criterion(&self) -> &Option<ForestProof> {
        let afresh = || ForestProof::by_criterion(self.position);
        self.criterion.get_or_init(|| self.game.map_or_else(afresh, ForestProof::following_criterion))
    }

    /// How many forests or colours an overlay shows, if it applies and has any.
    pub fn forest_count(&self, overlay: Overlay) -> Option<usize> {
        matches!(overlay, Overlay::Trees | Overlay::Forests).then(|| self.check(overlay).ok())??;
        Some(self.criterion.get().and_then(Option::as_ref).map_or(2, |proof| proof.lists.len()))
    }

    /// The items that the game's moves have claimed, oldest first, each with the number of its move.
    fn stones(&self) -> Vec<(Item, usize)> {
        let mut stones: Vec<(Item, usize)> = Vec::new();
        let Some(game) = self.game else { return stones };
        for ((_, made), number) in game.moves().zip(1..) {
            match (made, self.position.board().hex()) {
                (Move::SwapPieces, Some(hex)) => {
                    let set_up = || game.start().stone_and_mirror().map(|[stone, _]| stone);
                    let stone = stones.pop().map(|(stone, _)| stone).or_else(set_up);
                    stones.extend(stone.map(|stone| (Item::at(hex.mirror(stone.0)), number)));
                }
                _ => stones.extend(made.item().map(|item| (item, number))),
            }
        }
        stones
    }

    /// The proof that [`Explainer::check_lehman`] has found to hold.
    fn proof(&self) -> ForestProof {
        if let Some(Some(proof)) = self.criterion.get() {
            return proof.clone();
        }
        let afresh = || WeakSpots::default().proof(self.position, &Analysis::of(self.position, None));
        self.game.map_or_else(afresh, ForestProof::following)
    }

    fn pairing(&self) -> Check<Pairing> {
        require(self.position.board().is_bridgit(), "it needs a board bridgit:N")?;
        self.check_unfinished()?;
        let sides = Side::BOTH.into_iter().filter(|&side| self.side.is_none_or(|chosen| chosen == side));
        let mut sides = sides.filter(|&side| Pairing::applies_to(self.position, side)).peekable();
        require(sides.peek().is_some(), "it needs an opponent with one move a turn")?;
        let pairing = sides.find_map(|side| Pairing::of(self.position, side));
        pairing.ok_or_else(|| "the corner a1 or a whole pair is lost, or cannot be saved in time".into())
    }

    fn free_pairs(&self, side: Side) -> Vec<[Item; 2]> {
        let (position, board) = (self.position, self.position.board());
        let pairs = position.free_items().filter_map(|item| Some([item, partner(board, side, item)?]));
        pairs.filter(|&[item, other]| item < other && position.owner(other).is_none()).collect()
    }

    fn defended_strip(&self) -> Check<Strip> {
        let (position, board) = (self.position, self.position.board());
        let strip = match board.infinite() {
            _ if position.rules().is_secure() => position.secure_strip(),
            Some(Infinite::Percolation(_)) => {
                self.check_unfinished()?;
                Theorem::percolation_strip(position)
                    .ok_or("Maker's strip rule is not what holds this position")?
            }
            infinite => {
                require(board.lattice().is_some() || infinite.is_some(), NEEDS_LATTICE)?;
                let defender = board.attacker().map(Side::opponent).or(self.side);
                let defender = defender.or_else(|| Some(Bound::met_by(position)?.defender));
                let strip = defender.and_then(|defender| Bound::strip(board, defender, position.rules()));
                strip.ok_or(MEETS_NO_BOUND)?
            }
        };
        let defends = self.side.is_none_or(|side| side == strip.defender());
        require(defends, &format!("only {} defends here", strip.defender())).map(|()| strip)
    }
}

const MEETS_NO_BOUND: &str = "neither side meets the bound of a crossing theorem";
const NEEDS_EDGES: &str = "it is for edge games";
const NEEDS_FINITE: &str = "it needs a finite board";
const NEEDS_GAME: &str = "it needs a game with its moves";
const NEEDS_LATTICE: &str = "it needs the edge game on a named lattice with its own terminals";

fn refusal(overlay: Overlay, cause: String) -> Error {
    let remedy = if cause == MEETS_NO_BOUND { ", so name the side that defends" } else { "" };
    error!(Inapplicable, "the overlay {overlay} does not apply: {cause}{remedy}")
}

fn require(holds: bool, refusal: &str) -> Check {
    if holds { Ok(()) } else { Err(refusal.into()) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Board, Rules};

    /// A side that takes what it owes, and else anything, wins.
    #[test]
    fn the_owed_moves_win() {
        let mut rng = fastrand::Rng::with_seed(2);
        let cases = [
            ("bridgit:4", (1, 1), Side::Maker, Overlay::Trees),
            ("bridgit:4", (1, 1), Side::Breaker, Overlay::Forests),
            ("honeycomb:6x5", (2, 1), Side::Maker, Overlay::Trees),
            ("tri:6x5", (1, 2), Side::Breaker, Overlay::Forests),
            ("bridgit:4", (1, 1), Side::Maker, Overlay::Pairs),
            ("bridgit:4", (1, 1), Side::Breaker, Overlay::Pairs),
            ("tri:7x3", (2, 2), Side::Maker, Overlay::Brackets),
            ("square:4x5", (2, 4), Side::Breaker, Overlay::Brackets),
        ];
        for (name, (p, q), hero, overlay) in cases.repeat(10) {
            let rules = Rules::default().with_bias(p, q).unwrap().with_first(hero);
            let mut game = Game::new(Position::new(Board::named(name).unwrap(), rules).unwrap());
            while game.winner().is_none() {
                let owed = Explainer::of(&game).owed(overlay, hero).unwrap();
                let any = rng.choice(game.position().free_items().collect::<Vec<_>>());
                game.play(
                    owed.first().copied().filter(|_| game.position().to_move() == hero).or(any).unwrap(),
                )
                .unwrap();
            }
            assert_eq!(game.winner(), Some(hero));
        }
    }
}
