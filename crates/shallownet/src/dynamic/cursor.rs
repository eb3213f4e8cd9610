//! Reading tables as the consecutive rows of records, in training and in prediction alike.

use std::collections::HashSet;
use std::ops::Range;

use super::slips::Gate;
use super::timing::times;
use super::{Dynamics, ranges};
use crate::encoder::{Finder, History, Noting, RowNotes, labels_of};
use crate::model::add_note;
use crate::{Column, Encoder, Error, Table, Values};

/// The most rows that can be asked for beyond a table.
const MOST_AHEAD: usize = 1_000_000;

/// Where the rows so far have left off.
#[derive(Debug, Clone, Default)]
pub(crate) struct Cursor {
    history: History,
    record: Option<String>,
    ended: HashSet<String>,
    time: Option<f64>,
    /// Each input's last number.
    held: Vec<Option<f64>>,
    /// For each target.
    gates: Vec<Gate>,
}

/// Some rows, ready for a network.
pub(crate) struct Sheet {
    pub features: Vec<f64>,
    /// Each row's measurements, with NaN for none.
    pub answers: Vec<f64>,
    /// The rows of each record, and whether it starts among them.
    pub records: Vec<(Range<usize>, bool)>,
    pub notes: RowNotes,
}

impl Cursor {
    /// The rows read so far.
    pub(crate) fn rows(&self) -> usize {
        self.history.rows
    }

    /// The last `outputs` of the encoder's columns are the targets, which `table` may lack.
    pub(crate) fn read(
        &mut self,
        (dynamics, encoder, outputs): (&Dynamics, &Encoder, usize),
        table: &Table,
    ) -> Result<Sheet, Error> {
        let finder = Finder::new(table);
        let (inputs, targets) = encoder.inputs.split_at(encoder.inputs.len() - outputs);
        let marks = dynamics.record.as_ref().and_then(|name| finder.column(name));
        let records = self.records(marks, table.rows())?;
        if let Some(timing) = &dynamics.time
            && let Some(column) = finder.column(&timing.column)
        {
            for (rows, is_new) in &records {
                self.time.take_if(|_| *is_new);
                for (row, &time) in rows.clone().zip(&times(column)?[rows.clone()]) {
                    timing.check(self.history.rows + row, self.time.replace(time), time)?;
                }
            }
        }

        let needed = if inputs.is_empty() { targets } else { inputs };
        let given = finder.columns(needed.iter().map(|input| input.name.as_str()))?;
        let mut columns: Vec<Column> = given.into_iter().take(inputs.len()).cloned().collect();
        let filled = mend(&mut columns, &mut self.held, &records, |last, _, cell| hold(last, cell));
        columns.extend(targets.iter().map(|own| {
            let empty = || Column::numbers(&own.name, vec![f64::NAN; table.rows()]);
            finder.column(&own.name).cloned().unwrap_or_else(empty)
        }));
        let mut slips = Vec::new();
        if dynamics.skips_slips {
            let ranges = ranges(encoder, outputs);
            slips =
                mend(&mut columns[inputs.len()..], &mut self.gates, &records, |gate, at, cell| {
                    gate.is_slip(cell, ranges[at]).then_some(f64::NAN)
                });
        }
        let (table, mut noting) = (Table::new(columns)?, Noting::default());
        let features = encoder.encode(&table, &mut self.history, Some(&mut noting))?;
        let (cells, mut notes) = (encoder.cells(&table)?, noting.finish());
        for (row, input) in filled {
            add_note(
                &mut notes,
                row,
                &inputs[input].name,
                "the gap was filled with the value before it",
            );
        }
        for (row, target) in slips {
            let sentence = "the measurement looks like a slip, so it was taken for a gap";
            add_note(&mut notes, row, &targets[target].name, sentence);
        }
        let answers =
            (0..table.rows()).flat_map(|row| cells[inputs.len()..].iter().map(move |own| own[row]));
        Ok(Sheet { features, answers: answers.collect(), records, notes })
    }

