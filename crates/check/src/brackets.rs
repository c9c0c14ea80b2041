//! The crossing theorems, by Day and Falgas-Ravry's brackets. The certificate lays the board's edges on a
//! strip of a lattice, so that the loser cannot win without crossing the strip, and gives a table of brackets
//! that stops every crossing. For a given table, the check takes near-linear time.

use std::collections::{HashMap, HashSet};

use crate::claim::Opened;
use crate::sets::Sets;
use crate::table::{DEEPEST_GATE, Dart, Lattice, Point, Table, reversed};
use crate::text::{Line, Lines, quote};
use crate::{Claim, Rejection, Side};

/// The two steps from the finite checks to a strategy. `docs/proofs.md` has their theorems.
pub const LEMMAS: [&str; 2] = [
    "the budget lemma: if the joins and gates of a table close, then after any r edges of the attacker, \
     (d-2)r edges make a secure position secure again on a lattice of degree d (proved in Lean as \
     Crossing.budgetLemma)",
    "the distance lemma: in a secure position, the free edges of any crossing form a chain gate, bracket, …, \
     bracket, gate (proved in Lean as Crossing.distanceLemma)",
];

const MOST_BRACKETS: usize = 200;

/// A board laid on a strip, with the table that defends it.
struct StripLayout<'a> {
    table: Table<'a>,
    owners: Vec<Option<Side>>,
    /// Edges of the lattice, each with the board's edge that lies on it, or none if the loser is given it.
    laid: Vec<(Dart, Option<usize>)>,
}

pub fn check(claim: &Claim, lines: &mut Lines) -> Result<(), Rejection> {
    check_strategy(claim, &read(claim, lines)?).map_err(|fault| claim.reject(fault))
}

fn check_strategy(claim: &Claim, layout: &StripLayout) -> Result<(), String> {
    let (table, loser) = (&layout.table, claim.winner.opponent());
    let attack = claim.position.bias[loser as usize];
    if !claim.position.answers_each_with(claim.winner, table.reply() as u64) {
        return Err(format!("{:?} needs {} times the bias of {loser:?}", claim.winner, table.reply()));
    } else if !table.joins_close() {
        return Err("two brackets of the table can be joined so that the reply is too short".into());
    } else if !(0..2).all(|shore| table.gates_close(shore)) {
        return Err("a bracket of the table can be joined to a gate so that the reply is too short".into());
    } else if table.can_be_crossed(attack) {
        return Err(format!("the strip is too narrow: {loser:?} may cross it in one turn"));
    }
    let strip = Strip::new(layout);
    match loser {
        Side::Maker => check_paths(claim, layout)?,
        Side::Breaker => check_cuts(claim, layout, &strip)?,
    }
    check_security(layout, &strip, loser)
}

