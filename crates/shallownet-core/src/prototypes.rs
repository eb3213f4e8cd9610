//! How prototypes learn (Kohonen, Self-Organizing Maps; Hagan et al., 16).

use std::f64::consts::E;

use crate::error::Range;
use crate::kernels::distance;
use crate::{Error, Prototypes, Rows, Seed};

/// How prototypes move.
#[derive(Debug, Clone, Copy)]
pub enum Rule<'a> {
    /// The winner moves towards the input.
    Kohonen {
        /// The share of the way that it moves.
        rate: f64,
        /// The rate at which each bias follows e / (its unit's share of the wins); 0 leaves them.
        conscience: f64,
    },
    /// The winner moves, and its neighbours half as far. Over the ordering steps the rate falls to
    /// the tuning rate and the neighbourhood from the whole map to 1; then the rate falls as 1/step.
    Map {
        /// Between each pair of units, on the map.
        distances: &'a [f64],
        /// The first rate.
        ordering_rate: f64,
        /// A step is one input.
        ordering_steps: usize,
        /// The rate after those steps.
        tuning_rate: f64,
        /// The neighbourhood after those steps.
        tuning_radius: f64,
    },
    /// Each epoch, a unit moves to the mean of the inputs won by it and, at half weight, by its
    /// neighbours. The neighbourhood shrinks to 1 over the ordering epochs, and then is empty.
    BatchMap {
        /// Between each pair of units, on the map.
        distances: &'a [f64],
        /// The first neighbourhood.
        radius: f64,
        /// How long it shrinks for.
        ordering_epochs: usize,
    },
    /// LVQ1: the winner moves towards an input of its own class, and away from any other.
    /// With a window, LVQ2.1: the two nearest move so, if just one is right and the input lies
    /// within the window about their boundary.
    Quantise {
        /// Each input's class.
        inputs: &'a [usize],
        /// The share of the way that a unit moves.
        rate: f64,
        /// From 0 to 1.
        window: Option<f64>,
    },
}

/// A layer in training.
#[derive(Debug, Clone)]
pub struct Competition<'a> {
    layer: Prototypes,
    inputs: Rows<'a>,
    rule: Rule<'a>,
    steps: usize,
}

impl<'a> Competition<'a> {
    /// Checks that the rule suits the layer and the inputs.
    pub fn new(layer: Prototypes, inputs: Rows<'a>, rule: Rule<'a>) -> Result<Self, Error> {
        let count = layer.classes().len();
        Error::check_size("inputs", layer.inputs(), inputs.width())?;
        if !inputs.all_finite() {
            return Err(Error::NotFinite("inputs"));
        }
        match rule {
            Rule::Kohonen { rate, conscience } => {
                Range::NotNegative.check("the rate", rate)?;
                Range::BelowOne.check("the conscience's rate", conscience)?;
            }
            Rule::Map { distances, .. } | Rule::BatchMap { distances, .. } => {
                Error::check_size("distances between units", count * count, distances.len())?;
            }
            Rule::Quantise { inputs: classes, rate, .. } => {
                Range::NotNegative.check("the rate", rate)?;
                Error::check_size("classes of inputs", inputs.len(), classes.len())?;
            }
        }
        Ok(Self { layer, inputs, rule, steps: 0 })
    }

    /// The layer as it stands.
    pub fn layer(&self) -> &Prototypes {
        &self.layer
    }

    /// The unit that wins each input.
    pub fn winners(&self) -> Vec<usize> {
        self.layer.winners(self.inputs).unwrap_or_default()
    }

    /// Learns from every input, in order or in a seed's. Returns the unit that won each.
    pub fn epoch(&mut self, shuffle: Option<Seed>) -> Vec<usize> {
        if let Rule::BatchMap { distances, radius, ordering_epochs } = self.rule {
            let left = 1.0 - self.steps as f64 / ordering_epochs as f64;
            let radius = if left > 0.0 { 1.0 + (radius - 1.0) * left } else { 0.0 };
            self.steps += 1;
            return self.move_to_means(distances, radius);
        }
        let mut order: Vec<usize> = (0..self.inputs.len()).collect();
        if let Some(seed) = shuffle {
            seed.random().shuffle(&mut order);
        }
        let (mut input, mut winners) = (vec![0.0; self.inputs.width()], vec![0; order.len()]);
        for row in order {
            self.inputs.read(row, &mut input);
            winners[row] = self.layer.winner(&input);
            self.learn(row, &input, winners[row]);
            self.steps += 1;
        }
        winners
    }

