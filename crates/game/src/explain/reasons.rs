//! Why a side wins and why the engine makes a move, in sentences that fit the picture.

use super::facts::Explainer;
use super::overlay::Overlay;
use super::words;
use crate::base::Result;
use crate::model::{Claim, Game, Item, Move, Outcome, Side};
use crate::play::{Level, Player};
use crate::solve::{Answer, Method, Purpose, Solver};

/// The strategies that the engine turns to unasked, in this order.
const STRATEGIES: [Overlay; 3] = [Overlay::Trees, Overlay::Forests, Overlay::Brackets];

/// A move, with the reason for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The move.
    pub made: Move,
    /// A sentence that says why.
    pub reason: String,
}

/// A vertex of a file is better known by its label.
fn name(game: &Game, made: impl Into<Move>) -> String {
    let board = game.position().board();
    if board.claim() == Claim::Vertices {
        words::item(board, made)
    } else {
        board.item_name(made).to_string()
    }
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
    let mut rng = fastrand::Rng::with_seed(seed);
    let is_slip = rng.f64() < level.slip_rate();
    let mut player =
        Player::new().with_solver(solver.clone()).with_seed(rng.u64(..)).with_slip_rate(is_slip.into());
    let best = player.choose(game, game.position().to_move())?;
    let (made, reason) = match is_slip {
        true => (best, format!("{} is a random move, as the engine is going easy.", name(game, best))),
        false => explained(game, best, player.is_proved(), shown, solver)?,
    };
    Ok(Advice { made, reason })
}

/// Why the winner wins, in words that fit the overlays that are `shown`.
/// The answer's own reason may name other trees than the picture shows, and would give the next move away.
pub fn verdict(game: &Game, answer: &Answer, shown: &[Overlay]) -> String {
    let (position, Some(winner), None) = (game.position(), answer.winner(), game.winner()) else {
        return answer.reason();
    };
    let holds = |overlay| shown.contains(&overlay) && owed(game, overlay, winner).is_some();
    if holds(Overlay::Pairs) {
        return format!(
            "by Gross's pairing: {winner} gets the corner and an edge of every pair, which is enough"
        );
    } else if holds(Overlay::Brackets) && Solver::new().with_method(Method::Theorem).solve(position).is_ok() {
        let loser = winner.opponent();
        return format!(
            "by the bracket strategy: {winner} has enough moves a turn to wall in every component of {loser}'s"
        );
    }
    let strategy = if winner == Side::Maker { Overlay::Trees } else { Overlay::Forests };
    let count = match answer.method() {
        Some(Method::Lehman) => 2,
        _ if holds(strategy) => forest_count(game, strategy),
        _ => return answer.reason(),
    };
    let when = match answer.outcome() {
        Some(Outcome::First) => "whoever moves now wins. After the right move, ",
        Some(_) => "it does not matter who moves: ",
        None => match owed(game, strategy, winner).map_or(0, |owed| owed.len()) {
            0 => "",
            1 => "after the right move, ",
            _ => "after the right moves, ",
        },
    };
    match (winner, count) {
        (Side::Maker, 2) => format!("{when}two trees span the terminals, and each can mend the other"),
        (Side::Breaker, 2) => {
            format!("{when}two forests hold every way across, and Breaker can keep both broken")
        }
        (Side::Maker, _) => format!(
            "{when}edges in {count} colours hold the terminals together without any one colour, and Maker can keep \
             that so with {} moves a turn",
            count - 1
        ),
        (Side::Breaker, _) => format!(
            "{when}{count} forests hold every way across, and Breaker can keep them all broken with {} cuts a turn",
            count - 1
        ),
    }
}

