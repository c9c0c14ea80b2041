//! A number with its noun, for messages.

/// "1 vertex", "2 vertices".
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// The same for a noun whose plural adds an s.
pub(crate) fn counted(number: usize, noun: &str) -> String {
    count(number, noun, &format!("{noun}s"))
}
