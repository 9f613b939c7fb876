//! Centralisers, conjugacy and intersections, each a backtrack search.

use std::collections::BTreeSet;

use ahash::AHashSet;
use itertools::Itertools;

use super::colourings::Recolours;
use super::normal::commute;
use crate::group::backtrack::{Backtrack, Graph, Property, Side, mix};
use crate::group::points;
use crate::{Control, Group, Perm, Result};

impl Group {
    /// The elements that commute with `perm`, which need not be in the group.
    pub fn centralizer(&self, perm: &Perm, control: &Control) -> Result<Self> {
        self.centralizer_of_group(&Self::new([perm.clone()]), control)
    }

    /// The elements that commute with all of `other`.
    pub fn centralizer_of_group(&self, other: &Self, control: &Control) -> Result<Self> {
        let perms = other.generators();
        if commute(self.generators(), perms, control)? {
            return Ok(self.clone());
        }
        if let Some(giant) = self.as_giant(control)?.filter(|giant| giant.moves_all_of(perms)) {
            match perms {
                [only] => return Ok(giant.centralizer(only)),
                _ if other.as_giant(control)?.is_some_and(|other| other.points == giant.points) => {
                    return Ok(Self::new([]));
                }
                _ => {}
            }
        }
        let (property, degree) = (Conjugates([perms; 2]), self.degree().max(other.degree()));
        Backtrack { groups: &[self], degree, preferred: &[], property: &property, control }
            .subgroup(&Self::new([]))
    }

    /// The elements that commute with every element.
    pub fn centre(&self, control: &Control) -> Result<Self> {
        self.centralizer_of_group(self, control)
    }

    /// An element `x` with `x⁻¹ from x = to`, if the group has one.
    pub fn conjugator(&self, from: &Perm, to: &Perm, control: &Control) -> Result<Option<Perm>> {
        self.conjugator_with(from, to, None, control)
    }

    /// As [`conjugator`](Self::conjugator), given the centraliser of `to` if that is known.
    pub(super) fn conjugator_with(
        &self,
        from: &Perm,
        to: &Perm,
        centralizer: Option<&Self>,
        control: &Control,
    ) -> Result<Option<Perm>> {
        if from.cycle_lengths().sorted().ne(to.cycle_lengths().sorted()) {
            return Ok(None);
        }
        let both = [from.clone(), to.clone()];
        if let Some(giant) = self.as_giant(control)?.filter(|giant| giant.moves_all_of(&both)) {
            return Ok(giant.conjugator(from, to));
        }
        let (property, degree) =
            (Conjugates([&both[..1], &both[1..]]), self.degree().max(points::degree(&both)));
        let known = match centralizer {
            Some(centralizer) => centralizer.clone(),
            None => Self::new(self.contains(to, control)?.then(|| to.clone())),
        };
        let search =
            Backtrack { groups: &[self], degree, preferred: &[], property: &property, control };
        search.find(&known, || {
            centralizer.map_or_else(|| self.centralizer(to, control), |group| Ok(group.clone()))
        })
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
        let property = Recolours([&[]; 2]);
        Backtrack {
            groups: &[small, large],
            degree,
            preferred: &base,
            property: &property,
            control,
        }
        .subgroup(&Self::new([]))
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

/// The property of conjugating some permutations into others, each into its counterpart.
struct Conjugates<'a>([&'a [Perm]; 2]);

impl Property for Conjugates<'_> {
    fn holds(&self, x: &Perm) -> bool {
        self.0[0].iter().zip(self.0[1]).all(|(from, to)| from * x == x * to)
    }

    /// Each permutation's arrows. A point's colour tells the lengths of its cycles.
    fn graph(&self, side: Side, degree: usize) -> Graph {
        let mut graph = Graph::on_points(degree);
        for (perm, label) in self.0[side as usize].iter().zip(0..) {
            for cycle in perm.cycles() {
                graph.arcs.extend(cycle.iter().map(|&point| (point, perm.image(point), label)));
                cycle
                    .iter()
                    .for_each(|&point| graph.colours[point] ^= mix(label, cycle.len() as u64));
            }
        }
        graph
    }
}
