//! Certified values from NIST's Statistical Reference Datasets, where the shared data is present.

use std::f64::consts::TAU;

use shallownet_core::*;

use crate::dataset;

fn lines(name: &str) -> Option<Vec<Vec<String>>> {
    let path = format!("{}/../../../shared/data/nist/{name}.csv", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).ok()?;
    Some(text.lines().skip(1).map(|line| line.split(',').map(str::to_owned).collect()).collect())
}

/// The inputs, row after row, and the targets.
fn observations(name: &str) -> Option<(Vec<f64>, Vec<f64>)> {
    let (mut inputs, mut targets) = (Vec::new(), Vec::new());
    for line in lines(name)? {
        inputs.extend(line.iter().map(|cell| cell.parse::<f64>().unwrap()));
        targets.extend(inputs.pop());
    }
    Some((inputs, targets))
}

/// The parameters in order, then the residual sum of squares.
fn certified(name: &str) -> Vec<f64> {
    let rows = lines("certified").unwrap().into_iter().filter(|line| line[0] == name);
    rows.map(|line| line[2].parse().unwrap()).collect()
}

fn digits(found: f64, exact: f64) -> f64 {
    -((found - exact) / exact).abs().log10()
}

#[test]
fn least_squares_keeps_its_digits() {
    for (name, degree, least) in [
        ("longley", 1, 11.),
        ("norris", 1, 11.),
        ("pontius", 2, 11.),
        ("wampler1", 5, 8.),
        ("filip", 10, 6.5),
    ] {
        let Some((xs, targets)) = observations(name) else { return };
        let inputs: Vec<f64> =
            xs.iter().flat_map(|x| (1..=degree).map(|power| x.powi(power))).collect();
        let width = inputs.len() / targets.len();
        let network =
            Network::initial(Layout::new(width, [(1, Activation::Linear)]), Init::Zeros, Seed(0));
        let mut trainer =
            Trainer::new(network.unwrap(), Algorithm::LeastSquares(()).into()).unwrap();
        trainer.run(dataset(&inputs, width, &targets), Stopping::after(1)).unwrap();
        let mut found = trainer.network().weights().to_vec();
        found.rotate_right(1);
        let worst = found
            .iter()
            .zip(certified(name))
            .map(|(&found, exact)| digits(found, exact))
            .fold(15.0, f64::min);
        println!("{name}: {worst:.1} digits");
        assert!(worst >= least, "{name} has {worst} digits");
    }
}

type Curve = fn(&[f64], f64) -> f64;

struct CurveFit {
    curve: Curve,
    xs: Vec<f64>,
    ys: Vec<f64>,
}

impl CurveFit {
    fn residuals(&self, b: &[f64]) -> Vec<f64> {
        self.xs.iter().zip(&self.ys).map(|(&x, y)| (self.curve)(b, x) - y).collect()
    }

    fn slopes(&self, b: &[f64], index: usize) -> Vec<f64> {
        let step = 1e-6 * b[index].abs();
        let [above, below] = [step, -step].map(|step| {
            let mut moved = b.to_vec();
            moved[index] += step;
            self.residuals(&moved)
        });
        above.iter().zip(below).map(|(above, below)| (above - below) / (2.0 * step)).collect()
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

impl Objective for CurveFit {
    fn loss(&mut self, b: &[f64]) -> Result<f64, Interrupted> {
        Ok(dot(&self.residuals(b), &self.residuals(b)) / self.terms())
    }

    fn loss_and_gradient(&mut self, b: &[f64], gradient: &mut [f64]) -> Result<f64, Interrupted> {
        for (index, slope) in gradient.iter_mut().enumerate() {
            *slope = 2.0 * dot(&self.slopes(b, index), &self.residuals(b)) / self.terms();
        }
        self.loss(b)
    }
}

impl GaussNewton for CurveFit {
    fn normal_equations(
        &mut self,
        b: &[f64],
        _: Precision,
        curvature: &mut Mat<f64>,
        gradient: &mut [f64],
    ) -> Result<f64, Interrupted> {
        let columns: Vec<_> = (0..b.len()).map(|index| self.slopes(b, index)).collect();
        *curvature = Mat::from_fn(b.len(), b.len(), |i, j| dot(&columns[i], &columns[j]));
        self.loss_and_gradient(b, gradient)
    }

    fn terms(&self) -> f64 {
        self.xs.len() as f64
    }
}

#[test]
fn levenberg_marquardt_reaches_the_certified_sums_of_squares() {
    let rational: Curve = |b, x| {
        (b[0] + x * (b[1] + x * (b[2] + x * b[3]))) / (1.0 + x * (b[4] + x * (b[5] + x * b[6])))
    };
    let cycles: Curve = |b, x| {
        let cycle = |period: f64, cosine: f64, sine: f64| {
            cosine * (TAU * x / period).cos() + sine * (TAU * x / period).sin()
        };
        b[0] + cycle(12.0, b[1], b[2]) + cycle(b[3], b[4], b[5]) + cycle(b[6], b[7], b[8])
    };
    let peaks: Curve = |b, x| {
        let peak = |b: &[f64]| b[0] * (-((x - b[1]) / b[2]).powi(2)).exp();
        b[0] * (-b[1] * x).exp() + peak(&b[2..]) + peak(&b[5..])
    };
    // Rough starting points, of the kind that NIST gives.
    let problems: [(&str, Curve, &[f64]); 4] = [
        ("hahn1", rational, &[1., -0.1, 0.005, -1e-6, -0.005, 1e-4, -1e-7]),
        ("thurber", rational, &[1000., 1000., 400., 40., 0.7, 0.3, 0.03]),
        ("enso", cycles, &[11., 3., 0.5, 40., -0.7, -1.3, 25., -0.3, 1.4]),
        ("gauss3", peaks, &[94.9, 0.009, 90.1, 113., 20., 73.8, 140., 20.]),
    ];
    for (name, curve, start) in problems {
        let Some((xs, ys)) = observations(name) else { return };
        let (mut fit, mut b) = (CurveFit { curve, xs, ys }, start.to_vec());
        let mut method =
            LevenbergMarquardt::new(LmOptions { max_damping: 1e30, ..Default::default() }).unwrap();
        assert!(
            (0..1000).any(|_| method.step(&mut fit, &mut b).unwrap().is_some()),
            "{name} never stopped"
        );
        let found = digits(fit.loss(&b).unwrap() * fit.terms(), *certified(name).last().unwrap());
        println!("{name}: {found:.1} digits");
        assert!(found >= 6.0, "{name} has {found} digits");
    }
}
