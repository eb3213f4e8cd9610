//! The memory that a header needs on a small chip.

use shallownet::Feature;
use shallownet::operations::Operation;

use super::networks::Networks;
use super::spelling::Real;
use crate::Precision;
use crate::program::{Input, Program};

/// The most bytes that a C header needs when compiled with `-Os` for a Cortex-M, apart from the
/// maths library. Its tables are counted exactly, and its code generously.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Footprint {
    /// Constants and code.
    pub flash: usize,
    /// Working values. Nothing else is kept in RAM.
    pub stack: usize,
}

// Bytes of code, as on a Cortex-M0, where each operation on a real number is a call.
const PER_ROUTINE: usize = 200;
const PER_CALL: usize = 24;
/// With `float`, and with `double`, whose operands take two registers each.
const PER_FEATURE: [usize; 2] = [32, 48];
const PER_CYCLE: usize = 96;
/// Saved registers and spilt values, over the deepest chain of calls.
const FRAMES: usize = 384;

impl Footprint {
    pub(super) fn of(program: &Program, networks: &Networks) -> Self {
        let per_feature = PER_FEATURE[usize::from(program.precision == Precision::F64)];
        let input = |input: &Input| {
            let is_cycle = |(_, feature): &&(_, Feature)| matches!(feature, Feature::Cycle { .. });
            let per_category = match (input.effects.len(), input.categories.first()) {
                (0, _) | (_, None) => per_feature,
                (lists, Some(first)) => {
                    lists * Real(program.precision).bytes() + first.number.map_or(0, |_| 12)
                }
            };
            per_feature * input.features.len()
                + per_category * input.categories.len()
                + PER_ROUTINE * input.effects.len().min(1)
                + PER_CYCLE * input.features.iter().filter(is_cycle).count()
        };
        let output = |name: &String| per_feature + name.len() + 5;
        let outputs = &program.outputs;
        let is_held = matches!(outputs.finish.last(), Some(Operation::Clamp(_)));
        let flash = networks.bytes
            + PER_CALL * (networks.statements.len() + 1)
            + PER_ROUTINE * networks.routines.len()
            + program.inputs.iter().map(input).sum::<usize>()
            + outputs.names.iter().map(output).sum::<usize>()
            + if is_held { 4 * per_feature * outputs.sums() } else { 0 };
        let values = program.features() + networks.buffers.iter().sum::<usize>() + outputs.sums();
        Self { flash, stack: Real(program.precision).bytes() * values + FRAMES }
    }
}
