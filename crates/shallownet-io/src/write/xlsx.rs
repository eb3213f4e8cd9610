//! Workbook output, in which text is always a string and never a formula.

use std::io::{self, Write};

use rust_xlsxwriter::{Workbook, Worksheet, XlsxError};
use shallownet::Table;

use super::{Cell, Format, cell};
use crate::cell::date::{self, SERIAL_OF_1970};

/// Excel counts a 29 February in 1900, so earlier serial numbers are off by a day.
const SERIAL_OF_MARCH_1900: f64 = 61.0;

pub struct Xlsx<W> {
    out: W,
    sheet: Worksheet,
    next_row: u32,
}

impl<W: Write + Send> Xlsx<W> {
    pub fn new(out: W) -> Self {
        Self { out, sheet: Worksheet::new(), next_row: 0 }
    }

    fn write_row<'a>(&mut self, cells: impl Iterator<Item = Cell<'a>>) -> io::Result<()> {
        let (sheet, row) = (&mut self.sheet, self.next_row);
        for (column, cell) in cells.enumerate() {
            let column = u16::try_from(column).unwrap_or(u16::MAX);
            match cell {
                Cell::Gap => continue,
                Cell::Number(value) => sheet.write_number(row, column, value),
                Cell::Text(text) => sheet.write_string(row, column, text),
                Cell::Date(days) if days + SERIAL_OF_1970 < SERIAL_OF_MARCH_1900 => {
                    sheet.write_string(row, column, date::format(days))
                }
                Cell::Date(days) => {
                    let time = if days.fract() == 0.0 { "" } else { " hh:mm:ss" };
                    let look =
                        rust_xlsxwriter::Format::new().set_num_format(format!("yyyy-mm-dd{time}"));
                    sheet.write_number_with_format(row, column, days + SERIAL_OF_1970, &look)
                }
            }
            .map_err(explain)?;
        }
        self.next_row += 1;
        Ok(())
    }
}

fn explain(error: XlsxError) -> io::Error {
    io::Error::other(match error {
        XlsxError::RowColumnLimitError => {
            "a sheet holds 1048576 rows and 16384 columns, but CSV has no limit".to_owned()
        }
        other => other.to_string(),
    })
}

impl<W: Write + Send> Format<W> for Xlsx<W> {
    fn header(&mut self, table: &Table) -> io::Result<()> {
        self.write_row(table.names().into_iter().map(Cell::Text))
    }

    fn rows(&mut self, table: &Table) -> io::Result<()> {
        (0..table.rows())
            .try_for_each(|row| self.write_row(table.columns().iter().map(|c| cell(c, row))))
    }

    fn finish(self: Box<Self>) -> io::Result<W> {
        let Self { mut out, mut sheet, .. } = *self;
        sheet.autofit();
        let mut workbook = Workbook::new();
        // A fixed date of creation lets the same command give the same bytes.
        let created = rust_xlsxwriter::ExcelDateTime::from_ymd(2000, 1, 1).map_err(explain)?;
        workbook
            .set_properties(&rust_xlsxwriter::DocProperties::new().set_creation_datetime(&created));
        workbook.push_worksheet(sheet);
        out.write_all(&workbook.save_to_buffer().map_err(explain)?)?;
        Ok(out)
    }
}
