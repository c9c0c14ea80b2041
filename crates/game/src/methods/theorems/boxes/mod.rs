//! Positions that are box games. On a path of bundles Breaker attacks, and the criterion is exact. Disjoint crossings
//! of a board are boxes too, but there it shows only the attacker's wins.

mod criterion;
mod strategy;

use std::collections::BinaryHeap;
use std::io::{self, Write};

pub use criterion::Pace;
pub use strategy::BoxStrategy;

use crate::base::{NONE, counted};
use crate::methods::certificate;
use crate::methods::search::live_part;
use crate::model::{Item, Minor, Position, Rules, SOURCE, Side, TARGET};

/// Disjoint sets of free edges, each of which wins for the attacker.
#[derive(Clone, Debug)]
pub struct Boxes {
    pub attacker: Side,
    /// Whether the attacker has no other way to win.
    pub is_exact: bool,
    items: Vec<Item>,
    /// In the order of the board: each box's size, and where its items start.
    boxes: Vec<(u32, u32)>,
}

impl Pace {
    pub fn of(rules: Rules, attacker: Side) -> Pace {
        Pace { attacker: rules.bias(attacker), defender: rules.bias(attacker.opponent()) }
    }
}

impl Boxes {
    /// Those of some winning sets that the defender has not spoilt, in a game that is not over.
    pub fn among<Set>(position: &Position, attacker: Side, sets: impl Iterator<Item = Set>) -> Boxes
    where
        Set: IntoIterator<Item = Item>,
    {
        let (mut items, mut boxes) = (Vec::with_capacity(position.board().edge_count()), Vec::new());
        for set in sets {
            let (start, mut is_spoilt) = (items.len(), false);
            for item in set {
                match position.owner(item) {
                    None => items.push(item),
                    Some(side) => is_spoilt |= side != attacker,
                }
            }
            if is_spoilt {
                items.truncate(start);
            } else {
                boxes.push(((items.len() - start) as u32, start as u32));
            }
        }
        Boxes { attacker, is_exact: false, items, boxes }
    }

    /// The bundles of an unfinished edge game, if what can still matter of it is a path of them.
    pub fn of_bundles(position: &Position) -> Option<Boxes> {
        let boxes = match position.board().boxes() {
            Some(board) => {
                let bundle = |at: u32| (at * board.size..(at + 1) * board.size).map(Item::at);
                Boxes::among(position, Side::Breaker, (0..board.count).map(bundle))
            }
            None => Boxes::among(position, Side::Breaker, bundles(&live_part(position))?.into_iter()),
        };
        Some(Boxes { is_exact: true, ..boxes })
    }

