//! Plain text: one assignment to a line, with scaling folded into the weights.

mod glossary;
mod sum;

use std::iter::zip;

use shallownet::{Activation, Feature};

use crate::program::{Input, Kind, Labels, Network, Outputs, Program, Scale, Waves};
use crate::text::{Names, Source, ascii_words, number, one_line, quoted};
use glossary::{define_functions, function};
use sum::{Sum, Term};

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
    let computed = &results[usize::from(outputs.labels == Labels::Pair)..];
    match &program.networks[..] {
        [only]
            if outputs.decision == Activation::Linear
                && !only.exponential
                && only.gains.iter().all(|&gain| gain == 1.0)
                && outputs.offsets.iter().all(|&offset| offset == 0.0) =>
        {
            let (nets, activation) = sheet.network(only, &features);
            sheet.units(computed, &nets, activation);
        }
        _ => {
            let sums = sheet.sums(program, &features);
            sheet.units(computed, &sums, outputs.decision);
        }
    }
    for (at, y) in results.iter().enumerate().take(outputs.bounds.len()) {
        sheet.text.line(format!("{y} = {}", outputs.held(at, y.clone(), ["max", "min"])));
    }
    sheet.labels(outputs, &results);
    define_functions(&mut sheet.text, program);
    sheet.text.0
}

