//! The models that `auto` tries, sized by counted operations so that results never depend on the
//! clock. docs/default-model.md explains the choices.

use shallownet_core::{
    Activation, AdamOptions, Algorithm, Batch, Embedding, Init, LbfgsOptions, LmOptions, Schedule,
    Waveform,
};

use crate::fit::learner::{Design, Weights};
use crate::model::Scaler;
use crate::problem::Problem;
use crate::wording::count;
use crate::{Effort, Task, TrainerName};

// Work is counted in single-precision operations, for one network at normal effort.
const ADAM_WORK: f64 = 9e10;
const STUDENT_WORK: f64 = 3e10;
const BAYES_WORK: f64 = 3e10;
/// One step of Levenberg–Marquardt sees no more rows than this pays for.
const BAYES_STEP_WORK: f64 = 6e9;

/// One way to train, and the epochs after which it is judged.
#[derive(Debug, Clone)]
pub(super) struct Candidate {
    pub family: Family,
    pub design: Design,
    pub budgets: Vec<usize>,
    /// It trains on a sample of this many rows if there are more.
    pub most_rows: usize,
    pub work_per_epoch: f64,
    /// Whether it is worth its cost only on a table that other networks fit closely.
    pub needs_precision: bool,
}

/// From the simplest up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Family {
    Guess,
    Linear,
    /// One tanh layer, for smooth relations.
    Tanh,
    /// One wide ReLU layer on unclipped inputs, for classes.
    Relu,
    /// An embedding of long waves and two SiLU layers, for most else.
    LowFrequency,
    /// The same with ramps between quantiles, for the thresholds that trees are good at.
    Ramps,
    /// The same with short waves, for spikes.
    HighFrequency,
    /// Two small SiLU layers that learn from a blend.
    Distilled,
}

/// What sets one use of Adam apart.
#[derive(Clone, Copy)]
struct Pace {
    rate: f64,
    dropout: f64,
    sparsity: f64,
}

impl Candidate {
    pub(super) fn weights(&self) -> usize {
        self.design.layout.weight_count()
    }

    pub(super) fn epochs(&self) -> usize {
        self.budgets.last().copied().unwrap_or(0)
    }

    pub(super) fn work(&self) -> f64 {
        self.epochs() as f64 * self.work_per_epoch
    }

    pub(super) fn trainer(&self) -> TrainerName {
        match self.design.algorithm {
            Algorithm::LeastSquares(()) => TrainerName::LeastSquares,
            Algorithm::Bayes(_) => TrainerName::Bayes,
            Algorithm::LevenbergMarquardt(_) => TrainerName::Lm,
            Algorithm::Adam(_) => TrainerName::Adam,
            _ => TrainerName::Lbfgs,
        }
    }

    /// Such as "3 tanh networks (8-20-1)".
    pub(super) fn describe(&self, members: usize) -> String {
        let of_logarithm = if self.design.logarithm.is_some() { " on a log scale" } else { "" };
        let (kind, purpose) = match self.family {
            Family::Guess => return "a constant guess".to_owned(),
            Family::Linear => return format!("a linear model{of_logarithm}"),
            Family::Tanh => ("tanh network", ""),
            Family::Relu => ("ReLU network", ""),
            Family::LowFrequency => ("network", " for gentle curves"),
            Family::Ramps => ("network", " for sharp steps"),
            Family::HighFrequency => ("network", " for spikes"),
            Family::Distilled => ("network", " distilled from a blend"),
        };
        format!("{} ({}){purpose}{of_logarithm}", count(members, kind), self.design.layout)
    }
}

/// Builds candidates for one problem.
pub(super) struct Sizes<'a> {
    problem: &'a Problem<'a>,
    rows: usize,
    features: usize,
    outputs: usize,
    regress: bool,
    /// 1 at normal effort.
    effort: f64,
}

impl<'a> Sizes<'a> {
    pub(super) fn new(problem: &'a Problem, effort: Effort) -> Self {
        Self {
            problem,
            rows: problem.trained,
            features: problem.features().width(),
            outputs: problem.target.width(),
            regress: problem.target.task() == Task::Regress,
            effort: match effort {
                Effort::Quick => 0.25,
                Effort::Normal => 1.0,
                Effort::Best => 4.0,
            },
        }
    }

