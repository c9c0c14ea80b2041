//! Walking an XML document with `quick_xml`, within the limits on text and nesting. No entity of a DTD is ever expanded.

use std::borrow::Cow;

use quick_xml::XmlVersion;
use quick_xml::escape::{EscapeError, resolve_xml_entity};
pub(crate) use quick_xml::events::BytesStart as Tag;
use quick_xml::events::{BytesRef, Event};

use crate::base::{Error, Result, Text, bail, carried, check_depth, error, quote};

/// What [`walk`] meets, with references resolved and empty elements opened and closed.
pub(crate) enum XmlEvent<'a> {
    Open(&'a Tag<'a>),
    Text(&'a str),
    /// A reference to an entity that XML does not define.
    Entity(&'a str),
    Close,
}

/// Gives `take` each event with the line of its element or text, and places its errors there. It answers with the
/// size of what it has read so far.
pub(crate) fn walk(text: &mut Text, mut take: impl FnMut(XmlEvent, usize) -> Result<usize>) -> Result<()> {
    let mut xml = quick_xml::Reader::from_reader(text);
    xml.config_mut().expand_empty_elements = true;
    xml.config_mut().allow_dangling_amp = true;
    // The line of each open element.
    let (mut open, mut buffer, mut size) = (Vec::new(), Vec::new(), 0);
    loop {
        buffer.clear();
        let line = xml.get_mut().line();
        let taken = match xml.read_event_into(&mut buffer).map_err(|error| malformed(error).at_line(line))? {
            Event::Start(tag) => {
                open.push(line);
                check_depth(open.len()).and_then(|()| take(XmlEvent::Open(&tag), line))
            }
            Event::End(_) => take(XmlEvent::Close, open.pop().unwrap_or(line)),
            Event::Text(text) => take(XmlEvent::Text(&text.xml10_content()), line),
            Event::CData(text) => take(XmlEvent::Text(&text.xml10_content()), line),
            Event::GeneralRef(name) => match character(&name) {
                Some(character) => take(XmlEvent::Text(character.encode_utf8(&mut [0; 4])), line),
                None => take(XmlEvent::Entity(&name.xml10_content()), line),
            },
            Event::Eof => {
                let unclosed = error!("the file ends before the element on this line is closed");
                return open.last().map_or(Ok(()), |&line| Err(unclosed.at_line(line)));
            }
            _ => continue,
        };
        if std::mem::replace(&mut size, taken.map_err(|error| error.at_line(line))?) < size {
            xml.get_mut().made_progress();
        }
    }
}

/// What a reference stands for. Besides XML's own, some programs write HTML's names for Latin-1, such as `&uuml;`.
fn character(reference: &BytesRef) -> Option<char> {
    let name = reference.xml10_content();
    let is_latin_1 = |character: &char| ('\u{A0}'..='\u{FF}').contains(character);
    let of_xml = || resolve_xml_entity(&name)?.parse().ok();
    let of_html = || html_escape::decode_html_entities(&format!("&{name};")).parse().ok().filter(is_latin_1);
    reference.resolve_char_ref().ok()?.or_else(of_xml).or_else(of_html)
}

/// The values of the attributes called `names`.
pub(crate) fn attributes<'a, const N: usize>(
    tag: &'a Tag,
    names: [&str; N],
) -> Result<[Option<Cow<'a, str>>; N]> {
    let mut values = [const { None }; N];
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(malformed)?;
        if let Some(at) = names.iter().position(|&name| name == attribute.key.0) {
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(malformed)?;
            if values[at].replace(value).is_some() {
                bail!("the attribute {} is given twice", names[at]);
            }
        }
    }
    Ok(values)
}

/// Refuses text between the nodes and edges of a graph: it is what remains of an element that has lost its `<`.
pub(crate) fn refuse_stray(text: &str, line: usize) -> Result<()> {
    if text.trim().is_empty() {
        return Ok(());
    }
    let blank_lines = text[..text.len() - text.trim_start().len()].matches('\n').count();
    Err(error!("the graph holds stray text: {}", quote(text.trim())).at_line(line + blank_lines))
}

pub(crate) fn misplaced(element: &str) -> Error {
    error!("the element {} does not belong here", quote(element))
}

pub(crate) fn unknown_entity(name: &str) -> Error {
    error!("the entity {} is none of XML's own, and is not expanded; write out its text", quote(name))
}

fn malformed(error: impl Into<quick_xml::Error>) -> Error {
    match error.into() {
        quick_xml::Error::Io(error) => carried(&error).unwrap_or_else(|| Error::new(error.to_string())),
        quick_xml::Error::Escape(EscapeError::UnrecognizedEntity(_, name)) => unknown_entity(&name),
        error => Error::of_library("the XML is malformed", error),
    }
}
