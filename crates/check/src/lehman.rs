//! Lehman's proofs: two trees for Maker, two forests for Breaker. Union-find checks them in near-linear time.
//!
//! Each shows a win for the side that moves second against one move a turn. A winner who is to move may
//! first claim the `opening` edges. Further moves never hurt their owner, so the winner's own bias is free.

use crate::claim::Opened;
use crate::text::{Lines, quote};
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

/// The two trees, or the two forests.
type Lists<'a> = [Vec<Listed<'a>>; 2];

pub fn check(claim: &Claim, lines: &mut Lines) -> Result<(), Rejection> {
    let (opened, lists) = read(claim, lines)?;
    // With nothing listed, the checks below pass only if the opening ends the game.
    let loser = claim.winner.opponent();
    if claim.position.bias[loser as usize] > 1 && lists.iter().any(|list| !list.is_empty()) {
        return Err(claim.reject(format!("this proof needs {loser:?} to have one move a turn")));
    }
    match claim.winner {
        Side::Maker => check_trees(claim, &opened, &lists),
        Side::Breaker => check_forests(claim, &opened, &lists),
    }
}

fn read<'a>(claim: &Claim, lines: &mut Lines<'a>) -> Result<(Opened, Lists<'a>), Rejection> {
    let (mut opened, mut lists) = (Opened::new(claim), Lists::default());
    while let Some(line) = lines.next_step()? {
        let list = match line.keyword {
            "opening" if lists.iter().all(Vec::is_empty) => {
                opened.play(claim, &line)?;
                continue;
            }
            "one" => &mut lists[0],
            "two" => &mut lists[1],
            _ => return Err(line.unexpected("one, two or end")),
        };
        for name in line.words.clone() {
            let edge = claim.edge(&line, name)?;
            let listed = Listed { ends: claim.position.edges[edge], name, line: line.number };
            if let Some(owner) = opened.owners[edge] {
                return Err(listed.reject(&format!("is not free: {owner:?} has it")));
            } else if !opened.list(edge) {
                return Err(listed.reject("is listed twice"));
            }
            list.push(listed);
        }
    }
    Ok((opened, lists))
}

/// With Maker's edges contracted, the lists are trees on one set of vertices, which holds both terminals.
///
/// When Breaker cuts one tree, an edge of the other rejoins its halves; Maker takes it and contracts it.
fn check_trees(claim: &Claim, opened: &Opened, lists: &Lists) -> Result<(), Rejection> {
    let [source, target] = claim.position.poles();
    let contracted = claim.position.merged_along(|edge| opened.owners[edge] == Some(Side::Maker));
    for (this, other, name) in [(0, 1, "one"), (1, 0, "two")] {
        let mut tree = contracted.clone();
        if let Some(edge) = lists[this].iter().find(|edge| !tree.join(edge.ends)) {
            return Err(edge.reject(&format!("closes a cycle in tree {name}")));
        }
        if !tree.together([source, target]) {
            return Err(claim.reject(format!("tree {name} does not join the terminals")));
        }
        let root = tree.root(source);
        if let Some(edge) = lists[other].iter().find(|edge| edge.ends.map(|end| tree.root(end)) != [root; 2])
        {
            return Err(edge.reject(&format!("has an end that tree {name} does not reach")));
        }
    }
    Ok(())
}

/// Give Maker every unlisted free edge. The terminals are still apart, and on the parts so formed each
/// list is a forest that does not join them.
///
/// When Maker contracts an edge of one forest, the other gains at most one cycle or one path between
/// the terminals; Breaker cuts it.
fn check_forests(claim: &Claim, opened: &Opened, lists: &Lists) -> Result<(), Rejection> {
    let mut parts = opened.conceded(claim.position);
    // Once the terminals are merged, a path between them shows as a cycle too.
    if !parts.join(claim.position.poles()) {
        return Err(claim.reject("edges outside the two forests join the terminals"));
    }
    for (list, name) in lists.iter().zip(["one", "two"]) {
        let mut forest = parts.clone();
        if let Some(edge) = list.iter().find(|edge| !forest.join(edge.ends)) {
            return Err(edge.reject(&format!("closes a cycle or joins the terminals in forest {name}")));
        }
    }
    Ok(())
}
