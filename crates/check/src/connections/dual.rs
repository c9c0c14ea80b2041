//! Breaker's own graph, for a board that can be laid on a Hex grid.
//!
//! Each of Maker's paths is then a path of the grid from its first row to its last. The grid is plane, so such a
//! path shares a vertex with every path from the first column to the last. Those paths are therefore cuts.

use crate::text::{Line, quote};
use crate::{Claim, Rejection, Side};

/// The steps, in rows and columns, to the neighbours that come later on the grid.
const STEPS: [[isize; 2]; 3] = [[0, 1], [1, -1], [1, 0]];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Nowhere,
    Source,
    Target,
    /// The row and the column.
    At(isize, isize),
}

/// Checks that `rows`, at least one, lay the board on a grid. Returns the grid's edges, with the source
/// moved to the first column and the target to the last.
pub fn edges(claim: &Claim, rows: &[Line]) -> Result<Vec<[u32; 2]>, Rejection> {
    if claim.winner != Side::Breaker {
        return Err(
            rows[0].reject("rows prove nothing for Maker, since the board may lack some of their edges")
        );
    }
    let position = claim.position;
    let mut places = vec![Place::Nowhere; position.vertex_count];
    position.terminals[0].iter().for_each(|&source| places[source as usize] = Place::Source);
    if position.terminals[1].iter().any(|&target| places[target as usize] == Place::Source) {
        return Err(claim.reject("a source is a target"));
    }
    position.terminals[1].iter().for_each(|&target| places[target as usize] = Place::Target);

    let (width, mut grid) = (rows[0].words.clone().count(), Vec::new());
    for (row, line) in (0..).zip(rows) {
        if width == 0 || line.words.clone().count() != width {
            return Err(line.reject("the rows must have one length, which is not 0"));
        }
        for (column, name) in (0..).zip(line.words.clone()) {
            let vertex = claim.vertex(line, name)?;
            if std::mem::replace(&mut places[vertex], Place::At(row, column)) != Place::Nowhere {
                return Err(line.reject(format!("vertex {} is a terminal, or is laid twice", quote(name))));
            }
            grid.push(vertex as u32);
        }
    }

    let fits = |u: u32, v: u32| match (places[u as usize], places[v as usize]) {
        (Place::Source, Place::Source) | (Place::Target, Place::Target) => true,
        (Place::Source, Place::At(row, _)) => row == 0,
        (Place::Target, Place::At(row, _)) => row + 1 == rows.len() as isize,
        (Place::At(row, column), Place::At(next_row, next_column)) => {
            STEPS.contains(&[next_row - row, next_column - column])
        }
        _ => false,
    };
    if !position.edges.iter().all(|&[u, v]| u == v || fits(u, v) || fits(v, u)) {
        return Err(rows[0].reject("the board has an edge that these rows do not"));
    }

    let ([left, right], grid) = (position.poles(), grid.chunks(width).collect::<Vec<_>>());
    let mut edges = Vec::new();
    for (row, vertices) in grid.iter().enumerate() {
        edges.extend([[left, vertices[0]], [vertices[width - 1], right]]);
        for (column, &vertex) in vertices.iter().enumerate() {
            let step = |[down, across]: [isize; 2]| {
                grid.get(row.checked_add_signed(down)?)?.get(column.checked_add_signed(across)?)
            };
            edges.extend(STEPS.into_iter().filter_map(step).map(|&next| [vertex, next]));
        }
    }
    Ok(edges)
}
