//! What is shown while training runs: the progress bar, or the trace.

use std::sync::Mutex;

use indicatif::{ProgressBar, ProgressStyle};
use shallownet::Watcher;
use shallownet::engine::Observer;
use shallownet::trace::Step;

use crate::console::print_lines;
use crate::interrupt;
use crate::text::Trace;

const BAR_STEPS: u64 = 1000;

pub struct Watch {
    bar: ProgressBar,
    trace: Option<Mutex<Trace>>,
}

impl Watch {
    pub fn new(prints_steps: bool) -> Self {
        // The bar hides itself unless stderr is a terminal.
        let bar = if prints_steps { ProgressBar::hidden() } else { ProgressBar::new(BAR_STEPS) };
        if let Ok(style) =
            ProgressStyle::with_template("training {wide_bar} {percent:>3}% {elapsed}")
        {
            bar.set_style(style);
        }
        bar.enable_steady_tick(std::time::Duration::from_millis(250));
        Self { bar, trace: prints_steps.then(Mutex::default) }
    }

    pub fn finish(self) {
        self.bar.finish_and_clear();
    }
}

impl Observer for Watch {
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

    fn step(&self, step: &Step) {
        if let Some(Ok(mut trace)) = self.trace.as_ref().map(Mutex::lock) {
            // A closed pipe must not cost the model, and shows again when the summary is printed.
            let _ = print_lines(trace.lines(step));
        }
    }
}
