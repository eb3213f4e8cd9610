//! Watches a run of the engine's driver: keeps its record, prints its progress, and cancels it when
//! the time is up or at Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use shallownet::engine::{
    self, Context, Epoch, NetworkRef, Objective, Observer, Stop, Threads, Trainable, Trainer,
};

use crate::{Error, Value, method, mex};

/// Trains on the request's sets of samples, each of which `read` converts. It may use so many
/// `threads`.
pub fn train<'a, N: Trainable>(
    request: &'a Value,
    mut trainer: Trainer<N>,
    read: impl Fn(&'a Value) -> Result<N::Data<'a>, Error>,
    threads: usize,
) -> Result<Value, Error> {
    let optional = |name| request.field(name).ok().map(&read).transpose();
    let data = read(request.field("training")?)?;
    let test = optional("test")?.map(|test| trainer.loss_on(test)).transpose()?;
    let log =
        Log { training: trainer.loss_on(data)?, test, weights: Vec::new(), lines: Vec::new() };
    let recorder = Recorder {
        factor: request.number("factor")?,
        damping_unit: method::damping_unit(request.field("method")?, request.number("factor")?),
        seconds: request.number("time")?,
        show: request.count("show")?,
        progress: request.text("progress")?,
        held: method::held(request),
        started: Instant::now(),
        is_late: AtomicBool::new(false),
        log: Mutex::new(log),
    };
    let context = Context { threads: &Threads::new(Some(threads)), observer: &recorder };
    let run = trainer.run_with(data, optional("validation")?, method::stopping(request)?, context);
    let stop = match run.map(|run| run.stop) {
        Ok(Stop::Goal) => "goal",
        _ if recorder.is_late.load(Relaxed) => "time",
        Ok(Stop::Validation) => "validation",
        Ok(Stop::Gradient) => "gradient",
        Ok(Stop::Damping) => "damping",
        Ok(Stop::Interrupted) => "interrupted",
        Ok(_) => "epochs",
        // Textbook scripts set too high a rate on purpose, to plot what happens.
        Err(engine::Error::Diverged { .. }) => "diverged",
        Err(error) => return Err(error.into()),
    };
    Ok(recorder.answer(trainer.weights(), stop))
}

struct Recorder<'a> {
    /// The performance over the engine's loss.
    factor: f64,
    damping_unit: f64,
    seconds: f64,
    /// Epochs between lines of progress; 0 prints none.
    show: usize,
    /// The request's `progress`: a line with `{epoch}`, `{perf}` and `{gradient}` to fill in.
    progress: &'a str,
    held: Vec<usize>,
    started: Instant,
    is_late: AtomicBool,
    log: Mutex<Log<'a>>,
}

struct Log<'a> {
    /// Only for its gradient.
    training: Box<dyn Objective + Send + 'a>,
    test: Option<Box<dyn Objective + Send + 'a>>,
    /// Those of the latest epoch.
    weights: Vec<f64>,
    lines: Vec<Line>,
}

struct Line {
    epoch: Epoch,
    test: f64,
    seconds: f64,
    squared_weights: f64,
}

impl Observer for Recorder<'_> {
    // One trainer calls this on the thread that runs it, which is Octave's.
    fn epoch(&self, &epoch: &Epoch, network: NetworkRef) {
        let (mut log, seconds) = (self.log(), self.started.elapsed().as_secs_f64());
        let weights = network.weights();
        let test = log.test.as_mut().and_then(|test| test.loss(weights).ok());
        let test = self.factor * test.unwrap_or(f64::NAN);
        let free = (0..weights.len()).filter(|index| self.held.binary_search(index).is_err());
        let squared_weights = free.map(|index| weights[index] * weights[index]).sum();
        weights.clone_into(&mut log.weights);
        log.lines.push(Line { epoch, test, seconds, squared_weights });
        if self.show > 0 && epoch.index.is_multiple_of(self.show) {
            self.print(&mut log);
        }
        self.is_late.store(seconds >= self.seconds, Relaxed);
    }

    fn cancelled(&self) -> bool {
        self.is_late.load(Relaxed) || mex::interrupted()
    }
}

impl<'a> Recorder<'a> {
    fn log(&self) -> MutexGuard<'_, Log<'a>> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn performance(&self, line: &Line) -> f64 {
        self.factor * (line.epoch.loss + line.epoch.penalty)
    }

    /// The `history` has a row for each quantity.
    fn answer(&self, weights: &[f64], stop: &str) -> Value {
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
            ("perf", row(&|line| Some(self.performance(line)))),
            ("vperf", row(&|line| Some(self.factor * line.epoch.validation?))),
            ("tperf", row(&|line| Some(line.test))),
            ("time", row(&|line| Some(line.seconds))),
            ("gradient", Value::row(gradients.map(|length| self.factor * length))),
            ("lr", row(&|line| Some(line.epoch.diagnostics.rate? / self.factor))),
            ("mu", row(&|line| Some(self.damping_unit * line.epoch.diagnostics.damping?))),
            ("gamk", row(&|line| line.epoch.diagnostics.effective_parameters)),
            ("ssX", row(&|line| Some(line.squared_weights))),
            ("val_fail", row(&|line| Some(line.epoch.failures as f64))),
        ]);
        Value::record([
            ("weights", Value::row(weights.iter().copied())),
            ("stop", Value::Text(stop.into())),
            ("history", history),
        ])
    }

    fn print(&self, log: &mut Log) {
        let gradient = self.factor * log.gradient();
        if let Some(line) = log.lines.last() {
            let text = self.progress.replace("{epoch}", &line.epoch.index.to_string());
            let text = text.replace("{perf}", &six_figures(self.performance(line)));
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
        slopes.iter().map(|slope| slope * slope).sum::<f64>().sqrt()
    }
}
