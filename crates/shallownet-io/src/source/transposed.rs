//! A table that has a sample in each column, turned so that each is a record.

use shallownet::{Message, message};

use crate::Problem;
use crate::layout::{usual_width, without_comments};
use crate::limits::MAX_COLUMNS;
use crate::record::{Record, Records};
use crate::source::workbook::check_span;
use crate::wording::Listed;

pub struct Transposed {
    lines: Vec<Record>,
    width: usize,
    next_column: usize,
    notes: Vec<Message>,
}

impl Transposed {
    pub fn new(records: &mut dyn Records) -> Result<Self, Problem> {
        let width = usual_width(&without_comments(&records.sample()?));
        let (mut lines, mut skipped, mut record) =
            (Vec::new(), Listed::default(), Record::default());
        records.rewind()?;
        while records.next(&mut record)? {
            let is_full = record.len() >= width && record.extent() <= width;
            let is_title = record.filled().nth(1).is_none() && width > 2 || !is_full;
            if record.is_blank() && (lines.is_empty() || !is_full) {
                continue;
            } else if record.is_comment() && !is_full
                || record.is_rule()
                || is_title && !record.is_blank() && !record.has_value()
            {
                skipped.add(|| record.describe());
            } else if !is_full {
                let (line, found) = (record.line, record.len());
                return Err(Problem::Ragged { line, found, expected: width });
            } else if lines.len() == MAX_COLUMNS {
                return Err(Problem::TooManyColumns { line: 1 });
            } else {
                lines.push(record.clone());
                check_span(lines.len() as u64, width as u64)?;
            }
        }
        let mut notes = records.notes();
        notes.extend(skipped.note(|list| message!("skipped, before transposing: {list}")));
        Ok(Self { lines, width, next_column: 0, notes })
    }
}

impl Records for Transposed {
    fn rewind(&mut self) -> Result<(), Problem> {
        self.next_column = 0;
        Ok(())
    }

    fn next(&mut self, record: &mut Record) -> Result<bool, Problem> {
        if self.next_column == self.width {
            return Ok(false);
        }
        record.clear();
        self.lines.iter().for_each(|line| record.push_from(line, self.next_column));
        self.next_column += 1;
        record.line = self.next_column;
        Ok(true)
    }

    fn notes(&self) -> Vec<Message> {
        self.notes.clone()
    }
}
