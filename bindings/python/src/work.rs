//! Running the library's work with the interpreter released, open to Ctrl-C, and proof against
//! panics.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use shallownet::Watcher;
use shallownet::engine::Observer;

const POLL: Duration = Duration::from_millis(50);

/// Turns a panic into an ordinary exception. PyO3's own would slip past `except Exception`.
pub fn guarded<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause given");
        Err(PyRuntimeError::new_err(format!(
            "shallownet met a fault of its own ({cause}); please report it"
        )))
    })
}

/// For work that is soon over.
pub fn detached<T: Send>(py: Python, work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
    py.detach(|| guarded(work))
}

/// For work that cannot be cancelled. Ctrl-C leaves it to run out on its own thread.
pub fn abandonable<T: Send + 'static>(
    py: Python,
    work: impl FnOnce() -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    watched(py, None, |_| work())
}

/// For training. `on_progress` is called with the share that is done. Ctrl-C cancels the work, and
/// does not wait for it to end, since one factorisation can take seconds.
pub fn watched<T: Send + 'static>(
    py: Python,
    on_progress: Option<Py<PyAny>>,
    work: impl FnOnce(&dyn Watcher) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let (watch, (sender, receiver)) = (Arc::new(Watch::default()), mpsc::channel());
    // Python handles signals only on its main thread, so that one waits and another works.
    let (worker, shared) = (thread::Builder::new().stack_size(8 << 20), Arc::clone(&watch));
    let worker = worker.spawn(move || sender.send(guarded(|| work(&*shared))).is_ok())?;
    let poll = |py: Python| {
        py.check_signals()?;
        let share = f64::from_bits(watch.share.load(Relaxed));
        on_progress.as_ref().map_or(Ok(()), |callback| callback.call1(py, (share,)).map(drop))
    };
    py.detach(move || {
        loop {
            match receiver.recv_timeout(POLL) {
                // The thread is gone before the caller can fork.
                Ok(result) => return worker.join().map(|_| result).unwrap_or_else(|_| Err(lost())),
                Err(RecvTimeoutError::Timeout) => Python::try_attach(poll).transpose()?,
                Err(RecvTimeoutError::Disconnected) => return Err(lost()),
            };
        }
    })
    .inspect_err(|_| watch.cancelled.store(true, Relaxed))
}

fn lost() -> PyErr {
    PyRuntimeError::new_err("shallownet's thread ended without a result; please report it")
}

#[derive(Default)]
struct Watch {
    cancelled: AtomicBool,
    share: AtomicU64,
}

impl Observer for Watch {
    fn cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

impl Watcher for Watch {
    fn progress(&self, share: f64) {
        self.share.store(share.to_bits(), Relaxed);
    }
}
