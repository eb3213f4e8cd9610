//! A model of pictures: what it was shown, what it misread, and its weights as pictures.

use std::collections::{BTreeMap, BTreeSet};

use shallownet::operations::Operation::{Affine, Scale};
use shallownet::table::{Raster, ink_of};
use shallownet::wording::count;
use shallownet::{Domain, Error, Feature, Model, Table, Target, Values};

use super::centres::Centres;
use super::pixels::{Bitmap, Exhibit, Shading, gallery, room_for};
use super::sample;
use crate::Figure;
use crate::draw::{extent, figure_number};

/// A table whose rows are pictures, and a model of them.
pub struct Album<'a> {
    model: &'a Model,
    table: &'a Table,
    raster: &'a Raster,
    /// Each pixel's column, if the table has it.
    places: Vec<Option<usize>>,
    /// The numbers of paper and of ink.
    ends: [f64; 2],
    /// The label of ink, where pixels are words.
    word: Option<String>,
}

/// A row of the table, the model's outputs for it, and the right ones.
pub type Verdict<'a> = (usize, &'a [f64], &'a [f64]);

impl<'a> Album<'a> {
    pub fn of(model: &'a Model, table: &'a Table) -> Option<Self> {
        let raster = model.notation().raster.as_ref().or(table.raster())?;
        let places = raster.places(table.names());
        let numbers = places.iter().flatten().flat_map(|&at| match &table.columns()[at].values {
            Values::Numbers(values) => &values[..],
            _ => &[],
        });
        let ends = extent(numbers.copied().filter(|own| own.is_finite()));
        let words = places.iter().flatten().flat_map(|&at| match &table.columns()[at].values {
            Values::Categories(labels) | Values::Text(labels) => labels.names(),
            _ => &[],
        });
        let words = Vec::from_iter(BTreeSet::from_iter(words.cloned()));
        let word = words.get(ink_of(&words)).cloned();
        let has_pixels = places.iter().any(Option::is_some);
        (has_pixels && !model.is_dynamic()).then_some(Self {
            model,
            table,
            raster,
            places,
            ends,
            word,
        })
    }

    fn ink(&self, number: f64) -> f64 {
        (number - self.ends[0]) / (self.ends[1] - self.ends[0]).max(f64::MIN_POSITIVE)
    }

    fn picture(&self, row: usize) -> Bitmap {
        let pixel = |place: &Option<usize>| match &self.table.columns()[(*place)?].values {
            Values::Numbers(values) | Values::Dates(values) => Some(self.ink(values[row])),
            Values::Categories(labels) | Values::Text(labels) => {
                Some(f64::from(Some(labels.get(row)?) == self.word.as_deref()))
            }
        };
        let cells = self.places.iter().map(|place| pixel(place).unwrap_or(f64::NAN));
        Bitmap { width: self.raster.width(), cells: cells.collect() }
    }

    /// The class, the labels or the numbers that some outputs stand for.
    fn said(&self, outputs: &[f64]) -> String {
        let each: Vec<String> = match self.model.target() {
            Target::Class { classes, .. } | Target::OneHot { columns: classes } => {
                vec![classes[self.model.choose(outputs)].clone()]
            }
            Target::Flags { columns } => {
                let label = |(at, &output): (usize, &f64)| {
                    &columns[at].labels[self.model.choose(&[output])]
                };
                outputs.iter().enumerate().map(label).cloned().collect()
            }
            Target::Numbers { .. } => outputs.iter().map(|&own| figure_number(own, 3)).collect(),
        };
        each.join(" ")
    }

