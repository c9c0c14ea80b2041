//! The text format of a family of brackets. `docs/brackets.md` describes it.

use std::io::Read;
use std::ops::RangeInclusive;

use super::{Bracket, Brackets, Gate};
use crate::base::{Error, MIB, Result, error, quote, read_whole};
use crate::model::lattice::{Dart, Grid, Shore, compass};

/// The greatest offset of a dart, and the greatest level of a gate.
pub const REACH: i32 = 16;
const MOST_BYTES: u64 = 16 * MIB;
const MOST_BRACKETS: usize = 200;
const MOST_DARTS: usize = 10;

impl Brackets {
    /// Reads a family in the format that `docs/brackets.md` describes.
    pub fn read(input: impl Read) -> Result<Brackets> {
        Brackets::parse(&read_whole(input, MOST_BYTES, |_| Ok(()))?)
    }

    pub(super) fn parse(text: &str) -> Result<Brackets> {
        let mut draft = Draft::default();
        for (number, line) in (1..).zip(text.lines()) {
            let words: Vec<&str> = line.split('#').next().unwrap_or_default().split_whitespace().collect();
            if let [keyword, rest @ ..] = &words[..] {
                draft.add(&keyword.to_ascii_lowercase(), rest).map_err(|error| error.at_line(number))?;
            }
        }
        let Draft { name, grid, reply, brackets, gates, .. } = draft;
        let grid = grid.ok_or_else(|| error!("the file names no lattice"))?;
        let reply = reply.unwrap_or(grid.degree() - 2);
        Ok(Brackets { name, grid, reply, brackets, gates })
    }
}

#[derive(Default)]
struct Draft {
    has_header: bool,
    name: Option<String>,
    grid: Option<Grid>,
    reply: Option<u32>,
    brackets: Vec<Bracket>,
    gates: Vec<Gate>,
}

impl Draft {
    fn add(&mut self, keyword: &str, words: &[&str]) -> Result<()> {
        if !std::mem::replace(&mut self.has_header, true) {
            return match (keyword, words) {
                ("shannon-brackets", ["1"]) => Ok(()),
                ("shannon-brackets", [version]) => {
                    Err(error!("version {} is unknown; this program reads 1", quote(version)))
                }
                _ => Err(error!("a family of brackets starts with the line \"shannon-brackets 1\"")),
            };
        }
        let is_repeated = match (keyword, words) {
            ("name", [_, ..]) => self.name.replace(words.join(" ")).is_some(),
            ("lattice", [name]) => self.grid.replace(grid(name)?).is_some(),
            ("reply", [count]) => {
                self.reply.replace(number(count, 1..=MOST_DARTS as i32 - 2)? as u32).is_some()
            }
            ("bracket", [name, darts @ ..]) if !darts.is_empty() => return self.add_bracket(name, darts),
            ("gate", [shore, gates @ ..]) if !gates.is_empty() => {
                return gates.iter().try_for_each(|gate| self.add_gate(shore, gate));
            }
            _ => return Err(usage(keyword)),
        };
        if is_repeated { Err(error!("\"{keyword}\" is given twice")) } else { Ok(()) }
    }

    fn grid(&self) -> Result<Grid> {
        self.grid.ok_or_else(|| error!("name the lattice first, as in \"lattice square\""))
    }

    fn add_bracket(&mut self, name: &str, words: &[&str]) -> Result<()> {
        let grid = self.grid()?;
        let darts = words.iter().map(|word| dart(grid, word)).collect::<Result<Vec<_>>>()?;
        let fault = if dart(grid, name).is_ok() {
            "needs a name before its darts".into()
        } else if darts.len() > MOST_DARTS {
            format!("has more than {MOST_DARTS} darts")
        } else if (1..darts.len()).any(|index| darts[..index].contains(&darts[index])) {
            "lists a dart twice".into()
        } else if self.brackets.iter().any(|bracket| bracket.name == name) {
            "is given twice".into()
        } else if self.brackets.len() == MOST_BRACKETS {
            format!("passes the limit of {MOST_BRACKETS} brackets")
        } else {
            self.brackets.push(Bracket { name: name.into(), darts });
            return Ok(());
        };
        Err(error!("bracket {} {fault}", quote(name)))
    }

    fn add_gate(&mut self, shore: &str, word: &str) -> Result<()> {
        let grid = self.grid()?;
        let shore = Shore::BOTH.into_iter().find(|known| known.name().eq_ignore_ascii_case(shore));
        let (shore, (level, direction)) = shore.zip(word.split_once(':')).ok_or_else(|| usage("gate"))?;
        let is_meant = |step: &_| compass(*step).eq_ignore_ascii_case(direction);
        let step = grid
            .darts_from(0)
            .map(Dart::step)
            .find(is_meant)
            .ok_or_else(|| error!("the {} lattice has no direction {}", grid.name(), quote(direction)))?;
        let gate = Gate { shore, level: number(level, 1..=REACH)?, step };
        if !self.gates.contains(&gate) {
            self.gates.push(gate);
        }
        Ok(())
    }
}

fn usage(keyword: &str) -> Error {
    let example = match keyword {
        "name" => "name My brackets",
        "lattice" => "lattice square",
        "reply" => "reply 2",
        "bracket" => "bracket S2 W N 1,1:W 1,1:N",
        "gate" => "gate left 1:N",
        _ => {
            let found = quote(keyword);
            return error!("expected name, lattice, reply, bracket or gate, found {found}");
        }
    };
    error!("write this line like \"{example}\"")
}

fn grid(name: &str) -> Result<Grid> {
    Grid::ALL
        .into_iter()
        .find(|grid| grid.name().eq_ignore_ascii_case(name))
        .ok_or_else(|| error!("{} is not a lattice: write honeycomb, square or triangular", quote(name)))
}

fn number(word: &str, range: RangeInclusive<i32>) -> Result<i32> {
    word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        error!("{} is not a whole number from {} to {}", quote(word), range.start(), range.end())
    })
}

fn dart(grid: Grid, word: &str) -> Result<Dart> {
    let (tail, direction) = word.split_once(':').unwrap_or(("0,0", word));
    let malformed = || error!("{} is not a dart: write X,Y:DIRECTION, such as 1,1:N", quote(word));
    let (x, y) = tail.split_once(',').ok_or_else(malformed)?;
    let tail = [number(x, -REACH..=REACH)?, number(y, -REACH..=REACH)?];
    grid.star(tail).find(|dart| compass(dart.step()).eq_ignore_ascii_case(direction)).ok_or_else(|| {
        let directions: Vec<_> = grid.star(tail).map(|dart| compass(dart.step())).collect();
        let hint = match &directions[..] {
            [] => "X + Y must be even".into(),
            directions => format!("the directions at {x},{y} are {}", directions.join(", ")),
        };
        error!("{} is no dart of the {} lattice: {hint}", quote(word), grid.name())
    })
}
