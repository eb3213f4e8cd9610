//! Columns that tell the time.

use std::collections::HashSet;

use crate::encoder::{is_any, name_words};
use crate::series::Steps;
use crate::statistics::evenly;
use crate::{Column, Values};

const TIMES: &str = "t time timestamp datetime date clock elapsed uptime unixtime epoch tick step cycle \
    second seconds sec minute minutes hour hours day days week month year \
    tempo tiempo temps zeit datum fecha data dia día jour tag ano año jahr 时间 日期";
/// What may stand beside such a word without making it the duration of something.
const QUALIFIERS: &str = "s ms us ns min h hr hrs d utc unix stamp in of no nr number index";
const CALENDARS: &str = "year ano año jahr";
/// A date that describes the subject of a row, and not when the row was taken.
const ORIGINS: &str = "birth born dob birthday birthdate built nacimiento nascimento geburtsdatum";

/// A column of dates, or of numbers that are named as times.
pub(crate) struct Clock {
    pub name: String,
    /// For each training row. A gap takes the last time before it.
    pub ticks: Vec<f64>,
    /// Whether it holds dates, years or Unix times, which no experimenter sets.
    pub is_calendar: bool,
    /// Whether its name says no more than `time`, unlike `curing time`.
    pub is_bare: bool,
}

impl Clock {
    /// The clocks among `columns`. A date that is spread over several comes first, named after its
    /// greatest part that varies.
    pub(crate) fn all(columns: &[&Column], rows: &[usize]) -> Vec<Self> {
        let part = |names: &str, days: f64| {
            columns.iter().find_map(|column| {
                match (&name_words(&column.name)[..], &column.values) {
                    ([word], Values::Numbers(values)) if is_any(word, names) => {
                        Some((column, values, days))
                    }
                    _ => None,
                }
            })
        };
        let [year, month, day] = [("year yr", 372.0), ("month mo mon", 31.0), ("day", 1.0)]
            .map(|own| part(own.0, own.1));
        let parts: Vec<_> = [year, month, day].into_iter().flatten().collect();
        let varies = |values: &[f64]| rows.iter().any(|&row| values[row] != values[rows[0]]);
        let lead =
            parts.iter().find(|own| varies(own.1)).filter(|_| month.is_some() && parts.len() > 1);
        let joined = lead.map(|(lead, values, _)| {
            let days =
                (0..values.len()).map(|row| parts.iter().map(|own| own.2 * own.1[row]).sum());
            Column::new(&lead.name, Values::Dates(days.collect()))
        });
        // Parts in no order may be a season that was chosen, as the dates of a log never are.
        let joined = joined.and_then(|own| Self::of(&own, rows)).filter(Self::runs_one_way);
        joined.into_iter().chain(columns.iter().filter_map(|own| Self::of(own, rows))).collect()
    }

    fn of(column: &Column, rows: &[usize]) -> Option<Self> {
        let words = name_words(&column.name);
        let has = |list: &str| words.iter().any(|word| is_any(word, list));
        let values = match &column.values {
            Values::Dates(days) if !has(ORIGINS) => days,
            Values::Numbers(numbers) if has(TIMES) && !has(ORIGINS) => numbers,
            _ => return None,
        };
        let mut last = rows.iter().map(|&row| values[row]).find(|tick| !tick.is_nan())?;
        let tick = |&row: &usize| {
            last = if values[row].is_nan() { last } else { values[row] };
            last
        };
        let ticks: Vec<f64> = rows.iter().map(tick).collect();
        let within = |low: f64, high: f64| ticks.iter().all(|tick| (low..high).contains(tick));
        let is_bare = words.iter().all(|word| is_any(word, TIMES) || is_any(word, QUALIFIERS));
        let is_calendar = matches!(column.values, Values::Dates(_))
            || is_bare && (has(CALENDARS) && within(1800.0, 2200.0) || within(3e8, 4e18));
        let moments: HashSet<u64> = evenly(&ticks, 1000).into_iter().map(f64::to_bits).collect();
        (moments.len() >= 6).then(|| Self {
            name: column.name.clone(),
            ticks,
            is_calendar,
            is_bare,
        })
    }

    /// Dates may run backwards, and start again for each of several subjects.
    pub(crate) fn runs_one_way(&self) -> bool {
        let steps = Steps::of(&self.ticks);
        match self.is_calendar {
            true => 6 * steps.minority() <= steps.changes(),
            false => steps.down <= steps.changes() / 200,
        }
    }
}
