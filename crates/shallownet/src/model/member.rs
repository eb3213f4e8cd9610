//! One network of a model, with the scaling that it was trained under.

use std::iter::zip;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use shallownet_core::{Activation, Evaluator, Layer, Network, Precision, Rows, vectorised};

use super::float::{Float, update};
use super::operations::Computation;
use super::operations::Operation::{self, Elementwise};
use super::operations::Operator::{Add, Multiply};
use super::{Body, Bounds, Scaling, lowering};
use crate::{Error, Snapshot};

/// A network that takes unscaled features and gives outputs in the targets' own units.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub(crate) struct Member {
    /// Its weight in the model's mean. The members' shares sum to 1.
    pub(crate) share: f64,
    inputs: Scaling,
    outputs: Scaling,
    pub(super) body: Body,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) logarithm: Option<Vec<Logarithm>>,
    /// Its training so far, until the fit that made it takes that away.
    #[serde(skip)]
    pub(crate) past: Vec<Snapshot>,
    #[serde(skip)]
    ready: Cache,
}

/// A member in a file of any format, or in a saved learner.
#[derive(Deserialize)]
struct Stored {
    share: f64,
    inputs: Scaling,
    outputs: Scaling,
    body: Option<Body>,
    /// Before format 3 every body was dense, and stood here with no tag.
    network: Option<Network>,
    logarithm: Option<Vec<Logarithm>>,
}

impl TryFrom<Stored> for Member {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        let Stored { share, inputs, outputs, body, network, logarithm } = stored;
        let body = body.xor(network.map(Body::Dense)).ok_or("a member needs just one body")?;
        Ok(Self { share, logarithm, ..Self::new(inputs, body, outputs) })
    }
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
    /// For a dense body.
    evaluator: Option<Evaluator>,
    scales_inputs: bool,
    scales_outputs: bool,
}

/// It is no part of a member's value, and a copy works it out afresh.
#[derive(Debug, Default)]
struct Cache(OnceLock<Ready>);

impl Clone for Cache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for Cache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Member {
    pub(crate) fn new(inputs: Scaling, body: impl Into<Body>, outputs: Scaling) -> Self {
        let (body, past, ready) = (body.into(), Vec::new(), Cache::default());
        Self { share: 1.0, inputs, outputs, body, logarithm: None, past, ready }
    }

    /// The dense network alone, with other weights.
    pub(crate) fn with_weights(&self, weights: &[f64]) -> Result<Self, Error> {
        let foreign = || Error::Setting("the snapshot is not of this model".into());
        let layout = self.dense().ok_or_else(foreign)?.layout().clone();
        Ok(Self {
            share: 1.0,
            body: Network::new(layout, weights.to_vec())?.into(),
            ..self.clone()
        })
    }

    /// A copy without its last activation, if it is dense.
    pub(super) fn linear(&self) -> Option<Self> {
        let mut copy = self.clone();
        let Body::Dense(network) = &mut copy.body else { return None };
        network.set_output_activation(Activation::Linear);
        Some(copy)
    }

    pub(crate) fn with_output_scaling(self, outputs: Scaling) -> Self {
        Self { outputs, ready: Cache::default(), ..self }
    }

    /// Its network, if that is of the kind whose training can be resumed.
    pub(crate) fn dense(&self) -> Option<&Network> {
        if let Body::Dense(network) = &self.body { Some(network) } else { None }
    }

    pub(crate) fn shape(&self) -> Vec<Layer> {
        self.body.shape()
    }