    /// How many networks the final model has of a candidate with this share, if it is trained afresh.
    pub(super) fn members(&self, candidate: &Candidate, share: f64) -> usize {
        if candidate.family == Family::Distilled {
            return 1;
        }
        // Each tanh network ends in a minimum of its own, so where they are cheap, more of them pay.
        let all =
            if candidate.family == Family::Tanh && self.is_cheap(candidate) { 12.0 } else { 6.0 };
        ((share * (all * self.effort.sqrt())).round() as usize).max(1)
    }

    /// Whether the rows are so many that a fifth more is not worth training afresh for.
    pub(super) fn are_plentiful(&self) -> bool {
        self.rows as f64 >= 4000.0 * self.effort.powi(2).max(1.0)
    }

    fn is_cheap(&self, candidate: &Candidate) -> bool {
        candidate.work_per_epoch < 4e8 * self.effort.powi(2)
    }

    /// Every candidate, the guess first. Under a budget of weights, only those that might fit it.
    pub(super) fn all(&self, max_weights: Option<usize>) -> Vec<Candidate> {
        let (mut all, units) = ([vec![self.guess()], self.lines()].concat(), self.usual_units());
        // Among so many more inputs than rows, a network finds no bend that chance would not.
        if self.features > 2000.max(50 * self.rows) {
            return all;
        }
        if let Some(most) = max_weights {
            let widest = most.saturating_sub(self.outputs) / (self.features + 1 + self.outputs);
            let mut widths = vec![widest.min(units), widest.min(units) / 2];
            widths.dedup();
            widths.retain(|&units| units > 0);
            all.extend(
                widths
                    .into_iter()
                    .map(|units| self.bayes(units).unwrap_or_else(|| self.tanh_by_adam(units))),
            );
            return all;
        }
        all.extend([Family::LowFrequency, Family::Ramps].map(|family| self.embedded(family)));
        if (self.regress || self.effort > 1.0) && self.rows >= 400 {
            all.push(self.embedded(Family::HighFrequency));
        }
        if !self.regress {
            let (hidden, pace) =
                ([(128, Activation::Relu)], Pace { rate: 0.03, dropout: 0.1, sparsity: 0.0 });
            all.push(self.by_adam(Family::Relu, &hidden, None, Init::Glorot, pace));
        }
        if self.regress || self.rows as f64 <= 100.0 * self.effort.powi(2) {
            // Each start ends in a different minimum, so where a second is cheap it pays.
            let first = self.bayes(units);
            let cheap = first.as_ref().is_some_and(|first| self.is_cheap(first));
            all.extend(first.into_iter().chain(self.bayes(units * 2 / 3).filter(|_| cheap)));
        }
        all
    }

    /// Linear models, from the most penalised to the least.
    pub(super) fn lines(&self) -> Vec<Candidate> {
        let penalties: &[f64] = match (self.regress, self.rows > 30 * self.features) {
            (true, true) => &[0.0],
            (true, false) => &[30.0, 3.0, 0.3, 0.0],
            (false, true) => &[0.05],
            (false, false) => &[5.0, 0.5, 0.02],
        };
        penalties.iter().map(|&penalty| self.linear(penalty)).collect()
    }

    fn guess(&self) -> Candidate {
        let design =
            Design::new(self.problem, &[], Init::Zeros, Algorithm::Lbfgs(Default::default()));
        let design = Design { start: Weights::Prior, ..design };
        Candidate {
            family: Family::Guess,
            design,
            budgets: vec![0],
            most_rows: self.most_linear_rows(),
            work_per_epoch: 0.0,
            needs_precision: false,
        }
    }

    fn most_linear_rows(&self) -> usize {
        (40_000_000 / (self.features * self.outputs)).clamp(2_000, 200_000)
    }

