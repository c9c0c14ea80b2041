//! GML, GraphML and JSON.

use serde_json::{Value, json};
use shannon_game::{Board, Parallel, Reader};

use super::{assert_reads, assert_refuses, edges, item_names, json, read, sample};

/// A part of the JSON that `text` converts to.
fn converted(text: &str, part: &str) -> Value {
    serde_json::from_str::<Value>(&json(read(text).board())).unwrap()[part].take()
}

fn graphml(body: &str) -> String {
    format!("<graphml><graph>\n{body}</graph></graphml>")
}

#[test]
fn xml_takes_no_name_from_html_beyond_latin_1() {
    let label = |text: &str| graphml(&format!("<node id='a'><data key='label'>{text}</data></node>"));
    assert_eq!(converted(&label("&lt;&#xFC;&uuml;"), "nodes"), json!([{"id": "a", "label": "<üü"}]));
    // A file may have defined this one for itself.
    assert_refuses(label("&target;"), "is not expanded", Some(2));
}

#[test]
fn gml_takes_edges_before_nodes_comments_and_entities() {
    let text = "\u{FEFF}# remark\nCreator \"x\" Version 1 graph[ edge[source 2 target 1] # node [ id 3 ]\n\
        node[id 1 label \"AT&T &amp; &#252;&#xFC;&uuml;&yuml;&euro;&own; # ]\" Longitude -1.5 Latitude 2]\n\
        node [\u{A0}id\u{A0}2 name \"two\" graphics [ center [ x 3 y 4 ] Line [ point [ x 9 ] ] ] ] ]";
    let nodes = json!([
        {"id": "1", "label": "AT&T & üüüÿ€&own; # ]", "x": -1.5, "y": 2.0, "longitude": -1.5, "latitude": 2.0},
        {"id": "2", "label": "two", "x": 3.0, "y": 4.0},
    ]);
    assert_eq!(converted(text, "nodes"), nodes);
    assert_eq!(converted(text, "edges"), json!([{"source": "2", "target": "1", "key": "e1"}]));
    let yed = "Creator \"yFiles\" graph [ node [ id 0 isGroup 1 ] node [ id 1 graphics [ x 1 y 2 ] ] ]";
    assert_eq!(converted(yed, "nodes"), json!([{"id": "1", "x": 1.0, "y": -2.0}]));
    assert_reads("graph [ node [ id 0 ] edge [ source 0 target 0 weight 2 ] ]", "0~0", "weights");
}

#[test]
fn gml_faults_name_their_line() {
    for (text, cause, line) in [
        ("graph [\nnode [ id 1 ]\nnode [ id 1 ] ]", "two nodes", 3),
        ("graph [\nnode [ label \"a\"\n] ]", "no id", 2),
        ("graph [ node [ id 1 ]\nedge [ source 1 ] ]", "no target", 2),
        ("graph [ node [ id 1 ]\nedge [ source 1 target 1 source 1 ] ]", "two sources", 2),
        ("graph [\nnode [ id 1\n", "ends before", 2),
        ("graph [ node [ id 1\nedge [ source 1 target 1 ] ] ]", "inside a node", 2),
        ("graph [ node [ id 1 ] ]\nedge [ source 1 target 1 ]", "outside", 2),
        ("graph [ node [ id 1 ]\nlabel edge [ source 1 target 1 ] ]", "no value", 2),
        ("graph [\nlabel \"a ]\n", "never closed", 2),
        ("graph [ ]\ngraph [ ]", "more than one graph", 2),
    ] {
        assert_refuses(text, cause, Some(line));
    }
}

