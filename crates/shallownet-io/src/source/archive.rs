//! Unpacks gzip and zip files, up to a limit.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};

use flate2::read::MultiGzDecoder;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::damaged;
use super::workbook::{Flavour, check_span};
use crate::Problem;
use crate::limits::MAX_UNPACKED_BYTES;

const ZIP: &str = "a workbook or zip file";

pub enum Packed {
    Workbook(Flavour),
    /// The only file in the archive.
    File(File),
}

pub fn open_gzip(mut file: &File) -> Result<File, Problem> {
    // A trial run refuses a file past the limit before it fills the disk.
    copy("gzip", MultiGzDecoder::new(file), &mut io::sink(), MAX_UNPACKED_BYTES)?;
    file.rewind()?;
    unpack("gzip", MultiGzDecoder::new(file))
}

/// Unpacks to a temporary file.
fn unpack(format: &'static str, packed: impl Read) -> Result<File, Problem> {
    let mut file = tempfile::tempfile()?;
    copy(format, packed, &mut file, MAX_UNPACKED_BYTES)?;
    Ok(file)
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

pub fn open_zip(file: &File) -> Result<Packed, Problem> {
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
    if flavour == Some(Flavour::Ods) {
        check_ods_spans(zip.by_name("content.xml").map_err(broken)?)?;
    }
    match (flavour, &files[..]) {
        (Some(flavour), _) => Ok(Packed::Workbook(flavour)),
        (None, &[only]) => unpack(ZIP, zip.by_index(only).map_err(broken)?).map(Packed::File),
        _ => Err(Problem::NotATable("an archive of several files")),
    }
}

/// A few bytes of an .ods file can repeat a cell a billion times, and the library lays out every
/// sheet as soon as it opens one. So the sheets are measured first, as if stacked.
fn check_ods_spans(content: impl Read) -> Result<(), Problem> {
    let attribute = |tag: &BytesStart, name: &str| {
        let found = tag.try_get_attribute(name).ok().flatten();
        found.map(|found| found.value.parse::<u32>().map_or(1, u64::from))
    };
    let (mut xml, mut buffer) =
        (quick_xml::Reader::from_reader(BufReader::new(content)), Vec::new());
    let (mut row, mut column, mut rows, mut columns) = (0, 0, 0, 0);
    loop {
        buffer.clear();
        let tag = match xml.read_event_into(&mut buffer).map_err(|error| damaged(ZIP, error))? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return Ok(()),
            _ => continue,
        };
        match tag.name().as_ref() {
            "table:table" => row = rows,
            "table:table-row" => {
                row += attribute(&tag, "table:number-rows-repeated").unwrap_or(1);
                column = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                column += attribute(&tag, "table:number-columns-repeated").unwrap_or(1);
                let holds = |name: &str| name.starts_with("office:") || name == "table:formula";
                if tag.attributes().flatten().any(|found| holds(found.key.as_ref())) {
                    (rows, columns) = (row, columns.max(column));
                    check_span(rows, columns)?;
                }
            }
            _ => {}
        }
    }
}
