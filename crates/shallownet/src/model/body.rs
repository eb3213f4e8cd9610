//! The kinds of network that a model can hold.

use serde::{Deserialize, Serialize};
use shallownet_core::dynamics::StateSpace;
use shallownet_core::graph::{GraphLayer, LayerGraph};
use shallownet_core::{
    Activation, Error, Layer, Network, Precision, Prototypes, RadialNetwork, RadialOutput, Rows,
};

/// A network of any kind.
///
/// A target of two classes has one output. Prototypes and radial networks that choose between two
/// classes suit it too: their second output stands for it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Body {
    /// A chain of fully connected layers.
    Dense(Network),
    /// Layers linked in any way. If any link has a delay, rows are taken as steps in time.
    Graph {
        /// The layers.
        graph: LayerGraph,
        /// What its delay lines hold before the first row, as [`LayerGraph::predict`] takes it.
        initial_state: Vec<f64>,
    },
    /// A network whose state is corrected by measurements of its outputs.
    StateSpace {
        /// The network.
        network: StateSpace,
        /// How many numbers a row has. The network's inputs come first.
        features: usize,
        /// The places of each output's measurement, and of the number that is 1 if there is none.
        readings: Vec<[usize; 2]>,
        /// Its memory before the first row.
        initial_state: Vec<f64>,
    },
    /// A radial basis network.
    Radial(RadialNetwork),
    /// Points that each stand for a class.
    Prototypes(Prototypes),
}

impl From<Network> for Body {
    fn from(network: Network) -> Self {
        Self::Dense(network)
    }
}

impl From<LayerGraph> for Body {
    /// It starts at rest.
    fn from(graph: LayerGraph) -> Self {
        Self::Graph { initial_state: vec![0.0; graph.depth() * graph.width()], graph }
    }
}

impl From<RadialNetwork> for Body {
    fn from(network: RadialNetwork) -> Self {
        Self::Radial(network)
    }
}

impl From<Prototypes> for Body {
    fn from(prototypes: Prototypes) -> Self {
        Self::Prototypes(prototypes)
    }
}

impl Body {
    /// The numbers of its inputs and its outputs.
    pub(super) fn size(&self) -> [usize; 2] {
        match self {
            Self::Dense(network) => [network.layout().inputs, network.layout().outputs()],
            Self::Graph { graph, .. } => [graph.inputs(), graph.outputs()],
            Self::StateSpace { features, readings, .. } => [*features, readings.len()],
            Self::Radial(network) => [network.inputs(), network.outputs()],
            Self::Prototypes(prototypes) => [prototypes.inputs(), prototypes.outputs()],
        }
    }

    pub(super) fn weights(&self) -> &[f64] {
        match self {
            Self::Dense(network) => network.weights(),
            Self::Graph { graph, .. } => graph.weights(),
            Self::StateSpace { network, .. } => network.weights(),
            Self::Radial(network) => network.weights(),
            Self::Prototypes(prototypes) => prototypes.weights(),
        }
    }

    /// Its layers, in the order in which they are worked out.
    pub(super) fn shape(&self) -> Vec<Layer> {
        let layer = |units, activation| Layer { units, activation };
        let last = layer(self.size()[1], self.output_activation());
        match self {
            Self::Dense(network) => network.layout().layers.clone(),
            Self::Graph { graph, .. } => {
                let layers = graph.order().iter().map(|&at| &graph.layers()[at]);
                layers.map(|own| layer(own.units, own.activation)).collect()
            }
            Self::StateSpace { network, .. } => {
                vec![layer(network.shape().hidden, Activation::Tanh), last]
            }
            Self::Radial(network) => vec![layer(network.units().len(), Activation::Gaussian), last],
            Self::Prototypes(own) => vec![layer(own.units().len(), Activation::Compete), last],
        }
    }

    /// What its outputs come from. Those of several layers are no more than numbers.
    pub(crate) fn output_activation(&self) -> Activation {
        match self {
            Self::Dense(network) => network.layout().output_activation(),
            Self::Graph { graph, .. } => {
                let mut ends = graph.layers().iter().filter(|layer| layer.is_output);
                match (ends.next(), ends.next()) {
                    (Some(&GraphLayer { activation, .. }), None) => activation,
                    _ => Activation::Linear,
                }
            }
            Self::StateSpace { .. } => Activation::Linear,
            Self::Radial(network) if network.output() != RadialOutput::Classes => {
                Activation::Linear
            }
            Self::Radial(_) | Self::Prototypes(_) => Activation::Compete,
        }
    }

