//! Decides how to read a column of numbers or dates, and says what was guessed.

use shallownet::{Kind, Setting, message};

use super::convention::{
    Doubt, Reason, Training, settle_date_order, settle_decimal, settle_first_year,
};
use super::percent::Hundredths;
use super::plan::{Draft, Planner};
use super::survey::Extent;
use crate::cell::Mark;
use crate::cell::date::Code;
use crate::cell::units::{self, PERCENT, is_clock};
use crate::wording::quote;
use crate::{DateOrder, Decimal, Problem, ReadOptions};

#[derive(Clone, Copy)]
pub struct Numbers {
    pub decimal: Decimal,
    /// Numbers with any other unit are strays.
    pub unit: Option<&'static str>,
    pub hundredths: Hundredths,
    /// How to read dates, if the model was trained on them as numbers.
    pub dates: Option<(Dates, Code)>,
}

#[derive(Clone, Copy)]
pub struct Dates {
    pub order: DateOrder,
    pub first_year: i16,
}

impl Planner<'_> {
    pub fn training(&self, draft: &Draft) -> Training {
        let ReadOptions { trained, ranges, every_row, .. } = self.options;
        Training {
            mark: trained.decimal,
            order: trained.date_orders.get(draft.known_as).copied(),
            range: ranges.get(draft.known_as).map(|&(min, max)| Extent { min, max }),
            alone: *every_row && draft.fixed,
        }
    }

    pub fn numbers(&mut self, draft: &Draft) -> Result<Numbers, Problem> {
        let (name, survey, training) = (draft.name, &draft.survey, self.training(draft));
        let given = self.options.decimal.map(|given| (given, Reason::Given));
        let settled = given.or(settle_decimal(survey, &self.decimal, self.semicolons, training));
        let Some((decimal, reason)) = settled else {
            let (row, column, cell) = place(survey.decimal.first_doubt.as_ref(), name);
            return Err(Problem::AmbiguousNumber { row, column, cell, alone: training.alone });
        };
        match &survey.decimal.first_doubt {
            _ if reason == Reason::Given => {}
            Some(doubt) if doubt.face_value != decimal => {
                let cells = self.guesses.thousands.entry(reason.words()).or_default();
                cells.add(|| format!("{} in column {}", quote(&doubt.cell), quote(name)));
                self.notation.decimal = Some(decimal);
            }
            _ if decimal == Decimal::Comma || survey.decimal.votes(Decimal::Comma) > 0 => {
                self.guesses.say(
                    "read decimal commas in",
                    name,
                    message!("; {} overrides this", Setting::Decimal),
                )
            }
            _ => {}
        }
        for (text, seen) in survey.spellings_in_order() {
            if seen.mark == Some(Mark::Weak) && survey.has_only_codes() {
                self.guesses.gaps.entry(text.to_owned()).or_default().push(name.to_owned());
            }
        }
        if survey.closer.respelt && survey.has_recurring_levels() && !draft.fixed {
            let how = message!("; {} keeps them apart", Setting::Categorical);
            self.guesses.say("took spellings such as 3.1 and 3.10 for one number in", name, how);
        }
        if survey.closer.limits > 0 {
            let how = message!(
                " as their values: <0.01 is 0.01; {} makes one a gap instead",
                Setting::Missing
            );
            self.guesses.say("read the limits in", name, how);
        }
        let unit = self.unit(draft, training.alone)?;
        let hundredths = match unit {
            Some(PERCENT) => self.hundredths(draft, training)?,
            _ => Hundredths::default(),
        };
        let coded = training.range.filter(|_| survey.dates > 0);
        let dates =
            match coded.and_then(|range| Some((range, Code::of_range(range.min, range.max)?))) {
                Some((range, code)) => {
                    let how = " as the numbers that stood for them in training";
                    self.guesses.say("read the dates in", name, how);
                    let days = code.to_days(range.min).zip(code.to_days(range.max));
                    Some((self.dates(draft, days.map(|(min, max)| Extent { min, max }))?, code))
                }
                None => None,
            };
        Ok(Numbers { decimal, unit, hundredths, dates })
    }

    /// The unit that a column's numbers may have.
    fn unit(&mut self, draft: &Draft, alone: bool) -> Result<Option<&'static str>, Problem> {
        let (name, survey) = (draft.name, &draft.survey);
        let found = || survey.units.iter().map(|&(unit, _)| unit);
        let with_units: usize = survey.units.iter().map(|(_, count)| count).sum();
        let commonest = survey.units.iter().max_by_key(|(_, count)| count);
        // A few numbers with a unit among bare ones may be on another scale; a price is not.
        let goes_with_bare = |unit| unit == PERCENT || units::currency(unit).is_some();
        let is_usual = commonest.is_some_and(|(_, count)| count + with_units >= survey.sums.count);
        let usual =
            commonest.map(|&(unit, _)| unit).filter(|&unit| is_usual || goes_with_bare(unit));
        let trained = self.options.trained.units.get(draft.known_as);
        let column = name.to_owned();
        let unit = match (trained, found().next()) {
            (Some(trained), _) => {
                let suits = |unit: &&str| unit == trained || trained == "h" && is_clock(unit);
                let other = found().find(|unit| !suits(unit));
                if let Some(found) =
                    other.filter(|_| alone || is_usual && !found().any(|own| suits(&own)))
                {
                    return Err(Problem::OtherUnit { column, found, trained: trained.clone() });
                }
                usual.filter(suits).or(units::currency(trained)).or(units::measure(trained))
            }
            (None, Some(one)) if alone => {
                let is_mixed =
                    with_units < survey.sums.count && !goes_with_bare(one) && !is_clock(one);
                let other =
                    found().find(|&other| other != one && !(is_clock(one) && is_clock(other)));
                if let Some(other) = other.or(is_mixed.then_some("bare numbers")) {
                    return Err(Problem::TwoUnits { column, one, other });
                }
                Some(one)
            }
            (None, _) => usual,
        };
        match unit {
            Some(PERCENT) if trained.is_none() && !is_usual => {}
            Some(unit) if is_clock(unit) => {
                self.guesses.say("read the times in", name, " as hours: 7:30 is 7.5")
            }
            Some(unit) => {
                self.notation.units.insert(column, unit.to_owned());
                if with_units > 0 && unit != PERCENT {
                    self.guesses.units.add(|| format!("column {} is in {unit}", quote(name)));
                }
            }
            None => {}
        }
        Ok(unit)
    }

    fn hundredths(&mut self, draft: &Draft, training: Training) -> Result<Hundredths, Problem> {
        let (name, survey, given) = (draft.name, &draft.survey, self.options.percent);
        let are_percentages = match training.range {
            Some(_) => self.options.trained.is_percentage(draft.known_as),
            None => self.notation.is_percentage(name),
        };
        let (settle, sign): (fn(_, _, _, _) -> _, _) = match are_percentages {
            true => (Hundredths::among_percentages, ""),
            false => (Hundredths::among_bare, PERCENT),
        };
        let hundredths = settle(survey, training.range, given, training.alone).map_err(|size| {
            Problem::AmbiguousPercent { column: name.to_owned(), cell: format!("{size}{sign}") }
        })?;
        if !survey.units.is_empty() {
            let how = match hundredths.signed {
                true => " as fractions, as a spreadsheet does: 12% is 0.12",
                false => " as typed, to match the numbers that have no sign: 12% is 12",
            };
            self.guesses.say("read the percentages in", name, how);
        }
        if hundredths.bare && given.is_none() {
            let how = message!(" for percentages: 12 is 0.12; {} overrides this", Setting::Percent);
            self.guesses.say("took the numbers with no sign in", name, how);
        }
        Ok(hundredths)
    }

    /// `trained` is what the column spanned in training, in days.
    pub fn dates(&mut self, draft: &Draft, trained: Option<Extent>) -> Result<Dates, Problem> {
        let (name, survey) = (draft.name, &draft.survey);
        let is_code = |number| Code::of_range(number, number).is_some();
        if draft.kind == Kind::Date && survey.bare.ends().any(is_code) {
            let how =
                " as dates: 45322, a spreadsheet's serial number, and 20240131 are both 2024-01-31";
            self.guesses.say("read the numbers in", name, how);
        }
        let first_year = settle_first_year(survey.short_years, trained);
        // Programs differ on the years from 30 to 69.
        if survey.short_years >> 30 & ((1 << 40) - 1) != 0 {
            let how = format!(
                " as {first_year} to {}; write four digits to say otherwise",
                first_year + 99
            );
            self.guesses.say("read two-digit years in", name, how);
        }
        Ok(Dates { order: self.date_order(draft)?, first_year })
    }

    fn date_order(&mut self, draft: &Draft) -> Result<DateOrder, Problem> {
        let (evidence, training) = (&draft.survey.date_order, self.training(draft));
        let given = self.options.date_order.map(|given| (given, Reason::Given));
        let Some((order, reason)) =
            given.or(settle_date_order(evidence, &self.date_order, training))
        else {
            let Some(doubt) = &evidence.first_doubt else { return Ok(DateOrder::DayFirst) };
            let (row, column, cell) = place(Some(doubt), draft.name);
            return Err(Problem::AmbiguousDate { row, column, cell, alone: training.alone });
        };
        self.notation.date_orders.insert(draft.name.to_owned(), order);
        if reason != Reason::Given && evidence.first_doubt.is_some() {
            let first = if order == DateOrder::DayFirst { "day" } else { "month" };
            let how = message!(
                " with the {first} first, {}; {} overrides this",
                reason.words(),
                Setting::DateOrder
            );
            self.guesses.say("read dates in", draft.name, how);
        }
        Ok(order)
    }
}

/// The row from 1, the column and the text of a doubtful cell.
fn place<C>(doubt: Option<&Doubt<C>>, column: &str) -> (usize, String, String) {
    let (row, cell) = doubt.map_or((0, ""), |doubt| (doubt.row, &doubt.cell));
    (row + 1, column.to_owned(), cell.to_owned())
}
