//! Tables of winners over ranges of size and bias.
//!
//! A [`Sweep`] only plans: it hands out [`Task`]s and takes back [`Attempt`]s. Any number may be out at once.
//! [`Sweep::run`] shares them out among [`Workers`], or the caller can do so:
//!
//! ```
//! use shannon_game::sweep::{Region, Sweep, Table};
//! use shannon_game::{Side, Solver};
//!
//! let region = Region::new("tri", [4..=4, 1..=5, 1..=1, 2..=2], Some(Side::Maker))?;
//! let mut sweep = Sweep::new(&region, Table::new(), None)?;
//! let mut file = sweep.table().to_csv();
//! while let Some(task) = sweep.next_task() {
//!     let (attempt, _answer) = task.run(Solver::new(), || false)?;
//!     sweep.record(task, attempt)?;
//!     file += &sweep.take_rows();
//! }
//! let table = Table::from_csv(file.as_bytes())?.table;
//! assert_eq!(table.winner("tri-4x3-p1-q2-maker".parse()?), Some(Side::Breaker));
//! assert_eq!(table.winner("tri-4x4-p1-q2-maker".parse()?), Some(Side::Maker));
//! # Ok::<(), shannon_game::Error>(())
//! ```

mod cell;
mod diagram;
mod latex;
mod plan;
mod region;
mod scheduler;
mod stored;
mod table;
mod task;
mod threads;

pub use cell::Cell;
pub use plan::Sweep;
pub use region::Region;
pub use scheduler::Workers;
pub use stored::Loaded;
#[cfg(feature = "files")]
pub(crate) use stored::MOST_BYTES;
pub use table::Table;
pub use task::{Attempt, Task};
pub use threads::Threads;
