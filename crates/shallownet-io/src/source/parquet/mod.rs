//! The rows of a Parquet file, as records.

mod arrow;
mod chunks;
#[cfg(target_family = "wasm")]
mod zstd;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use jiff::SignedDuration;
use parquet::basic::{LogicalType, Repetition, TimeUnit};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field as Cell;
use parquet::record::reader::RowIter;
use parquet::schema::types::Type;
use shallownet::Kind;
use shallownet::table::Durations;

use self::arrow::ArrowType;
use self::chunks::Chunks;
use super::{Field, Input, Role, Source, damaged, guarded};
use crate::cell::date;
use crate::cell::number::{Form, Numeral};
use crate::limits::{MAX_COLUMNS, MAX_UNPACKED_BYTES};
use crate::record::{Record, Records};
use crate::{Problem, ReadOptions};

const PARQUET: &str = "Parquet";

struct Rows {
    file: Chunks,
    meanings: Vec<Meaning>,
    rows: Option<RowIter<'static>>,
    line: usize,
}

/// What a column's 64-bit integers stand for, where the library does not say.
#[derive(Clone, Copy)]
enum Meaning {
    Themselves,
    /// In nanoseconds.
    Timestamp,
    /// One of pandas' periods, counted from 1970, of this many months; with none, of a day.
    Period(Option<i64>),
    /// A time of day or a duration. Up to `as_ticks` it stays a bare count, for a stored model
    /// that was trained on such.
    Clock {
        ticks_per_second: i64,
        form: Form,
        as_ticks: f64,
    },
}

fn broken(cause: impl ToString) -> Problem {
    damaged(PARQUET, cause)
}

fn reader(file: &Chunks) -> Result<SerializedFileReader<Chunks>, Problem> {
    guarded(PARQUET, || SerializedFileReader::new(file.clone()).map_err(broken))
}

pub fn open(file: Input, options: &ReadOptions) -> Result<Source, Problem> {
    if options.transpose == Some(true) {
        return Err(Problem::NoTranspose(PARQUET));
    }
    let file = Chunks::new(file)?;
    let reader = reader(&file)?;
    let fields = reader.metadata().file_metadata().schema().get_fields();
    if fields.len() > MAX_COLUMNS {
        return Err(Problem::TooManyColumns { line: 1 });
    }
    let unpacked = reader.metadata().row_groups().iter().map(|group| {
        let as_numbers = group.num_rows() as f64 * fields.len().max(1) as f64 * 8.0;
        as_numbers.max(group.total_byte_size() as f64).abs()
    });
    if unpacked.sum::<f64>() > MAX_UNPACKED_BYTES as f64 {
        return Err(Problem::UnpacksTooLarge);
    }
    if let Some(nested) = fields.iter().find(|field| is_nested(field)) {
        return Err(Problem::Nested(nested.name().to_owned()));
    }
    let metadata = reader.metadata().file_metadata().key_value_metadata();
    let stored = |key| metadata?.iter().find(|pair| pair.key == key)?.value.as_deref();
    let mut types = stored("ARROW:schema").and_then(arrow::types).unwrap_or_default();
    types.resize(fields.len(), ArrowType::default());
    let pandas: serde_json::Value =
        stored("pandas").and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
    let index = pandas["index_columns"].as_array().into_iter().flatten();
    let index: HashSet<_> = index.filter_map(serde_json::Value::as_str).collect();

    let columns = || fields.iter().zip(&types);
    let described = pandas["columns"].as_array().into_iter().flatten();
    let periods: HashMap<_, _> = described
        .filter_map(|own| {
            Some((
                own["field_name"].as_str()?,
                own["numpy_type"].as_str()?.strip_prefix("period[")?,
            ))
        })
        .collect();
    let meaning = |(field, &arrow): (&Arc<Type>, _)| match periods.get(field.name()).copied() {
        // A stored model may have been trained on the bare counts.
        _ if options.known.contains(&(field.name().to_owned(), Kind::Number)) => {
            Ok(meaning(field, arrow, options))
        }
        None => Ok(meaning(field, arrow, options)),
        Some("D]") => Ok(Meaning::Period(None)),
        Some("M]") => Ok(Meaning::Period(Some(1))),
        Some("Q-DEC]") => Ok(Meaning::Period(Some(3))),
        Some("Y-DEC]" | "A-DEC]") => Ok(Meaning::Period(Some(12))),
        Some(_) => Err(Problem::Periods(field.name().to_owned())),
    };
    let meanings = columns().map(meaning).collect::<Result<_, _>>()?;
    let declared = columns().map(|(field, arrow)| Field {
        name: field.name().to_owned(),
        named: !field.name().starts_with("__index_level_"),
        role: if index.contains(field.name()) { Role::Index } else { Role::Any },
        labels: arrow.is_categorical.then(Vec::new),
    });
    Ok(Source::declared(Rows { file, meanings, rows: None, line: 0 }, declared.collect()))
}

