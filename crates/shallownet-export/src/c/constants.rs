//! The named constants for inputs, categories, outputs and classes.

use super::spelling::quoted_comment;
use crate::fixed::FixedPoint;
use crate::program::{Category, Input, Program};
use crate::text::{Names, Source, ascii_words};

/// They are macros, since C++ does not let an enumerator be compared with a double.
pub struct Constants<'a> {
    pub name: &'a str,
    pub prefix: String,
    pub inputs: Vec<String>,
    /// For each input.
    pub categories: Vec<Vec<String>>,
    pub outputs: Vec<String>,
    /// For each input and then each output, if they are integers.
    scales: Vec<String>,
    fixed: Option<&'a FixedPoint>,
}

impl<'a> Constants<'a> {
    pub fn of(program: &Program, name: &'a str, fixed: Option<&'a FixedPoint>) -> Self {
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
        let scaled = program.inputs.iter().map(|input| &input.name).chain(&program.outputs.names);
        let scales = scaled.filter(|_| fixed.is_some()).map(|name| claim("scale", name)).collect();
        Self { name, prefix, inputs, categories, outputs, scales, fixed }
    }

    pub fn define(&self, program: &Program, code: &mut Source) {
        let prefix = &self.prefix;
        code.paragraph("/* The inputs, and the place of each. */");
        code.line(format!("#define {prefix}_INPUTS {}", self.inputs.len()));
        define_all(code, &self.inputs, |at| {
            let input = &program.inputs[at];
            (at.to_string(), format!("{}: {}", quoted_comment(&input.name), input.hint()))
        });

        for (index, (input, names)) in program.inputs.iter().zip(&self.categories).enumerate() {
            if !names.is_empty() {
                code.paragraph(format!("/* The categories of {}. */", quoted_comment(&input.name)));
            }
            define_all(code, names, |at| {
                let Category { label, number, .. } = &input.categories[at];
                let value = match (self.fixed, number) {
                    (Some(fixed), _) => fixed.inputs[index].codes[at].to_string(),
                    (None, Some(number)) => format!("{number:?}"),
                    (None, None) => at.to_string(),
                };
                let value = if value.starts_with('-') { format!("({value})") } else { value };
                (value, quoted_comment(label))
            });
        }

        code.paragraph("/* The outputs, and the place of each. */");
        code.line(format!("#define {prefix}_OUTPUTS {}", self.outputs.len()));
        define_all(code, &self.outputs, |at| {
            (at.to_string(), program.outputs.meaning(at, quoted_comment))
        });

        if let Some(fixed) = self.fixed {
            let scales = [fixed.input_scales(), fixed.output_scales.clone()].concat();
            let places = [&self.inputs[..], &self.outputs].concat();
            code.paragraph("/* Each integer is the raw value times its scale, rounded. */");
            define_all(code, &self.scales, |at| {
                // An AVR's int would overflow when it is multiplied by a plain constant.
                let value = match scales[at] {
                    scale @ 1.0..=1e9 => format!("INT32_C({scale})"),
                    scale => format!("{scale:e}"),
                };
                (value, format!("at {}", places[at]))
            });
        }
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
