use fastrand::Rng;
use shannon_game::{
    Board, Claim, ErrorKind, Format, Game, Grade, Method, Outcome, Overlay, Picture, Player, Position,
    Reader, Rules, Setup, Side, Solver, Strategy,
};

use crate::common::{Minimax, SIDES, certificate, random_claims, with_rules};
use crate::{outcome_of_pairs, random_network, true_outcome};

fn random_position(rng: &mut Rng, rules: Rules) -> Position {
    let vertices = rng.usize(3..7);
    let edges = (2 * vertices + 1 - rng.usize(..4)).min(11);
    let board = random_network(rng, vertices, edges);
    random_claims(rng, board, rules)
}

fn whole(board: Board, rules: Rules) -> Position {
    Position::new(board.with_terminals(&[], &[]).unwrap().or_all_sites().unwrap(), rules).unwrap()
}

#[test]
fn outcomes_moves_and_certificates_agree_with_minimax() {
    let (mut rng, mut outcomes) = (Rng::with_seed(1), [0; 3]);
    for _ in 0..900 {
        let position = random_position(&mut rng, Rules::default());
        let (answer, moves) =
            (Solver::new().solve(&position).unwrap(), Solver::new().moves(&position).unwrap());
        let (outcome, winning) = (true_outcome(&position), Minimax::new(&position).winning_moves());
        assert_eq!(
            (answer.outcome(), moves.winning(), moves.undecided()),
            (Some(outcome), &winning[..], &[][..])
        );
        assert!(
            answer.winning_move().map_or(winning.is_empty(), |made| winning.contains(&made)),
            "{position:?}"
        );
        assert_eq!(
            position.verify(certificate(&answer).as_bytes()).ok().map(|it| it.winner()),
            answer.winner()
        );
        outcomes[outcome as usize] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}

#[test]
fn a_larger_set_has_the_worst_outcome_of_its_pairs() {
    let (mut rng, mut outcomes) = (Rng::with_seed(2), [0; 3]);
    for _ in 0..600 {
        let vertices = rng.usize(6..16);
        let edges = 2 * vertices + rng.usize(..vertices) - 3;
        let board = random_network(&mut rng, vertices, edges);
        let position = random_claims(&mut rng, board, Rules::default());
        let answer = Solver::new().solve(&position).unwrap();
        assert_eq!(answer.outcome(), Some(outcome_of_pairs(&position)), "{position:?}");
        assert_eq!(
            position.verify(certificate(&answer).as_bytes()).ok().map(|it| it.winner()),
            answer.winner()
        );
        outcomes[answer.outcome().unwrap() as usize] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 60), "{outcomes:?}");
}

#[test]
fn three_sites_that_share_blocks_with_the_first_alone_are_lost() {
    // Two triangles meet at the hub. It is in a block with each other site, but those are in none together.
    let edges = [("hub", "a"), ("a", "b"), ("b", "hub"), ("hub", "c"), ("c", "d"), ("d", "hub")];
    let position = whole(Board::from_edges(edges).unwrap(), Rules::default());
    assert_eq!(Solver::new().solve(&position).unwrap().outcome(), Some(Outcome::Breaker));
}

#[test]
fn with_a_bias_what_is_said_is_true_and_certified() {
    let (mut rng, mut kinds) = (Rng::with_seed(3), std::collections::BTreeMap::<String, u32>::new());
    for _ in 0..1500 {
        let (p, q) = [(2, 1), (3, 1), (1, 2), (1, 3), (2, 2), (3, 2), (2, 3)][rng.usize(..7)];
        let position = random_position(&mut rng, Rules::default().with_bias(p, q).unwrap());
        let left = rng.u32(1..=position.moves_left());
        let position = position.with_moves_left(left).unwrap();
        let (solver, mut minimax) = (Solver::new().with_certificate(true), Minimax::new(&position));
        let (answer, moves, winning) =
            (solver.solve(&position).unwrap(), solver.moves(&position).unwrap(), minimax.winning_moves());
        assert!(moves.winning().iter().all(|made| winning.contains(made)), "{position:?}");
        assert!(
            winning.iter().all(|made| moves.winning().contains(made) || moves.undecided().contains(made))
        );
        let Some(winner) = answer.winner() else {
            assert!(answer.reason().contains("pairs of sites"), "{}", answer.reason());
            *kinds.entry("undecided".into()).or_default() += 1;
            continue;
        };
        let text = certificate(&answer);
        assert_eq!((minimax.winner(), position.verify(text.as_bytes()).unwrap().winner()), (winner, winner));
        assert!(answer.turn().unwrap_or_default().iter().all(|made| winning.contains(made)), "{position:?}");
        if position.board().sites().len() > 0 {
            *kinds.entry(text.lines().nth(2).unwrap().into()).or_default() += 1;
        }
    }
    let wanted = [
        "proof forests",
        "proof pair",
        "proof spanning",
        "proof two-forests",
        "proof two-trees",
        "undecided",
    ];
    assert!(kinds.keys().eq(wanted) && kinds.values().all(|&count| count > 10), "{kinds:?}");
}

