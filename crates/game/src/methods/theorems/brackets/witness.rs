//! Counterexamples: a failed case of the audit as a position on a named board.
//!
//! Breadth-first search draws components that fit the case's brackets. Each small board is then tried for a
//! place where the strategy itself runs out of moves.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::bounds::Bound;

use super::strategy::BracketStrategy;

use crate::methods::paths::fewest_to_win;
use crate::model::{
    Board, Bracket, Brackets, BySide, Dart, Game, Grid, Item, LatticeBoard, Placement, Point, Position,
    Rules, Shore, Strip, plus,
};

const LARGEST_BOARD: u64 = 24;
/// A search for a path gives up after this many points.
const MOST_POINTS: usize = 4000;

/// A case of the audit: a lone vertex, the size of a bracket, or what the attacker's move joins.
#[derive(Clone, Copy, Debug)]
pub enum Case<'a> {
    Vertex(Point),
    Size(&'a Bracket),
    Join { edge: Dart, first: Placement<'a>, second: Placement<'a> },
    Gate { shore: Shore, width: i32, gate: Dart, entered: Placement<'a> },
}

/// Components on the infinite lattice, whose only open darts are the given ones.
struct Sketch {
    grid: Grid,
    open: Vec<Dart>,
    points: BTreeSet<Point>,
    edges: Vec<Dart>,
}

impl Sketch {
    /// Draws a shortest path from `start` to a goal, around the ends of the open darts and what is drawn.
    fn connect(&mut self, start: Point, is_goal: impl Fn(Point) -> bool) -> Option<Vec<Point>> {
        let is_taken =
            |point| self.points.contains(&point) || self.open.iter().any(|dart| dart.head == point);
        let (mut came_from, mut queue) = (BTreeMap::from([(start, start)]), VecDeque::from([start]));
        let mut path = loop {
            let point = queue.pop_front().filter(|_| came_from.len() < MOST_POINTS)?;
            if is_goal(point) {
                break vec![point];
            }
            for dart in self.grid.star(point).filter(|dart| !self.open.contains(dart)) {
                if (is_goal(dart.head) || !is_taken(dart.head)) && !came_from.contains_key(&dart.head) {
                    came_from.insert(dart.head, point);
                    queue.push_back(dart.head);
                }
            }
        };
        while let Some(&head) = path.last().filter(|&&point| point != start) {
            self.edges.push(Dart { tail: came_from[&head], head });
            path.push(came_from[&head]);
        }
        self.points.extend(&path);
        Some(path)
    }

    /// Draws a component through the tails of a bracket.
    fn fill(&mut self, bracket: Placement) -> Option<()> {
        let mut component = Vec::new();
        for tail in bracket.darts().map(|dart| dart.tail) {
            let path = self.connect(tail, |point| component.is_empty() || component.contains(&point))?;
            component.extend(path);
        }
        Some(())
    }

    /// The position in which the attacker has the drawn edges, and the defender all around but the open ones.
    fn position(&self, empty: &Position, strip: Strip, shift: Point) -> Option<Position> {
        let item = |dart: Dart| empty.board().edge_on(strip, dart.shifted(shift));
        let mut position = empty.clone();
        for &dart in &self.edges {
            position = position.with_claimed(strip.attacker, item(dart)?).ok()?;
        }
        let around = self.points.iter().flat_map(|&point| self.grid.star(point));
        let is_open = |dart: Dart| self.open.contains(&dart) || self.open.contains(&dart.reversed());
        let is_wall = |dart: &Dart| !is_open(*dart) && strip.shore(dart.shifted(shift).tail).is_none();
        for wall in around.filter(is_wall).filter_map(item) {
            if position.owner(wall).is_none() {
                position = position.with_claimed(strip.defender(), wall).ok()?;
            }
        }
        Some(position)
    }
}

/// A game in which the case plays out, on the least square-named board that has room for it, and the edges
/// that the defender then needs.
pub fn replay(family: &Brackets, case: Case) -> Option<(Game, Vec<Item>)> {
    let mut sketch =
        Sketch { grid: family.grid, open: Vec::new(), points: BTreeSet::new(), edges: Vec::new() };
    let (edge, anchor) = match case {
        Case::Vertex(_) | Case::Size(_) => return None,
        Case::Join { edge, first, second } => {
            sketch.open.extend(first.darts().chain(second.darts()));
            sketch.fill(first)?;
            sketch.fill(second)?;
            (edge, None)
        }
        Case::Gate { shore, width, gate, entered } => {
            sketch.open.extend(entered.darts());
            sketch.fill(entered)?;
            sketch.connect(gate.tail, |[x, _]| shore.level(x, width) <= 0)?;
            (gate, Some((shore, width)))
        }
    };
    let mut boards =
        (4..=LARGEST_BOARD).flat_map(|size| Bound::on(family.grid).map(move |bound| (bound, size)));
    boards.find_map(|(bound, size)| {
        let lattice = LatticeBoard::new(bound.family, size, size).ok()?;
        let strip = lattice.strip(bound.attacker());
        let BySide([p, q]) = BySide::from_fn(|side| if side == bound.defender { family.reply } else { 1 });
        let rules = Rules::default().with_bias(p, q).ok()?.with_first(strip.attacker);
        let empty = Position::new(Board::of_lattice(lattice), rules).ok()?;
        let onto_shore = anchor.map(|(shore, width)| shore.level(0, strip.width) - shore.level(0, width));
        let across = onto_shore.map_or(strip.width / 2..=strip.width / 2 + 1, |shift| shift..=shift);
        let shifts = across.flat_map(|x| (0..lattice.height(strip.attacker)).map(move |y| [x, y]));
        let fitting = shifts.filter(|&shift| family.grid.shift(edge, edge.shifted(shift)).is_some());
        let is_afloat =
            |&shift: &Point| sketch.points.iter().all(|&at| strip.shore(plus(at, shift)).is_none());
        fitting.filter(|shift| anchor.is_some() || is_afloat(shift)).find_map(|shift| {
            confirm(family, strip, sketch.position(&empty, strip, shift)?, edge.shifted(shift))
        })
    })
}

/// Plays `edge`, and keeps the game if the strategy itself then runs out of moves, in a turn that cannot end the game.
fn confirm(family: &Brackets, strip: Strip, start: Position, edge: Dart) -> Option<(Game, Vec<Item>)> {
    let owed = |game: &Game| -> Vec<Item> {
        BracketStrategy::new(family, strip, game.position()).owed(game.position()).iter().copied().collect()
    };
    let mut game = Game::new(start);
    let was_secure = owed(&game).is_empty();
    game.play(game.position().board().edge_on(strip, edge)?).ok()?;
    let needed = owed(&game);
    let end = game.position();
    let can_end = || end.winner().is_some() || fewest_to_win(end, end.to_move(), end.moves_left()).is_some();
    (was_secure && needed.len() > family.reply as usize && !can_end()).then_some((game, needed))
}
