//! One sheet of a workbook, as records.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufReader, Seek};

use calamine::{Data, Reader, SheetType, SheetVisible, Sheets, open_workbook_from_rs};
use shallownet::table::find_column;

use super::{Source, damaged, guarded};
use crate::cell::number::{Numeral, shifted};
use crate::cell::units::PERCENT;
use crate::limits::MAX_SHEET_CELLS;
use crate::record::{Record, Records};
use crate::wording::{Listed, named, quote};
use crate::{Problem, ReadOptions};

const WORKBOOK: &str = "a workbook";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flavour {
    Xls,
    Xlsx,
    Xlsb,
    Ods,
}

type Workbook = Sheets<BufReader<File>>;

#[derive(Default)]
struct Sheet {
    /// The filled cells with their row and column, in reading order.
    cells: Vec<((u32, u32), Data)>,
    /// The places of the numbers that are shown with a percent sign, and are held as shown.
    percentages: HashSet<(u32, u32)>,
    width: usize,
    next_cell: usize,
    next_row: u32,
    note: Option<String>,
}

pub fn open(mut file: File, flavour: Flavour, options: &ReadOptions) -> Result<Source, Problem> {
    file.rewind()?;
    let file = BufReader::new(file);
    let sheet = guarded(WORKBOOK, || {
        let mut workbook = match flavour {
            Flavour::Xls => Sheets::Xls(open_workbook_from_rs(file).map_err(broken)?),
            Flavour::Xlsx => Sheets::Xlsx(open_workbook_from_rs(file).map_err(broken)?),
            Flavour::Xlsb => Sheets::Xlsb(open_workbook_from_rs(file).map_err(broken)?),
            Flavour::Ods => Sheets::Ods(open_workbook_from_rs(file).map_err(broken)?),
        };
        match &options.sheet {
            Some(wanted) => named_sheet(&mut workbook, wanted),
            None => likeliest_sheet(&mut workbook),
        }
    })?;
    Ok(Source { records: Box::new(sheet), names: None, delimiter: None })
}

fn broken(cause: impl ToString) -> Problem {
    damaged(WORKBOOK, cause)
}

pub fn check_span(rows: u64, columns: u64) -> Result<(), Problem> {
    let fits = rows.saturating_mul(columns) <= MAX_SHEET_CELLS;
    if fits { Ok(()) } else { Err(Problem::TooManyCells { rows, columns }) }
}

fn named_sheet(workbook: &mut Workbook, wanted: &str) -> Result<Sheet, Problem> {
    let names = workbook.sheet_names();
    match find_column(&names.iter().map(String::as_str).collect::<Vec<_>>(), wanted) {
        Ok(index) => Sheet::load(workbook, &names[index]),
        Err(_) => {
            let sheets = names.iter().map(|name| quote(name)).collect::<Listed>().to_string();
            Err(Problem::UnknownSheet { wanted: wanted.to_owned(), sheets })
        }
    }
}

/// The first visible sheet, unless it is only a cover: a few cells beside a far fuller sheet.
fn likeliest_sheet(workbook: &mut Workbook) -> Result<Sheet, Problem> {
    let shown = workbook.sheets_metadata().iter().filter(|sheet| {
        sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
    });
    let names: Vec<_> = shown.map(|sheet| sheet.name.clone()).collect();
    let (mut chosen, mut chosen_name, mut filled) = (Sheet::default(), "", Vec::new());
    for name in &names {
        let sheet = match Sheet::load(workbook, name) {
            Ok(sheet) if sheet.cells.is_empty() => continue,
            Ok(sheet) => sheet,
            Err(problem) if chosen.is_cover() => return Err(problem),
            Err(_) => Sheet::default(),
        };
        filled.push(name);
        if chosen.is_cover() && sheet.cells.len() > 2 * chosen.cells.len() {
            (chosen, chosen_name) = (sheet, name);
        }
    }
    filled.retain(|&name| name != chosen_name);
    chosen.note = (!filled.is_empty()).then(|| {
        let others = named("sheet", filled);
        format!("read sheet {} and not {others}; --sheet picks another", quote(chosen_name))
    });
    Ok(chosen)
}

