//! What the players claim, and the names of vertices as items.

use super::{Board, Origin, Vertex};
use crate::base::keywords;

/// What the items of a board are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Claim {
    /// The edges.
    #[default]
    Edges,
    /// The vertices other than the terminals. Maker needs a path whose inner vertices are all hers.
    Vertices,
}

keywords!(Claim, "what players claim", {
    Edges: "edges", Vertices: "vertices",
});

/// Whether `name` can stand in a list of items, beside `U--V`, and in GTP.
pub(crate) fn is_item_name(name: &str) -> bool {
    !["", "pass", "resign"].iter().any(|word| word.eq_ignore_ascii_case(name))
        && !name.contains(|c: char| c.is_whitespace() || c.is_control() || c == ',' || c == '#')
        && !name.as_bytes().windows(2).any(|pair| pair == b"--")
}

/// How vertices are named as items.
#[derive(Clone, Debug)]
pub(super) enum VertexNames {
    Ids,
    /// A run of `v`s, then the vertex's place in file order.
    Numbered {
        prefix: String,
    },
}

impl VertexNames {
    /// `v1`, `v2`, … as a rule. Ids and labels are looked up first, so in a file with the ids `v0`, `v1`, …
    /// those names would find the wrong vertices: then the ids serve, or else a prefix that no name has.
    pub fn of(board: &Board) -> VertexNames {
        let Origin::Listed(listing) = &board.origin else { return VertexNames::Ids };
        let misleading_prefix = |vertex: Vertex, name: &str| {
            let digits = name.trim_start_matches(['v', 'V']);
            let number =
                digits.parse::<usize>().ok().filter(|number| (1..=board.vertex_count()).contains(number));
            if number.is_some_and(|number| number != vertex.index() + 1) {
                name.len() - digits.len()
            } else {
                0
            }
        };
        let names = board.vertices().flat_map(|vertex| {
            [listing.ids.get(vertex.0)].into_iter().chain(board.label(vertex)).map(move |name| (vertex, name))
        });
        let longest = names.map(|(vertex, name)| misleading_prefix(vertex, name)).max().unwrap_or(0);
        let ids_are_valid = || board.vertices().all(|vertex| is_item_name(listing.ids.get(vertex.0)));
        if (listing.ids_name_items || longest > 0) && ids_are_valid() {
            return VertexNames::Ids;
        }
        VertexNames::Numbered { prefix: "v".repeat(longest + 1) }
    }
}
