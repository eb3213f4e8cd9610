//! A header in floating point.

use shallownet::Feature;
use shallownet::operations::Operation;

use super::constants::Constants;
use super::networks::{Networks, clamp};
use super::spelling::{Real, quoted_comment};
use super::{Footprint, frame, routines};
use crate::Precision;
use crate::program::{Input, Labels, Program};
use crate::text::{Source, wrapped};

pub fn write(program: &Program, name: &str, notes: &mut Vec<String>) -> (String, Footprint) {
    let (constants, mut networks) =
        (Constants::of(program, name, None), Networks::of(program, name));
    let decision = match program.outputs.finish.last() {
        Some(&Operation::Activate(step)) => Some(networks.define(&routines::activation(step))),
        _ => None,
    };
    let footprint = Footprint::of(program, &networks);
    let mut header = Header {
        program,
        name,
        real: Real(program.precision),
        constants: &constants,
        decision,
        states: program.state().len(),
        code: Source::default(),
    };
    let rounded: Vec<_> = program.too_fine_for_f32().into_iter().map(quoted_comment).collect();
    let warning = (program.precision == Precision::F32 && !rounded.is_empty()).then(|| {
        let rounded = rounded.join(", ");
        format!(
            "a float has too few digits for {rounded}, so call {name}_predict, not {name}_predictf"
        )
    });
    header.introduction(footprint, warning.as_deref());
    notes.extend(warning);

    header.networks(&networks);
    header.interface(Real(Precision::F64));
    if program.precision == Precision::F32 {
        header.interface(header.real);
    }
    (frame::close(program, &constants, header.code), footprint)
}

struct Header<'a> {
    program: &'a Program,
    name: &'a str,
    /// The type that the networks work in.
    real: Real,
    constants: &'a Constants<'a>,
    /// The routine that makes 0 or 1 of the sums, if one does.
    decision: Option<String>,
    /// How many values the networks remember.
    states: usize,
    code: Source,
}

