//! Plain text: one assignment to a line, with scaling folded into the weights.

mod glossary;

use std::iter::zip;

use shallownet::engine::{Embedding, Waveform};
use shallownet::operations::{Operation, Operator, PeriodicEmbedding, fold};
use shallownet::{Domain, Feature};

use crate::program::{Input, Labels, Outputs, Program, held, scales};
use crate::text::{Names, Source, ascii_words, number, one_line, quoted};
use glossary::{define_functions, function};

/// Enough for a millionth of the target's spread, even where large weights cancel.
const DIGITS: usize = 12;
const DECIMALS: usize = 9;

/// The equations' own words, and those that would stop them being pasted into Python.
const RESERVED: &str = "pi cos exp sqrt min max tanh fill missing indicators choose softclip logistic \
    relu silu saturate symmetric_saturate gaussian softmax step sign compete \
    False None True and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while \
    with yield";

pub fn write(program: &Program) -> String {
    let mut sheet = Sheet {
        text: Source::default(),
        names: Names::reserving(RESERVED.split(' ')),
        digits: digits(program),
        tag: String::new(),
    };
    let inputs: Vec<_> = program.inputs.iter().map(|input| sheet.name(&input.name)).collect();
    let results = sheet.introduction(program, &inputs);
    let features = sheet.features(program, &inputs);

    let outputs = &program.outputs;
    let (start, values) = match &program.networks[..] {
        [only] => (&only.operations[..], features),
        _ => (&[][..], sheet.sums(program, &features)),
    };
    let operations = fold(start.iter().chain(&outputs.finish).cloned());
    sheet.run(&operations, values, outputs.of_sums(&results));
    sheet.labels(outputs, &results);
    define_functions(&mut sheet.text, program);
    sheet.text.0
}

/// Folding a large centre into a bias makes terms that cancel, which costs digits.
fn digits(program: &Program) -> usize {
    let inputs = program.operations().flat_map(|operation| match operation {
        Operation::Scale(scaling) => {
            scales(scaling).map(|[_, centre, spread]| centre / spread).collect()
        }
        _ => Vec::new(),
    });
    let outputs = [program.outputs.offset_ratio];
    let ranges = program.inputs.iter().filter_map(|input| match input.kind {
        Domain::Number { min, max } | Domain::Date { min, max } if min < max => {
            Some(max / (max - min))
        }
        _ => None,
    });
    let ratio = inputs.chain(ranges).chain(outputs).map(f64::abs).fold(1.0, f64::max);
    DIGITS + ratio.log10().min(5.0) as usize
}

struct Sheet {
    text: Source,
    names: Names,
    digits: usize,
    /// What the names of the present network's variables begin with.
    tag: String,
}

impl Sheet {
    /// A variable named as nearly as possible after `text`.
    fn name(&mut self, text: &str) -> String {
        let words = ascii_words(text);
        let lead =
            if words.starts_with(|letter: char| letter.is_ascii_alphabetic()) { "" } else { "x" };
        self.names.claim(&format!("{}{lead}{words}", self.tag))
    }

    fn number(&self, value: f64) -> String {
        // A large constant may be an offset that was never scaled away, so it keeps its decimals.
        let digits = self.digits.max(DECIMALS + value.abs().log10() as usize).min(17);
        number(format!("{value:.*e}", digits - 1).parse().unwrap_or(value))
    }

    /// The weighted sum of `terms`, and a constant.
    fn sum(&self, weights: &[f64], terms: &[String], constant: f64) -> String {
        let terms = zip(weights.iter().copied(), terms.iter().map(Some));
        let mut text = String::new();
        for (weight, term) in terms.chain([(constant, None)]).filter(|(weight, _)| *weight != 0.0) {
            text += match (text.is_empty(), weight < 0.0) {
                (true, true) => "-",
                (true, false) => "",
                (false, true) => " - ",
                (false, false) => " + ",
            };
            text += &match (self.number(weight.abs()), term) {
                (size, Some(term)) if size == "1" => term.clone(),
                (size, Some(term)) => format!("{size}*{term}"),
                (size, None) => size,
            };
        }
        if text.is_empty() { "0".to_owned() } else { text }
    }

