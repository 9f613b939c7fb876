//! Sims's verification of a guessed chain, for long orbits, where Schreier generators are too many.
//!
//! It works upwards. Let `K` be the group of the levels below, known to be complete, and `α` this
//! level's base point. Starting from `M = K`, the level's elements `z` are added one at a time, and
//! each time it is checked that the stabiliser of `α` in `<M, z>` is still `K`. Symmetry under `M`
//! lets a few checks stand for all the Schreier generators.

use itertools::Itertools;
use rand::seq::IndexedRandom;

use super::level::Level;
use super::levels::Levels;
use super::random::{self, Random};
use super::{random_schreier_sims, solvable};
use crate::group::points;
use crate::{Control, Error, Perm, Progress};

/// With more orbits of `M` than this, a chain for each costs more than it saves.
const MOST_ORBITS: usize = 48;
/// With more checks than this ahead, it is worth asking whether the group is solvable.
const MANY_CHECKS: usize = 200;
/// Random elements that are taken at once to change the base.
const POOL: usize = 4;
/// Random elements that are first tried as generators.
const FEW: usize = 8;

enum Stop {
    /// An element of the group that the chain does not accept.
    Witness(Perm),
    Error(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

type Checked<T = ()> = Result<T, Stop>;

/// `None` if `levels` is a complete chain of the group that its own generators generate; or else
/// an element of that group which it does not accept.
pub fn witness(levels: &Levels, control: &Control) -> crate::Result<Option<Perm>> {
    let (generators, verified) = Default::default();
    let mut check =
        Verifier { levels, depth: 0, generators, verified, rng: random::seeded(), control };
    let total = levels.len() as u64;
    let outcome = (0..).zip((0..levels.len()).rev()).try_for_each(|(done, depth)| {
        control.report(Progress::Step { task: "verifying the chain", done, total });
        check.depth = depth;
        check.level()
    });
    control.report(Progress::Finished);
    match outcome {
        Ok(()) => Ok(None),
        Err(Stop::Witness(witness)) => Ok(Some(witness)),
        Err(Stop::Error(error)) => Err(error),
    }
}

struct Verifier<'a> {
    levels: &'a Levels,
    depth: usize,
    /// They generate `M`.
    generators: Vec<Perm>,
    /// Generators of the groups of the last 0, 1, 2, ... levels.
    verified: Vec<Vec<Perm>>,
    rng: Random,
    control: &'a Control,
}

impl Verifier<'_> {
    fn level(&mut self) -> Checked {
        let level = &*self.levels[self.depth];
        for generator in &self.generators {
            if let Some(point) = level.escaping_point(generator) {
                return Err(Stop::Witness(level.transversal(point) * generator));
            }
        }
        self.use_fewer_generators()?;
        self.verified.push(self.generators.clone());
        if self.generators.is_empty() && is_regular(level) {
            self.generators = level.generators().to_vec();
            return Ok(());
        }
        // Elements that take α to a fixed point of K come first, because they should normalise K.
        let is_fixed = |&point: &usize| self.generators.iter().all(|g| g.image(point) == point);
        let fixed = level.orbit().iter().copied().filter(is_fixed).collect_vec();
        let mut m =
            self.levels.with_top(Level::new(level.base(), self.levels.storage()), self.depth + 1);
        for point in fixed {
            if !m[0].reaches(point) {
                m = self.add(&m, level.transversal(point))?;
            }
        }
        for z in level.generators() {
            if !m.accepts(0, z) {
                m = self.add(&m, z.clone())?;
            }
        }
        Ok(())
    }

    /// Checks that `element`, which lies in this level's group, is a transversal element times one of `K`.
    fn require(&self, element: Perm) -> Checked {
        self.control.check()?;
        if self.levels.accepts(self.depth, &element) { Ok(()) } else { Err(Stop::Witness(element)) }
    }