impl Header<'_> {
    fn introduction(&mut self, footprint: Footprint, warning: Option<&str>) {
        let state = if self.states > 0 { ", &state" } else { "" };
        let Self { program, name, constants, .. } = *self;
        let mut paragraphs = vec![
            "Inputs and outputs are in the table's own units, at the places named below. Pass NAN \
             for a gap; -ffast-math makes a compiler overlook it. Pass a category as its constant; \
             any other number counts as an unknown category."
                .to_owned(),
        ];
        if program.precision == Precision::F32 {
            paragraphs.push(format!(
                "The networks work in float. {name}_predictf takes and gives floats too, and uses \
                 no double at all."
            ));
        }
        if !state.is_empty() {
            paragraphs.push(format!(
                "Each call is one step in time. Declare a {name}_state for each sequence, and \
                 before its first row call {name}_reset(&state)."
            ));
        }
        paragraphs.extend(warning.map(|note| format!("Note: {note}.")));
        let usage = ("double", format!("{name}_predict(inputs, outputs{state})"));
        self.code = frame::open(program, constants, usage, paragraphs, footprint);
    }

    fn networks(&mut self, networks: &Networks) {
        let (state, [a, b, kept]) = (self.state_parameter(), networks.buffers);
        let Self { name, real, code, constants, states, .. } = self;
        let prefix = &constants.prefix;
        networks.tables.define(real.0 == Precision::F64, code);
        networks.routines.iter().for_each(|routine| code.paragraph(routine));
        if *states > 0 {
            code.paragraph(format!(
                "/* What the networks remember from one row to the next. */
typedef struct {{
    {real} values[{states}];
}} {name}_state;

{prefix}_API void {name}_reset({name}_state *state)
{{
    for (long i = 0; i < {states}; i++)
        state->values[i] = {prefix}_READ(float, {name}_initial + i);
}}",
            ));
        }
        let kept = if kept > 0 { format!(", kept[{kept}]") } else { String::new() };
        code.paragraph(format!(
            "/* Adds every network's part to the sums. */
static inline void {name}_networks(const {real} *features, {real} *sums{state})
{{
    {real} a[{a}], b[{b}]{kept};

    {}
}}",
            networks.statements.join("\n    ")
        ));
    }

    fn state_parameter(&self) -> String {
        if self.states > 0 { format!(", {}_state *state", self.name) } else { String::new() }
    }

    /// The functions that users call, which take and give numbers of the type `outer`.
    fn interface(&mut self, outer: Real) {
        let Self { program, name, real, .. } = *self;
        let (prefix, suffix) = (&self.constants.prefix, outer.suffix());
        let (features, sums) = (program.features(), program.outputs.sums());
        let (parameter, state) =
            (self.state_parameter(), if self.states > 0 { ", state" } else { "" });
        self.code.paragraph(format!(
            "{prefix}_API void {name}_predict{suffix}(const {outer} *inputs, {outer} *outputs{parameter})
{{
    {real} features[{features}], sums[{sums}] = {{0}};
    {outer} x;"
        ));
        for (index, input) in program.inputs.iter().enumerate() {
            self.encode(index, input, outer);
        }
        self.code.paragraph(format!("    {name}_networks(features, sums{state});"));
        self.finish(outer);
        self.code.line("}");

        let threshold = outer.literal(program.outputs.threshold);
        frame::class(program, self.constants, (outer.name(), suffix), &threshold, &mut self.code);
    }

    fn encode(&mut self, index: usize, input: &Input, outer: Real) {
        let Self { name, real, constants, code, .. } = self;
        let prefix = &constants.prefix;
        let is = |category: usize| {
            let constant = &constants.categories[index][category];
            format!("x == {}", outer.cast(Real(Precision::F64), constant))
        };
        code.paragraph(format!("    x = inputs[{}];", constants.inputs[index]));
        let categories = input.categories.len();
        if !input.effects.is_empty() {
            code.line("    {");
            if input.categories[0].number.is_some() {
                let code_at =
                    format!("{prefix}_READ(float, {name}_codes{}_{index} + at)", outer.suffix());
                code.line(format!(
                    "        long at = 0;
        while (at < {categories} && x != {code_at})
            at++;
        const int known = at < {categories};"
                ));
            } else {
                code.line(format!(
                    "        const long at = x >= 0 && x < {categories} ? (long)x : 0;
        const int known = x == ({outer})at;"
                ));
            }
        } else if categories > 0 {
            let tests = wrapped((0..categories).map(is), " || ", "\n            ");
            code.line(format!("    {{\n        const int known = {tests};"));
        }
        let margin = if categories > 0 { "        " } else { "    " };
        for &(place, feature) in &input.features {
            let value = match feature {
                Feature::Value if input.origin == 0.0 => real.cast(outer, "x"),
                Feature::Value => real.cast(outer, &format!("x{}", outer.added(-input.origin))),
                Feature::Gap => format!("isnan(x) ? {} : {}", real.literal(1.0), real.literal(0.0)),
                Feature::Is(category) => {
                    format!("known ? ({real})({}) : ({real})NAN", is(category))
                }
                Feature::Effect(_) => format!(
                    "known ? {prefix}_READ(float, {name}_effects_{place} + at) : ({real})NAN"
                ),
                Feature::Logarithm { floor } => {
                    let (floor, f) = (outer.literal(floor), outer.suffix());
                    real.cast(outer, &format!("log{f}(x < {floor} ? {floor} : x)"))
                }
                Feature::Cycle { period, phase } => {
                    let (tau, f) = (outer.literal(std::f64::consts::TAU), outer.suffix());
                    let (period, phase) = (outer.literal(period), outer.added(-phase));
                    real.cast(
                        outer,
                        &format!("cos{f}({tau} * (fmod{f}(x, {period}) / {period}{phase}))"),
                    )
                }
            };
            code.line(format!("{margin}features[{place}] = {value};"));
        }
        if categories > 0 {
            code.line("    }");
        }
    }

    /// A quantity is finished in the type `outer`, which may have more digits for its offset.
    fn finish(&mut self, outer: Real) {
        let Self { program, real, constants, decision, code, .. } = self;
        let outputs = &program.outputs;
        let offset = |at: usize| match outputs.finish.first() {
            Some(Operation::Elementwise(_, offsets)) => offsets[at],
            _ => 0.0,
        };
        if let Some(decision) = decision {
            for at in (0..outputs.sums()).filter(|&at| offset(at) != 0.0) {
                code.line(format!("    sums[{at}] += {};", real.literal(offset(at))));
            }
            code.line(format!("    {decision}(sums, {});", outputs.sums()));
        }
        for (at, place) in outputs.of_sums(&constants.outputs).iter().enumerate() {
            let (output, sum) =
                (format!("outputs[{place}]"), outer.cast(*real, &format!("sums[{at}]")));
            let offset = outer.added(if decision.is_some() { 0.0 } else { offset(at) });
            code.line(format!("    {output} = {sum}{offset};"));
            if let Some(Operation::Clamp(all)) = outputs.finish.last() {
                clamp(&output, &all[at], outer)
                    .iter()
                    .for_each(|line| code.line(format!("    {line}")));
            }
        }
        if let (Labels::Pair, [first, second]) = (&outputs.labels, &constants.outputs[..]) {
            code.line(format!(
                "    outputs[{first}] = {} - outputs[{second}];",
                outer.literal(1.0)
            ));
        }
    }
}
