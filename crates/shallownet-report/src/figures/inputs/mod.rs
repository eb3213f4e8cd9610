//! Which inputs matter, and what each one does.

mod doubt;

pub use doubt::band_remark;

use shallownet::{Domain, Error, Measure, Model, Task, Unseen};

use super::probe::outputs;
use super::{Probe, sample};
use crate::Figure;
use crate::draw::palette::{self, BLUE, GREY, MOST_LINES};
use crate::draw::{Axis, Chart, HALF, Key, Pen, Svg, THIRD, Type, extent, figure_number};
use crate::figure::{MOST_RESPONSES, nth_name};
use doubt::{Doubt, limits};

const MOST_BARS: usize = 15;
const MOST_CATEGORIES: usize = 8;
const STEPS: usize = 40;
/// The most rows times weights behind one point of a response.
const MOST_WORK: usize = 20_000_000;

pub fn importance(unseen: &Unseen) -> Option<Figure> {
    let bars: Vec<_> = unseen.importance.iter().take(MOST_BARS).rev().collect();
    if bars.len() < 2 {
        return None;
    }
    let (classes, measure) = (unseen.measure == Measure::Accuracy, unseen.measure.worsening());
    let [low, high] = extent(bars.iter().map(|bar| bar.1).chain([0.0, 1e-3 * unseen.guess]));
    // The longest bar leaves room for its number.
    let ends = [low, high + 0.45 * (high - low)];
    let x = Axis::new(format!("{measure} (unseen rows)"), ends, 0.0);
    let y = Axis::places("", bars.iter().map(|bar| bar.0.clone()).collect());
    let lines = |bar: &&(String, f64)| Type::SMALL.wrap(&bar.0, Chart::widest_label(HALF), 3).len();
    let pitch = 10.0 + Type::SMALL.leading() * bars.iter().map(lines).max()? as f64;
    let size = [HALF, (pitch * bars.len() as f64).max(90.0)];
    let (chart, mut svg) =
        (Chart::new(size, if classes { x.percent() } else { x }, y, &[]), Svg::default());
    for (place, &&(_, loss)) in (0..).map(f64::from).zip(&bars) {
        svg.rectangle([chart.at([0.0, place + 0.32]), chart.at([loss, place - 0.32])], BLUE);
        let label = if classes {
            figure_number((1000.0 * loss).round() / 10.0, 3) + "%"
        } else {
            figure_number(loss, 3)
        };
        let [x, y] = chart.at([loss.max(0.0), place]);
        svg.text([x + 5.0, y], &label, Type::NOTE.start());
    }
    let mut caption =
        "What is lost when one column is shuffled. Inputs that say the same thing can stand in \
                       for one another, and then each looks small."
            .to_owned();
    if unseen.importance.len() > MOST_BARS {
        caption += &format!(" These are the first {MOST_BARS} of {}.", unseen.importance.len());
    }
    Some(Figure::new("importance", "What each input is worth", caption, chart.picture(svg)))
}

/// One input's values, and the mean outputs at each.
struct Response {
    input: usize,
    /// The input's values in the rows, in order.
    present: Vec<f64>,
    cells: Vec<f64>,
    means: Vec<Vec<f64>>,
    /// About each of those, or about none.
    bands: Vec<Vec<[f64; 2]>>,
}

/// Friedman's partial dependence on the inputs that matter most, or else on the first few.
pub fn responses(probe: &Probe, unseen: Option<&Unseen>) -> Result<Vec<Figure>, Error> {
    let (model, inputs) = (probe.model, probe.inputs());
    if model.is_dynamic() || probe.has_axes(1) || probe.has_axes(2) {
        return Ok(Vec::new());
    }
    let ranked = unseen.iter().flat_map(|unseen| &unseen.importance).take(MOST_RESPONSES);
    let mut chosen: Vec<usize> =
        ranked.filter_map(|own| inputs.iter().position(|input| input.name == own.0)).collect();
    if chosen.is_empty() {
        chosen.extend((0..inputs.len()).take(MOST_RESPONSES));
    }
    let doubt = Doubt::of(probe, unseen);
    let models = doubt.iter().flat_map(|own| own.models).chain([model]);
    let work: usize = models.map(|own| own.parameters() + 20 * own.encoder().width()).sum();
    let most = (MOST_WORK / work).clamp(10, 200);
    let rows = sample(probe.examples.rows.iter().copied(), most);
    let responses = chosen.into_iter().map(|input| Response::of(probe, doubt, input, &rows));
    let mut responses = responses.collect::<Result<Vec<_>, _>>()?;
    responses.retain(|own| !own.cells.is_empty());

    let names = model.target().output_names();
    let series =
        if model.target().task() == Task::Classify { names.len().min(MOST_LINES) } else { 1 };
    let means = responses.iter().flat_map(|own| &own.means).flat_map(|own| &own[..series]);
    let bands = responses.iter().flat_map(|own| &own.bands).flat_map(|own| &own[..series]);
    let heights = means.chain(bands.flatten()).copied();
    let what = if model.gives_probabilities() { "probability" } else { "share of rows" };
    let gives_scores = !model.gives_probabilities() && !model.output_activation().is_step();
    let y = match model.target().task() {
        Task::Classify if gives_scores => Axis::new("score", heights, 0.06),
        Task::Regress => Axis::new(&names[0], heights, 0.1),
        Task::Classify => Axis::new(what, heights.chain([0.0]), 0.06).percent(),
    };
    let labels = &names[..if model.target().task() == Task::Classify { series } else { 0 }];
    Ok(responses
        .iter()
        .enumerate()
        .map(|(rank, own)| own.figure(probe, rank, y.clone(), labels))
        .collect())
}

