//! A text file, decoded and split as it streams by.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8};

use super::{Source, dialect, split::split};
use crate::limits::{MAX_COLUMNS, MAX_LINE_BYTES};
use crate::record::{Record, Records};
use crate::{Delimiter, Problem, ReadOptions};

const BLOCK_BYTES: usize = 1 << 16;

pub struct Text {
    pub delimiter: Delimiter,
    file: File,
    encoding: &'static Encoding,
    encoding_guessed: bool,
    decoder: Decoder,
    bytes: Vec<u8>,
    decoded: String,
    /// How much of `decoded` has been split.
    used: usize,
    ended: bool,
    next_line: usize,
    /// Whether the first line is Excel's `sep=`.
    has_sep_line: bool,
    malformed: bool,
    delimiter_note: Option<String>,
}

pub fn open(file: File, path: &Path, options: &ReadOptions) -> Result<Source, Problem> {
    let encoding = options.encoding.map_or_else(|| guess_encoding(&file), |given| Ok(given.0))?;
    let mut text = Text {
        delimiter: Delimiter::None,
        file,
        encoding,
        encoding_guessed: options.encoding.is_none(),
        decoder: encoding.new_decoder(),
        bytes: Vec::new(),
        decoded: String::new(),
        used: 0,
        ended: false,
        next_line: 1,
        has_sep_line: false,
        malformed: false,
        delimiter_note: None,
    };
    text.rewind()?;
    text.refill()?;
    check_is_table(&text.decoded)?;
    let declared = sep_line(&text.decoded);
    text.has_sep_line = declared.is_some();
    text.delimiter = match options.delimiter.or(declared) {
        Some(delimiter) => delimiter,
        None => {
            let guess = dialect::guess(&mut text, options)?;
            text.delimiter_note = dialect::note(guess, path);
            guess
        }
    };
    Ok(Source { delimiter: Some(text.delimiter), records: Box::new(text), names: None })
}

fn guess_encoding(mut file: &File) -> io::Result<&'static Encoding> {
    /// The detector skips ASCII quickly, but is slow from the first other byte on.
    const ENOUGH_BYTES: usize = 1 << 18;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let (mut block, mut weighed) = (vec![0; BLOCK_BYTES], 0);
    while weighed < ENOUGH_BYTES {
        let length = file.read(&mut block)?;
        if detector.feed(&block[..length], length == 0) {
            weighed += length;
        }
        if length == 0 {
            break;
        }
    }
    Ok(detector.guess(Some(b"fr"), Utf8Detection::Allow))
}

fn check_is_table(start: &str) -> Result<(), Problem> {
    let controls = start.bytes().filter(|byte| matches!(byte, 0..=8 | 14..=25)).count();
    if controls > 1 && controls * 25 > start.len() {
        return Err(Problem::Binary);
    }
    let opening: String = start.chars().filter(|c| !c.is_whitespace()).take(10).collect();
    let opens = |marks: &[&str]| marks.iter().any(|mark| opening.to_lowercase().starts_with(mark));
    if opens(&["{\"", "[{", "[["]) {
        Err(Problem::NotATable("JSON"))
    } else if opens(&["<!doctype", "<html", "<table", "<?xml"]) {
        Err(Problem::NotATable("a web page or XML"))
    } else {
        Ok(())
    }
}

fn sep_line(start: &str) -> Option<Delimiter> {
    let line = start.split(['\r', '\n']).next()?.trim_matches('"');
    let (key, rest) = line.split_at_checked(4)?;
    rest.get(..1)?.parse().ok().filter(|_| key.eq_ignore_ascii_case("sep="))
}

impl Text {
    /// Decodes another block, or as much again as is waiting, so a long line takes linear time.
    fn refill(&mut self) -> io::Result<()> {
        self.decoded.drain(..self.used);
        self.used = 0;
        self.bytes.clear();
        let wanted = self.decoded.len().max(BLOCK_BYTES);
        self.ended = (&self.file).take(wanted as u64).read_to_end(&mut self.bytes)? < wanted;
        self.decoded.reserve(self.decoder.max_utf8_buffer_length(self.bytes.len()).unwrap_or(0));
        let (_, _, malformed) =
            self.decoder.decode_to_string(&self.bytes, &mut self.decoded, self.ended);
        self.malformed |= malformed;
        Ok(())
    }
}

impl Records for Text {
    fn rewind(&mut self) -> Result<(), Problem> {
        self.file.rewind()?;
        self.decoder = self.encoding.new_decoder();
        self.decoded.clear();
        (self.used, self.ended, self.next_line) = (0, false, 1);
        if self.has_sep_line {
            self.next(&mut Record::default())?;
        }
        Ok(())
    }

    fn next(&mut self, record: &mut Record) -> Result<bool, Problem> {
        let line = self.next_line;
        loop {
            let waiting = &self.decoded[self.used..];
            if waiting.is_empty() && self.ended {
                return Ok(false);
            }
            match split(waiting, self.ended, self.delimiter, record) {
                _ if record.len() > MAX_COLUMNS => return Err(Problem::TooManyColumns { line }),
                Some(taken) if taken.bytes <= MAX_LINE_BYTES => {
                    record.line = line;
                    self.used += taken.bytes;
                    self.next_line += taken.lines;
                    return Ok(true);
                }
                None if waiting.len() <= MAX_LINE_BYTES => self.refill()?,
                _ => return Err(Problem::LineTooLong { line }),
            }
        }
    }

    fn notes(&self) -> Vec<String> {
        let (used, name) = (self.decoder.encoding(), self.decoder.encoding().name());
        let encoding_note = if self.malformed {
            Some(format!("some bytes are not valid {name} and read as \"�\"; pass --encoding"))
        } else {
            let guessed = self.encoding_guessed && used == self.encoding && used != UTF_8;
            guessed.then(|| format!("read the text as {name}; --encoding overrides this"))
        };
        encoding_note.into_iter().chain(self.delimiter_note.clone()).collect()
    }
}
