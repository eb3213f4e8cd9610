//! Each kernel against its scalar twin, on every instruction set and at awkward sizes.

use std::f64::consts::TAU;

use super::*;
use crate::{Activation, Seed};

const SIZES: [usize; 9] = [1, 2, 3, 5, 8, 13, 17, 31, 50];

fn random<T: Real>(len: usize, bound: f64, stream: usize) -> Vec<T> {
    let mut random = Seed(7).child(stream).random();
    (0..len).map(|_| T::of(random.within(bound))).collect()
}

#[track_caller]
fn assert_close<T: Real>(found: T, expected: f64, scale: f64, context: impl std::fmt::Debug) {
    let epsilon = if T::SINGLE { f32::EPSILON.into() } else { f64::EPSILON };
    let error = (found.into() - expected).abs();
    assert!(error <= 4.0 * epsilon * scale, "{found:?} is not {expected}: {context:?}");
}

macro_rules! in_both_precisions {
    ($($name:ident),*) => {
        mod everywhere {
            $(#[test]
            fn $name() {
                for isa in super::Isa::all() {
                    super::$name::<f32>(isa);
                    super::$name::<f64>(isa);
                }
            })*
        }
    };
}

in_both_precisions!(
    products,
    activations,
    softmax,
    distances,
    dropout_and_multiply,
    waves,
    run_sums,
    screening,
    unpadded_rows,
    transposes
);

fn products<T: Real>(isa: Isa) {
    let small = SIZES.map(|rows| SIZES.map(|units| (rows, 1 + (rows * units) % 11, units)));
    let wide = [(1, 5, 200), (3, 40, 150), (7, 3, 100), (20, 50, 140)];
    for &(rows, depth, units) in small.as_flattened().iter().chain(&wide) {
        let width = isa.padded::<T>(units);
        let (stride, cells) = (width + 3, rows * width);
        let (values, right) = (random::<T>(rows * depth, 1.0, 0), random(depth * stride, 1.0, 1));
        let (biases, before) = (random::<T>(rows, 1.0, 2), random::<T>(cells + 16, 1.0, 3));
        let (plain, turned) = (Operand::by_rows(&values, depth), Operand::by_rows(&values, rows));
        let factors = random::<T>(cells, 1.0, 4);
        let cases = [
            (plain, Start::Column(&biases), Finish::Rectify),
            (plain, Start::Zero, Finish::Times(&factors)),
            (plain, Start::Zero, Finish::Gate(&factors)),
            (turned.transposed(), Start::Result, Finish::Keep),
        ];
        for (left, start, finish) in cases {
            let mut found = before.clone();
            let (right, result, meanwhile) = (&right[..], &mut found[..], None);
            isa.run(Product {
                left,
                right,
                stride,
                result,
                start,
                finish,
                rows,
                depth,
                width,
                meanwhile,
            });
            assert_eq!(found[cells..], before[cells..], "wrote outside the matrix");
            for (at, &found) in found[..cells].iter().enumerate() {
                let (i, j) = (at / width, at % width);
                let term = |k: usize| {
                    values[i * left.row_step + k * left.column_step].into()
                        * right[k * stride + j].into()
                };
                let first = match start {
                    Start::Zero => 0.0,
                    Start::Column(biases) => biases[i].into(),
                    Start::Result => before[at].into(),
                };
                let sum = first + (0..depth).map(term).sum::<f64>();
                let expected = match finish {
                    Finish::Keep => sum,
                    Finish::Rectify => sum.max(0.0),
                    Finish::Times(factors) => sum * factors[at].into(),
                    Finish::Gate(gates) => sum * f64::from(gates[at].into() > 0.0),
                };
                assert_close(found, expected, depth as f64, (isa, rows, units));
            }
        }
    }
}

