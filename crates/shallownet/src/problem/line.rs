//! A straight line through some rows: the cheap model by which a table is sized up before training.

use shallownet_core::{
    Activation, Algorithm, Dataset, Init, Layout, Network, Rows, Seed, Stopping, Trainer, Training,
};

use super::Problem;
use crate::model::Scaler;
use crate::statistics::{evenly, mean};
use crate::{Error, Scaling};

const MOST_FEATURES: usize = 100;
const MOST_OUTPUTS: usize = 8;

pub(crate) struct Line<'a> {
    problem: &'a Problem<'a>,
    places: Vec<usize>,
    fitted: Fitted,
}

enum Fitted {
    /// With no features, there is only each output's mean.
    Means(Vec<f64>),
    Layer(Scaling, Network),
}

impl<'a> Line<'a> {
    /// From the features at `places`, or an even sample of them, to the first few outputs.
    pub(crate) fn fit(
        problem: &'a Problem,
        places: &[usize],
        rows: &[usize],
    ) -> Result<Self, Error> {
        let places = evenly(places, MOST_FEATURES.min(rows.len() / 2));
        let outputs = problem.target.width().min(MOST_OUTPUTS);
        if places.is_empty() {
            let means = (0..outputs).map(|at| mean(&problem.answers_for(at, rows))).collect();
            return Ok(Self { problem, places, fitted: Fitted::Means(means) });
        }
        let targets: Vec<f64> =
            rows.iter().flat_map(|&row| problem.answers(row).take(outputs)).collect();
        let (raw, all) = (problem.gather_places(rows, &places), Vec::from_iter(0..rows.len()));
        let raw = Rows::new(&raw, places.len())?;
        let scaling = Scaling::fit(raw, &all, Scaler::Standard);
        let inputs = scaling.scaled(raw, &all, |value| value);
        let layout = Layout::new(places.len(), [(outputs, Activation::Linear)]);
        let mut trainer = Trainer::new(
            Network::initial(layout, Init::Zeros, Seed(0))?,
            Training { decay: 1e-9, ..Algorithm::LeastSquares(()).into() },
        )?;
        let data = Dataset::new(Rows::new(&inputs, places.len())?, Rows::new(&targets, outputs)?);
        trainer.run(data, Stopping::after(1))?;
        Ok(Self { problem, places, fitted: Fitted::Layer(scaling, trainer.into_network()) })
    }

    /// The number of weights behind each output.
    pub(crate) fn weights(&self) -> usize {
        self.places.len() + 1
    }

    /// For each output, each row's answer less the line's.
    pub(crate) fn errors(&self, rows: &[usize]) -> Result<Vec<Vec<f64>>, Error> {
        let (problem, width) = (self.problem, self.problem.target.width());
        let said = match &self.fitted {
            Fitted::Means(means) => means.repeat(rows.len()),
            Fitted::Layer(scaling, network) => {
                let mut inputs = problem.gather_places(rows, &self.places);
                scaling.apply(&mut inputs);
                network.predict(Rows::new(&inputs, self.places.len())?)?
            }
        };
        let outputs = width.min(MOST_OUTPUTS);
        let errors = |output: usize| {
            let pairs = rows.iter().zip(said.chunks(outputs));
            pairs.map(|(&row, said)| problem.truth.get(row, output, width) - said[output]).collect()
        };
        Ok((0..outputs).map(errors).collect())
    }
}
