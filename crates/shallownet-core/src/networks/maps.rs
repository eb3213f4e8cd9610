//! Where the units of a self-organising map lie, and how far apart.

use std::collections::VecDeque;

use super::{MAX_WEIGHTS, check_limit};
use crate::kernels::distance;
use crate::{Error, Rows};

/// How a map's units are laid out. Neighbours are 1 apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topology {
    /// In squares.
    Grid,
    /// In hexagons over the first two dimensions.
    Hexagonal,
}

impl Topology {
    /// A row for each unit of a map with so many along each side. The first side changes fastest.
    pub fn positions(self, sides: &[usize]) -> Result<Vec<f64>, Error> {
        let size = sides.iter().fold(sides.len(), |size, &side| size.saturating_mul(side));
        check_limit("coordinates", size, MAX_WEIGHTS)?;
        let mut positions = vec![0.0; size];
        for (mut unit, position) in positions.chunks_mut(sides.len().max(1)).enumerate() {
            for (coordinate, side) in position.iter_mut().zip(sides) {
                (*coordinate, unit) = ((unit % side) as f64, unit / side);
            }
            if let (Self::Hexagonal, [x, y, ..]) = (self, position) {
                (*x, *y) = (*x + *y % 2.0 / 2.0, *y * 0.75f64.sqrt());
            }
        }
        Ok(positions)
    }
}

/// How far apart two points are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Metric {
    /// In a straight line.
    Euclidean,
    /// The sum of the differences.
    Manhattan,
    /// The greatest difference.
    Chebyshev,
}

impl Metric {
    /// A row for each point of `from`, with its distance to each point of `to`.
    pub fn between(self, from: Rows, to: Rows) -> Result<Vec<f64>, Error> {
        Error::check_size("coordinates", to.width(), from.width())?;
        let mut distances = Vec::new();
        // The table may be as large as memory allows, and beyond that must not end the process.
        let too_large = Error::Unsuited { trainer: "a table of distances", need: "more memory" };
        distances.try_reserve_exact(from.len().saturating_mul(to.len())).or(Err(too_large))?;
        let (mut point, mut others) = (vec![0.0; to.width()], vec![0.0; to.len() * to.width()]);
        to.convert_all(&mut others, to.width());
        for row in 0..from.len() {
            from.read(row, &mut point);
            distances.extend(others.chunks(to.width()).map(|other| {
                let gaps = point.iter().zip(other).map(|(own, other)| (own - other).abs());
                match self {
                    Self::Euclidean => distance(&point, other),
                    Self::Manhattan => gaps.sum(),
                    Self::Chebyshev => gaps.fold(f64::NAN, f64::max),
                }
            }));
        }
        Ok(distances)
    }
}

/// For each pair of units, the fewest steps between neighbours that join them, or the number of
/// units if none do.
pub fn link_distances(positions: Rows) -> Result<Vec<f64>, Error> {
    let (count, mut table) = (positions.len(), Metric::Euclidean.between(positions, positions)?);
    // A hexagonal map's distances of 1 carry rounding errors.
    let near = |row: &[f64]| (0..count).filter(|&unit| row[unit] <= 1.0 + 1e-5).collect();
    let neighbours: Vec<Vec<usize>> = table.chunks(count.max(1)).map(near).collect();
    for (start, steps) in table.chunks_mut(count.max(1)).enumerate() {
        steps.fill(count as f64);
        steps[start] = 0.0;
        let mut front = VecDeque::from([start]);
        while let Some(unit) = front.pop_front() {
            for &next in &neighbours[unit] {
                if steps[next] == count as f64 {
                    steps[next] = steps[unit] + 1.0;
                    front.push_back(next);
                }
            }
        }
    }
    Ok(table)
}
