//! How well a classifier did: confusion, ROC and precision–recall curves, and calibration.

use shallownet::Target;
use shallownet::score::{Classification, Ranking};

use super::{Outcomes, sample};
use crate::Figure;
use crate::draw::palette::{self, BLUE, GREY, INK, MOST_LINES, RULE, WHITE};
use crate::draw::{Axis, Chart, HALF, Key, Mark, Pen, Picture, Point, Svg, Type, WHOLE};

const MOST_CLASSES: usize = 30;
/// Curves from fewer rows would show only chance.
const FEWEST_ROWS: usize = 20;
/// The most outputs that are sorted for the ROC curves.
const MOST_OUTPUTS: usize = 4_000_000;

pub const DIAGONAL: Pen = Pen::new(GREY, 1.2).dashed("5 4");

pub fn confusion(score: &Classification, rows: &str) -> Option<Figure> {
    let counts = &score.confusion;
    let errors = |class: usize| -> usize {
        (0..counts.len())
            .filter(|&other| other != class)
            .map(|other| counts[class][other] + counts[other][class])
            .sum()
    };
    let mut shown: Vec<usize> = (0..counts.len()).collect();
    shown.sort_by_cached_key(|&class| std::cmp::Reverse(errors(class)));
    shown.truncate(MOST_CLASSES);
    shown.sort_unstable();
    let greatest = counts.iter().flatten().max()?.to_string();

    let names: Vec<&str> = shown.iter().map(|&class| score.classes[class].as_str()).collect();
    let (width, room) =
        (if shown.len() <= 10 { HALF } else { WHOLE }, Type::SMALL.widest(&names, 120.0));
    let cell = ((width - room - 70.0).min(if width == HALF { 306.0 } else { 800.0 })
        / shown.len() as f64)
        .floor()
        .min(110.0);
    let side = cell * shown.len() as f64;
    let (left, top) = ((room + 40.0).max((width - side) / 2.0), 10.0);
    let slanted = room > cell - 4.0;
    let size =
        Type::LABEL.size * ((cell - 4.0) / Type::LABEL.width(&greatest)).min(cell / 28.0).min(1.15);

    let (mut svg, mut below) = (Svg::default(), 0f64);
    for (down, &actual) in shown.iter().enumerate() {
        let (total, along) =
            (counts[actual].iter().sum::<usize>().max(1), (down as f64 + 0.5) * cell);
        for (across, &said) in shown.iter().enumerate() {
            let (count, x, y) =
                (counts[actual][said], left + across as f64 * cell, top + down as f64 * cell);
            let share = (count as f64 / total as f64).powf(0.6);
            svg.rectangle([[x, y], [x + cell, y + cell]], &palette::blues(share));
            if count > 0 || shown.len() <= 10 {
                let colour = if share > 0.62 {
                    WHITE
                } else if count > 0 {
                    INK
                } else {
                    GREY
                };
                let style = Type { size: size.round().max(6.0), colour, ..Type::LABEL };
                svg.text([x + cell / 2.0, y + cell / 2.0], &count.to_string(), style);
            }
        }
        let lines = |depth: f64| ((depth / Type::SMALL.leading()) as usize).min(3);
        let name = Type::SMALL.wrap(names[down], room, lines(cell));
        svg.lines([left - 8.0, top + along], &name, Type::SMALL.end());
        let (name, style) = match slanted {
            true => (
                Type::SMALL.wrap(names[down], room, lines(0.7 * cell)),
                Type::SMALL.end().turned(-45.0),
            ),
            false => (name, Type::SMALL),
        };
        let more = 0.35 * (name.len() - 1) as f64 * Type::SMALL.leading();
        svg.lines([left + along, top + side + 13.0 + more], &name, style);
        below = below.max(2.0 * more);
    }
    let rules = (0..=shown.len()).map(|at| at as f64 * cell).flat_map(|at| {
        [[[left + at, top], [left + at, top + side]], [[left, top + at], [left + side, top + at]]]
    });
    svg.segments(rules, Pen::new(RULE, 1.0));
    let height = top + side + below + if slanted { 46.0 + 0.71 * room } else { 50.0 };
    svg.text([left + side / 2.0, height - 13.0], &format!("predicted ({rows})"), Type::LABEL);
    svg.text([left - room - 26.0, top + side / 2.0], "actual", Type::LABEL.turned(-90.0));

    let mut caption = "Rows on the diagonal were right. A cell's depth of colour is its share of the actual class.".to_owned();
    if shown.len() < counts.len() {
        caption += &format!(" These are the {MOST_CLASSES} classes with the most errors.");
    }
    Some(Figure::new(
        "confusion",
        format!("Confusion on {rows}"),
        caption,
        Picture::plain(width, height, svg),
    ))
}

