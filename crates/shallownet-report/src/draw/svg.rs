//! Shapes and text, in a figure's own units, with y downwards.

use std::fmt::{self, Display};

use super::contour::simplified;
use super::palette::WHITE;
use super::{Anchor, Type, escape};

pub type Point = [f64; 2];

/// Opens the part of a picture that a replay swaps for its frames.
pub const STAGE: &str = r#"<g class="stage">"#;

const FONTS: &str = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif";

/// Some SVG elements.
#[derive(Debug, Clone, Default)]
pub struct Svg(String);

/// A whole drawing.
pub struct Picture {
    pub width: f64,
    pub height: f64,
    /// What is cut off at the edge of a rectangle, given by two corners.
    pub inside: Option<([Point; 2], Svg)>,
    pub under: Svg,
    pub over: Svg,
}

/// One moment of a replay.
#[derive(Debug, Clone)]
pub struct Frame {
    pub svg: Svg,
    pub label: String,
}

#[derive(Debug, Clone, Copy)]
pub struct Pen {
    pub colour: &'static str,
    pub width: f64,
    dashes: &'static str,
    opacity: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Dot,
    Ring,
    Plus,
    Triangle,
    Cross,
    Square,
    Diamond,
}

/// A coordinate, to a tenth of a unit and within what renderers can take.
struct Short(f64);

impl Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let bounded = if self.0.is_nan() { -1e5 } else { self.0.clamp(-1e5, 1e5) };
        write!(f, "{}", (10.0 * bounded).round() / 10.0 + 0.0)
    }
}

impl Pen {
    pub const fn new(colour: &'static str, width: f64) -> Self {
        Self { colour, width, dashes: "", opacity: 1.0 }
    }

    pub const fn dashed(self, dashes: &'static str) -> Self {
        Self { dashes, ..self }
    }

    pub const fn faded(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }
}

impl Display for Pen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, r#"stroke="{}" stroke-width="{}""#, self.colour, Short(self.width))?;
        if !self.dashes.is_empty() {
            write!(f, r#" stroke-dasharray="{}""#, self.dashes)?;
        }
        if self.opacity < 1.0 {
            write!(f, r#" stroke-opacity="{:.2}""#, self.opacity)?;
        }
        Ok(())
    }
}

impl Display for Svg {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn path(points: impl IntoIterator<Item = Point>) -> String {
    let pairs: Vec<_> =
        points.into_iter().map(|[x, y]| format!("{} {}", Short(x), Short(y))).collect();
    if pairs.is_empty() { String::new() } else { format!("M{}", pairs.join(" ")) }
}

/// The corners of a rectangle in turn, from two that are opposite.
pub(super) fn corners([[left, top], [right, bottom]]: [Point; 2]) -> [Point; 4] {
    [[left, top], [right, top], [right, bottom], [left, bottom]]
}

fn closed(rings: &[Vec<Point>]) -> String {
    rings.iter().filter(|ring| !ring.is_empty()).map(|ring| path(ring.clone()) + "Z").collect()
}

impl Svg {
    pub fn bytes(&self) -> usize {
        self.0.len()
    }

    pub fn add(&mut self, other: &Self) {
        self.0 += &other.0;
    }

    /// Adds the part that a replay swaps.
    pub fn stage(&mut self, last: &Self) {
        self.0 += &format!("{STAGE}{last}</g>");
    }

    /// Adds `other`, cut off at the edge of a rectangle. It takes no id, so every frame may do so.
    pub fn window(&mut self, [[left, top], [right, bottom]]: [Point; 2], other: &Self) {
        let [x, y, width, height] = [left, top, right - left, bottom - top].map(Short);
        self.0 += &format!(
            r#"<svg x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}">{other}</svg>"#
        );
    }

    fn stroke(&mut self, path: &str, pen: Pen) {
        if !path.is_empty() {
            self.0 += &format!(r#"<path d="{path}" fill="none" {pen}/>"#);
        }
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, pen: Pen) {
        let points: Vec<Point> = points.into_iter().collect();
        if let Some(&last) = points.last() {
            self.stroke(&path(simplified(&points).into_iter().chain([last])), pen);
        }
    }

    pub fn segments(&mut self, ends: impl IntoIterator<Item = [Point; 2]>, pen: Pen) {
        self.stroke(&ends.into_iter().map(path).collect::<String>(), pen);
    }

    /// One too short to have a direction is left out.
    pub fn arrow(&mut self, [from, to]: [Point; 2], pen: Pen) {
        let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
        let length = dx.hypot(dy);
        if length >= 2.0 {
            let head = (4.0 + 3.0 * pen.width).min(length) / length;
            let behind =
                |side: f64| [to[0] - head * (dx + side * dy), to[1] - head * (dy - side * dx)];
            self.0 += r#"<g class="arrow">"#;
            self.segments([[from, behind(0.0)]], pen);
            self.fill(&[vec![to, behind(0.4), behind(-0.4)]], pen.colour, pen.opacity);
            self.0 += "</g>";
        }
    }

    pub fn outline(&mut self, rings: &[Vec<Point>], pen: Pen) {
        self.stroke(&closed(rings), pen);
    }

    /// A ring inside another is a hole.
    pub fn fill(&mut self, rings: &[Vec<Point>], colour: &str, opacity: f64) {
        let path = closed(rings);
        if !path.is_empty() {
            self.0 += &format!(
                r#"<path d="{path}" fill="{colour}" fill-opacity="{opacity}" fill-rule="evenodd"/>"#
            );
        }
    }

    pub fn rectangle(&mut self, area: [Point; 2], colour: &str) {
        self.fill(&[corners(area).to_vec()], colour, 1.0);
    }

    /// Fades what has been drawn in a rectangle.
    pub fn veil(&mut self, area: [Point; 2]) {
        self.fill(&[corners(area).to_vec()], WHITE, 0.55);
    }

    pub fn disc(&mut self, [x, y]: Point, radius: f64, colour: &str, edge: Pen) {
        let [x, y, radius] = [x, y, radius].map(Short);
        self.0 += &format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}" {edge}/>"#);
    }

