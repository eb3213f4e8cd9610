//! Closing and opening a loop: a network that was trained on measured outputs runs on its own, or
//! the reverse (Narendra and Parthasarathy 1990). No weight changes, nor its place among the others.

use std::ops::Range;

use super::{Link, Source};
use crate::Error;

/// Inputs that stand for a layer's outputs.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Feedback {
    /// Their places while the loop is open. Other inputs lie wholly before or after them.
    pub inputs: Range<usize>,
    /// The layer.
    pub layer: usize,
    /// The inputs are its outputs of this many steps before.
    pub delay: isize,
}

impl Feedback {
    /// What a link becomes in the closed network, which lacks those inputs.
    pub fn closed(&self, link: Link) -> Result<Link, Error> {
        match &link.source {
            Source::Inputs(own) if *own == self.inputs => {
                rerouted(link, Source::Layer(self.layer), self.delay)
            }
            Source::Inputs(own) if own.start >= self.inputs.end => {
                let moved =
                    own.start - self.inputs.len()..own.end.saturating_sub(self.inputs.len());
                rerouted(link, Source::Inputs(moved), 0)
            }
            Source::Inputs(own) if own.end > self.inputs.start => Err(Error::Unsuited {
                trainer: "a loop",
                need: "links that read all its inputs or none",
            }),
            _ => Ok(link),
        }
    }

    /// What a link becomes in the open network, in which those inputs come last.
    pub fn opened(&self, link: Link) -> Result<Link, Error> {
        if link.source != Source::Layer(self.layer) {
            return Ok(link);
        }
        rerouted(link, Source::Inputs(self.inputs.clone()), self.delay.saturating_neg())
    }
}

fn rerouted(link: Link, source: Source, steps: isize) -> Result<Link, Error> {
    let delays = link.delays.iter().map(|delay| delay.checked_add_signed(steps));
    let too_short = Error::Unsuited { trainer: "a loop", need: "delays of 0 or more" };
    Ok(Link { source, delays: delays.collect::<Option<_>>().ok_or(too_short)?, ..link })
}
