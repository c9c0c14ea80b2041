//! A position: the one definition of whose move it is, what is legal and who has won.

mod lookup;
mod swap;

use std::borrow::Cow;
use std::sync::Arc;

use super::board::{Board, Claim, Item, Move};
use super::lattice::Hex;
use super::rules::Rules;
use super::side::{BySide, Side};
use crate::base::{Result, UnionFind, bail, counted};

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
        let moves_left =
            if side == rules.first() { rules.bias(side) } else { rules.reply(rules.bias(rules.first())) };
        Turn { side, moves_left, is_swapped: false }
    }

    /// What is left of this turn after one move, or else the other side's whole turn.
    pub fn after_move(self, rules: &Rules) -> Turn {
        match self.moves_left - 1 {
            0 => Turn::whole(self.side.opponent(), rules),
            moves_left => Turn { moves_left, ..self },
        }
    }

    /// This turn if it belongs to `side`, and else the one that `side` starts by cutting it short.
    pub fn given_to(self, side: Side, rules: &Rules) -> Turn {
        match rules.response() {
            _ if side == self.side => self,
            Some(_) if side != rules.first() => {
                let taken = rules.bias(self.side) - self.moves_left;
                Turn { side, moves_left: rules.reply(taken.max(1)), ..self }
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
        let missing = match board.terminals().each_ref().map(Vec::is_empty) {
            [true, true] => Some("terminals: name a source and a target"),
            [true, false] => Some("source: name one"),
            [false, true] => Some("target: name one"),
            [false, false] => None,
        };
        if let Some(missing) = missing {
            bail!(NoTerminals, "the board has no {missing}");
        } else if rules.has_swap() && board.hex().is_none_or(|hex| hex.width != hex.height) {
            bail!("the swap rule needs a board hex:N");
        } else if rules.has_swap() && (!rules.is_unbiased() || rules.response().is_some()) {
            bail!("the swap rule needs one move a turn");
        }
        let slots = (0..board.item_slots() as u32).map(Item);
        let owners = slots.map(|item| board.is_terminal_item(item).then_some(Side::Maker)).collect();
        Ok(Position { board, rules, owners, turn: Turn::whole(rules.first(), &rules) })
    }

    /// Gives a free item to `side` while setting up. The turn does not change.
    pub fn with_claimed(mut self, side: Side, item: Item) -> Result<Position> {
        self.claim(side, item).map(|()| self)
    }

    /// Puts the side to move in the middle of its turn, while setting up.
    pub fn with_moves_left(mut self, moves_left: u32) -> Result<Position> {
        let (side, whole) = (self.to_move(), self.rules.bias(self.to_move()));
        if !(1..=whole).contains(&moves_left) {
            bail!(
                "{side} cannot have {} left, as a whole turn is {whole}",
                counted(moves_left as usize, "move")
            );
        }
        self.turn.moves_left = moves_left;
        Ok(self)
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

    /// How many moves `side` has before the other's next.
    pub(crate) fn moves_now(&self, side: Side) -> u32 {
        if side == self.to_move() { self.moves_left() } else { 0 }
    }

    /// Whether the side to move may end its turn now, as the first player of a response game.
    pub fn may_pass(&self) -> bool {
        self.rules.passer() == Some(self.to_move()) && self.moves_left() < self.rules.bias(self.to_move())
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
        match self.owner(self.board.item_with_index(item.index())?) {
            Some(owner) => bail!(IllegalMove, "{owner} already has {}", self.board.item_name(item)),
            None => Ok(()),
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

    /// Changes to a bias of at least 1 each, with a whole turn for the side to move and no other rule.
    pub(crate) fn set_bias(&mut self, BySide([p, q]): BySide<u32>) {
        self.rules = Rules::default().with_bias(p, q).expect("each side moves").with_first(self.to_move());
        self.turn = Turn::whole(self.to_move(), &self.rules);
    }

    /// The minor in which only these items are free, and `side` has been given the rest.
    pub(crate) fn conceded(&self, side: Side, kept: &[Item]) -> Position {
        let mut owners: Vec<_> = self.owners.iter().map(|owner| owner.or(Some(side))).collect();
        kept.iter().for_each(|item| owners[item.index()] = self.owners[item.index()]);
        Position { board: self.board.clone(), owners, ..*self }
    }

    /// The board's shape, if this is Hex with one move a turn.
    pub(crate) fn plain_hex(&self) -> Option<Hex> {
        self.board.hex().filter(|_| self.rules.is_unbiased() && self.rules.response().is_none())
    }

    pub(crate) fn without_swap(&self) -> Cow<'_, Position> {
        let plain = || Position { rules: self.rules.with_swap(false), ..self.clone() };
        if self.rules.has_swap() { Cow::Owned(plain()) } else { Cow::Borrowed(self) }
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
    pub(crate) fn make_move(&mut self, side: Side, made: impl Into<Move>) -> Turn {
        let (before, made) = (self.turn, made.into());
        debug_assert!(made.item().is_none_or(|item| self.owner(item).is_none()));
        self.give_turn_to(side);
        self.turn = match made {
            Move::Pass => self.turn.given_to(side.opponent(), &self.rules),
            Move::SwapSides => self.turn,
            _ => self.turn.after_move(&self.rules),
        };
        self.turn.is_swapped = if made == Move::Pass { before.is_swapped } else { made.is_swap() };
        self.set_owner(made, Some(side));
        before
    }

    /// Uses up a move of the side to move, as taking an item that cannot matter does.
    pub(crate) fn waste_move(&mut self) {
        self.turn = self.turn.after_move(&self.rules);
    }

    pub(crate) fn take_back(&mut self, made: Move, before: Turn) {
        self.set_owner(made, None);
        self.turn = before;
    }

    /// A swap is its own inverse, so it needs no `owner`.
    fn set_owner(&mut self, made: Move, owner: Option<Side>) {
        match made {
            Move::Claim(item) => self.owners[item.index()] = owner,
            Move::SwapPieces => {
                let [stone, mirror] = self.stone_and_mirror().expect("a swap answers a stone in Hex");
                self.owners[mirror.index()] = self.owners[stone.index()].take().map(Side::opponent);
            }
            Move::SwapSides | Move::Pass => {}
        }
    }
}
