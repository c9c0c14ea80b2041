//! Pins the node counts. After a change that is meant to alter a search, renew them with
//! `cargo bench --bench signature > crates/game/tests/signature.txt`.

#[path = "../../../benches/signature/searches.rs"]
mod searches;

#[test]
fn the_node_counts_are_unchanged() {
    assert_eq!(searches::signature().unwrap(), include_str!("signature.txt").replace("\r\n", "\n"));
}
