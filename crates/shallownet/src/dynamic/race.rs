//! The race: each candidate is fitted without each fold, and weighed by its free runs there. The
//! best go on to learn from all rows.

use std::ops::Range;

use shallownet_core::{Observer, Seed};

use super::Plan;
use super::candidates::Candidate;
use super::draft::{Draft, Task};
use super::field::Field;
use super::series::Series;
use super::trial::{Fold, MOST_RECORDS, RACE_ROWS, Said, Trial, free_rows};
use super::view::View;
use crate::progress::Progress;
use crate::statistics::{evenly, mean, variance};
use crate::{Error, Member};

/// A network must lower the logarithm of the squared error by this much to tie with a linear model.
const HANDICAP: f64 = 0.15;
/// A member's share goes as its squared error to the minus this.
const SHARPNESS: f64 = 2.0;
const MOST_MEMBERS: usize = 8;
/// A run is tame within so many standard deviations beyond the training range.
const TAME: f64 = 10.0;

/// A candidate as fitted without one fold.
struct Entry {
    candidate: usize,
    fold: usize,
    draft: Draft,
    said: Said,
    /// What its training rows say for a state-space network, beside its linear part.
    evidence: f64,
    /// The logarithm of its squared error in each group of its fold's trials.
    losses: Vec<(usize, f64)>,
}

/// An entry as fitted to all rows.
struct Finalist {
    member: Member,
    candidate: Candidate,
    settling: usize,
    /// As an entry's, on the training rows.
    loss: f64,
}

pub(super) struct Race<'a> {
    pub series: &'a Series,
    pub views: &'a [View],
    pub plan: &'a Plan,
    pub folds: &'a [Fold],
    pub progress: &'a Progress<'a>,
    pub seed: Seed,
}

pub(super) struct Outcome {
    /// The greatest share first.
    pub members: Vec<(Member, Candidate)>,
    pub settling: usize,
    /// In the folds' trials, by entries that were weighed without them.
    pub held_out: Said,
    /// Likewise by the first linear candidate.
    pub linear: Option<Said>,
}