/// The move that a strategy calls for, those that are `shown` going first, or else the engine's own, `best`.
fn explained(
    game: &Game,
    best: Move,
    is_proved: bool,
    shown: &[Overlay],
    solver: &Solver,
) -> Result<(Move, String)> {
    let (side, chosen, next) = (game.position().to_move(), name(game, best), after(game, best)?);
    if next.winner().is_some() && next.position().winner_by_connection().is_none() {
        return Ok((best, format!("{chosen} ends the game.")));
    } else if best == Move::Pass {
        return Ok((best, format!("{side} passes, as a longer turn would get too long an answer.")));
    } else if next.winner().is_some() {
        let goal = if side == Side::Maker { "path" } else { "cut" };
        return Ok((best, format!("{chosen} completes {side}'s {goal}.")));
    } else if best == Move::SwapPieces {
        return Ok((best, format!("{side} swaps, as the first stone looks too good to leave.")));
    } else if next.position().may_swap() {
        return Ok((best, format!("{chosen} is a modest opening, as a strong one would be swapped.")));
    }
    let reason = match solver.solve(next.position())?.winner() {
        Some(winner) if winner == side => {
            let keeps_win = |item| {
                let answer = after(game, item).ok().and_then(|next| solver.solve(next.position()).ok());
                answer.is_some_and(|answer| answer.winner() == Some(side))
            };
            let mut called_for =
                shown.iter().chain(&STRATEGIES).filter_map(|&overlay| by_strategy(game, overlay, best));
            if let Some(found) = called_for.find(|&(item, _)| item == best || keeps_win(item)) {
                return Ok(found);
            }
            format!("{chosen} keeps the win, whatever the reply.")
        }
        Some(_) if !is_proved => {
            format!("{chosen} was unproved, and may be a mistake: {side} now loses against best play.")
        }
        Some(_) => match shown.iter().find_map(|&overlay| threat(game, &next, overlay)) {
            Some(threat) => format!("{chosen} {threat}."),
            None => format!("{side} loses against best play, so {chosen} hopes for a mistake."),
        },
        None => format!("Who wins is not settled; {chosen} looks the most promising, but is unproved."),
    };
    Ok((best, reason))
}

/// What the move from `game` to `next` does to the opponent's strategy, if it calls for an answer.
fn threat(game: &Game, next: &Game, overlay: Overlay) -> Option<String> {
    let rival = game.position().to_move().opponent();
    if !owed(game, overlay, rival)?.is_empty() || owed(next, overlay, rival)?.is_empty() {
        return None;
    }
    Some(match overlay {
        Overlay::Trees if forest_count(next, overlay) > 2 => {
            format!("weakens the colours, but {rival} can mend them")
        }
        Overlay::Forests if forest_count(next, overlay) > 2 => {
            format!("puts the forests in danger, but {rival} can break them again")
        }
        Overlay::Trees => format!("cuts one tree in two, but {rival} can mend it"),
        Overlay::Forests => format!("puts one forest in danger, but {rival} can break it again"),
        Overlay::Pairs => format!("takes half of a pair, but {rival} can take the other"),
        _ => format!("opens a breach, but {rival} can close it"),
    })
}

fn after(game: &Game, made: Move) -> Result<Game> {
    let mut game = game.clone();
    game.play(made)?;
    Ok(game)
}

/// What a strategy of `side` must take, unless it does not hold.
fn owed(game: &Game, overlay: Overlay, side: Side) -> Option<Vec<Item>> {
    Explainer::new(game.position(), Some(game), None).owed(overlay, side)
}

/// How many forests or colours an overlay shows, or else 0.
fn forest_count(game: &Game, overlay: Overlay) -> usize {
    Explainer::new(game.position(), Some(game), None).forest_count(overlay).unwrap_or(0)
}

fn by_strategy(game: &Game, overlay: Overlay, spare: Move) -> Option<(Move, String)> {
    let side = game.position().to_move();
    let explainer = Explainer::new(game.position(), Some(game), None);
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
    let side = game.position().to_move();
    let security = game.position().security(side).ok()?;
    let component = security.components().iter().find(|component| component.breaches().contains(&item))?;
    let rest = match (component.breaches().len() - 1, component.bracket()) {
        (0, Some(bracket)) => format!("what stays open fits bracket {bracket}"),
        (0, None) => "it touches a shore, so only gates may stay open".into(),
        (more, _) => format!("{more} more to go"),
    };
    Some(format!("{} closes a breach of {}'s component; {rest}.", name(game, item), side.opponent()))
}
