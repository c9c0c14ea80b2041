//! The attacker's wins on long strips, infinite or not: by the box game on disjoint crossings, or on many blocks.
//! `docs/infinite.md` has the arguments.

mod blocks;
mod length;
mod strategy;
mod tiling;

pub use strategy::TileStrategy;

use super::boxes::{Boxes, Pace};
use crate::base::counted;
use crate::model::{Item, Position, Side};
use blocks::Template;
use length::Count;
use tiling::{Tile, Tiling};

/// A strip that is long enough for its attacker.
#[derive(Clone, Debug)]
pub struct LongStrip {
    tiling: Tiling,
    /// On a finite board, the untouched blocks to play in.
    blocks: Vec<Vec<Item>>,
    /// Whether the attacker must play in them at once.
    has_opening: bool,
}

/// The tilings with which either side might win this position.
fn tilings(position: &Position) -> impl Iterator<Item = Tiling> {
    let rules = position.rules();
    let attackers = Side::BOTH.into_iter().filter(move |&side| rules.allows_whole_turns(side));
    let strips = attackers.filter_map(|side| position.board().strip(side));
    strips.flat_map(move |strip| Tiling::all(strip, Pace::of(rules, strip.attacker)))
}

/// The tiles of a finite lattice.
fn tiles(position: &Position, tiling: Tiling) -> impl Iterator<Item = Vec<Item>> {
    let (board, darts) = (position.board(), tiling.darts());
    let room = board.lattice().map_or(0, |lattice| tiling.room(lattice.height(tiling.strip.attacker)));
    (0..room).filter_map(move |number| tiling.edges(board, &darts, number))
}

/// For each side that the box game favours, the disjoint crossings of a finite lattice.
pub fn crossings(position: &Position) -> impl Iterator<Item = Boxes> {
    let tilings = tilings(position).filter(|tiling| tiling.tile == Tile::Crossing);
    tilings.map(|tiling| Boxes::among(position, tiling.strip.attacker, tiles(position, tiling)))
}

impl LongStrip {
    /// An infinite strip has room for the tiles whatever is claimed.
    pub fn of_infinite(position: &Position) -> Option<LongStrip> {
        let tiling = tilings(position).next()?;
        Some(LongStrip { tiling, blocks: Vec::new(), has_opening: false })
    }

    /// A finite lattice needs enough untouched blocks, and one more for each move that the defender has first. If the
    /// attacker's turn has begun, or its moves would take a search, it must be one that she could do without.
    pub fn of_blocks(position: &Position) -> Option<LongStrip> {
        let lattice = position.board().lattice()?;
        // The search of minors finds a single searched tile, and can certify it.
        let is_needed = |tiling: &Tiling| match tiling.tile {
            Tile::Crossing => false,
            Tile::Lehman => true,
            Tile::Searched(..) => tiling.count != Count::Exact(1),
        };
        tilings(position).filter(is_needed).find_map(|tiling| {
            let attacker = tiling.strip.attacker;
            let [own, other] = [attacker, attacker.opponent()].map(|side| position.rules().bias(side));
            let has_opening = position.moves_now(attacker) == own && tiling.tile == Tile::Lehman;
            let more = match position.moves_now(attacker.opponent()) {
                0 if !has_opening => own.max(other),
                moves => moves,
            };
            let count = tiling.count.saturated().saturating_add(more as usize);
            if count > tiling.room(lattice.height(attacker)) {
                return None;
            }
            let is_untouched = |tile: &Vec<Item>| tile.iter().all(|&edge| position.owner(edge).is_none());
            let blocks: Vec<_> = tiles(position, tiling).filter(is_untouched).take(count).collect();
            (blocks.len() == count).then_some(LongStrip { tiling, blocks, has_opening })
        })
    }

    pub fn attacker(&self) -> Side {
        self.tiling.strip.attacker
    }

    /// The theorems in Lean have the empty finite boards, with blocks that need no search.
    pub fn is_proved_in_lean(&self, position: &Position) -> bool {
        let is_whole_turn = position.moves_left() == position.rules().bias(position.to_move());
        !position.board().is_infinite()
            && self.tiling.tile == Tile::Lehman
            && position.is_fresh()
            && is_whole_turn
    }

    /// What the attacker must take in this turn.
    pub fn opening(&self, position: &Position) -> Option<Vec<Item>> {
        if self.has_opening { Some(self.strategy(position)?.opening()) } else { Some(Vec::new()) }
    }

    /// It is `None` if the tiles are too large to hold, as no game on them could be played out.
    pub fn strategy(&self, position: &Position) -> Option<TileStrategy> {
        match position.board().is_infinite() {
            true => TileStrategy::in_waves(position, self.tiling),
            false => Some(TileStrategy::on_blocks(
                position,
                self.attacker(),
                Template::of(&self.tiling)?,
                &self.blocks,
            )),
        }
    }

    /// The argument, and the length that suffices.
    pub fn explain(&self, position: &Position) -> String {
        let (tiling, attacker, defender) = (self.tiling, self.attacker(), self.attacker().opponent());
        let [a, b] = [attacker, defender].map(Side::letter);
        let (count, edges) = (tiling.count, counted(tiling.strip.shortest_crossing() as usize, "edge"));
        let argument = match (tiling.tile, count == Count::Exact(1)) {
            (Tile::Crossing, true) => format!("{attacker} can take a whole crossing of {edges} in one turn"),
            (Tile::Crossing, false) => {
                format!("as {a} > {b}, {attacker} wins the box game on {count} disjoint crossings of {edges}")
            }
            (Tile::Lehman, true) => {
                format!("{attacker} wins a block of the strip at (1,1), by Lehman's method")
            }
            (Tile::Lehman, false) => format!(
                "as {b} < 2{a}, {defender} cannot spoil {count} disjoint blocks, each of which {attacker} wins at (1,1)"
            ),
            (Tile::Searched(..), true) => format!("a search shows that {attacker} wins a block of the strip"),
            (Tile::Searched(..), false) => format!(
                "as {b} < 3{a}, {defender} cannot spoil {count} disjoint blocks, each of which a search shows {attacker} \
                 to win with one move against two"
            ),
        };
        let shape = position.board().shape();
        let size = if shape.is_some_and(|it| it.family.is_crossed_along_n(attacker)) { 'M' } else { 'N' };
        let [first, second] =
            [0, position.rules().bias(defender)].map(|more| tiling.length(count.scaled(1, more)));
        let second =
            if first == second { String::new() } else { format!(", and {second} if {defender} does") };
        format!("{argument}; a length {size} of {first} suffices if {attacker} starts{second}")
    }
}
