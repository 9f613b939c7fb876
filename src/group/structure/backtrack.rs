//! Backtrack search for the elements of a group that have some property.
//!
//! An element is known by its images of the base points, so the elements are the leaves of a tree
//! whose level `i` chooses the image of the `i`th base point (Sims, 1971). Two things keep the
//! search away from most of that tree.
//!
//! **Colours.** At each node the points are coloured twice, as sources and as targets, such that
//! any solution below the node takes each source to a target of its own colour. If the two
//! colourings do not have equally many points of each colour, nothing is below. This is the idea
//! of Leon's partition backtrack (1991). Colours are hashes: a collision prunes less, and each
//! leaf is tested exactly.
//!
//! **Known solutions.** If `x k` is a solution whenever `x` is, for each `k` in a group `K`, then
//! of the images that `K` maps to each other only one need be tried.

use itertools::Itertools;
use num_bigint::BigUint;

use super::elements::check_room;
use crate::group::StabChain;
use crate::group::points::orbit_leaders;
use crate::{Control, Group, Perm, Result, limits};

/// A colour for each point.
pub(super) type Colours = Vec<u64>;

/// Nodes that a failure must cost before known solutions are used to avoid its like.
const COSTLY: u64 = 100;

/// Which of the two colourings is meant.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Source,
    Target,
}

/// What is searched for.
pub(super) trait Property {
    /// Whether `element` is a solution.
    fn holds(&self, element: &Perm) -> bool;
    /// Tells points apart further, in a way that every solution respects.
    fn refine(&self, side: Side, colours: &mut Colours);
}

/// A colour that stands for the pair of a colour and a mark.
pub fn mix(colour: u64, mark: u64) -> u64 {
    let product = u128::from(colour ^ 0x9E37_79B9_7F4A_7C15)
        * u128::from(mark.wrapping_mul(0xD6E8_FEB8_6659_FD93) ^ 0xA076_1D64_78BD_642F);
    (product >> 64) as u64 ^ product as u64
}

/// A summary of how many points have each colour.
pub fn histogram_hash(colours: &[u64]) -> u64 {
    colours.iter().fold(0, |sum, &colour| sum.wrapping_add(mix(colour, 1)))
}

/// One level of the tree.
struct Level {
    /// The level of the chains.
    depth: usize,
    point: usize,
    /// The colour of the base point before its image is chosen.
    colour: u64,
    /// For each chain, the orbits of the stabiliser of this and the earlier base points.
    orbits: Vec<Vec<usize>>,
    /// The census of the sources once the image is chosen.
    histogram_hash: u64,
}

/// A choice of images for the first base points.
struct Node {
    /// An element of each group that has those images.
    elements: Vec<Perm>,
    colours: Colours,
}

/// A search in the elements that one or more groups have in common.
pub(super) struct Backtrack<'a> {
    property: &'a dyn Property,
    /// The first chain spans the tree. The others' bases start with the same points.
    chains: Vec<StabChain>,
    levels: Vec<Level>,
    /// The colours of the sources above each level.
    sources: Vec<Colours>,
    root: Colours,
    nodes: u64,
    /// The nodes after which the search fails with an error of kind `Limit`.
    pub patience: u64,
    control: &'a Control,
}

impl<'a> Backtrack<'a> {
    /// Prepares a search on `degree` points. The base is drawn from the start of `preferred`.
    pub fn new(
        groups: &[&Group],
        degree: usize,
        preferred: &[usize],
        property: &'a dyn Property,
        control: &'a Control,
    ) -> Result<Self> {
        let enough = 8 * (groups[0].chain(control)?.depth() + 1);
        let first = groups[0].chain_from(&preferred[..preferred.len().min(enough)], control)?;
        let base = first.base();
        check_room(&base.len().into(), degree, "base points to search through")?;
        let mut chains = vec![first];
        for other in &groups[1..] {
            chains.push(other.chain_from(&base, control)?);
        }
        let orbits_at = |depth: usize| {
            chains.iter().map(|c| orbit_leaders(degree, &c.strong_generators(depth))).collect_vec()
        };
        let identities = vec![Perm::identity(); chains.len()];
        let paint = |side, colours: &Colours, orbits: &[Vec<usize>]| {
            recolour(property, side, colours, orbits, &identities)
        };
        let root = paint(Side::Target, &vec![0; degree], &orbits_at(0));
        let mut colours = paint(Side::Source, &vec![0; degree], &orbits_at(0));
        let (mut levels, mut sources) = (Vec::new(), Vec::new());
        for (depth, &point) in base.iter().enumerate() {
            control.check()?;
            if chains.iter().any(|chain| chain.orbit_len(depth) > 1) {
                let orbits = orbits_at(depth + 1);
                let next = paint(Side::Source, &colours, &orbits);
                let (colour, histogram_hash) = (colours[point], histogram_hash(&next));
                levels.push(Level { depth, point, colour, orbits, histogram_hash });
                sources.push(std::mem::replace(&mut colours, next));
            }
        }
        sources.push(colours);
        Ok(Self { property, chains, levels, sources, root, nodes: 0, patience: u64::MAX, control })
    }

    /// One solution, if there is any. Multiplying by `symmetry` must keep solutions solutions.
    pub fn find(mut self, symmetry: &Group) -> Result<Option<Perm>> {
        if histogram_hash(&self.root) != histogram_hash(&self.sources[0]) {
            return Ok(None);
        }
        let root = self.start(self.root.clone());
        self.find_below(0, root, symmetry)
    }

