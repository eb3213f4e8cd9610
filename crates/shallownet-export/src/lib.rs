//! Writes a [`Model`] in a form that runs without shallownet, from raw inputs to raw outputs.
//!
//! ```
//! use shallownet::{Column, ModelKind, Settings, Table};
//! use shallownet_export::{Format, Options, export};
//!
//! let table = Table::new(vec![
//!     Column::numbers("celsius", (0..20).map(f64::from)),
//!     Column::numbers("fahrenheit", (0..20).map(|c| 1.8 * f64::from(c) + 32.0)),
//! ])?;
//! let recipe = Settings { model: Some(ModelKind::Adaline), ..Settings::default() };
//! let equation = export(&recipe.fit(&table)?.model, Format::Equation, &Options::default())?;
//! assert!(String::from_utf8(equation.bytes)?.contains("fahrenheit = 1.8*celsius + 32\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod c;
mod equation;
mod error;
mod matlab;
mod onnx;
mod options;
mod program;
mod text;
mod xlsx;

pub use c::Footprint;
pub use error::ExportError;
pub use options::{Format, Options, Precision};

use shallownet::Model;

use program::Program;

/// An exported model.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Export {
    /// The contents of its file.
    pub bytes: Vec<u8>,
    /// What its user should know.
    pub notes: Vec<String>,
    /// The names of the values that it takes, in order.
    pub inputs: Vec<String>,
    /// The targets or classes that its outputs stand for, in order.
    pub outputs: Vec<String>,
    /// The memory that it needs, if it is C.
    pub footprint: Option<Footprint>,
}

/// Writes `model` in `format`. The same arguments always give the same bytes.
pub fn export(model: &Model, format: Format, options: &Options) -> Result<Export, ExportError> {
    options.check(format)?;
    if let Some(limit) = format.max_weights().filter(|&limit| model.parameters() > limit) {
        return Err(ExportError::TooManyWeights { format, weights: model.parameters(), limit });
    }
    let (program, name) = (Program::of(model, options.precision)?, options.name.as_str());
    if !format.holds_state() && !program.state().is_empty() {
        return Err(ExportError::NoState(format));
    }
    let (mut notes, mut footprint) = (program.notes(), None);
    let bytes = match format {
        Format::C => {
            let (header, needs) = c::write(&program, name, &mut notes);
            footprint = Some(needs);
            header.into_bytes()
        }
        Format::Onnx => onnx::write(&program, name, &mut notes),
        Format::Matlab => matlab::write(&program, name)?.into_bytes(),
        Format::Xlsx => xlsx::write(&program, name)?,
        Format::Equation => equation::write(&program).into_bytes(),
    };
    let inputs = program.inputs.into_iter().map(|input| input.name).collect();
    Ok(Export { bytes, notes, inputs, outputs: program.outputs.names, footprint })
}
