//! The steps of training, as the books set them out. They are in the numbers that the network sees,
//! which are the table's own unless it is scaled.

use std::iter::zip;

use serde::Serialize;
use shallownet_core::{Dataset, Loss, Network, Rows, Sample};

use crate::Error;

/// One entry of a trace. It serialises as in the command's JSON.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Step {
    /// A single layer's rule has seen a row.
    Row(RowStep),
    /// A network has been trained for an epoch.
    Epoch(EpochStep),
}

/// A line of the table that one fills in for a perceptron or an ADALINE.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RowStep {
    /// Counted from 1.
    pub epoch: usize,
    /// Counted from 1 in the table.
    pub row: usize,
    /// The row's inputs.
    pub input: Vec<f64>,
    /// Each neuron's net input, before any change.
    pub net: Vec<f64>,
    /// Each neuron's output, before any change.
    pub output: Vec<f64>,
    /// Each neuron's target minus its output.
    pub error: Vec<f64>,
    /// Each neuron's weights afterwards.
    pub weights: Vec<Vec<f64>>,
    /// Each neuron's bias afterwards.
    pub bias: Vec<f64>,
    /// The corrections so far, where the [convergence theorem](crate::Convergence) applies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corrections: Option<usize>,
    /// After one of them, [`crate::Cosine::cosine`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cosine: Option<f64>,
    /// After one of them, [`crate::Cosine::least`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub least_cosine: Option<f64>,
}

/// The state of a network after some epochs.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EpochStep {
    /// How many are done.
    pub epoch: usize,
    /// The loss on the training rows.
    pub loss: f64,
    /// The loss on the rows that say when to stop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub validation: Option<f64>,
    /// Each unit's weights and then its bias, if the network is small.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub weights: Vec<Vec<f64>>,
    /// The working of the epoch's changes, for the first epochs of a small network.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub updates: Vec<Update>,
}

/// One change of the weights, worked out.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Update {
    /// The rows that it was learnt from.
    pub rows: Vec<WorkedRow>,
    /// Every link and bias that is not absent.
    pub links: Vec<Link>,
}

/// One row going forward, and its errors coming back.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WorkedRow {
    /// Counted from 1 in the table.
    pub row: usize,
    /// Its inputs.
    pub input: Vec<f64>,
    /// From the first hidden unit to the last output.
    pub units: Vec<Unit>,
}

/// One unit's numbers for one row.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Unit {
    /// Its name.
    pub unit: String,
    /// Its weighted sum, with its bias.
    pub net: f64,
    /// What its activation makes of that.
    pub output: f64,
    /// What an output should have been.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<f64>,
    /// The target minus the output, or for a hidden unit Σ weight × δ over the units that it feeds.
    pub error: f64,
    /// δ: minus the derivative of the row's loss by the net input.
    pub delta: f64,
}

/// One weight in one change.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Link {
    /// An input, a unit, or `bias`.
    pub from: String,
    /// A unit.
    pub to: String,
    /// Before the change.
    pub weight: f64,
    /// The loss's derivative by it: the rows' mean of −δ × what it carries, and any decay's part.
    pub gradient: f64,
    /// After the change.
    pub new: f64,
}

impl Step {
    /// About how many numbers it holds.
    pub(super) fn size(&self) -> usize {
        match self {
            Self::Row(own) => (own.input.len() + 4) * (own.net.len() + 1),
            Self::Epoch(own) => 10 + own.weights.iter().map(Vec::len).sum::<usize>(),
        }
    }
}

impl RowStep {
    pub(super) fn of(sample: &Sample, row: usize) -> Self {
        let neurons =
            sample.weights.chunks(sample.inputs.len() + 1).filter_map(<[f64]>::split_last);
        let (bias, weights) = neurons.map(|(bias, weights)| (*bias, weights.to_vec())).unzip();
        Self {
            epoch: sample.epoch,
            row,
            input: sample.inputs.to_vec(),
            net: sample.nets.to_vec(),
            output: sample.outputs.to_vec(),
            error: sample.errors.to_vec(),
            weights,
            bias,
            corrections: None,
            cosine: None,
            least_cosine: None,
        }
    }
}

