//! `shallownet export`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use shallownet::wording::rounded;
use shallownet::{Destination, Task};
use shallownet_export::{FixedPoint, Format, Options, Precision, Rounding, export};

use crate::console::Console;
use crate::reading::{ModelFlags, file_name};
use crate::text::{count, headed, listed};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  shallownet export oven.model.json --format equation
  shallownet export oven.model.json --out oven.h --name oven --precision f32
  shallownet export oven.model.json --out oven.h --precision i16
  shallownet export oven.model.json --out oven.xlsx")]
pub struct Export {
    #[command(flatten)]
    model: ModelFlags,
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
    /// The arithmetic: f64; f32 for c and onnx; or for c i16, which needs no floating point
    #[arg(long, default_value = "f64", value_name = "f64|f32|i16")]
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
        let destination = Destination::new(path, &[&self.model.path])?;
        if !format.is_text() && destination.is_stdout() && (self.out.is_none() || console.json) {
            bail!("{format} is not text; name a file with --out, such as model.{format}");
        }
        let name = self.name.unwrap_or_else(|| Options::for_file(format, path).name);
        let options = Options { name, precision: self.precision };
        let model = self.model.load()?;
        let exported =
            export(&model, format, &options).with_context(|| file_name(&self.model.path))?;

        let mut summary = exported.summary();
        (summary["format"], summary["name"]) =
            (format.to_string().into(), options.name.clone().into());
        console.notes(exported.notes);
        let function_file = format!("{}.m", options.name);
        if format == Format::Matlab && !destination.is_stdout() && !path.ends_with(&function_file) {
            console.notes([format!(
                "MATLAB finds a function by its file's name, so rename the file to {function_file}"
            )]);
        }
        let fixed = exported.fixed.as_ref();
        let rounding =
            fixed.map(|own| rounding(&own.rounding, &exported.outputs, model.target().task()));
        let mut lines = vec![
            headed("Inputs", scaled(&exported.inputs, fixed.map(FixedPoint::input_scales))),
            headed(
                "Outputs",
                scaled(&exported.outputs, fixed.map(|own| own.output_scales.clone())),
            ),
        ];
        lines.extend(rounding.clone().map(|text| headed("Rounding", text)));
        lines.extend(exported.footprint.map(|footprint| headed("Needs", footprint.to_string())));

        if destination.is_stdout() && console.json {
            summary["text"] = String::from_utf8(exported.bytes)?.into();
        } else {
            destination.write(|file| file.write_all(&exported.bytes))?;
            if destination.is_stdout() {
                console.notes(rounding.map(|text| format!("rounding {text}")));
                return Ok(());
            }
            summary["file"] = file_name(path).into();
            lines.push(headed("Saved", file_name(path)));
        }
        console.result(summary, || lines)
    }
}

fn scaled(names: &[String], scales: Option<Vec<f64>>) -> String {
    let name = |(at, name): (usize, &String)| match &scales {
        Some(scales) if scales[at] != 1.0 => format!("{name} × {}", scales[at]),
        _ => name.clone(),
    };
    listed(names.iter().enumerate().map(name), 12)
}

fn rounding(rounding: &Rounding, outputs: &[String], task: Task) -> String {
    let Rounding { errors, share, changed, .. } = rounding;
    let labels = format!("changed {}", count(*changed, "label"));
    let effect = match errors.iter().copied().reduce(f64::max) {
        None => labels,
        Some(_) if task == Task::Regress => {
            let each = outputs
                .iter()
                .zip(errors)
                .map(|(name, &own)| format!("{name} by at most {}", rounded(own, 2)));
            format!("moved {} ({}% of the spread)", listed(each, 12), rounded(100.0 * share, 2))
        }
        Some(worst) => format!("moved a probability by at most {} and {labels}", rounded(worst, 2)),
    };
    format!("{effect}, on {} within the inputs' ranges", count(rounding.rows, "trial row"))
}
