//! DOT, the language of Graphviz: `graph { a -- b -- {c d} }`.

mod group;
mod lexer;
mod write;

use hashbrown::HashSet;
use html_escape::decode_html_entities;

use super::shared::{
    EdgeAttributes, GraphBuilder, MULTIPLICITY, NodeAttributes, Parsed, Repeats, SECOND_GRAPH, TERMINAL,
    coordinate, is_weight,
};
use crate::base::{Error, NONE, Names, Result, Text, bail, check_depth, counted, too_many};
use group::{Group, Subgraphs};
use lexer::{DotLexer, DotToken};
pub(crate) use write::{ids, write};

/// In one statement. Graphviz itself knows fewer than 200.
const MOST_ATTRIBUTES: usize = 1000;

pub(crate) fn read(text: &mut Text) -> Result<Parsed> {
    let builder = GraphBuilder::new(text.limits());
    let mut lexer = DotLexer::new(text)?;
    let is_strict = lexer.accept("strict")?;
    let is_directed = lexer.accept("digraph")?;
    if !is_directed && !lexer.accept("graph")? {
        return Err(lexer.unexpected("graph or digraph"));
    }
    lexer.optional_id()?;
    let (subgraphs, identities, keys, merged) = Default::default();
    let mut parser =
        DotParser { lexer, is_strict, is_directed, builder, subgraphs, identities, keys, merged };
    parser.file().map_err(|error| error.at_line(parser.lexer.line))?;
    let DotParser { mut builder, merged, .. } = parser;
    builder.declare_the_rest();
    if merged > 0 {
        let reason = if is_strict { "the graph is strict" } else { "the ends and the key are the same" };
        builder.notes.push(format!("merged away {}, as {reason}", counted(merged, "repeated edge")).into());
    }
    Ok(Parsed { repeats: Repeats::Unannounced, ..builder.finish()? })
}

/// The names and values that a statement ends in.
type Attributes = Vec<(String, String)>;

/// Recurses no deeper than the limit on nesting.
struct DotParser<'a, 'b> {
    lexer: DotLexer<'a, 'b>,
    is_strict: bool,
    is_directed: bool,
    builder: GraphBuilder,
    subgraphs: Subgraphs,
    /// The ends and the keys of the edges that a later statement could name again.
    identities: HashSet<([u32; 2], u32)>,
    keys: Names,
    merged: usize,
}

impl DotParser<'_, '_> {
    fn file(&mut self) -> Result<()> {
        self.body()?;
        self.lexer.accept(";")?;
        match self.lexer.token {
            DotToken::End => Ok(()),
            DotToken::Fixed("strict" | "graph" | "digraph") => Err(Error::new(SECOND_GRAPH)),
            _ => Err(self.lexer.unexpected("nothing after the graph's }")),
        }
    }

    fn body(&mut self) -> Result<()> {
        let line = self.lexer.line;
        self.lexer.expect("{")?;
        while !self.lexer.accept("}")? {
            if self.lexer.token == DotToken::End {
                return Err(Error::new("the file ends before the { on this line is closed").at_line(line));
            }
            let before = self.size();
            if !self.lexer.accept(";")? {
                self.statement()?;
            }
            if self.size() > before {
                self.lexer.text.made_progress();
            }
        }
        Ok(())
    }

    fn size(&self) -> usize {
        self.builder.listing.ids.len() + self.builder.ends.len()
    }

    fn statement(&mut self) -> Result<()> {
        if let DotToken::Fixed(kind @ ("graph" | "node" | "edge")) = self.lexer.token {
            self.lexer.accept(kind)?;
            if !self.lexer.is("[") {
                bail!("{kind} is a keyword of DOT; quote it to use it as a name");
            }
            for (name, value) in self.attributes()? {
                if let Some(own) =
                    [TERMINAL, MULTIPLICITY].into_iter().find(|own| name.eq_ignore_ascii_case(own))
                    && (own == TERMINAL || kind == "edge")
                {
                    let owner = if own == TERMINAL { "terminal" } else { "edge" };
                    bail!("give {own} on each {owner}, not as a default");
                }
                self.builder.has_weights |= is_weight(&name) && kind == "edge";
                self.builder.describe_graph([&name, &value]);
            }
            return Ok(());
        }
        let line = self.lexer.line;
        let first = self.lexer.optional_id()?;
        if let Some(name) = &first
            && self.lexer.accept("=")?
        {
            let value = self.lexer.id("a value")?;
            self.builder.describe_graph([name, &value]);
            return Ok(());
        }
        let mut chain = vec![self.group(first)?];
        while self.arrow()? {
            chain.push(self.group(None)?);
            self.builder.limits.check_rows(0, chain.len() as u64 - 1)?;
            self.lexer.text.made_progress();
        }
        let attributes = self.attributes()?;
        match &chain[..] {
            [Group::Nodes(nodes)] => self.describe(nodes, &attributes),
            _ => self.connect(&chain, &attributes, line).map_err(|error| error.at_line(line))?,
        }
        Ok(())
    }

