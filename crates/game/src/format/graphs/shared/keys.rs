//! The names that a file gives its edges. They are used only if every edge has one, distinct and valid.

use crate::base::{NONE, Names};
use crate::model::is_item_name;

#[derive(Debug, Default)]
pub(crate) struct Keys {
    /// How many rows there are, as long as they are called e1, e2, …, which needs no table.
    usual: usize,
    names: Names,
    /// Each row's name, or `NONE`. It may stop short.
    of_rows: Vec<u32>,
}

impl Keys {
    /// Names a row. Rows come in order.
    pub fn set(&mut self, row: usize, key: &str) {
        let is_usual =
            key.strip_prefix('e').is_some_and(|n| !n.starts_with(['0', '+']) && n.parse() == Ok(row + 1));
        if is_usual && row == self.usual && self.of_rows.is_empty() {
            self.usual += 1;
        } else if !key.is_empty() {
            self.spell_out();
            self.of_rows.resize(row, NONE);
            self.of_rows.push(self.names.intern(key));
        }
    }

    fn spell_out(&mut self) {
        for number in 1..=std::mem::take(&mut self.usual) {
            self.of_rows.push(self.names.intern(&format!("e{number}")));
        }
    }

    /// A number that rows with the same key share. Rows that are called e1, e2, … need none.
    pub fn number(&self, row: usize) -> Option<u32> {
        self.of_rows.get(row).copied().filter(|&name| name != NONE)
    }

    /// Whether each of so many rows has a name of its own.
    pub fn are_distinct(&self, rows: usize) -> bool {
        rows > 0 && self.usual + self.names.len() == rows
    }

    /// Whether they can also replace e1, e2, …, or are just those.
    pub fn are_usable(&self, rows: usize) -> bool {
        self.are_distinct(rows) && self.names.iter().all(is_item_name)
    }

    pub fn are_usual(&self) -> bool {
        self.of_rows.is_empty()
    }

    /// Whether a user could take any of them for the name of an edge.
    pub fn has_words(&self) -> bool {
        self.usual > 0 || self.names.iter().any(|name| is_item_name(name) && !crate::format::is_integer(name))
    }

    /// Keeps the names of these rows. The copies of a row `north` are `north.2`, `north.3`, ….
    pub fn select(&mut self, rows: &[u32]) {
        self.spell_out();
        let old = std::mem::take(self);
        let mut edge = 0;
        for copies in rows.chunk_by(u32::eq).filter(|_| !old.of_rows.is_empty()) {
            if let Some(name) = old.number(copies[0] as usize).map(|name| old.names.get(name)) {
                self.set(edge, name);
                (1..copies.len()).for_each(|copy| self.set(edge + copy, &format!("{name}.{}", copy + 1)));
            }
            edge += copies.len();
        }
    }

    /// The names of usable keys, unless they are e1, e2, ….
    pub fn into_names(self) -> Option<Names> {
        (!self.are_usual()).then_some(self.names)
    }
}
