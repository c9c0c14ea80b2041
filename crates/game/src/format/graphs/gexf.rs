//! GEXF, Gephi's XML format. Nested nodes are flattened, and times are ignored.

use GexfElement::*;
use hashbrown::HashMap;

use super::shared::xml::{self, Tag, XmlEvent, attributes};
use super::shared::{EdgeAttributes, GraphBuilder, NodeAttributes, Parsed, SECOND_GRAPH, coordinate};
use crate::base::{Error, Result, Text, bail, error, quote};

pub(crate) fn read(text: &mut Text) -> Result<Parsed> {
    let mut document = Gexf { builder: GraphBuilder::new(text.limits()), ..Gexf::default() };
    xml::walk(text, |step, line| {
        match (step, document.open.last().copied()) {
            (XmlEvent::Open(tag), parent) => {
                let element = document.start(tag, parent, line)?;
                document.open.push(element);
            }
            (XmlEvent::Close, _) => document.end(line)?,
            (XmlEvent::Text(text), Some(List)) => xml::refuse_stray(text, line)?,
            (XmlEvent::Text(value), Some(EdgeDefault)) => {
                document.usual_edge.set(&document.last_title, value.trim());
            }
            _ => {}
        }
        Ok(document.builder.size())
    })?;
    if !document.has_graph {
        bail!("the file is not GEXF: it has no <graph> element");
    }
    document.builder.finish()
}

#[derive(Clone, Copy, PartialEq)]
enum GexfElement {
    Root,
    Graph,
    /// The declarations of attributes, or one of them.
    Attributes {
        of_edges: bool,
    },
    EdgeDefault,
    /// `nodes` or `edges`.
    List,
    Node,
    Edge,
    Values {
        of_edges: bool,
    },
    Ignored,
}

#[derive(Default)]
struct Gexf {
    builder: GraphBuilder,
    open: Vec<GexfElement>,
    /// The titles of the attributes of nodes and of edges, by id.
    titles: [HashMap<String, String>; 2],
    last_title: String,
    nodes: Vec<(u32, NodeAttributes)>,
    usual_edge: EdgeAttributes,
    edge: ([Option<u32>; 2], EdgeAttributes),
    has_graph: bool,
}

impl Gexf {
    fn start(&mut self, tag: &Tag, parent: Option<GexfElement>, line: usize) -> Result<GexfElement> {
        let Some(parent) = parent else {
            return match tag.local_name().into_inner() {
                "gexf" => Ok(Root),
                name => Err(error!("the file is not GEXF: its root element is {}", quote(name))),
            };
        };
        Ok(match (tag.local_name().into_inner(), parent) {
            ("graph", Root) if self.has_graph => {
                return Err(Error::new(SECOND_GRAPH));
            }
            ("graph", Root) => {
                self.has_graph = true;
                self.usual_edge.is_arc =
                    attributes(tag, ["defaultedgetype"])?[0].as_deref() == Some("directed");
                Graph
            }
            ("attributes", Graph) => {
                Attributes { of_edges: attributes(tag, ["class"])?[0].as_deref() == Some("edge") }
            }
            ("attribute", Attributes { of_edges }) => {
                let [id, title] = attributes(tag, ["id", "title"])?.map(Option::unwrap_or_default);
                self.last_title = title.into();
                self.titles[usize::from(of_edges)].insert(id.into(), self.last_title.clone());
                parent
            }
            ("default", Attributes { of_edges: true }) => EdgeDefault,
            ("nodes" | "edges", Graph) => List,
            ("nodes" | "edges", Node) => {
                self.nodes.last_mut().into_iter().for_each(|(_, node)| node.is_group = true);
                List
            }
            ("node", List) => {
                let [id, label] = attributes(tag, ["id", "label"])?;
                let mut node = NodeAttributes::default();
                node.set("label", label.unwrap_or_default().trim());
                let id = id.ok_or_else(|| error!("the node has no id"))?;
                self.nodes.push((self.builder.declare(&id, line)?, node));
                Node
            }
            ("edge", List) => {
                self.start_edge(tag, line)?;
                Edge
            }
            ("position", Node) => {
                let place = attributes(tag, ["x", "y"])?.map(|value| coordinate(&value?));
                self.nodes.last_mut().into_iter().for_each(|(_, node)| node.place = place);
                Ignored
            }
            ("attvalues", Node | Edge) => Values { of_edges: parent == Edge },
            ("attvalue", Values { of_edges }) => {
                let [key, old_key, value] = attributes(tag, ["for", "id", "value"])?;
                let [key, value] = [key.or(old_key), value].map(Option::unwrap_or_default);
                let title = self.titles[usize::from(of_edges)].get(&*key).map_or(&*key, String::as_str);
                match self.nodes.last_mut() {
                    Some((_, node)) if !of_edges => self.builder.take_of_node(node, title, &value),
                    _ => self.builder.take_of_edge(&mut self.edge.1, title, &value),
                }
                Ignored
            }
            // Passing over these could lose an edge.
            (name @ ("node" | "edge" | "edges" | "graph"), _) | (name, List) => {
                return Err(xml::misplaced(name));
            }
            (name, Node | Edge) => {
                self.builder.left_out.add(name);
                Ignored
            }
            _ => Ignored,
        })
    }

    fn start_edge(&mut self, tag: &Tag, line: usize) -> Result<()> {
        let [source, target, kind] = attributes(tag, ["source", "target", "type"])?;
        let (ends, mut edge) = (self.builder.mention_ends([source, target], line)?, self.usual_edge.clone());
        edge.is_arc = kind.map_or(edge.is_arc, |kind| kind == "directed");
        let keys = ["id", "weight", "label"];
        for (key, value) in keys.into_iter().zip(attributes(tag, keys)?) {
            value.inspect(|value| self.builder.take_of_edge(&mut edge, key, value));
        }
        self.edge = (ends, edge);
        Ok(())
    }

    fn end(&mut self, line: usize) -> Result<()> {
        match self.open.pop() {
            Some(Node) => {
                self.nodes.pop().into_iter().for_each(|(vertex, node)| self.builder.describe(vertex, node))
            }
            Some(Edge) => self.builder.add_edge(self.edge.0, &self.edge.1, line)?,
            _ => {}
        }
        Ok(())
    }
}
