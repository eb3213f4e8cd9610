//! Dates as people write them, as days since 1970.

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, Time};

use crate::DateOrder;

pub const MILLISECONDS_PER_DAY: f64 = 86_400_000.0;
/// A spreadsheet's serial number for 1970-01-01.
pub const SERIAL_OF_1970: f64 = 25_569.0;
/// The first of the hundred years that two digits stand for, where nothing else shows it.
pub const FIRST_YEAR: i16 = 1940;
const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);
const LONGEST_DATE: usize = 48;
#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
];
const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/// A date under each order in which it is valid. At least one is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Dated {
    pub day_first: Option<f64>,
    pub month_first: Option<f64>,
    /// The year, if it was written with two digits.
    pub short_year: Option<u8>,
}

impl Dated {
    pub fn under(self, order: DateOrder) -> Option<f64> {
        match order {
            DateOrder::DayFirst => self.day_first,
            DateOrder::MonthFirst => self.month_first,
        }
    }
}

/// A way to write a date as one number.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Code {
    /// A spreadsheet's count of days, such as 45322.
    Serial,
    /// The year, month and day run together, such as 20240131.
    Compact,
}

impl Code {
    /// The code in which both numbers are likely dates. Serials below these are more often years.
    pub fn of_range(min: f64, max: f64) -> Option<Self> {
        if (10_000.0..80_000.0).contains(&min) && max < 80_000.0 {
            return Some(Self::Serial);
        }
        Self::Compact.to_days(min).and(Self::Compact.to_days(max)).map(|_| Self::Compact)
    }

    pub fn to_days(self, number: f64) -> Option<f64> {
        match self {
            Self::Serial => Some(
                ((number - SERIAL_OF_1970) * MILLISECONDS_PER_DAY).round() / MILLISECONDS_PER_DAY,
            ),
            Self::Compact if (1e7..1e8).contains(&number) && number.fract() == 0.0 => {
                let digits = number.to_string();
                Some(days_at(
                    date(year(&digits[..4], FIRST_YEAR)?, &digits[4..6], &digits[6..])?,
                    0.0,
                ))
            }
            Self::Compact => None,
        }
    }

    pub fn of_days(self, days: f64) -> Option<f64> {
        match self {
            Self::Serial => Some(days + SERIAL_OF_1970),
            Self::Compact => format(days.floor()).replace('-', "").parse().ok(),
        }
    }
}

fn days_at(date: Date, milliseconds: f64) -> f64 {
    let midnight = date.duration_since(EPOCH.date()).as_millis() as f64;
    (midnight + milliseconds) / MILLISECONDS_PER_DAY
}

/// The ISO 8601 form, to the millisecond, and without the time at midnight.
pub fn format(days: f64) -> String {
    format_elapsed(SignedDuration::from_millis((days * MILLISECONDS_PER_DAY).round() as i64))
}

/// The ISO 8601 form of the moment so long after 1970 began.
pub fn format_elapsed(elapsed: SignedDuration) -> String {
    match EPOCH.checked_add(elapsed) {
        Ok(moment) if moment.time() == Time::midnight() => moment.date().to_string(),
        Ok(moment) => format!("{} {}", moment.date(), moment.time()),
        Err(_) => (elapsed.as_secs_f64() / 86_400.0).to_string(),
    }
}

