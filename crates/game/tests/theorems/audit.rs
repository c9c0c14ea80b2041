//! The audit finds the paper's two faults, and reads a researcher's own family.

use shannon_game::{Brackets, Game, Side};

use crate::{breaches, named};

fn family(text: &str) -> shannon_game::Result<Brackets> {
    Brackets::read(format!("shannon-brackets 1\n{text}").as_bytes())
}

#[test]
fn the_published_families_fail_in_cases_that_the_repairs_answer() {
    let audits: Vec<_> = Brackets::published().iter().map(Brackets::audit).collect();
    let flaws: Vec<_> = audits.iter().flat_map(|audit| audit.flaws()).collect();
    let expected = [
        ("bracket 8 joins bracket D by its third edge", 1),
        ("bracket 1 joins the right shore", 4),
        ("bracket 2 joins the right shore", 4),
    ];
    assert_eq!(flaws.len(), expected.len());
    for (flaw, (description, reply)) in flaws.into_iter().zip(expected) {
        assert!(flaw.to_string().starts_with(description), "{flaw}");
        let (game, needed) = flaw.replay().unwrap();
        assert_eq!(needed.len(), reply as usize + 1);
        assert_eq!((game.moves().len(), game.position().moves_left()), (1, reply));
        let defender = game.position().to_move();
        // The ninth bracket extends the paper's family, whereas the tight brackets replace it.
        assert!(defender == Side::Breaker || breaches(game.position(), defender).len() == 1);
    }
}

#[test]
fn one_more_gate_repairs_section_4() {
    let text = format!(
        "{}gate right 1:NW",
        include_str!("../../src/model/lattice/brackets/tables/paper-triangular.txt")
    );
    let report = Brackets::read(text.as_bytes()).unwrap().audit().to_string();
    assert!(report.contains("tri-tips:MxN if q ≥ 4p and M ≥ 3, 4, 6, 7, 9, 10 for"), "{report}");
}

#[test]
fn the_ninth_bracket_arises_by_force() {
    let mut game = Game::new(named("tri:5x3", 1, 1, Side::Breaker));
    let mut brackets = Vec::new();
    for names in [["c3", "b4"], ["d4", "e5"], ["f4", "h4"], ["g3", "b2"]] {
        names.iter().for_each(|name| game.play(game.position().item(name).unwrap()).unwrap());
        let security = game.position().security(Side::Maker).unwrap();
        assert!(security.is_secure());
        brackets.push(security.components()[0].bracket().unwrap().to_owned());
    }
    assert_eq!(brackets, ["3", "7", "8", "9"]);
}

#[test]
fn an_empty_family_fails() {
    for lattice in ["honeycomb", "square", "triangular"] {
        let family = family(&format!("lattice {lattice}")).unwrap();
        assert!(family.audit().flaws()[0].to_string().contains("fits no bracket"));
    }
}

#[test]
fn a_family_of_version_1_gives_a_theorem_of_its_own() {
    let family = Brackets::read(&include_bytes!("../samples/brackets/1-stars.txt")[..]).unwrap();
    let report = family.audit().to_string();
    assert!(
        report.contains("Maker wins tri:MxN if p ≥ 2q and N ≥ 2, 2, 3, 3, 4, 4 for q = 1 to 6\n"),
        "{report}"
    );
}

#[test]
fn a_bracket_too_large_for_the_reply_fails() {
    let family =
        family("lattice square\nreply 3\nbracket star N E S W\nbracket big N E S W 1,0:N 1,0:S").unwrap();
    assert!(family.audit().flaws()[0].to_string().contains("big has 6 darts"));
}

#[test]
fn a_bad_file_names_the_cause_and_the_line() {
    for (text, line, cause) in [
        ("bracket a N", 2, "lattice first"),
        ("lattice cubic", 2, "not a lattice"),
        ("lattice square\nlattice square", 3, "given twice"),
        ("lattice square\n\nbracket a N NE", 4, "the directions at 0,0 are"),
        ("lattice honeycomb\nbracket a 1,0:E", 3, "no dart of the honeycomb lattice"),
        ("lattice triangular\nbracket a 1,0:E", 3, "must be even"),
        ("lattice square\nbracket N E S W", 3, "needs a name"),
        ("lattice square\nbracket a N 0,0:N", 3, "a dart twice"),
        ("lattice square\nbracket a 99,0:N", 3, "from -16 to 16"),
        ("lattice square\ngate top 1:N", 3, "gate left 1:N"),
        ("lattice square\ngate left 0:N", 3, "from 1 to 16"),
        ("lattice square\nreply 0", 3, "from 1 to 8"),
        ("lattice square\nwall N", 3, "found \"wall\""),
    ] {
        let error = family(text).unwrap_err();
        assert!(error.line() == Some(line) && error.message().contains(cause), "{text}: {error}");
    }
    assert!(Brackets::read(&b"shannon-brackets 2\n"[..]).unwrap_err().message().contains("version"));
}
