//! Guess at random, then prove: which method is tried when.

use std::time::Duration;

use num_bigint::BigUint;

use super::bound::{BlockStructure, UpperBound};
use super::giant::Giant;
use super::level::Storage;
use super::levels::Levels;
use super::order::{CERTAINTY, Proof};
use super::random::{self, ProductReplacement};
use super::{random_schreier_sims, schreier_sims, solvable, verify};
use crate::group::points;
use crate::{Control, ErrorKind, Perm, Result, limits};

/// Up to so many moved points, the deterministic algorithm is done before a bound would be.
pub const FEW_POINTS: usize = 36;
/// Beyond so many moved points, no bound is sought for a group with a short base, since the other
/// proofs are quicker there.
const MANY_POINTS: usize = 1024;
const SHORT_BASE: usize = 4;
/// Random elements that must sift before a guess is thought worth a proof.
const LIKELY: usize = 12;
/// From this mean orbit length on, Sims's verification is quicker than Schreier generators.
const LONG_ORBIT: usize = 48;

/// A chain as its levels, or as the formula of a symmetric or alternating group.
#[derive(Clone, Debug)]
pub enum Representation {
    Levels(Levels),
    Giant(Giant),
}

/// Builds the chain of one group.
pub struct ChainBuilder<'a> {
    /// None is the identity.
    pub generators: &'a [Perm],
    pub moved: &'a [usize],
    pub base: &'a [usize],
    /// Those of a proven chain of a smaller group, which the upper bound asks for.
    pub orbit_lengths: fn(&[Perm], &Control) -> Result<Vec<usize>>,
    pub control: &'a Control,
}

/// What is known, and what is wanted.
#[derive(Clone, Copy)]
pub enum Goal<'a> {
    /// A proof, however long it takes.
    Proof,
    /// A proof, or the guess alone if there is none within this time and the limit of memory.
    ProofWithin(Duration),
    /// A chain of this order.
    Order(&'a BigUint),
}