fn unit_chart(x: &str, y: &str, keys: &[Key]) -> (Chart, Svg) {
    let axis = |title: &str| Axis::new(title, [0.0, 1.0], 0.03).percent();
    (Chart::new([HALF, 300.0], axis(x), axis(y), keys), Svg::default())
}

/// A curve for each class, or for the hardest few, through all thresholds.
struct Curves {
    /// Each one's name and ranking.
    all: Vec<(String, Ranking)>,
    /// What was left out.
    remark: String,
}

impl Curves {
    fn new(outcomes: Outcomes, positive: Option<&str>, area: fn(&Ranking) -> f64) -> Option<Self> {
        let (target, mut names) = (outcomes.target, outcomes.target.output_names());
        // A lone output is about the later class.
        let is_flipped =
            names.len() == 1 && target.classes().is_some_and(|all| Some(&*all[0]) == positive);
        if is_flipped {
            names[0] = format!("{} = {}", target.columns()[0], positive?);
        }
        let rows = sample(0..outcomes.len(), MOST_OUTPUTS / names.len());
        let ranking = |(output, name): (usize, String)| {
            let pairs = rows.iter().map(|&row| outcomes.pair(row, output));
            let sign = if is_flipped { -1.0 } else { 1.0 };
            Some((
                name,
                Ranking::new(pairs.map(|[p, is]| (sign * p, (is == 1.0) != is_flipped, 1.0)))?,
            ))
        };
        let (mut all, mut remark): (Vec<_>, _) =
            (names.into_iter().enumerate().filter_map(ranking).collect(), String::new());
        if all.len() > MOST_LINES {
            all.sort_by(|a, b| area(&a.1).total_cmp(&area(&b.1)));
            all.truncate(MOST_LINES);
            remark += &format!(" These are the {MOST_LINES} hardest classes.");
        }
        if rows.len() < outcomes.len() {
            remark += &format!(" The curves are from a sample of {} rows.", rows.len());
        }
        (rows.len() >= FEWEST_ROWS && !all.is_empty()).then_some(Self { all, remark })
    }

    fn keys(&self, label: &str, area: fn(&Ranking) -> f64) -> Vec<Key> {
        let key = |(series, (name, ranking)): (usize, &(String, Ranking))| {
            let area = if area(ranking) < 1.0 - 1e-9 { area(ranking).min(0.999) } else { 1.0 };
            Key::Line(palette::pen(series), format!("{name} ({label} {area:.3})"))
        };
        self.all.iter().enumerate().map(key).collect()
    }
}

/// Without the points that lie too near the last one to be seen.
fn thinned(mut points: impl Iterator<Item = Point>) -> Vec<Point> {
    let mut curve = Vec::from_iter(points.next());
    let mut passed = None;
    for next in points {
        let drawn = curve[curve.len() - 1];
        if (next[0] - drawn[0]).abs() + (next[1] - drawn[1]).abs() > 0.004 {
            curve.extend(passed.take().into_iter().chain([next]));
        } else {
            passed = Some(next);
        }
    }
    curve.extend(passed);
    curve
}

pub fn roc(score: &Classification, outcomes: Outcomes) -> Option<Figure> {
    let curves = Curves::new(outcomes, score.positive.as_deref(), Ranking::auc)?;
    let (chart, mut svg) = unit_chart(
        &format!("false positive rate ({})", outcomes.rows),
        "true positive rate",
        &curves.keys("AUC", Ranking::auc),
    );
    svg.line([chart.at([0.0, 0.0]), chart.at([1.0, 1.0])], DIAGONAL);
    for (series, (_, ranking)) in curves.all.iter().enumerate() {
        let curve = thinned([[0.0; 2]].into_iter().chain(ranking.roc()));
        svg.line(curve.into_iter().map(|own| chart.at(own)), palette::pen(series));
    }
    let caption = format!(
        "As the threshold falls, more of a class is found, and more other rows are taken for it. \
         The area under the curve (AUC) is 1 at best, and ½ by chance.{}",
        curves.remark
    );
    Some(Figure::new("roc", format!("ROC on {}", outcomes.rows), caption, chart.picture(svg)))
}

