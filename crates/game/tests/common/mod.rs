//! Slow, obvious references and seeded inputs for the tests.
#![allow(dead_code, reason = "each test program uses a part")]

use std::collections::HashMap;

use fastrand::Rng;
use shannon_game::{Answer, Board, Claim, Item, Move, Position, Rules, Side, Vertex};

pub const SIDES: [Side; 2] = [Side::Maker, Side::Breaker];

/// A board on numbered vertices, with terminals 0 and 1. A loop stands in for a terminal without edges.
pub fn numbered_board(edges: &[[usize; 2]]) -> Board {
    let missing = [0, 1].into_iter().filter(|end| !edges.as_flattened().contains(end)).map(|end| [end, end]);
    let all = edges.iter().copied().chain(missing);
    let board = Board::from_edges(all.map(|[u, v]| (u.to_string(), v.to_string()))).unwrap();
    let [source, target] = ["0", "1"].map(|name| board.vertex(name).unwrap());
    board.with_terminals(&[source], &[target]).unwrap()
}

/// A multigraph with loops, perhaps disconnected, and now and then with sets of terminals.
pub fn random_board(rng: &mut Rng, vertices: usize, edges: usize) -> Board {
    let board = numbered_board(
        &(0..edges).map(|_| [rng.usize(..vertices), rng.usize(..vertices)]).collect::<Vec<_>>(),
    );
    let mut sides = [board.sources().collect::<Vec<_>>(), board.targets().collect()];
    for vertex in board.vertices() {
        if rng.usize(..2 * vertices) == 0 && !sides.iter().any(|side| side.contains(&vertex)) {
            sides[rng.usize(..2)].push(vertex);
        }
    }
    board.with_terminals(&sides[0], &sides[1]).unwrap()
}

/// A position on a random board, with a random starter and a few items claimed.
pub fn random_position(rng: &mut Rng, vertices: usize, edges: usize, rules: Rules) -> Position {
    let board = random_board(rng, vertices, edges);
    random_claims(rng, board, rules)
}

/// The same on a given board.
pub fn random_claims(rng: &mut Rng, board: Board, rules: Rules) -> Position {
    let claimed: Vec<Item> = board.items().filter(|_| rng.usize(..8) == 0).collect();
    let position = Position::new(board, rules.with_first(SIDES[rng.usize(..2)])).unwrap();
    claimed
        .into_iter()
        .fold(position, |position, item| position.with_claimed(SIDES[rng.usize(..2)], item).unwrap())
}

/// The same board and claims under other rules.
pub fn with_rules(position: &Position, rules: Rules) -> Position {
    let claims = position.board().items().filter_map(|item| Some((position.owner(item)?, item)));
    let fresh = Position::new(position.board().clone(), rules).unwrap();
    claims.fold(fresh, |fresh, (side, item)| fresh.with_claimed(side, item).unwrap())
}

