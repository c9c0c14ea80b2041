//! Finding vertices and items by the names that users type.

use super::{Board, Claim, Item, Labels, Origin, Vertex, VertexNames};
use crate::base::{Error, Result, bail, error, quote, spelling};
use crate::model::lattice::Cell;

const MOST_SUGGESTIONS: usize = 3;
const MOST_CANDIDATES: usize = 20;

/// The index that a name such as `e7` stands for.
fn numbered(name: &str, prefix: &str, count: usize) -> Option<u32> {
    let (_, digits) =
        name.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix))?;
    let number: u32 = digits.parse().ok().filter(|_| !digits.starts_with(['0', '+']))?;
    (number as usize <= count).then(|| number - 1)
}

impl Board {
    /// Finds a vertex by its label or its id, else by its place in file order: `v1`, `v2`, ….
    ///
    /// If every vertex has a label of its own, labels go before ids. Otherwise a name that fits two vertices is
    /// refused. `id:7` always means an id.
    pub fn vertex(&self, name: &str) -> Result<Vertex> {
        if self.is_infinite() {
            bail!(Inapplicable, "an infinite board has its own terminals");
        }
        let mut found = self.vertices_called(name, usize::MAX);
        if found.is_empty() && self.listing().is_some() {
            let usual = spelling::usual(name);
            found.extend(
                self.vertices().filter(|&vertex| spelling::usual(&self.vertex_name(vertex)) == usual),
            );
        }
        match found[..] {
            [vertex] => Ok(vertex),
            [] => Err(self.unknown_vertex(name)),
            _ => Err(self.ambiguous_name(name, &found)),
        }
    }

    /// Finds a vertex as records name it: an id goes before a label.
    pub(crate) fn stored_vertex(&self, name: &str) -> Result<Vertex> {
        self.vertex_with_id(name).map_or_else(|| self.vertex(name), |vertex| Ok(Vertex(vertex)))
    }

    /// Finds an item by its name. To accept `U--V` as well, use [`Position::item`](crate::Position::item).
    /// In the vertex game it also takes whatever [`Board::vertex`] does.
    pub fn item(&self, name: &str) -> Result<Item> {
        if self.claim == Claim::Vertices {
            return self.item_called(name).map_or_else(|| self.vertex_item(name), Ok);
        } else if let Some(plane) = self.plane() {
            return self.edge_between(plane, name);
        }
        self.item_called(name).or_else(|| self.edge_in_place(name)).ok_or_else(|| {
            let known = match self.edge_count().checked_sub(1) {
                Some(last) => {
                    let [first, last] = [0, last as u32].map(|index| self.item_name(Item::at(index)));
                    format!("its edges run from {first} to {last}, and U--V names one by its ends")
                }
                None => "it has no edges at all".into(),
            };
            error!(UnknownName, "the board has no edge {}: {known}", quote(name))
        })
    }

    /// The third edge is `e3` even if it has another name, unless the file's own names look like that.
    fn edge_in_place(&self, name: &str) -> Option<Item> {
        let names = self.listing()?.item_names.as_ref()?;
        let looks_numbered =
            |own: &str| own.strip_prefix(['e', 'E']).is_some_and(|n| n.parse::<u64>().is_ok());
        let are_free = *self.numbers_are_free.get_or_init(|| !names.iter().any(looks_numbered));
        numbered(name, "e", self.edge_count()).filter(|_| are_free).map(Item::at)
    }

    fn vertex_item(&self, name: &str) -> Result<Item> {
        match (self.vertex(name), self.hex()) {
            (Ok(vertex), _) => Ok(Item::at(vertex.0)),
            (Err(_), Some(hex)) => {
                let last = Cell { row: hex.height, column: hex.width };
                Err(error!(
                    UnknownName,
                    "the board has no cell {}: its cells run from a1 to {last}",
                    quote(name)
                ))
            }
            (Err(error), None) => Err(error),
        }
    }

    /// The item whose own name this is.
    pub(crate) fn item_called(&self, name: &str) -> Option<Item> {
        let index = match (self.claim, self.listing().and_then(|listing| listing.item_names.as_ref())) {
            (Claim::Vertices, _) => match self.vertex_names() {
                VertexNames::Ids => {
                    let is_meant = |&vertex: &u32| self.is_only_called(Vertex(vertex), name);
                    self.vertex_with_marked_id(name).or(self.vertex_with_id(name).filter(is_meant))
                }
                VertexNames::Numbered { prefix } => numbered(name, prefix, self.vertex_count()),
            },
            _ if self.plane().is_some() => return self.edge_between(self.plane()?, name).ok(),
            _ if self.layout().is_some() => return self.item_at(Cell::parse(name)?),
            (Claim::Edges, Some(names)) => names.find(name),
            (Claim::Edges, None) => numbered(name, "e", self.edge_count()),
        };
        index.map(Item::at)
    }

    /// The item that records and certificates of version 1 mean by a name.
    pub(crate) fn stored_item(&self, name: &str) -> Option<Item> {
        match self.listing() {
            Some(_) if self.names_items_by_id() => {
                self.vertex_with_id(name).or(self.vertex_with_marked_id(name)).map(Item::at)
            }
            Some(listing) if self.claim == Claim::Edges && listing.is_numbered_in_version_1 => {
                numbered(name, "e", self.edge_count()).map(Item::at)
            }
            _ => self.item_called(name),
        }
    }

