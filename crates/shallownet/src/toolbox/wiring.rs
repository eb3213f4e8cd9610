//! A network's layers, links and weights, read from its fields.

use std::ops::Range;

use shallownet_core::graph::{GraphLayer, Link, Measure, Source};
use shallownet_core::{Activation, MAX_WEIGHTS};

use super::processing::{Line, Port};
use super::{Error, Value, activation, measure, multiplies};

/// A layer graph in the making. Its inputs are the ports' lines, one port after another.
#[derive(Debug, Clone)]
pub(super) struct Wiring {
    pub layers: Vec<GraphLayer>,
    /// In the graph's order.
    pub weights: Vec<f64>,
    /// For each layer, whether its delay line starts with what zeros at the inputs would give it.
    /// The network's own layers start at rest.
    pub is_processing: Vec<bool>,
}

/// The places of each port's lines among all.
pub(super) fn spans(ports: &[Port]) -> Vec<Range<usize>> {
    let next = |end: &mut usize, port: &Port| {
        *end += port.lines.len();
        Some(*end - port.lines.len()..*end)
    };
    ports.iter().scan(0, next).collect()
}

impl Wiring {
    pub(super) fn read(fields: &Value, inputs: &[Port]) -> Result<Self, Error> {
        let (settings, spans) = (fields.list("layers")?, spans(inputs));
        let sizes = settings.iter().map(|own| own.count("size")).collect::<Result<Vec<_>, _>>()?;
        if sizes.is_empty() || sizes.contains(&0) {
            return Err(Error::Unsized);
        } else if sizes.len() > 100 || inputs.len() > 100 {
            return Err(Error::Unsuited("a network of more than 100 layers or inputs"));
        }
        let is_set = |name: &str, place: usize| {
            let cell = fields.numbers(name)?.get(place).map(|&own| own != 0.0);
            cell.ok_or_else(|| Error::Kind(name.into(), "a larger matrix"))
        };
        let matrix = |name: &str, place: usize, height: usize, width: usize| match fields
            .item(name, place)?
        {
            Value::Matrix { height: own, numbers }
                if *own == height && numbers.len() == height.saturating_mul(width) =>
            {
                Ok(numbers)
            }
            _ => Err(Error::Kind(name.into(), "matrices of the layers' sizes")),
        };
        let (mut layers, mut weights) = (Vec::new(), Vec::new());
        for (at, (own, &units)) in settings.iter().zip(&sizes).enumerate() {
            let from_inputs = spans.iter().map(|span| (Source::Inputs(span.clone()), span.len()));
            let from_layers = sizes.iter().enumerate().map(|(at, &size)| (Source::Layer(at), size));
            let kinds = [
                (["inputConnect", "inputWeights", "IW"], Vec::from_iter(from_inputs)),
                (["layerConnect", "layerWeights", "LW"], Vec::from_iter(from_layers)),
            ];
            let (mut links, mut matrices) = (Vec::new(), Vec::new());
            for ([connect, settings, values], sources) in kinds {
                for ((source, size), place) in sources.into_iter().zip((at..).step_by(sizes.len()))
                {
                    if is_set(connect, place)? {
                        let own = fields.item(settings, place)?;
                        let (delays, measure) =
                            (own.counts("delays")?, measure(own.text("weightFcn")?)?);
                        matrices.push(matrix(
                            values,
                            place,
                            units,
                            size.saturating_mul(delays.len()),
                        )?);
                        links.push(Link { source, delays, measure });
                    }
                }
            }
            let biased = is_set("biasConnect", at)?;
            matrices.extend(biased.then(|| matrix("b", at, units, 1)).transpose()?);
            if matrices.iter().all(|own| own.is_empty()) {
                return Err(Error::Unsuited("a layer with no weights"));
            }
            for unit in 0..units {
                weights
                    .extend(matrices.iter().flat_map(|own| own.iter().skip(unit).step_by(units)));
            }
            layers.push(GraphLayer {
                units,
                activation: activation(own.text("transferFcn")?)?,
                biased,
                multiplies: multiplies(own.text("netInputFcn")?)?,
                is_output: is_set("outputConnect", at)?,
                links,
            });
        }
        if !weights.iter().all(|own: &f64| own.is_finite()) {
            return Err(Error::Kind("the weights".into(), "finite"));
        }
        Ok(Self { is_processing: vec![false; layers.len()], layers, weights })
    }

    pub(super) fn links(&mut self) -> impl Iterator<Item = &mut Link> {
        self.layers.iter_mut().flat_map(|layer| &mut layer.links)
    }

    /// Adds a linear layer, with a unit for each of `lines`. Their places count through the
    /// `sources`, which bring so many numbers in all. Gives its index.
    pub(super) fn add(
        &mut self,
        lines: &[Line],
        sources: Vec<Source>,
        width: usize,
    ) -> Result<usize, Error> {
        if lines.len().saturating_mul(width + 1) > MAX_WEIGHTS {
            return Err(Error::Unsuited("so wide a network with this processing"));
        }
        for line in lines {
            let mut factors = vec![0.0; width];
            line.terms.iter().for_each(|&(place, factor)| factors[place] += factor);
            self.weights.extend(factors.into_iter().chain([line.constant]));
        }
        let link = |source| Link { source, delays: vec![0], measure: Measure::Product };
        self.layers.push(GraphLayer {
            units: lines.len(),
            activation: Activation::Linear,
            biased: true,
            multiplies: false,
            is_output: false,
            links: sources.into_iter().map(link).collect(),
        });
        self.is_processing.push(false);
        Ok(self.layers.len() - 1)
    }
}
