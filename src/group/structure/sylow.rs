//! Sylow subgroups, by homomorphisms and centralisers (Butler and Cannon, 1989 and 1991).

use num_traits::Zero;

use super::action::Action;
use super::rng::fixed_rng;
use crate::group::numbers::{is_prime, split_off};
use crate::group::points::{cells, orbit_leaders};
use crate::{Control, Error, Group, Perm, Result};

impl Group {
    /// A subgroup whose order is the highest power of `prime` that divides the group's.
    ///
    /// Invariant: `group` holds such a subgroup. Each round makes it smaller.
    pub fn sylow(&self, prime: usize, control: &Control) -> Result<Self> {
        if !is_prime(prime) {
            return Err(Error::syntax(format!("{prime} is not a prime")));
        }
        if !(self.order(control)? % prime).is_zero() {
            return Ok(Self::new([]));
        }
        if let Some(giant) = self.as_giant(control)? {
            return giant.sylow(prime);
        }
        let mut group = self.clone();
        while !group.is_p_group(prime, control)? {
            group = match group.smaller_action(prime, control)? {
                Some(action) => action.sylow_preimage(prime, control)?,
                None => group.shrink_by_centralizer(prime, control)?,
            };
        }
        Ok(group)
    }

    /// An action on one orbit of several, or on blocks, whose image is not a p-group.
    fn smaller_action(&self, prime: usize, control: &Control) -> Result<Option<Action>> {
        let orbits = self.orbits();
        for orbit in &orbits {
            let action = match orbits.len() {
                1 => self.action(&self.minimal_blocks(orbit, control)?)?,
                _ => self.action_on_orbit(orbit)?,
            };
            if !action.image().is_p_group(prime, control)? {
                return Ok(Some(action));
            }
        }
        Ok(None)
    }

    /// A p-group has a centre, so some `z` of order p commutes with a whole Sylow subgroup.
    fn shrink_by_centralizer(&self, prime: usize, control: &Control) -> Result<Self> {
        let order = self.order(control)?;
        let wanted = split_off(&order, prime).0;
        let mut rng = fixed_rng();
        // Such a `z` commutes with any given element of order p, up to conjugacy: so the search
        // goes on within the best centraliser so far.
        let (mut best, mut pool) = (0, self.clone());
        loop {
            control.check()?;
            let Some(z) = power_of_order(&pool.random(&mut rng, control)?, prime) else {
                continue;
            };
            let centralizer = self.centralizer(&z, control)?;
            let size = centralizer.order(control)?;
            if size == order {
                // `z` is central: its cycles are blocks, and the kernel on them is a p-group.
                let mut cycles = cells(&orbit_leaders(self.degree(), &[z]));
                let moved = self.moved_points();
                cycles.retain(|cycle| moved.binary_search(&cycle[0]).is_ok());
                return self.action(&cycles)?.sylow_preimage(prime, control);
            }
            match split_off(&size, prime).0 {
                exponent if exponent == wanted => return Ok(centralizer),
                exponent if exponent >= best => (best, pool) = (exponent, centralizer),
                _ => {}
            }
        }
    }
}

impl Action {
    /// The preimage of a Sylow subgroup of the image, which holds one of the group.
    fn sylow_preimage(&self, prime: usize, control: &Control) -> Result<Group> {
        self.preimage(&self.image().sylow(prime, control)?, control)
    }
}

/// A power of `element` whose order is `prime`, if it has one.
fn power_of_order(element: &Perm, prime: usize) -> Option<Perm> {
    let order = element.order();
    (&order % prime).is_zero().then(|| element.big_pow(&(order / prime)))
}