#[test]
fn graphml_gives_labels_and_places() {
    let text = "<graphml xmlns:y='y'><key id='d0' attr.name='name'/><key id='d1' attr.name='x'/>\
        <key id='d2' attr.name='y'/><graph><edge source='b' target='a&amp;'/><!-- <node id='no'/> -->\
        <node id='a&amp;'><data key='d0'><![CDATA[<A>]]>&#233;</data><data key='d1'>1</data><data key='d2'>2</data></node>\
        <node id='b'><data key='d9'><y:ShapeNode><y:Geometry x='0' y='10' width='4' height='2'/><y:NodeLabel/>\
        <y:NodeLabel>B\n</y:NodeLabel><y:NodeLabel>other</y:NodeLabel><node id='markup'/></y:ShapeNode></data></node>\
        </graph></graphml>";
    let nodes = json!([
        {"id": "a&", "label": "<A>é", "x": 1.0, "y": 2.0},
        {"id": "b", "label": "B", "x": 2.0, "y": -11.0},
    ]);
    assert_eq!(converted(text, "nodes"), nodes);
    let joined_group = "<node id='g'><graph><node id='a'/></graph></node><edge source='g' target='a'/>";
    assert_reads(&graphml(joined_group), "g~a", "");
}

#[test]
fn graphml_faults_name_their_line() {
    for (body, cause) in [
        ("<node/>", "no id"),
        ("<node id='a'/><edge source='a' target='b'/>", "undeclared node \"b\""),
        ("<hyperedge/>", "hyperedges"),
        ("<node id='a'><edge source='a' target='a'/></node>", "does not belong"),
        ("<node id='a'/><Edge source='a' target='a'/>", "does not belong"),
        ("edge source='a' target='a'/>", "stray text"),
        ("<node id='a'></edge>", "malformed"),
        ("</graph><graph>", "more than one graph"),
    ] {
        assert_refuses(graphml(body), cause, Some(2));
    }
    assert_refuses("<graphml>\n<graph><node id='a'/>", "ends before", Some(2));
}

#[test]
fn only_directed_graphs_are_folded_unasked() {
    let texts = |directed: bool| {
        let arcs = format!(
            "<edge source='a' target='b' directed='{directed}'/><edge source='b' target='a' directed='{directed}'/>"
        );
        [
            format!(
                "graph [ node [ id a ] node [ id b ] edge [ source a target b ] edge [ source b target a ] directed {} ]",
                u8::from(directed)
            ),
            graphml(&format!("<node id='a'/><node id='b'/>{arcs}")),
            json!({"directed": directed, "multigraph": true, "edges": [["a", "b"], ["b", "a"]]}).to_string(),
        ]
    };
    for text in texts(true) {
        assert_reads(&text, "a~b", "folded");
    }
    for text in texts(false) {
        assert_reads(&text, "a~b b~a", "");
        assert_eq!(
            edges(Reader::new().with_parallel(Parallel::Merge).read(text.as_bytes()).unwrap().board()),
            "a~b"
        );
    }
}

#[test]
fn an_arc_and_its_mirror_are_one_edge_among_others() {
    let xml = "<edge source='a' target='b'/><edge source='b' target='a'/><edge source='b' target='c'/>";
    let nodes = "<node id='a'/><node id='b'/><node id='c'/>";
    for text in [
        format!("<graphml><graph edgedefault='directed'>{nodes}{xml}</graph></graphml>"),
        format!(
            "<gexf><graph defaultedgetype='directed'><nodes>{nodes}</nodes><edges>{xml}</edges></graph></gexf>"
        ),
        json!({"directed": true, "edges": [["a", "b"], ["b", "a"], ["b", "c"]]}).to_string(),
        "digraph { a -> b -> a; b -> c }".into(),
        "*Vertices 3\n1 a\n2 b\n3 c\n*Arcs\n1 2\n2 1\n*Edges\n2 3".into(),
    ] {
        assert_reads(&text, "a~b b~c", "folded 1 pair");
    }
    assert_reads("p sp 3 3\na 1 2 1\na 2 1 1\na 2 3 1", "1~2 2~3", "folded");
    assert_reads(
        "%%MatrixMarket matrix coordinate pattern general\n3 3 3\n1 2\n2 1\n2 3",
        "1~2 2~3",
        "folded",
    );
    assert_reads("*Vertices 2\n*Arcs\n1 2\n*Edges\n2 1", "1~2 2~1", "kept 1");
}

