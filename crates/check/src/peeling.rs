//! Peeling, a pairing strategy with larger groups: the winner answers the loser's one move within its group.
//!
//! If a group has at most one edge more than the winner has moves, the answer is to take all the rest.
//! Any other group must be so small that every game within it can be played out, so the time is near-linear.

use crate::claim::Opened;
use crate::sets::Sets;
use crate::text::{Lines, quote};
use crate::{Claim, Rejection, Side};

const MOST_PLAYED_OUT: usize = 9;

struct Group {
    edges: Vec<usize>,
    line: usize,
}

pub fn check(claim: &Claim, lines: &mut Lines) -> Result<(), Rejection> {
    let (position, loser) = (claim.position, claim.winner.opponent());
    if position.bias[loser as usize] != 1 {
        return Err(claim.reject(format!("this proof needs {loser:?} to have one move a turn")));
    }
    let (mut opened, mut groups) = (Opened::new(claim), Vec::new());
    while let Some(line) = lines.next_step()? {
        match line.keyword {
            "opening" if groups.is_empty() => opened.play(claim, &line)?,
            "group" => {
                let mut edges = Vec::new();
                for name in line.words.clone() {
                    let edge = claim.edge(&line, name)?;
                    if opened.owners[edge].is_some() || !opened.list(edge) {
                        return Err(line.reject(format!("edge {} is not free, or listed twice", quote(name))));
                    }
                    edges.push(edge);
                }
                groups.push(Group { edges, line: line.number });
            }
            _ => return Err(line.unexpected("group or end")),
        }
    }
    match claim.winner {
        Side::Maker => check_contractions(claim, &opened.owners, &groups),
        Side::Breaker => check_deletions(claim, &opened, &groups),
    }
}

/// With her own edges and the earlier groups contracted, Maker joins the outer vertices that each group
/// joins: terminals, and ends of later groups. A group with even degrees has no bridge, so she can spare
/// any one of its edges.
fn check_contractions(claim: &Claim, owners: &[Option<Side>], groups: &[Group]) -> Result<(), Rejection> {
    let (position, bias) = (claim.position, claim.position.bias[Side::Maker as usize]);
    let mut joined = position.merged_along(|edge| owners[edge] == Some(Side::Maker));
    // By root, how many ends of later groups a vertex has. A terminal has one more.
    let mut degrees = vec![0usize; position.vertex_count];
    let listed = groups.iter().flat_map(|group| &group.edges).flat_map(|&edge| position.edges[edge]);
    listed.chain(position.poles()).for_each(|end| degrees[joined.root(end)] += 1);
    for group in groups {
        let ends: Vec<_> =
            group.edges.iter().map(|&edge| position.edges[edge].map(|end| joined.root(end))).collect();
        let mut roots = ends.concat();
        roots.iter().for_each(|&root| degrees[root] -= 1);
        roots.sort_unstable();
        let is_cycle =
            ends.len().saturating_sub(1) <= bias as usize && roots.chunks(2).all(|pair| pair[0] == pair[1]);
        let keeps_joined = |cut: u32| outer_parts(&ends, &degrees, !cut) == outer_parts(&ends, &degrees, !0);
        if !is_cycle && !wins_within(ends.len(), bias, &keeps_joined) {
            return Err(Rejection::new(group.line, "Breaker can split this group"));
        }
        for edge in group.edges.iter().map(|&edge| position.edges[edge]) {
            let degree = edge.map(|end| std::mem::take(&mut degrees[joined.root(end)])).iter().sum();
            joined.join(edge);
            degrees[joined.root(edge[0])] = degree;
        }
    }
    let is_won = joined.together(position.poles());
    is_won.then_some(()).ok_or_else(|| claim.reject("the groups do not join the terminals"))
}

/// With Maker's edges contracted and the earlier groups deleted, no group lets her join two outer vertices:
/// terminals, or ends of later edges. One edge at an inner vertex that has all the group's joins nothing.
fn check_deletions(claim: &Claim, opened: &Opened, groups: &[Group]) -> Result<(), Rejection> {
    let (position, owners) = (claim.position, &opened.owners);
    let bias = position.bias[Side::Breaker as usize];
    let mut joined = position.merged_along(|edge| owners[edge] == Some(Side::Maker));
    let mut degrees = vec![0usize; position.vertex_count];
    position.poles().into_iter().for_each(|pole| degrees[joined.root(pole)] += 1);
    let mut ends_of =
        |edge: usize| Some(position.edges[edge].map(|end| joined.root(end))).filter(|[u, v]| u != v);
    let free = (0..owners.len()).filter(|&edge| owners[edge].is_none());
    free.filter_map(&mut ends_of).flatten().for_each(|end| degrees[end] += 1);
    for group in groups {
        let ends: Vec<_> = group.edges.iter().copied().filter_map(&mut ends_of).collect();
        ends.iter().flatten().for_each(|&end| degrees[end] -= 1);
        let is_centre =
            |vertex: &usize| degrees[*vertex] == 0 && ends.iter().all(|edge| edge.contains(vertex));
        let is_star =
            ends.first().is_some_and(|edge| ends.len() - 1 <= bias as usize && edge.iter().any(is_centre));
        let keeps_apart = |taken: u32| outer_parts(&ends, &degrees, taken) == outer_parts(&ends, &degrees, 0);
        if !is_star && !wins_within(ends.len(), bias, &keeps_apart) {
            return Err(Rejection::new(group.line, "Maker can get through this group"));
        }
    }
    let is_won = !opened.conceded(position).together(position.poles());
    is_won.then_some(()).ok_or_else(|| claim.reject("edges outside the groups join the terminals"))
}

/// Into how many parts a group's outer vertices fall along the edges whose bits are set in `chosen`.
fn outer_parts(ends: &[[usize; 2]], degrees: &[usize], chosen: u32) -> u32 {
    let number = |vertex| ends.as_flattened().iter().take_while(|&&end| end != vertex).count() as u32;
    let mut sets = Sets::new(2 * ends.len());
    for (_, edge) in ends.iter().enumerate().filter(|(bit, _)| chosen >> bit & 1 == 1) {
        sets.join(edge.map(number));
    }
    let outer = ends.as_flattened().iter().filter(|&&end| degrees[end] > 0);
    outer.fold(0u32, |roots, &end| roots | 1 << sets.root(number(end))).count_ones()
}

/// Whether the winner, moving second among `count` edges, can keep the loser to a harmless set of them.
fn wins_within(count: usize, bias: u32, is_harmless: &dyn Fn(u32) -> bool) -> bool {
    fn holds(taken: u32, free: u32, bias: u32, is_harmless: &dyn Fn(u32) -> bool) -> bool {
        let is_answered = |edge: u32| {
            let rest = free & !edge;
            let mut answers =
                (0..=rest).filter(|set| set & !rest == 0 && set.count_ones() == bias.min(rest.count_ones()));
            is_harmless(taken | edge)
                && answers.any(|answer| holds(taken | edge, rest & !answer, bias, is_harmless))
        };
        (0..MOST_PLAYED_OUT).map(|bit| 1 << bit).filter(|edge| free & edge != 0).all(is_answered)
    }
    count <= MOST_PLAYED_OUT && holds(0, (1 << count) - 1, bias, is_harmless)
}
