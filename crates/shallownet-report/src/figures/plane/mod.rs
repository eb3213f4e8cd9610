//! A model of two inputs, drawn over their plane.

mod lines;
pub(super) mod map;
mod regions;

use shallownet::{Activation, Error, Feature, Input, Model, Snapshot};

use super::centres::Centres;
use super::points::MOST_POINTS;
use super::probe::MIDWAY;
use super::replay::{Moment, frames};
use super::{ClassPoints, Probe};
use crate::Figure;
use crate::draw::palette::INK;
use crate::draw::{Axis, Chart, HALF, Key, Mark, Pen, Point, Svg, Views};
use lines::Units;
use regions::Classes;

pub const SIZE: Point = [HALF, 370.0];
pub const BOUNDARY: Pen = Pen::new(INK, 2.0);
const CENTRE: Pen = Pen::new(INK, 1.5);

const MOST_CLASSES: usize = 26;
/// The spacing of the mesh for the finished model, and for a frame of the replay.
const FINE: f64 = 2.5;
const COARSE: f64 = 5.0;

pub fn figure(probe: &Probe, snapshots: &[Snapshot]) -> Result<Option<Figure>, Error> {
    match Classes::of(probe) {
        _ if !probe.has_axes(2) => Ok(None),
        None => map::figure(probe, snapshots).map(Some),
        Some(classes) if classes.names.len() > MOST_CLASSES => Ok(None),
        Some(classes) => decision(probe, snapshots, &classes).map(Some),
    }
}

/// Few points leave room around them, so that a line that misses them all is still in sight.
pub fn padding(points: usize) -> f64 {
    if points <= 20 { 0.35 } else { 0.06 }
}

fn axes(probe: &Probe, points: &[Point]) -> [Axis; 2] {
    [0, 1].map(|at| probe.axis(at, points.iter().map(|own| own[at]), padding(points.len())))
}

fn decision(probe: &Probe, snapshots: &[Snapshot], classes: &Classes) -> Result<Figure, Error> {
    let midway = probe.midway();
    let model = midway.as_ref().unwrap_or(probe.model);
    let rows = probe.complete().map(|(point, answers)| (classes.of_row(model, answers), point));
    let (points, units) = (ClassPoints::new(classes.names.len(), rows), Units::of(model));
    let mut keys = ClassPoints::keys(&classes.heading, &classes.names);
    keys.push(Key::Line(BOUNDARY, "boundary".into()));
    keys.extend(units.iter().flat_map(|own| own.keys(model)));
    let centre = Centres::of(model).map(|own| own.noun());
    keys.extend(centre.map(|noun| Key::Mark(Mark::Diamond, CENTRE, noun.into())));
    let all: Vec<Point> = points.all().collect();
    let [x, y] = axes(probe, &all);
    let has_normals = units.is_some_and(|own| own != Units::Hidden);
    let chart = if has_normals { Chart::isometric } else { Chart::new }(SIZE, x, y, &keys);
    let views = Views::new(chart, &all, |crowd| axes(probe, crowd));

    let draw = |Moment { model, before, row, .. }: Moment, step: f64| {
        views.each(|chart| -> Result<Svg, Error> {
            let mut svg = Svg::default();
            let boundaries = classes.tint(&mut svg, model, chart, step)?;
            units.inspect(|own| own.draw(&mut svg, chart, model, before));
            svg.add(&boundaries);
            units.inspect(|own| own.draw_normals(&mut svg, (&views, chart), (model, before), &all));
            mark_centres(&mut svg, chart, model);
            let seen = row.and_then(|row| probe.table_point(row)).map(|point| chart.at(point));
            svg.marks(seen, Mark::Ring, points.radius() + 8.0, Pen::new(INK, 1.5));
            Ok(svg)
        })
    };
    let replay = frames(probe, snapshots, |moment| draw(moment, COARSE))?;
    let mut svg = Svg::default();
    svg.stage(&draw(Moment { model, before: None, earlier: &[], row: None }, FINE)?);

    let mut caption = "Each region is tinted as the class that the model gives there".to_owned();
    if midway.is_some() {
        caption = MIDWAY.to_owned();
    } else if model.gives_probabilities() {
        caption += ", and more deeply where it is at least nine times as likely as the next.";
    } else if model.output_activation() == Activation::HardLimit {
        let fires = if model.is_strict() { "does not fire" } else { "fires" };
        caption += &format!(". A unit {fires} for a row that is exactly on its line.");
    } else {
        caption += ".";
    }
    caption.extend(units.map(|own| own.remark(model, &views.whole)));
    let update = snapshots.iter().find_map(|own| own.update.as_ref()).filter(|_| replay.is_some());
    if update.is_some() && has_normals {
        caption += " In the replay, the dotted line and the grey arrow are from before the update, and the \
                    purple arrow is the change; each step's arrows are scaled to fit.";
    }
    if update.is_some_and(|own| !own.ends_batch) {
        caption += " A ring marks the row that has just changed the weights.";
    }
    caption = caption + views.remark() + &points.remark();
    let title = match units {
        Some(Units::Only) => "The decision line",
        Some(Units::Outputs) => "The decision lines",
        _ => "The decision regions",
    };
    let picture = views.picture(svg, |chart, svg| points.draw(chart, svg));
    let mut figure = Figure::new("decision", title, caption, picture);
    figure.replay = replay;
    Ok(figure)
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
