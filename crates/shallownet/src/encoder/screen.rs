//! Which columns a network should not see: constants, row ids and free text.

use std::collections::HashSet;

use super::{gaps_are_worth_marking, range};
use crate::{Column, Values};

/// What the judgement of one column needs to know of the rest.
#[derive(Clone, Copy)]
pub(crate) struct Screening {
    pub classifying: bool,
    /// Whether any other column could be an input.
    pub has_company: bool,
    /// Whether the table names its other columns.
    pub has_header: bool,
}

/// Why the given rows of `column` should be left out, if they should.
pub(crate) fn screen(column: &Column, rows: &[usize], table: Screening) -> Option<&'static str> {
    if rows.iter().all(|&row| column.is_gap(row)) {
        return Some("empty");
    }
    let (constant, id) = match &column.values {
        Values::Text(_) => return Some("free text or codes that seldom recur"),
        Values::Categories(labels) => {
            let distinct =
                rows.iter().filter_map(|&row| labels.code(row)).collect::<HashSet<_>>().len();
            (distinct == 1, distinct == rows.len() && distinct > 2)
        }
        Values::Numbers(values) | Values::Dates(values) => {
            let (min, max) = range(values, rows);
            // Whole numbers are exact, however large; others may differ by rounding alone.
            let whole = max.fract() == 0.0 && min.fract() == 0.0;
            let rounding = if whole { 0.0 } else { 16.0 * f64::EPSILON * max.abs() };
            let numbers = matches!(column.values, Values::Numbers(_));
            (
                max - min <= rounding,
                numbers && whole && is_row_id(&column.name, values, rows, max - min, table),
            )
        }
    };
    if constant && !gaps_are_worth_marking(column, rows) {
        Some("constant")
    } else {
        (id && table.has_company).then_some("row id")
    }
}

/// A counter may be an id or a quantity such as time. Its name decides; failing that it goes only
/// in classification, where rows sorted by class would let it give the answer away.
fn is_row_id(name: &str, values: &[f64], rows: &[usize], span: f64, table: Screening) -> bool {
    let words = words(name);
    let is_any = |word: &String, list: &str| list.split_whitespace().any(|listed| listed == word);
    let has_unit = name.ends_with([')', ']']);
    if (has_unit || words.iter().any(|word| is_any(word, QUANTITIES)))
        && !words.iter().any(|word| word == "id")
    {
        return false;
    }
    let unnamed = words.first().is_none_or(|word| is_any(word, "unnamed column"));
    let named_as_id = words.last().is_some_and(|word| is_any(word, ID_ENDINGS))
        || words.first().is_some_and(|word| is_any(word, "id codigo código"))
        || ["编号", "序号", "編號", "番号", "번호"].iter().any(|id| name.contains(id));
    // Rows that were dropped from a table leave holes in its counter.
    let counts_rows = span < 1.7 * values.len() as f64;
    let suspect = named_as_id
        || counts_rows
            && (unnamed && table.has_header
                || matches!(&words[..], [word] if is_any(word, COUNTERS)))
        || counts_rows && table.classifying && rows.len() >= 10;
    if !suspect || rows.iter().any(|&row| values[row].fract() != 0.0 && !values[row].is_nan()) {
        return false;
    }
    let distinct = rows.iter().map(|&row| values[row].to_bits()).collect::<HashSet<_>>().len();
    if named_as_id { 10 * distinct >= 9 * rows.len() } else { distinct == rows.len() }
}

const ID_ENDINGS: &str =
    "id uid idx identifier rowid rowname rownames serial sno srno nr no nº № номер";
const COUNTERS: &str = "index row rownum obs observation sample case record number num item entry \
    indice índice amostra muestra numero número numéro nummer";
const QUANTITIES: &str = "x y z t p time timestamp day days week month year hour hours minute minutes \
    second seconds age step epoch cycle cycles period depth distance position angle temperature temp \
    speed load force pressure voltage current frequency length height size mass weight level \
    concentration dose tempo tiempo temps zeit dia día jour tag ano año jahr 时间";

/// The lower-case words of a name, split at anything but letters and where `camelCase` turns.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower = false;
    for letter in name.chars() {
        if after_lower && letter.is_uppercase() {
            spaced.push(' ');
        }
        after_lower = letter.is_lowercase();
        spaced.push(if letter.is_alphabetic() || letter == '№' { letter } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}