    fn assign(&mut self, wanted: &str, value: &str) -> String {
        let name = self.name(wanted);
        self.text.line(format!("{name} = {value}"));
        name
    }

    fn assign_all(&mut self, names: &[String], values: &[String]) {
        let lines = zip(names, values).filter(|(name, value)| name != value);
        let lines: Vec<_> = lines.map(|(name, value)| format!("{name} = {value}")).collect();
        if !lines.is_empty() {
            self.text.paragraph(lines.join("\n"));
        }
    }

    /// New variables that are numbered after `stem`.
    fn numbered(&mut self, stem: &str, count: usize) -> Vec<String> {
        (1..=count).map(|unit| self.name(&format!("{stem}{unit}"))).collect()
    }

    /// Variables for `values`, unless they are variables already.
    fn variables(&mut self, stem: &str, values: Vec<String>) -> Vec<String> {
        if values.iter().all(|value| self.names.has(value)) {
            return values;
        }
        let names = self.numbered(stem, values.len());
        self.assign_all(&names, &values);
        names
    }

    /// Lists the inputs and the outputs, and gives the outputs' variables.
    fn introduction(&mut self, program: &Program, inputs: &[String]) -> Vec<String> {
        self.text.prose("# ", &one_line(&program.title()));
        self.text.line("#\n# Inputs, in the table's own units:");
        for (variable, input) in inputs.iter().zip(&program.inputs) {
            self.text.line(format!("#   {variable} is {}: {}", quoted(&input.name), input.hint()));
        }
        if let Some(note) = &program.delay_note {
            self.text.prose("# ", &format!("Note: {note}."));
        }
        self.text.line("# Outputs:");
        let outputs = &program.outputs;
        let lead = match outputs.labels {
            Labels::None => "",
            _ if outputs.are_probabilities => "p ",
            _ => "is ",
        };
        let output = |(at, name)| {
            let variable = self.name(&format!("{lead}{name}"));
            self.text.line(format!("#   {variable} is {}", outputs.meaning(at, quoted)));
            variable
        };
        outputs.names.iter().enumerate().map(output).collect()
    }

    /// The variable of each feature.
    fn features(&mut self, program: &Program, inputs: &[String]) -> Vec<String> {
        let mut all = program.inputs.iter().flat_map(|input| &input.features);
        if all.any(|(_, feature)| *feature != Feature::Value) {
            self.text.line("");
        }
        zip(&program.inputs, inputs).flat_map(|(input, x)| self.encode(input, x)).collect()
    }

    fn encode(&mut self, input: &Input, x: &str) -> Vec<String> {
        let labels = || input.categories.iter().map(|category| &category.label);
        let has_marks = input.features.iter().any(|own| matches!(own.1, Feature::Is(_)));
        let mark = |label: &String| self.name(&format!("{x}_{}", ascii_words(label)));
        let marks: Vec<_> = labels().filter(|_| has_marks).map(mark).collect();
        if !marks.is_empty() {
            let labels = labels().map(|label| quoted(label)).collect::<Vec<_>>().join(", ");
            self.text.line(format!("{} = indicators({x}, {labels})", tuple(&marks)));
        }
        let feature = |&(_, feature): &(usize, Feature)| match feature {
            Feature::Value => x.to_owned(),
            Feature::Gap => self.assign(&format!("{x} missing"), &format!("missing({x})")),
            Feature::Is(category) => marks[category].clone(),
            Feature::Effect(list) => {
                let pair =
                    |(label, &own): (&String, _)| format!("{}: {}", quoted(label), number(own));
                let pairs = zip(labels(), &input.effects[list]).map(pair).collect::<Vec<_>>();
                self.assign(
                    &format!("{x} effect"),
                    &format!("look_up({x}, {{{}}})", pairs.join(", ")),
                )
            }
            Feature::Logarithm { floor } => {
                self.assign(&format!("{x} log"), &format!("log(max({x}, {}))", number(floor)))
            }
            Feature::Cycle { period, phase } => {
                let (period, phase) = (number(period), number(phase));
                self.assign(&format!("{x} cycle"), &format!("cos(2*pi*({x}/{period} - {phase}))"))
            }
        };
        input.features.iter().map(feature).collect()
    }

