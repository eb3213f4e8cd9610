//! Decides each column's kind and how to read its cells, and says what was guessed.

use std::collections::{BTreeMap, HashMap};

use shallownet::Kind;
use shallownet::table::find_column;

use super::convention::{Doubt, Evidence, settle_date_order, settle_decimal};
use super::survey::Survey;
use super::vocabulary::Vocabulary;
use crate::cell::{Mark, units};
use crate::layout::Body;
use crate::wording::{LISTED, Listed, named, quote};
use crate::{DateOrder, Decimal, Problem, ReadOptions};

pub struct Plan {
    /// The column's place in the file, from 0.
    pub column: usize,
    pub name: String,
    pub rule: Rule,
    /// Whether the column is worth a note, which one that the model does not use is not.
    pub matters: bool,
    /// The finished values, if the survey took them rightly.
    pub values: Option<Vec<f64>>,
}

pub enum Rule {
    /// Numbers with any other unit are strays.
    Numbers {
        decimal: Decimal,
        unit: Option<&'static str>,
    },
    Dates(DateOrder),
    Categories {
        labels: HashMap<String, String>,
        decimal: Option<Decimal>,
    },
    Text {
        labels: HashMap<String, String>,
    },
    AsTyped,
}

/// Plans the columns that are not empty, and adds its guesses to `notes`.
pub fn plan(
    body: &Body,
    surveys: Vec<Survey>,
    semicolons: bool,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<Vec<Plan>, Problem> {
    let known: HashMap<_, _> =
        options.known.iter().map(|(name, kind)| (&name[..], *kind)).collect();
    let (mut columns, mut empty) = (Vec::new(), Vec::new());
    for (column, survey) in surveys.into_iter().enumerate() {
        let name = &body.names[column][..];
        // A model that was trained without a header knows columns by position.
        let by_position = || {
            known
                .get(&*(column + 1).to_string())
                .filter(|_| !body.names.contains(&(column + 1).to_string()))
        };
        let fixed = known.get(name).or_else(by_position).copied();
        let wanted = options.keep.iter().chain(&options.categorical).any(|wanted| wanted == name);
        match fixed.or(guess_kind(&survey)).or(wanted.then_some(Kind::Text)) {
            Some(kind) => {
                columns.push(Draft { column, name, survey, kind, fixed: fixed.is_some() })
            }
            None => empty.extend(body.named[column].then_some(name)),
        }
    }
    if columns.is_empty() {
        return Err(Problem::NoValues);
    }
    if !empty.is_empty() && known.is_empty() {
        notes.push(format!("left out {}, with no values", named("column", empty)));
    }
    let names: Vec<_> = columns.iter().map(|draft| draft.name).collect();
    for wanted in &options.categorical {
        let draft = &mut columns[find_column(&names, wanted)?];
        (draft.kind, draft.fixed) = (Kind::Category, true);
    }

    let of_kind = |kind| columns.iter().filter(move |draft| draft.kind == kind);
    let mut planner = Planner {
        options,
        semicolons,
        decimal: Evidence::pooled(of_kind(Kind::Number).map(|draft| &draft.survey.decimal)),
        date_order: Evidence::pooled(of_kind(Kind::Date).map(|draft| &draft.survey.date_order)),
        guesses: Guesses::default(),
    };
    let plans = columns.into_iter().map(|draft| planner.plan(draft)).collect();
    notes.extend(planner.guesses.notes());
    plans
}

/// What a column holds, or nothing if it has only gaps. Labels may yet turn out to be text.
fn guess_kind(survey: &Survey) -> Option<Kind> {
    let Survey { numbers, dates, words, .. } = *survey;
    let spellings = || survey.spellings.iter().filter(|(_, seen)| seen.mark.is_none());
    if numbers + dates + words == 0 {
        let weak = survey.spellings.values().any(|seen| seen.mark == Some(Mark::Weak));
        return weak.then_some(Kind::Category);
    }
    if dates > numbers && dates >= words {
        return Some(Kind::Date);
    }
    let is_numeric = if survey.has_only_codes() {
        // `3+` or `K` that recurs among a few small numbers is one of them, not a slip.
        let is_code = |text: &str| text.chars().count() == 1 || text.contains(char::is_numeric);
        let recurring = || spellings().filter(|(_, seen)| seen.count > 1);
        let codes: usize =
            recurring().filter(|(text, _)| is_code(text)).map(|(_, s)| s.count).sum();
        let others: usize = recurring().map(|(_, seen)| seen.count).sum();
        numbers > words && 20 * codes < numbers && (others < 4 || 3 * others < numbers)
    } else {
        // Measurements stay numbers even if most rows say "not measured".
        numbers >= words || numbers > 2 && 10 * numbers >= words && spellings().count() <= 2
    };
    Some(if is_numeric { Kind::Number } else { Kind::Category })
}

struct Draft<'a> {
    column: usize,
    name: &'a str,
    survey: Survey,
    kind: Kind,
    /// Whether the kind was given rather than guessed.
    fixed: bool,
}

