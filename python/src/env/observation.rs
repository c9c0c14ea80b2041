//! Games as arrays, from one side's point of view.

use numpy::ndarray::ArrayD;
use numpy::{Element, IntoPyArray};
use pyo3::prelude::*;
use shannon_game::{Board, Game, Move, Side};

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

pub enum Layout {
    Rows,
    /// With the place of each item in a plane.
    Planes {
        height: usize,
        width: usize,
        places: Vec<usize>,
    },
}

/// A game as one side sees it.
struct View<'a> {
    game: &'a Game,
    side: Side,
    actions: &'a [Move],
}

impl Layout {
    pub fn planes(board: &Board) -> Result<Layout> {
        let refusal =
            || Failure::new("observation: planes need a lattice or Hex; any board has 'rows' and 'graph'");
        let cells = board.cells().ok_or_else(refusal)?;
        let [height, width] = [0, 1].map(|axis| cells.iter().map(|cell| cell[axis] + 1).max().unwrap_or(0));
        Ok(Layout::Planes {
            height,
            width,
            places: cells.iter().map(|[row, column]| row * width + column).collect(),
        })
    }

    pub fn shape(&self, actions: usize) -> Vec<usize> {
        match *self {
            Layout::Rows => vec![actions, COLUMNS],
            Layout::Planes { height, width, .. } => vec![PLANES, height, width],
        }
    }

    /// The arrays of one game, or with a first axis for a `batch`. Where a game is over, its mask is all `after_end`.
    pub fn observe<'py, 'a>(
        &self,
        py: Python<'py>,
        actions: &'a [Move],
        batch: Option<usize>,
        games: impl IntoIterator<Item = (&'a Game, Side)>,
        after_end: bool,
    ) -> Arrays<'py> {
        let views = games.into_iter().map(|(game, side)| View { game, side, actions });
        let canvas = Canvas { py, batch, actions: actions.len(), after_end };
        match self {
            Layout::Rows => canvas.paint([actions.len(), COLUMNS].as_slice(), views, View::write_rows),
            Layout::Planes { height, width, places } => {
                canvas.paint(&[PLANES, *height, *width], views, |view, planes, mask| {
                    view.write_planes(places, planes, mask)
                })
            }
        }
    }
}

struct Canvas<'py> {
    py: Python<'py>,
    batch: Option<usize>,
    actions: usize,
    after_end: bool,
}

impl<'py> Canvas<'py> {
    /// `write` gets zeros, and marks the free items in the mask.
    fn paint<'a, T: Element + Copy + Default>(
        &self,
        shape: &[usize],
        views: impl Iterator<Item = View<'a>>,
        write: impl Fn(&View<'a>, &mut [T], &mut [i8]),
    ) -> Arrays<'py> {
        let (count, size) = (self.batch.unwrap_or(1), shape.iter().product());
        let (mut values, mut masks) = (vec![T::default(); count * size], vec![0; count * self.actions]);
        for ((view, values), mask) in views.zip(values.chunks_mut(size)).zip(masks.chunks_mut(self.actions)) {
            write(&view, values, mask);
            if view.moves_left() == 0 {
                mask.fill((self.after_end && view.game.winner().is_some()).into());
            } else if view.game.position().rules().has_swap() {
                mask[self.actions - 1] = view.game.position().may_swap().into();
            }
        }
        (self.array(shape, values), self.array(&[self.actions], masks))
    }

    fn array<T: Element>(&self, shape: &[usize], values: Vec<T>) -> Bound<'py, PyAny> {
        let array = match self.batch {
            None => ArrayD::from_shape_vec(shape, values),
            Some(count) => ArrayD::from_shape_vec([&[count], shape].concat(), values),
        };
        array.expect("the values fill the shape").into_pyarray(self.py).into_any()
    }
}

impl View<'_> {
    fn moves_left(&self) -> usize {
        let position = self.game.position();
        let is_up = self.game.winner().is_none() && position.to_move() == self.side;
        if is_up { self.actions.len().min(position.moves_left() as usize) } else { 0 }
    }

    /// For each item, [`OURS`], [`THEIRS`] or [`FREE`].
    fn owners(&self) -> impl Iterator<Item = i8> {
        // A table spares a branch that cannot be predicted.
        let codes = if self.side == Side::Maker { [OURS, THEIRS, FREE] } else { [THEIRS, OURS, FREE] };
        let (position, items) = (self.game.position(), self.actions.iter().map_while(|made| made.item()));
        items.map(move |item| codes[position.owner(item).map_or(2, |owner| owner as usize)])
    }

    fn write_rows(&self, rows: &mut [i32], mask: &mut [i8]) {
        let rows = rows.as_chunks_mut::<COLUMNS>().0;
        rows.fill([0, 0, (self.side == Side::Maker).into(), self.moves_left() as i32]);
        for ((owner, row), is_free) in self.owners().zip(rows).zip(mask) {
            (row[0], row[1], *is_free) =
                ((owner == OURS).into(), (owner == THEIRS).into(), (owner == FREE).into());
        }
    }

    /// The owners go into one plane, which is then split. That is quicker than choosing a plane for each.
    fn write_planes(&self, places: &[usize], planes: &mut [i8], mask: &mut [i8]) {
        let mut planes = planes.chunks_exact_mut(planes.len() / PLANES);
        let [ours, theirs, free, is_maker, moves_left]: [_; PLANES] =
            std::array::from_fn(|_| planes.next().expect("there are so many planes"));
        for ((owner, &place), is_free) in self.owners().zip(places).zip(mask) {
            (free[place], *is_free) = (owner, (owner == FREE).into());
        }
        for ((ours, theirs), free) in ours.iter_mut().zip(theirs).zip(free) {
            [*ours, *theirs, *free] = [OURS, THEIRS, FREE].map(|code| (*free == code).into());
        }
        is_maker.fill((self.side == Side::Maker).into());
        moves_left.fill(self.moves_left().try_into().unwrap_or(i8::MAX));
    }
}
