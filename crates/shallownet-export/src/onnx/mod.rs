//! An ONNX graph. It keeps to operators that runtimes have long had for doubles too, which is why
//! it takes sines for cosines.

mod builder;
mod proto;

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use prost::Message;
use shallownet::engine::{Embedding, Waveform};
use shallownet::operations::{Operation, Operator, PeriodicEmbedding};
use shallownet::{Activation, Bounds, Domain, Feature, Scaling};

use crate::Precision;
use crate::program::{CLIP_BOUND, Category, Input, Labels, Outputs, Program, rows};
use crate::text::quoted;
use builder::{Builder, ML_DOMAIN, Value};
use proto::{Attribute, Element, Entry, OperatorSet};

const IR_VERSION: i64 = 8;
const OPSET: i64 = 15;
const ML_OPSET: i64 = 2;

/// The places of cells that hold none of the categories.
const UNKNOWN: i64 = -1;
const GAP: i64 = -2;

pub fn write(program: &Program, name: &str, notes: &mut Vec<String>) -> Vec<u8> {
    let real = if program.precision == Precision::F32 { Element::Float } else { Element::Double };
    let outer = |needs_f64: bool| if needs_f64 { Element::Double } else { real };
    let (mut builder, mut doubles) = (Builder::default(), Vec::new());
    let column = |input: &Input| {
        let (element, about) = match &input.kind {
            Domain::Category { categories } => (Element::String, list(categories)),
            _ => (outer(input.needs_f64), input.hint()),
        };
        doubles.extend((element == Element::Double).then(|| quoted(&input.name)));
        builder.input(&input.name, element, 1, about)
    };
    let columns: Vec<_> = program.inputs.iter().map(column).collect();
    let initial = program.state();
    let about = "what the last step left as next_state; at first, the metadata's initial_state";
    let state =
        (!initial.is_empty()).then(|| builder.input("state", real, initial.len(), about.into()));
    doubles.extend(program.outputs.needs_f64.then(|| "the prediction".to_owned()));
    if real == Element::Float && !doubles.is_empty() {
        notes.push(format!(
            "these stay doubles, as a float has too few digits: {}",
            doubles.join(", ")
        ));
    }

    let inputs = program.inputs.iter().zip(&columns);
    let features: Vec<_> =
        inputs.flat_map(|(input, cells)| builder.encode(input, cells, real)).collect();
    let features = builder.side_by_side(&features);
    let (mut sums, mut places) = (None, 0..0);
    for network in &program.networks {
        places = places.end..places.end + network.state.len();
        let own = state.as_ref().filter(|_| !places.is_empty());
        builder.kept = Vec::from_iter(own.map(|state| builder.columns(state, places.clone())));
        let part = builder.run(&network.operations, &features, program.features());
        sums = Some(sums.map_or(part.clone(), |sums| builder.apply("Add", &[&sums, &part])));
    }
    let sums =
        builder.cast(&sums.expect("a model has a network"), outer(program.outputs.needs_f64));
    builder.finish(&program.outputs, &sums);
    let mut metadata = vec![Entry { key: "outputs".into(), value: list(&program.outputs.names) }];
    if state.is_some() {
        let next = builder.side_by_side(&builder.delayed.clone());
        builder.output("next_state", &next, initial.len(), "the state for the next step".into());
        metadata.push(Entry { key: "initial_state".into(), value: format!("{initial:?}") });
        notes.push("each call is one step in time: pass initial_state from the metadata as state, and then each next_state".into());
    }

    let mut opset_import = vec![OperatorSet { domain: String::new(), version: OPSET }];
    if builder.graph.node.iter().any(|node| node.domain == ML_DOMAIN) {
        opset_import.push(OperatorSet { domain: ML_DOMAIN.to_owned(), version: ML_OPSET });
    }
    let model = proto::Model {
        ir_version: IR_VERSION,
        producer_name: "shallownet".to_owned(),
        producer_version: env!("CARGO_PKG_VERSION").to_owned(),
        doc_string: program.title(),
        graph: Some(proto::Graph { name: name.to_owned(), ..builder.graph }),
        opset_import,
        metadata_props: metadata,
    };
    model.encode_to_vec()
}

/// A JSON array.
fn list<'a>(texts: impl IntoIterator<Item = &'a String>) -> String {
    format!("[{}]", texts.into_iter().map(|text| quoted(text)).collect::<Vec<_>>().join(", "))
}

