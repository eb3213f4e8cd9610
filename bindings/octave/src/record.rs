//! Watches a run: keeps its record, prints its progress, and stops it for the goal, the time,
//! the validation error or Ctrl-C.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Instant;

use shallownet::engine::{self, Diagnostics, Epoch, NetworkRef, Objective, Observer, Run, Stop};

use crate::{Error, Value, mex};

type Measured<'a> = Option<Box<dyn Objective + Send + 'a>>;

pub struct Recorder<'a> {
    factor: f64,
    decay: f64,
    goal: f64,
    seconds: f64,
    max_fail: usize,
    /// Epochs between lines of progress; 0 prints none.
    show: usize,
    /// The request's `progress`: a line with `{epoch}`, `{perf}` and `{gradient}` to fill in.
    progress: &'a str,
    started: Instant,
    stop: OnceLock<&'static str>,
    log: Mutex<Log<'a>>,
}

struct Log<'a> {
    /// Only for its gradient.
    training: Measured<'a>,
    test: Measured<'a>,
    /// Those of the latest epoch.
    weights: Vec<f64>,
    /// The least validation loss, and the weights that had it.
    best: Option<(f64, Vec<f64>)>,
    lines: Vec<Line>,
}

struct Line {
    epoch: Epoch,
    performance: f64,
    test: f64,
    seconds: f64,
    squared_weights: f64,
    failures: usize,
}

impl<'a> Recorder<'a> {
    pub fn new(
        request: &'a Value,
        training: Measured<'a>,
        test: Measured<'a>,
    ) -> Result<Self, Error> {
        Ok(Self {
            factor: request.number("factor")?,
            decay: request.number("decay")?,
            goal: request.number("goal")?,
            seconds: request.number("time")?,
            max_fail: request.count("max_fail")?,
            show: request.count("show")?,
            progress: request.text("progress")?,
            started: Instant::now(),
            stop: OnceLock::new(),
            log: Mutex::new(Log {
                training,
                test,
                weights: Vec::new(),
                best: None,
                lines: Vec::new(),
            }),
        })
    }

    /// The answer for a run of the engine's driver, which ended on `weights`.
    pub fn conclude(
        &self,
        run: Result<Run, engine::Error>,
        weights: &[f64],
    ) -> Result<Value, Error> {
        let stop = match run.map(|run| run.stop) {
            Ok(Stop::Gradient) => "gradient",
            Ok(Stop::Damping) => "damping",
            Ok(Stop::Interrupted) => "interrupted",
            Ok(_) => "epochs",
            // Textbook scripts set too high a rate on purpose, to plot what happens.
            Err(engine::Error::Diverged { .. }) => "diverged",
            Err(error) => return Err(error.into()),
        };
        Ok(self.answer(weights, stop))
    }

    /// Runs a rule that the engine's driver does not. `epoch` runs the one with that number, or
    /// nothing for 0, and gives the weights, the loss and the validation loss.
    pub fn run(
        &self,
        request: &Value,
        mut epoch: impl FnMut(usize) -> Result<(Vec<f64>, Option<f64>, Option<f64>), Error>,
    ) -> Result<Value, Error> {
        let mut stop = "epochs";
        for index in (0..=request.count("epochs")?).take_while(|&i| i == 0 || !self.cancelled()) {
            let (weights, loss, validation) = epoch(index)?;
            let loss = loss.unwrap_or(f64::NAN);
            self.note(
                &Epoch {
                    index,
                    loss,
                    loss_kind: engine::LossKind::Exact,
                    validation,
                    diagnostics: Diagnostics::default(),
                },
                &weights,
            );
            if !squares(&weights).is_finite() {
                stop = "diverged";
                break;
            }
        }
        let log = self.log();
        let kept = log.best.as_ref().map_or(&log.weights, |(_, weights)| weights).clone();
        drop(log);
        Ok(self.answer(&kept, stop))
    }

