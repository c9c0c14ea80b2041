//! `shannon match`, between the engine and scripted programs that cheat, hang and die.

use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use serde_json::{Value, json};

use super::{Desk, Run};

fn engine(options: &str) -> String {
    format!("{} engine {options}", shlex::try_quote(env!("CARGO_BIN_EXE_shannon")).unwrap())
}

/// A program that agrees to everything, and runs `genmove` when it is asked for a move.
fn script(genmove: &str) -> String {
    format!(
        "while read -r command rest; do\n echo $command $rest >> heard\n case $command in\n genmove) {genmove};;\n \
         *) printf '=\\n\\n';;\n esac\ndone\n"
    )
}

fn arguments(options: &str, engines: [&str; 2]) -> String {
    let [first, second] = engines.map(|command| shlex::try_quote(command).unwrap());
    format!("match {options} --engine {first} --engine {second}")
}

fn referee(desk: &Desk, options: &str, engines: [&str; 2]) -> Run {
    desk.run(&arguments(options, engines))
}

fn column(report: &Value, key: &str) -> Value {
    report["games"].as_array().unwrap().iter().map(|game| game[key].clone()).collect()
}

#[test]
fn two_perfect_engines_each_win_as_the_first_player() {
    for board in
        ["bridgit:4", "hex:4", "bridgit:3 --bias 2,2", "bridgit:3 --response 1,2", "hex:3 --maker a1"]
    {
        let (desk, perfect) = (Desk::new(), engine(&format!("{board} --vary")));
        let report = referee(
            &desk,
            &format!("{board} --games 4 --json --node-limit 100000"),
            [&perfect; 2].map(String::as_str),
        )
        .json();
        assert_eq!(
            [&report["wins"], &report["blunders"], &report["forfeits"]],
            [&json!([2, 2]), &json!([0, 0]), &json!([0, 0])],
            "{report}"
        );
        assert_eq!(column(&report, "maker"), json!([0, 1, 0, 1]));
    }
}

#[test]
fn blunders_and_winners_are_those_of_the_saved_records() {
    let (desk, engines) = (
        Desk::new(),
        [engine("bridgit:3 --level easy --seed 1"), engine("bridgit:3 --level medium --seed 2")],
    );
    let report = referee(&desk, "bridgit:3 --games 8 --json", engines.each_ref().map(String::as_str)).json();
    let mut blunders = [0, 0];
    for game in report["games"].as_array().unwrap() {
        let (review, maker) = (
            desk.run(&format!("review {} --json", game["record"])).json(),
            game["maker"].as_u64().unwrap() as usize,
        );
        blunders[maker] += review["blunders"]["maker"].as_u64().unwrap();
        blunders[1 - maker] += review["blunders"]["breaker"].as_u64().unwrap();
        assert_eq!(review["winner"], game["winning_side"]);
        assert_eq!(game["winner"] == game["maker"], review["winner"] == "maker");
    }
    assert!(report["blunders"] == json!(blunders) && blunders != [0, 0], "{report}");
    let [low, high] = [0, 1].map(|end| report["interval"][end].as_f64().unwrap());
    assert!((low..high).contains(&(report["wins"][0].as_f64().unwrap() / 8.0)));
}

#[test]
fn a_program_that_cheats_hangs_or_dies_loses_each_game_and_the_match_goes_on() {
    let cases = [
        (r"printf '= a1\n\n'", "illegal move", "already has a1"),
        (r"printf '= z9\n\n'", "illegal move", "z9"),
        (r"printf '= pass\n\n'", "illegal move", "no pass"),
        (r"printf '= swap-pieces\n\n'", "illegal move", "swap"),
        (r"printf '= \033[2J\377\n\n'", "illegal move", "[2J"),
        (r"printf '? no idea\n\n'", "bad reply", "no idea"),
        ("echo thinking", "bad reply", "thinking"),
        ("yes =", "bad reply", "too long"),
        ("echo 'out of cheese' >&2; exit 1", "crash", "out of cheese"),
        (r"printf 'error: bad option\nTry --help\n' >&2; exit 2", "crash", "bad option"),
        ("kill -9 $$", "crash", "it ended"),
        (r"printf '= Resign\r\n\r\n'", "resignation", ""),
    ];
    for (genmove, ending, cause) in cases {
        let desk = Desk::new().with_file("bad.sh", &script(genmove));
        let report = referee(&desk, "hex:3 --games 2 --json", ["sh bad.sh", &engine("")]).json();
        assert_eq!(
            (&report["wins"], column(&report, "ending")),
            (&json!([0, 2]), json!([ending, ending])),
            "{report}"
        );
        assert!(report["games"][1]["cause"].as_str().unwrap_or_default().contains(cause), "{report}");
        assert!(desk.read("shannon-match-1/game-002.game").contains(ending));
        desk.run("review shannon-match-1/game-002.game").expect(0, &["The game is not over"]);
    }
}

