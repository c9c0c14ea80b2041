//! Random lines against minimax on the board itself: every lemma that the checker draws must be true.

use std::collections::HashMap;

use super::nodes::Nodes;
use super::{Checker, Graph, Lemma, TERMINALS};
use crate::text::{Line, Lines};
use crate::{Claim, Position, Side, verify};

/// The terminals 0 and 1, and a grid of three rows of three.
const VERTICES: usize = 11;

/// A linear congruential generator, since this crate has no dependencies.
struct Rng(u64);

impl Rng {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    /// One of the members, or 0 if there is none.
    fn member(&mut self, set: Nodes) -> usize {
        set.iter().nth(self.below(set.iter().count().max(1))).unwrap_or(0)
    }

    /// Leaves out each member with a chance of one in `odds`.
    fn most_of(&mut self, set: Nodes, odds: usize) -> Nodes {
        Nodes::of(set.iter().filter(|_| self.below(odds) != 0))
    }
}

/// Most of a Hex board with a few edges more, or any graph.
fn random_edges(rng: &mut Rng) -> Vec<[u32; 2]> {
    let mut edges = vec![[0, 2], [0, 3], [0, 4], [1, 8], [1, 9], [1, 10]];
    for cell in 2..VERTICES as u32 {
        let column = (cell - 2) % 3;
        let later = [(column < 2).then_some(cell + 1), (column > 0).then_some(cell + 2), Some(cell + 3)];
        edges.extend(
            later.into_iter().flatten().filter(|&next| next < VERTICES as u32).map(|next| [cell, next]),
        );
    }
    let (odds, more) = [(1, 18), (9, 0), (9, 1)][rng.below(3)];
    edges.retain(|_| rng.below(odds) != 0);
    edges.extend((0..more).map(|_| [(); 2].map(|()| rng.below(VERTICES) as u32)));
    edges
}

fn spell(nodes: impl IntoIterator<Item = usize>) -> String {
    let word: String = nodes.into_iter().map(|node| char::from(b'a' + node as u8)).collect();
    if word.is_empty() { "-".into() } else { word }
}

/// A line that may well be wrong, but is often close to one that holds.
fn random_line(rng: &mut Rng, Checker { graph, lemmas }: &Checker) -> String {
    if lemmas.len() < 20 || rng.below(10) == 0 {
        let ends =
            if rng.below(2) == 0 { TERMINALS } else { [(); 2].map(|()| rng.below(graph.node_count())) };
        let stones = (0..rng.below(3)).fold(graph.free, |stones, _| rng.most_of(stones, 2));
        return format!("won {} {}", spell(ends), spell(stones.iter()));
    }
    let [a, b, c] = [(); 3].map(|()| rng.below(lemmas.len()));
    let Lemma { stones, carrier, .. } = lemmas[a];
    match rng.below(4) {
        0 => format!("chain {} {}", a + 1, b + 1),
        1 => {
            let prongs = &[a, b, c][..1 + rng.below(3)];
            let moves = spell(prongs.iter().map(|&prong| rng.member(lemmas[prong].stones)));
            prongs.iter().fold(format!("fork {moves}"), |line, prong| format!("{line} {}", prong + 1))
        }
        2 => {
            let [stones, carrier] = [stones, carrier].map(|set| {
                let extra = Nodes::of((rng.below(3) == 0).then(|| rng.member(graph.free)));
                spell((rng.most_of(set, 4) | extra).iter())
            });
            format!("restate {} {stones} {carrier}", a + 1)
        }
        _ => {
            let from = [stones, carrier, graph.free][rng.below(3)];
            format!("capture {} {}", a + 1, spell([rng.member(from), rng.member(from)]))
        }
    }
}

/// The game in which Maker must join two vertices. Sets of vertices are bits.
struct Minimax<'a> {
    edges: &'a [[u32; 2]],
    ends: [usize; 2],
    known: HashMap<(u32, u32, bool), bool>,
}

impl Minimax<'_> {
    fn maker_wins(&mut self, makers: u32, free: u32, maker_moves: bool) -> bool {
        if free == 0 {
            let ([x, y], pairs) = (self.ends, self.edges.iter().flat_map(|&[u, v]| [[u, v], [v, u]]));
            let grow = |reached: u32, _| {
                let passed = reached & (makers | 1 << x);
                pairs.clone().fold(reached, |reached, [u, v]| reached | (passed >> u & 1) << v)
            };
            return (0..VERTICES).fold(1 << x, grow) >> y & 1 == 1;
        }
        if let Some(&known) = self.known.get(&(makers, free, maker_moves)) {
            return known;
        }
        let mover_wins = (0..VERTICES).map(|vertex| 1 << vertex).filter(|bit| free & bit != 0).any(|bit| {
            self.maker_wins(if maker_moves { makers | bit } else { makers }, free - bit, !maker_moves)
                == maker_moves
        });
        *self.known.entry((makers, free, maker_moves)).or_insert(mover_wins == maker_moves)
    }
}

fn line(text: &str) -> Line<'_> {
    Lines::new(text).next_step().unwrap().unwrap()
}

