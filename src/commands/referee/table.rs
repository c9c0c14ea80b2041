//! One game between two programs. The referee keeps the position, and trusts neither of them.

use std::time::Duration;

use shannon_game::{BySide, Game, Move, Side};

use super::seat::{Asked, Ending, Loss, Seat, Stop, quoted};
use crate::commands::engine::find_move;
use crate::output::printable;

/// A program may take so long to start, however short its time for a move.
const LEAST_TIME_TO_START: Duration = Duration::from_secs(10);

pub struct Table<'a> {
    pub game: Game,
    /// The engine that has each side.
    pub engines: BySide<usize>,
    /// The engine that made each move, from the end of the opening on.
    pub movers: Vec<usize>,
    seats: &'a mut [Seat; 2],
    limit: Duration,
}

impl<'a> Table<'a> {
    /// Each reply may take the `limit`.
    pub fn new(opening: Game, seats: &'a mut [Seat; 2], maker: usize, limit: Duration) -> Table<'a> {
        Table { game: opening, engines: BySide([maker, 1 - maker]), movers: Vec::new(), seats, limit }
    }

    /// Plays to the end, unless Ctrl-C comes first.
    pub fn play(&mut self) -> Option<Loss> {
        let mut state = Side::BOTH.into_iter().try_for_each(|side| self.set_up(side));
        loop {
            state = match state {
                Ok(()) => self.take_move(),
                Err(Stop::Lost(loss)) => return Some(loss),
                Err(Stop::Interrupted) => return None,
            }
        }
    }

    fn seat(&mut self, side: Side) -> &mut Seat {
        &mut self.seats[self.engines[side]]
    }

    fn play_command(&self, side: Side, made: Move) -> String {
        format!("play {} {}", colour(side), printable(&self.game.start().board().item_name(made).to_string()))
    }

    fn set_up(&mut self, side: Side) -> Asked<()> {
        let (start, limit) = (self.game.start(), self.limit);
        let size = start.board().name().and_then(|name| name.hex_size()).map(|[width, height]| {
            if width == height { format!("boardsize {width}") } else { format!("boardsize {width} {height}") }
        });
        let given: Vec<_> =
            start.claimed().map(|(owner, item)| self.play_command(owner, item.into())).collect();
        let moves: Vec<_> = self.game.history().map(|(mover, made)| self.play_command(mover, made)).collect();
        let (seat, time_to_start) = (self.seat(side), limit.max(LEAST_TIME_TO_START));
        if let Some(command) = size {
            // A program for one size need not know the command.
            if let Some(words) =
                seat.ask(&command, time_to_start)?.err().filter(|it| !it.to_lowercase().contains("unknown"))
            {
                return Err(seat.refusal(&command, &words));
            }
        }
        seat.order("clear_board", time_to_start)?;
        // One that has the given items from its own command line refuses them.
        given.iter().try_for_each(|command| seat.ask(command, limit).map(drop))?;
        moves.iter().try_for_each(|command| seat.order(command, limit).map(drop))
    }

    fn take_move(&mut self) -> Asked<()> {
        let (side, limit) = (self.game.position().to_move(), self.limit);
        let name = self.seat(side).order(&format!("genmove {}", colour(side)), limit)?;
        let made = match find_move(self.game.position(), &name) {
            Err(_) if name.eq_ignore_ascii_case("resign") => {
                return Err(self.seat(side).loss(Ending::Resignation));
            }
            // In Hex, two programs could pass for ever.
            Ok(Move::Pass) if !self.game.position().may_pass() => Err("no pass is allowed here".into()),
            found => {
                found.and_then(|made| self.game.play(made).map(|()| made)).map_err(|error| error.to_string())
            }
        };
        let forfeit = |cause| {
            self.seat(side).forfeit(Ending::IllegalMove, format!("it played {}: {cause}", quoted(&name)))
        };
        let made = made.map_err(forfeit)?;
        self.movers.extend((made != Move::Pass).then_some(self.engines[side]));
        if let Some(winner) = self.game.winner() {
            return Err(self.seat(winner.opponent()).loss(Ending::Finished));
        }
        let (command, listener) = (self.play_command(side, made), self.engines[side.opponent()]);
        if made == Move::SwapSides {
            self.engines.0.reverse();
        }
        self.seats[listener].order(&command, limit).map(drop)
    }
}

fn colour(side: Side) -> char {
    if side == Side::Maker { 'b' } else { 'w' }
}
