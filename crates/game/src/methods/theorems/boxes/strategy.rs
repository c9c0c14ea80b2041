//! Play in the box game, for either side. A move takes logarithmic time.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::criterion::Pace;
use crate::model::{Item, Side, Turn};

/// With at most so many boxes, the attacker looks for a quicker win in each turn.
const FEW_BOXES: usize = 4096;

#[derive(Clone, Debug)]
pub struct BoxStrategy {
    attacker: Side,
    pace: Pace,
    /// Each box's items, which may have been taken since, and how many are free.
    boxes: Vec<(Vec<Item>, u32)>,
    box_of: HashMap<Item, usize>,
    /// The boxes that are in play, by size.
    live: BTreeSet<(u32, usize)>,
    /// The defender's further turns before the attacker wins, if the criterion gives that.
    rounds: Option<usize>,
    /// Whether `rounds` holds for the present turn.
    is_planned: bool,
}

impl BoxStrategy {
    pub fn new(attacker: Side, pace: Pace, boxes: impl Iterator<Item = Vec<Item>>) -> BoxStrategy {
        let with_size = |items: Vec<Item>| {
            let size = items.len() as u32;
            (items, size)
        };
        let boxes: Vec<_> = boxes.map(with_size).collect();
        let numbered = || boxes.iter().enumerate();
        let box_of =
            numbered().flat_map(|(at, (items, _))| items.iter().map(move |&item| (item, at))).collect();
        let live = numbered().map(|(at, &(_, size))| (size, at)).collect();
        BoxStrategy { attacker, pace, boxes, box_of, live, rounds: None, is_planned: false }
    }

    pub fn follow(&mut self, side: Side, item: Item) {
        self.is_planned &= side == self.attacker;
        let Some(at) = self.box_of.remove(&item) else { return };
        let size = &mut self.boxes[at].1;
        if self.live.remove(&(*size, at)) && side == self.attacker && *size > 1 {
            self.live.insert((*size - 1, at));
        }
        *size -= 1;
    }

    /// An item of the smallest box. That is the defender's best move, and the most urgent threat.
    pub fn smallest(&mut self) -> Option<Item> {
        self.item_of(*self.live.first()?)
    }

    /// The best move of the side whose `turn` it is, unless every box is spoilt.
    pub fn next(&mut self, turn: Turn) -> Option<Item> {
        if turn.side != self.attacker || self.live.first()?.0 <= turn.moves_left {
            return self.smallest();
        }
        if !std::mem::replace(&mut self.is_planned, true) {
            self.plan(turn.moves_left);
        }
        self.item_of(*self.live.last()?)
    }

    /// Gives up the boxes that the attacker's win does not need.
    fn plan(&mut self, moves: u32) {
        self.rounds = match self.rounds {
            Some(rounds) if self.live.len() > FEW_BOXES => rounds.checked_sub(1),
            _ => self.pace.rounds(&self.live.iter().map(|&(size, _)| size).collect::<Vec<_>>(), moves),
        };
        while self.rounds.is_some_and(|rounds| self.live.len() > self.pace.boxes_for(rounds)) {
            self.live.pop_last();
        }
    }

    fn item_of(&mut self, (_, at): (u32, usize)) -> Option<Item> {
        let items = &mut self.boxes[at].0;
        while items.pop_if(|item| !self.box_of.contains_key(item)).is_some() {}
        items.last().copied()
    }
}
