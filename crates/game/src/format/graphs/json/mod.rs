//! Node-link JSON, as NetworkX and d3 write it: `{"nodes": [{"id": …}], "edges": [{"source": …, "target": …}]}`.
//! Cytoscape has the same lists inside `elements`, and a list of edges may stand alone.

mod rows;
mod scan;
mod value;
mod write;

use hashbrown::HashMap;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::shared::{
    EdgeAttributes, GraphBuilder, ITEM, NodeAttributes, Parsed, ReadOptions, Repeats, coordinate, direction,
};
use super::table::settle_names;
use crate::base::{Error, Result, Text, bail, error, quote};
use crate::format::no_columns;
use scan::Piece;
use value::{Object, spell};
pub(crate) use write::write_node_link;

const END_KEYS: [[&str; 2]; 3] = [["source", "target"], ["from", "to"], ["Source", "Target"]];
/// The keys of the graph that say what Maker must join.
const GOAL: [&str; 3] = ["sources", "targets", "connect"];

pub(crate) fn read(text: &mut Text, options: &ReadOptions) -> Result<Parsed> {
    let is_table =
        text.rest().trim_start().strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('['));
    if is_table {
        scan::expect(text, b'[', "a list")?;
        let parsed = rows::read(text, options).map_err(|error| error.at_line(text.line()))?;
        check_ends(text).map(|()| parsed)
    } else if options.columns.is_some() {
        Err(no_columns("node-link JSON"))
    } else {
        read_node_link(text, options.exact_names)
    }
}

/// Reads node-link JSON, or a bare list of objects. Such a list declares no nodes, so its names are as in a table.
pub(crate) fn read_node_link(text: &mut Text, exact_names: bool) -> Result<Parsed> {
    let mut document = JsonGraph { builder: GraphBuilder::new(text.limits()), ..JsonGraph::default() };
    let read = match text.skip_blanks()? {
        Some(b'{') => document.object(text, 1),
        Some(b'[') => {
            (document.is_bare, document.repeats) = (true, Some(Repeats::MayMirror));
            document.list(text, "elements", 1)
        }
        _ => Err(not_node_link()),
    };
    read.map_err(|error| error.at_line(text.line()))?;
    check_ends(text)?;
    let is_table = document.is_bare && !document.has_nodes;
    let lines = (is_table && !exact_names).then(|| document.builder.first_lines().to_vec());
    let mut parsed = document.finish()?;
    lines.map_or(Ok(()), |lines| settle_names(&mut parsed, &lines)).map(|()| parsed)
}

fn check_ends(text: &mut Text) -> Result<()> {
    match text.skip_blanks()? {
        Some(_) => Err(error!("more text follows the JSON; a file holds one graph").at_line(text.line())),
        None => Ok(()),
    }
}

#[derive(Default)]
struct JsonGraph {
    builder: GraphBuilder,
    /// Whether the file is just one list.
    is_bare: bool,
    has_nodes: bool,
    has_edges: bool,
    directed: bool,
    repeats: Option<Repeats>,
    /// How many nodes repeat their id as their key, which makes it their name as an item.
    nodes_keyed_by_id: usize,
    /// The ids of the sources, of the targets and of the sites.
    terminals: [Option<Vec<String>>; 3],
    nodes_without_id: usize,
    /// Whether some edge gives an end as other than a number, which cannot be a position in `nodes`.
    has_named_end: bool,
}

impl JsonGraph {
    /// Reads the object that comes next, which is nested `depth` deep.
    fn object(&mut self, text: &mut Text, depth: usize) -> Result<()> {
        text.advance(1);
        scan::each(text, b'}', |text| {
            let key: String = scan::value(text, depth, |piece| piece.parse())?;
            scan::expect(text, b':', "a colon")?;
            match (key.as_str(), text.skip_blanks()?) {
                ("elements", Some(b'{')) if depth == 1 => self.object(text, 2),
                ("elements", Some(b'['))
                    if !self.has_nodes
                        && !self.has_edges
                        && text.rest()[1..].trim_start().starts_with('{') =>
                {
                    self.list(text, &key, depth + 1)
                }
                ("nodes" | "vertices" | "edges" | "links", _) => self.list(text, &key, depth + 1),
                _ => scan::value(text, depth, |piece| self.property(&key, piece)),
            }
        })
    }

    /// Reads a list of nodes, of edges, or of `elements`, which are either.
    fn list(&mut self, text: &mut Text, key: &str, depth: usize) -> Result<()> {
        let of_nodes = matches!(key, "nodes" | "vertices");
        if std::mem::replace(if of_nodes { &mut self.has_nodes } else { &mut self.has_edges }, true) {
            bail!("the file has a second list of {key}");
        }
        scan::expect(text, b'[', &format!("a list of {key}"))?;
        scan::each(text, b']', |text| {
            scan::value(text, depth, |piece| self.member(piece, of_nodes, key == "elements"))?;
            text.made_progress();
            Ok(())
        })
    }

