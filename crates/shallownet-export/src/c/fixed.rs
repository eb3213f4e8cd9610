//! A header in integers alone. Its routines are in `fixed.h`, where `$` stands for the header's name
//! and `@` for its prefix.

use std::fmt::Display;

use super::constants::Constants;
use super::tables::Tables;
use super::{Footprint, frame};
use crate::fixed::{COSINE, Curve, FixedFeature, FixedPoint, HALVING, Source, Step, Symmetry};
use crate::program::{Labels, Program};
use shallownet::engine::Waveform;

const ROUTINES: &str = include_str!("fixed.h");
const WORDS: (&str, usize) = ("int16_t", 2);
const LONGS: (&str, usize) = ("int32_t", 4);

pub fn write(program: &Program, fixed: &FixedPoint, name: &str) -> (String, Footprint) {
    let constants = Constants::of(program, name, Some(fixed));
    let (prefix, outputs) = (&constants.prefix, &program.outputs);
    let mut body = Body { name, tables: Tables::new(name), ..Body::default() };
    for (index, place) in constants.inputs.iter().enumerate() {
        body.encode(fixed, index, place, prefix);
    }
    fixed.steps.iter().zip(1..).for_each(|(step, number)| body.step(step, number));
    for (at, place) in outputs.of_sums(&constants.outputs).iter().enumerate() {
        body.statements.push(format!("outputs[{place}] = x[{at}];"));
    }
    if let (Labels::Pair, [first, second]) = (&outputs.labels, &constants.outputs[..]) {
        let one = fixed.output_scales[0];
        body.statements.push(format!("outputs[{first}] = {one} - outputs[{second}];"));
    }
    let routines = body.routines();

    let Body { widest, narrow, .. } = body;
    let (features, sums) = (program.features(), outputs.sums());
    let working = 4 * (features + widest + sums) + 2 * narrow;
    let footprint = Footprint::of_integers(
        program,
        body.tables.bytes,
        &routines,
        body.statements.len(),
        working,
    );
    let about = format!(
        "Each input and output, at the place named below, is its value in the table's own units times \
         its {prefix}_SCALE constant, rounded. Pass {prefix}_GAP for a gap. Pass a category as its \
         constant; any other number counts as an unknown category. There is no floating point, and \
         a value that outgrows 32 bits saturates."
    );
    let usage = ("int32_t", format!("{name}_predict_fixed(inputs, outputs)"));
    let mut code = frame::open(program, &constants, usage, vec![about], footprint);
    code.paragraph(format!("#define {prefix}_GAP INT32_MIN\n#define {prefix}_ONE INT32_C(65536)"));
    body.tables.define(false, &mut code);
    routines.iter().for_each(|own| code.paragraph(own.replace('@', prefix).replace('$', name)));
    let at = if fixed.inputs.iter().any(|input| !input.codes.is_empty()) { ", at" } else { "" };
    code.paragraph(format!(
        "{prefix}_API void {name}_predict_fixed(const int32_t *inputs, int32_t *outputs)
{{
    int32_t features[{features}], x[{widest}], sums[{sums}] = {{0}}{at};
    int16_t narrow[{narrow}];

    {}
}}",
        body.statements.join("\n    ").replace('$', name)
    ));
    let threshold = (outputs.threshold * fixed.output_scales[0]).ceil().to_string();
    frame::class(program, &constants, ("int32_t", "_fixed"), &threshold, &mut code);
    (frame::close(program, &constants, code), footprint)
}

/// The function that predicts.
#[derive(Default)]
struct Body<'a> {
    name: &'a str,
    tables: Tables,
    curves: Vec<&'static str>,
    statements: Vec<String>,
    /// How many features have been made, and how many values there are now.
    features: usize,
    count: usize,
    /// The sizes of the buffers.
    widest: usize,
    narrow: usize,
}

