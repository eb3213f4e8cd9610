//! A layer graph's loss on some sequences, with its gradient and JᵀJ.

use faer::linalg::matmul::triangular::{BlockStructure, matmul};
use faer::{Accum, Mat, MatRef, Par};

use super::feedforward::in_blocks;
use super::{DenseLoss, UnpenalisedLoss, idle_loss};
use crate::error::Range;
use crate::graph::{LayerGraph, Response, SequenceSet, Tape};
use crate::kernels::{Isa, zeros};
use crate::{Activation, Context, Error, Interrupted, Loss, Precision};

pub(crate) struct GraphLoss<'a> {
    /// With the weights that were last asked about.
    graph: LayerGraph,
    tape: Tape,
    set: SequenceSet<'a>,
    loss: Loss,
    /// Whether cross-entropy takes each output as a class of its own against the rest.
    is_binary: bool,
    /// The rows that can bear on the loss.
    rows: Vec<u32>,
    terms: f64,
    context: Context<'a>,
    /// The loss at the graph's weights, and whether `gradient` is there too.
    last: Option<(f64, bool)>,
    gradient: Vec<f64>,
    /// The same loss in blocks of rows, if the graph allows that.
    blocks: Option<DenseLoss<'a, f64>>,
}

impl<'a> GraphLoss<'a> {
    pub(crate) fn new(
        graph: &LayerGraph,
        loss: Loss,
        set: SequenceSet<'a>,
        context: Context<'a>,
    ) -> Result<Self, Error> {
        let SequenceSet { sequences, targets, weights } = set;
        let rows = graph.check(sequences)?;
        Error::check_size("targets in all", rows.saturating_mul(graph.outputs()), targets.len())?;
        Error::check_size("target weights", targets.len(), weights.len())?;
        weights.iter().try_for_each(|&w| Range::NotNegative.check("a target's weight", w))?;
        let (inputs, history) = (sequences.inputs, sequences.history);
        for (name, numbers) in [("inputs", inputs), ("delay states", history), ("targets", targets)]
        {
            if !numbers.iter().all(|number| number.is_finite()) {
                return Err(Error::NotFinite(name));
            }
        }
        if !graph.layout.is_weighted_sums {
            let need = "layers that add up weighted inputs";
            return Err(Error::Unsuited { trainer: "backpropagation", need });
        }
        let mut ends = graph.layers().iter().filter(|layer| layer.is_output).map(|l| l.activation);
        let is_binary = ends.clone().all(|end| end == Activation::Logistic);
        loss.check(is_binary || ends.all(Activation::is_softmax))?;
        let mut own = Self {
            graph: graph.clone(),
            tape: Tape::for_training(graph, sequences)?,
            set,
            loss,
            is_binary,
            rows: Vec::new(),
            terms: 0.0,
            context,
            last: None,
            gradient: vec![0.0; graph.weights.len()],
            blocks: None,
        };
        let bears = |&row: &u32| graph.layout.remembers || own.terms_of(&[row]) > 0.0;
        own.rows = (0..rows as u32).filter(bears).collect();
        own.terms = own.terms_of(&own.rows);
        own.blocks = in_blocks(graph, (set, &own.tape, &own.rows), loss, context);
        Ok(own)
    }

    /// Readies it for a pass of batches, and returns the number of rows.
    pub(crate) fn rewind(&mut self) -> usize {
        self.last = None;
        self.tape.clear(&self.graph);
        self.set.targets.len() / self.graph.outputs()
    }

    /// The gradient of some rows' mean loss, or of its `sum`, unless they have no targets. It does
    /// not reach back to earlier rows.
    pub(crate) fn batch_gradient(
        &mut self,
        weights: &[f64],
        rows: &[u32],
        sum: bool,
    ) -> Option<&[f64]> {
        self.graph.weights.copy_from_slice(weights);
        let terms = self.terms_of(rows);
        for &row in rows {
            self.compare(row as usize, if sum { 1.0 } else { terms.recip() });
        }
        (terms > 0.0).then(|| {
            self.tape.backpropagate(&self.graph, rows, &mut self.gradient);
            &self.gradient[..]
        })
    }

    /// What each row gave in the last pass, unless that was no pass of batches.
    pub(crate) fn response(&self) -> Option<Response> {
        self.last.is_none().then(|| self.tape.response(&self.graph))
    }

    /// What the summed loss of `rows` is divided by.
    fn terms_of(&self, rows: &[u32]) -> f64 {
        let outputs = self.graph.outputs();
        let weights =
            rows.iter().flat_map(|&row| &self.set.weights[row as usize * outputs..][..outputs]);
        let known = weights.filter(|&&weight| weight > 0.0).count() as f64;
        if self.loss == Loss::CrossEntropy { known / outputs as f64 } else { known }
    }

