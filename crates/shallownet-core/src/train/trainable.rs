//! What the driver needs of each kind of network.

use super::Context;
use crate::graph::{LayerGraph, SequenceSet};
use crate::kernels::Isa;
use crate::objectives::{DenseLoss, Examples, GraphLoss, PrototypeLoss, UnpenalisedLoss};
use crate::pass::Plan;
use crate::{Activation, Dataset, Error, Loss, Network, Points, Precision, Prototypes};

/// A kind of network that a [`super::Trainer`] takes.
#[allow(private_bounds, reason = "no other crate can add a kind")]
pub trait Trainable: Kind {
    /// What it learns from.
    type Data<'a>: Copy;
}

/// A network of any such kind.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum NetworkRef<'a> {
    /// A chain of layers.
    Dense(&'a Network),
    /// Layers linked in any way.
    Graph(&'a LayerGraph),
    /// A competitive layer.
    Prototypes(&'a Prototypes),
}

impl<'a> NetworkRef<'a> {
    /// Every weight and bias.
    pub fn weights(self) -> &'a [f64] {
        match self {
            Self::Dense(network) => network.weights(),
            Self::Graph(graph) => graph.weights(),
            Self::Prototypes(layer) => layer.weights(),
        }
    }

    /// The flat indices of the links that it lacks.
    pub(super) fn absent(self) -> &'a [usize] {
        match self {
            Self::Dense(network) => &network.held,
            Self::Graph(_) | Self::Prototypes(_) => &[],
        }
    }

    /// The flat indices of the weights on its links, and perhaps of the `biases`.
    pub(super) fn decaying(self, biases: bool) -> Vec<usize> {
        match self {
            Self::Dense(Network { layout, .. }) => {
                layout.links().chain(layout.biases().filter(|_| biases)).collect()
            }
            Self::Graph(graph) => {
                let mut indices = Vec::new();
                for node in &graph.layout.nodes {
                    let neurons = (0..node.signals.len()).map(|unit| node.neuron(unit));
                    indices.extend(
                        neurons.flat_map(|own| own.take(node.fan_in + usize::from(biases))),
                    );
                }
                indices
            }
            Self::Prototypes(_) => Vec::new(),
        }
    }
}

type Built<'a> = Result<Box<dyn UnpenalisedLoss<'a> + 'a>, Error>;

pub(crate) trait Kind {
    fn view(&self) -> NetworkRef<'_>;

    fn weights_mut(&mut self) -> &mut [f64];

    /// Readies it for a method that works in `precision`.
    fn prepare(&mut self, _loss: Loss, _precision: Precision) -> Result<(), Error> {
        Ok(())
    }

    /// Its `loss` on `data`, which this checks.
    fn loss_on<'a, 'd: 'a>(
        &self,
        loss: Loss,
        data: <Self as Trainable>::Data<'d>,
        context: Context<'a>,
    ) -> Built<'a>
    where
        Self: Trainable;
}

impl Trainable for Network {
    type Data<'a> = Dataset<'a>;
}

impl Kind for Network {
    fn view(&self) -> NetworkRef<'_> {
        NetworkRef::Dense(self)
    }

    fn weights_mut(&mut self) -> &mut [f64] {
        &mut self.weights
    }

    fn prepare(&mut self, loss: Loss, precision: Precision) -> Result<(), Error> {
        self.set_precision(precision);
        let output = self.layout.output_activation();
        loss.check(matches!(output, Activation::Logistic | Activation::Softmax))
    }

    fn loss_on<'a, 'd: 'a>(
        &self,
        loss: Loss,
        data: Dataset<'d>,
        context: Context<'a>,
    ) -> Built<'a> {
        let (data, isa) = (Dataset { inputs: data.inputs.measured(), ..data }, Isa::best());
        data.check(&self.layout)?;
        let (layout, rows) = (&self.layout, Examples::Borrowed(data));
        Ok(match self.precision {
            Precision::Single => {
                Box::new(DenseLoss::<f32>::new(Plan::new::<f32>(layout, isa), loss, rows, context))
            }
            Precision::Double => {
                Box::new(DenseLoss::<f64>::new(Plan::new::<f64>(layout, isa), loss, rows, context))
            }
        })
    }
}

impl Trainable for LayerGraph {
    type Data<'a> = SequenceSet<'a>;
}

impl Kind for LayerGraph {
    fn view(&self) -> NetworkRef<'_> {
        NetworkRef::Graph(self)
    }

    fn weights_mut(&mut self) -> &mut [f64] {
        &mut self.weights
    }

    fn loss_on<'a, 'd: 'a>(
        &self,
        loss: Loss,
        set: SequenceSet<'d>,
        context: Context<'a>,
    ) -> Built<'a> {
        Ok(Box::new(GraphLoss::new(self, loss, set, context)?))
    }
}

impl Trainable for Prototypes {
    type Data<'a> = Points<'a>;
}

impl Kind for Prototypes {
    fn view(&self) -> NetworkRef<'_> {
        NetworkRef::Prototypes(self)
    }

    fn weights_mut(&mut self) -> &mut [f64] {
        &mut self.weights
    }

    fn loss_on<'a, 'd: 'a>(&self, _: Loss, points: Points<'d>, context: Context<'a>) -> Built<'a> {
        Ok(Box::new(PrototypeLoss::new(self, points, context)?))
    }
}
