//! Close numbers for scattered points, so that a small group far out stays small.

use crate::Perm;

/// The points that a chain works on. Inside the chain each is known by its place in this list.
#[derive(Clone, Debug)]
pub struct CompactNumbering(Option<Vec<usize>>);

impl CompactNumbering {
    /// Numbers the `moved` points and `base` in ascending order, unless that gains little.
    pub fn new(moved: &[usize], base: &[usize]) -> Self {
        let degree = moved.iter().chain(base).max().map_or(0, |&last| last.saturating_add(1));
        if degree <= 64 {
            return Self(None);
        }
        let mut points = [moved, base].concat();
        points.sort_unstable();
        points.dedup();
        Self((points.len() < degree / 4 * 3).then_some(points))
    }

    pub fn inner(&self, point: usize) -> Option<usize> {
        self.0.as_ref().map_or(Some(point), |points| points.binary_search(&point).ok())
    }

    pub fn outer(&self, point: usize) -> usize {
        self.0.as_ref().map_or(point, |points| points[point])
    }

    /// `perm` on the inner numbers, unless it moves a point that has none.
    pub fn inward(&self, perm: &Perm) -> Option<Perm> {
        let Some(points) = &self.0 else { return Some(perm.clone()) };
        let mut images: Vec<usize> = (0..points.len()).collect();
        for point in perm.support() {
            images[self.inner(point)?] = self.inner(perm.image(point))?;
        }
        Some(Perm::from_fn(images.len(), |point| images[point]))
    }

    pub fn outward(&self, perm: Perm) -> Perm {
        let Some(points) = &self.0 else { return perm };
        let degree = points[..perm.degree()].last().map_or(0, |last| last + 1);
        let mut next = 0;
        Perm::from_fn(degree, |point| {
            if points[next] != point {
                return point;
            }
            next += 1;
            points[perm.image(next - 1)]
        })
    }
}
