//! Proofs by lemmas, as a search with relevance zones finds them. Only `parry` takes exponential time.
//!
//! A *lemma* is a small game that the winner wins although the loser starts. Its proof is a list of
//! *threats*: ways to win if it were the winner's turn. Each uses only some items, its *carrier*, and holds
//! even if the loser has all the others. If no turn of the loser takes an item from every carrier, some
//! threat is always left. This file deals in turns and items; `edges` knows what the items are.

mod edges;
mod parry;

use crate::text::{Line, Lines, quote};
use crate::{Claim, Rejection};
use edges::Edges;

/// No game in a proof has more items than this, or more vertices.
const MOST: usize = 1024;
/// Written `_`: the image of a lemma's item that stands for nothing.
const ABSENT: u16 = u16::MAX;

/// The winner claims some items, keeps groups of others in reserve, and plays a lemma on yet others.
#[derive(Default)]
pub struct Threat {
    claims: Vec<u16>,
    /// Groups of which the loser may take one item, to no effect: the winner then takes the rest.
    captures: Vec<Vec<u16>>,
    /// The item that stands for each item of the lemma, or [`ABSENT`].
    images: Vec<u16>,
}

struct Lemma {
    game: Box<[u16]>,
    /// How many moves the loser has in the first turn.
    moves: u32,
}

struct Checker<'a> {
    claim: &'a Claim<'a>,
    /// The moves in a whole turn of the winner's, and of the loser's.
    whole_turns: [u32; 2],
    rules: Edges,
    lemmas: Vec<Lemma>,
    threat: Threat,
    /// The carriers of the threats since the last lemma, as bit sets of equal length, and how many items each claims.
    carriers: Vec<u64>,
    claimed: Vec<usize>,
}

pub fn check(claim: &Claim, lines: &mut Lines) -> Result<(), Rejection> {
    let (position, winner) = (claim.position, claim.winner);
    let loser = winner.opponent();
    let whole_turns = [winner, loser].map(|side| position.bias[side as usize]);
    let (rules, lemmas, threat, carriers, claimed) = Default::default();
    let mut checker = Checker { claim, whole_turns, rules, lemmas, threat, carriers, claimed };
    let mut next = lines.next_step()?;

    while let Some(mut heading) = next.take_if(|line| line.keyword == "lemma") {
        let lemma = read_lemma(&mut heading)?;
        checker.carriers.clear();
        checker.claimed.clear();
        next = lines.next_step()?;
        while let Some(mut line) = next.take_if(|line| line.keyword == "threat") {
            checker.check_threat(&mut line, &lemma.game, whole_turns[0])?;
            next = lines.next_step()?;
        }
        if checker.can_parry(&lemma) {
            return Err(heading.reject(format!("{loser:?} can parry all threats of this lemma")));
        }
        checker.lemmas.push(lemma);
    }

    let mut items = Vec::new();
    while let Some(line) = next.take_if(|line| line.keyword == "items") {
        read_items(claim, &line, &mut items)?;
        next = lines.next_step()?;
    }
    let mut line = next.ok_or_else(|| claim.reject("the proof has no line \"conclusion\""))?;
    if line.keyword != "conclusion" {
        return Err(line.unexpected("lemma, items or conclusion"));
    }
    let game = edges::describe(claim, &items).map_err(|fault| line.reject(fault))?;
    checker.check_threat(&mut line, &game, claim.moves_now())?;
    lines.next_step()?.map_or(Ok(()), |line| Err(line.reject("expected end after the conclusion")))
}

impl Checker<'_> {
    /// Whether some turn of the loser spoils all the threats that the winner then has the moves for.
    fn can_parry(&self, lemma: &Lemma) -> bool {
        let (count, loser) = (edges::count(&lemma.game), self.claim.winner.opponent());
        let width = count / 64 + 1;
        self.claim.position.turn_lengths(loser, lemma.moves).take(MOST + 1).any(|(moves, replies)| {
            let threats = self.carriers.chunks(width).zip(&self.claimed);
            let in_time = threats.filter(|&(_, &claimed)| claimed <= replies as usize);
            parry::exists(in_time.map(|(carrier, _)| carrier), width, moves)
        })
    }

    /// Whether a lemma covers the loser's next turn, once the winner has `claimed` so many items with `own_moves`.
    fn covers(&self, lemma: &Lemma, claimed: usize, own_moves: u32) -> bool {
        let (position, winner) = (self.claim.position, self.claim.winner);
        // A loser who may pass gets other answers for the same moves, later in a turn.
        let is_exact = position.passer() == Some(winner.opponent());
        let allows = |moves: u32| if is_exact { lemma.moves == moves } else { lemma.moves >= moves };
        if own_moves == 0 {
            return allows(position.moves_left);
        }
        let mut lengths = position.turn_lengths(winner, own_moves).take(MOST + 1);
        lengths.any(|(moves, replies)| moves as usize >= claimed && allows(replies))
    }

    /// Checks a threat for a winner who has `own_moves` now. With none, the loser is to move in the position.
    fn check_threat(&mut self, line: &mut Line, game: &[u16], own_moves: u32) -> Result<(), Rejection> {
        let (number, winner) = (read_threat(line, &mut self.threat)?, self.claim.winner);
        let (threat, [own_bias, loser_bias]) = (&self.threat, self.whole_turns);
        let lemma = match number {
            None => None,
            Some(number) => Some(self.lemmas.get(number.wrapping_sub(1)).ok_or_else(|| {
                line.reject(format!("lemma {number} is not among the {} proved so far", self.lemmas.len()))
            })?),
        };
        let require = |holds: bool, fault: &str| if holds { Ok(()) } else { Err(line.reject(fault)) };
        require(
            threat.claims.len() as u64 <= own_moves.into(),
            "it claims more items than the turn has moves",
        )?;
        for group in &threat.captures {
            require(loser_bias == 1, "a capture needs the loser to have one move a turn")?;
            require(group.len() as u64 <= 1 + u64::from(own_bias), "a capture has too many items")?;
        }
        if let Some(lemma) = lemma {
            let is_covered = self.covers(lemma, threat.claims.len(), own_moves);
            require(is_covered, "the loser has more moves than the lemma allows")?;
            let is_complete = edges::count(&lemma.game) == threat.images.len();
            require(is_complete, "it does not give one item for each item of the lemma")?;
        }
        let (count, start) = (edges::count(game), self.carriers.len());
        self.carriers.resize(start + count / 64 + 1, 0);
        self.claimed.push(threat.claims.len());
        let images = threat.images.iter().filter(|&&image| image != ABSENT);
        for &item in threat.claims.iter().chain(threat.captures.iter().flatten()).chain(images) {
            require(usize::from(item) < count, "it names an item that the game does not have")?;
            let (word, bit) = (&mut self.carriers[start + usize::from(item / 64)], 1 << (item % 64));
            require(*word & bit == 0, "it names an item twice")?;
            *word |= bit;
        }
        let lemma = lemma.map(|lemma| &lemma.game[..]);
        self.rules.check(winner, game, threat, lemma).map_err(|fault| line.reject(fault))
    }
}

