//! Tells a header of numbers, such as years, wavelengths, hours or `0,1,2`, from a row.

use super::profile::Profile;
use crate::cell::Content;
use crate::cell::number::Numeral;
use crate::record::Record;

fn number(row: &Record, column: usize) -> Option<Numeral> {
    match Content::of(row.cell(column)) {
        Content::Number(numeral) => Some(numeral),
        _ => None,
    }
}

fn is_year(number: f64) -> bool {
    number.fract() == 0.0 && (1900.0..=2100.0).contains(&number)
}

/// Whether a record is `0,1,2,…`, too far to be chance.
pub fn counts_columns(record: &Record) -> bool {
    record.filled().count() > 5 && record.filled().zip(0..).all(|(cell, n)| cell.parse() == Ok(n))
}

/// Whether a record's numbers run in order, and are unlike those of the rows `below`. Even steps and
/// years are evidence in themselves, so other numbers must be further from the rows.
pub fn is_scale(record: &Record, below: &[&Record], profile: &Profile) -> bool {
    let scale: Vec<_> =
        profile.value_columns().filter_map(|at| Some((at, number(record, at)?))).collect();
    let steps: Vec<_> = scale.windows(2).map(|pair| pair[1].1.value - pair[0].1.value).collect();
    let Some(&step) = steps.first().filter(|&&step| step != 0.0) else { return false };
    let is_even = steps.iter().all(|other| (other / step - 1.0).abs() < 0.1);
    let is_ordered = steps.iter().all(|other| other * step > 0.0);
    let are_years = is_ordered && scale.iter().all(|(_, name)| is_year(name.value));

    let under = |column| -> Vec<_> { below.iter().filter_map(|row| number(row, column)).collect() };
    let is_far = |name: Numeral, values: &[Numeral]| {
        let (low, high) =
            values.iter().fold((f64::MAX, f64::MIN), |(l, h), v| (l.min(v.value), h.max(v.value)));
        values.len() > 2 && (name.value - (low + high) / 2.0).abs() > 2.5 * (high - low)
    };
    let stands_out = |&&(column, name): &&(usize, Numeral)| {
        let values = under(column);
        let mostly = |holds: &dyn Fn(&Numeral) -> bool| {
            4 * values.iter().filter(|own| holds(own)).count() > 3 * values.len()
        };
        let whole = record.cell(column).bytes().all(|byte| byte.is_ascii_digit());
        values.len() > 2
            && (is_far(name, &values)
                || whole && mostly(&|own| own.value.fract() != 0.0)
                || mostly(&|own| own.unit != name.unit)
                || are_years && step.abs() <= 10.0 && mostly(&|own| !is_year(own.value)))
    };
    let is_name = |&column: &usize| {
        let cell = record.cell(column);
        Content::of(cell) == Content::Word && below.iter().all(|row| row.cell(column) != cell)
    };
    let has_name = (0..record.len()).any(|column| is_name(&column));
    let names_values = profile.value_columns().filter(is_name).count();
    // A table of a function may well start with the row `0,1`.
    let (column, first) = scale[0];
    let firsts = below.iter().filter_map(|row| Some(number(row, column)?.value));
    let is_count =
        first.value == 0.0 && step == 1.0 && ![0.0].into_iter().chain(firsts).is_sorted();
    counts_columns(record)
        || is_ordered && names_values > 0 && names_values + scale.len() > 4
        || is_ordered
            && scale.len() + 2 * usize::from(has_name) > 3
            && scale.iter().all(|&(at, name)| is_far(name, &under(at)))
        || (is_even || are_years)
            && (scale.len() > 2 || has_name || is_count)
            && 2 * scale.iter().filter(stands_out).count() > scale.len()
}