    /// Dots take the pen's colour and opacity, and are darker where they overlap.
    pub fn marks(
        &mut self,
        points: impl IntoIterator<Item = Point>,
        mark: Mark,
        radius: f64,
        pen: Pen,
    ) {
        let strokes: &[&[Point]] = match mark {
            Mark::Dot | Mark::Ring => &[],
            Mark::Plus => &[&[[-1.2, 0.0], [1.2, 0.0]], &[[0.0, -1.2], [0.0, 1.2]]],
            Mark::Cross => &[&[[-0.9, -0.9], [0.9, 0.9]], &[[-0.9, 0.9], [0.9, -0.9]]],
            Mark::Triangle => &[&[[0.0, -1.2], [1.1, 0.75], [-1.1, 0.75]]],
            Mark::Square => &[&[[-0.85, -0.85], [0.85, -0.85], [0.85, 0.85], [-0.85, 0.85]]],
            Mark::Diamond => &[&[[0.0, -1.2], [1.2, 0.0], [0.0, 1.2], [-1.2, 0.0]]],
        };
        self.0 += &match mark {
            Mark::Dot => format!(r#"<g fill="{}" fill-opacity="{:.2}">"#, pen.colour, pen.opacity),
            _ => format!(r#"<g fill="none" {pen}>"#),
        };
        for [x, y] in points {
            let shape = |own: &&[Point]| {
                let placed = own.iter().map(|[dx, dy]| [x + radius * dx, y + radius * dy]);
                path(placed) + if own.len() > 2 { "Z" } else { "" }
            };
            self.0 += &match strokes {
                [] => format!(r#"<circle cx="{}" cy="{}" r="{radius}"/>"#, Short(x), Short(y)),
                _ => format!(r#"<path d="{}"/>"#, strokes.iter().map(shape).collect::<String>()),
            };
        }
        self.0 += "</g>";
    }

    /// The middle of the letters' height stands at `at`.
    pub fn text(&mut self, at: Point, text: &str, style: Type) {
        if !text.is_empty() {
            self.markup(at, &escape(text), style);
        }
    }

    /// The lines of one wrapped text, whose middle stands at `at`.
    pub fn lines(&mut self, at: Point, lines: &[String], style: Type) {
        if lines.len() <= 1 {
            return self.text(at, &lines.concat(), style);
        }
        let (mut markup, mut carried) = (String::new(), "");
        for (index, line) in lines.iter().enumerate() {
            // The space at a break stays in the text, at the end that is not aligned.
            let own = if style.anchor == Anchor::End { line.trim_end_matches(' ') } else { line };
            let down = if index == 0 { (1.0 - lines.len() as f64) / 2.0 } else { 1.0 };
            let (x, dy) = (Short(at[0]), Short(down * style.leading()));
            markup += &format!(r#"<tspan x="{x}" dy="{dy}">{carried}{}</tspan>"#, escape(own));
            carried = &line[own.len()..];
        }
        self.markup(at, &markup, style);
    }

    /// Ten to a power.
    pub fn power(&mut self, at: Point, exponent: &str, style: Type) {
        let raised = format!(r#"10<tspan dy="-6">{}</tspan>"#, escape(exponent));
        self.markup(at, &raised, style);
    }

    fn markup(&mut self, [x, y]: Point, markup: &str, style: Type) {
        let Type { size, colour, anchor, turn, halo } = style;
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        let (x, baseline, y) = (Short(x), Short(y + 0.35 * size), Short(y));
        let mut place =
            format!(r#"x="{x}" y="{baseline}" font-size="{size}" text-anchor="{anchor}""#);
        if turn != 0.0 {
            place += &format!(r#" transform="rotate({} {x} {y})""#, Short(turn));
        }
        if halo {
            place += &format!(r#" {} paint-order="stroke""#, Pen::new(WHITE, 3.5));
        }
        self.0 += &format!(r#"<text {place} fill="{colour}">{markup}</text>"#);
    }
}

/// The size of the smallest lettering in a whole drawing, if it has any.
pub fn smallest_type(document: &str) -> Option<f64> {
    // A quote in anyone's text is escaped, so only attributes match.
    let sizes = document.split(r#" font-size=""#).skip(1);
    sizes.filter_map(|rest| rest.split_once('"')?.0.parse().ok()).reduce(f64::min)
}

impl Picture {
    pub fn plain(width: f64, height: f64, over: Svg) -> Self {
        Self { width, height, inside: None, under: Svg::default(), over }
    }

    /// `name` keeps its ids apart from those of the page's other pictures.
    pub fn document(&self, name: &str, title: &str) -> String {
        let inside = self.inside.as_ref().map(|(area, svg)| {
            let edge = path(corners(*area));
            format!(
                r#"<clipPath id="{name}-area"><path d="{edge}Z"/></clipPath><g clip-path="url(#{name}-area)">{svg}</g>"#
            )
        });
        let (width, height) = (self.width.ceil(), self.height.ceil());
        format!(
            concat!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" "#,
                r#"role="img" aria-label="{2}" font-family="{3}" stroke-linejoin="round" "#,
                r##"stroke-linecap="round" xml:space="preserve"><rect width="{0}" height="{1}" fill="#fff"/>"##,
                "{4}{5}{6}</svg>\n"
            ),
            width,
            height,
            escape(title),
            FONTS,
            self.under,
            inside.unwrap_or_default(),
            self.over
        )
    }
}
