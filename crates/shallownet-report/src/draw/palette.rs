//! Colours that colour-blind readers can tell apart. Marks and dashes repeat what colour says.

use super::{Mark, Pen};

pub const INK: &str = "#1c2530";
pub const GREY: &str = "#66717e";
pub const RULE: &str = "#e6e9ed";
pub const WHITE: &str = "#fff";
pub const BLUE: &str = "#0072b2";
pub const RED: &str = "#d55e00";

/// Okabe and Ito's palette, less its yellow, which is too faint on white.
const SERIES: [&str; 7] = [BLUE, RED, "#009e73", "#cc79a7", "#e69f00", "#56b4e9", INK];
/// The most lines that one chart can keep apart.
pub const MOST_LINES: usize = SERIES.len();

pub fn colour(series: usize) -> &'static str {
    SERIES[series % SERIES.len()]
}

/// The textbooks' `o` for the first class and `+` for the second, and then others.
pub fn mark(series: usize) -> Mark {
    use Mark::*;
    [Ring, Plus, Triangle, Cross, Square, Diamond][series % 6]
}

pub fn pen(series: usize) -> Pen {
    const DASHES: [&str; 4] = ["", "7 4", "1.5 4", "9 4 1.5 4"];
    Pen::new(colour(series), 2.0).dashed(DASHES[series % DASHES.len()])
}

/// From white at 0 to a deep blue at 1.
pub fn blues(share: f64) -> String {
    blend(&[[255, 255, 255], [166, 206, 232], [48, 134, 192], [6, 66, 120]], share)
}

/// From dark at 0 to light at 1, after viridis.
pub fn heat(share: f64) -> String {
    blend(&[[68, 1, 84], [59, 82, 139], [33, 145, 140], [94, 201, 98], [253, 231, 37]], share)
}

fn blend(stops: &[[u8; 3]], share: f64) -> String {
    let place = share.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
    let below = (place as usize).min(stops.len() - 2);
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let (from, to) = (f64::from(stops[below][channel]), f64::from(stops[below + 1][channel]));
        (from + (to - from) * (place - below as f64)).round() as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}