    pub(super) fn records(
        &mut self,
        marks: Option<&Column>,
        rows: usize,
    ) -> Result<Vec<(Range<usize>, bool)>, Error> {
        let mut records = vec![(0..0, self.history.rows == 0)];
        let labels = marks.map(labels_of);
        for row in 0..rows {
            if let Some((column, labels)) = marks.zip(labels.as_ref())
                && (labels.get(row) != self.record.as_deref() || self.record.is_none())
            {
                let fault = |cell: String, problem: &'static str| {
                    let (row, column) = (self.history.rows + row + 1, column.name.clone());
                    Error::Cell { row, column, cell, problem: problem.into() }
                };
                let label = labels.get(row).ok_or_else(|| {
                    fault("a gap".into(), "leaves the row in no record; fill it in")
                })?;
                if !self.ended.insert(label.to_owned()) {
                    let problem =
                        "is a record that has already ended; keep each record's rows together";
                    return Err(fault(format!("{label:?}"), problem));
                }
                self.record = Some(label.to_owned());
                records.push((row..row, true));
            }
            records.last_mut().into_iter().for_each(|own| own.0.end = row + 1);
        }
        records.retain(|own| !own.0.is_empty());
        Ok(records)
    }
}

/// Gives each number to `replace`, with what its column remembers of the record so far. Lists the
/// row and column of each that was replaced.
fn mend<M: Default>(
    columns: &mut [Column],
    memories: &mut Vec<M>,
    records: &[(Range<usize>, bool)],
    replace: impl Fn(&mut M, usize, f64) -> Option<f64>,
) -> Vec<(usize, usize)> {
    let mut mended = Vec::new();
    memories.resize_with(columns.len(), M::default);
    for (at, (column, memory)) in columns.iter_mut().zip(memories).enumerate() {
        let Values::Numbers(cells) = &mut column.values else { continue };
        for (rows, is_new) in records {
            if *is_new {
                *memory = M::default();
            }
            for row in rows.clone() {
                if let Some(cell) = replace(memory, at, cells[row]) {
                    cells[row] = cell;
                    mended.push((row, at));
                }
            }
        }
    }
    mended
}

/// A gap takes the `last` number before it.
fn hold(last: &mut Option<f64>, cell: f64) -> Option<f64> {
    if cell.is_nan() {
        return *last;
    }
    *last = Some(cell);
    None
}

impl Dynamics {
    /// `table` with `ahead` rows after each record, which hold nothing but their record and time.
    pub(crate) fn extended(&self, table: &Table, ahead: usize) -> Result<Table, Error> {
        let finder = Finder::new(table);
        let marks = self.record.as_ref().and_then(|name| finder.column(name));
        let clock = self.time.as_ref().and_then(|own| Some((own, finder.column(&own.column)?)));
        let records = Cursor::default().records(marks, table.rows())?;
        let size = ahead.saturating_mul(records.len());
        if size > MOST_AHEAD {
            let setting = crate::Setting::Ahead;
            return Err(crate::message!(
                "{} would add {size} rows, and the limit is {MOST_AHEAD}; lower it",
                setting
            )
            .into());
        }
        // Each row's source, and how many steps after it the row comes.
        let rows = records.iter().flat_map(|(rows, _)| {
            rows.clone().map(|row| (row, 0)).chain((1..=ahead).map(|steps| (rows.end - 1, steps)))
        });
        let extend = |column: &Column| {
            let is_mark = marks.is_some_and(|own| own.name == column.name);
            let timing = clock.filter(|own| own.1.name == column.name).map(|own| own.0);
            let number = |cells: &[f64], (row, steps): (usize, usize)| match timing {
                _ if steps == 0 || is_mark => cells[row],
                Some(timing) => timing.after(cells[row], steps),
                None => f64::NAN,
            };
            let labels = |own: &crate::Labels| {
                let codes = rows
                    .clone()
                    .map(|(row, steps)| own.code(row).filter(|_| steps == 0 || is_mark));
                crate::Labels::of_codes(own.names(), codes)
            };
            let values = match &column.values {
                Values::Numbers(own) => {
                    Values::Numbers(rows.clone().map(|at| number(own, at)).collect())
                }
                Values::Dates(own) => {
                    Values::Dates(rows.clone().map(|at| number(own, at)).collect())
                }
                Values::Categories(own) => Values::Categories(labels(own)),
                Values::Text(own) => Values::Text(labels(own)),
            };
            Column::new(&column.name, values)
        };
        Ok(Table::new(table.columns().iter().map(extend).collect())?)
    }
}
