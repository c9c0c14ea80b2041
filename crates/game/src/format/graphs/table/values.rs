//! What a field of a table holds: a number, text, a missing value or a formula.

use crate::format::{is_integer, is_one_of};

pub const ARROWS: [&str; 9] = ["->", "-->", "=>", "→", "-", "--", "<->", "–", "—"];

/// Stands for a formula that was saved without its value.
pub const UNCOMPUTED: &str = "#UNCOMPUTED FORMULA!";

/// What R, pandas, spreadsheets and databases write for an empty cell. `NA` is also Namibia.
#[inline]
pub fn is_missing(name: &str) -> bool {
    // `Na` and `Nan` are names, so these must match in case too.
    const EXACT: [&str; 9] = ["NA", "na", "nan", "NaN", "NAN", "NaT", "\\N", "?", "."];
    const WORDS: [&str; 9] =
        ["null", "none", "nil", "n/a", "<na>", "<null>", "(null)", "(blank)", "undefined"];
    const ERRORS: [&str; 9] =
        ["#N/A", "#NA", "#NV", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NULL!", "#NUM!"];
    if name.ends_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let is_dash = ARROWS.contains(&name) || (name.starts_with('-') && name.trim_matches('-').is_empty());
    is_dash
        || EXACT.contains(&name)
        || is_one_of(name, &WORDS)
        || is_one_of(name, &ERRORS)
        || name == UNCOMPUTED
}

pub fn is_number(field: &str) -> bool {
    field.contains(|c: char| c.is_ascii_digit())
        && (field.parse::<f64>().is_ok() || field.replace(',', ".").parse::<f64>().is_ok())
}

pub fn is_zero(field: &str) -> bool {
    !field.starts_with(|c| matches!(c, '1'..='9')) && field.replace(',', ".").parse() == Ok(0.0)
}

/// Whether a field could be part of a name, unlike a number, a date or NetworkX's `{…}`.
#[inline]
pub fn is_text(field: &str) -> bool {
    field.contains(char::is_alphabetic)
        && field.parse::<f64>().is_err()
        && !(is_number(field) || is_missing(field) || (field.starts_with('{') && field.ends_with('}')))
}

/// The name that our writer has put a `'` before.
pub fn unguarded(field: &str) -> Option<&str> {
    field.strip_prefix('\'').filter(|name| is_formula(name))
}

/// A name that is already guarded counts too, so that guarding can be undone.
pub fn is_formula(name: &str) -> bool {
    name.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        && !name.strip_prefix('-').is_some_and(is_integer)
}
