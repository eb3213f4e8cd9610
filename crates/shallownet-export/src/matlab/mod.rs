//! One function file for MATLAB and Octave.

use shallownet::engine::Waveform;
use shallownet::operations::{Operation, Operator};
use shallownet::{Activation, Domain, Feature};

use crate::ExportError;
use crate::program::{CLIP_BOUND, Input, Labels, Program, held, rows, scales};
use crate::text::{Source, is_unprintable, number, one_line, quoted, wrapped};

const FOLD: &str = " ...\n        ";

/// MATLAB's keywords and Octave's, and what the file uses without brackets.
const RESERVED: &str = "break case catch classdef continue do else elseif end end_try_catch \
    end_unwind_protect endfor endfunction endif endswitch endwhile for function global if \
    otherwise parfor persistent return spmd switch try until unwind_protect \
    unwind_protect_cleanup while pi nargin";

const FIRST_GREATEST: &str = "\
function marks = first_greatest(z)
[~, best] = max(z, [], 2);
marks = double(best == 1:size(z, 2));
end";

/// What a file includes if it calls the function.
const HELPERS: [(&str, &str); 7] = [
    ("split_columns", include_str!("inputs.m")),
    ("as_places", include_str!("categories.m")),
    ("scaled", include_str!("scale.m")),
    ("wave_sums", include_str!("waves.m")),
    ("distances", include_str!("distances.m")),
    ("in_order", include_str!("in_order.m")),
    ("first_greatest", FIRST_GREATEST),
];

pub fn write(program: &Program, name: &str) -> Result<String, ExportError> {
    let mut body = Source::default();
    main_function(&mut body, program);
    for (network, number) in program.networks.iter().zip(1..) {
        body.paragraph(if !network.state.is_empty() {
            format!("function [z, state] = network_{number}(z, state)\nkept = state;")
        } else if network.operations.contains(&Operation::Keep) {
            format!("function z = network_{number}(z)\nkept = zeros(size(z, 1), 0);")
        } else {
            format!("function z = network_{number}(z)")
        });
        network.operations.iter().for_each(|operation| operate(&mut body, operation, "z"));
        body.line("end");
    }
    for (function, helper) in HELPERS {
        if calls(&body.0, function) {
            body.paragraph(helper.trim_end());
        }
    }
    if RESERVED.split(' ').any(|word| word == name) || calls(&body.0, name) {
        return Err(ExportError::ReservedName(name.to_owned()));
    }
    Ok(opening(program, name) + &body.0)
}

/// Whether `name(` occurs outside strings and comments, where it would call the wrong function.
fn calls(code: &str, name: &str) -> bool {
    let call = format!("{name}(");
    let is_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    code.lines().filter(|line| !line.starts_with('%') && line.contains(&call)).any(|line| {
        let line = line.replace(".'", "");
        line.split('\'')
            .step_by(2)
            .any(|code| code.match_indices(&call).any(|(at, _)| !code[..at].ends_with(is_word)))
    })
}

/// The signature and the help text.
fn opening(program: &Program, name: &str) -> String {
    let outputs = &program.outputs;
    let labels = if outputs.labels == Labels::None { "" } else { ", labels" };
    let state = if program.state().is_empty() { "" } else { ", state" };
    let signature = match (labels, state) {
        ("", "") => format!("outputs = {name}(inputs)"),
        _ => format!("[outputs{labels}{state}] = {name}(inputs{state})"),
    };
    let mut code = Source::default();
    code.line(format!("function {signature}\n% {signature}\n%"));
    code.prose("% ", &one_line(&program.title()));
    code.line("%");
    code.prose(
        "% ",
        "inputs is a matrix or cell array with a row for each case and these columns, or a struct \
         or table with these names. Values are in the table's own units, and NaN or [] is a gap.",
    );
    for (at, input) in program.inputs.iter().enumerate() {
        code.line(format!("%   {}. {}: {}", at + 1, quoted(&input.name), input.hint()));
        if !input.categories.is_empty() {
            let choices = input.categories.iter().zip(codes(input));
            let choices =
                choices.map(|(category, code)| format!("{} or {code}", quoted(&category.label)));
            code.line(format!("%        {}", wrapped(choices, ", ", "\n%        ")));
        }
    }
    if let Some(note) = &program.delay_note {
        code.prose("% ", &format!("Note: {note}."));
    }
    if !state.is_empty() {
        code.line("% The rows are steps in time. To go on from an earlier call, pass the state that it gave.");
    }
    code.line("%\n% outputs has a row for each case and these columns:");
    for at in 0..outputs.names.len() {
        code.line(format!("%   {}. {}", at + 1, outputs.meaning(at, quoted)));
    }
    if outputs.labels != Labels::None {
        code.line("% labels is a cell array of the predictions as text.");
    }
    code.0
}

