//! A wired network's loss on a lesson, with its gradient and JᵀJ.

use faer::linalg::matmul::triangular::{BlockStructure, matmul};
use faer::{Accum, Mat, MatRef, Par};

use super::tape::Tape;
use super::{LayerGraph, SequenceSet};
use crate::error::Range;
use crate::objective::Fit;
use crate::{Activation, Context, Error, GaussNewton, Interrupted, Loss, Objective, Precision};

/// A lesson on a tape.
pub(super) struct Study<'a> {
    pub tape: Tape,
    lesson: SequenceSet<'a>,
    loss: Loss,
    /// The rows that can bear on the loss.
    pub rows: Vec<usize>,
    /// Whether cross-entropy takes each output as a class of its own against the rest.
    is_binary: bool,
}

impl<'a> Study<'a> {
    pub(super) fn new(
        network: &LayerGraph,
        lesson: SequenceSet<'a>,
        loss: Loss,
    ) -> Result<Self, Error> {
        let (rows, outputs) = (network.check(lesson.sequences)?, network.outputs());
        Error::check_size("targets in all", rows.saturating_mul(outputs), lesson.targets.len())?;
        Error::check_size("target weights", lesson.targets.len(), lesson.weights.len())?;
        lesson
            .weights
            .iter()
            .try_for_each(|&w| Range::NotNegative.check("a target's weight", w))?;
        let SequenceSet { sequences: series, targets, .. } = lesson;
        for (name, numbers) in
            [("inputs", series.inputs), ("delay states", series.history), ("targets", targets)]
        {
            if !numbers.iter().all(|number| number.is_finite()) {
                return Err(Error::NotFinite(name));
            }
        }
        if !network.layout.is_weighted_sums {
            let need = "layers that add up weighted inputs";
            return Err(Error::Unsuited { trainer: "backpropagation", need });
        }
        let mut ends = network.layers().iter().filter(|layer| layer.is_output);
        let is_binary = ends.clone().all(|layer| layer.activation == Activation::Logistic);
        if loss == Loss::CrossEntropy && !is_binary && !ends.all(|end| end.activation.is_softmax())
        {
            let need = "logistic or softmax outputs";
            return Err(Error::Unsuited { trainer: "cross-entropy", need });
        }
        let tape = Tape::for_training(network, series)?;
        let mut study = Self { tape, lesson, loss, rows: Vec::new(), is_binary };
        let remembers = network.layout.remembers;
        study.rows =
            (0..rows).filter(|&row| remembers || study.terms(network, &[row]) > 0.0).collect();
        Ok(study)
    }

    /// What the summed loss of `rows` is divided by.
    pub(super) fn terms(&self, network: &LayerGraph, rows: &[usize]) -> f64 {
        let outputs = network.outputs();
        let weights = rows.iter().flat_map(|row| &self.lesson.weights[row * outputs..][..outputs]);
        let known = weights.filter(|&&weight| weight > 0.0).count() as f64;
        if self.loss == Loss::CrossEntropy { known / outputs as f64 } else { known }
    }

