//! An axis: its range, and round places to mark on it.

use jiff::civil::Date;
use shallownet::table::date_label;

use super::figure_number;

#[derive(Debug, Clone)]
pub struct Axis {
    pub title: String,
    pub low: f64,
    pub high: f64,
    scale: Scale,
}

#[derive(Debug, Clone)]
enum Scale {
    Linear,
    /// Marked only at whole numbers.
    Whole,
    /// From 0 to 1, marked as percentages.
    Percent,
    /// Values are logarithms to base ten. Zero, if it is needed, has this place of its own.
    Log {
        zero: Option<f64>,
    },
    /// Values are days since 1970.
    Dates,
    /// The labels of 0, 1, 2, …
    Labels(Vec<String>),
}

pub struct Tick {
    pub value: f64,
    pub label: String,
    /// Whether the label is the exponent of a power of ten.
    pub power: bool,
}

/// The least and the greatest finite value, or zeros if there is none.
pub fn extent(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    let finite = values.into_iter().filter(|value| value.is_finite());
    finite.map(|own| [own; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default()
}

impl Axis {
    /// Spans `values`, with `padding` times their range to spare at each end.
    pub fn new(
        title: impl Into<String>,
        values: impl IntoIterator<Item = f64>,
        padding: f64,
    ) -> Self {
        let [low, high] = extent(values);
        let size = low.abs().max(high.abs());
        let spare = match high - low {
            _ if size < 1e-290 => 1.0,
            range if range <= 1e-12 * size => 0.1 * size,
            range => padding * range,
        };
        Self { title: title.into(), low: low - spare, high: high + spare, scale: Scale::Linear }
    }

    pub fn whole(self) -> Self {
        Self { scale: Scale::Whole, ..self }
    }

    pub fn percent(self) -> Self {
        Self { scale: Scale::Percent, ..self }
    }

    pub fn dates(self) -> Self {
        Self { scale: Scale::Dates, ..self }
    }

    pub fn labelled(self, labels: Vec<String>) -> Self {
        Self { scale: Scale::Labels(labels), ..self }
    }

    /// A place for each label, with half a place to spare at each end.
    pub fn places(title: impl Into<String>, labels: Vec<String>) -> Self {
        Self::new(title, [-0.5, labels.len() as f64 - 0.5], 0.0).labelled(labels)
    }

    /// A logarithmic axis, with zero set below the rest if it is among `values`.
    pub fn log(title: impl Into<String>, values: &[f64]) -> Self {
        let [low, high] = extent(values.iter().map(|value| value.log10()));
        // Zero would look near to a narrow range.
        let low = if values.contains(&0.0) { low.min(high - 1.0) } else { low };
        let spare = (0.06 * (high - low)).max(0.05);
        let zero = values.contains(&0.0).then_some(low - 4.0 * spare);
        let (low, scale) = (zero.unwrap_or(low) - spare, Scale::Log { zero });
        Self { title: title.into(), low, high: high + spare, scale }
    }

    /// Where a value lies between `low` and `high`.
    pub fn place(&self, value: f64) -> f64 {
        match self.scale {
            Scale::Log { zero: Some(zero) } if value == 0.0 => zero,
            Scale::Log { .. } => value.log10(),
            _ => value,
        }
    }

    /// How far along the axis a value is, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        (self.place(value) - self.low) / (self.high - self.low)
    }

    /// The value this far along an axis that is not logarithmic.
    pub fn value(&self, share: f64) -> f64 {
        self.low + share * (self.high - self.low)
    }

    /// How far along the axis it breaks to reach zero, if it does.
    pub fn gap(&self) -> Option<f64> {
        matches!(self.scale, Scale::Log { zero: Some(_) }).then(|| 2.5 * self.share(0.0))
    }

    pub fn has_labels(&self) -> bool {
        matches!(self.scale, Scale::Labels(_))
    }

    /// Whether a length along it is a difference of plain numbers.
    pub fn is_metric(&self) -> bool {
        matches!(self.scale, Scale::Linear | Scale::Whole | Scale::Labels(_))
    }

    /// The same about its middle, over this range.
    pub fn spanning(&self, range: f64) -> Self {
        let middle = self.value(0.5);
        Self { low: middle - range / 2.0, high: middle + range / 2.0, ..self.clone() }
    }

    pub fn range(&self) -> f64 {
        self.high - self.low
    }

    /// Up to about `most` ticks.
    pub fn ticks(&self, most: usize) -> Vec<Tick> {
        let (low, high) = (self.low, self.high);
        let step = round_step((high - low) / most as f64);
        let mut ticks: Vec<Tick> = match &self.scale {
            Scale::Linear => multiples(low, high, step).map(Tick::number).collect(),
            Scale::Whole => multiples(low, high, step.max(1.0)).map(Tick::number).collect(),
            Scale::Percent => multiples(low, high.min(1.0), step)
                .map(|value| Tick::new(value, figure_number(100.0 * value, 6) + "%"))
                .collect(),
            Scale::Log { zero } => {
                let low = self.gap().map_or(low, |gap| self.value(1.3 * gap));
                zero.map(|_| Tick::number(0.0))
                    .into_iter()
                    .chain(log_ticks(low, high, most))
                    .collect()
            }
            Scale::Dates => date_ticks(low, high, most),
            Scale::Labels(labels) => labels
                .iter()
                .zip(0..)
                .map(|(label, at)| Tick::new(at.into(), label.clone()))
                .collect(),
        };
        ticks.retain(|tick| (-1e-9..=1.0 + 1e-9).contains(&self.share(tick.value)));
        ticks
    }
}

impl Tick {
    fn new(value: f64, label: String) -> Self {
        Self { value, label, power: false }
    }

    fn number(value: f64) -> Self {
        Self::new(value, figure_number(value, 14))
    }
}

/// The least of 1, 2 or 5 times a power of ten that is at least `rough`.
fn round_step(rough: f64) -> f64 {
    let unit = 10f64.powf(rough.log10().floor());
    unit * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * unit >= 0.999 * rough).unwrap_or(10.0)
}

