//! Close numbers for scattered points, so that a small group far out stays small.

use std::sync::Arc;

use crate::Perm;

/// The points that a chain works on. Inside the chain each is known by its place in this list.
#[derive(Clone, Debug)]
pub struct CompactNumbering(
    Option<Arc<[usize]>>,
    /// After a change of base, the place of each inner number, and the reverse.
    Option<Arc<[Perm; 2]>>,
);

impl CompactNumbering {
    /// Numbers the `moved` points and `base` in ascending order, unless that gains little.
    pub fn new(moved: &[usize], base: &[usize]) -> Self {
        let degree = moved.iter().chain(base).max().map_or(0, |&last| last.saturating_add(1));
        if degree <= 64 {
            return Self(None, None);
        }
        let mut points = [moved, base].concat();
        points.sort_unstable();
        points.dedup();
        Self((points.len() < degree / 4 * 3).then(|| points.into()), None)
    }

    /// Whether each point has its own number.
    pub fn is_plain(&self) -> bool {
        self.0.is_none() && self.1.is_none()
    }

    /// Lets each inner number stand for what its image under `by` stood for.
    pub fn twist(&mut self, by: Perm) {
        let twist = self.1.as_ref().map_or_else(|| by.clone(), |twist| &by * &twist[0]);
        self.1 = (!twist.is_identity()).then(|| Arc::new([twist.clone(), twist.inverse()]));
    }

    pub fn inner(&self, point: usize) -> Option<usize> {
        self.place(point).map(|place| self.1.as_ref().map_or(place, |twist| twist[1].image(place)))
    }

    fn place(&self, point: usize) -> Option<usize> {
        self.0.as_ref().map_or(Some(point), |points| points.binary_search(&point).ok())
    }

    pub fn outer(&self, point: usize) -> usize {
        let place = self.1.as_ref().map_or(point, |twist| twist[0].image(point));
        self.0.as_ref().map_or(place, |points| points[place])
    }

    /// `perm` on the inner numbers, unless it moves a point that has none.
    pub fn inward(&self, perm: &Perm) -> Option<Perm> {
        let Some(points) = &self.0 else {
            return Some(
                self.1.as_ref().map_or_else(|| perm.clone(), |twist| &twist[0] * perm * &twist[1]),
            );
        };
        let mut images: Vec<usize> = (0..points.len()).collect();
        for point in perm.support() {
            images[self.inner(point)?] = self.inner(perm.image(point))?;
        }
        Some(Perm::from_fn(images.len(), |point| images[point]))
    }

    pub fn outward(&self, perm: Perm) -> Perm {
        let perm = match &self.1 {
            Some(twist) => &twist[1] * &perm * &twist[0],
            None => perm,
        };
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
