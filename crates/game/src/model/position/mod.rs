//! A position: the one definition of whose move it is, what is legal and who has won.

mod cluster;
mod lookup;
mod pieces;
mod secure;
mod swap;
mod walls;
mod window;

use std::borrow::Cow;
use std::sync::Arc;

use hashbrown::HashMap;

use super::board::{Board, BoxBoard, Claim, Item, Move, Vertex};
use super::lattice::{Attack, Hex, Infinite};
use super::rules::Rules;
use super::side::{BySide, Side};
use crate::base::{Result, UnionFind, bail, counted};
pub(crate) use cluster::Cluster;
pub(crate) use pieces::Piece;

/// The most moves in a turn on an infinite board, where a strategy may have to list them all.
pub(crate) const LONGEST_INFINITE_TURN: u32 = 1_000_000;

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
    /// On an infinite board these take the place of `owners`.
    claims: HashMap<Item, Side>,
    /// In the secure game, how often Maker has claimed each edge that either side has. The count stays when Breaker
    /// takes it, for an undo.
    blues: HashMap<Item, u32>,
    turn: Turn,
}

impl Position {
    /// The position with every item free. The board must have its terminals or its sites.
    pub fn new(board: impl Into<Arc<Board>>, rules: Rules) -> Result<Position> {
        let board: Arc<Board> = board.into();
        let missing = match board.terminals().each_ref().map(Vec::is_empty) {
            _ if board.has_goal() => None,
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
        } else if board.claim() == Claim::Vertices && board.has_sites() {
            bail!(
                Inapplicable,
                "the vertex game needs a source and a target; to join more sites, claim edges"
            );
        } else if board.claim() == Claim::Vertices {
            board.check_finite("the vertex game")?;
        } else if board.is_infinite() && rules.biases().0.iter().any(|&moves| moves > LONGEST_INFINITE_TURN) {
            bail!(
                TooLarge,
                "a turn has too many moves: on an infinite board the limit is {LONGEST_INFINITE_TURN}"
            );
        }
        let rules = if rules.is_secure() { secure::rules_on(&board, rules)? } else { rules };
        let slots = (0..board.item_slots() as u32).map(Item::at);
        let owners = slots.map(|item| board.is_terminal_item(item).then_some(Side::Maker)).collect();
        Ok(Position::with_owners(board, rules, owners, Turn::whole(rules.first(), &rules)))
    }

    fn with_owners(board: Arc<Board>, rules: Rules, owners: Vec<Option<Side>>, turn: Turn) -> Position {
        Position { board, rules, owners, claims: HashMap::new(), blues: HashMap::new(), turn }
    }

    /// Gives a free item to `side` while setting up. The turn does not change.
    pub fn with_claimed(mut self, side: Side, item: Item) -> Result<Position> {
        self.claim(side, item).map(|()| self)
    }

    /// The same rules, turn and claims on another board, such as one [with more links](Board::with_links).
    pub fn on_board(&self, board: impl Into<Arc<Board>>) -> Result<Position> {
        let empty = Position { turn: self.turn, ..Position::new(board, self.rules)? };
        self.claimed().try_fold(empty, |position, (side, item)| position.with_claimed(side, item))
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
        match self.blues(item) {
            2 if side == Side::Maker => {
                bail!(IllegalMove, "{} is a double edge already", self.board.item_name(item))
            }
            1 if side == Side::Maker => {}
            _ => self.check_free(item)?,
        }
        self.give(side, item);
        Ok(())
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
        self.owners.get(item.index()).copied().unwrap_or_else(|| self.claims.get(&item).copied())
    }

    /// The items that are claimed, in file order, each with its owner.
    pub fn claimed(&self) -> impl Iterator<Item = (Side, Item)> {
        let mut sparse: Vec<Item> = self.claims.keys().chain(self.blues.keys()).copied().collect();
        sparse.sort_unstable();
        sparse.dedup();
        // The secure game lists its edges in `blues`, so that a move need not scan the board.
        let scanned = (!self.rules.is_secure()).then(|| self.board.items());
        scanned.into_iter().flatten().chain(sparse).filter_map(|item| Some((self.owner(item)?, item)))
    }

