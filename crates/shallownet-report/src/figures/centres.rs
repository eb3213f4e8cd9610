//! The points that radial units and prototypes stand at.

use std::iter::zip;

use shallownet::operations::Operation::{Activate, Affine, Distance, Scale};
use shallownet::operations::fold;
use shallownet::{Activation, Model};

use crate::draw::figure_number;
use crate::page::Block;

/// With more features than this, a table of points would not fit the page.
const MOST_FEATURES: usize = 16;

pub struct Centres {
    /// Each unit's features, in the columns' own units.
    pub points: Vec<Vec<f64>>,
    /// For each output, the weight that it gives each unit.
    weights: Vec<Vec<f64>>,
    /// Whether the nearest unit alone decides.
    competes: bool,
}

impl Centres {
    /// Those of a model that is one radial network, or one set of prototypes.
    pub fn of(model: &Model) -> Option<Self> {
        let is_radial =
            matches!(model.shape()[0].activation, Activation::Gaussian | Activation::Compete);
        let network =
            (is_radial && model.network_count() == 1).then(|| model.computations().next())??;
        let [Scale(scaling), Distance(points), rest @ ..] = &fold(network.operations)[..] else {
            return None;
        };
        let unscaled = |point: &Vec<f64>| {
            zip(point, zip(&scaling.spread, &scaling.centre))
                .map(|(z, (spread, centre))| z * spread + centre)
                .collect()
        };
        let weights = rest
            .iter()
            .find_map(|own| if let Affine(last) = own { Some(&last.weights) } else { None })?;
        let competes = !rest.contains(&Activate(Activation::Gaussian));
        (!scaling.soft_clip).then(|| Self {
            points: points.iter().map(unscaled).collect(),
            weights: weights.clone(),
            competes,
        })
    }

    pub fn noun(&self) -> &'static str {
        if self.competes { "prototype" } else { "centre" }
    }

    /// Each unit's point, with its class or with the weights that the outputs give it.
    pub fn table(&self, model: &Model) -> Option<Block> {
        let classes = model.target().classes().filter(|_| self.competes);
        let weight_of = |name| format!("weight for {name}");
        let outputs: Vec<_> = model.target().output_names().into_iter().map(weight_of).collect();
        let header = [
            vec![self.noun().to_owned()],
            classes.map_or(outputs, |_| vec!["class".into()]),
            model.encoder().feature_names(),
        ]
        .concat();
        let row = |(unit, point): (usize, &Vec<f64>)| {
            let weights: Vec<f64> = self.weights.iter().map(|own| own[unit]).collect();
            let numbers = |all: &[f64]| all.iter().map(|&own| figure_number(own, 4)).collect();
            let said = classes
                .map_or_else(|| numbers(&weights), |all| vec![all[model.choose(&weights)].clone()]);
            [vec![(unit + 1).to_string()], said, numbers(point)].concat()
        };
        let title = format!("Each {}, in the columns' own units", self.noun());
        let worded = 1 + usize::from(classes.is_some());
        (self.points[0].len() <= MOST_FEATURES)
            .then(|| Block::grid(title, header, worded, self.points.iter().enumerate().map(row)))
    }
}
