//! Normal forms of names: one for spellings that are surely the same, and a coarser one for those that look alike.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The one spelling of a name: in Unicode's composed form, with ordinary blanks, and `1` for `1.0`.
pub(crate) fn usual(name: &str) -> Cow<'_, str> {
    let is_no_break = |c: char| matches!(c, '\u{A0}' | '\u{2007}' | '\u{202F}');
    let has_no_width = |c: char| matches!(c, '\u{200B}' | '\u{2060}' | '\u{FEFF}');
    let name = if name.is_ascii() || (is_nfc(name) && !name.contains(|c| is_no_break(c) || has_no_width(c))) {
        Cow::from(name)
    } else {
        let visible = name.chars().filter(|&c| !has_no_width(c));
        let composed: String = visible.map(|c| if is_no_break(c) { ' ' } else { c }).nfc().collect();
        composed.trim().to_owned().into()
    };
    whole_number(&name).map_or(name, Cow::from)
}

/// The digits of a whole number that was saved as a float: `7.0` by pandas, `1e+05` by R.
fn whole_number(name: &str) -> Option<String> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if !name.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
        None
    } else if let Some((whole, zeros)) = name.split_once('.')
        && is_digits(whole.trim_start_matches('-'))
        && !zeros.is_empty()
        && zeros.bytes().all(|byte| byte == b'0')
    {
        Some(whole.into())
    } else {
        let number: f64 = name.parse().ok().filter(|_| name.contains("e+") || name.contains("E+"))?;
        (number.fract() == 0.0 && number.abs() < 1e15).then(|| number.to_string())
    }
}

/// What is left of a usual name without its case, leading zeros, final stop, spare blanks and invisible marks,
/// and with ordinary letters for wide or joined ones.
pub(crate) fn essence(name: &str) -> Cow<'_, str> {
    let name = name.trim();
    let zeros = name.as_bytes().windows(2).take_while(|pair| pair[0] == b'0' && pair[1].is_ascii_digit());
    let name = &name[zeros.count()..];
    let name = name.strip_suffix('.').unwrap_or(name);
    if name.is_ascii() && !name.as_bytes().windows(2).any(|pair| pair == b"  ") {
        let has_capitals = name.bytes().any(|byte| byte.is_ascii_uppercase());
        return if has_capitals { name.to_ascii_lowercase().into() } else { name.into() };
    }
    let is_invisible = |c: char| matches!(c, '\u{AD}' | '\u{200C}'..='\u{200F}' | '\u{202A}'..='\u{202E}');
    let letters: String = name.nfkc().filter(|&c| !is_invisible(c)).collect();
    letters.split_whitespace().collect::<Vec<_>>().join(" ").to_uppercase().to_lowercase().into()
}
