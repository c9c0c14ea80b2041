//! Virtual connections: proofs for the vertex game on any graph, by the rules of H-search and of fill-in.
//!
//! Each line is a lemma with two *ends*, and two disjoint sets of free cells. If the winner has the *stones*, and
//! the loser has nothing in the *carrier*, then the winner joins the ends, moving second at one move a turn. A
//! winner who is not the [joiner](graph) separates them. The owners of the ends themselves do not matter.
//!
//! Further cells never hurt their owner, so a lemma also holds with more stones, or with more moves for the
//! winner. A lemma has a fixed size, and a reduced graph costs at most a step for each pair of the 514 nodes.

mod dual;
mod graph;
mod nodes;
#[cfg(test)]
mod tests;

use crate::lemmas::read_numbers;
use crate::text::{Line, Lines, quote};
use crate::{Claim, Rejection};
use graph::Graph;
use nodes::Nodes;

const TERMINALS: [usize; 2] = [0, 1];

#[derive(Clone, Copy)]
struct Lemma {
    /// The lesser comes first.
    ends: [usize; 2],
    stones: Nodes,
    carrier: Nodes,
}

struct Checker {
    graph: Graph,
    lemmas: Vec<Lemma>,
}

pub fn check(claim: &Claim, lines: &mut Lines) -> Result<(), Rejection> {
    let (winner, loser) = (claim.winner, claim.winner.opponent());
    if claim.position.bias[loser as usize] != 1 {
        return Err(claim.reject(format!("connections need {loser:?} to have one move a turn")));
    }
    let (mut rows, mut cells, mut next) = (Vec::new(), Vec::new(), lines.next_step()?);
    while let Some(line) = next.take_if(|line| ["row", "cells"].contains(&line.keyword)) {
        if line.keyword == "row" { &mut rows } else { &mut cells }.push(line);
        next = lines.next_step()?;
    }
    let mut checker = Checker { graph: Graph::new(claim, &rows, &cells)?, lemmas: Vec::new() };
    let mut last_line = claim.line;
    while let Some(line) = next {
        checker.add(&line)?;
        (last_line, next) = (line.number, lines.next_step()?);
    }
    let fault = |reason: String| Err(Rejection::new(last_line, reason));
    let Some(last) = checker.lemmas.last() else { return fault("the proof is empty".into()) };
    let (needs, has) = (last.stones.iter().count(), claim.moves_now() as usize);
    if last.ends != TERMINALS {
        fault("the last lemma is not about the terminals".into())
    } else if needs > has {
        fault(format!("the last lemma needs more stones than {winner:?} can claim now: {needs}, not {has}"))
    } else {
        Ok(())
    }
}

impl Checker {
    fn add(&mut self, line: &Line) -> Result<(), Rejection> {
        let words: Vec<&str> = line.words.clone().collect();
        let (lemma, cells) = (|word| self.lemma(line, word), |word| self.cells(line, word));
        let lemma = match (line.keyword, &words[..]) {
            ("won", &[ends, stones]) => self.won(self.pair(line, ends)?, cells(stones)?),
            ("chain", &[first, second]) => self.chain(lemma(first)?, lemma(second)?),
            ("fork", &[moves, ref lemmas @ ..]) => {
                let lemmas = lemmas.iter().map(|word| lemma(word)).collect::<Result<Vec<_>, _>>()?;
                fork(&self.nodes(line, moves)?, &lemmas)
            }
            ("restate", &[old, stones, carrier]) => {
                self.restate(lemma(old)?, cells(stones)?, cells(carrier)?)
            }
            ("capture", &[old, pair]) => self.capture(lemma(old)?, self.pair(line, pair)?),
            ("won" | "chain" | "fork" | "restate" | "capture", _) => Err("it has too few words, or too many"),
            _ => return Err(line.unexpected("won, chain, fork, restate, capture or end")),
        };
        let Lemma { mut ends, stones, carrier } = lemma.map_err(|fault| line.reject(fault))?;
        ends.sort_unstable();
        self.lemmas.push(Lemma { ends, stones, carrier: carrier - stones });
        Ok(())
    }

