//! One sheet of a workbook, as records.

use calamine::{Dimensions, Reader, Sheets};

use shallownet::{Message, message};

use super::value::{Look, Value};
use super::{Package, Workbook, broken, check_span};
use crate::Problem;
use crate::cell::Content;
use crate::record::{Record, Records};
use crate::wording::{count, quote};

/// A row and a column, from 0.
type Place = (u32, u32);

#[derive(Default)]
pub struct Sheet {
    pub name: String,
    pub notes: Vec<Message>,
    /// The filled cells, in reading order.
    cells: Vec<(Place, Value)>,
    /// Whether any cell is stored with no value.
    has_hollow_cells: bool,
    columns: std::ops::Range<u32>,
    next_cell: usize,
    next_row: u32,
}

impl Sheet {
    pub fn load(workbook: &mut Workbook, name: &str) -> Result<Self, Problem> {
        let mut sheet = Self { name: name.to_owned(), ..Self::default() };
        let mut add = |at, data, look| match Value::of(data, look) {
            Some(value) => sheet.cells.push((at, value)),
            None => sheet.has_hollow_cells = true,
        };
        // Cells are taken one by one where the library allows, since its grid is dense.
        match workbook {
            Sheets::Xlsx(workbook) => {
                let mut reader = workbook.worksheet_cells_reader(name).map_err(broken)?;
                let formats = reader.styles().iter().map(|style| style.number_format.as_ref());
                let formats = formats
                    .map(|format| format.map(|own| &own.format_code).filter(|own| !own.is_empty()));
                let looks: Vec<_> = formats
                    .map(|code| code.map_or_else(Look::default, |code| Look::of(code)))
                    .collect();
                while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(broken)? {
                    let look = looks.get(style).copied().unwrap_or_default();
                    add(cell.get_position(), cell.get_value().clone().into(), look);
                }
            }
            Sheets::Xlsb(workbook) => {
                let mut reader = workbook.worksheet_cells_reader(name).map_err(broken)?;
                while let Some(cell) = reader.next_cell().map_err(broken)? {
                    add(cell.get_position(), cell.get_value().clone().into(), Look::default());
                }
            }
            _ => {
                let grid = workbook.worksheet_range(name).map_err(broken)?;
                let (top, left) = grid.start().unwrap_or_default();
                for (row, column, data) in grid.used_cells() {
                    add((top + row as u32, left + column as u32), data.clone(), Look::default());
                }
            }
        }
        sheet.sort();
        let columns = || sheet.cells.iter().map(|&((_, column), _)| column);
        sheet.columns = columns().min().unwrap_or(0)..columns().max().map_or(0, |last| last + 1);
        check_span(sheet.height().into(), sheet.columns.len() as u64)?;
        Ok(sheet)
    }

    /// Checks the formulas and fills merged cells, each of which may take another pass.
    pub fn finish(mut self, workbook: &mut Workbook, package: &Package) -> Result<Self, Problem> {
        if self.cells.is_empty() {
            return Ok(self);
        }
        if let Some((row, column)) = self.uncalculated(workbook, package)? {
            let column = rust_xlsxwriter::utility::column_number_to_name(column as u16);
            let (sheet, cell) = (quote(&self.name), format!("{column}{}", row + 1));
            return Err(Problem::NotCalculated { sheet, cell });
        }
        let (name, area) = (&self.name, self.height() as usize * self.columns.len());
        let merges = match workbook {
            _ if self.cells.len() == area => Vec::new(),
            Sheets::Xlsx(workbook) => workbook.merge_cells_by_sheet_name(name).map_err(broken)?,
            Sheets::Xlsb(workbook) => workbook.merge_cells_by_sheet_name(name).map_err(broken)?,
            Sheets::Xls(workbook) => workbook.merge_cells_by_sheet_name(name).map_err(broken)?,
            Sheets::Ods(workbook) => {
                let place = workbook.sheet_names().iter().position(|own| own == name);
                place.and_then(|place| package.merges.get(place)).cloned().unwrap_or_default()
            }
        };
        self.fill(&merges, area)?;
        Ok(self)
    }

    pub fn size(&self) -> usize {
        self.cells.len()
    }

