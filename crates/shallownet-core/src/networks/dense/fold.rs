//! Folding what is done to the inputs into the first layer's weights.

use super::{Layout, Network};
use crate::kernels::{add_multiple, dot};
use crate::{Error, Rows};

impl Network {
    /// The same network, with an affine map of its inputs taken into the first layer.
    ///
    /// The map gives `origin` plus each new input times its row of `effects`. This network sees its
    /// results at each of `delays` in turn. The new one sees its inputs at every delay from 0 to the
    /// longest, and no link to them is held at zero.
    pub fn folded(&self, effects: Rows, origin: &[f64], delays: &[usize]) -> Result<Self, Error> {
        let (Some(first), None) = (self.layout.spans().next(), &self.layout.embedding) else {
            return Err(Error::Unsuited {
                trainer: "folding",
                need: "a network with no embedding",
            });
        };
        Error::check_size("effects of an input", origin.len(), effects.width())?;
        Error::check_size("inputs", first.inputs, delays.len().saturating_mul(origin.len()))?;
        let steps = delays.iter().max().map_or(0, |longest| longest.saturating_add(1));
        let layout = Layout { inputs: steps.saturating_mul(effects.len()), ..self.layout.clone() };
        layout.check()?;
        let mut matrix = vec![0.0; effects.len() * origin.len()];
        effects.convert_all(&mut matrix, origin.len());
        let mut weights = vec![0.0; first.units * (layout.inputs + 1)];
        for (folded, (own, bias)) in weights.chunks_mut(layout.inputs + 1).zip(self.neurons(&first))
        {
            folded[layout.inputs] = bias;
            for (tap, delay) in own.chunks(origin.len()).zip(delays) {
                let sums: Vec<f64> = matrix.chunks(origin.len()).map(|row| dot(tap, row)).collect();
                add_multiple(&mut folded[delay * effects.len()..], 1.0, &sums);
                folded[layout.inputs] += dot(tap, origin);
            }
        }
        weights.extend(&self.weights[first.weights.end..]);
        let later = self.held.iter().filter_map(|index| index.checked_sub(first.weights.end));
        let held = later.map(|index| index + first.units * (layout.inputs + 1)).collect();
        Ok(Self { held, ..Self::new(layout, weights)? })
    }
}