    /// The chain of `<M, z>`, once it is certain that `K` is its stabiliser.
    fn add(&mut self, m: &Levels, z: Perm) -> Checked<Levels> {
        let mut generators = self.generators.clone();
        generators.push(z.clone());
        let mut top = Level::clone(&m[0]);
        top.close_orbit(&generators, self.control)?;
        let larger = self.levels.with_top(top, self.depth + 1);
        let top = &larger[0];
        if self.normalises(m, &z)? {
            // Then the orbit is that of M, some k times over, and z^k must lie in M.
            let copies = top.orbit().len() / m[0].orbit().len();
            self.require(m[0].strip(z.pow(copies as i64)))?;
        } else {
            let parts = points::orbits(&self.generators, top.orbit());
            if parts.len() <= MOST_ORBITS {
                self.by_suborbits(m, &z, &parts, &larger, &generators)?;
            } else if !self.is_solvable_with_order(&generators, &larger)? {
                for &point in top.orbit() {
                    let transversal = top.transversal(point);
                    generators
                        .iter()
                        .try_for_each(|s| self.require(top.strip(&transversal * s)))?;
                }
            }
        }
        self.generators = generators;
        Ok(larger)
    }

    fn normalises(&self, m: &Levels, z: &Perm) -> Checked<bool> {
        let inverse = z.inverse();
        for generator in self.generators.iter().rev() {
            self.control.check()?;
            let conjugate = &inverse * generator * z;
            if conjugate != *generator && !m.accepts(0, &conjugate) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn is_solvable_with_order(&self, generators: &[Perm], chain: &Levels) -> Checked<bool> {
        let solved = solvable::chain(generators, &[], self.control)?;
        Ok(solved.is_some_and(|solved| solved.order() == chain.order()))
    }

    /// Gives each point of the orbit a coset of `K`, and checks that `M` and `z` permute the cosets
    /// as they do the points. Then `<M, z>` is their union, and `K` is the stabiliser.
    ///
    /// For one point `λ` of each orbit of `M`, let `u` take `α` there. The point `λ^m` gets
    /// the coset `K·u·m`, which is well defined, and right for `M`, if `u·M_λ·u⁻¹` lies in `K`.
    /// If both `l` and `z⁻¹·l·z` lie in `M`, then `z` is right at a point exactly when it is right
    /// at its image under `l`, so one point from each orbit of such elements is enough.
    fn by_suborbits(
        &mut self,
        m: &Levels,
        z: &Perm,
        parts: &[Vec<usize>],
        larger: &Levels,
        generators: &[Perm],
    ) -> Checked {
        let top = &larger[0];
        let mut suborbits = vec![(Perm::identity(), Level::clone(&m[0]))];
        for part in &parts[1..] {
            let (rebased, changed) = self.rebase(m, part)?;
            let u = top.transversal(rebased[0].base());
            let inverse = u.inverse();
            let upper = rebased[1..changed].iter().flat_map(|level| level.generators());
            let lower = &self.verified[rebased.len() - changed];
            upper.chain(lower).try_for_each(|s| self.require(&u * s * &inverse))?;
            suborbits.push((u, Level::clone(&rebased[0])));
        }
        let home = |point: usize| {
            suborbits.iter().find(|(_, level)| level.reaches(point)).expect("they cover the orbit")
        };

        // Such an `l` takes the preimage of α under z to the preimage of a point of M's own orbit.
        let inverse = z.inverse();
        let start = inverse.image(top.base());
        let level = &home(start).1;
        let ends = m[0].orbit().iter().map(|&point| inverse.image(point));
        let ends = ends.filter(|&end| level.reaches(end)).collect_vec();
        let mut symmetries = Vec::new();
        for _ in 0..6 + ends.len().ilog2() {
            self.control.check()?;
            let random = m.random(&mut self.rng);
            let (reached, end) =
                (random.image(start), *ends.choose(&mut self.rng).unwrap_or(&start));
            let l = level.trace_to_base(random, reached) * &level.transversal(end);
            if m.accepts(0, &(&inverse * &l * z)) {
                symmetries.push(l);
            }
        }

        let classes = points::orbits(&symmetries, top.orbit());
        if classes.len() > MANY_CHECKS && self.is_solvable_with_order(generators, larger)? {
            return Ok(());
        }
        let coset = |point: usize| &home(point).0 * &home(point).1.transversal(point);
        classes.iter().try_for_each(|class| {
            self.require(coset(class[0]) * z * &coset(z.image(class[0])).inverse())
        })
    }

    /// Puts a few random elements in place of the generators of `K`, if they are seen to reach its order.
    fn use_fewer_generators(&mut self) -> Checked {
        let chain = self.levels.tail(self.depth + 1);
        let order = chain.order();
        let mut count = FEW;
        while 3 * count < self.generators.len() {
            let few = (0..count).map(|_| chain.random(&mut self.rng)).collect_vec();
            let mut trial = Levels::new(&[], chain.storage())?;
            random_schreier_sims::sift_pool(&mut trial, few.clone(), &mut self.rng, self.control)?;
            if trial.order() == order {
                self.generators = few;
                break;
            }
            count *= 2;
        }
        Ok(())
    }

    /// A complete chain of `M` whose base starts with a point of `orbit`. If a base point will do,
    /// it only has to be moved up, and the levels below it stay. Also gives the number of new levels.
    fn rebase(&mut self, m: &Levels, orbit: &[usize]) -> Checked<(Levels, usize)> {
        let mut base = m.iter().map(|level| level.base()).collect_vec();
        let place = base.iter().position(|point| orbit.contains(point));
        let place = place.unwrap_or_else(|| {
            base.push(orbit[0]);
            m.len()
        });
        base[..=place].rotate_right(1);
        let mut rebased = Levels::new(&base[..=place], m.storage())?;
        let tail = m.tail(m.len().min(place + 1));
        let order = m.order() / tail.order();
        while rebased.order() < order {
            let mut pool = (0..POOL).map(|_| m.random(&mut self.rng)).collect_vec();
            for depth in 0..=place {
                random_schreier_sims::descend(
                    &mut rebased,
                    depth,
                    &mut pool,
                    &mut self.rng,
                    self.control,
                )?;
            }
        }
        rebased.replace_tail(place + 1, tail);
        Ok((rebased, place + 1))
    }
}

/// Whether only the identity fixes the base point `α`, in the group of the level's generators.
///
/// If the stabiliser fixes the image of `α` under each generator, it is normal; and if it then
/// fixes one point of each orbit, it is trivial. It fixes `γ` exactly when `α^g ↦ γ^g` is well defined.
fn is_regular(level: &Level) -> bool {
    let (generators, base) = (level.generators(), level.base());
    let fixes = |point: usize| {
        let mut partners = vec![None; points::degree(generators).max(base + 1)];
        partners[base] = Some(point);
        let mut open = vec![(base, point)];
        while let Some((ours, theirs)) = open.pop() {
            for (ours, theirs) in generators.iter().map(|g| (g.image(ours), g.image(theirs))) {
                match partners[ours].replace(theirs) {
                    None => open.push((ours, theirs)),
                    Some(known) if known != theirs => return false,
                    Some(_) => {}
                }
            }
        }
        true
    };
    let orbits = points::orbits(generators, &points::moved(generators));
    generators.iter().map(|g| g.image(base)).chain(orbits.iter().map(|orbit| orbit[0])).all(fixes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::group::chain::level::Storage;

    #[test]
    fn a_level_is_regular_only_if_its_stabiliser_is_trivial() {
        for (generators, expected) in [
            (["(1,2)(3,4)", "(1,3)(2,4)"], true),
            (["(1,2,3)(4,5,6)", "(1,4)(2,6)(3,5)"], true),
            (["(1,2,3)", "(1,2)"], false),
            (["(1,2)", "(1,2)(3,4)"], false),
        ] {
            let mut level = Level::new(0, Storage::Table);
            for generator in generators {
                level.add(generator.parse().unwrap(), &Control::new()).unwrap();
            }
            assert_eq!(is_regular(&level), expected, "{generators:?}");
        }
    }
}