    fn member(&mut self, piece: &Piece, is_node: bool, may_be_node: bool) -> Result<()> {
        let mut object: Object = match piece.json.starts_with('{') {
            true => piece.parse()?,
            false if is_node => return self.node(Some(piece.parse()?), Object::default(), piece),
            false => return self.pair(piece),
        };
        let is_wrapped =
            object.has("data") && !["id", "name", "source", "from"].iter().any(|key| object.has(key));
        if is_wrapped {
            object.open("data")?;
        }
        let is_node =
            is_node || (is_wrapped && object.take("group")?.is_some_and(|group| group.get() == "\"nodes\""));
        let ends = END_KEYS.into_iter().find(|ends| ends.iter().all(|key| object.has(key)));
        if is_node || (may_be_node && is_wrapped && ends.is_none() && !object.has("target")) {
            self.has_nodes = true;
            return self.node(object.take("id")?, object, piece);
        }
        let [source, target] = ends.unwrap_or(END_KEYS[0]);
        self.edge([object.take(source)?, object.take(target)?], object, piece)
    }

    fn property(&mut self, key: &str, piece: &Piece) -> Result<()> {
        match key {
            "directed" => self.directed = piece.parse::<Option<bool>>()?.unwrap_or(false),
            "multigraph" => {
                let meaning = |is_multigraph| if is_multigraph { Repeats::Meant } else { Repeats::Same };
                self.repeats = piece.parse::<Option<bool>>()?.map(meaning);
            }
            "graph" if piece.json.starts_with('{') => {
                let mut graph: Object = piece.parse()?;
                self.builder.claim =
                    graph.take("claim")?.map(|claim| spell(claim)?.parse()).transpose()?.unwrap_or_default();
                for (side, key) in self.terminals.iter_mut().zip(GOAL) {
                    *side = graph.take(key)?.map(|list| {
                        let ids = serde_json::from_str(list.get()).unwrap_or(vec![list]).into_iter();
                        ids.map(|id| spell(id).unwrap_or(id.get().into()).into()).collect()
                    });
                }
                graph.rest().for_each(|(key, _)| self.builder.left_out.add(key));
            }
            _ => drop(piece.parse::<IgnoredAny>()?),
        }
        Ok(())
    }

    fn node(&mut self, id: Option<&RawValue>, mut node: Object, piece: &Piece) -> Result<()> {
        let position = self.builder.declared().len();
        self.nodes_without_id += usize::from(id.is_none());
        if ![0, position + 1].contains(&self.nodes_without_id) {
            bail!("some nodes have an id and some have none");
        }
        let id = id.map_or_else(|| Ok(position.to_string().into()), spell)?;
        let vertex = self.builder.declare(&id, piece.line)?;
        self.nodes_keyed_by_id +=
            usize::from(node.take("key")?.is_some_and(|key| spell(key).is_ok_and(|key| key == id)));

        let mut description = NodeAttributes::default();
        if let Some(pos) = node.take("pos")? {
            description.place = serde_json::from_str(pos.get()).unwrap_or_default();
        } else if let Some(mut position) = node.take("position")?.and_then(Object::of) {
            // In Cytoscape y grows downward.
            let [x, y] = [position.take("x")?, position.take("y")?].map(|axis| coordinate(axis?.get()));
            description.place = [x, y.map(|y| 0.0 - y)];
        }
        node.rest().for_each(|(key, value)| self.builder.take_of_node(&mut description, key, &value));
        self.builder.describe(vertex, description);
        Ok(())
    }

    /// An edge as a list: its ends, then perhaps a weight or its attributes.
    fn pair(&mut self, piece: &Piece) -> Result<()> {
        let parts: Vec<Option<&RawValue>> = piece.parse()?;
        let part = |index: usize| parts.get(index).copied().flatten();
        let attributes = parts.iter().skip(2).flatten().find_map(|part| Object::of(part));
        self.builder.has_weights |= part(2).is_some() && attributes.is_none();
        self.edge([part(0), part(1)], attributes.unwrap_or_default(), piece)
    }

