//! How many tiles the attacker needs, moving first. The numbers grow exponentially with a strip's width.

use std::fmt;

use crate::methods::theorems::boxes::Pace;

/// Beyond this a count is kept by its logarithm. Rounding down has no effect that shows there.
const MOST_EXACT: u128 = 1 << 62;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Count {
    Exact(u64),
    PowerOfTen(f64),
}

impl Count {
    /// `number` times `ratio` to the power of `steps`.
    fn grown(number: u128, ratio: f64, steps: u128) -> Count {
        match steps {
            0 if number <= MOST_EXACT => Count::Exact(number as u64),
            _ => Count::PowerOfTen((number as f64).log10() + steps as f64 * ratio.log10()),
        }
    }

    /// The count times `factor`, plus `term`.
    pub fn scaled(self, factor: u32, term: u32) -> Count {
        match self {
            Count::Exact(count) => {
                Count::grown(u128::from(count) * u128::from(factor) + u128::from(term), 1.0, 0)
            }
            Count::PowerOfTen(power) => Count::PowerOfTen(power + f64::from(factor).log10()),
        }
    }

    /// The count, or more than any board has room for.
    pub fn saturated(self) -> usize {
        if let Count::Exact(count) = self { count.try_into().unwrap_or(usize::MAX) } else { usize::MAX }
    }

    /// The fewest boxes of `size` items, unless no number is enough.
    ///
    /// The allowance u of the box game stays the same for long runs of rounds, in each of which the slack
    /// F(j) − u·(bj + 1) grows by a. So one step skips a run.
    pub fn of_boxes(pace: Pace, size: u32) -> Option<Count> {
        let [a, b, size] = [pace.attacker, pace.defender, size].map(u128::from);
        let (mut rounds, mut f) = (0, a);
        loop {
            let (boxes, allowance) = (b * rounds + 1, f / (b * rounds + 1));
            if allowance >= size {
                return Some(Count::grown(boxes, 1.0, 0));
            }
            let gain = a.checked_sub(b).filter(|&gain| gain > 0)?;
            if boxes > MOST_EXACT {
                return Some(Count::grown(boxes, a as f64 / gain as f64, size - allowance));
            }
            let run = ((allowance + 1) * boxes - f).div_ceil(gain);
            (rounds, f) = (rounds + run, f + run * (b * allowance + a));
        }
    }

    /// Enough blocks, if the attacker wins each within `moves`, and it takes `lives` edges to spoil one after each.
    pub fn of_blocks(pace: Pace, moves: u64, lives: u32) -> Option<Count> {
        let [a, b, c] = [pace.attacker, pace.defender, lives].map(u128::from);
        let gain = (c * a).checked_sub(b).filter(|&gain| gain > 0)?;
        if b < c {
            return Some(Count::Exact(1));
        }
        let rounds = |s: u128| c * (s + a - 1) / gain;
        let (mut s, mut steps) = (a + b / c, u128::from(moves).saturating_sub(2 + a));
        while steps > 0 && s <= MOST_EXACT {
            (s, steps) = (s + b * rounds(s) / c, steps - 1);
        }
        let count = s as f64 + b.saturating_sub(a) as f64 * rounds(s) as f64;
        let count = if s <= MOST_EXACT { s + b.saturating_sub(a) * rounds(s) + 1 } else { count as u128 };
        Some(Count::grown(count, (c * a) as f64 / gain as f64, steps))
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Count::Exact(count) => write!(f, "{count}"),
            Count::PowerOfTen(power) => {
                let digits = (10f64.powf(power.fract() + 1.0).ceil()) / 10.0;
                write!(f, "about {digits}·10^{}", power.trunc())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use hashbrown::HashMap;

    use super::*;

    #[test]
    fn the_count_of_boxes_is_the_least_that_the_criterion_allows() {
        for (attacker, defender, size) in
            (1..7).flat_map(|a| (1..5).flat_map(move |b| (1..10).map(move |k| (a, b, k))))
        {
            let (pace, sizes) = (Pace { attacker, defender }, vec![size; 5000]);
            let least = pace.rounds(&sizes, attacker).map(|rounds| pace.boxes_for(rounds));
            let count = Count::of_boxes(pace, size).map(Count::saturated);
            assert_eq!(count.filter(|&count| count <= sizes.len()), least, "{pace:?} {size}");
        }
    }

    /// The need and the lives of each live block, sorted.
    type Blocks = Vec<(u32, u32)>;

    /// Whether the strategy beats every defender, on blocks of which only the needs and lives are known.
    fn attack(mut blocks: Blocks, pace: Pace, lives: u32, known: &mut HashMap<(Blocks, u32), bool>) -> bool {
        for left in (1..=pace.attacker).rev() {
            if blocks.first().is_none_or(|&(need, _)| need <= left) {
                return !blocks.is_empty();
            }
            // The strategy breaks ties blindly, so the worst one is assumed: the block that has most lives.
            blocks.last_mut().into_iter().for_each(|block| *block = (block.0 - 1, lives));
            blocks.sort_unstable();
        }
        defend(blocks, pace.defender, pace, lives, known)
    }

    fn defend(
        blocks: Blocks,
        moves: u32,
        pace: Pace,
        lives: u32,
        known: &mut HashMap<(Blocks, u32), bool>,
    ) -> bool {
        if moves == 0 || blocks.is_empty() {
            return attack(blocks, pace, lives, known);
        } else if let Some(&wins) = known.get(&(blocks.clone(), moves)) {
            return wins;
        }
        let wins = (0..blocks.len()).filter(|&at| at == 0 || blocks[at - 1] != blocks[at]).all(|at| {
            let mut after = blocks.clone();
            after[at].1 -= 1;
            after.retain(|&(_, lives)| lives > 0);
            after.sort_unstable();
            defend(after, moves - 1, pace, lives, known)
        });
        *known.entry((blocks, moves)).or_insert(wins)
    }

    #[test]
    fn the_count_of_blocks_beats_every_defender() {
        let mut checked = 0;
        for (attacker, defender, lives) in
            (1..4).flat_map(|a| (1..8).flat_map(move |b| [(a, b, 2), (a, b, 3)]))
        {
            for moves in 1..9 {
                let pace = Pace { attacker, defender };
                let count = Count::of_blocks(pace, moves.into(), lives).map_or(usize::MAX, Count::saturated);
                if count <= 40 {
                    let wins = attack(vec![(moves, 1); count], pace, lives, &mut HashMap::new());
                    assert!(wins, "{pace:?}, {count} blocks of {moves} with {lives} lives");
                    checked += 1;
                }
            }
        }
        assert!(checked > 100, "{checked}");
    }
}
