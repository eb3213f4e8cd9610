//! Two axes and a legend around an area to draw in.

use super::axis::Tick;
use super::palette::{GREY, RULE, WHITE};
use super::svg::corners;
use super::{Axis, Key, Pen, Picture, Point, Svg, Type, legend};

/// The widths of figures that stand three, two and one to a row of the page.
pub const THIRD: f64 = 320.0;
pub const HALF: f64 = 480.0;
pub const WHOLE: f64 = 980.0;

const EDGE: Pen = Pen::new(GREY, 1.0);

pub struct Chart {
    pub x: Axis,
    pub y: Axis,
    /// The top left and bottom right corners of the area inside the axes.
    pub area: [Point; 2],
    width: f64,
    height: f64,
    grid: Svg,
    frame: Svg,
}

impl Chart {
    /// A figure `width` wide, whose area inside the axes is `depth` high.
    pub fn new([width, depth]: Point, x: Axis, y: Axis, keys: &[Key]) -> Self {
        let y_ticks = y.ticks(((depth / 30.0) as usize).min(9));
        let labels: Vec<&str> = y_ticks.iter().map(|tick| tick.label.as_str()).collect();
        let room = Type::SMALL.widest(&labels, 0.4 * width).max(26.0);
        let (left, right) = (room + if y.title.is_empty() { 14.0 } else { 38.0 }, width - 16.0);
        let mut frame = Svg::default();
        let top = legend::draw(&mut frame, keys, [left.min(80.0), width - 4.0]) + 10.0;
        let area = [[left, top], [right, top + depth]];
        let mut chart = Self { x, y, area, width, height: 0.0, grid: Svg::default(), frame };
        chart.draw_y_axis(&y_ticks, room);
        chart.draw_x_axis();
        chart
    }

    /// Where a pair of values is in the figure.
    pub fn at(&self, [x, y]: Point) -> Point {
        let [[left, top], [right, bottom]] = self.area;
        [left + self.x.share(x) * (right - left), bottom - self.y.share(y) * (bottom - top)]
    }

    /// The pair of values at a place in the figure.
    pub fn values(&self, [x, y]: Point) -> Point {
        let [[left, top], [right, bottom]] = self.area;
        [self.x.value((x - left) / (right - left)), self.y.value((bottom - y) / (bottom - top))]
    }

    /// The ends of the level line at `y`.
    pub fn level(&self, y: f64) -> [Point; 2] {
        self.area.map(|[x, _]| [x, self.at([0.0, y])[1]])
    }

    /// The ends of the upright line at `x`.
    pub fn upright(&self, x: f64) -> [Point; 2] {
        self.area.map(|[_, y]| [self.at([x, 0.0])[0], y])
    }

    /// weights · values + bias, as a distance in the figure from the line where that is zero.
    pub fn distance(&self, weights: Point, bias: f64) -> impl Fn(Point) -> f64 + use<> {
        let [[left, top], [right, bottom]] = self.area;
        let across = weights[0] * (self.x.high - self.x.low) / (right - left);
        let up = weights[1] * (self.y.high - self.y.low) / (bottom - top);
        let corner = weights[0] * self.x.low + weights[1] * self.y.low + bias;
        move |[x, y]| (corner + across * (x - left) + up * (bottom - y)) / across.hypot(up)
    }

    /// The ends of the line where weights · values + bias is zero, if it crosses the area.
    pub fn crossing(&self, weights: Point, bias: f64) -> Option<[Point; 2]> {
        let (corners, distance) = (corners(self.area), self.distance(weights, bias));
        let mut ends = (0..4).filter_map(|side| {
            let (start, end) = (corners[side], corners[(side + 1) % 4]);
            let (from, to) = (distance(start), distance(end));
            let along = |at: usize| start[at] + (end[at] - start[at]) * from / (from - to);
            ((from < 0.0) != (to < 0.0)).then(|| [along(0), along(1)])
        });
        Some([ends.next()?, ends.next()?])
    }

    /// The figure, with `inside` cut off at the axes.
    pub fn picture(self, inside: Svg) -> Picture {
        let Self { width, height, area, grid, frame, .. } = self;
        Picture { width, height, inside: Some((area, inside)), under: grid, over: frame }
    }

    fn draw_y_axis(&mut self, ticks: &[Tick], room: f64) {
        let [[left, top], [_, bottom]] = self.area;
        for tick in ticks {
            let level = self.level(tick.value);
            let y = level[0][1];
            self.grid.line(level, Pen::new(RULE, 1.0));
            self.frame.line([[left - 4.0, y], [left, y]], EDGE);
            match tick.power {
                true => self.frame.power([left - 8.0, y], &tick.label, Type::SMALL.end()),
                false => {
                    let label = Type::SMALL.fit(&tick.label, room);
                    self.frame.text([left - 8.0, y], &label, Type::SMALL.end());
                }
            }
        }
        self.frame.line([[left, top], [left, bottom]], EDGE);
        if let Some(gap) = self.y.gap() {
            let y = bottom - gap * (bottom - top);
            self.frame.rectangle([[left - 2.0, y - 2.0], [left + 2.0, y + 2.0]], WHITE);
            let slash = |y: f64| [[left - 4.0, y + 2.0], [left + 4.0, y - 2.0]];
            self.frame.segments([slash(y - 2.0), slash(y + 2.0)], EDGE);
        }
        let title = Type::LABEL.fit(&self.y.title, bottom - top + 20.0);
        self.frame.text([13.0, (top + bottom) / 2.0], &title, Type::LABEL.turned(-90.0));
    }

    fn draw_x_axis(&mut self) {
        let [[left, _], [right, bottom]] = self.area;
        let widest = |ticks: &[Tick]| {
            ticks.iter().map(|tick| Type::SMALL.width(&tick.label)).fold(0.0, f64::max)
        };
        let gap = if self.x.has_labels() { 4.0 } else { 18.0 };
        let has_room =
            |ticks: &Vec<Tick>| (widest(ticks) + gap) * ticks.len() as f64 <= right - left;
        let roomy = (2..=(((right - left) / 40.0) as usize).min(12))
            .rev()
            .map(|most| self.x.ticks(most))
            .find(has_room);
        let slanted = roomy.is_none() && self.x.has_labels();
        let ticks = roomy.unwrap_or_else(|| self.x.ticks(2));
        let room = widest(&ticks).min(if slanted { 95.0 } else { 200.0 });
        for tick in &ticks {
            let (upright, label) = (self.upright(tick.value), Type::SMALL.fit(&tick.label, room));
            let x = upright[0][0];
            self.grid.line(upright, Pen::new(RULE, 1.0));
            self.frame.line([[x, bottom], [x, bottom + 4.0]], EDGE);
            if slanted {
                self.frame.text([x + 2.0, bottom + 11.0], &label, Type::SMALL.end().turned(-40.0));
            } else {
                let x = x.min(self.width - Type::SMALL.width(&label) / 2.0);
                self.frame.text([x, bottom + 15.0], &label, Type::SMALL);
            }
        }
        self.frame.line([[left, bottom], [right, bottom]], EDGE);
        self.height = bottom + if slanted { 44.0 + 0.64 * room } else { 50.0 };
        let title = Type::LABEL.fit(&self.x.title, right - left + 24.0);
        self.frame.text([(left + right) / 2.0, self.height - 13.0], &title, Type::LABEL);
    }
}
