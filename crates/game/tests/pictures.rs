//! Pictures: snapshots of small ones, and what pages and papers rely on.
//!
//! After a change to their looks, run with `SHANNON_BLESS=1` to rewrite the snapshots, and look at them.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{env, fs};

use fastrand::Rng;
use quick_xml::events::Event;
use shannon_game::{
    Board, Brackets, Claim, Game, Level, Overlay, Picture, Position, Reader, Rules, Side, Solver, explain,
};

fn game(board: Board, rules: Rules, moves: &str) -> Game {
    let mut game = Game::new(Position::new(board, rules).unwrap());
    for name in moves.split_whitespace() {
        game.play(game.position().parse_move(name).unwrap()).unwrap();
    }
    game
}

fn named(name: &str, moves: &str) -> Game {
    game(Board::named(name).unwrap(), Rules::default(), moves)
}

fn read(text: &str) -> Game {
    game(Reader::new().read(text.as_bytes()).unwrap().into_board(), Rules::default(), "")
}

fn picture<'a>(game: &'a Game, overlays: &str) -> Picture<'a> {
    overlays
        .split_whitespace()
        .map(|name| name.parse().unwrap())
        .fold(Picture::of_game(game), Picture::with_overlay)
}

/// An element's attributes, with its name under "" and its text under "text".
type Element = HashMap<String, String>;

/// Reads the SVG with a real parser, which refuses what is not well formed.
fn elements(svg: &str) -> Vec<Element> {
    let (mut reader, mut elements) = (quick_xml::Reader::from_str(svg), Vec::<Element>::new());
    let unescaped = |text: &str| quick_xml::escape::unescape(text).unwrap().into_owned();
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => {
                let attributes = tag.attributes().map(Result::unwrap);
                let mut element: Element =
                    attributes.map(|pair| (pair.key.0.into(), unescaped(&pair.value))).collect();
                element.insert(String::new(), tag.name().0.into());
                if tag.name().0 == "text" {
                    element.insert("text".into(), unescaped(&reader.read_text(tag.name()).unwrap()));
                }
                elements.push(element);
            }
            Event::Eof => return elements,
            _ => {}
        }
    }
}

fn values(svg: &str, key: &str) -> Vec<String> {
    elements(svg).into_iter().filter_map(|mut element| element.remove(key)).collect()
}

fn place(element: &Element) -> [f64; 2] {
    let (x, y) = element["data-at"].split_once(' ').unwrap();
    [x, y].map(|along| along.parse().unwrap())
}

fn places(svg: &str, key: &str) -> Vec<[f64; 2]> {
    elements(svg).iter().filter(|element| element.contains_key(key)).map(place).collect()
}

fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn least_distance(places: &[[f64; 2]]) -> f64 {
    let pairs =
        (0..places.len()).flat_map(|one| (0..one).map(move |other| distance(places[one], places[other])));
    pairs.fold(f64::INFINITY, f64::min)
}

/// A square with both diagonals, three parallel edges, a loop and a lone vertex.
const KITE: &str = r#"{"nodes": [
    {"id": "s", "x": 0, "y": 0}, {"id": "a", "x": 0, "y": 1}, {"id": "t", "x": 1, "y": 1}, {"id": "b", "x": 1, "y": 0},
    {"id": "far", "x": 2, "y": 0}
], "edges": [
    {"source": "s", "target": "a"}, {"source": "a", "target": "s"}, {"source": "s", "target": "a"},
    {"source": "a", "target": "t"}, {"source": "s", "target": "b"}, {"source": "b", "target": "t"},
    {"source": "a", "target": "b"}, {"source": "s", "target": "t"}, {"source": "t", "target": "t"}
]}"#;

