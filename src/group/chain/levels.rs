//! The levels of a chain that may still be incomplete, and sifting through them.
//!
//! Whatever built them, each level's generators lie in the group and fix the earlier base points.
//! So products of one transversal element a level are distinct elements of the group, and the
//! product of the orbit lengths is a lower bound of the order. The chain is complete exactly when
//! that bound is the order.

use std::ops::Deref;
use std::sync::Arc;

use num_bigint::BigUint;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::level::{Level, Storage};
use crate::group::numbers::product;
use crate::perm::simd::{self, Simd, Task};
use crate::{Control, Error, Perm, Result, limits};

/// Clones share each level until one of them changes it.
#[derive(Clone, Debug)]
pub struct Levels {
    levels: Vec<Arc<Level>>,
    storage: Storage,
    bytes: usize,
}

impl Deref for Levels {
    type Target = [Arc<Level>];

    fn deref(&self) -> &Self::Target {
        &self.levels
    }
}

impl Levels {
    /// About the memory that they take.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The chain of the trivial group on this base.
    pub fn new(base: &[usize], storage: Storage) -> Result<Self> {
        let mut levels = Self { levels: Vec::new(), storage, bytes: 0 };
        base.iter().try_for_each(|&point| levels.push(point))?;
        Ok(levels)
    }

    /// The levels from `first` on.
    pub fn tail(&self, first: usize) -> Self {
        Self { levels: self[first..].to_vec(), ..*self }
    }

    /// `top`, followed by the levels of `self` from `first` on.
    pub fn with_top(&self, top: Level, first: usize) -> Self {
        let levels = std::iter::once(Arc::new(top)).chain(self[first..].iter().cloned()).collect();
        Self { levels, ..*self }
    }

    pub fn storage(&self) -> Storage {
        self.storage
    }

    /// Appends a level whose orbit is `point` alone.
    pub fn push(&mut self, point: usize) -> Result<()> {
        self.insert(self.len(), point)
    }

    /// Inserts such a level, for a point that the levels from `depth` on fix.
    pub fn insert(&mut self, depth: usize, point: usize) -> Result<()> {
        let level = Level::new(point, self.storage);
        self.bytes += level.bytes();
        self.levels.insert(depth, Arc::new(level));
        self.check_size()
    }

    /// Removes a level whose orbit is one point.
    pub fn remove(&mut self, depth: usize) {
        self.bytes = self.bytes.saturating_sub(self.levels.remove(depth).bytes());
    }

    /// Puts `tail`, a chain of the same group, in place of the levels from `first` on.
    pub fn replace_tail(&mut self, first: usize, tail: Self) {
        self.levels.splice(first.., tail.levels);
        self.bytes = self.iter().map(|level| level.bytes()).sum();
    }

    /// Adds a generator to one level, which may be a new last one.
    pub fn add(&mut self, depth: usize, generator: Perm, control: &Control) -> Result<()> {
        if depth == self.len() {
            let Some(moved) = generator.first_moved() else { return Ok(()) };
            self.push(moved)?;
        }
        self.change(depth, |level| level.add(generator, control))
    }

    /// Makes the orbit of one level closed under `perms`. Tells whether it grew.
    pub fn close_orbit(&mut self, depth: usize, perms: &[Perm], control: &Control) -> Result<bool> {
        let grows = perms.iter().any(|perm| self[depth].escaping_point(perm).is_some());
        if grows {
            self.change(depth, |level| level.close_orbit(perms, control))?;
        }
        Ok(grows)
    }

    fn change(
        &mut self,
        depth: usize,
        change: impl FnOnce(&mut Level) -> Result<()>,
    ) -> Result<()> {
        let level = Arc::make_mut(&mut self.levels[depth]);
        let before = level.bytes();
        change(level)?;
        self.bytes = (self.bytes + level.bytes()).saturating_sub(before);
        self.check_size()
    }

    fn check_size(&self) -> Result<()> {
        if self.bytes > limits::CHAIN_BYTES {
            let limit = limits::CHAIN_BYTES >> 20;
            return Err(Error::limit(format!(
                "this group's stabiliser chain needs more than the limit of {limit} MiB"
            )));
        }
        Ok(())
    }

    pub fn lengths(&self) -> Vec<usize> {
        self.iter().map(|level| level.orbit().len()).collect()
    }

    pub fn order(&self) -> BigUint {
        product(&self.lengths())
    }

    /// The generators of the levels from `first` on.
    pub fn generators(&self, first: usize) -> impl Iterator<Item = &Perm> {
        self.iter().skip(first).flat_map(|level| level.generators())
    }

    /// Sifts from level `first` on. Gives the level that stopped it, and what is left.
    pub fn sift(&self, first: usize, mut perm: Perm) -> (usize, Perm) {
        let passed = simd::dispatch(Sift { levels: &self[first..], residue: &mut perm });
        (first + passed, perm)
    }

    /// Whether `perm` sifts to the identity from level `first` on.
    pub fn accepts(&self, first: usize, perm: &Perm) -> bool {
        perm.is_identity() || {
            let residue = &mut perm.clone();
            simd::dispatch(Sift { levels: &self[first..], residue });
            residue.is_identity()
        }
    }

    /// The inverse of a product of one random transversal element a level, which for a complete
    /// chain is uniform in the group.
    pub fn random(&self, rng: &mut impl Rng) -> Perm {
        self.iter().fold(Perm::identity(), |perm, level| {
            level.trace_to_base(
                perm,
                *level.orbit().choose(rng).expect("an orbit has its base point"),
            )
        })
    }
}

struct Sift<'a> {
    levels: &'a [Arc<Level>],
    residue: &'a mut Perm,
}

impl Task for Sift<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> usize {
        for (depth, level) in self.levels.iter().enumerate() {
            let base = level.base();
            let mut point = self.residue.image(base);
            while point != base {
                let Some(step) = level.step(point) else { return depth };
                self.residue.multiply(step, simd);
                point = step.image(point);
            }
        }
        self.levels.len()
    }
}
