//! The error curves of several runs on one plot.

use super::history::loss_axis;
use crate::draw::palette::{MOST_LINES, mark, pen};
use crate::draw::{Axis, Chart, HALF, Key, Pen, Picture, Point, Svg};

/// Up to this many points of a line are each marked.
const MOST_MARKED: usize = 20;

/// A run's name, and its error at some epochs.
pub type Line<'a> = (String, &'a [(usize, f64)]);

/// The first [`MOST_LINES`] of `lines`, up to the epoch `last`. Their error is the `loss` of this name.
pub fn picture(lines: &[Line], loss: &str, last: usize) -> Picture {
    let shown = |(_, all): &Line| {
        // The point after the edge carries the line up to it.
        let count = all.len().min(all.partition_point(|own| own.0 < last) + 1);
        all[..count].iter().map(|&(epoch, loss)| [epoch as f64, loss]).collect()
    };
    let points: Vec<Vec<Point>> = lines.iter().take(MOST_LINES).map(shown).collect();
    let losses = Vec::from_iter(points.iter().flatten().map(|own| own[1]));
    let keys =
        lines.iter().zip(0..points.len()).map(|(line, at)| Key::Line(pen(at), line.0.clone()));
    let keys = Vec::from_iter(keys.filter(|_| lines.len() > 1));
    let x = Axis::new("epoch", [0.0, last as f64], 0.03).whole();
    let chart = Chart::new([HALF, 280.0], x, loss_axis(loss, &losses).0, &keys);

    let mut svg = Svg::default();
    for (at, points) in points.iter().enumerate() {
        let placed = points.iter().map(|&own| chart.at(own));
        svg.line(placed.clone(), pen(at));
        svg.marks(
            placed.filter(|_| points.len() <= MOST_MARKED),
            mark(at),
            3.2,
            Pen::new(pen(at).colour, 1.6),
        );
    }
    chart.picture(svg)
}