    /// Runs a row, and returns its summed loss. `scale` times its derivative is left on the tape.
    pub(super) fn compare(&mut self, network: &LayerGraph, row: usize, scale: f64) -> f64 {
        self.tape.forward(network, row);
        let mut sum = 0.0;
        for (cell, &signal) in (row * network.outputs()..).zip(&network.layout.outputs) {
            let weight = self.lesson.weights[cell];
            if weight > 0.0 {
                let (loss, slope) =
                    self.term(self.tape.signal(row, signal), self.lesson.targets[cell]);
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

/// The mean loss plus `decay` times the squared weights, as a function of the `free` weights.
/// It ignores any that come after those.
pub(crate) struct WiredLoss<'a> {
    network: LayerGraph,
    free: Vec<usize>,
    study: Study<'a>,
    decay: f64,
    terms: f64,
    context: Context<'a>,
    /// The loss at the network's weights, and whether `gradient` is there too.
    last: Option<(f64, bool)>,
    gradient: Vec<f64>,
}

impl<'a> WiredLoss<'a> {
    pub(crate) fn new(
        (network, free): (&LayerGraph, &[usize]),
        lesson: SequenceSet<'a>,
        (loss, decay): (Loss, f64),
        context: Context<'a>,
    ) -> Result<Self, Error> {
        let study = Study::new(network, lesson, loss)?;
        let terms = study.terms(network, &study.rows);
        if terms == 0.0 {
            return Err(Error::NoRows);
        }
        let (free, gradient) = (free.to_vec(), vec![0.0; network.weights.len()]);
        Ok(Self {
            network: network.clone(),
            free,
            study,
            decay,
            terms,
            context,
            last: None,
            gradient,
        })
    }

    /// Adds the products of `lines`, which are rows of J, to the lower triangle, and clears them.
    fn fold(lines: &mut Vec<f64>, curvature: &mut Mat<f64>) {
        let size = curvature.nrows();
        let block = MatRef::from_column_major_slice(lines, size, lines.len() / size);
        let (lower, whole) = (BlockStructure::TriangularLower, BlockStructure::Rectangular);
        matmul(curvature, lower, Accum::Add, block, whole, block.transpose(), whole, 1.0, Par::Seq);
        lines.clear();
    }
}

impl Fit for WiredLoss<'_> {
    fn misfit(&mut self, weights: &[f64]) -> Result<f64, Interrupted> {
        for (&index, &weight) in self.free.iter().zip(weights) {
            if std::mem::replace(&mut self.network.weights[index], weight) != weight {
                self.last = None;
            }
        }
        if let Some((loss, _)) = self.last {
            return Ok(loss);
        }
        self.context.check()?;
        let mut sum = 0.0;
        for index in 0..self.study.rows.len() {
            sum += self.study.compare(&self.network, self.study.rows[index], 1.0 / self.terms);
        }
        Ok(self.last.insert((sum / self.terms, false)).0)
    }

    fn glance(&mut self, _: &[f64]) -> Option<f64> {
        None
    }
}

impl Objective for WiredLoss<'_> {
    fn loss(&mut self, weights: &[f64]) -> Result<f64, Interrupted> {
        let squares: f64 = weights.iter().take(self.free.len()).map(|w| w * w).sum();
        Ok(self.misfit(weights)? + if self.decay > 0.0 { self.decay * squares } else { 0.0 })
    }

    fn loss_and_gradient(
        &mut self,
        weights: &[f64],
        gradient: &mut [f64],
    ) -> Result<f64, Interrupted> {
        let loss = self.loss(weights)?;
        if let Some((_, done @ false)) = &mut self.last {
            self.gradient.fill(0.0);
            for &row in self.study.rows.iter().rev() {
                self.study.tape.backward(&self.network, row, &mut self.gradient);
            }
            *done = true;
        }
        gradient.fill(0.0);
        for ((slope, &index), weight) in gradient.iter_mut().zip(&self.free).zip(weights) {
            *slope = self.gradient[index] + 2.0 * self.decay * weight;
        }
        Ok(loss)
    }
}

impl GaussNewton for WiredLoss<'_> {
    fn normal_equations(
        &mut self,
        weights: &[f64],
        _: Precision,
        curvature: &mut Mat<f64>,
        gradient: &mut [f64],
    ) -> Result<f64, Interrupted> {
        let loss = self.loss_and_gradient(weights, gradient)?;
        let Self { network, study, .. } = &*self;
        let (count, series) = (network.weights.len(), study.lesson.sequences);
        let remembered = if network.layout.remembers { network.depth() } else { 0 };
        let mut slopes =
            vec![vec![0.0; (network.width() - network.inputs()) * count]; remembered + 1];
        let (mut rows, mut lines) = (study.rows.clone(), Vec::new());
        rows.sort_by_key(|row| row % series.count);
        curvature.fill(0.0);
        for row in rows {
            self.context.check()?;
            slopes.rotate_right(1);
            if row < series.count {
                slopes[1..].iter_mut().for_each(|earlier| earlier.fill(0.0));
            }
            study.tape.carry_slopes(network, row, &mut slopes);
            let factors = &study.lesson.weights[row * network.outputs()..];
            for (signal, factor) in
                network.layout.outputs.iter().zip(factors).filter(|(_, f)| **f > 0.0)
            {
                let own = &slopes[0][(signal - network.inputs()) * count..];
                let end = lines.len() + weights.len();
                lines.extend(self.free.iter().map(|&index| factor.sqrt() * own[index]));
                lines.resize(end, 0.0);
            }
            if lines.len() >= 128 * weights.len() {
                Self::fold(&mut lines, curvature);
            }
        }
        Self::fold(&mut lines, curvature);
        (0..self.free.len()).for_each(|i| curvature[(i, i)] += self.decay * self.terms);
        Ok(loss)
    }

    fn terms(&self) -> f64 {
        self.terms
    }
}
