//! A subgroup among its conjugates: normalisers, cores and Sylow subgroups.

use itertools::Itertools;

use super::backtrack::{Backtrack, Colours, Property, Side, mix};
use super::elements::check_room;
use crate::group::points::{leaders, orbit_leaders};
use crate::{Control, Group, Perm, Result};

/// The most points whose pairs are coloured; by stabilisers, an eighth as many.
const PAIRED_POINTS: usize = 1024;
/// The most points whose stabilisers are looked at.
const BASE: usize = 64;

impl Group {
    /// The group `g⁻¹ H g`.
    #[must_use]
    pub fn conjugate(&self, by: &Perm) -> Self {
        self.isomorphic_copy(self.generators().iter().map(|g| g.conjugate(by)).collect())
    }

    /// The elements `g` with `g⁻¹ H g = H`, where `H` need not be a subgroup.
    pub fn normalizer(&self, other: &Self, control: &Control) -> Result<Self> {
        if self.moving_conjugation(other, control)?.is_none() {
            return Ok(self.clone());
        }
        let property =
            Normalizes { group: other, degree: self.degree().max(other.degree()), control };
        let orbits = other.orbits().into_iter().flatten();
        let base = other.chain(control)?.base().into_iter().chain(orbits).unique();
        let base = base.filter(|&point| point < self.degree()).collect_vec();
        let found = Backtrack::new(&[self], property.degree, &base, &property, control)?.subgroup();
        control.check()?;
        found
    }

    /// A generator `h` of `other` and one `g` of this group with `g⁻¹ h g` outside `other`. There
    /// are such exactly if this group does not normalise `other`.
    pub fn moving_conjugation(&self, other: &Self, control: &Control) -> Result<Option<[Perm; 2]>> {
        for (h, g) in other.generators().iter().cartesian_product(self.generators()) {
            control.check()?;
            if !other.contains(&h.conjugate(g), control)? {
                return Ok(Some([h.clone(), g.clone()]));
            }
        }
        Ok(None)
    }

    /// What all conjugates of `subgroup` share: the largest normal subgroup within it.
    pub fn core(&self, subgroup: &Self, control: &Control) -> Result<Self> {
        let mut core = subgroup.clone();
        while let Some([_, g]) = self.moving_conjugation(&core, control)? {
            core = core.intersection(&core.conjugate(&g), control)?;
        }
        Ok(core)
    }

    /// The different groups `g⁻¹ H g`: one for each coset of the normaliser, `H` first.
    pub fn conjugates(&self, subgroup: &Self, control: &Control) -> Result<Vec<Self>> {
        let normalizer = self.normalizer(subgroup, control)?;
        let points = subgroup.generators().len().saturating_mul(self.degree());
        check_room(&self.index(&normalizer, control)?, points, "conjugates")?;
        Ok(self.cosets(&normalizer, control)?.iter().map(|g| subgroup.conjugate(g)).collect())
    }

    /// Every Sylow subgroup for `prime`.
    pub fn sylows(&self, prime: usize, control: &Control) -> Result<Vec<Self>> {
        self.conjugates(&self.sylow(prime, control)?.with_few_generators(control)?, control)
    }
}

/// The property of conjugating a group into itself. Such an element takes the stabiliser of some
/// points to that of their images, and so its orbits on points and on pairs to the other's.
struct Normalizes<'a> {
    group: &'a Group,
    degree: usize,
    control: &'a Control,
}

/// The orbits of a group, each point or pair known by the least in its orbit.
struct Orbits {
    points: Vec<usize>,
    pairs: Vec<usize>,
}

impl Orbits {
    fn new(generators: &[Perm], n: usize, has_pairs: bool) -> Self {
        let on_pairs =
            |g| move |pair: usize| Perm::image(g, pair / n) * n + Perm::image(g, pair % n);
        let pairs = leaders(if has_pairs { n * n } else { 0 }, generators.iter().map(on_pairs));
        Self { points: orbit_leaders(n, generators), pairs }
    }

    /// Adds to each point's colour those of its orbit, and of the orbits of its pairs.
    fn spread(&self, colours: &mut Colours) {
        let (n, before) = (colours.len(), colours.clone());
        let (mut sums, mut weights) = (vec![0u64; n], vec![0u64; self.pairs.len()]);
        for (&leader, &colour) in self.points.iter().zip(&before) {
            sums[leader] = sums[leader].wrapping_add(mix(colour, 1));
        }
        for (row, &first) in self.pairs.chunks(n).zip(&before) {
            for (&orbital, &second) in row.iter().zip(&before) {
                weights[orbital] = weights[orbital].wrapping_add(mix(first, second));
            }
        }
        colours
            .iter_mut()
            .zip(&self.points)
            .for_each(|(colour, &leader)| *colour = mix(*colour, sums[leader]));
        for (row, colour) in self.pairs.chunks(n).zip(colours) {
            for (&orbital, &second) in row.iter().zip(&before) {
                *colour = colour.wrapping_add(mix(weights[orbital], second));
            }
        }
    }
}

impl Property for Normalizes<'_> {
    fn holds(&self, x: &Perm) -> bool {
        let is_inside =
            |g: &Perm| self.group.contains(&g.conjugate(x), self.control).unwrap_or(false);
        self.group.generators().iter().all(is_inside)
    }

    /// The points that are alone in their colours, in the order of those, are the base of a chain.
    /// Each of its groups tells points apart, which gives another base, for as long as that helps.
    fn refine(&self, _: Side, colours: &mut Colours) {
        let (n, mut kinds) = (self.degree, 0);
        loop {
            let counts = colours.iter().copied().counts();
            if std::mem::replace(&mut kinds, counts.len()) >= kinds || kinds == n {
                return;
            }
            let alone = (0..self.group.degree()).filter(|&point| counts[&colours[point]] == 1);
            let is_moved =
                |&point: &usize| self.group.generators().iter().any(|g| g.image(point) != point);
            let base = alone
                .filter(is_moved)
                .sorted_by_key(|&point| colours[point])
                .take(BASE)
                .collect_vec();
            // Only an interruption fails here, and then the search is thrown away.
            let Ok(chain) = self.group.chain_from(&base, self.control) else { return };
            for level in
                (0..=base.len()).filter(|&level| level == 0 || chain.orbit_len(level - 1) > 1)
            {
                let has_pairs = n <= if level == 0 { PAIRED_POINTS } else { PAIRED_POINTS / 8 };
                Orbits::new(&chain.strong_generators(level), n, has_pairs).spread(colours);
            }
        }
    }
}
