//! The goal of joining many vertices, each to all the others.

use super::{Board, Vertex};
use crate::base::{Result, bail};

impl Board {
    /// Sets vertices that Maker must all join, in place of the terminals. Two become a source and a target.
    ///
    /// ```
    /// use shannon_game::{Board, Outcome, Position, Rules, Solver};
    ///
    /// let triangle = Board::from_edges([("a", "b"), ("b", "c"), ("c", "a")])?;
    /// let all: Vec<_> = triangle.vertices().collect();
    /// let position = Position::new(triangle.with_sites(&all)?, Rules::default())?;
    /// assert_eq!(Solver::new().solve(&position)?.outcome(), Some(Outcome::First));
    /// # Ok::<(), shannon_game::Error>(())
    /// ```
    pub fn with_sites(self, sites: &[Vertex]) -> Result<Board> {
        self.check_finite("a set of sites")?;
        let mut sites = sites.to_vec();
        sites.sort_unstable();
        sites.dedup();
        match sites[..] {
            [] => bail!("there is no vertex to join"),
            [.., last] if last.index() >= self.vertex_count() => bail!("a site is a vertex of another board"),
            [_] if self.vertex_count() > 1 => bail!("one site is joined already: name two or more"),
            [source, target] => self.with_terminals(&[source], &[target]),
            _ => Ok(Board {
                sites: sites.iter().map(|site| site.0).collect(),
                ..self.with_terminals(&[], &[])?
            }),
        }
    }

    /// Makes every vertex a site, unless a terminal or a site is named already.
    pub fn or_all_sites(self) -> Result<Board> {
        let all: Vec<Vertex> = self.vertices().collect();
        if self.is_infinite() || self.goal().next().is_some() { Ok(self) } else { self.with_sites(&all) }
    }

    /// The vertices that Maker must all join. There are none if the board has a source and a target.
    pub fn sites(&self) -> impl ExactSizeIterator<Item = Vertex> {
        self.sites.iter().copied().map(Vertex)
    }

    /// Whether Maker has something to join: sites, or a source and a target.
    pub fn has_goal(&self) -> bool {
        self.is_infinite() || self.has_sites() || self.terminals.iter().all(|side| !side.is_empty())
    }

    pub(crate) fn has_sites(&self) -> bool {
        !self.sites.is_empty()
    }

    pub(crate) fn is_site(&self, vertex: u32) -> bool {
        self.sites.binary_search(&vertex).is_ok()
    }

    /// Whether every vertex is a site.
    pub(crate) fn is_all_sites(&self) -> bool {
        self.has_sites() && self.sites.len() == self.vertex_count()
    }

    /// The sets that Maker must join, each of which counts as one vertex: the sources and the targets, or each site.
    pub(crate) fn goal(&self) -> impl Iterator<Item = &[u32]> + Clone {
        let sides = self.terminals.iter().filter(|side| !side.is_empty()).map(Vec::as_slice);
        sides.chain(self.sites.chunks(1))
    }

    /// One vertex of each such set.
    pub(crate) fn poles(&self) -> impl Iterator<Item = u32> + Clone {
        self.goal().map(|set| set[0])
    }

    /// The vertices that stand out: the terminals, or the sites unless every vertex is one.
    pub(crate) fn landmarks(&self) -> impl Iterator<Item = Vertex> {
        self.goal().take_while(|_| !self.is_all_sites()).flatten().copied().map(Vertex)
    }

    /// What Maker must join, in two words.
    pub(crate) fn goal_noun(&self) -> &'static str {
        if self.has_sites() { "the sites" } else { "the terminals" }
    }
}
