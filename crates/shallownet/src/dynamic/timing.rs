//! The even steps of a column of times, and the seasons that they imply.

use std::ops::Range;

use jiff::{ToSpan, civil};
use serde::{Deserialize, Serialize};

use crate::statistics::median;
use crate::table::{date_label, number_label};
use crate::wording::number;
use crate::{Column, Error, Kind, Setting, Values, message};

/// The share by which a step may be off, for a logger's jitter and the lengths of months.
const JITTER: f64 = 0.2;
const YEAR: f64 = 365.25;

/// A column that tells when each row was taken.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Timing {
    pub column: String,
    /// In days if the column holds dates, and in months if it holds months.
    pub step: f64,
    pub is_date: bool,
    /// Whether rows are the days from Monday to Friday.
    #[serde(default)]
    pub skips_weekends: bool,
    /// Whether its numbers are a year and a month run together, such as 202401.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_months: bool,
}

impl Timing {
    pub(super) fn of(column: &Column, records: &[Range<usize>]) -> Result<Self, Error> {
        let times = times(column)?;
        let is_date = column.kind() == Kind::Date;
        let is_month = |&own: &f64| {
            own.fract() == 0.0
                && (1500e2..2500e2).contains(&own)
                && (1.0..=12.0).contains(&(own % 100.0))
        };
        // A count from 200001 to 200012 passes no new year.
        let is_months = !is_date
            && times.iter().all(is_month)
            && times.windows(2).any(|own| own[1] - own[0] > 12.0);
        let pairs = records.iter().flat_map(|record| times[record.clone()].windows(2));
        let steps = pairs.map(|own| evened(own[1], is_months) - evened(own[0], is_months));
        let steps: Vec<f64> = steps.filter(|&step| step > 0.0).collect();
        let step = if steps.is_empty() { 1.0 } else { median(&steps) };
        let skips_weekends = is_date
            && (step - 1.0).abs() < JITTER
            && steps.iter().any(|&own| own > 2.0)
            && times.iter().all(|&time| weekday(time) < 5.0);
        Ok(Self { column: column.name.clone(), step, is_date, skips_weekends, is_months })
    }

    /// Refuses a time that is not one step after the one `before`. `row` counts from 0.
    pub(super) fn check(&self, row: usize, before: Option<f64>, time: f64) -> Result<(), Error> {
        let (now, unit) = (evened(time, self.is_months), self.unit());
        let step = before.map_or(self.step, |own| now - evened(own, self.is_months));
        let due = before
            .filter(|_| self.skips_weekends)
            .map_or(self.step, |own| self.after(own, 1) - own);
        let problem = if time.is_nan() {
            "is no time; fill it in".into()
        } else if step <= 0.0 {
            message!(
                "is not after the time before it; sort the rows by time, or mark separate records with {}",
                Setting::Record
            )
        } else if (step - due).abs() > JITTER * self.step {
            let [step, usual] = [step, due].map(|own| number(own * unit.0));
            message!(
                "comes {step}{} after the time before it, and the usual step is {usual}; add the \
                 missing rows with their targets empty, or to take the rows as evenly spaced, leave \
                 the column out",
                unit.1
            )
        } else {
            return Ok(());
        };
        let cell = match time {
            _ if time.is_nan() => "a gap".into(),
            _ if self.is_date => date_label(time),
            _ => number_label(time),
        };
        Err(Error::Cell { row: row + 1, column: self.column.clone(), cell, problem })
    }

    fn unit(&self) -> (f64, &'static str) {
        match self.step {
            _ if self.is_months => (1.0, " months"),
            _ if !self.is_date => (1.0, ""),
            0.9.. => (1.0, " days"),
            _ => (86_400.0, " seconds"),
        }
    }

    fn months(&self) -> Option<i64> {
        let months = (12.0 * self.step / YEAR).round();
        let is_whole = (self.step - months * YEAR / 12.0).abs() < 2.0;
        (self.is_date && months >= 1.0 && is_whole).then_some(months as i64)
    }

    /// The time so many steps after `time`. The end of a month is followed by the ends of months.
    pub(super) fn after(&self, time: f64, steps: usize) -> f64 {
        if self.is_months {
            let months = evened(time, true) + steps as f64 * self.step;
            return (months / 12.0).floor() * 100.0 + months % 12.0 + 1.0;
        } else if self.skips_weekends {
            return time
                + steps as f64
                + 2.0 * ((weekday(time).min(4.0) + steps as f64) / 5.0).floor();
        }
        let by_calendar = |months: i64| {
            let epoch = civil::date(1970, 1, 1);
            let now =
                epoch.checked_add(jiff::Span::new().try_days(time.floor() as i64).ok()?).ok()?;
            let then = now
                .checked_add(jiff::Span::new().try_months(months.checked_mul(steps as i64)?).ok()?)
                .ok()?;
            let spare = if now.day() == now.days_in_month() {
                then.days_in_month() - then.day()
            } else {
                0
            };
            let days =
                then.checked_add(i64::from(spare).days()).ok()?.duration_since(epoch).as_hours()
                    / 24;
            Some(days as f64 + time - time.floor())
        };
        self.months().and_then(by_calendar).unwrap_or(time + steps as f64 * self.step)
    }

    /// The rows in a day, a week and a year, as far as those are several.
    pub(super) fn seasons(&self) -> Vec<f64> {
        let rows = match self.months() {
            Some(months) => vec![12.0 / months as f64],
            None if self.is_months => vec![12.0 / self.step],
            None if self.skips_weekends => vec![5.0, YEAR * 5.0 / 7.0],
            None if self.is_date => [1.0, 7.0, YEAR].map(|days| days / self.step).to_vec(),
            None => Vec::new(),
        };
        let tidy = |rows: f64| if (rows - rows.round()).abs() < 0.02 { rows.round() } else { rows };
        rows.into_iter().map(tidy).filter(|&rows| rows >= 2.0).collect()
    }
}

/// A time on a scale of even steps, which 202412 and 202501 are not on.
fn evened(time: f64, is_month: bool) -> f64 {
    if is_month { (time / 100.0).floor() * 12.0 + time % 100.0 - 1.0 } else { time }
}

/// From 0 for Monday. The days are counted from a Thursday.
fn weekday(time: f64) -> f64 {
    (time.floor() + 3.0).rem_euclid(7.0)
}

pub(super) fn times(column: &Column) -> Result<&[f64], Error> {
    match &column.values {
        Values::Numbers(times) | Values::Dates(times) => Ok(times),
        _ => {
            let name = &column.name;
            Err(message!(
                "{} needs dates or numbers, and column {name:?} holds text",
                Setting::Time
            )
            .into())
        }
    }
}
