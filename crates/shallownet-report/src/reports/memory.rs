//! The report on a memory, and on the cues that it completed.

use shallownet::wording::{count, listed};
use shallownet::{Memory, Recalled};

use crate::draw::figure_number;
use crate::figure::MOST_CUES;
use crate::figures::memory;
use crate::page::{Block, Section, Tile};
use crate::{Report, Source};

impl Report {
    /// The report on `memory`, and on what [`Memory::recall`] gave if there were cues.
    pub fn of_memory(memory: &Memory, recalled: Option<&Recalled>, source: &Source) -> Self {
        let (patterns, cells) = memory.network().patterns().dim();
        let held = patterns - memory.unstored().len();
        let mut tiles = vec![
            Tile::new(format!("{held} of {patterns}"), "patterns held"),
            Tile::new(cells, "cells"),
        ];
        let mut facts = vec![("Memory", memory.in_words())];
        facts.extend(memory.raster().map(|raster| ("Pictures", raster.to_string())));
        let labels = listed(Vec::from_iter(memory.labels()).into_iter().map(str::to_owned), 10);
        facts.extend((!labels.is_empty()).then_some(("Labels", labels)));
        let stored = [memory::patterns(memory), memory::weights(memory)].map(Block::Figure);
        let mut sections = vec![Section::new("What it holds", stored)];
        let (mut title, mut verdict) = (
            format!("A memory of {}", source.name),
            format!("The memory holds {held} of {}.", count(patterns, "pattern")),
        );
        if let Some(recalled) = recalled {
            let cues = recalled.recalls.len();
            let clear = recalled.recalls.iter().filter(|recall| recall.is_clear()).count();
            tiles.insert(0, Tile::new(format!("{clear} of {cues}"), "cues settled beyond doubt"));
            sections.push(Section::new("How each cue settles", descents(memory, recalled)));
            title = format!("A memory, cued by {}", source.name);
            verdict = match &recalled.endings[..] {
                [only] => format!("The cue settled on {only}."),
                _ => format!("{clear} of {cues} cues settled, beyond doubt, on a stored pattern."),
            };
        }
        sections.extend(source.sections(None, &[]));
        Self { title, verdict, tiles, facts, sections }
    }
}

fn descents(memory: &Memory, recalled: &Recalled) -> Vec<Block> {
    // Failures teach most, so up to half of the figures go to them however late they come.
    let (clear, doubtful): (Vec<usize>, Vec<usize>) =
        (0..recalled.recalls.len()).partition(|&row| recalled.recalls[row].is_clear());
    let failures = doubtful.into_iter().take(MOST_CUES - clear.len().min(MOST_CUES / 2));
    let mut rows: Vec<usize> = failures.chain(clear).take(MOST_CUES).collect();
    rows.sort_unstable();
    let figures =
        rows.iter().enumerate().map(|(rank, &row)| memory::descent(memory, recalled, row, rank));
    let line = |(row, recall): (usize, &shallownet::engine::memory::Recall)| {
        let (changes, ending) = (recall.changes.len(), recalled.endings[row].clone());
        let energy = figure_number((1e9 * recall.energy[changes]).round() / 1e9, 4);
        vec![(row + 1).to_string(), ending, changes.to_string(), energy]
    };
    let header = ["cue", "settled on", "changes", "energy"];
    let all = Block::grid("Every cue", header, 2, recalled.recalls.iter().enumerate().map(line));
    figures.map(Block::Figure).chain([all]).collect()
}
