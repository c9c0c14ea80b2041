//! The calls, with no server and on a clock of the test's own.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};
use shannon_app::{Call, Draw, Layout, NewGame, View};
use shannon_game::{ErrorKind, Result, Stopwatch};

/// Answers on a clock that gains a second each time that it is read.
fn ask<C: Call<Reply: Serialize>>(question: Value) -> Result<Value> {
    let seconds = AtomicU64::new(0);
    let stopwatch = Stopwatch::with_clock(move || Duration::from_secs(seconds.fetch_add(1, Relaxed)));
    Ok(json!(serde_json::from_value::<C>(question).unwrap().answer(&stopwatch)?))
}

/// Two edges from s to a, and one from a to t.
fn graph() -> Value {
    let edges =
        [("s", "a"), ("s", "a"), ("a", "t")].map(|(from, to)| json!({ "source": from, "target": to }));
    json!({ "nodes": [{ "id": "s" }, { "id": "a" }, { "id": "t" }], "edges": edges })
}

#[test]
fn a_new_game_has_its_setup() {
    let started =
        ask::<NewGame>(json!({ "board": "gale:3", "setup": { "bias": "2,3", "first": "breaker" } }));
    assert_eq!(
        started.unwrap()["record"],
        "shannon-record 1\nboard bridgit:3\nbias 2,3\nfirst breaker\nend\n"
    );
    let refusal = |question| ask::<NewGame>(question).unwrap_err().kind();
    assert_eq!(refusal(json!({ "board": "bridgit:101" })), ErrorKind::TooLarge);
    assert_eq!(refusal(json!({ "board": "hex:3", "setup": { "komi": "6" } })), ErrorKind::Invalid);
}

#[test]
fn a_search_keeps_to_the_hosts_clock() {
    let record =
        &ask::<NewGame>(json!({ "board": "tri:9x6", "setup": { "bias": "2,3" } })).unwrap()["record"];
    let view = ask::<View>(json!({ "record": record, "seconds": 5 })).unwrap();
    assert_eq!([&view["winner"], &view["stopped"]], [&Value::Null, &json!(true)]);
}

#[test]
fn a_blunder_stays_marked_until_another_move_replaces_it() {
    let start = ask::<NewGame>(json!({ "board": graph() })).unwrap();
    let record = start["record"].as_str().unwrap().replace("graph\n", "move maker e1\ngraph\n");
    let after = ask::<View>(json!({ "record": record })).unwrap();
    assert_eq!([&after["winners"], &after["blunders"]], [&json!({ "1": "breaker" }), &json!([])]);
    let before = ask::<View>(json!({ "record": record, "at": 0, "winners": after["winners"] })).unwrap();
    assert_eq!([&before["winner"], &before["blunders"]], [&json!("maker"), &json!([0])]);
    let other =
        ask::<View>(json!({ "record": record, "at": 0, "play": "a--t", "winners": before["winners"] }));
    assert_eq!(other.unwrap()["winners"], json!({ "0": "maker", "1": "maker" }));
}

#[test]
fn a_layout_keeps_the_shape_of_a_placed_graph() {
    let mut placed = graph();
    for (node, height) in placed["nodes"].as_array_mut().unwrap().iter_mut().zip([0, 1, 3]) {
        (node["x"], node["y"]) = (0.into(), height.into());
    }
    let places = &ask::<Layout>(json!({ "board": placed })).unwrap()["places"];
    let [low, middle, high] = [0, 1, 2].map(|vertex| places[vertex][1].as_f64().unwrap());
    assert!(low < middle && ((high - low) / (middle - low) - 3.0).abs() < 0.01, "{places}");
}

#[test]
fn a_pass_is_reported_and_a_second_cancels_it() {
    let record = "shannon-record 1\nboard hex:3\nmove maker b2\n";
    let first = ask::<View>(json!({ "record": format!("{record}end"), "play": "Pass" })).unwrap();
    assert_eq!([&first["at"], &first["has_passed"]], [&json!(2), &json!(true)]);
    let second =
        ask::<View>(json!({ "record": format!("{record}pass breaker\nend"), "play": "pass" })).unwrap();
    assert_eq!([&second["at"], &second["has_passed"]], [&json!(1), &json!(false)]);
}

#[test]
fn a_drawing_takes_all_that_a_view_does() {
    let question = json!({ "record": "shannon-record 1\nboard hex:2\nend", "winners": { "0": "maker" }, "format": "tex" });
    assert_eq!(ask::<Draw>(question).unwrap()[0], "text/plain; charset=utf-8");
}
