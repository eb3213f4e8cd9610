//! Chooses a radial network's centres among the rows, one at a time, by orthogonal least squares
//! (Chen, Cowan and Grant 1991).

use faer::Mat;

use super::design::units_at;
use super::{RadialNetwork, RadialOutput};
use crate::error::Range;
use crate::kernels::{add_multiple, dot, vectorised};
use crate::networks::check_limit;
use crate::pass::DistancePass;
use crate::{Activation, Context, Dataset, Error, Layout, Seed, Targets};

const MAX_CANDIDATES: usize = 10_000;

/// How centres are chosen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RadialOptions {
    /// The distance at which a unit gives 0.5.
    pub spread: f64,
    /// The most units to choose.
    pub max_units: usize,
    /// It stops at a unit that leaves no more than this mean squared error.
    pub goal: f64,
    /// This times the outputs' squared weights, biases aside, is added to the error that it lowers.
    pub ridge: f64,
    /// If there are more rows, this many are drawn to choose from. All rows count in the error.
    /// Memory grows with the square of this, and time with that times the rows.
    pub max_candidates: usize,
    /// For that draw.
    pub seed: Seed,
}

impl Default for RadialOptions {
    fn default() -> Self {
        let seed = Seed::default();
        Self { spread: 1.0, max_units: 200, goal: 0.0, ridge: 0.0, max_candidates: 500, seed }
    }
}

/// Centres in the order of their choosing, and the best linear outputs for each number of them.
#[derive(Debug, Clone)]
pub struct RadialSelection {
    inputs: usize,
    /// Every candidate's centre and sharpness.
    units: Vec<f64>,
    /// The bias, and then each chosen unit.
    terms: Vec<Term>,
    /// Each target's projection on each term.
    projections: Vec<Vec<f64>>,
    centres: Vec<usize>,
    errors: Vec<f64>,
}

#[derive(Debug, Clone, Default)]
struct Term {
    candidate: usize,
    /// Its projections on the terms before it.
    projections: Vec<f64>,
}

/// A unit's responses, or a target, less what the terms so far explain.
#[derive(Clone, Default)]
struct Column {
    term: Term,
    rest: Vec<f64>,
    /// The squared length of the rest, and that of its products with the targets.
    size: f64,
    explained: f64,
}

impl Column {
    /// One step of modified Gram–Schmidt. It is measured at once, while it is in the cache.
    fn take_out(&mut self, chosen: &Self, targets: &[Self]) {
        self.rest.resize(chosen.rest.len(), 0.0);
        vectorised(
            #[inline(always)]
            || {
                let projection = dot(&self.rest, &chosen.rest) / chosen.size;
                add_multiple(&mut self.rest, -projection, &chosen.rest);
                self.term.projections.push(projection);
                (self.size, self.explained) = (dot(&self.rest, &self.rest), 0.0);
                for target in targets {
                    self.explained += dot(&self.rest, &target.rest).powi(2);
                }
            },
        );
    }
}

