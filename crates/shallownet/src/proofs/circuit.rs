//! A Boolean expression or a truth table, made into a model of threshold units.

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::json;
use shallownet_core::{Activation, Layout, Network};
use shallownet_exact::logic::{Circuit, LogicError, MAX_INPUTS, Neuron, TruthTable};

use crate::encoder::labels_of;
use crate::table::label_key;
use crate::{Column, Domain, Encoder, Error, Feature, Input, Model, Origin, Table, Target};

/// The ways to write false and true.
const SPELLINGS: [[&str; 2]; 9] = [
    ["0", "1"],
    ["-1", "1"],
    ["false", "true"],
    ["f", "t"],
    ["no", "yes"],
    ["n", "y"],
    ["off", "on"],
    ["low", "high"],
    ["l", "h"],
];
/// The ways, beside a gap, to write that an output does not matter.
const DONT_CARE: [&str; 4] = ["x", "d", "-", "*"];

/// A network that computes a Boolean function exactly. It serialises as the command's JSON.
///
/// ```
/// let majority = shallownet::Logic::from_expression("a&b | b&c | a&c")?;
/// assert_eq!(majority.circuit.layers()[0][0].weights, [1, 1, 1]);
/// # Ok::<(), shallownet::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Logic {
    /// The neurons, with whole weights over 0/1 values.
    pub circuit: Circuit,
    /// The same network, to predict with, save or export.
    pub model: Model,
}

impl Logic {
    /// See [`TruthTable::parse`]. The model takes columns of 0 and 1, and predicts `output`.
    pub fn from_expression(expression: &str) -> Result<Self, Error> {
        let function = TruthTable::parse(expression)?;
        let inputs = function.inputs().iter().map(|name| Input::number(name, 0.0, 1.0)).collect();
        let mut column = "output".to_owned();
        while function.inputs().iter().any(|input| label_key(input) == column) {
            column.push('_');
        }
        Self::build(&function, inputs, column, SPELLINGS[0].map(str::to_owned))
    }

    /// `target` is the last column if absent. A row that is missing, or whose output is a gap or
    /// `x`, is a don't-care. The model takes and gives values as the table spells them.
    pub fn from_table(
        table: &Table,
        target: Option<&str>,
        ignore: &[String],
    ) -> Result<Self, Error> {
        let mut places: Vec<usize> = (0..table.columns().len()).collect();
        for name in ignore.iter().map(String::as_str).chain(target) {
            let place = table.position(name)?;
            places.retain(|&other| other != place);
        }
        let target = target.map(|name| table.position(name)).transpose()?.or_else(|| places.pop());
        let Some(target) = target.filter(|_| (1..=MAX_INPUTS).contains(&places.len())) else {
            return Err(LogicError::InputCount(places.len()).into());
        };
        let column = |place: usize| &table.columns()[place];
        let inputs = places.iter().map(|&place| Truths::of(column(place), false));
        let inputs = inputs.collect::<Result<Vec<_>, _>>()?;
        let outputs = Truths::of(column(target), true)?;

        let row = |row: usize| {
            (
                inputs.iter().map(|input| input.cells[row] == Some(true)).collect(),
                outputs.cells[row],
            )
        };
        let names = inputs.iter().map(|input| input.name.clone()).collect();
        let function = TruthTable::from_rows(names, (0..table.rows()).map(row))?;
        let inputs = inputs.into_iter().map(Truths::into_input).collect();
        Self::build(&function, inputs, outputs.name, outputs.labels)
    }

    fn build(
        function: &TruthTable,
        inputs: Vec<Input>,
        column: String,
        classes: [String; 2],
    ) -> Result<Self, Error> {
        let circuit = Circuit::build(function)?;
        let layers = circuit.layers();
        let sizes = layers.iter().map(|layer| (layer.len(), Activation::HardLimit));
        let neurons = layers.iter().copied().flatten();
        let weights = neurons.flat_map(|unit| unit.weights.iter().chain([&unit.bias]));
        let weights = weights.map(|&weight| f64::from(weight)).collect();
        let network = Network::new(Layout::new(inputs.len(), sizes), weights)?;
        let origin = Origin {
            model: "logic".to_owned(),
            trainer: "exact".to_owned(),
            description: match layers[..] {
                [hidden, _] => format!("{} hidden threshold units and an output", hidden.len()),
                _ => "one threshold unit".to_owned(),
            },
            rows: function.stated_rows(),
            stop: None,
        };
        let target = Target::Class { column, classes: classes.into() };
        let model = Model::from_network(Encoder { inputs, delays: 0 }, target, network, origin)?;
        Ok(Self { circuit, model })
    }
}

impl Serialize for Logic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let layer = |units: &[Neuron]| {
            let (weights, bias): (Vec<_>, Vec<_>) =
                units.iter().map(|unit| (&unit.weights, unit.bias)).unzip();
            json!({ "weights": weights, "bias": bias })
        };
        let inputs: Vec<_> = self.model.encoder().inputs.iter().map(|input| &input.name).collect();
        let layers: Vec<_> = self.circuit.layers().into_iter().map(layer).collect();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("inputs", &inputs)?;
        map.serialize_entry("single_neuron", &self.circuit.is_single_neuron())?;
        map.serialize_entry("layers", &layers)?;
        map.serialize_entry("rows", &self.model.origin().rows)?;
        map.end()
    }
}

/// A column of a truth table.
struct Truths {
    name: String,
    /// False, then true.
    labels: [String; 2],
    cells: Vec<Option<bool>>,
}

impl Truths {
    fn of(column: &Column, may_be_open: bool) -> Result<Self, Error> {
        let typed = labels_of(column);
        let keys: Vec<String> = typed.names().iter().map(|name| label_key(name)).collect();
        let fit =
            |pair: &&[&str; 2]| keys.iter().filter(|key| pair.contains(&key.as_str())).count();
        let pair = SPELLINGS.iter().rev().max_by_key(fit).unwrap_or(&SPELLINGS[0]);
        let cell = |row: usize| {
            let text = typed.get(row).or(column.stray(row));
            let key = text.map(label_key);
            match pair.iter().position(|&label| Some(label) == key.as_deref()) {
                Some(truth) => Ok(Some(truth == 1)),
                None if may_be_open && key.is_none_or(|key| DONT_CARE.contains(&key.as_str())) => {
                    Ok(None)
                }
                None => Err(Error::Cell {
                    row: row + 1,
                    column: column.name.clone(),
                    cell: text.map_or("a gap".to_owned(), |text| format!("{text:?}")),
                    problem:
                        "is no truth value; use 0 and 1, or false and true, all down the column"
                            .into(),
                }),
            }
        };
        let as_typed = |label: &str| match keys.iter().position(|key| key == label) {
            Some(code) => typed.names()[code].clone(),
            None => label.to_owned(),
        };
        let cells = (0..column.len()).map(cell).collect::<Result<_, _>>()?;
        Ok(Self { name: column.name.clone(), labels: pair.map(as_typed), cells })
    }

    fn into_input(self) -> Input {
        if self.labels == SPELLINGS[0] {
            return Input::number(self.name, 0.0, 1.0);
        }
        let mut categories = self.labels.to_vec();
        categories.sort();
        let features = vec![Feature::Is(usize::from(categories[1] == self.labels[1]))];
        Input {
            name: self.name,
            values: Domain::Category { categories },
            features,
            starts_as_gap: false,
            effects: Vec::new(),
        }
    }
}
