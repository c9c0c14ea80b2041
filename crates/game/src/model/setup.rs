//! The options that describe a position, as every front end and the records take them.

use std::sync::Arc;

use super::board::{Board, Claim, Vertex};
use super::position::Position;
use super::rules::Rules;
use super::side::{BySide, Side};
use crate::base::{Result, bail, counted, error, quote};

/// All that describes a position besides its graph. What is not set is as the board declares it, or else the default
/// of [`Rules`]. An error names the [option](crate::Error::option) that is at fault.
///
/// ```
/// use shannon_game::{Board, Setup, Side};
///
/// let mut setup = Setup::default();
/// setup.set("bias", "2,3")?;
/// setup.first = Some(Side::Breaker);
/// setup.claimed[Side::Maker].push("a1,e1".into());
/// assert_eq!(setup.position(Board::named("tri:5x4")?)?.moves_left(), 3);
/// # Ok::<(), shannon_game::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// What the players claim.
    pub claim: Option<Claim>,
    /// The names of the terminals that Maker starts from.
    pub sources: Vec<String>,
    /// The names of the terminals that Maker must reach.
    pub targets: Vec<String>,
    /// In place of those, the names of [sites](Board::with_sites) that Maker must all join.
    pub connect: Vec<String>,
    /// Whether every vertex is a site.
    pub connect_all: bool,
    /// The moves in a turn of Maker and of Breaker.
    pub bias: Option<(u32, u32)>,
    /// Who moves now.
    pub first: Option<Side>,
    /// The moves that this side has left, if not a whole turn.
    pub moves_left: Option<u32>,
    /// The numbers of [`Rules::with_responses`], in a response game.
    pub response: Option<Vec<u32>>,
    /// Whether Hex's swap rule is on.
    pub swap: bool,
    /// Whether it is the [secure game](Rules::with_secure).
    pub secure: bool,
    /// The items that each side already has, as names or as lists of names with commas between them.
    pub claimed: BySide<Vec<String>>,
}

impl Setup {
    /// Sets an option from its text: `claim`, `bias`, `first`, `moves-left`, `response`, or `rule` to `swap` or `secure`.
    pub fn set(&mut self, option: &str, value: &str) -> Result<()> {
        let moves_left = || {
            let refusal = || error!("the number of moves left {} is no whole number from 1 up", quote(value));
            value.parse().ok().filter(|&count| count > 0).ok_or_else(refusal)
        };
        match (option, value) {
            ("claim", _) => self.claim = Some(value.parse()?),
            ("bias", _) => self.bias = Some(Rules::parse_bias(value)?),
            ("first", _) => self.first = Some(value.parse()?),
            ("moves-left", _) => self.moves_left = Some(moves_left()?),
            ("response", _) => self.response = Some(Rules::parse_response(value)?),
            ("rule", "swap") => self.swap = true,
            ("rule", "secure") => self.secure = true,
            _ => bail!("{} is no option", quote(&format!("{option} {value}"))),
        }
        Ok(())
    }

    /// The options and values from which [`Setup::set`] rebuilds the rules and the turn of a position.
    pub(crate) fn options_of(position: &Position) -> impl Iterator<Item = (&'static str, String)> + use<> {
        let (rules, moves_left) = (position.rules(), position.moves_left());
        let [p, q] = rules.biases().0;
        // With a response or the swap, who was first is itself a rule.
        let first =
            if rules.response().is_some() || rules.has_swap() { rules.first() } else { position.to_move() };
        let is_within_turn = first == position.to_move()
            && (moves_left < rules.bias(first) || rules.is_secure() && first == Side::Maker);
        let options = [
            rules.has_swap().then(|| ("rule", "swap".into())),
            Some(if rules.is_secure() { ("rule", "secure".into()) } else { ("bias", format!("{p},{q}")) }),
            Some(("first", first.as_str().into())),
            is_within_turn.then(|| ("moves-left", moves_left.to_string())),
            rules.response().map(|moves| ("response", with_commas(moves))),
        ];
        options.into_iter().flatten()
    }

    /// Whether it says nothing of the rules or of claimed items, so that a board alone loses nothing of it.
    pub fn is_board_only(&self) -> bool {
        let Setup { claim, sources, targets, connect, connect_all, .. } = Setup::default();
        Setup { claim, sources, targets, connect, connect_all, ..self.clone() } == Setup::default()
    }

    /// The rules.
    pub fn rules(&self) -> Result<Rules> {
        let (p, q) = self.bias.unwrap_or((1, 1));
        let rules = Rules::default().with_bias(p, q)?.with_first(self.first.unwrap_or(Side::Maker));
        let rules = rules.with_swap(self.swap);
        if self.secure {
            return self.check_secure().map(|()| rules.with_secure());
        }
        let Some(response) = &self.response else { return Ok(rules) };
        let (first, length) = (rules.first(), response.len());
        if length > 1 && self.bias.is_some() && rules.bias(first) as usize != length {
            let moves = counted(rules.bias(first) as usize, "move");
            let refusal =
                error!("the response has {length} numbers, but a turn of {first} has up to {moves}");
            return Err(refusal.in_option("response"));
        }
        rules.with_responses(response).map_err(|error| error.in_option("response"))
    }

    /// Refuses the options that the secure game sets itself.
    fn check_secure(&self) -> Result<()> {
        let (option, refusal) = if self.bias.is_some_and(|bias| bias != (1, 1)) {
            ("bias", "the secure game sets its own turns")
        } else if self.response.is_some() {
            ("response", "the secure game sets its own turns")
        } else if self.first == Some(Side::Maker) && self.moves_left.is_none() {
            ("first", "Breaker starts the secure game, unless the moves that Maker has left are given")
        } else {
            return Ok(());
        };
        Err(error!("{refusal}").in_option(option))
    }

