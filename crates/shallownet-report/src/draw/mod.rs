//! A small layer for charts. It writes plain SVG, with no style sheet, so that editors can open it.

mod axis;
mod chart;
mod contour;
mod legend;
pub mod palette;
mod svg;
mod text;
mod views;

pub use axis::{Axis, extent};
pub use chart::{Chart, HALF, THIRD, WHOLE};
pub use contour::Mesh;
pub use legend::Key;
pub use shallownet::wording::clipped;
pub use svg::{Frame, Mark, Pen, Picture, Point, STAGE, Svg, smallest_type};
pub use text::{Anchor, Type, escape, figure_number};
pub use views::Views;
