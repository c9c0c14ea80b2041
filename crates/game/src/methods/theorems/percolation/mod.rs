//! The rules that settle the percolation game, each with the hypotheses that a position must meet. They take
//! near-linear time in the claimed edges. `docs/infinite.md` has the arguments.

mod ranks;

use super::brackets::BracketStrategy;
use super::ownership::{Groups, Ownership};
use super::strategy::WinningStrategy;
use crate::model::{Brackets, BySide, Cluster, Dart, Grid, Item, Position, Side, Strip};

#[derive(Clone, Copy, Debug)]
pub enum Rule {
    /// Breaker takes all open edges of the cluster.
    Enclosure,
    /// He takes more in each round than Maker can add.
    Count,
    Depth,
    Pivot,
    Ring,
    Pairing,
    /// Maker's cluster spans this strip of faces, and she defends it with brackets.
    Strip(Strip),
}

/// The rule that holds an unfinished position, with the winner's strategy.
pub fn solve(position: &Position, grid: Grid) -> Option<(Rule, WinningStrategy)> {
    let cluster = Cluster::of(position, grid);
    let pairing = || Some((Rule::Pairing, WinningStrategy::by_ownership(position, Groups::Onward(grid))?));
    let for_breaker = for_breaker(position, &cluster);
    let for_breaker = for_breaker
        .map(|(rule, turn)| (rule, WinningStrategy::ThisTurn(Side::Breaker, turn.into_iter().collect())));
    for_breaker.or_else(pairing).or_else(|| by_strip(position, &cluster))
}

/// The rule that Breaker wins by, and what it has him take in the present turn.
fn for_breaker(position: &Position, cluster: &Cluster) -> Option<(Rule, Vec<Item>)> {
    let (rules, moves) = (position.rules(), position.moves_now(Side::Breaker) as usize);
    let (BySide([p, q]), growth) = (rules.biases(), cluster.grid.degree() - 2);
    let first = |open: &[(Dart, Item)]| open.iter().take(moves).map(|&(_, edge)| edge).collect();
    let (added, q) = (u64::from(growth) * u64::from(p), u64::from(q));
    if cluster.open.len() <= moves {
        Some((Rule::Enclosure, first(&cluster.open)))
    } else if !rules.allows_whole_turns(Side::Breaker) {
        None
    } else if q >= added {
        Some((
            if q > added { Rule::Count } else { Rule::Depth },
            first(&ranks::ranked(cluster, ranks::depth)),
        ))
    } else if cluster.grid != Grid::Triangular || q + 1 < added {
        None
    } else if p == 1 {
        let owed = Ownership::of(position, Groups::Ring)?.owed;
        let is_in_time = owed.len() <= moves;
        is_in_time.then(|| {
            (Rule::Ring, owed.into_iter().chain(Ownership::toward_ring(position)).take(moves).collect())
        })
    } else {
        let open = ranks::ranked(cluster, ranks::pivot);
        pivot_holds(position, cluster, &open[moves..]).then(|| (Rule::Pivot, first(&open)))
    }
}

/// Whether the pivot rule's invariant will hold after Breaker's next turn, if these darts are `open` once he has had
/// the present one. It is that no open dart is lonely, and that Φ = open darts + 4 × Maker's savings is at most 7.
fn pivot_holds(position: &Position, cluster: &Cluster, open: &[(Dart, Item)]) -> bool {
    const MOST_POTENTIAL: usize = 7;
    let [p, q] = position.rules().biases().0.map(|moves| moves as usize);
    let moves = if position.to_move() == Side::Maker { position.moves_left() as usize } else { p };
    let edges = position.owned(Side::Maker).count();
    // Each edge outside the cluster may yet bring a vertex, as each move may.
    let vertices = moves + edges - cluster.edges.len();
    let lonely = open.iter().filter(|&&(dart, _)| ranks::is_lonely(cluster, dart)).count();
    // With no lonely dart the cluster grows only by closing a triangle, and if it does not grow Breaker takes all.
    let gain = usize::from(lonely == 0 && open.len() <= q);
    let is_first_round = edges + moves <= p;
    let keeps_potential = open.len() + 4 * vertices <= MOST_POTENTIAL + q + gain;
    let takes_all_lonely = lonely + 2 * vertices <= q;
    is_first_round || (keeps_potential && takes_all_lonely)
}

