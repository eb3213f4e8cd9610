//! Dynamic systems: one kind of network, its fit to records, and the filter that corrects its state.
//!
//! ARX, NARX, exponential smoothing and state-space networks differ only in their links.

mod covariance;
mod fit;
mod kalman;
#[cfg(test)]
mod tests;

pub use covariance::{Covariance, Regression};
pub use fit::{FitOptions, Freedom, Record};
pub use kalman::Uncertainty;

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::kernels::{Isa, Recurrence};

const MAX_SIGNALS: usize = 4000;

/// A value in one step of a network. They are worked out in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Signal {
    /// What the last step left.
    State(usize),
    /// An input of this step.
    Input(usize),
    /// The constant 1, whose weights are biases.
    One,
    /// The tanh of a weighted sum of those.
    Hidden(usize),
    /// A weighted sum of all the above.
    Output(usize),
    /// The output's measurement less the output, or 0 if there is no measurement.
    Innovation(usize),
    /// A weighted sum of all the above, which becomes the state.
    Next(usize),
}

/// How many signals there are of each kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the fields name themselves")]
pub struct Shape {
    pub states: usize,
    pub inputs: usize,
    pub hidden: usize,
    pub outputs: usize,
}

impl Shape {
    /// A signal's place among all of one step.
    #[inline(always)]
    pub fn place(self, signal: Signal) -> usize {
        let one = self.states + self.inputs;
        match signal {
            Signal::State(at) => at,
            Signal::Input(at) => self.states + at,
            Signal::One => one,
            Signal::Hidden(at) => one + 1 + at,
            Signal::Output(at) => one + 1 + self.hidden + at,
            Signal::Innovation(at) => one + 1 + self.hidden + self.outputs + at,
            Signal::Next(at) => one + 1 + self.hidden + 2 * self.outputs + at,
        }
    }

    /// The signals that are weighted sums, in order.
    pub fn units(self) -> impl Iterator<Item = Signal> {
        let (hidden, outputs) = (0..self.hidden, 0..self.outputs);
        let first = hidden.map(Signal::Hidden).chain(outputs.map(Signal::Output));
        first.chain((0..self.states).map(Signal::Next))
    }

    /// The numbers in a row: its inputs, and then its measurements, with NaN for none.
    pub fn row(self) -> usize {
        self.inputs + self.outputs
    }

    pub(crate) fn signals(self) -> usize {
        self.place(Signal::Next(self.states))
    }
}

/// A state-space network in innovations form (Ljung, System Identification, 4.3 and 5.7).
///
/// A row's outputs come before its measurements are read, so they never depend on them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub struct StateSpace {
    pub(crate) shape: Shape,
    pub(crate) links: Vec<Vec<usize>>,
    pub(crate) weights: Vec<f64>,
    pub(crate) gains: Vec<Vec<f64>>,
}

#[derive(Deserialize)]
struct Stored {
    shape: Shape,
    links: Vec<Vec<usize>>,
    weights: Vec<f64>,
    gains: Vec<Vec<f64>>,
}

impl TryFrom<Stored> for StateSpace {
    type Error = Error;

    fn try_from(Stored { shape, links, weights, gains }: Stored) -> Result<Self, Error> {
        let network = Self::new(shape, links, weights)?;
        for own in &gains {
            Error::check_size("gains", shape.states * shape.outputs, own.len())?;
        }
        Ok(Self { gains, ..network })
    }
}

impl StateSpace {
    /// `links` has, for each of [`Shape::units`], the places of the signals that feed it, and
    /// `weights` a number for each link.
    pub fn new(shape: Shape, links: Vec<Vec<usize>>, weights: Vec<f64>) -> Result<Self, Error> {
        let sizes = [shape.states, shape.inputs, shape.hidden, shape.outputs];
        if sizes.into_iter().fold(0, usize::saturating_add) > MAX_SIGNALS {
            return Err(Error::TooLarge { what: "signals", limit: MAX_SIGNALS });
        } else if shape.states == 0 || shape.outputs == 0 {
            return Err(Error::EmptyLayout);
        } else if !weights.iter().all(|weight| weight.is_finite()) {
            return Err(Error::NotFinite("weights"));
        }
        Error::check_size("units", shape.units().count(), links.len())?;
        Error::check_size("weights", links.iter().map(Vec::len).sum(), weights.len())?;
        for (unit, sources) in shape.units().zip(&links) {
            let known = shape.place(match unit {
                Signal::Hidden(_) => Signal::Hidden(0),
                Signal::Output(_) => Signal::Output(0),
                _ => Signal::Next(0),
            });
            if let Some(&index) = sources.iter().find(|&&source| source >= known) {
                return Err(Error::Index { what: "earlier signal", index });
            }
        }
        Ok(Self { shape, links, weights, gains: Vec::new() })
    }

    /// How many signals it has.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// A number for each link.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// Each unit, with the places of the signals that feed it and their weights.
    pub fn units(&self) -> impl Iterator<Item = (Signal, &[usize], &[f64])> {
        let mut rest = &self.weights[..];
        self.shape.units().zip(&self.links).map(move |(unit, sources)| {
            let weights;
            (weights, rest) = rest.split_at(sources.len());
            (unit, &sources[..], weights)
        })
    }

    /// For the first measured row, the second and so on, what each state gains from each
    /// innovation besides its links. The last holds from then on.
    pub fn gains(&self) -> &[Vec<f64>] {
        &self.gains
    }

    /// The numbers that it remembers: its states, and its place among [`Self::gains`].
    pub fn memory(&self) -> usize {
        self.shape.states + 1
    }

    /// The outputs of consecutive `rows`, each laid out as [`Shape::row`] says. Unless it `corrects`
    /// itself by the measurements, this is a free run. `memory` is left ready for later rows.
    pub fn run(&self, rows: &[f64], memory: &mut [f64], corrects: bool) -> Result<Vec<f64>, Error> {
        self.watch(rows, memory, corrects, self.shape.place(Signal::Output(0)), self.shape.outputs)
    }

    /// As [`Self::run`], but gives the state that each row met.
    pub fn states(
        &self,
        rows: &[f64],
        memory: &mut [f64],
        corrects: bool,
    ) -> Result<Vec<f64>, Error> {
        self.watch(rows, memory, corrects, 0, self.shape.states)
    }

    /// `count` signals of each row, from the place `first`.
    fn watch(
        &self,
        rows: &[f64],
        memory: &mut [f64],
        corrects: bool,
        first: usize,
        count: usize,
    ) -> Result<Vec<f64>, Error> {
        let steps = rows.len() / self.shape.row();
        Error::check_size("numbers in the rows", steps * self.shape.row(), rows.len())?;
        Error::check_size("numbers of state", self.memory(), memory.len())?;
        let mut seen = Vec::with_capacity(steps * count);
        let watched = first..first + count;
        let network = self;
        Isa::best().run(Recurrence { network, rows, memory, corrects, watched, seen: &mut seen });
        Ok(seen)
    }
}