#[test]
fn every_win_in_one_turn_is_found() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..400 {
        let (vertices, side) = (rng.usize(5..10), SIDES[rng.usize(..2)]);
        let edges = vertices + rng.usize(..4);
        let board = random_network(&mut rng, vertices, edges);
        let is_won = |set: &u32| {
            let is_usable =
                |item: shannon_game::Item| (set >> item.index() & 1 == 1) == (side == Side::Maker);
            crate::common::connects(&board, is_usable) == (side == Side::Maker)
        };
        let fewest = (0..1u32 << board.edge_count()).filter(is_won).map(u32::count_ones).min().unwrap();
        let rules = Rules::default().with_bias(20, 20).unwrap().with_first(side);
        let position = Position::new(board.clone(), rules).unwrap().with_moves_left(fewest).unwrap();
        let answer = Solver::new().with_method(Method::Theorem).solve(&position).unwrap();
        assert_eq!((answer.winner(), answer.turn().unwrap().len()), (Some(side), fewest as usize));
    }
}

#[test]
fn a_certificate_for_a_pair_proves_nothing_of_maker_among_more_sites() {
    let board = Board::from_edges([("s", "t"), ("s", "t"), ("s", "t"), ("t", "a"), ("t", "b")]).unwrap();
    for (bias, method) in [(1, Method::Lehman), (2, Method::Search)] {
        let rules = Rules::default().with_bias(bias, bias).unwrap().with_first(Side::Breaker);
        let (pair, solver) =
            (Position::new(board.clone(), rules).unwrap(), Solver::new().with_method(method));
        let text = certificate(&solver.with_certificate(true).solve(&pair).unwrap());
        assert_eq!(pair.verify(text.as_bytes()).unwrap().winner(), Side::Maker);
        let wrapped = |winner| {
            format!("shannon-certificate 1\nwinner {winner}\nproof pair\nsource v1\ntarget v2\n{text}end\n")
        };
        for text in [text.clone(), wrapped("maker"), wrapped("breaker")] {
            assert_eq!(
                whole(board.clone(), rules).verify(text.as_bytes()).unwrap_err().kind(),
                ErrorKind::Rejected
            );
        }
    }
}