fn read<'a>(claim: &Claim, lines: &mut Lines<'a>) -> Result<StripLayout<'a>, Rejection> {
    let (mut opened, mut lattice, mut width) = (Opened::new(claim), None, None);
    let (mut brackets, mut gates, mut laid) = (Vec::new(), Vec::new(), Vec::new());
    let mut covered = HashSet::new();
    // The limit on the width keeps the search for a crossing as small as the board.
    let widest = 2 * opened.owners.len() as i64;
    while let Some(line) = lines.next_step()? {
        let words: Vec<&str> = line.words.clone().collect();
        match (line.keyword, &words[..], lattice) {
            ("opening", ..) => opened.play(claim, &line)?,
            ("lattice", ["honeycomb"], None) => lattice = Some(Lattice::Honeycomb),
            ("lattice", ["square"], None) => lattice = Some(Lattice::Square),
            ("lattice", ["triangular"], None) => lattice = Some(Lattice::Triangular),
            ("width", [word], _) if width.is_none() => width = Some(number(&line, word, widest)?),
            ("bracket", [_, darts @ ..], Some(lattice)) => {
                if darts.len() > lattice.degree() || brackets.len() == MOST_BRACKETS {
                    return Err(
                        line.reject("this bracket has too many darts, or the table too many brackets")
                    );
                }
                brackets.push(darts.iter().map(|word| dart(&line, lattice, word)).collect::<Result<_, _>>()?);
            }
            ("gate", [shore @ ("left" | "right"), gate], _) => {
                let (level, direction) = gate.split_once(':').unwrap_or((gate, ""));
                gates.push((usize::from(*shore == "right"), number(&line, level, DEEPEST_GATE)?, direction));
            }
            ("edge", [_, word], Some(lattice)) | ("given", [word], Some(lattice)) => {
                let dart = dart(&line, lattice, word)?;
                let edge = (line.keyword == "edge").then(|| claim.edge(&line, words[0])).transpose()?;
                if edge.is_some_and(|edge| !opened.list(edge)) {
                    return Err(line.reject(format!("edge {} is listed twice", quote(words[0]))));
                } else if !covered.insert(dart.min(reversed(dart))) {
                    return Err(line.reject(format!("two edges lie on {}", quote(word))));
                }
                laid.push((dart, edge));
            }
            (other, ..) => {
                return Err(line.reject(format!("this line {} is malformed or out of place", quote(other))));
            }
        }
    }
    let (lattice, width) =
        lattice.zip(width).ok_or_else(|| claim.reject("the proof needs a lattice and a width"))?;
    Ok(StripLayout { table: Table { lattice, width, brackets, gates }, owners: opened.owners, laid })
}

fn number(line: &Line, word: &str, most: i64) -> Result<i64, Rejection> {
    let number = word.parse().ok().filter(|number| (1..=most).contains(number));
    number.ok_or_else(|| line.reject(format!("{} is not a number from 1 to {most}", quote(word))))
}

fn dart(line: &Line, lattice: Lattice, word: &str) -> Result<Dart, Rejection> {
    let parse = || {
        let (tail, direction) = word.split_once(':')?;
        let (x, y) = tail.split_once(',')?;
        let tail = [x.parse::<i32>().ok()?.into(), y.parse::<i32>().ok()?.into()];
        Some(lattice.star(tail).find(|&(name, _)| name == direction)?.1)
    };
    parse().ok_or_else(|| line.reject(format!("{} is no dart of the lattice", quote(word))))
}

/// The ends of the laid edges, numbered. Nodes 0 and 1 are the shores.
struct Strip {
    node_count: usize,
    ends: Vec<[u32; 2]>,
}

impl Strip {
    fn new(layout: &StripLayout) -> Strip {
        let mut numbers: HashMap<Point, u32> = HashMap::new();
        let mut node = |point: Point| {
            let next = numbers.len() as u32 + 2;
            let shore = (0..2).find(|&shore| layout.table.level(shore as usize, point[0]) <= 0);
            shore.unwrap_or_else(|| *numbers.entry(point).or_insert(next))
        };
        let ends = layout.laid.iter().map(|(dart, _)| dart.map(&mut node)).collect();
        Strip { node_count: numbers.len() + 2, ends }
    }

    /// The nodes, merged along the given edges and the chosen ones.
    fn merged(&self, layout: &StripLayout, chosen: impl Fn(usize) -> bool) -> Sets {
        let mut sets = Sets::new(self.node_count);
        for (&ends, _) in self.ends.iter().zip(&layout.laid).filter(|(_, laid)| laid.1.is_none_or(&chosen)) {
            sets.join(ends);
        }
        sets
    }
}

