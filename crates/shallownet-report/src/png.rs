//! Figures as PNG.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::{Database, Family, Query, Style};
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree};

use crate::Figure;

/// Pixels to each unit of a figure: about 400 dots an inch across one column of a journal.
const SCALE: f32 = 3.0;

/// Why a figure cannot be made into pixels.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum PngError {
    #[error("no font is installed to letter a PNG with; install one, such as Liberation Sans")]
    NoFont,
    #[error("the figure {0:?} could not be drawn; please report it as a bug")]
    Undrawable(String),
}

/// Draws figures with the system's fonts, so that any script shows for which there is one.
pub struct Rasteriser(FontdbResolver);

impl Rasteriser {
    /// Finds the fonts, which takes a moment.
    pub fn new() -> Result<Self, PngError> {
        let mut fonts = Database::new();
        fonts.load_system_fonts();
        // Any face that has a letter may stand in for the first, even a bold one.
        let odd = fonts
            .faces()
            .filter(|own| own.style != Style::Normal || !(300..=500).contains(&own.weight.0));
        odd.map(|face| face.id)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|id| fonts.remove_face(id));
        if fonts.query(&Query { families: &[Family::SansSerif], ..Query::default() }).is_none() {
            let any =
                fonts.faces().filter_map(|face| face.families.first()).map(|own| &own.0).min();
            let any = any.ok_or(PngError::NoFont)?.clone();
            fonts.set_sans_serif_family(any);
        }
        Ok(Self(FontdbResolver::new(|| fonts)))
    }

    /// A PNG file's bytes.
    pub fn png(&self, figure: &Figure) -> Result<Vec<u8>, PngError> {
        let draw = || {
            let resolvers = Resolvers { font: &self.0, ..Resolvers::default() };
            let tree = Tree::from_str(figure.svg(), &Options::default(), &resolvers).ok()?;
            let size = tree.size().to_int_size().scale_by(SCALE)?;
            let mut pixels = Pixmap::new(size.width(), size.height())?;
            resvg::render(&tree, Transform::from_scale(SCALE, SCALE), &mut pixels.as_mut());
            // `Pixmap::encode_png` would copy the pixels first.
            let mut file = Vec::new();
            let mut encoder = png::Encoder::new(&mut file, size.width(), size.height());
            encoder.set_color(png::ColorType::Rgba);
            encoder.write_header().ok()?.write_image_data(&pixels.take_demultiplied()).ok()?;
            Some(file)
        };
        draw().ok_or_else(|| PngError::Undrawable(figure.name().to_owned()))
    }
}
