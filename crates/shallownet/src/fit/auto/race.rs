//! Candidates train side by side on every fold, and drop out when more epochs would not pay.

use shallownet_core::{Rows, Run, Seed, Stop, Stopping};

use super::calibrate;
use super::candidates::{Candidate, Family};
use crate::encoder::Truth;
use crate::fit::learner::Learner;
use crate::model::Scaler;
use crate::problem::Problem;
use crate::progress::Progress;
use crate::statistics::mean;
use crate::validation::test_rows;
use crate::validation::{Fold, sample};
use crate::{Error, Logarithm, Member, Scaling, Score, Task, TrainerName};

/// A candidate after some epochs.
pub(super) struct Checkpoint {
    pub candidate: usize,
    pub family: Family,
    /// The first fold's training so far.
    pub run: Run,
    pub epochs: usize,
    /// How many of its candidate's checkpoints came before it.
    rung: usize,
    /// One for each fold.
    pub members: Vec<Member>,
    /// What calibration multiplied their logits or their outputs by.
    pub factors: Vec<f64>,
    /// For each fold's test rows in turn.
    pub outputs: Vec<f64>,
    /// Those outputs' errors, weighted so that their squares sum to the loss.
    pub residuals: Vec<f64>,
}

impl Checkpoint {
    pub(super) fn loss(&self) -> f64 {
        self.residuals.iter().map(|residual| residual * residual).sum()
    }

    /// Its candidate's run to the end, with this as the epoch that was kept. Held-out rows are said
    /// to have stopped it only if their curve shows that.
    pub(super) fn whole_run(&self, all: &[Self]) -> Run {
        let last = all.iter().rfind(|own| own.candidate == self.candidate).unwrap_or(self);
        let (here, later) = last.run.history.split_at(self.run.history.len());
        let kept = here.last().and_then(|epoch| epoch.validation);
        let mut curve = later.iter().filter_map(|epoch| epoch.validation).peekable();
        match curve.peek().is_some() && curve.all(|loss| Some(loss) >= kept) {
            true => {
                Run { stop: Stop::Validation, kept_epoch: self.run.kept_epoch, ..last.run.clone() }
            }
            false => self.run.clone(),
        }
    }
}

struct Entrant<'a> {
    index: usize,
    candidate: &'a Candidate,
    learners: Vec<Option<Learner>>,
    run: Run,
    losses: Vec<f64>,
}

#[derive(Clone, Copy)]
pub(super) struct Race<'a> {
    pub problem: &'a Problem<'a>,
    pub folds: &'a [Fold],
    pub seed: Seed,
    pub progress: &'a Progress<'a>,
    /// What each fold's networks learn from, if that is not the fold's own rows.
    pub lessons: &'a [Problem<'a>],
}

/// Networks fit a table closely if they leave less than this share of a guess's loss.
const CLOSE: f64 = 0.12;

/// One fold's progress up one rung.
struct Trial {
    member: Member,
    run: Run,
    outputs: Vec<f64>,
}

