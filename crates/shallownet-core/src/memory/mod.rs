//! A Hopfield network (Hopfield, 1982), which completes a pattern from a noisy or partial cue.
//!
//! ```
//! use ndarray::array;
//! use shallownet_core::memory::{Hopfield, Outcome, Rule};
//!
//! let patterns = array![[true, true, true, true, false], [true, false, false, true, true]];
//! let memory = Hopfield::store(patterns.view(), Rule::Projection)?;
//! let recall = memory.recall(&[Some(true), Some(true), None, None, None])?;
//! assert_eq!(recall.outcome, Outcome::Stored(0));
//! # Ok::<(), shallownet_core::memory::MemoryError>(())
//! ```

mod saturating;

pub use saturating::saturating_layer;

use std::sync::OnceLock;

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis};
use serde::{Deserialize, Serialize};

use crate::kernels::{add_multiple, dot, vectorised};

/// The most cells that a pattern may have.
pub const MAX_CELLS: usize = 128 * 128;
/// The most cells that all patterns may have together.
pub const MAX_TOTAL_CELLS: usize = 1 << 21;

/// Net inputs closer than this are equal, so that rounding error decides nothing.
const TIE: f64 = 1e-9;
/// The most weights that recall keeps, once it has worked them out.
const MOST_KEPT_WEIGHTS: usize = 1 << 23;

/// How patterns of ±1 cells, the rows of X, become weights. No cell is connected to itself.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    /// W = X⁺X (Personnaz, Guyon and Dreyfus, 1985), which holds similar patterns too.
    #[default]
    Projection,
    /// W = XᵀX / cells, which holds about 0.14 random patterns per cell.
    Hebb,
}

/// Why patterns or a cue cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum MemoryError {
    #[error("there is nothing to store; give at least one pattern of at least two cells")]
    Empty,
    #[error(
        "{patterns} patterns of {cells} cells are too much to store; use at most {MAX_CELLS} cells in a pattern and {MAX_TOTAL_CELLS} in all"
    )]
    TooLarge { patterns: usize, cells: usize },
    #[error("the cue has {found} cells; give {expected}, as the stored patterns have")]
    CueWidth { found: usize, expected: usize },
}

/// What a cue settled on. Patterns count from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// This stored pattern.
    Stored(usize),
    /// This stored pattern with every cell reversed, which has the same energy.
    Inverse(usize),
    /// No stored pattern.
    Spurious {
        /// The stored pattern that differs least.
        nearest: usize,
        /// In how many cells it differs.
        distance: usize,
    },
}

/// The end of one cue's descent.
#[derive(Debug, Clone, PartialEq)]
pub struct Recall {
    /// The cells once none would change.
    pub state: Vec<bool>,
    /// What that state is.
    pub outcome: Outcome,
    /// Whether the known cells fit another stored pattern at least as well as the one reached.
    pub ambiguous: bool,
    /// −½ sᵀWs for the cue, with unknown cells at 0, and after each change of a cell.
    pub energy: Vec<f64>,
    /// The cue, in which `None` is an unknown cell.
    pub cue: Vec<Option<bool>>,
    /// Each cell that changed and what it became, in order.
    pub changes: Vec<(usize, bool)>,
}

impl Recall {
    /// The stored pattern that it reached.
    pub fn pattern(&self) -> Option<usize> {
        if let Outcome::Stored(pattern) = self.outcome { Some(pattern) } else { None }
    }

    /// Whether it reached a stored pattern, which fits the cue better than any other.
    pub fn is_clear(&self) -> bool {
        self.pattern().is_some() && !self.ambiguous
    }

    /// The cells after so many changes.
    pub fn after(&self, changes: usize) -> Vec<Option<bool>> {
        let mut cells = self.cue.clone();
        self.changes.iter().take(changes).for_each(|&(cell, on)| cells[cell] = Some(on));
        cells
    }
}

/// Stored patterns and the weights that hold them.
#[derive(Debug, Clone)]
pub struct Hopfield {
    patterns: Array2<bool>,
    rule: Rule,
    /// W is F × Fᵀ off the diagonal. F has one row per cell, and far fewer columns than W.
    factor: Array2<f64>,
    /// The diagonal of F × Fᵀ.
    diagonal: Array1<f64>,
    /// The first columns of F × Fᵀ, each from when its cell first changes.
    columns: Vec<OnceLock<Vec<f64>>>,
}

impl PartialEq for Hopfield {
    fn eq(&self, other: &Self) -> bool {
        (&self.patterns, self.rule) == (&other.patterns, other.rule)
    }
}

