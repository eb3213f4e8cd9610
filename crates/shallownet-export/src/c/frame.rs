//! What every header has around its arithmetic.

use super::Footprint;
use super::constants::Constants;
use super::spelling::{comment, string};
use crate::Precision;
use crate::program::{Labels, Program};
use crate::text::{Source, wrapped};

/// The introduction, whose example has this type and call, and then the constants.
pub fn open(
    program: &Program,
    constants: &Constants,
    (kind, call): (&str, String),
    mut paragraphs: Vec<String>,
    footprint: Footprint,
) -> Source {
    let (prefix, mut code) = (&constants.prefix, Source::default());
    code.line("/*");
    code.prose(" * ", &comment(&program.title()));
    code.line(format!(
        " *
 *     {kind} inputs[{prefix}_INPUTS], outputs[{prefix}_OUTPUTS];
 *     inputs[{}] = ...;
 *     {call};",
        constants.inputs[0]
    ));
    paragraphs.extend(program.delay_note.iter().map(|note| format!("Note: {note}.")));
    paragraphs
        .push(format!("It needs {footprint}. It allocates nothing and keeps no state of its own."));
    for paragraph in paragraphs {
        code.line(" *");
        code.prose(" * ", &paragraph);
    }
    let library = if program.precision == Precision::I16 { "stdint" } else { "math" };
    code.line(format!(
        " */
#ifndef {prefix}_SHALLOWNET_H
#define {prefix}_SHALLOWNET_H

#include <{library}.h>

/* To call the model from other files, define this as nothing in the one that includes it. */
#ifndef {prefix}_API
#define {prefix}_API static inline
#endif"
    ));
    constants.define(program, &mut code);
    code
}

/// The function that chooses a class from outputs of this type, if there are classes.
pub fn class(
    program: &Program,
    Constants { name, prefix, .. }: &Constants,
    (kind, suffix): (&str, &str),
    threshold: &str,
    code: &mut Source,
) {
    let choice = match program.outputs.labels {
        Labels::Pair => format!("    return outputs[1] >= {threshold};"),
        Labels::Greatest => format!(
            "    int best = 0;
    for (int i = 1; i < {prefix}_OUTPUTS; i++)
        if (outputs[i] > outputs[best])
            best = i;
    return best;"
        ),
        Labels::None | Labels::Flags(_) => return,
    };
    code.paragraph(format!(
        "/* The {prefix}_CLASS constant that the outputs choose. */
{prefix}_API int {name}_class{suffix}(const {kind} *outputs)
{{
{choice}
}}"
    ));
}

/// Ends the header with the names of any classes.
pub fn close(
    program: &Program,
    Constants { name, prefix, .. }: &Constants,
    mut code: Source,
) -> String {
    if program.outputs.are_classes() {
        let names = program.outputs.names.iter().map(|class| string(class));
        code.paragraph(format!(
            "/* The name of a class in UTF-8, or \"\" if there is no such class. */
{prefix}_API const char *{name}_class_name(int index)
{{
    static const char *const names[] = {{
        {}
    }};
    return index >= 0 && index < {prefix}_OUTPUTS ? names[index] : \"\";
}}",
            wrapped(names, ", ", "\n        ")
        ));
    }
    code.paragraph("#endif");
    code.0
}
