//! What is computed from a list of all elements: subgroups, isomorphisms, characters and relations.
//!
//! Elements are known by their places in the list, so that a set of them is an array.

mod characters;
mod isomorphism;
mod relators;
mod subgroups;

use std::cell::RefCell;
use std::cmp::Reverse;

pub use characters::CharacterTable;
use itertools::Itertools;
use num_traits::ToPrimitive;
pub use subgroups::SubgroupClass;

use super::points::leaders;
use super::structure::Ranking;
use crate::{Control, Group, Perm, Result};

/// The identity's place.
const ONE: usize = 0;

/// A group with its elements, in the order of [`Group::elements`].
pub(crate) struct Listed {
    group: Group,
    pub elements: Vec<Perm>,
    ranking: Ranking,
    /// The place of the element with each number of the ranking.
    places: Vec<u32>,
    inverses: Vec<u32>,
    scratch: RefCell<Vec<usize>>,
    /// Generators, none of which the earlier ones generate.
    generators: Vec<usize>,
    /// What conjugation by each of them makes of each element.
    conjugations: Vec<Vec<u32>>,
    /// The first element of each element's conjugacy class.
    leaders: Vec<usize>,
    orders: Vec<usize>,
}

/// A subgroup, as a set of places.
#[derive(Clone)]
struct Span {
    generators: Vec<usize>,
    /// The identity comes first.
    elements: Vec<usize>,
    has: Vec<bool>,
}

impl Listed {
    pub fn new(group: &Group, control: &Control) -> Result<Self> {
        let too_many = |error: crate::Error| {
            error.help("this is computed from a list of the group's elements")
        };
        let elements = group.elements(control).map_err(too_many)?;
        let (ranking, mut scratch) = (Ranking::new(group, control)?, Vec::new());
        let mut places = vec![0; elements.len()];
        for (place, element) in elements.iter().enumerate() {
            places[ranking.number(&mut scratch, |point| element.image(point))] = place as u32;
        }
        let mut listed = Self {
            group: group.clone(),
            elements,
            ranking,
            places,
            scratch: RefCell::new(scratch),
            inverses: Vec::new(),
            generators: Vec::new(),
            conjugations: Vec::new(),
            leaders: Vec::new(),
            orders: Vec::new(),
        };
        listed.inverses =
            listed.elements.iter().map(|g| listed.place(&g.inverse()) as u32).collect();
        listed.generators =
            listed.span(group.generators().iter().map(|g| listed.place(g))).generators;
        for place in 0..listed.generators.len() {
            control.check()?;
            let conjugates =
                (0..listed.len()).map(|x| listed.conjugate(x, listed.generators[place]) as u32);
            listed.conjugations.push(conjugates.collect());
        }
        let maps = listed.conjugations.iter().map(|images| |x: usize| images[x] as usize);
        listed.leaders = leaders(listed.len(), maps);
        for (x, &leader) in listed.leaders.iter().enumerate() {
            let order = listed
                .orders
                .get(leader)
                .copied()
                .or_else(|| listed.elements[x].order().to_usize());
            listed.orders.push(order.unwrap_or_default());
        }
        Ok(listed)
    }

    pub fn len(&self) -> usize {
        self.elements.len()
    }

    /// The place of a member.
    pub fn place(&self, element: &Perm) -> usize {
        self.acting_as(|point| element.image(point))
    }

    fn acting_as(&self, image: impl Fn(usize) -> usize) -> usize {
        self.places[self.ranking.number(&mut self.scratch.borrow_mut(), image)] as usize
    }

    pub fn product(&self, a: usize, b: usize) -> usize {
        let (a, b) = (&self.elements[a], &self.elements[b]);
        self.acting_as(|point| b.image(a.image(point)))
    }

    fn inverse(&self, x: usize) -> usize {
        self.inverses[x] as usize
    }

    fn power(&self, x: usize, exponent: usize) -> usize {
        self.place(&self.elements[x].pow(exponent as i64))
    }

    /// `g⁻¹ x g`.
    fn conjugate(&self, x: usize, g: usize) -> usize {
        let [inverse, x, g] = [self.inverse(g), x, g].map(|place| &self.elements[place]);
        self.acting_as(|point| g.image(x.image(inverse.image(point))))
    }

    /// The subgroup that `elements` generate.
    fn span(&self, elements: impl IntoIterator<Item = usize>) -> Span {
        let mut span =
            Span { generators: Vec::new(), elements: vec![ONE], has: vec![false; self.len()] };
        span.has[ONE] = true;
        elements.into_iter().for_each(|element| self.extend(&mut span, element, self.len()));
        span
    }

    /// Adds a generator, coset by coset (Dimino, 1971). Stops short once there are over `most`
    /// elements.
    fn extend(&self, span: &mut Span, generator: usize, most: usize) {
        if span.has[generator] {
            return;
        }
        span.generators.push(generator);
        let (size, mut coset) = (span.elements.len(), 0);
        while coset < span.elements.len() && span.elements.len() <= most {
            for &generator in &span.generators {
                let next = self.product(span.elements[coset], generator);
                if !span.has[next] {
                    for old in 0..size {
                        let element = self.product(span.elements[old], next);
                        span.has[element] = true;
                        span.elements.push(element);
                    }
                }
            }
            coset += size;
        }
    }

    /// Few generators of the subgroup with these `elements`: those of high order come first.
    fn few_generators(&self, elements: &[usize]) -> Vec<usize> {
        let ranked = elements.iter().copied().sorted_by_key(|&x| (Reverse(self.orders[x]), x));
        let mut generators = self.span(ranked).generators;
        for place in (0..generators.len().saturating_sub(1)).rev() {
            let others = [&generators[..place], &generators[place + 1..]].concat();
            if generators.len() > 2 && self.span(others.iter().copied()).has[generators[place]] {
                generators = others;
            }
        }
        generators
    }
}
