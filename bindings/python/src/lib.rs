//! `shallownet._engine`: converts Python's values, and calls the library.
//!
//! `shallownet/_engine.pyi` declares what Python sees of it.

mod answers;
mod compare;
mod data;
mod dynamic;
mod errors;
mod fit;
mod memory;
mod model;
mod settings;
mod tables;
mod uses;
mod work;

use pyo3::prelude::*;

/// Runs the command, and gives its exit code.
#[pyfunction]
fn command(py: Python, arguments: Vec<std::ffi::OsString>) -> PyResult<u8> {
    work::detached(py, || Ok(shallownet_cli::run(arguments)))
}

#[pymodule]
mod _engine {
    #[pymodule_export]
    use super::{
        command,
        compare::Comparison,
        dynamic::{run, runs},
        fit::{Divergence, Fit, Incremental, train},
        memory::Memory,
        model::Model,
        settings::{solvers, unused},
        tables::{logic, read_table, separable},
        uses::{explain, optimize, sensitivity},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
