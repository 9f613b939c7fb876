//! The walk through the search tree.

use itertools::Itertools;
use num_bigint::BigUint;

use super::partition::Partition;
use super::tree::Tree;
use super::{Backtrack, Side};
use crate::group::StabChain;
use crate::group::points::orbit_leaders;
use crate::{Group, Perm, Result, limits};

/// Nodes that a failure must cost before known solutions are used to avoid its like.
const COSTLY: u64 = 30;
/// The failures after which a quick search gives up: so many, and more for each level.
const FAILURES: u64 = 100;
const FAILURES_A_LEVEL: u64 = 20;

/// An element of each group with the images that have been chosen.
type Node = Vec<Perm>;

pub struct Search<'a> {
    tree: Tree<'a>,
    /// The target's partition at the current node.
    cells: Partition,
    nodes: u64,
    failures: u64,
    patience: u64,
}

impl<'a> Search<'a> {
    pub fn new(task: &'a Backtrack<'a>, is_thorough: bool) -> Result<Self> {
        let (tree, cells) = Tree::new(task, is_thorough)?;
        let patience = if is_thorough {
            u64::MAX
        } else {
            FAILURES + FAILURES_A_LEVEL * tree.levels.len() as u64
        };
        Ok(Self { tree, cells, nodes: 0, failures: 0, patience })
    }

    pub fn has_given_up(&self) -> bool {
        self.failures > self.patience
    }

    fn root(&self) -> Node {
        vec![Perm::identity(); self.tree.chains.len()]
    }

    pub fn find(&mut self, symmetry: &Group) -> Result<Option<Perm>> {
        let Some(cells) = self.tree.root(Side::Target)? else { return Ok(None) };
        self.cells = cells;
        self.find_below(0, self.root(), symmetry)
    }

    /// Invariant: when a level is done, `found` generates all solutions that fix the base points
    /// above it. So the next level up needs one solution for each new image of its base point.
    pub fn subgroup(&mut self, given: &Group) -> Result<Group> {
        let (degree, root) = (self.tree.task.degree, self.root());
        let given = match given.generators() {
            [] => None,
            _ => Some(given.chain_from(&self.tree.chains[0].base(), self.tree.task.control)?),
        };
        let (mut found, mut order) = (Vec::new(), BigUint::from(1u8));
        for level in (0..self.tree.levels.len()).rev() {
            let (point, depth) = (self.tree.levels[level].point, self.tree.levels[level].depth);
            self.cells.restore(self.tree.levels[level].cells);
            let images = self.candidates(level, &root);
            if images.len() == 1 {
                continue;
            }
            let mut known = Group::with_known_order(found.clone(), order.clone());
            found.extend(given.iter().flat_map(|chain| chain.level_generators(depth)));
            let (mut leaders, mut failed) = (orbit_leaders(degree, &found), vec![false; degree]);
            let orbit_size = |leaders: &[usize]| {
                images.iter().filter(|&&image| leaders[image] == leaders[point]).count()
            };
            for &image in images.iter().rev() {
                if leaders[image] == leaders[point] || failed[leaders[image]] {
                    continue;
                }
                if known.generators().len() < found.len() {
                    known = Group::with_known_order(found.clone(), &order * orbit_size(&leaders));
                }
                let solution = match self.child(level, &root, image)? {
                    Some(child) => self.find_below(level + 1, child, &known)?,
                    None => None,
                };
                failed[leaders[image]] = solution.is_none();
                if let Some(solution) = solution {
                    found.push(solution);
                    leaders = orbit_leaders(degree, &found);
                    for bad in (0..degree).filter(|&p| failed[p]).collect_vec() {
                        failed[leaders[bad]] = true;
                    }
                }
            }
            order *= orbit_size(&leaders);
        }
        Ok(Group::with_known_order(found, order))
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
                let level = first + path.len();
                let untried = if level < self.tree.levels.len() {
                    self.candidates(level, &node)
                } else {
                    Vec::new()
                };
                if untried.len() != 1 && self.is_solution(&node, level) {
                    return Ok(node.into_iter().next());
                }
                self.failures += u64::from(untried.is_empty());
                path.push(Frame {
                    node,
                    untried,
                    tried: Vec::new(),
                    entered: self.nodes,
                    alike: None,
                });
            }
            let level = (first + path.len()).saturating_sub(1);
            let Some(frame) = path.last_mut() else { return Ok(None) };
            let Some(image) = frame.untried.pop() else {
                path.pop();
                continue;
            };
            let is_costly = self.nodes - frame.entered > if level == 0 { 0 } else { COSTLY };
            if frame.alike.is_none() && is_costly && !known.generators().is_empty() {
                let chosen = self.tree.levels[..level]
                    .iter()
                    .map(|l| frame.node[0].image(l.point))
                    .collect_vec();
                let stabilizer = if level == 0 {
                    known.clone()
                } else {
                    known.stabilizer(&chosen, self.tree.task.control)?
                };
                frame.alike = Some(orbit_leaders(self.tree.task.degree, stabilizer.generators()));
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
        (node.len() == 1 || level == self.tree.levels.len())
            && self.tree.task.property.holds(&node[0])
            && self.tree.chains[1..].iter().all(|chain| chain.contains(&node[0]))
    }

    /// The points in the base point's cell. The one to try first is last: the image that it has already.
    fn candidates(&self, level: usize, node: &Node) -> Vec<usize> {
        let level = &self.tree.levels[level];
        let (mut images, own) = (self.cells.cell(level.cell).to_vec(), node[0].image(level.point));
        images.sort_unstable_by_key(|&image| (image == own, std::cmp::Reverse(image)));
        images
    }

    /// The node that takes a level's base point to `image`, unless no solution can.
    fn child(&mut self, level: usize, node: &Node, image: usize) -> Result<Option<Node>> {
        self.tree.task.control.check()?;
        limits::within(self.failures, self.patience, "failures")?;
        self.nodes += 1;
        self.failures += 1;
        self.cells.restore(self.tree.levels[level].cells);
        self.tree.rewind(level);
        if !self.tree.choose(Side::Target, &mut self.cells, image)? {
            return Ok(None);
        }
        let (depth, point) = (self.tree.levels[level].depth, self.tree.levels[level].point);
        let step = |(chain, element): (&StabChain, &Perm)| match element.image(point) == image {
            true => Some(element.clone()),
            false => Some(chain.transversal(depth, element.preimage(image))? * element),
        };
        let Some(child) = self.tree.chains.iter().zip(node).map(step).collect::<Option<Node>>()
        else {
            return Ok(None);
        };
        let is_refined = self.tree.levels[level].is_refined;
        if is_refined && !self.tree.refine(Side::Target, &mut self.cells, depth + 1, &child)? {
            return Ok(None);
        }
        self.failures -= 1;
        Ok(Some(child))
    }
}
