//! One finished figure.

use crate::draw::{Frame, Picture};

/// The most targets that get figures of their own.
pub(crate) const MOST_TARGETS: usize = 4;
/// The most inputs whose response is drawn.
pub(crate) const MOST_RESPONSES: usize = 6;
/// The most cues that are drawn as they settle.
pub(crate) const MOST_CUES: usize = 8;

/// Two views of each of the four kinds of loss.
const MOST_ERROR_PLOTS: usize = 8;

/// A drawing, with the words that explain it.
#[derive(Debug, Clone)]
pub struct Figure {
    name: String,
    title: String,
    caption: String,
    pub(crate) width: f64,
    svg: String,
    /// The moments that led up to what the picture's stage shows, and then that one's label.
    pub(crate) replay: Option<(Vec<Frame>, String)>,
}

impl Figure {
    pub(crate) fn new(
        name: impl Into<String>,
        title: impl Into<String>,
        caption: impl Into<String>,
        picture: Picture,
    ) -> Self {
        let (name, title) = (name.into(), title.into());
        debug_assert!(Self::possible_names().any(|known| known == name), "{name} is not listed");
        let svg = picture.document(&name, &title);
        Self { name, title, caption: caption.into(), width: picture.width, svg, replay: None }
    }

    /// Every name that a figure can have, so that files can be checked before any work is done.
    pub fn possible_names() -> impl Iterator<Item = String> {
        let single = "convergence decision surface map sequence confusion roc precision-recall calibration importance \
                      network plane witness sobol interaction";
        let others = "pictures misread weights patterns horizon correlations";
        let numbered = ["curve", "run", "predicted", "residuals", "histogram"]
            .map(|stem| (stem, MOST_TARGETS))
            .into_iter()
            .chain([
                ("response", MOST_RESPONSES),
                ("step", MOST_RESPONSES),
                ("cue", MOST_CUES),
                ("error", MOST_ERROR_PLOTS),
            ]);
        let numbered = numbered.flat_map(|(stem, most)| (0..most).map(|at| nth_name(stem, at)));
        single.split(' ').chain(others.split(' ')).map(str::to_owned).chain(numbered)
    }

    /// A stem for its file's name, such as `confusion`. It holds none of the user's text.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it shows, in a few words.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// How to read it.
    pub fn caption(&self) -> &str {
        &self.caption
    }

    /// A whole SVG file, in which text stays text. The title and the caption are not drawn.
    pub fn svg(&self) -> &str {
        &self.svg
    }
}

/// `stem`, `stem-2`, `stem-3`, …
pub(crate) fn nth_name(stem: &str, index: usize) -> String {
    if index == 0 { stem.to_owned() } else { format!("{stem}-{}", index + 1) }
}