impl RadialSelection {
    /// Adds the unit that lowers the error most, until the options or the candidates end it.
    pub fn fit(
        data: Dataset,
        outputs: usize,
        options: RadialOptions,
        context: Context,
    ) -> Result<Self, Error> {
        check(data, data.inputs.width(), outputs)?;
        Range::NotNegative.check("the ridge", options.ridge)?;
        let mut rows: Vec<usize> = (0..data.len()).filter(|&row| data.weight(row) > 0.0).collect();
        if rows.len() > options.max_candidates {
            options.seed.random().shuffle(&mut rows);
            rows.truncate(options.max_candidates.max(1));
        }
        check_limit("candidate centres", rows.len(), MAX_CANDIDATES)?;
        let units = units_at(data.inputs, rows.iter().copied(), options.spread)?;
        let mut candidates = columns(data, &units, outputs, context)?;

        let (height, cells) = (candidates[0].rest.len(), data.total_weight() * outputs as f64);
        let (mut targets, ridge) = (candidates.split_off(rows.len()), options.ridge * cells);
        let (mut chosen, mut terms, mut errors) = (targets.pop(), Vec::new(), Vec::new());
        while let Some(mut column) = chosen {
            context.check()?;
            // A ridge is one more row for each unit, which is zero in other columns until it is chosen.
            column.rest.extend((ridge > 0.0 && !terms.is_empty()).then(|| ridge.sqrt()));
            column.size = square(&column.rest);
            targets.iter_mut().for_each(|target| target.take_out(&column, &[]));
            candidates.iter_mut().for_each(|candidate| candidate.take_out(&column, &targets));
            terms.push(column.term);
            let error = targets.iter().map(|own| square(&own.rest[..height])).sum::<f64>() / cells;
            errors.push(error);
            if terms.len() > options.max_units || (terms.len() > 1 && error <= options.goal) {
                break;
            }
            chosen = most_useful(&mut candidates, ridge, 1e-24 * data.total_weight());
        }
        let centres = terms[1..].iter().map(|term| rows[term.candidate]).collect();
        let projections = targets.into_iter().map(|target| target.term.projections).collect();
        Ok(Self { inputs: data.inputs.width(), units, terms, projections, centres, errors })
    }

    /// The chosen rows, counted from 0.
    pub fn centres(&self) -> &[usize] {
        &self.centres
    }

    /// The mean squared error in training, with 0, 1, 2… units.
    pub fn errors(&self) -> &[f64] {
        &self.errors
    }

    /// The same on other rows, for all those sizes in one pass.
    pub fn errors_on(&self, data: Dataset) -> Result<Vec<f64>, Error> {
        const BLOCK: usize = 256;
        let (count, outputs) = (self.terms.len(), self.projections.len());
        check(data, self.inputs, outputs)?;
        let basis = self.network_of(count - 1, self.basis(count - 1))?;
        let (mut sums, mut values) = (vec![0.0; count], vec![0.0; BLOCK * count]);
        for first in (0..data.len()).step_by(BLOCK) {
            let rows = first..data.len().min(first + BLOCK);
            basis.predict(data.inputs.slice(rows.clone()), &mut values[..rows.len() * count])?;
            for (row, values) in rows.zip(values.chunks(count)) {
                for (output, projections) in self.projections.iter().enumerate() {
                    let mut error = data.targets.get(row, output);
                    for ((sum, value), projection) in sums.iter_mut().zip(values).zip(projections) {
                        error -= projection * value;
                        *sum += data.weight(row) * error * error;
                    }
                }
            }
        }
        let cells = data.total_weight() * outputs as f64;
        Ok(sums.into_iter().map(|sum| sum / cells).collect())
    }

    /// The network with the first so many centres. With none, it has one unit of no weight.
    pub fn network(&self, units: usize) -> Result<RadialNetwork, Error> {
        if units >= self.terms.len() {
            return Err(Error::Index { what: "unit", index: units });
        }
        let basis = self.basis(units);
        let neurons = self.projections.iter().map(|projections| mixture(&basis, projections));
        self.network_of(units, neurons.collect())
    }

    /// Each of the first terms, less what those before it explain, as a neuron over `units` units.
    fn basis(&self, units: usize) -> Vec<Vec<f64>> {
        let (mut basis, bias) = (Vec::new(), units.max(1));
        for (index, term) in self.terms[..=units].iter().enumerate() {
            let mut neuron: Vec<f64> =
                mixture(&basis, &term.projections).iter().map(|w| -w).collect();
            neuron.resize(bias + 1, 0.0);
            neuron[index.checked_sub(1).unwrap_or(bias)] = 1.0;
            basis.push(neuron);
        }
        basis
    }

