//! Certified values from NIST's Statistical Reference Datasets.

use std::f64::consts::TAU;

use shallownet_core::*;

use crate::dataset;

fn lines(name: &str) -> Vec<Vec<String>> {
    let folder = std::env::var("SHALLOWNET_DATA").expect("SHALLOWNET_DATA must name a folder");
    let text = std::fs::read_to_string(format!("{folder}/nist/{name}.csv")).expect(name);
    text.lines().skip(1).map(|line| line.split(',').map(str::to_owned).collect()).collect()
}

/// The inputs, row after row, and the targets.
fn observations(name: &str) -> (Vec<f64>, Vec<f64>) {
    let (mut inputs, mut targets) = (Vec::new(), Vec::new());
    for line in lines(name) {
        inputs.extend(line.iter().map(|cell| cell.parse::<f64>().unwrap()));
        targets.extend(inputs.pop());
    }
    (inputs, targets)
}

/// The parameters in order, then the residual sum of squares.
fn certified(name: &str) -> Vec<f64> {
    let rows = lines("certified").into_iter().filter(|line| line[0] == name);
    rows.map(|line| line[2].parse().unwrap()).collect()
}

fn digits(found: f64, exact: f64) -> f64 {
    -((found - exact) / exact).abs().log10()
}

/// The fewest right digits in any coefficient of a polynomial in `xs`, with the constant first.
fn least_squares_digits(xs: &[f64], degree: i32, targets: &[f64], exact: &[f64]) -> f64 {
    let inputs: Vec<f64> =
        xs.iter().flat_map(|x| (1..=degree).map(|power| x.powi(power))).collect();
    let width = inputs.len() / targets.len();
    let network =
        Network::initial(Layout::new(width, [(1, Activation::Linear)]), Init::Zeros, Seed(0));
    let mut trainer = Trainer::new(network.unwrap(), Algorithm::LeastSquares(()).into()).unwrap();
    trainer.run(dataset(&inputs, width, targets), Stopping::after(1)).unwrap();
    let mut found = trainer.network().weights().to_vec();
    found.rotate_right(1);
    found.iter().zip(exact).map(|(&found, &exact)| digits(found, exact)).fold(15.0, f64::min)
}

/// Wampler1 and Wampler2 are quintics at 0, 1, … 20 with no noise, so their coefficients are exact.
#[test]
fn least_squares_recovers_wamplers_polynomials() {
    let xs: Vec<f64> = (0..=20).map(f64::from).collect();
    for (name, ratio) in [("wampler1", 1.0_f64), ("wampler2", 10.0)] {
        // Whole numbers until the last division, so that each target is rounded only once.
        let scale = ratio.powi(5);
        let whole = |x: f64| (0..=5).map(|n| x.powi(n) * ratio.powi(5 - n)).sum::<f64>();
        let targets: Vec<f64> = xs.iter().map(|&x| whole(x) / scale).collect();
        let exact: Vec<f64> = (0..=5).map(|n| 1.0 / ratio.powi(n)).collect();
        let worst = least_squares_digits(&xs, 5, &targets, &exact);
        println!("{name}: {worst:.1} digits");
        assert!(worst >= 8.0, "{name} has {worst} digits");
    }
}

/// Many rows go by the normal equations, unless the columns are too near dependence for that.
#[test]
fn least_squares_is_as_exact_on_many_rows() {
    let xs: Vec<f64> = (0..21 * 30).map(|row| f64::from(row % 21)).collect();
    for (degree, offset, least) in [(2, 0.0, 12.0), (5, 0.0, 8.0), (2, 1000.0, 5.0)] {
        let xs: Vec<f64> = xs.iter().map(|x| x + offset).collect();
        // Each pair of rows misses by as much either way, so the best fit is still exact.
        let miss = |row: usize| if (row / 21).is_multiple_of(2) { 0.5 } else { -0.5 };
        let target =
            |(row, x): (usize, &f64)| (0..=degree).map(|n| x.powi(n)).sum::<f64>() + miss(row);
        let targets: Vec<f64> = xs.iter().enumerate().map(target).collect();
        let worst = least_squares_digits(&xs, degree, &targets, &[1.0; 6]);
        assert!(worst >= least, "degree {degree} from {offset} has {worst} digits");
    }
}

#[test]
#[ignore = "needs the public tables"]
fn least_squares_keeps_its_digits_on_public_data() {
    for (name, degree, least) in
        [("longley", 1, 11.), ("norris", 1, 11.), ("pontius", 2, 11.), ("filip", 10, 6.5)]
    {
        let (xs, targets) = observations(name);
        let worst = least_squares_digits(&xs, degree, &targets, &certified(name));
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
#[ignore = "needs the public tables"]
fn levenberg_marquardt_reaches_the_certified_sums_of_squares_on_public_data() {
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
        let (xs, ys) = observations(name);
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