impl Hopfield {
    /// Stores each row of `patterns`. See [`Self::unstored`] for those that the rule cannot hold.
    pub fn store(patterns: ArrayView2<bool>, rule: Rule) -> Result<Self, MemoryError> {
        let (count, cells) = patterns.dim();
        if count == 0 || cells < 2 {
            return Err(MemoryError::Empty);
        }
        if cells > MAX_CELLS || patterns.len() > MAX_TOTAL_CELLS {
            return Err(MemoryError::TooLarge { patterns: count, cells });
        }
        let scale = (cells as f64).sqrt().recip();
        let unit_rows = patterns.as_standard_layout().mapv(|on| sign(on) * scale);
        let rows = match rule {
            Rule::Projection => orthonormal_basis(&unit_rows),
            Rule::Hebb => unit_rows,
        };
        let factor = rows.t().as_standard_layout().into_owned();
        let diagonal = factor.map_axis(Axis(1), |row| row.dot(&row));
        let columns = vec![OnceLock::new(); cells.min(MOST_KEPT_WEIGHTS / cells)];
        Ok(Self { patterns: patterns.to_owned(), rule, factor, diagonal, columns })
    }

    /// The patterns, one per row.
    pub fn patterns(&self) -> ArrayView2<'_, bool> {
        self.patterns.view()
    }

    /// The rule that stored them.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The symmetric weight matrix, with a zero diagonal.
    pub fn weights(&self) -> Array2<f64> {
        self.weights_among(&Vec::from_iter(0..self.factor.nrows()))
    }

    /// The weights that join some distinct cells, without the work of finding all the others.
    ///
    /// # Panics
    /// If a cell is past the last.
    pub fn weights_among(&self, cells: &[usize]) -> Array2<f64> {
        let factor = self.factor.select(Axis(0), cells);
        let mut weights = factor.dot(&factor.t());
        weights.diag_mut().fill(0.0);
        weights
    }

    /// The patterns that the weights do not hold: a cell would change, or, in a memory so full
    /// that all weights have cancelled, nothing keeps any cell in place.
    pub fn unstored(&self) -> Vec<usize> {
        let states = self.patterns.mapv(sign);
        // Whichever of the two orders keeps the product in the middle small.
        let nets = if self.factor.ncols() < self.factor.nrows() {
            states.dot(&self.factor).dot(&self.factor.t()) - &states * &self.diagonal
        } else {
            states.dot(&self.weights())
        };
        let support = nets * states;
        let held = support.map_axis(Axis(1), |cells| {
            cells.iter().all(|&cell| cell >= -TIE) && cells.iter().any(|&cell| cell > TIE)
        });
        (0..held.len()).filter(|&pattern| !held[pattern]).collect()
    }

    /// Changes one cell at a time until none would change. `None` is an unknown cell.
    ///
    /// The unknown cells settle first, with the known ones held. Each step changes the cell that
    /// lowers the energy most, or the first such cell. An unknown cell with no net input follows
    /// the stored pattern that is nearest to the cue.
    pub fn recall(&self, cue: &[Option<bool>]) -> Result<Recall, MemoryError> {
        let cells = self.patterns.ncols();
        if cue.len() != cells {
            return Err(MemoryError::CueWidth { found: cue.len(), expected: cells });
        }
        let to_cue = self.distances(cue);
        let mut descent = Descent::new(self, cue, self.patterns.row(first_least(&to_cue)));
        descent.settle(&(0..cells).filter(|&cell| cue[cell].is_none()).collect::<Vec<_>>());
        descent.settle(&(0..cells).collect::<Vec<_>>());

        let state: Vec<bool> = descent.state.iter().map(|&cell| cell > 0.0).collect();
        let to_state = self.distances(&state.iter().copied().map(Some).collect::<Vec<_>>());
        let nearest = first_least(&to_state);
        let outcome = match to_state.iter().position(|&distance| distance == cells) {
            _ if to_state[nearest] == 0 => Outcome::Stored(nearest),
            Some(pattern) => Outcome::Inverse(pattern),
            None => Outcome::Spurious { nearest, distance: to_state[nearest] },
        };
        let is_rival = |other: usize| to_state[other] > 0 && to_cue[other] <= to_cue[nearest];
        let ambiguous = to_state[nearest] == 0 && (0..to_cue.len()).any(is_rival);
        let Descent { energy, changes, .. } = descent;
        Ok(Recall { state, outcome, ambiguous, energy, cue: cue.to_vec(), changes })
    }

    /// F times a vector.
    fn spread(&self, parts: &[f64]) -> Vec<f64> {
        let (mut all, rows) =
            (vec![0.0; self.factor.nrows()], self.factor.as_slice().unwrap_or_default());
        vectorised(
            #[inline(always)]
            || {
                for (to, row) in all.iter_mut().zip(rows.chunks_exact(parts.len())) {
                    *to = dot(parts, row);
                }
            },
        );
        all
    }

    /// In how many of the known cells each pattern differs.
    fn distances(&self, cells: &[Option<bool>]) -> Array1<usize> {
        self.patterns.map_axis(Axis(1), |pattern| {
            pattern.iter().zip(cells).filter(|&(&stored, &cell)| cell == Some(!stored)).count()
        })
    }
}

