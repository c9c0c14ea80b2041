//! A strategy on boxes or blocks, kept in step with a game. It holds while the sides take their turns in order, and
//! the winner makes the moves that it names.

use std::sync::Arc;

use hashbrown::HashSet;

use super::blocks::{BlockStrategy, Template};
use super::tiling::{Tile, Tiling};
use crate::methods::search::SearchLimits;
use crate::methods::theorems::boxes::{BoxStrategy, Boxes, Pace};
use crate::model::{Board, Dart, Item, Position, Rules, Side, Turn};

/// A tile may have so many edges, or so many for each move of a turn.
const LARGE_TILE: usize = 20_000;
const EDGES_A_MOVE: usize = 8;

#[derive(Clone, Debug)]
enum Wave {
    Boxes(BoxStrategy),
    Blocks(BlockStrategy),
}

/// The untouched tiles of an infinite strip. The attacker takes one, and twice as many whenever all are spoilt. So a
/// weak defender loses early, and a perfect one to the wave that has enough.
#[derive(Clone, Debug)]
struct Supply {
    board: Arc<Board>,
    tiling: Tiling,
    darts: Vec<Dart>,
    template: Option<Template>,
    claimed: HashSet<Item>,
    /// The number of the next tile to look at, and the size of the next wave.
    number: usize,
    size: usize,
}

impl Supply {
    fn next_wave(&mut self, rules: Rules) -> Option<Wave> {
        let (mut tiles, attacker) = (Vec::new(), self.tiling.strip.attacker);
        while tiles.len() < self.size {
            let tile = self.tiling.edges(&self.board, &self.darts, self.number)?;
            tiles.extend(Some(tile).filter(|tile| !tile.iter().any(|edge| self.claimed.contains(edge))));
            self.number += 1;
        }
        self.size = (2 * self.size).min(self.tiling.count.saturated());
        Some(match self.template.clone() {
            Some(template) => Wave::Blocks(BlockStrategy::new(attacker, template, tiles.into_iter())),
            None => Wave::Boxes(BoxStrategy::new(attacker, Pace::of(rules, attacker), tiles.into_iter())),
        })
    }
}

#[derive(Clone, Debug)]
pub struct TileStrategy {
    pub winner: Side,
    /// For the searches within a block.
    pub limits: SearchLimits,
    rules: Rules,
    turn: Turn,
    wave: Wave,
    supply: Option<Box<Supply>>,
    /// The winner's next move, once it has been asked for.
    chosen: Option<Item>,
}

impl TileStrategy {
    fn new(position: &Position, winner: Side, wave: Wave, supply: Option<Box<Supply>>) -> TileStrategy {
        TileStrategy {
            winner,
            limits: SearchLimits::default(),
            rules: position.rules(),
            turn: position.turn(),
            wave,
            supply,
            chosen: None,
        }
    }

    pub fn on_boxes(position: &Position, winner: Side, boxes: &Boxes) -> TileStrategy {
        let pace = Pace::of(position.rules(), boxes.attacker);
        let wave = Wave::Boxes(BoxStrategy::new(boxes.attacker, pace, boxes.iter().map(Vec::from)));
        TileStrategy::new(position, winner, wave, None)
    }

    pub(super) fn on_blocks(
        position: &Position,
        winner: Side,
        template: Template,
        tiles: &[Vec<Item>],
    ) -> TileStrategy {
        let wave = Wave::Blocks(BlockStrategy::new(winner, template, tiles.iter().cloned()));
        TileStrategy::new(position, winner, wave, None)
    }

    pub(super) fn in_waves(position: &Position, tiling: Tiling) -> Option<TileStrategy> {
        let attacker = tiling.strip.attacker;
        if tiling.tile_size() > LARGE_TILE.max(EDGES_A_MOVE * position.rules().bias(attacker) as usize) {
            return None;
        }
        let mut supply = Box::new(Supply {
            board: position.shared_board().clone(),
            tiling,
            darts: tiling.darts(),
            template: if tiling.tile == Tile::Crossing { None } else { Some(Template::of(&tiling)?) },
            claimed: position.claimed().map(|(_, edge)| edge).collect(),
            number: 0,
            size: 1,
        });
        Some(TileStrategy::new(position, attacker, supply.next_wave(position.rules())?, Some(supply)))
    }

    /// Takes note of a move, and returns false if it spoils the strategy.
    pub fn follow(&mut self, side: Side, item: Item) -> bool {
        if side != self.turn.side || side == self.winner && self.next(self.turn) != Some(item) {
            return false;
        }
        match &mut self.wave {
            Wave::Boxes(boxes) => boxes.follow(side, item),
            Wave::Blocks(blocks) => blocks.follow(side, item),
        }
        self.supply.iter_mut().for_each(|supply| _ = supply.claimed.insert(item));
        (self.turn, self.chosen) = (self.turn.after_move(&self.rules), None);
        true
    }

    /// The winner's move, if `turn` is the one that is due.
    pub fn next(&mut self, turn: Turn) -> Option<Item> {
        if turn != self.turn || turn.side != self.winner {
            return None;
        }
        while self.chosen.is_none() {
            self.chosen = match &mut self.wave {
                Wave::Boxes(boxes) => boxes.next(turn),
                Wave::Blocks(blocks) => blocks.next(turn, &self.limits).ok()?,
            };
            if self.chosen.is_none() {
                self.wave = self.supply.as_mut()?.next_wave(self.rules)?;
            }
        }
        self.chosen
    }

    /// The loser's most stubborn move, in a box game.
    pub fn resist(&mut self) -> Option<Item> {
        if let Wave::Boxes(boxes) = &mut self.wave { boxes.smallest() } else { None }
    }

    /// The rest of the winner's turn, in file order.
    pub fn opening(mut self) -> Vec<Item> {
        let next = || self.next(self.turn).inspect(|&item| _ = self.follow(self.winner, item));
        let mut items: Vec<Item> = std::iter::from_fn(next).collect();
        items.sort_unstable();
        items
    }
}
