//! Passes against a plain forward pass, and their derivatives against finite differences.

use faer::Mat;

use super::{GradientScale, Pass, Plan, Silence};
use crate::Activation::*;
use crate::data::Picks;
use crate::kernels::Isa;
use crate::objectives::{DenseLoss, Examples, PenalisedLoss};
use crate::*;

const ROWS: usize = 155;

struct Case {
    network: Network,
    loss: Loss,
    inputs: Vec<f64>,
    values: Vec<f64>,
    classes: Option<Vec<u32>>,
    row_weights: Vec<f64>,
}

impl Case {
    fn new(layout: Layout, loss: Loss, by_class: bool) -> Self {
        let mut random = Seed(3).random();
        let (inputs, outputs) = (layout.inputs, layout.outputs());
        let classes: Vec<u32> = (0..ROWS).map(|_| random.below(outputs) as u32).collect();
        let mut values: Vec<f64> = (0..ROWS * outputs).map(|_| random.unit()).collect();
        if layout.output_activation() == Softmax {
            for row in values.chunks_mut(outputs) {
                let total: f64 = row.iter().sum();
                row.iter_mut().for_each(|value| *value /= total);
            }
        }
        Self {
            network: Network::initial(layout, Init::Uniform(0.6), Seed(4)).unwrap(),
            loss,
            inputs: (0..ROWS * inputs).map(|_| random.within(1.5)).collect(),
            values,
            classes: by_class.then_some(classes),
            row_weights: (0..ROWS).map(|_| 2.0 * random.unit()).collect(),
        }
    }

    fn data(&self) -> Dataset<'_> {
        let layout = self.network.layout();
        let values = Targets::Values(Rows::new(&self.values, layout.outputs()).unwrap());
        Dataset {
            inputs: Rows::new(&self.inputs, layout.inputs).unwrap(),
            targets: self.classes.as_deref().map_or(values, Targets::Classes),
            row_weights: Some(&self.row_weights),
        }
    }

    fn objective<T: kernels::Real>(&self, isa: Isa) -> PenalisedLoss<'_> {
        let layout = self.network.layout();
        let (plan, rows) = (super::Plan::new::<T>(layout, isa), Examples::Borrowed(self.data()));
        let loss = DenseLoss::<T>::new(plan, self.loss, rows, Context::default());
        PenalisedLoss {
            unpenalised: Box::new(loss),
            decay: 0.01,
            decaying: layout.links().collect(),
            held: crate::train::Held::new(&self.network.held, self.network.weights()),
            threads: crate::Threads::ONE,
            gradient_norm: None,
        }
    }

    fn outputs(&self, weights: &[f64]) -> Vec<f64> {
        let layout = self.network.layout();
        self.inputs
            .chunks(layout.inputs)
            .flat_map(|row| plain_forward(layout, weights, row))
            .collect()
    }
}

fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for hidden in [Linear, Logistic, Tanh, Relu, Silu, Triangle, Elliott, Softmax, GaussianSoftmax]
    {
        let layout = Layout::new(3, [(5, hidden), (2, Linear)]);
        cases.push(Case::new(layout, Loss::SquaredError, false));
    }
    for (output, units) in [(Softmax, 3), (Logistic, 2), (Logistic, 1)] {
        for loss in [Loss::SquaredError, Loss::CrossEntropy] {
            let layout = Layout::new(2, [(9, Tanh), (3, Silu), (units, output)]);
            cases.extend([false, true].map(|by_class| Case::new(layout.clone(), loss, by_class)));
        }
    }
    cases.push(Case::new(Layout::new(17, [(1, Linear)]), Loss::SquaredError, false));
    for (inputs, units) in [(14, 3), (2, 15), (1, 40)] {
        cases.push(Case::new(
            Layout::new(inputs, [(units, Tanh), (1, Linear)]),
            Loss::SquaredError,
            false,
        ));
    }
    // Several slabs of inputs, in the first layer and in a later one.
    cases.push(Case::new(Layout::new(131, [(1, Tanh), (1, Linear)]), Loss::SquaredError, false));
    let layout = Layout::new(1, [(130, Relu), (1, Logistic)]);
    cases.push(Case::new(layout, Loss::CrossEntropy, false));
    for (waves, form) in [(3, Waveform::Cosine), (19, Waveform::Ramp)] {
        let embedding = Some(Embedding { inputs: vec![0, 2], waves, form });
        let layout = Layout { embedding, ..Layout::new(3, [(7, Silu), (3, Softmax)]) };
        cases.push(Case::new(layout, Loss::CrossEntropy, true));
    }
    cases
}

