//! A file of inputs and a file of targets, side by side as one table.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use shallownet::Message;

use super::{Body, usual_width, without_comments};
use crate::cell::Content;
use crate::record::{Record, Records};
use crate::source::{self, Field, Place, Role, Source};
use crate::{Problem, ReadError, ReadOptions};

struct Beside {
    inputs: Body,
    targets: Body,
    path: PathBuf,
    /// The second file's columns that are targets.
    taken: Vec<usize>,
    /// The places of the columns that both files have, such as ids.
    shared: Vec<(usize, usize)>,
    rows: usize,
    parts: [Record; 2],
}

/// The table in `file`, and after its columns those of the file at `targets`.
pub fn open(
    file: Place,
    path: &Path,
    targets: &Path,
    options: &ReadOptions,
) -> Result<Source, Problem> {
    let known = options.known.iter().cloned();
    let (known_targets, known) = known.partition(|(name, _)| options.known_targets.contains(name));
    let first = ReadOptions { known, known_targets: Vec::new(), ..options.clone() };
    let inputs = Body::new(source::open(file, path, &first)?.turned(first.transpose)?, &first)?;
    let second =
        ReadOptions { known: known_targets, sheet: None, variables: Vec::new(), ..options.clone() };
    let path = targets.to_owned();
    let targets = open_targets(&path, second).map_err(|problem| in_targets(&path, problem))?;

    // Beside a header's names, a column with none is an index.
    let [first_has_names, has_names] =
        [&inputs, &targets].map(|body| body.fields.iter().any(|field| field.named));
    let places: HashMap<_, _> =
        inputs.fields.iter().map(|own| (&own.name, own.named)).zip(0..).collect();
    let twin = |column: usize| {
        let Field { name, named, .. } = &targets.fields[column];
        places.get(&(name, *named)).copied().filter(|_| first_has_names && has_names)
    };
    let columns = 0..targets.fields.len();
    let is_target = |&column: &usize| {
        let field = &targets.fields[column];
        field.role != Role::Index && (field.named || !has_names)
    };
    let mut taken: Vec<_> = columns.clone().filter(is_target).collect();
    if taken.iter().any(|&column| twin(column).is_none()) {
        taken.retain(|&column| twin(column).is_none());
    }
    let others = columns.filter(|column| taken.binary_search(column).is_err());
    let shared = others.filter_map(|column| Some((twin(column)?, column))).collect();

    let target = |(&column, number): (&usize, usize)| {
        let mut field = Field { role: Role::Target, ..targets.fields[column].clone() };
        if !field.named {
            field.name = if taken.len() == 1 { "y".to_owned() } else { format!("y{number}") };
        }
        field
    };
    let fields = inputs.fields.iter().cloned().chain(taken.iter().zip(1..).map(target)).collect();
    Ok(Source {
        fields: Some(fields),
        semicolons: inputs.semicolons || targets.semicolons,
        encoding: inputs.encoding.or(targets.encoding),
        is_text: false,
        are_pictures: inputs.are_pictures,
        records: Box::new(Beside {
            inputs,
            targets,
            path,
            taken,
            shared,
            rows: 0,
            parts: Default::default(),
        }),
    })
}

/// A single row or column of targets is right whichever way it lies.
fn open_targets(path: &Path, mut options: ReadOptions) -> Result<Body, Problem> {
    let mut source = source::open(options.files.find(path)?, path, &options)?;
    if source.fields.is_none() {
        let sample = source.records.sample()?;
        let lines = without_comments(&sample);
        let turn = options.transpose.or((lines.len() == 1).then_some(true));
        options.transpose = turn.map(|turn| turn && usual_width(&lines) > 1);
        source = source.turned(options.transpose)?;
    }
    Body::new(source, &options)
}

fn in_targets(path: &Path, problem: Problem) -> Problem {
    Problem::InTargets(Box::new(ReadError::new(path, problem)))
}

impl Beside {
    fn next_parts(&mut self) -> Result<[bool; 2], Problem> {
        let [input, target] = &mut self.parts;
        let has_input = self.inputs.next(input)?;
        let has_target =
            self.targets.next(target).map_err(|problem| in_targets(&self.path, problem))?;
        Ok([has_input, has_target])
    }
}

impl Records for Beside {
    fn rewind(&mut self) -> Result<(), Problem> {
        self.rows = 0;
        self.inputs.rewind().and(self.targets.rewind())
    }

    fn next(&mut self, record: &mut Record) -> Result<bool, Problem> {
        let mut found = self.next_parts()?;
        if found != [true; 2] {
            let [mut rows, mut targets] = [self.rows; 2];
            while found != [false; 2] {
                (rows, targets) = (rows + usize::from(found[0]), targets + usize::from(found[1]));
                found = self.next_parts()?;
            }
            return if rows == targets {
                Ok(false)
            } else {
                Err(Problem::UnequalRows { rows, targets })
            };
        }
        self.rows += 1;
        let [input, target] = &self.parts;
        for &(own, theirs) in &self.shared {
            let (cell, other) = (input.cell(own), target.cell(theirs));
            if cell != other
                && !(Content::of(cell).is_value() && Content::of(cell) == Content::of(other))
            {
                let (column, cell, other) =
                    (self.inputs.fields[own].name.clone(), cell.into(), other.into());
                return Err(Problem::OtherOrder { row: self.rows, column, cell, other });
            }
        }
        record.clear();
        record.line = input.line;
        (0..self.inputs.fields.len()).for_each(|column| record.push_from(input, column));
        self.taken.iter().for_each(|&column| record.push_from(target, column));
        Ok(true)
    }

    fn notes(&self) -> Vec<Message> {
        let targets = self
            .targets
            .notes()
            .into_iter()
            .map(|note| shallownet::message!("in the targets: {}", note));
        self.inputs.notes().into_iter().chain(targets).collect()
    }
}
