//! Reads cells into a column, as its plan says.

use shallownet::table::{Durations, Stray};
use shallownet::{Column, Labels, Message, Setting, Values, message};

use super::plan::{Plan, Rule};
use super::values::{Dates, Numbers};
use crate::ReadOptions;
use crate::cell::date::{self, Code};
use crate::cell::number::{Form, Numeral, shifted};
use crate::cell::{Content, tidy};
use crate::record::Record;
use crate::wording::{LISTED, Listed, count, quote};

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

    pub fn name(&self) -> &str {
        &self.plan.name
    }

    pub fn is_finished(&self) -> bool {
        self.plan.values.is_some()
    }

    /// Adds this column's cell of `record`, which is `row` of the whole table.
    pub fn add(&mut self, record: &Record, row: usize, options: &ReadOptions) {
        let column = self.plan.column;
        let (cell, content) = (|| record.cell(column), || record.content(column, options));
        let value = match &self.plan.rule {
            &Rule::Numbers(rule) => number(content(), cell, rule, options),
            &Rule::Dates(rule) => day(content(), cell(), rule, options),
            Rule::Categories { labels } => {
                return match labels.get(cell()) {
                    Some(label) => self.labels.push(label),
                    None => self.labels.push(&tidy(cell())),
                };
            }
            Rule::Known(known) if options.missing.is_empty() && known.has(cell()) => {
                return self.labels.push(cell());
            }
            Rule::Known(known) => return self.labels.push(&known.label(cell(), content())),
            Rule::Text { labels } => {
                return self.labels.push(labels.get(cell()).map_or(cell(), String::as_str));
            }
        };
        if value.is_none() {
            let text = cell();
            self.all_strays.add(|| format!("{} in row {}", quote(text), row + 1));
            self.strays.push(Stray { row: self.numbers.len(), text: text.to_owned() });
        }
        self.numbers.push(value.unwrap_or(f64::NAN));
    }

    /// The cells added since the last call. A finished column's are among the `spooled`, but for
    /// those of the last batch.
    pub fn take(&mut self, spooled: &mut [Vec<f64>]) -> Column {
        let numbers =
            std::mem::take(match (&mut self.plan.values, spooled.get_mut(self.plan.column)) {
                (Some(_), Some(spooled)) if !spooled.is_empty() => spooled,
                (Some(last), _) => last,
                (None, _) => &mut self.numbers,
            });
        let labels = std::mem::take(&mut self.labels);
        let values = match self.plan.rule {
            Rule::Numbers(_) => Values::Numbers(numbers),
            Rule::Dates(_) => Values::Dates(numbers),
            Rule::Categories { .. } | Rule::Known(_) => Values::Categories(labels),
            Rule::Text { .. } => Values::Text(labels),
        };
        Column { name: self.plan.name.clone(), values, strays: std::mem::take(&mut self.strays) }
    }
}

/// NaN for a gap, and nothing for a stray.
fn gap(content: Content) -> Option<f64> {
    matches!(content, Content::Empty | Content::Mark(_)).then_some(f64::NAN)
}

fn number<'a>(
    content: Content,
    cell: impl Fn() -> &'a str,
    rule: Numbers,
    options: &ReadOptions,
) -> Option<f64> {
    let numeral = match (content, rule.dates) {
        (Content::Number(numeral), _) => numeral,
        (Content::Date(_), Some((dates, code))) => {
            return code.of_days(day(content, cell(), dates, options)?);
        }
        _ => return gap(content),
    };
    // For every row to be read, the plan has already refused any other unit.
    let defies_flag = options.decimal.is_some()
        && !numeral.doubtful
        && numeral.decimal.is_some_and(|own| own != rule.decimal);
    if defies_flag || numeral.unit.is_some() && numeral.unit != rule.unit && !options.every_row {
        return None;
    }
    let value = numeral.under(rule.decimal);
    if numeral.form == Form::Duration && options.trained.durations == Durations::Seconds {
        return Some((value * 3.6e12).round() / 1e9);
    }
    let divided =
        if numeral.unit.is_some() { rule.hundredths.signed } else { rule.hundredths.bare };
    Some(if divided { shifted(value, -2) } else { value })
}

fn day(content: Content, cell: &str, rule: Dates, options: &ReadOptions) -> Option<f64> {
    let dated = match content {
        Content::Date(dated) if dated.short_year.is_none() => dated,
        Content::Date(_) => date::parse(cell, rule.first_year)?,
        Content::Number(Numeral { value, unit: None, .. }) => {
            return Code::of_range(value, value)?.to_days(value);
        }
        other => return gap(other),
    };
    let other = dated.month_first.or(dated.day_first).filter(|_| options.date_order.is_none());
    dated.under(rule.order).or(other)
}

/// Names the stray cells, a note to a column.
pub fn stray_notes(builders: &[Builder]) -> Vec<Message> {
    let mut affected = builders.iter().filter(|b| b.plan.matters && b.all_strays.total > 0);
    let note = |builder: &Builder| {
        let kind = if matches!(builder.plan.rule, Rule::Dates(_)) { "dates" } else { "numbers" };
        let (name, strays) = (quote(builder.name()), &builder.all_strays);
        message!(
            "column {name} holds {kind}, so took {strays} for a gap; correct the file, or pass {} if these are labels",
            Setting::Categorical
        )
    };
    let mut notes: Vec<_> = affected.by_ref().take(2 * LISTED).map(note).collect();
    let more = affected.count();
    notes.extend(
        (more > 0).then(|| message!("took stray cells for gaps in {}", count(more, "more column"))),
    );
    notes
}
