//! The lines on which a first layer's units have a net input of zero, and their weight vectors.

use std::iter::zip;

use shallownet::{Activation, Feature, Model};

use crate::draw::palette::{self, GREY, INK};
use crate::draw::{Chart, Key, Pen, Point, Svg, Type, Views};
use crate::figures::replay::suffix;

const MOST_UNITS: usize = 10;
const HIDDEN: Pen = Pen::new(GREY, 1.2).dashed("6 4");
const EARLIER: Pen = Pen::new(GREY, 1.5).dashed("1 4");
const CHANGE: Pen = Pen::new("#7b3294", 1.8);

/// A line as its weights and bias.
pub type Line = (Point, f64);

/// Where each unit of the first layer has a net input of zero, if those places are straight lines.
pub fn lines(model: &Model) -> Vec<Line> {
    let inputs = &model.encoder().inputs;
    if model.encoder().features().any(|own| matches!(own.1, Feature::Cycle { .. })) {
        return Vec::new();
    }
    let first = model.layers().into_iter().flatten().take(1);
    let line = |(all, mut bias): (Vec<f64>, f64)| {
        let mut weights = [all[0], all[inputs[0].features.len()]];
        for (weight, input) in weights.iter_mut().zip(inputs) {
            // This feature falls from 1 to 0 along its axis.
            if input.features[0] == Feature::Is(0) {
                (bias, *weight) = (bias + *weight, -*weight);
            }
        }
        (weights, bias)
    };
    first.flat_map(|layer| layer.weights.into_iter().zip(layer.bias)).map(line).collect()
}

/// The units whose lines a figure shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Units {
    /// One neuron, whose line is the boundary.
    Only,
    /// A neuron for each class, of which the greatest net input wins.
    Rivals,
    /// A neuron for each target.
    Outputs,
    /// Hidden units that jump at their lines.
    Steps,
    /// Hidden units that turn over gently.
    Hidden,
}

impl Units {
    pub fn of(model: &Model) -> Option<Self> {
        let (shape, count) = (model.shape(), lines(model).len());
        match shape[0].activation {
            // One line added to all of a softmax's changes nothing, so its own lines mean nothing.
            Activation::Softmax => None,
            _ if !(1..=MOST_UNITS).contains(&count) => None,
            own if shape.len() > 1 => Some(if own.is_step() { Self::Steps } else { Self::Hidden }),
            _ if count == 1 => Some(Self::Only),
            _ if model.target().classes().is_some() => Some(Self::Rivals),
            _ => Some(Self::Outputs),
        }
    }

    fn lines(self, model: &Model) -> Vec<Line> {
        // A threshold that was set for some recall moves the boundary off a net input of zero.
        let odds = model.threshold() / (1.0 - model.threshold());
        let shift = if self == Self::Only { odds.ln() } else { 0.0 };
        lines(model).into_iter().map(|(weights, bias)| (weights, bias - shift)).collect()
    }

