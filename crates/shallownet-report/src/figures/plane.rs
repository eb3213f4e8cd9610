//! A model of two inputs, drawn over their plane.

use shallownet::{Activation, Error, Feature, Input, Model, Rows, Snapshot};

use super::centres::Centres;
use super::points::{MOST_POINTS, radius, sampling_remark};
use super::probe::{features, outputs};
use super::replay::{Moment, frames};
use super::{ClassPoints, Probe, sample};
use crate::Figure;
use crate::draw::palette::{self, GREY, INK, WHITE};
use crate::draw::{Axis, Chart, HALF, Key, Mark, Mesh, Pen, Point, Svg, extent, figure_number};

pub const SIZE: Point = [HALF, 370.0];
pub const BOUNDARY: Pen = Pen::new(INK, 2.0);
const UNIT: Pen = Pen::new(GREY, 1.2).dashed("6 4");
const CENTRE: Pen = Pen::new(INK, 1.5);
const EARLIER: Pen = Pen::new(GREY, 1.5).dashed("1 4");

const MOST_CLASSES: usize = 26;
const MOST_UNITS: usize = 10;
/// The spacing of the mesh for the finished model, and for a frame of the replay.
const FINE: f64 = 2.5;
const COARSE: f64 = 5.0;

/// A line as its weights and bias.
type Line = (Point, f64);

pub fn figure(probe: &Probe, snapshots: &[Snapshot]) -> Result<Option<Figure>, Error> {
    match probe.classes() {
        _ if !probe.has_axes(2) => Ok(None),
        None => map(probe, snapshots).map(Some),
        Some((_, classes)) if classes.len() > MOST_CLASSES => Ok(None),
        Some((column, classes)) => decision(probe, snapshots, column, classes).map(Some),
    }
}

/// Few points leave room around them, so that a line that misses them all is still in sight.
pub fn padding(points: usize) -> f64 {
    if points <= 20 { 0.35 } else { 0.06 }
}

fn chart(probe: &Probe, points: &[Point], keys: &[Key]) -> Chart {
    let axis = |at: usize| probe.axis(at, points.iter().map(|own| own[at]), padding(points.len()));
    Chart::new(SIZE, axis(0), axis(1), keys)
}