    /// The stones do it by themselves.
    fn won(&self, ends: [usize; 2], stones: Nodes) -> Result<Lemma, &'static str> {
        match (self.graph.is_won(ends, stones), self.graph.winner_joins) {
            (true, _) => Ok(Lemma { ends, stones, carrier: Nodes::default() }),
            (false, true) => Err("these stones do not join the ends"),
            (false, false) => Err("these stones do not separate the ends"),
        }
    }

    /// The AND rule. The winner has the common end, and answers a move in either carrier within that carrier.
    fn chain(&self, first: &Lemma, second: &Lemma) -> Result<Lemma, &'static str> {
        let middle = first.ends.into_iter().find(|end| second.ends.contains(end));
        let middle = middle.ok_or("the lemmas have no common end")?;
        if !self.graph.winner_joins {
            return Err("a chain is no proof of a cut");
        } else if !(first.carrier & second.carrier).is_empty() {
            return Err("the carriers overlap");
        }
        Ok(Lemma {
            ends: [first.ends, second.ends].map(|[x, y]| if x == middle { y } else { x }),
            stones: first.stones | second.stones | (Nodes::of([middle]) & self.graph.free),
            carrier: first.carrier | second.carrier,
        })
    }

    /// The old lemma still holds if the winner is also given all of its cells that are not in the new carrier.
    /// If the new stones alone leave the same reduced graph, then they leave the same game.
    fn restate(&self, old: &Lemma, stones: Nodes, carrier: Nodes) -> Result<Lemma, &'static str> {
        let all = old.stones | old.carrier | stones;
        if old.ends != TERMINALS {
            Err("the lemma is not about the terminals")
        } else if !((old.stones | stones) & carrier).is_empty() {
            Err("the carrier holds a stone")
        } else if self.graph.reduced(all, carrier) != self.graph.reduced(stones, carrier) {
            Err("the cells that it leaves out are not dead")
        } else {
            Ok(Lemma { ends: TERMINALS, stones, carrier })
        }
    }

    /// A side captures two free cells if one of them each leaves the same reduced graph as both for that side.
    /// It answers a move in one with the other, so the game has the same winner as if it had both. Two stones
    /// that the winner would capture join the carrier, and two cells that the loser captures leave it.
    fn capture(&self, old: &Lemma, cells: [usize; 2]) -> Result<Lemma, &'static str> {
        let pair = Nodes::of(cells);
        let carrier = match [old.stones, old.carrier].map(|set| cells[0] != cells[1] && set & pair == pair) {
            _ if old.ends != TERMINALS => return Err("the lemma is not about the terminals"),
            [true, _] => old.carrier | pair,
            [_, true] => old.carrier - pair,
            _ => return Err("a capture takes two stones, or two cells of the carrier"),
        };
        let (stones, rest) = (old.stones - pair, old.carrier - pair);
        let captured = self.graph.reduced(old.stones, rest);
        if cells.iter().any(|&cell| self.graph.reduced(stones | Nodes::of([cell]), rest) != captured) {
            return Err("these cells do not kill each other");
        }
        Ok(Lemma { ends: TERMINALS, stones, carrier })
    }

    fn lemma(&self, line: &Line, word: &str) -> Result<&Lemma, Rejection> {
        let lemma = word.parse().ok().and_then(|number: usize| self.lemmas.get(number.checked_sub(1)?));
        lemma.ok_or_else(|| line.reject(format!("{} is no earlier lemma", quote(word))))
    }

    fn nodes(&self, line: &Line, word: &str) -> Result<Vec<usize>, Rejection> {
        let mut numbers = Vec::new();
        read_numbers(line, word, &mut numbers)?;
        if numbers.iter().any(|&node| usize::from(node) >= self.graph.node_count()) {
            return Err(line.reject(format!("{} names a cell that is not listed", quote(word))));
        }
        Ok(numbers.into_iter().map(usize::from).collect())
    }

    fn pair(&self, line: &Line, word: &str) -> Result<[usize; 2], Rejection> {
        self.nodes(line, word)?.try_into().map_err(|_| line.reject(format!("{} is no pair", quote(word))))
    }

    fn cells(&self, line: &Line, word: &str) -> Result<Nodes, Rejection> {
        let cells = Some(Nodes::of(self.nodes(line, word)?)).filter(|&set| set & self.graph.free == set);
        cells.ok_or_else(|| line.reject(format!("{} names a vertex that is not free", quote(word))))
    }
}

/// The OR rule. Each prong is a move and a lemma, to which the move adds the last stone. The winner is given the
/// prongs' other stones, and any cell that all prongs use. So each move of the loser's misses some prong.
fn fork(moves: &[usize], lemmas: &[&Lemma]) -> Result<Lemma, &'static str> {
    let first = lemmas.first().filter(|_| moves.len() == lemmas.len());
    let first = first.ok_or("a fork takes some moves, and a lemma for each")?;
    let (mut stones, mut carrier, mut common) =
        (Nodes::default(), Nodes::default(), first.stones | first.carrier);
    for (&key, lemma) in moves.iter().zip(lemmas) {
        if lemma.ends != first.ends {
            return Err("the lemmas have different ends");
        } else if !lemma.stones.has(key) {
            return Err("a move is no stone of its lemma");
        }
        let (key, used) = (Nodes::of([key]), lemma.carrier | Nodes::of([key]));
        (stones, carrier, common) = (stones | (lemma.stones - key), carrier | used, common & used);
    }
    Ok(Lemma { ends: first.ends, stones: stones | common, carrier })
}
