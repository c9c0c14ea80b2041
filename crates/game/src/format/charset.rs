//! The encoding that a file declares in its own text, as XML, DOT and SGF can.

use encoding_rs::{UTF_8, WINDOWS_1252};

use super::Format;
use crate::base::Encoding;

/// What a file that starts with `head` declares, or else what its format does.
pub(crate) fn declared_encoding(format: Format, head: &str) -> Encoding {
    let label = match format {
        Format::GraphMl | Format::Gexf => {
            head.split("?>").next().and_then(|prolog| value("encoding", prolog))
        }
        Format::Dot => head
            .lines()
            .flat_map(dot_statements)
            .find_map(|statement| value("charset", statement).filter(|_| statement.starts_with("charset"))),
        Format::Sgf => head.split_inclusive(']').find_map(|piece| {
            let (name, label) = piece.strip_suffix(']')?.split_once('[')?;
            name.trim_end().ends_with("CA").then_some(label.trim()).filter(|label| !label.is_empty())
        }),
        _ => None,
    };
    // A label that can be read as ASCII is not in UTF-16, whatever it says. For a label that we do not know,
    // UTF-8 takes ASCII and refuses the rest, where Latin-1 would take anything.
    let declared = label.map(|label| label.parse().map_or(UTF_8, |Encoding(named)| named.output_encoding()));
    let standard = if matches!(format, Format::Gml | Format::Sgf) { WINDOWS_1252 } else { UTF_8 };
    Encoding(declared.unwrap_or(standard))
}

/// The pieces of a line of DOT that could each set an attribute.
fn dot_statements(line: &str) -> impl Iterator<Item = &str> {
    let code =
        line.split("//").next().filter(|code| !code.trim_start().starts_with(['#', '*'])).unwrap_or_default();
    code.split(['{', '[', ';', ',']).map(|piece| piece.trim_start_matches([' ', '\t', '"']))
}

/// The word after `key=`, quoted or not.
fn value<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    let rest = text
        .split_once(key)?
        .1
        .trim_start_matches([' ', '"'])
        .strip_prefix('=')?
        .trim_start_matches([' ', '"', '\'']);
    rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_').next()
}
