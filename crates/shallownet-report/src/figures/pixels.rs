//! Grids of shaded cells: side by side as small pictures, or one with names along its edges.

use std::collections::BTreeMap;

use crate::draw::palette::{GREY, WHITE};
use crate::draw::{HALF, Pen, Picture, Point, Svg, Type, figure_number};

/// A picture with more cells than this along a side is drawn coarser.
const MOST_ALONG: usize = 48;
/// The most cells in one figure, and the most pictures, which bound the page's size.
const MOST_CELLS: usize = 24_000;
const MOST_PICTURES: usize = 30;
/// The shades between white and a full colour.
const LEVELS: f64 = 12.0;
const MARGIN: f64 = 6.0;
const GAP: f64 = 12.0;
const LINE: f64 = 17.0;

/// What a cell's number means.
#[derive(Clone, Copy)]
pub enum Shading {
    /// From paper at 0 to ink at 1.
    Ink,
    /// Blue if positive and orange if negative, in full at this size.
    Signed(f64),
}

/// Numbers row by row. NaN is a cell that is unknown.
#[derive(Clone)]
pub struct Bitmap {
    pub width: usize,
    pub cells: Vec<f64>,
}

/// A picture, and the lines under it.
pub type Exhibit = (Bitmap, Vec<String>);

impl Shading {
    /// For these weights. Among thousands, a few huge ones would leave the rest white.
    pub fn signed(values: impl Iterator<Item = f64>) -> Self {
        let mut sizes: Vec<f64> =
            values.filter(|own| own.is_finite() && *own != 0.0).map(f64::abs).collect();
        sizes.sort_unstable_by(|a, b| b.total_cmp(a));
        Self::Signed(sizes.get(sizes.len() / 400 * 8).copied().unwrap_or(1.0))
    }

    fn level(self, value: f64) -> Option<i8> {
        let share = match self {
            Self::Ink => value.clamp(0.0, 1.0),
            Self::Signed(full) => (value / full).clamp(-1.0, 1.0),
        };
        (!share.is_nan()).then(|| (share * LEVELS).round() as i8)
    }

    fn colour(self, level: Option<i8>) -> String {
        let Some(level) = level else {
            // A colour that the scale does not have.
            return if matches!(self, Self::Ink) { "#f3e3a6" } else { "#a9afb6" }.to_owned();
        };
        let full = match self {
            Self::Ink => [28.0, 37.0, 48.0],
            Self::Signed(_) if level > 0 => [0.0, 114.0, 178.0],
            Self::Signed(_) => [213.0, 94.0, 0.0],
        };
        let share = f64::from(level.abs()) / LEVELS;
        let [red, green, blue] = full.map(|own: f64| (255.0 + (own - 255.0) * share) as u8);
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    /// Draws the scale of signed shades under `top`, and gives the height that it takes.
    fn key(self, svg: &mut Svg, top: f64) -> f64 {
        let Self::Signed(full) = self else { return 0.0 };
        let levels = -(LEVELS as i8)..=LEVELS as i8;
        let cells: Vec<f64> = levels.map(|level| full * f64::from(level) / LEVELS).collect();
        let (half, y) = (4.0 * cells.len() as f64, top + 12.0);
        let scale = Bitmap { width: cells.len(), cells };
        scale.draw(svg, [HALF / 2.0 - half, y - 6.0], [8.0, 12.0], self);
        svg.text(
            [HALF / 2.0 - half - 6.0, y],
            &format!("≤ {}", figure_number(-full, 3)),
            Type::SMALL.end(),
        );
        svg.text(
            [HALF / 2.0 + half + 6.0, y],
            &format!("≥ {}", figure_number(full, 3)),
            Type::SMALL.start(),
        );
        26.0
    }
}

impl Bitmap {
    pub fn height(&self) -> usize {
        self.cells.len().div_ceil(self.width)
    }

    /// With square blocks of cells averaged, if there are too many to draw.
    fn coarse(&self) -> Self {
        let step = self.width.max(self.height()).div_ceil(MOST_ALONG);
        if step <= 1 {
            return self.clone();
        }
        let width = self.width.div_ceil(step);
        let mut sums = vec![(0.0, 0.0); width * self.height().div_ceil(step)];
        for (at, value) in self.cells.iter().enumerate().filter(|own| !own.1.is_nan()) {
            let (sum, count) = &mut sums[at / self.width / step * width + at % self.width / step];
            (*sum, *count) = (*sum + value, *count + 1.0);
        }
        Self { width, cells: sums.into_iter().map(|(sum, count)| sum / count).collect() }
    }

    /// Each run of one shade is a rectangle, and each shade one path.
    fn draw(&self, svg: &mut Svg, [left, top]: Point, [across, down]: Point, shading: Shading) {
        let area = |[x0, y0, x1, y1]: [usize; 4]| {
            let at = |(x, y): (usize, usize)| [left + across * x as f64, top + down * y as f64];
            [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(at).to_vec()
        };
        let mut shades = BTreeMap::<_, Vec<_>>::new();
        for (y, row) in self.cells.chunks(self.width).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|&a, &b| shading.level(a) == shading.level(b)) {
                let runs = shades.entry(shading.level(run[0])).or_default();
                runs.push(area([x, y, x + run.len(), y + 1]));
                x += run.len();
            }
        }
        shades.remove(&Some(0));
        shades.into_iter().for_each(|(level, runs)| svg.fill(&runs, &shading.colour(level), 1.0));
        svg.outline(&[area([0, 0, self.width, self.height()])], Pen::new(GREY, 1.0).faded(0.6));
    }
}