    /// Writes every network, and gives their sums.
    fn sums(&mut self, program: &Program, features: &[String]) -> Vec<String> {
        let mut sums = vec![Vec::new(); program.outputs.sums()];
        for (network, number) in zip(&program.networks, 1..) {
            self.text.paragraph(format!("# Network {number}"));
            self.tag = format!("n{number}_");
            let parts = self.numbered("y", sums.len());
            self.run(&fold(network.operations.clone()), features.to_vec(), &parts);
            zip(&mut sums, parts).for_each(|(sum, part)| sum.push(part));
        }
        self.tag.clear();
        sums.iter().map(|parts| parts.join(" + ")).collect()
    }

    /// Takes `values` through `operations` into the variables `results`. Expressions grow until a
    /// layer needs them more than once.
    fn run(&mut self, operations: &[Operation], mut values: Vec<String>, results: &[String]) {
        let is_layer = |operation: &&Operation| {
            matches!(operation, Operation::Affine(_) | Operation::Distance(_))
        };
        let mut kept = Vec::new();
        for (at, operation) in operations.iter().enumerate() {
            let stem = match operations.iter().filter(is_layer).count() {
                ..=2 => "h".to_owned(),
                _ => format!("h{}_", operations[..at].iter().filter(is_layer).count()),
            };
            values = match operation {
                Operation::Scale(scaling) => {
                    if self.tag.is_empty() && scaling.is_identity() {
                        self.text.paragraph("# These lines matter only where a value is missing.");
                    }
                    zip(&values, scales(scaling))
                        .map(|(x, own)| self.scaled(x, own, scaling.soft_clip))
                        .collect()
                }
                Operation::Embed(embedding) => {
                    [&values[..], &self.channels(embedding, &values)].concat()
                }
                Operation::Affine(layer) => {
                    // The slack stays out, since on paper there is no rounding.
                    let inputs = self.variables(&stem, values);
                    zip(&layer.weights, &layer.bias)
                        .map(|(own, &bias)| self.sum(own, &inputs, bias))
                        .collect()
                }
                Operation::Activate(joint) if joint.spans_layer() => {
                    let is_last = at + 1 == operations.len();
                    let names =
                        if is_last { results.to_vec() } else { self.numbered(&stem, values.len()) };
                    let nets: String = values.iter().map(|net| format!("    {net},\n")).collect();
                    self.text.paragraph(format!(
                        "{} = {}(\n{nets})",
                        tuple(&names),
                        function(*joint).0
                    ));
                    names
                }
                Operation::Activate(activation) => {
                    values.iter().map(|net| format!("{}({net})", function(*activation).0)).collect()
                }
                Operation::Elementwise(Operator::Add, offsets) => zip(values, offsets)
                    .map(|(x, &offset)| self.sum(&[1.0], &[x], offset))
                    .collect(),
                Operation::Elementwise(Operator::Multiply, gains) => zip(values, gains)
                    .map(|(x, &gain)| self.sum(&[gain], &[factor(x)], 0.0))
                    .collect(),
                Operation::Clamp(all) => {
                    zip(&values, all).map(|(x, own)| held(x, own, ["max", "min"])).collect()
                }
                Operation::Exponential => values.iter().map(|x| format!("exp({x})")).collect(),
                Operation::Distance(points) => {
                    let inputs = self.variables(&stem, values);
                    let square = |(x, &at): (_, &f64)| format!("({})**2", self.sum(&[1.0], x, -at));
                    let squares = |point| Vec::from_iter(zip(inputs.chunks(1), point).map(square));
                    points
                        .iter()
                        .map(|point| format!("sqrt({})", squares(point).join(" + ")))
                        .collect()
                }
                Operation::Normalise => {
                    let parts = self.variables(&stem, values);
                    let total = self.assign("total", &format!("({}) or 1", parts.join(" + ")));
                    parts.iter().map(|part| format!("{part}/{total}")).collect()
                }
                Operation::Keep => {
                    let variables = self.variables(&stem, values);
                    kept.extend(variables.clone());
                    variables
                }
                Operation::Recall(places) => places.iter().map(|&at| kept[at].clone()).collect(),
                Operation::Join(operator, places) => {
                    let join = |(x, y)| match operator {
                        Operator::Add => format!("{x} + {y}"),
                        Operator::Multiply => format!("{}*{y}", factor(x)),
                    };
                    zip(values, &kept[places.clone()]).map(join).collect()
                }
                Operation::Delay => unreachable!("equations hold no state"),
            };
        }
        self.assign_all(results, &values);
    }

