//! `shallownet._engine`: converts Python's values, and calls the library.

use pyo3::prelude::*;

#[pymodule]
fn _engine(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))
}
