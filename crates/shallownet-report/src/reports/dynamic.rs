//! The report on a dynamic model's runs, in training or on a table.

use shallownet::wording::count;
use shallownet::{Error, Model, Runs};

use super::scores;
use crate::draw::figure_number;
use crate::figures::dynamic;
use crate::page::{Block, Section, Tile};
use crate::{Report, Source};

impl Report {
    /// `rows` says which were run. The sections of the `ending` describe the table.
    pub(super) fn of_runs(
        model: &Model,
        runs: &Runs,
        rows: &str,
        source: &Source,
        ending: impl IntoIterator<Item = Section>,
    ) -> Result<Self, Error> {
        let (free, one_step) = (runs.free_run.headline(), runs.one_step.headline());
        let figures = [
            (Some(free), "RMSE of the free run"),
            (Some(one_step), "RMSE one step ahead"),
            (runs.linear, "a linear model"),
            (runs.last_season, "the last season"),
            (runs.last_value, "the last value"),
        ];
        let tile =
            |(value, label): (Option<f64>, _)| Some(Tile::new(figure_number(value?, 3), label));
        let errors = [dynamic::horizon(model, runs), dynamic::correlations(runs)];
        let mut sections = vec![
            Section::new(
                "How well it runs",
                dynamic::free_runs(model, runs, rows).map(Block::Figure),
            ),
            Section::new("Its errors", errors.into_iter().flatten().map(Block::Figure)),
            Section::new(
                "What each input does",
                dynamic::steps(model, runs)?.into_iter().map(Block::Figure),
            ),
        ];
        sections.extend(ending);
        let [free, one_step] = [free, one_step].map(|own| figure_number(own, 3));
        Ok(Self {
            title: format!("A dynamic model of {}, on {}", scores::targets(model), source.name),
            verdict: format!(
                "On {rows}, the model has an RMSE of {free} in a free run, and {one_step} one step ahead."
            ),
            tiles: figures.into_iter().filter_map(tile).collect(),
            facts: vec![
                (
                    "Model",
                    format!(
                        "{}; {}",
                        model.origin().description,
                        count(model.parameters(), "weight")
                    ),
                ),
                ("Scored", format!("{}: {}", count(runs.one_step.rows(), "row"), runs.method)),
            ],
            sections,
        })
    }
}
