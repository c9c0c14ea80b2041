//! Proof logging: each solved subgame appends a record, and the certificate is the records that the win rests on.
//! Space grows with the subgames solved. A record numbers the items of its carrier in the order of their ranks, so
//! it serves every subgame that has the same key.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::HashMap;

use crate::methods::certificate;
use crate::methods::search::{SearchProof, Win};
use crate::model::Board;

/// A record's place in the log. Records refer only to earlier ones.
pub type RecordId = u64;
/// Stands for no record: the game is won without one.
pub const NO_RECORD: RecordId = 0;
/// The image of a lemma's item that the winner has already.
pub const ABSENT: u16 = 0x3fff;

/// One way to win: claim some items, hold the captures, and follow a record on the `images` of its items.
#[derive(Clone, Debug, Default)]
pub struct ProofStep {
    pub claims: Vec<u16>,
    pub captures: Vec<Vec<u16>>,
    pub record: RecordId,
    pub images: Vec<u16>,
}

impl ProofStep {
    pub fn renumber(&mut self, numbers: &[u16]) {
        let items = self.claims.iter_mut().chain(self.captures.iter_mut().flatten()).chain(&mut self.images);
        items.filter(|item| **item != ABSENT).for_each(|item| *item = numbers[usize::from(*item)]);
    }

    pub fn bytes(&self) -> usize {
        let lists = [&self.claims, &self.images].into_iter().chain(&self.captures);
        size_of::<ProofStep>() + lists.map(|list| 48 + 2 * list.len()).sum::<usize>()
    }
}

/// Why a subgame is won. If the winner moves, `moves` is 0 and there is one step. Otherwise this is a lemma:
/// with so many moves, the loser cannot spoil all the steps.
#[derive(Default)]
pub struct ProofRecord {
    pub moves: usize,
    pub game: Vec<u16>,
    pub steps: Vec<ProofStep>,
}

impl ProofRecord {
    pub fn encode(&self, bytes: &mut Vec<u8>) {
        push_number(bytes, self.moves as u64);
        push_list(bytes, &self.game);
        push_number(bytes, self.steps.len() as u64);
        for step in &self.steps {
            push_list(bytes, &step.claims);
            push_number(bytes, step.captures.len() as u64);
            step.captures.iter().for_each(|group| push_list(bytes, group));
            push_number(bytes, step.record);
            push_list(bytes, &step.images);
        }
    }

    fn decode(mut bytes: &[u8]) -> ProofRecord {
        let bytes = &mut bytes;
        let (moves, game) = (take_number(bytes) as usize, take_list(bytes));
        let steps = (0..take_number(bytes)).map(|_| ProofStep {
            claims: take_list(bytes),
            captures: (0..take_number(bytes)).map(|_| take_list(bytes)).collect(),
            record: take_number(bytes),
            images: take_list(bytes),
        });
        ProofRecord { moves, game, steps: steps.collect() }
    }
}

