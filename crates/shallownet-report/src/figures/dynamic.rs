//! A dynamic model: its free runs, its errors, and its response to a step.

use shallownet::{Error, Model, Runs};

use super::classes::DIAGONAL;
use crate::Figure;
use crate::draw::palette::{self, BLUE, GREY};
use crate::draw::{Axis, Chart, HALF, Key, Pen, Picture, Point, Svg, WHOLE, figure_number};
use crate::figure::{MOST_RESPONSES, MOST_TARGETS, nth_name};

const SIZE: Point = [HALF, 240.0];
/// The most rows of a run that are drawn, and of a step response.
const MOST_ROWS: usize = 2000;

/// One line for each name, over whole numbers, with a dashed one at each of the `levels`.
fn lines([across, up]: [&str; 2], all: &[(&str, Vec<Point>)], levels: &[f64]) -> Picture {
    let points = || all.iter().flat_map(|own| &own.1);
    let x = Axis::new(across, points().map(|own| own[0]), 0.0).whole();
    let y = Axis::new(up, points().map(|own| own[1]).chain(levels.iter().copied()), 0.05);
    let keys = all.iter().enumerate().map(|(at, own)| Key::Line(palette::pen(at), own.0.into()));
    let (chart, mut svg) = (Chart::new(SIZE, x, y, &keys.collect::<Vec<_>>()), Svg::default());
    for &level in levels {
        svg.line(chart.level(level), DIAGONAL);
    }
    for (at, (_, points)) in all.iter().enumerate() {
        svg.line(points.iter().map(|&own| chart.at(own)), palette::pen(at));
    }
    chart.picture(svg)
}

fn numbered(values: impl Iterator<Item = f64>, first: u32) -> Vec<Point> {
    values.zip(first..).map(|(value, at)| [f64::from(at), value]).collect()
}

/// For each of the first targets.
pub fn free_runs<'a>(
    model: &'a Model,
    runs: &'a Runs,
    rows: &'a str,
) -> impl Iterator<Item = Figure> + 'a {
    let names = model.target().columns();
    let mut order = Vec::from_iter(0..runs.rows.len());
    order.sort_by_key(|&at| runs.rows[at]);
    // A long record is thinned, but no further than keeps its shape.
    let every = order.len().div_ceil(MOST_ROWS).clamp(1, 4);
    let shown: Vec<usize> = order.into_iter().step_by(every).take(MOST_ROWS).collect();
    let width = names.len();
    names.into_iter().take(MOST_TARGETS).enumerate().map(move |(target, name)| {
        let series = [
            ("measured", Pen::new(GREY, 1.2), &runs.answers),
            ("free run", Pen::new(BLUE, 1.6), &runs.free_outputs),
        ];
        let point = |all: &[f64], at: usize| [(runs.rows[at] + 1) as f64, all[at * width + target]];
        let points = || series.iter().flat_map(|own| shown.iter().map(|&at| point(own.2, at)));
        let x = Axis::new("row", points().map(|own| own[0]), 0.0).whole();
        let y = Axis::new(name, points().map(|own| own[1]), 0.05);
        let keys = series.map(|(name, pen, _)| Key::Line(pen, name.into()));
        let (chart, mut svg) = (Chart::new([WHOLE, 260.0], x, y, &keys), Svg::default());
        let run = |at: usize| runs.origins.partition_point(|&origin| origin <= runs.rows[at]);
        for (_, pen, all) in series {
            for piece in shown.chunk_by(|&a, &b| run(a) == run(b)) {
                let known = piece.iter().map(|&at| point(all, at)).filter(|own| !own[1].is_nan());
                svg.line(known.map(|own| chart.at(own)), pen);
            }
        }
        let part = if shown.len() * every < runs.rows.len() {
            " Only the first rows are drawn."
        } else {
            ""
        };
        let caption =
            format!("Each run starts from the measurements before it, and then sees none.{part}");
        Figure::new(
            nth_name("run", target),
            format!("{name}: the free run over {rows}"),
            caption,
            chart.picture(svg),
        )
    })
}

pub fn horizon(model: &Model, runs: &Runs) -> Option<Figure> {
    let line = |(target, name)| {
        (name, runs.by_horizon.iter().map(|(rows, own)| [*rows as f64, own[target]]).collect())
    };
    let all: Vec<_> =
        model.target().columns().into_iter().take(MOST_TARGETS).enumerate().map(line).collect();
    let caption = "Over free runs from many rows. A level end means that errors do not build up.";
    let picture = || lines(["rows since the last measurement", "RMSE"], &all, &[0.0]);
    (runs.by_horizon.len() > 1)
        .then(|| Figure::new("horizon", "Error against horizon", caption, picture()))
}

pub fn correlations(runs: &Runs) -> Option<Figure> {
    let line = |own: &'_ (String, Vec<f64>)| numbered(own.1.iter().copied(), 1);
    let all: Vec<_> = runs.correlations.iter().map(|own| (own.0.as_str(), line(own))).collect();
    let chance = 2.58 / (runs.one_step.rows() as f64).sqrt();
    let caption = "The first target's errors one step ahead, against what came before. Chance alone stays \
                   between the level lines 99 times in 100; beyond them, the model has missed something.";
    let picture = || lines(["rows earlier", "correlation"], &all, &[-chance, chance]);
    (all[0].1.len() > 1)
        .then(|| Figure::new("correlations", "Residual correlations", caption, picture()))
}

pub fn steps(model: &Model, runs: &Runs) -> Result<Vec<Figure>, Error> {
    let (names, rows) = (model.target().columns(), runs.rows.len().clamp(20, MOST_ROWS));
    let figure = |(at, (input, rise, changes)): (usize, (&str, f64, Vec<f64>))| {
        let line = |(target, &name): (usize, _)| {
            (name, numbered(changes.iter().copied().skip(target).step_by(names.len()), 0))
        };
        let mut all: Vec<_> = names.iter().take(MOST_TARGETS).enumerate().map(line).collect();
        let settled = all.iter().map(|(_, own)| {
            let (size, end) =
                (own.iter().fold(0.0, |most, own| own[1].abs().max(most)), own[rows - 1][1]);
            own.iter().rposition(|own| (own[1] - end).abs() > 0.02 * size).unwrap_or(0)
        });
        let shown = 2 * settled.max().unwrap_or(0) + 10;
        all.iter_mut().for_each(|own| own.1.truncate(shown));
        let caption = format!(
            "With every input at its mean, this one rises by {}, its standard deviation, and stays there.",
            figure_number(rise, 3)
        );
        let picture = lines(["rows since the step", "change"], &all, &[0.0]);
        Figure::new(nth_name("step", at), format!("Step response to {input}"), caption, picture)
    };
    let is_finite = |own: &(&str, f64, Vec<f64>)| own.2.iter().all(|change| change.is_finite());
    Ok(model
        .step_responses(rows)?
        .into_iter()
        .filter(is_finite)
        .take(MOST_RESPONSES)
        .enumerate()
        .map(figure)
        .collect())
}
