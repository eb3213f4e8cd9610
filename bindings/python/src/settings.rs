//! An estimator's parameters as a recipe. They come as JSON, whose types Python has checked.

use std::str::FromStr;

use pyo3::prelude::*;
use serde_json::{Map, Value};
use shallownet::{Recipe, Setting, Settings, TrainerName};
use shallownet_spelling::parameter;

use crate::errors::invalid;

pub fn parsed<T: FromStr>(parameter: &str, text: Option<String>) -> PyResult<Option<T>>
where
    T::Err: std::fmt::Display,
{
    let parse = |text: String| text.parse().map_err(|why| invalid(format!("{parameter}: {why}")));
    text.map(parse).transpose()
}

/// Each key is a parameter's name, or else a setting's own.
fn settings(text: &str) -> PyResult<Settings> {
    let renamed = |(key, value): (String, Value)| {
        let setting = Setting::ALL.iter().find(|&&own| parameter(own) == key);
        (setting.map_or(key, |own| own.name().to_owned()), value)
    };
    let given: Map<String, Value> = serde_json::from_str(text).map_err(invalid)?;
    serde_json::from_value(given.into_iter().map(renamed).collect()).map_err(invalid)
}

/// What the solver has no use for is dropped, as in scikit-learn, so that grids work.
pub fn recipe(text: &str) -> PyResult<Recipe> {
    let mut settings = settings(text)?;
    settings.unused().into_iter().for_each(|setting| settings.clear(setting));
    settings.resolve().map_err(invalid)
}

/// The parameters that are set, and that the solver would not use.
#[pyfunction]
pub fn unused(text: &str) -> PyResult<Vec<&'static str>> {
    Ok(settings(text)?.unused().into_iter().map(parameter).collect())
}

/// The solvers of a kind of model, and whether each can learn from chunks.
#[pyfunction]
pub fn solvers(kind: &str) -> Vec<(&'static str, bool)> {
    let all = TrainerName::NAMES.iter().flat_map(|name| name.parse::<TrainerName>());
    let own = all.filter(|trainer| trainer.model().name() == kind);
    own.map(|trainer| (trainer.name(), trainer.learns_from_chunks())).collect()
}
