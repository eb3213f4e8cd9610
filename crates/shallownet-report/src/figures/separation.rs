//! The plane that parts two sides, or the rows that prove that none does.

use std::convert::Infallible;

use shallownet::proofs::Plane;
use shallownet::{Separation, WitnessRow};

use super::ClassPoints;
use super::plane::{BOUNDARY, SIZE, padding};
use crate::Figure;
use crate::draw::palette::{self, GREY, INK, WHITE};
use crate::draw::{
    Axis, Chart, Key, Mark, Mesh, Pen, Point, Svg, Type, Views, extent, figure_number,
};

const MARGIN: Pen = Pen::new(GREY, 1.2).dashed("6 4");
const RING: Pen = Pen::new(INK, 1.3);
const MOST_RINGS: usize = 40;
const MOST_LABELS: usize = 8;

/// Axes with these titles that suit `points`.
fn axes(titles: [&str; 2], points: &[Point]) -> [Axis; 2] {
    [0, 1].map(|at| {
        let own = Axis::new(titles[at], points.iter().map(|own| own[at]), padding(points.len()));
        if titles[at].is_empty() { own.labelled(Vec::new()) } else { own }
    })
}

/// Every row at the place that `at` gives it, and the keys to their marks.
fn scatter(answer: &Separation, at: impl Fn(usize) -> Point) -> (ClassPoints, Vec<Key>) {
    let sides = answer.sides.iter().enumerate().map(|(row, &side)| (usize::from(side), at(row)));
    let names = [answer.negative.clone(), answer.positive.clone()];
    (ClassPoints::new(2, sides), ClassPoints::keys(&answer.target, &names))
}

pub fn plane(answer: &Separation, plane: &Plane) -> Figure {
    let length = plane.weights.iter().fold(0.0, |length, &weight| weight.hypot(length));
    let distance = |row: usize| {
        let terms = answer.points.row(row).into_iter().zip(&plane.weights).map(|(x, w)| x * w);
        (terms.sum::<f64>() + plane.bias) / length
    };
    let flat = answer.inputs.len() == 2;
    let at = |row: usize| match answer.inputs.len() {
        1 => [answer.points[[row, 0]], (answer.table_rows[row] + 1) as f64],
        2 => [answer.points[[row, 0]], answer.points[[row, 1]]],
        _ => [distance(row), (answer.table_rows[row] + 1) as f64],
    };
    // The plane as a line in the figure, with weights of length 1.
    let (titles, weights, bias) = match (&answer.inputs[..], &plane.weights[..]) {
        ([x], [w]) => ([x.as_str(), "row"], [w / length, 0.0], plane.bias / length),
        ([x, y], [v, w]) => ([x.as_str(), y], [v / length, w / length], plane.bias / length),
        _ => (["distance from the plane", "row"], [1.0, 0.0], 0.0),
    };
    let is_nearest = |&row: &usize| distance(row).abs() <= plane.margin * (1.0 + 1e-4);
    let nearest: Vec<Point> =
        (0..answer.rows).filter(is_nearest).take(MOST_RINGS).map(at).collect();
    let (points, mut keys) = scatter(answer, at);
    keys.extend([
        Key::Line(BOUNDARY, if flat { "line" } else { "plane" }.into()),
        Key::Line(MARGIN, format!("margin {}", figure_number(plane.margin, 3))),
    ]);
    let mut all: Vec<Point> = points.all().collect();
    let unsampled: Vec<Point> = nearest.iter().filter(|own| !all.contains(own)).copied().collect();
    all.extend(unsampled);
    let [x, y] = axes(titles, &all);
    let chart = if flat { Chart::isometric } else { Chart::new }(SIZE, x, y, &keys);
    let views = Views::new(chart, &all, |crowd| axes(titles, crowd));

    let Ok(svg) = views.each(|chart| {
        let (mesh, mut svg) = (Mesh::over(chart.area, 20.0), Svg::default());
        for (side, sign) in [-1.0, 1.0].into_iter().enumerate() {
            let edge = bias - sign * plane.margin;
            let beyond = chart.distance(weights, edge);
            let field: Vec<f64> = mesh.points().map(|at| sign * beyond(at)).collect();
            svg.fill(&mesh.rings(&field, 0.0), palette::colour(side), 0.12);
            svg.segments(chart.crossing(weights, edge), MARGIN);
        }
        svg.segments(chart.crossing(weights, bias), BOUNDARY);
        Ok::<_, Infallible>(svg)
    });
    let mut caption =
        "No row lies between the dashed lines, and the ringed rows lie on them. The margin is \
                       measured in the inputs' own units."
            .to_owned();
    if answer.inputs.len() > 2 {
        caption += " The plane is seen edge on.";
    }
    let title = if flat { "The line and its margin" } else { "The plane and its margin" };
    caption = caption + views.remark() + &points.remark();
    let picture = views.picture(svg, |chart, svg| {
        points.draw(chart, svg);
        svg.marks(
            nearest.iter().map(|&own| chart.at(own)),
            Mark::Ring,
            points.radius() + 6.0,
            RING,
        );
    });
    Figure::new("plane", title, caption, picture)
}