    /// The position with every item free, on a board that has its claim and terminals.
    pub fn start(&self, board: impl Into<Arc<Board>>) -> Result<Position> {
        let mut position = Position::new(board, self.rules()?)?;
        position.give_turn_to(self.first.unwrap_or(position.to_move()));
        let position = self.moves_left.into_iter().try_fold(position, Position::with_moves_left);
        position.map_err(|error| error.in_option("moves-left"))
    }

    /// The board with this claim, and these terminals or sites.
    pub fn board(&self, board: Board) -> Result<Board> {
        let board = self.claim.into_iter().fold(board, Board::with_claim);
        self.with_goal(board)
    }

    /// The board with the terminals or the sites that are named. What is not named stays as the board declares it.
    fn with_goal(&self, board: Board) -> Result<Board> {
        let has_terminals = !self.sources.is_empty() || !self.targets.is_empty();
        let sites = match (self.connect_all, &self.connect[..]) {
            (false, []) if !has_terminals => return Ok(board),
            (false, []) => {
                let sources =
                    find(&board, "source", &self.sources)?.unwrap_or_else(|| board.sources().collect());
                let targets =
                    find(&board, "target", &self.targets)?.unwrap_or_else(|| board.targets().collect());
                return board.with_terminals(&sources, &targets);
            }
            _ if has_terminals => Err(error!("sites take the place of a source and a target")),
            (true, [_, ..]) => Err(error!("name some sites or all, but not both")),
            (_, names) => Ok(find(&board, "connect", names)?.unwrap_or_else(|| board.vertices().collect())),
        };
        sites
            .and_then(|sites| board.with_sites(&sites))
            .map_err(|error| error.in_option(self.option_of_sites()))
    }

    fn option_of_sites(&self) -> &'static str {
        if self.connect_all { "connect-all" } else { "connect" }
    }

    /// The position on a board.
    pub fn position(&self, board: Board) -> Result<Position> {
        let mut position = self.start(self.board(board)?)?;
        for (side, name) in self.claims(&position) {
            let claimed = position.item(name).and_then(|item| position.claim(side, item));
            claimed.map_err(|error| error.in_option(side.as_str()))?;
        }
        Ok(position)
    }

    /// Refuses an option that says something else than a saved game, which has reached the position `saved`.
    pub fn check_agrees(&self, saved: &Position) -> Result<()> {
        let (board, rules, to_move) = (saved.board(), saved.rules(), saved.to_move());
        let (asked_for, [p, q]) = (self.with_goal(board.clone())?, rules.biases().0);
        let has_sites = self.connect_all || !self.connect.is_empty();
        let asked = self.bias.map_or(Ok(rules), |(p, q)| rules.with_bias(p, q))?;
        let has_turn =
            |side| side == to_move && self.moves_left.unwrap_or(rules.bias(side)) == saved.moves_left();
        let turn = format!("it is {to_move} to move, with {} left in the turn", saved.moves_left());
        let (option, fact) = if self.claim.is_some_and(|claim| claim != board.claim()) {
            ("claim", format!("the players claim {}", board.claim()))
        } else if has_sites && !board.goal().eq(asked_for.goal()) {
            (self.option_of_sites(), "Maker must join other vertices".into())
        } else if board.has_sites() != asked_for.has_sites() {
            (if self.sources.is_empty() { "target" } else { "source" }, "Maker must join many sites".into())
        } else if !board.sources().eq(asked_for.sources()) {
            ("source", "Maker starts from other vertices".into())
        } else if !board.targets().eq(asked_for.targets()) {
            ("target", "Maker must reach other vertices".into())
        } else if self.response.is_some() && self.response.as_deref() != rules.response() {
            let fact = rules.response().map(|moves| format!("the response is {}", with_commas(moves)));
            ("response", fact.unwrap_or("there is no response".into()))
        } else if self.swap && !rules.has_swap() {
            ("swap", "the swap rule is off (in SGF, RU[swap] turns it on)".into())
        } else if self.secure && !rules.is_secure() {
            ("secure", "it is not the secure game".into())
        } else if asked.biases() != rules.biases() {
            ("bias", format!("the bias is {p},{q}"))
        } else if self.moves_left.is_some_and(|moves_left| moves_left != saved.moves_left()) {
            ("moves-left", turn)
        } else if !self.first.is_none_or(has_turn) {
            ("first", turn)
        } else {
            // `U--V` names a free edge, so it is looked up on the empty board.
            let empty = saved.emptied();
            let lacks =
                |&(side, name): &_| !empty.item(name).is_ok_and(|item| saved.owner(item) == Some(side));
            let Some((side, name)) = self.claims(&empty).into_iter().find(lacks) else { return Ok(()) };
            (side.as_str(), format!("{side} does not have {name}"))
        };
        Err(error!("it contradicts the saved game, where {fact}").in_option(option))
    }

    /// The names of the claimed items, as they are found on the empty board.
    fn claims(&self, empty: &Position) -> Vec<(Side, &str)> {
        let names = |side| self.claimed[side].iter().flat_map(|list| split_items(list, empty));
        Side::BOTH.into_iter().flat_map(|side| names(side).map(move |name| (side, name))).collect()
    }
}

/// The vertices that an option names, unless it names none.
fn find(board: &Board, option: &'static str, names: &[String]) -> Result<Option<Vec<Vertex>>> {
    let found: Result<Vec<Vertex>> = names.iter().map(|name| board.vertex(name)).collect();
    Ok(Some(found.map_err(|error| error.in_option(option))?).filter(|found| !found.is_empty()))
}

fn with_commas(numbers: &[u32]) -> String {
    numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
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