fn activations<T: Real>(isa: Isa) {
    let logistic = |x: f64| 1.0 / (1.0 + (-x).exp());
    let twin = |activation, x: f64| match activation {
        Activation::Linear => (x, 1.0),
        Activation::Relu => (x.max(0.0), f64::from(x > 0.0)),
        Activation::HardLimit => (f64::from(x >= 0.0), 0.0),
        Activation::Sign => (if x >= 0.0 { 1.0 } else { -1.0 }, 0.0),
        Activation::Logistic => (logistic(x), logistic(x) * logistic(-x)),
        Activation::Saturating => (x.clamp(0.0, 1.0), f64::from(x > 0.0 && x < 1.0)),
        Activation::SymmetricSaturating => (x.clamp(-1.0, 1.0), f64::from(x.abs() < 1.0)),
        Activation::Gaussian => ((-x * x).exp(), -2.0 * x * (-x * x).exp()),
        Activation::Triangle => {
            ((1.0 - x.abs()).max(0.0), -(x + 0.0).signum() * f64::from(x.abs() < 1.0))
        }
        Activation::Elliott => (x / (1.0 + x.abs()), (1.0 + x.abs()).powi(-2)),
        Activation::Tanh => (x.tanh(), x.cosh().powi(-2)),
        _ => (x * logistic(x), logistic(x) * (1.0 + x * logistic(-x))),
    };
    let mut nets: Vec<T> =
        [1e-6, 1.0, 30.0].iter().flat_map(|&bound| random(400, bound, 0)).collect();
    nets[..6].copy_from_slice(&[0.0, -0.0, 90.0, -90.0, 1e4, -1e4].map(T::of));
    use Activation::*;
    for activation in [
        Linear,
        Relu,
        HardLimit,
        Sign,
        Logistic,
        Tanh,
        Silu,
        Saturating,
        SymmetricSaturating,
        Gaussian,
        Triangle,
        Elliott,
    ] {
        let (mut values, mut slopes, mut alone) = (nets.clone(), nets.clone(), nets.clone());
        isa.run(Activate { activation, values: &mut values, slopes: Some(&mut slopes) });
        isa.run(Activate { activation, values: &mut alone, slopes: None });
        assert_eq!(values, alone);
        for (i, &net) in nets.iter().enumerate() {
            let net: f64 = net.into();
            let (output, slope) = twin(activation, net);
            let scale = if net < -30.0 || matches!(activation, Gaussian | Triangle) {
                net.abs().max(1.0)
            } else {
                output.abs()
            };
            assert_close(values[i], output, scale, (isa, activation, net));
            assert_close(slopes[i], slope, net.abs().max(1.0), (isa, activation, net));
        }
    }
}

#[test]
fn a_gaussian_keeps_its_tail_in_double_precision() {
    let nets = [17.0, 18.0, -22.0, 26.5, 27.0, 27.25, 28.0, f64::INFINITY];
    for isa in Isa::all() {
        let mut values = nets;
        isa.run(Activate { activation: Activation::Gaussian, values: &mut values, slopes: None });
        for (value, net) in values.into_iter().zip(nets) {
            let expected = (-net * net).exp();
            assert_close(value, expected, expected, (isa, net));
        }
    }
}

fn distances<T: Real>(isa: Isa) {
    for (width, vectors) in SIZES.into_iter().flat_map(|width| [(width, 1), (width, 3), (width, 8)])
    {
        let run = vectors * isa.padded::<T>(1);
        let (neurons, inputs) = (random::<T>(3 * (width + 1), 2.0, 0), random(width * run, 2.0, 1));
        let mut distances = vec![T::of(0.0); 3 * run];
        isa.run(Distances { neurons: &neurons, inputs: &inputs, distances: &mut distances, run });
        for (at, found) in distances.into_iter().enumerate() {
            let point: Vec<f64> =
                neurons[at / run * (width + 1)..].iter().map(|&w| w.into()).collect();
            let row: Vec<f64> = inputs[at % run..].iter().step_by(run).map(|&x| x.into()).collect();
            let expected = distance(&point, &row);
            assert_close(found, expected, if T::SINGLE { expected } else { 0.0 }, (isa, width));
        }
    }
}

fn softmax<T: Real>(isa: Isa) {
    for (units, bound) in SIZES.into_iter().flat_map(|units| [(units, 2.0), (units, 2000.0)]) {
        let run = 3 * isa.padded::<T>(1);
        let nets = random::<T>(units * run, bound, units);
        let mut values = nets.clone();
        isa.run(Softmax { values: &mut values, run });
        for row in 0..run {
            let own: Vec<T> = nets[row..].iter().step_by(run).copied().collect();
            let mut alone = own.clone();
            alone.resize(isa.padded::<T>(units), T::of(1e6));
            isa.run(RowSoftmax { values: &mut alone, units });
            for unit in 0..units {
                let odds = own.iter().map(|&net| (net.into() - own[unit].into()).exp());
                assert_close(alone[unit], 1.0 / odds.sum::<f64>(), 1.0, (isa, units));
                assert_eq!(values[unit * run + row], alone[unit]);
            }
        }
    }
}

fn run_sums<T: Real>(isa: Isa) {
    for (count, accumulate) in SIZES.into_iter().flat_map(|count| [(count, false), (count, true)]) {
        let (runs, mut sums) = (random::<T>(count * 48, 1.0, 0), vec![T::of(1.0); count]);
        isa.run(RunSums { runs: &runs, run: 48, sums: &mut sums, accumulate });
        for (&found, run) in sums.iter().zip(runs.chunks(48)) {
            let expected = run.iter().fold(f64::from(accumulate), |sum, &own| sum + own.into());
            assert_close(found, expected, 48.0, isa);
        }
    }
}