#[test]
fn a_certificate_for_a_pair_must_name_two_sites() {
    let board = Board::from_edges([("a", "b"), ("a", "b"), ("a", "b"), ("b", "c"), ("c", "d")]).unwrap();
    let vertices: Vec<_> = board.vertices().collect();
    let rules = Rules::default().with_bias(2, 2).unwrap().with_first(Side::Breaker);
    let position = Position::new(board.with_sites(&vertices[..3]).unwrap(), rules).unwrap();
    let verify = |target: &str, edge: &str| {
        let text =
            include_str!("../samples/certificates/1-pair.txt").replace("v3", target).replace("e4", edge);
        position
            .verify(text.as_bytes())
            .map(|verdict| verdict.winner())
            .map_err(|error| error.message().to_string())
    };
    assert_eq!(verify("v3", "e4"), Ok(Side::Breaker));
    assert_eq!(verify("v4", "e5"), Err(r#""v4" is no site"#.into()));
    assert_eq!(verify("v1", "e4"), Err("the two sites are the same".into()));
    assert!(verify("v2", "e4").is_err());
}

#[test]
fn no_certificate_of_another_position_proves_a_wrong_winner() {
    let (mut rng, mut accepted) = (Rng::with_seed(5), 0);
    for _ in 0..1500 {
        let rules = Rules::default().with_bias(rng.u32(1..3), rng.u32(1..3)).unwrap();
        let position = random_position(&mut rng, rules);
        let answer = Solver::new().with_certificate(true).solve(&position).unwrap();
        let count = rng.usize(2..=position.board().vertex_count());
        let sites = rng.choose_multiple(position.board().vertices(), count);
        let other = position.on_board(position.board().clone().with_sites(&sites).unwrap()).unwrap();
        if let Some(Ok(verdict)) = answer.winner().map(|_| other.verify(certificate(&answer).as_bytes())) {
            assert_eq!(verdict.winner(), Minimax::new(&other).winner(), "{other:?}");
            accepted += 1;
        }
    }
    assert!((300..1300).contains(&accepted), "{accepted}");
}

#[test]
fn methods_for_two_terminals_refuse_sites() {
    let position = whole(Board::named("square:4x3").unwrap(), Rules::default().with_bias(2, 2).unwrap());
    let kind = |result: shannon_game::Result<()>| result.unwrap_err().kind();
    assert_eq!(
        kind(Solver::new().with_method(Method::Search).solve(&position).map(drop)),
        ErrorKind::Inapplicable
    );
    for strategy in [Strategy::Search, Strategy::Pairing, Strategy::Brackets] {
        assert_eq!(kind(Player::new().with_strategy(strategy).check(&position)), ErrorKind::Inapplicable);
    }
    let vertex_game = position.board().clone().with_claim(Claim::Vertices);
    assert_eq!(kind(Position::new(vertex_game, Rules::default()).map(drop)), ErrorKind::Inapplicable);
}

/// Plays the winner against random moves, and returns the game.
fn winner_wins(start: &Position, rng: &mut Rng) -> Option<Game> {
    let (winner, mut game) = (Solver::new().solve(start).unwrap().winner()?, Game::new(start.clone()));
    let (mut perfect, mut random) = (Player::new(), Player::new().with_slip_rate(0.7).with_seed(rng.u64(..)));
    if start.board().edge_count() > 1000 {
        random = random.with_strategy(Strategy::Random);
    }
    while game.winner().is_none() {
        let side = game.position().to_move();
        let player = if side == winner { &mut perfect } else { &mut random };
        game.play(player.choose(&game, side).unwrap()).unwrap();
    }
    assert_eq!((game.winner(), game.position().winner()), (Some(winner), Some(winner)), "{game:?}");
    Some(game)
}

#[test]
fn the_winner_wins_and_the_review_finds_no_blunder_of_theirs() {
    let mut rng = Rng::with_seed(6);
    for round in 0..300 {
        let (p, q) = [(1, 1), (1, 1), (2, 1), (1, 2), (2, 2)][round % 5];
        let vertices = rng.usize(4..10);
        let board = random_network(&mut rng, vertices, vertices * (p + q) as usize / p as usize);
        let start = random_claims(&mut rng, board, Rules::default().with_bias(p, q).unwrap());
        let Some(game) = winner_wins(&start, &mut rng).filter(|_| p == q && p == 1) else { continue };
        for ((side, _), grade) in game.moves().zip(Solver::new().review(&game)) {
            assert_eq!(grade.unwrap(), if Some(side) == game.winner() { Grade::Keeps } else { Grade::Lost });
        }
        assert!(Picture::of_game(&game).with_overlay(Overlay::Result).svg().is_ok());
    }
}

#[test]
fn the_strategies_for_large_boards_win_too() {
    let mut rng = Rng::with_seed(7);
    // Each vertex is joined to the next two, which with a few more edges gives just two spanning trees.
    let strip = (0..2600).flat_map(|at| [[at, at + 1], [at, at + 2]]).chain([[2600, 2601]]);
    for (extra, winner) in [(&[[0, 2601]][..], Side::Maker), (&[], Side::Breaker)] {
        let edges: Vec<_> = strip.clone().chain(extra.iter().copied()).collect();
        let start = whole(crate::common::numbered_board(&edges), Rules::default().with_first(Side::Breaker));
        assert_eq!(winner_wins(&start, &mut rng).unwrap().winner(), Some(winner));
    }
}

#[test]
fn thresholds_hold() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..60 {
        let position = random_position(&mut rng, Rules::default());
        for row in Solver::new().thresholds(&position, 1..=4).unwrap() {
            let rules = |q| Rules::default().with_bias(row.p, q).unwrap().with_first(position.to_move());
            let winner = |q| Minimax::new(&with_rules(&position, rules(q))).winner();
            assert!(row.maker_up_to.or(Some(20)).filter(|&q| q > 0).is_none_or(|q| winner(q) == Side::Maker));
            assert!(row.breaker_from.is_none_or(|q| winner(q) == Side::Breaker), "{row:?} {position:?}");
        }
    }
}

#[test]
fn sites_are_kept_in_files_and_records() {
    let mut setup = Setup::default();
    setup.connect = ["x1y1", "x2y2", "x3y1"].map(String::from).into();
    let named = setup.position(Board::named("square:3x3").unwrap()).unwrap();
    let listed = named.on_board(named.board().with_links(&[]).unwrap()).unwrap();
    for (position, format) in [named, listed].iter().flat_map(|it| {
        [Format::Record, Format::Json, Format::GraphMl, Format::Dot].map(|format| (it, format))
    }) {
        let mut file = Vec::new();
        Game::new(position.clone()).write(format, &mut file).unwrap();
        assert_eq!(file.starts_with(b"shannon-record 5\n"), format == Format::Record);
        assert!(
            Reader::new().read(&file[..]).unwrap().board().sites().eq(position.board().sites()),
            "{format}"
        );
    }
}

#[test]
fn records_of_version_5_still_load() {
    for (text, sites) in [
        (include_str!("../samples/records/5-sites.game"), 3),
        (include_str!("../samples/records/5-graph.game"), 4),
    ] {
        let reading = Reader::new().read(text.as_bytes()).unwrap();
        let game = reading.game().unwrap();
        assert_eq!(
            (reading.board().sites().len(), game.moves().len(), game.winner()),
            (sites, 3, Some(Side::Maker))
        );
    }
}
