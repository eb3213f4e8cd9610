//! Hints that bring numbers into the cache before they are read. They change no result.

/// Asks for the start of `values` to be brought into the cache, without waiting for it.
#[inline(always)]
pub(crate) fn prefetch<T>(values: &[T], most_bytes: usize) {
    fetch(values.as_ptr().cast(), size_of_val(values).min(most_bytes));
}

/// For a scan in order: the same for as many numbers some way further on.
#[inline(always)]
pub(crate) fn prefetch_beyond<T>(values: &[T]) {
    const LEAD: usize = 8192;
    fetch(values.as_ptr().cast::<i8>().wrapping_add(LEAD), size_of_val(values).min(LEAD));
}

/// The same for the first and the last number of some rows of a matrix.
#[inline(always)]
pub(crate) fn prefetch_ends<T>(values: &[T], width: usize, rows: &[u32]) {
    for first in rows.iter().map(|&row| values.as_ptr().wrapping_add(row as usize * width)) {
        fetch_line(first.cast());
        if width > 1 {
            fetch_line(first.wrapping_add(width - 1).cast());
        }
    }
}

#[inline(always)]
fn fetch(start: *const i8, bytes: usize) {
    let (mut line, end) = (start.wrapping_sub(start.addr() % 64), start.wrapping_add(bytes));
    while line < end {
        fetch_line(line);
        line = line.wrapping_add(64);
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
#[allow(unsafe_code, reason = "there is no safe prefetch")]
fn fetch_line(line: *const i8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 CPU has SSE, and a prefetch of any address is harmless.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(line) }
}

#[cfg(not(target_arch = "x86_64"))]
fn fetch_line(_: *const i8) {}
