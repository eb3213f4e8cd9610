//! What a memory holds.

use shallownet::Memory;
use shallownet::engine::memory::Rule;

use super::{count, headed, listed};

pub fn memory(memory: &Memory) -> Vec<String> {
    let (patterns, cells) = memory.network().patterns().dim();
    let rule = match memory.network().rule() {
        Rule::Projection => "the projection rule",
        Rule::Hebb => "Hebb's rule",
    };
    let size = format!("{} of {}", count(patterns, "pattern"), count(cells, "cell"));
    vec![
        headed("Memory", format!("{size}, by {rule}")),
        headed("Held", format!("{} of {patterns}", patterns - memory.unstored().len())),
    ]
}

/// A note that names the patterns that cannot be stored, if there are any.
pub fn unstored(memory: &Memory) -> Option<String> {
    let rows = memory.unstored();
    let cure = match memory.network().rule() {
        Rule::Projection => "store fewer patterns than there are cells",
        Rule::Hebb => "use --rule projection, or store fewer patterns",
    };
    let names = listed(rows.iter().map(|row| format!("row {row}")), 10);
    (!rows.is_empty())
        .then(|| format!("{} cannot be stored ({names}); {cure}", count(rows.len(), "pattern")))
}