impl Race<'_> {
    /// Every rung that was reached. The guess, which takes no training, always is.
    pub(super) fn run(&self, candidates: &[Candidate]) -> Result<Vec<Checkpoint>, Error> {
        let entrant = |(index, candidate)| {
            let run = Run { stop: Stop::Epochs, history: Vec::new(), kept_epoch: 0 };
            Entrant {
                index,
                candidate,
                learners: self.folds.iter().map(|_| None).collect(),
                run,
                losses: Vec::new(),
            }
        };
        // The simple models go first, so that there is soon something worth saving.
        let heat = |own: &Candidate| {
            usize::from(own.family > Family::Linear) + usize::from(own.needs_precision)
        };
        let mut checkpoints: Vec<Checkpoint> = Vec::new();
        for now in 0..3 {
            let all = candidates.iter().enumerate().filter(|own| heat(own.1) == now);
            let mut entrants: Vec<_> = all.map(entrant).collect();
            let least = |wanted: fn(Family) -> bool| {
                checkpoints
                    .iter()
                    .filter(|own| wanted(own.family))
                    .map(Checkpoint::loss)
                    .reduce(f64::min)
            };
            if least(|own| own > Family::Tanh)
                .zip(least(|own| own == Family::Guess))
                .is_some_and(|(network, guess)| network > CLOSE * guess)
            {
                self.progress.advance(entrants.drain(..).map(|own| own.work_left()).sum());
            }
            while !entrants.is_empty() {
                entrants = self.round(entrants, &mut checkpoints)?;
            }
        }
        checkpoints
            .sort_by_key(|checkpoint| (checkpoint.family, checkpoint.candidate, checkpoint.epochs));
        Ok(checkpoints)
    }

    /// Takes every entrant up one rung, and returns those that go on.
    fn round<'e>(
        &self,
        mut entrants: Vec<Entrant<'e>>,
        checkpoints: &mut Vec<Checkpoint>,
    ) -> Result<Vec<Entrant<'e>>, Error> {
        // The longest jobs go first, so that threads finish together.
        entrants.sort_by(|a, b| b.work_to_next_rung().total_cmp(&a.work_to_next_rung()));
        let mut jobs = Vec::new();
        for entrant in &mut entrants {
            let (candidate, epochs) = (entrant.candidate, entrant.epochs_to_next_rung());
            let seed = self.seed.child(entrant.index);
            let is_last = entrant.losses.len() + 1 == candidate.budgets.len();
            for (fold, learner) in entrant.learners.iter_mut().enumerate() {
                jobs.push((candidate, (epochs, is_last), fold, learner, seed.child(fold)));
            }
        }
        let mut trials = self.progress.threads.map(
            jobs,
            |(candidate, (epochs, is_last), fold, learner, seed)| {
                let trial = self.trial(candidate, epochs, fold, learner, seed);
                // A method may remember many times its weights.
                learner.take_if(|_| is_last);
                trial
            },
        );
        let mut finishers = Vec::new();
        for mut entrant in entrants {
            let own: Vec<_> = trials.drain(..self.folds.len()).collect();
            if let Some(own) = own.into_iter().collect::<Result<Option<Vec<Trial>>, _>>()? {
                checkpoints.extend(self.checkpoint(&mut entrant, own)?);
                finishers.push(entrant);
            }
        }
        // Those that start late are judged against what the others had done by this rung.
        let rungs = finishers.first().map_or(0, |own| own.losses.len());
        let rivals = checkpoints.iter().filter(|own| own.rung < rungs);
        let leader = rivals.map(Checkpoint::loss).fold(f64::INFINITY, f64::min);
        let (going_on, out): (Vec<_>, Vec<_>) =
            finishers.into_iter().partition(|own| own.is_worth_more(leader));
        self.progress.advance(out.iter().map(Entrant::work_left).sum());
        Ok(going_on)
    }

    /// `None` if the candidate diverged or was interrupted.
    fn trial(
        &self,
        candidate: &Candidate,
        epochs: usize,
        fold: usize,
        learner: &mut Option<Learner>,
        seed: Seed,
    ) -> Result<Option<Trial>, Error> {
        let job = self.progress.job(epochs, candidate.work_per_epoch);
        if epochs > 0 && self.progress.cancelled() {
            return Ok(None);
        }
        let (problem, rows) = match self.lessons.get(fold) {
            Some(lesson) => (lesson, lesson.training_rows()),
            None => (self.problem, sample(&self.folds[fold].train, candidate.most_rows, seed)),
        };
        let learner = match learner {
            Some(learner) => learner,
            None => learner.insert(Learner::new(problem, &candidate.design, &rows, seed)?),
        };
        let run = match learner.run(problem, (&rows, &[]), Stopping::after(epochs), job.context()) {
            Ok(run) if run.stop == Stop::Interrupted && epochs > 0 => return Ok(None),
            Err(Error::Network(shallownet_core::Error::Diverged { .. })) => return Ok(None),
            run => run?,
        };
        let member = learner.member();
        Ok(Some(Trial {
            outputs: self.problem.outputs(std::slice::from_ref(&member), &self.folds[fold].test)?,
            member,
            run,
        }))
    }

    fn checkpoint(
        &self,
        entrant: &mut Entrant,
        trials: Vec<Trial>,
    ) -> Result<Option<Checkpoint>, Error> {
        let (problem, rows, family) =
            (self.problem, test_rows(self.folds), entrant.candidate.family);
        let mut outputs: Vec<f64> =
            trials.iter().flat_map(|trial| &trial.outputs).copied().collect();
        let calibrated = problem.target.task() == Task::Classify && family != Family::Guess;
        let factors = match &entrant.candidate.design.logarithm {
            Some(logarithms) => calibrate::restore_means(problem, logarithms, &rows, &mut outputs),
            None if calibrated => {
                vec![calibrate::inverse_temperature(problem, &rows, &mut outputs)]
            }
            None => Vec::new(),
        };

        let residuals = residuals(problem, &rows, &outputs)?;

        let Run { stop, history, kept_epoch } = &mut entrant.run;
        let later = trials[0].run.history.iter().skip(usize::from(!history.is_empty()));
        history.extend(later.copied());
        history.iter_mut().enumerate().for_each(|(index, epoch)| epoch.index = index);
        (*stop, *kept_epoch) = (trials[0].run.stop, history.len().saturating_sub(1));
        if let Some(last) = history.last_mut() {
            last.validation = match problem.score(&rows, &outputs, true) {
                Score::Classification(score) => score.log_loss,
                Score::Regression(score) => Some(match &entrant.candidate.design.logarithm {
                    Some(logarithms) => squared_log_error(problem, logarithms, &rows, &trials),
                    None => score.errors.rmse.powi(2),
                }),
            };
        }
        let checkpoint = Checkpoint {
            candidate: entrant.index,
            family,
            run: entrant.run.clone(),
            epochs: entrant.candidate.budgets[entrant.losses.len()],
            rung: entrant.losses.len(),
            members: trials.iter().map(|trial| trial.member.calibrated(&factors)).collect(),
            factors,
            outputs,
            residuals,
        };
        entrant.losses.push(checkpoint.loss());
        Ok(Some(checkpoint)
            .filter(|checkpoint| checkpoint.loss().is_finite() || family == Family::Guess))
    }
}

