//! The table of trainers that users can name. All that differs between them is here.

use shallownet_core::{
    AdamOptions, AdaptiveRate, Algorithm, Batch, DescentOptions, Layout, LbfgsOptions, LmOptions,
    LmsOptions, PerceptronOptions, PerceptronRule, Plateau, RpropOptions, ScgOptions, SgdOptions,
    SgdSchedule, Stopping,
};

use super::ModelKind::{self, Adaline, Mlp};
use super::{Setting, TrainerSpec};
use Family::*;
use Setting::{Beta1, Beta2, Decay, Epsilon, Nesterov, Penalty, Rate, Schedule};

const LAYER: ModelKind = ModelKind::Perceptron;
const BATCH: Setting = Setting::Batch;
const MOMENTUM: Setting = Setting::Momentum;

macro_rules! trainers {
    ($($variant:ident = $name:literal, $words:literal, $model:expr, $family:expr, $reads:expr, $algorithm:expr;)*) => {
        named! {
            /// The training methods.
            TrainerName { $(#[doc = concat!("By ", $words, ".")] $variant = $name,)* }
        }

        const TABLE: &[Row] = &[
            $(Row { words: $words, model: $model, family: $family, reads: &$reads, algorithm: $algorithm },)*
        ];
    };
}

/// A full-batch method with these options, which stops at the tolerance if there is one.
macro_rules! full_batch {
    ($variant:ident, $options:expr) => {
        |setup| {
            let mut options = $options;
            options.min_gradient = setup.spec.tolerance.unwrap_or(options.min_gradient);
            Algorithm::$variant(options)
        }
    };
}

// Its name, its name in a sentence, what it trains, how it goes, what else it reads, its algorithm.
trainers! {
    Perceptron = "perceptron", "the perceptron rule", LAYER, Corrective, [Rate, BATCH], |own| own.rule(PerceptronRule::Standard);
    Normalized = "normalized", "the normalised perceptron rule", LAYER, Corrective, [Rate, BATCH], |own| own.rule(PerceptronRule::Normalized);
    Hebb = "hebb", "Hebb's rule", LAYER, OnePass, [Rate, BATCH], |own| own.rule(PerceptronRule::Hebb);
    Pocket = "pocket", "the perceptron rule with a pocket", LAYER, Corrective, [Rate, BATCH], |own| own.rule(PerceptronRule::Pocket);
    ScreenedPocket = "screened-pocket", "the perceptron rule with a screened pocket", LAYER, Corrective, [Rate, BATCH], |own| own.rule(PerceptronRule::ScreenedPocket);
    Averaged = "averaged", "the averaged perceptron rule", LAYER, Corrective, [Rate, BATCH], |own| own.rule(PerceptronRule::Averaged);
    Lms = "lms", "the LMS rule", Adaline, Filter, [Rate, BATCH], |own| own.lms(false);
    Nlms = "nlms", "normalised LMS", Adaline, Filter, [Rate, BATCH], |own| own.lms(true);
    Rls = "rls", "recursive least squares", Adaline, OnePass, [], |_| Algorithm::Rls(Default::default());
    LeastSquares = "least-squares", "least squares", Adaline, Direct, [Decay, Penalty], |_| Algorithm::LeastSquares(());
    Gd = "gd", "gradient descent", Mlp, Descent, [Rate, BATCH, Decay, Penalty], |own| own.descent(0.0, None);
    Momentum = "momentum", "gradient descent with momentum", Mlp, Descent, [Rate, BATCH, MOMENTUM, Decay, Penalty], |own| own.descent(0.9, None);
    Gdx = "gdx", "gradient descent with momentum and an adaptive rate", Mlp, Descent, [Rate, MOMENTUM, Decay, Penalty], |own| own.descent(0.9, Some(AdaptiveRate::default()));
    Rprop = "rprop", "Rprop", Mlp, FullBatch(1000, Some(50)), [Decay, Penalty], full_batch!(Rprop, RpropOptions::default());
    Scg = "scg", "scaled conjugate gradients", Mlp, FullBatch(1000, Some(50)), [Decay, Penalty], full_batch!(Scg, ScgOptions::default());
    Lbfgs = "lbfgs", "L-BFGS", Mlp, FullBatch(1000, Some(50)), [Decay, Penalty], full_batch!(Lbfgs, LbfgsOptions::default());
    Sgd = "sgd", "stochastic gradient descent", Mlp, MiniBatch, [Rate, BATCH, MOMENTUM, Decay, Penalty, Nesterov, Schedule], |own| own.sgd();
    Adam = "adam", "Adam", Mlp, MiniBatch, [Rate, BATCH, Decay, Penalty, Beta1, Beta2, Epsilon], |own| own.adam();
    Lm = "lm", "Levenberg–Marquardt", Mlp, FullBatch(500, Some(15)), [Decay, Penalty], |own| Algorithm::LevenbergMarquardt(own.damped(0.001));
    Bayes = "bayes", "Levenberg–Marquardt with Bayesian regularisation", Mlp, FullBatch(300, None), [], |own| Algorithm::Bayes(own.damped(0.005));
}

struct Row {
    words: &'static str,
    model: ModelKind,
    family: Family,
    /// The options that it reads, besides those of its family.
    reads: &'static [Setting],
    algorithm: fn(&Setup) -> Algorithm,
}

/// How a trainer goes through the rows, from which its batch and its stopping follow.
#[derive(Clone, Copy, PartialEq)]
enum Family {
    /// It solves at once.
    Direct,
    /// It is complete after one pass.
    OnePass,
    /// It corrects its errors, row by row.
    Corrective,
    /// It adapts to every row.
    Filter,
    /// It takes small steps, on all rows unless a batch is given.
    Descent,
    /// It takes small steps on a few rows at a time.
    MiniBatch,
    /// It takes long steps on all rows, with this many epochs and this patience.
    FullBatch(usize, Option<usize>),
}

impl TrainerName {
    fn row(self) -> &'static Row {
        &TABLE[self as usize]
    }

    /// The kind of model that it trains.
    pub fn model(self) -> ModelKind {
        self.row().model
    }

    /// Whether it can learn from one chunk of rows after another.
    pub fn learns_from_chunks(self) -> bool {
        self.row().family == OnePass || self.row().reads.contains(&BATCH)
    }

    /// Such as "the perceptron rule".
    pub(crate) fn in_words(self) -> &'static str {
        self.row().words
    }

    pub(crate) fn takes_mini_batches(self) -> bool {
        self.row().family == MiniBatch
    }

    pub(crate) fn usual_batch(self) -> Batch {
        match self.row().family {
            OnePass | Corrective | Filter => Batch::Rows(1),
            MiniBatch => Batch::Rows(32),
            Direct | Descent | FullBatch(..) => Batch::All,
        }
    }

    /// Whether `setting`, at its value in `spec`, means anything to it.
    pub(crate) fn reads(self, setting: Setting, spec: &TrainerSpec) -> bool {
        let Row { family, reads, model, .. } = self.row();
        let iterates = !matches!(family, Direct | OnePass);
        reads.contains(&setting)
            || match setting {
                Setting::Trainer | Setting::Shuffle => true,
                Setting::Epochs | Setting::Goal | Setting::Init => *family != Direct,
                Setting::Batch => {
                    spec.batch == Some(Batch::All) && self.usual_batch() == Batch::All
                }
                Setting::Tolerance | Setting::Patience => iterates,
                Setting::EarlyStopping => iterates || spec.early_stopping == Some(false),
                Setting::StoppingShare => {
                    iterates && spec.early_stopping == Some(true)
                        || spec.holds_rows_out() && *model == Mlp
                }
                _ => false,
            }
    }
}

