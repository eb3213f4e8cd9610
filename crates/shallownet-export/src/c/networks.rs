//! The networks' operations as calls of routines, each with its table of numbers.

use shallownet::operations::{Operation, Operator};
use shallownet::{Bounds, Feature};

use super::routines;
use super::spelling::Real;
use super::tables::Tables;
use crate::Precision;
use crate::program::{Input, Program, rows, scales};

/// The code that is private to a header.
#[derive(Default)]
pub struct Networks<'a> {
    name: &'a str,
    real: Real,
    pub tables: Tables,
    /// Each that is called, once.
    pub routines: Vec<String>,
    /// Those of the function that runs the networks.
    pub statements: Vec<String>,
    /// The sizes of the buffers `a`, `b` and `kept`. A layer reads one of the first two, and writes
    /// to the other.
    pub buffers: [usize; 3],
    /// How many values the present network has kept aside, and where its state begins.
    kept: usize,
    first_state: usize,
}

impl<'a> Networks<'a> {
    pub fn of(program: &Program, name: &'a str) -> Self {
        let (real, tables) = (Real(program.precision), Tables::new(name));
        let mut networks = Self { name, real, tables, ..Self::default() };
        program.inputs.iter().enumerate().for_each(|(at, input)| networks.effects(at, input));
        if !program.state().is_empty() {
            networks.table("The state before the first row.", "initial", [program.state()]);
        }
        for (network, number) in program.networks.iter().zip(1..) {
            networks.statements.push(format!("/* Network {number} */"));
            networks.kept = network.state.len();
            if networks.kept > 0 {
                let (first, count) = (networks.first_state, networks.kept);
                networks.call(routines::COPY, format!("state->values + {first}, {count}, kept"));
            }
            let (mut buffer, mut count) = (0, program.features());
            for (operation, step) in network.operations.iter().zip(1..) {
                buffer = networks.operate(operation, &format!("{number}_{step}"), buffer, count);
                count = operation.width(count);
                networks.buffers[buffer] = networks.buffers[buffer].max(count);
            }
            let part = ["a", "b"][buffer];
            networks.call(
                &routines::elementwise(Operator::Add, false),
                format!("sums, {count}, {part}"),
            );
            networks.buffers[2] = networks.buffers[2].max(networks.kept);
            networks.first_state += network.state.len();
        }
        networks
    }

    /// The tables of an input whose categories are looked up.
    fn effects(&mut self, index: usize, input: &Input) {
        for &(place, feature) in &input.features {
            if let Feature::Effect(list) = feature {
                self.table(
                    "Each category's effect.",
                    &format!("effects_{place}"),
                    [&input.effects[list]],
                );
            }
        }
        let codes = Vec::from_iter(input.categories.iter().filter_map(|own| own.number));
        if !input.effects.is_empty() && !codes.is_empty() {
            // Each interface compares them in its own type.
            let narrow = (self.real.0 == Precision::F32).then_some(self.real);
            for real in [Real(Precision::F64)].into_iter().chain(narrow) {
                let table = format!("codes{}_{index}", real.suffix());
                self.table_of(real, "Each category's code.", &table, [&codes]);
            }
        }
    }

