//! Building a graph from a format that declares its vertices, in whatever order it gives nodes and edges.

use std::collections::BTreeSet;

use super::DIRECTION_IGNORED;
use super::attributes::{CLAIM, EdgeAttributes, NAMES, NodeAttributes, SIDES, SITE, TERMINAL, is_weight};
use super::parsed::{EdgeMarks, LeftOut, Parsed, Repeats};
use crate::base::{Error, Limits, NONE, Note, Result, counted, error, quote};
use crate::model::{Claim, Listing};

/// Vertices are numbered as they are first mentioned, and put in the order of their declarations at the end.
#[derive(Debug, Default)]
pub(crate) struct GraphBuilder {
    pub listing: Listing,
    pub ends: Vec<[u32; 2]>,
    pub notes: Vec<Note>,
    pub has_weights: bool,
    pub marks: EdgeMarks,
    pub left_out: LeftOut,
    pub terminals: [BTreeSet<u32>; 2],
    sites: Vec<u32>,
    pub limits: Limits,
    pub claim: Claim,
    declared: Vec<u32>,
    /// For each vertex that is not yet declared, the line that first named it; else 0.
    awaited: Vec<u32>,
    groups: Vec<u32>,
    fault: Option<Error>,
}

impl GraphBuilder {
    pub fn new(limits: Limits) -> GraphBuilder {
        GraphBuilder { limits, ..GraphBuilder::default() }
    }

    /// The declared vertices, in order.
    pub fn declared(&self) -> &[u32] {
        &self.declared
    }

    /// How many vertices are declared, and edges given.
    pub fn size(&self) -> usize {
        self.declared.len() + self.ends.len()
    }

    pub fn is_declared(&self, vertex: u32) -> bool {
        self.awaited[vertex as usize] == 0
    }

    pub fn declare(&mut self, id: &str, line: usize) -> Result<u32> {
        let vertex = self.mention(id, line)?;
        if self.is_declared(vertex) {
            return Err(error!("two nodes have the id {}", quote(id)).at_line(line));
        }
        self.awaited[vertex as usize] = 0;
        self.declared.push(vertex);
        Ok(vertex)
    }

    /// For each vertex that is not declared, the line that first named it.
    pub fn first_lines(&self) -> &[u32] {
        &self.awaited
    }

    /// Declares the vertices that only edges have named.
    pub fn declare_the_rest(&mut self) {
        for (vertex, line) in (0..).zip(&mut self.awaited) {
            if std::mem::take(line) != 0 {
                self.declared.push(vertex);
            }
        }
    }

    /// Takes an attribute of a node, or remembers that it was left out.
    pub fn take_of_node(&mut self, node: &mut NodeAttributes, key: &str, value: &str) {
        if !node.set(key, value) {
            self.left_out.add(key);
        }
    }

    /// The same for an edge.
    pub fn take_of_edge(&mut self, edge: &mut EdgeAttributes, key: &str, value: &str) {
        if !edge.set(key, value) {
            self.has_weights |= is_weight(key);
            self.left_out.add(key);
        }
    }

    pub fn describe(&mut self, vertex: u32, mut description: NodeAttributes) {
        put(&mut self.listing.labels, vertex, description.take_label());
        put(&mut self.listing.places, vertex, description.point());
        put(&mut self.listing.locations, vertex, description.location());
        if description.is_group {
            self.groups.push(vertex);
        }
        if let Some(side) = description.side.value {
            self.add_terminal(vertex, &side);
        }
    }

    /// A side that is not known makes [`GraphBuilder::finish`] fail.
    pub fn add_terminal(&mut self, vertex: u32, side: &str) {
        match SIDES.iter().position(|known| known.eq_ignore_ascii_case(side)) {
            Some(side) => self.terminals[side].extend([vertex]),
            None if side.eq_ignore_ascii_case(SITE) => self.sites.push(vertex),
            None => {
                let [id, side] = [self.listing.ids.get(vertex), side].map(quote);
                let message = format!("the {TERMINAL} of node {id} is {side}; write source, target or site");
                self.fault.get_or_insert(Error::new(message));
            }
        }
    }

    /// Takes an attribute of the whole graph.
    pub fn describe_graph(&mut self, attribute: [&str; 2]) {
        match attribute {
            CLAIM => self.claim = Claim::Vertices,
            NAMES => self.listing.ids_name_items = true,
            [key, _] => self.left_out.add(key),
        }
    }

    /// The vertex with this id, which may be declared later.
    pub fn mention(&mut self, id: &str, line: usize) -> Result<u32> {
        let vertex = self.listing.ids.intern(id);
        if vertex as usize == self.awaited.len() {
            self.awaited.push(u32::try_from(line).unwrap_or(u32::MAX));
            self.limits.check_rows(self.awaited.len() as u64, 0).map_err(|error| error.at_line(line))?;
        }
        Ok(vertex)
    }