impl Race<'_> {
    /// With `is_named`, only one of the field's networks may win. `None` if every run blows up.
    pub(super) fn run(&self, field: &Field, is_named: bool) -> Result<Option<Outcome>, Error> {
        let (plan, folds) = (self.plan, 0..self.folds.len());
        let is_long = self.is_long();
        let [on_lines, on_networks, on_all] =
            if is_long { [0.04, 0.36, 0.6] } else { [0.15, 0.6, 0.25] }.map(|own| own * plan.work);
        self.progress.plan(plan.work);
        let mut candidates = field.linear.clone();
        let jobs = (0..candidates.len()).flat_map(|at| folds.clone().map(move |fold| (at, fold)));
        let mut entries = self.share(jobs.collect(), on_lines, |(at, fold), work, observer| {
            let task = self.task(&candidates[at], &self.folds[fold].training, work, observer);
            let draft = candidates[at].start(task)?;
            draft.map_or(Ok(None), |draft| self.enter((at, &candidates[at]), fold, draft, task))
        })?;
        let baseline: Vec<_> = entries.iter().filter(|own| own.candidate == 0).collect();
        let linear =
            (baseline.len() == folds.len()).then(|| joined(baseline.iter().map(|own| &own.said)));

        let networks = field.networks(&standings(&entries, candidates.len(), None));
        let (first, starts) = (candidates.len(), plan.starts);
        candidates.extend(networks.iter().map(|own| own.1.clone()));
        let parts = networks.iter().zip(first..).flat_map(|((part, _), at)| {
            entries.iter().filter(move |own| own.candidate == *part).map(move |own| (at, own))
        });
        let jobs = parts.flat_map(|own| std::iter::repeat_n(own, starts)).enumerate();
        let grown =
            self.share(jobs.collect(), on_networks, |(job, (at, part)), work, observer| {
                let task =
                    self.task(&candidates[at], &self.folds[part.fold].training, work, observer);
                let draft = match candidates[at].hidden {
                    0 => part.draft.clone(),
                    _ => candidates[at].grow(&part.draft, task, plan, self.seed.child(job))?,
                };
                let evidence = candidates[at].evidence(&draft, &part.draft, task);
                Ok(self
                    .enter((at, &candidates[at]), part.fold, draft, task)?
                    .map(|own| Entry { evidence, ..own }))
            })?;
        entries.retain(|_| !is_named);
        entries.extend(grown);
        if folds.clone().any(|fold| entries.iter().all(|own| own.fold != fold)) {
            return Ok(None);
        }

        let most = if is_named {
            1
        } else if is_long {
            MOST_MEMBERS / 2
        } else {
            MOST_MEMBERS
        };
        let held_out = joined(
            folds
                .map(|fold| self.blend(&entries, &candidates, fold, most))
                .collect::<Vec<_>>()
                .iter(),
        );
        // On all rows, a linear candidate's entries would come to the same.
        let mut ranked = Vec::<(usize, f64)>::new();
        for (at, share) in self.shares(costs(&entries, &candidates, None), entries.len()) {
            let own = entries[at].candidate;
            let is_twin = |other: &&mut (usize, f64)| {
                entries[other.0].candidate == own && candidates[own].hidden == 0
            };
            match ranked.iter_mut().find(is_twin) {
                Some(twin) => twin.1 += share,
                None => ranked.push((at, share)),
            }
        }
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        let members = self.finals(&entries, &candidates, ranked, most, on_all)?;
        let settling = members.iter().map(|own| own.settling).max();
        let members = members.into_iter().map(|own| (own.member, own.candidate)).collect();
        Ok(settling.map(|settling| Outcome { members, settling, held_out, linear }))
    }

    /// Runs `jobs` side by side, each with an equal part of `work`.
    fn share<J: Send, R: Send>(
        &self,
        jobs: Vec<J>,
        work: f64,
        run: impl Fn(J, f64, &dyn Observer) -> Result<Option<R>, Error> + Sync,
    ) -> Result<Vec<R>, Error> {
        let each = work / jobs.len().max(1) as f64;
        let results = self.progress.threads.map(jobs, |job| {
            match run(job, each, &self.progress.job(1, each)) {
                // A fold may hold too few measurements for a candidate's delay lines.
                Err(Error::Network(shallownet_core::Error::NoRows)) => Ok(None),
                result => result,
            }
        });
        results.into_iter().filter_map(Result::transpose).collect()
    }

    fn task<'t>(
        &'t self,
        of: &Candidate,
        stretches: &'t [Range<usize>],
        work: f64,
        observer: &'t dyn Observer,
    ) -> Task<'t> {
        Task { view: &self.views[usize::from(of.in_logarithms)], stretches, work, observer }
    }

    /// Each target's variance.
    fn variances(&self) -> Vec<f64> {
        let known = |at| {
            (0..self.series.rows())
                .map(move |row| self.series.answer(row, at))
                .filter(|own| !own.is_nan())
        };
        (0..self.series.outputs()).map(|at| variance(&known(at).collect::<Vec<_>>())).collect()
    }

    fn enter(
        &self,
        (at, candidate): (usize, &Candidate),
        fold: usize,
        draft: Draft,
        task: Task,
    ) -> Result<Option<Entry>, Error> {
        let Some(member) = candidate.finish(&draft, task, self.plan)? else { return Ok(None) };
        let trials = &self.folds[fold].trials;
        let said = Said::of(&[member], self.series, trials)?;
        let losses = self.losses(trials, &said);
        let is_sound = self.is_tame(&said) && losses.iter().all(|own| own.1.is_finite());
        Ok(is_sound.then_some(Entry { candidate: at, fold, draft, said, losses, evidence: 0.0 }))
    }

    /// For each group, the logarithm of the free runs' mean squared error, as a share of the variance.
    fn losses(&self, trials: &[Trial], said: &Said) -> Vec<(usize, f64)> {
        let variances = self.variances();
        let mut sums = std::collections::BTreeMap::new();
        for ((row, branch), outputs) in free_rows(trials).zip(said.free.chunks(variances.len())) {
            let errors = outputs
                .iter()
                .enumerate()
                .map(|(at, own)| (own - self.series.answer(row, at)).powi(2) / variances[at]);
            if let Some(group) = branch.group {
                let sum = sums.entry(group).or_insert((1e-20, 1.0));
                errors
                    .filter(|own| !own.is_nan())
                    .for_each(|own| *sum = (sum.0 + own, sum.1 + 1.0));
            }
        }
        sums.into_iter().map(|(group, own)| (group, f64::ln(own.0 / own.1))).collect()
    }

    /// The places of the `most` cheapest entries that count, with shares that sum to 1.
    fn shares(
        &self,
        costs: impl IntoIterator<Item = (usize, f64)>,
        most: usize,
    ) -> Vec<(usize, f64)> {
        let mut all: Vec<_> = costs.into_iter().collect();
        all.sort_by(|a, b| a.1.total_cmp(&b.1));
        all.truncate(most);
        let least = all.first().map_or(0.0, |own| own.1);
        all.iter_mut().for_each(|own| own.1 = (SHARPNESS * (least - own.1)).exp());
        all.retain(|own| own.1 > 0.05);
        let total: f64 = all.iter().map(|own| own.1).sum();
        all.into_iter().map(|(at, own)| (at, own / total)).collect()
    }

    /// What a fold's entries say together. In each group, they are weighed by the other groups.
    fn blend(&self, entries: &[Entry], candidates: &[Candidate], fold: usize, most: usize) -> Said {
        let (trials, outputs) = (&self.folds[fold].trials, self.series.outputs());
        let groups = || trials.iter().flat_map(|own| &own.branches).filter_map(|own| own.group);
        let (first, last) = (groups().min().unwrap_or(0), groups().max().unwrap_or(0));
        let shares = |group| {
            let costs = costs(entries, candidates, Some(group));
            self.shares(costs.into_iter().filter(|own| entries[own.0].fold == fold), most)
        };
        let shares: Vec<_> = (first..=last).map(shares).collect();
        let mix = |part: fn(&Said) -> &[f64], groups: Vec<Option<usize>>| {
            let cell = |at: usize| {
                let shares = &shares[groups[at / outputs].unwrap_or(first) - first];
                shares.iter().map(|&(entry, share)| share * part(&entries[entry].said)[at]).sum()
            };
            (0..groups.len() * outputs).map(cell).collect()
        };
        let steps = trials.iter().flat_map(|trial| {
            trial.scored().map(|row| {
                trial.branches[trial.branches.partition_point(|own| own.rows.start <= row) - 1]
                    .group
            })
        });
        Said {
            one_step: mix(|own| &own.one_step, steps.collect()),
            free: mix(|own| &own.free, free_rows(trials).map(|own| own.1.group).collect()),
        }
    }

    /// Fits the `most` first of the `ranked` entries to all rows, or the next if they all blow up.
    fn finals(
        &self,
        entries: &[Entry],
        candidates: &[Candidate],
        ranked: Vec<(usize, f64)>,
        most: usize,
        work: f64,
    ) -> Result<Vec<Finalist>, Error> {
        let records = evenly(&self.series.records, MOST_RECORDS);
        for chosen in ranked.chunks(most) {
            let mut finals = self.share(chosen.to_vec(), work, |(at, share), work, observer| {
                let (candidate, mut draft) =
                    (&candidates[entries[at].candidate], entries[at].draft.clone());
                let task = self.task(candidate, &records, work, observer);
                candidate.extend(&mut draft, task, self.plan)?;
                let Some(member) = candidate.finish(&draft, task, self.plan)? else {
                    return Ok(None);
                };
                let trial = self.long_trial();
                let said = Said::of(std::slice::from_ref(&member), self.series, trial.as_slice())?;
                let loss = mean(&Vec::from_iter(
                    self.losses(trial.as_slice(), &said).into_iter().map(|own| own.1),
                ));
                let (member, settling) = (member.with_share(share), candidate.settling(&draft));
                Ok(self.is_tame(&said).then(|| Finalist {
                    member,
                    candidate: candidate.clone(),
                    settling,
                    loss,
                }))
            })?;
            // One that ends far behind the best has lost its way. On few rows, a network's lead over
            // a linear model may be mere overfitting, so there only networks are compared.
            let is_compared = |own: &Finalist| own.candidate.hidden > 0 || self.is_long();
            let best = finals
                .iter()
                .filter(|own| is_compared(own))
                .map(|own| own.loss)
                .fold(f64::MAX, f64::min);
            for own in finals.iter_mut().filter(|own| is_compared(own)) {
                own.member.share *= (SHARPNESS * (best + 1.0 - own.loss).min(0.0)).exp();
            }
            finals.sort_by(|a, b| b.member.share.total_cmp(&a.member.share));
            let least = finals.first().map_or(0.0, |own| 0.05 * own.member.share);
            finals.retain(|own| own.member.share > least);
            let total: f64 = finals.iter().map(|own| own.member.share).sum();
            finals.iter_mut().for_each(|own| own.member.share /= total);
            if !finals.is_empty() {
                return Ok(finals);
            }
        }
        Ok(Vec::new())
    }

    fn is_long(&self) -> bool {
        self.series.rows() > RACE_ROWS
    }

    fn long_trial(&self) -> Option<Trial> {
        let (rows, plan) = (self.series.longest(), self.plan);
        match plan.forecasts {
            true => {
                Trial::forecasts(rows.clone(), rows.start + rows.len() / 2, 3 * plan.horizon, 8)
            }
            false => Trial::simulation(rows, plan.warm_up, 0, 0),
        }
    }

    /// Whether runs stay near the training range.
    fn is_tame(&self, said: &Said) -> bool {
        let ranges = super::ranges(&self.series.encoder, self.series.outputs());
        let limits = ranges
            .into_iter()
            .zip(self.variances())
            .map(|([low, high], own)| low - TAME * own.sqrt()..high + TAME * own.sqrt());
        said.one_step
            .iter()
            .chain(&said.free)
            .zip(limits.cycle())
            .all(|(own, limits)| limits.contains(own))
    }
}

