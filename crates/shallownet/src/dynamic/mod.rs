//! Dynamic systems and forecasts: models that take rows as consecutive samples, and feed back their
//! targets.

mod candidates;
mod cursor;
mod dead_time;
mod draft;
mod fan;
mod field;
mod filter;
mod hint;
mod linear;
mod race;
mod runs;
mod seasons;
mod series;
mod slips;
mod smoothing;
mod state_space;
mod timing;
mod trial;
mod using;
mod view;

pub(crate) use hint::hint;
pub use runs::Runs;
pub(crate) use series::cast;
pub(crate) use smoothing::LONGEST_SEASON;
pub(crate) use using::Course;

use serde::{Deserialize, Serialize};
use shallownet_core::{Run, Seed, Stop, Threads};

use crate::progress::Progress;
use crate::wording::{count, number};
use crate::{
    Bounds, Domain, DynamicMethod, Effort, Encoder, Error, Fit, Message, Model, Origin, Recipe,
    SeriesSpec, Setting, Table, Watcher, message,
};
use candidates::Candidate;
use fan::Fan;
use race::{Outcome, Race};
use runs::Judged;
use series::{Casting, Series};
use timing::Timing;
use trial::{Fold, Said, Trial};
use view::View;

/// The fewest rows of the longest record.
const FEWEST_ROWS: usize = 12;
const LONGEST_WARM_UP: usize = 50;
/// The work of a fit to a thousand rows, as [`draft::Task`] counts it.
const WORK: f64 = 6e9;

/// What a model that feeds back its targets knows of time. Its encoder's last columns are the targets.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Dynamics {
    time: Option<Timing>,
    /// The column that marks separate records.
    record: Option<String>,
    /// Whether it was chosen by forecasts of `horizon` rows, and not by runs over whole records.
    forecasts: bool,
    horizon: usize,
    /// The rows in the shortest season.
    season: Option<f64>,
    /// The rows that its free runs started from.
    warm_up: usize,
    /// The measurements that it needs to know its state.
    settling: usize,
    fan: Fan,
    /// Whether it takes a lone wild measurement for a gap.
    #[serde(default)]
    skips_slips: bool,
}

impl Dynamics {
    /// For a network that was trained elsewhere, and looks back so many `rows`.
    pub(crate) fn untried(rows: usize, outputs: usize) -> Self {
        Self {
            horizon: 1,
            warm_up: rows,
            settling: rows,
            fan: Fan::flat(outputs),
            ..Self::default()
        }
    }

    pub(crate) fn is_consistent(&self, encoder: &Encoder, targets: &[&str]) -> bool {
        let fed = encoder.inputs.iter().rev().map(|own| (own.name.as_str(), own.kind()));
        fed.take(targets.len()).eq(targets.iter().rev().map(|&name| (name, crate::Kind::Number)))
            && encoder.delays == 0
            && self.fan.is_consistent(targets.len())
            && self.season.is_none_or(|rows| (2.0..=LONGEST_SEASON as f64).contains(&rows))
    }
}

/// Each target's least and greatest value in training.
fn ranges(encoder: &Encoder, outputs: usize) -> Vec<[f64; 2]> {
    let range = |input: &crate::Input| match input.values {
        Domain::Number { min, max } | Domain::Date { min, max } => [min, max],
        Domain::Category { .. } => [0.0, 1.0],
    };
    encoder.inputs[encoder.inputs.len() - outputs..].iter().map(range).collect()
}

/// What the race is for, and how hard it is run.
struct Plan {
    forecasts: bool,
    horizon: usize,
    /// The rows in each, the shortest first.
    seasons: Vec<f64>,
    warm_up: usize,
    /// The rows of the longest record.
    longest: usize,
    work: f64,
    /// How many times each network is fitted in each fold.
    starts: usize,
}