fn plain_forward(layout: &Layout, weights: &[f64], row: &[f64]) -> Vec<f64> {
    let mut values = row.to_vec();
    if let Some(embedding) = &layout.embedding {
        values.iter_mut().zip(weights).for_each(|(value, gain)| *value *= gain);
        for (&input, waves) in
            embedding.inputs.iter().zip(weights[row.len()..].chunks(5 * embedding.waves))
        {
            let height = |wave: &[f64]| match (embedding.form, wave[0] * row[input] + wave[1]) {
                (Waveform::Cosine, turns) => (std::f64::consts::TAU * turns).cos(),
                (Waveform::Ramp, along) => along.clamp(0.0, 1.0),
            };
            let channel =
                |c: usize| waves.chunks(5).map(|wave| wave[2 + c] * height(wave)).sum::<f64>();
            values.extend((0..3).map(|c| weights[input] * channel(c)));
        }
    }
    for span in layout.spans() {
        values.push(1.0);
        let net = |neuron: &[f64]| neuron.iter().zip(&values).map(|(w, x)| w * x).sum::<f64>();
        let nets: Vec<f64> = weights[span.weights].chunks(span.inputs + 1).map(net).collect();
        let output = |&n: &f64| match span.activation {
            Logistic => 1.0 / (1.0 + (-n).exp()),
            Tanh => n.tanh(),
            Relu => n.max(0.0),
            Silu => n / (1.0 + (-n).exp()),
            Softmax => n.exp() / nets.iter().map(|n| n.exp()).sum::<f64>(),
            Triangle => (1.0 - n.abs()).max(0.0),
            Elliott => n / (1.0 + n.abs()),
            GaussianSoftmax => (-n * n).exp() / nets.iter().map(|n| (-n * n).exp()).sum::<f64>(),
            _ => n,
        };
        values = nets.iter().map(output).collect();
    }
    values
}

/// The central difference of `function` by each weight.
fn differences(weights: &[f64], mut function: impl FnMut(&[f64]) -> Vec<f64>) -> Vec<Vec<f64>> {
    const STEP: f64 = 1e-6;
    let by_weight = |index: usize| {
        let [above, below] = [STEP, -STEP].map(|step| {
            let mut moved = weights.to_vec();
            moved[index] += step;
            function(&moved)
        });
        above.iter().zip(below).map(|(above, below)| (above - below) / (2.0 * STEP)).collect()
    };
    (0..weights.len()).map(by_weight).collect()
}

/// Training leaves a ramp where it is.
fn but_for_knots(layout: &Layout, mut slopes: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    if let Some(Embedding { form: Waveform::Ramp, .. }) = layout.embedding {
        let ramps = slopes[layout.inputs..layout.embedding_weights()].chunks_mut(5);
        ramps.for_each(|ramp| ramp[..2].fill(vec![0.0]));
    }
    slopes
}

#[test]
fn outputs_match_a_plain_pass_and_ignore_the_neighbouring_rows() {
    for (case, isa) in
        cases().iter().flat_map(|case| Isa::all().into_iter().map(move |isa| (case, isa)))
    {
        let expected = case.outputs(case.network.weights());
        for (precision, tolerance) in [(Precision::Double, 1e-13), (Precision::Single, 1e-5)] {
            let mut network = case.network.clone();
            network.set_precision(precision);
            let (evaluator, inputs) = (Evaluator::on(&network, isa), case.data().inputs);
            let (mut together, mut alone) = (expected.clone(), expected.clone());
            evaluator.predict(inputs, &mut together).unwrap();
            for (row, outputs) in alone.chunks_mut(network.layout().outputs()).enumerate() {
                evaluator.predict(inputs.slice(row..row + 1), outputs).unwrap();
            }
            assert_eq!(together, alone);
            assert!(
                together.iter().zip(&expected).all(|(a, b)| (a - b).abs() < tolerance),
                "{isa:?}"
            );
        }
    }
}