    fn learn(&mut self, row: usize, input: &[f64], winner: usize) {
        let count = self.layer.classes().len();
        match self.rule {
            Rule::Kohonen { rate, conscience } => {
                self.pull(winner, rate, input);
                let biases = self.layer.weights[input.len()..].iter_mut().step_by(input.len() + 1);
                for (unit, bias) in biases.enumerate().filter(|_| conscience > 0.0) {
                    let share = if *bias > 0.0 { E / *bias } else { 1.0 / count as f64 };
                    *bias = E / (share + conscience * (f64::from(unit == winner) - share));
                }
            }
            Rule::Map { distances, ordering_rate, ordering_steps, tuning_rate, tuning_radius } => {
                let done = self.steps as f64 / ordering_steps.max(1) as f64;
                let (rate, radius) = if done < 1.0 {
                    let widest = distances.iter().copied().fold(1.0, f64::max);
                    let between = |from: f64, to: f64| from + done * (to - from);
                    (between(ordering_rate, tuning_rate), between(widest, 1.0))
                } else {
                    (tuning_rate / done, tuning_radius)
                };
                for (unit, share) in neighbours(distances, count, winner, radius) {
                    self.pull(unit, share * rate, input);
                }
            }
            Rule::Quantise { inputs, rate, window } => {
                let units = self.layer.classes();
                let signed = |unit: usize| if units[unit] == inputs[row] { rate } else { -rate };
                let step = signed(winner);
                let Some(window) = window else { return self.pull(winner, step, input) };
                // Units start at one point, where only a rival from another class can part them.
                let rank =
                    |&unit: &usize| (self.distance(unit, input), units[unit] == units[winner]);
                let others = (0..count).filter(|&unit| unit != winner);
                let rival = others.reduce(|a, b| if rank(&b) < rank(&a) { b } else { a });
                if let Some(rival) = rival.filter(|&rival| signed(rival) != signed(winner))
                    && self.distance(winner, input) * (1.0 + window)
                        > self.distance(rival, input) * (1.0 - window)
                {
                    self.pull(winner, step, input);
                    self.pull(rival, -step, input);
                }
            }
            Rule::BatchMap { .. } => {}
        }
    }

    fn move_to_means(&mut self, distances: &[f64], radius: f64) -> Vec<usize> {
        let (winners, count, width) =
            (self.winners(), self.layer.classes().len(), self.inputs.width());
        let (mut masses, mut input) = (vec![0.0; count], vec![0.0; width]);
        for (row, &winner) in winners.iter().enumerate() {
            self.inputs.read(row, &mut input);
            for (unit, share) in neighbours(distances, count, winner, radius) {
                // A running mean, whose first step forgets where the unit was.
                masses[unit] += share;
                self.pull(unit, share / masses[unit], &input);
            }
        }
        winners
    }

    fn distance(&self, unit: usize, input: &[f64]) -> f64 {
        distance(&self.layer.weights[unit * (input.len() + 1)..], input)
    }

    fn pull(&mut self, unit: usize, rate: f64, input: &[f64]) {
        let pairs = self.layer.weights[unit * (input.len() + 1)..].iter_mut().zip(input);
        pairs.for_each(|(weight, value)| *weight += rate * (value - *weight));
    }
}

/// The winner with a share of 1, and the units within `radius` of it with a half.
fn neighbours(
    distances: &[f64],
    count: usize,
    winner: usize,
    radius: f64,
) -> impl Iterator<Item = (usize, f64)> {
    // A hexagonal map's distances of 1 carry rounding errors.
    let near = distances[winner * count..][..count].iter().map(move |&d| d <= radius + 1e-5);
    near.enumerate().filter_map(move |(unit, near)| {
        if unit == winner { Some((unit, 1.0)) } else { near.then_some((unit, 0.5)) }
    })
}
