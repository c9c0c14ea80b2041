use fastrand::Rng;
use serde_json::json;
use shannon_game::network::{Link, Measure, Reinforcement};
use shannon_game::{Board, Format, Outcome, Position, Reader, Rules, Side, Solver, Vertex};

use crate::common::{certificate, random_claims, with_rules};
use crate::random_network;

fn with_links(position: &Position, links: &[Link]) -> Position {
    let ends: Vec<_> = links.iter().map(|link| link.ends).collect();
    position.on_board(position.board().with_links(&ends).unwrap()).unwrap()
}

fn is_safe(position: &Position, links: &[Link]) -> bool {
    Solver::new().solve(&with_links(position, links)).unwrap().outcome() == Some(Outcome::Maker)
}

/// Tries every subset.
fn least_cost(position: &Position, candidates: &[Link]) -> Option<f64> {
    let subset = |set: u32| {
        Vec::from_iter((0..candidates.len()).filter(|at| set >> at & 1 == 1).map(|at| candidates[at]))
    };
    let mut subsets: Vec<_> = (0..1 << candidates.len())
        .map(subset)
        .map(|it| (it.iter().map(|link| link.cost).sum::<f64>(), it))
        .collect();
    subsets.sort_by(|a, b| a.0.total_cmp(&b.0));
    is_safe(position, candidates)
        .then(|| subsets.iter().find(|(_, links)| is_safe(position, links)).unwrap().0)
}

/// The links are candidates, they give Maker a certificate with Breaker first, and each is needed.
fn check(position: &Position, found: &Reinforcement, candidates: &[Link]) {
    let Some(links) = found.links() else {
        return assert!(!is_safe(position, candidates) && !found.is_cheapest());
    };
    let is_same = |a: &Link, b: &Link| a.ends == b.ends && (a.cost - b.cost).abs() < 1e-6;
    let count = |list: &[Link], link| list.iter().filter(|other| is_same(link, other)).count();
    assert!(links.iter().all(|link| count(links, link) <= count(candidates, link)), "{links:?}");
    let safe = with_rules(&with_links(position, links), Rules::default().with_first(Side::Breaker));
    let proof = certificate(&Solver::new().solve(&safe).unwrap());
    assert_eq!(safe.verify(proof.as_bytes()).unwrap().winner(), Side::Maker, "{position:?}");
    assert!(
        (0..links.len()).all(|at| !is_safe(position, &[&links[..at], &links[at + 1..]].concat())),
        "{position:?}"
    );
}

fn random_candidates(rng: &mut Rng, board: &Board, count: usize) -> Vec<Link> {
    let link = |_| Link {
        ends: rng.choose_multiple(board.vertices(), 2).try_into().unwrap(),
        cost: rng.u8(..20).into(),
    };
    (0..count).map(link).collect()
}

/// The same graph and goal, with these attributes for each vertex.
fn placed(board: &Board, keys: [&str; 2], points: &[[f64; 2]]) -> Board {
    let mut file = Vec::new();
    board.write(Format::Json, &mut file).unwrap();
    let mut graph: serde_json::Value = serde_json::from_slice(&file).unwrap();
    for (node, point) in graph["nodes"].as_array_mut().unwrap().iter_mut().zip(points) {
        (node[keys[0]], node[keys[1]]) = (json!(point[0]), json!(point[1]));
    }
    Reader::new().read(graph.to_string().as_bytes()).unwrap().into_board()
}

fn unlinked_pairs(board: &Board, cost: impl Fn([Vertex; 2]) -> f64) -> Vec<Link> {
    let pairs = board.vertices().flat_map(|v| board.vertices().take(v.index()).map(move |u| [u, v]));
    let is_new =
        |&[u, v]: &[Vertex; 2]| board.items().all(|edge| ![[u, v], [v, u]].contains(&board.ends(edge)));
    pairs.filter(is_new).map(|ends| Link { ends, cost: cost(ends) }).collect()
}

/// By the haversine formula.
fn kilometres(points: [[f64; 2]; 2]) -> f64 {
    let [[x, y], [other_x, other_y]] = points.map(|point| point.map(f64::to_radians));
    let haversine = |angle: f64| (angle / 2.0).sin().powi(2);
    2.0 * 6371.0 * (haversine(y - other_y) + y.cos() * other_y.cos() * haversine(x - other_x)).sqrt().asin()
}

#[test]
fn listed_candidates_agree_with_every_subset() {
    let (mut rng, mut sufficed) = (Rng::with_seed(1), 0);
    for _ in 0..400 {
        let vertices = rng.usize(3..9);
        let edges = vertices + rng.usize(..vertices - 1);
        let board = random_network(&mut rng, vertices, edges);
        let count = rng.usize(..9);
        let candidates = random_candidates(&mut rng, &board, count);
        let position = random_claims(&mut rng, board, Rules::default());
        let found = Reinforcement::from_candidates(&position, candidates.clone()).unwrap();
        check(&position, &found, &candidates);
        assert_eq!(
            (found.cost(), found.is_cheapest()),
            (least_cost(&position, &candidates), found.links().is_some())
        );
        sufficed += usize::from(found.links().is_some_and(|links| !links.is_empty()));
    }
    assert!((150..350).contains(&sufficed), "{sufficed}");
}

