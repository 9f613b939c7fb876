//! The elements that keep a colouring of the points, or take one colouring to another.

use itertools::Itertools;

use crate::group::backtrack::{Backtrack, Graph, Property, Side};
use crate::group::points::{cells, orbit_leaders};
use crate::{Control, Group, Perm, Result};

impl Group {
    /// The elements that take the set of `points` to itself.
    pub fn set_stabilizer(&self, points: &[usize], control: &Control) -> Result<Self> {
        let points = points.iter().copied().filter(|&p| p < self.degree()).unique().collect_vec();
        let mut inside = vec![0; self.degree()];
        points.iter().for_each(|&point| inside[point] = 1);
        self.colour_keepers(&inside, &points, control)
    }

    /// The elements that take each point to one of its colour. Each point must have a colour.
    pub(crate) fn colouring_stabilizer(&self, colours: &[u32], control: &Control) -> Result<Self> {
        self.colour_keepers(colours, &self.rarest_first(colours), control)
    }

    fn colour_keepers(
        &self,
        colours: &[u32],
        preferred: &[usize],
        control: &Control,
    ) -> Result<Self> {
        if let Some(giant) = self.as_giant(control)? {
            return Ok(giant.colouring_stabilizer(colours));
        }
        let property = Recolours([colours; 2]);
        Backtrack {
            groups: &[self],
            degree: colours.len(),
            preferred,
            property: &property,
            control,
        }
        .subgroup(&Self::new([]))
    }

    /// An element that takes each point with a colour in `from` to a place with that colour in
    /// `to`, if there is one. Where all colours differ, this is sifting. Where they repeat, each
    /// level of the chain has a choice, and a wrong one is taken back.
    pub(crate) fn transporter(
        &self,
        from: &[u32],
        to: &[u32],
        control: &Control,
    ) -> Result<Option<Perm>> {
        let census = |orbit: &[usize], colours: &[u32]| orbit.iter().map(|&p| colours[p]).sorted();
        let mut orbits = cells(&orbit_leaders(from.len(), self.generators())).into_iter();
        if orbits.any(|orbit| census(&orbit, from).ne(census(&orbit, to))) {
            return Ok(None);
        }
        let (property, base) = (Recolours([from, to]), self.rarest_first(from));
        let search = Backtrack {
            groups: &[self],
            degree: from.len(),
            preferred: &base,
            property: &property,
            control,
        };
        search.find(&Self::new([]), || self.colouring_stabilizer(to, control))
    }

    /// The moved points, orbit by orbit. Those with few of their colour there come first, so that
    /// a sign that is wrong in the end can be mended by the last choices.
    fn rarest_first(&self, colours: &[u32]) -> Vec<usize> {
        let sorted = |orbit: Vec<usize>| {
            let counts = orbit.iter().map(|&point| colours[point]).counts();
            let rarity = |&point: &usize| (counts[&colours[point]], colours[point]);
            (counts.values().copied().max(), orbit.iter().copied().sorted_by_key(rarity))
        };
        let orbits = self.orbits().into_iter().map(sorted).sorted_by_key(|(most, _)| *most);
        orbits.flat_map(|(_, points)| points).collect()
    }
}

/// The property of taking the first colouring to the second.
pub(super) struct Recolours<'a>(pub [&'a [u32]; 2]);

impl Property for Recolours<'_> {
    fn holds(&self, x: &Perm) -> bool {
        let [from, to] = self.0;
        from.iter().enumerate().all(|(point, &colour)| to[x.image(point)] == colour)
    }

    fn graph(&self, side: Side, degree: usize) -> Graph {
        let mut graph = Graph::on_points(degree);
        graph
            .colours
            .iter_mut()
            .zip(self.0[side as usize])
            .for_each(|(colour, &own)| *colour = own.into());
        graph
    }
}
