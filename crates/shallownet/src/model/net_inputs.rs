//! What a classifier's output neurons see, before their activation.

use shallownet_core::{Activation, Rows};

use super::Model;
use crate::{Error, ModelKind};

impl Model {
    /// As [`Model::outputs`], but the last layer's net inputs. The automatic model has none of its
    /// own, so it gives those from which its probabilities would follow: their logarithms, or for a
    /// lone output its log-odds.
    pub fn net_inputs(&self, features: Rows) -> Result<Vec<f64>, Error> {
        let is_blend = self.members.len() > 1 || self.origin.model == ModelKind::Auto.name();
        if !(is_blend && self.gives_probabilities()) {
            let linear = self.members.iter().map(|member| {
                let mut network = member.network().clone();
                network.set_output_activation(Activation::Linear);
                member.with_network(network)
            });
            self.check_features(features)?;
            return super::mean_outputs(&linear.collect::<Vec<_>>(), features);
        }
        let compete = self.target.classes().is_some() && self.target.width() > 1;
        let net_input = |share: f64| {
            let share = share.clamp(f64::MIN_POSITIVE, 1.0);
            if compete { share.ln() } else { (share / (1.0 - share).max(f64::EPSILON / 4.0)).ln() }
        };
        Ok(self.outputs(features)?.into_iter().map(net_input).collect())
    }
}
