//! A layer graph whose rows do not depend on one another, such as a cascade or a network that delays
//! only its inputs, as a dense network with skips. It then trains in blocks of rows.

use super::{DenseLoss, Examples};
use crate::graph::{LayerGraph, SequenceSet, Tap, Tape};
use crate::kernels::Isa;
use crate::pass::Plan;
use crate::{Context, Layout, Loss};

/// Fewer rows than this would be mostly padding.
const FEWEST_ROWS: usize = 16;

/// The loss of `rows`, if the graph is of that kind. `tape` holds their inputs.
pub(super) fn in_blocks<'a>(
    graph: &LayerGraph,
    (set, tape, rows): (SequenceSet, &Tape, &[u32]),
    loss: Loss,
    context: Context<'a>,
) -> Option<DenseLoss<'a, f64>> {
    let (inputs, sources) = (&graph.layout.nodes[0].taps, sources(graph)?);
    let layers = graph.layers().iter().map(|layer| (layer.units, layer.activation));
    let layout = Layout::new(graph.layout.nodes[0].fan_in, layers);
    if rows.len() < FEWEST_ROWS || layout.inputs == 0 {
        return None;
    }
    let (rows, outputs) = (rows.iter().map(|&row| row as usize), graph.outputs());
    let fed = rows.clone().flat_map(|row| inputs.iter().flat_map(move |tap| tape.tapped(row, tap)));
    let [targets, mut weights] = [set.targets, set.weights].map(|all| {
        Vec::from_iter(rows.clone().flat_map(|row| &all[row * outputs..][..outputs]).copied())
    });
    if weights.iter().all(|&weight| weight == 1.0) {
        weights.clear();
    }
    let examples = Examples::Gathered(rows.len(), [fed.copied().collect(), targets, weights]);
    let plan = Plan::skipping::<f64>(&layout, &sources, Isa::best());
    Some(DenseLoss::new(plan, loss, examples, context))
}

/// What feeds each layer, as [`Plan::skipping`] takes it. Those that read inputs must read the same.
fn sources(graph: &LayerGraph) -> Option<Vec<Vec<Option<usize>>>> {
    let (nodes, last) = (&graph.layout.nodes, graph.layers().len() - 1);
    let inputs = &nodes[0].taps[..];
    let mut all: Vec<Vec<Option<usize>>> = Vec::new();
    for (index, (node, layer)) in nodes.iter().zip(graph.layers()).enumerate() {
        let of_layers = node.taps.strip_prefix(inputs).unwrap_or(&node.taps);
        let mut own = vec![None; usize::from(of_layers.len() < node.taps.len())];
        for &Tap { layer, delay, .. } in of_layers {
            let is_new = layer.is_some_and(|feed| feed < index) && !own.contains(&layer);
            own.push((is_new && delay == 0).then_some(layer)?);
        }
        let is_plain = layer.biased && layer.is_output == (index == last) && !own.is_empty();
        all.push(is_plain.then_some(own)?);
    }
    let is_read = |layer| all.iter().any(|own| own.contains(&Some(layer)));
    (inputs.iter().all(|tap| tap.layer.is_none()) && (0..last).all(is_read)).then_some(all)
}
