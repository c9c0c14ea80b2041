//! `draw`.

use std::fs;
use std::process::Command;

use resvg::tiny_skia::Pixmap;

use crate::{BRIDGE, Desk};

#[test]
fn the_extension_picks_the_kind() {
    let desk = Desk::new().with_file("bridge.txt", BRIDGE);
    for name in ["a.svg", "a.TEX", "a.png --width 300"] {
        desk.run(&format!("draw bridge.txt --overlay trees,names -o {name}")).expect(0, &[]);
    }
    assert_eq!(desk.read("a.svg"), desk.run("draw bridge.txt --overlay names --overlay trees -o -").out);
    assert_eq!(desk.read("a.TEX"), desk.run("draw bridge.txt --overlay trees,names -o - --to tikz").out);
    assert!(desk.read("a.svg").starts_with("<svg") && desk.read("a.TEX").contains("tikzpicture"));
    assert_eq!(Pixmap::load_png(desk.path("a.png")).unwrap().width(), 300);
}

/// An ASCII picture is set without the machine's fonts, and on an empty Hex board only text is dark grey.
#[test]
fn a_png_brings_its_own_font() {
    let desk = Desk::new();
    desk.run("draw hex:2 -o hex.png").expect(0, &[]);
    let pixmap = Pixmap::load_png(desk.path("hex.png")).unwrap();
    assert!(pixmap.pixels().iter().filter(|pixel| pixel.red().max(pixel.blue()) < 60).count() > 200);
}

#[test]
fn a_saved_game_is_drawn_after_any_move() {
    let record = "shannon-record 1\nboard bridgit:2\nmove maker a1\nmove breaker a3\nmove maker c1\nend\n";
    let desk = Desk::new().with_file("a.game", record);
    desk.run("draw a.game --overlay numbers,result -o -")
        .expect(0, &["Maker has won", ">3</text>", "s-glow"]);
    let earlier = desk.run("draw a.game --after 2 --overlay numbers -o -");
    earlier.expect(0, &["Maker to move", ">2</text>"]);
    assert!(!earlier.out.contains(">3</text>"));
    desk.run("draw a.game --after 4 -o -").expect(2, &["--after: the game has 3 moves"]);
}

#[test]
fn a_graph_is_drawn_without_terminals() {
    let desk = Desk::new().with_file("a.txt", "a b\nb c\nc a\n").with_file("none.dot", "graph {}\n");
    for options in ["", "-s a", "--claim vertices", "--claim vertices -t c --overlay names"] {
        desk.run(&format!("draw a.txt -o - {options}")).expect(0, &["3 vertices and 3 edges\"", ">b</text>"]);
    }
    desk.run("draw a.txt -o a.png").expect(0, &[]);
    desk.run("draw a.txt -o - --overlay names --to tex").expect(0, &[" e3}"]);
    desk.run("draw none.dot -o -").expect(2, &["no vertices"]);
    for options in ["--overlay trees", "--maker e1"] {
        desk.run(&format!("draw a.txt -o - {options}")).expect(2, &["no terminals", "-s NAME"]);
    }
}

#[test]
fn undecided_moves_are_marked_so() {
    Desk::new().run("draw hex:9 --overlay winning --time-limit 0 -o -").expect(3, &[">?</text>"]);
}

#[test]
fn each_name_of_a_table_draws_that_table() {
    let desk = Desk::new();
    for name in ["honeycomb", "triangular", "square", "paper-honeycomb", "paper-triangular"] {
        let file = format!(
            "{}/crates/game/src/model/lattice/brackets/tables/{name}.txt",
            env!("CARGO_MANIFEST_DIR")
        );
        let from_file = desk.pipe("draw brackets:- -o -", fs::read(file).unwrap());
        from_file.expect(0, &["gates</text>"]);
        assert!(desk.run(&format!("draw brackets:{name} -o -")).out == from_file.out, "{name}");
    }
}

