//! A move with the reason for it, in a sentence that fits the picture.

use super::blunders::start_of_turn;
use super::facts::Explainer;
use super::overlay::Overlay;
use super::words::{self, name};
use crate::base::{Result, count};
use crate::methods::lehman::ForestProof;
use crate::methods::theorems::Theorem;
use crate::model::{Game, Item, Move, Side};
use crate::play::{Level, Player};
use crate::solve::{Method, Purpose, Solver};

/// A move, with the reason for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The move.
    pub made: Move,
    /// A sentence that says why.
    pub reason: String,
}

/// A move for the side to move, and whether it wins. `restart` is called if the move takes a second search.
pub fn hint(game: &Game, solver: &Solver, restart: impl Fn()) -> Result<Advice> {
    let (position, side) = (game.position(), game.position().to_move());
    let answer = solver.solve_for(Purpose::Strategy, position)?;
    // Where no search is needed, the player picks a quicker win than the solver names.
    let (made, is_proved) = match answer.winning_move().filter(|_| answer.method() == Some(Method::Search)) {
        Some(made) => (made, true),
        None => {
            restart();
            let mut player = Player::new().with_solver(solver.clone());
            (player.choose(game, side)?, player.is_proved())
        }
    };
    let name = words::item(position.board(), made);
    let reason = match answer.winner() {
        Some(winner) if winner == side && is_proved => format!("{name} wins."),
        Some(winner) if winner == side => format!("try {name}. {side} has a win, but that move is unproved."),
        Some(winner) => format!("try {name}, though {winner} wins with best play."),
        None => format!("try {name}. Who wins is undecided."),
    };
    Ok(Advice { made, reason })
}

/// The engine's move at a level. It keeps to a strategy that is `shown`, so that its moves match the picture.
pub fn engine_move(
    game: &Game,
    level: Level,
    seed: u64,
    shown: &[Overlay],
    solver: &Solver,
) -> Result<Advice> {
    let mut player = Player::new().with_solver(solver.clone()).with_seed(seed).with_level(level);
    let best = player.choose(game, game.position().to_move())?;
    let (made, reason) = match player.has_slipped() {
        true => (best, format!("{} is a random move, as the engine is going easy.", name(game, best))),
        false => explained(game, best, player.is_proved(), shown, solver)?,
    };
    Ok(Advice { made, reason })
}

/// The move that a strategy on show calls for, or else the engine's own, `best`.
fn explained(
    game: &Game,
    best: Move,
    is_proved: bool,
    shown: &[Overlay],
    solver: &Solver,
) -> Result<(Move, String)> {
    let (side, chosen, next) = (game.position().to_move(), name(game, best), after(game, best)?);
    if let Some(winner) = next.winner().filter(|_| next.position().winner_by_connection().is_none()) {
        return Ok((best, format!("{chosen} ends the game, and {winner} wins.")));
    } else if best == Move::Pass {
        return Ok((best, format!("{side} passes, as a longer turn would get too long an answer.")));
    } else if next.winner().is_some() {
        let joining = if game.position().board().has_sites() { "tree" } else { "path" };
        let goal = if side == Side::Maker { joining } else { "cut" };
        return Ok((best, format!("{chosen} completes {side}'s {goal}.")));
    } else if best == Move::SwapPieces {
        return Ok((best, format!("{side} swaps, as the first stone looks too good to leave.")));
    } else if next.position().may_swap() {
        return Ok((best, format!("{chosen} is a modest opening, as a strong one would be swapped.")));
    }
    // The secure game always shows its brackets.
    let shown =
        || shown.iter().copied().chain(game.position().rules().is_secure().then_some(Overlay::Brackets));
    // Most rules speak of whole turns only.
    let was_lost = solver.quick_winner(start_of_turn(game).position()) == Some(side.opponent());
    let winner = if was_lost { Some(side.opponent()) } else { solver.solve(next.position())?.winner() };
    let reason = match winner {
        Some(winner) if winner == side => {
            let keeps_win = |item| {
                let answer = after(game, item).ok().and_then(|next| solver.solve(next.position()).ok());
                answer.is_some_and(|answer| answer.winner() == Some(side))
            };
            let mut called_for = shown().filter_map(|overlay| by_strategy(game, overlay, best));
            if let Some(found) = called_for.find(|&(item, _)| item == best || keeps_win(item)) {
                return Ok(found);
            }
            in_percolation(game, &next)
                .unwrap_or_else(|| format!("{chosen} keeps the win, whatever the reply."))
        }
        Some(_) if !is_proved && !was_lost => {
            format!("{chosen} was unproved, and may be a mistake: {side} now loses against best play.")
        }
        Some(_) => match shown().find_map(|overlay| threat(game, &next, overlay)) {
            Some(threat) => format!("{chosen} {threat}."),
            None => format!("{side} loses against best play, so {chosen} hopes for a mistake."),
        },
        None if is_proved => format!("No move is better than {chosen}."),
        None => format!("{chosen} looks promising, but is unproved."),
    };
    Ok((best, reason))
}

