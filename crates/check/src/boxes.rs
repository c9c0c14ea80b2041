//! The box game. An attacker wins by taking all the edges of one box, and the defender spoils a box with one edge.
//! The certificate lists the boxes. The checker sees to it that they are what they are said to be, and then works
//! out the game's criterion. That takes near-linear time.

use std::collections::HashSet;

use crate::claim::Opened;
use crate::text::{Lines, quote};
use crate::{Claim, Rejection, Side};

/// `docs/infinite.md` states it, and `docs/proofs.md` has its theorem.
pub const LEMMAS: [&str; 1] = [
    "the box lemma: the attacker wins the box game exactly if, for some t, the smallest boxes hold no more edges \
     above their allowances than the moves of t + 1 turns (proved in Lean as Crossing.boxLemma)",
];

/// The boxes are disjoint paths if Maker is the `attacker`, and else cuts or bundles.
pub fn check(claim: &Claim, lines: &mut Lines, attacker: Side) -> Result<(), Rejection> {
    let (position, winner) = (claim.position, claim.winner);
    if position.passer() == Some(winner.opponent()) {
        return Err(claim.reject(format!("this proof needs whole turns, which {winner:?} may not get")));
    }
    let (mut opened, mut boxes) = (Opened::new(claim), Vec::new());
    while let Some(line) = lines.next_step()? {
        if line.keyword != "box" {
            return Err(line.unexpected("box or end"));
        }
        let mut edges = Vec::new();
        for name in line.words.clone() {
            let edge = claim.edge(&line, name)?;
            if opened.owners[edge].is_some() || !opened.list(edge) {
                return Err(line.reject(format!("edge {} is not free, or listed twice", quote(name))));
            }
            edges.push(position.edges[edge]);
        }
        boxes.push(if edges.is_empty() { Err(line.reject("a box needs an edge")) } else { Ok(edges) }?);
    }
    let (is_sound, fault) = match (attacker, winner) {
        (Side::Maker, _) => (are_paths(claim, &boxes), "some box is no path from the source to the target"),
        (_, Side::Maker) => (are_bundles(claim, &boxes), "the boxes are no bundles that join the terminals"),
        _ => (are_cuts(claim, &opened, &boxes), "the boxes are no cuts, one beyond the other"),
    };
    if !is_sound {
        return Err(claim.reject(fault));
    }
    let mut sizes: Vec<u64> = boxes.iter().map(|edges| edges.len() as u64).collect();
    sizes.sort_unstable();
    let [own, other] = [attacker, attacker.opponent()].map(|side| u64::from(position.bias[side as usize]));
    let attacker_wins = match position.to_move == attacker {
        true => fills_a_box(&sizes, position.moves_left.into(), own, other),
        false => fills_a_box(sizes.get(position.moves_left as usize..).unwrap_or_default(), own, own, other),
    };
    let loses = || claim.reject(format!("{winner:?} loses the box game on these boxes"));
    (attacker_wins == (winner == attacker)).then_some(()).ok_or_else(loses)
}

type Boxes = [Vec<[u32; 2]>];

/// With Maker's edges, each box leads from the source to the target, in the order of its edges.
fn are_paths(claim: &Claim, boxes: &Boxes) -> bool {
    let position = claim.position;
    let mut parts = position.merged_along(|edge| position.owners[edge] == Some(Side::Maker));
    let [source, target] = position.poles().map(|pole| parts.root(pole));
    boxes.iter().all(|edges| {
        let mut reached = HashSet::from([source]);
        for ends in edges.iter().map(|ends| ends.map(|end| parts.root(end))) {
            if ends.iter().any(|end| reached.contains(end)) {
                reached.extend(ends);
            }
        }
        reached.contains(&target)
    })
}

/// The edges of each box are parallel once Maker's are contracted, and one of each joins the terminals.
fn are_bundles(claim: &Claim, boxes: &Boxes) -> bool {
    let position = claim.position;
    let mut parts = position.merged_along(|edge| position.owners[edge] == Some(Side::Maker));
    let mut joins = |ends: &[u32; 2]| ends.map(|end| parts.root(end));
    let are_parallel = boxes.iter().all(|edges| {
        let [u, v] = joins(&edges[0]);
        edges.iter().all(|ends| [[u, v], [v, u]].contains(&joins(ends)))
    });
    boxes.iter().for_each(|edges| _ = parts.join(edges[0]));
    are_parallel && parts.together(position.poles())
}

/// Maker is given the unlisted free edges, and then the boxes one by one. Before she gets a box, the source must reach
/// neither the target nor the next box. No later box is reached either, so this one holds all that leads on.
fn are_cuts(claim: &Claim, opened: &Opened, boxes: &Boxes) -> bool {
    let (mut parts, [source, target]) = (opened.conceded(claim.position), claim.position.poles());
    (0..boxes.len()).all(|index| {
        let next = boxes.get(index + 1).into_iter().flatten().flatten();
        let is_cut = next.chain([&target]).all(|&vertex| !parts.together([source, vertex]));
        boxes[index].iter().for_each(|&ends| _ = parts.join(ends));
        is_cut
    })
}

/// The criterion, for an attacker with `now` moves in this turn and `a` in later ones, against `b`.
fn fills_a_box(sizes: &[u64], now: u64, a: u64, b: u64) -> bool {
    // The allowance of the largest box in play, then that of the next, and so on.
    let (mut allowances, mut f) = (vec![0], u128::from(a));
    while allowances.len() < sizes.len() {
        let allowance = f / allowances.len() as u128;
        allowances.resize(sizes.len().min(allowances.len().saturating_add(b as usize)), allowance);
        f += u128::from(b) * allowance + u128::from(a);
    }
    let sums = |numbers: &mut dyn Iterator<Item = u128>| {
        numbers.fold(vec![0], |mut sums, number| {
            sums.push(sums[sums.len() - 1] + number);
            sums
        })
    };
    let (held, allowed) =
        (sums(&mut sizes.iter().map(|&size| size.into())), sums(&mut allowances.iter().copied()));
    let places: Vec<usize> = (0..sizes.len()).collect();
    (1..=sizes.len()).step_by(b as usize).zip(0u128..).any(|(count, rounds)| {
        let above = places[..count]
            .partition_point(|&place| u128::from(sizes[count - 1 - place]) > allowances[place]);
        held[count] - held[count - above] - allowed[above] <= u128::from(now) + u128::from(a) * rounds
    })
}