/// Each row of the witness, with its index among the answer's points.
pub fn placed<'a>(answer: &Separation, witness: &'a [WitnessRow]) -> Vec<(usize, &'a WitnessRow)> {
    let place =
        |own: &'a WitnessRow| Some((answer.table_rows.binary_search(&(own.row - 1)).ok()?, own));
    witness.iter().filter_map(place).collect()
}

/// The weighted mean of one input over one side of the witness.
pub fn mean(answer: &Separation, rows: &[(usize, &WitnessRow)], side: bool, input: usize) -> f64 {
    let own = rows.iter().filter(|row| answer.sides[row.0] == side);
    own.map(|(row, own)| own.share * answer.points[[*row, input]]).sum()
}

pub fn witness(answer: &Separation, witness: &[WitnessRow]) -> Figure {
    let rows = placed(answer, witness);
    // Means that coincide do so in any two inputs, so those with the most different values serve.
    let mut inputs: Vec<usize> = (0..answer.inputs.len()).collect();
    inputs.sort_by_cached_key(|&input| {
        let values = rows.iter().map(|row| (answer.points[[row.0, input]] + 0.0).to_bits());
        std::cmp::Reverse(values.collect::<std::collections::HashSet<_>>().len())
    });
    inputs.truncate(2);
    inputs.sort_unstable();
    let pair = |value: &dyn Fn(usize) -> f64| {
        [0, 1].map(|axis| inputs.get(axis).map_or(0.0, |&own| value(own)))
    };
    let at = |row: usize| pair(&|input| answer.points[[row, input]]);
    let titles = [0, 1].map(|axis| inputs.get(axis).map_or("", |&own| answer.inputs[own].as_str()));
    let corners: Vec<Point> = rows.iter().map(|row| at(row.0)).collect();
    let (points, mut keys) = scatter(answer, at);
    keys.push(Key::Mark(Mark::Dot, Pen::new(INK, 0.0), "both sides' mean".into()));
    let [x, y] = axes(titles, &Vec::from_iter(points.all().chain(corners.iter().copied())));
    let chart = Chart::new(SIZE, x, y, &keys);

    let (centre, mut svg) =
        (chart.at(pair(&|input| mean(answer, &rows, true, input))), Svg::default());
    points.draw(&chart, &mut svg);
    if answer.rows > 2 * rows.len() {
        svg.veil(chart.area);
    }
    let [low, high] = extent(corners.iter().map(|&own| chart.at(own)[0]));
    for &(row, own) in rows.iter().take(MOST_RINGS) {
        let (side, [x, y]) = (usize::from(answer.sides[row]), chart.at(at(row)));
        let (pen, radius) = (Pen::new(palette::colour(side), 2.0), points.radius().max(4.0));
        svg.line([[x, y], centre], palette::pen(side));
        svg.disc([x, y], radius + 6.0, WHITE, RING);
        svg.marks([[x, y]], palette::mark(side), radius, pen);
        if rows.len() <= MOST_LABELS && high - low > 120.0 {
            let label = format!("row {} × {}", own.row, figure_number(own.share, 3));
            let away = (radius + 17.0) * if y > centre[1] { 1.0 } else { -1.0 };
            svg.text([x, y + away], &label, Type { colour: INK, ..Type::NOTE });
        }
    }
    svg.disc(centre, 4.5, INK, Pen::new(WHITE, 1.2));
    let mut caption = "The black dot is a weighted mean of the ringed rows of one side, and also of the other. A \
                       plane keeps every such mean on its own rows' side, so it would have this dot on both."
        .to_owned();
    if answer.inputs.len() > 2 {
        caption += &format!(
            " Two of the {} inputs are shown; the means agree in all.",
            answer.inputs.len()
        );
    }
    Figure::new(
        "witness",
        "Why nothing flat can part them",
        caption + &points.remark(),
        chart.picture(svg),
    )
}