#[test]
fn small_pictures_match_their_snapshots() {
    let breaker_first =
        |name, moves| game(Board::named(name).unwrap(), Rules::default().with_first(Side::Breaker), moves);
    let stars =
        Brackets::read("shannon-brackets 1\nlattice square\nbracket star N E S W\ngate left 1:N".as_bytes())
            .unwrap();
    for (name, text) in [
        ("pairs.svg", picture(&named("bridgit:3", "a1 c5"), "pairs numbers last").svg()),
        ("forests.svg", picture(&named("square:4x2", "a1"), "forests").svg()),
        ("brackets.svg", picture(&breaker_first("tri:5x3", "c3 b4 d4"), "brackets").svg()),
        ("cut.svg", picture(&breaker_first("honeycomb:3x2", "a1 c3 a5"), "dual result").svg()),
        ("hex.svg", picture(&named("hex:2", "b1"), "winning last").svg()),
        ("trees.svg", picture(&read(KITE), "trees names").svg()),
        ("trees.tex", picture(&read(KITE), "trees names").tikz()),
        ("table.svg", Picture::of_brackets(&stars).svg()),
    ] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots").join(name);
        let text = text.unwrap();
        if env::var_os("SHANNON_BLESS").is_some() {
            fs::write(&path, &text).unwrap();
        }
        assert_eq!(text, fs::read_to_string(path).unwrap().replace("\r\n", "\n"), "{name}");
    }
}

#[test]
fn items_are_tagged_and_stay_in_place_and_just_the_listed_overlays_draw() {
    let names = ["bridgit:3", "square:5x2", "tri:4x3", "tri-tips:3x4", "honeycomb:4x2", "hex:3", "hex:1x2"];
    let boards =
        names.map(|name| Board::named(name).unwrap()).into_iter().chain([read(KITE).start().board().clone()]);
    let mut rng = Rng::with_seed(1);
    for board in
        boards.flat_map(|board| [Claim::Edges, Claim::Vertices].map(|claim| board.clone().with_claim(claim)))
    {
        let mut game = game(board.clone(), Rules::default(), "");
        let empty = picture(&game, "").svg().unwrap();
        assert!(least_distance(&places(&empty, "data-item")) > 10.0, "{empty}");
        loop {
            let svg = picture(&game, "").svg().unwrap();
            assert_eq!(
                [values(&svg, "viewBox"), values(&svg, "data-at")],
                [values(&empty, "viewBox"), values(&empty, "data-at")]
            );
            let tagged = elements(&svg).into_iter().filter(|element| element.contains_key("data-item"));
            let states = tagged
                .map(|item| (item["data-item"].clone(), item["class"].split(' ').next().unwrap().to_owned()));
            let state = |item| game.position().owner(item).map_or("free", Side::as_str).to_owned();
            assert!(states.eq(board.items().map(|item| (board.item_name(item).to_string(), state(item)))));

            let offered = picture(&game, "").overlays();
            for &overlay in Overlay::ALL {
                let drawn = Picture::of_game(&game).with_overlay(overlay).svg();
                let is_built_in = overlay == Overlay::Dual
                    && board.name().is_some_and(|name| name.to_string() == "bridgit:3");
                assert_eq!(drawn.is_ok(), offered.contains(&overlay) || is_built_in, "{overlay}: {drawn:?}");
            }
            let Some(item) = rng
                .choice(game.position().free_items().collect::<Vec<_>>())
                .filter(|_| game.winner().is_none())
            else {
                break;
            };
            game.play(item).unwrap();
        }
    }
}

/// The edges of each tree, as they are drawn.
fn trees(picture: Picture) -> HashSet<(String, String)> {
    let paths = elements(&picture.with_overlay(Overlay::Trees).svg().unwrap());
    let trees = paths
        .iter()
        .filter(|path| path.get("class").is_some_and(|class| class == "s-one" || class == "s-two"));
    trees
        .flat_map(|tree| tree["d"].split('M').skip(1).map(|edge| (tree["class"].clone(), edge.to_owned())))
        .collect()
}

#[test]
fn trees_lose_an_edge_or_two_a_move_and_gain_none() {
    let (mut game, mut rng, solver) = (named("bridgit:6", ""), Rng::with_seed(3), Solver::new());
    let mut before: Option<HashSet<_>> = None;
    while game.winner().is_none() {
        let now = trees(Picture::of_game(&game));
        assert!(!now.is_empty());
        assert!(before.is_none_or(|before| now.is_subset(&before) && before.len() - now.len() <= 2));
        before = Some(now);
        let made = match game.position().to_move() {
            Side::Maker => {
                explain::engine_move(&game, Level::Perfect, 0, &[Overlay::Trees], &solver).unwrap().made
            }
            Side::Breaker => rng.choice(game.position().free_items().collect::<Vec<_>>()).unwrap().into(),
        };
        game.play(made).unwrap();
    }
}

