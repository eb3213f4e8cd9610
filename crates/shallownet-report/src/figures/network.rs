//! A small network as a diagram, and its weights as tables.

use shallownet::engine::Layer;
use shallownet::operations::Operation;
use shallownet::{Model, Neurons};

use super::centres::Centres;
use crate::Figure;
use crate::draw::palette::{BLUE, GREY, INK, RED, WHITE};
use crate::draw::{HALF, Pen, Picture, Point, Svg, Type, WHOLE, figure_number};
use crate::page::Block;

const MOST_UNITS: usize = 20;
const MOST_LAYERS: usize = 4;
/// With more links than this between two layers, their weights would overlap.
const MOST_LABELS: usize = 8;

/// The diagram of the model's first network and the tables of its only one, as far as they fit.
pub fn blocks(model: &Model) -> Vec<Block> {
    if let Some(centres) = Centres::of(model) {
        return Vec::from_iter(centres.table(model));
    }
    let (shape, Some(network)) = (model.shape(), model.computations().next()) else {
        return Vec::new();
    };
    // Raw weights would make an input in small units look strong, so the scaled ones are drawn.
    let scaled: Vec<_> = network
        .operations
        .iter()
        .filter_map(|operation| match operation {
            Operation::Affine(layer) => Some(layer.weights.clone()),
            _ => None,
        })
        .collect();
    let is_narrow = shape.len() <= MOST_LAYERS
        && scaled.iter().all(|units| units.len().min(units[0].len()) <= MOST_UNITS);
    let Some(layers) = network.layers().filter(|_| is_narrow) else { return Vec::new() };
    let mut names = vec![model.encoder().feature_names()];
    let mut hidden = 0;
    for layer in &layers[..layers.len() - 1] {
        names.push((1..=layer.bias.len()).map(|unit| format!("h{}", hidden + unit)).collect());
        hidden += layer.bias.len();
    }
    names.push(model.target().output_names());

    let is_small = names.iter().all(|layer| layer.len() <= MOST_UNITS);
    let mut blocks =
        Vec::from_iter(is_small.then(|| Block::Figure(diagram(model, &layers, &scaled, &names))));
    if model.network_count() == 1
        && (is_small || layers.len() == 1 || model.output_activation().is_step())
    {
        let activations = shape.iter().map(|layer| layer.activation.name());
        for (index, (layer, activation)) in layers.iter().zip(activations).enumerate() {
            let title = format!("Weights of layer {} ({activation})", index + 1);
            blocks.push(table(title, layer, &names[index], &names[index + 1]));
        }
    }
    blocks
}

/// The longer of its sides runs down the page.
fn table(title: String, layer: &Neurons, inputs: &[String], units: &[String]) -> Block {
    let inputs = [inputs, &["bias".to_owned()]].concat();
    let by_unit = units.len() >= inputs.len() - 1;
    let (down, across) = if by_unit { (units, &inputs[..]) } else { (&inputs[..], units) };
    let row = |(row, name): (usize, &String)| {
        let weight = |column: usize| {
            let (unit, input) = if by_unit { (row, column) } else { (column, row) };
            figure_number(*layer.weights[unit].get(input).unwrap_or(&layer.bias[unit]), 6)
        };
        std::iter::once(name.clone()).chain((0..across.len()).map(weight)).collect()
    };
    let header = std::iter::once(if by_unit { "unit" } else { "from" })
        .chain(across.iter().map(String::as_str));
    Block::grid(title, header, 1, down.iter().enumerate().map(row))
}

