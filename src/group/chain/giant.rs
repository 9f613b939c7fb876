//! The symmetric and alternating groups: recognised by Jordan's theorem, with a chain that is a
//! formula and stores no permutation.

use itertools::Itertools;
use rand::Rng;
use rand::seq::SliceRandom;

use super::random::ProductReplacement;
use crate::group::numbers::is_prime;
use crate::group::points;
use crate::{Control, Perm, Result};

/// One element in `ln n / ln 2` is a witness, so a giant is all but never missed.
const TRIES: usize = 500;

/// The chain of all permutations of some points, or of the even ones.
#[derive(Clone, Debug)]
pub struct Giant {
    /// The moved points, in the order in which the base takes them.
    points: Vec<usize>,
    /// Each point's place in `points`.
    ranks: Vec<Option<u32>>,
    even: bool,
    /// Each level's base point, and how many of `points` the earlier levels have fixed.
    levels: Vec<(usize, usize)>,
}

impl Giant {
    /// Looks for a proof that the group is the symmetric or alternating group of its moved points.
    ///
    /// Let a transitive group of degree `n` have an element with a cycle of prime length `p`, where
    /// `n/2 < p < n - 2`. A power of it is a `p`-cycle, which no system of blocks survives, and by
    /// Jordan's theorem a primitive group with such a cycle contains the alternating group.
    pub fn recognise(
        generators: &[Perm],
        moved: &[usize],
        base: &[usize],
        sampler: &mut ProductReplacement,
        control: &Control,
    ) -> Result<Option<Self>> {
        let n = moved.len();
        if n < 8 || points::orbits(generators, &moved[..1])[0].len() < n {
            return Ok(None);
        }
        // Most elements of a giant have a long cycle, so it is soon plain when to stop looking.
        let (mut tries, mut long) = (0, 0);
        while tries < TRIES.min(16 + 4 * long) {
            control.check()?;
            tries += 1;
            let element = sampler.sample();
            if let Some(length) = element.cycle_lengths().find(|&p| n < 2 * p && p < n - 2) {
                long += 1;
                if is_prime(length) {
                    let even = generators.iter().all(|generator| generator.sign() == 1);
                    return Ok(Some(Self::new(moved, even, base)));
                }
            }
        }
        Ok(None)
    }

    /// The same group with a base that starts with `points`; with all of them, or those that it moves.
    pub fn rebased(&self, points: &[usize], keeps_all: bool) -> Self {
        let is_kept =
            |point: &usize| keeps_all || self.ranks.get(*point).is_some_and(Option::is_some);
        let moved = self.ranks.iter().positions(Option::is_some).collect_vec();
        Self::new(&moved, self.even, &points.iter().copied().filter(is_kept).collect_vec())
    }

    pub fn new(moved: &[usize], even: bool, base: &[usize]) -> Self {
        let ranks = vec![None; moved.last().map_or(0, |last| last + 1)];
        let mut giant = Self { points: Vec::new(), ranks, even, levels: Vec::new() };
        let needed = moved.len() - 1 - usize::from(even);
        for (number, &point) in base.iter().chain(moved).enumerate() {
            let fixed = giant.points.len();
            let is_new = moved.binary_search(&point).is_ok() && giant.ranks[point].is_none();
            if number < base.len() || (is_new && fixed < needed) {
                giant.levels.push((point, fixed));
            }
            if is_new {
                giant.ranks[point] = Some(fixed as u32);
                giant.points.push(point);
            }
        }
        giant
    }

    pub fn depth(&self) -> usize {
        self.levels.len()
    }

    /// The points that the group of `level` moves.
    fn free(&self, level: usize) -> &[usize] {
        let free = self.levels.get(level).map_or(&[][..], |&(_, fixed)| &self.points[fixed..]);
        if free.len() > 1 + usize::from(self.even) { free } else { &[] }
    }

    pub fn orbit(&self, level: usize) -> &[usize] {
        let (point, free) = (&self.levels[level].0, self.free(level));
        if free.first() == Some(point) { free } else { std::slice::from_ref(point) }
    }

    /// The cycle that takes the base point of `level` to `point`: a swap, or else a 3-cycle.
    fn cycle(&self, level: usize, point: usize) -> Option<Vec<usize>> {
        let (base, fixed) = self.levels[level];
        if point == base {
            return Some(Vec::new());
        }
        let rank = (*self.ranks.get(point)?)? as usize;
        let orbit = self.orbit(level);
        let third = orbit.iter().rev().copied().find(|&third| self.even && third != point);
        (orbit.len() > 1 && rank > fixed).then(|| [base, point].into_iter().chain(third).collect())
    }

    pub fn transversal(&self, level: usize, point: usize) -> Option<Perm> {
        self.cycle(level, point).map(|cycle| Perm::from_cycle(&cycle))
    }

    pub fn generators(&self, level: usize) -> Vec<Perm> {
        let free = self.free(level);
        let Some(short) = free.get(..2 + usize::from(self.even)) else { return Vec::new() };
        let long = &free[usize::from(self.even && free.len().is_multiple_of(2))..];
        let mut generators = vec![Perm::from_cycle(short), Perm::from_cycle(long)];
        generators.dedup();
        generators
    }

    pub fn sift(&self, perm: &Perm) -> (usize, Perm) {
        // A level changes only two or three images, which are found through the inverse.
        let degree = perm.degree().max(self.ranks.len());
        let mut images: Vec<usize> = (0..degree).map(|point| perm.image(point)).collect();
        let mut sources = vec![0; degree];
        images.iter().enumerate().for_each(|(point, &image)| sources[image] = point);
        let mut passed = 0;
        for &(base, _) in &self.levels {
            let image = images.get(base).copied().unwrap_or(base);
            let Some(cycle) = self.cycle(passed, image) else { break };
            for pair in cycle.windows(2) {
                images.swap(sources[pair[0]], sources[pair[1]]);
                sources.swap(pair[0], pair[1]);
            }
            passed += 1;
        }
        (passed, Perm::from_fn(degree, |point| images[point]))
    }

    pub fn random(&self, rng: &mut impl Rng) -> Perm {
        let mut shuffled = self.points.clone();
        shuffled.shuffle(rng);
        let image = |point: usize| self.ranks[point].map_or(point, |rank| shuffled[rank as usize]);
        let perm = Perm::from_fn(self.ranks.len(), image);
        if self.even && perm.sign() < 0 {
            perm * &Perm::from_cycle(&self.points[..2])
        } else {
            perm
        }
    }
}
