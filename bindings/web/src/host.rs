//! All that passes between the module and its worker, `page/engine/worker.ts`.
//!
//! It is written out, since wasm-bindgen can pause a call only in a module that needs every browser
//! to be able to.
#![allow(unsafe_code, reason = "exports and imports are the module's only way in and out")]

use std::cell::RefCell;

use serde_json::json;

use crate::{Answer, Desk};

// SAFETY: the worker gives functions of these types, which read no memory but what they are shown.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Copies one part of an answer.
    safe fn send(start: *const u8, length: usize);
    /// Copies the words of a panic, after which the module is not used again.
    safe fn fail(start: *const u8, length: usize);
    /// Hears how much of a fit is done, and says 0 to go on, 1 to stop, or 2 to pause.
    safe fn watch(share: f64) -> u32;
    /// Returns once the worker has read its messages.
    safe fn pause();
}

thread_local! {
    static INBOX: RefCell<Vec<Vec<u8>>> = RefCell::default();
    static DESK: RefCell<Desk> = RefCell::default();
}

/// Room for the worker to write the next part of a request: its JSON, and then each file.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn shallownet_reserve(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|parts| parts.push_mut(vec![0; length]).as_mut_ptr())
}

/// Answers the request, in parts of the same kinds.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn shallownet_answer() {
    std::panic::set_hook(Box::new(|panic| {
        let words = panic.to_string();
        fail(words.as_ptr(), words.len());
    }));
    let mut parts = INBOX.take().into_iter();
    let request = parts.next().unwrap_or_default();
    let (head, files) = match DESK.with_borrow_mut(|desk| desk.answer(&request, parts.collect())) {
        Ok(Answer { value, files }) => (json!({"value": value}), files),
        Err(failure) => (json!({"failure": failure}), Vec::new()),
    };
    for part in [head.to_string().into_bytes()].into_iter().chain(files) {
        send(part.as_ptr(), part.len());
    }
}

/// Whether the user has asked a fit to stop.
pub fn should_stop(share: f64) -> bool {
    let order = watch(share);
    if order == 2 {
        pause();
    }
    order == 1
}
