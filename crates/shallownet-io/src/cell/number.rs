//! Numbers as people write them.

use std::borrow::Cow;
use std::fmt::Write;

use super::plain;
use super::units::{self, CLOCK, SHORT_CLOCK};
use crate::Decimal;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Numeral {
    /// The value if `decimal` is indeed the decimal mark.
    pub value: f64,
    /// The convention that the spelling follows, if it follows just one.
    pub decimal: Option<Decimal>,
    /// Whether the mark could group thousands instead, as in `1,234`.
    pub doubtful: bool,
    pub unit: Option<&'static str>,
    pub form: Form,
}

/// The ways of writing a number that may mean something else.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Form {
    Usual,
    /// `<0.01`: a limit of detection, or a class.
    Limit,
    /// `2-`: a ledger's negative number, or a grade.
    MinusLast,
    /// `1 days 02:00:00`, or a stored duration.
    Duration,
}

impl Numeral {
    pub fn exact(value: f64) -> Self {
        Self { value, decimal: None, doubtful: false, unit: None, form: Form::Usual }
    }

    /// A time or a duration in hours, rounded once so that every source gives the same bits.
    pub fn hours(ticks: f64, ticks_per_second: f64) -> Self {
        Self { unit: Some(CLOCK), ..Self::exact(ticks / (3600.0 * ticks_per_second)) }
    }

    /// The value in a column that follows `decimal`.
    pub fn under(self, decimal: Decimal) -> f64 {
        let thousands = self.doubtful && self.decimal != Some(decimal);
        if thousands { (self.value * 1000.0).round() } else { self.value }
    }
}

/// Appends the shortest text that reads back as `value`.
pub fn format(value: f64, out: &mut String) {
    let mut digits = zmij::Buffer::new();
    let text = digits.format(value);
    match (value.abs() >= 1e16).then(|| text.split_once("e+")).flatten() {
        Some((mantissa, exponent)) => out.extend([mantissa, "e", exponent]),
        None => out.push_str(text.strip_suffix(".0").unwrap_or(text)),
    }
}

/// `value` times ten to the power `places`, to the bits that typing the result would give.
pub fn shifted(value: f64, places: i32) -> f64 {
    format!("{value}e{places}").parse().unwrap_or(value)
}

fn parse_plain(text: &str) -> Option<Numeral> {
    plain::parse(text.as_bytes(), 0..text.len())
}

/// Reads a trimmed cell, with any grouping, unit or way of writing the sign.
pub fn parse(cell: &str) -> Option<Numeral> {
    if let Some(numeral) = parse_plain(cell) {
        return Some(numeral);
    }
    let cell = plain_characters(cell);
    match cell.strip_prefix(['<', '>', '≤', '≥']) {
        Some(limit) => {
            let numeral = parse_signed(limit.strip_prefix('=').unwrap_or(limit).trim_start())?;
            Some(Numeral { form: Form::Limit, ..numeral })
        }
        None if cell.contains(':') => parse_clock(&cell),
        None => parse_signed(&cell),
    }
}

fn parse_signed(cell: &str) -> Option<Numeral> {
    let start = cell.find(|c: char| c.is_ascii_digit())?;
    let start = start - usize::from(cell[..start].ends_with(['.', ',']));
    let (before, rest) = cell.split_at(start);
    let (digits, after) = rest.split_at(length_of_digits(rest));

    let (before, after, bracketed) = match (before.split_once('('), after.split_once(')')) {
        (Some((a, b)), Some((c, d))) => ([a, b].concat().into(), [c, d].concat().into(), true),
        _ => (Cow::from(before), Cow::from(after), false),
    };
    let signs = |c| before.matches(c).count();
    let trailing_minus = after.ends_with('-');
    let minuses = signs('-') + usize::from(bracketed) + usize::from(trailing_minus);
    if minuses + signs('+') > 1 {
        return None;
    }
    let before = before.trim_matches(['-', '+', ' ']);
    let after = after[..after.len() - usize::from(trailing_minus)].trim();
    let numeral = parse_digits(digits)?;
    let unit = match (before, after) {
        ("", "") => None,
        (sign, "") => Some(units::currency(sign)?),
        ("", name) => Some(units::currency(name).or_else(|| units::measure(name))?),
        _ => return None,
    };
    let value = if minuses == 1 { -numeral.value } else { numeral.value };
    let form = if trailing_minus { Form::MinusLast } else { Form::Usual };
    Some(Numeral { value, unit, form, ..numeral })
}

/// Replaces typographic and full-width characters by their ASCII twins.
fn plain_characters(cell: &str) -> Cow<'_, str> {
    let twin = |c| match c {
        '−' | '–' | '‐' | '‑' => '-',
        '\u{a0}' | '\u{2009}' | '\u{202f}' => ' ',
        '’' => '\'',
        // This comma parts the items of a list, and is never a decimal mark.
        '，' => c,
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        _ => c,
    };
    if cell.is_ascii() { cell.into() } else { cell.chars().map(twin).collect() }
}

