//! Borrowed rows of numbers, ready for a network.

mod picks;
mod rows;
mod survey;

pub(crate) use picks::Picks;
pub(crate) use rows::Numbers;
pub use rows::{Rows, Scaled};
pub use survey::Survey;

use std::ops::Range;

use crate::kernels::prefetch_ends;
use crate::{Error, Layout};

/// What a network should give for each row.
#[derive(Debug, Clone, Copy)]
pub enum Targets<'a> {
    /// A number for each output.
    Values(Rows<'a>),
    /// The index of the output that should be 1, the others being 0.
    Classes(&'a [u32]),
    /// A number for each output, and a factor for its part of the loss. A factor of 0 leaves the
    /// target out of the mean altogether, which is how an unknown one is given.
    Weighted {
        /// Finite, even where they are left out.
        values: Rows<'a>,
        /// In the same shape.
        weights: Rows<'a>,
    },
}

impl Targets<'_> {
    /// The target of one output in one row.
    #[inline(always)]
    pub fn get(&self, row: usize, output: usize) -> f64 {
        match self {
            Self::Values(values) | Self::Weighted { values, .. } => values.get(row, output),
            Self::Classes(classes) => f64::from(classes[row] as usize == output),
        }
    }

    #[inline]
    pub(crate) fn weight(&self, row: usize, output: usize) -> f64 {
        if let Self::Weighted { weights, .. } = self { weights.get(row, output) } else { 1.0 }
    }
}

/// Rows to train or validate on.
#[derive(Debug, Clone, Copy)]
pub struct Dataset<'a> {
    /// One row per example.
    pub inputs: Rows<'a>,
    /// What each row should give.
    pub targets: Targets<'a>,
    /// How much each row counts; 1 if absent.
    pub row_weights: Option<&'a [f64]>,
}

impl<'a> Dataset<'a> {
    /// Rows that all count alike, with a number for each output.
    pub fn new(inputs: Rows<'a>, targets: Rows<'a>) -> Self {
        Self { inputs, targets: Targets::Values(targets), row_weights: None }
    }

    pub(crate) fn len(&self) -> usize {
        self.inputs.len()
    }

    /// Some rows of a data set that has been checked.
    pub(crate) fn slice(&self, rows: Range<usize>) -> Self {
        let part = |all: Rows<'a>| all.slice(rows.clone());
        let targets = match self.targets {
            Targets::Values(values) => Targets::Values(part(values)),
            Targets::Classes(classes) => Targets::Classes(&classes[rows.clone()]),
            Targets::Weighted { values, weights } => {
                Targets::Weighted { values: part(values), weights: part(weights) }
            }
        };
        Self {
            inputs: part(self.inputs),
            targets,
            row_weights: self.row_weights.map(|all| &all[rows]),
        }
    }

    #[inline]
    pub(crate) fn weight(&self, row: usize) -> f64 {
        self.row_weights.map_or(1.0, |weights| weights[row])
    }

    /// Starts to fetch rows that will soon be read.
    pub(crate) fn prefetch(&self, rows: &[u32]) {
        self.inputs.prefetch_ends(rows);
        match self.targets {
            Targets::Classes(classes) => prefetch_ends(classes, 1, rows),
            Targets::Values(values) | Targets::Weighted { values, .. } => {
                values.prefetch_ends(rows)
            }
        }
    }

    pub(crate) fn total_weight(&self) -> f64 {
        self.weight_of(0..self.len())
    }

    /// The rows' summed weight, each row counting by the share of its targets that is not left out.
    pub(crate) fn weight_of(&self, rows: Range<usize>) -> f64 {
        if let Targets::Weighted { weights, .. } = self.targets {
            let known = |row| (0..weights.width).filter(|&i| weights.get(row, i) > 0.0).count();
            let sum: f64 = rows.map(|row| self.weight(row) * known(row) as f64).sum();
            return sum / weights.width as f64;
        }
        self.row_weights.map_or(rows.len() as f64, |weights| weights[rows].iter().sum())
    }

    pub(crate) fn check(&self, layout: &Layout) -> Result<(), Error> {
        Error::check_size("inputs", layout.inputs, self.inputs.width)?;
        match self.targets {
            Targets::Values(values) | Targets::Weighted { values, .. } => {
                Error::check_size("targets in a row", layout.outputs(), values.width)?;
                Error::check_size("rows of targets", self.len(), values.len())?;
                if !values.all_finite() {
                    return Err(Error::NotFinite("targets"));
                }
            }
            Targets::Classes(classes) => {
                Error::check_size("rows of targets", self.len(), classes.len())?;
                if let Some(&class) = classes.iter().find(|&&c| c as usize >= layout.outputs()) {
                    return Err(Error::Index { what: "output for class", index: class as usize });
                }
            }
        }
        if let Targets::Weighted { weights, .. } = self.targets {
            Error::check_size("target weights in a row", layout.outputs(), weights.width)?;
            Error::check_size("rows of target weights", self.len(), weights.len())?;
            for cell in 0..weights.len() * weights.width {
                let weight = weights.get(cell / weights.width, cell % weights.width);
                crate::error::Range::NotNegative.check("a target's weight", weight)?;
            }
        }
        check_row_weights(self.row_weights, self.len())?;
        if self.inputs.all_finite() { Ok(()) } else { Err(Error::NotFinite("inputs")) }
    }
}

pub(crate) fn check_row_weights(weights: Option<&[f64]>, rows: usize) -> Result<(), Error> {
    let Some(weights) = weights else { return Ok(()) };
    Error::check_size("row weights", rows, weights.len())?;
    weights
        .iter()
        .try_for_each(|&own| crate::error::Range::NotNegative.check("a row's weight", own))
}
