//! Forks: proofs for the vertex game on any graph, by virtual connections and the OR rule of H-search.
//!
//! Each line is a lemma about two sets of free vertices: if the winner has the *stones*, and the loser has
//! nothing in the *carrier*, then the winner wins even with the loser to move. Further vertices never hurt
//! their owner, so the winner's own bias is free. A prong costs a sort of its sets, and a line `won` a
//! pass over the board.

use crate::text::{Line, Lines, quote};
use crate::{Claim, Rejection, Side};

/// Both lists are sorted.
struct Lemma {
    stones: Vec<u32>,
    carrier: Vec<u32>,
}

pub fn check(claim: &Claim, lines: &mut Lines) -> Result<(), Rejection> {
    let (position, winner, loser) = (claim.position, claim.winner, claim.winner.opponent());
    let (mut lemmas, mut last_line) = (Vec::new(), claim.line);
    while let Some(line) = lines.next_step()? {
        last_line = line.number;
        lemmas.push(match line.keyword {
            "won" => won(claim, &line)?,
            "fork" if position.bias[loser as usize] == 1 => fork(claim, &line, &lemmas)?,
            "fork" => return Err(line.reject(format!("a fork needs {loser:?} to have one move a turn"))),
            _ => return Err(line.unexpected("won, fork or end")),
        });
    }
    let needs = lemmas.last().ok_or_else(|| Rejection::new(last_line, "the proof is empty"))?.stones.len();
    let has = claim.moves_now() as usize;
    if needs > has {
        let fault =
            format!("the last lemma needs more stones than {winner:?} can claim now: {needs}, not {has}");
        return Err(Rejection::new(last_line, fault));
    }
    Ok(())
}

/// With these stones the game is over: they complete a path for Maker, or a cut for Breaker.
fn won(claim: &Claim, line: &Line) -> Result<Lemma, Rejection> {
    let position = claim.position;
    let stones =
        line.words.clone().map(|name| free_vertex(claim, line, name)).collect::<Result<Vec<_>, _>>()?;
    let mut owners = claim.worst_owners();
    stones.iter().for_each(|&stone| owners[stone as usize] = claim.winner);
    // The terminals are Maker's, whatever their entries say.
    position.terminals.into_iter().flatten().for_each(|&terminal| owners[terminal as usize] = Side::Maker);
    let is_makers = |edge: usize| position.edges[edge].iter().all(|&end| owners[end as usize] == Side::Maker);
    match (claim.winner, position.merged_along(is_makers).together(position.poles())) {
        (Side::Maker, false) => Err(line.reject("these vertices do not join the terminals")),
        (Side::Breaker, true) => Err(line.reject("these vertices do not separate the terminals")),
        _ => Ok(Lemma { stones: sorted(stones), carrier: Vec::new() }),
    }
}

/// Each prong is a move and an earlier lemma, to which the move adds the last stone. The winner is given the
/// prongs' other stones, and any vertex that all prongs use. So each move of the loser's misses some prong.
fn fork(claim: &Claim, line: &Line, lemmas: &[Lemma]) -> Result<Lemma, Rejection> {
    let words: Vec<&str> = line.words.clone().collect();
    if words.is_empty() || words.len() % 2 == 1 {
        return Err(line.reject("a fork takes pairs of a vertex and the number of a lemma"));
    }
    let (mut stones, mut carrier, mut common) = (Vec::new(), Vec::new(), None::<Vec<u32>>);
    for prong in words.chunks(2) {
        let key = free_vertex(claim, line, prong[0])?;
        let lemma = prong[1].parse().ok().and_then(|number: usize| lemmas.get(number.checked_sub(1)?));
        let lemma = lemma.ok_or_else(|| line.reject(format!("{} is no earlier lemma", quote(prong[1]))))?;
        if !lemma.stones.contains(&key) {
            return Err(line.reject(format!("{} is no stone of lemma {}", quote(prong[0]), prong[1])));
        }
        let used = sorted([&lemma.carrier[..], &[key]].concat());
        common.get_or_insert_with(|| used.clone()).retain(|vertex| used.binary_search(vertex).is_ok());
        stones.extend(lemma.stones.iter().filter(|&&stone| stone != key));
        stones = sorted(stones);
        carrier = sorted([carrier, used].concat());
    }
    Ok(Lemma { stones: sorted([stones, common.unwrap_or_default()].concat()), carrier })
}

fn free_vertex(claim: &Claim, line: &Line, name: &str) -> Result<u32, Rejection> {
    let (position, vertex) = (claim.position, claim.vertex(line, name)?);
    if position.owners[vertex].is_some()
        || position.terminals.iter().any(|side| side.contains(&(vertex as u32)))
    {
        return Err(line.reject(format!("vertex {} is not free", quote(name))));
    }
    Ok(vertex as u32)
}

fn sorted(mut vertices: Vec<u32>) -> Vec<u32> {
    vertices.sort_unstable();
    vertices.dedup();
    vertices
}