    fn members(&self, (size, start): (u32, u32)) -> &[Item] {
        &self.items[start as usize..][..size as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Item]> {
        self.boxes.iter().map(|&it| self.members(it))
    }

    fn sizes(&self) -> Vec<u32> {
        let mut sizes: Vec<u32> = self.boxes.iter().map(|&(size, _)| size).collect();
        sizes.sort_unstable();
        sizes
    }

    /// The winner, if the boxes tell it, with the fewest items that this side must take in the present turn.
    pub fn solve(&self, position: &Position) -> Option<(Side, Vec<Item>)> {
        let (pace, sizes, moves) =
            (Pace::of(position.rules(), self.attacker), self.sizes(), position.moves_left());
        let (mover, defender) = (position.to_move(), self.attacker.opponent());
        let (winner, rounds, needed) = if mover == self.attacker {
            let least = pace.moves_needed(&sizes).enumerate().min_by_key(|&(_, needed)| needed);
            let win = least.filter(|&(_, needed)| needed <= u64::from(moves));
            win.map_or((defender, 0, 0), |(rounds, needed)| (mover, rounds, needed as usize))
        } else if pace.wins_after(&sizes, moves) {
            (self.attacker, 0, 0)
        } else {
            let counts: Vec<u32> = (0..moves.min(sizes.len() as u32)).collect();
            (defender, 0, counts.partition_point(|&count| pace.wins_after(&sizes, count)))
        };
        let is_sound =
            position.rules().allows_whole_turns(winner) && (self.is_exact || winner == self.attacker);
        is_sound.then(|| (winner, self.opening(winner, pace.boxes_for(rounds), needed)))
    }

    /// The attacker levels the `most` smallest boxes down from the largest, and the defender spoils the smallest.
    fn opening(&self, side: Side, most: usize, moves: usize) -> Vec<Item> {
        let mut boxes = if moves > 0 { self.boxes.clone() } else { Vec::new() };
        boxes.sort_unstable();
        let mut opening: Vec<Item> = if side == self.attacker {
            let mut heap: BinaryHeap<_> = boxes.into_iter().take(most).collect();
            let mut take = || {
                let (size, start) = heap.pop()?;
                heap.push((size - 1, start + 1));
                Some(self.items[start as usize])
            };
            (0..moves).filter_map(|_| take()).collect()
        } else {
            boxes.into_iter().take(moves).map(|it| self.members(it)[0]).collect()
        };
        opening.sort_unstable();
        opening
    }

    /// Every winning move in exact boxes, for a side to move that has none to spare. Boxes of one size are alike.
    pub fn winning_moves(&self, position: &Position) -> Vec<Item> {
        let (pace, sizes, left) =
            (Pace::of(position.rules(), self.attacker), self.sizes(), position.moves_left() - 1);
        let wins = |size: &u32| {
            let (mut after, at) = (sizes.clone(), sizes.partition_point(|smaller| smaller < size));
            if position.to_move() == self.attacker {
                after[at] -= 1;
                pace.rounds(&after, left).is_some()
            } else {
                after.remove(at);
                !pace.wins_after(&after, left)
            }
        };
        let winning: Vec<u32> = sizes.chunk_by(|a, b| a == b).map(|alike| alike[0]).filter(wins).collect();
        let boxes = self.iter().filter(|items| winning.binary_search(&(items.len() as u32)).is_ok());
        let mut items: Vec<Item> = boxes.flatten().copied().collect();
        items.sort_unstable();
        items
    }

    pub fn explain(&self, winner: Side) -> String {
        let (attacker, defender, count) = (self.attacker, self.attacker.opponent(), self.boxes.len());
        let boxes = match (self.is_exact, attacker) {
            (true, _) => format!("what is left is a path of {}", counted(count, "bundle")),
            (false, Side::Maker) => format!("the board has {}", counted(count, "disjoint path")),
            (false, Side::Breaker) => format!("the board has {}", counted(count, "disjoint cut")),
        };
        let play = if winner == attacker {
            format!(
                "{attacker} gets a whole one by wearing the smallest ones down evenly, as {defender} spoils them too slowly"
            )
        } else {
            format!("{defender} gets an edge of each by always taking the smallest")
        };
        format!("by the box game: {boxes}, and {play}")
    }

    pub fn write(&self, position: &Position, winner: Side, out: &mut dyn Write) -> io::Result<()> {
        let (board, kind) = (position.board(), if self.attacker == Side::Maker { "paths" } else { "boxes" });
        certificate::write(out, board, winner, kind, |out| {
            self.iter().try_for_each(|items| certificate::write_line(out, board, "box", items))
        })
    }
}

/// The bundles from the source to the target, unless some vertex has more neighbours than a path allows.
/// Every edge must lie on a path between the terminals.
fn bundles(Minor { graph, items, .. }: &Minor) -> Option<Vec<Vec<Item>>> {
    let mut neighbours = vec![[NONE; 2]; graph.vertex_count];
    for (from, to) in graph.ends.iter().flat_map(|&[u, v]| [(u, v), (v, u)]) {
        let room = if from <= TARGET { 1 } else { 2 };
        *neighbours[from as usize][..room].iter_mut().find(|known| [to, NONE].contains(known))? = to;
    }
    let (mut places, mut before, mut at) = (vec![0; graph.vertex_count], NONE, SOURCE);
    while at != TARGET {
        let next = neighbours[at as usize].into_iter().find(|&next| next != before)?;
        places[next as usize] = places[at as usize] + 1;
        (before, at) = (at, next);
    }
    let mut bundles = vec![Vec::new(); graph.vertex_count - 1];
    for (ends, &item) in graph.ends.iter().zip(items) {
        let [u, v] = ends.map(|end| places[end as usize]);
        bundles[usize::min(u, v)].push(item);
    }
    Some(bundles)
}
