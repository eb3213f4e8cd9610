//! The library's errors as Python's exceptions.

use std::any::Any;
use std::fmt::Display;
use std::io;

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use shallownet::{DestinationError, FileError};
use shallownet_export::ExportError;
use shallownet_io::{ModelError, Problem, ReadError};
use shallownet_spelling::PARAMETERS;

pub fn invalid(error: impl Display + Any) -> PyErr {
    let any: &dyn Any = &error;
    let message = (any.downcast_ref().map(shallownet::Error::message))
        .or_else(|| any.downcast_ref().map(ReadError::message))
        .or_else(|| any.downcast_ref().map(ModelError::message))
        .or_else(|| any.downcast_ref().map(ExportError::message));
    PyValueError::new_err(message.map_or_else(|| error.to_string(), |own| PARAMETERS.spell(&own)))
}

/// The subclass of `OSError` that suits `kind`, with our sentence.
fn os_error(kind: io::ErrorKind, error: impl Display) -> PyErr {
    io::Error::new(kind, error.to_string()).into()
}

pub fn unreadable_table(error: ReadError) -> PyErr {
    match &error.problem {
        Problem::NotFound => os_error(io::ErrorKind::NotFound, error),
        Problem::Folder => os_error(io::ErrorKind::IsADirectory, error),
        Problem::Io(cause) => os_error(cause.kind(), error),
        _ => invalid(error),
    }
}

pub fn unreadable_model(error: FileError) -> PyErr {
    match &error {
        FileError::Io { cause, .. } => os_error(cause.kind(), error),
        _ => invalid(error),
    }
}

pub fn unwritable(error: DestinationError) -> PyErr {
    PyOSError::new_err(error.to_string())
}
