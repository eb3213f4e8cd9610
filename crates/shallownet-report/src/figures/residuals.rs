//! How well a regression did: predicted against actual, and what is left over.

use shallownet::score::Errors;

use super::classes::DIAGONAL;
use super::points::{MOST_POINTS, scatter};
use super::{Outcomes, sample};
use crate::Figure;
use crate::draw::palette::{BLUE, WHITE};
use crate::draw::{Axis, Chart, HALF, Key, Mark, Pen, Point, Svg, extent, figure_number};
use crate::figure::{MOST_TARGETS, nth_name};

const SIZE: Point = [HALF, 300.0];
/// A sample always holds this many of the worst rows, since those are what a reader looks for.
const WORST: usize = 20;
/// A histogram of fewer rows would show only chance.
const FEWEST_ROWS: usize = 30;

/// The figures for one target.
pub fn figures(outcomes: Outcomes, target: usize, errors: &Errors) -> Vec<Figure> {
    let (names, rows) = (outcomes.target.columns(), outcomes.rows);
    let (name, of) = (
        names[target],
        if names.len() > 1 { format!("{}: ", names[target]) } else { String::new() },
    );
    let all: Vec<Point> = (0..outcomes.len()).map(|row| outcomes.pair(row, target)).collect();
    let residuals: Vec<f64> = all.iter().map(|[said, actual]| actual - said).collect();
    let pairs = with_the_worst(all, MOST_POINTS / names.len().min(MOST_TARGETS));
    let remark = match pairs.len() < residuals.len() {
        true => format!(
            " Drawn are the {WORST} worst rows and a sample of the others, {} in all.",
            pairs.len()
        ),
        false => String::new(),
    };
    let dots = Key::Mark(Mark::Dot, Pen::new(BLUE, 0.0).faded(0.7), rows.into());
    let (predicted, residual) = (format!("predicted {name}"), format!("actual − predicted {name}"));

    let axis = |title: &str| Axis::new(title, pairs.iter().flatten().copied(), 0.05);
    let r2 = errors.r2.map_or(String::new(), |r2| format!(", R² {}", figure_number(r2, 4)));
    let score = Key::Heading(format!("RMSE {}{r2}", figure_number(errors.rmse, 3)));
    let chart =
        Chart::new(SIZE, axis(&format!("actual {name}")), axis(&predicted), &[dots.clone(), score]);
    let mut svg = Svg::default();
    scatter(
        &mut svg,
        &chart,
        &pairs.iter().map(|&[said, actual]| [actual, said]).collect::<Vec<_>>(),
        BLUE,
    );
    svg.line([chart.at([chart.x.low; 2]), chart.at([chart.x.high; 2])], DIAGONAL);
    let caption = format!("A perfect model would put every dot on the dashed line.{remark}");
    let title = format!("{of}Predicted against actual, on {rows}");
    let against = Figure::new(nth_name("predicted", target), title, caption, chart.picture(svg));

    let points: Vec<Point> = pairs.iter().map(|&[said, actual]| [said, actual - said]).collect();
    let x = Axis::new(predicted, points.iter().map(|own| own[0]), 0.05);
    let y = Axis::new(&residual, points.iter().flat_map(|own| [own[1], -own[1]]), 0.05);
    let (chart, mut svg) = (Chart::new(SIZE, x, y, &[dots]), Svg::default());
    scatter(&mut svg, &chart, &points, BLUE);
    svg.line(chart.level(0.0), DIAGONAL);
    let caption = format!(
        "A level cloud is good. A bend means that a trend was missed, and a funnel that some predictions are surer than others.{remark}"
    );
    let left = Figure::new(
        nth_name("residuals", target),
        format!("{of}Residuals on {rows}"),
        caption,
        chart.picture(svg),
    );

    let spread = (residuals.len() >= FEWEST_ROWS).then(|| {
        let caption =
            "A narrow heap about zero is good. Long tails are rows that the model misses widely.";
        let picture = histogram(&residuals, &residual, rows);
        Figure::new(
            nth_name("histogram", target),
            format!("{of}Spread of the residuals on {rows}"),
            caption,
            picture,
        )
    });
    [against, left].into_iter().chain(spread).collect()
}

fn with_the_worst(mut pairs: Vec<Point>, most: usize) -> Vec<Point> {
    if pairs.len() <= most {
        return pairs;
    }
    let miss = |[said, actual]: &Point| (actual - said).abs();
    pairs.select_nth_unstable_by(WORST, |a, b| miss(b).total_cmp(&miss(a)));
    let others = pairs.split_off(WORST);
    [pairs, sample(others, most - WORST)].concat()
}

fn histogram(residuals: &[f64], title: &str, rows: &str) -> crate::draw::Picture {
    let [low, high] = extent(residuals.iter().copied());
    let x = Axis::new(title, [low, high, -low, -high], 0.03);
    // An odd number of bins puts zero in the middle of one.
    let mut counts = vec![0.0; ((residuals.len() as f64).sqrt() as usize).clamp(9, 51) | 1];
    let bins = counts.len();
    for &residual in residuals {
        counts[((x.share(residual) * bins as f64) as usize).min(bins - 1)] += 1.0;
    }
    let y = Axis::new(rows, counts.iter().map(|count| 1.05 * count).chain([0.0]), 0.0).whole();
    let (chart, mut svg) = (Chart::new(SIZE, x, y, &[]), Svg::default());
    for (bin, &count) in counts.iter().enumerate().filter(|own| *own.1 > 0.0) {
        let edge =
            |bin: usize, count: f64| chart.at([chart.x.value(bin as f64 / bins as f64), count]);
        let ([left, top], [right, bottom]) = (edge(bin, count), edge(bin + 1, 0.0));
        // Even one row in a million leaves a mark.
        svg.rectangle([[left, top.min(bottom - 2.0)], [right, bottom]], BLUE);
        svg.line([[left, top], [left, bottom]], Pen::new(WHITE, 1.0));
    }
    chart.picture(svg)
}
