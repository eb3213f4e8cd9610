//! Splits text into cells. It reads RFC 4180, and also what people type: blanks around quoted
//! cells, runs of blanks as the delimiter, and a stray quote, which never swallows later rows.

use memchr::{memchr, memchr_iter, memchr2, memchr3};

use crate::Delimiter;
use crate::limits::MAX_COLUMNS;
use crate::record::Record;

/// A quote that is not closed within this many bytes is an ordinary character.
const LONGEST_QUOTED_CELL: usize = 1 << 20;

/// Looking along a longer line for each of its quotes would take too long.
const LONGEST_DITTO_LINE: usize = 1 << 12;

/// How much text a record took, with its line end.
pub struct Taken {
    pub bytes: usize,
    pub lines: usize,
}

/// Splits off the first record, or returns `None` if that takes text yet to come. `width` is
/// how many cells the rows have had.
pub fn split(
    text: &str,
    ended: bool,
    delimiter: Delimiter,
    width: usize,
    record: &mut Record,
) -> Option<Taken> {
    record.clear();
    record.spaced = matches!(delimiter, Delimiter::Space | Delimiter::Aligned);
    let bytes = text.as_bytes();
    let stop = memchr3(b'\n', b'\r', b'"', bytes).or(ended.then_some(bytes.len()))?;
    let (end, lines) = match delimiter {
        Delimiter::Char(delimiter) if bytes.get(stop) != Some(&b'"') => {
            split_unquoted(&text[..stop], delimiter, record);
            (stop, 1)
        }
        _ => {
            let end = Cells { text, ended, delimiter, width }.split(record)?;
            (end, if record.quoted { count_lines(&text[..end]) } else { 1 })
        }
    };
    let line_end = match &bytes[end..] {
        [] | [b'\r'] if !ended => return None,
        [] => 0,
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        // Splitting stopped short because there are too many cells.
        _ => 0,
    };
    Some(Taken { bytes: end + line_end, lines })
}

fn count_lines(text: &str) -> usize {
    1 + text.matches(['\r', '\n']).count() - text.matches("\r\n").count()
}

/// Finds delimiters a block at a time, since cells are too short for `memchr` to pay.
fn split_unquoted(line: &str, delimiter: u8, record: &mut Record) {
    // Padding completes the last block, and lets a number be read past its end.
    const PADDING: &str = match str::from_utf8(&[b'\n'; 64]) {
        Ok(padding) => padding,
        Err(_) => unreachable!(),
    };
    record.text.push_str(line);
    record.text.push_str(PADDING);
    let mut start = 0;
    for (index, block) in record.text.as_bytes().as_chunks::<64>().0.iter().enumerate() {
        let mut found = positions(block, delimiter);
        record.spans.extend((0..found.count_ones()).map(|_| {
            let end = 64 * index + found.trailing_zeros() as usize;
            found &= found - 1;
            std::mem::replace(&mut start, end + 1)..end
        }));
        if record.spans.len() > MAX_COLUMNS {
            break;
        }
    }
    record.spans.push(start..line.len());
}

/// One bit for each byte of `block`, set where it is `wanted`.
fn positions(block: &[u8; 64], wanted: u8) -> u64 {
    let matches: [u8; 64] = std::array::from_fn(|index| u8::from(block[index] == wanted));
    // The product gathers the lowest bit of each of eight bytes in its top byte.
    let gather =
        |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    matches.as_chunks::<8>().0.iter().rev().fold(0, |bits, bytes| bits << 8 | gather(bytes))
}

struct Cells<'a> {
    text: &'a str,
    ended: bool,
    delimiter: Delimiter,
    width: usize,
}

enum Quote {
    ClosedAt(usize),
    Stray,
}

