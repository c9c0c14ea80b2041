//! The response games: passing, records, play, and answers that allow for a pass.

use std::collections::HashMap;

use fastrand::Rng;
use shannon_game::{
    Board, Claim, Game, Grade, Item, Method, Move, Player, Position, Reader, Rules, Side, Solver,
};

use crate::attackers::Attacker;
use crate::common::{certificate, numbered_board, random_position, with_rules};
use crate::solving::small_position;
use crate::{ROWS, by_theorem};

fn response(first: Side, bias: u32, moves: u32) -> Rules {
    Rules::default().with_bias(bias, bias).unwrap().with_first(first).with_response(moves).unwrap()
}

fn turn(game: &Game) -> (Side, u32) {
    (game.position().to_move(), game.position().moves_left())
}

fn take_any(game: &mut Game, side: Side) {
    let item = game.position().free_items().next().unwrap();
    game.play_as(side, item).unwrap();
}

fn reread(game: &Game) -> Game {
    let mut record = Vec::new();
    game.write(shannon_game::Format::Record, &mut record).unwrap();
    Reader::new().read(record.as_slice()).unwrap().game().unwrap().clone()
}

#[test]
fn a_pass_fixes_the_answer_and_can_be_saved_and_undone() {
    let mut game =
        Game::new(Position::new(Board::named("tri:9x9").unwrap(), response(Side::Maker, 3, 4)).unwrap());
    assert!(game.pass().unwrap_err().message().contains("before passing"));
    (0..2).for_each(|_| take_any(&mut game, Side::Maker));
    game.pass().unwrap();
    assert_eq!([turn(&game), turn(&reread(&game))], [(Side::Breaker, 8); 2]);
    assert!(game.pass().unwrap_err().message().contains("only Maker"));
    take_any(&mut game, Side::Breaker);
    let mut game = reread(&game);
    assert_eq!(turn(&game), (Side::Breaker, 7));
    game.undo();
    assert_eq!(turn(&game), (Side::Breaker, 8));
    assert_eq!(game.undo(), Some((Side::Maker, Move::Pass)));
    assert_eq!(turn(&game), (Side::Maker, 1));
    // A move of the other side stands for the pass, and a whole turn needs none.
    take_any(&mut game, Side::Breaker);
    assert_eq!(turn(&game), (Side::Breaker, 7));
    game.undo();
    take_any(&mut game, Side::Maker);
    assert_eq!(turn(&game), (Side::Breaker, 12));
}

#[test]
fn a_record_of_version_1_still_replays() {
    let text = include_str!("../samples/records/1-response.game");
    assert_eq!(turn(&Reader::new().read(text.as_bytes()).unwrap().game().unwrap().clone()), (Side::Maker, 2));
    for (from, to, cause) in
        [("response 1\n", "", "only a response game"), ("pass breaker", "pass maker", "out of turn")]
    {
        let error = Reader::new().read(text.replace(from, to).as_bytes()).unwrap_err();
        assert!(error.message().contains(cause) && error.line().is_some(), "{error}");
    }
}

#[test]
fn the_defender_wins_the_response_games() {
    let mut rng = Rng::with_seed(6);
    for (row, bias) in
        ROWS.into_iter().filter(|row| !row.needs_to_start()).flat_map(|row| [2, 3, 5].map(|bias| (row, bias)))
    {
        for attacker in Attacker::ALL {
            let start = Position::new(row.board(bias, 9), response(row.defender.opponent(), bias, row.reply))
                .unwrap();
            assert_eq!(by_theorem().solve(&start).unwrap().winner(), Some(row.defender));
            let (mut game, mut player) = (Game::new(start), Player::new());
            while game.winner().is_none() {
                if game.position().to_move() == row.defender {
                    game.play(player.choose(&game, row.defender).unwrap()).unwrap();
                } else if rng.bool() || game.pass().is_err() {
                    game.play(attacker.choose(game.position(), &mut rng)).unwrap();
                }
            }
            assert_eq!(game.winner(), Some(row.defender));
            assert!(by_theorem().review(&game).all(|grade| !matches!(grade, Ok(Grade::Blunder(_)))));
        }
    }
}

/// Who owns each item, who is to move, and how many moves are left.
type State = (Vec<Option<Side>>, (Side, u32));

/// Plain minimax over moves and passes.
#[derive(Default)]
struct Reference(HashMap<State, Side>);

