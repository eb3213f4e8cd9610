//! `shallownet export`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;
use shallownet::Destination;
use shallownet_export::{Format, Options, Precision, export};

use crate::console::Console;
use crate::reading::{file_name, load_model};
use crate::text::{count, headed, listed};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  shallownet export oven.model.json --format equation
  shallownet export oven.model.json --out oven.h --name oven --precision f32
  shallownet export oven.model.json --out oven.xlsx")]
pub struct Export {
    /// A file that train wrote
    model: PathBuf,
    /// What to write [default: by the ending of --out: .h, .onnx, .m, .xlsx or .txt]
    #[arg(long, ignore_case = true,
        value_parser = PossibleValuesParser::new(Format::NAMES).try_map(|name| name.parse::<Format>()))]
    format: Option<Format>,
    /// Write to this file [default: text goes to standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The prefix in C, or the function in MATLAB [default: model; for MATLAB, the file's name]
    #[arg(long)]
    name: Option<String>,
    /// The arithmetic: f64, or for c and onnx f32, which suits small chips
    #[arg(long, default_value = "f64", value_name = "f64|f32")]
    precision: Precision,
}

impl Export {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let path = self.out.as_deref().unwrap_or(Path::new("-"));
        let Some(format) = self.format.or_else(|| Format::of_path(path)) else {
            let choices = Format::ALL.map(|format| format!("{format} (.{})", format.extension()));
            bail!(
                "say what to write, with --format or the ending of --out: {}",
                choices.join(", ")
            );
        };
        let destination = Destination::new(path, &[&self.model])?;
        if !format.is_text() && destination.is_stdout() && (self.out.is_none() || console.json) {
            bail!("{format} is not text; name a file with --out, such as model.{format}");
        }
        let name = self.name.unwrap_or_else(|| Options::for_file(format, path).name);
        let options = Options { name, precision: self.precision };
        let model = load_model(&self.model)?;
        let exported = export(&model, format, &options).with_context(|| file_name(&self.model))?;

        console.notes(exported.notes);
        let function_file = format!("{}.m", options.name);
        if format == Format::Matlab && !destination.is_stdout() && !path.ends_with(&function_file) {
            console.notes([format!(
                "MATLAB finds a function by its file's name, so rename the file to {function_file}"
            )]);
        }
        let mut summary = json!({
            "format": format.to_string(),
            "name": options.name,
            "bytes": exported.bytes.len(),
            "inputs": exported.inputs,
            "outputs": exported.outputs,
        });
        let mut lines = vec![
            headed("Inputs", listed(exported.inputs.into_iter(), 12)),
            headed("Outputs", listed(exported.outputs.into_iter(), 12)),
        ];
        if let Some(footprint) = exported.footprint {
            (summary["flash"], summary["stack"]) = (footprint.flash.into(), footprint.stack.into());
            let [flash, stack] = [footprint.flash, footprint.stack].map(|size| count(size, "byte"));
            lines.push(headed("Needs", format!("at most {flash} of flash and {stack} of stack")));
        }

        if destination.is_stdout() && console.json {
            summary["text"] = String::from_utf8(exported.bytes)?.into();
        } else {
            destination.write(|file| file.write_all(&exported.bytes))?;
            if destination.is_stdout() {
                return Ok(());
            }
            summary["file"] = file_name(path).into();
            lines.push(headed("Saved", file_name(path)));
        }
        console.result(summary, || lines)
    }
}