pub fn certificate(answer: &Answer) -> String {
    let mut text = Vec::new();
    answer.write_certificate(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// Whether the usable items join the terminals or the sites, by flooding until nothing changes.
pub fn connects(board: &Board, is_usable: impl Fn(Item) -> bool) -> bool {
    let mut reached = vec![false; board.vertex_count()];
    board.sources().chain(board.sites().take(1)).for_each(|vertex| reached[vertex.index()] = true);
    let usable: Vec<_> = match board.claim() {
        Claim::Edges => board.items().filter(|&item| is_usable(item)).map(|item| board.ends(item)).collect(),
        Claim::Vertices => {
            let blocked: Vec<_> = board
                .items()
                .filter(|&item| !is_usable(item))
                .flat_map(|item| board.vertices().nth(item.index()))
                .collect();
            let graph = board.clone().with_claim(Claim::Edges);
            graph
                .items()
                .map(|edge| graph.ends(edge))
                .filter(|ends| !ends.iter().any(|end| blocked.contains(end)))
                .collect()
        }
    };
    let mut is_growing = true;
    while std::mem::take(&mut is_growing) {
        for [u, v] in &usable {
            if reached[u.index()] != reached[v.index()] {
                (reached[u.index()], reached[v.index()], is_growing) = (true, true, true);
            }
        }
    }
    let is_reached = |vertex: Vertex| reached[vertex.index()];
    if board.sites().len() > 0 { board.sites().all(is_reached) } else { board.targets().any(is_reached) }
}

/// Plain minimax over single moves, for boards of at most 32 items.
pub struct Minimax<'a> {
    position: &'a Position,
    known: HashMap<([u32; 2], Side, u32), Side>,
}

impl<'a> Minimax<'a> {
    pub fn new(position: &'a Position) -> Self {
        Minimax { position, known: HashMap::new() }
    }

    fn owned(&self) -> [u32; 2] {
        let items = || self.position.board().items();
        SIDES.map(|side| items().filter(|&item| self.position.owner(item) == Some(side)).map(bit).sum())
    }

    pub fn winner(&mut self) -> Side {
        self.value(self.owned(), self.position.to_move(), self.position.moves_left())
    }

    pub fn winning_moves(&mut self) -> Vec<Move> {
        let (position, owned) = (self.position, self.owned());
        let (side, moves_left) = (position.to_move(), position.moves_left());
        let is_over = self.finished(owned).is_some();
        position
            .free_items()
            .filter(|&item| !is_over && self.after(owned, side, moves_left, item) == side)
            .map(Move::Claim)
            .collect()
    }

    fn finished(&self, [maker, breaker]: [u32; 2]) -> Option<Side> {
        let board = self.position.board();
        if connects(board, |item| maker & bit(item) != 0) {
            return Some(Side::Maker);
        }
        (!connects(board, |item| breaker & bit(item) == 0)).then_some(Side::Breaker)
    }

    fn after(&mut self, mut owned: [u32; 2], side: Side, moves_left: u32, item: Item) -> Side {
        owned[side as usize] |= bit(item);
        match moves_left {
            1 => self.value(owned, side.opponent(), self.position.rules().bias(side.opponent())),
            _ => self.value(owned, side, moves_left - 1),
        }
    }

    fn value(&mut self, owned: [u32; 2], side: Side, moves_left: u32) -> Side {
        if let Some(&winner) = self.known.get(&(owned, side, moves_left)) {
            return winner;
        }
        let winner = self.finished(owned).unwrap_or_else(|| {
            let mut free =
                self.position.board().items().filter(|&item| (owned[0] | owned[1]) & bit(item) == 0);
            if free.any(|item| self.after(owned, side, moves_left, item) == side) {
                side
            } else {
                side.opponent()
            }
        });
        self.known.insert((owned, side, moves_left), winner);
        winner
    }
}

fn bit(item: Item) -> u32 {
    1 << item.index()
}

/// A row of the table of solved lattice games.
pub struct Crossing {
    pub board: String,
    pub rules: Rules,
    pub winner: Side,
    /// How hard the row was to settle.
    pub nodes: u64,
}

impl Crossing {
    pub fn all() -> impl Iterator<Item = Crossing> {
        include_str!("../samples/crossing.csv").lines().skip(1).map(|line| {
            let fields: Vec<&str> = line.split(',').collect();
            let rules =
                Rules::default().with_bias(fields[3].parse().unwrap(), fields[4].parse().unwrap()).unwrap();
            Crossing {
                board: format!("{}:{}x{}", fields[0], fields[1], fields[2]),
                rules: rules.with_first(fields[5].parse().unwrap()),
                winner: fields[6].parse().unwrap(),
                nodes: fields[8].parse().unwrap_or(u64::MAX),
            }
        })
    }

    pub fn position(&self) -> Position {
        Position::new(Board::named(&self.board).unwrap(), self.rules).unwrap()
    }
}