impl Response {
    fn of(
        probe: &Probe,
        doubt: Option<Doubt>,
        input: usize,
        rows: &[usize],
    ) -> Result<Self, Error> {
        let mut present =
            sample(probe.examples.rows.iter().filter_map(|&row| probe.cell(input, row)), 5000);
        present.sort_unstable_by(f64::total_cmp);
        let mut levels: Vec<&[f64]> = present.chunk_by(|a, b| a == b).collect();
        let is_category = matches!(probe.inputs()[input].values, Domain::Category { .. });
        let cells: Vec<f64> = if is_category || levels.len() <= MOST_CATEGORIES {
            levels.sort_by_key(|own| std::cmp::Reverse(own.len()));
            levels.truncate(MOST_CATEGORIES);
            levels.sort_by(|a, b| a[0].total_cmp(&b[0]));
            levels.iter().map(|own| own[0]).collect()
        } else {
            // The last hundredth at each end would stretch the axis over very few rows.
            let (tail, last) = (present.len() / 100, present.len() - 1);
            let trimmed = if present[tail] < present[last - tail] {
                &present[tail..=last - tail]
            } else {
                &present
            };
            let [low, high] = extent(trimmed.iter().copied());
            (0..=STEPS).map(|step| low + (high - low) * step as f64 / STEPS as f64).collect()
        };
        let (columns, width) = (&probe.examples.cells, probe.model.target().width());
        let mut table: Vec<f64> =
            rows.iter().flat_map(|&row| columns.iter().map(move |own| own[row])).collect();
        let (mut means, mut bands) = (Vec::new(), Vec::new());
        for &cell in &cells {
            table.chunks_mut(columns.len()).for_each(|row| row[input] = cell);
            let mean_of = |model: &Model| -> Result<Vec<f64>, Error> {
                let outputs = outputs(model, &table)?;
                let sum = |at: usize| outputs[at..].iter().step_by(width).sum::<f64>();
                Ok((0..width).map(|at| sum(at) / rows.len() as f64).collect())
            };
            let own = mean_of(probe.model)?;
            if let Some(doubt) = doubt {
                let folds = doubt.models.iter().map(mean_of).collect::<Result<Vec<_>, _>>()?;
                let band = |at: usize| {
                    let [least, most] = limits(probe.model, at);
                    let band =
                        doubt.band(own[at], &Vec::from_iter(folds.iter().map(|fold| fold[at])));
                    band.map(|end| end.clamp(least, most))
                };
                bands.push((0..width).map(band).collect());
            }
            means.push(own);
        }
        Ok(Self { input, present, cells, means, bands })
    }

    /// `labels` name the outputs to draw; with none, the first is drawn.
    fn figure(&self, probe: &Probe, rank: usize, y: Axis, labels: &[String]) -> Figure {
        let input = &probe.inputs()[self.input];
        let categories = if let Domain::Category { categories } = &input.values {
            Some(categories)
        } else {
            None
        };
        let x = match categories {
            Some(all) => Axis::places(
                &input.name,
                self.cells.iter().map(|&own| all[own as usize].clone()).collect(),
            ),
            None => probe.axis(self.input, self.cells.iter().copied(), 0.04),
        };
        let marker =
            |series: usize| (palette::mark(series), Pen::new(palette::colour(series), 1.8));
        let key = |(series, label): (usize, &String)| match categories {
            Some(_) => Key::Mark(marker(series).0, marker(series).1, label.clone()),
            None => Key::Line(palette::pen(series), label.clone()),
        };
        let keys: Vec<Key> = labels.iter().enumerate().map(key).collect();
        let (chart, mut svg) = (Chart::new([THIRD, 190.0], x, y, &keys), Svg::default());
        let place = |at: usize| if categories.is_some() { at as f64 } else { self.cells[at] };
        let count = labels.len().max(1);
        for series in 0..count {
            // The marks of a category stand side by side, so that their bars can be told apart.
            let aside = if categories.is_some() {
                7.0 * (series as f64 - (count - 1) as f64 / 2.0)
            } else {
                0.0
            };
            let point = |at: usize, height: f64| {
                let [x, y] = chart.at([place(at), height]);
                [x + aside, y]
            };
            let ends = self
                .bands
                .iter()
                .enumerate()
                .map(|(at, own)| own[series].map(|end| point(at, end)));
            if categories.is_some() {
                svg.segments(ends, Pen::new(palette::colour(series), 2.2).faded(0.5));
            } else {
                let ring = ends.clone().map(|own| own[0]).chain(ends.rev().map(|own| own[1]));
                svg.fill(&[ring.collect()], palette::colour(series), 0.18);
            }
            let points = (0..self.cells.len()).map(|at| point(at, self.means[at][series]));
            if categories.is_none() {
                svg.line(points.clone(), palette::pen(series));
            }
            if self.cells.len() <= MOST_CATEGORIES {
                svg.marks(points, marker(series).0, 4.0, marker(series).1);
            }
        }
        let rug = self
            .present
            .iter()
            .step_by(self.present.len().div_ceil(100))
            .filter(|_| categories.is_none());
        let tuft = |&cell: &f64| {
            let [x, y] = chart.upright(cell)[1];
            [[x, y], [x, y - 5.0]]
        };
        svg.segments(rug.map(tuft), Pen::new(GREY, 1.0).faded(0.6));
        let title = format!("Response to {}", input.name);
        Figure::new(nth_name("response", rank), title, "", chart.picture(svg))
    }
}
