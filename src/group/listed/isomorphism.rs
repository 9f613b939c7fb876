//! Isomorphisms and automorphisms, by a backtrack search for the images of some generators.
//!
//! Elements are coloured by what every isomorphism keeps, such as their orders and the colours of
//! their powers. After each choice of an image, the subgroup generated so far must have the same
//! multiplication table on both sides. Its elements then get colours of their own, which tell
//! others apart in turn. Colours are hashes: a collision prunes less, and tables are compared exactly.

use ahash::AHashSet;
use itertools::Itertools;
use num_bigint::BigUint;

use super::{Listed, ONE};
use crate::group::Homomorphism;
use crate::group::backtrack::mix;
use crate::group::numbers::prime_factors;
use crate::group::points::{orbit_leaders, orbits};
use crate::{Control, Group, Perm, Result};

/// The most pairs of a class and an element that go into the first colours.
const PAIRS: usize = 1 << 20;
/// Nodes that a failure must cost before automorphisms are used to avoid its like.
const COSTLY: u64 = 8;

/// Some generators, and what they show of a group.
struct Node {
    generators: Vec<usize>,
    /// Their subgroup, in the order of a walk from the identity.
    span: Vec<usize>,
    /// The place in that walk of each of its elements times each generator.
    table: Vec<u32>,
    /// The colour that each of its elements had in the parent, by which a wrong choice shows early.
    marks: Vec<u64>,
    colours: Vec<u64>,
}

impl Node {
    fn root(listed: &Listed) -> Self {
        let (mut sizes, classes) = (vec![0; listed.len()], &listed.classes);
        listed.leaders.iter().for_each(|&leader| sizes[leader] += 1);
        let spread =
            |colours: Vec<u64>| listed.leaders.iter().map(|&leader| colours[leader]).collect_vec();
        let first = |x: usize| mix(listed.orders[x] as u64, sizes[listed.leaders[x]]);
        let mut colours = (0..listed.len()).map(first).collect_vec();
        for _ in 0..2 {
            let mut next = colours.clone();
            let mut add = |x: usize, mark: u64| next[x] = next[x].wrapping_add(mark);
            for prime in prime_factors(listed.len()).into_iter().dedup() {
                for &x in classes {
                    let power = listed.leaders[listed.power(x, prime)];
                    add(x, mix(colours[power], prime as u64));
                    add(power, mix(prime as u64, colours[x]));
                }
            }
            if classes.len().saturating_mul(listed.len()) <= PAIRS {
                for (&x, y) in classes.iter().cartesian_product(0..listed.len()) {
                    add(x, relation(listed, &colours, x, y));
                }
            }
            colours = spread(next);
        }
        let (generators, table, marks) = Default::default();
        Self { generators, span: vec![ONE], table, marks, colours }
    }

    /// The node with one more generator, unless its table differs from that of `model`.
    fn child(&self, listed: &Listed, generator: usize, model: Option<&Self>) -> Option<Self> {
        let generators = [&self.generators[..], &[generator]].concat();
        let (mut span, mut table, mut places) =
            (vec![ONE], Vec::new(), vec![u32::MAX; listed.len()]);
        places[ONE] = 0;
        while table.len() < span.len() * generators.len() {
            let (from, by) = (table.len() / generators.len(), table.len() % generators.len());
            let product = listed.product(span[from], generators[by]);
            if places[product] == u32::MAX {
                if model.is_some_and(|m| m.marks.get(span.len()) != Some(&self.colours[product])) {
                    return None;
                }
                places[product] = span.len() as u32;
                span.push(product);
            }
            if model.is_some_and(|model| model.table.get(table.len()) != Some(&places[product])) {
                return None;
            }
            table.push(places[product]);
        }
        let marks = span.iter().map(|&x| self.colours[x]).collect();
        let mut colours =
            self.colours.iter().zip(places).map(|(&c, place)| mix(c, place.into())).collect_vec();
        // With few classes, the table alone soon shows a wrong choice.
        if span.len() < listed.len() && listed.classes.len().pow(3) > listed.len() {
            let square = |y: usize| colours[listed.product(y, y)];
            let refined = |y: usize| mix(relation(listed, &colours, generator, y), square(y));
            colours = (0..listed.len()).map(refined).collect();
        }
        let fits =
            model.is_none_or(|model| histogram_hash(&model.colours) == histogram_hash(&colours));
        fits.then_some(Self { generators, span, table, marks, colours })
    }

