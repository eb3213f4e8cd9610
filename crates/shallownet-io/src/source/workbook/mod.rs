//! Opens a workbook, and picks the sheet that holds the table.

mod package;
mod sheet;
mod value;

use std::io::{BufReader, Seek};

use calamine::{Reader, SheetType, SheetVisible, Sheets, open_workbook_from_rs};
use shallownet::table::find_column;
use shallownet::{Setting, message};

pub use self::package::Package;
use self::sheet::Sheet;
use super::{Input, Source, damaged, guarded};
use crate::limits::MAX_SHEET_CELLS;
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

type Workbook = Sheets<BufReader<Input>>;

pub fn open(
    mut file: Input,
    flavour: Flavour,
    package: &Package,
    options: &ReadOptions,
) -> Result<Source, Problem> {
    file.rewind()?;
    let file = BufReader::new(file);
    let sheet = guarded(WORKBOOK, || {
        let mut workbook = match flavour {
            Flavour::Xls => Sheets::Xls(open_workbook_from_rs(file).map_err(broken)?),
            Flavour::Xlsx => Sheets::Xlsx(open_workbook_from_rs(file).map_err(broken)?),
            Flavour::Xlsb => Sheets::Xlsb(open_workbook_from_rs(file).map_err(broken)?),
            Flavour::Ods => Sheets::Ods(open_workbook_from_rs(file).map_err(broken)?),
        };
        let sheet = match &options.sheet {
            Some(wanted) => named_sheet(&mut workbook, wanted),
            None => likeliest_sheet(&mut workbook, package),
        };
        sheet?.finish(&mut workbook, package)
    })?;
    Ok(Source::of_lines(sheet))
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

/// The sheet that was left open, or else the first visible one, unless it is only a cover: a few
/// cells beside a far fuller sheet.
fn likeliest_sheet(workbook: &mut Workbook, package: &Package) -> Result<Sheet, Problem> {
    let all = workbook.sheets_metadata();
    let active = package.active_place.and_then(|place| all.get(place)).map(|sheet| &sheet.name);
    let active = active.or(package.active_name.as_ref()).cloned();
    let shown = all.iter().filter(|sheet| {
        sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
    });
    let mut names: Vec<_> = shown.map(|sheet| sheet.name.clone()).collect();
    let first = names.first().cloned();
    names.sort_by_key(|name| Some(name) != active.as_ref());
    let (mut chosen, mut filled) = (Sheet::default(), Vec::new());
    for name in &names {
        let sheet = match Sheet::load(workbook, name) {
            Ok(sheet) if sheet.size() == 0 => continue,
            Ok(sheet) => sheet,
            Err(problem) if chosen.is_cover() => return Err(problem),
            Err(_) => Sheet::default(),
        };
        filled.push(name);
        if sheet.size() > 2 * chosen.size() {
            if chosen.is_cover() {
                chosen = sheet;
            } else if Some(name) == first.as_ref() {
                return Err(Problem::TwoSheets { active: quote(&chosen.name), first: quote(name) });
            }
        }
    }
    filled.retain(|&name| *name != chosen.name);
    chosen.notes.extend((!filled.is_empty()).then(|| {
        let others = named("sheet", filled);
        message!(
            "read sheet {} and not {others}; {} picks another",
            quote(&chosen.name),
            Setting::Sheet
        )
    }));
    Ok(chosen)
}
