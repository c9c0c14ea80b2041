//! Proofs for the checker. The prover walks the lemmas that the search has left, from the root down, and repeats
//! the winner's fill-in and H-search at each, to write them down. It searches only where no lemma fits.

mod connections;
mod equivalence;
mod lines;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::analysis::StaticAnalysis;
use super::carriers;
use super::cells::{CellMap, Stones};
use super::dfpn::Dfpn;
use super::fill_in::FillIn;
use super::hsearch::{HSearch, Threat};
use super::lemmas::{Lemma, Lemmas};
use crate::base::Set;
use crate::methods::search::{Engine, Halt, SearchControl, SearchProof};
use crate::model::{Position, Side};
use connections::Tracer;
use equivalence::Equivalences;
use lines::{Lines, TERMINALS};

/// Proves a win for `winner`, who must have one in the position that the `cells` were made for.
pub fn prove<const W: usize>(
    analysis: &mut StaticAnalysis<W>,
    control: &SearchControl,
    cells: &CellMap,
    position: &Position,
    winner: Side,
) -> Result<Arc<dyn SearchProof>, Halt> {
    let fill_in = FillIn::new(cells, position.board(), control.techniques);
    let (equivalences, cost) =
        (Equivalences::new(fill_in, analysis.fixed, winner), Engine::ProofNumbers.cost(cells.items.len()));
    let mut prover = Prover {
        search: Dfpn::new(analysis, control, cost),
        control,
        cost,
        winner,
        equivalences,
        hsearch: HSearch::new(cells.count()),
        lines: Lines::default(),
        proved: Lemmas::new(cells.count()),
    };
    let last = prover.settle(cells.stones(position), position.to_move())?;
    let view = prover.equivalences.view;
    let vertices = (0..cells.count()).map(|cell| cells.vertex(view, cell)).collect();
    Ok(Arc::new(prover.lines.into_proof(last, view, vertices)))
}

/// Each level of its recursion fills a cell, so the depth is at most the number of cells.
struct Prover<'a, const W: usize> {
    search: Dfpn<'a, W>,
    control: &'a SearchControl,
    cost: u64,
    winner: Side,
    equivalences: Equivalences<W>,
    hsearch: HSearch<W>,
    lines: Lines<W>,
    /// The wins that have been proved, each labelled with its line.
    proved: Lemmas<W, usize>,
}

