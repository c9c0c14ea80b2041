//! Play on many blocks at once, each of which the attacker would win alone.
//!
//! A block is *live* while the attacker still wins it, moving first. She finishes a live block if she can in this
//! turn, and otherwise moves in a live one in which she has moved least. A move costs one solve of a block.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use hashbrown::HashMap;

use super::tiling::{Tile, Tiling};
use crate::methods::lehman::Analysis;
use crate::methods::paths::fewest_to_win;
use crate::methods::search::{Engine, Finding, Halt, Search, SearchLimits, Win};
use crate::model::{Board, Item, Minor, Position, Rules, Shore, Side, Turn};

/// The attacker's lattice on one tile, with the attacker as Maker. Its edges are in the order of [`Tiling::darts`].
#[derive(Clone, Debug)]
pub struct Template {
    tile: Tile,
    position: Position,
}

impl Template {
    pub fn of(tiling: &Tiling) -> Option<Template> {
        let name = |point| match tiling.strip.shore(point) {
            Some(shore) => if shore == Shore::Left { "s" } else { "t" }.into(),
            None => format!("{point:?}"),
        };
        let board =
            Board::from_edges(tiling.darts().iter().map(|dart| (name(dart.tail), name(dart.head)))).ok()?;
        let rules = match tiling.tile {
            Tile::Searched(_, pace) => Rules::default().with_bias(pace.attacker, pace.defender).ok()?,
            _ => Rules::default(),
        };
        Some(Template { tile: tiling.tile, position: Position::new(board, rules).ok()? })
    }

    /// How Maker wins a searched tile. The largest takes seconds, so each is searched only once.
    fn first_win(&self, limits: &SearchLimits) -> Result<Option<Win>, Halt> {
        static WINS: Mutex<Vec<(Tile, Option<Win>)>> = Mutex::new(Vec::new());
        let wins = || WINS.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, win)) = wins().iter().find(|(tile, _)| *tile == self.tile) {
            return Ok(win.clone());
        }
        let win = search(&self.position, limits)?;
        wins().push((self.tile, win.clone()));
        Ok(win)
    }
}

fn search(position: &Position, limits: &SearchLimits) -> Result<Option<Win>, Halt> {
    match Search::new(limits.clone(), false).run(Engine::HittingSets, position, u64::MAX) {
        Finding::Win(win) => Ok(Some(win).filter(|win| win.winner == Side::Maker)),
        Finding::Unfinished { halt, .. } => Err(halt),
    }
}

#[derive(Clone, Debug)]
struct Block {
    edges: Vec<Item>,
    position: Position,
    /// The attacker's moves in it, and the defender's since her last.
    moves: usize,
    replies: u32,
}

#[derive(Clone, Debug)]
pub struct BlockStrategy {
    attacker: Side,
    template: Template,
    blocks: Vec<Block>,
    /// Each edge's block, and its item there.
    places: HashMap<Item, (usize, Item)>,
    /// The blocks that may be live, by the attacker's moves in them.
    live: BTreeSet<(usize, usize)>,
}

impl BlockStrategy {
    /// The `tiles` must be untouched.
    pub fn new(attacker: Side, template: Template, tiles: impl Iterator<Item = Vec<Item>>) -> BlockStrategy {
        let block = |edges| Block { edges, position: template.position.clone(), moves: 0, replies: 0 };
        let blocks: Vec<Block> = tiles.map(block).collect();
        let places = blocks.iter().enumerate().flat_map(|(at, block)| {
            (0..).zip(&block.edges).map(move |(own, &edge)| (edge, (at, Item::at(own))))
        });
        let (places, live) = (places.collect(), (0..blocks.len()).map(|at| (0, at)).collect());
        BlockStrategy { attacker, template, blocks, places, live }
    }

