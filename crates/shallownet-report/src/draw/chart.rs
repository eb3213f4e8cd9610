//! Two axes and a legend around an area to draw in.

use super::axis::Tick;
use super::palette::{GREY, RULE, WHITE};
use super::svg::corners;
use super::{Axis, Key, Pen, Picture, Point, Svg, Type, legend};

/// The widths of figures that stand three, two and one to a row of the page.
pub const THIRD: f64 = 320.0;
pub const HALF: f64 = 480.0;
pub const WHOLE: f64 = 980.0;

pub(super) const EDGE: Pen = Pen::new(GREY, 1.0);
/// The margin to the right of the area.
const RIGHT: f64 = 16.0;
/// The most lines that a name is wrapped to.
const MOST_LINES: usize = 3;
/// Past this ratio of their ranges, equal scales would press the rows into a strip.
const MOST_STRETCH: f64 = 3.0;

pub struct Chart {
    pub x: Axis,
    pub y: Axis,
    /// The top left and bottom right corners of the area inside the axes.
    pub area: [Point; 2],
    width: f64,
    height: f64,
    grid: Svg,
    pub(super) frame: Svg,
}

/// What stands to the left of the area.
struct Margin {
    title: Vec<String>,
    ticks: Vec<Tick>,
    /// The width of the ticks' labels, and of the whole margin.
    room: f64,
    left: f64,
}

impl Margin {
    fn of(y: &Axis, [width, depth]: Point) -> Self {
        let ticks = y.ticks(((depth / 30.0) as usize).min(9));
        let labels: Vec<&str> = ticks.iter().map(|tick| tick.label.as_str()).collect();
        let least = if ticks.iter().any(|tick| tick.power) { 40.0 } else { 26.0 };
        let room = Type::SMALL.widest(&labels, Chart::widest_label(width)).max(least);
        let mut title = Type::LABEL.wrap(&y.title, depth + 16.0, MOST_LINES);
        title.retain(|line| !line.is_empty());
        let lettering = title.len() as f64 * Type::LABEL.leading();
        Self {
            left: room + lettering + if title.is_empty() { 14.0 } else { 20.0 },
            title,
            ticks,
            room,
        }
    }
}

/// Nothing says what the units are, so ranges of a like size are taken to have the same.
fn are_commensurate(x: &Axis, y: &Axis) -> bool {
    let stretch = (x.range() / y.range()).max(y.range() / x.range());
    x.is_metric() && y.is_metric() && stretch <= MOST_STRETCH
}

impl Chart {
    /// The width past which the upright axis's labels wrap, in a figure `width` wide.
    pub fn widest_label(width: f64) -> f64 {
        0.4 * width
    }

    /// A figure `width` wide, whose area inside the axes is `depth` high.
    pub fn new([width, depth]: Point, x: Axis, y: Axis, keys: &[Key]) -> Self {
        let Margin { title, ticks, room, left } = Margin::of(&y, [width, depth]);
        let mut frame = Svg::default();
        let top = legend::draw(&mut frame, keys, [left.min(60.0), width - 4.0]) + 10.0;
        let middle = 4.0 + title.len() as f64 * Type::LABEL.leading() / 2.0;
        frame.lines([middle, top + depth / 2.0], &title, Type::LABEL.turned(-90.0));
        let area = [[left, top], [width - RIGHT, top + depth]];
        let mut chart = Self { x, y, area, width, height: 0.0, grid: Svg::default(), frame };
        chart.draw_y_axis(&ticks, room);
        chart.draw_x_axis();
        chart
    }

    /// As [`Chart::new`], but one axis is lengthened to the other's scale if their units allow, so
    /// that angles and distances are true.
    pub fn isometric(size: Point, x: Axis, y: Axis, keys: &[Key]) -> Self {
        if !are_commensurate(&x, &y) {
            return Self::new(size, x, y, keys);
        }
        let across = |y: &Axis| size[0] - RIGHT - Margin::of(y, size).left;
        let y = y.spanning(y.range().max(x.range() * size[1] / across(&y)));
        // The longer axis may have wider labels, which take a little from the area.
        Self::new(size, x.spanning(y.range() * across(&y) / size[1]), y, keys)
    }

