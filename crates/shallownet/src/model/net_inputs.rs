//! What a classifier's output neurons see, before their activation.

use std::iter::zip;
use std::sync::Arc;

use shallownet_core::Rows;

use super::float::{Float, update};
use super::member::{advance, initial_state};
use super::{Member, Model};
use crate::error::check_size;
use crate::{Error, ModelKind, Task};

impl Model {
    /// As [`Model::outputs`], but the last layer's net inputs. The automatic model has none of its
    /// own, so it gives those from which its probabilities would follow: their logarithms, or for a
    /// lone output its log-odds. They are shifted so that zero is the [`Model::threshold`].
    ///
    /// Prototypes give each class's greatest bias minus distance. They, and radial networks that
    /// choose, give the second of two classes' lead. Other networks that are not dense give their
    /// outputs, less ½ where those stand for yes or no.
    pub fn net_inputs(&self, features: Rows) -> Result<Vec<f64>, Error> {
        check_size("columns", self.features(), features.width())?;
        let mut nets = vec![0.0; features.len() * self.target.width()];
        let mut state = initial_state(&self.members);
        NetInputs::new(self).write(self, features, &mut state, &mut nets).map(|()| nets)
    }
}

/// Where a model's net inputs come from.
#[derive(Debug, Clone)]
pub(super) enum NetInputs {
    /// Its networks without their last activation. Made once, they are not packed again for each
    /// block of rows.
    Linear(Arc<[Member]>),
    Outputs,
}

impl NetInputs {
    pub(super) fn new(model: &Model) -> Self {
        let is_blend = model.members.len() > 1 || model.origin.model == ModelKind::Auto.name();
        if is_blend && model.gives_probabilities() || model.decision.threshold.is_some() {
            return Self::Outputs;
        }
        model
            .members
            .iter()
            .map(Member::linear)
            .collect::<Option<_>>()
            .map_or(Self::Outputs, Self::Linear)
    }

    /// `model` is the one that it was made from.
    pub(super) fn write<T: Float>(
        &self,
        model: &Model,
        features: Rows,
        state: &mut [f64],
        nets: &mut [T],
    ) -> Result<(), Error> {
        if let Self::Linear(members) = self {
            return advance(members, features, state, nets);
        } else if let [only] = &model.members[..]
            && only.body.chooses()
        {
            let scaled =
                only.input_scaling().scaled(features, &Vec::from_iter(0..features.len()), |z| z);
            let mut scores = only.body.class_scores(Rows::new(&scaled, features.width())?)?;
            if scores.len() > nets.len() {
                scores = scores.chunks(2).map(|pair| pair[1] - pair[0]).collect();
            }
            zip(nets, scores).for_each(|(to, score)| *to = T::of(score));
            return Ok(());
        }
        advance(&model.members, features, state, nets)?;
        let compete = model.target.classes().is_some() && model.target.width() > 1;
        if model.gives_probabilities() {
            let logit = |share: f64| {
                let share = share.clamp(f64::MIN_POSITIVE, 1.0);
                if compete {
                    share.ln()
                } else {
                    (share / (1.0 - share).max(f64::EPSILON / 4.0)).ln()
                }
            };
            let zero = model.decision.threshold.map_or(0.0, logit);
            update(nets, 0.., |share, _| logit(share) - zero);
        } else if model.target.task() == Task::Classify && !compete {
            update(nets, 0.., |score, _| score - 0.5);
        }
        Ok(())
    }
}
