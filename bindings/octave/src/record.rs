//! Watches a run: keeps its record, prints its progress, and stops it for the goal, the time or
//! Ctrl-C.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Instant;

use shallownet::engine::{Dataset, Epoch, Network, Objective, Observer, Precision, Trainer};

use crate::{Error, Value, mex};

pub struct Recorder<'a> {
    factor: f64,
    decay: f64,
    goal: f64,
    seconds: f64,
    /// Epochs between lines of progress; 0 prints none.
    show: usize,
    /// The request's `progress`: a line with `{epoch}`, `{perf}` and `{gradient}` to fill in.
    progress: &'a str,
    started: Instant,
    stop: OnceLock<&'static str>,
    log: Mutex<Log<'a>>,
}

struct Log<'a> {
    training: Box<dyn Objective + Send + 'a>,
    test: Option<Box<dyn Objective + Send + 'a>>,
    /// Those of the latest epoch.
    weights: Vec<f64>,
    lines: Vec<Line>,
}

struct Line {
    epoch: Epoch,
    performance: f64,
    test: f64,
    seconds: f64,
    squared_weights: f64,
}

impl<'a> Recorder<'a> {
    pub fn new(
        request: &'a Value,
        trainer: &Trainer,
        training: Dataset<'a>,
        test: Option<Dataset<'a>>,
    ) -> Result<Self, Error> {
        let loss_on = |data| trainer.loss_on(data);
        let (training, test) = (loss_on(training)?, test.map(loss_on).transpose()?);
        Ok(Self {
            factor: request.number("factor")?,
            decay: request.number("decay")?,
            goal: request.number("goal")?,
            seconds: request.number("time")?,
            show: request.count("show")?,
            progress: request.text("progress")?,
            started: Instant::now(),
            stop: OnceLock::new(),
            log: Mutex::new(Log { training, test, weights: Vec::new(), lines: Vec::new() }),
        })
    }

    /// The record, a row for each quantity, and the reason if it was this that ended the run.
    pub fn finish(&self) -> (Value, Option<&'static str>) {
        let mut log = self.log.lock().unwrap_or_else(PoisonError::into_inner);
        if self.show > 0 && !log.lines.len().saturating_sub(1).is_multiple_of(self.show) {
            self.print(&mut log);
        }
        let last_gradient = log.gradient();
        let row = |of: &dyn Fn(&Line) -> Option<f64>| {
            Value::row(log.lines.iter().map(|line| of(line).unwrap_or(f64::NAN)))
        };
        // A gauge reads the gradient where the step began, which is the epoch before.
        let gauges = log.lines.iter().skip(1).map(|line| line.epoch.gauges.gradient);
        let gradients = gauges.map(|length| length.unwrap_or(f64::NAN)).chain([last_gradient]);
        let record = Value::record([
            ("perf", row(&|line| Some(line.performance))),
            ("vperf", row(&|line| Some(self.factor * line.epoch.validation?))),
            ("tperf", row(&|line| Some(line.test))),
            ("time", row(&|line| Some(line.seconds))),
            ("gradient", Value::row(gradients.map(|length| self.factor * length))),
            ("lr", row(&|line| Some(line.epoch.gauges.rate? / self.factor))),
            ("mu", row(&|line| line.epoch.gauges.damping)),
            ("gamk", row(&|line| line.epoch.gauges.effective_parameters)),
            ("ssX", row(&|line| Some(line.squared_weights))),
        ]);
        (record, self.stop.get().copied())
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
        if slopes.is_empty() || self.training.loss_and_gradient(&self.weights, &mut slopes).is_err()
        {
            return f64::NAN;
        }
        squares(&slopes).sqrt()
    }
}

fn squares(numbers: &[f64]) -> f64 {
    numbers.iter().map(|number| number * number).sum()
}

impl Observer for Recorder<'_> {
    // One trainer calls this on the thread that runs it, which is Octave's.
    fn epoch(&self, epoch: &Epoch, network: &Network) {
        let mut log = self.log.lock().unwrap_or_else(PoisonError::into_inner);
        let (weights, seconds) = (network.weights(), self.started.elapsed().as_secs_f64());
        let squared_weights = squares(weights);
        let penalty = if self.decay > 0.0 { self.decay * squared_weights } else { 0.0 };
        // Methods in single precision report a mean along the way, not the loss at the epoch's end.
        let exact = (network.precision() == Precision::Single).then(|| log.training.loss(weights));
        let performance = self.factor * exact.and_then(Result::ok).unwrap_or(epoch.loss + penalty);
        let test = log.test.as_mut().and_then(|test| test.loss(weights).ok());
        let test = self.factor * (test.unwrap_or(f64::NAN) - penalty);
        weights.clone_into(&mut log.weights);
        log.lines.push(Line { epoch: *epoch, performance, test, seconds, squared_weights });
        if self.show > 0 && epoch.index.is_multiple_of(self.show) {
            self.print(&mut log);
        }
        if performance <= self.goal {
            self.stop.get_or_init(|| "goal");
        } else if seconds >= self.seconds {
            self.stop.get_or_init(|| "time");
        }
    }

    fn cancelled(&self) -> bool {
        self.stop.get().is_some() || mex::interrupted()
    }
}