fn decision(
    probe: &Probe,
    snapshots: &[Snapshot],
    column: &str,
    classes: &[String],
) -> Result<Figure, Error> {
    let model = probe.model;
    let rows = probe.complete().map(|(point, answers)| (probe.class(answers), point));
    let points = ClassPoints::new(classes.len(), rows);
    let mut keys = ClassPoints::keys(column, classes);
    keys.push(Key::Line(BOUNDARY, "boundary".into()));
    let shows_units = !hidden_lines(model).is_empty();
    keys.extend(shows_units.then(|| Key::Line(UNIT, "hidden unit".into())));
    let centre = Centres::of(model).map(|own| own.noun());
    keys.extend(centre.map(|noun| Key::Mark(Mark::Diamond, CENTRE, noun.into())));
    let chart = chart(probe, &points.all().collect::<Vec<_>>(), &keys);

    let draw = |model: &Model, step: f64| -> Result<Svg, Error> {
        let (mesh, mut svg, mut borders) =
            (Mesh::over(chart.area, step), Svg::default(), Vec::new());
        for (class, field) in leads(probe, model, &chart, &mesh)?.iter().enumerate() {
            let (rings, colour) = (mesh.rings(field, 0.0), palette::colour(class));
            if model.gives_probabilities() {
                svg.fill(&rings, colour, 0.07);
                svg.fill(&mesh.rings(field, 9f64.ln()), colour, 0.08);
            } else {
                svg.fill(&rings, colour, 0.12);
            }
            borders.extend(rings.into_iter().filter(|_| class > 0));
        }
        let units = hidden_lines(model).into_iter().filter(|_| shows_units);
        svg.segments(units.filter_map(|(weights, bias)| chart.crossing(weights, bias)), UNIT);
        svg.outline(&borders, BOUNDARY);
        mark_centres(&mut svg, &chart, model);
        Ok(svg)
    };
    let is_line = model.neurons().is_some() && classes.len() == 2;
    let replay = frames(probe, snapshots, |Moment { model, earlier, row }| {
        let mut svg = draw(model, COARSE)?;
        let before = earlier.last().filter(|_| is_line).and_then(|own| lines(own).first().copied());
        svg.segments(before.and_then(|(weights, bias)| chart.crossing(weights, bias)), EARLIER);
        let seen = row.and_then(|row| probe.table_point(row)).map(|point| chart.at(point));
        svg.marks(seen, Mark::Ring, points.radius() + 8.0, Pen::new(INK, 1.5));
        Ok(svg)
    })?;
    let mut svg = Svg::default();
    svg.stage(&draw(model, FINE)?);
    points.draw(&chart, &mut svg);

    let mut caption = "Each region is tinted as the class that the model gives there".to_owned();
    if model.gives_probabilities() {
        caption += ", and more deeply where it is at least nine times as likely as the next";
    }
    caption += ".";
    if is_line && lines(model).first().is_some_and(|own| chart.crossing(own.0, own.1).is_none()) {
        caption += " The finished model has no line within view.";
    } else if model.output_activation() == Activation::HardLimit {
        caption += " A unit fires for a row that is exactly on its line.";
    }
    if shows_units {
        caption += " A hidden unit's net input is zero along its dashed line.";
    }
    if snapshots.iter().any(|snapshot| snapshot.row.is_some()) {
        caption += " In the replay, a ring marks the row that has just changed the weights";
        caption += if is_line { ", and the dotted line is the step before." } else { "." };
    }
    let title = if is_line { "The decision line" } else { "The decision regions" };
    let mut figure = Figure::new("decision", title, caption + &points.remark(), chart.picture(svg));
    figure.replay = replay;
    Ok(figure)
}

