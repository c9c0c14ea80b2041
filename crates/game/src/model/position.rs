//! A position: the one definition of whose move it is, what is legal and who has won.

use std::sync::Arc;

use super::board::{Board, Claim, Item, Vertex};
use super::lattice::Hex;
use super::rules::{Rules, Side};
use crate::base::{Error, ErrorKind, Result, UnionFind, quote};

type FindVertex = fn(&Board, &str) -> Result<Vertex>;

/// Who is to move, and how many moves remain in that turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub side: Side,
    pub moves_left: u32,
    /// Whether the last move was a swap, which cannot be answered by another.
    pub is_swapped: bool,
}

impl Turn {
    fn whole(side: Side, rules: &Rules) -> Turn {
        Turn { side, moves_left: rules.bias(side), is_swapped: false }
    }

    /// This turn if it belongs to `side`, and else the one that `side` starts by cutting it short.
    pub fn given_to(self, side: Side, rules: &Rules) -> Turn {
        match rules.response() {
            _ if side == self.side => self,
            Some(moves) if side != rules.first() => {
                let taken = rules.bias(self.side) - self.moves_left;
                Turn { side, moves_left: moves.saturating_mul(taken.max(1)), ..self }
            }
            _ => Turn { is_swapped: self.is_swapped, ..Turn::whole(side, rules) },
        }
    }
}

/// A board, the rules, who owns each item and whose move it is. Clones share the board.
#[derive(Clone, Debug)]
pub struct Position {
    board: Arc<Board>,
    rules: Rules,
    /// By index. In the vertex game the terminals count as Maker's.
    owners: Vec<Option<Side>>,
    turn: Turn,
}

impl Position {
    /// The position with every item free. The board must have its terminals.
    pub fn new(board: impl Into<Arc<Board>>, rules: Rules) -> Result<Position> {
        let board = board.into();
        let refusal = match board.terminals().each_ref().map(Vec::is_empty) {
            [true, true] => "the board has no terminals: name a source and a target",
            [true, false] => "the board has no source: name one",
            [false, true] => "the board has no target: name one",
            _ if rules.has_swap() && board.hex().is_none_or(|hex| hex.width != hex.height) => {
                "the swap rule needs a board hex:N"
            }
            _ if rules.has_swap() && (!rules.is_unbiased() || rules.response().is_some()) => {
                "the swap rule needs one move a turn"
            }
            _ => {
                let slots = (0..board.item_slots() as u32).map(Item);
                let owners = slots.map(|item| board.is_terminal_item(item).then_some(Side::Maker)).collect();
                return Ok(Position { board, rules, owners, turn: Turn::whole(rules.first(), &rules) });
            }
        };
        Err(Error::new(refusal))
    }

    /// Gives a free item to `side` while setting up. The turn does not change.
    pub fn with_claimed(mut self, side: Side, item: Item) -> Result<Position> {
        self.claim(side, item).map(|()| self)
    }