/// Folding a large centre into a bias makes terms that cancel, which costs digits.
fn digits(program: &Program) -> usize {
    let scales = program.networks.iter().flat_map(|network| &network.scales);
    let inputs = scales.map(|scale| scale.centre / scale.spread);
    let outputs = program.outputs.offsets.iter().enumerate().map(|(at, offset)| {
        offset / program.networks.iter().map(|network| network.gains[at]).sum::<f64>()
    });
    let ranges = program.inputs.iter().filter_map(|input| match input.kind {
        Kind::Number { min, max } | Kind::Date { min, max } if min < max => Some(max / (max - min)),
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

    fn spelt(&self, sum: &Sum) -> String {
        let terms = sum.terms.iter().map(|(weight, term)| (*weight, Some(term)));
        let mut text = String::new();
        for (weight, term) in
            terms.chain([(sum.constant, None)]).filter(|(weight, _)| *weight != 0.0)
        {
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

    /// Assigns each of `names` its unit's output.
    fn units(&mut self, names: &[String], nets: &[Sum], activation: Activation) {
        let (nets, (function, _)) = (nets.iter().map(|net| self.spelt(net)), function(activation));
        let lines: Vec<_> = match activation {
            _ if activation.spans_layer() => {
                let nets: String = nets.map(|net| format!("    {net},\n")).collect();
                vec![format!("{} = {function}(\n{nets})", tuple(names))]
            }
            Activation::Linear => zip(names, nets).map(|(y, net)| format!("{y} = {net}")).collect(),
            _ => zip(names, nets).map(|(y, net)| format!("{y} = {function}({net})")).collect(),
        };
        self.text.paragraph(lines.join("\n"));
    }

    /// As [`Self::units`], with new variables that are numbered after `stem`.
    fn numbered(&mut self, stem: &str, nets: &[Sum], activation: Activation) -> Vec<Term> {
        let names: Vec<_> =
            (1..=nets.len()).map(|unit| self.name(&format!("{stem}{unit}"))).collect();
        self.units(&names, nets, activation);
        names.into_iter().map(Term::of).collect()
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
        let labels = || input.categories().iter().map(|category| &category.label);
        let marks: Vec<_> =
            labels().map(|label| self.name(&format!("{x}_{}", ascii_words(label)))).collect();
        if !marks.is_empty() {
            let labels = labels().map(|label| quoted(label)).collect::<Vec<_>>().join(", ");
            self.text.line(format!("{} = indicators({x}, {labels})", tuple(&marks)));
        }
        let feature = |&(_, feature): &(usize, Feature)| match feature {
            Feature::Value => x.to_owned(),
            Feature::Gap => self.assign(&format!("{x} missing"), &format!("missing({x})")),
            Feature::Is(category) => marks[category].clone(),
            Feature::Cycle { period, phase } => {
                let (period, phase) = (number(period), number(phase));
                self.assign(&format!("{x} cycle"), &format!("cos(2*pi*({x}/{period} - {phase}))"))
            }
        };
        input.features.iter().map(feature).collect()
    }

    /// Writes every network, and gives their weighted sums.
    fn sums(&mut self, program: &Program, features: &[String]) -> Vec<Sum> {
        let offsets = program.outputs.offsets.iter();
        let mut sums: Vec<_> =
            offsets.map(|&constant| Sum { constant, terms: Vec::new() }).collect();
        let is_blend = program.networks.len() > 1;
        for (network, number) in zip(&program.networks, 1..) {
            if is_blend {
                self.text.paragraph(format!("# Network {number}"));
                self.tag = format!("n{number}_");
            }
            let (mut parts, activation) = self.network(network, features);
            if is_blend || activation != Activation::Linear || network.exponential {
                let outputs = self.numbered("y", &parts, activation);
                for Term { variable: y, .. } in outputs.iter().filter(|_| network.exponential) {
                    self.text.line(format!("{y} = exp(min({y}, 0))"));
                }
                parts = outputs.into_iter().map(|y| Sum::of(&[1.0], &[y], 0.0)).collect();
            }
            for (sum, (&gain, part)) in zip(&mut sums, zip(&network.gains, parts)) {
                sum.add(gain, part);
            }
        }
        self.tag.clear();
        sums
    }

    /// Writes all but the last layer, and gives that layer's net inputs and its activation.
    fn network(&mut self, network: &Network, features: &[String]) -> (Vec<Sum>, Activation) {
        if self.tag.is_empty() && !network.soft_clip {
            self.text.paragraph("# These lines matter only where a value is missing.");
        }
        let scaled = |(x, scale): (&String, _)| self.scaled(x, scale, network.soft_clip);
        let mut terms: Vec<_> = zip(features, &network.scales).map(scaled).collect();
        for (place, waves) in network.waves.iter().flat_map(Waves::by_feature) {
            let heights =
                waves.iter().map(|wave| {
                    let turns = self.spelt(&Sum::of(&wave[..1], &terms[place..=place], wave[1]));
                    Term::of(self.assign(
                        &format!("{} wave", features[place]),
                        &format!("cos(2*pi*({turns}))"),
                    ))
                });
            let heights: Vec<_> = heights.collect();
            let channel = |channel: usize| {
                let amplitudes: Vec<_> = waves.iter().map(|wave| wave[2 + channel]).collect();
                Sum::of(&amplitudes, &heights, 0.0)
            };
            let channels: Vec<_> = (0..Waves::CHANNELS).map(channel).collect();
            terms.extend(self.numbered(
                &format!("{} sum", features[place]),
                &channels,
                Activation::Linear,
            ));
        }
        let mut last = (Vec::new(), Activation::Linear);
        for (depth, layer) in network.layers.iter().enumerate() {
            if depth > 0 {
                let stem =
                    if network.layers.len() == 2 { "h".into() } else { format!("h{depth}_") };
                terms = self.numbered(&stem, &last.0, last.1);
            }
            // The slack stays out, since on paper there is no rounding.
            let net = |((weights, _), &bias)| Sum::of(weights, &terms, bias);
            last = (zip(layer.neurons(), &layer.biases).map(net).collect(), layer.activation);
        }
        last
    }

    /// Fills the gap in `x`, and leaves its scaling to be folded in unless a clip stands between.
    fn scaled(&mut self, x: &str, scale: &Scale, soft_clip: bool) -> Term {
        let filled = format!("fill({x}, {})", self.number(scale.fill));
        let term = |variable| Term {
            variable,
            gain: 1.0 / scale.spread,
            offset: -scale.centre / scale.spread,
        };
        if soft_clip {
            let z = self.spelt(&Sum::of(&[1.0], &[term(filled)], 0.0));
            Term::of(self.assign(&format!("{x} z"), &format!("softclip({z})")))
        } else if self.tag.is_empty() {
            self.text.line(format!("{x} = {filled}"));
            term(x.to_owned())
        } else {
            term(self.assign(x, &filled))
        }
    }

    fn labels(&mut self, outputs: &Outputs, results: &[String]) {
        let choice = |y: &String, [first, second]: [&String; 2]| {
            format!(
                "{} if {y} >= {} else {}",
                quoted(second),
                number(outputs.threshold),
                quoted(first)
            )
        };
        match &outputs.labels {
            Labels::None => {}
            Labels::Pair => {
                self.text.line(format!("{} = 1 - {}", results[0], results[1]));
                self.assign(
                    "prediction",
                    &choice(&results[1], [&outputs.names[0], &outputs.names[1]]),
                );
            }
            Labels::Greatest => {
                let pairs = zip(&outputs.names, results)
                    .map(|(class, y)| format!("{}: {y}", quoted(class)));
                let pairs = pairs.collect::<Vec<_>>().join(", ");
                self.assign("prediction", &format!("choose({{{pairs}}})"));
            }
            Labels::Flags(pairs) => {
                for (name, (y, pair)) in zip(&outputs.names, zip(results, pairs)) {
                    self.assign(&format!("prediction {name}"), &choice(y, pair.each_ref()));
                }
            }
        }
    }
}

/// The left side of an assignment of several values.
fn tuple(names: &[String]) -> String {
    names.join(", ") + if names.len() == 1 { "," } else { "" }
}
