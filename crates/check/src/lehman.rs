//! Lehman's proofs: two trees for Maker, two forests for Breaker, and their forms for a winner with several moves
//! a turn. Union-find checks them in near-linear time for each list.
//!
//! Each shows a win for the side that moves second against one move a turn. A winner who is to move may
//! first claim the `opening` edges. Further moves never hurt their owner. "The terminals" may also be many sites.

use std::collections::BTreeMap;

use crate::claim::Opened;
use crate::text::{Line, Lines, quote};
use crate::{Claim, Rejection, Side};

/// A listed edge, with what is needed to complain about it.
struct Listed<'a> {
    ends: [u32; 2],
    name: &'a str,
    line: usize,
}

impl Listed<'_> {
    fn reject(&self, fault: &str) -> Rejection {
        Rejection::new(self.line, format!("edge {} {fault}", quote(self.name)))
    }
}

/// The lists that have edges, by their names.
type Lists<'a> = BTreeMap<&'a str, Vec<Listed<'a>>>;

/// Checks a proof of the kind `two-trees` or `two-forests`.
pub fn check_pair(claim: &Claim, lines: &mut Lines) -> Result<(), Rejection> {
    let (opened, lists) = read(claim, lines, |line| match line.keyword {
        "one" | "two" => Ok(line.keyword),
        _ => Err(line.unexpected("one, two or end")),
    })?;
    match claim.winner {
        Side::Maker => check_trees(claim, &opened, &lists),
        Side::Breaker => check_forests(claim, &opened, &lists),
    }
}

/// Checks a proof of the kind `spanning` or `forests`.
pub fn check_colours(claim: &Claim, lines: &mut Lines) -> Result<(), Rejection> {
    let (opened, lists) = read(claim, lines, |line| match line.keyword {
        "colour" => line.words.next().ok_or_else(|| line.reject("\"colour\" takes a name")),
        _ => Err(line.unexpected("colour or end")),
    })?;
    let (winner, replies) = (claim.winner, lists.len().saturating_sub(1));
    if replies > claim.position.bias[winner as usize] as usize {
        return Err(
            claim.reject(format!("{} colours need {winner:?} to have {replies} moves a turn", lists.len()))
        );
    }
    match winner {
        Side::Maker => check_spanning(claim, &opened, &lists),
        Side::Breaker => check_forests(claim, &opened, &lists),
    }
}

fn read<'a>(
    claim: &Claim,
    lines: &mut Lines<'a>,
    list_name: fn(&mut Line<'a>) -> Result<&'a str, Rejection>,
) -> Result<(Opened, Lists<'a>), Rejection> {
    let (mut opened, mut lists) = (Opened::new(claim), Lists::new());
    while let Some(mut line) = lines.next_step()? {
        if line.keyword == "opening" && lists.is_empty() {
            opened.play(claim, &line)?;
            continue;
        }
        let list = list_name(&mut line)?;
        for name in line.words.clone() {
            let edge = claim.edge(&line, name)?;
            let listed = Listed { ends: claim.position.edges[edge], name, line: line.number };
            if let Some(owner) = opened.owners[edge] {
                return Err(listed.reject(&format!("is not free: {owner:?} has it")));
            } else if !opened.list(edge) {
                return Err(listed.reject("is listed twice"));
            }
            lists.entry(list).or_default().push(listed);
        }
    }
    // With nothing listed, the checks pass only if the opening ends the game.
    let loser = claim.winner.opponent();
    if claim.position.bias[loser as usize] > 1 && !lists.is_empty() {
        return Err(claim.reject(format!("this proof needs {loser:?} to have one move a turn")));
    }
    Ok((opened, lists))
}

/// With Maker's edges contracted, the lists are trees on one set of vertices, which holds all the terminals.
///
/// When Breaker cuts one tree, an edge of the other rejoins its halves; Maker takes it and contracts it.
fn check_trees(claim: &Claim, opened: &Opened, lists: &Lists) -> Result<(), Rejection> {
    let contracted = claim.position.merged_along(|edge| opened.owners[edge] == Some(Side::Maker));
    let edges = |name| lists.get(name).into_iter().flatten();
    for (name, other) in [("one", "two"), ("two", "one")] {
        let mut tree = contracted.clone();
        if let Some(edge) = edges(name).find(|edge| !tree.join(edge.ends)) {
            return Err(edge.reject(&format!("closes a cycle in tree {name}")));
        }
        if !claim.position.is_joined_in(&mut tree) {
            return Err(claim.reject(format!("tree {name} does not join the terminals")));
        }
        let root = tree.root(claim.position.root());
        if let Some(edge) = edges(other).find(|edge| edge.ends.map(|end| tree.root(end)) != [root; 2]) {
            return Err(edge.reject(&format!("has an end that tree {name} does not reach")));
        }
    }
    Ok(())
}

/// With Maker's edges contracted, the listed edges join the terminals, and the other colours join the ends of each.
/// So without any one colour they still join the same vertices.
///
/// When Breaker cuts an edge, the graph without its colour is unharmed. Each of the others falls into at most two
/// halves, and an edge of the unharmed one rejoins them; Maker takes these and contracts them.
fn check_spanning(claim: &Claim, opened: &Opened, lists: &Lists) -> Result<(), Rejection> {
    let contracted = claim.position.merged_along(|edge| opened.owners[edge] == Some(Side::Maker));
    let without = |colour: Option<&str>| {
        let mut joined = contracted.clone();
        let others = lists.iter().filter(|&(&name, _)| Some(name) != colour).flat_map(|(_, list)| list);
        others.for_each(|edge| _ = joined.join(edge.ends));
        joined
    };
    if !claim.position.is_joined_in(&mut without(None)) {
        return Err(claim.reject("the colours do not join the terminals"));
    }
    for (name, list) in lists {
        let mut joined = without(Some(name));
        if let Some(edge) = list.iter().find(|edge| !joined.together(edge.ends)) {
            return Err(edge.reject("has ends that the other colours do not join"));
        }
    }
    Ok(())
}

/// Give Maker every unlisted free edge. The terminals are still not all joined, and on the parts so formed each
/// list is a forest that does not join them all.
///
/// When Maker contracts an edge of one forest, each other may gain one cycle, or else come to join the terminals.
/// Breaker cuts an edge of that cycle, or of a path between two terminals that she has not joined.
fn check_forests(claim: &Claim, opened: &Opened, lists: &Lists) -> Result<(), Rejection> {
    let mut parts = opened.conceded(claim.position);
    if claim.position.is_joined_in(&mut parts) {
        return Err(claim.reject("edges outside the forests join the terminals"));
    }
    // Once a source and a target are merged, a path between them shows as a cycle too, at one of its edges.
    let is_pair = claim.position.sites.is_empty();
    if is_pair {
        parts.join(claim.position.poles());
    }
    for (name, list) in lists {
        let (mut forest, name) = (parts.clone(), quote(name));
        let name = name.trim_matches('"');
        if let Some(edge) = list.iter().find(|edge| !forest.join(edge.ends)) {
            return Err(edge.reject(&format!("closes a cycle or joins the terminals in forest {name}")));
        } else if !is_pair && claim.position.is_joined_in(&mut forest) {
            return Err(claim.reject(format!("forest {name} joins the sites")));
        }
    }
    Ok(())
}