    pub fn follow(&mut self, side: Side, edge: Item) {
        let Some(&(at, item)) = self.places.get(&edge) else { return };
        let (block, is_attacker) = (&mut self.blocks[at], side == self.attacker);
        // An edge that a search has conceded is the defender's already.
        if block.position.claim(if is_attacker { Side::Maker } else { Side::Breaker }, item).is_err() {
            return;
        }
        if !is_attacker {
            block.replies += 1;
        } else if self.live.remove(&(block.moves, at)) {
            (block.moves, block.replies) = (block.moves + 1, 0);
            self.live.insert((block.moves, at));
        }
    }

    /// The attacker's move, unless every block is dead, or a search runs into its limits.
    pub fn next(&mut self, turn: Turn, limits: &SearchLimits) -> Result<Option<Item>, Halt> {
        let most_moves = self.template.position.board().vertex_count() - 1;
        while let Some(&(moves, at)) = self.live.last() {
            let block = &self.blocks[at];
            match fewest_to_win(&block.position, Side::Maker, turn.moves_left) {
                Some(path) => return Ok(path.first().map(|item| block.edges[item.index()])),
                None if most_moves.saturating_sub(moves) <= turn.moves_left as usize => {
                    _ = self.live.pop_last()
                }
                None => break,
            }
        }
        while let Some(&(_, at)) = self.live.first() {
            match self.winning_move(at, turn, limits)? {
                Some(item) => return Ok(Some(self.blocks[at].edges[item.index()])),
                None => _ = self.live.pop_first(),
            }
        }
        Ok(None)
    }

    /// A move that wins a block and merges two of its vertices, if the block is live.
    fn winning_move(&mut self, at: usize, turn: Turn, limits: &SearchLimits) -> Result<Option<Item>, Halt> {
        let block = &mut self.blocks[at];
        let Tile::Searched(_, pace) = self.template.tile else {
            let analysis = Analysis::of(&block.position, None);
            let proof = Some(analysis.proof(Side::Maker)).filter(|proof| proof.winner == Side::Maker);
            return Ok(proof.and_then(|it| {
                it.opening.first().copied().or_else(|| analysis.edge_at_source(Side::Maker))
            }));
        };
        // Only a win that is known to exist is searched for, so a block with too many replies counts as dead.
        let win =
            match (block.moves, block.position.clone().with_moves_left(turn.moves_left.min(pace.attacker))) {
                (0, _) if block.replies == 0 => self.template.first_win(limits)?,
                (1.., Ok(position)) if block.replies <= pace.defender => search(&position, limits)?,
                _ => None,
            };
        Ok(win.and_then(|win| {
            block.position = block.position.conceded(Side::Breaker, &win.carrier);
            win.turn.first().copied().or_else(|| Minor::of(&block.position).items.first().copied())
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::methods::theorems::boxes::Pace;

    /// `solve` cites these wins, and does not search for them again.
    #[test]
    fn the_attacker_wins_every_searched_tile() {
        let mut tiles = Vec::new();
        for (name, attacker) in
            [("tri:infx", Side::Breaker), ("tri:", Side::Maker), ("square:infx", Side::Breaker)]
        {
            for (size, defender) in (2..20).flat_map(|size| [(size, 2), (size, 3)]) {
                let name = format!("{name}{size}{}", if attacker == Side::Maker { "xinf" } else { "" });
                let Some(strip) = Board::named(&name).ok().and_then(|board| board.strip(attacker)) else {
                    continue;
                };
                let tilings = Tiling::all(strip, Pace { attacker: defender - 1, defender });
                for tiling in tilings.into_iter().filter(|it| matches!(it.tile, Tile::Searched(..))) {
                    let template = Template::of(&tiling).unwrap();
                    assert!(template.first_win(&SearchLimits::default()).unwrap().is_some(), "{name}");
                    tiles.extend(Some(tiling.tile).filter(|tile| !tiles.contains(tile)));
                }
            }
        }
        assert_eq!(tiles.len(), 3);
    }
}