    fn describe(&mut self, nodes: &[u32], attributes: &Attributes) {
        let (builder, mut node) = (&mut self.builder, NodeAttributes::default());
        for (name, value) in attributes {
            if name == "pos" {
                let mut parts = value.trim_end_matches('!').split(',');
                node.place = [(); 2].map(|()| parts.next().and_then(coordinate));
            } else {
                builder.take_of_node(&mut node, name, shown(value).unwrap_or_default().trim());
            }
        }
        match (nodes, &node.side.value) {
            (&[only], _) => builder.describe(only, node),
            // A label that several nodes share is no name.
            (_, side) => {
                side.iter().for_each(|side| nodes.iter().for_each(|&node| builder.add_terminal(node, side)))
            }
        }
    }

    fn arrow(&mut self) -> Result<bool> {
        let (kind, right, wrong) =
            if self.is_directed { ("digraph", "->", "--") } else { ("graph", "--", "->") };
        if self.lexer.is(wrong) {
            bail!("a {kind} joins its nodes with {right}, not {wrong}");
        }
        self.lexer.accept(right)
    }

    /// A subgraph or a list of nodes, of which the `first` may be read already.
    fn group(&mut self, mut first: Option<String>) -> Result<Group> {
        if first.is_none() && (self.lexer.is("{") || self.lexer.accept("subgraph")?) {
            let name = self.lexer.optional_id()?;
            let subgraph = self.subgraphs.open(name)?;
            check_depth(self.subgraphs.depth())?;
            self.body()?;
            self.subgraphs.close();
            return Ok(subgraph);
        }
        let mut nodes = Vec::new();
        loop {
            let id = first.take().map_or_else(|| self.lexer.id("a node"), Ok)?;
            let vertex = self.builder.mention(&id, self.lexer.line)?;
            self.subgraphs.mention(vertex)?;
            nodes.push(vertex);
            while self.lexer.accept(":")? {
                self.lexer.id("a port")?;
            }
            if !self.lexer.accept(",")? {
                return Ok(Group::Nodes(nodes));
            }
        }
    }

    fn attributes(&mut self) -> Result<Attributes> {
        let mut found = Attributes::default();
        while self.lexer.accept("[")? {
            while !self.lexer.accept("]")? {
                let name = self.lexer.id("an attribute or \"]\"")?;
                self.lexer.expect("=")?;
                let is_markup = self.lexer.token == DotToken::Html;
                let value = self.lexer.id("a value")?;
                if !is_markup || name == "key" {
                    found.retain(|(earlier, _)| *earlier != name);
                    found.push((name, value));
                }
                if found.len() > MOST_ATTRIBUTES {
                    return Err(too_many("attributes", MOST_ATTRIBUTES as u64));
                }
                let _ = self.lexer.accept(",")? || self.lexer.accept(";")?;
            }
        }
        Ok(found)
    }

    /// Joins every node of each group to every node of the next.
    fn connect(&mut self, chain: &[Group], attributes: &Attributes, line: usize) -> Result<()> {
        let DotParser { builder, subgraphs, identities, keys, merged, .. } = self;
        let mut edge = EdgeAttributes { is_arc: self.is_directed, ..EdgeAttributes::default() };
        let mut key = self.is_strict.then_some(NONE);
        for (name, value) in attributes {
            match name.as_str() {
                "key" => key = key.or(Some(keys.intern(value))),
                _ => builder.take_of_edge(&mut edge, name, &shown(value).unwrap_or_default()),
            }
        }
        for link in chain.windows(2) {
            let [tails, heads] = subgraphs.members([&link[0], &link[1]]);
            // Merged edges count too, since they take as long.
            let so_far = (builder.ends.len() + *merged) as u64;
            builder.limits.check_rows(0, so_far + tails.len() as u64 * heads.len() as u64)?;
            for [u, v] in tails.iter().flat_map(|&u| heads.iter().map(move |&v| [u, v])) {
                let ends = if self.is_directed { [u, v] } else { [u.min(v), u.max(v)] };
                if key.is_some_and(|key| !identities.insert((ends, key))) {
                    *merged += 1;
                    continue;
                }
                builder.add_edge([Some(u), Some(v)], &edge, line)?;
            }
        }
        Ok(())
    }
}

/// The text that Graphviz shows for a label, on one line, unless it is a pattern such as `\N`.
fn shown(label: &str) -> Option<String> {
    let (mut text, mut characters) = (String::new(), label.chars());
    while let Some(character) = characters.next() {
        text.push(match (character == '\\').then(|| characters.next()).flatten() {
            Some('N' | 'G') => return None,
            Some('n' | 'l' | 'r') => ' ',
            escaped => escaped.unwrap_or(character),
        });
    }
    Some(decode_html_entities(&text).into())
}