    pub(crate) fn parameters(&self) -> usize {
        self.body.weights().len() - self.dense().map_or(0, |network| network.absent().len())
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
        } else if let (&[factor], Body::Dense(network)) = (factors, &mut copy.body) {
            network.scale_output_layer(factor);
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

    pub(super) fn computation(&self) -> Computation {
        let state = self.body.initial_state().to_vec();
        let mut operations = vec![Operation::Scale(self.inputs.clone())];
        operations.extend(lowering::lower(&self.body, self.outputs.centre.len()));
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
        Computation { share: self.share, precision: self.body.precision(), operations, state }
    }

    fn ready(&self) -> &Ready {
        self.ready.0.get_or_init(|| Ready {
            evaluator: self.dense().map(Evaluator::new),
            scales_inputs: !self.inputs.is_identity(),
            scales_outputs: !self.outputs.is_identity(),
        })
    }

    /// Writes its outputs, row after row.
    fn write_outputs<T: Float>(
        &self,
        features: Rows,
        state: &mut [f64],
        outputs: &mut [T],
    ) -> Result<(), Error> {
        self.feed(features, state, outputs)?;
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
    fn feed<T: Float>(
        &self,
        features: Rows,
        state: &mut [f64],
        outputs: &mut [T],
    ) -> Result<(), Error> {
        let (width, count) = (features.width(), self.outputs.centre.len());
        let Ready { evaluator, scales_inputs, .. } = self.ready();
        let mut evaluate = |inputs: Rows, outputs: &mut [T]| {
            if let Some(evaluator) = evaluator {
                return T::evaluate(evaluator, inputs, outputs);
            }
            // Where two outputs stand for one, the second is taken.
            let (all, each) = (self.body.predict(inputs, state)?, self.body.size()[1] / count);
            zip(outputs, all.chunks(each)).for_each(|(to, own)| *to = T::of(own[each - 1]));
            Ok(())
        };
        // A wild input must not overflow single precision on its way through the layers.
        let bound = if self.body.precision() == Precision::Single { 1e15 } else { 1e200 };
        if !scales_inputs && features.all_within(bound) {
            return Ok(evaluate(features, outputs)?);
        }
        let block = ((1 << 16) / width).clamp(1, 480).min(features.len().max(1));
        let mut scaled = vec![0.0; block * width];
        for (index, outputs) in outputs.chunks_mut(block * count).enumerate() {
            let scaled = &mut scaled[..outputs.len() / count * width];
            vectorised(
                #[inline(always)]
                || {
                    let first = index * block;
                    features.slice(first..first + scaled.len() / width).read_all(scaled);
                    self.inputs.apply(scaled);
                    for value in &mut *scaled {
                        *value = value.clamp(-bound, bound);
                    }
                },
            );
            evaluate(Rows::new(scaled, width)?, outputs)?;
        }
        Ok(())
    }

    pub(super) fn is_consistent(&self, features: usize, outputs: usize) -> bool {
        self.body.is_consistent(features, outputs)
            && self.inputs.is_consistent(features)
            && self.outputs.is_consistent(outputs)
            && (0.0..=1.0).contains(&self.share)
            && self.logarithm.as_ref().is_none_or(|all| {
                all.len() == outputs
                    && self.body.output_activation() == Activation::Linear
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
    advance(members, features, &mut initial_state(members), outputs)
}

/// What the members remember before the first row, one after another.
pub(crate) fn initial_state(members: &[Member]) -> Vec<f64> {
    members.iter().flat_map(|member| member.body.initial_state()).copied().collect()
}

/// As `write_mean_outputs`, but from `state`, which is left ready for the rows that follow.
pub(crate) fn advance<T: Float>(
    members: &[Member],
    features: Rows,
    mut state: &mut [f64],
    outputs: &mut [T],
) -> Result<(), Error> {
    if let [only] = members
        && only.share == 1.0
    {
        return only.write_outputs(features, state, outputs);
    }
    let mut own = vec![0.0; outputs.len()];
    outputs.fill(T::of(0.0));
    for member in members {
        let memory;
        (memory, state) = state.split_at_mut(member.body.initial_state().len());
        member.write_outputs(features, memory, &mut own)?;
        update(outputs, &own, |sum, own: &f64| sum + member.share * own);
    }
    Ok(())
}
