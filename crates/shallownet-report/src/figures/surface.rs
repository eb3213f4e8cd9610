//! The error surface of one linear neuron with one input, and the path down it.

use std::f64::consts::TAU;

use shallownet::{Error, Model, ModelKind, Snapshot, Task};

use super::Probe;
use super::replay::frames;
use crate::Figure;
use crate::draw::palette::{INK, RED, WHITE, blues};
use crate::draw::{Axis, Chart, HALF, Key, Mark, Pen, Point, Svg, figure_number};

const BANDS: u32 = 12;
const PATH: Pen = Pen::new(RED, 1.8);

/// The mean squared error, which is `least + (spread × δw)² + (δb + mean × δw)²` about `best`.
struct Bowl {
    best: Point,
    least: f64,
    mean: f64,
    spread: f64,
}

impl Bowl {
    fn of(rows: &[Point]) -> Option<Self> {
        let average =
            |term: &dyn Fn(&Point) -> f64| rows.iter().map(term).sum::<f64>() / rows.len() as f64;
        let (mean, level) = (average(&|own| own[0]), average(&|own| own[1]));
        let variance = average(&|own| (own[0] - mean).powi(2));
        let weight = average(&|own| (own[0] - mean) * (own[1] - level)) / variance;
        let least = average(&|own| (own[1] - level - weight * (own[0] - mean)).powi(2));
        let best = [weight, level - weight * mean];
        weight.is_finite().then(|| Self { best, least, mean, spread: variance.sqrt() })
    }

    /// The root of how far the error is above its least.
    fn radius(&self, [weight, bias]: Point) -> f64 {
        let (weight, bias) = (weight - self.best[0], bias - self.best[1]);
        (self.spread * weight).hypot(bias + self.mean * weight)
    }

    fn contour(&self, radius: f64) -> impl Iterator<Item = Point> {
        (0..120).map(move |step| {
            let (sin, cos) = (TAU * f64::from(step) / 120.0).sin_cos();
            let weight = radius * cos / self.spread;
            [self.best[0] + weight, self.best[1] + radius * sin - self.mean * weight]
        })
    }
}

fn position(model: &Model) -> Option<Point> {
    let neurons = model.neurons()?;
    let ([weights], &[bias]) = (&neurons.weights[..], &neurons.bias[..]) else { return None };
    let &[weight] = &weights[..] else { return None };
    Some([weight, bias])
}

pub fn figure(probe: &Probe, snapshots: &[Snapshot]) -> Result<Option<Figure>, Error> {
    let is_adaline = probe.model.origin().model == ModelKind::Adaline.name();
    let Some(end) = position(probe.model).filter(|_| is_adaline && probe.has_axes(1)) else {
        return Ok(None);
    };
    // ADALINE learns two classes as −1 and 1.
    let classes = probe.model.target().task() == Task::Classify;
    let row = |(point, own): (Point, &[f64])| {
        [point[0], if classes { 2.0 * own[0] - 1.0 } else { own[0] }]
    };
    let Some(bowl) = Bowl::of(&probe.complete().map(row).collect::<Vec<_>>()) else {
        return Ok(None);
    };
    let models = snapshots.iter().map(|own| probe.model.at(own)).collect::<Result<Vec<_>, _>>()?;
    let path: Vec<Point> = models.iter().filter_map(position).chain([end]).collect();

    let reach = bowl.radius(path[0]).max(bowl.least.sqrt());
    let view: Vec<Point> = bowl.contour(0.5 * reach).chain(path.iter().copied()).collect();
    let axis = |title: &str, at: usize| Axis::new(title, view.iter().map(|own| own[at]), 0.12);
    let (cross, start) = (Pen::new(INK, 2.0), Pen::new(RED, 2.0));
    let keys = [
        Key::Mark(Mark::Ring, start, "start".into()),
        Key::Line(PATH, "path".into()),
        Key::Mark(Mark::Cross, cross, format!("least error, {}", figure_number(bowl.least, 3))),
    ];
    let weight = format!("weight of {}", probe.inputs()[0].name);
    let chart = Chart::new([HALF, 320.0], axis(&weight, 0), axis("bias", 1), &keys);

    let mut svg = Svg::default();
    svg.rectangle(chart.area, &blues(0.62));
    for band in (1..=BANDS).rev() {
        let share = f64::from(band) / f64::from(BANDS);
        let ring = [bowl.contour(1.8 * reach * share).map(|own| chart.at(own)).collect()];
        svg.fill(&ring, &blues(0.58 * share - 0.03), 1.0);
        svg.outline(&ring, Pen::new(WHITE, 0.7));
    }
    let draw = |path: &[Point]| {
        let (mut svg, steps) = (Svg::default(), path.iter().map(|&own| chart.at(own)));
        svg.line(steps.clone(), PATH);
        svg.marks(steps.clone().take(1), Mark::Ring, 5.0, start);
        steps.rev().take(1).for_each(|now| svg.disc(now, 5.0, RED, Pen::new(WHITE, 1.2)));
        svg
    };
    let replay = frames(probe, snapshots, |own| {
        Ok(draw(&own.earlier.iter().chain([own.model]).filter_map(position).collect::<Vec<_>>()))
    })?;
    svg.stage(&draw(&path));
    svg.marks([chart.at(bowl.best)], Mark::Cross, 5.0, cross);
    let caption = "The mean squared error of every weight and bias, with each row counting alike; \
                   lighter is lower. It is a bowl, so there is one best place. The more oval its \
                   contours, the slower plain descent is along them.";
    let mut figure = Figure::new("surface", "The error surface", caption, chart.picture(svg));
    figure.replay = replay;
    Ok(Some(figure))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_contour_has_the_error_that_the_rows_give() {
        let rows = [[1.0, 0.5], [2.0, 2.5], [4.0, 3.0], [7.0, 8.0]];
        let bowl = Bowl::of(&rows).unwrap();
        for [weight, bias] in bowl.contour(2.0) {
            let error: f64 = rows.iter().map(|[x, y]| (weight * x + bias - y).powi(2) / 4.0).sum();
            assert!((error - bowl.least - 4.0).abs() < 1e-12);
        }
    }
}