    pub(crate) fn claim(&mut self, side: Side, item: Item) -> Result<()> {
        self.check_free(item).map(|()| self.owners[item.index()] = Some(side))
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The side whose move it is.
    pub fn to_move(&self) -> Side {
        self.turn.side
    }

    /// How many moves that side has left in this turn.
    pub fn moves_left(&self) -> u32 {
        self.turn.moves_left
    }

    /// Who has claimed an item.
    pub fn owner(&self, item: Item) -> Option<Side> {
        *self.owners.get(item.index())?
    }

    /// The owner of each edge, or in the vertex game of each vertex.
    pub(crate) fn owners(&self) -> &[Option<Side>] {
        &self.owners
    }

    pub(crate) fn shared_board(&self) -> &Arc<Board> {
        &self.board
    }

    /// The items that nobody has claimed, in file order.
    pub fn free_items(&self) -> impl Iterator<Item = Item> {
        self.board.items().filter(|&item| self.owner(item).is_none())
    }

    /// Finds an item by its name, or as `U--V`: the first free edge between two vertices. In Hex it also takes
    /// `swap`, `swap-pieces` and `swap-sides`.
    pub fn item(&self, name: &str) -> Result<Item> {
        self.item_by(name, Board::vertex)
    }

    /// Finds an item as records name it: an id goes before a label.
    pub(crate) fn stored_item(&self, name: &str) -> Result<Item> {
        let vertex = || self.board.stored_vertex(name).ok().map(|vertex| Item(vertex.0));
        let is_vertex = self.board.claim() == Claim::Vertices;
        let found = self.board.stored_item(name).or_else(|| is_vertex.then(vertex).flatten());
        found.map_or_else(|| self.item_by(name, Board::stored_vertex), Ok)
    }

    fn item_by(&self, name: &str, vertex: FindVertex) -> Result<Item> {
        let mut error = match self.board.item(name) {
            Ok(item) => return Ok(item),
            Err(error) if self.board.claim() == Claim::Edges => error,
            Err(error) => return self.board.hex().and(Item::swap_called(name)).ok_or(error),
        };
        // A vertex's own name may hold dashes, so try every way to split.
        for split in (0..name.len()).filter(|&at| name.as_bytes()[at..].starts_with(b"--")) {
            match self.free_edge_between(name[..split].trim(), name[split + 2..].trim(), vertex) {
                Ok(item) => return Ok(item),
                Err(closer) => error = closer,
            }
        }
        Err(error)
    }

    fn free_edge_between(&self, from: &str, to: &str, vertex: FindVertex) -> Result<Item> {
        let (u, v) = (vertex(&self.board, from)?, vertex(&self.board, to)?);
        let between =
            || self.board.adjacency().at(u.0).iter().filter(|arc| arc.to == v.0).map(|arc| Item(arc.edge));
        between().find(|&item| self.owner(item).is_none()).ok_or_else(|| {
            let kind = if between().next().is_some() { "free edge" } else { "edge" };
            ErrorKind::UnknownName.because(format!("no {kind} joins {} and {}", quote(from), quote(to)))
        })
    }

    /// The side that has already won: Maker if her items join the terminals, Breaker if his separate them.
    ///
    /// Takes near-linear time.
    pub fn winner(&self) -> Option<Side> {
        let [source, target] = self.board.terminals().each_ref().map(|side| side[0]);
        let mut components = self.maker_components();
        if components.joined(source, target) {
            return Some(Side::Maker);
        }
        self.join_along(&mut components, |owner| owner != Some(Side::Breaker));
        (!components.joined(source, target)).then_some(Side::Breaker)
    }

    /// The vertices as Maker has joined them, with each set of terminals counted as joined.
    pub(crate) fn maker_components(&self) -> UnionFind {
        let mut components = UnionFind::new(self.board.vertex_count());
        for side in self.board.terminals() {
            for &terminal in side {
                components.join(side[0], terminal);
            }
        }
        self.join_along(&mut components, |owner| owner == Some(Side::Maker));
        components
    }

    /// Joins the ends of each edge whose owner is open, or in the vertex game whose ends' owners both are.
    fn join_along(&self, components: &mut UnionFind, is_open: impl Fn(Option<Side>) -> bool) {
        let is_open = |index: u32| is_open(self.owners[index as usize]);
        for (edge, &[u, v]) in (0..).zip(&self.board.graph().ends) {
            let is_usable = match self.board.claim() {
                Claim::Edges => is_open(edge),
                Claim::Vertices => is_open(u) && is_open(v),
            };
            if is_usable {
                components.join(u, v);
            }
        }
    }

    pub(crate) fn check_free(&self, item: Item) -> Result<()> {
        match self.owners.get(item.index()) {
            None => Err(ErrorKind::IllegalMove.because("that is no item of this board")),
            Some(_) if self.board.is_terminal_item(item) => Err(ErrorKind::IllegalMove
                .because(format!("{} is a terminal, which nobody can claim", self.board.item_name(item)))),
            Some(Some(owner)) => {
                Err(ErrorKind::IllegalMove
                    .because(format!("{owner} already has {}", self.board.item_name(item))))
            }
            Some(None) => Ok(()),
        }
    }

    /// Whether every item is free.
    pub(crate) fn is_fresh(&self) -> bool {
        self.board.items().all(|item| self.owner(item).is_none())
    }

    /// The same board, rules and turn, with every item free.
    pub(crate) fn emptied(&self) -> Position {
        Position { board: self.board.clone(), owners: vec![None; self.owners.len()], ..*self }
    }

    /// The board's shape, if this is Hex with one move a turn.
    pub(crate) fn plain_hex(&self) -> Option<Hex> {
        self.board.hex().filter(|_| self.rules.is_unbiased() && self.rules.response().is_none())
    }

    pub(crate) fn without_swap(&self) -> Position {
        Position { rules: self.rules.with_swap(false), ..self.clone() }
    }

    pub(crate) fn turn(&self) -> Turn {
        self.turn
    }

    pub(crate) fn set_turn(&mut self, turn: Turn) {
        self.turn = turn;
    }

    /// Starts a turn of `side`, unless it is to move already.
    pub(crate) fn give_turn_to(&mut self, side: Side) {
        self.turn = self.turn.given_to(side, &self.rules);
    }

    /// Makes a move, and returns the turn that [`Position::take_back`] needs to undo it.
    /// A move out of turn starts a turn of its side.
    pub(crate) fn make_move(&mut self, side: Side, item: Item) -> Turn {
        let before = self.turn;
        self.give_turn_to(side);
        self.turn = match (item, self.turn.moves_left - 1) {
            (Item::SWAP_SIDES, _) => self.turn,
            (_, 0) => Turn::whole(side.opponent(), &self.rules),
            (_, moves_left) => Turn { moves_left, ..self.turn },
        };
        self.turn.is_swapped = item.swap_name().is_some();
        self.set_owner(item, Some(side));
        before
    }

    pub(crate) fn take_back(&mut self, item: Item, before: Turn) {
        self.set_owner(item, None);
        self.turn = before;
    }

    /// A swap is its own inverse, so it needs no `owner`.
    fn set_owner(&mut self, item: Item, owner: Option<Side>) {
        match item {
            Item::SWAP_SIDES => {}
            Item::SWAP => {
                let [stone, mirror] = self.stone_and_mirror().expect("a swap answers a stone in Hex");
                self.owners[mirror.index()] = self.owners[stone.index()].take().map(Side::opponent);
            }
            _ => self.owners[item.index()] = owner,
        }
    }
}
