//! Saved games: the rules and the moves, one to a line, then the graph unless the board has a name.

use std::io::{self, BufWriter, Write};

use super::Parallel;
use super::json::{self, NodeLink};
use super::text::Text;
use crate::board::{Board, Claim, Vertex};
use crate::error::{Error, Result, quote};
use crate::game::Game;
use crate::graph::check_size;
use crate::position::Position;
use crate::rules::{Rules, Side};

/// The first word of every record.
pub(super) const MAGIC: &str = "shannon-record";
const TERMINAL_KEYWORDS: [&str; 2] = ["source", "target"];

pub(super) fn write(game: &Game, out: impl Write) -> io::Result<()> {
    let (start, mut out) = (game.start(), BufWriter::with_capacity(1 << 16, out));
    let (board, rules) = (start.board(), start.rules());
    writeln!(out, "{MAGIC} 1")?;
    if let Some(name) = board.family_name() {
        writeln!(out, "board {name}")?;
        if board.name().is_none() {
            writeln!(out, "claim {}", board.claim())?;
            for (keyword, side) in TERMINAL_KEYWORDS.iter().zip(board.terminals()) {
                side.iter()
                    .try_for_each(|&vertex| writeln!(out, "{keyword} {}", board.vertex_id(Vertex(vertex))))?;
            }
        }
    }
    if rules.has_swap() {
        writeln!(out, "rule swap")?;
    }
    writeln!(out, "bias {},{}", rules.bias(Side::Maker), rules.bias(Side::Breaker))?;
    writeln!(out, "first {}", rules.first().as_str())?;
    rules.response().map_or(Ok(()), |moves| writeln!(out, "response {moves}"))?;
    let given = board.items().filter_map(|item| Some(("given", (start.owner(item)?, Some(item)))));
    for (keyword, (side, item)) in given.chain(game.moves_and_passes().map(|step| ("move", step))) {
        match item {
            Some(item) => writeln!(out, "{keyword} {} {}", side.as_str(), board.item_name(item))?,
            None => writeln!(out, "pass {}", side.as_str())?,
        }
    }
    if board.family_name().is_some() {
        writeln!(out, "end")?;
    } else {
        writeln!(out, "graph")?;
        NodeLink(board).write(&mut out)?;
    }
    out.flush()
}

/// A name that can be looked up only once the board is known.
struct Mention {
    name: String,
    line: usize,
}

#[derive(Default)]
struct Record {
    has_version: bool,
    board: Option<Board>,
    terminals: [Vec<Mention>; 2],
    claim: Option<Claim>,
    has_swap: bool,
    bias: Option<(u32, u32)>,
    first: Option<Side>,
    response: Option<u32>,
    given: Vec<(Side, Mention)>,
    /// A pass mentions the empty name.
    moves: Vec<(Side, Mention)>,
}

pub(super) fn read(text: &mut Text) -> Result<Game> {
    let mut record = Record::default();
    let mut has_ended = false;
    loop {
        let number = text.line();
        let Some((line, _)) = text.lines()?.split_once('\n') else {
            let cut_short = Error::new("the record is cut short: it lacks its last line, \"end\"");
            return if has_ended { record.replay() } else { Err(cut_short.at_line(number - 1)) };
        };
        let line = line.to_owned();
        text.advance(line.len() + 1);
        let step = match line
            .split_once('#')
            .map_or(&*line, |(line, _)| line)
            .split_whitespace()
            .collect::<Vec<_>>()[..]
        {
            [] => continue,
            _ if has_ended => Err(Error::new("text follows the end of the record")),
            ["end"] => {
                has_ended = true;
                Ok(())
            }
            ["graph"] => {
                let board = board_of(text)?;
                return set_once(&mut record.board, "board", board)
                    .map_err(|error| error.at_line(number))
                    .and_then(|()| record.replay());
            }
            ref words => record.take(words, number),
        };
        step.map_err(|error| error.at_line(number))?;
        text.made_progress();
    }
}

/// In a record each row is one edge, only keys name edges, and the terminals `s` and `t` are ids first.
fn board_of(text: &mut Text) -> Result<Board> {
    let mut parsed = json::read_objects(text, true)?;
    parsed.marks.ids = Default::default();
    Parallel::Keep.apply(&mut parsed)?;
    for (side, id) in parsed.terminals.iter_mut().zip(["s", "t"]).filter(|(side, _)| side.is_none()) {
        *side = parsed.listing.ids.find(id).map(|vertex| vec![vertex]);
    }
    parsed.into_board()
}

