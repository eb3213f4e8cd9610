//! What each kind of report says, and which figures it holds.

mod evaluation;
mod fit;
mod scores;
mod source;

use shallownet::{Error, Snapshot};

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