    /// A small chart with no titles, to lie over a square `panel` of another.
    pub(super) fn inset(panel: [Point; 2], x: Axis, y: Axis) -> Self {
        let [[left, top], [right, bottom]] = panel;
        let (is_equal, depth) = (are_commensurate(&x, &y), bottom - top - 38.0);
        let y = if is_equal { y.spanning(y.range().max(x.range())) } else { y };
        let ticks = y.ticks(4);
        let labels: Vec<&str> = ticks.iter().map(|tick| tick.label.as_str()).collect();
        let room = Type::SMALL.widest(&labels, 0.4 * depth);
        let area = [[left + room + 12.0, top + 10.0], [right - 10.0, top + 10.0 + depth]];
        let x =
            if is_equal { x.spanning(y.range() * (area[1][0] - area[0][0]) / depth) } else { x };
        let (grid, frame) = Default::default();
        let mut chart = Self { x, y, area, width: right - 2.0, height: 0.0, grid, frame };
        chart.x.title.clear();
        chart.draw_y_axis(&ticks, room);
        chart.draw_x_axis();
        chart
    }

    /// What each axis gains over one unit of the figure.
    pub fn scales(&self) -> Point {
        let [[left, top], [right, bottom]] = self.area;
        [self.x.range() / (right - left), self.y.range() / (bottom - top)]
    }

    pub fn is_isometric(&self) -> bool {
        let [across, up] = self.scales();
        (across / up - 1.0).abs() < 1e-3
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
        let [[left, _], [_, bottom]] = self.area;
        let [across, up] = [0, 1].map(|at| weights[at] * self.scales()[at]);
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
        let most = ((bottom - top) / ticks.len().max(1) as f64 / Type::SMALL.leading()) as usize;
        for tick in ticks {
            let level = self.level(tick.value);
            let y = level[0][1];
            self.grid.line(level, Pen::new(RULE, 1.0));
            self.frame.line([[left - 4.0, y], [left, y]], EDGE);
            match tick.power {
                true => self.frame.power([left - 8.0, y], &tick.label, Type::SMALL.end()),
                false => {
                    let label = Type::SMALL.wrap(&tick.label, room, most.min(MOST_LINES));
                    self.frame.lines([left - 8.0, y], &label, Type::SMALL.end());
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
        let is_crowded = roomy.is_none() && self.x.has_labels();
        let ticks = roomy.unwrap_or_else(|| self.x.ticks(2));
        let place = (right - left) / ticks.len().max(1) as f64;
        // Names wrap if that splits no word, and else they slant.
        let words = ticks.iter().flat_map(|tick| tick.label.split_inclusive([' ', '_', '-']));
        let slanted = is_crowded && Type::SMALL.widest(&Vec::from_iter(words), right) > place - gap;
        let (room, most) = match is_crowded {
            _ if slanted => (widest(&ticks).min(95.0), if place >= 52.0 { 2 } else { 1 }),
            true => (place - gap, MOST_LINES),
            false => (right - left, 1),
        };
        let mut depth: f64 = 0.0;
        for tick in &ticks {
            let (upright, label) =
                (self.upright(tick.value), Type::SMALL.wrap(&tick.label, room, most));
            let (x, more) = (upright[0][0], (label.len() - 1) as f64 * Type::SMALL.leading());
            self.grid.line(upright, Pen::new(RULE, 1.0));
            self.frame.line([[x, bottom], [x, bottom + 4.0]], EDGE);
            if slanted {
                let style = Type::SMALL.end().turned(-40.0);
                self.frame.lines([x + 2.0, bottom + 11.0 + 0.4 * more], &label, style);
                depth = depth.max(0.64 * room + 0.8 * more - 5.0);
            } else {
                let x = x.min(self.width - Type::SMALL.widest(&label, room) / 2.0);
                self.frame.lines([x, bottom + 15.0 + more / 2.0], &label, Type::SMALL);
                depth = depth.max(more);
            }
        }
        self.frame.line([[left, bottom], [right, bottom]], EDGE);
        let title = Type::LABEL.wrap(&self.x.title, self.width - 16.0, MOST_LINES);
        let lettering = title.len() as f64 * Type::LABEL.leading();
        self.height = bottom + depth + lettering + 33.0;
        let half = Type::LABEL.widest(&title, self.width) / 2.0;
        let x = ((left + right) / 2.0).min(self.width - 8.0 - half);
        self.frame.lines([x, self.height - 4.5 - lettering / 2.0], &title, Type::LABEL);
    }
}