impl Plan {
    /// Adds its guesses to the notes.
    fn new(
        series: &Series,
        view: &View,
        (spec, method): (&SeriesSpec, &DynamicMethod),
        casting: &mut Casting,
    ) -> Result<Self, Error> {
        let longest = series.longest().len();
        let fits = |rows: &f64| 2.0 * rows <= longest as f64 && *rows <= LONGEST_SEASON as f64;
        let mut seasons = casting.dynamics.time.as_ref().map_or(Vec::new(), Timing::seasons);
        seasons.retain(fits);
        seasons.truncate(2);
        // A plant's log has times of day too, so those must show in the target.
        let is_daily = casting.dynamics.time.as_ref().is_some_and(|own| own.step > 0.9);
        let is_seasonal = || {
            !seasons.is_empty()
                && (is_daily || seasons::any_shows(view, series.longest(), &seasons))
        };
        let forecasts = spec.horizon.is_some()
            || view.inputs == 0
            || spec.season.map_or_else(is_seasonal, |rows| rows > 0);
        match spec.season.map(|rows| rows as f64) {
            Some(0.0) => seasons.clear(),
            Some(rows) if fits(&rows) => seasons = vec![rows],
            Some(rows) => {
                return Err(message!(
                    "{} is {rows}, and no record is two seasons long; add rows",
                    Setting::Season
                )
                .into());
            }
            None if !forecasts => seasons.clear(),
            None if seasons.is_empty() => seasons = seasons::find(view, series.longest()),
            None => {}
        }
        if let (Some(&rows), None, DynamicMethod::Auto(_)) = (seasons.first(), spec.season, method)
        {
            let (rows, none) = (number(rows), Setting::Season.is(0));
            casting.notes.push(message!(
                "tried a season of {rows} rows; give another with {}, or none with {}",
                Setting::Season,
                none
            ));
        }
        let horizon = spec
            .horizon
            .unwrap_or(seasons.first().map_or(10.min(longest / 4), |rows| rows.round() as usize));
        if horizon > longest {
            return Err(message!(
                "{} is {horizon}, and the longest record has only {longest} rows; lower it",
                Setting::Horizon
            )
            .into());
        }
        let effort = if let DynamicMethod::Auto(effort) = method { *effort } else { None };
        let (factor, starts) = match effort {
            Some(Effort::Quick) => (0.25, 1),
            Some(Effort::Best) => (4.0, 3),
            _ => (1.0, 1),
        };
        let work = factor * WORK * (series.rows() as f64 / 1000.0).min(1000.0).powf(0.6);
        let warm_up = (longest / 8).clamp(3, LONGEST_WARM_UP);
        Ok(Self {
            forecasts,
            horizon,
            seasons,
            warm_up,
            longest,
            work,
            starts: if forecasts { 2 * starts } else { starts },
        })
    }

    fn folds(&self, series: &Series) -> (Vec<Fold>, String) {
        if self.forecasts {
            let method = format!(
                "forecasts of up to {} from within the end of each record",
                count(self.horizon, "row")
            );
            return (vec![trial::forecast_fold(&series.records, self.horizon)], method);
        }
        let method = format!(
            "each quarter in turn, run freely after {} of warm-up",
            count(self.warm_up, "row")
        );
        (trial::simulation_folds(&series.records, self.warm_up), method)
    }

    /// Runs over the training rows.
    fn rehearsals(&self, series: &Series, settling: usize) -> Vec<Trial> {
        let records = crate::statistics::evenly(&series.records, trial::MOST_RECORDS);
        let trial = |rows: &std::ops::Range<usize>| match self.forecasts {
            true => {
                let first = rows.start + (2 * settling).max(rows.len() / 4).min(rows.len() * 3 / 4);
                Trial::forecasts(rows.clone(), first, self.horizon, (200 / records.len()).max(2))
            }
            false => Trial::simulation(rows.clone(), self.warm_up, 0, 40 / records.len()),
        };
        records.iter().filter_map(trial).collect()
    }
}