fn set_once<T>(field: &mut Option<T>, name: &str, value: T) -> Result<()> {
    field.replace(value).map_or(Ok(()), |_| Err(Error::new(format!("the record gives its {name} twice"))))
}

impl Record {
    fn take(&mut self, words: &[&str], line: usize) -> Result<()> {
        let mention = |name: &[&str]| Mention { name: name.join(" "), line };
        match *words {
            [MAGIC, "1"] if !self.has_version => self.has_version = true,
            [MAGIC, version] if !self.has_version => {
                return Err(Error::new(format!(
                    "record version {} is unknown; this program reads version 1",
                    quote(version)
                )));
            }
            _ if !self.has_version => return Err(Error::new(format!("a record starts with \"{MAGIC} 1\""))),
            ["board", name] => set_once(&mut self.board, "board", Board::named(name)?)?,
            ["claim", claim] => set_once(&mut self.claim, "claim", claim.parse()?)?,
            ["rule", "swap"] => self.has_swap = true,
            ["source", name] => self.terminals[0].push(mention(&[name])),
            ["target", name] => self.terminals[1].push(mention(&[name])),
            ["bias", ref bias @ ..] => set_once(&mut self.bias, "bias", Rules::parse_bias(&bias.join(" "))?)?,
            ["first", side] => set_once(&mut self.first, "first player", side.parse()?)?,
            ["response", moves] => {
                let count = moves.parse().ok().filter(|&count| count > 0);
                let refusal =
                    || Error::new(format!("the response {} is no whole number from 1 up", quote(moves)));
                set_once(&mut self.response, "response", count.ok_or_else(refusal)?)?
            }
            ["pass", side] => self.moves.push((side.parse()?, mention(&[]))),
            ["given", side, ref item @ ..] if !item.is_empty() => {
                self.given.push((side.parse()?, mention(item)))
            }
            ["move", side, ref item @ ..] if !item.is_empty() => {
                self.moves.push((side.parse()?, mention(item)))
            }
            _ => {
                let line = quote(&words.join(" "));
                return Err(Error::new(format!(
                    "{line} is no line of a record; a move is written \"move maker a1\""
                )));
            }
        }
        let count = self.terminals.iter().map(Vec::len).sum::<usize>() + self.given.len() + self.moves.len();
        check_size(0, count as u64)
    }

    fn replay(self) -> Result<Game> {
        let board =
            self.board.ok_or_else(|| Error::new("the record has neither a line \"board\" nor a graph"))?;
        let [sources, targets] = [0, 1].map(|side| match &self.terminals[side][..] {
            [] => Ok(board.terminals()[side].iter().copied().map(Vertex).collect()),
            named => named
                .iter()
                .map(|at| board.stored_vertex(&at.name).map_err(|error| error.at_line(at.line)))
                .collect::<Result<Vec<_>>>(),
        });
        let (p, q) = self.bias.unwrap_or((1, 1));
        let first = self.first.or(self.moves.first().map(|&(side, _)| side)).unwrap_or(Side::Maker);
        let rules = Rules::default().with_bias(p, q)?.with_first(first).with_swap(self.has_swap);
        let board = self.claim.into_iter().fold(board, Board::with_claim);
        let rules = self.response.map_or(Ok(rules), |moves| rules.with_response(moves))?;
        let mut start = Position::new(board.with_terminals(&sources?, &targets?)?, rules)?;
        for (side, at) in self.given {
            let item = start.stored_item(&at.name);
            start = item
                .and_then(|item| start.with_claimed(side, item))
                .map_err(|error| error.at_line(at.line))?;
        }
        let mut game = Game::new(start);
        for (side, at) in self.moves {
            let played = match at.name.as_str() {
                "" if side != game.position().to_move() => {
                    Err(Error::new(format!("{side} passes out of turn")))
                }
                "" => game.pass(),
                name => game.position().stored_item(name).and_then(|item| game.play_as(side, item)),
            };
            played.map_err(|error| error.at_line(at.line))?;
        }
        Ok(game)
    }
}
