//! The lines of a proof by connections, each with the lemma that the checker will draw from it.

use std::io::{self, Write};

use hashbrown::HashMap;

use super::super::lemmas::Lemma;
use crate::base::Set;
use crate::methods::certificate;
use crate::methods::search::{SearchProof, Win};
use crate::model::{Board, Item, Side};

/// One end of a connection.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    Terminal(u16),
    Cell(u16),
}

pub const TERMINALS: [End; 2] = [End::Terminal(0), End::Terminal(1)];

/// How a line follows from earlier ones, which are given by their indices.
enum Rule {
    Won,
    Chain(usize, usize),
    /// Moves, each with the line whose stones it completes.
    Fork(Box<[(usize, usize)]>),
    Restate(usize),
    Capture(usize),
}

struct Line<const W: usize> {
    ends: [End; 2],
    lemma: Lemma<W>,
    rule: Rule,
}

/// Lines of which no two say the same. Each rule returns the index of the line that it makes or finds.
#[derive(Default)]
pub struct Lines<const W: usize> {
    lines: Vec<Line<W>>,
    indices: HashMap<([End; 2], [[u64; W]; 2]), usize>,
    prongs: usize,
}

impl<const W: usize> Lines<W> {
    pub fn lemma(&self, line: usize) -> Lemma<W> {
        self.lines[line].lemma
    }

    /// The most memory that the lines take, which is while their list and their table grow.
    pub fn bytes(&self) -> usize {
        let entry = size_of::<([End; 2], Lemma<W>, usize)>();
        self.lines.len() * (3 * size_of::<Line<W>>() + 4 * entry) + self.prongs * 2 * size_of::<[usize; 2]>()
    }

    fn add(&mut self, mut ends: [End; 2], stones: Set<W>, carrier: Set<W>, rule: Rule) -> usize {
        ends.sort_unstable();
        let lemma = Lemma { stones, carrier: carrier - stones };
        *self.indices.entry((ends, [lemma.stones.words(), lemma.carrier.words()])).or_insert_with(|| {
            self.prongs += if let Rule::Fork(prongs) = &rule { prongs.len() } else { 0 };
            self.lines.push(Line { ends, lemma, rule });
            self.lines.len() - 1
        })
    }

    pub fn won(&mut self, ends: [End; 2], stones: Set<W>) -> usize {
        self.add(ends, stones, Set::EMPTY, Rule::Won)
    }

    /// Joins two connections at the cell `middle`, which becomes a stone unless it is `fixed`.
    pub fn chain(&mut self, first: usize, middle: usize, second: usize, fixed: Set<W>) -> usize {
        let [a, b] = [first, second].map(|line| &self.lines[line]);
        let ends = [a.ends, b.ends].map(|[x, y]| if x == End::Cell(middle as u16) { y } else { x });
        let stones = a.lemma.stones | b.lemma.stones | (Set::of(middle) - fixed);
        self.add(ends, stones, a.lemma.carrier | b.lemma.carrier, Rule::Chain(first, second))
    }

    pub fn fork(&mut self, prongs: Vec<(usize, usize)>) -> usize {
        let (mut stones, mut carrier, mut common) = (Set::EMPTY, Set::EMPTY, Set::below(64 * W));
        for &(key, line) in &prongs {
            let (key, lemma) = (Set::of(key), self.lemma(line));
            stones |= lemma.stones - key;
            carrier |= lemma.carrier | key;
            common &= lemma.carrier | key;
        }
        self.add(self.lines[prongs[0].1].ends, stones | common, carrier, Rule::Fork(prongs.into()))
    }

    /// Gives a line other stones and another carrier, which leave out dead cells alone.
    pub fn restate(&mut self, line: usize, stones: Set<W>, carrier: Set<W>) -> usize {
        self.add(TERMINALS, stones, carrier, Rule::Restate(line))
    }

    /// Moves a pair from the stones to the carrier, or from the carrier to the loser.
    pub fn capture(&mut self, line: usize, pair: Set<W>) -> usize {
        let Lemma { stones, carrier } = self.lemma(line);
        self.add(TERMINALS, stones - pair, carrier ^ pair, Rule::Capture(line))
    }

    /// The proof of one line. `vertices` has a vertex of each cell in the graph of the side `view`.
    pub fn into_proof(mut self, last: usize, view: Side, vertices: Vec<Option<Item>>) -> ConnectionProof<W> {
        self.lines.truncate(last + 1);
        ConnectionProof { lines: self.lines, view, vertices }
    }
}