/// The length of the leading digits, with the marks among them and any exponent.
fn length_of_digits(text: &str) -> usize {
    let mut rest = text.as_bytes();
    loop {
        rest = match rest {
            [b'e' | b'E' | b'd' | b'D', b'+' | b'-', b'0'..=b'9', rest @ ..]
            | [b'e' | b'E' | b',' | b' ' | b'\'', b'0'..=b'9', rest @ ..]
            | [b'0'..=b'9' | b'.', rest @ ..] => rest,
            _ => return text.len() - rest.len(),
        }
    }
}

fn parse_digits(digits: &str) -> Option<Numeral> {
    parse_plain(digits).or_else(|| {
        match (parse_grouped(digits, '.', ','), parse_grouped(digits, ',', '.')) {
            (Some(value), Some(_)) => Some(Numeral::exact(value)),
            (Some(value), _) => {
                Some(Numeral { decimal: Some(Decimal::Point), ..Numeral::exact(value) })
            }
            (_, value) => Some(Numeral { decimal: Some(Decimal::Comma), ..Numeral::exact(value?) }),
        }
    })
}

fn parse_grouped(digits: &str, decimal: char, thousands: char) -> Option<f64> {
    // Fortran writes the exponent of a double with a D.
    let (mantissa, exponent) = digits.split_once(['e', 'E', 'd', 'D']).unwrap_or((digits, "0"));
    let (whole, fraction) = mantissa.split_once(decimal).unwrap_or((mantissa, ""));
    let separator = [thousands, ' ', '\''].into_iter().find(|&c| whole.contains(c));
    let groups: Vec<_> = whole.split(separator.unwrap_or(thousands)).collect();
    if let [first, middle @ .., last] = &groups[..] {
        let all_of = |size| middle.iter().all(|group| group.len() == size);
        // Lakhs and crores are grouped in twos.
        let regular = last.len() == 3 && (all_of(3) || all_of(2) && separator == Some(','));
        let leads = (1..=3).contains(&first.len()) && !first.starts_with('0');
        if !regular || !leads || mantissa != digits {
            return None;
        }
    }
    format!("{}.{fraction}e{exponent}", groups.concat()).parse().ok()
}

/// Reads a time or a duration as hours: `7:30`, `7:30:15 PM`, `2 days 07:30:00`.
fn parse_clock(cell: &str) -> Option<Numeral> {
    let cell = cell.to_ascii_lowercase();
    let (days, rest) = match cell.split_once(" day") {
        Some((days, rest)) => {
            (Some(days.parse::<i32>().ok()?), rest.strip_prefix('s').unwrap_or(rest))
        }
        None => (None, &cell[..]),
    };
    let rest = rest.trim_start_matches([',', ' ', '+']);
    let (sign, rest) = rest.strip_prefix('-').map_or((1.0, rest), |rest| (-1.0, rest));
    let (clock, half) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
    let (hours, minutes, seconds) = match clock.trim_end().split(':').collect::<Vec<_>>()[..] {
        [hours, minutes] => (hours, minutes, None),
        [hours, minutes, seconds] => (hours, minutes, Some(seconds)),
        _ => return None,
    };
    let hours = match (hours.parse::<u16>().ok()?, half) {
        (hours, "" | "h" | "min") => hours,
        (hours @ ..=12, "am" | "a.m.") => hours % 12,
        (hours @ ..=12, "pm" | "p.m.") => hours % 12 + 12,
        _ => return None,
    };
    let sixtieths = |part: &str| {
        let two_digits = matches!(part.as_bytes(), [b'0'..=b'5', _] | [b'0'..=b'5', _, b'.', ..]);
        part.parse::<f64>().ok().filter(|_| two_digits)
    };
    let whole = f64::from(days.unwrap_or(0)) * 86_400.0 + sign * f64::from(hours) * 3600.0;
    let part = sixtieths(minutes)? * 60.0 + seconds.map_or(Some(0.0), sixtieths)?;
    Some(Numeral {
        unit: units::measure(half).or(Some(if seconds.is_some() { CLOCK } else { SHORT_CLOCK })),
        form: if days.is_some() { Form::Duration } else { Form::Usual },
        ..Numeral::hours(whole * 1e6 + sign * (part * 1e6).round(), 1e6)
    })
}

/// Appends hours as `07:30:00`, with any fraction of a second.
pub fn format_clock(hours: f64, out: &mut String) {
    let micros = (hours.abs() * 3.6e9).round() as u64;
    let (sign, seconds) = (if hours < 0.0 { "-" } else { "" }, micros / 1_000_000);
    let (hours, minutes) = (seconds / 3600, seconds / 60 % 60);
    let fraction = format!(".{:06}", micros % 1_000_000);
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    // Writing to a string cannot fail.
    let _ = write!(out, "{sign}{hours:02}:{minutes:02}:{:02}{fraction}", seconds % 60);
}
