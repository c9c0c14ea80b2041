//! Which theorem settles a position, if any: a win in one turn, brackets, peeling, a forest criterion, the box game,
//! a long strip, the mirror pairing, strategy stealing, or a rule of an infinite board or of the secure game.

mod boxes;
pub mod brackets;
mod infinite;
mod ownership;
pub mod pairing;
mod peeling;
mod percolation;
mod reasons;
mod strategy;
mod strips;

use std::io::{self, Write};

use super::certificate;
use super::lehman::{ForestProof, ForestStrategy};
use super::paths::fewest_to_win;
use crate::model::{Family, Infinite, Item, LatticeBoard, Position, Side, Strip};
use boxes::Boxes;
use brackets::Bound;
use pairing::Pairing;
pub use strategy::WinningStrategy;
use strips::{LongStrip, TileStrategy};

#[derive(Clone, Debug)]
enum Argument {
    OneTurn,
    Brackets(Bound),
    Peeling,
    Forests(ForestProof),
    Boxes(Boxes),
    LongStrip(LongStrip),
    Mirror,
    Stealing,
    Infinite(infinite::Rule, Box<WinningStrategy>),
    Secure,
}

/// A theorem whose hypotheses an unfinished position meets.
#[derive(Clone, Debug)]
pub struct Theorem {
    pub winner: Side,
    /// What the winner must take in this turn, in file order. Any other moves are free.
    pub opening: Vec<Item>,
    argument: Argument,
}

impl Theorem {
    /// The side to move has the moves left for a whole path, or a whole cut.
    pub fn by_one_turn(position: &Position) -> Option<Theorem> {
        let mut opening = fewest_to_win(position, position.to_move(), position.moves_left())?;
        opening.sort_unstable();
        Some(Theorem { winner: position.to_move(), opening, argument: Argument::OneTurn })
    }

    /// Brackets or peeling, in the edge game.
    pub fn by_brackets(position: &Position) -> Option<Theorem> {
        if let Some(theorem) = position.is_fresh().then(|| Theorem::on_empty_board(position)).flatten() {
            return Some(theorem);
        }
        let mut strategy = WinningStrategy::by_theorem(position)?;
        let argument = match &strategy {
            WinningStrategy::Brackets(_) => Argument::Brackets(Bound::met_by(position)?),
            _ => Argument::Peeling,
        };
        let opening = strategy.owed(position).iter().copied().collect();
        Some(Theorem { winner: strategy.winner(), opening, argument })
    }

    /// The bounds for a named board with every item free. They need no look at the edges, so that the largest
    /// boards are answered at once.
    pub fn on_empty_board(position: &Position) -> Option<Theorem> {
        let theorem = |winner, argument| Theorem { winner, opening: Vec::new(), argument };
        if let Some(bound) = Bound::met_by(position).filter(|bound| !bound.has_notches()) {
            return Some(theorem(bound.defender, Argument::Brackets(bound)));
        }
        let LatticeBoard { family, m, .. } = position.board().lattice()?;
        let (defender, least_m) = match family {
            Family::Tri => (Side::Breaker, 4),
            Family::TriTips => (Side::Breaker, 3),
            Family::Honeycomb => (Side::Maker, 4),
            Family::Square => return None,
        };
        let bias = |side| position.rules().bias(side);
        (m >= least_m && bias(defender.opponent()) == 1 && bias(defender) >= 3)
            .then(|| theorem(defender, Argument::Peeling))
    }

    pub fn by_forests(position: &Position) -> Option<Theorem> {
        let proof = ForestProof::by_criterion(position)?;
        Some(Theorem {
            winner: proof.winner,
            opening: proof.opening.clone(),
            argument: Argument::Forests(proof),
        })
    }

    /// The box game, if what can still matter is a path of bundles.
    pub fn by_bundles(position: &Position) -> Option<Theorem> {
        Theorem::by_boxes(position, Boxes::of_bundles(position)?)
    }

    /// The box game on disjoint crossings of a finite lattice.
    pub fn by_crossings(position: &Position) -> Option<Theorem> {
        strips::crossings(position).find_map(|boxes| Theorem::by_boxes(position, boxes))
    }

