//! Opens a file of any format as records. The format is told by content, never by name.

mod archive;
mod arff;
mod dialect;
mod foreign;
pub(crate) mod mat;
mod parquet;
mod pictures;
mod split;
mod text;
mod transposed;
mod workbook;

use std::cell::Cell;
use std::io::{self, Read, Seek};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Once;

pub use self::pictures::LABEL;

use self::archive::Packed;
use self::transposed::Transposed;
use self::workbook::{Flavour, Package};
use crate::record::Records;
use crate::{Problem, ReadOptions};

/// A table's bytes, which are read more than once.
pub type Input = Box<dyn ReadSeek>;

pub trait ReadSeek: Read + Seek + Send {}

impl<T: Read + Seek + Send> ReadSeek for T {}

pub struct Source {
    pub records: Box<dyn Records + Send>,
    /// The columns, in a format that declares them apart from the rows.
    pub fields: Option<Vec<Field>>,
    /// Whether the records are lines of text, which may lack cells.
    pub is_text: bool,
    /// Whether each record is a picture, and so no total of the others.
    pub are_pictures: bool,
    pub semicolons: bool,
    /// Of text that is not Unicode.
    pub encoding: Option<&'static str>,
}

/// What a header or a format says of a column.
#[derive(Clone, Default)]
pub struct Field {
    pub name: String,
    /// Whether the name is the file's own.
    pub named: bool,
    pub role: Role,
    /// For a column of categories, those that are listed.
    pub labels: Option<Vec<String>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Any,
    Target,
    /// It labels the rows, as a frame's index does.
    Index,
}

impl Field {
    pub fn named(name: String) -> Self {
        Self { named: !name.is_empty(), name, ..Self::default() }
    }
}

impl Source {
    fn of_lines(records: impl Records + Send + 'static) -> Self {
        let records = Box::new(records);
        Self {
            records,
            fields: None,
            is_text: false,
            are_pictures: false,
            semicolons: false,
            encoding: None,
        }
    }

    fn declared(records: impl Records + Send + 'static, fields: Vec<Field>) -> Self {
        Self { fields: Some(fields), ..Self::of_lines(records) }
    }

    /// With a record for each column, if the user says so and the format leaves it open.
    pub fn turned(mut self, transpose: Option<bool>) -> Result<Self, Problem> {
        if transpose == Some(true) && self.fields.is_none() {
            self.records = Box::new(Transposed::new(&mut *self.records)?);
        }
        Ok(self)
    }
}

/// What a path names.
pub enum Place {
    File(Input),
    Folder,
}

pub fn open(place: Place, path: &Path, options: &ReadOptions) -> Result<Source, Problem> {
    let Place::File(mut file) = place else { return pictures::open_folder(path, options) };
    let mut workbook = None;
    if magic(&mut file)?.starts_with(b"\x1f\x8b") {
        file = archive::open_gzip(&mut file)?;
    }
    if magic(&mut file)?.starts_with(b"PK\x03\x04") {
        match archive::open_zip(&mut file)? {
            Packed::Workbook(flavour, package) => workbook = Some((flavour, package)),
            Packed::File(only) => file = only,
        }
    }
    let start = magic(&mut file)?;
    if start.starts_with(b"\xd0\xcf\x11\xe0\xa1") {
        workbook = Some((Flavour::Xls, Package::default()));
    }
    let is_mat = workbook.is_none() && mat::is_mat(&start)?;
    match (workbook, &start[..]) {
        (None, _) if options.sheet.is_some() => Err(Problem::NoSheets),
        _ if is_mat => mat::open(file, options),
        _ if !options.variables.is_empty() => Err(Problem::NoVariables),
        (Some((flavour, package)), _) => workbook::open(file, flavour, &package, options),
        (_, [0x89, b'P', b'N', b'G', ..]) => pictures::open_png(file, path, options),
        // Text may start with a column named PAR1, but not with a control character after it.
        (_, [b'P', b'A', b'R', b'1', 0x15 | 0x19 | 0x26, ..]) => parquet::open(file, options),
        _ => foreign::check_bytes(&start).and_then(|()| text::open(file, path, options)),
    }
}

fn magic(file: &mut Input) -> io::Result<Vec<u8>> {
    let mut first = Vec::new();
    file.rewind()?;
    file.take(128).read_to_end(&mut first)?;
    file.rewind()?;
    Ok(first)
}

fn damaged(format: &'static str, cause: impl ToString) -> Problem {
    Problem::Damaged { format, cause: cause.to_string() }
}

/// Runs another library's parser, which may panic on a damaged file. That becomes an error, and
/// is kept from the panic hook, which would print it. Every other panic still reaches the hook.
fn guarded<T>(
    format: &'static str,
    parse: impl FnOnce() -> Result<T, Problem>,
) -> Result<T, Problem> {
    thread_local!(static GUARDING: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !GUARDING.get() {
                earlier(info)
            }
        }));
    });
    GUARDING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(parse));
    GUARDING.set(false);
    outcome.unwrap_or_else(|_| Err(damaged(format, "it is damaged")))
}