fn meaning(field: &Type, arrow: ArrowType, options: &ReadOptions) -> Meaning {
    let trained = options.ranges.get(field.name());
    let trained = trained.filter(|_| options.trained.durations == Durations::Seconds);
    let as_ticks = trained.map_or(0.0, |(min, max)| 2.0 * max.max(-min));
    let clock = |ticks_per_second, form| Meaning::Clock { ticks_per_second, form, as_ticks };
    match (field.get_basic_info().logical_type_ref(), arrow.ticks_per_second) {
        (Some(LogicalType::Timestamp(stamp)), _) if stamp.unit == TimeUnit::NANOS => {
            Meaning::Timestamp
        }
        (Some(LogicalType::Time(time)), _) if time.unit == TimeUnit::NANOS => {
            clock(1_000_000_000, Form::Usual)
        }
        (_, Some(ticks_per_second)) => clock(ticks_per_second, Form::Duration),
        _ => Meaning::Themselves,
    }
}

fn is_nested(field: &Type) -> bool {
    let info = field.get_basic_info();
    field.is_group() || info.has_repetition() && info.repetition() == Repetition::REPEATED
}

impl Records for Rows {
    fn rewind(&mut self) -> Result<(), Problem> {
        let reader = reader(&self.file)?;
        #[cfg(target_family = "wasm")]
        let reader = zstd::Unpacking { reader, file: self.file.clone() };
        self.rows = Some(RowIter::from_file_into(Box::new(reader)));
        self.line = 0;
        Ok(())
    }

    fn next(&mut self, record: &mut Record) -> Result<bool, Problem> {
        let Some(rows) = &mut self.rows else { return Ok(false) };
        let Some(row) = guarded(PARQUET, || rows.next().transpose().map_err(broken))? else {
            return Ok(false);
        };
        self.line += 1;
        record.clear();
        record.line = self.line;
        for ((_, cell), &meaning) in row.get_column_iter().zip(&self.meanings) {
            guarded(PARQUET, || {
                push(record, cell, meaning);
                Ok(())
            })?;
        }
        Ok(true)
    }
}

fn push(record: &mut Record, cell: &Cell, meaning: Meaning) {
    let moment = date::format_elapsed;
    match (cell, meaning) {
        (Cell::Null, _) => record.push(""),
        (&Cell::Double(value), _) => record.push_number(value),
        (&Cell::Float(value), _) => record.push_number(value.into()),
        (&Cell::Float16(value), _) => record.push_number(value.into()),
        (Cell::Decimal(decimal), _) if decimal.scale() > 0 => {
            record.push_number(cell.to_string().parse().unwrap_or(f64::NAN))
        }
        (Cell::Str(text), _) => record.push(text),
        (Cell::Bytes(bytes), _) => record.push(&String::from_utf8_lossy(bytes.data())),
        (&Cell::Date(days), _) => record.push(&date::format(days.into())),
        (&Cell::TimestampMillis(count), _) => {
            record.push(&moment(SignedDuration::from_millis(count)))
        }
        (&Cell::TimestampMicros(count), _) => {
            record.push(&moment(SignedDuration::from_micros(count)))
        }
        (&Cell::Long(count), Meaning::Timestamp) => {
            record.push(&moment(SignedDuration::from_nanos(count)))
        }
        (&Cell::Long(days), Meaning::Period(None)) => record.push(&date::format(days as f64)),
        (&Cell::Long(count), Meaning::Period(Some(length))) => {
            let months = count.saturating_mul(length);
            record.push(&format!(
                "{:04}-{:02}-01",
                1970 + months.div_euclid(12),
                1 + months.rem_euclid(12)
            ))
        }
        (&Cell::TimeMillis(count), _) => record.push_stored(Numeral::hours(count.into(), 1e3)),
        (&Cell::TimeMicros(count), _) => record.push_stored(Numeral::hours(count as f64, 1e6)),
        (&Cell::Long(count), Meaning::Clock { ticks_per_second, form, as_ticks })
            if (count as f64).abs() >= as_ticks =>
        {
            record.push_stored(Numeral {
                form,
                ..Numeral::hours(count as f64, ticks_per_second as f64)
            })
        }
        // Integers pass as text, so that a long id is kept digit for digit.
        _ => record.push(cell.to_string().trim_end_matches('.')),
    }
}
