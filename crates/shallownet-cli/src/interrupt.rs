//! Ctrl-C. It ends the command at once, except that training first saves what it has.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

pub const EXIT_CODE: u8 = 130;

static DEFERRED: AtomicBool = AtomicBool::new(false);
static REQUESTED: AtomicBool = AtomicBool::new(false);

pub fn listen() {
    // If no handler can be set, Ctrl-C still ends the process, and outputs are atomic anyway.
    let _ = ctrlc::set_handler(|| {
        if REQUESTED.swap(true, SeqCst) || !DEFERRED.load(SeqCst) {
            std::process::exit(EXIT_CODE.into());
        }
    });
}

/// From now on, the first Ctrl-C only sets [`requested`].
pub fn defer() {
    DEFERRED.store(true, SeqCst);
}

pub fn requested() -> bool {
    REQUESTED.load(SeqCst)
}
