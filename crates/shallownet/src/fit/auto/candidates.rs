//! The models that `auto` tries, sized by counted operations so that results never depend on the clock.

use shallownet_core::{
    Activation, AdamOptions, Algorithm, Batch, Embedding, Init, LbfgsOptions, LmOptions,
    MAX_MATRIX_WEIGHTS, Schedule,
};

use crate::fit::learner::{Design, Weights};
use crate::fit::plain::shape;
use crate::fit::problem::Problem;
use crate::model::Spread;
use crate::{Effort, Task, TrainerName};

/// One way to train, and the epochs after which it is judged.
#[derive(Debug, Clone)]
pub(super) struct Candidate {
    pub family: Family,
    pub design: Design,
    pub ladder: Vec<usize>,
    /// It trains on a sample of this many rows if there are more.
    pub most_rows: usize,
    /// Roughly, in single-precision operations.
    pub work_per_epoch: f64,
}

/// From the simplest up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Family {
    Guess,
    Linear,
    /// One tanh layer.
    Smooth,
    /// A periodic embedding and two SiLU layers.
    Embedded,
}

pub(super) fn tune(name: &str, default: f64) -> f64 {
    std::env::var(format!("T_{name}")).ok().and_then(|value| value.parse().ok()).unwrap_or(default)
}

impl Candidate {
    pub(super) fn weights(&self) -> usize {
        self.design.layout.weight_count()
    }

