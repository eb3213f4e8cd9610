//! A NARX network's loop, made to take a measurement where there is one, and else its own output.

use shallownet_core::graph::Source;

use super::processing::{Line, Port};
use super::wiring::{Wiring, spans};
use super::{Error, Value};

/// The links by which a network sees its only output's past.
#[derive(Debug, Clone)]
pub(super) struct Loop {
    /// The output's layer.
    layer: usize,
    /// The last input if the loop is open, and else that layer.
    source: Source,
    /// The input that takes the measurements.
    measured: Port,
}

impl Loop {
    /// `fields` are those of the output. A loop that has no delay, or that is processed otherwise
    /// than by scaling, is left as it is.
    pub(super) fn find(
        fields: &Value,
        layer: usize,
        wiring: &Wiring,
        (inputs, output): (&[Port], &Port),
    ) -> Option<Self> {
        let measured = output
            .measured()
            .filter(|_| fields.number("feedbackDelay").is_ok_and(|own| own == 0.0))?;
        let source = match fields.text("feedbackMode").ok()? {
            "open" if fields.count("feedbackInput").ok()? == inputs.len() => {
                let (span, last) = (spans(inputs).pop()?, inputs.last()?);
                let is_alike = last.size() == output.size() && span.len() == last.size();
                is_alike.then_some(Source::Inputs(span))?
            }
            "closed" => Source::Layer(layer),
            _ => return None,
        };
        let links = wiring.layers.iter().flat_map(|layer| &layer.links);
        let delays = links.filter(|link| link.source == source).flat_map(|link| &link.delays);
        (*delays.min()? > 0).then_some(Self { layer, source, measured })
    }

    /// The columns that a model takes beyond the network's own inputs.
    pub(super) fn added_inputs(&self) -> usize {
        if matches!(self.source, Source::Layer(_)) { self.measured.size() } else { 0 }
    }

    /// Makes the measurements the last input, and gives the longest delay.
    pub(super) fn close_on_gaps(
        self,
        wiring: &mut Wiring,
        inputs: &mut Vec<Port>,
    ) -> Result<usize, Error> {
        let (size, is_open) = (self.measured.size(), self.added_inputs() == 0);
        inputs.truncate(inputs.len() - usize::from(is_open));
        let first = spans(inputs).last().map_or(0, |span| span.end);
        let (given, added) = (Source::Inputs(first..first + 2 * size), wiring.layers.len());
        inputs.push(self.measured);
        let [guesses, seen] = [added, added + 1];
        let longest = wiring.links().flat_map(|link| &link.delays).max().copied().unwrap_or(0);
        wiring
            .links()
            .filter(|link| link.source == self.source)
            .for_each(|link| link.source = Source::Layer(seen));

        // A row's features are its value and its mark, and the layer's outputs follow them all.
        let pairs = |of: usize, constant: f64| -> Vec<Line> {
            let line =
                |row| Line { terms: vec![(2 * row + of, 1.0), (2 * size + row, 1.0)], constant };
            (0..size).map(line).collect()
        };
        wiring.add(&pairs(1, 1.0), vec![given.clone(), Source::Layer(self.layer)], 3 * size)?;
        wiring.layers[guesses].multiplies = true;
        wiring.add(&pairs(0, 0.0), vec![given, Source::Layer(guesses)], 3 * size)?;
        wiring.is_processing[seen] = is_open;
        Ok(longest)
    }
}