/// The number that stands for each category in a matrix.
fn codes(input: &Input) -> impl Iterator<Item = String> {
    let categories = input.categories.iter().zip(1..);
    categories.map(|(category, place)| number(category.number.unwrap_or(f64::from(place))))
}

fn main_function(code: &mut Source, program: &Program) {
    let names = strings(program.inputs.iter().map(|input| &input.name));
    code.paragraph(format!("names = {names};\ncolumns = split_columns(inputs, names);"));
    code.line(format!("features = zeros(numel(columns{{1}}), {});", program.features()));
    for (index, input) in program.inputs.iter().enumerate() {
        encode(code, index + 1, input);
    }

    let outputs = &program.outputs;
    if !program.state().is_empty() {
        code.paragraph(format!("if nargin < 2\n    state = {};\nend", list(&program.state())));
    }
    let (mut parts, mut end) = (Vec::new(), 0);
    for (network, number) in program.networks.iter().zip(1..) {
        if network.state.is_empty() {
            parts.push(format!("network_{number}(features)"));
            continue;
        }
        let (own, sums) =
            (format!("state({}:{})", end + 1, end + network.state.len()), outputs.sums());
        code.line(format!(
            "[part_{number}, {own}] = in_order(@network_{number}, features, {own}, {sums});"
        ));
        parts.push(format!("part_{number}"));
        end += network.state.len();
    }
    code.paragraph(format!("outputs = {};", wrapped(parts, " + ", FOLD)));
    outputs.finish.iter().for_each(|operation| operate(code, operation, "outputs"));
    if outputs.labels == Labels::Greatest {
        code.line(format!("classes = {}.';", strings(&outputs.names)));
        code.line("[~, best] = max(outputs, [], 2);\nlabels = classes(best);");
    } else if let pairs @ [_, ..] = outputs.pairs() {
        let chosen =
            format!("(1:2:{}) + (outputs >= {})", 2 * pairs.len(), number(outputs.threshold));
        code.line(format!("words = {};", strings(pairs.as_flattened())));
        code.line(format!("labels = reshape(words({chosen}), size(outputs));"));
    }
    if outputs.labels == Labels::Pair {
        code.line("outputs = [1 - outputs, outputs];");
    }
    code.line("end");
}

fn encode(code: &mut Source, column: usize, input: &Input) {
    let arguments = format!("columns{{{column}}}, names{{{column}}}");
    code.paragraph(match &input.kind {
        Domain::Number { .. } => format!("x = as_numbers({arguments});"),
        Domain::Date { .. } => format!(
            "if isa(columns{{{column}}}, 'datetime')
    columns{{{column}}} = posixtime(columns{{{column}}}) / 86400;
end
x = as_numbers({arguments});"
        ),
        Domain::Category { categories } => {
            let known = strings(categories);
            let codes = wrapped(codes(input), ", ", FOLD);
            format!("x = as_places({arguments},{FOLD}{known},{FOLD}[{codes}]);")
        }
    });
    for &(place, feature) in &input.features {
        let value = match feature {
            Feature::Value => "x".to_owned(),
            Feature::Gap => "isnan(x)".to_owned(),
            Feature::Is(category) => format!("indicators(x, {})", category + 1),
            Feature::Effect(index) => {
                code.line(format!("effects = [NaN, {}].';", list(&input.effects[index])));
                "effects(max(x, 0) + 1)".to_owned()
            }
            Feature::Logarithm { floor } => format!("log(max(x, {}))", number(floor)),
            Feature::Cycle { period, phase } => {
                format!("cos(2 * pi * (x / {} - {}))", number(period), number(phase))
            }
        };
        code.line(format!("features(:, {}) = {value};", place + 1));
    }
}