#[test]
fn every_lemma_that_is_drawn_holds_in_minimax() {
    let (mut rng, mut drawn) = (Rng(1), HashMap::<_, usize>::new());
    for _ in 0..1000 {
        let (edges, winner) = (random_edges(&mut rng), [Side::Maker, Side::Breaker][rng.below(2)]);
        let owner = |_| [Side::Maker, Side::Breaker].get(rng.below(12)).copied();
        let owners: Vec<Option<Side>> = (0..VERTICES).map(owner).collect();
        let position = Position::new(VERTICES, &edges, &[0], &[1]).with_vertex_owners(owners.clone());
        let claim = Claim { position: &position, item_called: &|name| name.parse().ok(), winner, line: 1 };
        let has_rows = rng.below(2) == 0;
        let rows =
            if has_rows { ["row 2 3 4", "row 5 6 7", "row 8 9 10"].map(line).into() } else { Vec::new() };
        let blocker = Some(if has_rows { Side::Maker } else { Side::Breaker });
        let listed = (2..VERTICES).filter(|&vertex| owners[vertex] != blocker && rng.below(12) != 0);
        let vertices: Vec<usize> = TERMINALS.into_iter().chain(listed).collect();
        let cells = vertices[2..].iter().fold("cells".to_string(), |line, vertex| format!("{line} {vertex}"));
        let Ok(graph) = Graph::new(&claim, &rows, &[line(&cells)]) else { continue };

        let bits = |set: Nodes| set.iter().fold(0, |bits, node| bits | 1 << vertices[node]);
        let claimed = |side| (2..VERTICES).fold(0, |bits, at| bits | u32::from(owners[at] == side) << at);
        let mut checker = Checker { graph, lemmas: Vec::new() };
        for _ in 0..3000 {
            let text = random_line(&mut rng, &checker);
            if checker.add(&line(&text)).is_err() {
                continue;
            }
            let (&new, old) = checker.lemmas.split_last().unwrap();
            let Lemma { ends, stones, carrier } = new;
            if old.iter().any(|old| (old.ends, old.stones, old.carrier) == (ends, stones, carrier)) {
                checker.lemmas.pop();
            } else if ends == TERMINALS || !has_rows {
                let won =
                    if winner == Side::Maker { bits(stones) } else { claimed(None) - bits(stones | carrier) };
                let makers = 0b11 | claimed(Some(Side::Maker)) | won;
                let mut game =
                    Minimax { edges: &edges, ends: ends.map(|end| vertices[end]), known: HashMap::new() };
                let is_true = game.maker_wins(makers, bits(carrier), winner == Side::Breaker)
                    == (winner == Side::Maker);
                assert!(is_true, "{text}: {winner:?} {cells} {position:?}");
                *drawn
                    .entry((line(&text).keyword.to_string(), winner == Side::Maker, has_rows))
                    .or_default() += 1;
            }
        }
    }
    // Five rules for Maker and for Breaker on the grid, and all but the chain for his cuts.
    assert!(drawn.len() == 14 && drawn.values().all(|&count| count > 20), "{drawn:?}");
}

#[test]
fn terminals_that_share_a_vertex_or_an_edge_are_never_separated() {
    let cases: [(&[u32], &[[u32; 2]]); 4] = [(&[1], &[]), (&[0], &[]), (&[1, 0], &[]), (&[1], &[[1, 0]])];
    for (index, (targets, edges)) in cases.into_iter().enumerate() {
        let position = Position::new(3, edges, &[0], targets).with_vertex_owners(vec![None; 3]);
        for proof in ["cells 2\nwon ab c", "row 2\ncells 2\nwon ab c"] {
            let text = format!("shannon-certificate 3\nwinner breaker\nproof connections\n{proof}\nend");
            let verdict =
                verify(&position.clone().with_turn(Side::Breaker, 1), &|name| name.parse().ok(), &text);
            assert_eq!(verdict.is_ok(), index == 0, "{targets:?} {edges:?} {proof}");
        }
    }
}

#[test]
fn a_proof_lists_at_most_512_cells() {
    let position = Position::new(600, &[[0, 1]], &[0], &[1]).with_vertex_owners(vec![None; 600]);
    let check = |count: usize| {
        let cells: String = (2..2 + count).map(|vertex| format!("cells {vertex}\n")).collect();
        let text = format!("shannon-certificate 3\nwinner maker\nproof connections\n{cells}won ab 9T\nend");
        verify(&position, &|name| name.parse().ok(), &text).map(drop).map_err(|rejection| rejection.line())
    };
    assert_eq!([511, 512, 513].map(check), [Err(515), Ok(()), Err(516)]);
}

#[test]
fn two_bridges_that_share_a_cell_make_no_chain() {
    // Maker has 2, with a bridge over 3 and 4 to the source, and one over 4 and 5 to the target.
    let edges = [[0, 3], [0, 4], [2, 3], [2, 4], [2, 5], [1, 4], [1, 5]];
    let mut game = Minimax { edges: &edges, ends: TERMINALS, known: HashMap::new() };
    assert!(!game.maker_wins(0b111, 0b111000, false));
    let owners = (0..6).map(|vertex| (vertex == 2).then_some(Side::Maker)).collect();
    let position =
        Position::new(6, &edges, &[0], &[1]).with_vertex_owners(owners).with_turn(Side::Breaker, 1);
    let proof = "cells 2 3 4 5\nwon ac d\nwon ac e\nfork de 1 2\nwon bc e\nwon bc f\nfork ef 4 5\nchain 3 6";
    let text = format!("shannon-certificate 3\nwinner maker\nproof connections\n{proof}\nend");
    let rejection = verify(&position, &|name| name.parse().ok(), &text).unwrap_err();
    assert_eq!((rejection.line(), rejection.reason()), (11, "the carriers overlap"));
}