    /// `penalty` weighs the squared weights against the summed loss.
    pub(super) fn linear(&self, penalty: f64) -> Candidate {
        let (most_rows, rows) = (self.most_linear_rows(), self.rows.min(self.most_linear_rows()));
        let (algorithm, epochs, work_per_row) = if self.regress && self.features <= 500 {
            (Algorithm::LeastSquares(()), 1, 10 * self.features * self.features)
        } else {
            let lbfgs = Algorithm::Lbfgs(LbfgsOptions { min_gradient: 1e-4, ..Default::default() });
            (
                lbfgs,
                if rows > 3000 { 40 } else { 100 },
                12 * self.features * self.outputs.max(4) + 500,
            )
        };
        let decay = penalty / (rows * if self.regress { self.outputs } else { 1 }) as f64;
        let design = Design { decay, ..Design::new(self.problem, &[], Init::Zeros, algorithm) };
        Candidate {
            family: Family::Linear,
            design,
            budgets: vec![epochs],
            most_rows,
            work_per_epoch: (rows * work_per_row) as f64,
            needs_precision: false,
        }
    }

    /// Enough units for a smooth curve, and few enough for the rows to pin down.
    fn usual_units(&self) -> usize {
        let by_rows = 1.1 * (self.rows as f64).sqrt() * self.effort.powf(0.15);
        let by_matrix = 450.0 * self.effort.powf(0.25) / (self.features + 1 + self.outputs) as f64;
        (by_rows.min(by_matrix) as usize).clamp(3, 50)
    }

    /// Levenberg–Marquardt with Bayesian regularisation, if its matrix is affordable.
    fn bayes(&self, units: usize) -> Option<Candidate> {
        let algorithm = Algorithm::Bayes(LmOptions { damping: 0.005, ..Default::default() });
        let design =
            Design::new(self.problem, &[(units, Activation::Tanh)], Init::NguyenWidrow, algorithm);
        let (weights, patience) = (design.layout.weight_count() as f64, self.effort.sqrt());
        let (per_row, solving) =
            (3.0 * weights * weights * self.outputs as f64, 5.0 * weights.powi(3));
        let most_rows = ((BAYES_STEP_WORK * self.effort - solving) / per_row) as usize;
        let work_per_epoch = self.rows.min(most_rows) as f64 * per_row + solving;
        let epochs = (BAYES_WORK * self.effort / work_per_epoch)
            .clamp(64.0 * patience, 200.0 * patience) as usize;
        let budgets = [8, 4, 2, 1].map(|part| epochs / part).to_vec();
        let affordable = weights <= 600.0 * patience && most_rows >= self.rows.min(2000);
        affordable.then_some(Candidate {
            family: Family::Tanh,
            design,
            budgets,
            most_rows,
            work_per_epoch,
            needs_precision: work_per_epoch > 1e7 * self.effort.max(1.0).powi(3),
        })
    }

    fn tanh_by_adam(&self, units: usize) -> Candidate {
        let pace = Pace { rate: 0.1, dropout: 0.0, sparsity: 0.0 };
        self.by_adam(Family::Tanh, &[(units, Activation::Tanh)], None, Init::Glorot, pace)
    }

    /// The widest two layers within `most` weights, to learn from so many made-up `rows`.
    pub(super) fn student(&self, most: usize, rows: usize) -> Option<Candidate> {
        let design = |units: usize| {
            let hidden =
                [(units, Activation::Silu), ((units * 3).div_ceil(4).max(6), Activation::Silu)];
            Design::new(self.problem, &hidden, Init::Glorot, Algorithm::Adam(Default::default()))
        };
        let design = (3..=96).rev().map(design).find(|own| own.layout.weight_count() <= most)?;
        let work_per_epoch = rows as f64 * (7.0 * design.layout.weight_count() as f64 + 3000.0);
        let epochs = (STUDENT_WORK * self.effort / work_per_epoch).clamp(10.0, 300.0) as usize;
        let algorithm = Algorithm::Adam(AdamOptions {
            rate: 0.1,
            rate_per_layer: true,
            batch: Batch::Rows(96),
            beta2: 0.99,
            schedule: Schedule::CyclicCosine { first: epochs, total: epochs },
            ..Default::default()
        });
        Some(Candidate {
            family: Family::Distilled,
            design: Design { algorithm, inputs: Scaler::Robust, ..design },
            budgets: vec![epochs],
            most_rows: usize::MAX,
            work_per_epoch,
            needs_precision: false,
        })
    }

