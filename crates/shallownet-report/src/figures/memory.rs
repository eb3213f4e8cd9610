//! A memory's patterns and weights, and a cue as it settles.

use shallownet::engine::memory::Recall;
use shallownet::table::ink_of;
use shallownet::{Memory, Recalled};

use super::pixels::{Bitmap, Exhibit, Shading, gallery, lay_out, matrix, room_for};
use super::sample;
use crate::Figure;
use crate::draw::palette::{BLUE, RED};
use crate::draw::{Axis, Chart, HALF, Mark, Pen, Picture, Svg, figure_number};
use crate::figure::nth_name;

/// Up to this many cells that make no picture are each drawn under their names.
const MOST_NAMED: usize = 18;
/// The most cells whose weights are drawn.
const MOST_JOINED: usize = 64;
/// The most moments of a descent.
const MOMENTS: usize = 6;

/// The cells' names, if they are drawn.
fn names(memory: &Memory) -> Option<Vec<String>> {
    let names = memory.cells().iter().map(|cell| cell.name.clone());
    (memory.raster().is_none() && memory.cells().len() <= MOST_NAMED).then(|| names.collect())
}

/// Cells that make no picture are wrapped into a square.
fn bitmap(memory: &Memory, states: impl IntoIterator<Item = Option<bool>>) -> Bitmap {
    let square = (memory.cells().len() as f64).sqrt().ceil() as usize;
    let cells = memory.cells().iter().zip(states).map(|(cell, state)| {
        state.map_or(f64::NAN, |on| f64::from(usize::from(on) == ink_of(&cell.labels)))
    });
    Bitmap { width: memory.raster().map_or(square, |own| own.width()), cells: cells.collect() }
}

/// Draws each exhibit as a row under the cells' `names`, and gives where they end.
fn strips(svg: &mut Svg, exhibits: &[Exhibit], names: &[String], top: f64) -> f64 {
    let cells = exhibits.iter().flat_map(|own| own.0.cells.clone()).collect();
    let rows: Vec<String> = exhibits.iter().map(|own| own.1.join(", ")).collect();
    matrix(svg, &Bitmap { width: names.len(), cells }, [&rows, names], Shading::Ink, top)
}

pub fn patterns(memory: &Memory) -> Figure {
    let (patterns, unstored) = (memory.network().patterns(), memory.unstored());
    let shown = patterns.outer_iter().enumerate().take(room_for(patterns.ncols()));
    let exhibits = Vec::from_iter(shown.map(|(at, cells)| {
        let mut lines = Vec::from_iter(memory.labels_of(at).take(2).map(str::to_owned));
        lines.extend(lines.is_empty().then(|| (at + 1).to_string()));
        let lost = unstored.contains(&(at + 1)).then(|| "not held".to_owned());
        (bitmap(memory, cells.iter().copied().map(Some)), lines.into_iter().chain(lost).collect())
    }));
    let first = &memory.cells()[0].labels;
    let mut caption = match memory.cells().iter().all(|cell| &cell.labels == first) {
        true => format!(
            "A dark cell is “{}”, and a white one “{}”.",
            first[ink_of(first)],
            first[1 - ink_of(first)]
        ),
        false => "A dark cell has the later of its two values, in alphabetical order.".to_owned(),
    };
    if exhibits.len() < patterns.nrows() {
        caption += &format!(" These are the first {} of {}.", exhibits.len(), patterns.nrows());
    }
    let picture = match names(memory) {
        Some(names) => {
            let mut svg = Svg::default();
            Picture::plain(HALF, strips(&mut svg, &exhibits, &names, 6.0), svg)
        }
        None if memory.raster().is_none() => {
            caption += " The cells have no width of their own, so they are wrapped into a square.";
            gallery(&exhibits, Shading::Ink)
        }
        None => gallery(&exhibits, Shading::Ink),
    };
    Figure::new("patterns", "The patterns", caption, picture)
}

pub fn weights(memory: &Memory) -> Figure {
    let (all, names) = (memory.cells().len(), names(memory).unwrap_or_default());
    let cells = sample(0..all, MOST_JOINED);
    let weights = memory.network().weights_among(&cells);
    // A weight is drawn between inks, and the ink may be a cell's earlier label.
    let sign = |at: usize| [-1.0, 1.0][ink_of(&memory.cells()[cells[at]].labels)];
    let signed = weights.indexed_iter().map(|((from, to), own)| own * sign(from) * sign(to));
    // Rounding leaves traces of weights that have cancelled, which would be drawn in full colour.
    let signed = signed.map(|own| if own.abs() < 1e-12 { 0.0 } else { own });
    let bitmap = Bitmap { width: cells.len(), cells: signed.collect() };
    let (mut svg, shading) = (Svg::default(), Shading::signed(bitmap.cells.iter().copied()));
    let height = matrix(&mut svg, &bitmap, [&names, &names], shading, 6.0);
    let mut caption =
        "A row and a column for each cell, in order. Blue joins two cells that pull each other to \
                       agree, and orange two that pull apart. No cell is joined to itself."
            .to_owned();
    if cells.len() < all {
        caption += &format!(" These are {} of the {all} cells.", cells.len());
    }
    Figure::new("weights", "The weights", caption, Picture::plain(HALF, height, svg))
}

/// The energy of one row's cue, over its cells at a few moments. `rank` numbers the figure.
pub fn descent(memory: &Memory, recalled: &Recalled, row: usize, rank: usize) -> Figure {
    let recall: &Recall = &recalled.recalls[row];
    let (energy, changes) = (&recall.energy, recall.changes.len());
    let moments = MOMENTS.min(room_for(recall.cue.len()));
    let mut steps: Vec<usize> =
        (0..moments).map(|at| (at * changes).div_ceil(moments - 1)).collect();
    steps.dedup();
    let x = Axis::new("cells changed", [0.0, changes.max(1) as f64], 0.04).whole();
    let chart =
        Chart::new([HALF, 120.0], x, Axis::new("energy", energy.iter().copied(), 0.12), &[]);
    let (mut line, at) = (Svg::default(), |step: usize| chart.at([step as f64, energy[step]]));
    line.line((0..=changes).map(at), Pen::new(BLUE, 2.0));
    line.marks(steps.iter().copied().map(at), Mark::Dot, 4.0, Pen::new(RED, 1.6));

    let exhibit = |&step: &usize| {
        let when = if step == 0 { "cue".to_owned() } else { format!("after {step}") };
        (bitmap(memory, recall.after(step)), vec![when])
    };
    let (exhibits, mut picture) = (Vec::from_iter(steps.iter().map(exhibit)), chart.picture(line));
    let top = picture.height + 4.0;
    picture.height = match names(memory) {
        Some(names) => strips(&mut picture.over, &exhibits, &names, top),
        None => lay_out(&mut picture.over, &exhibits, Shading::Ink, moments, top),
    };
    let [from, to] =
        [energy[0], energy[changes]].map(|own| figure_number((1e9 * own).round() / 1e9, 3));
    let mut caption = match changes {
        0 => format!("No cell would change, so the energy stays at {from}."),
        _ => format!("The energy goes from {from} to {to}. The cells are drawn at each dot."),
    };
    if recall.cue.contains(&None) {
        caption += " Yellow cells are still unknown.";
    }
    let title = format!("Cue {} settles on {}", row + 1, recalled.endings[row]);
    Figure::new(nth_name("cue", rank), title, caption, picture)
}
