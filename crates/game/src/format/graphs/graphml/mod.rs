//! GraphML, with the labels and geometry of yEd. Nested graphs are flattened.

mod write;

use std::borrow::Cow;

use GraphMlElement::*;
use hashbrown::HashMap;

use super::shared::xml::{self, Tag, XmlEvent, attributes};
use super::shared::{EdgeAttributes, GraphBuilder, NodeAttributes, Parsed, SECOND_GRAPH, coordinate};
use crate::base::{Error, Result, Text, bail, quote};
use crate::format::is_integer;
pub(crate) use write::{ids, write};

pub(crate) fn read(text: &mut Text) -> Result<Parsed> {
    let mut document = GraphMl { builder: GraphBuilder::new(text.limits()), ..GraphMl::default() };
    xml::walk(text, |step, line| {
        match (step, document.open.last().copied()) {
            (XmlEvent::Open(tag), parent) => {
                let element = document.start(tag, parent, line)?;
                document.open.push(element);
            }
            (XmlEvent::Close, _) => document.end(line)?,
            (XmlEvent::Text(text), Some(Value(_))) => document.value.push_str(text),
            (XmlEvent::Entity(name), Some(Value(_))) => return Err(xml::unknown_entity(name)),
            (XmlEvent::Text(text), Some(Graph { .. })) => xml::refuse_stray(text, line)?,
            (XmlEvent::Entity(name), Some(Graph { .. })) => return Err(xml::unknown_entity(name)),
            _ => {}
        }
        Ok(document.builder.size())
    })?;
    if !document.has_graph {
        bail!("the file is not GraphML: it has no <graph> element");
    }
    document.builder.finish()
}

/// An open element.
#[derive(Clone, Copy)]
enum GraphMlElement {
    Root,
    /// The declaration of an attribute that edges may have.
    EdgeKey,
    Graph {
        directed: bool,
    },
    Node,
    Edge,
    /// One whose text is the value of an attribute.
    Value(Owner),
    /// Anything inside a node's data, in some program's own markup.
    NodeMarkup,
    Ignored,
}

/// Whose attribute a value is.
#[derive(Clone, Copy)]
enum Owner {
    Graph,
    Node,
    /// The label of the node, inside yEd's markup.
    Label,
    Edge,
    EveryEdge,
}

#[derive(Default)]
struct GraphMl {
    builder: GraphBuilder,
    /// The name of the attribute that each key stands for.
    keys: HashMap<String, String>,
    open: Vec<GraphMlElement>,
    nodes: Vec<(u32, NodeAttributes)>,
    /// The open edges, each with its ends and its `id`.
    edges: Vec<([Option<u32>; 2], String, EdgeAttributes)>,
    usual_edge: EdgeAttributes,
    /// The attribute that is being read.
    name: String,
    value: String,
    has_graph: bool,
}

