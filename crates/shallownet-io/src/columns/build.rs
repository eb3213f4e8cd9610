//! Reads cells into a column, as its plan says.

use shallownet::table::{Stray, number_label};
use shallownet::{Column, Labels, Values};

use super::plan::{Numbers, Plan, Rule};
use crate::cell::date::Code;
use crate::cell::number::{Numeral, shifted};
use crate::cell::units::PERCENT;
use crate::cell::{Content, tidy};
use crate::record::Record;
use crate::wording::{LISTED, Listed, count, quote};
use crate::{DateOrder, Decimal, ReadOptions};

pub struct Builder {
    plan: Plan,
    numbers: Vec<f64>,
    labels: Labels,
    strays: Vec<Stray>,
    /// The strays of all batches.
    all_strays: Listed,
}

impl Builder {
    pub fn new(plan: Plan) -> Self {
        let (numbers, labels, strays, all_strays) = Default::default();
        Self { plan, numbers, labels, strays, all_strays }
    }

    /// A builder of the same column's cells as they were typed.
    pub fn as_typed(&self) -> Self {
        let (column, name) = (self.plan.column, self.plan.name.clone());
        Self::new(Plan { column, name, rule: Rule::AsTyped, matters: false, values: None })
    }

    pub fn name(&self) -> &str {
        &self.plan.name
    }

    pub fn is_finished(&self) -> bool {
        self.plan.values.is_some()
    }

    /// Adds this column's cell of `record`, which is `row` of the whole table.
    pub fn add(&mut self, record: &Record, row: usize, options: &ReadOptions) {
        let column = self.plan.column;
        let content = || record.content(column, options);
        let value = match &self.plan.rule {
            &Rule::Numbers(rule) => number(content(), rule, options),
            &Rule::Dates(order) => date(content(), order, options),
            Rule::Categories { labels, decimal } => {
                let cell = record.cell(column);
                return match labels.get(cell) {
                    Some(label) => self.labels.push(label),
                    None => self.labels.push(&label(cell, content(), *decimal)),
                };
            }
            Rule::Text { labels } => {
                let cell = record.cell(column);
                return self.labels.push(labels.get(cell).map_or(cell, String::as_str));
            }
            Rule::AsTyped => return self.labels.push(record.cell(column)),
        };
        if value.is_none() {
            let text = record.cell(column);
            self.all_strays.add(|| format!("{} in row {}", quote(text), row + 1));
            self.strays.push(Stray { row: self.numbers.len(), text: text.to_owned() });
        }
        self.numbers.push(value.unwrap_or(f64::NAN));
    }

    /// The cells added since the last call.
    pub fn take(&mut self) -> Column {
        let numbers = self.plan.values.take().unwrap_or(std::mem::take(&mut self.numbers));
        let labels = std::mem::take(&mut self.labels);
        let values = match self.plan.rule {
            Rule::Numbers(_) => Values::Numbers(numbers),
            Rule::Dates(_) => Values::Dates(numbers),
            Rule::Categories { .. } => Values::Categories(labels),
            Rule::Text { .. } | Rule::AsTyped => Values::Text(labels),
        };
        Column { name: self.plan.name.clone(), values, strays: std::mem::take(&mut self.strays) }
    }
}

/// NaN for a gap, and nothing for a stray.
fn gap(content: Content) -> Option<f64> {
    matches!(content, Content::Empty | Content::Mark(_)).then_some(f64::NAN)
}

fn number(content: Content, rule: Numbers, options: &ReadOptions) -> Option<f64> {
    let numeral = match (content, rule.dates) {
        (Content::Number(numeral), _) => numeral,
        (Content::Date(_), Some((order, code))) => {
            return code.of_days(date(content, order, options)?);
        }
        _ => return gap(content),
    };
    let defies_flag = options.decimal.is_some()
        && !numeral.doubtful
        && numeral.decimal.is_some_and(|own| own != rule.decimal);
    if defies_flag || numeral.unit.is_some() && numeral.unit != rule.unit {
        return None;
    }
    let value = numeral.under(rule.decimal);
    let divided =
        if numeral.unit.is_some() { rule.hundredths.signed } else { rule.hundredths.bare };
    Some(if divided { shifted(value, -2) } else { value })
}

fn date(content: Content, order: DateOrder, options: &ReadOptions) -> Option<f64> {
    match content {
        Content::Date(dated) if options.date_order.is_some() => dated.under(order),
        Content::Date(dated) => dated.under(order).or(dated.month_first).or(dated.day_first),
        Content::Number(Numeral { value, unit: None, .. }) => {
            Code::of_range(value, value)?.to_days(value)
        }
        other => gap(other),
    }
}

/// The label for a cell that is not a listed word. All spellings of a number give one label.
fn label(cell: &str, content: Content, decimal: Option<Decimal>) -> String {
    /// Longer codes would lose digits as numbers.
    const EXACT_BELOW: f64 = 1e15;
    match (content, decimal) {
        (Content::Number(numeral), Some(decimal))
            if numeral.unit.is_none()
                && numeral.value.abs() < EXACT_BELOW
                && !cell.ends_with([')', '-']) =>
        {
            number_label(numeral.under(decimal))
        }
        (Content::Number(numeral), Some(decimal)) if numeral.unit == Some(PERCENT) => {
            number_label(numeral.under(decimal)) + PERCENT
        }
        _ => tidy(cell),
    }
}

/// Names the stray cells, a note to a column.
pub fn stray_notes(builders: &[Builder]) -> Vec<String> {
    let mut affected = builders.iter().filter(|b| b.plan.matters && b.all_strays.total > 0);
    let note = |builder: &Builder| {
        let kind = if matches!(builder.plan.rule, Rule::Dates(_)) { "dates" } else { "numbers" };
        let (name, strays) = (quote(builder.name()), &builder.all_strays);
        format!(
            "column {name} holds {kind}, so took {strays} for a gap; correct the file, or pass --categorical if these are labels"
        )
    };
    let mut notes: Vec<_> = affected.by_ref().take(2 * LISTED).map(note).collect();
    let more = affected.count();
    notes.extend(
        (more > 0).then(|| format!("took stray cells for gaps in {}", count(more, "more column"))),
    );
    notes
}
