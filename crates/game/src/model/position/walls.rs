//! The walls of the secure game. A dart of a red component is a *wall* unless it lies in that component's bracket, or
//! is a gate of its shore. An edge must be blue as often as it is a wall.
//!
//! Only an edge with one blue ties the brackets of two components together. So the brackets that lack the fewest
//! blues are found by dynamic programming: it visits tied components breadth first, and keeps each choice so far that
//! no other beats. In play few are kept, and the time is near-linear.

use std::collections::{BTreeMap, VecDeque};

use super::Position;
use super::pieces::Piece;
use crate::model::board::Item;
use crate::model::lattice::{Brackets, Dart, Placement, Strip};

type Bracket = Option<Placement<'static>>;

/// The red components, with the brackets that leave Maker the least to do.
pub struct Walls {
    strip: Strip,
    pub pieces: Vec<(Piece, Bracket)>,
    /// An edge for each blue that is lacking, sorted.
    pub shortfall: Vec<Item>,
}

/// Brackets for the components that were visited.
struct Choice {
    lacking: usize,
    /// The ties to other components that are walls on the visited side.
    pending: Vec<Item>,
    /// Its place in the list of brackets that were tried.
    last: usize,
}

impl Choice {
    fn is_as_good_as(&self, other: &Choice) -> bool {
        self.lacking + self.pending.iter().filter(|tie| !other.pending.contains(tie)).count() <= other.lacking
    }
}

impl Walls {
    pub fn of(position: &Position, strip: Strip) -> Walls {
        let pieces = position.pieces(strip, &position.components(strip));
        let pieces = pieces.into_iter().map(|piece| (piece, None)).collect();
        let mut walls = Walls { strip, pieces, shortfall: Vec::new() };
        walls.choose_brackets(position);
        let mut counts = BTreeMap::<Item, u32>::new();
        for (piece, bracket) in &walls.pieces {
            let own = piece.darts.iter().filter(|&&(dart, _)| walls.is_wall(piece, *bracket, dart));
            own.for_each(|&(_, edge)| *counts.entry(edge).or_default() += 1);
        }
        let lacking = |(edge, count): (Item, u32)| (position.blues(edge)..count).map(move |_| edge);
        walls.shortfall = counts.into_iter().flat_map(lacking).collect();
        walls
    }

    pub fn is_wall(&self, piece: &Piece, bracket: Bracket, dart: Dart) -> bool {
        !Brackets::on(self.strip.grid).leaves_open(piece.shore, self.strip.width, bracket, dart)
    }

    /// For each edge with one blue that is a dart of two components, those two.
    fn ties(&self, position: &Position) -> BTreeMap<Item, Vec<usize>> {
        let mut ties = BTreeMap::<Item, Vec<usize>>::new();
        for (index, (piece, _)) in self.pieces.iter().enumerate() {
            let once_blue = piece.darts.iter().filter(|&&(_, edge)| position.blues(edge) == 1);
            once_blue.for_each(|&(_, edge)| ties.entry(edge).or_default().push(index));
        }
        ties.retain(|_, sides| sides.len() == 2);
        ties
    }

    fn choose_brackets(&mut self, position: &Position) {
        let (ties, family) = (self.ties(position), Brackets::on(self.strip.grid));
        let (mut is_visited, mut tried) =
            (vec![false; self.pieces.len()], Vec::<(usize, usize, Bracket)>::new());
        let mut choices = vec![Choice { lacking: 0, pending: Vec::new(), last: usize::MAX }];
        let mut queue: VecDeque<usize> = VecDeque::new();
        let mut starts = 0..self.pieces.len();
        while let Some(index) = queue.pop_front().or_else(|| starts.next()) {
            if std::mem::replace(&mut is_visited[index], true) {
                continue;
            }
            let piece = &self.pieces[index].0;
            let matters = |&&(_, edge): &&(Dart, Item)| position.blues(edge) == 0 || ties.contains_key(&edge);
            let darts: Vec<(Dart, Item)> = piece.darts.iter().filter(matters).copied().collect();
            let floating = darts.iter().filter(|_| piece.shore.is_none());
            let brackets = floating.flat_map(|&(dart, _)| family.placements(dart)).map(Some).chain([None]);
            let mut next = Vec::<Choice>::new();
            for (bracket, before) in brackets.flat_map(|it| choices.iter().map(move |before| (it, before))) {
                let mut choice = Choice { pending: before.pending.clone(), last: tried.len(), ..*before };
                choice.pending.retain(|tie| !ties[tie].contains(&index));
                for &(_, edge) in darts.iter().filter(|&&(dart, _)| self.is_wall(piece, bracket, dart)) {
                    match ties.get(&edge) {
                        Some(sides) if sides.iter().any(|&side| !is_visited[side]) => {
                            choice.pending.push(edge)
                        }
                        Some(_) => choice.lacking += usize::from(before.pending.contains(&edge)),
                        None => choice.lacking += 1,
                    }
                }
                if !next.iter().any(|kept| kept.is_as_good_as(&choice)) {
                    next.retain(|kept| !choice.is_as_good_as(kept));
                    next.push(choice);
                    tried.push((before.last, index, bracket));
                }
            }
            choices = next;
            queue.extend(darts.iter().filter_map(|(_, edge)| ties.get(edge)).flatten());
        }
        let mut last = choices[0].last;
        while let Some(&(before, index, bracket)) = tried.get(last) {
            (self.pieces[index].1, last) = (bracket, before);
        }
    }
}
