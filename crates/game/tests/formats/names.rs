//! The name that a user sees is the name that works.

use fastrand::Rng;
use serde_json::json;
use shannon_game::{Board, Claim, Position, Rules};

use super::{edges, item_names, read};

fn labelled(nodes: &[(&str, Option<&str>)]) -> Board {
    let nodes: Vec<_> = nodes.iter().map(|(id, label)| json!({"id": id, "label": label})).collect();
    read(json!({"nodes": nodes, "edges": []}).to_string()).into_board()
}

fn names(board: &Board) -> Vec<String> {
    board.vertices().map(|vertex| board.vertex_name(vertex).into()).collect()
}

#[test]
fn labels_go_before_ids_if_every_vertex_has_its_own() {
    let board = labelled(&[("0", Some("1")), ("1", Some("2"))]);
    let found = ["1", "2", "0", "id:1", "v2"].map(|name| board.vertex(name).unwrap().index());
    assert_eq!((found, names(&board)), ([0, 1, 0, 1, 1], vec!["1".into(), "2".into()]));

    let board = labelled(&[
        ("0", Some("1")),
        ("1", None),
        ("2", Some("Relay")),
        ("3", Some("Relay")),
        ("4", Some("Inn")),
    ]);
    assert_eq!(names(&board), ["1 (id 0)", "id:1", "Relay (id 2)", "Relay (id 3)", "Inn"]);
    for (name, ids) in [("1", r#""id:0", "id:1""#), ("Relay", r#""id:2", "id:3""#)] {
        assert!(board.vertex(name).unwrap_err().message().ends_with(ids));
    }
    assert!(board.vertex("Inn (id 2)").is_err());
}

#[test]
fn every_shown_name_finds_its_vertex_and_its_item() {
    let words = ["0", "1", "2", "a", "b", "v1", "v2", "id:0", "id:a", "id:id:a", "a (id 0)", "0) (id 1"];
    let mut random = Rng::with_seed(1);
    for _ in 0..3000 {
        let count = random.usize(2..7);
        let ids = random.choose_multiple(words, count);
        let is_keyed = random.bool();
        let node = |id: &&str| {
            let label = random.choice(words).filter(|_| random.u8(..4) > 0);
            json!({"id": id, "label": label, "key": is_keyed.then_some(id)})
        };
        let nodes: Vec<_> = ids.iter().map(node).collect();
        let text = json!({"graph": {"sources": [ids[0]], "targets": [ids[1]]}, "nodes": nodes, "edges": []})
            .to_string();
        let board = read(&text).into_board().with_claim(Claim::Vertices);
        for vertex in board.vertices() {
            assert_eq!(board.vertex(&board.vertex_name(vertex)), Ok(vertex), "{text}");
            assert_eq!(board.vertex(&format!("id:{}", board.vertex_id(vertex))), Ok(vertex), "{text}");
        }
        for item in board.items() {
            let vertex = board.vertices().nth(item.index()).unwrap();
            for name in [board.item_name(item).to_string(), board.vertex_name(vertex).into()] {
                assert_eq!(board.item(&name), Ok(item), "{name} in {text}");
            }
        }
    }
}

#[test]
fn edges_have_the_ids_of_their_file_in_every_format() {
    let texts = |[x, y]: [&str; 2]| {
        let xml = format!("<edge id='{x}' source='s' target='t'/><edge id='{y}' source='s' target='s'/>");
        [
            format!("Source,Target,Id\ns,t,{x}\ns,s,{y}\n"),
            format!("<graphml><graph><node id='s'/><node id='t'/>{xml}</graph></graphml>"),
            format!(
                "<gexf><graph><nodes><node id='s'/><node id='t'/></nodes><edges>{xml}</edges></graph></gexf>"
            ),
            format!(
                "graph [ node [ id s ] node [ id t ] edge [ source s target t id \"{x}\" ] edge [ id \"{y}\" source s target s ] ]"
            ),
            format!("graph {{ s -- t [id=\"{x}\"] s -- s [id=\"{y}\"] }}"),
            json!([{"source": "s", "target": "t", "id": x}, {"source": "s", "target": "s", "id": y}])
                .to_string(),
        ]
    };
    for (ids, expected, first) in [
        (["e1", "e0"], "e1 e0", true),
        (["e2", "e1"], "e2 e1", false),
        (["7", "x"], "7 x", true),
        (["x", "x"], "e1 e2", true),
        (["x y", "z"], "e1 e2", true),
    ] {
        for text in texts(ids) {
            let board = read(&text).into_board();
            assert_eq!((edges(&board), item_names(&board)), ("s~t s~s".into(), expected.into()), "{text}");
            assert_eq!(board.item("e1").unwrap().index() == 0, first, "{text}");
            assert_eq!(board.item("e2").is_ok(), ids != ["e1", "e0"], "{text}");
        }
    }
}

#[test]
fn the_ends_of_an_edge_are_named_by_their_labels() {
    let board = read(super::sample("../graphs-3/labels_from_one.gml")).into_board();
    let [source, target] = ["1", "3"].map(|name| [board.vertex(name).unwrap()]);
    let position = Position::new(board.with_terminals(&source, &target).unwrap(), Rules::default()).unwrap();
    assert_eq!(["1--2", "id:1--id:2"].map(|name| position.item(name).unwrap().index()), [0, 1]);
}