/// `lemma MOVES GAME`
fn read_lemma(line: &mut Line) -> Result<Lemma, Rejection> {
    let (Some(Ok(moves)), Some(word), None) =
        (line.words.next().map(str::parse), line.words.next(), line.words.next())
    else {
        return Err(line.reject("\"lemma\" takes a number of moves and a game"));
    };
    let mut game = Vec::with_capacity(word.len());
    read_numbers(line, word, &mut game)?;
    if !game.len().is_multiple_of(2) || edges::count(&game) > MOST || game.contains(&ABSENT) {
        return Err(line.reject(format!("{} is no game of at most {MOST} items", quote(word))));
    }
    Ok(Lemma { game: game.into(), moves })
}

/// `threat CLAIMS [+CAPTURE]... [LEMMA IMAGES]`. Returns the lemma's number.
fn read_threat(line: &mut Line, threat: &mut Threat) -> Result<Option<usize>, Rejection> {
    let word = line.words.next().ok_or_else(|| line.reject("the claims are missing"))?;
    read_numbers(line, word, &mut threat.claims)?;
    threat.captures.clear();
    threat.images.clear();
    let mut next = line.words.next();
    while let Some(word) = next.and_then(|word| word.strip_prefix('+')) {
        let mut group = Vec::new();
        read_numbers(line, word, &mut group)?;
        threat.captures.push(group);
        next = line.words.next();
    }
    match (next.map(str::parse), line.words.next(), line.words.next()) {
        (None, ..) => Ok(None),
        (Some(Ok(number)), Some(word), None) => {
            read_numbers(line, word, &mut threat.images).map(|()| Some(number))
        }
        _ => Err(line.reject("expected a lemma's number and one word of items")),
    }
}

/// Reads a word of numbers: `a` to `z` and `A` to `Z` are 0 to 51, and digits before a letter count 52s.
/// The word `-` is the empty list.
pub fn read_numbers(line: &Line, word: &str, numbers: &mut Vec<u16>) -> Result<(), Rejection> {
    let fault = || line.reject(format!("{} is no list of numbers below {MOST}", quote(word)));
    numbers.clear();
    let mut rounds = 0;
    for byte in word.bytes().filter(|_| word != "-") {
        let letter = match byte {
            b'a'..=b'z' => byte - b'a',
            b'A'..=b'Z' => byte - b'A' + 26,
            b'0'..=b'9' if rounds < 10 => {
                rounds = 10 * rounds + u16::from(byte - b'0');
                continue;
            }
            b'_' if rounds == 0 => {
                numbers.push(ABSENT);
                continue;
            }
            _ => return Err(fault()),
        };
        let number = 52 * std::mem::take(&mut rounds) + u16::from(letter);
        numbers.push(Some(number).filter(|&number| usize::from(number) < MOST).ok_or_else(fault)?);
    }
    if word.ends_with(|last: char| last.is_ascii_digit()) { Err(fault()) } else { Ok(()) }
}

/// `items NAME...`: the items of the position that the conclusion uses, in the order of their numbers.
fn read_items(claim: &Claim, line: &Line, items: &mut Vec<usize>) -> Result<(), Rejection> {
    for name in line.words.clone() {
        let fault = match (claim.item_called)(name).map(|item| (item, claim.position.owners.get(item))) {
            None | Some((_, None)) => "is not on the board",
            Some((_, Some(Some(_)))) => "is not free",
            Some((item, _)) if items.contains(&item) => "is listed twice",
            Some(_) if items.len() == MOST => "is one more than a proof may list",
            Some((item, _)) => {
                items.push(item);
                continue;
            }
        };
        return Err(line.reject(format!("item {} {fault}", quote(name))));
    }
    Ok(())
}