    /// Applies `operation` to the `count` values in a buffer, and says which holds the result.
    fn operate(&mut self, operation: &Operation, tag: &str, buffer: usize, count: usize) -> usize {
        let (x, other, units) = (["a", "b"][buffer], ["b", "a"][buffer], operation.width(count));
        match operation {
            Operation::Scale(scaling) => {
                let about = "For each feature: its value in a gap, its centre, its spread.";
                let table = self.table(about, &format!("scales_{tag}"), scales(scaling));
                self.call(routines::SCALE, format!("features, {count}, {table}, {x}"));
                if scaling.soft_clip {
                    self.call(&routines::soft_clip(), format!("{x}, {count}"));
                }
            }
            Operation::Embed(embedding) => {
                let about = "For each wave: its frequency, its phase, three amplitudes.";
                let waves = embedding.waves.iter().flatten().copied();
                let waves = self.table(about, &format!("waves_{tag}"), waves);
                let places = self.places(&format!("waved_{tag}"), &embedding.places);
                let (waved, each) = (embedding.places.len(), embedding.waves[0].len());
                self.call(
                    &routines::waves(embedding.form),
                    format!("{x}, {places}, {waved}, {waves}, {each}, {x} + {count}"),
                );
            }
            Operation::Affine(layer) => {
                let about = "For each unit: its weights, then its bias.";
                let table = self.table(about, &format!("layer_{tag}"), rows(layer));
                self.call(routines::LAYER, format!("{x}, {count}, {table}, {other}, {units}"));
                return 1 - buffer;
            }
            Operation::Activate(activation) => {
                self.call(&routines::activation(*activation), format!("{x}, {count}"))
            }
            Operation::Elementwise(operator, numbers) => {
                let stem = if *operator == Operator::Add { "offsets" } else { "gains" };
                let table =
                    self.table("One for each value.", &format!("{stem}_{tag}"), [numbers.clone()]);
                self.call(
                    &routines::elementwise(*operator, true),
                    format!("{x}, {count}, {table}"),
                );
            }
            Operation::Clamp(all) => {
                let hold = |(at, bounds)| clamp(&format!("{x}[{at}]"), bounds, self.real);
                self.statements.extend(all.iter().enumerate().flat_map(hold));
            }
            Operation::Exponential => self.call(&routines::exponential(), format!("{x}, {count}")),
            Operation::Distance(points) => {
                let table =
                    self.table("For each unit: its point.", &format!("points_{tag}"), points);
                self.call(routines::DISTANCES, format!("{x}, {count}, {table}, {other}, {units}"));
                return 1 - buffer;
            }
            Operation::Normalise => self.call(routines::NORMALISE, format!("{x}, {count}")),
            Operation::Keep => {
                self.call(routines::COPY, format!("{x}, {count}, kept + {}", self.kept));
                self.kept += count;
            }
            Operation::Recall(places) => {
                let places = self.places(&format!("places_{tag}"), places);
                self.call(routines::RECALL, format!("kept, {places}, {units}, {x}"));
            }
            Operation::Join(operator, places) => {
                self.call(
                    &routines::elementwise(*operator, false),
                    format!("{x}, {count}, kept + {}", places.start),
                );
            }
            Operation::Delay => {
                self.call(
                    routines::COPY,
                    format!("{x}, {count}, state->values + {}", self.first_state),
                );
            }
        }
        buffer
    }

    fn call(&mut self, routine: &str, arguments: String) {
        let function = self.define(routine);
        self.statements.push(format!("{function}({arguments});"));
    }

    /// Includes a routine, and gives its name.
    pub fn define(&mut self, routine: &str) -> String {
        let typed =
            routine.replace("real", &self.real.to_string()).replace('#', self.real.suffix());
        let routine = typed.replace('@', &self.name.to_uppercase()).replace('$', self.name);
        if !self.routines.contains(&routine) {
            self.routines.push(routine);
        }
        format!("{}{}", self.name, typed.split(['$', '(']).nth(1).unwrap_or_default())
    }

    /// Adds a table, and gives its name.
    fn table(
        &mut self,
        about: &str,
        table: &str,
        rows: impl IntoIterator<Item: AsRef<[f64]>>,
    ) -> String {
        self.table_of(self.real, about, table, rows)
    }

    fn table_of(
        &mut self,
        real: Real,
        about: &str,
        table: &str,
        rows: impl IntoIterator<Item: AsRef<[f64]>>,
    ) -> String {
        let rows =
            rows.into_iter().map(|row| row.as_ref().iter().map(|&x| real.literal(x)).collect());
        self.tables.add(about, (real.name(), real.bytes()), table, rows)
    }

    fn places(&mut self, table: &str, places: &[usize]) -> String {
        let places = places.iter().map(usize::to_string).collect();
        self.tables.add("The places of some values.", ("long", 4), table, [places])
    }
}

/// The statements that hold the variable `x` within `bounds`.
pub fn clamp(x: &str, bounds: &Bounds, real: Real) -> Vec<String> {
    let hold = |(beyond, limit): (&str, Option<f64>)| {
        let limit = real.literal(limit?);
        Some(format!("if ({x} {beyond} {limit})\n        {x} = {limit};"))
    };
    [("<", bounds.lower), (">", bounds.upper)].into_iter().filter_map(hold).collect()
}
