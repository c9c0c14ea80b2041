//! Saved games: the rules and the moves, one to a line, then the graph unless the board has a name.

mod write;

use std::collections::HashSet;

use crate::base::{Error, Limits, MIB, Result, Text, bail, error, quote};
use crate::format::graphs::{Parallel, read_node_link};
use crate::model::{Board, Game, Move, Position, Setup, Side, Syntax};
pub(crate) use write::{rewrite_record, write_record};

/// The first word of every record.
pub(crate) const RECORD_MAGIC: &str = "shannon-record";
/// The most text before the graph. It has room for a move on every edge of the largest board.
const MOST_BYTES: u64 = 768 * MIB;

/// The words of a line, without its comment.
fn words(line: &str) -> Vec<&str> {
    line.split_once('#').map_or(line, |(line, _)| line).split_whitespace().collect()
}

/// What the first pass over the lines finds. Names are looked up in a second, once the board is known.
#[derive(Default)]
struct RecordReader {
    limits: Limits,
    lines: String,
    has_version: bool,
    board: Option<Board>,
    setup: Setup,
    /// The options that were set.
    options: HashSet<String>,
    first_mover: Option<Side>,
    /// The lines that name something, or pass.
    steps: u64,
    graph_has_attributes: bool,
}

pub(crate) fn read_record(text: &mut Text) -> Result<Game> {
    let mut record = RecordReader { limits: text.limits(), ..RecordReader::default() };
    let mut has_ended = false;
    loop {
        let number = text.line();
        let Some(line) = text.first_line()? else {
            let cut_short = error!("the record is cut short: it lacks its last line, \"end\"");
            return if has_ended { record.replay() } else { Err(cut_short.at_line(number - 1)) };
        };
        record.keep(line)?;
        let (words, length) = (words(line), line.len() + 1);
        let (is_blank, is_graph) = (words.is_empty(), words == ["graph"]);
        let step = match words[..] {
            [] => Ok(()),
            _ if has_ended => Err(error!("text follows the end of the record")),
            ["end" | "graph"] => {
                has_ended = true;
                Ok(())
            }
            ref words => record.take(words),
        };
        step.map_err(|error| error.at_line(number))?;
        text.advance(length);
        if is_graph {
            let board = record.read_graph(text)?;
            record.set_board(board).map_err(|error| error.at_line(number))?;
            return record.replay();
        } else if !is_blank {
            text.made_progress();
        }
    }
}

fn twice(what: &str) -> Error {
    error!("the record gives its {what} twice")
}

impl RecordReader {
    fn keep(&mut self, line: &str) -> Result<()> {
        self.limits.with_bytes_up_to(MOST_BYTES).check_bytes((self.lines.len() + line.len()) as u64)?;
        self.lines.extend([line, "\n"]);
        Ok(())
    }

    fn set_board(&mut self, board: Board) -> Result<()> {
        self.board.replace(board).map_or(Ok(()), |_| Err(twice("board")))
    }

    /// In a record each row is one edge, only keys name edges, and the terminals `s` and `t` are ids first.
    fn read_graph(&mut self, text: &mut Text) -> Result<Board> {
        let mut parsed = read_node_link(text, true)?;
        parsed.marks.ids = Default::default();
        Parallel::Keep.apply(&mut parsed, self.limits)?;
        for (side, id) in parsed.terminals.iter_mut().zip(["s", "t"]).filter(|(side, _)| side.is_none()) {
            *side = parsed.listing.ids.find(id).map(|vertex| vec![vertex]);
        }
        self.graph_has_attributes = parsed.left_out.iter().next().is_some();
        parsed.into_board(self.limits)
    }

    fn take(&mut self, words: &[&str]) -> Result<()> {
        match *words {
            [RECORD_MAGIC, "1" | "2" | "3" | "4" | "5"] if !self.has_version => self.has_version = true,
            [RECORD_MAGIC, version] if !self.has_version => {
                let version = quote(version);
                bail!("record version {version} is unknown; this program reads versions 1 to 5");
            }
            _ if !self.has_version => {
                bail!("a record starts with \"{RECORD_MAGIC} 1\"");
            }
            ["board", name] => self.set_board(Board::named_within(name, self.limits)?)?,
            [option @ ("claim" | "rule" | "bias" | "first" | "moves-left" | "response"), ref value @ ..] => {
                self.setup.set(option, &value.join(" "))?;
                if !self.options.insert(option.into()) && option != "rule" {
                    return Err(twice(option));
                }
            }
            ["source" | "target" | "connect", _] => self.steps += 1,
            [keyword @ "pass", side] | [keyword @ ("given" | "move"), side, _, ..] => {
                let side = Some(side.parse()?);
                self.first_mover = self.first_mover.or(side.filter(|_| keyword != "given"));
                self.steps += 1;
            }
            _ => {
                let line = quote(&words.join(" "));
                bail!("{line} is no line of a record; a move is written \"move maker a1\"");
            }
        }
        self.limits.check_rows(0, self.steps)
    }

    /// Gives `take` the words of each line that starts with one of the keywords, and places its errors there.
    fn each_line(&self, keywords: &[&str], mut take: impl FnMut(&[&str]) -> Result<()>) -> Result<()> {
        let is_wanted =
            |line: &str| line.split_whitespace().next().is_some_and(|word| keywords.contains(&word));
        let mut lines = (1..).zip(self.lines.lines()).filter(|(_, line)| is_wanted(line));
        lines.try_for_each(|(number, line)| take(&words(line)).map_err(|error| error.at_line(number)))
    }

    fn start(&mut self) -> Result<Position> {
        let board =
            self.board.take().ok_or_else(|| error!("the record has neither a line \"board\" nor a graph"))?;
        let [sources, targets, sites] = ["source", "target", "connect"].map(|keyword| {
            let mut named = Vec::new();
            self.each_line(&[keyword], |words| {
                board.stored_vertex(words[1]).map(|vertex| named.push(vertex))
            })?;
            Ok::<_, Error>(Some(named).filter(|named| !named.is_empty()))
        });
        let board = match (sources?, targets?, sites?) {
            (None, None, None) => board,
            (None, None, Some(sites)) => board.with_sites(&sites)?,
            (_, _, Some(_)) => bail!("the record has both sites and terminals"),
            (sources, targets, None) => {
                let sources = sources.unwrap_or_else(|| board.sources().collect());
                let targets = targets.unwrap_or_else(|| board.targets().collect());
                board.with_terminals(&sources, &targets)?
            }
        };
        self.setup.first = self.setup.first.or(self.first_mover);
        let mut start = self.setup.position(board)?;
        self.each_line(&["given"], |words| {
            start.claim(words[1].parse()?, start.stored_item(&words[2..].join(" "))?)
        })?;
        Ok(start)
    }

    fn replay(mut self) -> Result<Game> {
        let mut game = Game::new(self.start()?);
        self.each_line(&["move", "pass"], |words| {
            let made = if words[0] == "pass" {
                Move::Pass
            } else {
                game.position().stored_move(&words[2..].join(" "))?
            };
            game.play_as(words[1].parse()?, made)
        })?;
        if !self.lines.contains('#') && !self.graph_has_attributes {
            return Ok(game);
        }
        let syntax = Syntax::Record { graph_has_attributes: self.graph_has_attributes };
        Ok(game.with_original(self.lines, Default::default(), syntax))
    }
}
