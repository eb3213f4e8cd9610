//! One network of a model, with the scaling that it was trained under.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use shallownet_core::{Activation, Evaluator, Layer, Network, Precision, Rows};

use super::float::{Float, update};
use super::operations::{Computation, Operation, Operator};
use super::{Bounds, Scaling, lowering};
use crate::{Error, Snapshot};

/// A network that takes unscaled features and gives outputs in the targets' own units.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Member {
    /// Its weight in the model's mean. The members' shares sum to 1.
    pub(super) share: f64,
    inputs: Scaling,
    outputs: Scaling,
    network: Network,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) logarithm: Option<Vec<Logarithm>>,
    /// Its training so far, until the fit that made it takes that away.
    #[serde(skip)]
    pub(crate) past: Vec<Snapshot>,
    #[serde(skip)]
    ready: OnceLock<Ready>,
}

/// How a target was learnt as ln(target + `offset`). A scaled output v then stands for
/// exp(min(v, `ceiling`)) − `offset`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Logarithm {
    /// What lifts a target of zero.
    pub offset: f64,
    /// What keeps a row far from the training rows from growing without end.
    pub ceiling: f64,
}

impl Logarithm {
    /// What is learnt for one output's `value`.
    pub(crate) fn of(all: Option<&[Self]>, output: usize, value: f64) -> f64 {
        all.map_or(value, |all| (value + all[output].offset).ln())
    }

    pub(super) fn undo(self, value: f64) -> f64 {
        value.min(self.ceiling).exp() - self.offset
    }
}

/// What prediction works out once.
#[derive(Debug)]
struct Ready {
    evaluator: Evaluator,
    scales_inputs: bool,
    scales_outputs: bool,
}

impl Clone for Member {
    fn clone(&self) -> Self {
        self.with_network(self.network.clone())
    }
}

impl PartialEq for Member {
    fn eq(&self, other: &Self) -> bool {
        (self.share, &self.inputs, &self.outputs, &self.network, &self.logarithm)
            == (other.share, &other.inputs, &other.outputs, &other.network, &other.logarithm)
    }
}

impl Member {
    pub(crate) fn new(inputs: Scaling, network: Network, outputs: Scaling) -> Self {
        let (past, ready) = (Vec::new(), OnceLock::new());
        Self { share: 1.0, inputs, outputs, network, logarithm: None, past, ready }
    }

    pub(crate) fn with_network(&self, network: Network) -> Self {
        Self {
            share: self.share,
            logarithm: self.logarithm.clone(),
            past: self.past.clone(),
            ..Self::new(self.inputs.clone(), network, self.outputs.clone())
        }
    }

    /// The network alone, with other weights.
    pub(crate) fn with_weights(&self, weights: &[f64]) -> Result<Self, Error> {
        let network = Network::new(self.network.layout().clone(), weights.to_vec())?;
        Ok(self.with_network(network).with_share(1.0))
    }

    pub(crate) fn with_output_scaling(self, outputs: Scaling) -> Self {
        Self { outputs, ready: OnceLock::new(), ..self }
    }

    /// Its network, if that is of the kind whose training can be resumed.
    pub(crate) fn dense(&self) -> Option<&Network> {
        Some(&self.network)
    }

    pub(crate) fn shape(&self) -> Vec<Layer> {
        self.network.layout().layers.clone()
    }

    pub(crate) fn parameters(&self) -> usize {
        self.network.weights().len()
    }

    pub(crate) fn with_share(self, share: f64) -> Self {
        Self { share, ..self }
    }

    /// A copy whose logits, or whose outputs if it learnt their logarithms, are multiplied by
    /// `factors`. One factor serves all logits.
    pub(crate) fn calibrated(&self, factors: &[f64]) -> Self {
        let mut copy = self.clone();
        if self.logarithm.is_some() {
            copy.outputs.centre.iter_mut().zip(factors).for_each(|(own, by)| *own += by.ln());
        } else if let &[factor] = factors {
            copy.network.scale_output_layer(factor);
        }
        copy
    }

    /// How features become the network's inputs.
    pub(crate) fn input_scaling(&self) -> &Scaling {
        &self.inputs
    }

    /// The network's output y stands for y × spread + centre.
    pub(crate) fn output_scaling(&self) -> &Scaling {
        &self.outputs
    }

    /// For each output, if the network learnt the logarithms of its targets.
    pub(crate) fn logarithm(&self) -> Option<&[Logarithm]> {
        self.logarithm.as_deref()
    }

    /// The network.
    pub(crate) fn network(&self) -> &Network {
        &self.network
    }

