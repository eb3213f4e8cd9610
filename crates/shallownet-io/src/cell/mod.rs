pub mod date {
    pub const MILLISECONDS_PER_DAY: f64 = 86_400_000.0;
    pub fn format(days: f64) -> String {
        jiff::Timestamp::from_millisecond((days * MILLISECONDS_PER_DAY).round() as i64)
            .map_or_else(|_| days.to_string(), |t| t.to_string())
    }
}
pub mod number {
    pub fn parse(text: &str) -> Option<f64> {
        text.parse().ok()
    }
    pub fn format(value: f64, out: &mut String) {
        out.push_str(&value.to_string())
    }
}
