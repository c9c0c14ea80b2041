//! A board with more edges.

use super::{Board, Listing, Vertex};
use crate::base::{Names, Result, bail, check_size};

impl Board {
    /// The same board with these edges after its own. A named board becomes a graph like any other.
    pub fn with_links(&self, links: &[[Vertex; 2]]) -> Result<Board> {
        self.check_finite("a new edge")?;
        check_size(0, (self.edge_count() + links.len()) as u64)?;
        if links.as_flattened().iter().any(|end| end.index() >= self.vertex_count()) {
            bail!("a link ends at a vertex of another board");
        }
        let mut listing = self.listing().cloned().unwrap_or_else(|| self.as_listing());
        let mut new_names = (1..).map(|number| format!("link{number}"));
        while let Some(names) = &mut listing.item_names
            && names.len() < self.edge_count() + links.len()
        {
            new_names.next().into_iter().for_each(|name| _ = names.intern(&name));
        }
        let added = links.iter().map(|link| link.map(|end| end.0));
        let board = Board::of_listing(listing, self.graph.ends.iter().copied().chain(added).collect());
        let (terminals, sites) = (self.terminals.clone(), self.sites.clone());
        Ok(Board { terminals, sites, claim: self.claim, ..board })
    }

    /// What a file would say of a named board.
    fn as_listing(&self) -> Listing {
        let (mut ids, mut names) = (Names::default(), Names::default());
        self.vertices().for_each(|vertex| _ = ids.intern(&self.vertex_id(vertex)));
        let cells = (0..self.edge_count() as u32).take_while(|_| self.layout().is_some());
        cells.for_each(|edge| _ = names.intern(&self.edge_name(edge).to_string()));
        let places = self.vertices().map(|vertex| self.place(vertex)).collect();
        Listing { ids, places, item_names: self.layout().map(|_| names), ..Listing::default() }
    }
}
