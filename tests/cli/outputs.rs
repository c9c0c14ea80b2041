//! An output replaces only an earlier one of its own kind, and users' text stays text.

use std::fs;

use crate::{BRIDGE, Desk};

const SWEEP: &str = "sweep tri --m 4 --n 1..2 --p 1 --q 1 --out t.csv";

#[test]
fn each_output_replaces_its_own_kind_and_no_other() {
    let commands = [
        "solve bridgit:2 --certificate".into(),
        "play bridgit:2 --human none --save".into(),
        "draw bridgit:2 --to svg -o".into(),
        "draw bridgit:2 --to png -o".into(),
        "draw bridgit:2 --to tex -o".into(),
        format!("{SWEEP} --latex"),
    ];
    let desk = Desk::new().with_file("graph", BRIDGE).with_file("logo", "<svg><circle/></svg>");
    resvg::tiny_skia::Pixmap::new(2, 2).unwrap().save_png(desk.path("photo")).unwrap();
    for (own, command) in commands.iter().enumerate().flat_map(|entry| [entry; 2]) {
        desk.run(&format!("{command} out{own}")).expect(0, &[]);
    }
    for (own, command) in commands.iter().enumerate() {
        let others = (0..commands.len()).filter(|&other| other != own).map(|other| format!("out{other}"));
        for name in others.chain(["graph".into(), "logo".into(), "photo".into()]) {
            let before = fs::read(desk.path(&name)).unwrap();
            desk.run(&format!("{command} {name}")).expect(2, &["it exists, and is not"]);
            assert_eq!(fs::read(desk.path(&name)).unwrap(), before);
        }
    }
    (0..2).for_each(|_| desk.run(&format!("{SWEEP} --svg t.svg")).expect(0, &[]));
    desk.run(&format!("{SWEEP} --svg t.png")).expect(2, &["would hold SVG"]);
}

#[test]
fn a_sweep_takes_no_broken_certificate_for_a_proof() {
    let desk = Desk::new();
    let sweep = format!("{SWEEP} --certificates proofs");
    desk.run(&sweep).expect(0, &[]);
    let path = fs::read_dir(desk.path("proofs")).unwrap().next().unwrap().unwrap().path();
    let whole = fs::read(&path).unwrap();
    for length in [0, 5, whole.len() - 4] {
        fs::write(&path, &whole[..length]).unwrap();
        desk.run(&sweep).expect(0, &[]);
        assert_eq!(fs::read(&path).unwrap(), whole);
    }
}

