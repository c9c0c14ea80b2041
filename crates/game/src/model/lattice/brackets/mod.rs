//! A family of brackets and gates, and the two questions that the strategies and the audit ask of it. Whether a
//! dart is a gate takes constant time. Which bracket covers most of k darts takes O(k log k).

mod parse;

use std::io::{self, Write};
use std::sync::OnceLock;

use super::grid::{Dart, Grid, Point, compass};
use super::strip::Shore;
pub(crate) use parse::REACH;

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
    pub(crate) name: Option<String>,
    pub(crate) grid: Grid,
    /// How many edges the defender takes for each of the attacker's.
    pub(crate) reply: u32,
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

    /// No bracket and no gate on the honeycomb, so that every component is walled in whole.
    pub(crate) fn walls_only() -> &'static Brackets {
        static WALLS: Brackets =
            Brackets { name: None, grid: Grid::Honeycomb, reply: 4, brackets: Vec::new(), gates: Vec::new() };
        &WALLS
    }

    pub(crate) fn on(grid: Grid) -> &'static Brackets {
        Brackets::built_in().iter().find(|family| family.grid == grid).expect("each lattice has a family")
    }

    /// Whether a component on `shore` may keep `dart` open.
    pub(crate) fn is_gate(&self, shore: Shore, width: i32, dart: Dart) -> bool {
        let level = shore.level(dart.tail[0], width);
        level <= 0 || self.gates.contains(&Gate { shore, level, step: dart.step() })
    }

    /// Whether a component may keep `dart` open: as a gate if it touches a `shore`, and else within its `bracket`.
    pub(crate) fn leaves_open(
        &self,
        shore: Option<Shore>,
        width: i32,
        bracket: Option<Placement>,
        dart: Dart,
    ) -> bool {
        shore.map_or(bracket.is_some_and(|it| it.covers(dart)), |shore| self.is_gate(shore, width, dart))
    }

    /// Every way to place a bracket so that it holds `dart`.
    pub(crate) fn placements(&self, dart: Dart) -> impl Iterator<Item = Placement<'_>> {
        self.brackets.iter().flat_map(move |bracket| {
            let shifts = bracket.darts.iter().filter_map(move |&own| self.grid.shift(own, dart));
            shifts.map(move |shift| Placement { bracket, shift })
        })
    }

    /// The placement that covers the most of `darts`, which are sorted and distinct.
    pub(crate) fn best_cover(&self, darts: &[Dart]) -> Option<Placement<'_>> {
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
    pub(crate) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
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
