//! Holds each sentence against the search, and against the picture that it speaks of, at every move of random games.

use std::collections::BTreeSet;

use super::{Audience, Commentary, Explainer, Overlay, Verdicts, engine_move, key};
use crate::model::{Board, Game, Item, Move, Position, Rules, Side};
use crate::play::Level;
use crate::solve::{Method, Solver};

const SHOWN: [&[Overlay]; 4] =
    [&[], &[Overlay::Trees, Overlay::Forests], &[Overlay::Pairs], &[Overlay::Brackets]];

/// By the search alone, which shares nothing with the strategies.
fn winner(game: &Game) -> Side {
    Solver::new().with_method(Method::Search).solve(game.position()).unwrap().winner().unwrap()
}

fn after(game: &Game, made: impl Into<Move>) -> Game {
    let mut next = game.clone();
    next.play(made).unwrap();
    next
}

fn breaches(game: &Game, defender: Side) -> BTreeSet<Item> {
    let security = game.position().security(defender).unwrap();
    security.components().iter().flat_map(|it| it.breaches()).copied().collect()
}

/// Whether `side` can end the game without giving up the turn.
fn wins_this_turn(game: &Game, side: Side) -> bool {
    let position = game.position();
    game.winner().map_or_else(
        || {
            position.to_move() == side
                && position.free_items().any(|item| wins_this_turn(&after(game, item), side))
        },
        |winner| winner == side,
    )
}

/// The lists that the picture shows, with the number of the one that holds an item.
fn list_of(game: &Game, item: Item) -> Option<usize> {
    [Overlay::Trees, Overlay::Forests].iter().find_map(|&it| Explainer::of(game).forests(it))?.list_of(item)
}

