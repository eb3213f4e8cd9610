//! Each kind of figure. A function that gives an `Option` gives `None` where its figure does not fit.

mod centres;
pub mod classes;
pub mod convergence;
pub mod curve;
pub mod dynamic;
pub mod history;
pub mod inputs;
pub mod memory;
pub mod network;
pub mod pictures;
mod pixels;
pub mod plane;
mod points;
mod probe;
mod replay;
pub mod residuals;
pub mod runs;
pub mod sensitivity;
pub mod separation;
pub mod surface;

pub use points::{ClassPoints, sample};
pub use probe::Probe;
pub use replay::worked;

use shallownet::Target;

/// A model's outputs beside the right ones, row after row.
#[derive(Clone, Copy)]
pub struct Outcomes<'a> {
    pub target: &'a Target,
    pub outputs: &'a [f64],
    pub answers: &'a [f64],
    /// Which rows these are, such as "unseen rows".
    pub rows: &'a str,
}

impl Outcomes<'_> {
    pub fn len(&self) -> usize {
        self.outputs.len() / self.target.width()
    }

    /// One row's output and answer.
    fn pair(&self, row: usize, output: usize) -> [f64; 2] {
        [self.outputs, self.answers].map(|all| all[row * self.target.width() + output])
    }
}
