//! Proofs that the checker can follow. They use none of the solver's deductions: every move of the loser's
//! that matters is answered, down to a finished path or cut. The solver only says which answer to try.

use std::io::{self, Write};

use super::cells::Stones;
use super::dfpn::Dfpn;
use super::lemmas::{Lemma, Lemmas};
use super::{Halt, carriers};
use crate::base::Set;
use crate::model::Side;

/// The lines of a certificate. Each is a lemma, and the last is the conclusion.
#[derive(Clone, Debug)]
pub struct ForkProof(Vec<ForkLine<u32>>);

#[derive(Clone, Debug)]
enum ForkLine<T> {
    /// These end the game.
    Won(Vec<T>),
    /// Moves, each with the earlier line whose stones it completes.
    Fork(Vec<(T, usize)>),
}

impl ForkProof {
    pub fn write(&self, out: &mut dyn Write, name: &dyn Fn(u32) -> String) -> io::Result<()> {
        for line in &self.0 {
            match line {
                ForkLine::Won(stones) => {
                    write!(out, "won")?;
                    stones.iter().try_for_each(|&stone| write!(out, " {}", name(stone)))?;
                }
                ForkLine::Fork(replies) => {
                    write!(out, "fork")?;
                    replies.iter().try_for_each(|&(key, line)| write!(out, " {} {}", name(key), line + 1))?;
                }
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

/// Proves a win for `winner`, who must have one. `vertices` names the free cells.
pub fn prove<const W: usize>(
    search: Dfpn<W>,
    stones: Stones<W>,
    mover: Side,
    winner: Side,
    vertices: &[u32],
) -> Result<ForkProof, Halt> {
    let lemmas = Lemmas::new(search.analysis.fill_in.graphs[0].near.len());
    let mut prover = Prover { search, winner, lemmas, lines: Vec::new() };
    let last = if mover == winner { prover.attack(stones) } else { prover.defend(stones) }?;
    Ok(prover.extract(last, vertices))
}

/// Each level of its recursion fills a cell, so the depth is at most [`super::MOST_CELLS`].
struct Prover<'a, const W: usize> {
    search: Dfpn<'a, W>,
    winner: Side,
    /// What each line proves.
    lemmas: Lemmas<W>,
    lines: Vec<ForkLine<usize>>,
}

impl<const W: usize> Prover<'_, W> {
    /// Finds a lemma that lacks at most one stone, with the winner to move.
    fn attack(&mut self, stones: Stones<W>) -> Result<usize, Halt> {
        let win = self.search.solve(stones, self.winner).map_err(|unsettled| unsettled.halt)?;
        assert_eq!(win.winner, self.winner, "the solver contradicts itself");
        if let Some(halt) = self.search.halt() {
            return Err(halt);
        }
        let confined = win.confine(&stones, self.search.analysis.fixed);
        self.defend(confined.with(self.winner, win.lemma.stones))
    }

    /// Finds a lemma that lacks no stone, with the loser to move.
    fn defend(&mut self, stones: Stones<W>) -> Result<usize, Halt> {
        let (loser, free) = (self.winner.opponent(), stones.free);
        if let Some(needed) = self.finished(stones.held[self.winner as usize]) {
            return Ok(self.add(
                Lemma { stones: needed, carrier: Set::EMPTY },
                ForkLine::Won(needed.into_iter().collect()),
            ));
        }
        let (mut replies, mut seen) = (Vec::new(), 0);
        loop {
            let first = std::mem::replace(&mut seen, self.lemmas.len());
            let lost = stones.held[loser as usize];
            self.lemmas.find(first, lost, free, |number, lemma| replies.push((lemma.threat(free), number)));
            if let Some(&(_, number)) = replies.iter().find(|(threat, _)| threat.key.is_none()) {
                return Ok(number);
            }
            match replies.iter().fold(free, |open, (threat, _)| open & threat.carrier).first() {
                Some(cell) => self.attack(stones.with(loser, Set::of(cell)))?,
                None => break,
            };
        }
        let threats: Vec<Set<W>> = replies.iter().map(|(threat, _)| threat.carrier).collect();
        let carrier = carriers::narrowest(&threats);
        replies.retain(|(threat, _)| (threat.carrier - carrier).is_empty());
        for index in (0..replies.len()).rev() {
            let spare = replies.swap_remove(index);
            if !replies.iter().fold(free, |open, (threat, _)| open & threat.carrier).is_empty() {
                replies.push(spare);
            }
        }
        Ok(self.fork(replies.iter().filter_map(|&(threat, number)| Some((threat.key?, number))).collect()))
    }

    /// If `own` ends the game, a least part of it that does.
    fn finished(&self, own: Set<W>) -> Option<Set<W>> {
        let (fill_in, fixed) = (&self.search.analysis.fill_in, self.search.analysis.fixed);
        let is_won = |stones: Set<W>| fill_in.is_won(self.winner, stones);
        let spare = |kept: Set<W>, stone: usize| kept - Set::of_if(stone, is_won(kept - Set::of(stone)));
        is_won(own).then(|| (own - fixed).into_iter().fold(own, spare) - fixed)
    }

    /// Adds a fork, with the lemma that the checker will draw from it.
    fn fork(&mut self, replies: Vec<(usize, usize)>) -> usize {
        let (mut stones, mut carrier, mut common) = (Set::EMPTY, Set::EMPTY, Set::below(64 * W));
        for &(key, number) in &replies {
            let (key, lemma) = (Set::of(key), self.lemmas.get(number));
            stones |= lemma.stones - key;
            carrier |= lemma.carrier | key;
            common &= lemma.carrier | key;
        }
        self.add(Lemma { stones: stones | common, carrier }, ForkLine::Fork(replies))
    }

    fn add(&mut self, lemma: Lemma<W>, line: ForkLine<usize>) -> usize {
        let words = match &line {
            ForkLine::Won(stones) => stones.capacity(),
            ForkLine::Fork(replies) => 2 * replies.capacity(),
        };
        // Twice, for the copy that is extracted.
        self.search.reserved += self.lemmas.bytes_each() + 2 * (2 * size_of_val(&line) + 8 * words);
        self.lemmas.add(lemma, 0);
        self.lines.push(line);
        self.lines.len() - 1
    }

    /// The lines that `last` rests on, renumbered and in terms of vertices.
    fn extract(&self, last: usize, vertices: &[u32]) -> ForkProof {
        let mut is_needed = vec![false; last + 1];
        is_needed[last] = true;
        for number in (0..=last).rev() {
            if let (true, ForkLine::Fork(replies)) = (is_needed[number], &self.lines[number]) {
                replies.iter().for_each(|&(_, earlier)| is_needed[earlier] = true);
            }
        }
        let (mut lines, mut numbers) = (Vec::new(), vec![0; last + 1]);
        for number in (0..=last).filter(|&number| is_needed[number]) {
            numbers[number] = lines.len();
            lines.push(match &self.lines[number] {
                ForkLine::Won(stones) => ForkLine::Won(stones.iter().map(|&cell| vertices[cell]).collect()),
                ForkLine::Fork(replies) => ForkLine::Fork(
                    replies.iter().map(|&(key, earlier)| (vertices[key], numbers[earlier])).collect(),
                ),
            });
        }
        ForkProof(lines)
    }
}
