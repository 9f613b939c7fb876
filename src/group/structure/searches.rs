//! Centralisers, conjugacy and intersections, each a backtrack search.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use ahash::AHashSet;
use itertools::Itertools;

use super::backtrack::{Backtrack, Colours, Property, Side, mix};
use super::colourings::Recolours;
use super::normal::commute;
use super::rng::fixed_rng;
use crate::{Control, Group, Perm, Result};

impl Group {
    /// The elements that commute with `perm`, which need not be in the group.
    pub fn centralizer(&self, perm: &Perm, control: &Control) -> Result<Self> {
        if commute(self.generators(), std::slice::from_ref(perm), control)? {
            return Ok(self.clone());
        }
        let property = Conjugates::new(perm, perm, self.degree());
        Backtrack::new(&[self], property.degree, &self.base_along(perm), &property, control)?
            .subgroup()
    }

    /// The elements that commute with all of `other`.
    pub fn centralizer_of_group(&self, other: &Self, control: &Control) -> Result<Self> {
        if commute(self.generators(), other.generators(), control)? {
            return Ok(self.clone());
        }
        // A random element has a small centraliser, which leaves little for the other searches.
        let first = other.random(&mut fixed_rng(), control)?;
        let mut perms = std::iter::once(&first).chain(other.generators());
        perms.try_fold(self.clone(), |group, perm| group.centralizer(perm, control))
    }

    /// The elements that commute with every element.
    pub fn centre(&self, control: &Control) -> Result<Self> {
        self.centralizer_of_group(self, control)
    }

    /// An element `x` with `x⁻¹ from x = to`, if the group has one.
    pub fn conjugator(&self, from: &Perm, to: &Perm, control: &Control) -> Result<Option<Perm>> {
        if from.cycle_lengths().sorted().ne(to.cycle_lengths().sorted()) {
            return Ok(None);
        }
        self.conjugator_with(from, to, &self.centralizer(to, control)?, control)
    }

    /// As [`conjugator`](Self::conjugator), given the centraliser of `to`.
    pub(super) fn conjugator_with(
        &self,
        from: &Perm,
        to: &Perm,
        centralizer: &Self,
        control: &Control,
    ) -> Result<Option<Perm>> {
        let property = Conjugates::new(from, to, self.degree());
        let base = self.base_along(from);
        Backtrack::new(&[self], property.degree, &base, &property, control)?.find(centralizer)
    }

    /// The elements that are in `other` too.
    pub fn intersection(&self, other: &Self, control: &Control) -> Result<Self> {
        let (small, large) = match self.order(control)? <= other.order(control)? {
            true => (self, other),
            false => (other, self),
        };
        if large.has_subgroup(small, control)? {
            return Ok(small.clone());
        }
        let degree = small.degree().max(large.degree());
        let base = linked_points(degree, &[small.blocks(control)?, large.blocks(control)?]);
        Backtrack::new(&[small, large], degree, &base, &Recolours([&[]; 2]), control)?.subgroup()
    }

    /// The moved points, cycle by cycle of `perm`: the image of a cycle's first point forces the
    /// others. Cycles with few points of their length come first, as they have few images.
    fn base_along(&self, perm: &Perm) -> Vec<usize> {
        let mut cycles = perm.cycles();
        let counts = cycles.iter().map(Vec::len).counts();
        cycles.sort_by_key(|cycle| (counts[&cycle.len()], Reverse(cycle.len())));
        cycles.into_iter().flatten().filter(|&point| point < self.degree()).collect()
    }
}

/// The points of the first of some systems of blocks, each soon after one that it shares a block
/// with in any system. Its image then has few choices, and a wrong choice shows early.
fn linked_points(degree: usize, systems: &[Vec<Vec<usize>>]) -> Vec<usize> {
    let mut blocks_at: Vec<Vec<&[usize]>> = vec![Vec::new(); degree];
    for block in systems.iter().flatten() {
        block.iter().for_each(|&point| blocks_at[point].push(block));
    }
    // The point that is next is the one in the smallest block that has been entered.
    let mut waiting: BTreeSet<_> =
        systems[0].iter().flatten().map(|&p| (usize::MAX, 0, p)).collect();
    let (mut points, mut entered) = (Vec::new(), AHashSet::new());
    while let Some((_, _, point)) = waiting.pop_first() {
        let blocks = std::mem::take(&mut blocks_at[point]);
        points.extend((!blocks.is_empty()).then_some(point));
        for block in blocks.into_iter().filter(|block| entered.insert(block.as_ptr())) {
            waiting.extend(block.iter().map(|&other| (block.len(), points.len(), other)));
        }
    }
    points
}

/// The property of conjugating one permutation into another.
struct Conjugates {
    degree: usize,
    from: Cycles,
    to: Cycles,
}

/// A permutation, prepared for spreading colours along its cycles.
struct Cycles {
    /// The length of each point's cycle.
    lengths: Vec<u64>,
    /// The powers 1, 2, 4, ... below the longest cycle's length.
    powers: Vec<Perm>,
}

impl Cycles {
    fn new(perm: &Perm, degree: usize) -> Self {
        let mut lengths = vec![1; degree];
        for cycle in perm.cycles() {
            cycle.iter().for_each(|&point| lengths[point] = cycle.len() as u64);
        }
        let doublings = lengths.iter().max().map_or(0, |most| most.next_power_of_two().ilog2());
        let powers = std::iter::successors(Some(perm.clone()), |power| Some(power * power));
        Self { lengths, powers: powers.take(doublings.max(1) as usize).collect() }
    }
}

impl Conjugates {
    fn new(from: &Perm, to: &Perm, degree: usize) -> Self {
        let degree = degree.max(from.degree()).max(to.degree());
        Self { degree, from: Cycles::new(from, degree), to: Cycles::new(to, degree) }
    }
}

impl Property for Conjugates {
    fn holds(&self, x: &Perm) -> bool {
        let (from, to) = (&self.from.powers[0], &self.to.powers[0]);
        (0..self.degree).all(|point| x.image(from.image(point)) == to.image(x.image(point)))
    }

    /// A solution takes cycles to cycles, so a point's colour may include all that follow it.
    fn refine(&self, side: Side, colours: &mut Colours) {
        let cycles = match side {
            Side::Source => &self.from,
            Side::Target => &self.to,
        };
        for power in &cycles.powers {
            let ahead = |point: usize| colours[power.image(point)] ^ cycles.lengths[point];
            *colours = (0..self.degree).map(|point| mix(colours[point], ahead(point))).collect();
        }
    }
}
