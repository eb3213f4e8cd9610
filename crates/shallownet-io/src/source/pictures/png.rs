//! PNG files, alone or in a folder.

use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use png::{Decoder, Transformations};
use shallownet::message;
use shallownet::wording::printable;

use super::{FULL, Pictures, within};
use crate::source::{Input, Source, damaged};
use crate::wording::{Listed, quote};
use crate::{Files, Problem, ReadOptions};

pub fn open_png(file: Input, path: &Path, options: &ReadOptions) -> Result<Source, Problem> {
    let mut pictures = Pictures::default();
    pictures.decode(file, "it")?;
    pictures.labels.push(if path == "-" { String::new() } else { unnumbered(&stem(path)).into() });
    pictures.into_source(options)
}

/// Each picture's label is the name of its own folder within this one, or else of its file.
pub fn open_folder(folder: &Path, options: &ReadOptions) -> Result<Source, Problem> {
    let (mut files, mut skipped) = (Vec::new(), Listed::default());
    let store = &options.files;
    for entry in entries(store, folder)? {
        let class = store.is_folder(&entry).then(|| name(&entry));
        for path in if class.is_some() { entries(store, &entry)? } else { vec![entry] } {
            let file = class.iter().cloned().chain([name(&path)]).collect::<Vec<_>>().join("/");
            if store.is_file(&path)
                && path.extension().is_some_and(|own| own.eq_ignore_ascii_case("png"))
            {
                files.push((path, file, class.clone()));
            } else {
                skipped.add(|| quote(&file));
            }
        }
    }
    let (first, ..) = files.first().ok_or(Problem::Folder)?;
    // There is nothing to learn from `pattern1` and `pattern2` as two of a kind.
    let is_alike = |path: &Path| unnumbered(&stem(path)) == unnumbered(&stem(first));
    let keeps_numbers = options.known.is_empty() && files.iter().all(|(path, ..)| is_alike(path));

    let mut pictures = Pictures::default();
    for (path, file, class) in files {
        let (called, stem) = (printable(&file), stem(&path));
        let decoded = store.open(&path).and_then(|own| pictures.decode(own, &called));
        decoded.map_err(|problem| within(&called, problem))?;
        let own = if keeps_numbers { &stem } else { unnumbered(&stem) };
        pictures.labels.push(class.unwrap_or_else(|| own.to_owned()));
        pictures.files.push(file);
    }
    pictures.notes.extend(skipped.note(|list| message!("skipped what is not a PNG file: {list}")));
    pictures.into_source(options)
}

/// What a folder shows, in order of name and then of number, so that `A2` is before `A10`.
fn entries(store: &Files, folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = store.entries(folder)?;
    paths.retain(|path| !name(path).starts_with('.'));
    paths.sort_by_cached_key(|path| {
        let stem = stem(path);
        let words = stem.trim_end_matches(|own: char| own.is_ascii_digit());
        (words.to_owned(), stem[words.len()..].parse::<u64>().ok(), path.clone())
    });
    Ok(paths)
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// `A` of `A_01`, `A1` or `A (2)`, and `7` of `7-3` or `7`.
fn unnumbered(stem: &str) -> &str {
    let open = stem.strip_suffix(')').unwrap_or(stem);
    let words = open.trim_end_matches(|own: char| own.is_ascii_digit());
    let label = words.trim_end_matches(['_', '-', ' ', '.', '(']);
    if label.is_empty() || words == open { stem } else { label }
}

impl Pictures {
    fn decode(&mut self, file: impl Read + Seek, name: &str) -> Result<(), Problem> {
        let fault = |error| damaged("PNG", error);
        let mut decoder = Decoder::new(BufReader::new(file));
        decoder.set_transformations(Transformations::normalize_to_color8());
        let (width, height) = decoder.read_header_info().map_err(fault)?.size();
        self.admit(name, height as usize, width as usize)?;
        let mut reader = decoder.read_info().map_err(fault)?;
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut bytes).map_err(fault)?;
        if (frame.width, frame.height) != (width, height) {
            return Err(damaged("PNG", "its first frame does not fill it"));
        }
        self.pixels.extend(bytes.chunks_exact(frame.color_type.samples()).map(ink));
        Ok(())
    }
}

/// How dark a pixel is on white paper. Colours are weighed as in ITU-R BT.601.
fn ink(samples: &[u8]) -> u16 {
    let share = |at: usize| f64::from(samples[at]) / 255.0;
    let light = match samples.len() {
        ..=2 => share(0),
        _ => 0.299 * share(0) + 0.587 * share(1) + 0.114 * share(2),
    };
    let opacity = if samples.len().is_multiple_of(2) { share(samples.len() - 1) } else { 1.0 };
    ((1.0 - light) * opacity * f64::from(FULL)).round() as u16
}
