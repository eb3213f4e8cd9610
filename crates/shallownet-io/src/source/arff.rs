//! Weka's ARFF: declared columns, and then rows that are dense or sparse.

use shallownet::Message;

use super::text::Text;
use super::{Field, damaged};
use crate::Problem;
use crate::limits::{MAX_COLUMNS, MAX_SHEET_CELLS};
use crate::record::{Record, Records};

pub struct Arff {
    /// Gives whole lines.
    text: Text,
    line: Record,
    /// The line of `@data`.
    data_line: usize,
    /// What a sparse row means by leaving each column out.
    zeros: Vec<String>,
    /// How many cells sparse rows have left out.
    padding: u64,
}

pub fn is_arff(start: &str) -> bool {
    let mut lines = start.split(['\r', '\n']).map(str::trim);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with('%'));
    first.is_some_and(|line| after("@relation", line).is_some())
}

/// The rest of a line that starts with `keyword` in any case.
fn after<'a>(keyword: &str, line: &'a str) -> Option<&'a str> {
    let (first, rest) = line.split_at_checked(keyword.len())?;
    first.eq_ignore_ascii_case(keyword).then(|| rest.trim_start())
}

/// Takes a value off the front, in quotes or else up to one of `ends`.
fn take_value(text: &mut &str, ends: &[char]) -> String {
    let rest = text.trim_start();
    let Some(quote) = rest.chars().next().filter(|c| "'\"".contains(*c)) else {
        let (value, rest) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
        *text = rest;
        return value.trim_end().to_owned();
    };
    let (mut value, mut letters) = (String::new(), rest[1..].chars());
    while let Some(letter) = letters.next().filter(|&letter| letter != quote) {
        value.extend(match letter {
            '\\' => letters.next().map(|own| if "nrt".contains(own) { ' ' } else { own }),
            _ => Some(letter),
        });
    }
    *text = letters.as_str();
    value
}

/// The values up to any closing brace. In `pairs`, an index comes before each.
fn values(mut text: &str, separator: char, pairs: bool) -> Vec<String> {
    let mut values = Vec::new();
    while values.len() <= 2 * MAX_COLUMNS {
        if pairs {
            values.push(take_value(&mut text, &[' ', '\t', '}']));
        }
        values.push(take_value(&mut text, &[separator, '}']));
        match text.split_once(separator) {
            Some((between, rest)) if between.trim().is_empty() => text = rest,
            _ => break,
        }
    }
    values
}

impl Arff {
    pub fn open(text: Text) -> Result<(Self, Vec<Field>), Problem> {
        let (line, zeros) = Default::default();
        let (mut arff, mut fields) =
            (Self { text, line, data_line: 0, zeros, padding: 0 }, Vec::new());
        arff.text.rewind()?;
        while arff.text.next(&mut arff.line)? {
            let line = arff.line.cell(0);
            if after("@data", line).is_some() && !fields.is_empty() {
                arff.data_line = arff.line.line;
                return Ok((arff, fields));
            }
            let Some(mut rest) = after("@attribute", line) else { continue };
            let name = take_value(&mut rest, &[' ', '\t', '{']);
            if after("relational", rest.trim_start()).is_some() {
                return Err(Problem::Nested(name));
            } else if fields.len() == MAX_COLUMNS {
                return Err(Problem::TooManyColumns { line: arff.line.line });
            }
            let labels = rest.trim_start().strip_prefix('{').map(|list| values(list, ',', false));
            arff.zeros.push(labels.as_ref().map_or("0", |labels| &labels[0]).to_owned());
            fields.push(Field { labels, ..Field::named(name) });
        }
        Err(damaged("ARFF", "it lacks @attribute or @data"))
    }
}

impl Records for Arff {
    fn rewind(&mut self) -> Result<(), Problem> {
        (self.padding, self.line.line) = (0, 0);
        self.text.rewind()
    }

    fn next(&mut self, record: &mut Record) -> Result<bool, Problem> {
        while self.line.line <= self.data_line
            || self.line.is_blank()
            || self.line.cell(0).starts_with('%')
        {
            if !self.text.next(&mut self.line)? {
                return Ok(false);
            }
        }
        let (line, width) = (std::mem::take(&mut self.line.line), self.zeros.len());
        let text = self.line.cell(0);
        // A comment may follow the row.
        let text = text
            .rsplit_once(" %")
            .filter(|(_, rest)| !rest.contains(['\'', '"']))
            .map_or(text, |(row, _)| row);
        let cells = match text.strip_prefix('{') {
            Some(pairs) => {
                self.padding += width as u64;
                if self.padding > MAX_SHEET_CELLS {
                    return Err(Problem::UnpacksTooLarge);
                }
                let mut cells = self.zeros.clone();
                for pair in values(pairs, ',', true).chunks(2).filter(|pair| !pair[0].is_empty()) {
                    let cell = pair[0].parse().ok().and_then(|index: usize| cells.get_mut(index));
                    let unknown =
                        || damaged("ARFF", format!("line {line} names no column by {:?}", pair[0]));
                    pair[1].clone_into(cell.ok_or_else(unknown)?);
                }
                cells
            }
            None => {
                let mut splits =
                    [',', '\t', ';', ' '].into_iter().map(|mark| values(text, mark, false));
                let ragged = || Problem::Ragged {
                    line,
                    found: values(text, ',', false).len(),
                    expected: width,
                };
                splits.find(|cells| cells.len() == width).ok_or_else(ragged)?
            }
        };
        record.clear();
        record.line = line;
        cells.iter().for_each(|cell| record.push(if cell == "?" { "" } else { cell }));
        Ok(true)
    }

    fn notes(&self) -> Vec<Message> {
        self.text.notes()
    }
}
