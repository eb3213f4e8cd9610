//! The default model: candidates race on the folds, and held-out error chooses or blends them.

mod blend;
mod calibrate;
mod candidates;
mod distil;
mod race;
mod repeats;
mod stages;
mod unvalidated;

pub use stages::Stage;

use shallownet_core::{Run, Seed, Stop, Stopping};

use super::learner::Learner;
use super::{Trained, amounts};
use crate::encoder::Truth;
use crate::problem::Problem;
use crate::progress::Progress;
use crate::validation::{Baselines, HeldOut, test_rows};
use crate::validation::{Fold, Scheme, Splitter, sample};
use crate::{AutoSpec, Bounds, Effort, Error, Member, Recipe, Setting, message};
use blend::Chooser;
use candidates::{Candidate, Family, Sizes};
use race::{Checkpoint, Race};

#[derive(Clone, Copy)]
struct Auto<'a> {
    recipe: &'a Recipe,
    max_weights: Option<usize>,
    problem: &'a Problem<'a>,
    progress: &'a Progress<'a>,
    seed: Seed,
}

/// One candidate's place in the final model.
struct Part {
    candidate: Candidate,
    share: f64,
    members: Vec<Member>,
    run: Run,
}

pub(super) fn train(
    recipe: &Recipe,
    &AutoSpec { effort, max_weights }: &AutoSpec,
    problem: &Problem,
    splitter: &Splitter,
    progress: &Progress,
) -> Result<Trained, Error> {
    let auto = Auto { recipe, max_weights, problem, progress, seed: Seed(recipe.seed) };
    let sizes = Sizes::new(problem, effort.unwrap_or(Effort::Normal));
    let folds = splitter.folds();
    let (parts, held_out) = match splitter.scheme {
        Scheme::TooFewRows | Scheme::TruthTable => (auto.simplest_that_fits(&sizes)?, None),
        _ if folds.is_empty() => (auto.by_size(&sizes)?, None),
        _ if effort == Some(Effort::Best) && max_weights.is_none() => {
            auto.at_best(&sizes, splitter)?
        }
        scheme => auto.validated(&sizes, folds, scheme)?,
    };
    let Some(lead) = parts.get(lead(&parts)) else {
        let (most, least) = (max_weights.unwrap_or(0), sizes.linear(0.0).weights());
        return Err(Error::Setting(message!(
            "{} is {most}, but even a linear model of these inputs has {least}; raise it, or leave out inputs with {}",
            Setting::MaxWeights,
            Setting::Ignore
        )));
    };
    let describe = |part: &Part| part.candidate.describe(part.members.len());
    let with_share = |part: &Part| format!("{:.0}% from {}", 100.0 * part.share, describe(part));
    let description = match &parts[..] {
        [only] => describe(only),
        _ => format!("a blend: {}", parts.iter().map(with_share).collect::<Vec<_>>().join(", ")),
    };
    let (trainer, run) = (lead.candidate.trainer().name(), lead.run.clone());
    Ok(Trained { members: members(parts), trainer, description, run, held_out, obstacle: None })
}

fn members(parts: Vec<Part>) -> Vec<Member> {
    let shared = |Part { share, members, .. }| {
        let share = share / members.len() as f64;
        members.into_iter().map(move |member: Member| member.with_share(share))
    };
    parts.into_iter().flat_map(shared).collect()
}

/// The place of the part whose training is told of: the largest that is a network, if any is.
fn lead(parts: &[Part]) -> usize {
    parts.iter().position(|part| part.candidate.family > Family::Linear).unwrap_or(0)
}

/// The scores of a guess and of a linear model, to set beside a named method's. If that method
/// `is_the_line` itself, its own score is left to stand for both.
pub(super) fn baselines(
    problem: &Problem,
    folds: &[Fold],
    is_the_line: bool,
    progress: &Progress,
    seed: Seed,
) -> Result<Baselines, Error> {
    let mut lines = Sizes::new(problem, Effort::Normal).lines();
    if is_the_line && lines.len() == 1 {
        lines.clear();
    }
    for line in &mut lines {
        // More rows than this would better its loss by less than a hundredth.
        line.most_rows = line.most_rows.min((100 * line.weights()).max(5000));
        line.work_per_epoch = 0.0;
    }
    Ok(baseline_scores(
        problem,
        folds,
        &Race { problem, folds, seed, progress, lessons: &[] }.run(&lines)?,
    ))
}