/// On the scale of a network's own training loss, if it learns logarithms.
fn squared_log_error(
    problem: &Problem,
    logarithms: &[Logarithm],
    rows: &[usize],
    trials: &[Trial],
) -> f64 {
    let answers = rows.iter().flat_map(|&row| problem.answers(row));
    let pairs =
        answers.zip(trials.iter().flat_map(|trial| &trial.outputs)).zip(logarithms.iter().cycle());
    let square = |((answer, said), own): ((f64, &f64), &Logarithm)| {
        ((answer + own.offset) / (said + own.offset)).ln().powi(2)
    };
    mean(&pairs.map(square).collect::<Vec<_>>())
}

/// Several numeric targets count alike, whatever their units.
fn residuals(problem: &Problem, rows: &[usize], outputs: &[f64]) -> Result<Vec<f64>, Error> {
    let width = problem.target.width();
    let units = match (&problem.truth, problem.target.task()) {
        (Truth::Values { values, .. }, Task::Regress) => {
            Scaling::fit(Rows::new(values, width)?, rows, Scaler::Standard).spread
        }
        _ => vec![1.0; width],
    };
    let residual = |(at, output): (usize, &f64)| {
        let (row, target) = (rows[at / width], at % width);
        (output - problem.truth.get(row, target, width)) / units[target]
            * problem.weight(row).sqrt()
    };
    Ok(outputs.iter().enumerate().map(residual).collect())
}

impl Entrant<'_> {
    fn epochs_done(&self) -> usize {
        self.losses.len().checked_sub(1).map_or(0, |rung| self.candidate.budgets[rung])
    }

    fn epochs_to_next_rung(&self) -> usize {
        self.candidate.budgets[self.losses.len()] - self.epochs_done()
    }

    fn work_to_next_rung(&self) -> f64 {
        self.epochs_to_next_rung() as f64 * self.candidate.work_per_epoch
    }

    fn work_left(&self) -> f64 {
        ((self.candidate.epochs() - self.epochs_done()) * self.learners.len()) as f64
            * self.candidate.work_per_epoch
    }

    fn is_worth_more(&self, leader: f64) -> bool {
        let rungs_left = self.candidate.budgets.len() - self.losses.len();
        match self.losses[..] {
            _ if rungs_left == 0 || leader <= 1e-20 => false,
            [.., before, last] => {
                // Adam's error is noisy between cycles, so one small rise is forgiven.
                let forgiven =
                    self.candidate.trainer() == TrainerName::Adam && self.losses.len() == 2;
                // Even if its gains went on, and more, it might not come near the leader.
                let hope = last * (last / before).min(0.9).powf(1.5 * rungs_left as f64);
                last < if forgiven { 1.04 } else { 0.997 } * before && hope < 1.15 * leader
            }
            _ => true,
        }
    }
}