/// The strip rule, on rows that the cluster spans, or on those from the origin if Maker can span them in this turn.
fn by_strip(position: &Position, cluster: &Cluster) -> Option<(Rule, WinningStrategy)> {
    let (grid, rules) = (cluster.grid, position.rules());
    let family = Some(Brackets::on(grid.dual()))
        .filter(|family| rules.answers_each_with(Side::Maker, family.reply))?;
    let q = rules.bias(Side::Breaker) as i32;
    let (rows, width) = if grid == Grid::Honeycomb { (2 * q, 2 * q + 2) } else { (q, q + 1) };
    let (low, high) = cluster.points.iter().fold((0, 0), |(low, high), &[_, y]| (y.min(low), y.max(high)));
    [0, -rows, low, high - rows].into_iter().find_map(|bottom| {
        let opening = match bottom {
            _ if low <= bottom && bottom + rows <= high => Vec::new(),
            0 => path(position, grid, rows)?,
            _ => return None,
        };
        let strip = Strip::new(grid, Side::Breaker, [bottom - 1, bottom - 1 + width]);
        let brackets = BracketStrategy::new(family, strip, position).with_opening(position, opening);
        Some((Rule::Strip(strip), WinningStrategy::by_brackets(position, brackets)?))
    })
}

/// The free edges of the straight path from the origin across so many rows, unless Breaker has cut it.
fn path(position: &Position, grid: Grid, rows: i32) -> Option<Vec<Item>> {
    let mut edges: Vec<Item> =
        (0..rows).map(|y| position.board().edge_at(grid.ray_edge(y).middle())).collect::<Option<_>>()?;
    edges.retain(|&edge| position.owner(edge) != Some(Side::Maker));
    edges.iter().all(|&edge| position.owner(edge).is_none()).then_some(edges)
}

/// The bounds on a lattice: Maker's by the strip and by pairing, and Breaker's by depth.
fn bounds(grid: Grid) -> [&'static str; 3] {
    match grid {
        Grid::Square => ["p ≥ 2q", "q = 1", "2p"],
        Grid::Triangular => ["p ≥ q", "q = 1", "4p"],
        Grid::Honeycomb => ["p ≥ 4q", "q = 1 and p ≥ 2", "p"],
    }
}

impl Rule {
    /// The rule with its bound. `after` names the winner's opening.
    pub fn explain(self, grid: Grid, after: &str) -> String {
        let [strip, pairing, added] = bounds(grid);
        let (winner, bound) = match self {
            Rule::Enclosure => return self.idea(after),
            Rule::Count => (Side::Breaker, format!("q > {added}")),
            Rule::Depth => (Side::Breaker, format!("q ≥ {added}")),
            Rule::Pivot => (Side::Breaker, "q ≥ 4p−1 and p ≥ 2".into()),
            Rule::Ring => (Side::Breaker, "p = 1 and q ≥ 3".into()),
            Rule::Pairing => (Side::Maker, pairing.into()),
            Rule::Strip(_) => (Side::Maker, format!("she starts and {strip}")),
        };
        format!("{winner} wins on the {} lattice if {bound}, {}", grid.name(), self.idea(after))
    }

    /// The rule alone.
    pub fn idea(self, after: &str) -> String {
        match self {
            Rule::Enclosure => format!("Breaker wins within this turn: {after}no edge leaves Maker's cluster"),
            Rule::Count => "by counting: each round he takes more open edges of Maker's cluster than she can add".into(),
            Rule::Depth => "by the depth rule: he takes the open edges of Maker's cluster that are farthest from closing a \
                 cycle, so that she must close one again and again, and each costs her an open edge".into(),
            Rule::Pivot => "by the pivot rule: he leaves Maker's cluster at most 7 open edges, each of which closes a cycle".into(),
            Rule::Ring => "by the ring rule: the 72 edges near the origin fall into groups of four, every way out needs two \
                 of one group, and he lets Maker have only one".into(),
            Rule::Pairing => format!(
                "by the pairing rule: the edges fall into groups, each circuit of Breaker's needs two edges of one group, \
                 and {after}she lets him have only one"
            ),
            Rule::Strip(_) => format!(
                "by the strip rule: {after}her cluster spans a secure strip of faces, which the brackets keep Breaker \
                 from crossing"
            ),
        }
    }
}

/// What the rules need, for a position that none holds.
pub fn refusal(grid: Grid) -> String {
    let [strip, pairing, added] = bounds(grid);
    let near = if grid == Grid::Triangular {
        ", or q = 4p−1 while the pivot rule or the ring rule holds"
    } else {
        ""
    };
    format!(
        "Maker's rules need {strip} and a secure strip that her cluster spans in time, or {pairing} with no group \
         lost; Breaker's need q ≥ {added}{near}"
    )
}