/// For uneven classes, where a small false positive rate is still most of the alarms.
pub fn precision_recall(score: &Classification, outcomes: Outcomes) -> Option<Figure> {
    let curves = Curves::new(outcomes, score.positive.as_deref(), Ranking::average_precision)?;
    let mut keys = curves.keys("average precision", Ranking::average_precision);
    let positive = score.per_class.iter().find(|own| Some(&own.class) == score.positive.as_ref());
    let choice = positive.and_then(|own| Some([own.recall?, own.precision?]));
    let marker = Pen::new(INK, 1.6);
    keys.extend(choice.map(|_| Key::Mark(Mark::Ring, marker, "the model's choices".into())));
    let (chart, mut svg) = unit_chart(&format!("recall ({})", outcomes.rows), "precision", &keys);
    for (series, (_, ranking)) in curves.all.iter().enumerate() {
        let curve = thinned(ranking.precision_recall());
        if let ([_], Some(&[_, share])) = (&curves.all[..], curve.last()) {
            svg.line([0.0, 1.0].map(|recall| chart.at([recall, share])), DIAGONAL);
        }
        svg.line(curve.into_iter().map(|own| chart.at(own)), palette::pen(series));
    }
    svg.marks(choice.map(|own| chart.at(own)), Mark::Ring, 5.0, marker);
    let caption = format!(
        "Recall is the share of a class that is found, and precision the share of alarms that are \
         true. Guessing gives a precision of the class's share of the rows.{}",
        curves.remark
    );
    let title = format!("Precision and recall on {}", outcomes.rows);
    Some(Figure::new("precision-recall", title, caption, chart.picture(svg)))
}

/// Wilson's 95% interval for a share of `count` trials.
fn wilson(share: f64, count: f64) -> [f64; 2] {
    let pull = 1.96 * 1.96 / count;
    let half = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt();
    [-half, half].map(|half| (share + pull / 2.0 + half) / (1.0 + pull))
}

pub fn calibration(outcomes: Outcomes) -> Option<Figure> {
    let width = outcomes.target.width();
    let one_of_many = width > 1 && outcomes.target.classes().is_some();
    if outcomes.len() < FEWEST_ROWS {
        return None;
    }
    // Each bin's count, and its sums of probabilities and of hits.
    let count = if outcomes.len() < 500 { 5 } else { 10 };
    let mut bins = vec![[0.0; 3]; count];
    for (row, outputs) in outcomes.outputs.chunks(width).enumerate() {
        let chosen = Target::choose(outputs);
        for output in if one_of_many { chosen..chosen + 1 } else { 0..width } {
            let [chance, hit] = outcomes.pair(row, output);
            let bin = &mut bins[((chance * count as f64) as usize).min(count - 1)];
            *bin = [bin[0] + 1.0, bin[1] + chance, bin[2] + hit];
        }
    }
    let (x, y) = match &outcomes.target.output_names()[..] {
        _ if one_of_many => {
            ("probability given to the chosen class".to_owned(), "share that were right")
        }
        [name] => (format!("probability given to {name}"), "share in which it was so"),
        _ => ("probability given".to_owned(), "share in which it was so"),
    };
    let keys = [
        Key::Mark(Mark::Dot, Pen::new(BLUE, 0.0), outcomes.rows.into()),
        Key::Line(DIAGONAL, "ideal".into()),
    ];
    let (chart, mut svg) = unit_chart(&x, y, &keys);
    svg.line([chart.at([0.0, 0.0]), chart.at([1.0, 1.0])], DIAGONAL);
    for [count, chances, hits] in bins.into_iter().filter(|bin| bin[0] > 0.0) {
        let (chance, share) = (chances / count, hits / count);
        svg.line(
            wilson(share, count).map(|end| chart.at([chance, end])),
            Pen::new(BLUE, 1.5).faded(0.5),
        );
        svg.disc(
            chart.at([chance, share]),
            (2.8 + count.log10()).min(6.0),
            BLUE,
            Pen::new(WHITE, 1.0),
        );
    }
    let caption = "Rows are grouped by the probability that they were given. If the probabilities can be \
                   trusted, the dots lie on the diagonal, within their 95% bars.";
    Some(Figure::new(
        "calibration",
        format!("Calibration on {}", outcomes.rows),
        caption,
        chart.picture(svg),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        // scipy.stats.binomtest(81, 263).proportion_ci(method="wilson")
        let [low, high] = wilson(81.0 / 263.0, 263.0);
        assert!((low - 0.2553).abs() < 1e-4 && (high - 0.3662).abs() < 1e-4);
    }
}
