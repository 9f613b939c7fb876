//! The chain of the same group on another base.
//!
//! If the new point is in the level's orbit, conjugating the chain by a transversal element puts it
//! there. The levels stay as they are, and only the numbering of the points changes. Otherwise the
//! levels from there on are built again, from uniformly random elements of the old ones.

use itertools::Itertools;

use super::giant::Giant;
use super::levels::Levels;
use super::strategy::Representation;
use super::{Proof, StabChain, random, random_schreier_sims};
use crate::{Control, Perm, Result};

impl StabChain {
    /// A chain whose base starts with `points`, even where a level is then trivial.
    pub(crate) fn with_base(&self, points: &[usize], control: &Control) -> Result<Self> {
        if points.iter().any(|&point| self.numbering.inner(point).is_none()) {
            return Self::with_order(&self.generators, points, &self.order(), control);
        }
        self.rebased(points, true, control)
    }

    /// A chain whose base starts with those of `points` that the earlier ones do not pin down.
    pub(crate) fn with_base_from(&self, points: &[usize], control: &Control) -> Result<Self> {
        self.rebased(points, false, control)
    }

    fn rebased(&self, points: &[usize], keeps_all: bool, control: &Control) -> Result<Self> {
        let (generators, mut numbering) = (self.generators.clone(), self.numbering.clone());
        let points = points.iter().filter_map(|&point| numbering.inner(point)).collect_vec();
        let mut levels = match &self.representation {
            Representation::Levels(levels) => levels.clone(),
            Representation::Giant(giant) => {
                let giant = Giant::rebased(giant, &points, keeps_all);
                return Ok(Self {
                    generators,
                    numbering,
                    representation: Representation::Giant(giant),
                    proof: self.proof,
                });
            }
        };
        let (mut twist, mut untwist, mut depth) = (Perm::identity(), Perm::identity(), 0);
        for (place, &point) in points.iter().enumerate() {
            control.check()?;
            while levels.get(depth).is_some_and(|level| level.orbit().len() == 1) {
                levels.remove(depth);
            }
            let point = untwist.image(point);
            let is_moved = |point: usize| levels.generators(depth).any(|g| g.image(point) != point);
            match levels.get(depth) {
                None if !keeps_all => break,
                Some(level) if level.base() == point => {}
                Some(level) if level.reaches(point) => {
                    twist = level.transversal(point) * &twist;
                    untwist = twist.inverse();
                }
                _ if is_moved(point) => {
                    let wanted = points[place..].iter().map(|&point| untwist.image(point));
                    let wanted = wanted
                        .filter(|&point| is_moved(point))
                        .take(2 * (levels.len() - depth) + 4);
                    let (old, mut rng) = (levels.tail(depth), random::seeded());
                    let (mut new, order) =
                        (Levels::new(&wanted.collect_vec(), old.storage())?, old.order());
                    let is_complete = |new: &Levels| new.order() == order;
                    random_schreier_sims::grow(
                        &mut new,
                        || old.random(&mut rng),
                        usize::MAX,
                        is_complete,
                        control,
                    )?;
                    levels.replace_tail(depth, new);
                }
                _ if keeps_all => levels.insert(depth, point)?,
                _ => continue,
            }
            depth += 1;
        }
        for level in (depth..levels.len()).rev() {
            if levels[level].orbit().len() == 1 {
                levels.remove(level);
            }
        }
        numbering.twist(twist);
        let (representation, proof) = (Representation::Levels(levels), Some(Proof::KnownOrder));
        Ok(Self { generators, numbering, representation, proof })
    }
}