#[test]
fn losses_and_gradients_match_their_definitions() {
    for case in cases() {
        let (layout, data, weights) = (case.network.layout(), case.data(), case.network.weights());
        let definition = |weights: &[f64]| {
            let term = |(at, &output): (usize, &f64)| {
                let (row, unit) = (at / layout.outputs(), at % layout.outputs());
                let target = data.targets.get(row, unit);
                case.row_weights[row]
                    * match (case.loss, layout.output_activation()) {
                        (Loss::SquaredError, _) => {
                            (target - output).powi(2) / layout.outputs() as f64
                        }
                        (_, Softmax) => -target * output.ln(),
                        _ => -target * output.ln() - (1.0 - target) * (1.0 - output).ln(),
                    }
            };
            let total: f64 = case.outputs(weights).iter().enumerate().map(term).sum();
            let penalty: f64 = layout.links().map(|link| 0.01 * weights[link].powi(2)).sum();
            vec![total / data.total_weight() + penalty]
        };
        let expected = but_for_knots(layout, differences(weights, definition));
        for isa in Isa::all() {
            let objectives: [(&mut dyn Objective, f64); 2] =
                [(&mut case.objective::<f64>(isa), 1e-7), (&mut case.objective::<f32>(isa), 2e-5)];
            for (objective, tolerance) in objectives {
                let mut gradient = vec![0.0; weights.len()];
                let loss = objective.loss_and_gradient(weights, &mut gradient).unwrap();
                assert!((loss - definition(weights)[0]).abs() < tolerance, "{isa:?} {layout:?}");
                for (found, expected) in gradient.iter().zip(&expected) {
                    assert!((found - expected[0]).abs() < tolerance, "{isa:?} {layout:?}");
                }
            }
        }
    }
}

#[test]
fn curvature_matches_the_jacobian_of_the_outputs() {
    for case in cases().iter().filter(|case| case.network.layout().embedding.is_none()) {
        let (layout, weights) = (case.network.layout(), case.network.weights());
        let (outputs, slopes) = (case.outputs(weights), differences(weights, |w| case.outputs(w)));
        // For cross-entropy, the Gauss–Newton matrix is Fisher's information.
        let precision = |at: usize| {
            case.row_weights[at / layout.outputs()]
                / match (case.loss, layout.output_activation()) {
                    (Loss::SquaredError, _) => 1.0,
                    (_, Softmax) => outputs[at],
                    _ => outputs[at] * (1.0 - outputs[at]),
                }
        };
        for (isa, arithmetic) in Isa::all()
            .into_iter()
            .flat_map(|isa| [(isa, Precision::Double), (isa, Precision::Single)])
        {
            let mut objective = case.objective::<f64>(isa);
            let (mut curvature, mut gradient) =
                (Mat::zeros(weights.len(), weights.len()), weights.to_vec());
            objective.normal_equations(weights, arithmetic, &mut curvature, &mut gradient).unwrap();
            for (i, j) in (0..weights.len()).flat_map(|i| (0..=i).map(move |j| (i, j))) {
                let mut expected: f64 = (0..outputs.len())
                    .map(|at| precision(at) * slopes[i][at] * slopes[j][at])
                    .sum();
                if i == j && layout.links().any(|link| link == i) {
                    expected += 0.01 * objective.terms();
                }
                let tolerance = if arithmetic == Precision::Single { 1e-3 } else { 1e-5 };
                assert!((curvature[(i, j)] - expected).abs() < tolerance, "{isa:?} {layout:?}");
            }
        }
    }
}

