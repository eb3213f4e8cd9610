//! What a plain fit of a log would gain from earlier rows.

use super::candidates::{Candidate, Structure};
use super::dead_time::dead_times;
use super::draft::Task;
use super::linear::choose_lags;
use super::runs::Judged;
use super::series::Series;
use super::trial::{Said, Trial};
use super::view::View;
use crate::wording::rounded;
use crate::{Fit, Message, ModelKind, Recipe, SeriesSpec, Setting, Table, message};

/// The last rows of the log that are tried.
const MOST_ROWS: usize = 5000;
/// The note is worth reading if the error would fall below this share.
const WORTHWHILE: f64 = 0.7;

/// The errors of a linear autoregression on the end of the log, if they are far lower than the fit's.
pub(crate) fn hint(recipe: &Recipe, table: &Table, fit: &Fit) -> Option<Message> {
    let is_plain = recipe.model.kind() == ModelKind::Auto && recipe.roles.group.is_none();
    let unseen = fit
        .unseen
        .as_ref()
        .filter(|own| own.ordered && is_plain && fit.model.target.task() == crate::Task::Regress)?;
    let end = table.take(&Vec::from_iter(table.rows().saturating_sub(MOST_ROWS)..table.rows()));
    let (series, _) = Series::for_training(&end, recipe, &SeriesSpec::default()).ok()?;
    let (view, cut) = (View::of(&series, false).ok()??, series.rows() * 3 / 4);
    let stretches = std::slice::from_ref(&(0..cut)).to_vec();
    let lags = choose_lags(&view, &stretches, &dead_times(&view, &stretches), 8);
    let task = Task { view: &view, stretches: &stretches, work: 0.0, observer: &() };
    let network =
        Candidate::linear(Structure::Arx(lags), false).start(task).ok()??.network().ok()?;
    let trials = [Trial::simulation(0..series.rows(), cut, 0, 0)?];
    let said = Said::of(&[view.member(network, Vec::new())], &series, &trials).ok()?;
    let runs = Judged::new(&series, &trials, said, &[]).runs(String::new(), None)?;
    let (plain, one_step, free) =
        (unseen.score.headline(), runs.one_step.headline(), runs.free_run.headline());
    let free = if free < plain {
        format!(", and {} from the inputs alone", rounded(free, 3))
    } else {
        String::new()
    };
    (one_step < WORTHWHILE * plain).then(|| {
        let [plain, one_step] = [plain, one_step].map(|own| rounded(own, 3));
        message!(
            "{} would use earlier rows: on the end of the log, even a linear model of them gets an RMSE of \
             {one_step} one row ahead{free}, against {plain} here",
            Setting::Dynamic.turned(true)
        )
    })
}