impl Reference {
    fn winner(&mut self, game: &mut Game) -> Side {
        let position = game.position();
        let (key, side) =
            ((position.board().items().map(|item| position.owner(item)).collect(), turn(game)), turn(game).0);
        if let Some(winner) = game.winner().or(self.0.get(&key).copied()) {
            return winner;
        }
        let free: Vec<Item> = position.free_items().collect();
        let mut wins = free.into_iter().any(|item| self.after(game, item) == side);
        if !wins && game.pass().is_ok() {
            wins = self.winner(game) == side;
            game.undo();
        }
        *self.0.entry(key).or_insert(if wins { side } else { side.opponent() })
    }

    fn after(&mut self, game: &mut Game, made: impl Into<Move>) -> Side {
        game.play(made).unwrap();
        let winner = self.winner(game);
        game.undo();
        winner
    }
}

/// One number, or a vector that need not rise.
fn random_rules(rng: &mut Rng) -> Rules {
    let (first, bias) = (Side::BOTH[rng.usize(..2)], rng.u32(1..4));
    let vector: Vec<u32> = (0..bias).map(|taken| rng.u32(1..3 + 2 * taken)).collect();
    if rng.bool() {
        response(first, bias, rng.u32(1..3))
    } else {
        response(first, bias, 1).with_responses(&vector).unwrap()
    }
}

#[test]
fn answers_moves_and_play_agree_with_minimax() {
    let (mut rng, mut passes) = (Rng::with_seed(7), 0);
    for round in 0..4000 {
        let (rules, vertices) = (random_rules(&mut rng), rng.usize(4..8));
        let setup = match round % 4 {
            0 => small_position(&mut rng),
            1 => {
                let board = random_position(&mut rng, 12, 20, rules).board().clone();
                Position::new(board.with_claim(Claim::Vertices), rules).unwrap()
            }
            2 => {
                let bundles = (0..vertices - 2)
                    .flat_map(|at| vec![[at + 1, (at + 2) % (vertices - 1)]; rng.usize(2..4)]);
                Position::new(numbered_board(&bundles.collect::<Vec<_>>()), rules).unwrap()
            }
            _ => random_position(&mut rng, vertices, 11, rules),
        };
        let mut game = Game::new(with_rules(&setup, rules));
        while game.winner().is_none() && (rng.bool() || game.position().free_items().count() > 11) {
            if rng.bool() || game.pass().is_err() {
                game.play(Attacker::Random.choose(game.position(), &mut rng)).unwrap();
            }
        }
        if game.winner().is_some() {
            continue;
        }
        let (position, mut reference) = (game.position().clone(), Reference::default());
        let (mover, winner) = (position.to_move(), reference.winner(&mut game));
        let has_certificate = position.board().claim() == Claim::Edges;
        for solver in [Solver::new(), Solver::new().with_method(Method::Search)] {
            let answer = solver.clone().with_certificate(has_certificate).solve(&position).unwrap();
            assert_eq!(answer.winner(), Some(winner), "{position:?}");
            if has_certificate {
                assert_eq!(position.verify(certificate(&answer).as_bytes()).unwrap().winner(), winner);
            }
            let mut after = game.clone();
            answer.turn().unwrap_or_default().iter().for_each(|&made| _ = after.play(made));
            assert_eq!(reference.winner(&mut after), winner, "{position:?}");
            passes += usize::from(answer.turn().is_some_and(|turn| turn.contains(&Move::Pass)));

            let legal =
                position.free_items().map(Move::Claim).chain(position.may_pass().then_some(Move::Pass));
            let winning: Vec<Move> =
                legal.filter(|&made| reference.after(&mut game, made) == mover).collect();
            let moves = solver.moves(&position).unwrap();
            assert_eq!((moves.winning(), moves.undecided()), (&winning[..], &[][..]), "{position:?}");
        }
        let mut player = Player::new();
        while game.winner().is_none() {
            game.play(player.choose(&game, game.position().to_move()).unwrap()).unwrap();
            assert!(player.is_proved());
        }
        assert_eq!(game.winner(), Some(winner), "{position:?}");
    }
    assert!(passes > 100, "{passes}");
}

#[test]
fn a_certificate_holds_only_under_responses_that_its_winner_wins_with() {
    let (mut rng, mut verdicts) = (Rng::with_seed(8), [0, 0]);
    for _ in 0..1500 {
        let rules = random_rules(&mut rng);
        let position = with_rules(&random_position(&mut rng, 6, 11, rules), rules);
        let solver = Solver::new().with_method(Method::Search).with_certificate(true);
        let proof = certificate(&solver.solve(&position).unwrap());
        let other = with_rules(&position, random_rules(&mut rng).with_first(rules.first()));
        let verdict = other.verify(proof.as_bytes()).ok().map(|verdict| verdict.winner());
        assert!(verdict.is_none_or(|winner| winner == Reference::default().winner(&mut Game::new(other))));
        verdicts[usize::from(verdict.is_some())] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}