#[test]
fn json_gives_an_edge_again_as_networkx_does() {
    let text = |multigraph: Value, keys: Value| {
        let edges = [
            json!({"source": "a", "target": "b", "key": keys[0]}),
            json!({"source": "b", "target": "a", "key": keys[1]}),
        ];
        json!({"multigraph": multigraph, "edges": edges}).to_string()
    };
    assert_reads(&text(json!(false), json!([0, 1])), "a~b", "no multigraph");
    assert_reads(&text(json!(true), json!([0, 0])), "a~b", "the key");
    assert_reads(&text(json!(true), json!([0, "0"])), "a~b b~a", "");
    assert_reads(&text(Value::Null, json!([])), "a~b b~a", "kept 1");
    assert_eq!(item_names(read(text(json!(true), json!(["x", "x"]))).board()), "x");
    let kept = Reader::new().with_parallel(Parallel::Keep).read(text(json!(false), json!([0, 0])).as_bytes());
    assert_eq!(kept.unwrap().board().edge_count(), 2);
}

#[test]
fn a_multiplicity_is_so_many_edges_in_every_format() {
    let nodes = "<node id='a'/><node id='b'/>";
    let gexf = |declared: &str, value: &str| {
        format!(
            "<gexf><graph><attributes class='edge'><attribute id='0' title='multiplicity'>{declared}</attribute></attributes>\
             <nodes>{nodes}</nodes><edges><edge source='a' target='b'><attvalues>{value}</attvalues></edge></edges></graph></gexf>"
        )
    };
    let graphml = |declared: &str, value: &str| {
        format!(
            "<graphml><key id='m' for='edge' attr.name='multiplicity'>{declared}</key>\
             <graph>{nodes}<edge source='a' target='b'>{value}</edge></graph></graphml>"
        )
    };
    for text in [
        "graph [ node [ id a ] node [ id b ] edge [ source a target b multiplicity 2 weight 5 ] ]".into(),
        "graph { a -- b [multiplicity=2] }".into(),
        graphml("<default>5</default>", "<data key='m'>2</data>"),
        graphml("<default>2</default>", ""),
        gexf("", "<attvalue for='0' value='2'/>"),
        gexf("<default>2</default>", ""),
        json!({"multigraph": false, "edges": [{"source": "a", "target": "b", "multiplicity": 2}]})
            .to_string(),
        json!([["a", "b", {"multiplicity": 2}]]).to_string(),
        "*Vertices 2\n1 a\n2 b\n*Edges\n1 2 1.0 multiplicity 2 id north".into(),
    ] {
        assert_reads(&text, "a~b a~b", "by multiplicity");
    }
    assert_refuses("graph { edge [multiplicity=2] a -- b }", "not as a default", Some(1));
}

