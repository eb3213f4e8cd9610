//! The error at each epoch.

use shallownet::engine::{Epoch, LossKind};
use shallownet::{Fit, ModelKind, TrainerName};

use crate::Figure;
use crate::draw::palette::{BLUE, INK, RED};
use crate::draw::{Axis, Chart, HALF, Key, Mark, Pen, Point, Svg};

/// A longer line keeps only the extremes of this many stretches.
const STRETCHES: usize = 400;
/// Up to this many points are each marked.
const MOST_MARKED: usize = 40;

pub fn figure(fit: &Fit) -> Option<Figure> {
    let (run, origin) = (&fit.run, fit.model.origin());
    if run.epochs() == 0 || origin.trainer == TrainerName::LeastSquares.name() {
        return None;
    }
    let series = |loss: fn(&Epoch) -> Option<f64>| {
        let point =
            |epoch: &Epoch| Some([epoch.index as f64, loss(epoch).filter(|own| own.is_finite())?]);
        thinned(&run.history.iter().filter_map(point).collect::<Vec<_>>())
    };
    let was = |kind| run.history.iter().any(|epoch| epoch.loss_kind == kind);
    let (training, how) = if was(LossKind::Sampled) {
        ("training, sampled", "is from an even sample of the rows")
    } else if was(LossKind::Averaged) {
        ("training, averaged", "is averaged over each epoch, as the weights changed")
    } else {
        ("training", "is exact, over all rows")
    };
    let mut lines =
        vec![(training, series(|epoch| Some(epoch.loss)), Pen::new(BLUE, 2.0), Mark::Dot)];
    lines.push((
        "validation",
        series(|epoch| epoch.validation),
        Pen::new(RED, 2.0).dashed("6 4"),
        Mark::Square,
    ));
    lines.retain(|line| !line.1.is_empty());

    let measure = match origin.model.as_str() {
        "perceptron" => "share of outputs wrong",
        "lvq" => "share of rows wrong",
        _ if fit.model.gives_probabilities() => "cross-entropy",
        _ => "mean squared error",
    };
    let losses: Vec<f64> = lines.iter().flat_map(|line| &line.1).map(|own| own[1]).collect();
    let kept = Pen::new(INK, 1.2).dashed("2 4");
    let key = |(name, points, pen, mark): &(&str, Vec<Point>, Pen, Mark)| match points.len() {
        1 => Key::Mark(*mark, Pen::new(pen.colour, 1.6), (*name).into()),
        _ => Key::Line(*pen, (*name).into()),
    };
    let mut keys: Vec<Key> = lines.iter().map(key).collect();
    let best = lines.last()?.1.iter().map(|own| own[1]).fold(f64::INFINITY, f64::min);
    let is_best = run
        .history
        .get(run.kept_epoch)
        .filter(|own| own.validation.is_some() || own.loss_kind == LossKind::Exact)
        .is_some_and(|own| own.validation.unwrap_or(own.loss) <= best);
    keys.push(Key::Line(
        kept,
        format!("{}: epoch {}", if is_best { "best" } else { "kept" }, run.kept_epoch),
    ));
    let x = Axis::new("epoch", [0.0, run.epochs() as f64], 0.03).whole();
    let chart = Chart::new([HALF, 280.0], x, Axis::log(measure, &losses), &keys);

    let mut svg = Svg::default();
    svg.line(chart.upright(run.kept_epoch as f64), kept);
    for (_, points, pen, mark) in &lines {
        let placed = points.iter().map(|&own| chart.at(own));
        svg.line(placed.clone(), *pen);
        svg.marks(
            placed.filter(|_| points.len() <= MOST_MARKED),
            *mark,
            3.2,
            Pen::new(pen.colour, 1.6),
        );
    }
    let mut caption = "The scale is logarithmic".to_owned();
    caption += if losses.contains(&0.0) { ", with zero set below a break." } else { "." };
    caption += " The upright line marks the epoch whose weights were kept.";
    caption += &format!(" The training error {how}.");
    if origin.model == ModelKind::Auto.name() && lines.len() > 1 {
        caption += " Training is of one network of the model's largest part; validation is over all folds.";
    }
    Some(Figure::new("error", "Error by epoch", caption, chart.picture(svg)))
}

fn thinned(points: &[Point]) -> Vec<Point> {
    let by_height = |a: &&Point, b: &&Point| a[1].total_cmp(&b[1]);
    let stretches = points.chunks(points.len().div_ceil(STRETCHES).max(1));
    let extremes =
        stretches.flat_map(|own| [own.iter().min_by(by_height), own.iter().max_by(by_height)]);
    let mut kept: Vec<Point> =
        extremes.chain([points.first(), points.last()]).flatten().copied().collect();
    kept.sort_by(|a, b| a[0].total_cmp(&b[0]));
    kept.dedup();
    kept
}