impl<const W: usize> Prover<'_, W> {
    /// Finds a line that fits the position and uses no dead cell. It may lack a stone if the winner is to move.
    fn settle(&mut self, stones: Stones<W>, mover: Side) -> Result<usize, Halt> {
        self.count_position()?;
        let filled = self.equivalences.fill(stones);
        let found = if filled.is_over {
            let Stones { held, free, .. } = filled.stones;
            let all = Set::below(self.equivalences.fill_in.cell_count());
            self.lines.won(TERMINALS, all - free - held[self.winner.opponent()] - self.equivalences.fixed)
        } else if mover == self.winner {
            self.attack(filled.stones)?
        } else {
            self.defend(filled.stones)?
        };
        let unfilled = self.equivalences.unfill(&mut self.lines, found, &filled);
        let line = self.equivalences.shrink(&mut self.lines, unfilled, &stones);
        // A line that is not new has mostly been noted before.
        if self.proved.len().checked_sub(1).is_none_or(|last| self.proved.label(last) < line) {
            self.proved.add(self.lines.lemma(line), line, 0);
        }
        Ok(line)
    }

    /// Finds a line that lacks at most one stone, in the position that was just filled.
    fn attack(&mut self, stones: Stones<W>) -> Result<usize, Halt> {
        let mut proved = Vec::new();
        self.recall(&stones, 0, &mut proved);
        if let Some(&(_, line)) = proved.iter().min_by_key(|(threat, _)| threat.carrier.len()) {
            return Ok(line);
        }
        if let Some(&threat) = self.connections().iter().min_by_key(|threat| threat.carrier.len()) {
            return Ok(self.tracer(&stones).threat(threat));
        }
        let win = self.search.solve(stones, self.winner).map_err(|unsettled| unsettled.halt)?;
        assert_eq!(win.winner, self.winner, "the solver contradicts itself");
        self.follow(win.lemma, &stones)
    }

    /// Finds a line that lacks no stone. The search's lemmas are taken up last, and the strongest first, since the
    /// moves that none of them answers need a proof anyway.
    fn defend(&mut self, stones: Stones<W>) -> Result<usize, Halt> {
        let (free, mut replies, mut seen) = (stones.free, Vec::new(), 0);
        let mut learned = self.learned(&stones);
        loop {
            self.recall(&stones, std::mem::replace(&mut seen, self.proved.len()), &mut replies);
            if let Some(&(_, line)) = replies.iter().find(|(threat, _)| threat.key.is_none()) {
                return Ok(line);
            }
            let mustplay = replies.iter().fold(free, |open, (threat, _)| open & threat.carrier);
            if mustplay.is_empty() {
                break;
            }
            let left = |lemma: &Lemma<W>| lemma.threat(free).carrier & mustplay;
            learned.retain(|lemma| lemma.stones.meets(free) && left(lemma) != mustplay);
            let line = match learned.iter().fold(mustplay, |open, lemma| open & left(lemma)).first() {
                Some(cell) => self.settle(stones.with(self.winner.opponent(), Set::of(cell)), self.winner)?,
                None => {
                    let best = learned.iter().min_by_key(|lemma| left(lemma).len());
                    self.follow(*best.expect("each cell has an answer"), &stones)?
                }
            };
            replies.push((self.lines.lemma(line).threat(free), line));
        }
        let replies = fewest(replies, |(threat, _)| threat.carrier);
        Ok(self.lines.fork(replies.iter().filter_map(|&(threat, line)| Some((threat.key?, line))).collect()))
    }

    /// Proves one of the search's lemmas, which fits this position.
    fn follow(
        &mut self,
        Lemma { stones: own, carrier }: Lemma<W>,
        stones: &Stones<W>,
    ) -> Result<usize, Halt> {
        let lemma = Lemma { stones: own | (carrier - stones.free), carrier: carrier & stones.free };
        self.settle(self.equivalences.confined(lemma, stones), self.winner.opponent())
    }

    /// Adds the threats and lines of the proved wins that fit, from number `first` on.
    fn recall(&self, stones: &Stones<W>, first: usize, found: &mut Vec<(Threat<W>, usize)>) {
        self.proved.find(first, stones.held[self.winner.opponent()], stones.free, |number, lemma| {
            found.push((lemma.threat(stones.free), self.proved.label(number)));
        });
    }

    /// The search's lemmas that fit.
    fn learned(&self, stones: &Stones<W>) -> Vec<Lemma<W>> {
        let (lost, mut found) = (stones.held[self.winner.opponent()], Vec::new());
        self.search.analysis.lemmas[self.winner].find(0, lost, stones.free, |_, &lemma| found.push(lemma));
        found
    }

    /// The threats that H-search finds in the position that was just filled, if the winner has a graph.
    fn connections(&mut self) -> Vec<Threat<W>> {
        let mut threats = Vec::new();
        if self.control.techniques.connections && self.equivalences.view == self.winner {
            self.hsearch.search(&self.equivalences.fill_in.reduced[self.winner], &[], &mut threats);
        }
        threats
    }

    fn tracer(&mut self, stones: &Stones<W>) -> Tracer<'_, W> {
        let Equivalences { ref fill_in, fixed, .. } = self.equivalences;
        let (graph, reduced) = (&fill_in.graphs[self.winner], &fill_in.reduced[self.winner]);
        let (hsearch, own, lines) = (&self.hsearch, stones.held[self.winner], &mut self.lines);
        Tracer { hsearch, graph, reduced, own, fixed, lines, traced: Default::default() }
    }

    /// Obeys the limits. The search's lemmas make way for the proof, which cannot forget.
    fn count_position(&mut self) -> Result<(), Halt> {
        let reserved = self.lines.bytes() + self.proved.bytes();
        let spare = self.control.limits.bytes.checked_sub(reserved).ok_or(Halt::OutOfMemory)?;
        self.search.analysis.templates.0.iter_mut().for_each(|templates| templates.keep_within(spare / 16));
        for lemmas in &mut self.search.analysis.lemmas.0 {
            while lemmas.bytes() > spare / 16 * 7 {
                lemmas.halve();
            }
        }
        self.search.reserved = reserved;
        self.control.positions.fetch_add(1, Relaxed);
        if self.control.should_stop(reserved + self.search.analysis.learned_bytes(), self.cost) {
            Err(Halt::Stopped)
        } else {
            self.search.halt().map_or(Ok(()), Err)
        }
    }
}

/// Given that no cell is used by all the prongs, a few of them with a narrow carrier for which that still holds.
fn fewest<T, const W: usize>(mut prongs: Vec<T>, used: impl Fn(&T) -> Set<W>) -> Vec<T> {
    let carrier = carriers::narrowest(&prongs.iter().map(&used).collect::<Vec<_>>());
    prongs.retain(|prong| used(prong).is_subset(carrier));
    for index in (0..prongs.len()).rev() {
        let spare = prongs.swap_remove(index);
        if !prongs.iter().fold(carrier, |open, prong| open & used(prong)).is_empty() {
            prongs.push(spare);
        }
    }
    prongs
}
