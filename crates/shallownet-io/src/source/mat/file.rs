//! The variables in a MAT-file of version 5 to 7.
//!
//! The crates for this format print or panic on what they do not know, and unpack without limit.

use std::io::Read;

use flate2::read::ZlibDecoder;
use shallownet::toolbox::{Value, network_in};

use crate::Problem;
use crate::limits::MAX_UNPACKED_BYTES;
use crate::source::damaged;

const HEADER_BYTES: usize = 128;
const INT32: u32 = 5;
const MATRIX: u32 = 14;
const COMPRESSED: u32 = 15;
const UTF8: u32 = 16;

/// What lies deeper in structs and cells is left unread.
const DEEPEST: usize = 32;

/// Whether the start of a file is that of a MAT-file. Version 7.3 is refused.
pub fn is_mat(start: &[u8]) -> Result<bool, Problem> {
    match start.get(HEADER_BYTES - 4..HEADER_BYTES) {
        Some(b"\0\x02IM" | b"\x02\0MI") => Err(Problem::OtherFormat {
            format: "a MAT-file of version 7.3",
            cure: "save the variables again with save -v7",
        }),
        version => Ok(matches!(version, Some(b"\0\x01IM" | b"\x01\0MI"))),
    }
}

/// Each variable's name and value.
pub fn variables(file: impl Read) -> Result<Vec<(String, Value)>, Problem> {
    let mut parser = Parser { is_big_endian: false, room: MAX_UNPACKED_BYTES, values: 0 };
    let bytes = parser.load(file)?;
    let (header, mut rest) = bytes.split_at_checked(HEADER_BYTES).ok_or_else(broken)?;
    parser.is_big_endian = header.ends_with(b"MI");
    let mut variables = Vec::new();
    while !rest.is_empty() {
        match parser.element(&mut rest)? {
            (COMPRESSED, packed) => {
                let unpacked = parser.load(ZlibDecoder::new(packed))?;
                let (_, array) = parser.element(&mut &unpacked[..])?;
                variables.push(parser.array(array, 0)?);
            }
            (MATRIX, array) => variables.push(parser.array(array, 0)?),
            _ => return Err(broken()),
        }
    }
    // The insides of objects lie in a variable with no name.
    variables.retain(|(name, _)| !name.is_empty());
    Ok(variables)
}

fn broken() -> Problem {
    damaged("a MAT-file", "it is damaged")
}

struct Parser {
    is_big_endian: bool,
    /// How many more bytes may be unpacked.
    room: u64,
    /// How many numbers have been laid out.
    values: u64,
}

impl Parser {
    fn load(&mut self, from: impl Read) -> Result<Vec<u8>, Problem> {
        let mut bytes = Vec::new();
        from.take(self.room + 1).read_to_end(&mut bytes).map_err(|_| broken())?;
        self.room = self.room.checked_sub(bytes.len() as u64).ok_or(Problem::UnpacksTooLarge)?;
        Ok(bytes)
    }

    fn make_room(&mut self, values: usize) -> Result<(), Problem> {
        self.values = self.values.saturating_add(values as u64);
        if self.values > MAX_UNPACKED_BYTES / 8 { Err(Problem::UnpacksTooLarge) } else { Ok(()) }
    }

    /// Up to eight bytes as an unsigned number.
    fn word(&self, bytes: &[u8]) -> u64 {
        let join = |word, &byte| word << 8 | u64::from(byte);
        if self.is_big_endian {
            bytes.iter().fold(0, join)
        } else {
            bytes.iter().rev().fold(0, join)
        }
    }