#[test]
fn a_net_input_that_is_zero_on_paper_fires() {
    let network = Network::new(Layout::new(2, [(1, HardLimit)]), vec![-0.1, -0.2, 0.3]).unwrap();
    assert_eq!(
        network.predict(Rows::new(&[1.0, 1.0, 1.0, 1.000001], 2).unwrap()).unwrap(),
        [1.0, 0.0]
    );
}

#[test]
fn a_batch_owes_nothing_to_what_the_one_before_left_in_the_buffers() {
    let mut random = Seed(5).random();
    let draws: Vec<f32> = (0..8000).map(|_| random.unit() as f32).collect();
    let order: Vec<u32> = (0..48).map(|at| at * 37 % ROWS as u32).collect();
    for (case, isa) in
        cases().iter().flat_map(|case| Isa::all().into_iter().map(move |isa| (case, isa)))
    {
        let (plan, data) = (Plan::new::<f32>(case.network.layout(), isa), case.data());
        let mut weights = plan.buffer::<f32>();
        plan.pack(case.network.weights(), &mut weights);
        let poison = vec![f64::NAN; case.inputs.len()];
        let poison = Rows::new(&poison, data.inputs.width()).unwrap();
        for silence in [None, Some(Silence { draws: &draws, share: 0.3 })] {
            let learn = |pass: &mut Pass<f32>, from: Rows, count: usize| {
                let (rows, mut gradient) = (&order[..count], plan.buffer());
                pass.respond_to(&plan, &weights, Picks { from, rows }, silence);
                let (rows, scale) = (
                    rows.iter().map(|&row| row as usize),
                    GradientScale { factor: 1.0, smoothing: 0.1 },
                );
                let loss = pass.compare(&plan, (case.loss, &data), rows, scale);
                pass.backward(&plan, &weights);
                pass.gradient(&plan, &weights, &mut gradient, false);
                (loss, gradient.to_vec())
            };
            for count in [1, 7, 17, 32, 47] {
                let (mut used, mut fresh) =
                    (Pass::for_training(&plan, order.len()), Pass::for_training(&plan, count));
                learn(&mut used, poison, order.len());
                let expected = learn(&mut fresh, data.inputs, count);
                assert_eq!(learn(&mut used, data.inputs, count), expected, "{isa:?} {count}");
            }
        }
    }
}

#[test]
fn the_gradient_under_dropout_matches_finite_differences() {
    let mut random = Seed(5).random();
    let draws: Vec<f64> = (0..8000).map(|_| random.unit()).collect();
    let (rows, scale) = (Vec::from_iter(0..21), GradientScale { factor: 1.0, smoothing: 0.0 });
    for case in cases() {
        let (layout, data) = (case.network.layout(), case.data());
        let adam = Algorithm::Adam(AdamOptions { dropout: 0.3, ..Default::default() });
        let is_refused = Trainer::new(case.network.clone(), adam.into()).is_err();
        assert_eq!(is_refused, layout.layers[0].activation.is_softmax());
        if is_refused {
            continue;
        }
        let plan = Plan::new::<f64>(layout, Isa::Emulated512);
        let (mut pass, mut packed) = (Pass::for_training(&plan, rows.len()), plan.buffer::<f64>());
        let mut loss_and_gradient = |weights: &[f64]| {
            plan.pack(weights, &mut packed);
            let silence = Some(Silence { draws: &draws, share: 0.3 });
            pass.respond_to(&plan, &packed, Picks { from: data.inputs, rows: &rows }, silence);
            let loss = pass.compare(&plan, (case.loss, &data), 0..rows.len(), scale);
            let (mut gradient, mut flat) = (plan.buffer(), weights.to_vec());
            pass.backward(&plan, &packed);
            pass.gradient(&plan, &packed, &mut gradient, false);
            plan.unpack(&gradient, &mut flat);
            (loss, flat)
        };
        let (_, gradient) = loss_and_gradient(case.network.weights());
        let expected = differences(case.network.weights(), |w| vec![loss_and_gradient(w).0]);
        for (found, expected) in gradient.iter().zip(but_for_knots(layout, expected)) {
            assert!((found - expected[0]).abs() < 1e-5, "{found} {expected:?} {layout:?}");
        }
    }
}