    /// The items of one side, in file order.
    pub(crate) fn owned(&self, side: Side) -> impl Iterator<Item = Item> {
        self.claimed().filter(move |&(owner, _)| owner == side).map(|(_, item)| item)
    }

    /// The owner of each edge, or in the vertex game of each vertex, by [index](Item::index). There the terminals
    /// count as Maker's. An infinite board lists none.
    pub fn owners(&self) -> &[Option<Side>] {
        &self.owners
    }

    pub(crate) fn shared_board(&self) -> &Arc<Board> {
        &self.board
    }

    /// The items that nobody has claimed, in file order. An [infinite](Board::is_infinite) board lists none.
    pub fn free_items(&self) -> impl Iterator<Item = Item> {
        self.board.items().filter(|&item| self.owner(item).is_none())
    }

    /// The first free item, or on an infinite board a free edge near its middle.
    pub(crate) fn any_free_item(&self) -> Option<Item> {
        self.free_items().next().or_else(|| self.edges_along().find(|&edge| self.owner(edge).is_none()))
    }

    /// The edges of an infinite board along a line, from its middle on.
    pub(crate) fn edges_along(&self) -> impl Iterator<Item = Item> {
        let darts = self.board.infinite().into_iter().flat_map(|board| {
            let ([x, y], is_upright) = (board.home(), board.attacker() == Side::Maker);
            let points = (0..).map(move |step| if is_upright { [x, y + step] } else { [x + step, y] });
            points.flat_map(move |point| board.star(point))
        });
        darts.filter_map(|dart| self.board.edge_at(dart.middle()))
    }

    /// The side that has already won: Maker if her items join the terminals, Breaker if his separate them.
    /// On an infinite board only the [attacker](Board::attacker) can have. The secure game has two more endings.
    ///
    /// Takes near-linear time.
    pub fn winner(&self) -> Option<Side> {
        self.winner_by_connection()
            .or_else(|| self.rules.is_secure().then(|| self.winner_of_secure_game())?)
    }

    /// The winner by a path or a cut.
    pub(crate) fn winner_by_connection(&self) -> Option<Side> {
        match (self.board.infinite(), self.board.boxes()) {
            (Some(infinite), _) => self.attack(infinite).1,
            (_, Some(boxes)) => self.winner_of_boxes(boxes),
            _ if self.rules.is_secure() => self.winner_by_crossing(),
            _ => self.winner_by_paths(),
        }
    }

    /// How `winner` has ended the game.
    pub(crate) fn ending(&self, winner: Side) -> String {
        let by_rule = self.rules.is_secure() && self.winner_by_connection().is_none();
        match (winner, self.board.infinite()) {
            (Side::Maker, _) if by_rule => "Breaker has no move that the secure game allows".into(),
            (Side::Breaker, _) if by_rule => {
                "Maker has ended her turn in a position that is not secure".into()
            }
            (_, Some(Infinite::Percolation(_))) => "Breaker has enclosed the origin".into(),
            (_, Some(_)) => format!("{winner} has crossed the strip"),
            (Side::Maker, None) => format!("Maker has joined {}", self.board.goal_noun()),
            (Side::Breaker, None) => {
                self.gap().unwrap_or_else(|| format!("Breaker has separated {}", self.board.goal_noun()))
            }
        }
    }

    /// Two sites that no path of the board joins, in words.
    fn gap(&self) -> Option<String> {
        let (first, mut pieces) = (self.board.sites().next()?, self.maker_components());
        self.join_along(&mut pieces, |_| true);
        let other = self.board.sites().find(|site| !pieces.joined(first.0, site.0))?;
        let [first, other] = [first, other].map(|site| self.board.vertex_name(site));
        Some(format!("the graph is in pieces: no path joins {first} to {other}"))
    }

    /// The attacker's edges on an infinite board, and the attacker if they have won.
    pub(crate) fn attack(&self, board: Infinite) -> (Attack, Option<Side>) {
        let (mut attack, attacker) = (Attack::new(board), board.attacker());
        let wins = self.owned(attacker).filter(|&edge| attack.add(self.board.middle(edge))).count();
        (attack, (wins > 0).then_some(attacker))
    }

