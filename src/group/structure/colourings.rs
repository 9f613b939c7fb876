//! The elements that keep a colouring of the points, or take one colouring to another.

use itertools::Itertools;

use super::backtrack::{Backtrack, Colours, Property, Side, mix};
use crate::group::points::{cells, orbit_leaders};
use crate::{Control, ErrorKind, Group, Perm, Result};

/// The nodes for each point that a search may take before it works out what it can skip.
const PATIENCE: u64 = 20;

impl Group {
    /// The elements that take the set of `points` to itself.
    pub fn set_stabilizer(&self, points: &[usize], control: &Control) -> Result<Self> {
        let points = points.iter().copied().filter(|&p| p < self.degree()).unique().collect_vec();
        let mut inside = vec![0; self.degree()];
        points.iter().for_each(|&point| inside[point] = 1);
        let property = Recolours([&inside; 2]);
        Backtrack::new(&[self], self.degree(), &points, &property, control)?.subgroup()
    }

    /// The elements that take each point to one of its colour. Each point must have a colour.
    pub(crate) fn colouring_stabilizer(&self, colours: &[u32], control: &Control) -> Result<Self> {
        let (property, base) = (Recolours([colours; 2]), self.rarest_first(colours));
        Backtrack::new(&[self], colours.len(), &base, &property, control)?.subgroup()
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
        let search = || Backtrack::new(&[self], from.len(), &base, &property, control);
        let mut first = search()?;
        first.patience = PATIENCE * from.len() as u64;
        match first.find(&Self::new([])) {
            Err(error) if error.kind() == ErrorKind::Limit => {
                search()?.find(&self.colouring_stabilizer(to, control)?)
            }
            found => found,
        }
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

    fn refine(&self, side: Side, colours: &mut Colours) {
        for (colour, &own) in colours.iter_mut().zip(self.0[side as usize]) {
            *colour = mix(*colour, own.into());
        }
    }
}
