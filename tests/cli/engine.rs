//! GTP transcripts.

use crate::{BRIDGE, Desk};

/// Sends the commands of a transcript, and checks that each reply starts as the transcript says.
#[track_caller]
pub fn transcript(desk: &Desk, arguments: &str, lines: &[(&str, &str)]) {
    let run =
        desk.pipe(arguments, lines.iter().map(|(command, _)| format!("{command}\n")).collect::<String>());
    let replies: Vec<&str> = run.out.split_terminator("\n\n").collect();
    assert_eq!((run.code, replies.len()), (0, lines.len()), "{}{}", run.out, run.err);
    for (reply, (command, start)) in replies.iter().zip(lines) {
        assert!(reply.starts_with(start), "{command}: wanted {start:?}, got {reply:?}");
    }
}

#[test]
fn the_administrative_commands_work() {
    let lines = [
        ("protocol_version", "= 2"),
        ("7 name # a comment\r", "=7 shannon"),
        ("\n# nothing to answer\n\tknown_command\tgenmove", "= true"),
        ("known_command fly", "= false"),
        ("list_commands", "= boardsize\nclear_board\n"),
        ("boardsize 3", "="),
        ("boardsize 19", "? unacceptable size"),
        ("showboard", "= \n      a b c d e\n"),
        ("8 quit", "=8"),
    ];
    transcript(&Desk::new(), "engine bridgit:3", &lines);
}

#[test]
fn a_game_is_played_to_its_end_and_back() {
    let lines = [
        ("play b a--b", "="),
        ("play w e1", "="),
        ("genmove black", "= e2"),
        ("final_score", "? cannot score"),
        ("play W a--t", "="),
        ("genmove b", "= e5"),
        ("final_score", "= B+"),
        ("genmove w", "= resign"),
        ("shannon-save one game.txt", "="),
        ("undo", "="),
        ("genmove w", "= e5"),
        ("final_score", "= W+"),
        ("clear_board", "="),
        ("undo", "? cannot undo"),
    ];
    let desk = Desk::new().with_file("g.txt", BRIDGE);
    transcript(&desk, "engine g.txt", &lines);
    transcript(
        &desk,
        "engine 'one game.txt'",
        &[("final_score", "= B+"), ("undo", "="), ("genmove b", "= e5")],
    );
}

#[test]
fn a_bad_command_changes_nothing() {
    let (desk, long) = (Desk::new(), "x".repeat(200_000));
    let bad = [
        "play b a1",
        "play w z9",
        "play green c1",
        "play w",
        "genmove",
        "genmove b w",
        "undo 3",
        "fly",
        "12",
        "komi x",
        &long,
    ];
    let run = desk.pipe(
        "engine bridgit:3",
        [b"play b a1\nshowboard\n\xff\xfe\n", bad.join("\n").as_bytes(), b"\nshowboard\n"].concat(),
    );
    let replies: Vec<&str> = run.out.split_terminator("\n\n").collect();
    assert_eq!(replies.len(), bad.len() + 4);
    assert!(replies[2..bad.len() + 3].iter().all(|reply| reply.starts_with('?')), "{}", run.out);
    assert_eq!(replies[1], replies[bad.len() + 3]);
}

#[test]
fn the_pairing_answers_each_edge_with_its_partner() {
    let desk = Desk::new();
    let maker = [
        ("genmove b", "= a1"),
        ("play w a3", "="),
        ("genmove b", "= b2"),
        ("play w c3", "="),
        ("genmove b", "= c1"),
    ];
    transcript(&desk, "engine bridgit:3 --strategy pairing", &maker);
    let breaker = [("genmove w", "= a1"), ("play b c1", "="), ("genmove w", "= b2")];
    transcript(&desk, "engine bridgit:3 --strategy pairing", &breaker);
    desk.run("engine tri:4x4 --strategy pairing").expect(2, &["bridgit:N"]);
}

#[test]
fn the_seed_decides_a_random_game() {
    let game = |seed| {
        Desk::new()
            .pipe(
                &format!("engine bridgit:9 --strategy random --seed {seed}"),
                "genmove b\ngenmove w\n".repeat(5),
            )
            .out
    };
    assert_eq!(game(1), game(1));
    assert_ne!(game(1), game(2));
}

/// The replies to the commands, without their blank lines.
fn replies(desk: &Desk, arguments: &str, commands: &str) -> Vec<String> {
    desk.pipe(arguments, commands).out.split_terminator("\n\n").map(|reply| reply.trim_end().into()).collect()
}