pub(crate) fn fit(
    recipe: &Recipe,
    (spec, method): (&SeriesSpec, &DynamicMethod),
    table: &Table,
    watcher: &dyn Watcher,
) -> Result<Fit, Error> {
    let (series, mut casting) = Series::for_training(table, recipe, spec)?;
    if series.longest().len() < FEWEST_ROWS {
        let rows = count(series.longest().len(), "row");
        return Err(message!(
            "the longest record has {rows}, and a dynamic model needs {FEWEST_ROWS}; add rows"
        )
        .into());
    }
    let mut views = Vec::from_iter(View::of(&series, false)?);
    let mut plan = Plan::new(&series, &views[0], (spec, method), &mut casting)?;
    views.extend(if plan.forecasts { View::of(&series, true)? } else { None });
    let field = field::Field::new(&series, &views, &plan, method, recipe.delays);
    plan.warm_up = plan.warm_up.max((field.lead() + 2).min(plan.longest / 3));
    let (folds, how) = plan.folds(&series);
    let (progress, seed) =
        (Progress::new(Threads::new(recipe.threads), watcher), Seed(recipe.seed));
    let race = Race {
        series: &series,
        views: &views,
        plan: &plan,
        folds: &folds,
        progress: &progress,
        seed,
    };
    let Outcome { members, settling, held_out, linear } =
        race.run(&field, !matches!(method, DynamicMethod::Auto(_)))?.ok_or_else(|| {
            message!(
                "no model of these rows could be fitted whose run does not blow up; add measured rows, or ask for \
                 a smaller model, or for short forecasts with {}",
                Setting::Horizon
            )
        })?;

    let stop = if progress.cancelled() { Stop::Interrupted } else { Stop::Plateau };
    let (kind, trainer) = (recipe.model.kind().to_string(), "lm".into());
    let origin = Origin {
        model: kind,
        trainer,
        description: describe(&members),
        rows: series.rows(),
        stop: Some(stop),
    };
    let in_logarithms: f64 =
        members.iter().filter(|own| own.1.in_logarithms).map(|own| own.0.share).sum();
    let members = members.into_iter().map(|own| own.0).collect();
    let mut model = Model::bare(series.encoder.clone(), series.target.clone(), members, origin);
    model.bounds = bounds(recipe, &series, plan.forecasts);
    model.notation = table.notation().clone();

    let (trials, rehearsals) = (
        Vec::from_iter(folds.into_iter().flat_map(|own| own.trials)),
        plan.rehearsals(&series, settling),
    );
    let judged = |trials, said| Judged::new(&series, trials, said, &model.bounds);
    let (unseen, seen) = (
        judged(&trials, held_out),
        judged(&rehearsals, Said::of(&model.members, &series, &rehearsals)?),
    );
    let season = plan.seasons.first().copied();
    let unmeasured = || {
        Error::from(Message::from(
            "too few rows have every target for the model to be scored; add such rows",
        ))
    };
    let mut runs = unseen.runs(how, season).ok_or_else(unmeasured)?;
    runs.linear = linear.and_then(|said| Some(judged(&trials, said).free_run()?.headline()));
    let train = seen.free_run().ok_or_else(unmeasured)?;
    let is_relative = in_logarithms > 0.5 || views.len() > 1 && seen.errors_grow_with_level();
    let (fan, intervals) =
        Fan::of([&unseen, &seen], is_relative, if plan.forecasts { 0.5 } else { 0.0 });
    let Plan { forecasts, horizon, warm_up, .. } = plan;
    let Casting { dynamics, ignored, mut notes } = casting;
    if !forecasts {
        notes.extend(unseen.odd_quarter());
        // A model that runs well lacks no dead time.
        if runs.last_value.is_some_and(|own| train.headline() > 0.1 * own) {
            notes.extend(dead_time::too_long(&series, &views[0], &field.dead_times));
        }
    }
    model.intervals = Some(intervals);
    model.dynamics =
        Some(Dynamics { forecasts, horizon, season, warm_up, settling, fan, ..dynamics });
    model.provenance = Some(crate::fit::dynamic_provenance(recipe, &model, table, &runs));
    if series.records.len() > trial::MOST_RECORDS {
        let (all, most) = (series.records.len(), trial::MOST_RECORDS);
        notes.push(message!("learnt from {most} of the {all} records, evenly spaced"));
    }
    Ok(Fit {
        fitted_rows: train.rows(),
        model,
        ignored,
        run: Run { stop, history: Vec::new(), kept_epoch: 0 },
        replay: Vec::new(),
        train,
        unseen: None,
        runs: Some(runs),
        suspects: Vec::new(),
        obstacle: None,
        convergence: None,
        trace: Vec::new(),
        notes,
    })
}

/// A forecast of what has come back to zero several times, and never passed it, is of an amount.
fn bounds(recipe: &Recipe, series: &Series, forecasts: bool) -> Vec<Bounds> {
    let natural = |output: usize| {
        let values = || (0..series.rows()).map(|row| series.answer(row, output));
        let falls = values().zip(values().skip(1)).filter(|own| own.0 > 0.0 && own.1 == 0.0);
        let is_amount = forecasts && falls.count() > 1 && !values().any(|own| own < 0.0);
        Bounds { lower: is_amount.then_some(0.0), upper: None }
    };
    let each = (0..series.outputs()).map(|at| recipe.target.bounds.unwrap_or_else(|| natural(at)));
    Bounds::listed(each)
}

fn describe(members: &[(crate::Member, Candidate)]) -> String {
    match (members.len(), members[0].1.description()) {
        (1, only) => only,
        (all, lead) => format!("a blend of {all}, led by {lead}"),
    }
}