/// How many pictures of so many pixels one figure may hold.
pub fn room_for(pixels: usize) -> usize {
    (MOST_CELLS / pixels.clamp(1, MOST_ALONG * MOST_ALONG)).min(MOST_PICTURES)
}

/// Pictures of one size, in rows.
pub fn gallery(exhibits: &[Exhibit], shading: Shading) -> Picture {
    let across = match exhibits.len() {
        ..=4 => 4,
        count => {
            if count % 5 == 0 {
                5
            } else {
                6
            }
        }
    };
    let mut svg = Svg::default();
    let bottom = lay_out(&mut svg, exhibits, shading, across, MARGIN);
    let height = bottom + shading.key(&mut svg, bottom);
    Picture::plain(HALF, height, svg)
}

/// Draws pictures from `top` down, `across` to a row, and gives where they end.
pub fn lay_out(
    svg: &mut Svg,
    exhibits: &[Exhibit],
    shading: Shading,
    across: usize,
    mut top: f64,
) -> f64 {
    let pitch = (HALF - 2.0 * MARGIN) / across as f64;
    for row in exhibits.chunks(across) {
        let mut bottom = top;
        for ((bitmap, lines), place) in row.iter().zip(0..) {
            let (bitmap, middle) = (bitmap.coarse(), MARGIN + pitch * (f64::from(place) + 0.5));
            let [width, height] = [bitmap.width, bitmap.height()].map(|own| own as f64);
            let side = ((pitch - GAP) / width).min(1.1 * pitch / height);
            bitmap.draw(svg, [middle - side * width / 2.0, top], [side; 2], shading);
            let mut y = top + side * height + 3.0;
            for line in lines {
                svg.text(
                    [middle, y + LINE / 2.0],
                    &Type::SMALL.fit(line, pitch - 2.0),
                    Type::SMALL,
                );
                y += LINE;
            }
            bottom = bottom.max(y);
        }
        top = bottom + GAP;
    }
    top
}

/// Draws one grid from `top` down, with any names of its rows and columns, and gives where it ends.
/// Signed cells show their numbers if there is room.
pub fn matrix(
    svg: &mut Svg,
    bitmap: &Bitmap,
    [rows, columns]: [&[String]; 2],
    shading: Shading,
    top: f64,
) -> f64 {
    let [beside, above] =
        [(rows, 140.0), (columns, 110.0)].map(|(names, most)| Type::SMALL.widest(names, most));
    let room = (HALF - 3.0 * MARGIN - beside) / bitmap.width as f64;
    let (across, is_signed) = (room.min(52.0), matches!(shading, Shading::Signed(_)));
    let down = if is_signed { across } else { 22.0 };
    let is_turned = above > across - 4.0;
    let left = (HALF + MARGIN + beside - across * bitmap.width as f64) / 2.0;
    let top = top
        + if is_turned {
            above + 4.0
        } else if columns.is_empty() {
            0.0
        } else {
            LINE + 2.0
        };
    bitmap.draw(svg, [left, top], [across, down], shading);
    let at = |column: f64, row: f64| [left + across * column, top + down * row];
    let [width, height] = [bitmap.width, bitmap.height()].map(|own| own as f64);
    for (name, row) in rows.iter().zip((0..).map(f64::from)) {
        let [x, y] = at(0.0, row + 0.5);
        svg.text([x - MARGIN, y], &Type::SMALL.fit(name, beside), Type::SMALL.end());
        svg.segments([[at(0.0, row), at(width, row)]], Pen::new(GREY, 1.0).faded(0.6));
    }
    for (name, column) in columns.iter().zip((0..).map(f64::from)) {
        let ([x, y], name) = (at(column + 0.5, 0.0), Type::SMALL.fit(name, above));
        match is_turned {
            true => svg.text([x, y - 5.0], &name, Type::SMALL.start().turned(-90.0)),
            false => svg.text([x, y - 10.0], &name, Type::SMALL),
        }
        svg.segments([[at(column, 0.0), at(column, height)]], Pen::new(GREY, 1.0).faded(0.6));
    }
    for (place, &value) in bitmap.cells.iter().enumerate().filter(|_| is_signed && across >= 42.0) {
        let middle = at((place % bitmap.width) as f64 + 0.5, (place / bitmap.width) as f64 + 0.5);
        let is_dark = shading.level(value).is_some_and(|level| level >= 10);
        let style = if is_dark { Type { colour: WHITE, ..Type::SMALL } } else { Type::SMALL };
        svg.text(middle, &figure_number((100.0 * value).round() / 100.0, 3), style);
    }
    let bottom = top + down * height + MARGIN;
    bottom + shading.key(svg, bottom)
}
