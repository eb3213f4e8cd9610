//! What is shown while training runs: the progress bar, and the trace.

use std::sync::Mutex;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};
use shallownet::Watcher;
use shallownet::engine::{Epoch, NetworkRef, Observer, Sample};

use crate::console::print_lines;
use crate::interrupt;
use crate::text::{number, numbers};

const BAR_STEPS: u64 = 1000;
/// The most steps that a trace in JSON holds, since it waits in memory.
pub const MOST_STEPS: usize = 100_000;
/// A larger network's weights would not fit on a line.
const MOST_WEIGHTS: usize = 30;

pub struct Watch {
    bar: ProgressBar,
    trace: Option<Mutex<Trace>>,
}

#[derive(Default)]
struct Trace {
    /// Where steps gather, if they are for JSON.
    steps: Option<Vec<Value>>,
    /// The width of each column, once the header is out.
    widths: Vec<usize>,
}

impl Watch {
    pub fn new(trace: bool, json: bool) -> Self {
        // The bar hides itself unless stderr is a terminal.
        let bar = if trace && !json { ProgressBar::hidden() } else { ProgressBar::new(BAR_STEPS) };
        if let Ok(style) =
            ProgressStyle::with_template("training {wide_bar} {percent:>3}% {elapsed}")
        {
            bar.set_style(style);
        }
        bar.enable_steady_tick(std::time::Duration::from_millis(250));
        Self {
            bar,
            trace: trace
                .then(|| Mutex::new(Trace { steps: json.then(Vec::new), ..Trace::default() })),
        }
    }

    /// Clears the bar, and gives the trace if it is for JSON.
    pub fn finish(self) -> Option<Vec<Value>> {
        self.bar.finish_and_clear();
        self.trace?.into_inner().ok()?.steps
    }

    fn record(&self, step: impl FnOnce() -> Value) {
        if let Some(Ok(mut trace)) = self.trace.as_ref().map(Mutex::lock) {
            match &mut trace.steps {
                Some(steps) => steps.extend((steps.len() < MOST_STEPS).then(step)),
                None => trace.print(&step()),
            }
        }
    }
}

impl Trace {
    fn print(&mut self, step: &Value) {
        let Some(fields) = step.as_object() else { return };
        let mut rows = vec![fields.values().map(cell).collect::<Vec<_>>()];
        if self.widths.is_empty() {
            self.widths = fields.iter().map(|(name, value)| name.len().max(room(value))).collect();
            rows.insert(0, fields.keys().cloned().collect());
        }
        let line = |cells: Vec<String>| {
            cells
                .iter()
                .zip(&self.widths)
                .map(|(cell, &width)| format!("{cell:width$}  "))
                .collect()
        };
        // A closed pipe must not cost the model, and shows again when the summary is printed.
        let _ = print_lines(rows.into_iter().map(line));
    }
}

fn cell(value: &Value) -> String {
    match value {
        Value::Array(items) if items.iter().all(Value::is_array) => {
            items.iter().map(cell).collect::<Vec<_>>().join(" | ")
        }
        Value::Array(items) => numbers(items.iter().filter_map(Value::as_f64)),
        other => other.as_f64().map_or(String::new(), number),
    }
}

/// The width that a column like this will mostly need.
fn room(value: &Value) -> usize {
    match value {
        Value::Array(items) => items.iter().map(room).sum(),
        _ if value.is_u64() => 3,
        _ => 9,
    }
}

impl Observer for Watch {
    fn epoch(&self, epoch: &Epoch, network: NetworkRef) {
        let NetworkRef::Dense(network) = network else { return };
        if network.layout().is_single_layer() {
            return;
        }
        self.record(|| {
            let mut step = json!({ "epoch": epoch.index, "loss": epoch.loss });
            if let Some(validation) = epoch.validation {
                step["validation"] = validation.into();
            }
            if network.weights().len() <= MOST_WEIGHTS {
                let neurons = network
                    .layout()
                    .spans()
                    .flat_map(|span| network.weights()[span.weights].chunks(span.inputs + 1));
                step["weights"] = neurons.collect();
            }
            step
        });
    }

    fn wants_samples(&self) -> bool {
        self.trace.is_some()
    }

    fn sample(&self, sample: &Sample) {
        let neurons =
            || sample.weights.chunks(sample.inputs.len() + 1).filter_map(<[f64]>::split_last);
        self.record(|| {
            json!({
                "epoch": sample.epoch,
                "row": sample.row + 1,
                "input": sample.inputs,
                "net": sample.nets,
                "output": sample.outputs,
                "error": sample.errors,
                "weights": neurons().map(|(_, weights)| weights).collect::<Vec<_>>(),
                "bias": neurons().map(|(bias, _)| bias).collect::<Vec<_>>(),
            })
        });
    }

    fn cancelled(&self) -> bool {
        interrupt::requested()
    }
}

impl Watcher for Watch {
    fn progress(&self, share: f64) {
        // Until some work is done there is nothing to save, and Ctrl-C may as well quit.
        interrupt::defer();
        self.bar.set_position((share * BAR_STEPS as f64) as u64);
    }
}