    /// Whether it is a few cells that make no table: words, a list, or scattered workings.
    pub fn is_cover(&self) -> bool {
        let is_value = |value: &Value| match value {
            Value::Number(_) => true,
            Value::Text(text) => Content::of(text).is_value(),
        };
        let values = self.cells.iter().filter(|(_, value)| is_value(value)).count();
        let rows = self.cells.chunk_by(|a, b| a.0.0 == b.0.0).count();
        let is_scattered = 2 * self.size() < rows * self.columns.len();
        self.size() < 40 && (self.columns.len() < 2 || values < 4 || is_scattered)
    }

    fn height(&self) -> u32 {
        self.cells.last().map_or(0, |&((row, _), _)| row + 1)
    }

    /// Of two cells in one place, the earlier stays.
    fn sort(&mut self) {
        self.cells.sort_by_key(|&(at, _)| at);
        self.cells.dedup_by_key(|&mut (at, _)| at);
    }

    fn find(&self, at: Place) -> Option<usize> {
        self.cells.binary_search_by_key(&at, |&(own, _)| own).ok()
    }

    /// The first formula with no value. Some programs give all of them an empty one, or a zero.
    fn uncalculated(
        &self,
        workbook: &mut Workbook,
        package: &Package,
    ) -> Result<Option<Place>, Problem> {
        let is_stand_in = |value: &Value| match value {
            Value::Number(numeral) => numeral.value == 0.0 && package.awaits_calculation,
            Value::Text(text) => text.is_empty(),
        };
        let mut formulas = Vec::new();
        match workbook {
            Sheets::Xlsx(workbook) => {
                if self.has_hollow_cells || self.cells.iter().any(|(_, value)| is_stand_in(value)) {
                    let mut reader = workbook.worksheet_cells_reader(&self.name).map_err(broken)?;
                    while let Some(cell) =
                        reader.next_cell_with_formula_metadata().map_err(broken)?
                    {
                        formulas.extend(cell.formula.map(|_| cell.pos));
                    }
                }
                if let Some(&hollow) = formulas.iter().find(|&&at| self.find(at).is_none()) {
                    return Ok(Some(hollow));
                }
                // Here an empty value is one that a formula gave.
                formulas.retain(|_| package.awaits_calculation);
            }
            Sheets::Xlsb(_) => {}
            _ => {
                let grid = workbook.worksheet_formula(&self.name).map_err(broken)?;
                let (top, left) = grid.start().unwrap_or_default();
                let place = |(row, column, _)| (top + row as u32, left + column as u32);
                formulas.extend(grid.used_cells().map(place));
            }
        }
        let lacks_value =
            |&at: &Place| self.find(at).is_none_or(|at| is_stand_in(&self.cells[at].1));
        Ok(formulas.first().copied().filter(|_| formulas.iter().all(lacks_value)))
    }

    /// Gives each merged cell the value that is shown across it. `area` is that of the sheet.
    fn fill(&mut self, merges: &[Dimensions], area: usize) -> Result<(), Problem> {
        let (mut copies, mut filled) = (Vec::new(), 0);
        for &Dimensions { start, end } in merges {
            let Some(at) = self.find(start) else { continue };
            // What has its row to itself is a title or a footer.
            let beside = [at.wrapping_sub(1), at + 1].map(|at| self.cells.get(at));
            let is_alone = !beside.iter().flatten().any(|((row, _), _)| *row == start.0);
            if is_alone && self.columns.len() > 1 {
                continue;
            }
            for row in start.0..=end.0.min(self.height() - 1) {
                let columns = start.1..=end.1.min(self.columns.end - 1);
                copies.extend(columns.map(|column| ((row, column), self.cells[at].1.clone())));
            }
            if copies.len() > area {
                return Err(broken("its merged cells overlap"));
            }
            filled += 1;
        }
        if filled > 0 {
            self.notes
                .push(message!("gave every cell of {} its value", count(filled, "merged range")));
            self.cells.extend(copies);
            self.sort();
        }
        Ok(())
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
        for column in self.columns.clone() {
            let cell =
                self.cells.get(self.next_cell).filter(|(at, _)| *at == (self.next_row, column));
            self.next_cell += usize::from(cell.is_some());
            match cell {
                Some((_, Value::Number(numeral))) => record.push_stored(*numeral),
                Some((_, Value::Text(text))) => record.push(text),
                None => record.push(""),
            }
        }
        self.next_row += 1;
        record.line = self.next_row as usize;
        Ok(true)
    }

    fn notes(&self) -> Vec<Message> {
        self.notes.clone()
    }
}
