//! The columns' final names: filled in, distinct, and spelt as the model spells them.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use shallownet::wording::{LISTED_NAMES, listed};
use shallownet::{Message, message};

use crate::ReadOptions;
use crate::cell::tidy;
use crate::record::Record;
use crate::source::{Field, Role};
use crate::wording::{Listed, quote};

/// The names that a model knows, other than the positions that stand in for a missing header.
pub struct KnownNames<'a> {
    by_key: HashMap<String, Vec<&'a str>>,
}

/// What is left of a name without its case, its spacing and the width of its brackets.
fn key(name: &str) -> String {
    let kept = name.nfkc().filter(|&c| !c.is_whitespace() && c != '_' && c != '-');
    kept.flat_map(char::to_lowercase).collect()
}

impl<'a> KnownNames<'a> {
    pub fn new(options: &'a ReadOptions) -> Self {
        let mut by_key = HashMap::<_, Vec<_>>::new();
        for (name, _) in options.known.iter().filter(|(name, _)| name.parse::<f64>().is_err()) {
            by_key.entry(key(name)).or_default().push(name.as_str());
        }
        Self { by_key }
    }

    pub fn is_empty(&self) -> bool {
        self.by_key.is_empty()
    }

    /// The share of the known names that are among a record's cells.
    pub fn share(&self, record: &Record) -> f64 {
        if self.is_empty() {
            return 0.0;
        }
        let found: HashSet<_> =
            record.filled().map(key).filter(|key| self.by_key.contains_key(key)).collect();
        found.len() as f64 / self.by_key.len() as f64
    }

    pub fn best_share(&self, records: &[Record]) -> f64 {
        records.iter().map(|record| self.share(record)).fold(0.0, f64::max)
    }

    /// Respells each name that can only mean one known name, which is otherwise absent.
    fn respell(&self, names: &mut [String]) {
        let mut columns = HashMap::<_, Vec<_>>::new();
        for (column, name) in names.iter().enumerate() {
            columns.entry(key(name)).or_default().push(column);
        }
        for (key, known) in &self.by_key {
            if let (&[known], Some(&[column])) = (&known[..], columns.get(key).map(|c| &c[..])) {
                known.clone_into(&mut names[column]);
            }
        }
    }
}

/// Names each column. An unnamed one takes its position, and a repeated name takes a suffix.
pub fn finish(fields: &mut [Field], options: &ReadOptions, notes: &mut Vec<Message>) {
    name_targets(fields, options);
    let mut names: Vec<_> = fields.iter().map(|field| tidy(&field.name)).collect();
    let mut taken: HashSet<_> = names.iter().cloned().collect();
    let (mut suffixes, mut renamed) = (HashMap::new(), Listed::default());
    for (column, name) in names.iter_mut().enumerate() {
        let unnamed = name.is_empty();
        if unnamed {
            *name = (column + 1).to_string();
        }
        let repeated = suffixes.contains_key(name);
        let suffix = suffixes.entry(name.clone()).or_insert(1);
        if unnamed && !taken.insert(name.clone()) || !unnamed && repeated {
            let stem = name.clone();
            while !taken.insert(name.clone()) {
                *suffix += 1;
                *name = format!("{stem}_{suffix}");
            }
            renamed.add(|| format!("column {} is {}", column + 1, quote(name)));
        }
    }
    notes.extend(renamed.note(|list| message!("some columns share a name, so {list}")));
    KnownNames::new(options).respell(&mut names);
    notes.extend(name_by_position(&mut names, options));
    notes.extend(name_label(&mut names, options));
    fields.iter_mut().zip(names).for_each(|(field, name)| field.name = name);
}

/// A model that knows no names takes a header's columns in their order, if there are just enough.
fn name_by_position(names: &mut [String], options: &ReadOptions) -> Option<Message> {
    let (inputs, all) = options.known_widths()?;
    let is_known = |name: &String| options.known.iter().any(|own| own.0 == *name);
    // Columns that are only to be kept make room.
    let is_spare = |name: &String| names.len() != inputs && options.keep.contains(name);
    let places: Vec<usize> = (0..names.len()).filter(|&at| !is_spare(&names[at])).collect();
    if names.iter().any(is_known) || ![inputs, all].contains(&places.len()) {
        return None;
    }
    let taken = listed(places[..inputs].iter().map(|&at| quote(&names[at])), LISTED_NAMES);
    let unnumbered = options.known_targets.iter().filter(|name| name.parse::<usize>().is_err());
    let numbered = (1..=all - unnumbered.clone().count()).map(|position| position.to_string());
    places
        .into_iter()
        .zip(numbered.chain(unnumbered.cloned()))
        .for_each(|(at, name)| names[at] = name);
    Some(message!("the model knows its inputs only by position, so took {taken} in this order"))
}

/// Gives the name of a model's target to the only column beside its pixels, since art and PNG files
/// have no say in what their labels are called.
fn name_label(names: &mut [String], options: &ReadOptions) -> Option<Message> {
    let target = options.scored_target().filter(|&target| names.iter().all(|own| own != target))?;
    let pixels: HashSet<String> = options.trained.raster.as_ref()?.names().into_iter().collect();
    let mut others = names.iter_mut().filter(|name| !pixels.contains(*name));
    let only = others.next().filter(|_| others.next().is_none())?;
    let own = std::mem::replace(only, target.to_owned());
    Some(message!("took column {} as the pictures' {}", quote(&own), quote(target)))
}

/// Gives a model's names to last columns that can only be its targets, and have none of their own.
fn name_targets(fields: &mut [Field], options: &ReadOptions) {
    let (targets, width) = (&options.known_targets, fields.len());
    let are_declared =
        fields.iter().filter(|own| own.role == Role::Target).count() == targets.len();
    let are_left = options.known_widths().is_some_and(|(_, all)| all == width)
        && targets.iter().all(|name| name.parse::<usize>().is_err());
    let last = &mut fields[width.saturating_sub(targets.len())..];
    if (are_declared || are_left) && last.iter().all(|field| !field.named) {
        last.iter_mut().zip(targets).for_each(|(field, name)| name.clone_into(&mut field.name));
    }
}