/// For each class, how far it leads the next at each point of the mesh. The measure varies smoothly,
/// so that a border falls in the right place between points.
fn leads(probe: &Probe, model: &Model, chart: &Chart, mesh: &Mesh) -> Result<Vec<Vec<f64>>, Error> {
    let cells: Vec<f64> = mesh.points().flat_map(|at| chart.values(at)).collect();
    let (outputs, width) = (outputs(model, &cells)?, model.target().width());
    let classes = probe.classes().map_or(0, |own| own.1.len());
    let competes = model.output_activation() == Activation::Compete && model.shape().len() == 1;
    let scores: Vec<f64> = if competes || !model.gives_probabilities() && model.layers().is_none() {
        let nets =
            model.net_inputs(Rows::new(&features(model, &cells), model.encoder().width())?)?;
        let of_row = |row| match *probe.choosing(row) {
            [second] => vec![0.0, second],
            ref all => all.to_vec(),
        };
        nets.chunks(width).flat_map(of_row).collect()
    } else if model.gives_probabilities() {
        let threshold = model.threshold();
        let chance = |row: &[f64], class: usize| match *probe.choosing(row) {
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
            let chosen = probe.class(row);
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

/// Where each unit of the first layer has a net input of zero, if those places are straight lines.
fn lines(model: &Model) -> Vec<Line> {
    let inputs = &model.encoder().inputs;
    if model.encoder().features().any(|own| matches!(own.1, Feature::Cycle { .. })) {
        return Vec::new();
    }
    let first = model.layers().into_iter().flatten().take(1);
    let line = |(all, mut bias): (Vec<f64>, f64)| {
        let mut weights = [all[0], all[inputs[0].features.len()]];
        for (weight, input) in weights.iter_mut().zip(inputs) {
            // This feature falls from 1 to 0 along its axis.
            if input.features[0] == Feature::Is(0) {
                (bias, *weight) = (bias + *weight, -*weight);
            }
        }
        (weights, bias)
    };
    first.flat_map(|layer| layer.weights.into_iter().zip(layer.bias)).map(line).collect()
}

fn mark_centres(svg: &mut Svg, chart: &Chart, model: &Model) {
    let inputs = &model.encoder().inputs;
    let place = |point: &Vec<f64>| {
        let along = |input: &Input, value: f64| {
            if input.features[0] == Feature::Is(0) { 1.0 - value } else { value }
        };
        chart.at([along(&inputs[0], point[0]), along(&inputs[1], point[inputs[0].features.len()])])
    };
    if let Some(centres) = Centres::of(model) {
        svg.marks(centres.points.iter().take(MOST_POINTS).map(place), Mark::Diamond, 6.0, CENTRE);
    }
}

fn hidden_lines(model: &Model) -> Vec<Line> {
    let layers = model.shape();
    if layers.len() > 1 && layers[0].units <= MOST_UNITS { lines(model) } else { Vec::new() }
}

/// The first target's prediction, in bands of colour.
fn map(probe: &Probe, snapshots: &[Snapshot]) -> Result<Figure, Error> {
    let (target, width) = (probe.model.target().columns()[0], probe.model.target().width());
    let rows = sample(probe.complete().map(|(point, answers)| (point, answers[0])), MOST_POINTS);
    let scale = Axis::new("", extent(rows.iter().map(|row| row.1)), 0.0);
    let levels: Vec<f64> = scale.ticks(12).iter().map(|tick| tick.value).collect();
    let levels: Vec<f64> =
        levels.into_iter().filter(|&own| own > scale.low && own < scale.high).collect();
    let colour =
        |band: usize| palette::heat(0.08 + 0.92 * band as f64 / levels.len().max(1) as f64);
    let key = |band: usize| {
        let label = match band.checked_sub(1) {
            Some(below) => format!("≥ {}", figure_number(levels[below], 12)),
            None => {
                levels.first().map_or("any".into(), |&own| format!("< {}", figure_number(own, 12)))
            }
        };
        Key::Patch(colour(band), 1.0, label)
    };
    let centre =
        Centres::of(probe.model).map(|own| Key::Mark(Mark::Diamond, CENTRE, own.noun().into()));
    let keys: Vec<Key> = std::iter::once(Key::Heading(format!("{target}:")))
        .chain((0..=levels.len()).map(key))
        .chain(centre)
        .collect();
    let chart = chart(probe, &rows.iter().map(|row| row.0).collect::<Vec<_>>(), &keys);

    let draw = |model: &Model, step: f64| -> Result<Svg, Error> {
        let (mesh, mut svg) = (Mesh::over(chart.area, step), Svg::default());
        let cells: Vec<f64> = mesh.points().flat_map(|at| chart.values(at)).collect();
        let field: Vec<f64> = outputs(model, &cells)?.into_iter().step_by(width).collect();
        svg.rectangle(chart.area, &colour(0));
        for (below, &level) in levels.iter().enumerate() {
            svg.fill(&mesh.rings(&field, level), &colour(below + 1), 1.0);
        }
        mark_centres(&mut svg, &chart, model);
        Ok(svg)
    };
    let replay = frames(probe, snapshots, |moment| draw(moment.model, 1.5 * COARSE))?;
    let mut svg = Svg::default();
    svg.stage(&draw(probe.model, FINE)?);
    for &(point, value) in &rows {
        let band = levels.partition_point(|&level| level <= value);
        svg.disc(chart.at(point), radius(rows.len()), &colour(band), Pen::new(WHITE, 0.7));
    }
    let caption =
        "The bands are the prediction. Each dot is a row, coloured by its actual value, so a \
                   dot stands out where the model misses it."
            .to_owned()
            + &sampling_remark(rows.len(), probe.complete().count());
    let mut figure = Figure::new("map", format!("Predicted {target}"), caption, chart.picture(svg));
    figure.replay = replay;
    Ok(figure)
}
