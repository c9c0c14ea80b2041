//! The options that say how to read a graph file.

use std::str::FromStr;

use super::parallel::Parallel;
use crate::base::{Error, Result, error, quote};
use crate::format::Format;

/// What the caller of a [`Reader`](crate::Reader) has settled. The rest is worked out from the file.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    pub format: Option<Format>,
    pub parallel: Parallel,
    pub columns: Option<Columns>,
    pub header: Option<bool>,
    pub exact_names: bool,
}

/// The two columns of a table that hold an edge's ends. It is parsed from `A,B`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Columns([String; 2]);

impl Columns {
    /// Each is a heading, or a number from 1.
    pub fn new(first: impl ToString, second: impl ToString) -> Columns {
        Columns([first.to_string(), second.to_string()])
    }

    /// Where they are among `headings`. A number needs no heading.
    fn among<'a>(&self, headings: impl Iterator<Item = &'a str> + Clone) -> [Option<usize>; 2] {
        let find = |wanted: &str| {
            let exact = headings.clone().position(|heading| heading == wanted);
            exact.or(headings.clone().position(|heading| heading.to_lowercase() == wanted.to_lowercase()))
        };
        let numbers = self.0.each_ref().map(|column| column.parse::<usize>().ok());
        // pandas heads its columns 0, 1, ….
        let numbers = if numbers.contains(&Some(0)) { [None; 2] } else { numbers };
        [0, 1].map(|end| numbers[end].map(|number| number - 1).or_else(|| find(&self.0[end])))
    }

    /// Whether they are given by heading, and these are the headings.
    pub(crate) fn are_among<'a>(&self, headings: impl Iterator<Item = &'a str> + Clone) -> bool {
        self.among([].into_iter()).contains(&None) && !self.among(headings).contains(&None)
    }

    /// Their places from 0, in a table that starts with `top` and has so many columns.
    pub(crate) fn find(&self, headings: &[String], top: &[String], width: usize) -> Result<[usize; 2]> {
        let found = self.among(headings.iter().map(String::as_str)).map(|at| at.filter(|&at| at < width));
        match found {
            [Some(first), Some(second)] if first != second => Ok([first, second]),
            [Some(_), Some(_)] => Err(error!("the two ends of an edge need two different columns")),
            [first, _] => {
                let wanted = quote(&self.0[usize::from(first.is_some())]);
                let top = top.iter().take(30).map(|name| quote(name)).collect::<Vec<_>>().join(", ");
                Err(error!("the table has no column {wanted}; it starts with {top}"))
            }
        }
    }
}

impl FromStr for Columns {
    type Err = Error;

    fn from_str(text: &str) -> Result<Columns> {
        match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
            [first, second] if !first.is_empty() && !second.is_empty() => Ok(Columns::new(first, second)),
            _ => Err(error!("name two columns, by heading or by number from 1, as in from,to or 2,3")),
        }
    }
}