    fn scaled(&mut self, x: &str, [fill, centre, spread]: [f64; 3], soft_clip: bool) -> String {
        let filled = format!("fill({x}, {})", self.number(fill));
        let z = self.sum(&[1.0 / spread], std::slice::from_ref(&filled), -centre / spread);
        if soft_clip {
            self.assign(&format!("{x} z"), &format!("softclip({z})"))
        } else if self.tag.is_empty() && z == filled {
            self.text.line(format!("{x} = {z}"));
            x.to_owned()
        } else {
            self.assign(&format!("{x} z"), &z)
        }
    }

    fn channels(&mut self, embedding: &PeriodicEmbedding, scaled: &[String]) -> Vec<String> {
        let mut channels = Vec::new();
        for (&place, waves) in zip(&embedding.places, &embedding.waves) {
            let z = scaled[place].trim_start_matches(&self.tag);
            let mut heights = Vec::new();
            // An input with few values has ramps to spare.
            let waves = &waves[..=waves.iter().rposition(|own| own[2..] != [0.0; 3]).unwrap_or(0)];
            for wave in waves {
                let turns = self.sum(&wave[..1], &scaled[place..=place], wave[1]);
                heights.push(match embedding.form {
                    Waveform::Cosine => {
                        self.assign(&format!("{z} wave"), &format!("cos(2*pi*({turns}))"))
                    }
                    Waveform::Ramp => self.assign(&format!("{z} ramp"), &format!("ramp({turns})")),
                });
            }
            let channel = |channel: usize| {
                self.sum(&Vec::from_iter(waves.iter().map(|wave| wave[2 + channel])), &heights, 0.0)
            };
            let sums = (0..Embedding::CHANNELS).map(channel).collect();
            channels.extend(self.variables(&format!("{z} sum"), sums));
        }
        channels
    }

    fn labels(&mut self, outputs: &Outputs, results: &[String]) {
        if outputs.labels == Labels::Pair {
            self.text.line(format!("{} = 1 - {}", results[0], results[1]));
        } else if outputs.labels == Labels::Greatest {
            let pairs =
                zip(&outputs.names, results).map(|(own, y)| format!("{}: {y}", quoted(own)));
            self.assign("prediction", &format!("choose({{{}}})", Vec::from_iter(pairs).join(", ")));
        }
        let threshold = number(outputs.threshold);
        for (name, (y, pair)) in zip(&outputs.names, zip(outputs.of_sums(results), outputs.pairs()))
        {
            let [first, second] = pair.each_ref().map(|label| quoted(label));
            let wanted = format!("prediction {}", if outputs.are_classes() { "" } else { name });
            self.assign(&wanted, &format!("{second} if {y} >= {threshold} else {first}"));
        }
    }
}

/// The left side of an assignment of several values.
fn tuple(names: &[String]) -> String {
    names.join(", ") + if names.len() == 1 { "," } else { "" }
}

/// An expression that can stand beside `*`.
fn factor(expression: String) -> String {
    if expression.contains(['+', '-']) { format!("({expression})") } else { expression }
}