    fn network_of(&self, units: usize, neurons: Vec<Vec<f64>>) -> Result<RadialNetwork, Error> {
        let (units, stride) = (units.max(1), self.inputs + 1);
        let candidates = self.terms[1..].iter().map(|term| term.candidate).chain([0]).take(units);
        let hidden = candidates.flat_map(|candidate| &self.units[candidate * stride..][..stride]);
        let weights = hidden.chain(neurons.iter().flatten()).copied().collect();
        RadialNetwork::new(self.inputs, units, neurons.len(), RadialOutput::Linear, weights)
    }
}

fn check(data: Dataset, inputs: usize, outputs: usize) -> Result<(), Error> {
    if let Targets::Weighted { .. } = data.targets {
        return Err(Error::Unsuited { trainer: "a radial network", need: "every target of a row" });
    }
    let layout = Layout::new(inputs, [(outputs, Activation::Linear)]);
    layout.check()?;
    data.check(&layout)
}

/// The columns of each unit, of each target and of the bias. Whenever they grow long they are rotated
/// into a triangle, which keeps every product between them, so their length does not grow with the rows.
fn columns(
    data: Dataset,
    units: &[f64],
    outputs: usize,
    context: Context,
) -> Result<Vec<Column>, Error> {
    let count = units.len() / (data.inputs.width() + 1);
    let mut columns = vec![Column::default(); count + outputs + 1];
    let (width, mut pass) = (columns.len(), DistancePass::new(units, data.inputs));
    for (candidate, column) in columns.iter_mut().enumerate() {
        column.term.candidate = candidate;
        column.rest.reserve_exact(data.len().min(width));
    }
    while let Some(rows) = pass.next_block() {
        context.check()?;
        pass.respond();
        let roots: Vec<f64> = rows.clone().map(|row| data.weight(row).sqrt()).collect();
        for (column, responses) in columns.iter_mut().zip(pass.runs()) {
            // Fainter responses count for nothing, and their products would turn denormal and slow.
            let kept = responses.iter().map(|&a| if a < 1e-40 { 0.0 } else { a });
            column.rest.extend(kept.zip(&roots).map(|(a, root)| a * root));
        }
        for (output, column) in columns[count..].iter_mut().enumerate() {
            let target = |row| if output < outputs { data.targets.get(row, output) } else { 1.0 };
            column.rest.extend(rows.clone().zip(&roots).map(|(row, root)| target(row) * root));
        }
        let height = columns[0].rest.len();
        if height > if rows.end == data.len() { width } else { (8 * width).max(1024) } {
            let factors = Mat::from_fn(height, width, |i, j| columns[j].rest[i]).qr();
            for (column, triangle) in columns.iter_mut().zip(factors.thin_R().col_iter()) {
                column.rest.splice(.., triangle.iter().copied());
            }
        }
    }
    Ok(columns)
}

/// Takes the first candidate that explains most of the targets. Those of which no more than `floor`
/// is left are dropped, since that is mostly rounding error.
fn most_useful(candidates: &mut Vec<Column>, ridge: f64, floor: f64) -> Option<Column> {
    candidates.retain(|own| own.size + ridge > floor);
    let gain = |at: usize| candidates[at].explained / (candidates[at].size + ridge);
    let best =
        (0..candidates.len()).reduce(|top, next| if gain(next) > gain(top) { next } else { top });
    best.map(|best| candidates.remove(best))
}

/// The sum of the `vectors`, each times its factor.
fn mixture(vectors: &[Vec<f64>], factors: &[f64]) -> Vec<f64> {
    let mut sum = vec![0.0; vectors.first().map_or(0, Vec::len)];
    vectorised(
        #[inline(always)]
        || {
            for (vector, &factor) in vectors.iter().zip(factors) {
                add_multiple(&mut sum, factor, vector);
            }
        },
    );
    sum
}

fn square(values: &[f64]) -> f64 {
    vectorised(
        #[inline(always)]
        || dot(values, values),
    )
}