/// Applies `operation` to the matrix `z`, which has a row for each case.
fn operate(code: &mut Source, operation: &Operation, z: &str) {
    let value = match operation {
        Operation::Scale(scaling) => {
            matrix(code, "scales", scales(scaling));
            code.line(format!("{z} = scaled({z}, scales);"));
            if !scaling.soft_clip {
                return;
            }
            code.line(format!("{z} = min(max({z}, -{CLIP_BOUND:e}), {CLIP_BOUND:e});"));
            format!("{z} ./ sqrt(1 + {z} .^ 2 / 9)")
        }
        Operation::Embed(embedding) => {
            matrix(code, "waves", embedding.waves.iter().flatten().copied());
            let form = match embedding.form {
                Waveform::Cosine => "cos(2 * pi * t)",
                Waveform::Ramp => "min(max(t, 0), 1)",
            };
            format!("[{z}, wave_sums({z}(:, {}), waves, @(t) {form})]", places(&embedding.places))
        }
        Operation::Affine(layer) => {
            code.line("% Each row has a unit's weights, then its bias.");
            matrix(code, "layer", rows(layer));
            format!("{z} * layer(:, 1:end - 1).' + layer(:, end).'")
        }
        Operation::Activate(activation) => activated(*activation, z),
        Operation::Elementwise(Operator::Add, offsets) => format!("{z} + {}", list(offsets)),
        Operation::Elementwise(Operator::Multiply, gains) => format!("{z} .* {}", list(gains)),
        Operation::Clamp(all) => {
            let column = |(bounds, at)| held(&format!("{z}(:, {at})"), bounds, ["max", "min"]);
            format!("[{}]", wrapped(all.iter().zip(1..).map(column), ", ", FOLD))
        }
        Operation::Exponential => format!("exp({z})"),
        Operation::Distance(points) => {
            matrix(code, "points", points.iter().cloned());
            format!("distances({z}, points)")
        }
        Operation::Normalise => format!("{z} ./ (sum({z}, 2) + (sum({z}, 2) == 0))"),
        Operation::Keep => return code.line(format!("kept = [kept, {z}];")),
        Operation::Recall(own) => format!("kept(:, {})", places(own)),
        Operation::Join(operator, own) => {
            let sign = if *operator == Operator::Add { "+" } else { ".*" };
            format!("{z} {sign} kept(:, {}:{})", own.start + 1, own.end)
        }
        Operation::Delay => return code.line(format!("state = {z};")),
    };
    code.line(format!("{z} = {value};"));
}

fn activated(activation: Activation, z: &str) -> String {
    match activation {
        Activation::Linear => z.to_owned(),
        Activation::Logistic => format!("1 ./ (1 + exp(-{z}))"),
        Activation::Tanh => format!("tanh({z})"),
        Activation::Relu => format!("max({z}, 0)"),
        Activation::Silu => format!("{z} ./ (1 + exp(-{z}))"),
        Activation::Saturating => format!("min(max({z}, 0), 1)"),
        Activation::SymmetricSaturating => format!("min(max({z}, -1), 1)"),
        Activation::Gaussian => format!("exp(-({z} .^ 2))"),
        Activation::Softmax => format!("exp({z} - max({z}, [], 2));\n{z} = {z} ./ sum({z}, 2)"),
        Activation::Triangle => format!("max(1 - abs({z}), 0)"),
        Activation::Elliott => format!("{z} ./ (1 + abs({z}))"),
        Activation::Reciprocal => format!("1 ./ {z}"),
        Activation::GaussianSoftmax => {
            format!("-({z} .^ 2);\n{z} = {}", activated(Activation::Softmax, z))
        }
        Activation::HardLimit => format!("double({z} >= 0)"),
        Activation::Sign => format!("2 * ({z} >= 0) - 1"),
        Activation::Compete => format!("first_greatest({z})"),
    }
}

fn matrix(code: &mut Source, name: &str, rows: impl Iterator<Item: IntoIterator<Item = f64>>) {
    code.line(format!("{name} = ["));
    for row in rows {
        code.line(format!("    {}", wrapped(row.into_iter().map(number), ", ", FOLD)));
    }
    code.line("    ];");
}

fn list(values: &[f64]) -> String {
    format!("[{}]", wrapped(values.iter().copied().map(number), ", ", FOLD))
}

fn places(from_zero: &[usize]) -> String {
    format!("[{}]", wrapped(from_zero.iter().map(|place| (place + 1).to_string()), ", ", FOLD))
}

fn strings<'a>(texts: impl IntoIterator<Item = &'a String>) -> String {
    format!("{{{}}}", wrapped(texts.into_iter().map(|text| string(text)), ", ", FOLD))
}

fn string(text: &str) -> String {
    if text.contains(is_unprintable) {
        let bytes = wrapped(text.bytes().map(|byte| byte.to_string()), ", ", FOLD);
        format!("native2unicode(uint8([{bytes}]), 'UTF-8')")
    } else {
        format!("'{}'", text.replace('\'', "''"))
    }
}
