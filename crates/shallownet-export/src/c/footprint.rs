//! The memory that a header needs on a small chip.

use std::fmt;

use shallownet::Feature;
use shallownet::operations::Operation;

use super::networks::Networks;
use super::spelling::Real;
use crate::Precision;
use crate::program::{Input, Labels, Program};

/// The most bytes that a C header adds to a program that is linked with `-Os` for a Cortex-M0, with
/// newlib. Its tables are counted exactly, and its code generously.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Footprint {
    /// Constants and code, the maths library and software floating point included.
    pub flash: usize,
    /// The same for a program that calls only the functions on floats, if there are such.
    pub float_flash: Option<usize>,
    /// Working values, and the frames of its own functions.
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

/// Bytes from the libraries, with `float` and with `double`, as arm-none-eabi-gcc 12 links them.
const ARITHMETIC: [usize; 2] = [3700, 7900];
const FUNCTIONS: [(&str, [usize; 2]); 4] =
    [("exp", [1000, 1300]), ("tanh", [1400, 2000]), ("sqrt", [300, 600]), ("cos", [4950, 6050])];
const LOGARITHM: [usize; 2] = [1200, 2000];
const REMAINDER: [usize; 2] = [450, 1050];
/// The block that holds `errno`.
const ERRNO: usize = 1100;
/// To convert and compare doubles, and to add them.
const DOUBLES: [usize; 2] = [1300, 3700];

// The same for integers.
const PER_INTEGER_ROUTINE: usize = 100;
const PER_INTEGER_CALL: usize = 24;
const DIVISION: usize = 500;
const INTEGER_FRAMES: usize = 512;

fn has_cycles(program: &Program) -> bool {
    let mut features = program.inputs.iter().flat_map(|input| &input.features);
    features.any(|(_, feature)| matches!(feature, Feature::Cycle { .. }))
}

/// What the linker adds to the `routines`, for a caller with numbers of the type `outer`.
fn libraries(program: &Program, routines: &[String], outer: Real) -> usize {
    let (real, has_cycles) = (Real(program.precision), has_cycles(program));
    let cost = |own: Real, sizes: [usize; 2]| sizes[usize::from(own.0 == Precision::F64)];
    let mut total = cost(real, ARITHMETIC);
    let mut features = program.inputs.iter().flat_map(|input| &input.features);
    let has_logarithms = features.any(|own| matches!(own.1, Feature::Logarithm { .. }));
    total += usize::from(has_logarithms) * cost(outer, LOGARITHM);
    let mut sets_errno = has_cycles || has_logarithms;
    for (function, sizes) in FUNCTIONS {
        let call = format!("{function}{}(", real.suffix());
        let is_called = routines.iter().any(|own| own.contains(&call));
        let is_for_dates = function == "cos" && has_cycles && !(is_called && outer == real);
        total += usize::from(is_called) * cost(real, sizes);
        total += usize::from(is_for_dates) * cost(outer, sizes);
        sets_errno |= is_called;
    }
    let adds = program.outputs.labels == Labels::Pair
        || matches!(program.outputs.finish.first(), Some(Operation::Elementwise(..)))
        || program.inputs.iter().any(|input| input.origin != 0.0);
    total += match (outer == real, has_cycles || has_logarithms) {
        (true, _) => 0,
        (false, true) => cost(outer, ARITHMETIC) + DOUBLES[0],
        (false, false) => DOUBLES[0] + usize::from(adds) * DOUBLES[1],
    };
    total + usize::from(has_cycles) * cost(outer, REMAINDER) + usize::from(sets_errno) * ERRNO
}

impl fmt::Display for Footprint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { flash, float_flash, stack } = self;
        let floats =
            float_flash.map(|own| format!(" ({own} through predictf)")).unwrap_or_default();
        write!(
            formatter,
            "at most {flash} bytes of flash{floats} and {stack} bytes of stack, linked for a Cortex-M0"
        )
    }
}

impl Footprint {
    /// That of integer code with so many bytes of tables and of working values.
    pub(super) fn of_integers(
        program: &Program,
        tables: usize,
        routines: &[&str],
        calls: usize,
        working: usize,
    ) -> Self {
        let divides = |sign| routines.iter().any(|own| own.contains(sign));
        let names = program.outputs.names.iter().filter(|_| program.outputs.are_classes());
        let flash = tables
            + PER_INTEGER_ROUTINE * (routines.len() + 2)
            + PER_INTEGER_CALL * calls
            + DIVISION * [" / ", " % "].into_iter().filter(|&sign| divides(sign)).count()
            + names.map(|name| name.len() + 8).sum::<usize>();
        Self { flash, float_flash: None, stack: working + INTEGER_FRAMES }
    }

    pub(super) fn of(program: &Program, networks: &Networks) -> Self {
        let per_feature = PER_FEATURE[usize::from(program.precision == Precision::F64)];
        let input = |input: &Input| {
            let is_cycle = |(_, feature): &&(_, Feature)| matches!(feature, Feature::Cycle { .. });
            let per_category = if input.effects.is_empty() { per_feature } else { 0 };
            per_feature * input.features.len()
                + per_category * input.categories.len()
                + PER_ROUTINE * input.effects.len().min(1)
                + PER_CYCLE * input.features.iter().filter(is_cycle).count()
        };
        let output = |name: &String| per_feature + name.len() + 5;
        let outputs = &program.outputs;
        let is_held = matches!(outputs.finish.last(), Some(Operation::Clamp(_)));
        let flash = networks.tables.bytes
            + PER_CALL * (networks.statements.len() + 1)
            + PER_ROUTINE * networks.routines.len()
            + program.inputs.iter().map(input).sum::<usize>()
            + outputs.names.iter().map(output).sum::<usize>()
            + if is_held { 4 * per_feature * outputs.sums() } else { 0 };
        let values = program.features() + networks.buffers.iter().sum::<usize>() + outputs.sums();
        let linked = |outer| flash + libraries(program, &networks.routines, Real(outer));
        Self {
            flash: linked(Precision::F64),
            float_flash: (program.precision == Precision::F32).then(|| linked(Precision::F32)),
            stack: Real(program.precision).bytes() * values + FRAMES,
        }
    }
}