impl Sheet {
    fn load(workbook: &mut Workbook, name: &str) -> Result<Self, Problem> {
        // Cells are taken one by one where the library allows, since its grid is dense.
        let (mut cells, mut percentages) = (Vec::new(), Vec::new());
        let mut add = |at, data: Data| cells.extend((data != Data::Empty).then_some((at, data)));
        match workbook {
            Sheets::Xlsx(workbook) => {
                let mut reader = workbook.worksheet_cells_reader(name).map_err(broken)?;
                let formats = reader.styles().iter().map(|style| style.number_format.as_ref());
                let shifts: Vec<_> =
                    formats.map(|format| percent_shift(&format?.format_code)).collect();
                while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(broken)? {
                    let (at, mut data) = (cell.get_position(), cell.get_value().clone().into());
                    if let (Data::Float(value), Some(&Some(places))) =
                        (&mut data, shifts.get(style))
                    {
                        *value = shifted(*value, places);
                        percentages.push(at);
                    }
                    add(at, data);
                }
            }
            Sheets::Xlsb(workbook) => {
                let mut reader = workbook.worksheet_cells_reader(name).map_err(broken)?;
                while let Some(cell) = reader.next_cell().map_err(broken)? {
                    add(cell.get_position(), cell.get_value().clone().into());
                }
            }
            _ => {
                let grid = workbook.worksheet_range(name).map_err(broken)?;
                let (top, left) = grid.start().unwrap_or_default();
                for (row, column, data) in grid.used_cells() {
                    add((top + row as u32, left + column as u32), data.clone());
                }
            }
        }
        cells.sort_by_key(|&(at, _)| at);
        cells.dedup_by_key(|&mut (at, _)| at);
        let left = cells.iter().map(|&((_, column), _)| column).min().unwrap_or(0);
        cells.iter_mut().for_each(|((_, column), _)| *column -= left);
        let width = cells.iter().map(|&((_, column), _)| column as usize + 1).max().unwrap_or(0);
        check_span(cells.last().map_or(0, |&((row, _), _)| u64::from(row) + 1), width as u64)?;
        let percentages =
            percentages.into_iter().map(|(row, column)| (row, column - left)).collect();
        Ok(Self { cells, percentages, width, ..Self::default() })
    }

    fn is_cover(&self) -> bool {
        let values = self.cells.iter().filter(|(_, data)| !matches!(data, Data::String(_))).count();
        self.cells.len() < 40 && (self.width < 2 || values < 4)
    }
}

impl Records for Sheet {
    fn rewind(&mut self) -> Result<(), Problem> {
        (self.next_cell, self.next_row) = (0, 0);
        Ok(())
    }

    fn next(&mut self, record: &mut Record) -> Result<bool, Problem> {
        if self.next_cell == self.cells.len() {
            return Ok(false);
        }
        record.clear();
        for column in 0..self.width as u32 {
            match self.cells.get(self.next_cell) {
                Some((at, data)) if *at == (self.next_row, column) => {
                    match *data {
                        Data::Float(value) if self.percentages.contains(at) => record
                            .push_stored(Numeral { unit: Some(PERCENT), ..Numeral::exact(value) }),
                        _ => push(record, data),
                    }
                    self.next_cell += 1;
                }
                _ => record.push(""),
            }
        }
        self.next_row += 1;
        record.line = self.next_row as usize;
        Ok(true)
    }

    fn notes(&self) -> Vec<String> {
        self.note.iter().cloned().collect()
    }
}

/// How far a number format with a percent sign moves the decimal mark. A quoted sign moves nothing.
fn percent_shift(format: &str) -> Option<i32> {
    let scales = format.replace("\\%", "").split('"').step_by(2).any(|bare| bare.contains('%'));
    format.contains('%').then_some(if scales { 2 } else { 0 })
}

fn push(record: &mut Record, data: &Data) {
    /// The serial number of the last day that Excel can show.
    const LAST_DAY: f64 = 2_958_465.0;
    match data {
        Data::Int(value) => record.push_number(*value as f64),
        Data::Float(value) => record.push_number(*value),
        Data::String(text) | Data::DateTimeIso(text) => record.push(text),
        Data::DateTime(moment)
            if moment.is_datetime() && (1.0..LAST_DAY).contains(&moment.as_f64()) =>
        {
            let (year, month, day, hour, minute, second, milli) = moment.to_ymd_hms_milli();
            let date = format!("{year}-{month:02}-{day:02}");
            let full = format!("{date} {hour:02}:{minute:02}:{second:02}.{milli:03}");
            record.push(full.trim_end_matches(".000").trim_end_matches(" 00:00:00"));
        }
        // Times and durations are hours, as they are in a text file.
        Data::DateTime(time) => record.push_number(time.as_f64() * 24.0),
        Data::DurationIso(text) => match text.parse::<jiff::SignedDuration>() {
            Ok(duration) => record.push_number(duration.as_secs_f64() / 3600.0),
            Err(_) => record.push(text),
        },
        Data::Bool(_) | Data::Error(_) | Data::Empty => record.push(&data.to_string()),
    }
}
