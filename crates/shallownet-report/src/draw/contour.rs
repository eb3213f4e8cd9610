//! The outline of where a field is positive, by marching squares.

use std::collections::BTreeMap;

use super::Point;

/// How far an outline may be moved to save points.
const TOLERANCE: f64 = 0.1;

/// Evenly spaced points that reach a little past an area, so that outlines close out of sight.
pub struct Mesh {
    origin: Point,
    step: f64,
    size: [i32; 2],
}

type Node = [i32; 2];

impl Mesh {
    pub fn over([[left, top], [right, bottom]]: [Point; 2], step: f64) -> Self {
        let size = [right - left, bottom - top].map(|length| (length / step).ceil() as i32 + 3);
        Self { origin: [left - step, top - step], step, size }
    }

    /// The points, in the order that a field lists its values.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        (0..self.size[1]).flat_map(move |y| (0..self.size[0]).map(move |x| self.point([x, y])))
    }

    fn point(&self, node: Node) -> Point {
        [0, 1].map(|at| self.origin[at] + self.step * f64::from(node[at]))
    }

    /// The rings around the places where `field` is at least `level`.
    pub fn rings(&self, field: &[f64], level: f64) -> Vec<Vec<Point>> {
        let [columns, rows] = self.size;
        let height = |[x, y]: Node| {
            let within = (0..columns).contains(&x) && (0..rows).contains(&y);
            if within { field[(y * columns + x) as usize] - level } else { f64::NEG_INFINITY }
        };
        // An edge that the outline crosses is named by its inner node, then its outer.
        let mut next = BTreeMap::new();
        for (x, y) in (-1..rows).flat_map(|y| (-1..columns).map(move |x| (x, y))) {
            let nodes = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]];
            let inside = nodes.map(|node| height(node) >= 0.0);
            for exit in (0..4).filter(|&at| inside[at] && !inside[(at + 1) % 4]) {
                let entry = (exit + 2..exit + 5).find(|at| inside[at % 4]).unwrap_or(exit + 4);
                let edge = (nodes[entry % 4], nodes[(entry - 1) % 4]);
                next.insert((nodes[exit], nodes[(exit + 1) % 4]), edge);
            }
        }
        let crossing = |(inner, outer): (Node, Node)| {
            let share = height(inner) / (height(inner) - height(outer));
            let share = if share.is_finite() { share } else { 0.5 };
            let (from, to) = (self.point(inner), self.point(outer));
            [0, 1].map(|at| from[at] + share * (to[at] - from[at]))
        };
        let mut rings = Vec::new();
        while let Some((first, mut edge)) = next.pop_first() {
            let mut ring = vec![crossing(first), crossing(edge)];
            while let Some(following) = next.remove(&edge) {
                edge = following;
                ring.push(crossing(edge));
            }
            rings.push(simplified(&ring));
        }
        rings
    }
}

/// Douglas and Peucker's simplification, which leaves out the last point.
pub(super) fn simplified(line: &[Point]) -> Vec<Point> {
    let ([x0, y0], [x1, y1]) = (line[0], line[line.len() - 1]);
    let (dx, dy) = (x1 - x0, y1 - y0);
    let distance = |&[x, y]: &Point| {
        let along = ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy);
        let along = if along.is_nan() { 0.0 } else { along.clamp(0.0, 1.0) };
        (x - x0 - along * dx).hypot(y - y0 - along * dy)
    };
    match line.iter().map(distance).enumerate().max_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((at, distance)) if distance > TOLERANCE && 0 < at && at < line.len() - 1 => {
            [simplified(&line[..=at]), simplified(&line[at..])].concat()
        }
        _ => vec![line[0]],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_annulus_has_two_round_rings() {
        let mesh = Mesh::over([[0.0, 0.0], [200.0, 200.0]], 4.0);
        let radius = |[x, y]: Point| (x - 100.0).hypot(y - 100.0);
        let field: Vec<f64> = mesh.points().map(|at| 20.0 - (radius(at) - 60.0).abs()).collect();
        let rings = mesh.rings(&field, 0.0);
        assert_eq!(rings.len(), 2);
        for (ring, expected) in rings.iter().zip([80.0, 40.0]) {
            assert!(ring.len() > 20 && ring.iter().all(|&at| (radius(at) - expected).abs() < 0.1));
        }
    }
}