    /// After RealMLP (Holzmüller et al. 2024), at a size for a CPU.
    fn embedded(&self, family: Family) -> Candidate {
        let by_task =
            |classes: f64, quantities: f64| if self.regress { quantities } else { classes };
        let ((lowest, highest), waves, units, rate, dropout, sparsity) = match family {
            Family::HighFrequency => ((0.05, 25.0), 16, 64, 0.1, 0.1, 0.0),
            Family::Ramps => {
                let ramps = if self.rows < 400 { 16 } else { 32 };
                ((1.0, 1.0), ramps, 48, 0.2, by_task(0.1, 0.0), by_task(0.1, 0.05))
            }
            _ => ((0.03, 0.3), 6, 64, 0.08, by_task(0.2, 0.05), by_task(0.08, 0.025)),
        };
        let form = if family == Family::Ramps { Waveform::Ramp } else { Waveform::Cosine };
        let answers = self.rows * self.outputs;
        let units = units
            + match self.effort {
                2.0.. if answers >= 20_000 => 64,
                2.0.. if answers >= 3000 => 32,
                1.0.. if answers >= 20_000 => 32,
                _ => 0,
            };
        // The more rows there are, the less a weight should need to show to stay.
        let pace =
            Pace { rate, dropout, sparsity: sparsity * (4000.0 / self.rows as f64).min(1.0) };
        let features = self.problem.features();
        let is_graded = |&column: &usize| {
            (0..self.rows)
                .map(|row| features.get(row, column))
                .any(|x| x != 0.0 && x != 1.0 && !x.is_nan())
        };
        let mut inputs: Vec<usize> = (0..self.features).filter(is_graded).collect();
        // So many inputs are pixels or a spectrum, where no single one has a shape worth learning.
        if inputs.len() > 100 {
            inputs.clear();
        }
        let hidden = [(units, Activation::Silu); 2];
        let (embedding, init) =
            (Embedding { inputs, waves, form }, Init::Embedded { lowest, highest });
        let mut candidate = self.by_adam(family, &hidden, Some(embedding), init, pace);
        candidate.design.inputs = Scaler::Robust;
        candidate
    }

    fn by_adam(
        &self,
        family: Family,
        hidden: &[(usize, Activation)],
        embedding: Option<Embedding>,
        init: Init,
        Pace { rate, dropout, sparsity }: Pace,
    ) -> Candidate {
        let mut design =
            Design::new(self.problem, hidden, init, Algorithm::Adam(Default::default()));
        design.layout.embedding = embedding;
        let work_per_epoch =
            self.rows as f64 * (7.0 * design.layout.weight_count() as f64 + 3000.0);
        let affordable = ADAM_WORK * self.effort / work_per_epoch;
        // Four cycles of the schedule take fifteen times as long as the first.
        let first = ((affordable.min(180.0 * self.effort.sqrt()) / 15.0).round() as usize).max(1);
        let cycles = if affordable < 0.4 { 3 } else { 4 };
        let budgets: Vec<usize> = (1..=cycles).map(|cycle| first * ((1 << cycle) - 1)).collect();
        design.algorithm = Algorithm::Adam(AdamOptions {
            rate,
            rate_per_layer: true,
            // Whole vectors of rows.
            batch: Batch::Rows(
                ((1.3 * (self.rows as f64).sqrt()) as usize).next_multiple_of(16).clamp(32, 480),
            ),
            beta2: 0.95,
            schedule: Schedule::CyclicCosine { first, total: budgets[cycles - 1] },
            weight_decay: 0.02,
            sparsity,
            dropout,
            smoothing: if self.regress { 0.0 } else { 0.05 },
            ..Default::default()
        });
        Candidate {
            family,
            design,
            budgets,
            most_rows: usize::MAX,
            work_per_epoch,
            needs_precision: false,
        }
    }
}
