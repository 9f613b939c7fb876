//! Renumberings of the points that permute some steps, such as the 48 symmetries of a cube.
//!
//! Seen through one, an element is another element with words of the same lengths.

use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64;

use crate::Perm;

/// The most partial maps that are looked at, and the most steps for which that is worth it.
const TRIES: usize = 20_000;
const MOST_STEPS: usize = 64;

/// A backtrack search for maps of the steps that keep the cycle type of each product of two.
pub struct SymmetrySearch<'a> {
    steps: &'a [&'a Perm],
    degree: usize,
    types: Vec<u64>,
    tries: usize,
    /// Whether each partial map must have a map of the points too. That is slower for each, but
    /// spares many where steps look alike, as the layers of a large cube do.
    is_strict: bool,
}

impl<'a> SymmetrySearch<'a> {
    /// `None` if there are too many steps.
    pub fn new(steps: &'a [&'a Perm], degree: usize, is_strict: bool) -> Option<Self> {
        let cycle_type = |(&a, &b): (&&Perm, &&Perm)| {
            xxh3_64(bytemuck::cast_slice(&(a * b).cycle_lengths().sorted_unstable().collect_vec()))
        };
        let types = || steps.iter().cartesian_product(steps).map(cycle_type).collect();
        (steps.len() <= MOST_STEPS).then(|| Self {
            steps,
            degree,
            types: types(),
            tries: TRIES,
            is_strict,
        })
    }

    /// Gives `found` each symmetry that takes the first steps as `map` does, as the image of each
    /// step and a map of the points, until that answers true. Tells whether it did.
    pub fn extend(
        &mut self,
        map: &mut Vec<usize>,
        found: &mut impl FnMut(&[usize], Perm) -> bool,
    ) -> bool {
        let count = self.steps.len();
        if let Some((&image, earlier)) = map.split_last() {
            let fits = |(a, &b): (usize, &usize)| {
                self.types[earlier.len() * count + a] == self.types[image * count + b]
            };
            if self.tries == 0 || earlier.contains(&image) || !map.iter().enumerate().all(fits) {
                return false;
            }
            self.tries -= 1;
        }
        let (steps, degree) = (self.steps, self.degree);
        let points = || point_map(steps, map, degree);
        if map.len() == count {
            return points().is_some_and(|points| found(map, points));
        }
        if self.is_strict && map.len() % 2 == 1 {
            self.tries = self.tries.saturating_sub(self.degree * self.degree / 2000);
            if points().is_none() {
                return false;
            }
        }
        (0..count).any(|image| {
            map.push(image);
            let is_done = self.extend(map, found);
            map.pop();
            is_done
        })
    }
}

/// A renumbering of `degree` points that makes each of the first steps the one that `map` takes it
/// to. One point's image fixes its orbit's.
fn point_map(steps: &[&Perm], map: &[usize], degree: usize) -> Option<Perm> {
    let (mut images, mut is_taken) = (vec![None; degree], vec![false; degree]);
    let (mut open, mut mapped) = (Vec::new(), Vec::new());
    for root in 0..degree {
        let is_mapped = images[root].is_some();
        let spread_from = |image: usize| {
            let fixes_alike = |(step, &to): (&&Perm, &usize)| {
                (step.image(root) == root) == (steps[to].image(image) == image)
            };
            if is_taken[image] || !steps.iter().zip(map).all(fixes_alike) {
                return false;
            }
            mapped.clear();
            open.clear();
            open.push((root, image));
            while let Some((point, image)) = open.pop() {
                match images[point] {
                    Some(known) if known == image => continue,
                    None if !is_taken[image] => {
                        (images[point], is_taken[image]) = (Some(image), true)
                    }
                    _ => {
                        mapped
                            .drain(..)
                            .for_each(|(p, i)| (images[p], is_taken[i]) = (None, false));
                        return false;
                    }
                }
                mapped.push((point, image));
                open.extend(
                    steps.iter().zip(map).map(|(s, &t)| (s.image(point), steps[t].image(image))),
                );
            }
            true
        };
        (is_mapped || (0..degree).any(spread_from)).then_some(())?;
    }
    Perm::from_images(images.into_iter().flatten()).ok()
}
