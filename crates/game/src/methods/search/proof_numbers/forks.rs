//! Proof trees for the checker, with equal subproofs shared. They use none of the search's deductions: every move
//! of the loser's that matters is answered, down to a finished path or cut. Each answer costs a search, and each
//! bridge may double the proof.

use std::io::{self, Write};
use std::sync::Arc;

use super::carriers;
use super::cells::Stones;
use super::dfpn::Dfpn;
use super::lemmas::{Lemma, Lemmas};
use crate::base::Set;
use crate::methods::certificate;
use crate::methods::search::{Halt, SearchProof, Win};
use crate::model::{Board, Item, Side};

struct ForkProof {
    /// Each is a lemma, and the last is the conclusion. It need not rest on all the others.
    lines: Vec<ForkLine>,
    /// The vertex of each free cell.
    items: Vec<Item>,
}

enum ForkLine {
    /// These stones end the game.
    Won(Vec<usize>),
    /// Moves, each with the earlier line whose stones it completes.
    Fork(Vec<(usize, usize)>),
}

impl SearchProof for ForkProof {
    fn write(&self, win: &Win, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        let (mut is_needed, mut numbers) = (vec![false; self.lines.len()], vec![0; self.lines.len()]);
        is_needed[self.lines.len() - 1] = true;
        for (index, line) in self.lines.iter().enumerate().rev() {
            if let (true, ForkLine::Fork(replies)) = (is_needed[index], line) {
                replies.iter().for_each(|&(_, earlier)| is_needed[earlier] = true);
            }
        }
        let name = |cell: usize| board.item_name(self.items[cell]);
        certificate::write(out, board, win.winner, "forks", |out| {
            for (number, index) in (1usize..).zip((0..self.lines.len()).filter(|&index| is_needed[index])) {
                numbers[index] = number;
                match &self.lines[index] {
                    ForkLine::Won(stones) => {
                        write!(out, "won")?;
                        stones.iter().try_for_each(|&stone| write!(out, " {}", name(stone)))?;
                    }
                    ForkLine::Fork(replies) => {
                        write!(out, "fork")?;
                        replies
                            .iter()
                            .try_for_each(|&(key, at)| write!(out, " {} {}", name(key), numbers[at]))?;
                    }
                }
                writeln!(out)?;
            }
            Ok(())
        })
    }
}

/// Proves a win for `winner`, who must have one. `items` names the free cells.
pub fn prove<const W: usize>(
    search: Dfpn<W>,
    stones: Stones<W>,
    mover: Side,
    winner: Side,
    items: &[Item],
) -> Result<Arc<dyn SearchProof>, Halt> {
    let lemmas = Lemmas::new(search.analysis.fill_in.cell_count());
    let mut prover = Prover { search, winner, lemmas, lines: Vec::new() };
    let last = if mover == winner { prover.attack(stones) } else { prover.defend(stones) }?;
    prover.lines.truncate(last + 1);
    Ok(Arc::new(ForkProof { lines: prover.lines, items: items.to_vec() }))
}

/// Each level of its recursion fills a cell, so the depth is at most the number of cells.
struct Prover<'a, const W: usize> {
    search: Dfpn<'a, W>,
    winner: Side,
    /// What each line proves.
    lemmas: Lemmas<W>,
    lines: Vec<ForkLine>,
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
        if let Some(needed) = self.finished(stones.held[self.winner]) {
            let line = ForkLine::Won(needed.into_iter().collect());
            return Ok(self.add(Lemma { stones: needed, carrier: Set::EMPTY }, line));
        }
        let (mut replies, mut seen) = (Vec::new(), 0);
        loop {
            let first = std::mem::replace(&mut seen, self.lemmas.len());
            let lost = stones.held[loser];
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
        replies.retain(|(threat, _)| threat.carrier.is_subset(carrier));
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

    fn add(&mut self, lemma: Lemma<W>, line: ForkLine) -> usize {
        let words = match &line {
            ForkLine::Won(stones) => stones.capacity(),
            ForkLine::Fork(replies) => 2 * replies.capacity(),
        };
        // Twice, for the lists' room to grow and the allocator's share.
        self.search.reserved += self.lemmas.bytes_each() + 2 * (2 * size_of_val(&line) + 8 * words);
        self.lemmas.add(lemma, 0);
        self.lines.push(line);
        self.lines.len() - 1
    }
}