fn baseline_scores(problem: &Problem, folds: &[Fold], checkpoints: &[Checkpoint]) -> Baselines {
    let rows = test_rows(folds);
    let score =
        |checkpoint: &Checkpoint| problem.score(&rows, &checkpoint.outputs, false).headline();
    let is_linear =
        |own: &&Checkpoint| own.family == Family::Linear && own.members[0].logarithm().is_none();
    let linear = checkpoints.iter().filter(is_linear).min_by(|a, b| a.loss().total_cmp(&b.loss()));
    let guess = match &problem.truth {
        // Each fold's own commonest class would be the one that its test rows have least of.
        Truth::Classes { .. } => {
            let totals = problem.class_totals(rows.iter().copied());
            totals.iter().copied().fold(0.0, f64::max) / totals.iter().sum::<f64>()
        }
        Truth::Values { values, width } => {
            let means = |fold: &Fold| {
                let total: f64 = fold.train.iter().map(|&row| problem.weight(row)).sum();
                let term = |row: usize, at: usize| problem.weight(row) * values[row * width + at];
                let mean = |at| fold.train.iter().map(|&row| term(row, at)).sum::<f64>() / total;
                Vec::from_iter((0..*width).map(mean)).repeat(fold.test.len())
            };
            let mut outputs: Vec<f64> = folds.iter().flat_map(means).collect();
            Bounds::hold_all(&problem.bounds, &mut outputs);
            problem.score(&rows, &outputs, false).headline()
        }
    };
    Baselines { guess, linear: linear.map(score) }
}

