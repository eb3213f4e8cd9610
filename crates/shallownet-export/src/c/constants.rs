//! The named constants for inputs, categories, outputs and classes.

use super::spelling::quoted_comment;
use crate::program::{Category, Input, Program};
use crate::text::{Names, Source, ascii_words};

/// They are macros, since C++ does not let an enumerator be compared with a double.
pub struct Constants {
    pub prefix: String,
    pub inputs: Vec<String>,
    /// For each input.
    pub categories: Vec<Vec<String>>,
    pub outputs: Vec<String>,
}

impl Constants {
    pub fn of(program: &Program, name: &str) -> Self {
        let prefix = name.to_uppercase();
        let own = ["API", "INPUTS", "OUTPUTS", "SHALLOWNET_H"];
        let mut names = Names::reserving(own.map(|word| format!("{prefix}_{word}")));
        let mut claim = |group: &str, text: &str| {
            let word = |text| Some(ascii_words(text)).filter(|word| !word.is_empty());
            let [group, text] = [group, text].map(|text| word(text).unwrap_or_else(|| "X".into()));
            names.claim(&format!("{prefix}_{group}_{text}").to_uppercase())
        };
        let inputs = program.inputs.iter().map(|input| claim("in", &input.name)).collect();
        let group = if program.outputs.are_classes() { "class" } else { "out" };
        let outputs = program.outputs.names.iter().map(|name| claim(group, name)).collect();
        let categories = |input: &Input| {
            input.categories.iter().map(|category| claim(&input.name, &category.label)).collect()
        };
        let categories = program.inputs.iter().map(categories).collect();
        Self { prefix, inputs, categories, outputs }
    }

    pub fn define(&self, program: &Program, code: &mut Source) {
        let prefix = &self.prefix;
        code.paragraph("/* The inputs, and the place of each. */");
        code.line(format!("#define {prefix}_INPUTS {}", self.inputs.len()));
        define_all(code, &self.inputs, |at| {
            let input = &program.inputs[at];
            (at.to_string(), format!("{}: {}", quoted_comment(&input.name), input.hint()))
        });

        for (input, names) in program.inputs.iter().zip(&self.categories) {
            if !names.is_empty() {
                code.paragraph(format!("/* The categories of {}. */", quoted_comment(&input.name)));
            }
            define_all(code, names, |at| {
                let Category { label, number, .. } = &input.categories[at];
                let value = match number {
                    Some(number) if number.is_sign_negative() => format!("({number:?})"),
                    Some(number) => format!("{number:?}"),
                    None => at.to_string(),
                };
                (value, quoted_comment(label))
            });
        }

        code.paragraph("/* The outputs, and the place of each. */");
        code.line(format!("#define {prefix}_OUTPUTS {}", self.outputs.len()));
        define_all(code, &self.outputs, |at| {
            (at.to_string(), program.outputs.meaning(at, quoted_comment))
        });
    }
}

fn define_all(
    code: &mut Source,
    names: &[String],
    value_and_comment: impl Fn(usize) -> (String, String),
) {
    let width = names.iter().map(String::len).max().unwrap_or(0);
    for (at, name) in names.iter().enumerate() {
        let (value, comment) = value_and_comment(at);
        code.line(format!("#define {name:width$} {value} /* {comment} */"));
    }
}
