//! What happens inside a network, for those who follow it on paper. The numbers come from the
//! passes that predict and train, so they cannot differ from those.

use super::{Layer, Layout, Network};
use crate::kernels::Isa;
use crate::objectives::{DenseLoss, Examples, UnpenalisedLoss};
use crate::pass::Plan;
use crate::{Activation, Context, Dataset, Error, Loss, Rows};

/// One layer's values, row after row.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct LayerValues {
    /// Each unit's weighted sum, with its bias.
    pub nets: Vec<f64>,
    /// What its activation makes of that.
    pub outputs: Vec<f64>,
}

impl Network {
    /// The values of each layer, from the first hidden one to the output.
    pub fn layer_values(&self, inputs: Rows) -> Result<Vec<LayerValues>, Error> {
        let mut layers: Vec<LayerValues> = Vec::new();
        for span in self.layout.spans() {
            let (feed, embedding, first) = match layers.last() {
                Some(last) => (Rows::new(&last.outputs, span.inputs)?, None, span.weights.start),
                None => (inputs, self.layout.embedding.clone(), 0),
            };
            let layer = vec![Layer { units: span.units, activation: span.activation }];
            let layout = Layout { inputs: feed.width(), embedding, layers: layer, ..self.layout };
            let mut alone = Self::new(layout, self.weights[first..span.weights.end].to_vec())?;
            alone.precision = self.precision;
            let outputs = alone.predict(feed)?;
            alone.set_output_activation(Activation::Linear);
            let mut nets = alone.predict(feed)?;
            for (net, slack) in nets.iter_mut().zip(self.tie_slack(&span).iter().cycle()) {
                *net = if net.abs() <= slack.abs() { 0.0 } else { *net };
            }
            layers.push(LayerValues { nets, outputs });
        }
        Ok(layers)
    }

    /// Each unit's δ for one row, layer after layer: minus the derivative of that row's `loss` by
    /// the unit's net input, which is the same as by its bias.
    pub fn deltas(&self, loss: Loss, row: Dataset) -> Result<Vec<f64>, Error> {
        row.check(&self.layout)?;
        let mut gradient = vec![0.0; self.weights.len()];
        let plan = Plan::new::<f64>(&self.layout, Isa::best());
        DenseLoss::<f64>::new(plan, loss, Examples::Borrowed(row), Context::default())
            .gradient(&self.weights, &mut gradient)?;
        Ok(self.layout.biases().map(|bias| 0.0 - gradient[bias]).collect())
    }
}
