//! The rows of a Parquet file, as records.

use std::fs::File;

use parquet::basic::{LogicalType, Repetition, TimeUnit};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use parquet::record::reader::RowIter;
use parquet::schema::types::Type;

use super::{Source, damaged, guarded};
use crate::Problem;
use crate::cell::date::{self, MILLISECONDS_PER_DAY};
use crate::limits::{MAX_COLUMNS, MAX_UNPACKED_BYTES};
use crate::record::{Record, Records};

const PARQUET: &str = "Parquet";

struct Rows {
    file: File,
    /// For each column, whether it holds timestamps in nanoseconds, which arrive as integers.
    nanoseconds: Vec<bool>,
    rows: Option<RowIter<'static>>,
    line: usize,
}

fn broken(cause: impl ToString) -> Problem {
    damaged(PARQUET, cause)
}

fn reader(file: &File) -> Result<SerializedFileReader<File>, Problem> {
    let file = file.try_clone()?;
    guarded(PARQUET, || SerializedFileReader::new(file).map_err(broken))
}

pub fn open(file: File) -> Result<Source, Problem> {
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
    let nanoseconds = fields.iter().map(|field| {
        let meaning = field.get_basic_info().logical_type_ref();
        matches!(meaning, Some(LogicalType::Timestamp(stamp)) if stamp.unit == TimeUnit::NANOS)
    });
    let rows = Rows { file, nanoseconds: nanoseconds.collect(), rows: None, line: 0 };
    let names = fields.iter().map(|field| field.name().to_owned()).collect();
    Ok(Source { records: Box::new(rows), names: Some(names), delimiter: None })
}

fn is_nested(field: &Type) -> bool {
    let info = field.get_basic_info();
    field.is_group() || info.has_repetition() && info.repetition() == Repetition::REPEATED
}

impl Records for Rows {
    fn rewind(&mut self) -> Result<(), Problem> {
        self.rows = Some(RowIter::from_file_into(Box::new(reader(&self.file)?)));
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
        for ((_, field), &nanoseconds) in row.get_column_iter().zip(&self.nanoseconds) {
            guarded(PARQUET, || {
                push(record, field, nanoseconds);
                Ok(())
            })?;
        }
        Ok(true)
    }
}

fn push(record: &mut Record, field: &Field, nanoseconds: bool) {
    let moment = |milliseconds: f64| date::format(milliseconds / MILLISECONDS_PER_DAY);
    match *field {
        Field::Null => record.push(""),
        Field::Double(value) => record.push_number(value),
        Field::Float(value) => record.push_number(value.into()),
        Field::Float16(value) => record.push_number(value.into()),
        Field::Decimal(_) => record.push_number(field.to_string().parse().unwrap_or(f64::NAN)),
        Field::Str(ref text) => record.push(text),
        Field::Bytes(ref bytes) => record.push(&String::from_utf8_lossy(bytes.data())),
        Field::Date(days) => record.push(&date::format(days.into())),
        Field::TimestampMillis(count) => record.push(&moment(count as f64)),
        Field::TimestampMicros(count) => record.push(&moment(count as f64 / 1e3)),
        Field::Long(count) if nanoseconds => record.push(&moment(count as f64 / 1e6)),
        Field::TimeMillis(count) => record.push_number(f64::from(count) / 3.6e6),
        Field::TimeMicros(count) => record.push_number(count as f64 / 3.6e9),
        // Integers pass as text, so that a long id is kept digit for digit.
        _ => record.push(&field.to_string()),
    }
}
