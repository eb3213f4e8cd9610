//! Unpacks gzip and zip files, up to a limit.

use std::io::{self, BufReader, Read, Seek, Write};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::workbook::{Flavour, Package};
use super::{Input, damaged};
use crate::Problem;
use crate::limits::MAX_UNPACKED_BYTES;

const ZIP: &str = "a workbook or zip file";

pub enum Packed {
    Workbook(Flavour, Package),
    /// The only file in the archive.
    File(Input),
}

pub fn open_gzip(file: &mut Input) -> Result<Input, Problem> {
    // A trial run refuses a file past the limit before it fills the disk.
    copy("gzip", MultiGzDecoder::new(&mut *file), &mut io::sink(), MAX_UNPACKED_BYTES)?;
    file.rewind()?;
    unpack("gzip", MultiGzDecoder::new(file))
}

/// Unpacks to a temporary file, or to memory where there are no files.
fn unpack(format: &'static str, packed: impl Read) -> Result<Input, Problem> {
    let mut file = cfg_select! {
        target_family = "wasm" => io::Cursor::new(Vec::new()),
        _ => tempfile::tempfile()?,
    };
    copy(format, packed, &mut file, MAX_UNPACKED_BYTES)?;
    Ok(Box::new(file))
}

fn copy(
    format: &'static str,
    packed: impl Read,
    out: &mut impl Write,
    limit: u64,
) -> Result<u64, Problem> {
    match io::copy(&mut BufReader::with_capacity(1 << 18, packed.take(limit + 1)), out) {
        Ok(size) if size <= limit => Ok(size),
        Ok(_) => Err(Problem::UnpacksTooLarge),
        Err(error) if error.raw_os_error().is_some() => Err(error.into()),
        Err(error) => Err(damaged(format, error)),
    }
}

pub fn open_zip(file: &mut Input) -> Result<Packed, Problem> {
    let broken = |error| damaged(ZIP, error);
    let mut zip = ZipArchive::new(BufReader::new(file)).map_err(broken)?;
    if zip.decompressed_size().is_some_and(|size| size > MAX_UNPACKED_BYTES.into()) {
        return Err(Problem::UnpacksTooLarge);
    }
    let (mut flavour, mut files, mut room) = (None, Vec::new(), MAX_UNPACKED_BYTES);
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(broken)?;
        match &*String::from_utf8_lossy(entry.name_raw()) {
            "xl/workbook.bin" => flavour = Some(Flavour::Xlsb),
            "content.xml" => flavour = Some(Flavour::Ods),
            name if name.starts_with("xl/") => flavour = flavour.or(Some(Flavour::Xlsx)),
            name if entry.is_file() && !name.starts_with("__MACOSX/") => files.push(index),
            _ => {}
        }
        // The sizes that an archive declares may be false.
        room -= copy(ZIP, entry, &mut io::sink(), room)?;
    }
    match (flavour, &files[..]) {
        (Some(flavour), _) => Ok(Packed::Workbook(flavour, Package::of(&mut zip, flavour)?)),
        (None, &[only]) => unpack(ZIP, zip.by_index(only).map_err(broken)?).map(Packed::File),
        _ => Err(Problem::NotATable("an archive of several files")),
    }
}
