//! Hex and the vertex game from the command line.

use serde_json::json;

use crate::engine::transcript;
use crate::{BRIDGE, Desk};

#[test]
fn hexgui_can_drive_the_engine() {
    let lines = [
        ("name", "= shannon"),
        ("version", "= "),
        ("hexgui-analyze_commands", "="),
        ("showboard", "= \n  a b c d e f g h i j k\n"),
        ("boardsize 27 27", "? unacceptable size"),
        ("boardsize 3 3", "="),
        ("clear_board", "="),
        ("play black b2", "="),
        ("genmove white", "= swap-pieces"),
        ("undo", "="),
        ("play white a1", "="),
        ("play black b1", "="),
        ("play white a3", "="),
        ("genmove black", "= b3"),
        ("showboard", "= \n  a b c\n 1 ○ ● · 1\n  2 · ● · 2\n   3 ○ ● · 3\n      a b c"),
        ("genmove white", "= resign"),
        ("final_score", "= B+"),
        ("quit", "="),
    ];
    transcript(&Desk::new(), "engine --swap", &lines);
    // This is how HexGui tells of a swap, which may not be swapped back.
    let run =
        Desk::new().pipe("engine hex:3 --swap", "play black b2\nclear_board\nplay white b2\ngenmove black\n");
    assert!(!run.out.contains("swap") && !run.out.contains('?'), "{}", run.out);
}

#[test]
fn a_game_is_saved_as_sgf_and_reviewed() {
    let desk = Desk::new();
    desk.pipe("play hex:3 --human both", "a1\nb2\nsave g.sgf\nquit\n")
        .expect(0, &["Saved the game in g.sgf"]);
    assert_eq!(desk.read("g.sgf"), "(;FF[4]GM[11]SZ[3]PL[B]\n;B[a1]\n;W[b2])\n");
    assert_eq!(
        desk.run("review g.sgf --json").json()["moves"][0]["winning"],
        json!(["c1", "a2", "b2", "c2", "a3"])
    );
    let record = desk.run("convert g.sgf --to record").out;
    assert_eq!(desk.pipe("convert - --to sgf", record).out, desk.read("g.sgf"));
    desk.run("convert bridgit:3 --to sgf").expect(2, &["only games of Hex"]);
}

#[test]
fn any_graph_can_be_played_on_its_vertices() {
    let desk = Desk::new().with_file("g.txt", BRIDGE);
    desk.run("solve g.txt --claim vertices --certificate proof.txt")
        .expect(0, &["claiming vertices", "Winner: Maker"]);
    desk.run("verify g.txt proof.txt --claim vertices").expect(0, &["Maker wins"]);
    desk.run("verify g.txt proof.txt").expect(1, &["Rejected"]);
    assert_eq!(desk.run("moves g.txt --claim vertices --breaker a --json").json()["winning"], json!(["v3"]));
    assert_eq!(
        desk.run("solve g.txt --claim vertices --first breaker --bias 1,2 --json").json()["winner"],
        "breaker"
    );
    desk.run("solve g.txt --claim vertices --maker s").expect(2, &["is a terminal"]);
    desk.run("solve g.txt --swap").expect(2, &["hex:N"]);
}

#[test]
fn hexgui_can_analyse_a_position() {
    let lines = [
        ("hexgui-analyze_commands", "= pspairs/Win rates/shannon-win-rates %m\n"),
        ("dfpn-solve-state white", "= white"),
        ("play b a1", "="),
        ("dfpn-solve-state", "= white"),
        ("dfpn-solve-state black", "= black"),
        ("shannon-main-line white", "= W "),
        ("shannon-win-rates pink", "? syntax error"),
    ];
    transcript(&Desk::new(), "engine hex:4", &lines);
    transcript(&Desk::new(), "engine bridgit:3", &[("shannon-win-rates b", "? cannot analyse")]);

    let run = Desk::new().pipe(
        "engine --node-limit 100",
        "play b a1\nshannon-win-rates w\nshannon-main-line w\ndfpn-solve-state w\n",
    );
    let replies: Vec<Vec<&str>> =
        run.out.split("\n\n").map(|reply| reply.split(' ').skip(1).collect()).collect();
    let best: u8 = replies[1][1].strip_suffix('%').unwrap().parse().unwrap();
    assert!(best > 50 && replies[1].len().is_multiple_of(2), "{}", run.out);
    assert_eq!((replies[2][0], replies[2][2], replies[3][0]), ("W", "B", "undecided"));
}

#[test]
fn the_best_move_has_a_win_rate_when_all_that_were_tried_are_refuted() {
    let command = "engine --node-limit 1000 --first white --maker e6,f5,g6,f6,f7,d9,f8,c8,g8,i8,d6,c7,d10,i7,i6,i5 \
                   --breaker e5,e7,g5,g7,e9,e8,f9,d7,g9,c9,h8,c10,d8,h7,h6";
    Desk::new().pipe(command, "shannon-win-rates w\n").expect(0, &["%"]);
}

#[test]
fn undo_takes_back_the_increment() {
    let run = Desk::new().pipe("play hex:5 --human both --clock 600+600", "c3\nundo\n");
    let clocks = run.out.split("[Maker ").skip(1);
    let minutes: Vec<u8> = clocks.map(|clock| clock.split_once(':').unwrap().0.parse().unwrap()).collect();
    assert!(matches!(minutes[..], [0..=10, 11..=20, 0..=10]), "{}", run.out);
}

#[test]
fn a_clock_is_shown_and_its_flag_falls() {
    Desk::new()
        .pipe("play hex:5 --human both --clock 600+60", "c3\n")
        .expect(0, &["[Maker 10:00, Breaker 10:00] Maker> "]);
    Desk::new().pipe("play hex:5 --human both --clock 1e-9", "c3\n").expect(0, &["Maker has lost on time"]);
    Desk::new().run("play hex:5 --clock 5min").expect(2, &["300+5"]);
}
