//! The edge sets behind a win, and their certificate.

use std::collections::BTreeSet;
use std::io::{self, Write};

use crate::base::counted;
use crate::methods::certificate;
use crate::methods::words::{after, listed_with_ends};
use crate::model::{Board, Item, Position, Side};

/// A proof with more edges is not called a weak spot.
const MOST_IN_A_SPOT: usize = 200;

/// Maker's spanning subgraphs or Breaker's forests, which win for a side that moves second.
#[derive(Clone, Debug)]
pub struct ForestProof {
    pub winner: Side,
    /// The moves that the winner must make first, in file order.
    pub opening: Vec<Item>,
    /// Disjoint, and each in file order. Breaker's are his forests. Maker's make a graph that stays connected
    /// without any one of them, so that two are two trees.
    pub lists: Vec<Vec<Item>>,
    /// Among many sites, two that Breaker's forests keep apart.
    pub pair: Option<[u32; 2]>,
}

impl ForestProof {
    /// The proof of a game that is over after the `opening`, where nothing is left to show.
    pub fn finished(winner: Side, opening: Vec<Item>) -> ForestProof {
        ForestProof { winner, opening, lists: vec![Vec::new(); 2], pair: None }
    }

    /// The list that holds an item.
    pub fn list_of(&self, item: Item) -> Option<usize> {
        self.lists.iter().position(|list| list.binary_search(&item).is_ok())
    }

    pub fn write(&self, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        let kind = match (self.winner, self.lists.len()) {
            (Side::Maker, 2) => "two-trees",
            (Side::Breaker, 2) => "two-forests",
            (Side::Maker, _) => "spanning",
            (Side::Breaker, _) => "forests",
        };
        certificate::write(out, board, self.winner, kind, |out| {
            certificate::write_items(out, board, "opening", &self.opening)?;
            self.lists.iter().enumerate().try_for_each(|(index, list)| {
                let keyword = match self.lists.len() {
                    2 => ["one", "two"][index].into(),
                    _ => format!("colour {}", index + 1),
                };
                certificate::write_items(out, board, &keyword, list)
            })
        })
    }

    /// How many edges it names.
    pub fn size(&self) -> usize {
        self.opening.len() + self.lists.iter().map(Vec::len).sum::<usize>()
    }

    /// Why the winner wins, in a sentence or two.
    pub fn explain(&self, position: &Position) -> String {
        if let Some(spot) = self.weak_spot(position) {
            return spot;
        }
        let (board, lists) = (position.board(), self.lists.len());
        let (after, count, goal) =
            (after(board, &self.opening), self.size() - self.opening.len(), board.goal_noun());
        let edges = counted(count, "edge");
        match (self.winner, count, lists) {
            (Side::Maker, 0, _) => format!("{after}Maker has joined {goal}"),
            (Side::Breaker, 0, _) => format!("{after}Breaker has separated {goal}"),
            (Side::Maker, _, 2) => format!(
                "{after}two disjoint trees of {} each span {goal}; \
                 when Breaker cuts one, Maker mends it from the other",
                counted(count / 2, "edge")
            ),
            (Side::Maker, ..) => format!(
                "{after}{edges} in {lists} colours hold {goal} together, even without any one colour; \
                 when Breaker cuts an edge, Maker restores that with at most {}",
                counted(lists - 1, "move")
            ),
            (Side::Breaker, _, 2) => format!(
                "{after}the vertices fall into parts, with {goal} apart and {edges} between the parts, \
                 in two forests; Breaker can keep both from joining {goal}"
            ),
            (Side::Breaker, ..) => format!(
                "{after}the vertices fall into parts, with {goal} apart and {edges} between the parts, in \
                 {lists} forests; when Maker claims an edge of one, Breaker cuts at most one edge of each other, so \
                 that none joins {goal}"
            ),
        }
    }

    /// A small proof of Breaker's in words, which name its edges but not his next move.
    pub fn weak_spot(&self, position: &Position) -> Option<String> {
        let (board, size) = (position.board(), self.size());
        let is_small =
            self.winner == Side::Breaker && self.lists.len() == 2 && (1..=MOST_IN_A_SPOT).contains(&size);
        let mut items = (is_small && has_weak_spots(board))
            .then(|| [&self.opening[..], &self.lists.concat()].concat())?;
        items.sort_unstable();
        let (named, goal) = (listed_with_ends(board, &items), board.goal_noun());
        let spot = match (size, self.opening.len()) {
            (1, 1) => format!("the bridge {named}: cutting it separates {goal}"),
            (_, moves) if moves == size => {
                format!("a cut of {size} edges, which Breaker takes in this turn: {named}")
            }
            (2, 0) => format!("two bridges, of which Maker can save only one: {named}"),
            _ => format!(
                "{size} edges between {} parts, where Breaker separates {goal} even if Maker has all other edges: {named}",
                count_parts(position, &items)
            ),
        };
        Some(format!("the weak spot is {spot}"))
    }
}

/// Whether Breaker's proofs are made small. A named board with its own terminals is equally weak all over.
pub fn has_weak_spots(board: &Board) -> bool {
    board.name().is_none()
}

/// How many parts these edges join, once Maker has all other free edges.
fn count_parts(position: &Position, between: &[Item]) -> usize {
    let (mut parts, ends) =
        (position.conceded(Side::Maker, between).maker_components(), &position.board().graph().ends);
    between
        .iter()
        .flat_map(|edge| ends[edge.index()])
        .map(|end| parts.find(end))
        .collect::<BTreeSet<_>>()
        .len()
}
