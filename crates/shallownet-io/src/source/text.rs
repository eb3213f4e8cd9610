//! A text file, decoded and split as it streams by.

use std::io::{self, Read, Seek};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8};

use shallownet::{Message, Setting, message};

use super::arff::{Arff, is_arff};
use super::{Input, Source, dialect, foreign, pictures, split::split};
use crate::limits::{MAX_ART_BYTES, MAX_COLUMNS, MAX_LINE_BYTES};
use crate::record::{Record, Records};
use crate::wording::Listed;
use crate::{Delimiter, Problem, ReadOptions};

const BLOCK_BYTES: usize = 1 << 16;

pub struct Text {
    pub delimiter: Delimiter,
    file: Input,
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
    delimiter_note: Option<Message>,
    /// How many cells the last record with several had.
    width: usize,
    /// The records that took several lines.
    joined: Listed,
}

pub fn open(mut file: Input, path: &Path, options: &ReadOptions) -> Result<Source, Problem> {
    let encoding = match options.encoding {
        Some(given) => given.0,
        None => {
            let trained = options.trained.encoding.as_ref().map(String::as_bytes);
            let guess = guess_encoding(&mut file)?;
            trained
                .and_then(Encoding::for_label_no_replacement)
                .filter(|_| guess != UTF_8)
                .unwrap_or(guess)
        }
    };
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
        width: 0,
        joined: Listed::default(),
    };
    text.rewind()?;
    text.refill()?;
    let used = text.decoder.encoding();
    let encoding = (used.output_encoding() != UTF_8).then(|| used.name());
    if is_arff(&text.decoded) {
        if options.transpose == Some(true) {
            return Err(Problem::NoTranspose("ARFF"));
        }
        let (rows, fields) = Arff::open(text)?;
        return Ok(Source { encoding, ..Source::declared(rows, fields) });
    }
    let is_table =
        options.delimiter.is_some() || options.header.is_some() || options.transpose == Some(true);
    if let Some(art) = pictures::Art::of(&text.decoded, options).filter(|_| !is_table) {
        while !text.ended {
            text.refill()?;
            if text.decoded.len() > MAX_ART_BYTES {
                return Err(Problem::TooMuchArt);
            }
        }
        return Ok(Source { encoding, ..art.open(&text.decoded, text.notes(), options)? });
    }
    foreign::check_text(&text.decoded, text.ended, options.delimiter)?;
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
    let semicolons = text.delimiter == Delimiter::Char(b';');
    Ok(Source { is_text: true, semicolons, encoding, ..Source::of_lines(text) })
}

fn guess_encoding(file: &mut Input) -> io::Result<&'static Encoding> {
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
    // With no hint, a Western table's few accents and its µ or ² are often taken for other letters.
    Ok(detector.guess(Some(b"fr"), Utf8Detection::Allow))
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
        self.ended = (&mut self.file).take(wanted as u64).read_to_end(&mut self.bytes)? < wanted;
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
        (self.width, self.joined) = Default::default();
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
            match split(waiting, self.ended, self.delimiter, self.width, record) {
                _ if record.len() > MAX_COLUMNS => return Err(Problem::TooManyColumns { line }),
                Some(taken) if taken.bytes <= MAX_LINE_BYTES => {
                    record.line = line;
                    self.used += taken.bytes;
                    self.next_line += taken.lines;
                    self.width = if record.len() > 1 { record.len() } else { self.width };
                    if taken.lines > 1 {
                        self.joined.add(|| format!("{line} to {}", self.next_line - 1));
                    }
                    return Ok(true);
                }
                None if waiting.len() <= MAX_LINE_BYTES => self.refill()?,
                _ => return Err(Problem::LineTooLong { line }),
            }
        }
    }

    fn notes(&self) -> Vec<Message> {
        let (used, name) = (self.decoder.encoding(), self.decoder.encoding().name());
        let encoding_note = if self.malformed {
            Some(message!(
                "some bytes are not valid {name} and read as \"�\"; pass {}",
                Setting::Encoding
            ))
        } else {
            let guessed = self.encoding_guessed && used == self.encoding && used != UTF_8;
            guessed
                .then(|| message!("read the text as {name}; {} overrides this", Setting::Encoding))
        };
        let joined = self.joined.note(|lines| {
            message!("read lines {lines} as one row, since a cell in quotes (\") runs over them")
        });
        [encoding_note, self.delimiter_note.clone(), joined].into_iter().flatten().collect()
    }
}
