//! `shallownet build`

use std::path::PathBuf;

use anyhow::{Context, Result};
use shallownet::Blueprint;

use super::model_path;
use crate::console::Console;
use crate::reading::file_name;
use crate::text;

#[derive(clap::Args)]
#[command(after_help = r#"A network's file:
  inputs = ["a", "b"]
  outputs = ["y"]

  [[layers]]
  activation = "hardlim"
  weights = [[1, 1], [1, "absent"]]   # one list for each unit
  bias = [-1.5, -0.5]

  [[layers]]
  activation = "logistic"
  weights = [[-1, 1]]
  bias = [-0.5]

Examples:
  shallownet build xor.toml --out xor.model.json
  shallownet train xor.csv --start xor.model.json --trainer gd --trace --out trained.model.json"#)]
pub struct Build {
    /// The network's names, layers and weights, in TOML; - is standard input
    network: PathBuf,
    /// Where to save the model [default: NETWORK-STEM.model.json]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Build {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let destination = model_path::destination(self.out.as_deref(), &[&self.network])?;
        let name = file_name(&self.network);
        let blueprint = if self.network == *"-" {
            Blueprint::read(std::io::stdin())
        } else {
            let file = std::fs::File::open(&self.network);
            Blueprint::read(file.with_context(|| format!("cannot read {name:?}"))?)
        };
        let model = blueprint.and_then(|own| own.build()).context(name)?;
        if self.out.is_none() {
            console.notes(model_path::make_way(&destination, &model)?);
        }
        model.save_to(&destination)?;
        let (mut json, saved) = (model.description(), file_name(destination.path()));
        json["out"] = saved.clone().into();
        console.result(json, || text::built(&model, &saved))
    }
}