#[test]
fn labels_steer_neither_a_terminal_nor_a_spreadsheet() {
    let graph = r#"{"nodes": [{"id": "s"}, {"id": "t"}, {"id": " =3+3", "label": "\u001b[2J"}, {"id": "\t@x"},
        {"id": "＝1"}, {"id": "a\u202eb\u2028c"}], "edges": [{"source": "s", "target": "a\u202eb\u2028c", "key": "k\u202e"},
        {"source": "a\u202eb\u2028c", "target": "t", "key": "two"}, {"source": "s", "target": "t", "key": "x\u2066"},
        {"source": " =3+3", "target": "\t@x", "key": "four"}, {"source": "＝1", "target": "t", "key": "five"}]}"#;
    let desk = Desk::new().with_file("g.json", graph);
    for (command, input) in [
        ("census g.json --pairs", ""),
        ("census g.json --pairs --json", ""),
        ("census g.json", ""),
        ("convert g.json --to csv", ""),
        ("solve g.json", ""),
        ("moves g.json --json", ""),
        ("play g.json", "hint\nboard\nquit\n"),
        ("engine g.json", "showboard\ngenmove b\n"),
    ] {
        let run = desk.pipe(command, input);
        run.expect(0, &[]);
        let text = run.out + &run.err;
        assert!(!text.contains(|c| c != '\n' && shannon_game::is_steering(c)), "{command}: {text:?}");
        let is_formula = |field: &str| field.trim_start_matches(['"', ' ']).starts_with(['=', '@', '＝']);
        let is_csv = command.ends_with("--pairs") || command.ends_with("csv");
        assert!(!(is_csv && text.split([',', '\n']).any(is_formula)), "{command}: {text}");
    }
    let lines = [("reg_genmove b", "= x\\u{2066}"), ("play b x\\u{2066}", "="), ("final_score", "= B+")];
    crate::engine::transcript(&desk, "engine g.json", &lines);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use super::*;

    /// Runs a script, in which `$0` is the command.
    fn shell(desk: &Desk, script: &str) -> Option<i32> {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_shannon")]).current_dir(&desk.0);
        shell.output().unwrap().status.code()
    }

    fn set_mode(desk: &Desk, name: &str, mode: u32) {
        fs::set_permissions(desk.path(name), fs::Permissions::from_mode(mode)).unwrap();
    }

    #[test]
    fn streams_are_written_through_and_inputs_are_left() {
        for target in ["/dev/stdout >> log", "/dev/fd/3 3>> log", "log >> log"] {
            let desk = Desk::new().with_file("log", "before\n");
            assert_eq!(shell(&desk, &format!("\"$0\" solve bridgit:2 --certificate {target}")), Some(0));
            assert!(desk.read("log").starts_with("before\nshannon-certificate"), "{target}");
        }
        let desk = Desk::new().with_file("g.csv", BRIDGE);
        shell(&desk, "\"$0\" solve bridgit:2 --certificate /dev/stdout > log");
        assert!(
            desk.read("log").starts_with("shannon-certificate") && desk.read("log").contains("end\nBoard:")
        );
        for target in ["g.csv", "/dev/stdin", "/dev/fd/3 3< g.csv"] {
            assert_eq!(shell(&desk, &format!("\"$0\" solve - --certificate {target} < g.csv")), Some(2));
            assert_eq!(desk.read("g.csv"), BRIDGE);
        }
    }

    #[test]
    fn links_and_modes_stay() {
        let desk = Desk::new();
        symlink("proof.txt", desk.path("link")).unwrap();
        desk.run("solve bridgit:2 --certificate link").expect(0, &[]);
        assert!(desk.path("link").is_symlink() && desk.read("proof.txt").ends_with("end\n"));
        set_mode(&desk, "proof.txt", 0o444);
        desk.run("solve bridgit:3 --certificate link").expect(2, &["read-only"]);

        desk.run(SWEEP).expect(0, &[]);
        fs::write(desk.path("t.csv"), desk.read("t.csv") + "tri, checked by hand").unwrap();
        set_mode(&desk, "t.csv", 0o600);
        desk.run(SWEEP).expect(0, &[]);
        assert!(desk.read("t.csv.1.bak").ends_with("checked by hand"));
        for name in ["t.csv", "t.csv.1.bak"] {
            assert_eq!(fs::metadata(desk.path(name)).unwrap().permissions().mode() & 0o777, 0o600);
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn running_out_of_memory_is_an_error_and_no_abort() {
        let desk = Desk::new();
        assert_eq!(shell(&desk, "ulimit -v 200000; \"$0\" solve bridgit:3500 2> log"), Some(2));
        assert!(desk.read("log").contains("out of memory"));
    }

    #[test]
    fn an_ignored_signal_stays_ignored() {
        // The game says when it is listening, and a move after the signal shows that it still is.
        let script = "trap '' HUP; mkfifo keys; \"$0\" play bridgit:3 --human both < keys > log & exec 3> keys
            until grep -q 'Maker>' log; do sleep 0.05; done; kill -HUP $!; sleep 0.3; echo c3 >&3; exec 3>&-; wait $!";
        let desk = Desk::new();
        assert_eq!(shell(&desk, script), Some(0));
        assert!(desk.read("shannon-1.game").contains("move maker c3"));
    }
}