    pub(super) fn precision(&self) -> Precision {
        if let Self::Dense(network) = self { network.precision() } else { Precision::Double }
    }

    /// Nothing, unless it remembers earlier rows.
    pub(super) fn initial_state(&self) -> &[f64] {
        match self {
            Self::Graph { initial_state, .. } | Self::StateSpace { initial_state, .. } => {
                initial_state
            }
            _ => &[],
        }
    }

    /// Rows of scaled features as a state-space network takes them: so many `inputs`, and then each
    /// of the `readings`, with NaN for a gap.
    pub(crate) fn signals(readings: &[[usize; 2]], inputs: usize, features: Rows) -> Vec<f64> {
        let mut line = vec![0.0; features.width()];
        let mut rows = Vec::with_capacity(features.len() * (inputs + readings.len()));
        for row in 0..features.len() {
            features.read(row, &mut line);
            rows.extend_from_slice(&line[..inputs]);
            rows.extend(
                readings
                    .iter()
                    .map(|&[at, gap]| if line[gap] == 0.0 { line[at] } else { f64::NAN }),
            );
        }
        rows
    }

    /// Whether it is radial or of prototypes, and gives 1 for one class and 0 for the others.
    pub(super) fn chooses(&self) -> bool {
        matches!(self, Self::Radial(_) | Self::Prototypes(_))
            && self.output_activation() == Activation::Compete
    }

    /// What a body that [chooses](Self::chooses) takes the greatest of, for each row and class.
    pub(super) fn class_scores(&self, inputs: Rows) -> Result<Vec<f64>, Error> {
        let ([width, classes], weights) = (self.size(), self.weights().to_vec());
        let Self::Prototypes(prototypes) = self else {
            let linear = RadialNetwork::new(
                width,
                self.shape()[0].units,
                classes,
                RadialOutput::Linear,
                weights,
            )?;
            return Self::Radial(linear).predict(inputs, &mut []);
        };
        let mut scores = vec![f64::MIN; inputs.len() * classes];
        for (row, best) in scores.chunks_mut(classes).enumerate() {
            for ((point, bias), &class) in prototypes.units().zip(prototypes.classes()) {
                let squares = (0..width).map(|at| (point[at] - inputs.get(row, at)).powi(2));
                best[class] = best[class].max(bias - squares.sum::<f64>().sqrt());
            }
        }
        Ok(scores)
    }

    /// Its outputs, row after row. `state` is left ready for the rows that follow.
    pub(super) fn predict(&self, inputs: Rows, state: &mut [f64]) -> Result<Vec<f64>, Error> {
        let mut outputs = vec![0.0; inputs.len() * self.size()[1]];
        match self {
            Self::Dense(network) => return network.predict(inputs),
            Self::Graph { graph, .. } => graph.predict(inputs, state, &mut outputs)?,
            Self::StateSpace { network, readings, .. } => {
                return network.run(
                    &Self::signals(readings, network.shape().inputs, inputs),
                    state,
                    true,
                );
            }
            Self::Radial(network) => network.predict(inputs, &mut outputs)?,
            Self::Prototypes(prototypes) => prototypes.predict(inputs, &mut outputs)?,
        }
        Ok(outputs)
    }

    pub(super) fn is_consistent(&self, inputs: usize, outputs: usize) -> bool {
        let is_pair = outputs == 1 && self.chooses() && self.size() == [inputs, 2];
        let state = match self {
            Self::Graph { graph, .. } => graph.depth() * graph.width(),
            Self::StateSpace { network, readings, .. } => {
                let (shape, mut places) = (network.shape(), readings.iter().flatten());
                if shape.inputs > inputs
                    || shape.outputs != outputs
                    || places.any(|&at| at >= inputs)
                {
                    return false;
                }
                network.memory()
            }
            _ => 0,
        };
        (is_pair || self.size() == [inputs, outputs])
            && self.initial_state().len() == state
            && self.initial_state().iter().all(|signal| signal.is_finite())
    }
}
