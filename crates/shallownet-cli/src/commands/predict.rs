//! `shallownet predict`

use std::io::{BufWriter, Stdout, Write};
use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::Value;
use shallownet::table::date_label;
use shallownet::{Column, Destination, Model, Table, Threads, Values};
use shallownet_io::{Batch, ReadOptions, TableWriter};

use crate::console::{Console, json_text};
use crate::reading::{ReadFlags, file_name, read_table};
use crate::text::count;

/// A shorter table is predicted before threads could start.
const SHARED_ROWS: usize = 8192;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  shallownet predict penguins.model.json new-birds.csv --keep ring
  shallownet predict beams.model.json designs.xlsx --interval 0.9 --out strengths.xlsx
  shallownet predict sales.model.json sales.csv --ahead 12 --keep month --interval 0.9")]
pub struct Predict {
    /// A file that train wrote, or a MAT-file with a network
    model: PathBuf,
    /// A table with the model's input columns, in any order; - is standard input
    table: PathBuf,
    /// Write to this .csv, .tsv, .xlsx or .parquet file [default: CSV on standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Copy this column to the output (repeatable)
    #[arg(long, value_name = "COL")]
    keep: Vec<String>,
    /// Add bounds that hold the true value this often, such as 0.9
    #[arg(long, value_name = "LEVEL", allow_negative_numbers = true)]
    interval: Option<f64>,
    /// For a dynamic model with no other input, add this many rows of forecast to each record
    #[arg(long, value_name = "N")]
    ahead: Option<usize>,
    /// Add each unit's net input and output
    #[arg(long)]
    layers: bool,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    #[command(flatten)]
    reading: ReadFlags,
}

impl Predict {
    pub fn run(mut self, console: &mut Console) -> Result<()> {
        let model = self.reading.model(&self.model)?;
        let mut predictor = model.predictor();
        if let Some(level) = self.interval {
            predictor = predictor.with_interval(level).with_context(|| file_name(&self.model))?;
        }
        if self.layers {
            predictor = predictor.with_layers().with_context(|| file_name(&self.model))?;
        }
        let destination = Destination::new(
            self.out.as_deref().unwrap_or("-".as_ref()),
            &[&self.model, &self.table],
        )?;
        let mut writer = (!(console.json && destination.is_stdout()))
            .then(|| TableWriter::new(&destination))
            .transpose()?;
        let mut json = console.json.then(JsonRows::new);

        let (keep, threads) = (self.keep.clone(), self.threads.map(usize::from));
        let options = ReadOptions { keep, threads, ..self.reading.options().for_model(&model) };
        let (mut batches, mut extended) = match self.ahead {
            Some(rows) => (None, vec![self.extended(&model, rows, &options, console)?]),
            None => (Some(shallownet_io::read_batches(&self.table, &options)?), Vec::new()),
        };
        let (mut rows, mut noted, threads) = (0, 0, Threads::new(threads));
        let is_long = batches.as_ref().is_some_and(|own| own.rows() > SHARED_ROWS);
        let at_once = if is_long { threads.count().min(16) } else { 1 };
        loop {
            let mut some = std::mem::take(&mut extended);
            for batch in batches.iter_mut().flatten().take(at_once) {
                let Batch { table, kept, kept_values, .. } = batch?;
                some.push((table, kept, kept_values));
            }
            rows += some.iter().map(|own| own.0.rows()).sum::<usize>();
            if some.is_empty() {
                break;
            }
            let said =
                predictor.predict_all(&Vec::from_iter(some.iter().map(|own| &own.0)), &threads);
            let said: Result<Vec<_>, _> = said.into_iter().collect();
            let said = said.with_context(|| file_name(&self.table))?;
            noted += said.iter().map(|own| own.notes().len()).sum::<usize>();
            let (columns, mut tables) = (threads.map(said, |own| own.columns()), Vec::new());
            for ((_, kept, kept_values), columns) in some.into_iter().zip(columns) {
                if let Some(json) = &mut json {
                    json.write(&Table::answered(kept.clone(), columns.clone()).context("--keep")?)?;
                }
                let has_types = writer.as_ref().is_some_and(TableWriter::has_types);
                let kept = if has_types { kept_values } else { kept };
                tables.push(Table::answered(kept, columns).context("--keep")?);
            }
            writer.as_mut().map(|writer| writer.write_all(&tables, &threads)).transpose()?;
        }
        writer.map(TableWriter::finish).transpose()?;

        console.notes(batches.iter().flat_map(|own| own.notes()));
        console.notes(
            (noted > 0)
                .then(|| format!("see the note column for {} of {rows}", count(noted, "row"))),
        );
        json.map_or(Ok(()), |json| json.finish(console))
    }

    /// The whole table with `rows` more after each record, and its kept columns as text and as values.
    fn extended(
        &self,
        model: &Model,
        rows: usize,
        options: &ReadOptions,
        console: &mut Console,
    ) -> Result<(Table, Vec<Column>, Vec<Column>)> {
        let table = model.ahead(&read_table(&self.table, options, console)?, rows)?;
        let kept = self.keep.iter().map(|name| table.column(name).cloned());
        let kept: Vec<Column> = kept.collect::<Result<_, _>>().context("--keep")?;
        let spelt = |column: &Column| match &column.values {
            Values::Dates(days) => Column::categories(
                &column.name,
                days.iter().map(|&day| if day.is_nan() { String::new() } else { date_label(day) }),
            ),
            _ => column.clone(),
        };
        Ok((table, kept.iter().map(spelt).collect(), kept))
    }
}

/// Writes the JSON object piece by piece, so that memory does not grow with the rows.
struct JsonRows {
    stdout: BufWriter<Stdout>,
    rows: usize,
}

impl JsonRows {
    const OPENING: &str = r#"{"predictions":["#;

    fn new() -> Self {
        Self { stdout: BufWriter::new(std::io::stdout()), rows: 0 }
    }

    fn write(&mut self, table: &Table) -> Result<()> {
        for row in 0..table.rows() {
            write!(
                self.stdout,
                "{}{}",
                if self.rows == 0 { Self::OPENING } else { "," },
                json_text(&row_object(table, row))
            )?;
            self.rows += 1;
        }
        Ok(())
    }

    fn finish(mut self, console: &Console) -> Result<()> {
        let (opening, notes) = (
            if self.rows == 0 { Self::OPENING } else { "" },
            json_text(&console.all_notes().into()),
        );
        writeln!(self.stdout, r#"{opening}],"rows":{},"notes":{notes}}}"#, self.rows)?;
        Ok(self.stdout.flush()?)
    }
}

/// One row of a table, as an object with a key for each column.
pub(super) fn row_object(table: &Table, row: usize) -> Value {
    let cell = |values: &Values| match values {
        Values::Numbers(numbers) | Values::Dates(numbers) => Value::from(numbers[row]),
        Values::Categories(labels) | Values::Text(labels) => {
            labels.get(row).unwrap_or_default().into()
        }
    };
    table.columns().iter().map(|column| (column.name.clone(), cell(&column.values))).collect()
}
