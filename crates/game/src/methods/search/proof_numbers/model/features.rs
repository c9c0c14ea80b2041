//! What the network is told of a position: what fill-in, H-search and the currents have found out about each free
//! cell. All is seen from the mover's side, with the board mirrored for White, so one network serves both.

use std::array;

use libm::logf;

use crate::base::Set;
use crate::methods::neural::rough_log2;
use crate::methods::search::proof_numbers::cells::{CellMap, Stones};
use crate::methods::search::proof_numbers::fill_in::FillIn;
use crate::methods::search::proof_numbers::hsearch::HSearch;
use crate::methods::search::proof_numbers::measures::Measures;
use crate::model::{BySide, Cell, Item, Position, Side};

pub const GAME_FEATURES: usize = 10;
pub const CELL_FEATURES: usize = 20;
pub const HALF_FEATURES: usize = 20;

/// The steps in rows and columns to a cell's neighbours. The last three are the opposites of the first.
const STEPS: [[i32; 2]; 6] = [[-1, 0], [-1, 1], [0, -1], [1, 0], [1, -1], [0, 1]];

/// A group of stones that touches no terminal.
#[derive(Clone, Copy, Debug)]
pub struct Group {
    pub is_opponents: bool,
    /// How many of the `liberties` are its own.
    pub liberties: u16,
}

/// The figures are stored in bytes for training. Each list has an entry for each free cell, unless it says otherwise.
#[derive(Clone, Debug, Default)]
pub struct Features<T = f32> {
    pub game: [T; GAME_FEATURES],
    pub cells: Vec<[T; CELL_FEATURES]>,
    /// What concerns the first terminal of each side and the first three steps, and what concerns the others.
    /// Turning the board round exchanges them.
    pub halves: [Vec<[T; HALF_FEATURES]>; 2],
    /// The places of a cell's free neighbours. One past the last place stands for any other.
    pub neighbours: Vec<[u16; 6]>,
    /// The cell's weight in a mean. They add up to 1.
    pub shares: Vec<f32>,
    /// The places of each group's free neighbours, group after group.
    pub liberties: Vec<u16>,
    pub groups: Vec<Group>,
}

#[derive(Clone, Copy)]
enum Neighbour {
    Cell(usize),
    /// An edge of the board, or a stone that every position has.
    Held(Side),
}

/// Where the cells lie on the board.
pub struct Surroundings {
    /// For each side, as it sees the board.
    around: BySide<Vec<[Neighbour; 6]>>,
    /// Each free cell's place in the features.
    places: Vec<u16>,
}

/// A position that has been filled in, and had its H-search and its measures.
pub struct Findings<'a, const W: usize> {
    pub stones: &'a Stones<W>,
    pub mover: Side,
    pub fill_in: &'a FillIn<W>,
    pub hsearches: &'a BySide<HSearch<W>>,
    pub measures: &'a BySide<Measures<W>>,
    /// The mustplay region by H-search and its templates, without the lemmas.
    pub forced: Set<W>,
}

impl Surroundings {
    /// There are none but in Hex.
    pub fn of(cells: &CellMap, start: &Position) -> Option<Surroundings> {
        let hex = start.board().hex()?;
        let neighbour = |Cell { row, column }: Cell, [down, right]: [i32; 2]| {
            let (row, column) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            let edge = if (1..=hex.height).contains(&row) { Side::Breaker } else { Side::Maker };
            let Some(item) = hex.vertex_at(Cell { row, column }).map(Item::at) else {
                return Neighbour::Held(edge);
            };
            let cell = || Neighbour::Cell(cells.items.partition_point(|&other| other < item));
            start.owner(item).map_or_else(cell, Neighbour::Held)
        };
        let around = BySide::from_fn(|side| {
            let steps = STEPS.map(|[a, b]| if side == Side::Maker { [a, b] } else { [b, a] });
            let cells = cells.items.iter().filter_map(|item| hex.cell(item.0));
            cells.map(|cell| steps.map(|step| neighbour(cell, step))).collect()
        });
        Some(Surroundings { around, places: vec![0; cells.count()] })
    }

    pub fn place(&self, cell: usize) -> usize {
        self.places[cell].into()
    }