impl Auto<'_> {
    fn candidates(&self, sizes: &Sizes) -> Result<Vec<Candidate>, Error> {
        let mut candidates = sizes.all(self.max_weights);
        candidates.retain(|candidate| self.allows(candidate) || candidate.family == Family::Guess);
        for Candidate { design, .. } in &mut candidates {
            super::monotone::adapt(&mut design.layout, self.problem);
            design.layout.check()?;
            design.inputs = self.recipe.scaler(design.inputs);
            design.outputs = self.recipe.scaler(design.outputs);
        }
        Ok(candidates)
    }

    fn allows(&self, candidate: &Candidate) -> bool {
        self.copies_allowed(candidate, 1) == 1
    }

    fn copies_allowed(&self, candidate: &Candidate, wanted: usize) -> usize {
        let wanted = if candidate.family <= Family::Linear { 1 } else { wanted };
        self.max_weights.map_or(wanted, |most| wanted.min(most / candidate.weights().max(1)))
    }

    fn validated(
        &self,
        sizes: &Sizes,
        folds: Vec<Fold>,
        scheme: Scheme,
    ) -> Result<(Vec<Part>, Option<HeldOut>), Error> {
        let (Self { problem, progress, seed, .. }, mut candidates) =
            (*self, self.candidates(sizes)?);
        if let Some(logarithms) = amounts::logarithms(problem) {
            let mut twins = candidates[1..].to_vec();
            twins.dedup_by(|a, b| a.family == b.family && a.family == Family::Tanh);
            twins.iter_mut().for_each(|twin| twin.design.logarithm = Some(logarithms.clone()));
            candidates.extend(twins);
        }
        if !candidates.iter().any(|candidate| self.allows(candidate)) {
            return Ok((Vec::new(), None));
        }
        let refitting = 2.0 * candidates.iter().map(Candidate::work).fold(0.0, f64::max);
        progress.plan(
            candidates.iter().map(Candidate::work).sum::<f64>() * folds.len() as f64 + refitting,
        );
        let race = Race { problem, folds: &folds, seed, progress, lessons: &[] };
        let mut checkpoints = race.run(&candidates)?;

        let mut lesson = None;
        if let Some(most) = self.max_weights.filter(|_| !progress.cancelled()) {
            let teacher =
                Self { max_weights: None, ..*self }.validated(sizes, folds.clone(), scheme)?;
            let fits = |members: &mut dyn Iterator<Item = &Member>| {
                members.map(Member::parameters).sum::<usize>() <= most
            };
            // Its score must be of models that fit too.
            let mut scored = teacher.1.iter().flat_map(|own| &own.members);
            if fits(&mut teacher.0.iter().flat_map(|part| &part.members))
                && scored.all(|own| fits(&mut own.iter()))
            {
                return Ok(teacher);
            }
            if let Some(mut taught) =
                self.teach(sizes.student(most, distil::rows(problem)), teacher, race)?
            {
                let candidate = candidates.len();
                taught.checkpoints.iter_mut().for_each(|own| own.candidate = candidate);
                checkpoints.extend(taught.checkpoints);
                candidates.push(taught.student);
                lesson = Some(taught.lesson);
            }
        }

        let chooser = Chooser::new(&checkpoints, &folds);
        let choose = |without| chooser.choose(self.max_weights.is_none(), without);
        let blend: Vec<_> =
            choose(None).into_iter().map(|(index, share)| (&checkpoints[index], share)).collect();
        let lesson = lesson.as_ref().filter(|_| blend[0].0.family == Family::Distilled);
        let parts = Auto { problem: lesson.unwrap_or(problem), ..*self }.assemble(
            &blend,
            (&candidates, &checkpoints),
            sizes,
            scheme,
        )?;
        if progress.cancelled() {
            return Ok((parts, None));
        }
        // Each fold is scored under the choice that the other folds make, so choosing flatters nothing.
        let blind = |fold: usize| {
            choose(Some(fold))
                .into_iter()
                .map(|(index, share)| checkpoints[index].members[fold].clone().with_share(share))
                .collect()
        };
        let (members, baselines) =
            ((0..folds.len()).map(blind).collect(), baseline_scores(problem, &folds, &checkpoints));
        let (candidate, epochs) =
            (blend[lead(&parts)].0.candidate, parts[lead(&parts)].run.epochs());
        let told = |own: &&Checkpoint| own.candidate == candidate && own.run.epochs() <= epochs;
        let stages = stages::stages(problem, &folds, checkpoints.iter().filter(told), seed)?;
        Ok((parts, Some(HeldOut { stages, ..HeldOut::new(problem, folds, members, baselines)? })))
    }

    /// The final model's networks: fresh ones trained on all rows, or the folds' own where the
    /// rows are so many that a fifth more would change little.
    fn assemble(
        &self,
        blend: &[(&Checkpoint, f64)],
        (candidates, checkpoints): (&[Candidate], &[Checkpoint]),
        sizes: &Sizes,
        scheme: Scheme,
    ) -> Result<Vec<Part>, Error> {
        let plentiful =
            sizes.are_plentiful() && scheme != Scheme::Ordered && self.max_weights.is_none();
        let wanted = |&(checkpoint, share): &(&Checkpoint, f64)| {
            let fresh = match checkpoint.family {
                _ if self.progress.cancelled() => 0,
                Family::Guess | Family::Linear => 1,
                _ if plentiful => 0,
                _ => sizes.members(&candidates[checkpoint.candidate], share),
            };
            (&candidates[checkpoint.candidate], checkpoint.epochs, fresh)
        };
        let mut parts = Vec::new();
        for (&(checkpoint, share), mut fresh) in
            blend.iter().zip(self.refit(&blend.iter().map(wanted).collect::<Vec<_>>())?)
        {
            let (candidate, run) =
                (candidates[checkpoint.candidate].clone(), checkpoint.whole_run(checkpoints));
            fresh.retain(|(_, run)| run.stop != Stop::Interrupted);
            // Under a budget of weights, the members that fit best are the ones that stay.
            let loss = |run: &Run| run.history.last().map_or(f64::INFINITY, |epoch| epoch.loss);
            fresh.sort_by(|a, b| loss(&a.1).total_cmp(&loss(&b.1)));
            let mut members: Vec<Member> =
                fresh.iter().map(|(member, _)| member.calibrated(&checkpoint.factors)).collect();
            if members.is_empty() {
                members.extend(checkpoint.members.iter().take(10).cloned());
            }
            members.truncate(self.copies_allowed(&candidate, usize::MAX).max(1));
            parts.push(Part { candidate, share, members, run });
        }
        Ok(parts)
    }

    /// For each (candidate, epochs, count), that many networks trained on all rows, less any that diverge.
    fn refit(
        &self,
        wanted: &[(&Candidate, usize, usize)],
    ) -> Result<Vec<Vec<(Member, Run)>>, Error> {
        let jobs: Vec<(usize, usize)> = wanted
            .iter()
            .enumerate()
            .flat_map(|(part, own)| (0..own.2).map(move |copy| (part, copy)))
            .collect();
        let results = self.progress.threads.map(jobs.clone(), |(part, copy)| {
            let ((candidate, epochs, _), seed) =
                (wanted[part], self.seed.child(1000 + part).child(copy));
            let job = self.progress.job(epochs, candidate.work_per_epoch);
            let rows = sample(&self.problem.training_rows(), candidate.most_rows, seed);
            let mut learner = Learner::new(self.problem, &candidate.design, &rows, seed)?;
            let run =
                learner.run(self.problem, (&rows, &[]), Stopping::after(epochs), job.context())?;
            Ok((learner.member(), run))
        });
        let mut parts = vec![Vec::new(); wanted.len()];
        for ((part, _), result) in jobs.into_iter().zip(results) {
            match result {
                Err(Error::Network(shallownet_core::Error::Diverged { .. })) => {}
                result => parts[part].push(result?),
            }
        }
        Ok(parts)
    }
}
