//! The classes of a model of two inputs, and where each is given.

use std::iter::zip;
use std::ops::Range;

use shallownet::{Activation, Error, Model, Rows, Target};

use super::BOUNDARY;
use super::lines::lines;
use crate::draw::{Chart, Mesh, Point, Svg, palette};
use crate::figures::Probe;
use crate::figures::probe::{features, outputs};

/// The most yes-or-no targets whose combinations are told apart.
const MOST_FLAGS: usize = 3;

/// The classes of one target, or the combinations of several that are each yes or no.
pub struct Classes {
    pub heading: String,
    pub names: Vec<String>,
    /// The outputs that make each choice.
    choices: Vec<Range<usize>>,
}

impl Classes {
    pub fn of(probe: &Probe) -> Option<Self> {
        let ((column, names), target) = (probe.classes()?, probe.model.target());
        let Target::Flags { columns } = target else {
            let choices = Vec::from_iter(Some(0..target.width()));
            return Some(Self { heading: column.into(), names: names.to_vec(), choices });
        };
        let flags = &columns[..if columns.len() <= MOST_FLAGS { columns.len() } else { 1 }];
        let name = |class: usize| {
            let label = |at: usize| flags[at].labels[class >> (flags.len() - 1 - at) & 1].as_str();
            Vec::from_iter((0..flags.len()).map(label)).join(", ")
        };
        Some(Self {
            heading: target.columns()[..flags.len()].join(", "),
            names: (0..1 << flags.len()).map(name).collect(),
            choices: (0..flags.len()).map(|at| at..at + 1).collect(),
        })
    }

    pub fn of_row(&self, model: &Model, outputs: &[f64]) -> usize {
        self.choices.iter().fold(0, |class, own| 2 * class + model.choose(&outputs[own.clone()]))
    }

    /// Tints each class's region, and gives the boundaries to draw over whatever else there is.
    pub fn tint(
        &self,
        svg: &mut Svg,
        model: &Model,
        chart: &Chart,
        step: f64,
    ) -> Result<Svg, Error> {
        let (mesh, mut borders) = (Mesh::over(chart.area, step), Vec::new());
        let mut fields = vec![vec![f64::INFINITY; mesh.points().count()]];
        for choice in &self.choices {
            let leads = leads(model, choice, chart, &mesh)?;
            borders.extend(leads[1..].iter().flat_map(|lead| mesh.rings(lead, 0.0)));
            // A combination leads by the least of its parts' leads.
            let both = |a: &[f64], b: &[f64]| zip(a, b).map(|(a, b)| a.min(*b)).collect();
            fields =
                fields.iter().flat_map(|own| leads.iter().map(|lead| both(own, lead))).collect();
        }
        for (class, field) in fields.iter().enumerate() {
            let (rings, colour) = (mesh.rings(field, 0.0), palette::colour(class));
            if model.gives_probabilities() {
                svg.fill(&rings, colour, 0.07);
                svg.fill(&mesh.rings(field, 9f64.ln()), colour, 0.08);
            } else {
                svg.fill(&rings, colour, 0.12);
            }
        }
        let mut boundaries = Svg::default();
        boundaries.outline(&borders, BOUNDARY);
        Ok(boundaries)
    }
}

/// For each class, how far it leads the next at each point of the mesh. The measure varies smoothly,
/// so that a border falls in the right place between points.
fn leads(
    model: &Model,
    choosing: &Range<usize>,
    chart: &Chart,
    mesh: &Mesh,
) -> Result<Vec<Vec<f64>>, Error> {
    let cells: Vec<f64> = mesh.points().flat_map(|at| chart.values(at)).collect();
    let (outputs, width) = (outputs(model, &cells)?, model.target().width());
    let classes = choosing.len().max(2);
    let competes = model.output_activation() == Activation::Compete && model.shape().len() == 1;
    let scores: Vec<f64> = if competes || !model.gives_probabilities() && model.layers().is_none() {
        let nets =
            model.net_inputs(Rows::new(&features(model, &cells), model.encoder().width())?)?;
        let of_row = |row: &[f64]| match row[choosing.clone()] {
            [second] => vec![0.0, second],
            ref all => all.to_vec(),
        };
        nets.chunks(width).flat_map(of_row).collect()
    } else if model.gives_probabilities() {
        let threshold = model.threshold();
        let chance = |row: &[f64], class: usize| match row[choosing.clone()] {
            // These are equal at the threshold.
            [second] => [(1.0 - second) * threshold, second * (1.0 - threshold)][class],
            ref all => all[class],
        };
        let rows = outputs.chunks(width);
        rows.flat_map(|row| (0..classes).map(move |class| chance(row, class).max(1e-30).ln()))
            .collect()
    } else {
        // Outputs that jump do so only on the first layer's lines.
        let distances: Vec<_> =
            lines(model).into_iter().map(|own| chart.distance(own.0, own.1)).collect();
        let score = |(at, row): (Point, &[f64])| {
            let nearest = distances.iter().map(|own| own(at).abs()).fold(1e3, f64::min);
            let chosen = model.choose(&row[choosing.clone()]);
            (0..classes).map(move |class| f64::from(class == chosen) * nearest.max(1e-9))
        };
        mesh.points().zip(outputs.chunks(width)).flat_map(score).collect()
    };
    let lead = |row: &[f64], class: usize| {
        let rival = |others: &[f64]| others.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        // A tie goes to the first class, as it does in the network.
        (row[class] - rival(&row[..class]) - f64::MIN_POSITIVE)
            .min(row[class] - rival(&row[class + 1..]))
    };
    Ok((0..classes)
        .map(|class| scores.chunks(classes).map(|row| lead(row, class)).collect())
        .collect())
}