struct Planner<'a> {
    options: &'a ReadOptions,
    semicolons: bool,
    decimal: Evidence<Decimal>,
    date_order: Evidence<DateOrder>,
    guesses: Guesses,
}

impl Planner<'_> {
    fn plan(&mut self, mut draft: Draft) -> Result<Plan, Problem> {
        let matters = self.options.known.is_empty() || draft.fixed;
        let mut unheard = Guesses::default();
        if !matters {
            std::mem::swap(&mut self.guesses, &mut unheard);
        }
        let rule = match draft.kind {
            Kind::Number => self.numbers(&mut draft),
            Kind::Date => self.dates(&draft),
            Kind::Category | Kind::Text => Ok(self.labels(&draft)),
        };
        if !matters {
            self.guesses = unheard;
        }
        let rule = if matters { rule? } else { rule.unwrap_or(Rule::AsTyped) };
        let values = draft.survey.values.filter(|_| matches!(rule, Rule::Numbers { .. }));
        Ok(Plan { column: draft.column, name: draft.name.to_owned(), rule, matters, values })
    }

    fn decimal(&self, survey: &Survey) -> Option<Decimal> {
        self.options.decimal.or(settle_decimal(&survey.decimal, &self.decimal, self.semicolons))
    }

    fn numbers(&mut self, draft: &mut Draft) -> Result<Rule, Problem> {
        let (name, survey) = (draft.name, &draft.survey);
        let Some(decimal) = self.decimal(survey) else {
            let (row, column, cell) = place(survey.decimal.first_doubt.as_ref(), name);
            return Err(Problem::AmbiguousNumber { row, column, cell });
        };
        let regrouped = survey.decimal.overruled_by(decimal) > 0;
        if self.options.decimal.is_none() {
            let commas = survey.decimal.votes(Decimal::Comma) > 0;
            match (decimal, &survey.decimal.first_doubt) {
                (_, Some(doubt)) if doubt.face_value != decimal => {
                    self.guesses
                        .thousands
                        .add(|| format!("{} in column {}", quote(&doubt.cell), quote(name)));
                }
                (Decimal::Comma, _) => self.guesses.decimal_commas.push(name.to_owned()),
                _ if commas => self.guesses.decimal_commas.push(name.to_owned()),
                _ => {}
            }
        }
        let with_units: usize = survey.units.iter().map(|(_, count)| count).sum();
        // A few numbers with a unit among bare ones may be on another scale; a price is not.
        let unit = (survey.units.iter().max_by_key(|(_, count)| count))
            .filter(|(unit, count)| {
                count + with_units >= survey.numbers || units::currency(unit).is_some()
            })
            .map(|&(unit, _)| unit);
        if let Some(unit) = unit {
            self.guesses.units.add(|| format!("column {} is in {unit}", quote(name)));
        }
        for (text, seen) in survey.spellings_in_order() {
            if seen.mark == Some(Mark::Weak) && survey.has_only_codes() {
                self.guesses.gaps.entry(text.to_owned()).or_default().push(name.to_owned());
            }
        }
        if regrouped || with_units > 0 || self.options.decimal.is_some() {
            draft.survey.values = None;
        }
        Ok(Rule::Numbers { decimal, unit })
    }

    fn dates(&mut self, draft: &Draft) -> Result<Rule, Problem> {
        let evidence = &draft.survey.date_order;
        let order = self.options.date_order.or(settle_date_order(evidence, &self.date_order));
        let Some(order) = order else {
            let (row, column, cell) = place(evidence.first_doubt.as_ref(), draft.name);
            return Err(Problem::AmbiguousDate { row, column, cell });
        };
        if self.options.date_order.is_none() && evidence.first_doubt.is_some() {
            let first = if order == DateOrder::DayFirst { "day" } else { "month" };
            self.guesses.date_orders.entry(first).or_default().push(draft.name.to_owned());
        }
        Ok(Rule::Dates(order))
    }

    fn labels(&mut self, draft: &Draft) -> Rule {
        // A model matches spellings to its own labels, which this file may not all show.
        let keep_case = self.options.keep_case || !self.options.known.is_empty();
        let Vocabulary { labels, merged, gaps, keeps_na, is_text } =
            Vocabulary::new(&draft.survey, keep_case);
        if draft.kind == Kind::Text || is_text && !draft.fixed {
            let gaps = labels.into_iter().filter(|(_, label)| label.is_empty());
            return Rule::Text { labels: gaps.collect() };
        }
        let column = quote(draft.name);
        for (spelling, label) in merged {
            self.guesses
                .merged
                .add(|| format!("{} as {} in column {column}", quote(&spelling), quote(&label)));
        }
        for gap in gaps {
            self.guesses.gaps.entry(gap).or_default().push(draft.name.to_owned());
        }
        self.guesses.na_labels.extend(keeps_na.then(|| draft.name.to_owned()));
        Rule::Categories { labels, decimal: self.decimal(&draft.survey) }
    }
}