/// Seven bits a byte, the low ones first.
fn push_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 128 {
        bytes.push(number as u8 | 128);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn push_list(bytes: &mut Vec<u8>, list: &[u16]) {
    push_number(bytes, list.len() as u64);
    list.iter().for_each(|&number| push_number(bytes, number.into()));
}

fn take_number(bytes: &mut &[u8]) -> u64 {
    let (mut number, mut shift) = (0, 0);
    while let Some(&byte) = bytes.split_off_first() {
        number |= u64::from(byte & 127) << shift;
        shift += 7;
        if byte < 128 {
            break;
        }
    }
    number
}

fn take_list(bytes: &mut &[u8]) -> Vec<u16> {
    (0..take_number(bytes)).map(|_| take_number(bytes) as u16).collect()
}

/// Encoded entries, in pages that never move.
#[derive(Default)]
pub struct ProofLog {
    pages: Vec<Vec<u8>>,
}

const PAGE: usize = 1 << 16;

impl ProofLog {
    /// Stores an encoded entry, if `grant` allows the memory.
    pub fn append(&mut self, entry: &[u8], grant: impl FnOnce(usize) -> bool) -> Option<RecordId> {
        if self.pages.last().is_none_or(|page| page.len() + entry.len() > PAGE) {
            let size = entry.len().max(PAGE);
            grant(size).then(|| self.pages.push(Vec::with_capacity(size)))?;
        }
        let (number, page) = (self.pages.len(), self.pages.last_mut()?);
        let record = number * PAGE + page.len();
        page.extend_from_slice(entry);
        Some(record as RecordId)
    }

    fn entry(&self, record: RecordId) -> ProofRecord {
        ProofRecord::decode(&self.pages[record as usize / PAGE - 1][record as usize % PAGE..])
    }

    /// Folds the winner's own turn into a step, so that it leads to a lemma or to the end.
    fn threat(&self, mut step: ProofStep) -> ProofStep {
        let is_turn = |record: RecordId| self.pages[record as usize / PAGE - 1][record as usize % PAGE] == 0;
        if step.record != NO_RECORD && is_turn(step.record) {
            for mut turn in self.entry(step.record).steps {
                turn.renumber(&step.images);
                step.claims.extend(turn.claims);
                step.captures.extend(turn.captures);
                (step.record, step.images) = (turn.record, turn.images);
            }
        }
        step
    }

    fn lemma(&self, record: RecordId) -> ProofRecord {
        let entry = self.entry(record);
        ProofRecord { steps: entry.steps.into_iter().map(|step| self.threat(step)).collect(), ..entry }
    }

    /// Writes the lemmas that `conclusion` needs, each after those that it uses. Returns the number of its own.
    fn write_lemmas(&self, out: &mut dyn Write, conclusion: &ProofStep) -> io::Result<usize> {
        let mut numbers: HashMap<RecordId, usize> = HashMap::from([(NO_RECORD, 0)]);
        let (mut waiting, mut text) = (Vec::new(), Vec::new());
        if conclusion.record != NO_RECORD {
            waiting.push((conclusion.record, self.lemma(conclusion.record), 0));
        }
        while let Some((record, lemma, ready)) = waiting.last_mut() {
            if let Some(&ProofStep { record, .. }) = lemma.steps.get(*ready) {
                *ready += 1;
                if !numbers.contains_key(&record) {
                    waiting.push((record, self.lemma(record), 0));
                }
                continue;
            }
            text.clear();
            write!(text, "lemma {} ", lemma.moves)?;
            spell(&mut text, &lemma.game)?;
            text.push(b'\n');
            for step in &lemma.steps {
                write_step(&mut text, "threat", step, numbers[&step.record])?;
            }
            out.write_all(&text)?;
            numbers.insert(*record, numbers.len());
            waiting.pop();
        }
        Ok(numbers[&conclusion.record])
    }
}

/// A win's proof. Its conclusion numbers the items of the carrier.
pub struct LemmaProof {
    pub log: Arc<Mutex<ProofLog>>,
    pub conclusion: ProofStep,
}

impl SearchProof for LemmaProof {
    fn write(&self, win: &Win, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        let log = self.log.lock().unwrap_or_else(PoisonError::into_inner);
        let (conclusion, mut text) = (log.threat(self.conclusion.clone()), Vec::new());
        certificate::write(out, board, win.winner, "lemmas", |out| {
            write_step(&mut text, "conclusion", &conclusion, log.write_lemmas(out, &conclusion)?)?;
            certificate::write_items(out, board, "items", &win.carrier)?;
            out.write_all(&text)
        })
    }
}

fn write_step(text: &mut Vec<u8>, keyword: &str, step: &ProofStep, lemma: usize) -> io::Result<()> {
    write!(text, "{keyword} ")?;
    spell(text, &step.claims)?;
    for group in &step.captures {
        text.extend(b" +");
        spell(text, group)?;
    }
    if step.record != NO_RECORD {
        write!(text, " {lemma} ")?;
        spell(text, &step.images)?;
    }
    writeln!(text)
}

/// A list of numbers as one word, with a letter for each.
fn spell(text: &mut Vec<u8>, numbers: &[u16]) -> io::Result<()> {
    if numbers.is_empty() {
        text.push(b'-');
    }
    for &number in numbers {
        if number == ABSENT {
            text.push(b'_');
            continue;
        }
        certificate::spell_number(text, number.into())?;
    }
    Ok(())
}