impl Cells<'_> {
    /// Returns where the record ends. Cells keep their offsets in the line, which aligned
    /// columns need, as long as none is quoted.
    fn split(&self, record: &mut Record) -> Option<usize> {
        let mut at = 0;
        loop {
            let start = self.skip_padding(at);
            record.text.push_str(&self.text[at..start]);
            if record.spaced && self.is_line_end(start) {
                return Some(start);
            }
            let quote =
                if self.byte(start) == Some(b'"') { self.close(start)? } else { Quote::Stray };
            at = match quote {
                Quote::ClosedAt(close) => {
                    record.quoted = true;
                    record.push(&self.text[start + 1..close].replace("\"\"", "\""));
                    self.skip_padding(close + 1)
                }
                Quote::Stray => {
                    let end = self.end_of_bare_cell(start);
                    record.push(&self.text[start..end]);
                    end
                }
            };
            if self.is_line_end(at) || record.len() > MAX_COLUMNS {
                return Some(at);
            }
            at += self.delimiter_at(at).unwrap_or(0);
        }
    }

    fn byte(&self, at: usize) -> Option<u8> {
        self.text.as_bytes().get(at).copied()
    }

    fn delimiter_at(&self, at: usize) -> Option<usize> {
        self.delimiter.leads(self.text.as_bytes().get(at..)?)
    }

    fn is_line_end(&self, at: usize) -> bool {
        matches!(self.byte(at), None | Some(b'\r' | b'\n'))
    }

    fn skip_padding(&self, from: usize) -> usize {
        let pads = |&&byte: &&u8| b" \t".contains(&byte) && self.delimiter != Delimiter::Char(byte);
        from + self.text.as_bytes()[from..].iter().take_while(pads).count()
    }

    fn end_of_bare_cell(&self, from: usize) -> usize {
        let rest = &self.text.as_bytes()[from..];
        let ends_at = |&at: &usize| match rest[at..] {
            [b' ', b' ' | b'\t', ..] | [b'\t' | b'\r' | b'\n', ..] => true,
            [byte, ..] => byte == b' ' && self.delimiter == Delimiter::Space,
            [] => true,
        };
        let length = match self.delimiter {
            Delimiter::Char(delimiter) => memchr3(delimiter, b'\r', b'\n', rest),
            Delimiter::FullWidth => (0..rest.len())
                .find(|&at| self.is_line_end(from + at) || self.delimiter_at(from + at).is_some()),
            Delimiter::None => memchr2(b'\r', b'\n', rest),
            Delimiter::Space | Delimiter::Aligned => (0..rest.len()).find(ends_at),
        };
        from + length.unwrap_or(rest.len())
    }

    /// Finds the quote that closes the one at `open` and ends the cell.
    fn close(&self, open: usize) -> Option<Quote> {
        let reach = self.text.len().min(open + LONGEST_QUOTED_CELL);
        let mut at = open + 1;
        while let Some(offset) = memchr(b'"', &self.text.as_bytes()[at.min(reach)..reach]) {
            let close = at + offset;
            if self.byte(close + 1) == Some(b'"') {
                at = close + 2;
                continue;
            }
            let next = self.skip_padding(close + 1);
            let ends_cell = match (self.byte(next), self.delimiter) {
                (None, _) if !self.ended => return None,
                (None | Some(b'\r' | b'\n'), _) => true,
                (_, Delimiter::Space | Delimiter::Aligned) => next > close + 1,
                _ => self.delimiter_at(next).is_some(),
            };
            let is_closed = ends_cell && !self.are_ditto_marks(open, close)?;
            return Some(if is_closed { Quote::ClosedAt(close) } else { Quote::Stray });
        }
        (self.ended || reach < self.text.len()).then_some(Quote::Stray)
    }

    /// Whether the first quote is a cell by itself, and each line up to the second is then a row.
    fn are_ditto_marks(&self, open: usize, close: usize) -> Option<bool> {
        let next = self.skip_padding(open + 1);
        let is_lone = match self.delimiter {
            Delimiter::Char(_) | Delimiter::FullWidth => self.delimiter_at(next).is_some(),
            _ => next > open + 1,
        };
        if !(is_lone || self.is_line_end(next)) || open > LONGEST_DITTO_LINE {
            return Some(false);
        }
        let rest = &self.text.as_bytes()[close..];
        let rest = &rest[..rest.len().min(LONGEST_DITTO_LINE)];
        let end = match memchr2(b'\r', b'\n', rest) {
            Some(length) => close + length,
            None if rest.len() == LONGEST_DITTO_LINE => return Some(false),
            None => self.ended.then_some(self.text.len())?,
        };
        let cells = |line: &str| match self.delimiter {
            Delimiter::Char(delimiter) => memchr_iter(delimiter, line.as_bytes()).count() + 1,
            Delimiter::FullWidth => line.split([',', '，']).count(),
            Delimiter::None => 1,
            _ => line.split_whitespace().count(),
        };
        let mut lines = self.text[..end].split(['\r', '\n']).filter(|line| !line.is_empty());
        let is_one_line = !self.text[open..close].contains(['\r', '\n']);
        let width = if self.width > 0 || is_one_line { self.width } else { cells(lines.next()?) };
        // Its other quotes may hold delimiters.
        let is_row = |line: &str| {
            let mut record = Record::default();
            cells(line) == width
                || !is_one_line
                    && split(line, true, self.delimiter, 1, &mut record).is_some()
                    && record.len() == width
        };
        Some(width > 1 && lines.all(is_row))
    }
}
