//! Whether a side can force a win within so many turns: a depth-first search of single moves.
//!
//! The attacker tries only items of a path or cut that he can still complete in time. The defender first wastes a move.
//! If that loses, so does every move outside the win's carrier, and each further win narrows the rest.

use std::rc::Rc;

use hashbrown::HashMap;

use super::limits::{Halt, SearchControl, SearchLimits};
use super::live::live_part;
use crate::methods::lehman::Analysis;
use crate::methods::paths::{Routes, fewest_to_win};
use crate::methods::steiner;
use crate::model::{Claim, Item, Minor, Move, Outcome, Position, Side};

/// The most moves in one line of play, which bounds the recursion.
const MOST_MOVES: usize = 1000;
/// The stop callback is asked whenever so many items have been looked at.
const BETWEEN_LOOKS: usize = 20_000;
/// What a position costs besides its items, counted in items.
const OVERHEAD: usize = 25;

/// A forced win.
#[derive(Debug)]
pub struct Line {
    /// The attacker's moves in this turn, if it is his.
    pub turn: Vec<Move>,
    /// He needs no other free items, and these are in file order.
    carrier: Vec<Item>,
}

#[derive(Clone, Debug)]
pub enum Verdict {
    Wins(Rc<Line>),
    /// With the move that holds out, if the defender is to move and not every move does.
    Holds(Option<Move>),
}

impl Verdict {
    pub fn line(self) -> Option<Rc<Line>> {
        if let Verdict::Wins(line) = self { Some(line) } else { None }
    }
}

type Searched = Result<Verdict, Halt>;
/// The claims; and the attacker's turns, the moves left in this turn, and whether it is his.
type Key = (Vec<(Item, bool)>, [u32; 3]);

/// Searches for the wins of one side, from one position. The board is finite, and the game not the secure game.
pub struct Horizon<'a> {
    attacker: Side,
    position: Position,
    routes: Option<Routes<'a>>,
    control: SearchControl,
    /// The items that have been looked at, and the most that may be.
    steps: usize,
    most_steps: usize,
    /// The claims since the start, in order of their items.
    claims: Vec<(Item, bool)>,
    depth: usize,
    known: HashMap<Key, Verdict>,
    bytes: usize,
    /// How often each item has decided a position. These are tried first.
    history: HashMap<Item, u32>,
}

impl<'a> Horizon<'a> {
    pub fn new(position: &'a Position, attacker: Side, limits: SearchLimits) -> Horizon<'a> {
        let (claims, known, history) = Default::default();
        Horizon {
            attacker,
            position: position.clone(),
            routes: Routes::of(position.board(), attacker),
            control: SearchControl::new(limits, false),
            steps: 0,
            most_steps: usize::MAX,
            claims,
            depth: 0,
            known,
            bytes: 0,
            history,
        }
    }

    /// Gives up once about so many items have been looked at, in all positions together.
    pub fn with_effort(self, most_steps: usize) -> Horizon<'a> {
        Horizon { most_steps, ..self }
    }

    pub fn positions(&self) -> u64 {
        self.control.positions()
    }

    /// Whether the attacker wins within so many of his turns, of which one under way is the first.
    /// The game must not be over.
    pub fn within(&mut self, turns: u32) -> Searched {
        if turns == 0 {
            return Ok(Verdict::Holds(None));
        } else if self.position.swapper().is_some() {
            return self.before_swap(turns);
        }
        self.count_position()?;
        let is_attackers = self.position.to_move() == self.attacker;
        let key = (self.claims.clone(), [turns, self.position.moves_left(), is_attackers.into()]);
        if let Some(verdict) = self.known.get(&key) {
            return Ok(verdict.clone());
        }
        let verdict = if is_attackers { self.attack(turns) } else { self.defend(turns) }?;
        let carrier = verdict.clone().line().map_or(0, |line| 100 + size_of_val(&line.carrier[..]));
        // The table may have twice the room that it needs, and once more while it grows.
        self.bytes += 3 * (size_of_val(&key) + size_of::<Verdict>()) + size_of_val(&key.0[..]) + 16 + carrier;
        if self.bytes > self.control.limits.bytes {
            (self.known, self.bytes) = (HashMap::new(), 0);
        }
        self.known.insert(key, verdict.clone());
        Ok(verdict)
    }

