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
mod fixed;
mod matlab;
mod onnx;
mod options;
mod program;
mod text;
mod xlsx;

pub use c::Footprint;
pub use error::ExportError;
pub use fixed::{FixedPoint, Rounding};
pub use options::{Format, Options, Precision};

use serde_json::{Value, json};
use shallownet::Model;

use program::Program;

/// An exported model.
#[derive(Debug, Clone, PartialEq)]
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
    /// Its scales, its error and its arithmetic, if it is in integers.
    pub fixed: Option<FixedPoint>,
}

impl Export {
    /// What is known of it, apart from its contents and notes.
    pub fn summary(&self) -> Value {
        let mut summary =
            json!({"bytes": self.bytes.len(), "inputs": self.inputs, "outputs": self.outputs});
        if let Some(Footprint { flash, float_flash, stack }) = self.footprint {
            (summary["flash"], summary["stack"]) = (flash.into(), stack.into());
            if let Some(flash) = float_flash {
                summary["float_flash"] = flash.into();
            }
        }
        if let Some(fixed) = &self.fixed {
            let Rounding { rows, errors, share, changed } = &fixed.rounding;
            summary["input_scales"] = json!(fixed.input_scales());
            summary["output_scales"] = json!(fixed.output_scales);
            summary["rounding"] =
                json!({"rows": rows, "errors": errors, "share": share, "changed": changed});
        }
        summary
    }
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
    let is_fixed = options.precision == Precision::I16;
    let fixed = is_fixed.then(|| FixedPoint::of(model, &program, &mut notes)).transpose()?;
    let bytes = match format {
        Format::C => {
            let (header, needs) = match &fixed {
                Some(fixed) => c::fixed::write(&program, fixed, name),
                None => c::float::write(&program, name, &mut notes),
            };
            footprint = Some(needs);
            header.into_bytes()
        }
        Format::Onnx => onnx::write(&program, name, &mut notes),
        Format::Matlab => matlab::write(&program, name)?.into_bytes(),
        Format::Xlsx => xlsx::write(&program, name)?,
        Format::Equation => equation::write(&program).into_bytes(),
    };
    let inputs = program.inputs.into_iter().map(|input| input.name).collect();
    Ok(Export { bytes, notes, inputs, outputs: program.outputs.names, footprint, fixed })
}
