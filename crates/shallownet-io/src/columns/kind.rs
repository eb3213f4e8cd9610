//! Guesses whether a column holds numbers, dates or labels.

use shallownet::Kind;

use super::survey::Survey;
use crate::cell::Mark;
use crate::cell::date::Code;

const DATE_NAMES: [&str; 8] =
    ["date", "datetime", "timestamp", "day", "datum", "fecha", "日期", "日付"];

/// What a column holds, or nothing if it has only gaps. Labels may yet turn out to be text.
pub fn guess_kind(name: &str, survey: &Survey) -> Option<Kind> {
    let Survey { numbers, dates, words, .. } = *survey;
    let spellings = || survey.spellings.iter().filter(|(_, seen)| seen.mark.is_none());
    if numbers + dates + words == 0 {
        let weak = survey.spellings.values().any(|seen| seen.mark == Some(Mark::Weak));
        return weak.then_some(Kind::Category);
    }
    if dates > numbers && dates >= words || numbers > words && are_coded_dates(name, survey) {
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

/// Whether a column's numbers are dates that lost their format, as its name or its other cells show.
fn are_coded_dates(name: &str, survey: &Survey) -> bool {
    let name = name.to_lowercase();
    let last_word = name.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    // "Sales per day" and "paid to date" are quantities.
    let is_named = DATE_NAMES.contains(&&*name)
        || last_word == "date" && !name.replace('_', " ").ends_with(" to date");
    // Lower numbers under such a name are as likely to be days since 1970.
    (is_named && survey.bare.min >= 30_000.0 || 10 * survey.dates >= survey.numbers)
        && survey.units.is_empty()
        && Code::of_range(survey.bare.min, survey.bare.max).is_some()
}