fn diagram(
    model: &Model,
    layers: &[Neurons],
    scaled: &[Vec<Vec<f64>>],
    names: &[Vec<String>],
) -> Figure {
    let tallest = names.iter().map(Vec::len).max().unwrap_or(1);
    let labelled = names.windows(2).all(|pair| pair[0].len() * pair[1].len() <= MOST_LABELS);
    let (pitch, radius) = if labelled {
        ((330.0 / tallest as f64).clamp(48.0, 110.0), 19.0)
    } else {
        ((340.0 / tallest as f64).clamp(34.0, 60.0), 15.5)
    };
    // Names take the least room in which they wrap whole, and the units move apart for them.
    let most_lines = |names: &[String]| if names.len() == 1 { 5 } else { 3 };
    let lines = |names: &[String], room: f64| {
        names.iter().map(|own| Type::LABEL.wrap(own, room, 9).len()).max().unwrap_or(1)
    };
    let ends = [&names[0], &names[layers.len()]];
    let rooms = ends.map(|own| {
        let words = Vec::from_iter(own.iter().flat_map(|own| own.split_inclusive([' ', '_', '-'])));
        let least = Type::LABEL.widest(&words, 160.0);
        let holds = |&room: &f64| room >= least && lines(own, room) <= most_lines(own);
        Type::LABEL.widest(own, [100.0, 130.0, 160.0].into_iter().find(holds).unwrap_or(220.0))
    });
    let deepest = (0..2).map(|at| lines(ends[at], rooms[at]).min(most_lines(ends[at])));
    let depths = deepest.zip(ends).map(|(lines, own)| {
        (6.0 + Type::LABEL.leading() * lines as f64)
            / if own.len() == 1 { tallest as f64 } else { 1.0 }
    });
    let pitch = depths.fold(pitch, f64::max);
    let margins = [rooms[0] + 24.0, rooms[1] + radius + 18.0].map(|margin| margin.max(46.0));
    let crowded = labelled && names.windows(2).any(|pair| pair[0].len() * pair[1].len() > 4);
    let least_stride = if crowded {
        140.0
    } else if labelled {
        110.0
    } else {
        75.0
    };
    let needed = margins[0] + margins[1] + least_stride * layers.len() as f64;
    let width =
        if needed <= HALF { HALF } else { (needed + 40.0 * layers.len() as f64).min(WHOLE) };
    let (height, stride) =
        (pitch * tallest as f64 + 36.0, (width - margins[0] - margins[1]) / layers.len() as f64);
    let place = |layer: usize, unit: usize| -> Point {
        let from_middle = unit as f64 - (names[layer].len() - 1) as f64 / 2.0;
        [margins[0] + stride * layer as f64, 16.0 + height / 2.0 + pitch * from_middle]
    };

    let (mut svg, mut words) = (Svg::default(), Svg::default());
    for (layer, (Layer { units, activation }, scaled)) in
        model.shape().into_iter().zip(scaled).enumerate()
    {
        let inputs = names[layer].len();
        let greatest =
            scaled.iter().flatten().fold(f64::MIN_POSITIVE, |most, own| own.abs().max(most));
        for (unit, input) in (0..units).flat_map(|unit| (0..inputs).map(move |input| (unit, input)))
        {
            let (weight, strength) =
                (layers[layer].weights[unit][input], scaled[unit][input].abs() / greatest);
            if weight == 0.0 {
                continue;
            }
            let (from, to) = (place(layer, input), place(layer + 1, unit));
            let pen = Pen::new(if weight > 0.0 { BLUE } else { RED }, 0.8 + 2.4 * strength)
                .faded(0.4 + 0.55 * strength);
            svg.line([from, to], if weight > 0.0 { pen } else { pen.dashed("6 6") });
            if labelled {
                // Labels stand towards the taller layer, where the links are furthest apart.
                let along = if units > inputs {
                    0.7
                } else if units == 1 {
                    0.42
                } else {
                    0.27
                };
                let at = [0, 1].map(|axis| from[axis] + along * (to[axis] - from[axis]));
                let label = figure_number(weight, 3);
                let half = Type::SMALL.width(&label) / 2.0 + 3.0;
                words.rectangle([[at[0] - half, at[1] - 8.0], [at[0] + half, at[1] + 8.0]], WHITE);
                words.text(at, &label, Type::SMALL);
            }
        }
        words.text([place(layer + 1, 0)[0], 14.0], activation.name(), Type::NOTE);
        for (unit, name) in names[layer + 1].iter().enumerate() {
            let [x, y] = place(layer + 1, unit);
            words.disc([x, y], radius, WHITE, Pen::new(INK, 1.5));
            let is_output = layer + 1 == layers.len();
            if is_output {
                let name = Type::LABEL.wrap(name, rooms[1], most_lines(&names[layer + 1]));
                words.lines([x + radius + 7.0, y], &name, Type::LABEL.start());
            }
            words.text([x, y], if is_output { "Σ" } else { name }, Type::SMALL);
            if labelled {
                let bias = format!("b = {}", figure_number(layers[layer].bias[unit], 3));
                words.text([x, y + radius + 11.0], &bias, Type { colour: INK, ..Type::NOTE });
            }
        }
    }
    words.text([place(0, 0)[0], 14.0], "inputs", Type::NOTE);
    for (input, name) in names[0].iter().enumerate() {
        let [x, y] = place(0, input);
        words.disc([x, y], 5.0, GREY, Pen::new(WHITE, 1.0));
        let name = Type::LABEL.wrap(name, rooms[0], most_lines(&names[0]));
        words.lines([x - 12.0, y], &name, Type::LABEL.end());
    }
    svg.add(&words);
    let mut caption =
        "Solid blue links are positive and dashed orange ones negative; thicker is stronger, once \
                       the inputs are scaled."
            .to_owned();
    if labelled {
        caption += " The numbers are in the columns' own units.";
    }
    if model.network_count() > 1 {
        caption += &format!(
            " This is the first of the {} networks whose outputs are averaged.",
            model.network_count()
        );
    }
    Figure::new("network", "Units and links", caption, Picture::plain(width, height + 14.0, svg))
}