impl GraphMl {
    fn start(&mut self, tag: &Tag, parent: Option<GraphMlElement>, line: usize) -> Result<GraphMlElement> {
        Ok(match (tag.local_name().into_inner(), parent) {
            ("graphml", None) => Root,
            (name, None) => {
                let message = format!("the file is XML but not GraphML: its root element is {}", quote(name));
                return Err(Error::new(message));
            }
            ("key", Some(Root)) => {
                let [id, name, owner] = attributes(tag, ["id", "attr.name", "for"])?;
                self.name = name.or(id.clone()).unwrap_or_default().into();
                self.keys.insert(id.unwrap_or_default().into(), self.name.clone());
                if matches!(owner.as_deref(), None | Some("edge" | "all")) { EdgeKey } else { Ignored }
            }
            ("default", Some(EdgeKey)) => Value(Owner::EveryEdge),
            ("graph", Some(parent @ (Root | Node | Edge))) => {
                match (parent, self.nodes.last_mut()) {
                    (Node, Some((_, description))) => description.is_group = true,
                    (Root, _) if self.has_graph => {
                        return Err(Error::new(SECOND_GRAPH));
                    }
                    _ => self.has_graph = true,
                }
                let [default, nodes, edges] = attributes(tag, ["edgedefault", "parse.nodes", "parse.edges"])?;
                let count = |hint: Option<Cow<str>>| {
                    hint.and_then(|hint| hint.parse::<f64>().ok()).unwrap_or(0.0) as u64
                };
                self.builder.limits.check_rows(count(nodes), count(edges))?;
                Graph { directed: default.as_deref() == Some("directed") }
            }
            ("node", Some(Graph { .. })) => {
                let [Some(id)] = attributes(tag, ["id"])? else {
                    bail!("the node has no id");
                };
                self.nodes.push((self.builder.declare(&id, line)?, NodeAttributes::default()));
                Node
            }
            ("edge", Some(Graph { directed })) => {
                let [source, target, own, id] = attributes(tag, ["source", "target", "directed", "id"])?;
                let ends = self.builder.mention_ends([source, target], line)?;
                let is_arc = own.map_or(directed, |own| own == "true" || own == "1");
                let edge = EdgeAttributes { is_arc, ..self.usual_edge.clone() };
                self.edges.push((ends, id.unwrap_or_default().into(), edge));
                Edge
            }
            ("data", Some(parent @ (Graph { .. } | Node | Edge))) => {
                let [key] = attributes(tag, ["key"])?.map(Option::unwrap_or_default);
                self.name.clear();
                self.name.push_str(self.keys.get(&*key).map_or(&*key, String::as_str));
                Value(match parent {
                    Node => Owner::Node,
                    Edge => Owner::Edge,
                    _ => Owner::Graph,
                })
            }
            (_, Some(Value(Owner::Node) | NodeMarkup)) => self.yed_markup(tag)?,
            ("data" | "desc" | "port", _) | (_, Some(Value(_) | EdgeKey | Ignored)) => Ignored,
            ("hyperedge", _) => bail!("hyperedges cannot be read: an edge has two ends"),
            ("locator", _) => bail!("a part of the graph is in another file"),
            // Passing over these could lose an edge.
            (name @ ("node" | "edge" | "graph"), _) | (name, Some(Graph { .. })) => {
                return Err(xml::misplaced(name));
            }
            _ => Ignored,
        })
    }

    fn yed_markup(&mut self, tag: &Tag) -> Result<GraphMlElement> {
        let Some((_, description)) = self.nodes.last_mut() else { return Ok(Ignored) };
        let frame = match tag.local_name().into_inner() {
            "NodeLabel" | "Label.Text" if description.label.value.is_none() => {
                return Ok(Value(Owner::Label));
            }
            "Label" if description.label.value.is_none() => {
                let [text] = attributes(tag, ["Text"])?.map(Option::unwrap_or_default);
                description.set("label", &text);
                return Ok(NodeMarkup);
            }
            "Geometry" => ["x", "y", "width", "height"],
            "RectD" => ["X", "Y", "Width", "Height"],
            _ => return Ok(NodeMarkup),
        };
        // yEd gives the top left corner, with y growing downward.
        let [x, y, width, height] = attributes(tag, frame)?.map(|value| coordinate(&value?));
        let centre = |start: Option<f64>, size: Option<f64>| Some(start? + size.unwrap_or(0.0) / 2.0);
        description.place = [centre(x, width), centre(y, height).map(|y| 0.0 - y)];
        Ok(Ignored)
    }

    fn end(&mut self, line: usize) -> Result<()> {
        let GraphMl { builder, name, .. } = self;
        match self.open.pop() {
            Some(Value(owner)) => {
                let value = self.value.trim();
                match (owner, self.nodes.last_mut(), self.edges.last_mut()) {
                    (Owner::Node, Some((_, node)), _) => builder.take_of_node(node, name, value),
                    (Owner::Label, Some((_, node)), _) => _ = node.set("label", value),
                    (Owner::Edge, _, Some((.., edge))) => builder.take_of_edge(edge, name, value),
                    (Owner::EveryEdge, ..) => _ = self.usual_edge.set(name, value),
                    _ => builder.describe_graph([name, value]),
                }
                self.value.clear();
            }
            Some(Node) => {
                self.nodes.pop().into_iter().for_each(|(vertex, node)| builder.describe(vertex, node))
            }
            Some(Edge) => {
                if let Some((ends, id, mut edge)) = self.edges.pop() {
                    // NetworkX puts the number of a parallel edge here, and the edge's own id in its data.
                    if edge.id.value.is_none() || !is_integer(&id) {
                        edge.set("id", &id);
                    }
                    builder.add_edge(ends, &edge, line)?;
                }
            }
            _ => {}
        }
        Ok(())
    }
}