pub struct ConnectionProof<const W: usize> {
    /// The last is the conclusion. It need not rest on all the others.
    lines: Vec<Line<W>>,
    view: Side,
    vertices: Vec<Option<Item>>,
}

impl<const W: usize> ConnectionProof<W> {
    /// Numbers from 1 the lines on which the last rests. The others have 0.
    fn line_numbers(&self) -> Vec<usize> {
        let mut numbers = vec![0; self.lines.len()];
        numbers[self.lines.len() - 1] = 1;
        for (index, line) in self.lines.iter().enumerate().rev() {
            match line.rule {
                _ if numbers[index] == 0 => {}
                Rule::Won => {}
                Rule::Chain(first, second) => (numbers[first], numbers[second]) = (1, 1),
                Rule::Fork(ref prongs) => prongs.iter().for_each(|&(_, earlier)| numbers[earlier] = 1),
                Rule::Restate(earlier) | Rule::Capture(earlier) => numbers[earlier] = 1,
            }
        }
        numbers.iter_mut().filter(|number| **number != 0).zip(1..).for_each(|(number, next)| *number = next);
        numbers
    }

    /// Writes a line, given the number of each line and of each cell.
    fn write_line(
        &self,
        text: &mut Vec<u8>,
        line: &Line<W>,
        numbers: &[usize],
        nodes: &[usize],
    ) -> io::Result<()> {
        let node = |end: End| match end {
            End::Terminal(terminal) => usize::from(terminal),
            End::Cell(cell) => nodes[usize::from(cell)],
        };
        let cells = |set: Set<W>| set.into_iter().map(|cell| nodes[cell]);
        match line.rule {
            Rule::Won => {
                write!(text, "won")?;
                spell(text, line.ends.map(node))?;
                spell(text, cells(line.lemma.stones))?;
            }
            Rule::Chain(first, second) => write!(text, "chain {} {}", numbers[first], numbers[second])?,
            Rule::Fork(ref prongs) => {
                write!(text, "fork")?;
                spell(text, prongs.iter().map(|&(key, _)| nodes[key]))?;
                prongs.iter().try_for_each(|&(_, earlier)| write!(text, " {}", numbers[earlier]))?;
            }
            Rule::Restate(earlier) => {
                write!(text, "restate {}", numbers[earlier])?;
                spell(text, cells(line.lemma.stones))?;
                spell(text, cells(line.lemma.carrier))?;
            }
            Rule::Capture(earlier) => {
                write!(text, "capture {}", numbers[earlier])?;
                spell(text, cells(line.lemma.carrier ^ self.lines[earlier].lemma.carrier))?;
            }
        }
        writeln!(text)
    }
}

impl<const W: usize> SearchProof for ConnectionProof<W> {
    fn write(&self, win: &Win, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        let listed: Vec<Item> = self.vertices.iter().flatten().copied().collect();
        let node = |cell: usize| TERMINALS.len() + self.vertices[..cell].iter().flatten().count();
        let (nodes, numbers) = ((0..self.vertices.len()).map(node).collect::<Vec<_>>(), self.line_numbers());
        certificate::write(out, board, win.winner, "connections", |out| {
            if let Some(hex) = board.hex().filter(|_| self.view == Side::Breaker) {
                let grid: Vec<Item> = (0..hex.width * hex.height).map(Item::at).collect();
                let mut rows = grid.chunks(hex.width as usize);
                rows.try_for_each(|row| certificate::write_line(out, board, "row", row))?;
            }
            certificate::write_items(out, board, "cells", &listed)?;
            let mut text = Vec::new();
            for (line, _) in self.lines.iter().zip(&numbers).filter(|&(_, &number)| number != 0) {
                text.clear();
                self.write_line(&mut text, line, &numbers, &nodes)?;
                out.write_all(&text)?;
            }
            Ok(())
        })
    }
}

/// Adds a list of numbers to a line, as one word.
fn spell(text: &mut Vec<u8>, numbers: impl IntoIterator<Item = usize>) -> io::Result<()> {
    let mut numbers = numbers.into_iter().peekable();
    write!(text, "{}", if numbers.peek().is_some() { " " } else { " -" })?;
    numbers.try_for_each(|number| certificate::spell_number(text, number))
}
