//! Adds nodes and constants to a graph, each under a name of its own.

use super::proto::{Attribute, Element, Graph, Node, Tensor, ValueInfo};
use crate::text::Names;

pub const ML_DOMAIN: &str = "ai.onnx.ml";

/// A tensor in the graph.
#[derive(Clone)]
pub struct Value {
    name: String,
    /// For the result of a comparison, the type of what was compared.
    pub element: Element,
}

#[derive(Default)]
pub struct Builder {
    pub graph: Graph,
    names: Names,
    /// What the present network has kept aside.
    pub kept: Vec<Value>,
    /// Each network's state for the next row.
    pub delayed: Vec<Value>,
}

impl Builder {
    /// Inputs must come before all else, so that they get the names that they ask for.
    pub fn input(&mut self, name: &str, element: Element, width: usize, about: String) -> Value {
        // To ONNX, an empty name means no value at all.
        let name = self.names.claim(if name.is_empty() { "input" } else { name });
        self.graph.input.push(ValueInfo::rows(&name, element, width, about));
        Value { name, element }
    }

    pub fn output(&mut self, name: &str, value: &Value, width: usize, about: String) {
        let name = self.names.claim(name);
        self.graph.output.push(ValueInfo::rows(&name, value.element, width, about));
        let (input, op_type) = (vec![value.name.clone()], "Identity".to_owned());
        self.graph.node.push(Node { input, output: vec![name], op_type, ..Node::default() });
    }

    /// An operator whose result has the type of its last operand.
    pub fn apply(&mut self, operator: &str, operands: &[&Value]) -> Value {
        self.with(operator, operands, [], operands[operands.len() - 1].element)
    }

    /// An operator whose second operand is a number, or a number for each column.
    pub fn by(&mut self, operator: &str, value: &Value, numbers: &[f64]) -> Value {
        let numbers = self.numbers(value.element, &[numbers.len()], numbers.iter().copied());
        self.apply(operator, &[value, &numbers])
    }

    pub fn with(
        &mut self,
        operator: &str,
        operands: &[&Value],
        attributes: impl Into<Vec<Attribute>>,
        element: Element,
    ) -> Value {
        let name = self.names.claim(&operator.to_lowercase());
        self.graph.node.push(Node {
            input: operands.iter().map(|operand| operand.name.clone()).collect(),
            output: vec![name.clone()],
            op_type: operator.to_owned(),
            attribute: attributes.into(),
            domain: if operator == "LabelEncoder" { ML_DOMAIN } else { "" }.to_owned(),
        });
        Value { name, element }
    }

    /// `value` as another type.
    pub fn cast(&mut self, value: &Value, element: Element) -> Value {
        if value.element == element { value.clone() } else { self.count(value, element) }
    }

    /// A comparison as 0 or 1.
    pub fn count(&mut self, truth: &Value, element: Element) -> Value {
        self.with("Cast", &[truth], [Attribute::int("to", element as i64)], element)
    }

    pub fn side_by_side(&mut self, values: &[Value]) -> Value {
        let operands: Vec<_> = values.iter().collect();
        self.with("Concat", &operands, [Attribute::int("axis", 1)], values[0].element)
    }

    pub fn gather(&mut self, value: &Value, places: &Value, axis: i64) -> Value {
        self.with("Gather", &[value, places], [Attribute::int("axis", axis)], value.element)
    }

    /// Some columns of `value`.
    pub fn columns(
        &mut self,
        value: &Value,
        places: impl ExactSizeIterator<Item = usize>,
    ) -> Value {
        let places = self.numbers(Element::Int64, &[places.len()], places.map(|at| at as f64));
        self.gather(value, &places, 1)
    }

    /// An operator whose second operand is an axis, such as `ReduceSum` or `Unsqueeze`.
    pub fn along(&mut self, operator: &str, value: &Value, axis: usize) -> Value {
        let axes = self.numbers(Element::Int64, &[1], [axis as f64]);
        self.with(operator, &[value, &axes], [], value.element)
    }

    pub fn numbers(
        &mut self,
        element: Element,
        shape: &[usize],
        values: impl IntoIterator<Item = f64>,
    ) -> Value {
        let (values, mut tensor) = (values.into_iter(), Tensor::default());
        match element {
            Element::Float => tensor.float_data.extend(values.map(|value| value as f32)),
            Element::Int64 => tensor.int64_data.extend(values.map(|value| value as i64)),
            _ => tensor.double_data.extend(values),
        }
        self.constant(element, shape, tensor)
    }

    pub fn strings(&mut self, strings: &[String]) -> Value {
        let tensor = Tensor { string_data: strings.to_vec(), ..Tensor::default() };
        self.constant(Element::String, &[strings.len()], tensor)
    }

    fn constant(&mut self, element: Element, shape: &[usize], tensor: Tensor) -> Value {
        let (name, dims) =
            (self.names.claim("constant"), shape.iter().map(|&n| n as i64).collect());
        let tensor = Tensor { name: name.clone(), dims, data_type: element as i32, ..tensor };
        self.graph.initializer.push(tensor);
        Value { name, element }
    }
}