#[test]
fn refusals_say_why_and_leave_the_old_file() {
    let (desk, names) = (Desk::new(), ["old.svg", "old.png"]);
    names.iter().for_each(|name| desk.run(&format!("draw bridgit:2 -o {name}")).expect(0, &[]));
    let contents = || names.map(|name| std::fs::read(desk.path(name)).unwrap());
    let before = contents();
    for (arguments, cause) in [
        ("bridgit:3 -o old.pdf", "end the name with .svg, .png or .tex"),
        ("bridgit:3 -o old.svg --overlay tree", "write one of dual, names"),
        ("bridgit:3 -o old.svg --overlay forests", "Maker wins the (1,1) game"),
        ("bridgit:3 -o old.svg --overlay result", "not over"),
        ("bridgit:3 -o old.svg --overlay brackets", "name the side"),
        ("hex:11 -o old.svg --overlay winning,pairs", "needs a board bridgit:N"),
        ("bridgit:300 -o old.svg", "too many edges: the limit is 100000"),
        ("bridgit:3 -o old.png --width 20000", "100 million"),
        ("bridgit:3 -o old.svg --width 200", "for PNG"),
        ("brackets:cubic -o old.svg", "paper-honeycomb"),
        ("brackets:square -o old.svg --overlay names", "takes no overlays"),
    ] {
        desk.run(&format!("draw {arguments}")).expect(2, &[cause]);
    }
    assert_eq!(contents(), before);
}

#[test]
fn the_pictures_in_the_docs_are_current() {
    let (desk, root) = (Desk::new(), env!("CARGO_MANIFEST_DIR"));
    let script = include_str!("../../docs/pictures/regenerate");
    let commands: Vec<_> =
        script.lines().filter_map(|line| line.strip_prefix("shannon ")?.split_once(" -o ")).collect();
    assert!(commands.len() >= 5);
    for (arguments, file) in commands {
        let drawn = desk.command(&format!("{arguments} -o -")).current_dir(root).output().unwrap().stdout;
        let kept = fs::read_to_string(format!("{root}/{file}")).unwrap().replace("\r\n", "\n");
        assert!(drawn == kept.as_bytes(), "{file} is stale: run docs/pictures/regenerate");
    }
}

#[test]
#[ignore = "needs pdflatex with TikZ"]
fn tikz_compiles_alone_and_within_a_paper() {
    let letters: Vec<char> = ('!'..='ž')
        .chain('Ͱ'..='я')
        .chain("ǅșạ‘’“”–—…東🙂".chars())
        .filter(|letter| !letter.is_control())
        .collect();
    let labels =
        letters.chunks(30).map(String::from_iter).chain([r"\input{absent}^^5cend{document}%".into()]);
    let nodes: Vec<_> =
        labels.chain(["s".into(), "t".into()]).map(|id| serde_json::json!({ "id": id })).collect();
    let edge = serde_json::json!({ "source": "s", "target": "t", "key": r"}\input{absent}^^M" });
    let desk = Desk::new()
        .with_file("odd.json", &serde_json::json!({ "nodes": nodes, "edges": [edge] }).to_string());
    let compile = |name: &str| {
        let arguments = ["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", name];
        let output = Command::new("pdflatex").args(arguments).current_dir(desk.path("")).output().unwrap();
        let log = String::from_utf8_lossy(&output.stdout).into_owned();
        assert!(output.status.success(), "{log}");
        log
    };
    let boards = [
        "odd.json --overlay names",
        "bridgit:4 --overlay pairs,winning",
        "hex:3 --maker b2",
        "brackets:honeycomb",
        "square:2x500",
    ];
    for (index, board) in boards.iter().enumerate() {
        desk.run(&format!("draw {board} -o {index}.tex")).expect(0, &[]);
        let log = compile(&format!("{index}.tex"));
        assert!(log.contains("(1 page") && !log.contains("Overfull"), "{log}");
    }
    let paper = r"\documentclass{article}\usepackage{tikz}\begin{document}\input{1}\resizebox{3cm}{!}{\input{2}}\typeout{The end}\end{document}";
    fs::write(desk.path("paper.tex"), paper).unwrap();
    assert!(compile("paper.tex").contains("The end"));
}