fn multiples(low: f64, high: f64, step: f64) -> impl Iterator<Item = f64> {
    let first = (low / step - 1e-9).ceil();
    let all = (0..100).map(move |index| (first + f64::from(index)) * step);
    all.take_while(move |&value| value <= high + 1e-9 * step)
}

fn log_ticks(low: f64, high: f64, most: usize) -> Vec<Tick> {
    let (least, greatest) = (10f64.powf(low), 10f64.powf(high));
    if high - low < 0.7 {
        let step = round_step((greatest - least) / most as f64);
        return multiples(least, greatest, step).map(Tick::number).collect();
    }
    if high - low < 2.6 {
        let decades = multiples(low.floor(), high, 1.0).map(|exponent| 10f64.powf(exponent));
        let values = decades.flat_map(|unit| [unit, 2.0 * unit, 5.0 * unit]);
        return values.filter(|&value| value >= least).map(Tick::number).collect();
    }
    let power =
        |exponent: f64| Tick { value: 10f64.powf(exponent), power: true, ..Tick::number(exponent) };
    multiples(low, high, ((high - low) / most as f64).ceil()).map(power).collect()
}

fn date_ticks(low: f64, high: f64, most: usize) -> Vec<Tick> {
    const MINUTE: f64 = 1.0 / 1440.0;
    const MONTH: f64 = 365.2425 / 12.0;
    let rough = (high - low) / most as f64;
    if rough <= 14.0 {
        let minutes = [1.0, 5.0, 15.0, 60.0, 180.0, 360.0, 720.0].map(|count| count * MINUTE);
        let step = minutes.into_iter().chain([1.0, 2.0, 7.0]).find(|&step| step >= rough);
        let tick = |value: f64| {
            let day = (value / MINUTE).round() / 1440.0;
            let label = date_label(day);
            let time = label.split_once(' ').and_then(|(_, time)| time.get(..5));
            Tick::new(day, time.unwrap_or(&label).to_owned())
        };
        return multiples(low, high, step.unwrap_or(14.0)).map(tick).collect();
    }
    let step = [1.0, 2.0, 3.0, 6.0, 12.0].into_iter().find(|&months| months * MONTH >= rough);
    let step = step.unwrap_or(12.0 * round_step(rough / MONTH / 12.0));
    let tick = |month: f64| {
        let first = Date::new((month / 12.0) as i16, (month % 12.0) as i8 + 1, 1).ok()?;
        let days = first.duration_since(Date::constant(1970, 1, 1)).as_hours() / 24;
        let label = first.strftime(if step < 12.0 { "%Y-%m" } else { "%Y" });
        Some(Tick::new(days as f64, label.to_string()))
    };
    let month = |day: f64| 1970.0 * 12.0 + day / MONTH;
    multiples(month(low) - 1.0, month(high) + 1.0, step).filter_map(tick).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: &Axis) -> Vec<String> {
        axis.ticks(5).into_iter().map(|tick| tick.label).collect()
    }

    #[test]
    fn ticks_are_round() {
        assert_eq!(labels(&Axis::new("", [-0.1, 0.35], 0.0)), ["−0.1", "0", "0.1", "0.2", "0.3"]);
        assert_eq!(labels(&Axis::new("", [0.0, 2.0], 0.0).whole()), ["0", "1", "2"]);
        assert_eq!(labels(&Axis::log("", &[0.75, 0.1, 0.0])), ["0", "0.1", "0.2", "0.5"]);
        assert_eq!(labels(&Axis::log("", &[1e-3, 1.0])), ["−3", "−2", "−1", "0"]);
    }

    #[test]
    fn dates_are_marked_where_months_begin() {
        // 2024-01-01 is day 19723, and that February has 29 days.
        let ticks = Axis::new("", [19720.0, 19800.0], 0.0).dates().ticks(5);
        let found: Vec<_> = ticks.iter().map(|tick| (tick.value, tick.label.as_str())).collect();
        assert_eq!(found, [(19723.0, "2024-01"), (19754.0, "2024-02"), (19783.0, "2024-03")]);
    }

    #[test]
    fn any_range_has_ticks_that_differ() {
        for ends in [[0.0, 0.0], [7.0, 7.0], [1e9, 1e9 + 1.0], [-1e140, 1e140], [1e-200, 3e-200]] {
            let mut labels = labels(&Axis::new("", ends, 0.05));
            labels.dedup();
            assert!(labels.len() >= 2, "{ends:?}: {labels:?}");
        }
    }
}