/// What the move from `game` to `next` does to the opponent's strategy, if it calls for one more answer.
fn threat(game: &Game, next: &Game, overlay: Overlay) -> Option<String> {
    let rival = game.position().to_move().opponent();
    let owed_now = owed(next, overlay, rival)?.len();
    if owed_now <= owed(game, overlay, rival)?.len() {
        return None;
    }
    let lists = match Explainer::of(game).forests(overlay) {
        Some(proof) => proof.list_of(next.last_item()?).map(|_| proof.lists.len())?,
        None => 0,
    };
    Some(match overlay {
        Overlay::Trees if lists > 2 => format!("weakens the colours, but {rival} can mend them"),
        Overlay::Forests if lists > 2 => {
            format!("puts the forests in danger, but {rival} can break them again")
        }
        Overlay::Trees => format!("cuts one tree in two, but {rival} can mend it"),
        Overlay::Forests => format!("puts one forest in danger, but {rival} can break it again"),
        Overlay::Pairs => format!("takes half of a pair, but {rival} can take the other"),
        _ if owed_now > next.position().moves_now(rival) as usize => "opens a breach".into(),
        _ if owed_now == 1 => format!("opens a breach, but {rival} can close it"),
        _ => format!("opens a breach, but {rival} can close all that are open"),
    })
}

/// What the move from `game` to `next` does in the percolation game, if Breaker takes an open edge or Maker answers
/// within a group.
fn in_percolation(game: &Game, next: &Game) -> Option<String> {
    let edge = next.last_item()?;
    let taken = name(game, edge);
    if game.position().to_move() == Side::Breaker {
        let [_, open] = Explainer::of(game).cluster()?;
        let left = || count(open.len() - 1, "is", "are");
        return open
            .contains(&edge)
            .then(|| format!("{taken} was an open edge of Maker's cluster; {} left.", left()));
    }
    let (_, cut) = game.moves().next_back().filter(|&(side, _)| side == Side::Breaker)?;
    Theorem::pairs_in_percolation(game.position(), [cut.item()?, edge])
        .then(|| format!("{taken} is the partner of {}.", name(game, cut)))
}

fn after(game: &Game, made: Move) -> Result<Game> {
    let mut game = game.clone();
    game.play(made)?;
    Ok(game)
}

/// What a strategy of `side` must take, unless it does not hold.
fn owed(game: &Game, overlay: Overlay, side: Side) -> Option<Vec<Item>> {
    Explainer::of(game).owed(overlay, side)
}

fn by_strategy(game: &Game, overlay: Overlay, spare: Move) -> Option<(Move, String)> {
    let side = game.position().to_move();
    let explainer = Explainer::of(game);
    let owed_now = explainer.owed(overlay, side)?;
    let count = explainer.forest_count(overlay).unwrap_or(0);
    let Some(&item) = owed_now.first() else {
        let state = match overlay {
            Overlay::Trees if count > 2 => "The terminals stay joined without any one colour",
            Overlay::Forests if count > 2 => "No forest is in danger",
            Overlay::Trees => "Both trees are whole",
            Overlay::Forests => "Neither forest is in danger",
            Overlay::Pairs => "No pair is in danger",
            _ => "The position is secure",
        };
        return Some((spare, format!("{state}, so {} is a spare move.", name(game, spare))));
    };
    // The opponent's last move is the cause if the strategy held before it.
    let mut earlier = game.clone();
    let last = std::iter::from_fn(|| earlier.undo()).find(|step| step.1 != Move::Pass);
    let last = last.filter(|&(mover, _)| mover != side);
    let threat = last.filter(|_| owed(&earlier, overlay, side).is_some_and(|owed| owed.is_empty()));
    let threat = threat.filter(|&(_, made)| {
        let lists = |proof: ForestProof| [made.item(), Some(item)].map(|item| proof.list_of(item?));
        Explainer::of(&earlier)
            .forests(overlay)
            .map(lists)
            .is_none_or(|lists| matches!(lists, [Some(a), Some(b)] if a != b))
    });
    let reply = name(game, item);
    let more =
        if owed_now.len() > 1 { format!("; {} more to go", owed_now.len() - 1) } else { String::new() };
    let reason = match (overlay, threat.map(|(_, item)| name(game, item))) {
        (Overlay::Trees, _) if count > 2 => {
            format!(
                "{reply} is needed to keep the terminals joined without any one of {count} colours{more}."
            )
        }
        (Overlay::Forests, _) if count > 2 => {
            format!(
                "Cutting {reply} breaks a cycle or a path between the terminals in one of {count} forests{more}."
            )
        }
        (Overlay::Trees, Some(threat)) => {
            format!("{threat} cut one tree in two; {reply}, from the other tree, mends it.")
        }
        (Overlay::Trees, None) => format!("After {reply}, two trees span the terminals."),
        (Overlay::Forests, Some(threat)) => format!(
            "{threat} gave one forest a cycle or a path between the terminals; cutting {reply} breaks it."
        ),
        (Overlay::Forests, None) => format!("After {reply}, two forests keep the terminals apart."),
        (Overlay::Pairs, Some(threat)) => format!("{reply} is the partner of {threat}."),
        (Overlay::Pairs, None) => format!("After {reply}, the pairs cover all that {side} still needs."),
        _ => close_breach(game, item).filter(|_| owed_now.len() <= game.position().moves_left() as usize)?,
    };
    Some((item.into(), reason))
}

fn close_breach(game: &Game, item: Item) -> Option<String> {
    let (side, security) = Explainer::of(game).facts(&[Overlay::Brackets]).ok()?.security?;
    let component = security.components().iter().find(|component| component.breaches().contains(&item))?;
    let rest = match (component.breaches().len() - 1, component.bracket()) {
        (0, Some(bracket)) => format!("what stays open fits bracket {bracket}"),
        (0, None) => "it touches a shore, so only gates may stay open".into(),
        (more, _) => format!("{more} more to go"),
    };
    Some(format!("{} closes a breach of {}'s component; {rest}.", name(game, item), side.opponent()))
}