    /// This node and its descendants down to the whole group. Each next generator is of a rare colour.
    fn path(self, listed: &Listed, control: &Control) -> Result<Vec<Self>> {
        let mut path = vec![self];
        while let Some(last) = path.last().filter(|last| last.span.len() < listed.len()) {
            control.check()?;
            let (counts, inside) = (
                last.colours.iter().counts_with_hasher(ahash::RandomState::new()),
                listed.span(last.generators.clone()),
            );
            let rarity =
                |&x: &usize| (counts[&last.colours[x]], std::cmp::Reverse(listed.orders[x]));
            let next = (0..listed.len()).filter(|&x| !inside.has[x]).min_by_key(rarity);
            path.extend(next.and_then(|next| last.child(listed, next, None)));
        }
        Ok(path)
    }
}

/// A summary of how many elements have each colour.
fn histogram_hash(colours: &[u64]) -> u64 {
    colours.iter().fold(0, |sum, &colour| sum.wrapping_add(mix(colour, 1)))
}

/// The colours of `y`, of `x y` and of their commutator.
fn relation(listed: &Listed, colours: &[u64], x: usize, y: usize) -> u64 {
    let commutator = listed.product(listed.inverse(y), listed.conjugate(y, x));
    mix(mix(colours[y], colours[listed.product(x, y)]), colours[commutator])
}

struct Search<'a> {
    /// The source's nodes, from the root to the whole group.
    path: &'a [Node],
    target: &'a Listed,
    /// Automorphisms of the target; if none are given, all are found when they are needed.
    symmetry: Option<Group>,
    nodes: u64,
    control: &'a Control,
}

impl Search<'_> {
    /// The elements that may be the next generator's image.
    fn candidates(&self, node: &Node) -> Vec<usize> {
        let level = node.generators.len();
        let colour = self.path[level].colours[self.path[level + 1].generators[level]];
        node.colours.iter().positions(|&other| other == colour).collect()
    }

    /// An isomorphism that goes on from `node` with `image`, as the image of each place.
    fn try_image(&mut self, node: &Node, image: usize) -> Result<Option<Vec<usize>>> {
        self.control.check()?;
        self.nodes += 1;
        match node.child(self.target, image, Some(&self.path[node.generators.len() + 1])) {
            Some(child) => self.complete(&child),
            None => Ok(None),
        }
    }

    fn complete(&mut self, node: &Node) -> Result<Option<Vec<usize>>> {
        let model = &self.path[node.generators.len()];
        if model.span.len() == self.target.len() {
            let mut images = vec![ONE; model.span.len()];
            model.span.iter().zip(&node.span).for_each(|(&x, &image)| images[x] = image);
            return Ok(Some(images));
        }
        let (start, mut failed, mut leaders) = (self.nodes, Vec::new(), None::<Vec<usize>>);
        for image in self.candidates(node) {
            if leaders
                .as_ref()
                .is_some_and(|l| failed.iter().any(|&bad: &usize| l[bad] == l[image]))
            {
                continue;
            }
            if let Some(found) = self.try_image(node, image)? {
                return Ok(Some(found));
            }
            failed.push(image);
            if leaders.is_none() && self.nodes - start > COSTLY {
                let symmetry = match self.symmetry.take() {
                    Some(symmetry) => symmetry,
                    None => self.target.automorphisms(self.control)?,
                };
                let fixing =
                    self.symmetry.insert(symmetry).stabilizer(&node.generators, self.control)?;
                leaders = Some(orbit_leaders(self.target.len(), fixing.generators()));
            }
        }
        Ok(None)
    }
}