    fn winner_of_boxes(&self, boxes: BoxBoard) -> Option<Side> {
        let bundles = || self.owners.chunks(boxes.size as usize);
        let is_joined = bundles().all(|bundle| bundle.contains(&Some(Side::Maker)));
        let is_cut = || bundles().any(|bundle| bundle.iter().all(|&owner| owner == Some(Side::Breaker)));
        is_joined.then_some(Side::Maker).or_else(|| is_cut().then_some(Side::Breaker))
    }

    fn winner_by_paths(&self) -> Option<Side> {
        let mut components = self.maker_components();
        if components.are_joined(self.board.poles()) {
            return Some(Side::Maker);
        }
        self.join_along(&mut components, |owner| owner != Some(Side::Breaker));
        (!components.are_joined(self.board.poles())).then_some(Side::Breaker)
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
        match self.owner(self.board.checked(item)?) {
            Some(owner) => bail!(IllegalMove, "{owner} already has {}", self.board.item_name(item)),
            None => Ok(()),
        }
    }

    /// Whether every item is free.
    pub(crate) fn is_fresh(&self) -> bool {
        self.claimed().next().is_none()
    }

    /// The same board, rules and turn, with every item free.
    pub(crate) fn emptied(&self) -> Position {
        Position::with_owners(self.board.clone(), self.rules, vec![None; self.owners.len()], self.turn)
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
        Position::with_owners(self.board.clone(), self.rules, owners, self.turn)
    }

    /// The same position, in which Maker need join only two of the sites.
    pub(crate) fn between(&self, [source, target]: [u32; 2]) -> Position {
        let board = Board::clone(&self.board).with_terminals(&[Vertex(source)], &[Vertex(target)]);
        Position { board: board.expect("two sites of this board").into(), ..self.clone() }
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

    /// Starts a whole turn of `side`.
    pub(crate) fn start_turn_of(&mut self, side: Side) {
        self.turn = Turn::whole(side, &self.rules);
    }

    /// Makes a move, and returns the turn that [`Position::take_back`] needs to undo it.
    /// A move out of turn starts a turn of its side.
    pub(crate) fn make_move(&mut self, side: Side, made: impl Into<Move>) -> Turn {
        let (before, made) = (self.turn, made.into());
        debug_assert!(self.rules.is_secure() || made.item().is_none_or(|item| self.owner(item).is_none()));
        self.give_turn_to(side);
        self.turn = match made {
            Move::Pass => self.turn.given_to(side.opponent(), &self.rules),
            Move::SwapSides => self.turn,
            Move::Claim(edge) if self.rules.is_secure() && side == Side::Breaker => {
                self.turn_after_taking(edge)
            }
            _ => self.turn.after_move(&self.rules),
        };
        self.turn.is_swapped = if made == Move::Pass { before.is_swapped } else { made.is_swap() };
        match made {
            Move::Claim(item) => self.give(side, item),
            Move::SwapPieces => self.swap_pieces(),
            Move::SwapSides | Move::Pass => {}
        }
        before
    }

    /// Uses up a move of the side to move, as taking an item that cannot matter does.
    pub(crate) fn waste_move(&mut self) {
        self.turn = self.turn.after_move(&self.rules);
    }

    pub(crate) fn take_back(&mut self, made: Move, before: Turn) {
        match made {
            Move::Claim(item) => self.take_away(item),
            Move::SwapPieces => self.swap_pieces(),
            Move::SwapSides | Move::Pass => {}
        }
        self.turn = before;
    }

    fn give(&mut self, side: Side, item: Item) {
        if self.rules.is_secure() {
            *self.blues.entry(item).or_default() += u32::from(side == Side::Maker);
        }
        self.set_owner(item, Some(side));
    }

    /// The inverse of [`Position::give`].
    fn take_away(&mut self, item: Item) {
        let is_makers = self.owner(item) == Some(Side::Maker);
        let blues = self.blues.get_mut(&item).map_or(0, |blues| {
            *blues -= u32::from(is_makers);
            *blues
        });
        self.set_owner(item, (blues > 0).then_some(Side::Maker));
    }

    fn set_owner(&mut self, item: Item, owner: Option<Side>) {
        match (self.owners.get_mut(item.index()), owner) {
            (Some(slot), _) => *slot = owner,
            (None, Some(side)) => _ = self.claims.insert(item, side),
            (None, None) => _ = self.claims.remove(&item),
        }
    }
}
