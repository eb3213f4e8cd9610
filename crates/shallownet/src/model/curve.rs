//! The error curve that a model keeps of its training.

use serde::{Deserialize, Serialize};
use shallownet_core::Epoch;

use super::Model;
use crate::wording::rounded;
use crate::{Activation, LossName, ModelKind, Setting, Task};

/// A curve keeps the extremes of each stretch, which is this many times shorter than all before it.
const FINENESS: usize = 20;

/// The error at some epochs of training, to four digits.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Curve {
    /// Pairs of an epoch and the error on the training rows, from the start to the last epoch.
    pub training: Vec<(usize, f64)>,
    /// The same on the rows that said when to stop, if any did.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub validation: Vec<(usize, f64)>,
}

impl Curve {
    /// The curve of a run, unless it had no epochs.
    pub fn of(history: &[Epoch]) -> Option<Self> {
        let series = |loss: fn(&Epoch) -> Option<f64>| {
            let point = |own: &Epoch| Some((own.index, loss(own).filter(|own| own.abs() < 1e300)?));
            thinned(&history.iter().filter_map(point).collect::<Vec<_>>())
        };
        let (training, validation) = (series(|own| Some(own.loss)), series(|own| own.validation));
        (history.len() > 1).then_some(Self { training, validation })
    }
}

fn thinned(points: &[(usize, f64)]) -> Vec<(usize, f64)> {
    let by_height = |a: &&(usize, f64), b: &&(usize, f64)| a.1.total_cmp(&b.1);
    let mut rest = points;
    let stretches = std::iter::from_fn(|| {
        let length = ((points.len() - rest.len()) / FINENESS).max(1).min(rest.len());
        rest.split_off(..length).filter(|own| !own.is_empty())
    });
    let extremes =
        stretches.flat_map(|own| [own.iter().min_by(by_height), own.iter().max_by(by_height)]);
    let mut kept: Vec<_> =
        extremes.chain([points.first(), points.last()]).flatten().copied().collect();
    kept.sort_by_key(|own| own.0);
    kept.dedup();
    kept.into_iter()
        .map(|(epoch, loss)| (epoch, rounded(loss, 4).parse().unwrap_or(loss)))
        .collect()
}

impl Model {
    /// What its training made small, such as "mean squared error".
    pub fn loss_in_words(&self) -> &'static str {
        let gives_shares = self.target.task() == Task::Classify
            && matches!(self.output_activation(), Activation::Logistic | Activation::Softmax);
        match (self.origin.model.parse(), self.recorded(Setting::Loss)) {
            (Ok(ModelKind::Perceptron), _) if self.target.width() > 1 => "share of outputs wrong",
            (Ok(ModelKind::Perceptron | ModelKind::Lvq), _) => "share of rows wrong",
            (_, Some(LossName::CrossEntropy)) => "cross-entropy",
            (_, None) if gives_shares => "cross-entropy",
            _ => "mean squared error",
        }
    }
}