    fn colour(self, unit: usize) -> &'static str {
        if self == Self::Rivals { palette::colour(unit) } else { INK }
    }

    pub fn keys(self, model: &Model) -> Vec<Key> {
        let names = model.target().output_names();
        let arrow =
            |unit: usize, label: String| Key::Arrow(Pen::new(self.colour(unit), 2.2), label);
        match self {
            Self::Only => vec![arrow(0, "weights, w".into())],
            Self::Rivals | Self::Outputs => names
                .iter()
                .enumerate()
                .map(|(at, own)| arrow(at, format!("w{}: {own}", at + 1)))
                .collect(),
            Self::Steps => vec![arrow(0, "where a hidden unit fires".into())],
            Self::Hidden => vec![Key::Line(HIDDEN, "hidden unit".into())],
        }
    }

    /// Sentences for a caption.
    pub fn remark(self, model: &Model, chart: &Chart) -> String {
        let mut remark = match self {
            Self::Hidden => return " A hidden unit's net input is zero along its dashed line.".into(),
            Self::Steps => return " Each hidden unit fires on its arrow's side of its line.".into(),
            Self::Only => " The arrow is the weight vector, at right angles to the line. It points to where the net input is greater.",
            Self::Rivals => " Each neuron's net input is zero on its dashed line, and grows along its weight vector; the greatest wins.",
            Self::Outputs => " Each neuron has its line, and fires on the side that its weight vector points to.",
        }
        .to_owned();
        if !chart.is_isometric() {
            remark += " The axes' scales differ, so each weight is drawn times its axis's scale.";
        }
        if !self.lines(model).iter().any(|own| chart.crossing(own.0, own.1).is_some()) {
            remark += " The finished model has no line within view.";
        }
        remark
    }

    /// The lines, and those that an update has just moved them from.
    pub fn draw(self, svg: &mut Svg, chart: &Chart, model: &Model, before: Option<&Model>) {
        let (now, crossing) = (self.lines(model), |own: &Line| chart.crossing(own.0, own.1));
        for (unit, line) in now.iter().enumerate().filter(|_| self != Self::Only) {
            let mut pen = HIDDEN;
            pen.colour = if self == Self::Rivals { self.colour(unit) } else { GREY };
            svg.segments(crossing(line), pen);
        }
        let moved = zip(before.map(|own| self.lines(own)).unwrap_or_default(), now);
        svg.segments(
            moved.filter(|(old, new)| old != new).filter_map(|own| crossing(&own.0)),
            EARLIER,
        );
    }

    /// Each line's normal, where it is in sight and clear of `rows` and the others. After an
    /// update, the old weights and their change add up to it.
    pub fn draw_normals(
        self,
        svg: &mut Svg,
        (views, chart): (&Views, &Chart),
        (model, before): (&Model, Option<&Model>),
        rows: &[Point],
    ) {
        let (now, before) = (self.lines(model), before.map(|own| self.lines(own)));
        let mut taken: Vec<Point> = rows.iter().map(|&own| chart.at(own)).collect();
        let depth = chart.area[1][1] - chart.area[0][1];
        let length = (if self == Self::Only { 0.21 } else { 0.12 } * depth).max(32.0);
        // The slope of the net input over the figure, which on equal scales is along the weights.
        let normal = |(own, _): Line| [own[0] * chart.scales()[0], -own[1] * chart.scales()[1]];
        for (unit, &line) in now.iter().enumerate().filter(|_| self != Self::Hidden) {
            let Some([start, end]) = chart.crossing(line.0, line.1) else { continue };
            let (new, old) = (normal(line), normal(before.as_ref().map_or(line, |all| all[unit])));
            let size = |[x, y]: Point| x.hypot(y);
            let scale = length / size(new).max(size(old));
            let arrow = |share: f64| {
                let foot = [0, 1].map(|at| start[at] + share * (end[at] - start[at]));
                let out = |along: Point, by: f64| [0, 1].map(|at| foot[at] + by * along[at]);
                let name = out(new, scale + 14.0 / size(new));
                [foot, out(old, scale), out(new, scale), name, out(new, scale / 2.0)]
            };
            let others = now.iter().filter(|&&own| own != line);
            let others: Vec<_> = others.map(|own| chart.distance(own.0, own.1)).collect();
            let cost = |places: &[Point; 5]| {
                let near = |at: Point| {
                    taken.iter().filter(|own| size([own[0] - at[0], own[1] - at[1]]) < 22.0).count()
                };
                places
                    .iter()
                    .map(|&at| {
                        if views.shows(chart, at) {
                            near(at) + others.iter().filter(|own| own(at).abs() < 14.0).count()
                        } else {
                            10_000
                        }
                    })
                    .sum::<usize>()
            };
            let shares = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9];
            let Some(places) = shares.map(arrow).into_iter().min_by_key(cost) else { continue };
            let [foot, from, tip, beyond, _] = places;
            if old != new {
                svg.arrow([foot, from], Pen::new(GREY, 1.4));
                svg.arrow([from, tip], CHANGE);
            }
            svg.arrow([foot, tip], Pen::new(self.colour(unit), 2.2));
            let name =
                if self == Self::Steps { "h" } else { "w" }.to_owned() + &suffix(unit, now.len());
            if views.shows(chart, beyond) {
                svg.text(beyond, &name, Type { colour: INK, ..Type::NOTE });
            }
            // An arrow is harder to read over another than over a few rows.
            taken.extend([places; 20].as_flattened());
        }
    }
}