#[test]
fn a_relayed_resignation_and_stones_after_the_end_are_steps_for_undo() {
    let desk = Desk::new();
    let relayed = include_str!("../../crates/game/tests/samples/gtp/relay_resign.gtp");
    assert_eq!(replies(&desk, "engine", relayed), ["=", "=", "=", "=", "= resign", "=", "= B+"]);
    let played_on = include_str!("../../crates/game/tests/samples/gtp/play_after_end.gtp");
    let all = replies(&desk, "engine", &format!("{played_on}final_score\nplay w c3\nshowboard\nplay b c3\n"));
    assert_eq!((all[..9].concat(), &*all[10]), ("======== B+=".into(), "? illegal move"));
    assert_eq!([all[9].matches('●').count(), all[9].matches('○').count()], [3, 1]);
    let lines = [
        ("play b a1", "="),
        ("play w resign", "="),
        ("final_score", "= B+"),
        ("undo", "="),
        ("play w a1", "?"),
    ];
    transcript(&desk, "engine", &lines);
    let lines = [
        ("play b a1", "="),
        ("play w b1", "="),
        ("play b b1", "?"),
        ("play w a1", "?"),
        ("undo", "="),
        ("play b b1", "="),
    ];
    transcript(&desk, "engine hex:2x1", &lines);
}

#[test]
fn passes_in_hex_are_steps_for_undo() {
    let commands =
        "play b a1\nplay w pass\nplay b pass\nundo\nshannon-save g.sgf\nundo\nplay w a1\nundo\nundo\n";
    let desk = Desk::new();
    assert_eq!(
        replies(&desk, "engine hex:3", commands)[4..],
        ["= g.sgf", "=", "? illegal move", "=", "? cannot undo"]
    );
    assert!(desk.read("g.sgf").ends_with(";B[a1]\n;W[pass])\n"));
}

#[test]
fn errors_have_the_words_of_the_standard() {
    for (command, error) in [
        ("play b v5", "illegal move"),
        ("play b", "syntax error"),
        ("play green a1", "syntax error"),
        ("boardsize many", "syntax error"),
        ("boardsize 99", "unacceptable size"),
        ("time_left b soon 0", "syntax error"),
        ("final_score", "cannot score"),
        ("loadsgf none.sgf", "cannot load file"),
        ("undo", "cannot undo"),
        ("fly", "unknown command"),
    ] {
        assert_eq!(replies(&Desk::new(), "engine hex:3", command), [format!("? {error}")]);
    }
}

#[test]
fn a_loaded_game_is_played_on_the_clock() {
    let desk = Desk::new().with_file("my game.sgf", "(;GM[11]SZ[3]C[kept];B[b1];W[a3];B[b2];W[c1])");
    let lines = [
        ("time_settings 60 0 0", "="),
        ("loadsgf my game.sgf 4", "="),
        ("play w c1", "="),
        ("time_left black 30 0", "="),
        ("reg_genmove BLACK", "= b3"),
        ("genmove b", "= b3"),
        ("shannon-save my game.sgf", "= my game.sgf"),
    ];
    transcript(&desk, "engine", &lines);
    assert!(desk.read("my game.sgf").ends_with("C[kept];B[b1];W[a3];B[b2];W[c1]\n;B[b3])\n"));
}

#[test]
fn a_swap_leaves_the_board_if_the_same_colour_moves_again() {
    let lines = [("play b b1", "="), ("play w swap-pieces", "="), ("play w a2", "="), ("play b b1", "?")];
    transcript(&Desk::new(), "engine hex:3 --swap", &lines);
}

#[test]
fn a_move_is_called_unproved_only_if_the_search_was_stopped() {
    let is_unproved =
        |board| Desk::new().pipe(&format!("engine {board}"), "genmove b").err.contains("unproved");
    assert!(is_unproved("hex:11 --time-limit 0") && is_unproved("tri:9x6 --bias 2,3 --time-limit 0"));
    assert!(!is_unproved("hex:3 --time-limit 600") && !is_unproved("bridgit:9 --time-limit 0"));
}

#[test]
fn remarks_never_fill_a_pipe() {
    let run = Desk::new().pipe("engine hex:3", "play b z9\n".repeat(5000) + "genmove b\nshannon-proved\n");
    assert!(run.out.ends_with("= true\n\n") && run.err.len() < 8192 && run.err.ends_with("left out\n"));
}

#[test]
fn a_loaded_game_leaves_the_rules_of_later_ones_alone() {
    let desk = Desk::new().with_file("g.sgf", "(;GM[11]SZ[3]AB[b2];W[a2])");
    for restart in ["clear_board", "boardsize 3"] {
        let lines = [("loadsgf g.sgf", "="), (restart, "="), ("play b b2", "="), ("play w swap-pieces", "=")];
        transcript(&desk, "engine --swap", &lines);
    }
}

#[test]
fn passes_count_for_loadsgf_and_for_undo() {
    let desk = Desk::new().with_file("g.sgf", "(;GM[11]SZ[3];B[a1];W[pass];B[b2];W[c3];B[c1])");
    let lines = [
        ("loadsgf g.sgf 4", "="),
        ("play w c3", "="),
        ("play w pass", "="),
        ("undo", "="),
        ("play b c3", "? illegal move"),
        ("play w b2", "? illegal move"),
    ];
    transcript(&desk, "engine", &lines);
}
