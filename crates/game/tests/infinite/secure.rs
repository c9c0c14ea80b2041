//! The secure game, against a referee that reads the tables of brackets itself and tries every choice of them.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use shannon_game::{Board, Game, Grade, Item, Method, Player, Position, Rules, Side, Solver, Strategy};

use crate::lattice::{Lattice, Point, point};
use crate::{load, record};

type Dart = (Point, Point);
const SHORES: [Point; 2] = [(-9, 0), (-9, 1)];

fn step(lattice: Lattice, direction: &str) -> Point {
    let along = |plus, minus| i32::from(direction.contains(plus)) - i32::from(direction.contains(minus));
    let (x, y) = (along('E', 'W'), along('N', 'S'));
    (if lattice == Lattice::Tri && y == 0 { 2 * x } else { x }, y)
}

/// The dual of a board, with the red edges and the counts of blues.
#[derive(Clone)]
struct Referee {
    lattice: Lattice,
    width: i32,
    brackets: Vec<Vec<Dart>>,
    /// The shore, the level and the step.
    gates: Vec<(usize, i32, Point)>,
    darts: BTreeMap<Item, Dart>,
    reds: BTreeSet<Item>,
    blues: BTreeMap<Item, usize>,
}

impl Referee {
    fn new(board: &Board) -> Referee {
        let name = board.name().unwrap().to_string();
        let [m, n] = [0, 1].map(|at| name.split([':', 'x']).nth(1 + at).unwrap().parse::<i32>().unwrap());
        let (lattice, width, table) = match name.starts_with("tri") {
            true => {
                (Lattice::Honeycomb, n, include_str!("../../src/model/lattice/brackets/tables/honeycomb.txt"))
            }
            false => (
                Lattice::Tri,
                2 * m - 4,
                include_str!("../../src/model/lattice/brackets/tables/triangular.txt"),
            ),
        };
        let lines = |keyword| {
            table
                .lines()
                .filter(move |line: &&str| line.starts_with(keyword))
                .map(|line| line.split_whitespace().skip(1))
        };
        let dart = |word: &str| {
            let (tail, direction) = word.split_once(':').unwrap_or(("0,0", word));
            let ((x, y), (dx, dy)) =
                (point(&format!("x{}", tail.replace(',', "y"))), step(lattice, direction));
            ((x, y), (x + dx, y + dy))
        };
        let gate = |mut words: std::iter::Skip<std::str::SplitWhitespace>| {
            let (shore, (level, direction)) =
                (words.next().unwrap(), words.next().unwrap().split_once(':').unwrap());
            (usize::from(shore == "right"), level.parse().unwrap(), step(lattice, direction))
        };
        // An edge of the dual has the middle of the board's, with x and y exchanged and a shift.
        let across = |edge: Item| {
            let [u, v] = board.ends(edge).map(|end| point(&board.vertex_id(end)));
            let (x, y) = (u.1 + v.1, u.0 + v.0);
            let (x, y) = if lattice == Lattice::Tri { (x - 4, y + 1) } else { (x - 1, y) };
            let tails = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (x / 2 + dx, y / 2 + dy)));
            let mut darts =
                tails.flat_map(|tail| lattice.neighbours(tail).into_iter().map(move |head| (tail, head)));
            (edge, darts.find(|&(tail, head)| (tail.0 + head.0, tail.1 + head.1) == (x, y)).unwrap())
        };
        Referee {
            lattice,
            width,
            brackets: lines("bracket").map(|words| words.skip(1).map(dart).collect()).collect(),
            gates: lines("gate").map(gate).collect(),
            darts: board.items().map(across).collect(),
            reds: BTreeSet::new(),
            blues: BTreeMap::new(),
        }
    }

    fn blues(&self, edge: Item) -> usize {
        self.blues.get(&edge).copied().unwrap_or(0)
    }

    /// A name for each point's red component. A shore's is in `SHORES`.
    fn components(&self) -> impl Fn(Point) -> Point + use<> {
        let (width, mut names) = (self.width, BTreeMap::new());
        let name = move |names: &BTreeMap<Point, Point>, at: Point| {
            let mut at = if at.0 <= 0 {
                SHORES[0]
            } else if at.0 >= width {
                SHORES[1]
            } else {
                at
            };
            while let Some(&next) = names.get(&at) {
                at = next;
            }
            at
        };
        for (tail, head) in self.reds.iter().map(|edge| self.darts[edge]) {
            let (u, v) = (name(&names, tail), name(&names, head));
            names.extend((u != v).then_some((u.max(v), u.min(v))));
        }
        move |at| name(&names, at)
    }

    /// The darts of each component that has a red edge, and of the shores.
    fn leaving(&self) -> BTreeMap<Point, Vec<(Dart, Item)>> {
        let of = self.components();
        let mut leaving: BTreeMap<_, Vec<_>> =
            self.reds.iter().map(|edge| (of(self.darts[edge].0), Vec::new())).collect();
        for (&edge, &(u, v)) in self.darts.iter().filter(|(_, (u, v))| of(*u) != of(*v)) {
            [(u, v), (v, u)].into_iter().for_each(|dart| {
                leaving.get_mut(&of(dart.0)).into_iter().for_each(|own| own.push((dart, edge)))
            });
        }
        leaving
    }

    /// Each set of a floating component's edges that a bracket leaves out, if it holds all the free ones.
    fn wall_sets(&self, darts: &[(Dart, Item)]) -> BTreeSet<Vec<Item>> {
        let shifts = darts.iter().flat_map(|&((tail, _), _)| {
            self.brackets.iter().flatten().map(move |own| (tail.0 - own.0.0, tail.1 - own.0.1))
        });
        let shifts: BTreeSet<Point> = shifts.filter(|(x, y)| (x + y) % 2 == 0).chain([(1000, 0)]).collect();
        let walls = |(bracket, (x, y)): (&Vec<Dart>, Point)| {
            let is_wall = |&&((tail, head), _): &&(Dart, Item)| {
                !bracket.contains(&((tail.0 - x, tail.1 - y), (head.0 - x, head.1 - y)))
            };
            darts.iter().filter(is_wall).map(|&(_, edge)| edge).collect::<Vec<_>>()
        };
        let placements =
            self.brackets.iter().flat_map(|bracket| shifts.iter().map(move |&shift| (bracket, shift)));
        placements.map(walls).filter(|walls| walls.iter().all(|&edge| self.blues(edge) > 0)).collect()
    }

    fn is_secure(&self) -> bool {
        let choices = self.leaving().into_iter().map(|(name, darts)| {
            match SHORES.iter().position(|&shore| shore == name) {
                None => self.wall_sets(&darts),
                Some(shore) => {
                    let is_gate = |((x, y), head): Dart| {
                        let level = [x, self.width - x][shore];
                        level <= 0 || self.gates.contains(&(shore, level, (head.0 - x, head.1 - y)))
                    };
                    [darts.iter().filter(|&&(dart, _)| !is_gate(dart)).map(|&(_, edge)| edge).collect()]
                        .into()
                }
            }
        });
        self.can_pay(&choices.collect::<Vec<_>>(), &[])
    }

    fn can_pay(&self, choices: &[BTreeSet<Vec<Item>>], walls: &[Item]) -> bool {
        let Some((own, rest)) = choices.split_first() else { return true };
        let is_least = |set: &&Vec<Item>| {
            !own.iter().any(|other| other.len() < set.len() && other.iter().all(|edge| set.contains(edge)))
        };
        own.iter().filter(is_least).any(|own| {
            own.iter().all(|edge| usize::from(walls.contains(edge)) < self.blues(*edge))
                && self.can_pay(rest, &[walls, own].concat())
        })
    }

    /// The condition that forbids Breaker an edge that is not red.
    fn broken_condition(&self, edge: Item) -> Option<u8> {
        let (of, (tail, head)) = (self.components(), self.darts[&edge]);
        let floating: Vec<Point> =
            [of(tail), of(head)].into_iter().filter(|name| !SHORES.contains(name)).collect();
        match floating[..] {
            _ if of(tail) == of(head) => Some(1),
            [] => Some(2),
            [one] => self
                .wall_sets(self.leaving().get(&one)?)
                .iter()
                .any(|walls| walls.contains(&edge))
                .then_some(3),
            _ => None,
        }
    }

    /// Takes note of a move, and returns the moves of Maker's that it calls for.
    fn follow(&mut self, side: Side, edge: Item) -> usize {
        if side == Side::Maker {
            assert!(!self.reds.contains(&edge) && self.blues(edge) < 2);
            *self.blues.entry(edge).or_default() += 1;
            return 0;
        }
        assert!(self.broken_condition(edge).is_none() && self.reds.insert(edge));
        self.lattice.neighbours((0, 0)).len() - 2 + self.blues.remove(&edge).unwrap_or(0)
    }
}

