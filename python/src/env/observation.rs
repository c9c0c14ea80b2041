//! Games as arrays, from one side's point of view.

use std::ops::Range;

use numpy::ndarray::ArrayD;
use numpy::{Element, IntoPyArray};
use pyo3::prelude::*;
use shannon_game::{Game, Item, Position, Side};

use crate::error::{Failure, Result};

/// Ours, theirs, whether we are Maker, and our moves left.
const COLUMNS: usize = 4;
/// Ours, theirs, free, whether we are Maker, and our moves left.
const PLANES: usize = 5;

// Who has an item. A place with no item is 0.
const OURS: i8 = 1;
const THEIRS: i8 = 2;
const FREE: i8 = 3;

/// The observations and the masks.
pub type Arrays<'py> = (Bound<'py, PyAny>, Bound<'py, PyAny>);

pub struct Layout {
    /// The indices of the items. Long runs let the compiler use vector instructions.
    runs: Vec<Range<usize>>,
    actions: usize,
    /// That of one observation.
    pub shape: Vec<usize>,
    kind: Kind,
}

enum Kind {
    Rows,
    /// With the place of each item in a plane, unless they fill it in their own order, as in Hex.
    Planes(Option<Vec<usize>>),
}

/// What one side sees of a game.
struct View<'a> {
    /// [`OURS`], [`THEIRS`] or [`FREE`] for each item.
    owners: &'a [i8],
    is_maker: bool,
    moves_left: usize,
}

impl Layout {
    pub fn new(start: &Position, has_planes: bool) -> Result<Layout> {
        let items: Vec<_> = start.board().items().map(Item::index).collect();
        let runs = items.chunk_by(|&a, &b| a + 1 == b).map(|run| run[0]..run[0] + run.len()).collect();
        let actions = items.len() + usize::from(start.rules().has_swap());
        if !has_planes {
            return Ok(Layout { runs, actions, shape: vec![actions, COLUMNS], kind: Kind::Rows });
        }
        let refusal = "observation: planes need a lattice or Hex; any board has 'rows' and 'graph'";
        let cells = start.board().cells().ok_or_else(|| Failure::new(refusal))?;
        let [height, width] = [0, 1].map(|axis| cells.iter().map(|cell| cell[axis] + 1).max().unwrap_or(0));
        let places: Vec<_> = cells.iter().map(|[row, column]| row * width + column).collect();
        let is_full = places.iter().copied().eq(0..height * width);
        let kind = Kind::Planes((!is_full).then_some(places));
        Ok(Layout { runs, actions, shape: vec![PLANES, height, width], kind })
    }

    /// The arrays of one game, or with a first axis for a `batch`. Where a game is over, its mask is all `after_end`.
    pub fn observe<'py, 'a>(
        &self,
        py: Python<'py>,
        batch: Option<usize>,
        games: impl ExactSizeIterator<Item = (&'a Game, Side)>,
        after_end: bool,
    ) -> Arrays<'py> {
        let mut masks = vec![0; batch.unwrap_or(1) * self.actions];
        let views = games.zip(masks.chunks_mut(self.actions));
        let observations = match &self.kind {
            Kind::Rows => array(py, batch, &self.shape, self.write(views, after_end, write_rows)),
            Kind::Planes(places) => {
                let write = |view: View, planes: &mut _| write_planes(view, places.as_deref(), planes);
                array(py, batch, &self.shape, self.write(views, after_end, write))
            }
        };
        (observations, array(py, batch, &[self.actions], masks))
    }

    /// Fills in the masks, and returns the observations, which `write_one` gets as zeros.
    fn write<'a, 'b, T: Copy + Default>(
        &self,
        games: impl ExactSizeIterator<Item = ((&'a Game, Side), &'b mut [i8])>,
        after_end: bool,
        write_one: impl Fn(View, &mut [T]),
    ) -> Vec<T> {
        let size = self.shape.iter().product();
        let mut values = vec![T::default(); games.len() * size];
        for (((game, side), mask), values) in games.zip(values.chunks_mut(size)) {
            let (position, is_over) = (game.position(), game.winner().is_some());
            let is_up = !is_over && position.to_move() == side;
            let moves_left = if is_up { self.actions.min(position.moves_left() as usize) } else { 0 };
            let owners = self.owners(position, side, mask);
            write_one(View { owners, is_maker: side == Side::Maker, moves_left }, values);
            mask.iter_mut().for_each(|entry| *entry = (*entry == FREE).into());
            if !is_up {
                mask.fill((is_over && after_end).into());
            } else if position.rules().has_swap() {
                mask[self.actions - 1] = position.may_swap().into();
            }
        }
        values
    }

    /// Writes who has each item into `room`.
    fn owners<'a>(&self, position: &Position, side: Side, room: &'a mut [i8]) -> &'a [i8] {
        let mut count = 0;
        for run in &self.runs {
            for (code, &owner) in room[count..].iter_mut().zip(&position.owners()[run.clone()]) {
                *code = owner.map_or(FREE, |owner| if owner == side { OURS } else { THEIRS });
            }
            count += run.len();
        }
        &room[..count]
    }
}

fn write_rows(view: View, rows: &mut [i32]) {
    let rows = rows.as_chunks_mut::<COLUMNS>().0;
    rows.fill([0, 0, view.is_maker.into(), view.moves_left as i32]);
    for (row, &owner) in rows.iter_mut().zip(view.owners) {
        (row[0], row[1]) = ((owner == OURS).into(), (owner == THEIRS).into());
    }
}

/// The owners go into one plane, which is then split. That is quicker than choosing a plane for each.
fn write_planes(view: View, places: Option<&[usize]>, planes: &mut [i8]) {
    let mut planes = planes.chunks_exact_mut(planes.len() / PLANES);
    let [ours, theirs, free, is_maker, moves_left]: [_; PLANES] =
        std::array::from_fn(|_| planes.next().expect("there are so many planes"));
    match places {
        None => free.copy_from_slice(view.owners),
        Some(places) => places.iter().zip(view.owners).for_each(|(&place, &owner)| free[place] = owner),
    }
    for ((ours, theirs), free) in ours.iter_mut().zip(theirs).zip(free) {
        [*ours, *theirs, *free] = [OURS, THEIRS, FREE].map(|code| (*free == code).into());
    }
    is_maker.fill(view.is_maker.into());
    moves_left.fill(view.moves_left.try_into().unwrap_or(i8::MAX));
}

fn array<'py, T: Element>(
    py: Python<'py>,
    batch: Option<usize>,
    shape: &[usize],
    values: Vec<T>,
) -> Bound<'py, PyAny> {
    let array = match batch {
        None => ArrayD::from_shape_vec(shape, values),
        Some(count) => ArrayD::from_shape_vec([&[count], shape].concat(), values),
    };
    array.expect("the values fill the shape").into_pyarray(py).into_any()
}
