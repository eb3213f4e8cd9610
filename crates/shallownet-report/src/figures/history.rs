//! The error at each epoch.

use shallownet::engine::{Epoch, LossKind};
use shallownet::{Fit, ModelKind, Stage, TrainerName};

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
    let Curves { name, training, validation, remark, is_exact } =
        Curves::of_stages(fit).unwrap_or_else(|| Curves::of_run(fit));
    let judged = if validation.is_empty() { &training } else { &validation };
    let best = judged.iter().map(|own| own[1]).fold(f64::INFINITY, f64::min);
    let is_best =
        (is_exact || !validation.is_empty()) && judged.contains(&[run.kept_epoch as f64, best]);
    let mut lines = vec![
        (name, thinned(&training), Pen::new(BLUE, 2.0), Mark::Dot),
        ("validation", thinned(&validation), Pen::new(RED, 2.0).dashed("6 4"), Mark::Square),
    ];
    lines.retain(|line| !line.1.is_empty());

    let losses: Vec<f64> = lines.iter().flat_map(|line| &line.1).map(|own| own[1]).collect();
    let (y, is_log) = loss_axis(fit.model.loss_in_words(), &losses);
    let kept = Pen::new(INK, 1.2).dashed("2 4");
    let key = |(name, points, pen, mark): &(&str, Vec<Point>, Pen, Mark)| match points.len() {
        1 => Key::Mark(*mark, Pen::new(pen.colour, 1.6), (*name).into()),
        _ => Key::Line(*pen, (*name).into()),
    };
    let mut keys: Vec<Key> = lines.iter().map(key).collect();
    keys.push(Key::Line(
        kept,
        format!("{}: epoch {}", if is_best { "best" } else { "kept" }, run.kept_epoch),
    ));
    let x = Axis::new("epoch", [0.0, run.epochs() as f64], 0.03).whole();
    let chart = Chart::new([HALF, 280.0], x, y, &keys);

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
    let scale = match is_log {
        true if losses.contains(&0.0) => "The scale is logarithmic, with zero set below a break. ",
        true => "The scale is logarithmic. ",
        false => "",
    };
    let caption =
        format!("{scale}The upright line marks the epoch whose weights were kept. {remark}");
    Some(Figure::new("error", "Error by epoch", caption, chart.picture(svg)))
}

/// The axis for a loss of this name, and whether it is logarithmic.
pub(super) fn loss_axis(loss: &str, losses: &[f64]) -> (Axis, bool) {
    match loss.strip_prefix("share of ") {
        // Errors that are counted end at zero, which a log scale has no place for.
        Some(counted) => {
            (Axis::new(counted, losses.iter().copied().chain([0.0]), 0.05).percent(), false)
        }
        None => (Axis::log(loss, losses), true),
    }
}

/// Errors by epoch, of the same networks and by the same measure.
struct Curves {
    /// What to call the training error.
    name: &'static str,
    training: Vec<Point>,
    validation: Vec<Point>,
    remark: String,
    is_exact: bool,
}

impl Curves {
    /// Those of the default model's race, if there was more than one stage of it.
    fn of_stages(fit: &Fit) -> Option<Self> {
        let stages = &fit.unseen.as_ref().filter(|own| own.stages.len() > 1)?.stages;
        let series = |error: fn(&Stage) -> f64| {
            stages
                .iter()
                .map(|own| [own.epoch as f64, error(own)])
                .filter(|own| own[1].is_finite())
                .collect()
        };
        let remark = "Both curves are of the same networks, one for each fold, at each stage of the race: \
                      on the rows that they learnt from, and on those held out. They are the kind of network that \
                      has the largest share in the model.";
        Some(Self {
            name: "training",
            training: series(|own| own.training),
            validation: series(|own| own.validation),
            remark: remark.into(),
            is_exact: true,
        })
    }

    fn of_run(fit: &Fit) -> Self {
        let history = &fit.run.history;
        let series = |loss: &dyn Fn(&Epoch) -> Option<f64>| {
            let point = |epoch: &Epoch| {
                Some([epoch.index as f64, loss(epoch).filter(|own| own.is_finite())?])
            };
            history.iter().filter_map(point).collect()
        };
        let was = |kind| history.iter().any(|epoch| epoch.loss_kind == kind);
        let (name, how) = if was(LossKind::Sampled) {
            ("training, sampled", "is from an even sample of the rows")
        } else if was(LossKind::Averaged) {
            ("training, averaged", "is averaged over each epoch, as the weights changed")
        } else {
            ("training", "is exact, over all rows")
        };
        // The default model's run is of one network, but its validation error is over all folds.
        let is_default = fit.model.origin().model == ModelKind::Auto.name();
        let whose =
            if is_default && fit.unseen.is_some() { " It is of one fold's network." } else { "" };
        Self {
            name,
            training: series(&|epoch| Some(epoch.loss)),
            validation: series(&|epoch| epoch.validation.filter(|_| !is_default)),
            remark: format!("The training error {how}.{whose}"),
            is_exact: history
                .get(fit.run.kept_epoch)
                .is_some_and(|own| own.loss_kind == LossKind::Exact),
        }
    }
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
