//! A model and its table, for asking what the model says of rows that were never measured.

use std::borrow::Cow;

use shallownet::engine::{Layout, Network};
use shallownet::{Domain, Error, Examples, Feature, Input, Model, Rows, Table, Target};

use super::sample;
use crate::draw::{Axis, Point};

/// The most numbers taken from a table.
const MOST_CELLS: usize = 10_000_000;

/// What a figure must say if it draws [`Probe::midway`].
pub const MIDWAY: &str = "With inputs of 0 and 1, a net input is a whole number, and a unit fires from 0 \
                          up. Each is drawn as switching at −½, which keeps it clear of the rows and \
                          changes no row's output.";

pub struct Probe<'a> {
    pub model: &'a Model,
    /// Of all rows, or of a sample if the table is huge.
    pub examples: Examples<'a>,
    /// Whether `examples` counts rows as the table does.
    whole: bool,
}

impl<'a> Probe<'a> {
    pub fn new(model: &'a Model, table: &'a Table) -> Result<Self, Error> {
        let most = MOST_CELLS / (table.columns().len() + model.target().width());
        if table.rows() <= most {
            return Ok(Self { model, examples: model.examples(table)?, whole: true });
        }
        let part = table.take(&sample(0..table.rows(), most));
        let Examples { cells, rows, answers } = model.examples(&part)?;
        let cells = cells.into_iter().map(|own| Cow::Owned(own.into_owned())).collect();
        Ok(Self { model, examples: Examples { cells, rows, answers }, whole: false })
    }

    pub fn inputs(&self) -> &'a [Input] {
        &self.model.encoder().inputs
    }

    /// Whether there are just so many inputs, and each can run along an axis.
    pub fn has_axes(&self, count: usize) -> bool {
        let runs = |input: &Input| !matches!(&input.values, Domain::Category { categories } if categories.len() != 2);
        self.inputs().len() == count
            && !self.model.is_dynamic()
            && self.inputs().iter().all(runs)
            && self.complete().next().is_some()
    }

    /// The cell of one input in one row, unless it is a gap or an unknown category.
    pub fn cell(&self, input: usize, row: usize) -> Option<f64> {
        let is_category = matches!(self.inputs()[input].values, Domain::Category { .. });
        let cell = self.examples.cells[input][row];
        (cell.is_finite() && !(is_category && cell < 0.0)).then_some(cell)
    }

    /// The first and last inputs of a row, which for a model with axes are all that it has.
    fn point(&self, row: usize) -> Option<Point> {
        Some([self.cell(0, row)?, self.cell(self.inputs().len() - 1, row)?])
    }

    /// As [`Probe::point`], for a row counted in the table.
    pub fn table_point(&self, row: usize) -> Option<Point> {
        (self.whole && row < self.examples.cells[0].len()).then(|| self.point(row))?
    }

    /// The point and the answers of each row that has both.
    pub fn complete(&self) -> impl Iterator<Item = (Point, &[f64])> {
        let answers = self.examples.answers.chunks(self.model.target().width());
        self.examples
            .rows
            .iter()
            .zip(answers)
            .filter_map(|(&row, own)| Some((self.point(row)?, own)))
    }

    /// An axis for one input, that spans `values`.
    pub fn axis(&self, input: usize, values: impl IntoIterator<Item = f64>, padding: f64) -> Axis {
        let Input { name, values: domain, .. } = &self.inputs()[input];
        match domain {
            Domain::Number { .. }
                if self.examples.cells[input].iter().all(|&own| own == own.round()) =>
            {
                Axis::new(name, values, padding).whole()
            }
            Domain::Number { .. } => Axis::new(name, values, padding),
            Domain::Date { .. } => Axis::new(name, values, padding).dates(),
            Domain::Category { categories } => {
                Axis::new(name, [0.0, 1.0], 0.25).labelled(categories.clone())
            }
        }
    }

    /// A logic network with ½ added to each bias. It gives the same outputs for inputs of 0 and 1,
    /// but switches between them rather than at them. There is none if a row has other inputs.
    pub fn midway(&self) -> Option<Model> {
        let model = self.model;
        let is_truth = |&cell: &f64| cell == 0.0 || cell == 1.0;
        if model.origin().model != "logic"
            || !self.examples.cells.iter().all(|own| own.iter().all(is_truth))
        {
            return None;
        }
        let units =
            model.layers()?.into_iter().flat_map(|own| own.weights.into_iter().zip(own.bias));
        let weights = units.flat_map(|(weights, bias)| weights.into_iter().chain([bias + 0.5]));
        let layers = model.shape().into_iter().map(|own| (own.units, own.activation));
        let network =
            Network::new(Layout::new(model.encoder().width(), layers), weights.collect()).ok()?;
        let (encoder, target) = (model.encoder().clone(), model.target().clone());
        Model::from_network(encoder, target, network, model.origin().clone()).ok()
    }

    /// The column that classes are drawn for, and its classes. Of several, it is the first.
    pub fn classes(&self) -> Option<(&'a str, &'a [String])> {
        match self.model.target() {
            Target::Numbers { .. } => None,
            Target::Class { column, classes } => Some((column, classes)),
            Target::OneHot { columns } => Some(("", columns)),
            Target::Flags { columns } => Some((&columns[0].name, &columns[0].labels)),
        }
    }

    /// Those of a row's outputs that choose among [`Probe::classes`].
    pub fn choosing<'b>(&self, outputs: &'b [f64]) -> &'b [f64] {
        if self.model.target().classes().is_some() { outputs } else { &outputs[..1] }
    }

    pub fn class(&self, outputs: &[f64]) -> usize {
        self.model.choose(self.choosing(outputs))
    }
}

/// The features of rows of cells, in which a category of two may lie anywhere between them.
pub fn features(model: &Model, cells: &[f64]) -> Vec<f64> {
    let inputs = &model.encoder().inputs;
    let mut features = Vec::with_capacity(cells.len() / inputs.len() * model.encoder().width());
    for (input, &cell) in inputs.iter().cycle().zip(cells) {
        let of_two =
            matches!(&input.values, Domain::Category { categories } if categories.len() == 2);
        features.extend(input.features.iter().map(|&feature| match feature {
            Feature::Is(index) if of_two && cell != -1.0 => [1.0 - cell, cell][index],
            _ => input.feature(feature, cell),
        }));
    }
    features
}

/// What a model with no delays says of rows of cells.
pub fn outputs(model: &Model, cells: &[f64]) -> Result<Vec<f64>, Error> {
    model.outputs(Rows::new(&features(model, cells), model.encoder().width())?)
}
