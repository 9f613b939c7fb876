//! The right cosets of a subgroup as a graph, whose growth tells how long one stage of
//! Thistlethwaite's method can be.

use itertools::Itertools;
use num_traits::ToPrimitive;

use super::cosets::{CanonicalCosets, FEW_POINTS};
use super::elements::check_room;
use crate::diagnostic::grouped;
use crate::group::ball::{Ball, Graph, Growth};
use crate::{Control, Error, Group, Perm, Result, limits};

/// The cosets of a subgroup, joined by the steps of a group.
pub(crate) struct CosetGraph {
    canonical: CanonicalCosets,
    steps: Vec<Perm>,
    room: usize,
}

impl Graph for CosetGraph {
    /// A coset is a single cell, its canonical representative.
    type Cell = Perm;

    /// On many points, finding a representative is slow.
    const STEPS_A_CHECK: usize = 1;

    fn steps(&self) -> usize {
        self.steps.len()
    }

    fn neighbour(&self, coset: &[Perm], step: usize, next: &mut [Perm]) {
        next[0] = self.canonical.representative(&coset[0] * &self.steps[step]);
    }
}

impl CosetGraph {
    /// A step is a generator or its inverse, or with `all_powers` any power of one.
    pub fn new(
        group: &Group,
        subgroup: &Group,
        all_powers: bool,
        control: &Control,
    ) -> Result<Self> {
        group.index(subgroup, control)?;
        let reach = |g: &Perm| if all_powers { g.order() / 2u8 } else { 1u8.into() };
        check_room(&group.generators().iter().map(reach).sum(), group.degree(), "steps each way")?;
        let powers = group.generators().iter().flat_map(|perm| {
            let exponents = (1..=reach(perm).to_i64().unwrap_or(0)).flat_map(|n| [n, -n]);
            exponents.map(move |exponent| perm.pow(exponent))
        });
        let steps = powers.unique().collect();
        let room = limits::SEARCHED_COSETS * FEW_POINTS / group.degree().max(FEW_POINTS);
        Ok(Self { canonical: CanonicalCosets::new(subgroup, control)?, steps, room })
    }

    /// The number of cosets at distance 0, 1, 2, ... from the subgroup, up to `radius`.
    pub fn growth(&self, radius: usize, control: &Control) -> Result<Vec<u64>> {
        let (mut ball, mut counts) = (Ball::new(self.coset(&Perm::identity())), vec![1]);
        while counts.len() <= radius {
            if ball.grow(self, self.room, None, control)? == Growth::Full {
                return Err(self.out_of_room());
            }
            match ball.sphere().len() {
                0 => break,
                count => counts.push(count as u64),
            }
        }
        Ok(counts)
    }

    fn coset(&self, element: &Perm) -> Vec<Perm> {
        vec![self.canonical.representative(element.clone())]
    }

    fn out_of_room(&self) -> Error {
        Error::limit(format!("the limit for a search is {} cosets", grouped(self.room)))
    }
}
