//! A family of brackets and gates, and the two questions that the strategy and the audit ask of it. Whether a
//! dart is a gate takes constant time. Which bracket covers most of k darts takes O(k log k).

use crate::model::{Dart, Grid, Point, compass};
use std::io::{self, Write};
use std::sync::OnceLock;

/// One of the two sides of a strip, which the attacker tries to join.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shore {
    Left,
    Right,
}

impl Shore {
    pub const BOTH: [Shore; 2] = [Shore::Left, Shore::Right];

    pub fn name(self) -> &'static str {
        if self == Shore::Left { "left" } else { "right" }
    }

    /// How far `x` lies from this shore of a strip. At 0 and below it is on the shore.
    /// The function is its own inverse.
    pub fn level(self, x: i32, width: i32) -> i32 {
        if self == Shore::Left { x } else { width - x }
    }
}

#[derive(Clone, Debug)]
pub struct Bracket {
    pub name: String,
    pub darts: Vec<Dart>,
}

/// The darts that a component on a shore may keep open: those at one level, in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    pub shore: Shore,
    pub level: i32,
    pub step: Point,
}

/// A bracket, moved to some place on the lattice.
#[derive(Clone, Copy, Debug)]
pub struct Placement<'a> {
    pub bracket: &'a Bracket,
    pub shift: Point,
}

impl Placement<'_> {
    pub fn darts(self) -> impl Iterator<Item = Dart> {
        self.bracket.darts.iter().map(move |dart| dart.shifted(self.shift))
    }

    pub fn covers(self, dart: Dart) -> bool {
        self.darts().any(|own| own == dart)
    }
}

/// A family of brackets and gates: the data behind one crossing theorem.
///
/// ```
/// use shannon_game::Brackets;
///
/// assert!(Brackets::built_in().iter().all(|family| family.audit().flaws().is_empty()));
///
/// // Stars alone are not closed when the defender answers an edge with two.
/// let stars = Brackets::read("shannon-brackets 1\nlattice square\nbracket star N E S W".as_bytes())?;
/// assert!(!stars.audit().flaws().is_empty());
/// # Ok::<(), shannon_game::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Brackets {
    pub(super) name: Option<String>,
    pub(crate) grid: Grid,
    /// How many edges the defender takes for each of the attacker's.
    pub(super) reply: u32,
    pub(crate) brackets: Vec<Bracket>,
    pub(crate) gates: Vec<Gate>,
}

/// The families in these files of `tables/`, which are read once.
macro_rules! tables {
    ($($file:literal),*) => {{
        let read = |text| Brackets::parse(text).expect("the built-in tables are well formed");
        static FAMILIES: OnceLock<Vec<Brackets>> = OnceLock::new();
        FAMILIES.get_or_init(|| vec![$(read(include_str!(concat!("tables/", $file)))),*])
    }};
}

impl Brackets {
    /// The families that the strategy runs, one for each lattice.
    pub fn built_in() -> &'static [Brackets] {
        tables!("honeycomb.txt", "triangular.txt", "square.txt")
    }

    /// The two families of Wallwork's paper, as published. Neither passes the audit.
    pub fn published() -> &'static [Brackets] {
        tables!("paper-honeycomb.txt", "paper-triangular.txt")
    }

    pub(super) fn on(grid: Grid) -> &'static Brackets {
        Brackets::built_in().iter().find(|family| family.grid == grid).expect("each lattice has a family")
    }

    /// Whether a component on `shore` may keep `dart` open.
    pub(crate) fn is_gate(&self, shore: Shore, width: i32, dart: Dart) -> bool {
        let level = shore.level(dart.tail[0], width);
        level <= 0 || self.gates.contains(&Gate { shore, level, step: dart.step() })
    }

    /// Every way to place a bracket so that it holds `dart`.
    pub(super) fn placements(&self, dart: Dart) -> impl Iterator<Item = Placement<'_>> {
        self.brackets.iter().flat_map(move |bracket| {
            let shifts = bracket.darts.iter().filter_map(move |&own| self.grid.shift(own, dart));
            shifts.map(move |shift| Placement { bracket, shift })
        })
    }

    /// The placement that covers the most of `darts`, which are sorted and distinct.
    pub(super) fn best_cover(&self, darts: &[Dart]) -> Option<Placement<'_>> {
        debug_assert!(darts.is_sorted_by(|a, b| a < b));
        let (mut best, mut most) = (None, 0);
        // A placement is counted in full at the first dart that it covers.
        for (index, &dart) in darts.iter().enumerate() {
            let rest = &darts[index..];
            for placement in self.placements(dart) {
                if rest.len() <= most {
                    return best;
                }
                let covered = placement.darts().filter(|own| rest.binary_search(own).is_ok()).count();
                if covered > most {
                    (best, most) = (Some(placement), covered);
                }
            }
        }
        best
    }

    /// Writes the lattice, the brackets and the gates, in the lines that a certificate shares with a file.
    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "lattice {}", self.grid.name())?;
        for bracket in &self.brackets {
            write!(out, "bracket {}", bracket.name)?;
            bracket.darts.iter().try_for_each(|dart| write!(out, " {dart}"))?;
            writeln!(out)?;
        }
        for gate in &self.gates {
            writeln!(out, "gate {} {}:{}", gate.shore.name(), gate.level, compass(gate.step))?;
        }
        Ok(())
    }
}
