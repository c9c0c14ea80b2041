//! GML: nested lists of keys and values, `graph [ node [ id 1 ] edge [ source 1 target 1 ] ]`.

use GmlValue::{List, Plain};
use html_escape::decode_html_entities;

use super::shared::{
    Attribute, EdgeAttributes, GraphBuilder, NO_BREAK_SPACE, NodeAttributes, OPEN_QUOTE, Parsed,
    SECOND_GRAPH, coordinate,
};
use crate::base::{Choice, Error, Note, Result, Text, bail, check_depth, error, quote};

pub(crate) fn read(text: &mut Text) -> Result<Parsed> {
    let [key, spelt, value] = Default::default();
    let mut parser = GmlParser { text, key, spelt, value, open: Vec::new(), y_sign: 1.0 };
    let mut parsed = parser.file().map_err(|error| error.at_line(parser.text.line()))?.finish()?;
    parsed.notes.extend(garbled(&parsed.listing.labels));
    Ok(parsed)
}

/// GML is in Latin-1, but some programs write UTF-8. That garbles labels, and leaves the graph as it is.
fn garbled(labels: &[Option<String>]) -> Option<Note> {
    let is_garbled = |label: &&String| {
        let (bytes, _, has_other_letters) = encoding_rs::WINDOWS_1252.encode(label);
        !label.is_ascii() && !has_other_letters && str::from_utf8(&bytes).is_ok()
    };
    let label = quote(labels.iter().flatten().find(is_garbled)?);
    let text = format!("GML is Latin-1, but labels such as {label} look like UTF-8");
    Some(Note::new(text, Choice::Encoding("utf-8"), "reads them so"))
}

#[derive(PartialEq)]
enum GmlToken {
    Word,
    Quoted,
    Open,
    Close,
    End,
}

/// What follows a key.
#[derive(PartialEq)]
enum GmlValue {
    Plain,
    List,
}

struct GmlParser<'a, 'b> {
    text: &'a mut Text<'b>,
    /// The last key, in lower case and as it is spelt, and its value unless that is a list.
    key: String,
    spelt: String,
    value: String,
    /// The line on which each open list starts.
    open: Vec<usize>,
    /// -1 if y grows downward in this file.
    y_sign: f64,
}

impl GmlParser<'_, '_> {
    fn file(&mut self) -> Result<GraphBuilder> {
        let mut builder = None;
        while let Some(value) = self.entry()? {
            match (self.key.as_str(), value) {
                ("graph", List) if builder.is_some() => {
                    return Err(Error::new(SECOND_GRAPH));
                }
                ("graph", List) => builder = Some(self.graph()?),
                ("node" | "edge", List) => {
                    bail!("this {} is outside `graph [ … ]`", self.key);
                }
                ("creator", Plain) if self.value.starts_with("yFiles") => self.y_sign = -1.0,
                (_, value) => self.skip(value)?,
            }
        }
        builder.ok_or_else(|| error!("the file is not GML: it has no `graph [ … ]`"))
    }

    fn graph(&mut self) -> Result<GraphBuilder> {
        let (mut builder, mut directed, mut own_directions) =
            (GraphBuilder::new(self.text.limits()), Attribute::default(), Vec::new());
        while let Some(value) = self.entry()? {
            match (self.key.as_str(), value) {
                ("node", List) => self.node(&mut builder)?,
                ("edge", List) => own_directions.push(self.edge(&mut builder)?),
                ("directed", Plain) => _ = directed.offer(&self.spelt, &self.value),
                ("multigraph", Plain) => {}
                (_, value) => self.leave_out(value, &mut builder)?,
            }
        }
        let is_directed = directed.value.is_some_and(|value| is_true(&value));
        for (row, own) in own_directions.into_iter().enumerate() {
            builder.marks.set_arc(row, own.unwrap_or(is_directed));
        }
        Ok(builder)
    }

    fn node(&mut self, builder: &mut GraphBuilder) -> Result<()> {
        let line = self.text.line();
        let (mut id, mut description) = (Attribute::default(), NodeAttributes::default());
        while let Some(value) = self.entry()? {
            match (self.key.as_str(), value) {
                ("id", Plain) if id.offer(&self.spelt, &self.value) => {
                    bail!("the node has two ids");
                }
                ("id", Plain) => {}
                ("isgroup", Plain) => description.is_group = is_true(&self.value),
                ("graphics", List) => self.graphics(&mut description.place)?,
                (_, Plain) => builder.take_of_node(&mut description, &self.spelt, &self.value),
                (_, value) => self.leave_out(value, builder)?,
            }
        }
        let vertex =
            builder.declare(&id.value.ok_or_else(|| error!("the node has no id").at_line(line))?, line)?;
        builder.describe(vertex, description);
        self.text.made_progress();
        Ok(())
    }