/// What working out a change needs, besides its rows.
pub(super) struct Workbook {
    /// The network before the change.
    pub network: Network,
    pub loss: Loss,
    pub decay: f64,
    /// The features' names, and then each layer's units'.
    pub names: Vec<Vec<String>>,
}

impl Workbook {
    /// The change to the weights `after`, from `rows` of `data`, each with its number in the table.
    pub(super) fn update(
        &mut self,
        data: Dataset,
        rows: &[(usize, usize)],
        after: &[f64],
    ) -> Result<Update, Error> {
        let mut gradient = vec![0.0; after.len()];
        let share = |at: usize| data.row_weights.map_or(1.0, |all| all[at]) / rows.len() as f64;
        let worked =
            rows.iter().map(|&(at, row)| self.work(data, at, row, share(at), &mut gradient));
        let rows = worked.collect::<Result<_, _>>()?;

        let (mut links, before) = (Vec::new(), self.network.weights());
        for (span, names) in zip(self.network.layout().spans(), self.names.windows(2)) {
            for (place, at) in span.weights.enumerate() {
                let (from, to) =
                    (names[0].get(place % (span.inputs + 1)), place / (span.inputs + 1));
                let decay = from.map_or(0.0, |_| 2.0 * self.decay * before[at]);
                links.extend((!self.network.absent().contains(&at)).then(|| Link {
                    from: from.map_or("bias", |name| name).to_owned(),
                    to: names[1][to].clone(),
                    weight: before[at],
                    gradient: gradient[at] + decay,
                    new: after[at],
                }));
            }
        }
        let mut next = Network::new(self.network.layout().clone(), after.to_vec())?;
        next.cut(self.network.absent().iter().copied())?;
        self.network = next;
        Ok(Update { rows, links })
    }

    /// Works the row `at` of `data`, and adds its `share` to `gradient`.
    fn work(
        &self,
        data: Dataset,
        at: usize,
        row: usize,
        share: f64,
        gradient: &mut [f64],
    ) -> Result<WorkedRow, Error> {
        let (network, layout) = (&self.network, self.network.layout());
        let input = Vec::from_iter((0..layout.inputs).map(|own| data.inputs.get(at, own)));
        let targets = Vec::from_iter((0..layout.outputs()).map(|own| data.targets.get(at, own)));
        let alone =
            Dataset::new(Rows::new(&input, input.len())?, Rows::new(&targets, targets.len())?);
        let (layers, deltas) =
            (network.layer_values(alone.inputs)?, network.deltas(self.loss, alone)?);

        let mut units: Vec<Unit> = Vec::new();
        for (layer, span) in layout.spans().enumerate() {
            let feed = if layer == 0 { &input } else { &layers[layer - 1].outputs };
            let (first, values) = (units.len(), &layers[layer]);
            for (unit, (weights, _)) in network.neurons(&span).enumerate() {
                let delta = deltas[first + unit];
                let own = &mut gradient[span.weights.start + unit * (span.inputs + 1)..];
                zip(own, feed.iter().chain([&1.0])).for_each(|(sum, x)| *sum -= share * delta * x);
                if layer > 0 {
                    let feeders = &mut units[first - span.inputs..];
                    zip(feeders, weights).for_each(|(own, weight)| own.error += weight * delta);
                }
                let (net, output) = (values.nets[unit], values.outputs[unit]);
                let target = (layer + 1 == layers.len()).then(|| targets[unit]);
                let (unit, error) =
                    (self.names[layer + 1][unit].clone(), target.map_or(0.0, |own| own - output));
                units.push(Unit { unit, net, output, target, error, delta });
            }
        }
        Ok(WorkedRow { row, input, units })
    }
}