#[test]
fn a_program_that_hangs_is_ended_with_its_children_and_started_again() {
    let hang =
        r"mkfifo pipe && { (echo up; exec sleep 100) > pipe & cat pipe > child; }; printf '= resign\n\n'";
    let desk =
        Desk::new().with_file("slow.sh", &script(hang)).with_file("quick.sh", &script(r"printf '= a1\n\n'"));
    let report =
        referee(&desk, "hex:3 --games 2 --time-limit 2 --json", ["sh slow.sh", "sh quick.sh"]).json();
    assert_eq!(
        (column(&report, "ending"), desk.read("child")),
        (json!(["timeout", "resignation"]), "up\n".into())
    );
    // A pipe refuses a writer once nothing reads it.
    let writer = rustix::fs::open(
        desk.path("pipe"),
        rustix::fs::OFlags::WRONLY | rustix::fs::OFlags::NONBLOCK,
        rustix::fs::Mode::empty(),
    );
    assert_eq!(writer.err(), Some(rustix::io::Errno::NXIO));
}

#[test]
fn no_shell_reads_a_command() {
    let desk = Desk::new();
    let run = referee(&desk, "hex:2 --games 1", ["echo $(touch made) ; touch made > made", &engine("")]);
    run.expect(0, &["Game 1: engine 2 wins", "Score: 0-1"]);
    assert!(!desk.path("made").exists());
}

#[test]
fn both_programs_hear_each_opening_with_either_colour() {
    let desk = Desk::new().with_file("quitter.sh", &script(r"printf '= resign\n\n'"));
    referee(&desk, "hex:4x5 --games 4 --opening 3 --records games", ["sh quitter.sh", &engine("")])
        .expect(0, &["Score: 0-4"]);
    let openings = [1, 2, 3, 4].map(|number| {
        let record = desk.read(&format!("games/game-00{number}.game"));
        record
            .lines()
            .filter_map(|line| line.strip_prefix("move "))
            .take(3)
            .collect::<Vec<_>>()
            .join("\nplay ")
    });
    assert!(openings[0] == openings[1] && openings[1] != openings[2] && openings[2] == openings[3]);
    let told = openings[0].replace("maker", "b").replace("breaker", "w");
    assert!(desk.read("heard").starts_with(&format!("boardsize 4 5\nclear_board\nplay {told}\n")));

    referee(&desk, "hex:2 --games 1 --records games", ["sh quitter.sh", "sh quitter.sh"]).expect(0, &[]);
    assert!(
        desk.read("games/game-001.game").contains("hex:4x5")
            && desk.read("games/game-005.game").contains("hex:2")
    );
}

#[test]
fn a_swap_of_sides_exchanges_the_programs() {
    let opener = script(r"if [ $rest = b ]; then printf '= b2\n\n'; else printf '= resign\n\n'; fi");
    let desk = Desk::new()
        .with_file("opener.sh", &opener)
        .with_file("swapper.sh", &script(r"printf '= swap-sides\n\n'"));
    let report = referee(&desk, "hex:3 --swap --games 1 --json", ["sh opener.sh", "sh swapper.sh"]).json();
    let game = &report["games"][0];
    assert_eq!(
        [&game["winner"], &game["winning_side"], &game["ending"]],
        [&json!(1), &json!("maker"), &json!("resignation")]
    );
}

#[test]
fn what_cannot_be_played_is_refused_before_anything_is_written() {
    let (desk, good) = (Desk::new(), engine(""));
    referee(&desk, "hex:3", [&good, "./no-such-program"]).expect(2, &["cannot start", "no-such-program"]);
    referee(&desk, "hex:3", [&good, "sh 'open"]).expect(2, &["quote"]);
    referee(&desk, "percolation:square", [&good, &good]).expect(2, &["finite board"]);
    referee(&desk, "hex:1 --maker a1", [&good, &good]).expect(2, &["the game is over"]);
    desk.run("match hex:3 --engine cat").expect(2, &["twice"]);
    assert_eq!(desk.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn ctrl_c_reports_the_games_so_far() {
    let desk = Desk::new()
        .with_file("once.sh", &script(r"[ -e asked ] && sleep 100; touch asked; printf '= resign\n\n'"));
    let mut command = desk.command(&arguments("hex:3 --time-limit 100", ["sh once.sh"; 2]));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut out, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    out.read_line(&mut text).unwrap();
    super::interrupt(&child);
    out.read_to_string(&mut text).unwrap();
    assert!(child.wait().unwrap().code() == Some(3) && text.contains("Score: 0-1"), "{text}");
}

#[test]
fn a_program_may_not_know_boardsize_but_must_not_refuse_the_size() {
    for (reply, ending) in [("Unknown command: boardsize", "resignation"), ("unacceptable size", "bad reply")]
    {
        let case = format!(r" boardsize) printf '? {reply}\n\n';; genmove)");
        let desk =
            Desk::new().with_file("fixed.sh", &script(r"printf '= resign\n\n'").replace(" genmove)", &case));
        let report = referee(&desk, "hex:3 --games 1 --json", ["sh fixed.sh", &engine("")]).json();
        assert_eq!(column(&report, "ending"), json!([ending]));
    }
}