    /// The same after a move.
    pub fn after(&mut self, made: Move, turns: u32) -> Searched {
        self.after_any(Some(made), turns)
    }

    /// No move stands for a wasted one.
    fn after_any(&mut self, made: Option<Move>, turns: u32) -> Searched {
        let (side, before) = (self.position.to_move(), self.position.turn());
        let claim = made.and_then(Move::item).map(|item| (item, side == self.attacker));
        let place = claim.map(|claim| self.claims.partition_point(|other| *other < claim));
        claim.zip(place).into_iter().for_each(|(claim, place)| self.claims.insert(place, claim));
        match made {
            Some(made) => _ = self.position.make_move(side, made),
            None => self.position.waste_move(),
        }
        let has_used_turn = side == self.attacker && self.position.to_move() != side;
        self.depth += 1;
        // With a source and a target, the attacker's distance from a win tells this too.
        let winner = self.position.board().has_sites().then(|| self.position.winner()).flatten();
        let searched = match winner {
            Some(winner) if winner == self.attacker => Ok(wins(Vec::new(), Vec::new())),
            Some(_) => Ok(Verdict::Holds(None)),
            None => self.within(turns - u32::from(has_used_turn)),
        };
        self.depth -= 1;
        self.position.take_back(made.unwrap_or(Move::Pass), before);
        place.into_iter().for_each(|place| _ = self.claims.remove(place));
        searched
    }

    fn count_position(&mut self) -> Result<(), Halt> {
        let (looks, size) = (self.steps / BETWEEN_LOOKS, self.position.owners().len() + OVERHEAD);
        self.steps += size;
        *self.control.positions.get_mut() += 1;
        let must_look = self.steps / BETWEEN_LOOKS > looks;
        if self.steps > self.most_steps || self.depth > MOST_MOVES {
            return Err(Halt::TooLarge);
        }
        if must_look && self.control.should_stop(self.bytes, 1) { Err(Halt::Stopped) } else { Ok(()) }
    }

    /// The fewest items that end the game, unless they are more than `most`.
    fn fewest(&self, most: u32) -> Option<Vec<Item>> {
        match &self.routes {
            Some(routes) => routes.shortest(&self.position, most),
            None => fewest_to_win(&self.position, self.attacker, most),
        }
    }

    /// Whether `most` items may be enough, though [`Horizon::fewest`] has found none.
    fn may_have_missed(&self, most: u32) -> bool {
        self.attacker == Side::Maker && self.position.board().has_sites() && {
            let minor = Minor::of(&self.position);
            !steiner::is_exact(&minor) && minor.sites.len() - 1 <= most as usize
        }
    }

    fn attack(&mut self, turns: u32) -> Searched {
        let (rules, now) = (self.position.rules(), self.position.moves_left());
        let most = rules.bias(self.attacker).saturating_mul(turns - 1).saturating_add(now);
        let fewest = match self.fewest(most) {
            Some(items) if items.len() <= now as usize => {
                return Ok(wins(items.iter().copied().map(Move::Claim).collect(), items));
            }
            Some(items) => items,
            None if self.may_have_missed(most) => Vec::new(),
            None => return Ok(Verdict::Holds(None)),
        };
        let claims = self.attacks(&fewest, most).into_iter().map(Move::Claim);
        for made in claims.chain(self.position.may_pass().then_some(Move::Pass)) {
            if let Verdict::Wins(line) = self.after(made, turns)? {
                self.reward(made, turns);
                let rest = line.turn.iter().filter(|_| now > 1 && made != Move::Pass);
                let carrier = line.carrier.iter().copied().chain(made.item()).collect();
                return Ok(wins([made].into_iter().chain(rest.copied()).collect(), carrier));
            }
        }
        Ok(Verdict::Holds(None))
    }