    /// The edge in a cell of a lattice.
    pub(crate) fn item_at(&self, cell: Cell) -> Option<Item> {
        let layout = self.layout()?;
        let index = self.graph.ends.binary_search_by_key(&cell, |&ends| layout.cell(ends)).ok()?;
        Some(Item::at(index as u32))
    }

    pub(super) fn is_only_called(&self, vertex: Vertex, name: &str) -> bool {
        self.listing().is_none() || self.vertices_called(name, 2) == [vertex]
    }

    /// The vertices that a name fits, of which only the `most` first with that label are sought.
    pub(super) fn vertices_called(&self, name: &str, most: usize) -> Vec<Vertex> {
        if let Some(vertex) = self.vertex_with_marked_id(name) {
            return vec![Vertex(vertex)];
        }
        let labels =
            self.labels.get_or_init(|| Labels::of(self.listing().map_or(&[], |listing| &listing.labels)));
        let mut found: Vec<u32> = labels.bearers(name).take(most).collect();
        if found.is_empty() || labels.count() < self.vertex_count() {
            found
                .extend(self.vertex_with_id(name).filter(|&vertex| self.label(Vertex(vertex)) != Some(name)));
        }
        if found.is_empty() {
            // On a Hex board, v5 is a cell.
            let by_place = || numbered(name, "v", self.vertex_count()).filter(|_| self.hex_shape().is_none());
            found.extend(self.vertex_with_label_and_id(name).or_else(by_place));
        }
        found.into_iter().map(Vertex).collect()
    }

    /// The vertex `id:7`.
    fn vertex_with_marked_id(&self, name: &str) -> Option<u32> {
        self.vertex_with_id(name.strip_prefix("id:")?)
    }

    /// The vertex `Relay (id 7)`.
    fn vertex_with_label_and_id(&self, name: &str) -> Option<u32> {
        let (label, id) = name.strip_suffix(')')?.rsplit_once(" (id ")?;
        self.vertex_with_id(id).filter(|&vertex| self.label(Vertex(vertex)) == Some(label))
    }

    fn vertex_with_id(&self, id: &str) -> Option<u32> {
        match &self.origin {
            Origin::Listed(listing) => listing.ids.find(id),
            Origin::Lattice(layout) => {
                let (x, y) = id.strip_prefix('x')?.split_once('y')?;
                layout.vertex_at([x.parse().ok()?, y.parse().ok()?])
            }
            Origin::Hex(hex) => hex.vertex_with_id(id),
            Origin::Boxes(boxes) => boxes.vertex_with_id(id),
            Origin::Patch(patch) => patch.vertex_at(patch.plane.point(id)?),
            Origin::Infinite(_) => None,
        }
    }

    fn unknown_vertex(&self, name: &str) -> Error {
        let list = |vertices: &mut dyn Iterator<Item = Vertex>| {
            vertices
                .take(MOST_SUGGESTIONS)
                .map(|v| quote(&self.vertex_name(v)))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let similar = self.vertices_like(name);
        let hint = if self.vertex_count() == 0 {
            "the board has no vertices".into()
        } else if similar.is_empty() {
            format!("the board's vertices have names such as {}", list(&mut self.vertices()))
        } else {
            format!("did you mean {}?", list(&mut similar.into_iter()))
        };
        error!(UnknownName, "no vertex is called {}; {hint}", quote(name))
    }

    /// Vertices whose names are a few slips away from `name`, or contain it, best first.
    fn vertices_like(&self, name: &str) -> Vec<Vertex> {
        // Edit distance is quadratic, so it sees only the start of very long names.
        let plain = |name: &str| name.chars().take(64).flat_map(char::to_lowercase).collect::<String>();
        let wanted = plain(name.trim());
        let most_slips = wanted.chars().count().div_ceil(3);
        let mut scored: Vec<(usize, Vertex)> = Vec::new();
        for vertex in self.vertices() {
            let other = plain(self.label(vertex).unwrap_or(&self.vertex_id(vertex)));
            let near_in_length = wanted.len().abs_diff(other.len()) <= 2 * most_slips;
            let slips = if near_in_length { strsim::osa_distance(&wanted, &other) } else { usize::MAX };
            if slips <= most_slips || (wanted.len() >= 3 && other.contains(&wanted)) {
                scored.push((slips, vertex));
            }
        }
        scored.sort_unstable();
        scored.into_iter().map(|(_, vertex)| vertex).collect()
    }

    fn ambiguous_name(&self, name: &str, candidates: &[Vertex]) -> Error {
        let marked = |&vertex: &Vertex| quote(&format!("id:{}", self.vertex_id(vertex)));
        let mut ids: Vec<String> = candidates.iter().take(MOST_CANDIDATES).map(marked).collect();
        if candidates.len() > MOST_CANDIDATES {
            ids.push("…".into());
        }
        let (count, name, ids) = (candidates.len(), quote(name), ids.join(", "));
        error!(UnknownName, "{count} vertices have the label or id {name}; name one by its id: {ids}")
    }
}
