//! Numbers as people write them.

use std::borrow::Cow;
use std::fmt::Write;

use super::{plain, units};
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
}

impl Numeral {
    pub fn exact(value: f64) -> Self {
        Self { value, decimal: None, doubtful: false, unit: None }
    }

    /// The value in a column that follows `decimal`.
    pub fn under(self, decimal: Decimal) -> f64 {
        let thousands = self.doubtful && self.decimal != Some(decimal);
        if thousands { (self.value * 1000.0).round() } else { self.value }
    }
}

/// Appends the shortest text that reads back as `value`.
pub fn format(value: f64, out: &mut String) {
    let moderate = value == 0.0 || (1e-5..1e16).contains(&value.abs());
    // Writing to a string cannot fail.
    let _ = if moderate { write!(out, "{value}") } else { write!(out, "{value:e}") };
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
        ("", "") => numeral.unit,
        (sign, "") => Some(units::currency(sign)?),
        ("", name) => Some(units::currency(name).or_else(|| units::measure(name))?),
        _ => return None,
    };
    let value = if minuses == 1 { -numeral.value } else { numeral.value };
    Some(Numeral { value, unit, ..numeral })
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
            | [b'e' | b'E' | b',' | b' ' | b'\'' | b':', b'0'..=b'9', rest @ ..]
            | [b'0'..=b'9' | b'.', rest @ ..] => rest,
            _ => return text.len() - rest.len(),
        }
    }
}

fn parse_digits(digits: &str) -> Option<Numeral> {
    if digits.contains(':') {
        return parse_clock(digits);
    }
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

/// Reads a time or a duration in its leading unit, so that `7:30` is 7.5.
fn parse_clock(digits: &str) -> Option<Numeral> {
    let sixtieths = |part: &str| {
        let two_digits = part.split('.').next()?.len() == 2;
        part.parse::<f64>().ok().filter(|&count| two_digits && count < 60.0)
    };
    let (hours, minutes, seconds, unit) = match digits.split(':').collect::<Vec<_>>()[..] {
        [hours, minutes] => (hours, minutes, "00", "h:mm"),
        [hours, minutes, seconds] => (hours, minutes, seconds, "h:mm:ss"),
        _ => return None,
    };
    let fraction = sixtieths(minutes)? / 60.0 + sixtieths(seconds)? / 3600.0;
    let value = f64::from(hours.parse::<u16>().ok()?) + fraction;
    Some(Numeral { unit: Some(unit), ..Numeral::exact(value) })
}
