//! Finds the delimiter: the one that splits the first lines most evenly into the cleanest cells.

use std::path::Path;

use shallownet::{Message, Setting, message};

use super::text::Text;
use crate::cell::Content;
use crate::layout::{KnownNames, later_half, usual_width, without_comments};
use crate::record::{Record, Records};
use crate::{Delimiter, Problem, ReadOptions};

/// In order of preference: a rarer character is less likely to split lines evenly by chance.
const CANDIDATES: [Delimiter; 7] = [
    Delimiter::Char(b'\t'),
    Delimiter::Char(b';'),
    Delimiter::Char(b'|'),
    Delimiter::Char(b','),
    Delimiter::FullWidth,
    Delimiter::Space,
    Delimiter::Aligned,
];

pub fn guess(text: &mut Text, options: &ReadOptions) -> Result<Delimiter, Problem> {
    let known = KnownNames::new(options);
    text.delimiter = Delimiter::None;
    let whole_lines = text.sample()?;
    // A header with all of a model's names leaves nothing for the rows to show.
    if whole_lines.first().is_some_and(|line| known.share(line) == 1.0) {
        return Ok(Delimiter::None);
    }
    let lines = without_comments(&whole_lines);
    let holds_one_value = |line: &Record| Content::of(line.cell(0)) != Content::Word;
    let one_value_each = lines.iter().skip(1).all(|line| holds_one_value(line));

    let (mut best, mut best_width, mut best_score) =
        (Delimiter::None, 1, known.best_share(&whole_lines) * 1.9);
    let has_full_width = lines.iter().any(|line| line.text.contains('，'));
    let mut best_is_even = false;
    for candidate in CANDIDATES {
        if candidate == Delimiter::FullWidth && !has_full_width {
            continue;
        }
        text.delimiter = candidate;
        let sample = text.sample()?;
        let rows = without_comments(&sample);
        let splits_names = |row: &&Record| !row.spaced && row.len() > 1 && known.share(row) == 1.0;
        if rows.is_empty() || rows.iter().any(splits_names) {
            return Ok(candidate);
        }
        let width = usual_width(&rows);
        // Blanks that give no more columns than tabs do are those tabs.
        if width < 2 || rows[0].spaced && best == Delimiter::Char(b'\t') && width == best_width {
            continue;
        }
        let share_even =
            |rows: &[&Record]| mean(rows.iter().map(|row| f64::from(row.len() == width)));
        let uneven = share_even(&rows) < 1.0;
        // Where another delimiter parts every line alike, these commas are those of Chinese prose.
        if candidate == Delimiter::FullWidth && uneven && best_is_even {
            continue;
        }
        // One column of decimal commas, or of text in which some lines have the delimiter.
        let lone_name = rows[0].len() == 1;
        let one_column = one_value_each && (lone_name || uneven && holds_one_value(lines[0]))
            || lone_name && share_even(later_half(&rows)) < 0.5;
        let has_value = |row: &&Record| row.cells().any(|cell| Content::of(cell).is_value());
        let prose = rows[0].spaced
            && (share_even(later_half(&rows)) < 0.5 || uneven && !rows.iter().any(has_value));
        if (one_column || prose) && known.best_share(&sample) < 1.0 {
            continue;
        }
        let row_score = |row: &&Record| {
            mean(row.cells().map(cleanness)) * if row.len() == width { 1.0 } else { 0.4 }
        };
        let handicap = if rows[0].spaced { 0.9 } else { 1.0 };
        let score = mean(rows.iter().map(row_score)) * handicap + known.best_share(&sample) * 2.0;
        if score > best_score {
            (best, best_width, best_score) = (candidate, width, score);
            best_is_even = share_even(from_header(&rows, width)) == 1.0;
        }
    }
    Ok(best)
}

/// The rows without any titles above the first that is `width` wide.
fn from_header<'a>(rows: &'a [&'a Record], width: usize) -> &'a [&'a Record] {
    &rows[rows.iter().take_while(|row| row.len() < width && !row.has_value()).count()..]
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len().max(1);
    values.sum::<f64>() / count as f64
}

/// From 1 for a value down to 0 for a cell that seems to be several cells.
fn cleanness(cell: &str) -> f64 {
    let numbers = || cell.split_whitespace().filter(|word| Content::of(word).is_value()).count();
    if Content::of(cell) != Content::Word {
        1.0
    } else if cell.contains(['\t', ';', '|']) || cell.contains("  ") || numbers() > 1 {
        0.05
    } else if cell.contains([',', '，', '"']) {
        0.4
    } else {
        0.8
    }
}

/// Says which delimiter was taken, unless it is the one that anybody would assume.
pub fn note(delimiter: Delimiter, path: &Path) -> Option<Message> {
    let tsv = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tsv"));
    let separator = match delimiter {
        Delimiter::Char(b',') | Delimiter::None => return None,
        Delimiter::Char(b'\t') if tsv => return None,
        Delimiter::FullWidth => "full-width commas".to_owned(),
        Delimiter::Aligned => "runs of spaces".to_owned(),
        _ => format!("{delimiter}s"),
    };
    Some(message!("took {separator} to separate the cells; {} overrides this", Setting::Delimiter))
}