    /// All solutions, which must form a group.
    ///
    /// Invariant: when a level is done, `found` generates all solutions that fix the base points
    /// above it. So the next level up needs one solution for each new image of its base point.
    pub fn subgroup(mut self) -> Result<Group> {
        let degree = self.root.len();
        let mut found = Vec::new();
        let mut order = BigUint::from(1u8);
        for level in (0..self.levels.len()).rev() {
            let point = self.levels[level].point;
            let node = self.start(self.sources[level].clone());
            let mut leaders = orbit_leaders(degree, &found);
            let orbit_size =
                |leaders: &[usize]| leaders.iter().filter(|&&l| l == leaders[point]).count();
            let mut known = Group::with_known_order(found.clone(), order.clone());
            let mut settled = vec![point];
            for image in self.candidates(level, &node) {
                if settled.iter().any(|&other| leaders[other] == leaders[image]) {
                    continue;
                }
                let solution = match self.child(level, &node, image)? {
                    Some(child) => self.find_below(level + 1, child, &known)?,
                    None => None,
                };
                let Some(solution) = solution else {
                    settled.push(image);
                    continue;
                };
                found.push(solution);
                leaders = orbit_leaders(degree, &found);
                known = Group::with_known_order(found.clone(), &order * orbit_size(&leaders));
            }
            order *= orbit_size(&leaders);
        }
        Ok(Group::with_known_order(found, order))
    }

    fn start(&self, colours: Colours) -> Node {
        Node { elements: vec![Perm::identity(); self.chains.len()], colours }
    }

    /// Depth-first search for one solution below `node`, which lies just above level `first`.
    fn find_below(&mut self, first: usize, node: Node, known: &Group) -> Result<Option<Perm>> {
        /// A node on the path, with its untried and its failed images.
        struct Frame {
            node: Node,
            untried: Vec<usize>,
            tried: Vec<usize>,
            entered: u64,
            /// The orbits of the known solutions that fix the images chosen above.
            alike: Option<Vec<usize>>,
        }
        let mut path: Vec<Frame> = Vec::new();
        let mut next = Some(node);
        loop {
            if let Some(node) = next.take() {
                if self.is_solution(&node, first + path.len()) {
                    return Ok(node.elements.into_iter().next());
                }
                if first + path.len() < self.levels.len() {
                    let untried = self.candidates(first + path.len(), &node);
                    let entered = self.nodes;
                    path.push(Frame { node, untried, tried: Vec::new(), entered, alike: None });
                }
            }
            let level = (first + path.len()).saturating_sub(1);
            let Some(frame) = path.last_mut() else { return Ok(None) };
            let Some(image) = frame.untried.pop() else {
                path.pop();
                continue;
            };
            if frame.alike.is_none()
                && self.nodes - frame.entered > COSTLY + frame.tried.len() as u64
            {
                let above = self.levels[..level].iter();
                let chosen = above.map(|l| frame.node.elements[0].image(l.point)).collect_vec();
                let stabilizer = known.stabilizer(&chosen, self.control)?;
                frame.alike = Some(orbit_leaders(self.root.len(), stabilizer.generators()));
            }
            let alike = frame.alike.as_ref();
            if !alike.is_some_and(|alike| frame.tried.iter().any(|&t| alike[t] == alike[image])) {
                frame.tried.push(image);
                next = self.child(level, &frame.node, image)?;
            }
        }
    }

    /// Whether the node's own element will do. Other groups are asked only at the leaves.
    fn is_solution(&self, node: &Node, level: usize) -> bool {
        let element = &node.elements[0];
        (self.chains.len() == 1 || level == self.levels.len())
            && self.property.holds(element)
            && self.chains[1..].iter().all(|chain| chain.contains(element))
    }

    /// The images of a level's base point that have its colour.
    fn candidates(&self, level: usize, node: &Node) -> Vec<usize> {
        let level = &self.levels[level];
        let orbit = self.chains[0].orbit(level.depth).into_iter().rev();
        let images = orbit.map(|point| node.elements[0].image(point));
        images.filter(|&image| node.colours[image] == level.colour).collect()
    }

    /// The node that takes a level's base point to `image`, unless no solution can.
    fn child(&mut self, level: usize, node: &Node, image: usize) -> Result<Option<Node>> {
        self.control.check()?;
        self.nodes = limits::within(self.nodes + 1, self.patience, "nodes")?;
        let level = &self.levels[level];
        let step = |(chain, element): (&StabChain, &Perm)| {
            let source = (0..self.root.len()).find(|&point| element.image(point) == image)?;
            Some(&chain.transversal(level.depth, source)? * element)
        };
        let elements: Option<Vec<Perm>> =
            self.chains.iter().zip(&node.elements).map(step).collect();
        Ok(elements.and_then(|elements| {
            let colours =
                recolour(self.property, Side::Target, &node.colours, &level.orbits, &elements);
            (histogram_hash(&colours) == level.histogram_hash).then_some(Node { elements, colours })
        }))
    }
}

/// Marks each point with the orbit that it comes from. Below a node every element of a group is
/// one of the stabiliser followed by the node's own, so all of them take an orbit to one set.
fn recolour(
    property: &dyn Property,
    side: Side,
    colours: &Colours,
    orbits: &[Vec<usize>],
    elements: &[Perm],
) -> Colours {
    let mut colours = colours.clone();
    for (leaders, element) in orbits.iter().zip(elements) {
        for (point, &leader) in leaders.iter().enumerate() {
            let colour = &mut colours[element.image(point)];
            *colour = mix(*colour, leader as u64);
        }
    }
    property.refine(side, &mut colours);
    colours
}
