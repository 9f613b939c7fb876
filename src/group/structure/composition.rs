//! Composition factors.
//!
//! By the Jordan–Hölder theorem the factors of a group are those of a normal subgroup together
//! with those of the quotient, whichever subgroup is taken. Orbits, blocks and commutators give
//! normal subgroups until the group is primitive and perfect. The O'Nan–Scott theorem lists the
//! few ways in which such a group can still fail to be simple (Neumann, 1986).

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;

use super::simple::SimpleGroup;
use crate::group::numbers::{factorize, prime_factors};
use crate::{Control, Group, Result};

impl Group {
    /// The simple groups that this one is built from, the largest first, with repeats.
    pub fn composition_factors(&self, control: &Control) -> Result<Vec<SimpleGroup>> {
        let mut factors = Vec::new();
        // Invariant: the answer is `factors` together with the factors of the groups in `open`.
        let mut open = vec![self.clone()];
        while let Some(group) = open.pop() {
            let order = group.order(control)?;
            if let Some(giant) = group.as_giant(control)? {
                let (order, name) =
                    (order >> u8::from(!giant.is_even), Some(format!("A{}", giant.points.len())));
                factors.push(SimpleGroup { order, name });
                factors.extend((!giant.is_even).then(|| SimpleGroup::cyclic(2)));
                continue;
            }
            // With at most two primes in its order a group is solvable, by Burnside's theorem.
            if factorize(&order, control)?.len() <= 2 {
                factors.extend(cyclic_factors(&order, control)?);
                continue;
            }
            let orbits = group.orbits();
            let blocks = group.minimal_blocks(&orbits[0], control)?;
            if orbits.len() > 1 || blocks.len() > 1 {
                let action = match orbits.len() {
                    1 => group.action(&blocks)?,
                    _ => group.action_on_orbit(&orbits[0])?,
                };
                open.extend([action.kernel(control)?, action.image().clone()]);
                continue;
            }
            let derived = group.derived(control)?;
            match &order / derived.order(control)? {
                index if index == 1u8.into() => factors.extend(group.perfect_primitive(control)?),
                index => {
                    factors.extend(cyclic_factors(&index, control)?);
                    open.push(derived);
                }
            }
        }
        factors.sort_by(|a, b| (&b.order, &b.name).cmp(&(&a.order, &a.name)));
        Ok(factors)
    }

    /// Whether the group has exactly two normal subgroups: itself and the trivial one.
    pub fn is_simple(&self, control: &Control) -> Result<bool> {
        Ok(self.composition_factors(control)?.len() == 1)
    }

    /// The factors of a perfect primitive group. On up to a million points it is simple, or the
    /// square of a simple group acting on that group, or has a degree that is a proper power: an
    /// affine group or a product action.
    fn perfect_primitive(&self, control: &Control) -> Result<Vec<SimpleGroup>> {
        let (points, order) = (self.moved_points(), self.order(control)?);
        let stabilizer_factors =
            |group: &Self| group.stabilizer(&points[..1], control)?.composition_factors(control);
        if order == BigUint::from(points.len()).pow(2)
            && let [simple] = &stabilizer_factors(self)?[..]
        {
            return Ok(vec![simple.clone(); 2]);
        }
        let primes = prime_factors(points.len());
        let is_power = primes.iter().dedup_with_count().fold(0, |gcd, (n, _)| gcd.gcd(&n)) > 1;
        let is_alternating = order * 2u8 == (1..=points.len()).map(BigUint::from).product();
        if is_power && !is_alternating {
            // In those two cases the centre of a Sylow subgroup lies in a proper normal subgroup.
            let centre = self.sylow(primes[0], control)?.centre(control)?;
            let normal = self.normal_closure(centre.generators(), control)?;
            if normal.order(control)? < self.order(control)? {
                // N is transitive, so G/N is the quotient of their stabilisers.
                let mut factors = stabilizer_factors(self)?;
                factors.extend(normal.composition_factors(control)?);
                for shared in stabilizer_factors(&normal)? {
                    let place = factors.iter().position(|factor| *factor == shared);
                    place.map(|place| factors.swap_remove(place));
                }
                return Ok(factors);
            }
        }
        Ok(vec![SimpleGroup::identify(self, control)?])
    }
}

/// The factors of a solvable group of this order.
fn cyclic_factors(order: &BigUint, control: &Control) -> Result<Vec<SimpleGroup>> {
    let primes = factorize(order, control)?.into_iter();
    Ok(primes.flat_map(|(prime, times)| vec![SimpleGroup::cyclic(prime); times]).collect())
}
