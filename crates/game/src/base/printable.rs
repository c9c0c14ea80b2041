//! Escaping control and bidirectional characters, so that users' text is safe to print.

use std::borrow::Cow;

/// Whether a character can steer a terminal, break a line, or turn the text after it round.
pub fn is_steering(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') || sets_direction(character)
}

/// Whether a character embeds, overrides or isolates the direction of the text around it.
pub(crate) fn sets_direction(character: char) -> bool {
    matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// The text with each [steering](is_steering) character spelt out, as `\n` or `\u{202e}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_steering) {
        return text.into();
    }
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if is_steering(character) { safe.extend(character.escape_default()) } else { safe.push(character) }
    }
    safe.into()
}