fn start(name: &str) -> Game {
    Game::new(Position::new(Board::named(name).unwrap(), Rules::default().with_secure()).unwrap())
}

/// Whether Maker's edges join the terminals.
fn has_crossed(game: &Game) -> bool {
    crate::common::connects(game.position().board(), |edge| game.position().owner(edge) == Some(Side::Maker))
}

/// A Breaker who plays at random, who takes as many blues as he can, or who looks for the move that costs Maker most.
fn attack(game: &Game, style: usize, rng: &mut Rng) -> Item {
    let mut legal: Vec<Item> = game.position().legal_items().collect();
    rng.shuffle(&mut legal);
    let cost = |&edge: &Item| {
        let mut next = game.clone();
        next.play(edge).unwrap();
        next.position()
            .security(Side::Maker)
            .unwrap()
            .components()
            .iter()
            .map(|it| it.breaches().len())
            .sum::<usize>()
    };
    match style {
        0 => legal[0],
        1 => legal.into_iter().max_by_key(|&edge| game.position().blues(edge)).unwrap(),
        _ => legal.into_iter().take(25).max_by_key(cost).unwrap(),
    }
}

#[test]
fn the_rules_agree_with_the_referee_and_the_engine_stays_secure() {
    let (mut rng, mut erased, mut refused, mut endings) =
        (Rng::with_seed(1), [0; 3], [0; 4], BTreeSet::new());
    let boards = ["tri:7x2", "tri:8x3", "tri:7x5", "honeycomb:4x6", "honeycomb:6x6", "honeycomb:3x4"];
    for (round, name) in boards.repeat(12).into_iter().enumerate() {
        let (mut game, slips) = (start(name), if round / 6 % 4 == 3 { 0.15 } else { 0.0 });
        let (mut referee, mut engine) = (Referee::new(game.position().board()), Player::new());
        while game.winner().is_none() {
            let reds = referee.reds.clone();
            for edge in
                game.position().board().items().filter(|edge| !reds.contains(edge) && rng.u8(..6) == 0)
            {
                let refusal = game.clone().play(edge).err().map(|error| error.message().to_string());
                let condition = referee.broken_condition(edge);
                assert_eq!(refusal.is_some(), condition.is_some(), "{}", record(&game));
                assert!(
                    condition
                        .zip(refusal)
                        .is_none_or(|(number, words)| words.contains(&format!("condition {number}")))
                );
                refused[usize::from(condition.unwrap_or(0))] += 1;
            }
            let edge = attack(&game, round / 6 % 3, &mut rng);
            erased[referee.blues(edge)] += 1;
            game.play(edge).unwrap();
            assert_eq!(game.position().moves_left() as usize, referee.follow(Side::Breaker, edge));
            while game.winner().is_none() && game.position().to_move() == Side::Maker {
                // Spare moves go to waste far from the action, so that they hide no fault.
                let owes = game
                    .position()
                    .security(Side::Maker)
                    .unwrap()
                    .components()
                    .iter()
                    .any(|it| !it.breaches().is_empty());
                let legal: Vec<Item> = game.position().legal_items().collect();
                let waste = legal.iter().copied().rfind(|&edge| referee.blues(edge) == 1).filter(|_| !owes);
                let slip = rng.choice(legal).filter(|_| rng.f64() < slips);
                let edge = slip
                    .or(waste)
                    .unwrap_or_else(|| engine.choose(&game, Side::Maker).unwrap().item().unwrap());
                referee.follow(Side::Maker, edge);
                game.play(edge).unwrap();
            }
            let is_stuck = || {
                referee
                    .darts
                    .keys()
                    .all(|&edge| referee.reds.contains(&edge) || referee.broken_condition(edge).is_some())
            };
            let ending = [has_crossed(&game), !referee.is_secure()]
                .iter()
                .position(|&it| it)
                .or_else(|| is_stuck().then_some(2));
            assert_eq!(game.winner(), ending.map(|ending| Side::BOTH[ending % 2]), "{}", record(&game));
            endings.extend(ending);
        }
        assert!(slips > 0.0 || game.winner() == Some(Side::Maker), "{}", record(&game));
        let blunders =
            Solver::new().review(&game).filter(|grade| matches!(grade, Ok(Grade::Blunder(_)))).count();
        assert_eq!(blunders, usize::from(game.winner() == Some(Side::Breaker)), "{}", record(&game));
    }
    assert!(erased.iter().chain(&refused).all(|&count| count > 20), "{erased:?} {refused:?}");
    assert_eq!(endings.len(), 3);
}

