//! Where a model is saved, such that nothing of the user's is lost.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use shallownet::{Destination, FileError, Memory, Model, Stop};

/// `out`, or else `STEM.model.json` in the current folder, where STEM is that of the first input.
pub fn destination(out: Option<&Path>, inputs: &[&Path]) -> Result<Destination> {
    checked(out, inputs, "model", |path| Model::load(path).err())
}

/// As [`destination`], with `STEM.memory.json`, so that it does not replace the table's model.
pub fn for_memory(out: Option<&Path>, inputs: &[&Path]) -> Result<Destination> {
    checked(out, inputs, "memory", |path| Memory::load(path).err())
}

fn checked(
    out: Option<&Path>,
    inputs: &[&Path],
    kind: &str,
    fault: fn(&Path) -> Option<FileError>,
) -> Result<Destination> {
    let path = out.map_or_else(|| default_name(inputs.first().copied(), kind), Path::to_owned);
    let destination = Destination::new(&path, inputs)?;
    if destination.is_stdout() {
        bail!(
            "the summary goes to standard output, so the {kind} cannot; give --out the name of a file"
        );
    }
    if out.is_none()
        && matches!(
            fault(&path),
            Some(FileError::NotAModel | FileError::NotAMemory | FileError::TooLarge)
        )
    {
        bail!(
            "{} is in the way and is not a {kind}; move it, or choose another name with --out",
            path.display()
        );
    }
    Ok(destination)
}

fn default_name(table: Option<&Path>, kind: &str) -> PathBuf {
    let table = table.filter(|&table| table != "-").unwrap_or(Path::new("shallownet"));
    let unpacked = if table.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz")) {
        table.with_extension("")
    } else {
        table.to_owned()
    };
    let mut name =
        unpacked.file_stem().map_or_else(|| OsString::from("shallownet"), OsString::from);
    name.push(format!(".{kind}.json"));
    name.into()
}

/// A name beside `finished` that replaces nothing but another interrupted model.
pub fn for_interrupted(finished: &Destination, inputs: &[&Path]) -> Result<Destination> {
    if finished.path().metadata().is_ok_and(|file| !file.is_file()) {
        return Ok(finished.clone());
    }
    let name = finished.path().file_name().unwrap_or_default().to_string_lossy();
    let stem = name.trim_end_matches(".json").trim_end_matches(".model");
    let mut attempt = 1;
    loop {
        let number = if attempt == 1 { String::new() } else { format!("-{attempt}") };
        let path = finished.path().with_file_name(format!("{stem}.interrupted{number}.model.json"));
        if !path.exists()
            || Model::load(&path).is_ok_and(|model| model.origin().stop == Some(Stop::Interrupted))
        {
            return Ok(Destination::new(path, inputs)?);
        }
        attempt += 1;
    }
}
