//! What a model says at one setting of its inputs, and as each input leaves it.

use serde::Serialize;

use super::proposal::{Estimate, USUAL_LEVEL, table_of};
use super::space::{Axis, cell, label, trained};
use crate::limits::MAX_VALUE;
use crate::model::Marginal;
use crate::table::find_name;
use crate::{Error, Model};

/// The most cells on a curve, and the most curves.
const MOST_CELLS: usize = 41;
const MOST_CURVES: usize = 48;

/// What [`Model::responses`] found.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Responses {
    /// Each quantity, flag or class.
    pub outputs: Vec<String>,
    /// The place among those of the first target, or of the positive class.
    pub usual_output: usize,
    /// What is said of each at the setting.
    pub estimates: Vec<Estimate>,
    /// The class that is chosen there.
    pub class: Option<String>,
    /// What is unusual about the setting.
    pub note: Option<String>,
    /// The level of the intervals, if there are any.
    pub interval: Option<f64>,
    /// For each of the first 48 inputs.
    pub curves: Vec<Response>,
}

/// The predictions as one input varies, and the others stay.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Response {
    /// The input.
    pub name: String,
    /// Its cell at the setting: a number, days since 1970, or a category's index.
    pub cell: f64,
    /// That cell as people write it.
    pub label: String,
    /// Whether it held only whole numbers.
    pub is_whole: bool,
    /// Cells that span its training range and the setting, or else −1 to 1; or up to 41 categories.
    pub cells: Vec<f64>,
    /// For each output, what is said at each of those.
    pub estimates: Vec<Vec<Estimate>>,
}

impl Model {
    /// The prediction where the inputs in `given` have those values, and the rest their medians or
    /// commonest categories. Values are text, as in [`crate::Search::fix`].
    ///
    /// ```
    /// use shallownet::{Column, ModelKind, Settings, Table};
    ///
    /// let celsius = [0.0, 10.0, 20.0, 40.0];
    /// let fahrenheit = Column::numbers("f", celsius.map(|own| 1.8 * own + 32.0));
    /// let table = Table::new(vec![Column::numbers("c", celsius), fahrenheit])?;
    /// let model = Settings { model: Some(ModelKind::Adaline), ..Default::default() }.fit(&table)?.model;
    /// let found = model.responses(&[("c".into(), "30".into())])?;
    /// assert!((found.estimates[0].prediction - 86.0).abs() < 1e-9);
    /// assert!((found.curves[0].estimates[0][0].prediction - 32.0).abs() < 1e-9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn responses(&self, given: &[(String, String)]) -> Result<Responses, Error> {
        self.require_static("vary the inputs of")?;
        let inputs = &self.encoder.inputs;
        let marginal = |at: usize| self.summary.as_ref().map(|own| &own.marginals[at]);
        let axes = Vec::from_iter((0..inputs.len()).map(|at| trained(&inputs[at], marginal(at))));
        let mut setting =
            Vec::from_iter((0..inputs.len()).map(|at| axes[at].typical(marginal(at))));
        let names = Vec::from_iter(inputs.iter().map(|input| input.name.as_str()));
        for (name, text) in given {
            let at = find_name(&names, name)?;
            setting[at] = cell(&inputs[at], text)?;
        }

        let sweeps = axes.iter().zip(&setting).take(MOST_CURVES);
        let sweeps = Vec::from_iter(sweeps.map(|(axis, &own)| axis.sweep(own)));
        let mut rows = vec![setting.clone()];
        for (at, cells) in sweeps.iter().enumerate() {
            let varied = |&own: &f64| [&setting[..at], &[own], &setting[at + 1..]].concat();
            rows.extend(cells.iter().map(varied));
        }
        let with_interval = self.predictor().with_interval(USUAL_LEVEL).ok();
        let interval = with_interval.as_ref().map(|_| USUAL_LEVEL);
        let said = with_interval.unwrap_or(self.predictor()).predict(&table_of(inputs, &rows)?)?;

        let (outputs, mut next) = (self.named_outputs(), 1);
        let curve = |(at, cells): (usize, Vec<f64>)| {
            let rows = next..next + cells.len();
            next = rows.end;
            let along = |output| rows.clone().map(|row| Estimate::of(output, &said, row)).collect();
            Response {
                name: names[at].to_owned(),
                cell: setting[at],
                label: label(&inputs[at], setting[at]),
                is_whole: axes[at].is_whole,
                cells,
                estimates: outputs.iter().map(along).collect(),
            }
        };
        let plain = |own: &crate::model::Output| own.aliases.first().unwrap_or(&own.name).clone();
        Ok(Responses {
            curves: sweeps.into_iter().enumerate().map(curve).collect(),
            outputs: outputs.iter().map(plain).collect(),
            usual_output: self.usual_output(),
            estimates: outputs.iter().map(|output| Estimate::of(output, &said, 0)).collect(),
            class: said.class(0).map(str::to_owned),
            note: said.note(0).map(str::to_owned),
            interval,
        })
    }
}

impl Axis {
    fn known_ends(&self) -> [f64; 2] {
        if self.ends.iter().all(|end| end.abs() < MAX_VALUE) { self.ends } else { [-1.0, 1.0] }
    }

    fn typical(&self, marginal: Option<&Marginal>) -> f64 {
        let levels = marginal.iter().flat_map(|own| own.levels.iter().flatten().copied());
        let levels = Vec::from_iter(levels);
        if !self.choices.is_empty() {
            let runs = levels.chunk_by(|a, b| a == b).filter(|run| self.choices.contains(&run[0]));
            return runs.max_by_key(|run| run.len()).map_or(0.0, |run| run[0]);
        }
        let [low, high] = self.known_ends();
        let middle = levels.get(levels.len() / 2).copied().unwrap_or(low.midpoint(high));
        // It is shown, so it is rounded to what a person could type again.
        let step = 10f64.powf((high - low).log10().floor() - 2.0);
        let step = if self.is_whole { step.max(1.0) } else { step };
        let round = crate::wording::rounded((middle / step).round() * step, 12).parse().ok();
        round.filter(|own| (low..=high).contains(own)).unwrap_or(middle)
    }

    fn sweep(&self, own: f64) -> Vec<f64> {
        if !self.choices.is_empty() {
            let first = own as usize / MOST_CELLS * MOST_CELLS;
            return self.choices.iter().copied().skip(first).take(MOST_CELLS).collect();
        }
        let [low, high] = self.known_ends();
        let (low, high, last) = (low.min(own), high.max(own), (MOST_CELLS - 1) as f64);
        (0..MOST_CELLS).map(|step| low + (high - low) * (step as f64 / last)).collect()
    }
}