impl Listed {
    /// Works up from the automorphisms that fix all generators but the last. At each level the inner
    /// ones come first, and then one image is tried from each orbit of those found so far.
    fn automorphisms(&self, control: &Control) -> Result<Group> {
        let path = Node::root(self).path(self, control)?;
        let (mut found, mut order) = (Vec::<Perm>::new(), BigUint::from(1u8));
        let generators = &path[path.len() - 1].generators;
        let mut centralizers = vec![(0..self.len()).collect_vec()];
        for (level, &generator) in generators.iter().enumerate() {
            let commutes = |&g: &usize| self.conjugate(generator, g) == generator;
            centralizers.push(centralizers[level].iter().copied().filter(commutes).collect());
        }
        for (level, &generator) in generators.iter().enumerate().rev() {
            let symmetry = Some(Group::with_known_order(found.clone(), order.clone()));
            let mut search = Search { path: &path, target: self, symmetry, nodes: 0, control };
            let reach = |found: &[Perm], seeds: &[usize]| -> AHashSet<usize> {
                orbits(found, seeds).into_iter().flatten().collect()
            };
            let (mut tried, mut settled) = (vec![generator], reach(&found, &[generator]));
            for &g in &centralizers[level] {
                if !settled.contains(&self.conjugate(generator, g)) {
                    control.check()?;
                    found.push(Perm::from_fn(self.len(), |x| self.conjugate(x, g)));
                    settled = reach(&found, &tried);
                }
            }
            for image in search.candidates(&path[level]) {
                if !settled.contains(&image) {
                    tried.push(image);
                    match search.try_image(&path[level], image)? {
                        Some(images) => {
                            found.push(Perm::from_images(images)?);
                            settled = reach(&found, &tried);
                        }
                        None => settled.extend(reach(&found, &[image])),
                    }
                }
            }
            order *= reach(&found, &[generator]).len();
        }
        Ok(Group::with_known_order(found, order))
    }

    /// The map that takes the element at each place to that of `target` at `image(place)`.
    pub fn map(&self, target: &Self, image: impl Fn(usize) -> usize) -> Homomorphism {
        let images =
            self.group.generators().iter().map(|g| target.elements[image(self.place(g))].clone());
        Homomorphism::trusted(&self.group, target.group.degree(), images.collect())
    }

    /// An isomorphism onto `target`, which has as many elements.
    pub fn isomorphism(&self, target: &Self, control: &Control) -> Result<Option<Homomorphism>> {
        let (ours, theirs) = (Node::root(self), Node::root(target));
        if histogram_hash(&ours.colours) != histogram_hash(&theirs.colours) {
            return Ok(None);
        }
        let path = ours.path(self, control)?;
        let found =
            Search { path: &path, target, symmetry: None, nodes: 0, control }.complete(&theirs)?;
        Ok(found.map(|images| self.map(target, |place| images[place])))
    }
}

impl Group {
    /// The isomorphisms of the group onto itself. Each permutes the elements, numbered as
    /// [`elements`](Self::elements) lists them.
    ///
    /// ```
    /// let (q8, control) = (cubesift::Group::quaternion(8)?, cubesift::Control::new());
    /// assert_eq!(q8.automorphism_group(&control)?.describe(&control)?, "S4");
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn automorphism_group(&self, control: &Control) -> Result<Self> {
        Listed::new(self, control)?.automorphisms(control)
    }

    /// Every automorphism as a map, the identity first.
    pub fn automorphisms(&self, control: &Control) -> Result<Vec<Homomorphism>> {
        let listed = Listed::new(self, control)?;
        let all = listed.automorphisms(control)?.elements(control)?;
        Ok(all.iter().map(|perm| listed.map(&listed, |place| perm.image(place))).collect())
    }
}