    pub(super) fn computation(&self) -> Computation {
        use {
            Operation::Elementwise,
            Operator::{Add, Multiply},
        };
        let mut operations = vec![Operation::Scale(self.inputs.clone())];
        operations.extend(lowering::dense(&self.network));
        operations.push(Elementwise(Multiply, self.outputs.spread.clone()));
        operations.push(Elementwise(Add, self.outputs.centre.clone()));
        if let Some(all) = &self.logarithm {
            // With the ceiling taken out, no power exceeds 1, whatever the precision.
            let each = |part: fn(&Logarithm) -> f64| all.iter().map(part).collect();
            operations.extend([
                Elementwise(Add, each(|own| -own.ceiling)),
                Operation::Clamp(vec![Bounds { lower: None, upper: Some(0.0) }; all.len()]),
                Operation::Exponential,
                Elementwise(Multiply, each(|own| own.ceiling.exp())),
                Elementwise(Add, each(|own| -own.offset)),
            ]);
        }
        Computation { share: self.share, precision: self.network.precision(), operations }
    }

    fn ready(&self) -> &Ready {
        self.ready.get_or_init(|| Ready {
            evaluator: Evaluator::new(&self.network),
            scales_inputs: !self.inputs.is_identity(),
            scales_outputs: !self.outputs.is_identity(),
        })
    }

    /// Writes its outputs, row after row.
    fn write_outputs<T: Float>(&self, features: Rows, outputs: &mut [T]) -> Result<(), Error> {
        self.feed(features, outputs)?;
        if self.ready().scales_outputs {
            for line in outputs.chunks_exact_mut(self.outputs.centre.len()) {
                let scales = self.outputs.spread.iter().zip(&self.outputs.centre);
                update(line, scales, |own, (spread, centre)| own * spread + centre);
            }
        }
        let logarithms = self.logarithm.iter().flatten().cycle();
        update(outputs, logarithms, |own, logarithm| logarithm.undo(own));
        Ok(())
    }

    /// Scales the features, and writes the network's outputs for them.
    fn feed<T: Float>(&self, features: Rows, outputs: &mut [T]) -> Result<(), Error> {
        let (width, count) = (features.width(), self.outputs.centre.len());
        let Ready { evaluator, scales_inputs, .. } = self.ready();
        // A wild input must not overflow single precision on its way through the layers.
        let bound = if self.network.precision() == Precision::Single { 1e15 } else { 1e200 };
        if !scales_inputs && features.all_within(bound) {
            return Ok(T::evaluate(evaluator, features, outputs)?);
        }
        let block = ((1 << 16) / width).clamp(1, 480).min(features.len().max(1));
        let mut scaled = vec![0.0; block * width];
        for (index, outputs) in outputs.chunks_mut(block * count).enumerate() {
            let scaled = &mut scaled[..outputs.len() / count * width];
            for (row, line) in scaled.chunks_exact_mut(width).enumerate() {
                features.read(index * block + row, line);
                self.inputs.apply(line);
            }
            scaled.iter_mut().for_each(|value| *value = value.clamp(-bound, bound));
            T::evaluate(evaluator, Rows::new(scaled, width)?, outputs)?;
        }
        Ok(())
    }

    pub(super) fn is_consistent(&self, features: usize, outputs: usize) -> bool {
        let layout = self.network.layout();
        (layout.inputs, layout.outputs()) == (features, outputs)
            && self.inputs.is_consistent(features)
            && self.outputs.is_consistent(outputs)
            && (0.0..=1.0).contains(&self.share)
            && self.logarithm.as_ref().is_none_or(|all| {
                all.len() == outputs
                    && layout.output_activation() == Activation::Linear
                    && all.iter().all(|own| own.ceiling.abs() < 700.0)
            })
    }
}

/// The members' weighted mean for each row of `features`.
pub(crate) fn mean_outputs(members: &[Member], features: Rows) -> Result<Vec<f64>, Error> {
    let count = members.first().map_or(0, |member| member.outputs.centre.len());
    let mut outputs = vec![0.0; features.len() * count];
    write_mean_outputs(members, features, &mut outputs)?;
    Ok(outputs)
}

/// As `mean_outputs`, into `outputs`, which must be of that size.
pub(crate) fn write_mean_outputs<T: Float>(
    members: &[Member],
    features: Rows,
    outputs: &mut [T],
) -> Result<(), Error> {
    if let [only] = members
        && only.share == 1.0
    {
        return only.write_outputs(features, outputs);
    }
    let mut own = vec![0.0; outputs.len()];
    outputs.fill(T::of(0.0));
    for member in members {
        member.write_outputs(features, &mut own)?;
        update(outputs, &own, |sum, own: &f64| sum + member.share * own);
    }
    Ok(())
}