#[test]
fn an_attribute_is_not_taken_for_a_key() {
    let gml = "graph [ node [ ID 7 id 0 Label \"x\" label \"a\" LABEL \"y\" ] node [ ID 1 Label \"b\" ]\n\
        edge [ Source \"survey\" source 0 Target 1 ] ]";
    assert_reads(gml, "a~b", "");
    let node = "<node id='0'><data key='label'>a</data><data key='Label'>x</data></node><edge source='0' target='0'/>";
    assert_reads(&graphml(node), "a~a", "");
    assert_reads(r#"[{"source": "survey", "from": "a", "to": "b"}]"#, "a~b", "");
    for sources in [json!(["census"]), json!("census"), json!([{"title": "census"}]), json!(["s", "census"])]
    {
        let reading = read(json!({"graph": {"sources": sources}, "edges": [["s", "t"]]}).to_string());
        assert!(reading.notes()[0].to_string().contains("no terminals"));
        assert_eq!((reading.board().sources().len(), reading.board().targets().len()), (0, 1));
    }
}

#[test]
fn what_a_board_does_not_hold_is_listed() {
    for text in [
        "from,to,km\na,b,1".into(),
        "graph [ node [ id 0 label \"a\" km 1 ] ]".into(),
        "graph { a -- b [km=1] }".into(),
        graphml("<node id='a'><data key='km'>1</data></node>"),
        json!({"edges": [{"source": "a", "target": "b", "km": 1}]}).to_string(),
    ] {
        assert_eq!(read(&text).left_out(), ["km"], "{text}");
    }
}

#[test]
fn gexf_and_cytoscape_give_labels_and_places() {
    let nodes = json!([{"id": "0", "label": "A", "x": 1.0, "y": -2.0}]);
    let gexf = "<gexf xmlns:viz='v'><graph><nodes><node id='g'><nodes><node id='0' label='A'><viz:position x='1' y='-2'/></node>\
        </nodes></node></nodes></graph></gexf>";
    assert_eq!(converted(gexf, "nodes"), nodes);
    let node = json!({"data": {"id": "0", "name": "A"}, "position": {"x": 1, "y": 2}});
    assert_eq!(converted(&json!({"elements": {"nodes": [node], "edges": []}}).to_string(), "nodes"), nodes);
    assert_refuses("<gexf><graph>\n<edge source='a' target='b'/></graph></gexf>", "does not belong", Some(2));
    assert_reads(r#"[["u", "v"], ["NA", "t"]]"#, "u~v NA~t", "");
    assert_reads(r#"{"elements": ["H"], "edges": [["a", "b"]]}"#, "a~b", "");
    assert_refuses(r#"[{"from": "Oban", "to": "a"}, {"from": "OBAN", "to": "a"}]"#, "of its own", Some(1));
    assert_refuses(r#"[{"from": "b", "to": "a"}, {"from": " b", "to": "a"}]"#, "of its own", Some(1));
    let undirected = |ends: [&str; 2]| json!({"Source": ends[0], "Target": ends[1], "Type": "Undirected"});
    assert_reads(&json!([undirected(["s", "t"]), undirected(["t", "s"])]).to_string(), "s~t t~s", "kept");
    assert_refuses("[[1, 2],\n[2, null]]", "null", Some(2));
    assert_refuses("[[1, 2],\n\n[2]]", "one end only", Some(3));
}

#[test]
fn json_ends_may_be_ids_positions_names_or_nodes() {
    for (nodes, link, expected, note) in [
        (r#"{"id": 1}, {"id": 0}"#, r#""source": 0, "target": 1.0"#, "0~1", ""),
        (r#"{"name": "a"}, {"name": "b"}"#, r#""source": 1, "target": 0"#, "b~a", "positions"),
        (r#"{"id": "a"}, {"id": "b"}"#, r#""source": 1, "target": 0"#, "b~a", "positions"),
        (r#"{"name": "1"}, {"name": "0"}"#, r#""source": "1", "target": "0""#, "1~0", "names"),
        (r#"{"id": "a"}, {"id": "b"}"#, r#""source": {"id": "b", "x": 1}, "target": {"id": "a"}"#, "b~a", ""),
        (r#""a", "NaN""#, r#""from": "a", "to": "NaN", "w": NaN, "z": [-Infinity]"#, "a~NaN", ""),
        (
            r#"{"id": ["a", [1]]}"#,
            r#""source": ["a",[1]], "target": ["a", [1]]"#,
            "('a', (1,))~('a', (1,))",
            "",
        ),
    ] {
        assert_reads(&format!(r#"{{"nodes": [{nodes}], "links": [{{{link}}}]}}"#), expected, note);
        assert_reads(&format!(r#"{{"links": [{{{link}}}], "nodes": [{nodes}]}}"#), expected, note);
    }
}

#[test]
fn json_keys_name_the_edges_only_if_all_are_distinct_and_valid() {
    let names = |keys: Value, parallel: Parallel| {
        let edges: Vec<Value> =
            (0..3).map(|at| json!({"source": "a", "target": at / 2, "key": keys[at]})).collect();
        let text = json!({"multigraph": true, "edges": edges}).to_string();
        let board = Reader::new().with_parallel(parallel).read(text.as_bytes()).unwrap().into_board();
        item_names(&board)
    };
    assert_eq!(names(json!(["e1", "e3", "e2"]), Parallel::Auto), "e1 e3 e2");
    assert_eq!(names(json!(["x", "y", "z"]), Parallel::Merge), "x z");
    for last in [json!("x"), json!("p q"), json!("p,q"), json!("p--q"), json!(""), json!(0), Value::Null] {
        assert_eq!(names(json!(["x", "y", last]), Parallel::Auto), "e1 e2 e3");
    }
    assert_eq!(names(json!(["e1", "x", "e1"]), Parallel::Auto), "e1 e2 e3");
}

#[test]
fn json_faults_name_their_line() {
    for (text, cause, line) in [
        ("{\"edges\": [],\n\"graph\": {\"claim\": \"faces\"}}", "edges, vertices", Some(2)),
        ("{\"edges\": [\n{\"source\": 1, \"target\": 2, \"source\": 3}]}", "twice", Some(2)),
        (
            r#"{"edges": [[1, 2]], "graph": {"sources": [1], "targets": [1]}}"#,
            "both a source and a target",
            None,
        ),
        ("{\"nodes\": [1, 2], \"edges\": [\n[1, 2],\n[0, 1]]}", "undeclared node \"0\"", Some(3)),
        ("{\"edges\": [\n{\"source\": 1,\n\"target\": oops}]}", "bad JSON", Some(3)),
        ("{\"edges\": [\n{\"source\": 1, \"target\": null}]}", "no target", Some(2)),
        ("{\"edges\": [\n[1, 2]", "cut short", Some(2)),
        ("{\"edges\": [],\n\"links\": []}", "second list", Some(2)),
        ("{\"edges\": []}\n{\"edges\": []}", "one graph", Some(2)),
        (r#"{"nodes": [{"id": 1}, {}], "edges": []}"#, "some nodes", Some(1)),
        (r#"{"nodes": [{}], "edges": [[0, 1]]}"#, "no ids", None),
        (r#"{"nodes": [1], "adjacency": [[]]}"#, "not node-link", None),
    ] {
        assert_refuses(text, cause, line);
    }
}

#[test]
fn written_json_reads_back_as_the_same_board() {
    let odd =
        Board::from_edges([("s", "\"\\\n\0 é"), ("", "1.0"), ("1.0", ""), ("t", "t"), ("NaN", "1")]).unwrap();
    let (one, nan) = (odd.vertex("1").unwrap(), odd.vertex("NaN").unwrap());
    let mut boards =
        ["bridgit:3", "tri:4x3", "honeycomb:4x3"].map(|name| Board::named(name).unwrap()).to_vec();
    boards.extend([
        odd.clone().with_terminals(&[one, nan], &[]).unwrap(),
        odd,
        read(sample("same_label.gml")).into_board(),
    ]);
    for board in boards {
        let again = read(json(&board)).into_board();
        assert!(again.sources().eq(board.sources()) && again.targets().eq(board.targets()));
        assert!(again.vertices().eq(board.vertices()) && again.items().eq(board.items()));
        for vertex in board.vertices() {
            assert_eq!(again.vertex_id(vertex), board.vertex_id(vertex));
            assert_eq!(again.vertex_name(vertex), board.vertex_name(vertex));
        }
        for item in board.items() {
            assert_eq!(again.ends(item), board.ends(item));
            assert_eq!(again.item(&board.item_name(item).to_string()), Ok(item));
        }
        assert_eq!(json(&again), json(&board));
    }
}

#[test]
fn written_json_has_the_promised_shape() {
    let expected = r#"{"directed":false,"multigraph":true,"graph":{"sources":["s"],"targets":["t"],"claim":"edges"},"nodes":[
{"id":"s"},
{"id":"t"}],"edges":[
{"source":"s","target":"t","key":"e1"}]}
"#;
    assert_eq!(json(read("s t").board()), expected);
}
