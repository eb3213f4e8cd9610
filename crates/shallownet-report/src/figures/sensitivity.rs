//! Sobol indices, and the strongest interaction as a map.

use shallownet::wording::percent;
use shallownet::{Error, Interaction, Sensitivity};

use super::plane::map::Bands;
use super::points::{MOST_POINTS, radius};
use super::{Probe, sample};
use crate::Figure;
use crate::draw::palette::{BLUE, INK, WHITE, blues};
use crate::draw::{Axis, Chart, HALF, Key, Mesh, Pen, Svg, Type};
use crate::page::Block;

const MOST_BARS: usize = 15;
/// Past these, the figures would take longer than the rest of the report.
const MOST_INPUTS: usize = 100;
const MOST_WEIGHTS: usize = 400_000;

pub fn blocks(probe: &Probe) -> Result<Vec<Block>, Error> {
    let model = probe.model;
    if !model.has_summary()
        || model.output_activation().is_step()
        || !(2..=MOST_INPUTS).contains(&probe.inputs().len())
        || model.parameters() > MOST_WEIGHTS
    {
        return Ok(Vec::new());
    }
    let found = model.sensitivity(None)?;
    if found.sobol.iter().all(|own| own.total == 0.0) {
        return Ok(Vec::new());
    }
    let mut blocks = vec![Block::Figure(indices(&found))];
    // A model of two inputs has its own map.
    if let Some(pair) = found.interaction.as_ref().filter(|_| probe.inputs().len() > 2) {
        blocks.extend(interaction(probe, &found.of, pair)?.map(Block::Figure));
    }
    Ok(blocks)
}

fn indices(found: &Sensitivity) -> Figure {
    let mut bars = Vec::from_iter(&found.sobol);
    bars.sort_by(|a, b| b.total.total_cmp(&a.total));
    bars.truncate(MOST_BARS);
    // The longest bar leaves room for its number.
    let x = Axis::new(
        format!("share of the variance of {}", found.of),
        [0.0, 1.3 * bars[0].total],
        0.0,
    );
    bars.reverse();
    let y = Axis::places("", bars.iter().map(|own| own.input.clone()).collect());
    let lines =
        bars.iter().map(|own| Type::SMALL.wrap(&own.input, Chart::widest_label(HALF), 3).len());
    let pitch = 10.0 + Type::SMALL.leading() * lines.max().unwrap_or(1) as f64;
    let keys = [
        Key::Patch(BLUE.into(), 1.0, "alone".into()),
        Key::Patch(blues(0.3), 1.0, "with other inputs".into()),
    ];
    let chart = Chart::new([HALF, (pitch * bars.len() as f64).max(90.0)], x.percent(), y, &keys);
    let mut svg = Svg::default();
    for (place, bar) in (0..).map(f64::from).zip(bars) {
        for (share, colour) in [(bar.total, &blues(0.3)[..]), (bar.first, BLUE)] {
            svg.rectangle([chart.at([0.0, place + 0.33]), chart.at([share, place - 0.33])], colour);
        }
        let [x, y] = chart.at([bar.total, place]);
        svg.text([x + 5.0, y], &percent(bar.total), Type::NOTE.start());
    }
    let mut caption = "The dark part is an input's first-order index, and the whole bar its total index. Each \
                       input varies as it does in the training rows, but independently of the others."
        .to_owned();
    if found.sobol.len() > MOST_BARS {
        caption += &format!(" These are the first {MOST_BARS} of {}.", found.sobol.len());
    }
    Figure::new("sobol", "Sobol indices", caption, chart.picture(svg))
}

fn interaction(probe: &Probe, of: &str, pair: &Interaction) -> Result<Option<Figure>, Error> {
    let [first, second] = &pair.inputs;
    let place =
        |name: &String| probe.inputs().iter().position(|own| own.name == *name).unwrap_or(0);
    let places = [place(first), place(second)];
    let point = |&row: &usize| Some([probe.cell(places[0], row)?, probe.cell(places[1], row)?]);
    let points: Vec<[f64; 2]> = sample(probe.examples.rows.iter().filter_map(point), MOST_POINTS);
    if points.is_empty() {
        return Ok(None);
    }
    let axis = |at: usize| probe.axis(places[at], points.iter().map(|own| own[at]), 0.02);
    let chart_with = |keys: &[Key]| Chart::new([HALF, 340.0], axis(0), axis(1), keys);
    let field = |chart: &Chart, step: f64| {
        let mesh = Mesh::over(chart.area, step);
        let cells = Vec::from_iter(mesh.points().map(|at| chart.values(at)));
        probe.model.partial_dependence([first, second], &cells).map(|field| (mesh, field))
    };
    // The keys shape the chart, so a rough look comes first.
    let bands = Bands::of(field(&chart_with(&[]), 30.0)?.1.into_iter());
    let (chart, mut svg) = (chart_with(&Vec::from_iter(bands.keys(of))), Svg::default());
    let (mesh, field) = field(&chart, 9.0)?;
    bands.fill(&mut svg, &chart, &mesh, &field);
    for &point in &points {
        svg.disc(chart.at(point), 0.5 * radius(points.len()), WHITE, Pen::new(INK, 0.4));
    }
    let caption = format!(
        "The mean prediction over the other inputs. What takes both of these is {} of the variance. The dots \
         are rows; far from them, the map is a guess.",
        percent(pair.share)
    );
    let title = format!("The strongest interaction: {first} and {second}");
    Ok(Some(Figure::new("interaction", title, caption, chart.picture(svg))))
}