    fn by_boxes(position: &Position, boxes: Boxes) -> Option<Theorem> {
        let (winner, opening) = boxes.solve(position)?;
        Some(Theorem { winner, opening, argument: Argument::Boxes(boxes) })
    }

    /// Many blocks of a finite lattice.
    pub fn by_blocks(position: &Position) -> Option<Theorem> {
        let strip = LongStrip::of_blocks(position)?;
        let opening = strip.opening(position)?;
        Some(Theorem { winner: strip.attacker(), opening, argument: Argument::LongStrip(strip) })
    }

    /// The attacker's tiles or the defender's rules, on an infinite board.
    pub fn on_infinite_board(position: &Position) -> Option<Theorem> {
        if let Some(strip) = LongStrip::of_infinite(position) {
            return Some(Theorem {
                winner: strip.attacker(),
                opening: Vec::new(),
                argument: Argument::LongStrip(strip),
            });
        }
        let (rule, mut strategy) = infinite::solve(position)?;
        let opening = strategy.owed(position).iter().copied().collect();
        Some(Theorem {
            winner: strategy.winner(),
            opening,
            argument: Argument::Infinite(rule, strategy.into()),
        })
    }

    /// Maker wins the secure game from every secure position. So she wins if she can reach one, or cross, in time.
    pub fn of_secure_game(position: &Position) -> Theorem {
        let may_cross = position.to_move() == Side::Maker && !position.board().is_infinite();
        may_cross.then(|| Theorem::by_one_turn(position)).flatten().unwrap_or_else(|| {
            let opening = Some(position.walls().shortfall)
                .filter(|it| it.len() <= position.moves_now(Side::Maker) as usize);
            let winner = if opening.is_some() { Side::Maker } else { Side::Breaker };
            Theorem { winner, opening: opening.unwrap_or_default(), argument: Argument::Secure }
        })
    }

    /// The strategy for a long strip, which a position in the middle of its game does not show.
    pub fn strategy_on_long_strip(position: &Position) -> Option<WinningStrategy> {
        let strip = match position.board().is_infinite() {
            _ if position.rules().is_secure() => None,
            true => LongStrip::of_infinite(position),
            false => LongStrip::of_blocks(position),
        };
        Some(WinningStrategy::Tiles(strip?.strategy(position)?.into()))
    }

    pub fn by_mirror(position: &Position) -> Option<Theorem> {
        position.board().hex()?;
        let pairing = Side::BOTH.into_iter().find_map(|side| Pairing::of(position, side))?;
        Some(Theorem {
            winner: pairing.side(),
            opening: Vec::from_iter(pairing.owed()),
            argument: Argument::Mirror,
        })
    }

    /// `bridgit:N` and `hex:N` are the same game for both sides, so with equal turns the second player cannot have a win.
    pub fn by_stealing(position: &Position) -> Option<Theorem> {
        let (board, rules, winner) = (position.board(), position.rules(), position.to_move());
        let is_symmetric = board.is_bridgit() || board.hex().is_some_and(|hex| hex.width == hex.height);
        let is_fair = rules.response().is_none() && rules.biases().0 == [position.moves_left(); 2];
        let theorem = Theorem { winner, opening: Vec::new(), argument: Argument::Stealing };
        (is_symmetric && is_fair && position.is_fresh()).then_some(theorem)
    }

    /// The winner by a theorem that has no certificate, with the words that say so.
    pub fn uncertified(position: &Position) -> Option<(Side, &'static str)> {
        let theorem = [Theorem::by_mirror, Theorem::by_stealing, Theorem::by_blocks]
            .iter()
            .find_map(|by| by(position))?;
        Some((theorem.winner, theorem.lack_of_certificate()?))
    }

    /// Every winning move in file order, if the theorem is exact and the side to move wins with none to spare.
    pub fn winning_moves(&self, position: &Position) -> Option<Vec<Item>> {
        let Argument::Boxes(boxes) = &self.argument else { return None };
        (boxes.is_exact && position.rules().passer().is_none()).then(|| boxes.winning_moves(position))
    }