    fn edge(&mut self, ends: [Option<&RawValue>; 2], mut edge: Object, piece: &Piece) -> Result<()> {
        let mut mention = |end: Option<&RawValue>| {
            let Some(mut end) = end else { return Ok(None) };
            // A d3 simulation replaces each end by its node.
            if let Some(mut node) = end.get().starts_with('{').then(|| Object::of(end)).flatten() {
                end = node.take("id")?.or(node.take("name")?).unwrap_or(end);
            }
            self.has_named_end |= !end.get().starts_with(|c: char| c.is_ascii_digit());
            self.builder.mention(&spell(end)?, piece.line).map(Some)
        };
        let (ends, mut description) = ([mention(ends[0])?, mention(ends[1])?], EdgeAttributes::default());
        if let Some(key) = edge.take("key")? {
            // Numbers are how NetworkX counts parallel edges. The sign keeps them from being taken for names.
            let text = spell(key).unwrap_or_default();
            description.key.value =
                Some(if key.get().starts_with('"') { text.into() } else { format!("#{text}") });
        }
        for (key, value) in edge.rest().filter(|&(key, _)| key != ITEM) {
            self.builder.take_of_edge(&mut description, key, &value);
            // A bare list has only its rows to say whether it is directed.
            if let Some(is_arc) = direction(key, &value).filter(|_| self.is_bare) {
                (description.is_arc, self.repeats) = (is_arc, Some(Repeats::Unannounced));
            }
        }
        self.builder.add_edge(ends, &description, piece.line)
    }

    fn finish(mut self) -> Result<Parsed> {
        if !self.has_edges {
            return Err(not_node_link());
        }
        if !self.has_nodes {
            self.builder.declare_the_rest();
        }
        self.resolve_ends()?;
        let JsonGraph { mut builder, terminals, .. } = self;
        builder.marks.keys_identify = true;
        if self.directed {
            builder.marks.set_all_arcs(builder.ends.len());
        }
        let mut parsed = builder.finish()?;
        parsed.listing.ids_name_items = self.nodes_keyed_by_id == parsed.listing.ids.len();
        parsed.repeats = match self.repeats {
            Some(Repeats::MayMirror)
                if self.has_nodes || parsed.marks.ids.are_distinct(parsed.ends.len()) =>
            {
                Repeats::Meant
            }
            repeats => repeats.unwrap_or(Repeats::Unannounced),
        };
        for (side, ids) in terminals.into_iter().enumerate() {
            let Some(ids) = ids else { continue };
            // These may be the works that the data came from. The side is then left for the user to name.
            let mut found: Vec<u32> = ids.iter().map_while(|id| parsed.listing.ids.find(id)).collect();
            if let Some(id) = ids.get(found.len()) {
                let (key, id) = (GOAL[side], quote(id));
                parsed.note(format!("graph.{key} are no terminals, as {id} is not the id of a node"));
                found.clear();
            }
            if let Some(terminals) = parsed.terminals.get_mut(side) {
                *terminals = Some(found);
            } else if parsed.terminals.iter().flatten().all(Vec::is_empty) {
                parsed.sites = found;
            }
        }
        Ok(parsed)
    }

    /// Edges may also give their ends by position in `nodes`, as d3 does, or by name.
    fn resolve_ends(&mut self) -> Result<()> {
        let builder = &mut self.builder;
        let ends = builder.ends.as_flattened();
        let by_id = self.nodes_without_id == 0 && ends.iter().any(|&end| builder.is_declared(end));
        if by_id || ends.is_empty() {
            return Ok(());
        }
        // A name that two nodes share finds neither.
        let mut by_name = HashMap::new();
        for (vertex, label) in (0..).zip(&builder.listing.labels).filter(|_| self.has_named_end) {
            by_name.entry(label.as_deref()).and_modify(|found| *found = None).or_insert(Some(vertex));
        }
        let resolve = |end: &u32| {
            let given = builder.listing.ids.get(*end);
            let found = match self.has_named_end {
                true => by_name.get(&Some(given)).copied().flatten(),
                false => given.parse().ok().and_then(|at: usize| builder.declared().get(at).copied()),
            };
            found.ok_or(*end)
        };
        match ends.iter().map(resolve).collect::<std::result::Result<Vec<u32>, u32>>() {
            Ok(resolved) => builder.ends.as_flattened_mut().copy_from_slice(&resolved),
            Err(_) if self.nodes_without_id == 0 => return Ok(()),
            Err(end) => {
                let end = quote(builder.listing.ids.get(end));
                bail!(
                    "the nodes have no ids, and an edge's end {end} is not the name or position of exactly one"
                );
            }
        }
        let how =
            if self.has_named_end { "the names of nodes" } else { "positions in the list of nodes, from 0" };
        builder.notes.push(format!("took the ends of the edges for {how}").into());
        Ok(())
    }
}

fn not_node_link() -> Error {
    error!(
        "the file is not node-link JSON: an object with the lists \"nodes\" and \"edges\" (or \"links\"), or a list of edges"
    )
}
