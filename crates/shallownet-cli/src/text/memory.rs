//! What a memory holds, and what came of its cues.

use shallownet::table::ink_of;
use shallownet::{Memory, Recalled};

use super::headed;

pub fn memory(memory: &Memory) -> Vec<String> {
    let patterns = memory.network().patterns().nrows();
    let mut lines = vec![headed("Memory", memory.in_words())];
    lines.extend(memory.raster().map(|raster| headed("Pictures", raster)));
    let labels = Vec::from_iter(memory.labels()).join(", ");
    lines.extend((!labels.is_empty()).then(|| headed("Labels", labels)));
    lines.push(headed("Held", format!("{} of {patterns}", patterns - memory.unstored().len())));
    lines
}

/// Each cue as text art, beside what it became.
pub fn recalled(memory: &Memory, recalled: &Recalled) -> Vec<String> {
    let width = memory.raster().map_or(memory.cells().len(), |raster| raster.width());
    let art = |states: Vec<Option<bool>>| {
        let marks = memory.cells().iter().zip(states).map(|(cell, state)| match state {
            Some(on) if usize::from(on) == ink_of(&cell.labels) => '#',
            Some(_) => '.',
            None => '?',
        });
        Vec::from_iter(marks).chunks(width).map(String::from_iter).collect::<Vec<_>>()
    };
    let mut lines = Vec::new();
    for (row, (recall, ending)) in recalled.recalls.iter().zip(&recalled.endings).enumerate() {
        lines.push(headed(&format!("Cue {}", row + 1), format!("settled on {ending}")));
        let [before, after] = [0, recall.changes.len()].map(|changes| art(recall.after(changes)));
        let middle = before.len() / 2;
        let arrow = |at: usize| if at == middle { "->" } else { "  " };
        let pairs = before.iter().zip(after).enumerate();
        lines.extend(
            pairs.map(|(at, (cue, end))| headed("", format!("{cue}  {}  {end}", arrow(at)))),
        );
    }
    lines
}
