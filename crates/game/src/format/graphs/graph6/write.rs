//! Writing graph6 and sparse6, byte for byte as nauty does.

use std::io::{self, Write};

use super::{LONGEST_GRAPH6, dense_length, width};
use crate::base::quote;
use crate::format::unsupported;
use crate::model::{Board, Vertex};

pub(crate) fn write_dense(board: &Board, out: &mut impl Write) -> io::Result<()> {
    let (edges, vertices) = (in_order(board), board.vertex_count() as u64);
    let name = |vertex| quote(&board.vertex_name(Vertex(vertex)));
    if let Some(&[vertex, _]) = edges.iter().find(|[high, low]| high == low) {
        return Err(unsupported(format!("graph6 would drop the loop at {}; sparse6 keeps it", name(vertex))));
    }
    if let Some(twins) = edges.windows(2).find(|pair| pair[0] == pair[1]) {
        let [high, low] = twins[0].map(name);
        return Err(unsupported(format!(
            "graph6 would drop a parallel edge between {low} and {high}, which can change the winner; \
             sparse6 keeps it, and merging parallel edges drops it"
        )));
    }
    let length = dense_length(vertices);
    if length + 8 > LONGEST_GRAPH6 as u64 {
        let size = length >> 20;
        return Err(unsupported(format!("{vertices} vertices would take {size} MiB in graph6; use sparse6")));
    }
    let mut sextets = vec![0; length as usize];
    for [high, low] in edges.into_iter().map(|ends| ends.map(|end| end as usize)) {
        let at = high * (high - 1) / 2 + low;
        sextets[at / 6] |= 32 >> (at % 6);
    }
    write_line(vertices as u32, sextets, out)
}

pub(crate) fn write_sparse(board: &Board, out: &mut impl Write) -> io::Result<()> {
    let vertices = board.vertex_count() as u32;
    let (width, mut bits, mut current) = (width(vertices), Bits::default(), 0);
    for [high, low] in in_order(board) {
        if high > current + 1 {
            bits.push(1 << width | high, width + 1);
        }
        bits.push(u32::from(high == current + 1) << width | low, width + 1);
        current = high;
    }
    // Plain padding would here read as a loop at the last vertex.
    if bits.free > width && vertices == 1 << width && current + 2 == vertices {
        bits.push(0, 1);
    }
    bits.push(u32::MAX, bits.free);
    out.write_all(b":")?;
    write_line(vertices, bits.sextets, out)
}

/// The edges as both formats list them, each with its higher end first.
fn in_order(board: &Board) -> Vec<[u32; 2]> {
    let mut edges: Vec<[u32; 2]> = board.graph().ends.iter().map(|&[u, v]| [u.max(v), u.min(v)]).collect();
    edges.sort_unstable();
    edges
}

fn write_line(vertices: u32, sextets: Vec<u8>, out: &mut impl Write) -> io::Result<()> {
    let (marks, digits) = match vertices {
        0..=62 => (0, 1),
        63..=258_047 => (1, 3),
        _ => (2, 6),
    };
    let digits = (0..digits).rev().map(|place| (vertices >> (6 * place)) as u8 & 63);
    let mut line = std::iter::repeat_n(63, marks).chain(digits).chain(sextets);
    line.try_for_each(|sextet| out.write_all(&[sextet + 63]))?;
    out.write_all(b"\n")
}

#[derive(Default)]
struct Bits {
    sextets: Vec<u8>,
    /// How many bits of the last sextet are unused.
    free: u32,
}

impl Bits {
    /// Appends the last `count` bits of `value`.
    fn push(&mut self, value: u32, count: u32) {
        for place in (0..count).rev() {
            if self.free == 0 {
                self.sextets.push(0);
                self.free = 6;
            }
            self.free -= 1;
            let last = self.sextets.len() - 1;
            self.sextets[last] |= ((value >> place) as u8 & 1) << self.free;
        }
    }
}
