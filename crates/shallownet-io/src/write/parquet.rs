//! Parquet output, one row group to a batch.

use std::io::{self, Write};
use std::sync::Arc;

use parquet::basic::{Compression, ConvertedType, Repetition, Type as Physical};
use parquet::data_type::{ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::errors::Result;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;
use shallownet::{Column, Kind, Table, Values};

use super::Format;
use crate::cell::date::MILLISECONDS_PER_DAY;

pub struct Parquet<W: Write + Send> {
    /// Passes to `file` once the columns are known.
    out: Option<W>,
    file: Option<SerializedFileWriter<W>>,
}

impl<W: Write + Send> Parquet<W> {
    pub fn new(out: W) -> Self {
        Self { out: Some(out), file: None }
    }
}

fn field(column: &Column) -> Result<Arc<Type>> {
    let (physical, meaning) = match column.kind() {
        Kind::Number => (Physical::DOUBLE, ConvertedType::NONE),
        Kind::Date => (Physical::INT64, ConvertedType::TIMESTAMP_MILLIS),
        Kind::Category | Kind::Text => (Physical::BYTE_ARRAY, ConvertedType::UTF8),
    };
    let field = Type::primitive_type_builder(&column.name, physical);
    field.with_converted_type(meaning).with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
}

fn write_column(column: &Column, out: &mut SerializedColumnWriter) -> Result<()> {
    match &column.values {
        Values::Numbers(numbers) => write_cells::<DoubleType>(column, out, |row| numbers[row]),
        Values::Dates(days) => write_cells::<Int64Type>(column, out, |row| {
            (days[row] * MILLISECONDS_PER_DAY).round() as i64
        }),
        Values::Categories(labels) | Values::Text(labels) => {
            write_cells::<ByteArrayType>(column, out, |row| {
                ByteArray::from(labels.get(row).unwrap_or_default())
            })
        }
    }
}

fn write_cells<T: DataType>(
    column: &Column,
    out: &mut SerializedColumnWriter,
    value: impl Fn(usize) -> T::T,
) -> Result<()> {
    let present: Vec<_> = (0..column.len()).map(|row| i16::from(!column.is_gap(row))).collect();
    let values: Vec<_> = (0..column.len()).filter(|&row| present[row] == 1).map(value).collect();
    out.typed::<T>().write_batch(&values, Some(&present), None).map(drop)
}

impl<W: Write + Send> Format<W> for Parquet<W> {
    fn header(&mut self, table: &Table) -> io::Result<()> {
        let fields = table.columns().iter().map(field).collect::<Result<_>>()?;
        let schema = Type::group_type_builder("schema").with_fields(fields).build()?;
        let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
        let start = |out| SerializedFileWriter::new(out, Arc::new(schema), Arc::new(properties));
        self.file = self.out.take().map(start).transpose()?;
        Ok(())
    }

    fn rows(&mut self, table: &Table) -> io::Result<()> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let mut group = file.next_row_group()?;
        for column in table.columns() {
            let Some(mut out) = group.next_column()? else { break };
            write_column(column, &mut out)?;
            out.close()?;
        }
        Ok(group.close().map(drop)?)
    }

    fn finish(self: Box<Self>) -> io::Result<W> {
        Ok(self.file.ok_or_else(|| io::Error::other("there are no columns"))?.into_inner()?)
    }
}