/// Reads a trimmed cell. A time with an offset is moved to UTC, and a year of two digits is
/// among the hundred from `first_year`.
pub fn parse(cell: &str, first_year: i16) -> Option<Dated> {
    if !(6..=LONGEST_DATE).contains(&cell.len()) || !cell.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let cell = cell.to_ascii_lowercase().replace(['\u{a0}', '\u{202f}'], " ");
    let (day, milliseconds) = match cell.find(':') {
        Some(colon) => {
            let day = cell[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
            let milliseconds = parse_time(&cell[day.len()..])?;
            (day.strip_suffix(['t', ' '])?.trim_end_matches([' ', ',']), milliseconds)
        }
        None => (&cell[..], 0.0),
    };
    let (written, orders) = parse_day(day)?;
    let year = year(written, first_year)?;
    let [day_first, month_first] = orders.map(|(month, day)| date(year, month, day));
    let short_year = (written.len() == 2).then_some((year % 100) as u8);
    let days = |date| days_at(date, milliseconds);
    day_first.or(month_first)?;
    Some(Dated { day_first: day_first.map(days), month_first: month_first.map(days), short_year })
}

/// The year, and the month and day if the day comes first and if the month does.
fn parse_day(text: &str) -> Option<(&str, [(&str, &str); 2])> {
    let separators = ['/', '-', '.', ' ', ',', '年', '月', '日'];
    let is_weekday = |part: &str| position_of_name(&WEEKDAYS, part).is_some();
    let parts: Vec<_> =
        text.split(separators).filter(|part| !part.is_empty() && !is_weekday(part)).collect();
    let named = |part: &str| position_of_name(&MONTHS, part).is_some();
    let joined_by = |separator| text.matches(separator).count() == 2;
    let (year, month, day) = match parts[..] {
        _ if let Some((year, month)) = parse_quarter(text) => (year, month, "1"),
        [month, day, year] if named(month) => (year, month, day),
        [year, month, day] if year.len() == 4 && named(month) && digits(year, 4).is_some() => {
            (year, month, day)
        }
        [day, month, year] if named(month) => (year, month, day),
        [month, year] if named(month) && year.len() == 4 => (year, month, "1"),
        [year, month]
            if year.len() == 4
                && (named(month)
                    || text.ends_with('月')
                    || month.len() == 2 && text.contains(['-', '/', '年'])) =>
        {
            (year, month, "1")
        }
        [_, _, _] if !['/', '-', '.'].into_iter().any(joined_by) && !text.contains('年') => {
            return None;
        }
        [year, month, day] if year.len() == 4 => (year, month, day),
        // No country puts the month first with points; `1.2.10` is a version.
        [day, month, year] if joined_by('.') && (year.len() == 4 || text.len() == 8) => {
            (year, month, day)
        }
        // `24-01-15` has the year first as often as last, so it is not taken for a date.
        [first, second, year] if year.len() == 4 || joined_by('/') => {
            return Some((year, [(second, first), (first, second)]));
        }
        _ => return None,
    };
    Some((year, [(month, day); 2]))
}

/// The year and the first month of `2011q4`, `2011-q4` or `q4 2011`.
fn parse_quarter(text: &str) -> Option<(&str, &str)> {
    let (before, after) = text.split_once('q')?;
    let (quarter, after) = after.split_at_checked(1)?;
    let month = ["1", "4", "7", "10"].get(quarter.parse::<usize>().ok()?.checked_sub(1)?)?;
    match [before, after].map(|own| own.trim_matches([' ', '-', '/', '.'])) {
        [year, ""] | ["", year] if year.len() == 4 => Some((year, month)),
        _ => None,
    }
}

fn position_of_name(names: &[&str], part: &str) -> Option<usize> {
    names.iter().position(|name| part.len() >= 3 && name.starts_with(part))
}

fn digits(text: &str, most: usize) -> Option<i16> {
    let plain = text.len() <= most && text.bytes().all(|byte| byte.is_ascii_digit());
    text.parse().ok().filter(|_| plain)
}

fn year(text: &str, first_year: i16) -> Option<i16> {
    match (text.len(), digits(text, 4)?) {
        (4, year @ 1500..2500) => Some(year),
        (2, year) => Some(first_year + (year - first_year).rem_euclid(100)),
        _ => None,
    }
}

fn date(year: i16, month: &str, day: &str) -> Option<Date> {
    let named = position_of_name(&MONTHS, month).map(|index| index as i16 + 1);
    let ordinal = ["st", "nd", "rd", "th"].iter().find_map(|ending| day.strip_suffix(ending));
    let (month, day) = (named.or_else(|| digits(month, 2))?, digits(ordinal.unwrap_or(day), 2)?);
    Date::new(year, month as i8, day as i8).ok()
}

/// Milliseconds after midnight UTC.
fn parse_time(text: &str) -> Option<f64> {
    let end = text.find(|c: char| !c.is_ascii_digit() && !":.,".contains(c)).unwrap_or(text.len());
    let (clock, rest) = (&text[..end], text[end..].trim_start());
    let mut parts = clock.splitn(3, ':');
    let (hour, minute) = (digits(parts.next()?, 2)?, digits(parts.next()?, 2)?);
    let second: f64 = parts.next().unwrap_or("0").replace(',', ".").parse().ok()?;
    let (hour, zone) = match rest.split_at_checked(2) {
        Some(("am", zone)) if hour <= 12 => (hour % 12, zone),
        Some(("pm", zone)) if hour <= 12 => (hour % 12 + 12, zone),
        _ => (hour, rest),
    };
    let minutes = hour * 60 + minute - parse_offset(zone.trim_start())?;
    (hour <= 24 && minute < 60 && second < 61.0)
        .then(|| f64::from(minutes) * 60_000.0 + second * 1000.0)
}

/// Minutes east of UTC.
fn parse_offset(zone: &str) -> Option<i16> {
    let offset =
        ["z", "utc", "gmt"].iter().find_map(|name| zone.strip_prefix(name)).unwrap_or(zone);
    let (sign, size) = match offset.split_at_checked(1) {
        Some(("+", size)) => (1, size),
        Some(("-", size)) => (-1, size),
        _ => return offset.is_empty().then_some(0),
    };
    let (hours, minutes) = match size.split_once(':') {
        Some(parts) => parts,
        None if size.len() == 4 => size.split_at_checked(2)?,
        None => (size, "0"),
    };
    Some(sign * (digits(hours, 2)? * 60 + digits(minutes, 2)?))
}