fn joined<'a>(parts: impl Iterator<Item = &'a Said>) -> Said {
    let mut all = Said::default();
    parts.for_each(|own| all.extend(own));
    all
}

/// How far an entry is behind the best in each of its groups but `unseen`.
fn lags(entries: &[Entry], entry: &Entry, unseen: Option<usize>) -> Vec<f64> {
    let best = |group: usize| {
        let all = entries.iter().flat_map(|own| &own.losses).filter(|own| own.0 == group);
        all.map(|own| own.1).fold(f64::MAX, f64::min)
    };
    let seen = entry.losses.iter().filter(|own| Some(own.0) != unseen);
    seen.map(|&(group, loss)| loss - best(group)).collect()
}

/// How far each candidate is behind on average. One bad start counts only so much.
fn standings(entries: &[Entry], candidates: usize, unseen: Option<usize>) -> Vec<f64> {
    let standing = |candidate: usize| {
        let own = entries.iter().filter(|own| own.candidate == candidate);
        let all: Vec<f64> = own.flat_map(|own| lags(entries, own, unseen)).collect();
        let cap = || crate::statistics::median(&all) + 1.0;
        if all.is_empty() {
            f64::INFINITY
        } else {
            mean(&Vec::from_iter(all.iter().map(|own| own.min(cap()))))
        }
    };
    (0..candidates).map(standing).collect()
}

/// Each entry's place and what speaks against it: its own held-out error, and its candidate's.
fn costs(entries: &[Entry], candidates: &[Candidate], unseen: Option<usize>) -> Vec<(usize, f64)> {
    let standings = standings(entries, candidates.len(), unseen);
    let cost = |entry: &Entry| {
        let (standing, own) = (standings[entry.candidate].min(100.0), lags(entries, entry, unseen));
        // With no held-out rows to go by, a start that got stuck shows in its training error.
        let twins =
            entries.iter().filter(|own| (own.candidate, own.fold) == (entry.candidate, entry.fold));
        let stuck = (entry.draft.error.max(1e-20)
            / twins.map(|own| own.draft.error.max(1e-20)).fold(f64::MAX, f64::min))
        .ln();
        let own = if own.is_empty() { standing + stuck } else { mean(&own) };
        (standing + own) / 2.0 - entry.evidence
            + if candidates[entry.candidate].hidden > 0 { HANDICAP } else { 0.0 }
    };
    entries.iter().map(cost).enumerate().collect()
}
