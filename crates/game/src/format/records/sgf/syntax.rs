//! The syntax of SGF: from a file's text to the values on its main line, and where a branch can join that line.
//!
//! `sgf-parse` refuses text around the game, gives no lines for errors and no offsets for editing a file in place,
//! and overflows the stack on a long main line.

use crate::base::{Error, Result, bail, error, quote, too_many};
use crate::format::unescaped_mark;

/// Far more than any game has on its main line.
const MOST_VALUES: usize = 1_000_000;

/// One value of a property.
pub(super) struct Property {
    pub name: String,
    pub text: String,
    /// The node's place in [`MainLine::nodes`].
    pub node: usize,
    pub line: usize,
}

/// A node of the main line, by offsets in the text.
#[derive(Clone, Copy, Debug)]
pub(super) struct SgfNode {
    /// Its `;`, or the `(` before that if it starts a tree.
    pub start: usize,
    /// The trees around it, less one.
    pub depth: usize,
}

/// The main line takes the first branch at each fork, so it is all that comes before the first `)`.
#[derive(Clone, Debug, Default)]
pub(super) struct MainLine {
    pub nodes: Vec<SgfNode>,
    /// The `)` of each tree on the main line, from the innermost outwards.
    pub ends: Vec<usize>,
    pub has_variations: bool,
    pub has_text_around: bool,
}

/// Where the first game starts.
pub(crate) fn sgf_start(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|&at| text[at + 1..].trim_start().starts_with(';'))
}

pub(super) fn parse(text: &str) -> Result<(MainLine, Vec<Property>)> {
    let start = sgf_start(text).ok_or_else(|| error!("an SGF file starts with \"(;\"").at_line(1))?;
    let mut parser = SgfParser { text, at: 0, line: 1, main: MainLine::default(), values: Vec::new() };
    parser.advance(start);
    parser.game().map_err(|error| error.at_line(parser.line))?;
    let rest = parser.rest().trim();
    parser.main.has_text_around = !text[..start].trim().is_empty() || !rest.is_empty();
    parser.skip_blanks();
    let refusal = match sgf_start(rest) {
        Some(_) => "the file is a collection of games; save the one that you want by itself",
        None if rest.contains('[') => "more of the game follows its last bracket",
        None => return Ok((parser.main, parser.values)),
    };
    Err(Error::new(refusal).at_line(parser.line))
}

struct SgfParser<'a> {
    text: &'a str,
    at: usize,
    line: usize,
    main: MainLine,
    values: Vec<Property>,
}

impl<'a> SgfParser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn advance(&mut self, bytes: usize) {
        self.line += self.rest().bytes().take(bytes).filter(|&byte| byte == b'\n').count();
        self.at += bytes;
    }

    /// At the end it stays on the last line that has text.
    fn skip_blanks(&mut self) -> Option<char> {
        let (at, next) = self.rest().char_indices().find(|(_, next)| !next.is_whitespace())?;
        self.advance(at);
        Some(next)
    }

    fn game(&mut self) -> Result<()> {
        let (mut name, mut depth, mut tree_start) = (String::new(), 0, None);
        // How many of the open trees are on the main line.
        let mut main_depth = 0;
        loop {
            let next =
                self.skip_blanks().ok_or_else(|| error!("the SGF is cut short: a bracket is still open"))?;
            let is_main = self.main.ends.is_empty();
            let mut length = 1;
            match next {
                '(' if is_main => (depth, main_depth, tree_start) = (depth + 1, depth + 1, Some(self.at)),
                '(' => (depth, self.main.has_variations) = (depth + 1, true),
                ')' => {
                    if depth == main_depth {
                        self.main.ends.push(self.at);
                        main_depth -= 1;
                    }
                    depth -= 1;
                }
                ';' if is_main => self
                    .main
                    .nodes
                    .push(SgfNode { start: tree_start.take().unwrap_or(self.at), depth: depth - 1 }),
                ';' => {}
                '[' => {
                    let end = self.rest().bytes().position(unescaped_mark(b']'));
                    length += end.ok_or_else(|| error!("the SGF is cut short: a value lacks its ]"))?;
                    if is_main {
                        let (text, node) =
                            (unescaped(&self.rest()[1..length - 1]), self.main.nodes.len() - 1);
                        self.values.push(Property { name: name.clone(), text, node, line: self.line });
                    }
                }
                'A'..='Z' | 'a'..='z' => {
                    length = self.rest().bytes().take_while(u8::is_ascii_alphabetic).count();
                    // Old files spell names out in small letters: AddBlack is AB.
                    name = self.rest()[..length].chars().filter(char::is_ascii_uppercase).take(8).collect();
                }
                _ => {
                    let rest = quote(self.rest().lines().next().unwrap_or_default());
                    bail!("unexpected text in the SGF: {rest}");
                }
            }
            self.advance(length);
            if self.values.len().max(self.main.nodes.len()) > MOST_VALUES {
                return Err(too_many("values on the main line", MOST_VALUES as u64));
            } else if depth == 0 {
                return Ok(());
            }
        }
    }
}

/// Enough for the values that are read: sizes, cells and the names of programs.
fn unescaped(value: &str) -> String {
    value.replace("\\\n", "").replace('\\', "").trim().into()
}