impl Body<'_> {
    fn table<T: Display>(
        &mut self,
        about: &str,
        kind: (&str, usize),
        name: String,
        rows: impl IntoIterator<Item: AsRef<[T]>>,
    ) -> String {
        let rows = rows.into_iter().map(|row| row.as_ref().iter().map(T::to_string).collect());
        self.tables.add(about, kind, &name, rows)
    }

    /// Includes a curve once, and gives the arguments that stand for it.
    fn curve(&mut self, Curve { name, heights }: &Curve) -> String {
        if !self.curves.contains(name) {
            self.curves.push(name);
            self.table("The heights of a curve.", ("uint16_t", 2), name.to_string(), [heights]);
        }
        format!("{}_{name}, {}", self.name, heights.len() - 1)
    }

    fn encode(&mut self, fixed: &FixedPoint, index: usize, place: &str, prefix: &str) {
        let (input, x) = (&fixed.inputs[index], format!("inputs[{place}]"));
        let count = input.codes.len();
        if !input.codes.iter().copied().eq(0..count as i32) {
            let mut codes =
                Vec::from_iter(input.codes.iter().zip(0..).map(|(&code, at)| [code, at]));
            codes.sort_unstable();
            let about = "Each category's code, and its place.";
            let codes = self.table(about, LONGS, format!("codes_{index}"), [codes.concat()]);
            self.statements.push(format!("at = $_find({codes}, {count}, {x});"));
        } else if count > 0 {
            self.statements.push(format!("at = {x} < {count} ? {x} : -1;"));
        }
        let follows = |a: &_, b: &_| matches!((a, b), (FixedFeature::Is(a), FixedFeature::Is(b)) if a + 1 == *b);
        for run in input.features.chunk_by(follows) {
            let to = self.features;
            self.features += run.len();
            let value = match &run[0] {
                FixedFeature::Value => x.clone(),
                FixedFeature::Gap => format!("{x} == {prefix}_GAP ? {prefix}_ONE : 0"),
                FixedFeature::Is(first) => {
                    self.statements.push(format!(
                        "$_indicators(at, {first}, {}, features + {to});",
                        run.len()
                    ));
                    continue;
                }
                FixedFeature::Effect(effects) => {
                    let table = self.table(
                        "Each category's effect.",
                        LONGS,
                        format!("effects_{to}"),
                        [effects],
                    );
                    format!("at < 0 ? {prefix}_GAP : (int32_t){prefix}_READ(dword, {table} + at)")
                }
                FixedFeature::Cycle { period, factor: [multiplier, by], phase } => {
                    self.curve(&COSINE);
                    format!("$_cycle({x}, {period}, {multiplier}, {by}, {phase})")
                }
            };
            self.statements.push(format!("features[{to}] = {value};"));
        }
    }

    fn step(&mut self, step: &Step, number: usize) {
        let count = self.count;
        let call = match step {
            Step::Rescale(source, rows) => {
                let about = "For each value: an origin, a multiplier, a shift, an offset, the result for a gap.";
                let table = self.table(about, LONGS, format!("scales_{number}"), rows);
                let from = match source {
                    Source::Features => "features",
                    Source::Values => "x",
                    Source::Sums => "sums",
                };
                self.count = rows.len();
                format!("rescale({from}, {}, {table}, x)", rows.len())
            }
            Step::Waves { form, places, shapes, amplitudes } => {
                let (routine, about) = match form {
                    Waveform::Cosine => {
                        self.curve(&COSINE);
                        ("waves", "For each wave: its frequency and its phase.")
                    }
                    Waveform::Ramp => ("ramps", "For each ramp: its start, a multiplier, a shift."),
                };
                let (waved, each) = (places.len(), shapes.len() / places.len());
                let places = self.table(
                    "The values that have waves.",
                    LONGS,
                    format!("waved_{number}"),
                    [places],
                );
                let shapes =
                    self.table(about, LONGS, format!("shapes_{number}"), [shapes.concat()]);
                let about = "For each wave: three amplitudes.";
                let sizes =
                    self.table(about, WORDS, format!("amplitudes_{number}"), [amplitudes.concat()]);
                self.count += 3 * waved;
                format!("{routine}(x, {places}, {waved}, {shapes}, {sizes}, {each}, x + {count})")
            }
            Step::Layer { rows, biases } => {
                let about = "For each unit: a shift, then its weights.";
                let weights = self.table(about, WORDS, format!("layer_{number}"), rows);
                let biases =
                    self.table("Each unit's bias.", LONGS, format!("biases_{number}"), [biases]);
                (self.count, self.narrow) = (rows.len(), self.narrow.max(count));
                format!("layer(x, {count}, narrow, {weights}, {biases}, {})", rows.len())
            }
            Step::LookUp(symmetry, curve) => {
                let routine = match symmetry {
                    Symmetry::Odd => "odd",
                    Symmetry::Even => "even",
                    Symmetry::Ramp => "ramp",
                };
                format!("{routine}(x, {count}, {})", self.curve(curve))
            }
            Step::Powers | Step::Softmax => {
                self.curve(&HALVING);
                format!("{}(x, {count})", if *step == Step::Powers { "powers" } else { "softmax" })
            }
            Step::Hold(places, least, greatest) => {
                format!("hold(x + {}, {}, {least}, {greatest})", places.start, places.len())
            }
            Step::Threshold => format!("threshold(x, {count})"),
            Step::Compete(margin) => format!("compete(x, {count}, {margin})"),
            Step::Sum => format!("sum(x, {count}, sums)"),
        };
        self.widest = self.widest.max(self.count);
        self.statements.push(format!("$_{call};"));
    }

    /// Those that it calls, directly or not. Each calls only earlier ones.
    fn routines(&self) -> Vec<&'static str> {
        let (mut callers, mut routines) = (self.statements.concat(), Vec::new());
        for routine in ROUTINES.trim_end().rsplit("\n\n") {
            let name = routine.split('$').nth(1).and_then(|rest| rest.split('(').next());
            if callers.contains(&format!("${}(", name.unwrap_or_default())) {
                callers += routine;
                routines.insert(0, routine);
            }
        }
        routines
    }
}