fn screening<T: Real>(isa: Isa) {
    for width in [16, 17, 31, 50] {
        let (mut inputs, mut neuron) = (random::<T>(40 * width, 1.0, 0), random(width + 1, 1.0, 1));
        // The 30th row lies on the plane but for rounding.
        neuron[width] = 0.0;
        inputs[29 * width..][..width].fill(T::of(0.0));
        inputs[29 * width..][..2].copy_from_slice(&[neuron[1], -neuron[0]].map(T::of));
        let fires = |row: &[T]| f64::from(dot(&neuron, row) >= 0.0);
        let (right, order) =
            (Vec::from_iter(inputs.chunks(width).map(fires)), Vec::from_iter(0..40));
        let screen = |targets: &[f64], most| {
            let (slack, links) =
                (crate::networks::TIE * size(&neuron), &mut vec![T::of(0.0); width + 16]);
            let (inputs, order, neuron) = (&inputs[..], &order[..], &neuron[..]);
            let signs = Vec::from_iter(targets.iter().map(|own| 2.0 * own - 1.0));
            let [right, with_signs] = [(targets, 0.0), (&signs, -1.0)].map(|(targets, at_rest)| {
                isa.run(Screen {
                    inputs,
                    magnitude: 1.0,
                    targets,
                    at_rest,
                    order,
                    most,
                    neuron,
                    slack,
                    links,
                })
            });
            assert_eq!(right, with_signs);
            right
        };
        assert_eq!((screen(&right, 40), screen(&right, 25)), (29, 25));
        for wrong in 0..29 {
            let mut targets = right.clone();
            targets[wrong] = if wrong % 3 == 0 { 0.7 } else { 1.0 - right[wrong] };
            assert_eq!(screen(&targets, 40), wrong);
        }
    }
}

fn dropout_and_multiply<T: Real>(isa: Isa) {
    let (before, draws) = (random::<T>(48, 1.0, 0), random::<T>(48, 1.0, 1));
    let (mut values, mut slopes, mut products) = (before.clone(), before.clone(), before.clone());
    isa.run(Dropout { values: &mut values, slopes: &mut slopes, draws: &draws, share: 0.5 });
    isa.run(Multiply { values: &mut products, factors: &draws });
    let mut twice = before.repeat(2);
    let (runs, pairs) = (&[&before[..], &draws].concat(), &[[0, 1], [1, 0]]);
    isa.run(Times { runs, pairs, products: &mut twice, len: 48, stride: 48 });
    assert_eq!(twice, products.repeat(2));
    let total = products.iter().map(|&product| product.into()).sum();
    assert_close(isa.run(PaddedDot(&before, &draws)), total, 48.0, isa);
    for i in 0..before.len() {
        let kept = before[i] * T::of(if draws[i].into() < 0.5 { 0.0 } else { 2.0 });
        assert_eq!((values[i], slopes[i], products[i]), (kept, kept, before[i] * draws[i]));
    }
}

fn waves<T: Real>(isa: Isa) {
    let (stride, gain) = (48, T::of(0.7));
    let (input, waves) = (random::<T>(stride, 3.0, 0), random::<T>(15, 1.0, 1));
    let (deltas, mut channels) = (random::<T>(3 * stride, 1.0, 2), vec![T::of(0.0); 3 * stride]);
    let mut gradient = vec![T::of(0.0); waves.len()];
    isa.run(PeriodicEmbedding {
        input: &input,
        gain,
        form: crate::Waveform::Cosine,
        waves: &waves,
        channels: &mut channels,
        stride,
    });
    let (input, waves, deltas) = (&input, &waves, &deltas);
    let gain_gradient = isa.run(PeriodicEmbeddingGradient {
        input,
        gain,
        form: crate::Waveform::Cosine,
        waves,
        deltas,
        stride,
        gradient: &mut gradient,
    });

    let (gain, mut expected_gain, mut expected) = (gain.into(), 0.0, [0.0; 15]);
    for (at, &found) in channels.iter().enumerate() {
        let (channel, x, delta) = (at / stride, input[at % stride].into(), deltas[at].into());
        let mut sum = 0.0;
        for (wave, expected) in waves.chunks(5).zip(expected.chunks_mut(5)) {
            let (sine, cosine) = (TAU * (wave[0].into() * x + wave[1].into())).sin_cos();
            let amplitude = wave[2 + channel].into();
            sum += amplitude * cosine;
            expected[0] -= delta * gain * amplitude * sine * TAU * x;
            expected[1] -= delta * gain * amplitude * sine * TAU;
            expected[2 + channel] += delta * gain * cosine;
        }
        expected_gain += delta * sum;
        assert_close(found, gain * sum, 10.0, isa);
    }
    assert_close(gain_gradient, expected_gain, 100.0, isa);
    for (&found, expected) in gradient.iter().zip(expected) {
        assert_close(found, expected, 1000.0, isa);
    }
}