    pub(super) fn epochs(&self) -> usize {
        self.ladder.last().copied().unwrap_or(0)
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
        let kind = match self.family {
            Family::Guess => return "a constant guess".to_owned(),
            Family::Linear => return "a linear model".to_owned(),
            Family::Smooth => "tanh",
            Family::Embedded => "wave-embedding",
        };
        format!(
            "{} ({})",
            crate::fit::problem::count(members, &format!("{kind} network")),
            shape(&self.design.layout)
        )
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

    /// Every candidate, the guess first.
    pub(super) fn all(&self, max_weights: Option<usize>) -> Vec<Candidate> {
        let mut all = self.baselines();
        if tune("ADAM", 1.0) > 0.0 {
            all.push(self.embedded(tune("LO", 0.05), tune("HI", 1.0)));
        }
        let Some(most) = max_weights else {
            all.extend(
                self.smooth(self.usual_units())
                    .filter(|_| tune("LM", 1.0) > 0.0 && (self.regress || self.rows <= 100)),
            );
            return all;
        };
        let widest = most.saturating_sub(self.outputs) / (self.features + 1 + self.outputs);
        let mut widths = vec![
            widest.min(200),
            widest.min(self.usual_units()),
            widest.min(self.usual_units()) / 2,
        ];
        widths.dedup();
        all.extend(
            widths
                .into_iter()
                .filter(|&units| units > 0)
                .map(|units| self.smooth(units).unwrap_or_else(|| self.narrow(units))),
        );
        all
    }

    /// The guess, then linear models from the most penalised to the least.
    pub(super) fn baselines(&self) -> Vec<Candidate> {
        let penalties: &[f64] = match (self.regress, self.rows > 30 * self.features) {
            (true, true) => &[0.0],
            (true, false) => &[30.0, 3.0, 0.3, 0.0],
            (false, true) => &[0.05],
            (false, false) => &[5.0, 0.5, 0.02],
        };
        std::iter::once(self.guess())
            .chain(penalties.iter().map(|&penalty| self.linear(penalty)))
            .collect()
    }

    fn guess(&self) -> Candidate {
        let design =
            Design::new(self.problem, &[], Init::Zeros, Algorithm::Lbfgs(Default::default()));
        Candidate {
            family: Family::Guess,
            design: Design { start: Weights::Prior, ..design },
            ladder: vec![0],
            most_rows: 200_000,
            work_per_epoch: 0.0,
        }
    }

    /// `penalty` weighs the squared weights against the summed loss.
    pub(super) fn linear(&self, penalty: f64) -> Candidate {
        let most_rows = (40_000_000 / (self.features * self.outputs)).clamp(2_000, 200_000);
        let rows = self.rows.min(most_rows);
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
        let design = Design {
            decay: penalty / (rows * if self.regress { self.outputs } else { 1 }) as f64,
            ..Design::new(self.problem, &[], Init::Zeros, algorithm)
        };
        Candidate {
            family: Family::Linear,
            design,
            ladder: vec![epochs],
            most_rows,
            work_per_epoch: (rows * work_per_row) as f64,
        }
    }

    /// Enough units for a smooth curve, and few enough for the rows to pin down.
    pub(super) fn usual_units(&self) -> usize {
        let by_rows = (self.rows as f64).sqrt() * tune("UNITS", 0.7) * self.effort.powf(0.15);
        let by_matrix = (tune("MATRIX", 450.0) * self.effort.powf(0.25)) as usize
            / (self.features + 1 + self.outputs);
        (by_rows as usize).min(by_matrix).clamp(3, 80)
    }

    /// Levenberg–Marquardt with Bayesian regularisation, if its matrix is affordable.
    pub(super) fn smooth(&self, units: usize) -> Option<Candidate> {
        let algorithm = Algorithm::Bayes(LmOptions { damping: 0.005, ..Default::default() });
        let mut design =
            Design::new(self.problem, &[(units, Activation::Tanh)], Init::NguyenWidrow, algorithm);
        if tune("LMINIT", 0.0) > 0.0 {
            design.start = Weights::Drawn(Init::Uniform(tune("LMINIT", 0.0)));
        }
        let weights = design.layout.weight_count() as f64;
        let (per_row, solving) =
            (3.0 * weights * weights * self.outputs as f64, 5.0 * weights.powi(3));
        let most_rows = ((6e9 * self.effort - solving) / per_row).max(0.0) as usize;
        let work_per_epoch = self.rows.min(most_rows) as f64 * per_row + solving;
        let epochs = ((tune("LMWORK", 3e10) * self.effort / work_per_epoch) as usize).clamp(
            (tune("LMMIN", 64.0) * self.effort.sqrt()) as usize,
            (tune("LMMAX", 200.0) * self.effort.sqrt()) as usize,
        );
        let ladder = [8, 4, 2, 1].map(|part| epochs / part).to_vec();
        let affordable = weights <= (600.0 * self.effort.sqrt()).min(MAX_MATRIX_WEIGHTS as f64)
            && most_rows >= self.rows.min(2000);
        affordable.then_some(Candidate {
            family: Family::Smooth,
            design,
            ladder,
            most_rows,
            work_per_epoch,
        })
    }

    /// One tanh layer by Adam, for when the matrix is too large.
    fn narrow(&self, units: usize) -> Candidate {
        let design = Design::new(
            self.problem,
            &[(units, Activation::Tanh)],
            Init::Glorot,
            Algorithm::Adam(Default::default()),
        );
        self.by_adam(Family::Smooth, design, 0.0)
    }

    /// After RealMLP (Holzmüller et al. 2024), at a size for a CPU.
    pub(super) fn embedded(&self, lowest: f64, highest: f64) -> Candidate {
        let units = tune(
            "WIDTH",
            if self.effort > 1.0 {
                128.0
            } else if self.effort < 1.0 || self.rows < 300 {
                64.0
            } else {
                96.0
            },
        ) as usize;
        let hidden = vec![(units, Activation::Silu); tune("DEPTH", 2.0) as usize];
        let mut design = Design::new(
            self.problem,
            &hidden,
            Init::Embedded { lowest, highest },
            Algorithm::Adam(Default::default()),
        );
        let features = self.problem.features();
        let is_graded = |&column: &usize| {
            (0..self.rows)
                .map(|row| features.get(row, column))
                .any(|x| x != 0.0 && x != 1.0 && !x.is_nan())
        };
        let mut inputs: Vec<usize> = (0..self.features).filter(is_graded).collect();
        // So many inputs are pixels or a spectrum, where no single one has a shape worth learning.
        if inputs.len() > tune("MOSTEMB", 100.0) as usize {
            inputs.clear();
        }
        design.layout.embedding = Some(Embedding { inputs, waves: tune("WAVES", 8.0) as usize });
        design.inputs = Spread::Robust;
        self.by_adam(Family::Embedded, design, tune("DROP", 0.1))
    }

    fn by_adam(&self, family: Family, mut design: Design, dropout: f64) -> Candidate {
        let work_per_epoch = (self.rows * (7 * design.layout.weight_count() + 3000)) as f64;
        let batch = (((self.rows as f64).sqrt() * tune("BATCH", 2.0)) as usize)
            .next_multiple_of(24)
            .clamp(24, 480);
        let affordable = tune("WORK", 6e10) * self.effort / work_per_epoch;
        let wanted = tune("EPOCHS", 180.0) * self.effort.sqrt();
        let first = ((affordable.min(wanted) / 15.0).round() as usize).max(1);
        let waves = if affordable < 2.0 { 3 } else { 4 };
        let ladder: Vec<usize> = (1..=waves).map(|wave| first * ((1 << wave) - 1)).collect();
        design.algorithm = Algorithm::Adam(AdamOptions {
            rate: tune("RATE", if self.regress { 0.1 } else { 0.05 }),
            rate_per_layer: true,
            batch: Batch::Rows(batch),
            beta2: 0.95,
            schedule: Schedule::Waves { first, total: ladder[waves - 1] },
            shrink: tune("SHRINK", 0.02),
            dropout,
            smoothing: if self.regress { 0.0 } else { tune("SMOOTH", 0.05) },
            ..Default::default()
        });
        Candidate { family, design, ladder, most_rows: usize::MAX, work_per_epoch }
    }
}
