//! A column of very many categories as a look-up: each category's effect on each output, shrunk
//! towards none as in a random-effects model (Pargent et al. 2022).
//!
//! A row's own target must never reach its features. So while models are trained and scored, each
//! row has the effects that other rows give. The final model has those of all rows.

use shallownet_core::Seed;

use super::{Features, Line, Problem};
use crate::statistics::{evenly, mean};
use crate::validation::Fold;
use crate::{Column, Domain, Error, Feature, Input};

/// A column of more categories than this is looked up, though as many may keep their indicators.
const MOST_INDICATORS: usize = 100;
/// With these rows, more can be learnt of a category than its mean.
const COMMON: usize = 30;
const MOST_EFFECTS: usize = 32;
/// The parts of the rows that no fold tests, each of which takes its effects from the others.
const PARTS: usize = 5;

/// An input that is looked up, and each row's category: its index, or else below 0 or NaN.
pub(super) struct Coded {
    pub name: String,
    pub cells: Vec<f64>,
}

/// One such column, on its way to its effects on one output.
struct Factor<'a> {
    cells: &'a [f64],
    categories: usize,
    /// The rows that a category needs to keep half of its mean.
    prior: f64,
}

impl Problem<'_> {
    /// Gives `input` effects in place of most indicators, if it has too many. They are zero for now.
    pub(super) fn look_up(
        &self,
        input: &mut Input,
        column: &Column,
    ) -> Result<Option<Coded>, Error> {
        let count = input.categories();
        if count <= MOST_INDICATORS {
            return Ok(None);
        }
        let all = input.cells(column, 0)?;
        let cells: Vec<f64> = self.table_rows.iter().map(|&row| all[row]).collect();
        let mut sizes = vec![0; count];
        cells.iter().filter(|&&cell| cell >= 0.0).for_each(|&cell| sizes[cell as usize] += 1);
        let mut common = Vec::from_iter((0..count).filter(|&at| sizes[at] >= COMMON));
        common.sort_by_key(|&at| std::cmp::Reverse(sizes[at]));
        common.truncate(MOST_INDICATORS);
        common.sort_unstable();

        input.effects = vec![vec![0.0; count]; self.target.width().min(MOST_EFFECTS)];
        let gap = input.features.pop_if(|last| *last == Feature::Gap);
        let effects = (0..input.effects.len()).map(Feature::Effect);
        input.features = effects.chain(common.into_iter().map(Feature::Is)).chain(gap).collect();
        Ok(Some(Coded { name: input.name.clone(), cells }))
    }

    pub(crate) fn has_effects(&self) -> bool {
        !self.coded.is_empty()
    }

    /// Learns the effects. A fold's test rows get those of its training rows, and rows that share
    /// one of the `units` get none from one another.
    pub(crate) fn cross_fit(
        &mut self,
        folds: Vec<Fold>,
        units: &[usize],
        seed: Seed,
    ) -> Result<(), Error> {
        let (rows, mut folds) = (self.training_rows(), folds);
        let mut is_tested = vec![false; self.table_rows.len()];
        folds.iter().flat_map(|fold| &fold.test).for_each(|&row| is_tested[row] = true);
        let mut random = seed.random();
        let parts: Vec<usize> = is_tested.iter().map(|_| random.below(PARTS)).collect();
        for part in 0..PARTS {
            let untested = rows.iter().filter(|&&row| !is_tested[row]);
            let (test, train) =
                untested.partition(|&&row| parts[*units.get(row).unwrap_or(&row)] == part);
            folds.push(Fold { train, test });
        }
        folds.retain(|fold| !fold.test.is_empty());

        let inputs: Vec<usize> = self.coded.iter().map(|own| self.place_of(&own.name)).collect();
        let residuals = self.residuals(&rows, self.encoder.inputs[inputs[0]].effects.len())?;
        let coded = std::mem::take(&mut self.coded);
        for (output, residuals) in residuals.iter().enumerate() {
            let factor = |(own, &input): (&'_ Coded, &usize)| {
                let categories = self.encoder.inputs[input].categories();
                (categories, self.prior(&own.cells, categories, &rows, residuals))
            };
            let sizes: Vec<_> = coded.iter().zip(&inputs).map(factor).collect();
            let factors = coded.iter().zip(sizes);
            let factors = Vec::from_iter(factors.map(|(own, (categories, prior))| Factor {
                cells: &own.cells,
                categories,
                prior,
            }));
            let sources = folds.iter().map(|fold| (&fold.train[..], &fold.test[..]));
            for (from, to) in sources.chain([(&rows[..], &[][..])]) {
                let all = self.backfit(&factors, from, residuals);
                for ((&input, own), effects) in inputs.iter().zip(&coded).zip(all) {
                    self.encoder.inputs[input].set_effects(output, effects);
                    self.write_effects(input, output, &own.cells, to);
                }
            }
        }
        self.coded = coded;
        Ok(())
    }

    /// Gives every row the features that the final model would.
    pub(crate) fn settle_effects(&mut self) {
        for own in std::mem::take(&mut self.coded) {
            let (input, rows) = (self.place_of(&own.name), Vec::from_iter(0..own.cells.len()));
            for output in 0..self.encoder.inputs[input].effects.len() {
                self.write_effects(input, output, &own.cells, &rows);
            }
        }
    }

    pub(super) fn place_of(&self, name: &str) -> usize {
        self.encoder.inputs.iter().position(|input| input.name == name).unwrap_or(0)
    }

    fn write_effects(&mut self, input: usize, output: usize, cells: &[f64], rows: &[usize]) {
        let (place, width) = (self.encoder.places(input)[output], self.encoder.width());
        if let (Features::Encoded(values), input) =
            (&mut self.features, &self.encoder.inputs[input])
        {
            for &row in rows {
                values[row * width + place] = input.feature(Feature::Effect(output), cells[row]);
            }
        }
    }

    /// For each of the first `outputs`, what the other features leave of each row's answer.
    fn residuals(&self, rows: &[usize], outputs: usize) -> Result<Vec<Vec<f64>>, Error> {
        let is_other = |(input, _): &(&Input, Feature)| input.effects.is_empty();
        let others = self.encoder.features().enumerate().filter(|own| is_other(&own.1));
        let others: Vec<usize> = others.map(|(place, _)| place).collect();
        let (line, all) =
            (Line::fit(self, &others, &evenly(rows, 20_000))?, Vec::from_iter(0..self.trained));
        let mut residuals = line.errors(&all)?;
        for output in residuals.len()..outputs {
            let centre = mean(&self.answers_for(output, rows));
            residuals.push(self.answers_for(output, &all).iter().map(|own| own - centre).collect());
        }
        Ok(residuals)
    }

    /// Each category's summed weight and weighted residual among `rows`.
    fn totals(
        &self,
        cells: &[f64],
        categories: usize,
        rows: &[usize],
        residuals: &[f64],
    ) -> Vec<[f64; 2]> {
        let mut totals = vec![[0.0; 2]; categories];
        for &row in rows.iter().filter(|&&row| cells[row] >= 0.0) {
            let [weight, sum] = &mut totals[cells[row] as usize];
            *weight += self.weight(row);
            *sum += self.weight(row) * residuals[row];
        }
        totals
    }

    /// The variance within categories over that between them, by a one-way analysis of variance.
    fn prior(&self, cells: &[f64], categories: usize, rows: &[usize], residuals: &[f64]) -> f64 {
        let mut totals = self.totals(cells, categories, rows, residuals);
        totals.retain(|own| own[0] > 0.0);
        let sum = |term: fn([f64; 2]) -> f64| totals.iter().copied().map(term).sum::<f64>();
        let (weight, groups) = (sum(|own| own[0]), totals.len() as f64);
        let known = rows.iter().filter(|&&row| cells[row] >= 0.0);
        let squares: f64 = known.map(|&row| self.weight(row) * residuals[row].powi(2)).sum();
        let explained = sum(|[weight, sum]| sum * sum / weight);
        let within = (squares - explained) / (weight - groups).max(1.0);
        let between =
            (explained - groups * within) / (weight - sum(|own| own[0] * own[0]) / weight);
        if between > 0.0 { (within / between).clamp(0.01, 100.0) } else { 100.0 }
    }

    /// Each factor's effects. Where there are several, each takes what the others leave, in turns.
    fn backfit(&self, factors: &[Factor], rows: &[usize], residuals: &[f64]) -> Vec<Vec<f64>> {
        let mut all: Vec<_> = factors.iter().map(|own| vec![0.0; own.categories]).collect();
        let mut left = residuals.to_vec();
        for _ in 0..if factors.len() > 1 { 5 } else { 1 } {
            for (&Factor { cells, categories, prior }, effects) in factors.iter().zip(&mut all) {
                let totals = self.totals(cells, categories, rows, &left);
                let change = |(&[weight, sum], old): (&[f64; 2], &f64)| {
                    (sum - prior * old) / (weight + prior)
                };
                let changes: Vec<f64> = totals.iter().zip(&*effects).map(change).collect();
                for &row in rows.iter().filter(|&&row| cells[row] >= 0.0) {
                    left[row] -= changes[cells[row] as usize];
                }
                effects.iter_mut().zip(changes).for_each(|(effect, change)| *effect += change);
            }
        }
        all
    }
}

impl Input {
    fn categories(&self) -> usize {
        if let Domain::Category { categories } = &self.values { categories.len() } else { 0 }
    }

    /// A category with an indicator gets none, since the two together would give away each fold's mean.
    fn set_effects(&mut self, output: usize, mut effects: Vec<f64>) {
        for feature in &self.features {
            if let &Feature::Is(category) = feature {
                effects[category] = 0.0;
            }
        }
        self.effects[output] = effects;
    }
}