fn unpadded_rows<T: Real>(isa: Isa) {
    for len in SIZES {
        let (weights, row) = (random::<f64>(len, 1.0, 0), random::<T>(len, 1.0, 1));
        let expected = weights.iter().zip(&row).map(|(w, &x)| w * x.into()).sum();
        assert_close(isa.widened(|| dot(&weights, &row)), expected, len as f64, isa);
        assert_close(size(&weights), weights.iter().map(|w| w.abs()).sum(), len as f64, isa);

        let mut moved = weights.clone();
        add_scaled(&mut moved, &row, 0.3);
        assert!((0..len).all(|i| moved[i] == weights[i] + 0.3 * row[i].into()));

        let mut to = vec![9.0; len + 1];
        copy(&row, &mut to);
        assert!((0..len).all(|i| to[i] == row[i].into()) && to[len] == 9.0);
    }
}

fn transposes<T: Real>(isa: Isa) {
    fn check<T: Real, U: Real>(isa: Isa, rows: usize, columns: usize) {
        let (from_stride, to_stride, untouched) = (columns + 2, rows + 1, U::of(9.0));
        let from = random::<T>(rows * from_stride, 1.0, 2);
        let mut to = vec![untouched; columns * to_stride];
        isa.transpose((&from, from_stride), (&mut to, to_stride), rows, columns);
        for (at, &found) in to.iter().enumerate() {
            let (row, column) = (at % to_stride, at / to_stride);
            let expected =
                from.get(row * from_stride + column).map_or(untouched, |&x| U::of(x.into()));
            assert_eq!(found, expected, "{isa:?} {rows} {columns}");
        }
    }
    for (rows, columns) in SIZES.into_iter().flat_map(|rows| SIZES.map(|columns| (rows, columns))) {
        check::<T, f32>(isa, rows, columns);
        check::<T, f64>(isa, rows, columns);
    }
}

#[test]
fn adam_update() {
    let step =
        AdamStep { rate: 0.01, beta1: 0.9, beta2: 0.99, epsilon: 1e-8, penalty: 0.1, kept: 0.999 };
    let [weights, gradient, means, roots] =
        [0, 1, 2, 3].map(|stream| random::<f32>(48, 1.0, stream));
    let squares: Vec<f32> = roots.iter().map(|root| root * root).collect();
    for isa in Isa::all() {
        let (mut w, mut m, mut v) = (weights.clone(), means.clone(), squares.clone());
        isa.run(AdamUpdate {
            step,
            weights: &mut w,
            gradient: &gradient,
            sums: &mut m,
            squares: &mut v,
        });
        for i in 0..weights.len() {
            let slope = f64::from(gradient[i] + 0.1 * weights[i]);
            let mean = 0.9 * f64::from(means[i]) + slope;
            let square = 0.99 * f64::from(squares[i]) + slope * slope;
            assert_close(m[i], mean, 1.0, isa);
            assert_close(v[i], square, 1.0, isa);
            let weight = 0.999 * f64::from(weights[i]) - 0.01 * mean / (square.sqrt() + 1e-8);
            assert_close(w[i], weight, 1.0, isa);
        }
    }
}

#[test]
fn flush_spares_all_but_tiny_numbers() {
    for isa in Isa::all() {
        let mut values = [1e-14, -1e-14, 1e-16, -1e-30].repeat(4);
        isa.run(Flush(&mut values));
        assert_eq!(values, [1e-14, -1e-14, 0.0, 0.0].repeat(4));
    }
}

#[test]
fn shrinking_stops_at_zero() {
    for isa in Isa::all() {
        let mut values = [1.0, -0.75, 0.25, -0.125].repeat(4);
        isa.run(Shrink(&mut values, 0.25));
        assert_eq!(values, [0.75, -0.5, 0.0, 0.0].repeat(4));
    }
}

#[test]
fn momentum_update() {
    let [weights, gradient, steps] = [0, 1, 2].map(|stream| random::<f32>(48, 1.0, stream));
    for (isa, nesterov) in Isa::all().into_iter().flat_map(|isa| [(isa, false), (isa, true)]) {
        let (mut w, mut s, gradient) = (weights.clone(), steps.clone(), &gradient);
        let (rate, momentum, penalty) = (0.1, 0.9, 0.2);
        isa.run(MomentumUpdate {
            rate,
            momentum,
            nesterov,
            penalty,
            weights: &mut w,
            gradient,
            steps: &mut s,
        });
        for i in 0..weights.len() {
            let push = -0.1 * f64::from(gradient[i] + 0.2 * weights[i]);
            let step = 0.9 * f64::from(steps[i]) + push;
            assert_close(s[i], step, 1.0, isa);
            assert_close(
                w[i],
                f64::from(weights[i]) + if nesterov { 0.9 * step + push } else { step },
                2.0,
                isa,
            );
        }
    }
}
