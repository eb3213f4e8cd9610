//! Opens a file of any format as records. The format is told by content, never by name.

mod archive;
mod dialect;
mod parquet;
mod split;
mod text;
mod workbook;

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Once;

use self::archive::Packed;
use self::workbook::Flavour;
use crate::record::Records;
use crate::{Delimiter, Problem, ReadOptions};

pub struct Source {
    pub records: Box<dyn Records + Send>,
    /// The columns' names, in a format that stores them apart from the rows.
    pub names: Option<Vec<String>>,
    pub delimiter: Option<Delimiter>,
}

pub fn open(path: &Path, options: &ReadOptions) -> Result<Source, Problem> {
    let mut file = rereadable(path)?;
    if magic(&mut file)?.starts_with(b"\x1f\x8b") {
        file = archive::open_gzip(&file)?;
    }
    if magic(&mut file)?.starts_with(b"PK\x03\x04") {
        match archive::open_zip(&file)? {
            Packed::Workbook(flavour) => return workbook::open(file, flavour, options),
            Packed::File(only) => file = only,
        }
    }
    match &magic(&mut file)?[..] {
        b"\xd0\xcf\x11\xe0\xa1" => workbook::open(file, Flavour::Xls, options),
        _ if options.sheet.is_some() => Err(Problem::NoSheets),
        // Text may start with a column named PAR1, but not with a control character after it.
        [b'P', b'A', b'R', b'1', 0x15 | 0x19 | 0x26] => parquet::open(file),
        b"%PDF-" => Err(Problem::NotATable("a PDF document")),
        _ => text::open(file, path, options),
    }
}

/// Opens a file, or copies a pipe to one, since a table is read more than once.
fn rereadable(path: &Path) -> Result<File, Problem> {
    let spool = |pipe: &mut dyn Read| {
        let mut copy = tempfile::tempfile()?;
        io::copy(pipe, &mut copy)?;
        Ok(copy)
    };
    if path == "-" {
        return spool(&mut io::stdin());
    }
    match File::open(path) {
        _ if path.is_dir() => Err(Problem::Folder),
        Ok(file) if file.metadata()?.is_file() => Ok(file),
        Ok(mut pipe) => spool(&mut pipe),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(Problem::NotFound),
        Err(error) => Err(error.into()),
    }
}

fn magic(file: &mut File) -> io::Result<Vec<u8>> {
    let mut first = Vec::new();
    file.rewind()?;
    file.take(5).read_to_end(&mut first)?;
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
