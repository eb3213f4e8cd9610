//! Pictures as the rows of a table: a column for each pixel, from 0 for paper to 1 for ink.

mod art;
mod png;

pub use self::art::Art;
pub use self::png::{open_folder, open_png};

use std::collections::BTreeSet;

use shallownet::table::Raster;
use shallownet::wording::number;
use shallownet::{Message, message};

use super::{Field, Role, Source};
use crate::cell::tidy;
use crate::limits::MAX_SHEET_CELLS;
use crate::record::{Record, Records};
use crate::{Problem, ReadOptions};

/// The column of the pictures' labels.
pub const LABEL: &str = "label";

/// A pixel's ink is counted in this many parts, which keeps all 256 greys apart.
const FULL: u16 = 1000;
const UNKNOWN: u16 = u16::MAX;

#[derive(Default)]
struct Pictures {
    /// The size of the first, and what to call that one.
    first: Option<(Raster, String)>,
    pixels: Vec<u16>,
    labels: Vec<String>,
    /// Empty unless they came from a folder.
    files: Vec<String>,
    /// The numbers for paper and for ink.
    ends: [f64; 2],
    has_labels: bool,
    next: usize,
    notes: Vec<Message>,
}

impl Pictures {
    /// Checks the size of one more picture, before any memory is taken for it.
    fn admit(&mut self, name: &str, height: usize, width: usize) -> Result<(), Problem> {
        let raster = Raster::new(height, width).ok_or(Problem::PictureSize { height, width })?;
        let (first, other) = self.first.get_or_insert_with(|| (raster.clone(), name.to_owned()));
        if !first.is_size_of(&raster) {
            let (found, expected) = (raster.to_string(), first.to_string());
            return Err(Problem::UnequalPictures { found, expected, other: other.clone() });
        }
        match (self.pixels.len() + raster.pixels()) as u64 {
            ..=MAX_SHEET_CELLS => Ok(()),
            _ => Err(Problem::TooManyPixels),
        }
    }

    fn into_source(mut self, options: &ReadOptions) -> Result<Source, Problem> {
        let (raster, _) = self.first.as_ref().ok_or(Problem::Empty)?;
        if options.transpose == Some(true) {
            return Err(Problem::NoTranspose("a table of pictures"));
        }
        let learnt = options.trained.raster.as_ref().unwrap_or(raster);
        if !learnt.is_size_of(raster) {
            let (found, expected) = (raster.to_string(), learnt.to_string());
            return Err(Problem::UntrainedSize { found, expected });
        }
        let names = learnt.names();
        let ranges = names.iter().filter_map(|name| options.ranges.get(name).copied());
        self.ends = match ranges.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) {
            // What was learnt may have been a table of ±1, or of 0 to 255.
            Some((paper, ink)) if paper < 0.0 || ink > 1.0 => {
                let [from, to] = [paper, ink].map(number);
                self.notes
                    .push(message!("took paper as {from} and ink as {to}, as they were learnt"));
                [paper, ink]
            }
            _ => [0.0, 1.0],
        };
        let mut fields: Vec<Field> = names.into_iter().map(Field::named).collect();
        if !self.files.is_empty() {
            fields.push(Field { role: Role::Index, ..Field::named("file".to_owned()) });
        }
        self.labels.iter_mut().for_each(|label| *label = tidy(label));
        let labels: BTreeSet<&String> = self.labels.iter().filter(|own| !own.is_empty()).collect();
        // A second file of targets takes the labels' place.
        self.has_labels = !labels.is_empty() && options.targets.is_none();
        if self.has_labels {
            let name = options.scored_target().unwrap_or(LABEL);
            let labels = Some(labels.into_iter().cloned().collect());
            fields.push(Field { role: Role::Target, labels, ..Field::named(name.to_owned()) });
        }
        Ok(Source { are_pictures: true, ..Source::declared(self, fields) })
    }
}

fn within(picture: &str, problem: Problem) -> Problem {
    match problem {
        Problem::TooManyPixels => problem,
        _ => Problem::InPicture { picture: picture.to_owned(), problem: Box::new(problem) },
    }
}

impl Records for Pictures {
    fn rewind(&mut self) -> Result<(), Problem> {
        self.next = 0;
        Ok(())
    }

    fn next(&mut self, record: &mut Record) -> Result<bool, Problem> {
        let Some(label) = self.labels.get(self.next) else { return Ok(false) };
        let (size, [paper, ink]) = (self.pixels.len() / self.labels.len(), self.ends);
        record.clear();
        for &pixel in &self.pixels[self.next * size..][..size] {
            record.push_number(match pixel {
                UNKNOWN => f64::NAN,
                FULL => ink,
                _ => paper + (ink - paper) * f64::from(pixel) / f64::from(FULL),
            });
        }
        let words = self.files.get(self.next).into_iter().chain(self.has_labels.then_some(label));
        words.for_each(|word| record.push(word));
        self.next += 1;
        record.line = self.next;
        Ok(true)
    }

    fn notes(&self) -> Vec<Message> {
        self.notes.clone()
    }
}