/// The row from 1, the column and the text of a doubtful cell.
fn place<C>(doubt: Option<&Doubt<C>>, column: &str) -> (usize, String, String) {
    let (row, cell) = doubt.map_or((0, ""), |doubt| (doubt.row, &doubt.cell));
    (row + 1, column.to_owned(), cell.to_owned())
}

/// The guesses about all columns, so that each kind of guess takes one note.
#[derive(Default)]
struct Guesses {
    decimal_commas: Vec<String>,
    thousands: Listed,
    units: Listed,
    date_orders: BTreeMap<&'static str, Vec<String>>,
    merged: Listed,
    /// The columns in which each mark is a gap although it could be a label.
    gaps: BTreeMap<String, Vec<String>>,
    na_labels: Vec<String>,
}

impl Guesses {
    fn notes(self) -> impl Iterator<Item = String> {
        let columns = |names: Vec<String>| (!names.is_empty()).then(|| named("column", names));
        let date_orders = self.date_orders.into_iter().map(|(first, names)| {
            let columns = named("column", names);
            format!("read dates in {columns} with the {first} first, as other dates in the file show; --date-order overrides this")
        });
        let gaps = self.gaps.into_iter().take(LISTED).map(|(mark, names)| {
            let (mark, columns) = (quote(&mark), named("column", names));
            format!("took {mark} for a gap in {columns}; --not-missing keeps it as a label")
        });
        let others = [
            columns(self.decimal_commas).map(|columns| format!("read decimal commas in {columns}; --decimal overrides this")),
            self.thousands.note(|list| format!("read {list} as thousands, as the file's other numbers show; --decimal overrides this")),
            self.units.note(|list| format!("read numbers as typed, without their units: {list}; --categorical keeps them as labels")),
            self.merged.note(|list| format!("read {list}; --keep-case keeps them apart")),
            columns(self.na_labels).map(|columns| format!("kept \"NA\" as a label in {columns}; --missing NA makes it a gap")),
        ];
        others.into_iter().flatten().chain(date_orders).chain(gaps)
    }
}
