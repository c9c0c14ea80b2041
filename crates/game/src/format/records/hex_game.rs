//! Replaying the events of an SGF file or a link as a game of Hex: moves, passes, resignations and set-up stones.

use crate::base::{Error, Result, error};
use crate::model::{Board, Game, Hex, Item, Move, Position, Rules, Side};

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Move(Side, Move),
    Resign(Side),
    /// Fills or clears the rectangle between two cells.
    SetUp(Option<Side>, [Item; 2]),
    ToMove(Side),
}

pub(crate) struct Event {
    pub action: Action,
    pub line: usize,
    /// The file's own number for the place.
    pub node: usize,
}

pub(crate) struct Replay {
    pub game: Game,
    /// For each number of moves, the node of the first event after them.
    pub forks: Vec<usize>,
    /// Whether the game holds all that happened.
    pub is_whole: bool,
    /// Whether nobody has resigned since the last move.
    pub is_open_ended: bool,
}

impl Event {
    fn mover(&self) -> Option<Side> {
        match self.action {
            Action::Move(side, _) | Action::Resign(side) => Some(side),
            Action::SetUp(..) | Action::ToMove(_) => None,
        }
    }

    fn is_swap(&self) -> bool {
        matches!(self.action, Action::Move(_, made) if made.is_swap())
    }
}

/// The game starts where stones were last set up. Each kind of thing that it leaves out gets one note.
pub(crate) fn replay(
    board: Board,
    has_swap: bool,
    events: &[Event],
    notes: &mut Vec<String>,
) -> Result<Replay> {
    let hex = board.hex().expect("the board is one of Hex");
    let set_up = events.iter().rposition(|event| matches!(event.action, Action::SetUp(..))).unwrap_or(0);
    let waiting = events[set_up..].iter().take_while(|event| event.mover().is_none()).count();
    let (setup, play) = events.split_at(set_up + waiting);
    let mut left_out = Vec::new();
    let mut leave_out = |event: &Event, what: String| {
        if left_out.iter().all(|(_, known)| *known != what) {
            left_out.push((event.line, what));
        }
    };

    let is_restarted = setup.iter().any(|event| event.mover().is_some());
    if is_restarted {
        leave_out(&events[set_up], "stones are set up in mid-game, so the game starts there".into());
    }
    let told =
        setup.iter().rev().take_while(|event| event.mover().is_none()).find_map(|event| match event.action {
            Action::ToMove(side) => Some(side),
            _ => None,
        });
    let (stones, next) = stones_after(hex, setup)?;
    let first = told.or(play.first().and_then(Event::mover)).unwrap_or(next);
    let is_square = hex.width == hex.height;
    let has_swap = is_square && ((has_swap && !is_restarted) || play.iter().any(Event::is_swap));
    let empty = Position::new(board, Rules::default().with_first(first).with_swap(has_swap))?;
    let mut stones = (0..).zip(stones).filter_map(|(cell, stone)| Some((stone?, Item::at(cell))));
    let mut game = Game::new(stones.try_fold(empty, |start, (side, cell)| start.with_claimed(side, cell))?);

    let (mut forks, mut is_open_ended) = (Vec::new(), true);
    let last_move =
        play.iter().rposition(|event| matches!(event.action, Action::Move(_, made) if made != Move::Pass));
    for (index, event) in play.iter().enumerate() {
        if forks.len() == game.moves().len() {
            forks.push(event.node);
        }
        let (to_move, is_over) = (game.position().to_move(), game.winner().is_some());
        match event.action {
            Action::Resign(side) => {
                leave_out(event, format!("left out {side}'s resignation"));
                is_open_ended = false;
            }
            Action::Move(side, Move::Pass) if side != to_move || is_over => {}
            Action::Move(..) if is_over => {
                leave_out(event, "left out the moves after the end of the game".into())
            }
            Action::Move(_, Move::SwapSides) if !is_square => {
                leave_out(event, "left out the swap, which changes no stone".into())
            }
            Action::Move(_, Move::SwapPieces) if !is_square => return Err(not_square().at_line(event.line)),
            Action::Move(side, made) => {
                game.play_as(side, made).map_err(|error| error.at_line(event.line))?;
                is_open_ended |= made != Move::Pass;
            }
            // Before a move it is no pass, which would excuse a move out of turn.
            Action::ToMove(side) if side != to_move && !is_over && Some(index) > last_move => game.pass()?,
            _ => {}
        }
    }
    notes.extend(left_out.iter().map(|(line, what)| format!("line {line}: {what}")));
    Ok(Replay { game, forks, is_whole: left_out.is_empty(), is_open_ended })
}

/// The stone on each cell, and the colour whose turn follows the last move.
fn stones_after(hex: Hex, events: &[Event]) -> Result<(Vec<Option<Side>>, Side)> {
    let (width, mut next) = (hex.width as usize, Side::Maker);
    let mut stones = vec![None; width * hex.height as usize];
    for event in events {
        match event.action {
            Action::Move(side, Move::SwapSides) => next = side,
            Action::Move(_, Move::SwapPieces) if hex.width != hex.height => {
                return Err(not_square().at_line(event.line));
            }
            Action::Move(side, Move::SwapPieces) => {
                let mirrored = |cell| stones[hex.mirror(cell) as usize].map(Side::opponent);
                (stones, next) = ((0..stones.len() as u32).map(mirrored).collect(), side.opponent());
            }
            Action::Move(side, Move::Claim(cell)) => {
                (stones[cell.index()], next) = (Some(side), side.opponent())
            }
            Action::Move(side, Move::Pass) => next = side.opponent(),
            Action::SetUp(stone, corners) => {
                let between = |[a, b]: [usize; 2]| a.min(b)..=a.max(b);
                let columns = between(corners.map(|cell| cell.index() % width));
                for row in between(corners.map(|cell| cell.index() / width)) {
                    stones[row * width..][columns.clone()].fill(stone);
                }
            }
            Action::Resign(_) | Action::ToMove(_) => {}
        }
    }
    Ok((stones, next))
}

fn not_square() -> Error {
    error!("swap-pieces needs a board with equal sides")
}
