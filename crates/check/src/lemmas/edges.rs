//! The edge game in proofs by lemmas. A game is the list of its edges' ends; the terminals are 0 and 1.
//!
//! The *boundary* of a set of edges is the set of vertices that it meets an odd number of times. A set
//! whose boundary is the two terminals holds a path between them. So one graph's paths lead to another's if
//! there is a linear map, modulo 2, that takes each edge's boundary to that of its image, and the terminals
//! to the terminals. That covers renumbering, merging vertices, and turning or reordering parts.
//! Union-find with parities looks for the map, in one pass over the edges for each 64 vertices.

use super::{ABSENT, Threat};
use crate::sets::Sets;
use crate::{Claim, Side};

const TERMINALS: [u32; 2] = [0, 1];

type Fault = Result<(), &'static str>;

/// Scratch space for checking threats.
#[derive(Default)]
pub struct Edges {
    /// A forest: each vertex's parent, and the difference between their values.
    forest: Vec<(u32, u64)>,
    /// The difference that each edge must have, or `None` for one that is out of play.
    differences: Vec<Option<u64>>,
}

fn edges(game: &[u16]) -> impl Iterator<Item = [u32; 2]> {
    game.chunks_exact(2).map(|ends| [ends[0].into(), ends[1].into()])
}

fn ends(game: &[u16], edge: u16) -> [u32; 2] {
    [0, 1].map(|end| game[2 * usize::from(edge) + end].into())
}

fn vertex_count(game: &[u16]) -> usize {
    usize::from(game.iter().copied().fold(1, u16::max)) + 1
}

/// The part of an edge's boundary that lies in one block of 64 vertices.
fn boundary(ends: [usize; 2], block: usize) -> u64 {
    ends.iter().fold(0, |bits, end| bits ^ u64::from(end / 64 == block) << (end % 64))
}

pub fn count(game: &[u16]) -> usize {
    game.len() / 2
}

/// The claim's position as a game on the given free edges. The loser has all the others.
pub fn describe(claim: &Claim, items: &[usize]) -> Result<Vec<u16>, &'static str> {
    let position = claim.position;
    let mut owners = claim.worst_owners();
    items.iter().for_each(|&edge| owners[edge] = Side::Breaker);
    let mut parts = position.merged_along(|edge| owners[edge] == Side::Maker);
    if parts.together(position.poles()) {
        return Err("the terminals are joined without the listed items");
    }
    let mut roots = position.poles().map(|pole| parts.root(pole)).to_vec();
    let number = |vertex| {
        let root = parts.root(vertex);
        roots.iter().position(|&known| known == root).unwrap_or_else(|| {
            roots.push(root);
            roots.len() - 1
        }) as u16
    };
    Ok(items.iter().flat_map(|&edge| position.edges[edge]).map(number).collect())
}

impl Edges {
    /// Checks that the captures are sound, and that whoever wins the lemma wins `game` by the threat.
    /// Without a lemma, the claims and captures must win by themselves.
    pub fn check(&mut self, winner: Side, game: &[u16], threat: &Threat, lemma: Option<&[u16]>) -> Fault {
        match winner {
            Side::Maker => self.check_maker(game, threat, lemma),
            Side::Breaker => self.check_breaker(game, threat, lemma),
        }
    }

    /// With her claims contracted, each capture is a union of cycles, and the lemma's paths lead to paths.
    fn check_maker(&mut self, game: &[u16], threat: &Threat, lemma: Option<&[u16]>) -> Fault {
        let vertices = vertex_count(game);
        let (mut parts, mut blocks) = (Sets::new(vertices), 0..vertices.div_ceil(64));
        let contract =
            |parts: &mut Sets, edges: &[u16]| edges.iter().for_each(|&edge| _ = parts.join(ends(game, edge)));
        let boundary_in =
            |parts: &mut Sets, ends: [u32; 2], block| boundary(ends.map(|end| parts.root(end)), block);
        contract(&mut parts, &threat.claims);
        for group in &threat.captures {
            let sum = |block| {
                group.iter().fold(0, |sum, &edge| sum ^ boundary_in(&mut parts, ends(game, edge), block))
            };
            if blocks.clone().map(sum).any(|sum| sum != 0) {
                return Err("a capture is no cycle");
            }
            contract(&mut parts, group);
        }
        let Some(lemma) = lemma else {
            return parts.together(TERMINALS).then_some(()).ok_or("its edges do not join the terminals");
        };
        let fits = blocks.all(|block| {
            let images = threat.images.iter().map(|&edge| {
                Some(if edge == ABSENT { 0 } else { boundary_in(&mut parts, ends(game, edge), block) })
            });
            self.differences.clear();
            self.differences.extend(images);
            self.has_values(lemma, boundary_in(&mut parts, TERMINALS, block))
        });
        fits.then_some(()).ok_or("a path in the lemma need not be one here")
    }

    /// With his claims deleted, each capture is a cut with both terminals on one side, so no path crosses
    /// it just once. And the paths that are left lead to the lemma's paths.
    fn check_breaker(&mut self, game: &[u16], threat: &Threat, lemma: Option<&[u16]>) -> Fault {
        self.differences.clear();
        self.differences.resize(count(game), Some(0));
        self.set(&threat.claims, None);
        for group in &threat.captures {
            self.set(group, Some(1));
            if !self.has_values(game, 0) {
                return Err("a capture is no cut with both terminals on one side");
            }
            self.set(group, None);
        }
        let Some(lemma) = lemma else {
            return self.has_values(game, 1).then_some(()).ok_or("its edges do not separate the terminals");
        };
        let fits = (0..vertex_count(lemma).div_ceil(64)).all(|block| {
            for (&edge, image) in threat.images.iter().zip(edges(lemma)).filter(|&(&edge, _)| edge != ABSENT)
            {
                self.set(&[edge], Some(boundary(image.map(|end| end as usize), block)));
            }
            self.has_values(game, boundary([0, 1], block))
        });
        fits.then_some(()).ok_or("a path here need not be one in the lemma")
    }

    fn set(&mut self, edges: &[u16], difference: Option<u64>) {
        edges.iter().for_each(|&edge| self.differences[usize::from(edge)] = difference);
    }

    /// Whether the vertices can be given values whose exclusive or is each edge's difference across that
    /// edge, and `between_terminals` between the terminals.
    fn has_values(&mut self, game: &[u16], between_terminals: u64) -> bool {
        let forest = &mut self.forest;
        forest.clear();
        forest.extend((0..vertex_count(game) as u32).map(|vertex| (vertex, 0)));
        let in_play =
            edges(game).zip(&self.differences).filter_map(|(ends, &difference)| Some((ends, difference?)));
        in_play.chain([(TERMINALS, between_terminals)]).all(|(ends, mut difference)| {
            let [u, v] = ends.map(|mut vertex| {
                while forest[vertex as usize].0 != vertex {
                    difference ^= forest[vertex as usize].1;
                    vertex = forest[vertex as usize].0;
                }
                vertex
            });
            if u != v {
                forest[u.max(v) as usize] = (u.min(v), difference);
            }
            u != v || difference == 0
        })
    }
}