    /// Takes an element off the front, and gives its type and its data.
    fn element<'a>(&self, bytes: &mut &'a [u8]) -> Result<(u32, &'a [u8]), Problem> {
        let (tag, rest) = bytes.split_at_checked(8).ok_or_else(broken)?;
        let (kind, size) = (self.word(&tag[..4]) as u32, self.word(&tag[4..]) as usize);
        // Up to four bytes of data may lie in the tag.
        if kind >> 16 != 0 {
            *bytes = rest;
            return Ok((kind & 0xffff, tag[4..].get(..kind as usize >> 16).ok_or_else(broken)?));
        }
        let data = rest.get(..size).ok_or_else(broken)?;
        let padded = if kind == COMPRESSED { size } else { size.next_multiple_of(8) };
        *bytes = rest.get(padded..).unwrap_or_default();
        Ok((kind, data))
    }

    /// Numbers are stored in the smallest type that holds them, whatever their class.
    fn numbers(&mut self, bytes: &mut &[u8]) -> Result<Vec<f64>, Problem> {
        let (kind, data) = self.element(bytes)?;
        let (size, convert): (usize, fn(u64) -> f64) = match kind {
            1 => (1, |word| f64::from(word as i8)),
            2 => (1, |word| word as f64),
            3 => (2, |word| f64::from(word as i16)),
            4 | 17 => (2, |word| word as f64),
            5 => (4, |word| f64::from(word as i32)),
            6 | 18 => (4, |word| word as f64),
            7 => (4, |word| f32::from_bits(word as u32).into()),
            9 => (8, f64::from_bits),
            12 => (8, |word| word as i64 as f64),
            13 => (8, |word| word as f64),
            _ => return Err(broken()),
        };
        self.make_room(data.len() / size)?;
        Ok(data.chunks_exact(size).map(|bytes| convert(self.word(bytes))).collect())
    }

    fn name(&self, bytes: &mut &[u8]) -> Result<String, Problem> {
        Ok(String::from_utf8_lossy(self.element(bytes)?.1).into_owned())
    }

    /// An array's name, if it is a variable, and its value.
    fn array(&mut self, mut bytes: &[u8], depth: usize) -> Result<(String, Value), Problem> {
        const COMPLEX: u32 = 0x800;
        const LOGICAL: u32 = 0x200;
        let (bytes, other) = (&mut bytes, |what: &str| Value::Other(what.into()));
        // Each array takes some memory, however empty it is.
        self.make_room(16)?;
        if bytes.is_empty() {
            return Ok((String::new(), Value::matrix(0, Vec::new())));
        }
        let flags = *self.numbers(bytes)?.first().ok_or_else(broken)? as u32;
        if flags & 0xff == 17 {
            let (name, _, class) = (self.name(bytes)?, self.name(bytes)?, self.name(bytes)?);
            return Ok((name, Value::Other(class)));
        }
        let (shape, name) = (self.numbers(bytes)?, self.name(bytes)?);
        let [height, width] = [0, 1].map(|at| shape.get(at).map_or(0, |&size| size as usize));
        let size = height.saturating_mul(width);
        let value = match flags & 0xff {
            _ if shape.len() != 2 => other("more than two dimensions"),
            _ if flags & COMPLEX != 0 => other("complex"),
            1..=3 if depth >= DEEPEST => other("deeply nested"),
            1 => {
                let items = (0..size).map(|_| self.inner(bytes, depth));
                Value::List { height, items: items.collect::<Result<_, _>>()? }
            }
            2 => self.records(bytes, height, size, depth)?,
            3 if self.name(bytes)? == "network" => {
                let fields = self.records(bytes, height, size, depth)?;
                if network_in(&fields).is_some() { fields } else { other("an object") }
            }
            4 => self.characters(bytes, height)?,
            5 => Value::matrix(height, self.sparse(bytes, height, width, flags & LOGICAL != 0)?),
            // Octave gives a sparse logical matrix the class of a full one.
            9 if flags & LOGICAL != 0 && self.element(&mut &**bytes)?.0 == INT32 => {
                Value::matrix(height, self.sparse(bytes, height, width, true)?)
            }
            6..=15 => Value::matrix(height, self.numbers(bytes)?),
            _ => other("an object"),
        };
        match &value {
            Value::Matrix { numbers, .. } if numbers.len() != size => Err(broken()),
            _ => Ok((name, value)),
        }
    }

    /// Takes a cell or a field off the front.
    fn inner(&mut self, bytes: &mut &[u8], depth: usize) -> Result<Value, Problem> {
        let (_, array) = self.element(bytes)?;
        Ok(self.array(array, depth + 1)?.1)
    }

    /// One struct, or a list of any other `size`.
    fn records(
        &mut self,
        bytes: &mut &[u8],
        height: usize,
        size: usize,
        depth: usize,
    ) -> Result<Value, Problem> {
        let length = self.numbers(bytes)?.first().map_or(1, |&length| length as usize).max(1);
        let (names, mut items) = (self.element(bytes)?.1, Vec::new());
        self.make_room(size.saturating_mul(16 + names.len() / 8))?;
        for _ in 0..size {
            let field = |name: &[u8]| {
                let name = name.split(|&byte| byte == 0).next().unwrap_or_default();
                Ok((String::from_utf8_lossy(name).into_owned(), self.inner(bytes, depth)?))
            };
            items.push(Value::Record(
                names.chunks(length).map(field).collect::<Result<_, Problem>>()?,
            ));
        }
        Ok(items.pop_if(|_| size == 1).unwrap_or(Value::List { height, items }))
    }

    /// A text for each row of characters.
    fn characters(&mut self, bytes: &mut &[u8], rows: usize) -> Result<Value, Problem> {
        let units: Vec<u16> = match self.element(&mut &**bytes)? {
            (UTF8, text) => String::from_utf8_lossy(text).encode_utf16().collect(),
            _ => self.numbers(bytes)?.into_iter().map(|unit| unit as u16).collect(),
        };
        let height = rows.clamp(1, units.len().max(1));
        self.make_room(8 * height)?;
        let text = |row| {
            let own = units.iter().copied().skip(row).step_by(height);
            Value::Text(String::from_utf16_lossy(&Vec::from_iter(own)))
        };
        Ok(if height == 1 {
            text(0)
        } else {
            Value::List { height, items: (0..height).map(text).collect() }
        })
    }

    fn sparse(
        &mut self,
        bytes: &mut &[u8],
        rows: usize,
        columns: usize,
        is_logical: bool,
    ) -> Result<Vec<f64>, Problem> {
        let (places, starts) = (self.numbers(bytes)?, self.numbers(bytes)?);
        // The values of a logical matrix may claim a type that they do not have.
        let values = if is_logical { vec![1.0; places.len()] } else { self.numbers(bytes)? };
        self.make_room(rows.saturating_mul(columns))?;
        let mut dense = vec![0.0; rows * columns];
        if !starts.is_sorted() {
            return Err(broken());
        }
        for (column, ends) in dense.chunks_mut(rows.max(1)).zip(starts.windows(2)) {
            for at in ends[0] as usize..ends[1] as usize {
                let (&row, &value) = places.get(at).zip(values.get(at)).ok_or_else(broken)?;
                *column.get_mut(row as usize).ok_or_else(broken)? = value;
            }
        }
        Ok(dense)
    }
}