#[test]
fn all_pairs_cost_what_their_list_does() {
    let mut rng = Rng::with_seed(2);
    for round in 0..240 {
        let vertices = if round < 150 { rng.usize(3..10) } else { rng.usize(10..70) };
        let mut board = random_network(&mut rng, vertices, vertices + vertices / 3);
        if round >= 150 {
            board = board.with_terminals(&[], &[]).unwrap().or_all_sites().unwrap();
        }
        // Coarse places are often equal, or equally far apart.
        let points: Vec<[f64; 2]> =
            (0..vertices).map(|_| [rng.i32(-6..7) * 30, rng.i32(-3..4) * 29].map(f64::from)).collect();
        let at = |ends: [Vertex; 2]| ends.map(|end| points[end.index()]);
        let distance = |[from, to]: [[f64; 2]; 2]| (from[0] - to[0]).hypot(from[1] - to[1]);
        let (board, measure, candidates) = match round % 3 {
            0 => (
                placed(&board, ["x", "y"], &points),
                Measure::Distance,
                unlinked_pairs(&board, |ends| distance(at(ends))),
            ),
            1 => (
                placed(&board, ["lon", "lat"], &points),
                Measure::Kilometres,
                unlinked_pairs(&board, |ends| kilometres(at(ends))),
            ),
            _ => {
                let known = rng.usize(..vertices);
                let measure = Measure::Count { unplaced: vertices - known };
                (placed(&board, ["x", "y"], &points[..known]), measure, unlinked_pairs(&board, |_| 1.0))
            }
        };
        let position = random_claims(&mut rng, board, Rules::default());
        let (found, listed) = (
            Reinforcement::of(&position).unwrap(),
            Reinforcement::from_candidates(&position, candidates.clone()).unwrap(),
        );
        check(&position, &found, &candidates);
        assert_eq!((found.measure(), found.is_cheapest()), (measure, listed.links().is_some()));
        assert!((found.cost().unwrap_or(-1.0) - listed.cost().unwrap_or(-1.0)).abs() < 1e-3, "{position:?}");
    }
}

#[test]
fn on_a_larger_graph_each_link_is_needed_and_only_the_cheapest_is_called_so() {
    let (mut rng, mut claims) = (Rng::with_seed(3), [0; 2]);
    for round in 0..14 {
        let board = random_network(&mut rng, 40, 66);
        let sites = rng.choose_multiple(board.vertices(), 2 + round % 2);
        let position = Position::new(board.with_sites(&sites).unwrap(), Rules::default()).unwrap();
        let is_listed = round > 2;
        let candidates = match is_listed {
            true => random_candidates(&mut rng, position.board(), 11),
            false => unlinked_pairs(position.board(), |_| 1.0),
        };
        let found = if is_listed {
            Reinforcement::from_candidates(&position, candidates.clone())
        } else {
            Reinforcement::of(&position)
        }
        .unwrap();
        check(&position, &found, &candidates);
        assert!(!is_listed || !found.is_cheapest() || found.cost() == least_cost(&position, &candidates));
        assert!(is_listed || found.cost() <= Some(6.0), "a few direct links do");
        claims[usize::from(found.is_cheapest())] += 1;
    }
    assert!(claims.iter().all(|&count| count > 0), "{claims:?}");
}

#[test]
fn a_reinforced_lattice_keeps_its_names() {
    let board = Board::named("square:4x3").unwrap();
    let [u, v] = ["x1y1", "x4y3"].map(|id| board.vertex(id).unwrap());
    let more = board.with_links(&[[u, v]]).unwrap().with_links(&[[v, u]]).unwrap();
    let names =
        |board: &Board| board.items().map(|edge| board.item_name(edge).to_string()).collect::<Vec<_>>();
    assert_eq!(names(&more), [names(&board), vec!["link1".into(), "link2".into()]].concat());
    assert!(more.sources().eq(board.sources()) && more.vertex("x4y3") == Ok(v) && more.name().is_none());
}

#[test]
fn degrees_survive_the_formats_that_keep_a_whole_board() {
    let ring = Board::from_edges([("a", "b"), ("b", "c"), ("c", "d"), ("d", "a")]).unwrap();
    let ring = placed(&ring, ["lon", "lat"], &[[179.0, 0.0], [-179.0, 0.0], [-179.0, 2.0], [179.0, 2.0]]);
    for format in [Format::Json, Format::GraphMl, Format::Dot] {
        let mut file = Vec::new();
        ring.write(format, &mut file).unwrap();
        let board = Reader::new().read(&file[..]).unwrap().into_board().or_all_sites().unwrap();
        let found = Reinforcement::of(&Position::new(board, Rules::default()).unwrap()).unwrap();
        assert_eq!(
            (found.measure(), found.cost().map(f64::round)),
            (Measure::Kilometres, Some(629.0)),
            "{format}"
        );
    }
}