#[test]
fn a_game_is_undone_and_saved_with_its_doubled_and_overwritten_edges() {
    for name in ["tri:9x4", "honeycomb:5x7", "tri:infx4", "honeycomb:6xinf"] {
        let (mut game, mut states) = (start(name), Vec::new());
        let mut players = [Player::new(), Player::new().with_strategy(Strategy::Random)];
        let state = |position: &Position| {
            let edges: Vec<_> =
                position.claimed().map(|(side, edge)| (side, edge, position.blues(edge))).collect();
            (edges, position.to_move(), position.moves_left())
        };
        while game.winner().is_none() && states.len() < 200 {
            states.push(state(game.position()));
            let restarted = load(&record(&Game::new(game.position().clone())));
            assert_eq!(state(restarted.position()), state(game.position()));
            let side = game.position().to_move();
            assert!(
                game.clone()
                    .play_as(
                        side.opponent(),
                        game.position().legal_items().next().unwrap_or_else(|| players[1]
                            .choose(&game, side)
                            .unwrap()
                            .item()
                            .unwrap())
                    )
                    .is_err()
            );
            game.play(players[side as usize].choose(&game, side).unwrap()).unwrap();
        }
        assert_ne!(game.winner(), Some(Side::Breaker));
        assert_eq!(state(load(&record(&game)).position()), state(game.position()));
        while let Some(before) = states.pop() {
            game.undo();
            assert_eq!(state(game.position()), before);
        }
    }
}

#[test]
fn no_method_takes_it_for_another_game() {
    let position = start("tri:5x3").position().clone();
    assert_eq!(Solver::new().solve(&position).unwrap().winner(), Some(Side::Maker));
    for solver in [
        Solver::new().with_method(Method::Lehman),
        Solver::new().with_method(Method::Search),
        Solver::new().with_certificate(true),
    ] {
        assert!(solver.solve(&position).unwrap_err().message().contains("secure game"));
    }
    let plain = crate::position("tri:5x3", (3, 1), Side::Breaker);
    let proof = crate::common::certificate(&Solver::new().solve(&plain).unwrap());
    assert!(position.verify(proof.as_bytes()).unwrap_err().message().contains("secure game"));
    for name in ["square:4x4", "tri-tips:4x4", "tri:5xinf", "percolation:tri", "hex:3"] {
        assert!(
            Position::new(Board::named(name).unwrap(), Rules::default().with_secure()).is_err(),
            "{name}"
        );
    }
}
