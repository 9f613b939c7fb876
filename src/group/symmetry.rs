//! Renumberings of the points that permute the steps, such as the 48 symmetries of a cube.
//!
//! Seen through one, an element is another element with words of the same lengths.

use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64;

use crate::Perm;

/// The most symmetries that are kept.
const MOST: usize = 120;
/// The most partial maps that are looked at, and the most steps for which that is worth it.
const TRIES: usize = 20_000;
const MOST_STEPS: usize = 64;

/// A map of points and steps that keeps the action of the one on the other.
#[derive(Clone, Debug)]
pub struct Symmetry {
    pub points: Vec<u8>,
    /// For each step, the one that is mapped to it.
    pub origins: Vec<u8>,
}

/// Some symmetries of `steps` on at most 256 points, the identity first.
pub fn symmetries(steps: &[&Perm], degree: usize) -> Vec<Symmetry> {
    let points = (0..degree).map(|point| point as u8).collect();
    let identity = Symmetry { points, origins: (0..steps.len()).map(|step| step as u8).collect() };
    if steps.len() > MOST_STEPS {
        return vec![identity];
    }
    let cycle_type = |(a, b): (&_, &_)| {
        let product: Perm = [a, b].into_iter().product();
        xxh3_64(&product.cycles().iter().map(|cycle| cycle.len() as u8).sorted().collect_vec())
    };
    let perms = steps.iter().copied();
    let types = perms.clone().cartesian_product(perms).map(cycle_type).collect();
    let mut search = SymmetrySearch {
        steps,
        degree,
        types,
        map: Vec::new(),
        tries: TRIES,
        found: vec![identity],
    };
    search.extend();
    search.found
}

/// Backtracking over maps of the steps that keep the cycle type of each product of two.
struct SymmetrySearch<'a> {
    steps: &'a [&'a Perm],
    degree: usize,
    types: Vec<u64>,
    map: Vec<usize>,
    tries: usize,
    found: Vec<Symmetry>,
}

impl SymmetrySearch<'_> {
    fn extend(&mut self) {
        let (count, step) = (self.steps.len(), self.map.len());
        if step == count {
            let moves = self.map.iter().enumerate().any(|(step, &image)| step != image);
            if let Some(points) = moves.then(|| self.points()).flatten() {
                let origins = (0..count).sorted_by_key(|&step| self.map[step]);
                self.found.push(Symmetry { points, origins: origins.map(|s| s as u8).collect() });
            }
            return;
        }
        for image in 0..count {
            if self.tries == 0 || self.found.len() == MOST || self.map.contains(&image) {
                continue;
            }
            self.map.push(image);
            let mut pairs = self.map.iter().enumerate();
            if pairs.all(|(a, &b)| self.types[step * count + a] == self.types[image * count + b]) {
                self.tries -= 1;
                self.extend();
            }
            self.map.pop();
        }
    }

    /// A map of the points that goes with the map of the steps. One point's image fixes its orbit's.
    fn points(&self) -> Option<Vec<u8>> {
        let (steps, degree) = (self.steps, self.degree);
        let mut images = vec![None; degree];
        while let Some(root) = images.iter().position(Option::is_none) {
            let spread_from = |image: usize| {
                let (mut images, mut open) = (images.clone(), vec![(root, image)]);
                while let Some((point, image)) = open.pop() {
                    match images[point] {
                        Some(known) if known == image => continue,
                        None if !images.contains(&Some(image)) => images[point] = Some(image),
                        _ => return None,
                    }
                    let mapped = steps.iter().zip(&self.map);
                    open.extend(mapped.map(|(s, &t)| (s.image(point), steps[t].image(image))));
                }
                Some(images)
            };
            images = (0..degree).find_map(spread_from)?;
        }
        Some(images.into_iter().flatten().map(|image| image as u8).collect())
    }
}