    fn graphics(&mut self, place: &mut [Option<f64>; 2]) -> Result<()> {
        // Some programs put the coordinates one list further down, in `center`.
        let depth = self.open.len();
        while self.open.len() >= depth {
            match (self.entry()?, self.key.as_str()) {
                (Some(Plain), "x") => place[0] = coordinate(&self.value),
                (Some(Plain), "y") => place[1] = coordinate(&self.value).map(|y| y * self.y_sign + 0.0),
                (Some(List), "center") | (None, _) => {}
                (Some(value), _) => self.skip(value)?,
            }
        }
        Ok(())
    }

    /// Reads an edge, and returns whether it has a direction, if it says so itself.
    fn edge(&mut self, builder: &mut GraphBuilder) -> Result<Option<bool>> {
        let line = self.text.line();
        let (mut ends, mut directed): ([Attribute; 2], Attribute) = Default::default();
        let mut description = EdgeAttributes::default();
        while let Some(value) = self.entry()? {
            match (self.key.as_str(), value) {
                (key @ ("source" | "target"), Plain) => {
                    if ends[usize::from(key == "target")].offer(&self.spelt, &self.value) {
                        bail!("the edge has two {key}s");
                    }
                }
                ("directed", Plain) => _ = directed.offer(&self.spelt, &self.value),
                (_, Plain) => builder.take_of_edge(&mut description, &self.spelt, &self.value),
                (_, value) => self.leave_out(value, builder)?,
            }
        }
        let ends = builder.mention_ends(ends.map(|end| end.value), line)?;
        builder.add_edge(ends, &description, line)?;
        self.text.made_progress();
        Ok(directed.value.map(|value| is_true(&value)))
    }

    fn leave_out(&mut self, value: GmlValue, builder: &mut GraphBuilder) -> Result<()> {
        builder.left_out.add(&self.spelt);
        self.skip(value)
    }

    fn skip(&mut self, value: GmlValue) -> Result<()> {
        let depth = self.open.len();
        while value == List && self.open.len() >= depth {
            // Skipping a misplaced edge would change the graph.
            if self.key == "edge" && self.open.len() == depth && depth > 2 {
                bail!("this edge is inside a node or another edge; is a ] missing?");
            }
            self.entry()?;
        }
        Ok(())
    }

    /// Reads a key and its value, or the end of the current list.
    fn entry(&mut self) -> Result<Option<GmlValue>> {
        match (self.token()?, self.open.last()) {
            (GmlToken::Word, _) if self.value.starts_with(|c: char| c.is_alphabetic() || c == '_') => {}
            (GmlToken::Close, Some(_)) | (GmlToken::End, None) => {
                self.open.pop();
                return Ok(None);
            }
            (GmlToken::Close, None) => bail!("this ] closes nothing"),
            (GmlToken::End, Some(&line)) => {
                return Err(error!("the file ends before the [ on this line is closed").at_line(line));
            }
            _ => bail!("expected a GML key, found {}", quote(&self.value)),
        }
        std::mem::swap(&mut self.spelt, &mut self.value);
        self.key.clone_from(&self.spelt);
        self.key.make_ascii_lowercase();
        match self.token()? {
            GmlToken::Word if self.value == "edge" && self.text.skip_blanks()? == Some(b'[') => {}
            GmlToken::Word | GmlToken::Quoted => return Ok(Some(Plain)),
            GmlToken::Open => {
                self.open.push(self.text.line());
                check_depth(self.open.len())?;
                return Ok(Some(List));
            }
            GmlToken::Close | GmlToken::End => {}
        }
        Err(error!("the key {} has no value", quote(&self.key)))
    }

    /// Reads a token, and leaves its text in `value`.
    fn token(&mut self) -> Result<GmlToken> {
        let text = &mut *self.text;
        self.value.clear();
        let (token, length) = loop {
            match text.skip_blanks()? {
                None => return Ok(GmlToken::End),
                Some(b'#') => {
                    let end = text.find(0, |byte| byte == b'\n')?;
                    text.advance(end.unwrap_or(1));
                }
                Some(b'[') => break (GmlToken::Open, 1),
                Some(b']') => break (GmlToken::Close, 1),
                Some(b'"') => {
                    let end = text.find(1, |byte| byte == b'"')?;
                    let end = end.ok_or_else(|| Error::new(OPEN_QUOTE))?;
                    self.value.push_str(&decode_html_entities(&text.rest()[1..end]));
                    text.advance(end + 1);
                    return Ok(GmlToken::Quoted);
                }
                Some(_) if text.rest().starts_with(NO_BREAK_SPACE) => text.advance(NO_BREAK_SPACE.len()),
                Some(_) => {
                    let mut last = 0;
                    let end = text.find(0, |byte| {
                        let pair = [std::mem::replace(&mut last, byte), byte];
                        byte <= b' '
                            || matches!(byte, b'[' | b']' | b'"')
                            || pair == NO_BREAK_SPACE.as_bytes()
                    })?;
                    let end = end.unwrap_or(text.rest().len());
                    break (GmlToken::Word, end - usize::from(!text.rest().is_char_boundary(end)));
                }
            }
        };
        self.value.push_str(&text.rest()[..length]);
        text.advance(length);
        Ok(token)
    }
}

fn is_true(value: &str) -> bool {
    value == "1" || value.eq_ignore_ascii_case("true")
}