/// Each category's place by its label. ONNX cannot tidy text, so the usual forms are listed too.
fn spellings(categories: &[Category]) -> BTreeMap<String, i64> {
    let mut places = BTreeMap::new();
    for (category, place) in categories.iter().zip(0..) {
        places.extend(category.spellings().into_iter().map(|form| (form, place)));
        places.extend(category.number.map(|number| (format!("{number:?}"), place)));
    }
    places.extend(categories.iter().map(|category| category.label.clone()).zip(0..));
    places.insert(String::new(), GAP);
    places
}

fn operator_name(operator: Operator) -> &'static str {
    if operator == Operator::Add { "Add" } else { "Mul" }
}

impl Builder {
    /// The input's features, in blocks of columns.
    fn encode(&mut self, input: &Input, cells: &Value, real: Element) -> Vec<Value> {
        let cells = match &input.kind {
            Domain::Category { .. } => {
                let (labels, places) = spellings(&input.categories).into_iter().unzip();
                let attributes = [
                    Attribute::strings("keys_strings", labels),
                    Attribute::ints("values_int64s", places),
                    Attribute::int("default_int64", UNKNOWN),
                ];
                self.with("LabelEncoder", &[cells], attributes, Element::Int64)
            }
            _ => cells.clone(),
        };
        let category = |&(_, feature): &(usize, Feature)| match feature {
            Feature::Is(category) => Some(category as f64),
            _ => None,
        };
        let block = |run: &[(usize, Feature)]| match run[0].1 {
            Feature::Value if input.origin == 0.0 => self.cast(&cells, real),
            Feature::Value => {
                let shifted = self.by("Sub", &cells, &[input.origin]);
                self.cast(&shifted, real)
            }
            Feature::Gap => {
                let gaps = match cells.element {
                    Element::Int64 => self.by("Equal", &cells, &[GAP as f64]),
                    _ => self.apply("IsNaN", &[&cells]),
                };
                self.count(&gaps, real)
            }
            Feature::Is(_) => {
                let wanted: Vec<_> = run.iter().filter_map(category).collect();
                let matches = self.by("Equal", &cells, &wanted);
                let marks = self.count(&matches, real);
                let unknown = self.by("Less", &cells, &[0.0]);
                let nothing = self.numbers(real, &[1], [f64::NAN]);
                self.apply("Where", &[&unknown, &nothing, &marks])
            }
            Feature::Effect(list) => {
                // The places of an unknown category and of a gap count from the end.
                let effects = &input.effects[list];
                let all = effects.iter().copied().chain([f64::NAN; 2]);
                let table = self.numbers(real, &[effects.len() + 2], all);
                self.gather(&table, &cells, 0)
            }
            Feature::Logarithm { floor } => {
                let held = self.by("Max", &cells, &[floor]);
                let logarithm = self.apply("Log", &[&held]);
                self.cast(&logarithm, real)
            }
            Feature::Cycle { period, phase } => {
                let turns = self.by("Div", &cells, &[period]);
                let turns = self.by("Sub", &turns, &[phase]);
                let height = self.cosine_of_turns(&turns);
                self.cast(&height, real)
            }
        };
        input.features.chunk_by(|a, b| category(a).and(category(b)).is_some()).map(block).collect()
    }

    fn cosine_of_turns(&mut self, turns: &Value) -> Value {
        let turns = self.by("Add", turns, &[0.25]);
        let angle = self.by("Mul", &turns, &[TAU]);
        self.apply("Sin", &[&angle])
    }

