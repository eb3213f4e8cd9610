//! The values that an export takes.

use std::collections::HashMap;

use shallownet::operations::{Computation, Operation};
use shallownet::table::{date_label, has_symbol, label_key, label_number};
use shallownet::{Domain, Feature, Model};
use unicode_normalization::UnicodeNormalization;

use super::network::shortest_f32;
use crate::Precision;
use crate::text::number;

/// Whole numbers up to this are exact in an `f32`.
const EXACT_IN_F32: f64 = (1 << f32::MANTISSA_DIGITS) as f64;

pub struct Input {
    /// The column's name, and its delay if it has one.
    pub name: String,
    pub kind: Domain,
    /// None unless it is a category.
    pub categories: Vec<Category>,
    /// Each feature with its place among all features.
    pub features: Vec<(usize, Feature)>,
    /// For each [`Feature::Effect`], a number for each category.
    pub effects: Vec<Vec<f64>>,
    /// [`Feature::Value`] is the value less this, so that `f32` spends no digits on an offset.
    pub origin: f64,
    pub needs_f64: bool,
    is_percentage: bool,
}

pub struct Category {
    pub label: String,
    /// The label as a number, if every label of its column is one. Such a category stands for
    /// itself, since 4 cylinders must never be taken for the fourth category. So do `false` and
    /// `true`, which are 0 and 1 in a matrix.
    pub number: Option<f64>,
    /// The label in lower case with single spaces, unless its case or spacing matters.
    pub loose: Option<String>,
}

impl Input {
    /// Its typical value and its spread are those that `network` knows.
    pub(super) fn all(model: &Model, network: &Computation, precision: Precision) -> Vec<Self> {
        let (encoder, Operation::Scale(scaling)) = (model.encoder(), &network.operations[0]) else {
            unreachable!("a computation begins with scaling")
        };
        let is_scaled = !scaling.is_identity();
        let (mut inputs, mut places) = (Vec::new(), 0..);
        for delay in 0..=encoder.delays {
            for column in &encoder.inputs {
                let name = match delay {
                    0 => column.name.clone(),
                    _ => format!("{}(t-{delay})", column.name),
                };
                let features = column.features.iter().zip(&mut places);
                let features: Vec<_> = features.map(|(&feature, place)| (place, feature)).collect();
                let (kind, categories) = (column.values.clone(), Category::all(&column.values));
                let value = features.iter().find(|(_, feature)| *feature == Feature::Value);
                let (typical, spread) = match (value, &kind) {
                    (Some(&(at, _)), Domain::Number { min, max } | Domain::Date { min, max }) => {
                        (scaling.fill[at], if is_scaled { scaling.spread[at] } else { max - min })
                    }
                    _ => (0.0, 0.0),
                };
                let needs_f64 = needs_f64(&kind, &categories, typical, spread);
                let origin = match precision == Precision::F32 && typical.abs() > 10.0 * spread {
                    true if needs_f64 => typical,
                    true => f64::from(typical as f32),
                    false => 0.0,
                };
                let is_percentage = model.notation().is_percentage(&column.name);
                inputs.push(Self {
                    name,
                    kind,
                    categories,
                    features,
                    effects: column.effects.clone(),
                    origin,
                    needs_f64,
                    is_percentage,
                });
            }
        }
        inputs
    }

    /// What has been taken from each of its features.
    pub(super) fn origins(&self) -> impl Iterator<Item = f64> {
        let origin = |feature| if feature == Feature::Value { self.origin } else { 0.0 };
        self.features.iter().map(move |&(_, feature)| origin(feature))
    }

    /// Its range in training, if it is a number or a date.
    pub fn range(&self) -> Option<String> {
        let [min, max] = match self.kind {
            Domain::ANY_NUMBER => return None,
            Domain::Number { min, max } => [min, max].map(number),
            Domain::Date { min, max } => [min, max].map(date_label),
            Domain::Category { .. } => return None,
        };
        Some(format!("{min} to {max} in training"))
    }

    /// What code should pass for it, in a few words.
    pub fn hint(&self) -> String {
        let what = match &self.kind {
            Domain::Number { .. } if self.is_percentage => "a fraction (0.12 for 12%)",
            Domain::Number { .. } => "a number",
            Domain::Date { .. } => "days since 1970-01-01",
            Domain::Category { .. } => "a category",
        };
        self.range().map_or_else(|| what.to_owned(), |range| format!("{what}, {range}"))
    }
}

fn needs_f64(kind: &Domain, categories: &[Category], typical: f64, spread: f64) -> bool {
    let exact = |value: f64| value.fract() == 0.0 && value.abs() <= EXACT_IN_F32;
    // A short decimal survives the trip, and so stays apart from the others.
    let is_long = |category: &Category| category.number.is_some_and(|own| shortest_f32(own) != own);
    match *kind {
        Domain::Number { min, max } if exact(min) && exact(max) => false,
        Domain::Number { .. } => super::needs_f64(typical.abs(), spread),
        Domain::Date { .. } => true,
        Domain::Category { .. } => categories.iter().any(is_long),
    }
}

impl Category {
    /// The usual other ways to type the label, for a consumer that can only look text up.
    pub fn spellings(&self) -> Vec<String> {
        let capitalised = |text: &str| {
            let (first, rest) = text.split_at(text.ceil_char_boundary(1));
            first.to_uppercase() + rest
        };
        let own = self.label.split_whitespace().collect::<Vec<_>>().join(" ");
        let padded = [" ", "\u{a0}"].map(|pad| [format!("{pad}{own}"), format!("{own}{pad}")]);
        let mut cased = vec![own.nfc().collect(), own.nfd().collect(), own];
        if let Some(loose) = &self.loose {
            let title = loose.split(' ').map(capitalised).collect::<Vec<_>>().join(" ");
            cased.extend([loose.clone(), loose.to_uppercase(), capitalised(loose), title]);
        }
        let spaces = [" ", "  ", "\u{a0}", "\u{2009}", "\u{202f}", "\u{3000}"];
        let spaced = cased.iter().flat_map(|form| spaces.map(|space| form.replace(' ', space)));
        spaced.chain(padded.into_iter().flatten()).collect()
    }

    fn all(kind: &Domain) -> Vec<Self> {
        let Domain::Category { categories: labels } = kind else { return Vec::new() };
        let mut alike: HashMap<String, usize> = HashMap::new();
        labels.iter().for_each(|label| *alike.entry(label_key(label)).or_default() += 1);
        let truth = |label: &str| label.to_lowercase().parse::<bool>().ok().map(f64::from);
        let suits = |parse: &fn(&str) -> Option<f64>| {
            alike.len() == labels.len() && labels.iter().all(|label| parse(label).is_some())
        };
        let parse = [label_number, truth].into_iter().find(suits);
        let category = |label: &String| Self {
            label: label.clone(),
            number: parse.and_then(|parse| parse(label)),
            loose: (alike[&label_key(label)] == 1 && !has_symbol(label))
                .then(|| label.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()),
        };
        labels.iter().map(category).collect()
    }
}
