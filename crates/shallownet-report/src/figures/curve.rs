//! A model of one input as a curve, and a filter as a signal.

use shallownet::{Column, Error, Kind, Model, Snapshot, Table, Task};

use super::points::{MOST_POINTS, sampling_remark, scatter};
use super::probe::{MIDWAY, outputs};
use super::replay::frames;
use super::{ClassPoints, Probe, sample};
use crate::Figure;
use crate::draw::palette::{self, BLUE, GREY, INK, MOST_LINES, RED};
use crate::draw::{Axis, Chart, HALF, Key, Mark, Pen, Point, Svg, WHOLE, extent};
use crate::figure::{MOST_TARGETS, nth_name};

const SIZE: Point = [HALF, 320.0];
const STEPS: u32 = 300;
const LEVEL: f64 = 0.9;
const CURVE: Pen = Pen::new(BLUE, 2.2);

/// A figure for each target, of which the first has the replay.
pub fn figures(probe: &Probe, snapshots: &[Snapshot]) -> Result<Vec<Figure>, Error> {
    if !probe.has_axes(1) {
        return Ok(Vec::new());
    }
    let [low, high] = extent(probe.complete().map(|(point, _)| point[0]));
    let along = |step| (low + (high - low) * f64::from(step) / f64::from(STEPS)).min(high);
    let cells: Vec<f64> = (0..=STEPS).map(along).collect();
    match probe.classes() {
        Some((_, classes)) if classes.len() > MOST_LINES => Ok(Vec::new()),
        Some((column, classes)) => Ok(vec![chances(probe, snapshots, &cells, column, classes)?]),
        None => (0..probe.model.target().width().min(MOST_TARGETS))
            .map(|target| fitted(probe, if target == 0 { snapshots } else { &[] }, &cells, target))
            .collect(),
    }
}

/// One output at each of `cells`.
fn curve(model: &Model, cells: &[f64], output: usize) -> Result<Vec<Point>, Error> {
    let outputs = outputs(model, cells)?;
    let rows = outputs.chunks(model.target().width());
    Ok(cells.iter().zip(rows).map(|(&cell, row)| [cell, row[output]]).collect())
}

/// The lower edge of the interval, then the upper edge backwards, if the model has intervals.
fn band(probe: &Probe, cells: &[f64], target: usize) -> Option<Vec<Point>> {
    let input = probe.inputs().first().filter(|input| input.kind() != Kind::Category)?;
    let table = Table::new(vec![Column::numbers(&input.name, cells.iter().copied())]).ok()?;
    let predictions = probe.model.predictor().with_interval(LEVEL).ok()?.predict(&table).ok()?;
    let ends =
        (0..cells.len()).filter_map(|row| Some((cells[row], predictions.interval(row, target)?)));
    let (lower, upper) = (ends.clone().map(|(x, own)| [x, own.0]), ends.map(|(x, own)| [x, own.1]));
    Some(lower.chain(upper.rev()).collect())
}

fn fitted(
    probe: &Probe,
    snapshots: &[Snapshot],
    cells: &[f64],
    target: usize,
) -> Result<Figure, Error> {
    let names = probe.model.target().columns();
    let rows = probe.complete().map(|(point, answers)| [point[0], answers[target]]);
    let points = sample(rows, MOST_POINTS / names.len().min(MOST_TARGETS));
    let (last, band) = (curve(probe.model, cells, target)?, band(probe, cells, target));
    let heights = points.iter().chain(&last).chain(band.iter().flatten()).map(|own| own[1]);
    let mut keys = vec![
        Key::Mark(Mark::Dot, Pen::new(INK, 0.0).faded(0.6), "rows".into()),
        Key::Line(CURVE, "model".into()),
    ];
    keys.extend(band.is_some().then(|| Key::Patch(BLUE.into(), 0.2, "90% interval".into())));
    let x = probe.axis(0, cells.iter().copied(), 0.03);
    let chart = Chart::new(SIZE, x, Axis::new(names[target], heights, 0.06), &keys);

    let draw = |curve: &[Point]| {
        let mut svg = Svg::default();
        svg.line(curve.iter().map(|&own| chart.at(own)), CURVE);
        svg
    };
    let replay = frames(probe, snapshots, |own| Ok(draw(&curve(own.model, cells, target)?)))?;
    let (mut svg, mut stage) = (Svg::default(), Svg::default());
    stage.fill(&[band.iter().flatten().map(|&own| chart.at(own)).collect()], BLUE, 0.2);
    stage.add(&draw(&last));
    scatter(&mut svg, &chart, &points, INK);
    svg.stage(&stage);
    let mut caption = "The model's prediction across the range of its one input.".to_owned();
    if band.is_some() {
        caption += " The band is sized on held-out rows to hold nine new rows in ten.";
    }
    caption += &sampling_remark(points.len(), probe.complete().count());
    let mut figure =
        Figure::new(nth_name("curve", target), "The fitted curve", caption, chart.picture(svg));
    figure.replay = replay;
    Ok(figure)
}