    /// Takes `given`, which has `width` columns, through `operations`.
    fn run(&mut self, operations: &[Operation], given: &Value, mut width: usize) -> Value {
        let mut z = given.clone();
        for operation in operations {
            z = match operation {
                Operation::Scale(scaling) => self.scale(scaling, &z),
                Operation::Embed(embedding) => {
                    let channels = self.channels(embedding, &z);
                    self.side_by_side(&[z, channels])
                }
                Operation::Affine(layer) => {
                    let by_input =
                        (0..width).flat_map(|at| layer.weights.iter().map(move |unit| unit[at]));
                    let weights = self.numbers(z.element, &[width, layer.bias.len()], by_input);
                    let products = self.apply("MatMul", &[&z, &weights]);
                    self.by("Add", &products, &Vec::from_iter(rows(layer).map(|row| row[width])))
                }
                Operation::Activate(activation) => self.activate(*activation, &z, width),
                Operation::Elementwise(operator, by) => self.by(operator_name(*operator), &z, by),
                Operation::Clamp(all) => {
                    let each = |end: fn(&Bounds) -> f64| all.iter().map(end).collect::<Vec<_>>();
                    let raised = self.by("Max", &z, &each(|own| own.hold(-f64::INFINITY)));
                    self.by("Min", &raised, &each(|own| own.hold(f64::INFINITY)))
                }
                Operation::Exponential => self.apply("Exp", &[&z]),
                Operation::Distance(points) => {
                    // The axes are rows, points and values.
                    let points = self.numbers(z.element, &[points.len(), width], points.concat());
                    let mut x = self.along("Unsqueeze", &z, 1);
                    x = self.apply("Sub", &[&x, &points]);
                    x = self.apply("Mul", &[&x, &x]);
                    x = self.along("ReduceSum", &x, 2);
                    x = self.apply("Flatten", &[&x]);
                    self.apply("Sqrt", &[&x])
                }
                Operation::Normalise => {
                    let sum = self.along("ReduceSum", &z, 1);
                    let (is_zero, one) =
                        (self.by("Equal", &sum, &[0.0]), self.numbers(z.element, &[1], [1.0]));
                    let divisor = self.apply("Where", &[&is_zero, &one, &sum]);
                    self.apply("Div", &[&z, &divisor])
                }
                Operation::Recall(places) => self.recall(places.iter().copied()),
                Operation::Join(operator, places) => {
                    let others = self.recall(places.clone());
                    self.apply(operator_name(*operator), &[&z, &others])
                }
                Operation::Keep => {
                    self.kept.push(z.clone());
                    z
                }
                Operation::Delay => {
                    self.delayed.push(z.clone());
                    z
                }
            };
            width = operation.width(width);
        }
        z
    }

    fn recall(&mut self, places: impl ExactSizeIterator<Item = usize>) -> Value {
        let kept = self.side_by_side(&self.kept.clone());
        self.columns(&kept, places)
    }

    fn scale(&mut self, scaling: &Scaling, features: &Value) -> Value {
        let fills = self.numbers(features.element, &[scaling.fill.len()], scaling.fill.clone());
        let gaps = self.apply("IsNaN", &[features]);
        let mut z = self.apply("Where", &[&gaps, &fills, features]);
        z = self.by("Sub", &z, &scaling.centre);
        z = self.by("Div", &z, &scaling.spread);
        if scaling.soft_clip {
            z = self.clamp(&z, -CLIP_BOUND, CLIP_BOUND);
            let mut divisor = self.apply("Mul", &[&z, &z]);
            divisor = self.by("Div", &divisor, &[9.0]);
            divisor = self.by("Add", &divisor, &[1.0]);
            divisor = self.apply("Sqrt", &[&divisor]);
            z = self.apply("Div", &[&z, &divisor]);
        }
        z
    }

    fn channels(&mut self, embedding: &PeriodicEmbedding, z: &Value) -> Value {
        let (real, shape) = (z.element, [embedding.places.len(), embedding.waves[0].len()]);
        let places = embedding.places.iter().map(|&place| place as f64);
        let places = self.numbers(Element::Int64, &[shape[0], 1], places);
        let waves = || embedding.waves.iter().flatten();
        let [frequencies, phases] =
            [0, 1].map(|part| self.numbers(real, &shape, waves().map(|wave| wave[part])));
        let amplitudes = waves().flat_map(|wave| &wave[2..]).copied();
        let amplitudes = self.numbers(real, &[shape[0], shape[1], Embedding::CHANNELS], amplitudes);

        // The axes are rows, features and waves; the product wants features first.
        let swap = || [Attribute::ints("perm", vec![1, 0, 2])];
        let mut x = self.gather(z, &places, 1);
        x = self.apply("Mul", &[&x, &frequencies]);
        x = self.apply("Add", &[&x, &phases]);
        x = match embedding.form {
            Waveform::Cosine => self.cosine_of_turns(&x),
            Waveform::Ramp => self.clamp(&x, 0.0, 1.0),
        };
        x = self.with("Transpose", &[&x], swap(), real);
        x = self.apply("MatMul", &[&x, &amplitudes]);
        x = self.with("Transpose", &[&x], swap(), real);
        self.apply("Flatten", &[&x])
    }

