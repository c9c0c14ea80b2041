//! The options that describe a position.

use clap::Args;
use shannon_game::{Board, Game, Position, Rules, Side};

use super::board::{BoardOptions, Opened};
use super::hinted;
use crate::describe;
use crate::exit::{Failure, Result};

#[derive(Args)]
pub struct PositionOptions {
    #[command(flatten)]
    pub board: BoardOptions,
    /// Moves in a turn of Maker and of Breaker [default: 1,1]
    #[arg(long, value_name = "P,Q", value_parser = Rules::parse_bias, help_heading = "Position")]
    bias: Option<(u32, u32)>,
    /// Who moves now, with a whole turn: maker or breaker [default: maker]
    #[arg(long, value_name = "SIDE", value_parser = hinted::<Side>("maker breaker"), hide_possible_values = true, help_heading = "Position")]
    first: Option<Side>,
    /// The response game: the first player takes from 1 edge up to their bias and passes; the other
    /// answers with R moves for each
    #[arg(long, value_name = "R", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Position")]
    response: Option<u32>,
    /// Hex's swap rule: the second player may take over the first stone
    #[arg(long, help_heading = "Position")]
    swap: bool,
    /// Items that Maker already has, comma-separated: names such as e3, or U--V for an edge
    #[arg(long, value_name = "ITEMS", help_heading = "Position")]
    maker: Vec<String>,
    /// Items that Breaker already has
    #[arg(long, value_name = "ITEMS", help_heading = "Position")]
    breaker: Vec<String>,
}

impl PositionOptions {
    /// The position that the options describe, or that a saved game has reached.
    pub fn load(&self) -> Result<Position> {
        match self.board.open()? {
            Opened::Board(board) => self.set_up(*board),
            Opened::Game(game) => self.check_agrees(game.position()).map(|()| game.position().clone()),
        }
    }

    /// The same with its history, for a command that takes its moves from standard input.
    pub fn load_for_play(&self) -> Result<Game> {
        if self.board.is_standard_input() {
            return Err(Failure::Message(
                "the board cannot come from standard input, as the moves do".into(),
            ));
        }
        self.load_game()
    }

    /// A new game from the position that the options describe, or a saved game.
    pub fn load_game(&self) -> Result<Game> {
        self.game_of(self.board.open()?)
    }

    /// The same for a board that is already open.
    pub fn game_of(&self, opened: Opened) -> Result<Game> {
        match opened {
            Opened::Board(board) => self.set_up(*board).map(Game::new),
            Opened::Game(game) => self.check_agrees(game.position()).map(|()| *game),
        }
    }

    /// Whether any option speaks of more than the board.
    pub fn is_set(&self) -> bool {
        self.bias.is_some()
            || self.first.is_some()
            || self.response.is_some()
            || self.swap
            || self.has_claims()
    }

    fn set_up(&self, board: Board) -> Result<Position> {
        let (p, q) = self.bias.unwrap_or((1, 1));
        let rules = Rules::default()
            .with_bias(p, q)?
            .with_first(self.first.unwrap_or(Side::Maker))
            .with_swap(self.swap);
        let rules = self.response.map_or(Ok(rules), |moves| rules.with_response(moves))?;
        let remedy = if board.sources().len() == 0 || board.targets().len() == 0 {
            " with -s NAME and -t NAME"
        } else {
            ""
        };
        let mut position = Position::new(board, rules)
            .map_err(|error| Failure::at(self.board.title(), format_args!("{error}{remedy}")))?;
        for (side, name) in self.claims(&position) {
            let claimed = position.item(name).and_then(|item| position.with_claimed(side, item));
            position = claimed.map_err(|error| Failure::at(format_args!("--{}", side.as_str()), error))?;
        }
        Ok(position)
    }

    fn has_claims(&self) -> bool {
        !self.maker.is_empty() || !self.breaker.is_empty()
    }

    /// The names of the claimed items, as they are found on the empty board.
    fn claims(&self, empty: &Position) -> Vec<(Side, &str)> {
        let sides = [(Side::Maker, &self.maker), (Side::Breaker, &self.breaker)].into_iter();
        let lists = sides.flat_map(|(side, lists)| lists.iter().map(move |list| (side, list)));
        lists
            .flat_map(|(side, list)| split_items(list, empty).into_iter().map(move |name| (side, name)))
            .collect()
    }

    /// Refuses options that say something else than a saved game does.
    fn check_agrees(&self, saved: &Position) -> Result<()> {
        if self.response.is_some_and(|moves| Some(moves) != saved.rules().response()) {
            let response = saved
                .rules()
                .response()
                .map_or("there is no response".into(), |moves| format!("the response is {moves}"));
            return Err(self.board.contradiction("--response", format_args!("{response}")));
        }
        if self.swap && !saved.rules().has_swap() {
            return Err(self
                .board
                .contradiction("--swap", "the swap rule is off (in SGF, RU[swap] turns it on)"));
        }
        // In a response game only the first player's bias counts.
        let in_effect = |rules: Rules| [Side::Maker, Side::Breaker].map(|side| rules.bias(side));
        let [p, q] = in_effect(saved.rules());
        if let Some(bias) = self.bias
            && in_effect(saved.rules().with_bias(bias.0, bias.1)?) != [p, q]
        {
            return Err(self.board.contradiction("--bias", format_args!("the bias is {p},{q}")));
        }
        if self
            .first
            .is_some_and(|first| (first, saved.rules().bias(first)) != (saved.to_move(), saved.moves_left()))
        {
            return Err(self.board.contradiction("--first", format_args!("it is {}", describe::turn(saved))));
        }
        if !self.has_claims() {
            return Ok(());
        }
        // `U--V` names a free edge, so it is looked up on the empty board.
        let empty = Position::new(saved.board().clone(), Rules::default())?;
        let is_saved = |side, name| empty.item(name).is_ok_and(|item| saved.owner(item) == Some(side));
        match self.claims(&empty).into_iter().find(|&(side, name)| !is_saved(side, name)) {
            Some((side, name)) => Err(self
                .board
                .contradiction(&format!("--{}", side.as_str()), format_args!("{side} does not have {name}"))),
            None => Ok(()),
        }
    }
}

/// Splits at commas, but not within a name such as `(0, 1)` or `s--Portland, ME`. An unknown name ends the list.
fn split_items<'a>(mut list: &'a str, empty: &Position) -> Vec<&'a str> {
    const MOST_COMMAS: usize = 20;
    let mut names = Vec::new();
    loop {
        list = list.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
        if list.is_empty() {
            return names;
        }
        let mut ends = list.match_indices(',').map(|(at, _)| at).chain([list.len()]).take(MOST_COMMAS + 1);
        let Some(end) = ends.clone().find(|&end| empty.item(list[..end].trim()).is_ok()) else {
            let is_balanced =
                |&end: &usize| list[..end].matches('(').count() == list[..end].matches(')').count();
            names.push(list[..ends.find(is_balanced).unwrap_or(list.len())].trim());
            return names;
        };
        names.push(list[..end].trim());
        list = &list[end..];
    }
}
