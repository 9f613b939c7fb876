//! What is computed from a list of all elements: subgroups, isomorphisms and relations.
//!
//! Elements are known by their places in the list, so that a set of them is an array.

mod isomorphism;
mod relators;
mod subgroups;

use std::cmp::Reverse;

use itertools::Itertools;
use num_traits::ToPrimitive;
pub use subgroups::SubgroupClass;

use super::points::leaders;
use crate::{Control, Group, Perm, Result};

/// The identity's place.
const ONE: usize = 0;

/// A group with its elements, in the order of [`Group::elements`].
pub(crate) struct Listed {
    group: Group,
    pub elements: Vec<Perm>,
    base: Vec<usize>,
    /// Each element's images of the `degree` points, in a row.
    images: Vec<u32>,
    degree: usize,
    /// A tree with a branch for each image of each base point. Its leaves are places.
    tree: Vec<u32>,
    inverses: Vec<u32>,
    /// Generators, none of which the earlier ones generate.
    generators: Vec<usize>,
    /// What conjugation by each of them makes of each element.
    conjugations: Vec<Vec<u32>>,
    /// The first element of each element's conjugacy class.
    leaders: Vec<usize>,
    classes: Vec<usize>,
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
        let (base, degree) = (group.chain(control)?.base(), group.degree());
        let images =
            elements.iter().flat_map(|g| (0..degree).map(|point| g.image(point) as u32)).collect();
        let mut tree = vec![0; degree];
        for (element, place) in elements.iter().zip(0..) {
            let Some((last, inner)) = base.split_last() else { break };
            let node = inner.iter().fold(0, |node, &point| {
                let branch = node + element.image(point);
                if tree[branch] == 0 {
                    tree[branch] = tree.len() as u32;
                    tree.resize(tree.len() + degree, 0);
                }
                tree[branch] as usize
            });
            tree[node + element.image(*last)] = place;
        }
        let mut listed = Self {
            group: group.clone(),
            elements,
            base,
            images,
            degree,
            tree,
            inverses: Vec::new(),
            generators: Vec::new(),
            conjugations: Vec::new(),
            leaders: Vec::new(),
            classes: Vec::new(),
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
        listed.classes = (0..listed.len()).filter(|&x| listed.leaders[x] == x).collect();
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
        self.base.iter().fold(0, |node, &point| self.tree[node + image(point)] as usize)
    }

    fn row(&self, x: usize) -> &[u32] {
        &self.images[x * self.degree..][..self.degree]
    }

    pub fn product(&self, a: usize, b: usize) -> usize {
        let (a, b) = (self.row(a), self.row(b));
        self.acting_as(|point| b[a[point] as usize] as usize)
    }

    fn inverse(&self, x: usize) -> usize {
        self.inverses[x] as usize
    }

    fn power(&self, x: usize, exponent: usize) -> usize {
        self.place(&self.elements[x].pow(exponent as i64))
    }

    /// `g⁻¹ x g`.
    fn conjugate(&self, x: usize, g: usize) -> usize {
        let [inverse, x, g] = [self.row(self.inverse(g)), self.row(x), self.row(g)];
        self.acting_as(|point| g[x[inverse[point] as usize] as usize] as usize)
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
