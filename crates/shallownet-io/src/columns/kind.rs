//! Guesses whether a column holds numbers, dates or labels.

use shallownet::Kind;

use super::survey::Survey;
use crate::ReadOptions;
use crate::cell::Mark;
use crate::cell::date::Code;
use crate::record::Record;

const DATE_NAMES: [&str; 8] =
    ["date", "datetime", "timestamp", "day", "datum", "fecha", "日期", "日付"];

/// What a column holds, or nothing if it has only gaps. Labels may yet turn out to be text.
pub fn guess_kind(name: &str, survey: &Survey) -> Option<Kind> {
    let (numbers, dates, words) = (survey.sums.count, survey.dates, survey.words);
    let spellings = || survey.spellings.iter().filter(|(_, seen)| seen.mark.is_none());
    if numbers + dates + words == 0 {
        let weak = survey.spellings.values().any(|seen| seen.mark == Some(Mark::Weak));
        return weak.then_some(Kind::Category);
    }
    if dates > numbers && dates >= words || numbers > words && are_coded_dates(name, survey) {
        return Some(Kind::Date);
    }
    let recurring = || spellings().filter(|(_, seen)| seen.count > 1);
    let share = |is_wanted: fn(&str) -> bool| -> usize {
        recurring().filter(|(text, _)| is_wanted(text)).map(|(_, seen)| seen.count).sum()
    };
    let is_numeric = if are_codes(survey) {
        false
    } else if survey.has_only_codes() {
        // `3+` or `K` that recurs among a few small numbers is one of them, not a slip.
        let codes = share(|text| text.chars().count() == 1 || text.contains(char::is_numeric));
        let others = share(|_| true);
        numbers > words && 20 * codes < numbers && (others < 4 || 3 * others < numbers)
    } else if survey.has_recurring_levels()
        && 20 * share(|text| text.contains(char::is_numeric)) >= numbers
    {
        // So is the sieve `#4` among 9.5, 19 and 25.
        false
    } else {
        // Measurements stay numbers even if most rows say "not measured".
        numbers >= words || numbers > 2 && 10 * numbers >= words && spellings().count() <= 2
    };
    Some(if is_numeric { Kind::Number } else { Kind::Category })
}

/// Whether cells that all spell numbers would be labels in a file, as `007` and 19-digit ids are.
pub fn holds_codes<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let (mut surveys, mut record) = ([Survey::new(false)], Record::default());
    let options = ReadOptions::default();
    for (row, cell) in cells.enumerate() {
        record.clear();
        record.push(cell);
        Survey::add_row(&mut surveys, &record, row, &options);
    }
    surveys[0].sums.count > 0 && are_codes(&surveys[0])
}

/// Whether the way that a column's numbers are written shows them to be labels.
fn are_codes(survey: &Survey) -> bool {
    let (closer, numbers) = (&survey.closer, survey.sums.count);
    let (recur, are_small) = (survey.has_recurring_levels(), survey.has_only_codes());
    // The grades 304 and 304L are no litres.
    let is_suffix = |&(unit, count): &(&str, usize)| {
        matches!(unit.as_bytes(), [b'A'..=b'Z']) && (numbers..=4 * numbers).contains(&(5 * count))
    };
    recur && survey.units.iter().any(is_suffix)
        || !closer.long_codes.is_empty() && !survey.decimal.is_shown()
        || closer.padded && recur
        || closer.limits == numbers
        || are_small && recur && 20 * closer.limits >= numbers
        || are_small && numbers > 1 && 20 * closer.minus_last >= numbers
}

/// Whether a column's numbers are dates that lost their format, as its name or its other cells show.
fn are_coded_dates(name: &str, survey: &Survey) -> bool {
    let name = name.to_lowercase();
    let last_word = name.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    // "Sales per day" and "paid to date" are quantities.
    let is_named = DATE_NAMES.contains(&&*name)
        || last_word == "date" && !name.replace('_', " ").ends_with(" to date");
    // Lower numbers under such a name are as likely to be days since 1970.
    (is_named && survey.bare.min >= 30_000.0 || 10 * survey.dates >= survey.sums.count)
        && survey.units.is_empty()
        && Code::of_range(survey.bare.min, survey.bare.max).is_some()
}
