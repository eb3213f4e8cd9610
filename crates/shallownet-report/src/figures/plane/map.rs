//! A quantity over the plane of two inputs.

use shallownet::{Error, Model, Snapshot};

use super::{CENTRE, COARSE, FINE, SIZE, axes, mark_centres};
use crate::Figure;
use crate::draw::palette::{self, WHITE};
use crate::draw::{Axis, Chart, Key, Mark, Mesh, Pen, Svg, extent, figure_number};
use crate::figures::centres::Centres;
use crate::figures::points::{MOST_POINTS, radius, sampling_remark};
use crate::figures::probe::outputs;
use crate::figures::replay::frames;
use crate::figures::{Probe, sample};

/// The levels at which a map changes colour.
pub struct Bands(Vec<f64>);

impl Bands {
    pub fn of(values: impl Iterator<Item = f64>) -> Self {
        let scale = Axis::new("", extent(values), 0.0);
        let levels = scale.ticks(12).into_iter().map(|tick| tick.value);
        Self(levels.filter(|&own| own > scale.low && own < scale.high).collect())
    }

    fn colour(&self, band: usize) -> String {
        palette::heat(0.08 + 0.92 * band as f64 / self.0.len().max(1) as f64)
    }

    pub fn keys(&self, heading: &str) -> impl Iterator<Item = Key> {
        let key = |band: usize| {
            let label = match (band.checked_sub(1), self.0.first()) {
                (Some(below), _) => format!("≥ {}", figure_number(self.0[below], 12)),
                (None, Some(&first)) => format!("< {}", figure_number(first, 12)),
                (None, None) => "any".into(),
            };
            Key::Patch(self.colour(band), 1.0, label)
        };
        std::iter::once(Key::Heading(format!("{heading}:"))).chain((0..=self.0.len()).map(key))
    }

    /// `field` has a value for each point of `mesh`.
    pub fn fill(&self, svg: &mut Svg, chart: &Chart, mesh: &Mesh, field: &[f64]) {
        svg.rectangle(chart.area, &self.colour(0));
        for (below, &level) in self.0.iter().enumerate() {
            svg.fill(&mesh.rings(field, level), &self.colour(below + 1), 1.0);
        }
    }
}

/// The first target's prediction, in bands of colour.
pub fn figure(probe: &Probe, snapshots: &[Snapshot]) -> Result<Figure, Error> {
    let (target, width) = (probe.model.target().columns()[0], probe.model.target().width());
    let rows = sample(probe.complete().map(|(point, answers)| (point, answers[0])), MOST_POINTS);
    let bands = Bands::of(rows.iter().map(|row| row.1));
    let centre =
        Centres::of(probe.model).map(|own| Key::Mark(Mark::Diamond, CENTRE, own.noun().into()));
    let keys: Vec<Key> = bands.keys(target).chain(centre).collect();
    let [x, y] = axes(probe, &rows.iter().map(|row| row.0).collect::<Vec<_>>());
    let chart = Chart::new(SIZE, x, y, &keys);

    let draw = |model: &Model, step: f64| -> Result<Svg, Error> {
        let (mesh, mut svg) = (Mesh::over(chart.area, step), Svg::default());
        let cells: Vec<f64> = mesh.points().flat_map(|at| chart.values(at)).collect();
        let field: Vec<f64> = outputs(model, &cells)?.into_iter().step_by(width).collect();
        bands.fill(&mut svg, &chart, &mesh, &field);
        mark_centres(&mut svg, &chart, model);
        Ok(svg)
    };
    let replay = frames(probe, snapshots, |moment| draw(moment.model, 1.5 * COARSE))?;
    let mut svg = Svg::default();
    svg.stage(&draw(probe.model, FINE)?);
    for &(point, value) in &rows {
        let band = bands.0.partition_point(|&level| level <= value);
        svg.disc(chart.at(point), radius(rows.len()), &bands.colour(band), Pen::new(WHITE, 0.7));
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