/// Checks the claims that `text` makes, and notes their phrases. It must make one.
fn check(
    text: &str,
    claims: &[(&'static str, &dyn Fn() -> bool)],
    seen: &mut BTreeSet<&'static str>,
    game: &Game,
) {
    let made: Vec<_> = claims.iter().filter(|(phrase, _)| text.contains(phrase)).collect();
    let story =
        || (game.position().rules(), game.position().board().name(), game.history().collect::<Vec<_>>());
    assert!(!made.is_empty(), "nothing checks {text:?}");
    for (phrase, holds) in made {
        assert!(holds(), "{text:?} is false as to {phrase:?}, after {:?}", story());
        seen.insert(phrase);
    }
}

fn check_advice(game: &Game, shown: &[Overlay], seen: &mut BTreeSet<&'static str>) -> Move {
    let advice = engine_move(game, Level::Perfect, 0, shown, &Solver::new()).unwrap();
    let (next, side, text) = (after(game, advice.made), game.position().to_move(), &advice.reason);
    let (rival, item, wins) = (side.opponent(), advice.made.item(), winner(&next) == side);
    assert_eq!(wins, winner(game) == side, "{text}");
    let mut earlier = game.clone();
    let last = earlier.undo().and_then(|(_, made)| made.item());
    let names_last = || text.contains(&game.position().board().item_name(last.unwrap()).to_string());
    let shows = |overlay| shown.contains(&overlay);
    let answers_list = || {
        shows(Overlay::Trees) && wins && names_last() && {
            let lists = [last, item].map(|item| list_of(&earlier, item.unwrap()).unwrap());
            lists[0] != lists[1]
        }
    };
    let hits_list = || shows(Overlay::Trees) && !wins && list_of(game, item.unwrap()).is_some();
    let is_spare = || {
        wins && !shown.is_empty() && game.position().free_items().all(|any| winner(&after(game, any)) == side)
    };
    let is_paired = |game, pair: [Option<Item>; 2]| {
        let pairs = Explainer::of(game).facts(&[Overlay::Pairs]).unwrap().pairs;
        pairs.iter().any(|shown| pair.iter().flatten().all(|item| shown.contains(item)))
    };
    let claims: &[(_, &dyn Fn() -> bool)] = &[
        ("completes", &|| next.winner() == Some(side)),
        ("passes", &|| advice.made == Move::Pass),
        ("keeps the win", &|| wins),
        ("hopes for a mistake", &|| {
            let is_secured =
                shows(Overlay::Brackets) && Explainer::of(game).owed(Overlay::Brackets, rival).is_some();
            !wins && (!is_secured || breaches(&next, rival).len() <= breaches(game, rival).len())
        }),
        ("opens a breach", &|| !wins && breaches(&next, rival).len() > breaches(game, rival).len()),
        ("can close it", &|| breaches(&next, rival).len() == 1),
        ("can close all", &|| breaches(&next, rival).len() <= next.position().moves_now(rival) as usize),
        ("closes a breach", &|| wins && breaches(&next, side).len() < breaches(game, side).len()),
        ("stays open", &|| !text.contains("more to go")),
        ("The position is secure", &|| breaches(game, side).is_empty()),
        ("is a spare move", &is_spare),
        ("from the other tree, mends it", &answers_list),
        ("gave one forest a cycle", &answers_list),
        ("cuts one tree in two", &hits_list),
        ("weakens the colours", &hits_list),
        ("forest in danger, but", &hits_list),
        ("forests in danger, but", &hits_list),
        ("is needed to keep", &|| wins && shows(Overlay::Trees)),
        ("in one of", &|| wins && shows(Overlay::Forests)),
        ("After ", &|| wins && !shown.is_empty()),
        ("is the partner of", &|| wins && names_last() && is_paired(&earlier, [last, item])),
        ("takes half of a pair", &|| !wins && is_paired(game, [item, None])),
    ];
    check(text, claims, seen, game);
    advice.made
}

fn check_commentary(
    game: &Game,
    shown: &[Overlay],
    verdicts: &mut Verdicts,
    seen: &mut BTreeSet<&'static str>,
) {
    let (position, truth) = (game.position(), winner(game));
    // A search that is cut short at once leaves most to the rules, and to what was seen before.
    for (solver, cut_short) in [(Solver::new().with_stop(|_| true), Some(0.0)), (Solver::new(), None)] {
        let answer = solver.solve(position).unwrap();
        let person = Some(Side::BOTH[game.moves().len() % 2]);
        let says = Commentary::new(game, &answer, Audience { person, shown, verdicts, cut_short });
        assert!(
            says.winner.is_none_or(|side| side == truth) && (says.winner.is_some() || cut_short.is_some())
        );
        assert_eq!(says.verdict.starts_with(&truth.to_string()), says.winner.is_some());
        assert_eq!(says.headline == "You win!", game.winner() == person);
        assert_eq!(
            says.headline.starts_with("Your move"),
            game.winner().is_none() && person == Some(position.to_move())
        );
        let is_long_turn = game.winner().is_none() && position.rules().bias(position.to_move()) > 1;
        assert_eq!(says.headline.contains(&format!(", {} move", position.moves_left())), is_long_turn);
        for &at in says.blunders.keys() {
            let mut later = game.clone();
            (at + 1..game.history().count()).for_each(|_| _ = later.undo());
            let mut before = later.clone();
            let (mover, _) = before.undo().unwrap();
            assert_eq!([winner(&before), winner(&later)], [mover, mover.opponent()]);
            seen.insert("threw the win away");
        }
        let lists = |overlay| {
            Explainer::of(game)
                .forests(overlay)
                .map_or(0, |it| it.lists.iter().filter(|it| !it.is_empty()).count())
        };
        let claims: &[(_, &dyn Fn() -> bool)] = &[
            ("", &|| true),
            ("within this turn", &|| wins_this_turn(game, truth)),
            ("two trees span", &|| {
                truth == Side::Maker && lists(Overlay::Trees) > 0 && !wins_this_turn(game, truth)
            }),
            ("forests hold", &|| truth == Side::Breaker && lists(Overlay::Forests) > 0),
            ("Whoever moves now wins", &|| {
                let mut other = position.clone();
                other.give_turn_to(truth.opponent());
                truth == position.to_move() && winner(&Game::new(other)) != truth
            }),
            ("By the bracket strategy", &|| {
                breaches(game, truth).len() <= position.moves_now(truth) as usize
                    || truth != position.to_move()
            }),
            ("had a win when this turn began", &|| truth != position.to_move()),
            ("Wallwork", &|| false),
            ("vertices", &|| position.board().hex().is_none()),
            ("was stopped", &|| false),
        ];
        check(&says.reason, claims, seen, game);
        answer.winner().into_iter().for_each(|winner| verdicts.add(game, winner));
    }
}

fn check_key_of_moves(game: &Game) {
    let (position, side) = (game.position(), game.position().to_move());
    let mut facts = Explainer::of(game).facts(&[]).unwrap();
    facts.moves = Solver::new().moves(position).unwrap();
    let has_none =
        key(position, &facts, &[Overlay::Winning]).iter().any(|line| line.words.contains("no winning move"));
    assert_eq!(has_none, winner(game) != side);
}

#[test]
fn every_sentence_is_true() {
    let (mut rng, mut seen) = (fastrand::Rng::with_seed(16), BTreeSet::new());
    let games = [
        ("bridgit:3", 1, 1, None),
        ("bridgit:3", 1, 3, None),
        ("tri:5x2", 1, 1, None),
        ("tri:5x3", 2, 2, None),
        ("tri:5x3", 3, 2, None),
        ("tri:5x3", 2, 2, Some(1)),
        ("tri:4x3", 1, 2, None),
        ("square:4x3", 2, 4, None),
        ("square:5x3", 2, 1, None),
        ("honeycomb:4x3", 2, 1, None),
        ("hex:3", 1, 1, None),
        ("hex:3", 2, 2, None),
    ];
    for (round, (name, p, q, response)) in games.repeat(16).into_iter().enumerate() {
        let rules = Rules::default().with_bias(p, q).unwrap().with_first(Side::BOTH[rng.usize(..2)]);
        let rules = response.map_or(rules, |each| rules.with_response(each).unwrap());
        let mut game = Game::new(Position::new(Board::named(name).unwrap(), rules).unwrap());
        let (shown, mut verdicts) = (SHOWN[round / games.len() % SHOWN.len()], Verdicts::default());
        while game.winner().is_none() {
            check_commentary(&game, shown, &mut verdicts, &mut seen);
            check_key_of_moves(&game);
            let advised = check_advice(&game, shown, &mut seen);
            let any = rng.choice(game.position().free_items().collect::<Vec<_>>()).unwrap();
            game.play(if rng.u8(..4) == 0 { any.into() } else { advised }).unwrap();
        }
        check_commentary(&game, shown, &mut verdicts, &mut seen);
    }
    // Every claim has come up, but for the three that must not.
    assert_eq!(seen.len(), 30, "{seen:?}");
}

#[test]
fn without_a_search_the_engine_knows_throughout_a_turn_that_it_has_lost() {
    let rules = Rules::default().with_bias(3, 3).unwrap().with_first(Side::Breaker);
    let mut game = Game::new(Position::new(Board::named("tri:12x6").unwrap(), rules).unwrap());
    for _ in 0..15 {
        let advice =
            engine_move(&game, Level::Perfect, 0, &[Overlay::Brackets], &Solver::new().with_stop(|_| true))
                .unwrap();
        let says = |phrase| advice.reason.contains(phrase);
        let is_breaker = game.position().to_move() == Side::Breaker;
        assert_eq!(says("opens a breach") || says("hopes for a mistake"), is_breaker, "{}", advice.reason);
        game.play(advice.made).unwrap();
    }
}
