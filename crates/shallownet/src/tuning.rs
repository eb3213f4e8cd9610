//! The options of named methods that few people set, and that the command has no flags for.

use shallownet_core::{Algorithm, Plateau, SgdSchedule, Stopping};

use crate::{Error, ModelKind, TrainerName};

/// A named method's finer options. They mean what scikit-learn's do.
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize)]
pub struct Tuning {
    /// Adam's decay of the gradient's running mean.
    pub beta1: Option<f64>,
    /// Adam's decay of the squared gradient's running mean.
    pub beta2: Option<f64>,
    /// What Adam adds to the root of that mean.
    pub epsilon: Option<f64>,
    /// Whether `sgd` looks one step ahead. By default it does.
    pub nesterov: Option<bool>,
    /// How the rate of `sgd` falls.
    pub decline: Option<SgdSchedule>,
    /// Half of this times the squared weights is added to a batch's summed cross-entropy, or to half
    /// its summed squared errors. [`crate::Recipe::decay`] goes with the mean loss instead.
    pub penalty: Option<f64>,
    /// The least fall of the loss that counts as progress. For a full-batch method of a network, the
    /// length of gradient at which it stops.
    pub tolerance: Option<f64>,
    /// How many epochs may pass without progress.
    pub patience: Option<usize>,
    /// Whether held-out rows say when to stop. By default they do for networks, unless `tolerance`
    /// or `patience` is given: the training loss then says it.
    pub early_stopping: Option<bool>,
    /// The share of such rows, which is rounded to a third, a quarter, a fifth and so on.
    pub stopping_share: Option<f64>,
    /// Whether a single layer goes without biases.
    pub no_bias: bool,
}

impl Tuning {
    /// Whether rows may be held out to say when to stop.
    pub fn holds_rows_out(&self) -> bool {
        self.early_stopping.unwrap_or(self.tolerance.is_none() && self.patience.is_none())
    }

    /// The options given, by the names that messages use.
    pub(crate) fn given(&self) -> [(&'static str, bool); 11] {
        [
            ("tuning.beta1", self.beta1.is_some()),
            ("tuning.beta2", self.beta2.is_some()),
            ("tuning.epsilon", self.epsilon.is_some()),
            ("tuning.nesterov", self.nesterov.is_some()),
            ("tuning.decline", self.decline.is_some()),
            ("tuning.penalty", self.penalty.is_some()),
            ("tuning.tolerance", self.tolerance.is_some()),
            ("tuning.patience", self.patience.is_some()),
            ("tuning.early_stopping", self.early_stopping.is_some()),
            ("tuning.stopping_share", self.stopping_share.is_some()),
            ("tuning.no_bias", self.no_bias),
        ]
    }

    pub(crate) fn is_used(&self, option: &str, trainer: TrainerName) -> bool {
        use TrainerName::{Adam, Hebb, LeastSquares, Rls, Sgd};
        let iterates = !matches!(trainer, Hebb | LeastSquares | Rls);
        match option {
            "tuning.beta1" | "tuning.beta2" | "tuning.epsilon" => trainer == Adam,
            "tuning.nesterov" | "tuning.decline" => trainer == Sgd,
            "tuning.tolerance" | "tuning.patience" => iterates,
            "tuning.early_stopping" => iterates || self.early_stopping == Some(false),
            "tuning.stopping_share" => {
                let asked = self.early_stopping == Some(true) && iterates;
                asked || self.holds_rows_out() && trainer.model() == ModelKind::Mlp
            }
            "tuning.no_bias" => trainer.model() != ModelKind::Mlp,
            _ => false,
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let ranges = [
            ("penalty", self.penalty, 0.0..=f64::MAX, "0 or more"),
            ("tolerance", self.tolerance, 0.0..=f64::MAX, "0 or more"),
            ("stopping_share", self.stopping_share, 0.01..=0.4, "from 0.01 to 0.4"),
        ];
        ranges.into_iter().try_for_each(|(name, value, range, words)| match value {
            Some(value) if !range.contains(&value) => {
                Err(Error::Setting(format!("tuning.{name} is {value}, but must be {words}")))
            }
            _ => Ok(()),
        })
    }

    /// One part in this many says when to stop.
    pub(crate) fn stopping_parts(&self) -> usize {
        self.stopping_share.map_or(7, |share| share.recip().round() as usize)
    }

    /// Puts the options in their places.
    pub(crate) fn apply(&self, algorithm: &mut Algorithm, stopping: &mut Stopping) {
        let min_gradient = match algorithm {
            Algorithm::Adam(options) => {
                options.beta1 = self.beta1.unwrap_or(options.beta1);
                options.beta2 = self.beta2.unwrap_or(options.beta2);
                options.epsilon = self.epsilon.unwrap_or(options.epsilon);
                None
            }
            Algorithm::Sgd(options) => {
                options.nesterov = self.nesterov.unwrap_or(options.nesterov);
                options.schedule = self.decline.unwrap_or(options.schedule);
                None
            }
            Algorithm::Descent(options) => Some(&mut options.min_gradient),
            Algorithm::Rprop(options) => Some(&mut options.min_gradient),
            Algorithm::Scg(options) => Some(&mut options.min_gradient),
            Algorithm::Lbfgs(options) => Some(&mut options.min_gradient),
            Algorithm::LevenbergMarquardt(options) | Algorithm::Bayes(options) => {
                Some(&mut options.min_gradient)
            }
            _ => None,
        };
        let plateau = Plateau {
            tolerance: self.tolerance.unwrap_or(1e-4),
            patience: self.patience.unwrap_or(10),
        };
        stopping.patience = match self.early_stopping {
            _ if !self.holds_rows_out() => None,
            Some(true) => self.patience.or(stopping.patience).or(Some(plateau.patience)),
            _ => stopping.patience,
        };
        if let Some(least) = min_gradient {
            *least = self.tolerance.unwrap_or(*least);
            let by_patience = !self.holds_rows_out() && self.patience.is_some();
            stopping.plateau = by_patience.then_some(Plateau { tolerance: 0.0, ..plateau });
        } else if !self.holds_rows_out()
            || self.tolerance.is_some()
            || self.decline == Some(SgdSchedule::Adaptive)
        {
            // Any held-out rows stay, but it is the plateau that judges them.
            stopping.patience = stopping.patience.map(|_| usize::MAX);
            stopping.plateau = Some(plateau);
        }
    }
}
