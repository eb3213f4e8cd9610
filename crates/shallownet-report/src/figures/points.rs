//! Choosing rows to draw, and marking them by class.

use shallownet::engine::Seed;

use crate::draw::{Chart, Key, Mark, Pen, Point, Svg, palette};

/// More points than this would hide one another, and swell the page.
pub const MOST_POINTS: usize = 1500;

/// Up to `most` of `items`, in their order, and the same ones every time.
pub fn sample<T>(items: impl IntoIterator<Item = T>, most: usize) -> Vec<T> {
    // Vitter's reservoir, since a regular stride would fall into step with a designed experiment.
    let (mut random, mut kept) = (Seed(0).random(), Vec::new());
    for (index, item) in items.into_iter().enumerate() {
        if index < most {
            kept.push((index, item));
        } else if let Some(place) = kept.get_mut(random.below(index + 1)) {
            *place = (index, item);
        }
    }
    kept.sort_unstable_by_key(|own| own.0);
    kept.into_iter().map(|own| own.1).collect()
}

/// Points sorted into classes.
pub struct ClassPoints {
    pub classes: Vec<Vec<Point>>,
    /// How many there were before sampling.
    total: usize,
}

impl ClassPoints {
    /// Samples every class in proportion, except that a rare one stays in sight.
    pub fn new(classes: usize, points: impl Iterator<Item = (usize, Point)>) -> Self {
        let mut all = vec![Vec::new(); classes];
        points.for_each(|(class, point)| all[class].push(point));
        let total: usize = all.iter().map(Vec::len).sum();
        let thin = |own: Vec<Point>| {
            let share = own.len() * MOST_POINTS / total.max(1);
            sample(own, share.max(30))
        };
        Self { classes: all.into_iter().map(thin).collect(), total }
    }

    pub fn all(&self) -> impl Iterator<Item = Point> {
        self.classes.iter().flatten().copied()
    }

    pub fn radius(&self) -> f64 {
        radius(self.all().count())
    }

    pub fn keys(heading: &str, names: &[String]) -> Vec<Key> {
        let key = |(class, name): (usize, &String)| {
            Key::Mark(palette::mark(class), Pen::new(palette::colour(class), 1.7), name.clone())
        };
        let heading = (!heading.is_empty()).then(|| Key::Heading(format!("{heading}:")));
        heading.into_iter().chain(names.iter().enumerate().map(key)).collect()
    }

    pub fn draw(&self, chart: &Chart, svg: &mut Svg) {
        let radius = self.radius();
        for (class, points) in self.classes.iter().enumerate() {
            let pen = Pen::new(palette::colour(class), 0.2 + 0.32 * radius);
            svg.marks(points.iter().map(|&own| chart.at(own)), palette::mark(class), radius, pen);
        }
    }

    pub fn remark(&self) -> String {
        sampling_remark(self.all().count(), self.total)
    }
}

/// The size of each of so many marks.
pub fn radius(points: usize) -> f64 {
    match points {
        ..=20 => 6.5,
        21..=100 => 4.2,
        101..=600 => 3.0,
        _ => 2.2,
    }
}

/// Plain dots, fainter the more there are.
pub fn scatter(svg: &mut Svg, chart: &Chart, points: &[Point], colour: &'static str) {
    let opacity = (1.25 - 0.28 * (points.len() as f64).log10()).min(0.9);
    let (size, pen) = (radius(points.len()).min(4.2), Pen::new(colour, 0.0).faded(opacity));
    svg.marks(points.iter().map(|&own| chart.at(own)), Mark::Dot, size, pen);
}

/// A sentence for a caption, if not every row is drawn.
pub fn sampling_remark(drawn: usize, total: usize) -> String {
    if drawn < total { format!(" Only {drawn} of the rows are drawn.") } else { String::new() }
}
