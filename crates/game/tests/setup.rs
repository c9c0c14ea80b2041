//! Setting up a position, and the kinds of error that a caller can tell apart.

use shannon_game::{Board, BySide, ErrorKind, Game, Method, Move, Reader, Setup, Side, Solver};

fn setup(options: &[(&str, &str)], claimed: [&str; 2]) -> Setup {
    let mut setup = Setup::default();
    options.iter().for_each(|(option, value)| setup.set(option, value).unwrap());
    setup.claimed = BySide(claimed.map(|list| vec![list.into()]));
    setup
}

#[test]
fn a_setup_agrees_with_its_own_position_and_names_the_option_that_differs() {
    let own = setup(&[("bias", "2,3"), ("first", "breaker")], ["a1", "c1, b2"]);
    let position = own.position(Board::named("gale:3").unwrap()).unwrap();
    assert_eq!(position.free_items().count(), 10);
    own.check_agrees(&position).unwrap();
    for (option, value, blamed) in [
        ("bias", "3,2", "bias"),
        ("first", "maker", "first"),
        ("response", "1", "response"),
        ("rule", "swap", "swap"),
        ("claim", "vertices", "claim"),
    ] {
        let error = setup(&[(option, value)], ["", ""]).check_agrees(&position).unwrap_err();
        assert_eq!(error.option(), Some(blamed));
    }
    assert_eq!(setup(&[], ["c1", ""]).check_agrees(&position).unwrap_err().option(), Some("maker"));
}

#[test]
fn each_refusal_has_its_kind() {
    let position =
        setup(&[("bias", "2,2")], ["a1", ""]).position(Board::named("bridgit:3").unwrap()).unwrap();
    let mut game = Game::new(position.clone());
    let errors = [
        (Board::named("tri:2x2").err(), ErrorKind::Invalid),
        (Board::named("bridgit:9999").err(), ErrorKind::TooLarge),
        (Reader::new().read("s Port\nport t\n".as_bytes()).err(), ErrorKind::Ambiguous),
        (Setup::default().position(Board::from_edges([("a", "b")]).unwrap()).err(), ErrorKind::NoTerminals),
        (position.parse_move("swap").err(), ErrorKind::UnknownName),
        (game.play(position.item("a1").unwrap()).err(), ErrorKind::IllegalMove),
        (game.play_as(Side::Maker, Move::Pass).err(), ErrorKind::IllegalMove),
        (Solver::new().with_method(Method::Lehman).solve(&position).err(), ErrorKind::Inapplicable),
        (position.verify("no proof\n".as_bytes()).err(), ErrorKind::Rejected),
    ];
    for (error, kind) in errors {
        assert_eq!(error.as_ref().map(|error| error.kind()), Some(kind), "{error:?}");
    }
}
