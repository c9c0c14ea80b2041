//! The box game of Chvátal and Erdős. The *attacker* wins by taking every item of one box, and the *defender* spoils
//! a box by taking one item of it. `docs/infinite.md` proves the criterion, which takes linear time on sorted sizes.
//!
//! With a moves against b, put F(0) = a, u(j) = ⌊F(j) / (bj + 1)⌋ and F(j + 1) = F(j) + b u(j) + a. Of the bt + 1
//! smallest boxes, *allow* the largest no items, the next b boxes u(0) each, the next u(1), and so on. The attacker,
//! with l moves left, wins exactly if for some t these boxes hold at most l + at items above their allowance.

/// The moves in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    pub attacker: u32,
    pub defender: u32,
}

impl Pace {
    /// How many of the smallest boxes the attacker plays in, if the defender is to have so many more turns.
    pub fn boxes_for(self, rounds: usize) -> usize {
        self.defender as usize * rounds + 1
    }

    /// For t = 0, 1, …, the moves that the attacker needs now to win after t more turns of the defender.
    pub fn moves_needed(self, sizes: &[u32]) -> impl Iterator<Item = u64> {
        debug_assert!(sizes.is_sorted());
        let [a, b] = [self.attacker, self.defender].map(u64::from);
        // How many boxes are above their allowance, which never falls; their allowances; and that of the next box.
        let (mut counted, mut allowed, mut allowance, mut f) = (0, 0, 0, a);
        let mut sums = vec![0];
        (0..).take_while(move |&rounds| self.boxes_for(rounds) <= sizes.len()).map(move |rounds| {
            let top = self.boxes_for(rounds);
            sizes[sums.len() - 1..top]
                .iter()
                .for_each(|&size| sums.push(sums[sums.len() - 1] + u64::from(size)));
            while counted < top && u64::from(sizes[top - 1 - counted]) > allowance {
                (allowed, counted) = (allowed + allowance, counted + 1);
                if (counted as u64 - 1).is_multiple_of(b) {
                    allowance = f / counted as u64;
                    f += b * allowance + a;
                }
            }
            (sums[top] - sums[top - counted] - allowed).saturating_sub(a * rounds as u64)
        })
    }

    /// The fewest further turns of the defender before the attacker wins, with `moves` now.
    pub fn rounds(self, sizes: &[u32], moves: u32) -> Option<usize> {
        self.moves_needed(sizes).position(|needed| needed <= u64::from(moves))
    }

    /// Whether the attacker wins when the defender has `moves` now, and takes the smallest boxes.
    pub fn wins_after(self, sizes: &[u32], moves: u32) -> bool {
        self.rounds(sizes.get(moves as usize..).unwrap_or_default(), self.attacker).is_some()
    }
}
