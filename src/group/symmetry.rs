//! Renumberings of the points that permute some steps, such as the 48 symmetries of a cube.
//!
//! Seen through one, an element is another element with words of the same lengths.

use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64;

use crate::Perm;

/// The most partial maps that are looked at, and the most steps for which that is worth it.
const TRIES: usize = 20_000;
const MOST_STEPS: usize = 64;

/// Maps of the `steps`, other than the identity, that keep the cycle type of each product of two.
/// Those that are symmetries have a [`point_map`].
pub fn step_maps(steps: &[&Perm]) -> Vec<Vec<usize>> {
    if steps.len() > MOST_STEPS {
        return Vec::new();
    }
    let cycle_type = |(&a, &b): (&&Perm, &&Perm)| {
        xxh3_64(bytemuck::cast_slice(&(a * b).cycle_lengths().sorted_unstable().collect_vec()))
    };
    let types = steps.iter().cartesian_product(steps).map(cycle_type).collect();
    let (map, found) = Default::default();
    let mut search = MapSearch { count: steps.len(), types, map, tries: TRIES, found };
    search.extend();
    search.found
}

struct MapSearch {
    count: usize,
    types: Vec<u64>,
    map: Vec<usize>,
    tries: usize,
    found: Vec<Vec<usize>>,
}

impl MapSearch {
    fn extend(&mut self) {
        let (count, step) = (self.count, self.map.len());
        if step == count && self.map.iter().copied().ne(0..count) {
            self.found.push(self.map.clone());
        }
        for image in (0..count).filter(|_| step < count) {
            self.map.push(image);
            let mut pairs = self.map.iter().enumerate();
            let fits = |(a, &b): (usize, &usize)| {
                (a == step || b != image)
                    && self.types[step * count + a] == self.types[image * count + b]
            };
            if self.tries > 0 && pairs.all(fits) {
                self.tries -= 1;
                self.extend();
            }
            self.map.pop();
        }
    }
}

/// A renumbering of `degree` points that makes each step the one that `map` takes it to. One
/// point's image fixes its orbit's.
pub fn point_map(steps: &[&Perm], map: &[usize], degree: usize) -> Option<Perm> {
    let (mut images, mut is_taken) = (vec![None; degree], vec![false; degree]);
    for root in 0..degree {
        let is_mapped = images[root].is_some();
        let spread_from = |image: usize| {
            let (mut open, mut mapped) = (vec![(root, image)], Vec::new());
            while let Some((point, image)) = open.pop() {
                match images[point] {
                    Some(known) if known == image => continue,
                    None if !is_taken[image] => {
                        (images[point], is_taken[image]) = (Some(image), true)
                    }
                    _ => {
                        mapped
                            .into_iter()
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
