//! A subgroup among its conjugates: normalisers, cores and Sylow subgroups.

use itertools::Itertools;

use super::backtrack::{Backtrack, Colours, Property, Side, mix};
use super::elements::check_room;
use crate::group::points::{leaders, orbit_leaders};
use crate::{Control, Group, Perm, Result};

/// The most points whose pairs are coloured.
const PAIRED_POINTS: usize = 256;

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
        let property = Normalizes::new(other, self.degree().max(other.degree()), control)?;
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

/// The property of conjugating a group into itself. Such an element permutes the group's orbits on
/// pairs of points, and takes the orbits of a stabiliser to those of the images' stabiliser.
struct Normalizes<'a> {
    group: &'a Group,
    degree: usize,
    /// The least pair in the orbit of each pair, on few points.
    orbitals: Vec<usize>,
    control: &'a Control,
}

impl<'a> Normalizes<'a> {
    fn new(group: &'a Group, n: usize, control: &'a Control) -> Result<Self> {
        group.chain(control)?;
        let on_pairs = |g: &'a Perm| move |pair: usize| g.image(pair / n) * n + g.image(pair % n);
        let pairs = if n <= PAIRED_POINTS { n * n } else { 0 };
        let orbitals = leaders(pairs, group.generators().iter().map(on_pairs));
        Ok(Self { group, degree: n, orbitals, control })
    }

    /// Adds to each point's colour those of its orbit under `group`.
    fn spread(&self, group: &Group, colours: &mut Colours) {
        let leaders = orbit_leaders(self.degree, group.generators());
        let mut sums = vec![0u64; self.degree];
        for (&leader, &colour) in leaders.iter().zip(&*colours) {
            sums[leader] = sums[leader].wrapping_add(mix(colour, 1));
        }
        colours
            .iter_mut()
            .zip(leaders)
            .for_each(|(colour, leader)| *colour = mix(*colour, sums[leader]));
    }
}

impl Property for Normalizes<'_> {
    fn holds(&self, x: &Perm) -> bool {
        let is_inside =
            |g: &Perm| self.group.contains(&g.conjugate(x), self.control).unwrap_or(false);
        self.group.generators().iter().all(is_inside)
    }

    fn refine(&self, _: Side, colours: &mut Colours) {
        let n = self.degree;
        let counts = colours.iter().copied().counts();
        let alone = (0..n).filter(|&point| counts[&colours[point]] == 1).collect_vec();
        self.spread(self.group, colours);
        // Only an interruption fails here, and then the search is thrown away.
        if let Ok(stabilizer) = self.group.stabilizer(&alone, self.control) {
            self.spread(&stabilizer, colours);
        }
        let mut weights = vec![0u64; self.orbitals.len()];
        for (pair, &orbital) in self.orbitals.iter().enumerate() {
            weights[orbital] =
                weights[orbital].wrapping_add(mix(colours[pair / n], colours[pair % n]));
        }
        let before = colours.clone();
        for (pair, &orbital) in self.orbitals.iter().enumerate() {
            colours[pair / n] =
                colours[pair / n].wrapping_add(mix(weights[orbital], before[pair % n]));
        }
    }
}
