//! What a classifier's output neurons see, before their activation.

use std::sync::Arc;

use shallownet_core::{Activation, Rows};

use super::float::{Float, update};
use super::{Member, Model, write_mean_outputs};
use crate::error::check_size;
use crate::{Error, ModelKind};

impl Model {
    /// As [`Model::outputs`], but the last layer's net inputs. The automatic model has none of its
    /// own, so it gives those from which its probabilities would follow: their logarithms, or for a
    /// lone output its log-odds. They are shifted so that zero is the [`Model::threshold`].
    pub fn net_inputs(&self, features: Rows) -> Result<Vec<f64>, Error> {
        check_size("columns", self.features(), features.width())?;
        let mut nets = vec![0.0; features.len() * self.target.width()];
        NetInputs::new(self).write(self, features, &mut nets).map(|()| nets)
    }
}

/// A model's networks without their last activation, unless its net inputs follow from its
/// probabilities. Made once, they are not packed again for each block of rows.
#[derive(Debug, Clone)]
pub(super) struct NetInputs(Option<Arc<[Member]>>);

impl NetInputs {
    pub(super) fn new(model: &Model) -> Self {
        let is_blend = model.members.len() > 1 || model.origin.model == ModelKind::Auto.name();
        let linear = model.members.iter().map(|member| {
            let mut network = member.network().clone();
            network.set_output_activation(Activation::Linear);
            member.with_network(network)
        });
        let follow = is_blend && model.gives_probabilities() || model.decision.threshold.is_some();
        Self((!follow).then(|| linear.collect()))
    }

    /// `model` is the one that it was made from.
    pub(super) fn write<T: Float>(
        &self,
        model: &Model,
        features: Rows,
        nets: &mut [T],
    ) -> Result<(), Error> {
        write_mean_outputs(self.0.as_deref().unwrap_or(&model.members), features, nets)?;
        if self.0.is_some() {
            return Ok(());
        }
        let compete = model.target.classes().is_some() && model.target.width() > 1;
        let net_input = |share: f64| {
            let share = share.clamp(f64::MIN_POSITIVE, 1.0);
            if compete { share.ln() } else { (share / (1.0 - share).max(f64::EPSILON / 4.0)).ln() }
        };
        let zero = model.decision.threshold.map_or(0.0, net_input);
        update(nets, 0.., |share, _| net_input(share) - zero);
        Ok(())
    }
}
