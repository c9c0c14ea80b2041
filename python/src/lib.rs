//! The native part of `shannon_game`. It speaks of vertices and items by index: the Python files beside it
//! turn those into the caller's nodes and edges, and `_native.pyi` lists what is here.

mod background;
mod board;
mod env;
mod error;
mod game;
mod network;
mod player;
mod puzzles;
mod reading;
mod solver;
mod sweep;

use std::ffi::OsString;

use pyo3::prelude::*;

/// The `shannon` command. It ends the process.
#[pyfunction]
fn command(py: Python<'_>) -> PyResult<()> {
    shannon_cli::run(py.import("sys")?.getattr("argv")?.extract::<Vec<OsString>>()?)
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("PASS", board::PASS)?;
    module.add_class::<board::Board>()?;
    module.add_class::<env::Arena>()?;
    module.add_class::<env::Batch>()?;
    module.add_class::<env::Single>()?;
    module.add_class::<game::Game>()?;
    module.add_class::<player::Player>()?;
    module.add_class::<puzzles::Puzzles>()?;
    module.add_class::<solver::Solver>()?;
    module.add_class::<sweep::Sweep>()?;
    module.add_function(wrap_pyfunction!(command, module)?)?;
    module.add_function(wrap_pyfunction!(network::critical, module)?)?;
    module.add_function(wrap_pyfunction!(network::read_candidates, module)?)?;
    module.add_function(wrap_pyfunction!(network::reinforce, module)?)?;
    module.add_function(wrap_pyfunction!(reading::read_file, module)?)?;
    module.add_function(wrap_pyfunction!(reading::read_text, module)?)?;
    module.add_function(wrap_pyfunction!(game::side, module)?)
}
