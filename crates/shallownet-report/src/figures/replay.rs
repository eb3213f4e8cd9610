//! The frames that replay training, within a budget of work and of bytes.

use shallownet::wording::count;
use shallownet::{Error, Model, Snapshot, Task, TrainerName};

use super::probe::outputs;
use super::{Probe, sample};
use crate::draw::{Frame, Svg, figure_number};

const MOST_BYTES: usize = 450_000;
/// The most frames times weights.
const MOST_WORK: usize = 1_000_000;
/// The most rows that each frame is scored on.
const MOST_ROWS: usize = 2000;

/// The model at one moment.
pub struct Moment<'a> {
    pub model: &'a Model,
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
        let when = match (snapshot.epoch, snapshot.row) {
            (0, _) => "Before training".to_owned(),
            (epoch, None) => format!("After epoch {epoch}"),
            (epoch, Some(row)) => format!("Epoch {epoch}, after row {}", row + 1),
        };
        let svg = draw(Moment { model: &model, earlier: &earlier, row: snapshot.row })?;
        frames.push(Frame { svg, label: label(&when, probe, &model, &rows)? });
        earlier.push(model);
    }
    let bytes: usize = frames.iter().map(|frame| frame.svg.bytes()).sum();
    let frames = frames.into_iter().step_by(bytes.div_ceil(MOST_BYTES).max(1)).collect();
    let when = match probe.model.network_count() {
        1 => "The finished model".to_owned(),
        networks => format!("The finished blend of {networks} networks"),
    };
    Ok(Some((frames, label(&when, probe, probe.model, &rows)?)))
}

/// Lines parted by " | ", with none of the user's text in them.
fn label(
    when: &str,
    probe: &Probe,
    model: &Model,
    rows: &[([f64; 2], &[f64])],
) -> Result<String, Error> {
    let cells: Vec<f64> =
        rows.iter().flat_map(|row| &row.0[..probe.inputs().len()]).copied().collect();
    let outputs = outputs(model, &cells)?;
    let pairs = outputs.chunks(model.target().width()).zip(rows.iter().map(|row| row.1));
    let all = count(rows.len(), if rows.len() == MOST_ROWS { "sampled row" } else { "row" });
    let mut lines = vec![when.to_owned()];
    lines.push(if model.target().task() == Task::Classify {
        let wrong = pairs.filter(|(said, right)| probe.class(said) != probe.class(right)).count();
        format!("{wrong} of {all} wrong")
    } else {
        let squares: f64 = pairs.map(|(said, right)| (said[0] - right[0]).powi(2)).sum();
        format!("RMSE {} on {all}", figure_number((squares / rows.len() as f64).sqrt(), 3))
    });
    if let Some(neuron) = model.neurons().filter(|own| own.bias.len() == 1) {
        let weights: Vec<_> = neuron.weights[0].iter().map(|&own| figure_number(own, 4)).collect();
        lines.push(format!("w = [{}]", weights.join(", ")));
        lines.push(format!("b = {}", figure_number(neuron.bias[0], 4)));
    }
    Ok(lines.join(" | "))
}