#[test]
fn a_swap_moves_its_number_to_the_mirrored_stone() {
    let game = game(Board::named("hex:3").unwrap(), Rules::default().with_swap(true), "c1 swap b2");
    let elements = elements(&picture(&game, "numbers").svg().unwrap());
    let number_on = |name: &str| {
        let cell = place(
            elements.iter().find(|element| element.get("data-item").is_some_and(|own| own == name)).unwrap(),
        );
        let mut texts = elements.iter().filter(|element| element[""] == "text");
        texts
            .find(|text| distance(["x", "y"].map(|key| text[key].parse().unwrap()), cell) < 10.0)
            .map(|text| &*text["text"])
    };
    assert_eq!(["c1", "a3", "b2"].map(number_on), [None, Some("2"), Some("3")]);
}

#[test]
fn labels_stay_text() {
    let labels = ["<script>alert(1)</script>", r"\input{x} $&#%_^~", "\"'/> ]]> &amp;", "Łódź ÿ 東京 λ"];
    let board = Board::from_edges(
        labels.iter().chain(&["nul\0\nline"]).flat_map(|&label| [("s", label), (label, "t")]),
    );
    let game = game(board.unwrap(), Rules::default(), "");
    let svg = picture(&game, "").svg().unwrap();
    for label in labels.map(String::from) {
        assert!(
            values(&svg, "text").contains(&label) && values(&svg, "data-vertex").contains(&label),
            "{label}"
        );
    }
    assert!(values(&svg, "text").contains(&"nul\u{fffd} line".into()));
    assert!(
        values(&svg, "")
            .iter()
            .all(|name| ["svg", "g", "rect", "path", "circle", "text"].contains(&name.as_str()))
    );
    assert!(values(&svg, "style").is_empty() && values(&svg, "id").is_empty());

    let tikz = picture(&game, "").tikz().unwrap();
    assert!(tikz.is_ascii() && !tikz.contains(['\0', '<']) && !tikz.contains(r"\input{x}"));
    assert!(tikz.contains(
        r"\textbackslash{}input\{x\} \textup{\symbol{36}}\&\#\%\_\textasciicircum{}\textasciitilde{}"
    ));
    assert!(tikz.contains(r#"\L{}\'{o}d\'{z} \"{y} \shannonchar{6771}\shannonchar{4EAC} $\lambda$"#));
}

#[test]
fn labels_neither_turn_text_round_nor_break_lines() {
    for letter in ('\u{2028}'..='\u{202e}').chain('\u{2066}'..='\u{2069}') {
        let label = format!("ab{letter}cd");
        let game = game(Board::from_edges([("s", &*label), (&label, "t")]).unwrap(), Rules::default(), "");
        let (svg, tikz) = (picture(&game, "").svg().unwrap(), picture(&game, "").tikz().unwrap());
        assert!(!svg.contains(letter) && !values(&svg, "text").concat().contains(letter), "{svg}");
        assert!(values(&svg, "data-vertex").contains(&label));
        assert!(tikz.is_ascii() && !tikz.contains(&format!("{{{:04X}}}", u32::from(letter))), "{tikz}");
    }
}

#[test]
fn a_layout_unfolds_a_grid_and_follows_its_seed() {
    // The second is past the size at which every pair of vertices is heeded, and the third is shuffled only once.
    for side in [5, 24, 50] {
        let name = |vertex: usize| {
            if vertex == 0 {
                "s".into()
            } else if vertex == side * side - 1 {
                "t".into()
            } else {
                vertex.to_string()
            }
        };
        let across = (0..side * side).filter(|vertex| vertex % side > 0).map(|vertex| (vertex - 1, vertex));
        let edges = across.chain((side..side * side).map(|vertex| (vertex - side, vertex)));
        let game =
            game(Board::from_edges(edges.map(|(u, v)| (name(u), name(v)))).unwrap(), Rules::default(), "");
        let [svg, again, other] =
            [1, 1, 2].map(|seed| Picture::of_game(&game).with_seed(seed).svg().unwrap());
        assert!(svg == again && svg != other);
        let (places, board) = (places(&svg, "data-vertex"), game.start().board());
        let lengths = board
            .items()
            .map(|edge| board.ends(edge).map(|end| places[end.index()]))
            .map(|[u, v]| distance(u, v));
        assert!(least_distance(&places) > 0.5 * lengths.fold(0.0, f64::max));
    }
}

#[test]
fn drawing_ends_as_soon_as_it_is_told_to_stop() {
    let star = (0..600).map(|leaf| ("hub".to_string(), leaf.to_string()));
    let (board, calls) = (Board::from_edges(star).unwrap(), AtomicUsize::new(0));
    let draw = |patience: usize| {
        calls.store(0, Relaxed);
        let svg = Picture::of_board(&board).with_stop(&|| calls.fetch_add(1, Relaxed) == patience).svg();
        (svg, calls.load(Relaxed))
    };
    let (svg, all) = draw(usize::MAX);
    assert!(svg == Picture::of_board(&board).svg() && all > 40, "{all}");
    for patience in [0, 10, 40, all - 1] {
        let (svg, calls) = draw(patience);
        assert!(svg.unwrap_err().message().contains("stopped") && calls == patience + 1);
    }
}

#[test]
fn odd_coordinates_still_give_each_vertex_a_place_of_its_own() {
    for coordinates in [
        [r#","x":1e308,"y":-1e308"#, r#","x":-1e308,"y":1e308"#, r#","x":0,"y":0"#, r#","x":1,"y":0"#],
        [r#","x":1e-320,"y":0"#, r#","x":0,"y":0"#, r#","x":0,"y":1e-320"#, ""],
        [r#","x":5,"y":5"#; 4],
        [r#","x":0,"y":0"#, r#","x":0,"y":0"#, r#","x":0,"y":3"#, ""],
    ] {
        let nodes =
            ["s", "a", "b", "t"].iter().zip(coordinates).map(|(id, at)| format!(r#"{{"id":"{id}"{at}}}"#));
        let edges = ["sa", "ab", "bt", "sb"]
            .map(|ends| format!(r#"{{"source":"{}","target":"{}"}}"#, &ends[..1], &ends[1..]));
        let text =
            format!(r#"{{"nodes":[{}],"edges":[{}]}}"#, nodes.collect::<Vec<_>>().join(","), edges.join(","));
        let places = places(&picture(&read(&text), "").svg().unwrap(), "data-vertex");
        assert!(
            least_distance(&places) > 20.0 && places.as_flattened().iter().all(|along| along.abs() < 1000.0),
            "{places:?}"
        );
    }
}

#[test]
fn a_far_outlier_leaves_the_other_vertices_their_coordinates() {
    // The larger grid has too many vertices for a layout.
    for (side, far) in [(4, 1e3), (4, 1e300), (142, 1e9)] {
        let grid = (0..side * side).map(|id| format!(r#"{{"id":{id},"x":{},"y":{}}}"#, id % side, id / side));
        let row = (1..side).map(|id| format!(r#"{{"source":{},"target":{id}}}"#, id - 1));
        let [nodes, edges] = [grid.collect::<Vec<_>>(), row.collect()].map(|list| list.join(","));
        let text =
            format!(r#"{{"nodes":[{{"id":"s","x":{far:e},"y":0}},{{"id":"t"}},{nodes}],"edges":[{edges}]}}"#);
        let places = places(&picture(&read(&text), "").svg().unwrap(), "data-vertex");
        let (outlier, grid) = (places[0], &places[2..]);
        let step = grid[1][0] - grid[0][0];
        let corner = [grid[0][0] + step * (side - 1) as f64, grid[0][1] - step * (side - 1) as f64];
        assert!(step > 20.0 && distance(grid[side * side - 1], corner) < step / 4.0, "{side} {far}");
        assert!((corner[0]..corner[0] + step * side as f64).contains(&outlier[0]), "{side} {far}");
    }
}

#[test]
fn tikz_keeps_within_the_lengths_and_the_memory_of_tex() {
    let tikz = picture(&named("square:3000x1", ""), "").tikz().unwrap();
    let paths =
        tikz.lines().filter(|line| line.starts_with(r"\path")).map(|line| line.split('%').next().unwrap());
    let numbers =
        paths.flat_map(|path| path.split(['(', ',', ')'])).filter_map(|word| word.parse::<f64>().ok());
    assert!((5_000.0..8_191.0).contains(&numbers.fold(0.0, f64::max)));
    assert!(
        picture(&named("bridgit:100", ""), "").tikz().unwrap_err().message().contains("too large for TikZ")
    );
}
