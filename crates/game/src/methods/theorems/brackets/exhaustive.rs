//! Tries every attack on small boards of the least allowed size, against a defender without spare moves.

use hashbrown::HashSet;

use super::bounds::Bound;
use super::strategy::BracketStrategy;

use crate::model::{Board, Brackets, Item, Position, Rules, Shore, Side, Strip};

struct Adversary {
    strip: Strip,
    bias: usize,
    seen: HashSet<Vec<u8>>,
}

impl Adversary {
    /// All that matters for the rest of a game: which components each free edge would join.
    fn key(&self, position: &Position) -> Vec<u8> {
        let components = position.components(self.strip);
        let mut roots = Shore::BOTH.map(|shore| components.root(shore.node())).to_vec();
        let mut key = Vec::new();
        for item in position.free_items() {
            let dart = position.board().dart(self.strip, item);
            let ends = [dart.tail, dart.head].map(|end| components.root(end));
            if ends[0] != ends[1] {
                key.push(item.0 as u8);
                for root in ends {
                    let number = roots.iter().take_while(|&&known| known != root).count();
                    roots.extend((number == roots.len()).then_some(root));
                    key.push(number as u8);
                }
            }
        }
        key
    }

    /// Pays what is owed, which must be within the budget, and goes on if the position is new.
    fn answer(&mut self, mut position: Position, mut strategy: BracketStrategy<'static>, budget: usize) {
        let defender = self.strip.defender();
        assert!(!strategy.is_crossed() && strategy.owed(&position).len() <= budget, "{position:?}");
        while let Some(&item) = strategy.owed(&position).first() {
            position.make_move(defender, item);
            strategy.follow(&position, defender, item);
        }
        if self.seen.insert(self.key(&position)) {
            assert!(position.security(defender).unwrap().is_secure(), "{position:?}");
            assert_ne!(position.winner(), Some(defender.opponent()), "{position:?}");
            if position.winner().is_none() {
                self.attack(&position, &strategy, &position.free_items().collect::<Vec<_>>(), 1);
            }
        }
    }

    fn attack(
        &mut self,
        position: &Position,
        strategy: &BracketStrategy<'static>,
        free: &[Item],
        taken: usize,
    ) {
        for (index, &item) in free.iter().enumerate() {
            let (mut position, mut strategy) = (position.clone(), strategy.clone());
            position.make_move(self.strip.attacker, item);
            strategy.follow(&position, self.strip.attacker, item);
            if taken < self.bias {
                self.attack(&position, &strategy, &free[index + 1..], taken + 1);
            }
            self.answer(position, strategy, taken * Brackets::on(self.strip.grid).reply as usize);
        }
    }
}

/// Each case is a board and the attacker's bias.
fn defend(defender: Side, cases: &[(&str, u32)]) {
    for &(name, bias) in cases {
        let (board, rules) = (Board::named(name).unwrap(), Rules::default().with_bias(bias, bias).unwrap());
        let strip = Bound::strip(&board, defender, rules).unwrap();
        let position = Position::new(board, rules).unwrap();
        let mut adversary = Adversary { strip, bias: bias as usize, seen: HashSet::new() };
        let opening = if position.notches(strip).next().is_some() { adversary.bias } else { 0 };
        adversary.answer(
            position.clone(),
            BracketStrategy::new(Brackets::on(strip.grid), strip, &position),
            opening,
        );
        println!("{defender} on {name} against {bias}: {} positions", adversary.seen.len());
        assert!(adversary.seen.len() > 10);
    }
}

#[test]
fn maker_holds_small_boards() {
    defend(Side::Maker, &[("tri:6x2", 1), ("tri:4x3", 2), ("tri-tips:4x2", 1), ("tri-tips:4x3", 1)]);
    defend(Side::Maker, &[("honeycomb:4x5", 1), ("square:9x2", 1), ("square:3x6", 5)]);
}

#[test]
fn breaker_holds_small_boards() {
    defend(Side::Breaker, &[("tri:4x5", 1), ("tri:5x4", 2), ("tri-tips:3x5", 1)]);
    defend(Side::Breaker, &[("honeycomb:4x3", 2), ("square:4x4", 2)]);
}

#[test]
#[ignore = "takes minutes; run it with --release"]
fn maker_holds_larger_boards() {
    defend(Side::Maker, &[("tri:8x2", 1), ("tri:5x3", 1), ("tri-tips:4x3", 2), ("square:7x3", 2)]);
    defend(Side::Maker, &[("tri:5x3", 2), ("tri:4x4", 2), ("square:5x4", 3), ("square:4x5", 4)]);
}

#[test]
#[ignore = "takes minutes; run it with --release"]
fn breaker_holds_larger_boards() {
    defend(Side::Breaker, &[("tri-tips:3x8", 1), ("tri:6x3", 3), ("tri-tips:5x3", 3)]);
    defend(Side::Breaker, &[("tri-tips:4x5", 2), ("tri-tips:7x2", 5)]);
}
