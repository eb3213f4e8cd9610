//! The key above a chart.

use super::svg::corners;
use super::{Mark, Pen, Svg, Type};

const ROW: f64 = 20.0;
const SAMPLE: f64 = 22.0;

/// One entry of a legend.
#[derive(Debug, Clone)]
pub enum Key {
    /// Words with no sample, such as the name of the column that the classes are of.
    Heading(String),
    Line(Pen, String),
    Arrow(Pen, String),
    Mark(Mark, Pen, String),
    Patch(String, f64, String),
}

/// Lays `keys` out in rows between `left` and `right`, and gives the height that they take.
pub(super) fn draw(svg: &mut Svg, keys: &[Key], [left, right]: [f64; 2]) -> f64 {
    let (style, mut x, mut y) = (Type::SMALL.start(), left, 14.0);
    // How far the lines of a wrapped label hang below this row's first.
    let mut hang = 0.0;
    for key in keys {
        let (label, sample) = match key {
            Key::Heading(label) => (label, 0.0),
            Key::Line(_, label) | Key::Arrow(_, label) => (label, SAMPLE + 6.0),
            Key::Mark(.., label) | Key::Patch(.., label) => (label, 17.0),
        };
        let lines = style.wrap(label, right - left - sample, 2);
        let width = sample + style.widest(&lines, right);
        if x > left && x + width > right {
            (x, y, hang) = (left, y + hang + ROW, 0.0);
        }
        match key {
            Key::Heading(_) => {}
            Key::Line(pen, _) => svg.line([[x, y], [x + SAMPLE, y]], *pen),
            Key::Arrow(pen, _) => svg.arrow([[x, y], [x + SAMPLE, y]], *pen),
            Key::Mark(mark, pen, _) => svg.marks([[x + 6.0, y]], *mark, 4.0, *pen),
            Key::Patch(colour, opacity, _) => {
                svg.fill(
                    &[corners([[x, y - 6.0], [x + 12.0, y + 6.0]]).to_vec()],
                    colour,
                    *opacity,
                );
            }
        }
        let below = (lines.len() - 1) as f64 * style.leading();
        svg.lines([x + sample, y + below / 2.0], &lines, style);
        hang = below.max(hang);
        x += width + 12.0;
    }
    if keys.is_empty() { 0.0 } else { y + hang + 4.0 }
}