    fn log(&self) -> MutexGuard<'_, Log<'a>> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, epoch: &Epoch, weights: &[f64]) {
        let (mut log, seconds) = (self.log(), self.started.elapsed().as_secs_f64());
        let squared_weights = squares(weights);
        let penalty = if self.decay > 0.0 { self.decay * squared_weights } else { 0.0 };
        let performance = self.factor * (epoch.loss + penalty);
        let test = log.test.as_mut().and_then(|test| test.loss(weights).ok());
        let test = self.factor * (test.unwrap_or(f64::NAN) - penalty);
        let failures = epoch.validation.map_or(0, |loss| log.failures(loss, weights));
        weights.clone_into(&mut log.weights);
        log.lines.push(Line {
            epoch: *epoch,
            performance,
            test,
            seconds,
            squared_weights,
            failures,
        });
        if self.show > 0 && epoch.index.is_multiple_of(self.show) {
            self.print(&mut log);
        }
        if performance <= self.goal {
            self.stop.get_or_init(|| "goal");
        } else if seconds >= self.seconds {
            self.stop.get_or_init(|| "time");
        } else if failures >= self.max_fail.max(1) {
            self.stop.get_or_init(|| "validation");
        }
    }

    /// The `history` has a row for each quantity.
    fn answer(&self, weights: &[f64], stop: &'static str) -> Value {
        let mut log = self.log();
        if self.show > 0 && !log.lines.len().saturating_sub(1).is_multiple_of(self.show) {
            self.print(&mut log);
        }
        let last_gradient = log.gradient();
        let row = |of: &dyn Fn(&Line) -> Option<f64>| {
            Value::row(log.lines.iter().map(|line| of(line).unwrap_or(f64::NAN)))
        };
        // A gauge reads the gradient where the step began, which is the epoch before.
        let diagnostics = log.lines.iter().skip(1).map(|line| line.epoch.diagnostics.gradient);
        let gradients = diagnostics.map(|length| length.unwrap_or(f64::NAN)).chain([last_gradient]);
        let history = Value::record([
            ("perf", row(&|line| Some(line.performance))),
            ("vperf", row(&|line| Some(self.factor * line.epoch.validation?))),
            ("tperf", row(&|line| Some(line.test))),
            ("time", row(&|line| Some(line.seconds))),
            ("gradient", Value::row(gradients.map(|length| self.factor * length))),
            ("lr", row(&|line| Some(line.epoch.diagnostics.rate? / self.factor))),
            ("mu", row(&|line| line.epoch.diagnostics.damping)),
            ("gamk", row(&|line| line.epoch.diagnostics.effective_parameters)),
            ("ssX", row(&|line| Some(line.squared_weights))),
            ("val_fail", row(&|line| Some(line.failures as f64))),
        ]);
        Value::record([
            ("weights", Value::row(weights.iter().copied())),
            ("stop", Value::Text((*self.stop.get().unwrap_or(&stop)).into())),
            ("history", history),
        ])
    }

    fn print(&self, log: &mut Log) {
        let gradient = self.factor * log.gradient();
        if let Some(line) = log.lines.last() {
            let text = self.progress.replace("{epoch}", &line.epoch.index.to_string());
            let text = text.replace("{perf}", &six_figures(line.performance));
            mex::print(&text.replace("{gradient}", &six_figures(gradient)));
        }
    }
}

fn six_figures(number: f64) -> String {
    let rounded: f64 = format!("{number:.5e}").parse().unwrap_or(number);
    if rounded == 0.0 || (1e-4..1e6).contains(&rounded) {
        rounded.to_string()
    } else {
        format!("{rounded:e}")
    }
}

impl Log<'_> {
    /// The gradient's length at the latest epoch.
    fn gradient(&mut self) -> f64 {
        let mut slopes = self.weights.clone();
        let training = self.training.as_mut().filter(|_| !slopes.is_empty());
        let found =
            training.and_then(|loss| loss.loss_and_gradient(&self.weights, &mut slopes).ok());
        found.map_or(f64::NAN, |_| squares(&slopes).sqrt())
    }

    /// The epochs that have failed since the validation loss was least. The toolbox's manual counts
    /// increases, so an epoch whose step was undone, and which changed nothing, is not one.
    fn failures(&mut self, loss: f64, weights: &[f64]) -> usize {
        match (&self.best, self.lines.last()) {
            (Some((least, _)), Some(last)) if loss >= *least || loss.is_nan() => {
                last.failures + usize::from(loss != *least && Some(loss) != last.epoch.validation)
            }
            _ => {
                self.best = Some((loss, weights.to_vec()));
                0
            }
        }
    }
}

fn squares(numbers: &[f64]) -> f64 {
    numbers.iter().map(|number| number * number).sum()
}

impl Observer for Recorder<'_> {
    // One trainer calls this on the thread that runs it, which is Octave's.
    fn after_epoch(&self, epoch: &Epoch, network: NetworkRef) {
        self.note(epoch, network.weights());
    }

    fn cancelled(&self) -> bool {
        self.stop.get().is_some() || mex::interrupted()
    }
}
