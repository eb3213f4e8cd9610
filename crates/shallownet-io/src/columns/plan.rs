//! Decides each column's kind and how to read its cells, and says what was guessed.

use std::collections::HashMap;

use shallownet::Kind;
use shallownet::table::{Notation, find_column};

use super::convention::{Doubt, Evidence, Reason, Training, settle_date_order, settle_decimal};
use super::guesses::Guesses;
use super::kind::guess_kind;
use super::percent::Hundredths;
use super::survey::{Extent, Survey};
use super::vocabulary::Vocabulary;
use crate::cell::Mark;
use crate::cell::date::Code;
use crate::cell::units::{self, PERCENT};
use crate::layout::Body;
use crate::wording::{named, quote};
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
    Numbers(Numbers),
    Dates(DateOrder),
    Categories { labels: HashMap<String, String>, decimal: Option<Decimal> },
    Text { labels: HashMap<String, String> },
    AsTyped,
}

#[derive(Clone, Copy)]
pub struct Numbers {
    pub decimal: Decimal,
    /// Numbers with any other unit are strays.
    pub unit: Option<&'static str>,
    pub hundredths: Hundredths,
    /// How to read dates, if the model was trained on them as numbers.
    pub dates: Option<(DateOrder, Code)>,
}

/// Plans the columns that are not empty, adds its guesses to `notes`, and says what it settled.
pub fn plan(
    body: &Body,
    surveys: Vec<Survey>,
    semicolons: bool,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<(Vec<Plan>, Notation), Problem> {
    let known: HashMap<_, _> =
        options.known.iter().map(|(name, kind)| (&name[..], *kind)).collect();
    let (mut columns, mut empty) = (Vec::new(), Vec::new());
    for (column, survey) in surveys.into_iter().enumerate() {
        let name = &body.names[column][..];
        // A model that was trained without a header knows columns by position.
        let position = (column + 1).to_string();
        let by_position =
            || known.get_key_value(&*position).filter(|_| !body.names.contains(&position));
        let found = known.get_key_value(name).or_else(by_position);
        let (fixed, known_as) =
            (found.map(|(_, &kind)| kind), found.map_or(name, |(name, _)| name));
        // Classes that were typed with a unit are named by their numbers.
        let fixed = if options.trained.units.contains_key(known_as) {
            fixed.map(|_| Kind::Number)
        } else {
            fixed
        };
        let wanted = options.keep.iter().chain(&options.categorical).any(|wanted| wanted == name);
        match fixed.or(guess_kind(name, &survey)).or(wanted.then_some(Kind::Text)) {
            Some(kind) => {
                columns.push(Draft { column, name, known_as, survey, kind, fixed: fixed.is_some() })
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
        notation: Notation { gap_marks: options.missing.clone(), ..Notation::default() },
    };
    let plans = columns.into_iter().map(|draft| planner.plan(draft)).collect::<Result<_, _>>()?;
    notes.extend(planner.guesses.notes());
    // The mark of most numbers, or else that of the doubtful ones.
    let usual = planner.decimal.verdict().filter(|&mark| mark == Decimal::Comma || semicolons);
    let decimal = options.decimal.or(usual).or(planner.notation.decimal);
    Ok((plans, Notation { decimal, ..planner.notation }))
}

struct Draft<'a> {
    column: usize,
    name: &'a str,
    /// Its name in the training table.
    known_as: &'a str,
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
    notation: Notation,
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
            Kind::Date => self.dates(&draft).map(Rule::Dates),
            Kind::Category | Kind::Text => Ok(self.labels(&draft)),
        };
        if !matters {
            self.guesses = unheard;
        }
        let rule = if matters { rule? } else { rule.unwrap_or(Rule::AsTyped) };
        let values = draft.survey.values.filter(|_| matches!(rule, Rule::Numbers(_)));
        Ok(Plan { column: draft.column, name: draft.name.to_owned(), rule, matters, values })
    }

    /// What the column spanned in training.
    fn trained(&self, draft: &Draft) -> Option<Extent> {
        self.options.ranges.get(draft.known_as).map(|&(min, max)| Extent { min, max })
    }

    fn decimal(&self, draft: &Draft) -> Option<(Decimal, Reason)> {
        let training = Training { mark: self.options.trained.decimal, range: self.trained(draft) };
        let settled =
            || settle_decimal(&draft.survey.decimal, &self.decimal, self.semicolons, training);
        self.options.decimal.map(|given| (given, Reason::Given)).or_else(settled)
    }

    fn numbers(&mut self, draft: &mut Draft) -> Result<Rule, Problem> {
        let (name, survey) = (draft.name, &draft.survey);
        let Some((decimal, reason)) = self.decimal(draft) else {
            let (row, column, cell) = place(survey.decimal.first_doubt.as_ref(), name);
            return Err(Problem::AmbiguousNumber { row, column, cell });
        };
        let regrouped = survey.decimal.overruled_by(decimal) > 0;
        match &survey.decimal.first_doubt {
            _ if reason == Reason::Given => {}
            Some(doubt) if doubt.face_value != decimal => {
                let cells = self.guesses.thousands.entry(reason.words()).or_default();
                cells.add(|| format!("{} in column {}", quote(&doubt.cell), quote(name)));
                self.notation.decimal = Some(decimal);
            }
            _ if decimal == Decimal::Comma || survey.decimal.votes(Decimal::Comma) > 0 => {
                self.guesses.say("read decimal commas in", name, "; --decimal overrides this")
            }
            _ => {}
        }
        for (text, seen) in survey.spellings_in_order() {
            if seen.mark == Some(Mark::Weak) && survey.has_only_codes() {
                self.guesses.gaps.entry(text.to_owned()).or_default().push(name.to_owned());
            }
        }
        let (unit, hundredths) = self.unit(draft)?;
        let code = self.trained(draft).and_then(|range| Code::of_range(range.min, range.max));
        let dates = match code.filter(|_| survey.dates > 0) {
            Some(code) => {
                self.guesses.say(
                    "read the dates in",
                    name,
                    " as the numbers that stood for them in training",
                );
                Some((self.date_order(draft)?, code))
            }
            None => None,
        };
        if regrouped || !survey.units.is_empty() || hundredths.bare || reason == Reason::Given {
            draft.survey.values = None;
        }
        Ok(Rule::Numbers(Numbers { decimal, unit, hundredths, dates }))
    }

    /// The unit that a column's numbers may have, and what that does to them.
    fn unit(&mut self, draft: &Draft) -> Result<(Option<&'static str>, Hundredths), Problem> {
        let (name, survey) = (draft.name, &draft.survey);
        let with_units: usize = survey.units.iter().map(|(_, count)| count).sum();
        let commonest = survey.units.iter().max_by_key(|(_, count)| count);
        // A few numbers with a unit among bare ones may be on another scale; a price is not.
        let usual = commonest
            .filter(|(unit, count)| {
                count + with_units >= survey.numbers || units::currency(unit).is_some()
            })
            .map(|&(unit, _)| unit);
        let trained = self.options.trained.units.get(draft.known_as);
        let unit = match (trained, usual) {
            (Some(trained), Some(found)) if survey.units.iter().all(|(own, _)| own != trained) => {
                let (column, trained) = (name.to_owned(), trained.clone());
                return Err(Problem::OtherUnit { column, found, trained });
            }
            (Some(trained), _) => units::currency(trained).or(units::measure(trained)),
            (None, _) => usual,
        };
        // A time is spelt with or without its seconds from one program to the next.
        if let Some(unit) = unit.filter(|unit| !unit.contains(':')) {
            self.notation.units.insert(name.to_owned(), unit.to_owned());
        }
        if unit.or(commonest.map(|&(unit, _)| unit)) != Some(PERCENT) {
            if let Some(unit) = unit.filter(|_| with_units > 0) {
                self.guesses.units.add(|| format!("column {} is in {unit}", quote(name)));
            }
            return Ok((unit, Hundredths::default()));
        }
        let (bare, signed) = (survey.bare.largest(), survey.marked.largest());
        let hundredths = match (self.trained(draft), trained) {
            (range, Some(_)) => {
                Hundredths::among_percentages(range.map_or(1.0, Extent::largest), bare)
            }
            (Some(range), None) => Hundredths::among_bare(range, signed),
            (None, None) if unit.is_some() => Hundredths::among_percentages(signed / 100.0, bare),
            (None, None) => Hundredths::among_bare(survey.bare, signed),
        };
        if with_units > 0 {
            let how = match hundredths.signed {
                true => " as fractions, as a spreadsheet does: 12% is 0.12",
                false => " as typed, to match the numbers that have no sign: 12% is 12",
            };
            self.guesses.say("read the percentages in", name, how);
        }
        if hundredths.bare {
            self.guesses.say(
                "took the numbers with no sign in",
                name,
                " for percentages: 12 is 0.12",
            );
        }
        Ok((Some(PERCENT), hundredths))
    }

    fn dates(&mut self, draft: &Draft) -> Result<DateOrder, Problem> {
        let survey = &draft.survey;
        let is_code = |number| Code::of_range(number, number).is_some();
        if is_code(survey.bare.min) || is_code(survey.bare.max) {
            let how =
                " as dates: 45322, a spreadsheet's serial number, and 20240131 are both 2024-01-31";
            self.guesses.say("read the numbers in", draft.name, how);
        }
        self.date_order(draft)
    }

    fn date_order(&mut self, draft: &Draft) -> Result<DateOrder, Problem> {
        let evidence = &draft.survey.date_order;
        let trained = self.options.trained.date_orders.get(draft.known_as).copied();
        let given = self.options.date_order.map(|given| (given, Reason::Given));
        let Some((order, reason)) =
            given.or(settle_date_order(evidence, &self.date_order, trained))
        else {
            let Some(doubt) = &evidence.first_doubt else { return Ok(DateOrder::DayFirst) };
            let (row, column, cell) = place(Some(doubt), draft.name);
            return Err(Problem::AmbiguousDate { row, column, cell });
        };
        self.notation.date_orders.insert(draft.name.to_owned(), order);
        if reason != Reason::Given && evidence.first_doubt.is_some() {
            let first = if order == DateOrder::DayFirst { "day" } else { "month" };
            let how =
                format!(" with the {first} first, {}; --date-order overrides this", reason.words());
            self.guesses.say("read dates in", draft.name, &how);
        }
        Ok(order)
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
        if keeps_na {
            self.guesses.say(
                "kept \"NA\" as a label in",
                draft.name,
                "; --missing NA makes it a gap",
            );
        }
        Rule::Categories { labels, decimal: self.decimal(draft).map(|(decimal, _)| decimal) }
    }
}

/// The row from 1, the column and the text of a doubtful cell.
fn place<C>(doubt: Option<&Doubt<C>>, column: &str) -> (usize, String, String) {
    let (row, cell) = doubt.map_or((0, ""), |doubt| (doubt.row, &doubt.cell));
    (row + 1, column.to_owned(), cell.to_owned())
}