fn chances(
    probe: &Probe,
    snapshots: &[Snapshot],
    cells: &[f64],
    column: &str,
    classes: &[String],
) -> Result<Figure, Error> {
    let midway = probe.midway();
    let (model, two) = (midway.as_ref().unwrap_or(probe.model), classes.len() == 2);
    // More than two classes stand in rows of their own, above the curves.
    let height = |class: usize| if two { class as f64 } else { 1.08 + 0.05 * class as f64 };
    let rows = probe.complete().map(|(point, answers)| (probe.class(answers), point[0]));
    let points =
        ClassPoints::new(classes.len(), rows.map(|(class, x)| (class, [x, height(class)])));
    let what = if model.gives_probabilities() { "probability" } else { "output" };
    let title = if two {
        format!("{what} of {}", model.target().output_names()[0])
    } else {
        what.to_owned()
    };
    // Scores may pass 0 and 1.
    let said = outputs(model, cells)?.into_iter().chain([0.0, height(classes.len() - 1)]);
    let y = Axis::new(title, said, 0.06);
    let y = if model.gives_probabilities() { y.percent() } else { y.whole() };
    let x = probe.axis(0, cells.iter().copied(), 0.04);
    let chart = Chart::new(SIZE, x, y, &ClassPoints::keys(column, classes));

    let draw = |model: &Model| -> Result<Svg, Error> {
        let mut svg = Svg::default();
        for output in 0..if two { 1 } else { classes.len() } {
            let pen = if two { Pen::new(INK, 2.0) } else { palette::pen(output) };
            svg.line(curve(model, cells, output)?.into_iter().map(|own| chart.at(own)), pen);
        }
        Ok(svg)
    };
    let replay = frames(probe, snapshots, |moment| draw(moment.model))?;
    let mut svg = Svg::default();
    svg.stage(&draw(model)?);
    points.draw(&chart, &mut svg);
    let caption = match midway {
        Some(_) => MIDWAY.to_owned(),
        None => format!(
            "The model's {what} across the range of its one input, and the rows of each class."
        ),
    };
    let mut figure =
        Figure::new("curve", "The fitted curve", caption + &points.remark(), chart.picture(svg));
    figure.replay = replay;
    Ok(figure)
}

/// The end of the signal that a model with a delay line follows, and what is left of it.
pub fn sequence(model: &Model, table: &Table) -> Result<Option<Figure>, Error> {
    const ROWS: usize = 250;
    let (delays, width) = (model.encoder().delays, model.target().width());
    if !model.is_dynamic() || model.target().task() == Task::Classify {
        return Ok(None);
    }
    // The rows before those that are drawn fill the delay line. A network with a state needs all.
    let shown = table.rows().saturating_sub(ROWS);
    let has_state = model.computations().any(|network| !network.state.is_empty());
    let first = if has_state { 0 } else { shown.saturating_sub(delays) };
    let end = table.take(&(first..table.rows()).collect::<Vec<_>>());
    let (examples, predictions) = (model.examples(&end)?, model.predict(&end)?);
    let rows = examples
        .rows
        .iter()
        .zip(examples.answers.chunks(width))
        .filter(|own| first + own.0 >= shown);
    let value = |(&row, answers): (&usize, &[f64])| {
        let (actual, said) = (answers[0], predictions.outputs(row)[0]);
        ((first + row + 1) as f64, [actual, said, actual - said])
    };
    let values: Vec<_> = rows.map(value).collect();
    let series = [
        ("actual", Pen::new(GREY, 1.2)),
        ("predicted", Pen::new(BLUE, 1.4).dashed("4 3")),
        ("actual − predicted", Pen::new(RED, 2.2)),
    ];
    let x = Axis::new("row", values.iter().map(|own| own.0), 0.0).whole();
    let y = Axis::new(model.target().columns()[0], values.iter().flat_map(|own| own.1), 0.05);
    let chart =
        Chart::new([WHOLE, 260.0], x, y, &series.map(|(name, pen)| Key::Line(pen, name.into())));
    let mut svg = Svg::default();
    for (at, (_, pen)) in series.into_iter().enumerate() {
        svg.line(values.iter().map(|(row, own)| chart.at([*row, own[at]])), pen);
    }
    let caption = "The last rows of the table, through the finished filter. In noise cancelling, the \
                   difference is the cleaned signal.";
    Ok(Some(Figure::new("sequence", "The signal", caption, chart.picture(svg))))
}
