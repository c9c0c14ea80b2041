//! What can stand at an end of DOT's `--`: some nodes, or a subgraph.

use std::ops::Range;

use hashbrown::HashMap;

use crate::base::{Result, check_size};

pub(super) enum Group {
    Nodes(Vec<u32>),
    Subgraph(usize),
}

#[derive(Default)]
struct Subgraph {
    members: Vec<u32>,
    /// The stretches of mentions that are not yet among the members.
    bodies: Vec<Range<usize>>,
}

/// A subgraph holds every node that its bodies mention. Most never end an edge, so they are listed on demand.
#[derive(Default)]
pub(super) struct Subgraphs {
    all: Vec<Subgraph>,
    /// A name is known only within the subgraph around it.
    by_name: HashMap<(Option<usize>, String), usize>,
    /// The open subgraphs, each with the start of its body.
    open: Vec<(usize, usize)>,
    mentions: Vec<u32>,
}

impl Subgraphs {
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// Starts a body of a new subgraph, or of the one that already has this name.
    pub fn open(&mut self, name: Option<String>) -> Result<Group> {
        let (new, parent) = (self.all.len(), self.open.last().map(|&(parent, _)| parent));
        let index = name.map_or(new, |name| *self.by_name.entry((parent, name)).or_insert(new));
        if index == new {
            check_size(0, new as u64)?;
            self.all.push(Subgraph::default());
        }
        self.open.push((index, self.mentions.len()));
        Ok(Group::Subgraph(index))
    }

    pub fn close(&mut self) {
        if let Some((index, start)) = self.open.pop().filter(|&(_, start)| start < self.mentions.len()) {
            self.all[index].bodies.push(start..self.mentions.len());
        }
    }

    pub fn mention(&mut self, vertex: u32) -> Result<()> {
        if !self.open.is_empty() {
            self.mentions.push(vertex);
        }
        // A vertex may be declared once, and named again by its edges.
        check_size(self.mentions.len() as u64 / 2, 0)
    }

    /// The nodes of two groups, or none if either is empty, so that the work is in proportion to the edges.
    pub fn members<'a>(&'a mut self, groups: [&'a Group; 2]) -> [&'a [u32]; 2] {
        let subgraphs =
            groups.map(|group| if let Group::Subgraph(index) = *group { Some(index) } else { None });
        let is_empty =
            |&index: &usize| self.all[index].members.is_empty() && self.all[index].bodies.is_empty();
        if subgraphs.iter().flatten().any(is_empty) {
            return [&[]; 2];
        }
        for index in subgraphs.into_iter().flatten() {
            let Subgraph { members, bodies } = &mut self.all[index];
            members.extend(bodies.drain(..).flat_map(|body| &self.mentions[body]));
            members.sort_unstable();
            members.dedup();
            members.shrink_to_fit();
        }
        groups.map(|group| match group {
            Group::Nodes(nodes) => &nodes[..],
            Group::Subgraph(index) => &self.all[*index].members,
        })
    }
}
