//! A subgroup among its conjugates: normalisers, cores and Sylow subgroups.

use itertools::Itertools;

use super::elements::check_room;
use super::giants::symmetric_on;
use crate::group::StabChain;
use crate::group::backtrack::{Backtrack, Graph, Partition, Property, Side, mix};
use crate::group::points::{cells, orbit_leaders, orbital_leaders};
use crate::{Control, Group, Perm, Result};

/// The most points whose pairs are coloured; by stabilisers, an eighth as many.
const PAIRED_POINTS: usize = 1024;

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
        if let Some(giant) = self.as_giant(control)?.filter(|g| g.moves_all_of(other.generators()))
        {
            let moved = other.moved_points();
            if let [only] = other.generators() {
                return giant.cyclic_normalizer(only, control);
            } else if moved.len() < giant.points.len() {
                let inner = symmetric_on(&moved).normalizer(other, control)?;
                return Ok(giant.beside(&moved, &inner, inner.order(control)?));
            }
        }
        let known = if self.has_subgroup(other, control)? { other.clone() } else { Self::new([]) };
        let (property, base) = ConjugatesGroup::new(self, [other; 2], control)?;
        Backtrack {
            groups: &[self],
            degree: property.degree,
            preferred: &base,
            property: &property,
            control,
        }
        .subgroup(&known)
    }

    /// An element `x` with `x⁻¹ from x = to`, if the group has one.
    pub fn group_conjugator(
        &self,
        from: &Self,
        to: &Self,
        control: &Control,
    ) -> Result<Option<Perm>> {
        if from.order(control)? != to.order(control)? {
            return Ok(None);
        }
        let (property, base) = ConjugatesGroup::new(self, [from, to], control)?;
        let search = Backtrack {
            groups: &[self],
            degree: property.degree,
            preferred: &base,
            property: &property,
            control,
        };
        let known = if self.has_subgroup(to, control)? { to.clone() } else { Self::new([]) };
        search.find(&known, || self.normalizer(to, control))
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

/// The property of conjugating one group into another. Such an element takes the stabiliser of some
/// points to that of their images, and so its orbits on points and on pairs to the other's.
struct ConjugatesGroup<'a> {
    chains: [&'a StabChain; 2],
    orbits: [Orbits; 2],
    degree: usize,
    control: &'a Control,
}

impl<'a> ConjugatesGroup<'a> {
    /// The property, and the points that a search in `within` should take its base from.
    fn new(
        within: &Group,
        groups: [&'a Group; 2],
        control: &'a Control,
    ) -> Result<(Self, Vec<usize>)> {
        let chains = [groups[0].chain(control)?, groups[1].chain(control)?];
        let degree = groups.iter().map(|group| group.degree()).fold(within.degree(), usize::max);
        let orbits =
            groups.map(|group| Orbits::new(group.generators(), degree, degree <= PAIRED_POINTS));
        let base =
            chains[0].base().into_iter().chain(groups[0].orbits().into_iter().flatten()).unique();
        Ok((Self { chains, orbits, degree, control }, base.collect()))
    }
}

/// The orbits of a group, each point or pair known by the least in its orbit.
struct Orbits {
    points: Vec<usize>,
    pairs: Vec<usize>,
}

impl Orbits {
    fn new(generators: &[Perm], n: usize, has_pairs: bool) -> Self {
        let pairs = if has_pairs { orbital_leaders(n, generators) } else { Vec::new() };
        Self { points: orbit_leaders(n, generators), pairs }
    }

    /// Adds to each point's colour those of its orbit, and of the orbits of its pairs.
    fn spread(&self, colours: &mut [u64]) {
        let (n, before) = (colours.len(), colours.to_vec());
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

impl Property for ConjugatesGroup<'_> {
    fn holds(&self, x: &Perm) -> bool {
        self.chains[0].strong_generators(0).iter().all(|g| self.chains[1].contains(&g.conjugate(x)))
    }

    fn graph(&self, side: Side, degree: usize) -> Graph {
        let mut graph = Graph::on_points(degree);
        cells(&self.orbits[side as usize].points).iter().for_each(|orbit| graph.add_set(orbit));
        graph
    }

    /// The points that are alone in their cells are the base of a chain, whose last group tells the
    /// others apart. A thorough search asks each group of several such chains, and looks at pairs.
    fn keys(&self, side: Side, cells: &Partition, is_thorough: bool) -> Result<Option<Vec<u64>>> {
        let (n, chain, orbits) =
            (self.degree, self.chains[side as usize], &self.orbits[side as usize]);
        let mut colours = cells.cell_of[..n].iter().map(|&cell| mix(cell as u64, 0)).collect_vec();
        if !is_thorough {
            let alone = (0..cells.len())
                .filter_map(|cell| cells.cell(cell).iter().exactly_one().ok())
                .copied();
            let alone = alone.filter(|&point| point < n).collect_vec();
            let chain = chain.with_base_from(&alone, self.control)?;
            let level = chain.base().iter().take_while(|&&point| cells.is_alone(point)).count();
            Orbits::new(&chain.strong_generators(level), n, false).spread(&mut colours);
            orbits.spread(&mut colours);
            return Ok(Some(colours));
        }
        let mut kinds = 0;
        loop {
            let counts = colours.iter().copied().counts();
            if std::mem::replace(&mut kinds, counts.len()) >= kinds || kinds == n {
                return Ok(Some(colours));
            }
            let is_alone = |&point: &usize| counts[&colours[point]] == 1;
            let alone =
                (0..n).filter(is_alone).sorted_by_key(|&point| colours[point]).collect_vec();
            let chain = chain.with_base_from(&alone, self.control)?;
            let depth = chain.base().into_iter().take_while(is_alone).count();
            orbits.spread(&mut colours);
            for level in 1..=depth {
                Orbits::new(&chain.strong_generators(level), n, n <= PAIRED_POINTS / 8)
                    .spread(&mut colours);
            }
        }
    }
}
