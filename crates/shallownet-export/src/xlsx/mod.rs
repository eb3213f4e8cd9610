//! A workbook: inputs and predictions on one sheet, and the working on another. Users' text goes
//! only into cells of the string type, never into a formula.

mod working;

use rust_xlsxwriter::{
    Color, DataValidation, DataValidationErrorStyle, DataValidationRule, DocProperties,
    ExcelDateTime, Format, FormatAlign, FormatBorder, Formula, Workbook, Worksheet, XlsxError,
    row_col_to_cell, row_col_to_cell_absolute,
};
use shallownet::Domain;
use shallownet::operations::Operation;

use crate::ExportError;
use crate::program::{Input, Labels, Outputs, Program};
use crate::text::number;
use working::{Lookup, Working};

const FRONT: &str = "Predict";
const WORKING: &str = "Working";
/// A sheet has 16,384 columns, of which the working takes two.
const MAX_UNITS: usize = 16_382;
/// Excel's serial number for 1970-01-01, and its first one that is free of the false 1900-02-29.
const SERIAL_OF_1970: f64 = 25_569.0;
const SERIAL_OF_MARCH_1900: f64 = 61.0;

const FIRST_INPUT_ROW: u32 = 5;
const VALUE: u16 = 1;
/// Predictions stand beside the inputs, so that they stay in sight however many those are.
const RESULT: u16 = 5;

type Written<T = ()> = Result<T, XlsxError>;

pub fn write(program: &Program, name: &str) -> Result<Vec<u8>, ExportError> {
    let layers = program.operations().filter(|operation| !matches!(operation, Operation::Embed(_)));
    if let Some(units) = layers.map(|operation| operation.width(0)).find(|&units| units > MAX_UNITS)
    {
        return Err(ExportError::TooManyUnits(units));
    }
    workbook(program, name).map_err(|error| ExportError::Workbook(error.to_string()))
}

fn workbook(program: &Program, name: &str) -> Written<Vec<u8>> {
    let (mut front, mut working) = (sheet(FRONT)?, Working::new(sheet(WORKING)?)?);
    front.set_screen_gridlines(false);
    front.write_with_format(0, 0, name, &bold().set_font_size(14))?;
    front.write(1, 0, program.title())?;
    let advice =
        program.delay_note.as_ref().map(|note| format!(" Note: {note}.")).unwrap_or_default();
    front.write(
        2,
        0,
        format!("Type the inputs into the yellow cells. An empty cell is a gap.{advice}"),
    )?;
    let heading = bold().set_border_bottom(FormatBorder::Thin);
    let headings = ["Input", "Value", "In training", "Note", "Output", "Prediction"];
    front.write_row_with_format(FIRST_INPUT_ROW - 1, 0, headings, &heading)?;
    for (column, width) in (0..).zip([26, 20, 34, 30, 44, 20]) {
        front.set_column_width(column, width)?;
    }

    let rows = || program.inputs.iter().zip(FIRST_INPUT_ROW..);
    let cell = |row| format!("{FRONT}!{}", row_col_to_cell_absolute(row, VALUE));
    let lookups = rows().map(|(input, row)| working.lookup(input, &cell(row)));
    let lookups = lookups.collect::<Written<Vec<_>>>()?;
    working.block("Features", ["value"])?;
    let mut features = Vec::new();
    for ((input, row), lookup) in rows().zip(lookups) {
        features.extend(working.encode(input, &cell(row), lookup.as_ref())?);
        input_row(&mut front, row, input, lookup)?;
    }
    let results = working.predict(program, &features)?;
    output_rows(&mut front, &program.outputs, &results)?;

    let mut workbook = Workbook::new();
    // A fixed date of creation lets the same model give the same bytes.
    let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
    workbook.set_properties(&DocProperties::new().set_title(name).set_creation_datetime(&created));
    workbook.push_worksheet(front);
    workbook.push_worksheet(working.into_sheet());
    workbook.save_to_buffer()
}

