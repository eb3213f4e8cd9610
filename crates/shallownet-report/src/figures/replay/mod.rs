//! The frames that replay training, within a budget of work and of bytes.

mod arithmetic;

pub use arithmetic::{suffix, worked};

use shallownet::wording::count;
use shallownet::{Error, Model, Neurons, Snapshot, Task, TrainerName};

use super::probe::outputs;
use super::{Probe, sample};
use crate::draw::{Frame, Svg, figure_number};
use arithmetic::{MOST_NEURONS, vector};

const MOST_BYTES: usize = 450_000;
/// The most frames times weights.
const MOST_WORK: usize = 1_000_000;
/// The most rows that each frame is scored on.
const MOST_ROWS: usize = 2000;

/// The model at one moment.
pub struct Moment<'a> {
    pub model: &'a Model,
    /// As it was just before a single-layer rule's update.
    pub before: Option<&'a Model>,
    /// The frames' models so far, the earliest first.
    pub earlier: &'a [Model],
    /// The row that caused the latest change.
    pub row: Option<usize>,
}

/// A frame for each snapshot, or for as many as fit, and the label of the finished model.
pub fn frames(
    probe: &Probe,
    snapshots: &[Snapshot],
    draw: impl Fn(Moment) -> Result<Svg, Error>,
) -> Result<Option<(Vec<Frame>, String)>, Error> {
    if snapshots.len() < 2 || probe.model.origin().trainer == TrainerName::LeastSquares.name() {
        return Ok(None);
    }
    let rows = sample(probe.complete(), MOST_ROWS);
    let weights = probe.model.at(&snapshots[0])?.parameters();
    let (mut frames, mut earlier) = (Vec::new(), Vec::new());
    for snapshot in snapshots.iter().step_by((snapshots.len() * weights).div_ceil(MOST_WORK)) {
        let model = probe.model.at(snapshot)?;
        let ends_batch = snapshot.update.as_ref().is_some_and(|own| own.ends_batch);
        let when = match (snapshot.epoch, snapshot.row) {
            (0, _) => "Before training".to_owned(),
            (epoch, None) => format!("After epoch {epoch}"),
            (epoch, Some(_)) if ends_batch => format!("Epoch {epoch}, after a batch"),
            (epoch, Some(row)) => format!("Epoch {epoch}, after row {}", row + 1),
        };
        let before = snapshot.before_update().map(|own| probe.model.at(&own)).transpose()?;
        let row = snapshot.row.filter(|_| !ends_batch);
        let svg = draw(Moment { model: &model, before: before.as_ref(), earlier: &earlier, row })?;
        let lines = [label(&when, probe, &model, &rows)?, working(&model, snapshot)].concat();
        frames.push(Frame { svg, label: lines.join(" | ") });
        earlier.push(model);
    }
    let bytes: usize = frames.iter().map(|frame| frame.svg.bytes() + frame.label.len()).sum();
    let frames = frames.into_iter().step_by(bytes.div_ceil(MOST_BYTES).max(1)).collect();
    let when = match probe.model.network_count() {
        // Only a run that diverged is replayed and yet has no reason for stopping.
        1 if probe.model.origin().stop.is_none() => "The last step that is drawn".to_owned(),
        1 => "The finished model".to_owned(),
        networks => format!("The finished blend of {networks} networks"),
    };
    Ok(Some((frames, label(&when, probe, probe.model, &rows)?.join(" | "))))
}

/// Lines with none of the user's text in them.
fn label(
    when: &str,
    probe: &Probe,
    model: &Model,
    rows: &[([f64; 2], &[f64])],
) -> Result<Vec<String>, Error> {
    let cells: Vec<f64> =
        rows.iter().flat_map(|row| &row.0[..probe.inputs().len()]).copied().collect();
    let outputs = outputs(model, &cells)?;
    let pairs = outputs.chunks(model.target().width()).zip(rows.iter().map(|row| row.1));
    let all = count(rows.len(), if rows.len() == MOST_ROWS { "sampled row" } else { "row" });
    let mut lines = vec![when.to_owned()];
    lines.push(if model.target().task() == Task::Classify {
        // Each output is a choice of its own, unless together they choose a class.
        let each = if model.target().classes().is_some() { model.target().width() } else { 1 };
        let errs = |(said, right): &(&[f64], &[f64])| {
            said.chunks(each)
                .zip(right.chunks(each))
                .any(|(a, b)| model.choose(a) != model.choose(b))
        };
        let wrong = pairs.filter(errs).count();
        format!("{wrong} of {all} wrong")
    } else {
        let squares: f64 = pairs.map(|(said, right)| (said[0] - right[0]).powi(2)).sum();
        format!("RMSE {} on {all}", figure_number((squares / rows.len() as f64).sqrt(), 3))
    });
    if let Some(Neurons { weights, bias }) =
        model.neurons().filter(|own| own.bias.len() <= MOST_NEURONS)
    {
        for (neuron, (own, &bias)) in weights.iter().zip(&bias).enumerate() {
            let (own, bias, at) =
                (vector(own, 4), figure_number(bias, 4), suffix(neuron, weights.len()));
            lines.push(format!("w{at} = {own}   b{at} = {bias}"));
        }
    }
    Ok(lines)
}

/// The arithmetic of the update that led to `model`, if a single-layer rule made one.
fn working(model: &Model, snapshot: &Snapshot) -> Vec<String> {
    let (Some(update), Ok(trainer), Some(Neurons { weights, bias })) =
        (&snapshot.update, model.origin().trainer.parse(), model.neurons())
    else {
        return Vec::new();
    };
    let raw = weights.into_iter().zip(bias).flat_map(|(own, bias)| own.into_iter().chain([bias]));
    let is_scaled = model.scales_inputs() || !raw.eq(update.after.iter().copied());
    let mut lines = vec![String::new()];
    lines.extend(is_scaled.then(|| "In the scaled units that the rule sees:".to_owned()));
    [lines, worked(update, trainer)].concat()
}