    /// In the percolation game, the strip of faces that Maker defends by the strip rule, if that holds.
    pub fn percolation_strip(position: &Position) -> Option<Strip> {
        match infinite::solve(position)?.0 {
            infinite::Rule::Percolation(_, percolation::Rule::Strip(strip)) => Some(strip),
            _ => None,
        }
    }

    /// Whether two edges are a pair of Maker's pairing rule in the percolation game.
    pub fn pairs_in_percolation(position: &Position, edges: [Item; 2]) -> bool {
        let Some(Infinite::Percolation(grid)) = position.board().infinite() else { return false };
        ownership::Groups::Onward(grid).has_pair(edges.map(|edge| position.board().middle(edge)))
    }

    /// Whether its certificate takes the box lemma on trust.
    pub fn is_by_boxes(&self) -> bool {
        matches!(self.argument, Argument::Boxes(_))
    }

    pub fn is_by_brackets(&self) -> bool {
        matches!(self.argument, Argument::Brackets(_) | Argument::Infinite(infinite::Rule::Brackets(_), _))
    }

    /// Whether it gives moves, and not just the winner.
    pub fn has_strategy(&self) -> bool {
        !matches!(self.argument, Argument::Stealing)
    }

    /// Why it has no certificate, if it has none.
    pub fn lack_of_certificate(&self) -> Option<&'static str> {
        match self.argument {
            Argument::Stealing => Some("strategy stealing has no certificate"),
            Argument::Mirror => Some("the mirror pairing has no certificate"),
            Argument::LongStrip(_) => Some("the play on many blocks has no certificate"),
            Argument::Infinite(..) | Argument::Secure => Some("this game has no certificate"),
            _ => None,
        }
    }

    /// The winner's strategy from `position`, for which the theorem was found.
    pub fn strategy(&self, position: &Position) -> Option<WinningStrategy> {
        match &self.argument {
            Argument::OneTurn => {
                Some(WinningStrategy::ThisTurn(self.winner, self.opening.iter().copied().collect()))
            }
            Argument::Brackets(_) | Argument::Peeling => WinningStrategy::by_theorem(position),
            Argument::Forests(proof) => Some(WinningStrategy::Forests(ForestStrategy::new(position, proof))),
            Argument::Mirror => Pairing::of(position, self.winner).map(WinningStrategy::Pairing),
            Argument::Boxes(boxes) => {
                Some(WinningStrategy::Tiles(TileStrategy::on_boxes(position, self.winner, boxes).into()))
            }
            Argument::LongStrip(strip) => Some(WinningStrategy::Tiles(strip.strategy(position)?.into())),
            Argument::Infinite(_, strategy) => Some((**strategy).clone()),
            Argument::Stealing | Argument::Secure => None,
        }
    }

    pub fn write(&self, position: &Position, out: &mut dyn Write) -> io::Result<()> {
        let board = position.board();
        let opening = |out: &mut dyn Write| certificate::write_items(out, board, "opening", &self.opening);
        match &self.argument {
            Argument::OneTurn => certificate::write_finish(out, board, self.winner, &self.opening),
            Argument::Brackets(bound) => certificate::write(out, board, self.winner, "brackets", |out| {
                opening(out)?;
                let strip = Bound::strip(board, bound.defender, position.rules());
                brackets::write_layout(
                    position,
                    strip.expect("a board that meets a bound has its strip"),
                    out,
                )
            }),
            Argument::Peeling => {
                let Some(WinningStrategy::Peeling(peeling)) = WinningStrategy::by_peeling(position) else {
                    return Err(io::Error::other("peeling does not bear out its bound"));
                };
                certificate::write(out, board, self.winner, "peeling", |out| {
                    opening(out)?;
                    peeling.write(position, out)
                })
            }
            Argument::Forests(proof) => proof.write(board, out),
            Argument::Boxes(boxes) => boxes.write(position, self.winner, out),
            _ => Err(io::Error::new(
                io::ErrorKind::Unsupported,
                self.lack_of_certificate().unwrap_or_default(),
            )),
        }
    }
}
