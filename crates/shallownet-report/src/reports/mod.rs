//! What each kind of report says, and which figures it holds.

mod comparison;
mod divergence;
mod dynamic;
mod evaluation;
mod fit;
mod logic;
mod memory;
mod scores;
mod separation;
mod source;

use shallownet::{Error, Snapshot, WitnessRow};

use crate::draw::figure_number;
use crate::figures::{Probe, curve, plane, surface};
use crate::page::Block;

/// The model drawn over its inputs, if it has only one or two.
fn pictures(probe: &Probe, snapshots: &[Snapshot]) -> Result<Vec<Block>, Error> {
    let mut figures = curve::figures(probe, snapshots)?;
    figures.extend(plane::figure(probe, snapshots)?);
    if !snapshots.is_empty() {
        figures.extend(surface::figure(probe, snapshots)?);
    }
    Ok(figures.into_iter().map(Block::Figure).collect())
}

fn witness_grid(witness: &[WitnessRow]) -> Block {
    let row = |own: &WitnessRow| {
        vec![own.row.to_string(), own.class.clone(), figure_number(own.share, 6)]
    };
    Block::grid(
        "No single layer gets even these rows right",
        ["row", "class", "share"],
        2,
        witness.iter().map(row),
    )
}
