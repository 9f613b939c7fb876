//! A transitive action of the generators, its blocks, and whether two actions are the same.

use itertools::Itertools;

use crate::group::chain::level::{Level, Storage};
use crate::group::chain::random::ProductReplacement;
use crate::group::numbers::is_prime;
use crate::group::points;
use crate::{Control, Perm, Result};

/// Pairs of points that are tried as the seed of a block. A missed block only weakens the bound.
const SEEDS: usize = 16;

/// What each generator does to the points `0..size`.
pub struct TransitiveAction {
    pub size: usize,
    images: Vec<u32>,
}

impl TransitiveAction {
    /// The action on one orbit. `places` has each point's place in its own orbit.
    pub fn on_orbit(generators: &[Perm], orbit: &[usize], places: &[u32]) -> Self {
        let images = generators.iter().flat_map(|g| orbit.iter().map(|&p| places[g.image(p)]));
        Self { size: orbit.len(), images: images.collect() }
    }

    /// The images under each generator.
    pub fn rows(&self) -> impl Iterator<Item = &[u32]> {
        self.images.chunks_exact(self.size)
    }

    /// The generators that do something.
    pub fn perms(&self) -> Vec<Perm> {
        let perms = self.rows().map(|row| Perm::from_fn(self.size, |point| row[point] as usize));
        perms.filter(|perm| !perm.is_identity()).collect()
    }

    /// Numbers that equivalent actions share.
    pub fn fingerprint(&self) -> Vec<u32> {
        let fixed = |row: &[u32]| (0..).zip(row).filter(|(point, image)| point == *image).count();
        self.rows().map(fixed).chain([self.size]).map(|count| count as u32).collect()
    }

    /// Whether a renaming of the points is found that turns this action into `other`, of the same
    /// size. The search is cut short on large near misses, which only weakens the bound.
    pub fn is_equivalent(&self, other: &Self) -> bool {
        let mut steps = 64 * self.images.len() + (1 << 16);
        let mut names = vec![u32::MAX; self.size];
        let mut named = Vec::new();
        (0..self.size as u32).any(|first| {
            named.drain(..).for_each(|point: usize| names[point] = u32::MAX);
            named.push(0);
            names[0] = first;
            for next in 0..self.size {
                let point = named[next];
                for (ours, theirs) in self.rows().zip(other.rows()) {
                    let (image, name) = (ours[point] as usize, theirs[names[point] as usize]);
                    if names[image] == u32::MAX {
                        names[image] = name;
                        named.push(image);
                    }
                    if names[image] != name || steps == 0 {
                        return false;
                    }
                    steps -= 1;
                }
            }
            true
        })
    }

    /// The smallest blocks of two or more points that are found, or else a single block: the action
    /// on them, and the block of each point.
    pub fn blocks(&self, control: &Control) -> Result<(Self, Vec<u32>)> {
        let mut best = vec![0; self.size];
        let mut count = 1;
        for seed in self.seeds(control)? {
            control.check()?;
            let (classes, found) = self.join(seed);
            if found > count {
                (best, count) = (classes, found);
            }
            if is_prime(self.size / count) {
                break;
            }
        }
        // Number the blocks by their least points, which are the roots of their classes.
        let roots = (0..self.size).filter(|&point| best[point] == point).collect_vec();
        let mut numbers = vec![0; self.size];
        (0..).zip(&roots).for_each(|(number, &root)| numbers[root] = number);
        let blocks = best.iter().map(|&root| numbers[root]).collect_vec();
        let block = |point: u32| blocks[point as usize];
        let images = self.rows().flat_map(|row| roots.iter().map(|&root| block(row[root])));
        let quotient = Self { size: count, images: images.collect() };
        Ok((quotient, blocks))
    }

    /// Points that may share a block with 0: one from each short orbit of its stabiliser.
    fn seeds(&self, control: &Control) -> Result<Vec<usize>> {
        if is_prime(self.size) {
            return Ok(Vec::new());
        }
        let perms = self.perms();
        let mut sampler = ProductReplacement::new(&perms, control)?;
        let mut sample = || std::iter::repeat_with(|| sampler.sample()).take(6).collect_vec();
        let mut level = Level::new(0, Storage::for_degree(self.size));
        level.close_orbit(&sample(), control)?;
        level.close_orbit(&perms, control)?;
        let stabiliser = sample().into_iter().map(|perm| level.strip(perm)).collect_vec();
        let suborbits = points::orbits(&stabiliser, &(1..self.size).collect_vec());
        let short = suborbits.iter().filter(|orbit| orbit.len() < self.size / 2);
        Ok(short.sorted_by_key(|orbit| orbit.len()).take(SEEDS).map(|orbit| orbit[0]).collect())
    }

    /// The finest blocks in which 0 and `seed` lie together: the least point of each point's block,
    /// and the number of blocks.
    fn join(&self, seed: usize) -> (Vec<usize>, usize) {
        let images = |point: usize| self.rows().map(move |row| row[point] as usize);
        let leaders = points::block_leaders(self.size, (0, seed), images);
        let count = (0..self.size).filter(|&point| leaders[point] == point).count();
        (leaders, count)
    }
}
