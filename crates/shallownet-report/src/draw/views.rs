//! A scatter's chart and, where a few far points press the rest together, a magnified inset.

use super::chart::EDGE;
use super::palette::{INK, WHITE};
use super::svg::corners;
use super::{Axis, Chart, Pen, Picture, Point, Svg, extent};

/// Points are pressed together if they take less than this share of an axis.
const PRESSED: f64 = 0.1;
/// One point in this many may count as far, and always at least one.
const FAR: usize = 20;

pub struct Views {
    pub whole: Chart,
    /// The inset, and the panel that it takes with its labels.
    inset: Option<(Chart, [Point; 2])>,
}

fn is_within([[left, top], [right, bottom]]: [Point; 2], margin: f64, [x, y]: Point) -> bool {
    (left - margin..=right + margin).contains(&x) && (top - margin..=bottom + margin).contains(&y)
}

impl Views {
    /// `axes` makes those that suit some of the `points`.
    pub fn new(whole: Chart, points: &[Point], axes: impl Fn(&[Point]) -> [Axis; 2]) -> Self {
        let inset = crowd(points).and_then(|crowd| {
            let ([x, y], panel) = (axes(&crowd), empty_corner(&whole, points)?);
            Some((Chart::inset(panel, x, y), panel))
        });
        Self { whole, inset }
    }

    /// What `draw` makes of each chart, with the inset's laid over the other's.
    pub fn each<E>(&self, draw: impl Fn(&Chart) -> Result<Svg, E>) -> Result<Svg, E> {
        let mut svg = draw(&self.whole)?;
        if let Some((inset, panel)) = &self.inset {
            svg.rectangle(*panel, WHITE);
            svg.window(inset.area, &draw(inset)?);
        }
        Ok(svg)
    }

    /// Whether a place in `chart`, which is one of the two, is in sight.
    pub fn shows(&self, chart: &Chart, at: Point) -> bool {
        let covered =
            |(_, panel): &(Chart, _)| chart.area == self.whole.area && is_within(*panel, 4.0, at);
        is_within(chart.area, -4.0, at) && !self.inset.as_ref().is_some_and(covered)
    }

    /// The figure, with what `mark` draws in each chart on top of `under`, which is from
    /// [`Views::each`].
    pub fn picture(self, mut under: Svg, mark: impl Fn(&Chart, &mut Svg)) -> Picture {
        mark(&self.whole, &mut under);
        if let Some((inset, panel)) = &self.inset {
            let mut marks = Svg::default();
            mark(inset, &mut marks);
            under.window(inset.area, &marks);
            under.add(&inset.frame);
            under.outline(&[corners(*panel).to_vec()], EDGE);
            // The box is drawn wide of so small a place, or the marks would hide it.
            let [[left, top], [right, bottom]] =
                inset.area.map(|at| self.whole.at(inset.values(at)));
            let place = [[left - 11.0, top - 11.0], [right + 11.0, bottom + 11.0]];
            let nearest = |[low, high]: [Point; 2], [from, to]: [Point; 2]| {
                [0, 1].map(|at| ((from[at] + to[at]) / 2.0).clamp(low[at], high[at]))
            };
            under.outline(&[corners(place).to_vec()], Pen::new(INK, 1.0));
            under.line([nearest(place, *panel), nearest(*panel, place)], EDGE);
        }
        self.whole.picture(under)
    }

    /// A sentence for a caption, if there is an inset.
    pub fn remark(&self) -> &'static str {
        if self.inset.is_some() { " The inset magnifies the box, where most rows lie." } else { "" }
    }
}

/// All but the few furthest points, if those leave them pressed together.
fn crowd(points: &[Point]) -> Option<Vec<Point>> {
    let range = |points: &[Point], at: usize| {
        let [low, high] = extent(points.iter().map(|own| own[at]));
        high - low
    };
    let median = |at: usize| {
        let mut values: Vec<f64> = points.iter().map(|own| own[at]).collect();
        values.sort_unstable_by(f64::total_cmp);
        values.get(values.len() / 2).copied()
    };
    let (middle, whole) = ([median(0)?, median(1)?], [0, 1].map(|at| range(points, at)));
    let distance = |own: &Point| {
        let along = |at: usize| (own[at] - middle[at]).abs() / whole[at].max(f64::MIN_POSITIVE);
        along(0).max(along(1))
    };
    let mut near = points.to_vec();
    near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let is_pressed = |near: &[Point]| {
        (0..2).any(|at| range(near, at) > 0.0 && range(near, at) < PRESSED * whole[at])
    };
    (1..=points.len().div_ceil(FAR))
        .map(|far| &near[..points.len() - far])
        .find(|near| near.len() >= 3 && is_pressed(near))
        .map(<[Point]>::to_vec)
}

/// As large a square as will stand in a corner and hide no point.
fn empty_corner(chart: &Chart, points: &[Point]) -> Option<[Point; 2]> {
    let [[left, top], [right, bottom]] = chart.area;
    let panels = [220.0, 195.0, 170.0].into_iter().flat_map(|side: f64| {
        let places = [top + 4.0, bottom - 4.0 - side]
            .map(|y| [right - 4.0 - side, left + 4.0].map(|x| [[x, y], [x + side, y + side]]));
        places.into_iter().flatten()
    });
    panels
        .into_iter()
        .find(|&panel| !points.iter().any(|&own| is_within(panel, 14.0, chart.at(own))))
}