    fn activate(&mut self, activation: Activation, nets: &Value, units: usize) -> Value {
        match activation {
            Activation::Linear => nets.clone(),
            Activation::Logistic => self.apply("Sigmoid", &[nets]),
            Activation::Tanh => self.apply("Tanh", &[nets]),
            Activation::Relu => self.apply("Relu", &[nets]),
            Activation::Softmax => self.apply("Softmax", &[nets]),
            Activation::Saturating => self.clamp(nets, 0.0, 1.0),
            Activation::SymmetricSaturating => self.clamp(nets, -1.0, 1.0),
            Activation::Silu => {
                let decay = self.exp_of_minus(nets);
                let divisor = self.by("Add", &decay, &[1.0]);
                self.apply("Div", &[nets, &divisor])
            }
            Activation::Gaussian => {
                let squares = self.apply("Mul", &[nets, nets]);
                self.exp_of_minus(&squares)
            }
            Activation::Triangle => {
                let sizes = self.apply("Abs", &[nets]);
                let falls = self.apply("Neg", &[&sizes]);
                let heights = self.by("Add", &falls, &[1.0]);
                self.by("Max", &heights, &[0.0])
            }
            Activation::Elliott => {
                let sizes = self.apply("Abs", &[nets]);
                let divisor = self.by("Add", &sizes, &[1.0]);
                self.apply("Div", &[nets, &divisor])
            }
            Activation::Reciprocal => self.apply("Reciprocal", &[nets]),
            Activation::GaussianSoftmax => {
                let squares = self.apply("Mul", &[nets, nets]);
                let exponents = self.apply("Neg", &[&squares]);
                self.apply("Softmax", &[&exponents])
            }
            Activation::HardLimit | Activation::Sign => {
                let low = if activation == Activation::Sign { -1.0 } else { 0.0 };
                let [low, high] = [low, 1.0].map(|level| self.numbers(nets.element, &[1], [level]));
                let below = self.by("Less", nets, &[0.0]);
                self.apply("Where", &[&below, &low, &high])
            }
            Activation::Compete => {
                let best = self.first_greatest(nets);
                let places: Vec<_> = (0..units).map(|unit| unit as f64).collect();
                let wins = self.by("Equal", &best, &places);
                self.count(&wins, nets.element)
            }
        }
    }

    fn exp_of_minus(&mut self, value: &Value) -> Value {
        let negated = self.apply("Neg", &[value]);
        self.apply("Exp", &[&negated])
    }

    fn clamp(&mut self, value: &Value, low: f64, high: f64) -> Value {
        let raised = self.by("Max", value, &[low]);
        self.by("Min", &raised, &[high])
    }

    fn first_greatest(&mut self, value: &Value) -> Value {
        self.with("ArgMax", &[value], [Attribute::int("axis", 1)], Element::Int64)
    }

    fn finish(&mut self, outputs: &Outputs, sums: &Value) {
        let (width, about) = (outputs.names.len(), list(&outputs.names));
        let mut values = self.run(&outputs.finish, sums, outputs.sums());
        let (words, choices, columns) = match &outputs.labels {
            Labels::None => return self.output("prediction", &values, width, about),
            Labels::Greatest => (&outputs.names[..], self.first_greatest(&values), 1),
            Labels::Pair | Labels::Flags(_) => {
                let reaches = self.by("GreaterOrEqual", &values, &[outputs.threshold]);
                let (seconds, pairs) = (self.count(&reaches, Element::Int64), outputs.pairs());
                let firsts: Vec<_> = (0..pairs.len()).map(|pair| 2.0 * pair as f64).collect();
                (pairs.as_flattened(), self.by("Add", &seconds, &firsts), pairs.len())
            }
        };
        if outputs.labels == Labels::Pair {
            values = self.by("Mul", &values, &[-1.0, 1.0]);
            values = self.by("Add", &values, &[1.0, 0.0]);
        }
        let words = self.strings(words);
        let labels = self.gather(&words, &choices, 0);
        self.output("prediction", &labels, columns, "the predictions as text".to_owned());
        let name = if outputs.are_probabilities { "probabilities" } else { "indicators" };
        self.output(name, &values, width, about);
    }
}
