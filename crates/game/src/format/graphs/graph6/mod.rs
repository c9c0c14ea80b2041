//! nauty's graph6 and sparse6: one graph a line, six bits a character.

mod write;

use std::ops::RangeInclusive;

use super::shared::numbered::{Numbered, check_declared};
use super::shared::{Parsed, SECOND_GRAPH};
use crate::base::{Graph, Limits, Result, Text, bail, error, quote, trim};
pub(crate) use write::{write_dense, write_sparse};

/// The characters that stand for 0 to 63.
const PACKED: RangeInclusive<u8> = 63..=126;
/// Enough for the largest board in sparse6.
pub(crate) const LONGEST_GRAPH6: usize = 256 << 20;

pub(crate) fn read(text: &mut Text) -> Result<Parsed> {
    let (mut found, limits) = (None, text.limits());
    text.each_line(LONGEST_GRAPH6, |row, line| {
        if let Some((_, code)) = graph6_codes(row, line).next() {
            let mut graph = Graph::default();
            decode_graph6(code, &mut graph, limits)?;
            if found.replace((graph, line)).is_some() {
                bail!("{SECOND_GRAPH}; give one line of it, or take a census of all");
            }
        }
        Ok(0)
    })?;
    let (graph, line) = found.ok_or_else(|| error!("the file holds no graph"))?;
    let mut numbered = Numbered::new(graph.vertex_count as u64, 0, line, limits)?;
    numbered.builder.ends = graph.ends;
    numbered.into_builder()?.finish()
}

/// The graphs in `lines`, without headers, each with the number of its line.
pub(crate) fn graph6_codes(lines: &str, first: usize) -> impl Iterator<Item = (usize, &str)> {
    let codes = lines.split('\n').map(trim).map(|line| {
        line.strip_prefix(">>graph6<<").or_else(|| line.strip_prefix(">>sparse6<<")).unwrap_or(line)
    });
    (first..).zip(codes).filter(|(_, code)| !code.is_empty() && !code.starts_with('#'))
}

/// Whether a line has the characters and the length of a graph. A long one may be cut off.
pub(crate) fn looks_like_graph6(line: &str) -> bool {
    let is_packed = |bytes: &[u8]| !bytes.is_empty() && bytes.iter().all(|byte| PACKED.contains(byte));
    match line.as_bytes() {
        [b':' | b';' | b'&', packed @ ..] => is_packed(packed),
        packed @ [b'~', ..] => is_packed(packed) && packed.len() > 300,
        packed @ [size, bits @ ..] => {
            is_packed(packed) && bits.len() as u64 == dense_length((size - 63).into())
        }
        [] => false,
    }
}

/// How many characters the upper triangle of an adjacency matrix takes.
fn dense_length(vertices: u64) -> u64 {
    (vertices * vertices.saturating_sub(1) / 2).div_ceil(6)
}

/// How many bits sparse6 gives the number of a vertex.
fn width(vertices: u32) -> u32 {
    u32::BITS - vertices.saturating_sub(1).leading_zeros()
}

/// Replaces `graph` by that of one line. Each edge has its lower end first.
pub(crate) fn decode_graph6(code: &str, graph: &mut Graph, limits: Limits) -> Result<()> {
    let (name, body) = match code.as_bytes() {
        [b':', ..] => ("sparse6", &code[1..]),
        [b';', ..] => {
            bail!("incremental sparse6 cannot be read; nauty's copyg -s expands it");
        }
        [b'&', ..] => bail!("digraph6 cannot be read; nauty's underlyingg makes it graph6"),
        _ => ("graph6", code),
    };
    if let Some(at) = body.bytes().position(|byte| !PACKED.contains(&byte)) {
        let stray = body[at..].chars().next().unwrap_or_default();
        bail!("{name} has no character {stray:?}, as in {}", quote(code));
    }
    let (size, data) = match body.as_bytes() {
        [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
        [b'~', rest @ ..] => rest.split_at_checked(3),
        all => all.split_at_checked(1),
    }
    .ok_or_else(|| error!("the {name} line ends within the number of vertices"))?;
    let vertices = size.iter().fold(0, |number, byte| number << 6 | u64::from(byte - 63));
    limits.check_rows(vertices, 0)?;
    graph.vertex_count = vertices as usize;
    graph.ends.clear();
    let decode = if name == "graph6" { decode_dense } else { decode_sparse };
    decode(vertices as u32, data, &mut graph.ends, limits)?;
    check_declared(graph.vertex_count, graph.ends.len())
}

fn decode_dense(vertices: u32, data: &[u8], ends: &mut Vec<[u32; 2]>, limits: Limits) -> Result<()> {
    let (needed, found) = (dense_length(vertices.into()), data.len() as u64);
    if found != needed {
        let fault = if found < needed { "short" } else { "long" };
        bail!("the graph6 line is too {fault}: {vertices} vertices need {needed} data bytes, found {found}");
    }
    limits.check_rows(0, data.iter().map(|byte| u64::from((byte - 63).count_ones())).sum())?;
    // The column of the matrix, and the bit at which it starts.
    let (mut high, mut start) = (1, 0);
    for (offset, byte) in (0u64..).step_by(6).zip(data) {
        let mut bits = (byte - 63) << 2;
        while bits != 0 {
            let at = offset + u64::from(bits.leading_zeros());
            bits ^= 0x80 >> bits.leading_zeros();
            while at >= start + high {
                (high, start) = (high + 1, start + high);
            }
            ends.push([(at - start) as u32, high as u32]);
        }
    }
    if ends.last().is_some_and(|&[_, high]| high >= vertices) {
        bail!("the graph6 line is damaged: its last bits should be zeros");
    }
    Ok(())
}

fn decode_sparse(vertices: u32, data: &[u8], ends: &mut Vec<[u32; 2]>, limits: Limits) -> Result<()> {
    let (width, mut bytes) = (width(vertices), data.iter());
    let (mut buffer, mut held, mut high) = (0u64, 0, 0);
    // What follows the last edge must be padding, which fills less than a character.
    let mut unused = 6 * data.len();
    while unused > width as usize {
        while held <= width {
            buffer = buffer << 6 | bytes.next().map_or(0, |byte| u64::from(byte - 63));
            held += 6;
        }
        held -= width + 1;
        high += (buffer >> (held + width)) as u32 & 1;
        let other = (buffer >> held) as u32 & ((1 << width) - 1);
        if high.max(other) >= vertices {
            break;
        } else if other > high {
            high = other;
        } else {
            ends.push([other, high]);
            limits.check_rows(0, ends.len() as u64)?;
        }
        unused -= width as usize + 1;
    }
    if unused >= 6 {
        bail!("the sparse6 line is cut short, or names a vertex beyond the {vertices} that it declares");
    }
    Ok(())
}
