//! Octave's C interface, declared by hand so that no header or library is needed to build.
//!
//! Octave raises errors as C++ exceptions, which must not meet `catch_unwind`. So values are
//! converted before and after the guarded part, and the error is raised outside it.
#![allow(unsafe_code, reason = "this is the boundary with Octave")]

use std::ffi::{CStr, CString, c_char, c_int};
use std::panic::catch_unwind;
use std::sync::atomic::{AtomicI32, Ordering};

use shallownet::engine::Observer;

use crate::{Error, Value};

/// The version of the MEX interface that this file is written for. Octave 10.2 and later ask for it.
#[unsafe(export_name = "__octave_mex_soversion__")]
static INTERFACE: c_int = 1;

#[repr(C)]
struct Array([u8; 0]);

unsafe extern "C-unwind" {
    fn mxIsDouble(array: *const Array) -> bool;
    fn mxIsLogical(array: *const Array) -> bool;
    fn mxIsComplex(array: *const Array) -> bool;
    fn mxIsSparse(array: *const Array) -> bool;
    fn mxIsChar(array: *const Array) -> bool;
    fn mxIsCell(array: *const Array) -> bool;
    fn mxIsStruct(array: *const Array) -> bool;
    fn mxGetM(array: *const Array) -> usize;
    fn mxGetNumberOfElements(array: *const Array) -> usize;
    fn mxGetPr(array: *const Array) -> *mut f64;
    fn mxGetLogicals(array: *const Array) -> *const u8;
    fn mxGetString(array: *const Array, to: *mut c_char, room: usize) -> c_int;
    fn mxGetCell(array: *const Array, index: usize) -> *const Array;
    fn mxGetNumberOfFields(array: *const Array) -> c_int;
    fn mxGetFieldNameByNumber(array: *const Array, field: c_int) -> *const c_char;
    fn mxGetFieldByNumber(array: *const Array, index: usize, field: c_int) -> *const Array;
    fn mxCreateDoubleMatrix(height: usize, width: usize, complex: c_int) -> *mut Array;
    fn mxCreateString(text: *const c_char) -> *mut Array;
    fn mxCreateStructMatrix(
        height: usize,
        width: usize,
        fields: c_int,
        names: *const *const c_char,
    ) -> *mut Array;
    fn mxSetFieldByNumber(array: *mut Array, index: usize, field: c_int, value: *mut Array);
    fn mexPrintf(format: *const c_char, ...) -> c_int;
    fn mexErrMsgIdAndTxt(id: *const c_char, format: *const c_char, ...);
    safe fn mexLock();

    /// Octave's signal handler raises this on Ctrl-C.
    safe static octave_interrupt_state: AtomicI32;
}

/// Whether Ctrl-C has been pressed. Octave acts on it as soon as the MEX file returns.
pub fn interrupted() -> bool {
    octave_interrupt_state.load(Ordering::Relaxed) > 0
}

/// Cancels work on Ctrl-C.
pub struct CtrlC;

impl Observer for CtrlC {
    fn cancelled(&self) -> bool {
        interrupted()
    }
}

/// Prints a line. Only the thread that Octave called may do so.
pub fn print(line: &str) {
    // SAFETY: the format takes one string, which outlives the call.
    unsafe { mexPrintf(c"%s\n".as_ptr(), terminated(line).as_ptr()) };
}

fn terminated(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

/// # Safety
/// `array` is null or belongs to the present call from Octave.
unsafe fn read(array: *const Array) -> Value {
    if array.is_null() {
        return Value::row([]);
    }
    // SAFETY: each accessor is used on the class that it is for, within the array's own size.
    unsafe {
        let size = mxGetNumberOfElements(array);
        if mxIsDouble(array) && !mxIsComplex(array) && !mxIsSparse(array) {
            let numbers =
                if size == 0 { &[] } else { std::slice::from_raw_parts(mxGetPr(array), size) };
            Value::matrix(mxGetM(array), numbers.to_vec())
        } else if mxIsLogical(array) && !mxIsSparse(array) {
            let flags = (0..size).map(|index| f64::from(*mxGetLogicals(array).add(index)));
            Value::matrix(mxGetM(array), flags.collect())
        } else if mxIsChar(array) {
            let mut bytes = vec![0u8; size + 1];
            mxGetString(array, bytes.as_mut_ptr().cast(), bytes.len());
            Value::Text(String::from_utf8_lossy(&bytes[..size]).into_owned())
        } else if mxIsCell(array) {
            let items = (0..size).map(|index| read(mxGetCell(array, index))).collect();
            Value::List { height: mxGetM(array), items }
        } else if mxIsStruct(array) && size == 1 {
            let field = |number| {
                let name = CStr::from_ptr(mxGetFieldNameByNumber(array, number));
                (name.to_string_lossy().into_owned(), read(mxGetFieldByNumber(array, 0, number)))
            };
            Value::Record((0..mxGetNumberOfFields(array)).map(field).collect())
        } else {
            Value::Other(String::new())
        }
    }
}

fn write(value: &Value) -> *mut Array {
    // SAFETY: each array is filled within the size that it was just made with, and Octave copies
    // the strings.
    unsafe {
        match value {
            Value::Matrix { height, numbers } => {
                let width = numbers.len().checked_div(*height).unwrap_or(0);
                let array = mxCreateDoubleMatrix(*height, width, 0);
                if width > 0 {
                    mxGetPr(array).copy_from_nonoverlapping(numbers.as_ptr(), height * width);
                }
                array
            }
            Value::Text(text) => mxCreateString(terminated(text).as_ptr()),
            Value::Record(fields) => {
                let names: Vec<CString> = fields.iter().map(|(name, _)| terminated(name)).collect();
                let names: Vec<_> = names.iter().map(|name| name.as_ptr()).collect();
                let array = mxCreateStructMatrix(1, 1, names.len() as c_int, names.as_ptr());
                for (number, (_, value)) in (0..).zip(fields) {
                    mxSetFieldByNumber(array, 0, number, write(value));
                }
                array
            }
            Value::List { .. } | Value::Other(_) => mxCreateDoubleMatrix(0, 0, 0),
        }
    }
}

/// # Safety
/// Only Octave calls this, with `count` arguments and room for at least one result.
#[unsafe(export_name = "mexFunction")]
unsafe extern "C-unwind" fn enter(
    _wanted: c_int,
    results: *mut *mut Array,
    count: c_int,
    arguments: *const *const Array,
) {
    // A pool's threads may still be ending, so `clear all` must not unload their code.
    mexLock();
    // SAFETY: there are `count` arguments, which live until this returns.
    let argument = |index| unsafe { read(*arguments.add(index)) };
    let arguments: Vec<Value> = (0..count as usize).map(argument).collect();
    let (id, message) = match catch_unwind(|| crate::answer(&arguments)) {
        // SAFETY: Octave always leaves room for one result.
        Ok(Ok(value)) => return unsafe { results.write(write(&value)) },
        Ok(Err(error @ (Error::Lacking(..) | Error::Unsuited(_)))) => {
            (c"shallownet:lacking", error.to_string())
        }
        Ok(Err(error)) => (c"shallownet:input", error.to_string()),
        Err(_) => (c"shallownet:fault", "shallownet has met a fault; please report it".into()),
    };
    // SAFETY: the format takes one string, which Octave copies before it unwinds.
    unsafe { mexErrMsgIdAndTxt(id.as_ptr(), c"%s".as_ptr(), terminated(&message).as_ptr()) };
}