    fn unknown_remark(exhibits: &[Exhibit]) -> &'static str {
        let has_gap = exhibits.iter().any(|own| own.0.cells.iter().any(|cell| cell.is_nan()));
        if has_gap { " Yellow pixels are missing." } else { "" }
    }

    /// Some of the pictures, with every class among them as far as there is room.
    pub fn examples(&self, rows: &[Verdict]) -> Option<Figure> {
        let mut seen = BTreeMap::<String, usize>::new();
        let mut turns: Vec<(usize, String, usize)> = Vec::new();
        for &(row, _, answers) in rows {
            let label = self.said(answers);
            turns.push((
                *seen.entry(label.clone()).and_modify(|own| *own += 1).or_default(),
                label,
                row,
            ));
        }
        turns.sort_unstable();
        let shown =
            turns.into_iter().take(room_for(self.raster.pixels()).min(2 * seen.len().max(6)));
        let exhibits: Vec<Exhibit> =
            shown.map(|(_, label, row)| (self.picture(row), vec![label])).collect();
        let which = if exhibits.len() < rows.len() { "Some of the" } else { "The" };
        let caption = format!(
            "{which} table's pictures, each above its label. They are {}.{}",
            self.raster,
            Self::unknown_remark(&exhibits)
        );
        (!exhibits.is_empty()).then(|| {
            Figure::new("pictures", "The pictures", caption, gallery(&exhibits, Shading::Ink))
        })
    }

    /// The pictures whose class the model gets wrong. `whose` says which rows were tried.
    pub fn misread(&self, rows: &[Verdict], whose: &str) -> Option<Figure> {
        if matches!(self.model.target(), Target::Numbers { .. }) {
            return None;
        }
        let mut wrong: Vec<_> =
            rows.iter().filter(|own| self.said(own.1) != self.said(own.2)).collect();
        wrong.sort_by_key(|own| own.0);
        let exhibit = |&&(row, outputs, answers): &&Verdict| {
            let lines = vec![self.said(answers), format!("as {}", self.said(outputs))];
            (self.picture(row), lines)
        };
        let shown = sample(&wrong, room_for(self.raster.pixels()).min(18));
        let exhibits: Vec<Exhibit> = shown.iter().copied().map(exhibit).collect();
        let numbers: Vec<String> = shown.iter().map(|own| (own.0 + 1).to_string()).collect();
        let caption = format!(
            "Under each are its label, and what the model took it for. It misread {} of {} ({whose}). Shown: row{} {}.{}",
            wrong.len(),
            rows.len(),
            if numbers.len() == 1 { "" } else { "s" },
            numbers.join(", "),
            Self::unknown_remark(&exhibits)
        );
        (!wrong.is_empty()).then(|| {
            Figure::new("misread", "Misread pictures", caption, gallery(&exhibits, Shading::Ink))
        })
    }

    /// Gives `use_them` the model's own verdict on each row that has a target.
    pub fn judged<T>(&self, use_them: impl FnOnce(&[Verdict]) -> T) -> Result<T, Error> {
        let (examples, predictions) =
            (self.model.examples(self.table)?, self.model.predict(self.table)?);
        let answers = examples.answers.chunks(self.model.target().width());
        let rows = examples.rows.iter().zip(answers);
        Ok(use_them(&Vec::from_iter(rows.map(|(&row, own)| (row, predictions.outputs(row), own)))))
    }

    /// Each pixel's feature, and whether that rises with the ink, if the model takes the pixel.
    fn features(&self) -> Vec<Option<(usize, f64)>> {
        let features = self.model.encoder().features().enumerate();
        let pixels = features.filter_map(|(at, (input, feature))| match (feature, &input.values) {
            (Feature::Value, _) => Some((input.name.as_str(), (at, 1.0))),
            (Feature::Is(1), Domain::Category { categories }) if categories.len() == 2 => {
                Some((input.name.as_str(), (at, [-1.0, 1.0][ink_of(categories)])))
            }
            _ => None,
        });
        let (names, features): (Vec<_>, Vec<_>) = pixels.unzip();
        self.raster.places(names).into_iter().map(|place| Some(features[place?])).collect()
    }

    /// What each unit of the first layer looks for.
    pub fn weights(&self) -> Option<Figure> {
        let (model, features, most) = (self.model, self.features(), room_for(self.raster.pixels()));
        let bitmap = |value: &dyn Fn(usize, f64) -> f64| Bitmap {
            width: self.raster.width(),
            cells: features
                .iter()
                .map(|own| own.map_or(f64::NAN, |(at, sign)| value(at, sign)))
                .collect(),
        };
        let (exhibits, units, shading, title, mut caption): (Vec<Exhibit>, _, _, _, String);
        if let Some(centres) = Centres::of(model) {
            let exhibit = |(point, unit): (&Vec<f64>, usize)| {
                let ink = |at: usize, sign: f64| {
                    if sign > 0.0 { self.ink(point[at]) } else { 1.0 - point[at] }
                };
                (bitmap(&ink), vec![format!("unit {unit}")])
            };
            exhibits = centres.points.iter().zip(1..).take(most).map(exhibit).collect();
            (units, shading) = (centres.points.len(), Shading::Ink);
            title = format!("Each {} as a picture", centres.noun());
            caption = "A unit answers most to the pictures that are nearest to its own.".into();
        } else {
            let operations = model.computations().next()?.operations;
            let [Scale(scaling), ..] = &operations[..] else { return None };
            let layer = operations
                .iter()
                .find_map(|own| if let Affine(own) = own { Some(own) } else { None })?;
            let names = model.target().output_names();
            let exhibit = |(unit, weights): (usize, &Vec<f64>)| {
                let name = if model.shape().len() == 1 {
                    names[unit].clone()
                } else {
                    format!("h{}", unit + 1)
                };
                (bitmap(&|at, sign| sign * weights[at]), vec![name])
            };
            // A layer that is fed something other than the features has no weight for each pixel.
            layer.weights.first().filter(|own| own.len() >= scaling.spread.len())?;
            model.shape().first().filter(|first| first.units == layer.weights.len())?;
            exhibits = layer.weights.iter().enumerate().take(most).map(exhibit).collect();
            units = layer.weights.len();
            shading = Shading::signed(exhibits.iter().flat_map(|own| own.0.cells.iter().copied()));
            title = "Each neuron's weights as a picture".into();
            caption = "Ink on a blue pixel raises the neuron's net input, and ink on an orange one lowers it.".into();
            // In raw units, a pixel that is seldom inked would outshine all the others.
            if model.scales_inputs() {
                caption += " The weights are those of the scaled pixels.";
            }
            if model.shape().len() > 1 {
                caption += " These neurons are the first hidden layer.";
            }
        }
        if features.contains(&None) {
            let colour = if matches!(shading, Shading::Ink) { "yellow" } else { "grey" };
            caption += &format!(" The model does not use the {colour} pixels.");
        }
        if exhibits.len() < units {
            caption +=
                &format!(" These are the first {} of {}.", exhibits.len(), count(units, "unit"));
        }
        if model.network_count() > 1 {
            caption += &format!(
                " They are of the first of the {} networks that are averaged.",
                model.network_count()
            );
        }
        Some(Figure::new("weights", title, caption, gallery(&exhibits, shading)))
    }
}