    /// The same for those ends of an edge that the file gives.
    pub fn mention_ends(
        &mut self,
        ids: [Option<impl AsRef<str>>; 2],
        line: usize,
    ) -> Result<[Option<u32>; 2]> {
        let [source, target] = ids.map(|id| id.map(|id| self.mention(id.as_ref(), line)).transpose());
        Ok([source?, target?])
    }

    pub fn add_edge(&mut self, ends: [Option<u32>; 2], edge: &EdgeAttributes, line: usize) -> Result<()> {
        let (row, marks) = (self.ends.len(), &mut self.marks);
        marks.set_arc(row, edge.is_arc);
        edge.key.value.iter().for_each(|key| marks.keys.set(row, key));
        edge.id.value.iter().for_each(|id| marks.ids.set(row, id));
        edge.multiplicity.value.iter().for_each(|count| marks.set_multiplicity(row, count, line));
        let missing = |end: &str| error!("the edge has no {end}").at_line(line);
        self.ends
            .push([ends[0].ok_or_else(|| missing("source"))?, ends[1].ok_or_else(|| missing("target"))?]);
        self.limits.check_rows(0, self.ends.len() as u64).map_err(|error| error.at_line(line))
    }

    pub fn finish(mut self) -> Result<Parsed> {
        self.fault.take().map_or(Ok(()), Err)?;
        if self.declared.len() < self.awaited.len()
            && let Some(&vertex) = self.ends.as_flattened().iter().find(|&&vertex| !self.is_declared(vertex))
        {
            let message =
                format!("an edge names the undeclared node {}", quote(self.listing.ids.get(vertex)));
            return Err(Error::new(message).at_line(self.awaited[vertex as usize] as usize));
        }
        self.drop_idle_groups();
        if !self.declared.iter().copied().eq(0..self.awaited.len() as u32) {
            self.renumber();
        }
        if self.marks.has_arcs() {
            self.notes.push(DIRECTION_IGNORED.into());
        }
        if self.has_weights {
            self.notes.push("ignored the weights of the edges".into());
        }
        let has_terminals = self.terminals.iter().any(|side| !side.is_empty());
        let terminals = self.terminals.map(|side| has_terminals.then(|| Vec::from_iter(side)));
        if has_terminals && !self.sites.is_empty() {
            return Err(error!("the file has both sites and terminals; give one or the other"));
        }
        let GraphBuilder { listing, ends, marks, sites, claim, notes, left_out, .. } = self;
        Ok(Parsed { listing, ends, marks, terminals, sites, claim, repeats: Repeats::Meant, notes, left_out })
    }

    fn drop_idle_groups(&mut self) {
        if self.groups.is_empty() {
            return;
        }
        let mut is_idle = vec![false; self.awaited.len()];
        self.groups.iter().for_each(|&group| is_idle[group as usize] = true);
        self.ends.as_flattened().iter().for_each(|&end| is_idle[end as usize] = false);
        self.terminals
            .iter()
            .flatten()
            .chain(&self.sites)
            .for_each(|&terminal| is_idle[terminal as usize] = false);
        let before = self.declared.len();
        self.declared.retain(|&vertex| !is_idle[vertex as usize]);
        if let idle @ 1.. = before - self.declared.len() {
            self.notes.push(format!("left out {} that no edge touches", counted(idle, "group")).into());
        }
    }

    fn renumber(&mut self) {
        let mut old = std::mem::take(&mut self.listing);
        let mut numbers = vec![NONE; self.awaited.len()];
        for &vertex in &self.declared {
            let (number, at) = (self.listing.ids.intern(old.ids.get(vertex)), vertex as usize);
            put(&mut self.listing.labels, number, old.labels.get_mut(at).and_then(Option::take));
            put(&mut self.listing.places, number, old.places.get(at).copied().flatten());
            put(&mut self.listing.locations, number, old.locations.get(at).copied().flatten());
            numbers[at] = number;
        }
        self.listing.ids_name_items = old.ids_name_items;
        for side in &mut self.terminals {
            *side = side.iter().map(|&terminal| numbers[terminal as usize]).collect();
        }
        self.ends
            .as_flattened_mut()
            .iter_mut()
            .chain(&mut self.sites)
            .for_each(|end| *end = numbers[*end as usize]);
    }
}

/// Stores a value in a list that may stop short.
fn put<T: Clone>(list: &mut Vec<Option<T>>, vertex: u32, value: Option<T>) {
    if value.is_some() {
        list.resize(list.len().max(vertex as usize + 1), None);
        list[vertex as usize] = value;
    }
}
