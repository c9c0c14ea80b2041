//! The crossing theorems: their strategies, their bounds, their certificates and their audit.

mod attackers;
mod audit;
mod certificates;
#[path = "../common/mod.rs"]
mod common;
mod criteria;
mod response;
mod solving;
mod strategy;

use shannon_game::{Board, Item, Method, Position, Rules, Side, Solver};

/// A row of the table of bounds.
#[derive(Clone, Copy, Debug)]
struct Row {
    family: &'static str,
    defender: Side,
    /// The defender's moves for each of the attacker's.
    reply: u32,
    /// The size that counts, `M` or `N`, must pass the attacker's bias by `margin`.
    size: char,
    margin: u32,
}

const fn row(family: &'static str, defender: Side, reply: u32, size: char, margin: u32) -> Row {
    Row { family, defender, reply, size, margin }
}

const ROWS: [Row; 8] = [
    row("tri", Side::Maker, 1, 'N', 1),
    row("tri-tips", Side::Maker, 1, 'N', 1),
    row("tri", Side::Breaker, 4, 'M', 3),
    row("tri-tips", Side::Breaker, 4, 'M', 2),
    row("honeycomb", Side::Breaker, 1, 'N', 1),
    row("honeycomb", Side::Maker, 4, 'M', 3),
    row("square", Side::Maker, 2, 'N', 1),
    row("square", Side::Breaker, 2, 'M', 2),
];

impl Row {
    fn needs_to_start(self) -> bool {
        (self.family, self.defender) == ("tri-tips", Side::Maker)
    }

    /// The narrowest board that the bound allows, with `length` as its other size.
    fn board(self, bias: u32, length: u32) -> Board {
        let least = bias + self.margin;
        let (m, n) = if self.size == 'M' { (least, length) } else { (length, least) };
        Board::named(&format!("{}:{m}x{n}", self.family)).unwrap()
    }

    /// The least bias that the bound allows the defender. The attacker starts if the bound allows it.
    fn rules(self, bias: u32) -> Rules {
        let mut biases = [bias; 2];
        biases[self.defender as usize] *= self.reply;
        let first = if self.needs_to_start() { self.defender } else { self.defender.opponent() };
        Rules::default().with_bias(biases[0], biases[1]).unwrap().with_first(first)
    }

    fn start(self, bias: u32, length: u32) -> Position {
        Position::new(self.board(bias, length), self.rules(bias)).unwrap()
    }
}

fn named(name: &str, p: u32, q: u32, first: Side) -> Position {
    let rules = Rules::default().with_bias(p, q).unwrap().with_first(first);
    Position::new(Board::named(name).unwrap(), rules).unwrap()
}

fn by_theorem() -> Solver {
    Solver::new().with_method(Method::Theorem)
}

/// The edges that the defender must take to make a position secure.
fn breaches(position: &Position, defender: Side) -> Vec<Item> {
    let security = position.security(defender).unwrap();
    let mut items: Vec<Item> =
        security.components().iter().flat_map(|component| component.breaches()).copied().collect();
    items.sort();
    items.dedup();
    items
}
