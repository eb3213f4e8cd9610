//! Once under way, training allocates nothing, and its memory does not grow with the rows.
#![allow(unsafe_code, reason = "only an allocator can count allocations")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use shallownet_core::Stopping;
use shallownet_core::Trainer;

use crate::conformance::{INPUTS, problem, trainers};
use crate::dataset;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    /// The bytes held now, and the most held.
    static BYTES: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
}

fn hold(more: isize) {
    let (now, most) = BYTES.get();
    BYTES.set((now + more, most.max(now + more)));
}

struct Counting;

// SAFETY: every request goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        hold(layout.size() as isize);
        // SAFETY: the caller's promises about `layout` are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        hold(-(layout.size() as isize));
        // SAFETY: `pointer` came from `System.alloc` with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn more_epochs_allocate_nothing_but_history() {
    let (inputs, targets) = problem(300);
    for (name, network, training) in trainers(5) {
        let [few, many] = [3, 30].map(|epochs| {
            let mut trainer = Trainer::new(network.clone(), training.clone()).unwrap();
            let before = ALLOCATIONS.get();
            trainer.run(dataset(&inputs, INPUTS, &targets), Stopping::after(epochs)).unwrap();
            ALLOCATIONS.get() - before
        });
        assert!(many <= few + 3, "{few} and then {many} allocations in {name}");
    }
}

#[test]
fn levenberg_marquardt_takes_no_more_memory_for_more_rows() {
    let is_damped = |name: &str| name.contains("Levenberg") || name.contains("Bayes");
    for (name, network, training) in trainers(30).into_iter().filter(|own| is_damped(&own.0)) {
        // The first factorisation on a thread allocates for all later ones.
        let [_, few, many] = [100, 5000, 20_000].map(|rows| {
            let (inputs, targets) = problem(rows);
            let mut trainer = Trainer::new(network.clone(), training.clone()).unwrap();
            BYTES.set((0, 0));
            trainer.run(dataset(&inputs, INPUTS, &targets), Stopping::after(1)).unwrap();
            BYTES.get().1
        });
        assert_eq!(few, many, "{name}");
    }
}