fn sheet(name: &str) -> Written<Worksheet> {
    let mut sheet = Worksheet::new();
    // LibreOffice shows a stored result as it is, and calculates only where there is none.
    sheet.set_name(name)?.set_formula_result_default("");
    Ok(sheet)
}

fn bold() -> Format {
    Format::new().set_bold()
}

fn input_row(front: &mut Worksheet, row: u32, input: &Input, lookup: Option<Lookup>) -> Written {
    front.write(row, 0, &input.name)?;
    let cell = row_col_to_cell(row, VALUE);
    let look = Format::new()
        .set_background_color(Color::RGB(0xFFF9DB))
        .set_border(FormatBorder::Thin)
        .set_border_color(Color::Silver)
        .set_align(FormatAlign::Left);
    let mut check = DataValidation::new().set_error_style(DataValidationErrorStyle::Warning);
    let problem = match input.kind {
        Domain::Number { min, max } | Domain::Date { min, max } => {
            let is_date = matches!(input.kind, Domain::Date { .. });
            let middle = min / 2.0 + max / 2.0;
            let (start, shape) = match is_date {
                true => (middle.floor() + SERIAL_OF_1970, "yyyy-mm-dd hh:mm"),
                // The middle of 0 and 1 would suit no switch.
                false if min.fract() == 0.0 && max.fract() == 0.0 => (middle.floor(), "General"),
                false => (middle, "General"),
            };
            let start = (!is_date || start >= SERIAL_OF_MARCH_1900).then_some(start);
            front.write_with_format(row, VALUE, start, &look.set_num_format(shape))?;
            check = check.allow_decimal_number(DataValidationRule::Between(-1e140, 1e140));
            let (value, [min, max]) = (working::value_of(input, &cell), [min, max].map(number));
            format!(
                r#"IF(ISNUMBER({cell}),IF(OR({value}<{min},{value}>{max}),"outside the training range",""),"unreadable: counts as a gap")"#
            )
        }
        Domain::Category { ref categories } => {
            // As text, a label such as 007 or 1-2 stays as it is typed.
            let first = categories.first();
            front.write_with_format(row, VALUE, first, &look.set_num_format("@"))?;
            let Some(Lookup { labels, place, .. }) = lookup else { return Ok(()) };
            check = check.allow_list_formula(Formula::new(format!("{WORKING}!{labels}")));
            format!(r#"IF({WORKING}!{place}=0,"not seen in training","")"#)
        }
    };
    let choices = || match input.categories.len() {
        0 => "any number".to_owned(),
        count => format!("{count} categories: pick from the list"),
    };
    let range = input.range().map(|range| range.trim_end_matches(" in training").to_owned());
    front.write(row, 2, range.unwrap_or_else(choices))?;
    let note = Formula::new(format!(r#"IF(LEN(TRIM({cell}))=0,"gap",{problem})"#));
    front.write_with_format(row, 3, note, &Format::new().set_font_color(Color::RGB(0xB45309)))?;
    front.add_data_validation(row, VALUE, row, VALUE, &check)?;
    Ok(())
}

/// The predicted labels, if there are any, and then the outputs.
fn output_rows(front: &mut Worksheet, outputs: &Outputs, results: &working::Results) -> Written {
    let label_names = match outputs.labels {
        Labels::None => Vec::new(),
        Labels::Pair | Labels::Greatest => vec!["class".to_owned()],
        Labels::Flags(_) => outputs.names.clone(),
    };
    let meanings = (0..outputs.names.len()).map(|at| outputs.meaning(at, str::to_owned));
    let cells = results.labels.iter().chain(&results.values);
    let look = bold().set_background_color(Color::RGB(0xE3F0FB)).set_align(FormatAlign::Left);
    let look = look.set_num_format(if outputs.are_probabilities { "0.0000" } else { "General" });
    for ((name, cell), row) in
        label_names.into_iter().chain(meanings).zip(cells).zip(FIRST_INPUT_ROW..)
    {
        front.write(row, RESULT - 1, name)?;
        front.write_with_format(row, RESULT, Formula::new(format!("{WORKING}!{cell}")), &look)?;
    }
    Ok(())
}