    pub fn describe<const W: usize>(&mut self, findings: &Findings<W>, features: &mut Features) {
        let Findings { stones, mover, fill_in, measures, .. } = *findings;
        let Features { game, cells, halves, neighbours, shares, liberties, groups } = features;
        let (count, sides) = (stones.free.len(), [mover, mover.opponent()]);
        (0..).zip(stones.free).for_each(|(place, cell)| self.places[cell] = place);
        *game = findings.of_game();
        cells.clear();
        cells.extend(stones.free.into_iter().map(|cell| findings.of_cell(cell)));
        for (end, half) in halves.iter_mut().enumerate() {
            half.clear();
            half.extend(stones.free.into_iter().map(|cell| {
                let steps = &self.around[mover][cell][3 * end..];
                let holds = |side: Side, step: usize| match steps[step] {
                    Neighbour::Cell(other) => stones.held[side].has(other),
                    Neighbour::Held(holder) => holder == side,
                };
                let by_side = sides.map(|side| {
                    let [a, b, c] = array::from_fn(|step| f32::from(holds(side, step)));
                    let [d, e, f, g, h, i, j] = findings.toward(side, end, cell);
                    [a, b, c, d, e, f, g, h, i, j]
                });
                array::from_fn(|index| by_side.as_flattened()[index])
            }));
        }
        let place = |neighbour: Neighbour| match neighbour {
            Neighbour::Cell(cell) if stones.free.has(cell) => self.places[cell],
            _ => count as u16,
        };
        neighbours.clear();
        neighbours.extend(stones.free.into_iter().map(|cell| self.around[mover][cell].map(place)));
        let current =
            |cell: usize| sides.iter().map(|&side| measures[side].circuit.currents[cell]).sum::<f32>();
        shares.clear();
        shares.extend(stones.free.into_iter().map(|cell| current(cell) + 1e-3));
        let total: f32 = shares.iter().sum();
        shares.iter_mut().for_each(|share| *share /= total);
        liberties.clear();
        groups.clear();
        for (side, graph) in sides.map(|side| (side, &fill_in.reduced[side])) {
            for near in
                graph.groups.into_iter().map(|group| graph.near[group]).filter(|near| !near.is_empty())
            {
                liberties.extend(near.into_iter().map(|cell| self.places[cell]));
                groups.push(Group { is_opponents: side != mover, liberties: near.len() as u16 });
            }
        }
    }
}

// The factors only bring each figure to a range of about 1.
impl<const W: usize> Findings<'_, W> {
    fn of_game(&self) -> [f32; GAME_FEATURES] {
        let (count, forced) = (self.stones.free.len(), self.forced.len());
        let [[a, b], [c, d]] = [self.mover, self.mover.opponent()].map(|side| {
            let HSearch { connected: full, semi_connected: semi, .. } = self.hsearches[side];
            let near_threats = (full[0] & semi[1]) | (full[1] & semi[0]);
            [logf(self.measures[side].circuit.conductance).clamp(-3.0, 3.0), log_size(near_threats)]
        });
        let (size, is_forced) = ((count as f32 / 64.0).min(3.0), f32::from(forced < count));
        let balance = (2.0 * (a - c)).clamp(-3.0, 3.0);
        [
            1.0,
            a,
            b,
            c,
            d,
            balance,
            size - 1.0,
            log_size(self.stones.free) - 2.0,
            is_forced,
            is_forced * log_size(self.forced),
        ]
    }

    fn of_cell(&self, cell: usize) -> [f32; CELL_FEATURES] {
        let (free, is_forced) = (self.stones.free, self.forced != self.stones.free);
        let by_side = [self.mover, self.mover.opponent()].map(|side| {
            let (graph, hsearch) = (&self.fill_in.reduced[side], &self.hsearches[side]);
            let (near, bridges) = (graph.near[cell], hsearch.bridges[cell]);
            let (current, reach) = (self.measures[side].circuit.currents[cell], near | bridges);
            // The cells semi-connected to one terminal that a stone here would newly connect to the other.
            let threats = |end: usize| {
                let gained = (reach - hsearch.connected[end]) & hsearch.semi_connected[1 - end];
                gained.only_if(hsearch.connected[end].has(cell))
            };
            [
                4.0 * current - 0.5,
                rough_log2(current + 1e-3) / 2.0 + 2.0,
                2.0 * log_size(near) - 2.0,
                2.0 * log_size(bridges) - 2.0,
                (bridges & graph.groups).len().min(3) as f32,
                log_size(threats(0) | threats(1)),
                f32::from(self.fill_in.killers[side][cell].meets(free)),
                f32::from(self.fill_in.killers[side][cell].meets(self.forced) && is_forced),
                f32::from(!graph.supersets(cell).is_empty()),
            ]
        });
        let common = [1.0, f32::from(is_forced && self.forced.has(cell))];
        array::from_fn(|index| if index < 2 { common[index] } else { by_side.as_flattened()[index - 2] })
    }

    /// How the cell stands to one terminal of a side.
    fn toward(&self, side: Side, end: usize, cell: usize) -> [f32; 7] {
        let (hsearch, measures) = (&self.hsearches[side], &self.measures[side]);
        let (fulls, voltage) = (hsearch.fulls(end, cell), measures.circuit.voltage(cell));
        let smallest = fulls.iter().map(|carrier| carrier.len()).min();
        [
            f32::from(self.fill_in.reduced[side].ends[end].has(cell)),
            f32::from(hsearch.connected[end].has(cell)),
            f32::from(hsearch.semi_connected[end].has(cell)),
            2.0 * (if end == 0 { voltage } else { 1.0 - voltage }) - 1.0,
            smallest.map_or(0.0, |size| 4.0 / (4.0 + size as f32)),
            rough_log2(1.0 + fulls.len() as f32) / 3.0,
            measures.weaknesses[end][cell].sqrt().min(3.0),
        ]
    }
}

fn log_size<const W: usize>(set: Set<W>) -> f32 {
    rough_log2(1.0 + set.len() as f32) / 3.0
}