impl ChainBuilder<'_> {
    pub fn build(&self, goal: Goal) -> Result<(Representation, Option<Proof>)> {
        let Self { generators, moved, base, control, .. } = *self;
        let proven = |levels, proof| Ok((Representation::Levels(levels), Some(proof)));
        if generators.is_empty() || (moved.len() <= FEW_POINTS && !matches!(goal, Goal::Order(_))) {
            return proven(self.deterministic()?, Proof::SchreierGenerators);
        }
        if generators.len() == 1
            && let Some(levels) = solvable::chain(generators, base, control)?
        {
            return proven(levels, Proof::Solvable);
        }
        let mut sampler = ProductReplacement::new(generators, control)?;
        if moved.len() > FEW_POINTS
            && let Some(giant) = Giant::recognise(generators, moved, base, &mut sampler, control)?
        {
            return Ok((Representation::Giant(giant), Some(Proof::Jordan)));
        }

        let mut levels = Levels::new(base, Storage::for_degree(points::degree(generators)))?;
        if let Goal::Order(order) = goal {
            let is_reached = |levels: &Levels| levels.order() == *order;
            return match random_schreier_sims::grow(
                &mut levels,
                || sampler.sample(),
                CERTAINTY,
                is_reached,
                control,
            )? {
                true => proven(levels, Proof::KnownOrder),
                false => self.build(Goal::Proof),
            };
        }
        let (limited, may_guess) = match goal {
            Goal::ProofWithin(time) => (control.with_time_limit(time), true),
            _ => (control.clone(), false),
        };
        match self.prove(&mut levels, &mut sampler, &limited) {
            Ok(proof) => proven(levels, proof),
            Err(error) if may_guess && error.kind() == ErrorKind::Limit => {
                self.grow_until_stable(&mut levels, &mut sampler, CERTAINTY)?;
                Ok((Representation::Levels(levels), None))
            }
            Err(error) => Err(error),
        }
    }

    /// Makes `levels` a complete chain, with the cheapest proof that works. Whatever may be slow
    /// runs under `limited`, and leaves `levels` a sound guess if it is stopped.
    fn prove(
        &self,
        levels: &mut Levels,
        sampler: &mut ProductReplacement,
        limited: &Control,
    ) -> Result<Proof> {
        let Self { generators, moved, base, control, .. } = *self;
        let is_long = |levels: &Levels| levels.len() > base.len() + SHORT_BASE;
        let is_worth_bounding = moved.len() <= MANY_POINTS
            || random_schreier_sims::grow(levels, || sampler.sample(), 1, is_long, control)?;
        if is_worth_bounding && self.meets_bound(levels, sampler, limited)? {
            return Ok(Proof::UpperBound);
        }
        if let Some(solved) = solvable::chain(generators, base, limited)? {
            *levels = solved;
            return Ok(Proof::Solvable);
        }
        let points: usize = levels.lengths().iter().sum();
        let tables = points.saturating_mul(size_of::<u32>() * points::degree(generators));
        if points < LONG_ORBIT * levels.len() && tables < limits::CHAIN_BYTES / 2 {
            *levels = ChainBuilder { control: limited, ..*self }.deterministic()?;
            return Ok(Proof::SchreierGenerators);
        }
        self.grow_until_stable(levels, sampler, 0)?;
        while let Some(witness) = verify::witness(levels, limited)? {
            random_schreier_sims::sift_pool(levels, vec![witness], &mut random::seeded(), control)?;
            self.grow_until_stable(levels, sampler, LIKELY)?;
        }
        Ok(Proof::Verification)
    }

    /// Grows `levels` towards ever more costly upper bounds. Tells whether it met one.
    fn meets_bound(
        &self,
        levels: &mut Levels,
        sampler: &mut ProductReplacement,
        limited: &Control,
    ) -> Result<bool> {
        let control = self.control;
        let order = |smaller: &[Perm]| (self.orbit_lengths)(smaller, limited);
        let mut meets = |bound: UpperBound| {
            random_schreier_sims::grow(
                levels,
                || sampler.sample(),
                LIKELY,
                |levels| bound.is_met(levels),
                control,
            )
        };
        let mut structure = BlockStructure::new(self.generators, self.moved, control)?;
        Ok(meets(structure.quick_bound(&order, control)?)?
            || meets(structure.close_bound(&order, control)?)?
            || (structure.join_layers(&order)? && meets(structure.quick_bound(&order, control)?)?))
    }

    /// Grows `levels` until it accepts every generator, and then `in_a_row` random elements.
    fn grow_until_stable(
        &self,
        levels: &mut Levels,
        sampler: &mut ProductReplacement,
        in_a_row: usize,
    ) -> Result<()> {
        loop {
            random_schreier_sims::grow(
                levels,
                || sampler.sample(),
                in_a_row,
                |_| false,
                self.control,
            )?;
            let mut grew = false;
            for some in self.generators.chunks(16) {
                grew |= random_schreier_sims::sift_pool(
                    levels,
                    some.to_vec(),
                    &mut random::seeded(),
                    self.control,
                )?;
            }
            if !grew {
                return Ok(());
            }
        }
    }

    fn deterministic(&self) -> Result<Levels> {
        let mut levels = Levels::new(self.base, Storage::Table)?;
        let mut rng = random::seeded();
        // Two or three scrambled elements usually leave the generators themselves nothing to add.
        let scrambles = if self.generators.len() > 2 { 3 } else { 0 };
        let mut scramble = || random::subproduct(self.generators, &mut rng);
        let scrambles: Vec<Perm> =
            (0..scrambles).map(|_| scramble() * &scramble() * &scramble()).collect();
        for generator in scrambles.iter().chain(self.generators) {
            schreier_sims::extend(&mut levels, generator, &mut rng, self.control)?;
        }
        Ok(levels)
    }
}