struct Descent<'a> {
    memory: &'a Hopfield,
    /// ±1, or 0 while a cell is unknown.
    state: Array1<f64>,
    nets: Array1<f64>,
    /// What an unknown cell becomes when its net input is zero.
    fallback: ArrayView1<'a, bool>,
    energy: Vec<f64>,
    changes: Vec<(usize, bool)>,
}

impl<'a> Descent<'a> {
    fn new(memory: &'a Hopfield, cue: &[Option<bool>], fallback: ArrayView1<'a, bool>) -> Self {
        let state: Array1<f64> = cue.iter().map(|cell| cell.map_or(0.0, sign)).collect();
        let mut parts = Array1::zeros(memory.factor.ncols());
        memory
            .factor
            .outer_iter()
            .zip(&state)
            .for_each(|(row, &cell)| parts.scaled_add(cell, &row));
        let nets = Array1::from(memory.spread(&parts.to_vec())) - &memory.diagonal * &state;
        Self {
            memory,
            energy: vec![-0.5 * state.dot(&nets)],
            state,
            nets,
            fallback,
            changes: Vec::new(),
        }
    }

    /// Hopfield's rule: one cell at a time takes the sign of its net input, until none would change.
    /// This ends, since each step fills an unknown cell or lowers the energy by more than a tie.
    fn settle(&mut self, free: &[usize]) {
        while let Some((cell, fall)) = self.steepest(free) {
            let net = self.nets[cell];
            let on = if net.abs() > TIE { net > 0.0 } else { self.fallback[cell] };
            self.set(cell, sign(on));
            self.changes.push((cell, on));
            self.energy.push(self.energy[self.energy.len() - 1] - fall);
        }
    }

    /// Changes a cell, and every net input by that cell's column of W.
    fn set(&mut self, cell: usize, value: f64) {
        let change = value - std::mem::replace(&mut self.state[cell], value);
        let (Hopfield { factor, diagonal, columns, .. }, unkept) = (self.memory, OnceLock::new());
        let column = columns.get(cell).unwrap_or(&unkept);
        let column = column.get_or_init(|| self.memory.spread(&factor.row(cell).to_vec()));
        let nets = self.nets.as_slice_mut().unwrap_or_default();
        vectorised(
            #[inline(always)]
            || add_multiple(nets, change, column),
        );
        self.nets[cell] -= change * diagonal[cell];
    }

    /// The cell to change next, and how far the energy will fall.
    fn steepest(&self, free: &[usize]) -> Option<(usize, f64)> {
        let (mut best, mut bar) = (None, f64::NEG_INFINITY);
        for &cell in free {
            let (state, net) = (self.state[cell], self.nets[cell]);
            let fall = if state == 0.0 { net.abs() } else { -2.0 * state * net };
            // Few cells pass the first test, so the CPU foresees it.
            if fall > bar && (state == 0.0 || fall > 2.0 * TIE) {
                (best, bar) = (Some((cell, fall)), fall + TIE);
            }
        }
        best
    }
}

fn first_least(distances: &Array1<usize>) -> usize {
    (0..distances.len()).min_by_key(|&pattern| distances[pattern]).unwrap_or(0)
}

fn sign(on: bool) -> f64 {
    if on { 1.0 } else { -1.0 }
}

/// Gram–Schmidt, done twice for accuracy, skipping the rows that depend on earlier ones.
fn orthonormal_basis(unit_rows: &Array2<f64>) -> Array2<f64> {
    let mut basis = Array2::<f64>::zeros((0, unit_rows.ncols()));
    for row in unit_rows.rows() {
        let mut rest = row.to_owned();
        for _ in 0..2 {
            for known in basis.rows() {
                let part: f64 = known.dot(&rest);
                rest.scaled_add(-part, &known);
            }
        }
        let length = rest.dot(&rest).sqrt();
        if length > TIE {
            basis.push_row((rest / length).view()).expect("all rows have one width");
        }
    }
    basis
}

#[cfg(test)]
mod tests;