    /// Runs a row, and returns its summed loss. `scale` times its derivative is left on the tape.
    fn compare(&mut self, row: usize, scale: f64) -> f64 {
        self.tape.forward(&self.graph, row);
        let mut sum = 0.0;
        for (cell, &signal) in (row * self.graph.outputs()..).zip(&self.graph.layout.outputs) {
            let weight = self.set.weights[cell];
            if weight > 0.0 {
                let (loss, slope) =
                    self.term(self.tape.signal(row, signal), self.set.targets[cell]);
                sum += weight * loss;
                self.tape.set_delta(row, signal, scale * weight * slope);
            }
        }
        sum
    }

    /// One output's loss, and the slope of that.
    fn term(&self, output: f64, target: f64) -> (f64, f64) {
        let error = output - target;
        let surprise = |share: f64, aim: f64| {
            let share = share.max(f64::MIN_POSITIVE);
            (-aim * share.ln(), -aim / share)
        };
        match self.loss {
            Loss::SquaredError => (error * error, 2.0 * error),
            Loss::AbsoluteError => (error.abs(), if error == 0.0 { 0.0 } else { error.signum() }),
            Loss::CrossEntropy if self.is_binary => {
                let (yes, no) = (surprise(output, target), surprise(1.0 - output, 1.0 - target));
                (yes.0 + no.0, yes.1 - no.1)
            }
            Loss::CrossEntropy => surprise(output, target),
        }
    }
}

impl<'a> UnpenalisedLoss<'a> for GraphLoss<'a> {
    fn loss(&mut self, weights: &[f64]) -> Result<f64, Interrupted> {
        if let Some(blocks) = &mut self.blocks {
            return blocks.loss(weights);
        } else if let Some((loss, _)) = self.last.filter(|_| self.graph.weights == weights) {
            return Ok(loss);
        }
        self.context.check()?;
        self.graph.weights.copy_from_slice(weights);
        let sum: f64 = (0..self.rows.len())
            .map(|at| self.compare(self.rows[at] as usize, 1.0 / self.terms))
            .sum();
        Ok(self.last.insert((sum / self.terms, false)).0)
    }

    fn gradient(&mut self, weights: &[f64], gradient: &mut [f64]) -> Result<(), Interrupted> {
        if let Some(blocks) = &mut self.blocks {
            return blocks.gradient(weights, gradient);
        }
        self.loss(weights)?;
        if let Some((_, done @ false)) = &mut self.last {
            self.tape.backpropagate(&self.graph, &self.rows, &mut self.gradient);
            *done = true;
        }
        gradient.copy_from_slice(&self.gradient);
        Ok(())
    }

    fn curvature(
        &mut self,
        weights: &[f64],
        precision: Precision,
        curvature: &mut Mat<f64>,
    ) -> Result<(), Interrupted> {
        if let Some(blocks) = &mut self.blocks {
            return blocks.curvature(weights, precision, curvature);
        }
        self.loss(weights)?;
        let (graph, count, sequences) = (&self.graph, weights.len(), self.set.sequences.count);
        let remembered = if graph.layout.remembers { graph.depth() } else { 0 };
        let line = Isa::best().padded::<f64>(count);
        let mut slopes = vec![zeros((graph.width() - graph.inputs()) * line); remembered + 1];
        let mut spare = slopes[0].clone();
        let (mut rows, mut lines) = (self.rows.clone(), Vec::new());
        rows.sort_by_key(|&row| row as usize % sequences);
        curvature.fill(0.0);
        for row in rows.into_iter().map(|row| row as usize) {
            self.context.check()?;
            slopes.rotate_right(1);
            if row < sequences {
                slopes[1..].iter_mut().for_each(|earlier| earlier.fill(0.0));
            }
            self.tape.carry_slopes(graph, row, &mut slopes, &mut spare);
            let factors = &self.set.weights[row * graph.outputs()..];
            for (signal, factor) in graph.layout.outputs.iter().zip(factors).filter(|f| *f.1 > 0.0)
            {
                let own = &slopes[0][(signal - graph.inputs()) * line..][..count];
                lines.extend(own.iter().map(|slope| factor.sqrt() * slope));
            }
            if lines.len() >= 128 * count {
                fold(&mut lines, curvature);
            }
        }
        fold(&mut lines, curvature);
        Ok(())
    }

    fn terms(&self) -> f64 {
        self.terms
    }

    fn idle_loss(&self) -> f64 {
        let cells = self.set.targets.iter().copied().zip(self.set.weights.iter().copied());
        idle_loss(self.loss, self.graph.outputs(), cells)
    }

    fn graph(&mut self) -> Result<&mut Self, Error> {
        Ok(self)
    }
}

/// Adds the products of `lines`, which are rows of J, to the lower triangle, and clears them.
fn fold(lines: &mut Vec<f64>, curvature: &mut Mat<f64>) {
    let size = curvature.nrows();
    let block = MatRef::from_column_major_slice(lines, size, lines.len() / size);
    let (lower, whole) = (BlockStructure::TriangularLower, BlockStructure::Rectangular);
    matmul(curvature, lower, Accum::Add, block, whole, block.transpose(), whole, 1.0, Par::Seq);
    lines.clear();
}
