//! The convergence theorem at work.

use shallownet::wording::{count, rounded};
use shallownet::{Convergence, Cosine};

use crate::Figure;
use crate::draw::palette::{BLUE, GREY, RED};
use crate::draw::{Axis, Chart, HALF, Key, Mark, Pen, Svg};

/// Up to this many corrections are each marked.
const MOST_MARKED: usize = 40;

pub fn figure(theorem: &Convergence) -> Option<Figure> {
    let last = theorem.cosines.last()?.correction as f64;
    let series = |value: fn(&Cosine) -> f64| {
        Vec::from_iter(theorem.cosines.iter().map(|own| [own.correction as f64, value(own)]))
    };
    let lines = [
        ("the weights", series(|own| own.cosine), Pen::new(BLUE, 2.0), Mark::Dot),
        (
            "the proof's lower bound",
            series(|own| own.least),
            Pen::new(RED, 2.0).dashed("6 4"),
            Mark::Square,
        ),
    ];
    let heights = lines.iter().flat_map(|line| &line.1).map(|own| own[1]).chain([0.0, 1.0]);
    let y = Axis::new("cosine with the widest plane", heights, 0.04);
    let keys = Vec::from_iter(lines.iter().map(|line| Key::Line(line.2, line.0.into())));
    let chart =
        Chart::new([HALF, 280.0], Axis::new("correction", [0.0, last], 0.04).whole(), y, &keys);

    let mut svg = Svg::default();
    svg.line(chart.level(1.0), Pen::new(GREY, 1.2));
    for (_, points, pen, mark) in &lines {
        let placed = points.iter().map(|&own| chart.at(own));
        svg.line(placed.clone(), *pen);
        svg.marks(
            placed.filter(|_| points.len() <= MOST_MARKED),
            *mark,
            3.2,
            Pen::new(pen.colour, 1.6),
        );
    }
    let caption = format!(
        "Each correction raises the least that the cosine can be, and no cosine is above 1. With a \
         margin γ of {} and rows no longer than R = {}, the rule must stop within {} corrections. It made {}.",
        rounded(theorem.margin, 3),
        rounded(theorem.radius, 3),
        rounded(theorem.bound, 9),
        count(theorem.corrections, "correction")
    );
    Some(Figure::new("convergence", "Why the rule must stop", caption, chart.picture(svg)))
}