/// A trainer with its options, and what it must know of the job to fill in the rest.
pub(crate) struct Setup<'a> {
    pub trainer: TrainerName,
    pub spec: &'a TrainerSpec,
    pub layout: &'a Layout,
    pub is_squared: bool,
    /// What turns the layout's loss for one row into its cross-entropy, or half its squared errors.
    pub loss_factor: f64,
    pub rows: usize,
    /// Whether the rows pass through a delay line, and so come in order.
    pub is_filter: bool,
}

impl Setup<'_> {
    pub(crate) fn algorithm(&self) -> Algorithm {
        (self.trainer.row().algorithm)(self)
    }

    pub(crate) fn batch(&self) -> Batch {
        self.spec.batch.unwrap_or(self.trainer.usual_batch())
    }

    pub(crate) fn stopping(&self) -> Stopping {
        let (spec, family) = (self.spec, self.trainer.row().family);
        let steps = match self.batch() {
            Batch::All => 1,
            Batch::Rows(batch) => self.rows.div_ceil(batch.max(1)),
        };
        let (epochs, usual_patience) = match family {
            Direct | OnePass => (1, None),
            // A filter meets each sample once.
            Filter if self.is_filter && steps > 1 && spec.rate.is_some() => (1, None),
            Filter => ((1_000_000 / steps).clamp(10, 2000), None),
            Corrective => ((20_000_000 / self.rows).clamp(20, 1000), None),
            Descent | MiniBatch => ((5000 / steps).max(200), Some((500 / steps).max(20))),
            FullBatch(epochs, patience) => (epochs, patience),
        };
        let plateau = Plateau {
            tolerance: spec.tolerance.unwrap_or(1e-4),
            patience: spec.patience.unwrap_or(10),
        };
        let patience = match spec.early_stopping {
            _ if !spec.holds_rows_out() => None,
            Some(true) => spec.patience.or(usual_patience).or(Some(plateau.patience)),
            _ => usual_patience,
        };
        let (patience, plateau) =
            if matches!(family, Descent | FullBatch(..)) && self.batch() == Batch::All {
                // The tolerance is on the gradient.
                let is_patient = !spec.holds_rows_out() && spec.patience.is_some();
                (patience, is_patient.then_some(Plateau { tolerance: 0.0, ..plateau }))
            } else if !spec.holds_rows_out()
                || spec.tolerance.is_some()
                || spec.schedule == Some(SgdSchedule::Adaptive)
            {
                // Any held-out rows stay, but it is the plateau that judges them.
                (patience.map(|_| usize::MAX), Some(plateau))
            } else {
                (patience, None)
            };
        Stopping {
            goal: spec.goal,
            patience,
            plateau,
            ..Stopping::after(spec.epochs.unwrap_or(epochs))
        }
    }

    fn shuffle(&self) -> bool {
        self.spec.shuffle != Some(false) && !self.is_filter
    }

    /// A rate at which descent is stable: the loss curves about as sharply as the widest layer is wide.
    fn stable_rate(&self) -> f64 {
        let widest = self.layout.spans().map(|span| span.inputs + 1).max().unwrap_or(1);
        (1.0 / widest as f64).min(0.1)
    }

    fn rule(&self, rule: PerceptronRule) -> Algorithm {
        let (rate, batch, shuffle) = (self.spec.rate.unwrap_or(1.0), self.batch(), self.shuffle());
        Algorithm::Perceptron(PerceptronOptions { rule, rate, batch, shuffle })
    }

    fn lms(&self, normalized: bool) -> Algorithm {
        let (rate, batch, shuffle) = (self.spec.rate, self.batch(), self.shuffle());
        Algorithm::Lms(LmsOptions { rate, normalized, batch, shuffle })
    }

    fn descent(&self, usual_momentum: f64, adaptive: Option<AdaptiveRate>) -> Algorithm {
        let (given, momentum) = (self.spec.rate, self.spec.momentum.unwrap_or(usual_momentum));
        let (batch, shuffle) = (self.batch(), self.shuffle());
        if batch == Batch::All {
            let rate = given.unwrap_or(self.stable_rate() * (1.0 + 4.0 * momentum));
            let options = DescentOptions { rate, momentum, adaptive, ..Default::default() };
            let min_gradient = self.spec.tolerance.unwrap_or(options.min_gradient);
            return Algorithm::Descent(DescentOptions { min_gradient, ..options });
        }
        // Stochastic descent leaves out the textbook's factor of 1 − momentum.
        let rate = given.unwrap_or(self.stable_rate() / 4.0) * (1.0 - momentum);
        Algorithm::Sgd(SgdOptions { rate, batch, momentum, shuffle, ..Default::default() })
    }

    fn damped(&self, first: f64) -> LmOptions {
        // One long step can saturate a bounded output, and squared error has no slope left there.
        let saturates = self.is_squared && self.layout.output_activation().range().is_some();
        let usual = LmOptions::default();
        let min_gradient = self.spec.tolerance.unwrap_or(usual.min_gradient);
        LmOptions { damping: if saturates { 1.0 } else { first }, min_gradient, ..usual }
    }

    fn sgd(&self) -> Algorithm {
        let (spec, momentum) = (self.spec, self.spec.momentum.unwrap_or(0.9));
        Algorithm::Sgd(SgdOptions {
            rate: spec.rate.unwrap_or(self.stable_rate() * (1.0 - momentum)) * self.loss_factor,
            momentum,
            nesterov: spec.nesterov.unwrap_or(true),
            schedule: spec.schedule.unwrap_or(SgdOptions::default().schedule),
            batch: self.batch(),
            shuffle: self.shuffle(),
        })
    }

    fn adam(&self) -> Algorithm {
        let (spec, usual) = (self.spec, AdamOptions::default());
        Algorithm::Adam(AdamOptions {
            rate: spec.rate.unwrap_or(0.003),
            beta1: spec.beta1.unwrap_or(usual.beta1),
            beta2: spec.beta2.unwrap_or(usual.beta2),
            epsilon: spec.epsilon.unwrap_or(usual.epsilon),
            batch: self.batch(),
            shuffle: self.shuffle(),
            ..usual
        })
    }
}