/// Every path of Maker's crosses the strip: each edge that she may get is laid, the edges at an inner
/// vertex share a point, and those at a terminal touch its shore.
fn check_paths(claim: &Claim, layout: &StripLayout) -> Result<(), String> {
    let position = claim.position;
    let mut vertices = position.merged_along(|_| false);
    let poles = position.poles().map(|pole| vertices.root(pole));
    let mut darts = vec![None; position.edges.len()];
    for (dart, edge) in layout.laid.iter().filter_map(|(dart, edge)| Some((dart, (*edge)?))) {
        darts[edge] = Some(dart);
    }
    // For each vertex, the points that all its edges so far share.
    let mut shared: Vec<Option<Dart>> = vec![None; position.vertex_count];
    for (edge, ends) in position.edges.iter().enumerate() {
        let ends = ends.map(|end| vertices.root(end));
        if ends[0] == ends[1] || layout.owners[edge] == Some(Side::Breaker) {
            continue;
        }
        let number = edge + 1;
        let dart = darts[edge]
            .ok_or_else(|| format!("the board's edge number {number} is not laid on the strip"))?;
        for end in ends {
            let fits = if let Some(shore) = poles.iter().position(|&pole| pole == end) {
                dart.iter().any(|point| layout.table.level(shore, point[0]) <= 0)
            } else {
                let mut kept = shared[end].unwrap_or(*dart).into_iter().filter(|point| dart.contains(point));
                shared[end] = kept.next().map(|point| [point, kept.next().unwrap_or(point)]);
                shared[end].is_some()
            };
            if !fits {
                return Err(format!("the board's edge number {number} is laid apart from its neighbours"));
            }
        }
    }
    (poles[0] != poles[1]).then_some(()).ok_or_else(|| "the terminals overlap".into())
}

/// Every cut of Breaker's crosses the strip. The edges at each inner node have even degrees on the board,
/// and those at the left shore are odd at the terminals alone. So the same holds for the edges around
/// all that Breaker has joined to the left shore, and if he has not crossed they hold a path for Maker.
fn check_cuts(claim: &Claim, layout: &StripLayout, strip: &Strip) -> Result<(), String> {
    let position = claim.position;
    let (mut vertices, mut nodes) = (position.merged_along(|_| false), strip.merged(layout, |_| false));
    let [left, right] = [0, 1].map(|shore| nodes.root(shore));
    // Each pair of a node and a vertex must come up an even number of times.
    let mut pairs = position.poles().map(|pole| [left as u32, vertices.root(pole) as u32]).to_vec();
    for (ends, edge) in strip.ends.iter().zip(&layout.laid).filter_map(|(ends, laid)| Some((ends, laid.1?))) {
        for node in ends.map(|end| nodes.root(end)).into_iter().filter(|&node| node != right) {
            pairs.extend(position.edges[edge].map(|end| [node as u32, vertices.root(end) as u32]));
        }
    }
    pairs.sort_unstable();
    let is_dual = pairs.chunks(2).all(|pair| pair[0] == pair[1]);
    is_dual.then_some(()).ok_or_else(|| "the strip is not a dual of the board".into())
}

/// The free edges that leave a component are gates if it holds a shore, and fit one bracket if not.
fn check_security(layout: &StripLayout, strip: &Strip, attacker: Side) -> Result<(), String> {
    let mut components = strip.merged(layout, |edge| layout.owners[edge] == Some(attacker));
    let shores = [0, 1].map(|shore| components.root(shore));
    if shores[0] == shores[1] {
        return Err(format!("{attacker:?} has crossed the strip"));
    }
    let mut open = Vec::new();
    for (index, (ends, (_, edge))) in strip.ends.iter().zip(&layout.laid).enumerate() {
        let [u, v] = ends.map(|end| components.root(end));
        if u != v && edge.is_some_and(|edge| layout.owners[edge].is_none()) {
            open.extend([(u as u32, index as u32, false), (v as u32, index as u32, true)]);
        }
    }
    open.sort_unstable();
    for component in open.chunk_by(|a, b| a.0 == b.0) {
        let directed = |&(_, index, is_reversed): &(u32, u32, bool)| {
            let dart = layout.laid[index as usize].0;
            if is_reversed { reversed(dart) } else { dart }
        };
        let darts: Vec<Dart> = component.iter().map(directed).collect();
        let is_secure = match shores.iter().position(|&shore| shore == component[0].0 as usize) {
            Some(shore) => darts.iter().all(|&dart| layout.table.is_gate(shore, dart)),
            None => layout.table.covers(&darts, 0),
        };
        if !is_secure {
            let [x, y] = darts[0][0];
            return Err(format!("the position is not secure: the component at {x},{y} has a breach"));
        }
    }
    Ok(())
}