    /// The items that may be among `most` that end the game, the likeliest first.
    fn attacks(&self, fewest: &[Item], most: u32) -> Vec<Item> {
        let (position, board) = (&self.position, self.position.board());
        let rank = |item: Item| (u32::from(!fewest.contains(&item)), item);
        let mut items = match &self.routes {
            Some(routes) => routes.items_within(position, most),
            None if board.claim() == Claim::Edges && !board.has_sites() => {
                live_part(position).items.into_iter().map(rank).collect()
            }
            None => position.free_items().map(rank).collect(),
        };
        // Lehman's method knows which moves win at all.
        if most > 2 && board.claim() == Claim::Edges && position.rules().is_unbiased() {
            let analysis = Analysis::of(position, None);
            match analysis.outcome {
                Outcome::First => {
                    let winning = analysis.winning_openings(self.attacker);
                    items.retain(|(_, item)| winning.binary_search(item).is_ok());
                }
                outcome => items.retain(|_| outcome == Outcome::always(self.attacker)),
            }
        }
        items.sort_by_cached_key(|&(rank, item)| (rank, !self.merit(item)));
        items.into_iter().map(|(_, item)| item).collect()
    }

    fn defend(&mut self, turns: u32) -> Searched {
        let Verdict::Wins(first) = self.after_any(None, turns)? else { return Ok(Verdict::Holds(None)) };
        let (mut carrier, mut open) = (first.carrier.clone(), first.carrier.clone());
        open.sort_by_key(|&item| self.merit(item));
        let mut pass = self.position.may_pass().then_some(Move::Pass);
        while let Some(made) = open.pop().map(Move::Claim).or_else(|| pass.take()) {
            let Verdict::Wins(line) = self.after(made, turns)? else {
                self.reward(made, turns);
                return Ok(Verdict::Holds(Some(made)));
            };
            open.retain(|item| line.carrier.binary_search(item).is_ok());
            carrier.extend(&line.carrier);
        }
        Ok(wins(Vec::new(), carrier))
    }

    /// Hex while the swap is to come, where no move is like a wasted one. The attacker is the side that may swap.
    fn before_swap(&mut self, turns: u32) -> Searched {
        let start = self.position.clone();
        let stones = start.free_items().map(Some).filter(|_| !start.may_swap());
        let mut verdict = Ok(Verdict::Holds(None));
        for stone in stones.chain(start.may_swap().then_some(None)) {
            let mut position = start.clone();
            stone.into_iter().for_each(|stone| _ = position.make_move(start.to_move(), stone));
            verdict = self.afresh(&position, turns);
            if let Ok(Verdict::Holds(_)) = verdict {
                position.make_move(self.attacker, Move::SwapPieces);
                let swapped = self.afresh(&position, turns - 1).map(Verdict::line);
                let swap = |_| wins(vec![Move::SwapPieces], Vec::new());
                verdict = swapped.map(|line| line.map_or(Verdict::Holds(stone.map(Move::Claim)), swap));
            }
            if !matches!(verdict, Ok(Verdict::Wins(_))) {
                break;
            }
        }
        self.position = start;
        verdict
    }

    fn afresh(&mut self, position: &Position, turns: u32) -> Searched {
        (self.position, self.known, self.bytes) = (position.without_swap().into_owned(), HashMap::new(), 0);
        self.within(turns)
    }

    fn merit(&self, item: Item) -> u32 {
        self.history.get(&item).copied().unwrap_or(0)
    }

    fn reward(&mut self, made: Move, turns: u32) {
        if let Some(item) = made.item() {
            self.history.insert(item, self.merit(item).saturating_add(turns.saturating_mul(turns)));
        }
    }
}

fn wins(turn: Vec<Move>, mut carrier: Vec<Item>) -> Verdict {
    carrier.sort_unstable();
    carrier.dedup();
    carrier.shrink_to_fit();
    Verdict::Wins(Line { turn, carrier }.into())
}
