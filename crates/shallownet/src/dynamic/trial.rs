//! Runs that a model is judged by, and which rows are held out for them.

use std::ops::Range;

use shallownet_core::Rows;

use super::series::Series;
use crate::model::{advance, initial_state};
use crate::statistics::evenly;
use crate::{Error, Member};

const FOLDS: usize = 4;
/// The most rows and records that a race is run on.
pub(super) const RACE_ROWS: usize = 12_000;
pub(super) const MOST_RECORDS: usize = 100;
/// The length of the free runs that only show how the error grows.
const LONGEST_PROBE: usize = 500;

/// Rows that are taken as a new record, with free runs that branch off from their measured course.
#[derive(Clone)]
pub(super) struct Trial {
    pub rows: Range<usize>,
    /// In order of their first rows.
    pub branches: Vec<Branch>,
}

#[derive(Clone)]
pub(super) struct Branch {
    pub rows: Range<usize>,
    /// Which part of the score it is in. With none, it only shows how the error grows.
    pub group: Option<usize>,
}

/// Outputs, row after row.
#[derive(Clone, Default)]
pub(super) struct Said {
    /// From the first branch of each trial on.
    pub one_step: Vec<f64>,
    /// For each branch.
    pub free: Vec<f64>,
}

pub(super) struct Fold {
    pub training: Vec<Range<usize>>,
    pub trials: Vec<Trial>,
}

impl Trial {
    /// One free run over all that follows the warm-up, with up to `probes` more.
    pub(super) fn simulation(
        rows: Range<usize>,
        warm_up: usize,
        group: usize,
        probes: usize,
    ) -> Option<Self> {
        let first = Some(rows.start.saturating_add(warm_up)).filter(|&first| first < rows.end)?;
        let probe =
            |start: usize| Branch { rows: start..rows.end.min(start + LONGEST_PROBE), group: None };
        let probes =
            (first..rows.end).step_by((rows.end - first).div_ceil(probes + 1)).skip(1).map(probe);
        let branches = [Branch { rows: first..rows.end, group: Some(group) }]
            .into_iter()
            .chain(probes)
            .collect();
        Some(Self { rows, branches })
    }

    /// Forecasts from up to `most` rows, from `first` on. The earlier and the later ones are a group each.
    pub(super) fn forecasts(
        rows: Range<usize>,
        first: usize,
        horizon: usize,
        most: usize,
    ) -> Option<Self> {
        let starts = evenly(&Vec::from_iter(first..rows.end), most);
        let branch = |(at, &start): (usize, &usize)| Branch {
            rows: start..rows.end.min(start + horizon),
            group: Some(2 * at / starts.len()),
        };
        let branches: Vec<_> = starts.iter().enumerate().map(branch).collect();
        (!branches.is_empty()).then_some(Self { rows, branches })
    }

    /// The rows of [`Said::one_step`].
    pub(super) fn scored(&self) -> Range<usize> {
        self.branches[0].rows.start..self.rows.end
    }
}

/// The rows of [`Said::free`], each with its branch.
pub(super) fn free_rows(trials: &[Trial]) -> impl Iterator<Item = (usize, &Branch)> + Clone {
    let branches = trials.iter().flat_map(|trial| &trial.branches);
    branches.flat_map(|branch| branch.rows.clone().map(move |row| (row, branch)))
}

impl Said {
    pub(super) fn of(members: &[Member], series: &Series, trials: &[Trial]) -> Result<Self, Error> {
        let (width, outputs, mut said) = (series.width(), series.outputs(), Self::default());
        let run = |features: &[f64], rows: Range<usize>, state: &mut [f64]| {
            let mut own = vec![0.0; rows.len() * outputs];
            advance(
                members,
                Rows::new(&features[rows.start * width..rows.end * width], width)?,
                state,
                &mut own,
            )
            .map(|()| own)
        };
        for trial in trials {
            let (mut state, mut at) = (initial_state(members), trial.scored().start);
            run(&series.features, trial.rows.start..at, &mut state)?;
            for Branch { rows, .. } in &trial.branches {
                said.one_step.extend(run(&series.features, at..rows.start, &mut state)?);
                said.free.extend(run(&series.blind, rows.clone(), &mut state.clone())?);
                at = rows.start;
            }
            said.one_step.extend(run(&series.features, at..trial.rows.end, &mut state)?);
        }
        Ok(said)
    }

    pub(super) fn extend(&mut self, other: &Self) {
        self.one_step.extend(&other.one_step);
        self.free.extend(&other.free);
    }
}

/// Each quarter of the rows in turn, as whole records where there are enough.
pub(super) fn simulation_folds(records: &[Range<usize>], warm_up: usize) -> Vec<Fold> {
    let records = evenly(records, MOST_RECORDS);
    let (total, parts) =
        (records.iter().map(Range::len).sum::<usize>(), FOLDS.div_ceil(records.len()));
    let cut = |record: &Range<usize>, part: usize| {
        let [start, end] = [part, part + 1].map(|at| record.start + record.len() * at / parts);
        let kept = ((end - start) as u64 * RACE_ROWS as u64 / total.max(RACE_ROWS) as u64) as usize;
        let kept = kept.max(4 * warm_up).min(end - start);
        // If each piece opened its quarter, a test of four cycles would show the same phase in all.
        let start = start + (end - start - kept) * part / (parts - 1).max(1);
        (start..start + kept, record.start)
    };
    let pieces: Vec<_> =
        records.iter().flat_map(|own| (0..parts).map(|part| cut(own, part))).collect();
    let fold = |fold: usize| {
        let (mut training, mut trials) = (Vec::<Range<usize>>::new(), Vec::new());
        for (at, (rows, first)) in pieces.iter().cloned().enumerate() {
            if at % FOLDS == fold {
                let rows = rows.start.saturating_sub(warm_up).max(first)..rows.end;
                trials.extend(Trial::simulation(rows, warm_up, fold, 40 / pieces.len()));
            } else if let Some(last) =
                training.last_mut().filter(|own| own.end == rows.start && rows.start != first)
            {
                last.end = rows.end;
            } else {
                training.push(rows);
            }
        }
        Fold { training, trials }
    };
    (0..FOLDS).map(fold).filter(|own| !own.trials.is_empty()).collect()
}

/// The end of each record, after all that came before.
pub(super) fn forecast_fold(records: &[Range<usize>], horizon: usize) -> Fold {
    let (records, mut fold) =
        (evenly(records, MOST_RECORDS), Fold { training: Vec::new(), trials: Vec::new() });
    for record in &records {
        let rows = record
            .start
            .max(record.end.saturating_sub((RACE_ROWS / records.len()).max(8 * horizon)))
            ..record.end;
        let cut = rows.end - (rows.len() / 4).max(horizon.min(rows.len() / 3));
        fold.training.push(rows.start..cut);
        fold.trials.extend(Trial::forecasts(rows, cut, horizon, (120 / records.len()).max(2)));
    }
    fold
}
