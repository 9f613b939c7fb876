//! Where the walks of one search begin.
//!
//! A symmetry that keeps the starts as well as the ends takes solutions to solutions. So of the
//! first steps that are each other's images only one is tried, and the solutions of the others are
//! its mirror images.

use itertools::Itertools;

use super::space::{Cells, Space};
use super::steps::Steps;
use super::symmetry::Symmetry;
use super::walk::Node;
use crate::Pattern;

/// A start, or a path from one, and the state there.
#[derive(Clone)]
pub struct Root {
    start: usize,
    path: Vec<usize>,
    pub node: Node,
    pub row: Vec<Cells>,
}

/// A symmetry, and the image of each start.
type Mirror<'a> = (&'a Symmetry, Vec<usize>);

pub struct Roots<'a> {
    pub all: Vec<Root>,
    space: &'a Space,
    steps: &'a Steps,
    /// A family that no path may start with.
    free: Option<usize>,
    /// For each first step, the mirrors that take it to each of the steps that it stands for,
    /// itself among them. Empty if no step stands for another.
    mirrors: Vec<Vec<Mirror<'a>>>,
}

impl<'a> Roots<'a> {
    /// The `starts` of a search of this `length`.
    pub fn new(
        space: &'a Space,
        steps: &'a Steps,
        starts: &[Pattern],
        free: Option<usize>,
        length: usize,
    ) -> Self {
        let state = free.map_or(0, |family| space.automaton.without[family]);
        let root = |(start, pattern)| {
            let (row, hash) = space.row(pattern)?;
            let node = Node { hash, state, left: length as u32, ..Node::default() };
            Some(Root { start, path: Vec::new(), node, row })
        };
        let all = starts.iter().enumerate().filter_map(root).collect_vec();
        let mirror = |symmetry: &'a Symmetry| {
            let is_free = |&step: &usize| Some(steps.family[step]) == free;
            (0..steps.all.len())
                .filter(is_free)
                .all(|step| is_free(&symmetry.steps[step]))
                .then_some(())?;
            let takes = |from: &Root, to: &Root| {
                symmetry.takes(from.row.as_flattened(), to.row.as_flattened())
            };
            let image = |from: &Root| Some(all.iter().find(|to| takes(from, to))?.start);
            Some((symmetry, all.iter().map(image).collect::<Option<Vec<_>>>()?))
        };
        let mirrors = space
            .symmetries
            .iter()
            .filter(|_| all.len() == starts.len())
            .filter_map(mirror)
            .collect_vec();
        let mut is_covered = vec![false; steps.all.len()];
        let of_step = |step: usize| {
            let is_tried = !is_covered[step];
            let is_new = |(one, _): &&Mirror<'a>| {
                is_tried && !std::mem::replace(&mut is_covered[one.steps[step]], true)
            };
            mirrors.iter().filter(is_new).cloned().collect_vec()
        };
        let mirrors = Some((0..steps.all.len()).map(of_step).collect_vec())
            .filter(|all| all.iter().any(|own| own.len() > 1));
        Self { all, space, steps, free, mirrors: mirrors.unwrap_or_default() }
    }

    /// The number of starts, less the share that the mirrors spare.
    pub fn weight(&self) -> f64 {
        let spared = self.mirrors.iter().filter(|own| own.is_empty()).count();
        self.all.len() as f64 * (1.0 - spared as f64 / self.mirrors.len().max(1) as f64)
    }

    /// Takes the roots further until there are as many as `wanted`, and past the first step if
    /// mirrors spare some of those. Tells whether it took any step.
    pub fn branch(&mut self, wanted: usize, length: usize) -> bool {
        let mut depth = 0;
        while 2 * depth < length
            && (self.all.len() < wanted || depth == 0 && !self.mirrors.is_empty())
        {
            self.all = self.all.iter().flat_map(|root| self.children(root)).collect();
            depth += 1;
        }
        depth > 0
    }

    fn children(&self, root: &Root) -> Vec<Root> {
        let (space, automaton) = (self.space, &self.space.automaton);
        let mut children = Vec::from_iter((root.node.left == 0).then(|| root.clone()));
        let (parent, is_mirrored) = (
            space.parent(&root.row, root.node.hash),
            root.path.is_empty() && !self.mirrors.is_empty(),
        );
        for edge in &automaton.edges[usize::from(root.node.state)] {
            let (number, bundle) =
                (edge.bundle.into(), &automaton.bundles[usize::from(edge.bundle)]);
            let Some(left) = root.node.left.checked_sub(bundle.cost as u32) else { continue };
            // A mirror image is in another order, so the first step must not decide the order.
            let state = if is_mirrored { automaton.after[number] } else { edge.next };
            for (step, hash) in bundle.steps.clone().zip(space.hashes(&parent, number).0) {
                let mut child =
                    Root { node: Node { hash, state, left, ..root.node }, ..root.clone() };
                child.path.push(step);
                let is_tried = !is_mirrored || !self.mirrors[step].is_empty();
                children.extend(
                    (is_tried && space.apply(&root.row, step, &mut child.row)).then_some(child),
                );
            }
        }
        children
    }

    /// The canonical paths that the `rest` from a root stands for, each with its start.
    pub fn paths(&self, root: usize, rest: &[usize]) -> Vec<(usize, Vec<usize>)> {
        let (start, path) = (self.all[root].start, [&self.all[root].path, rest].concat());
        let image = |(symmetry, starts): &Mirror<'_>| {
            let image = path.iter().map(|&step| symmetry.steps[step]).collect_vec();
            // Of the steps that could come first, only the one that does gives the path.
            let sorted = self.steps.in_canonical_order(&image);
            (sorted[0] == image[0]).then(|| (starts[start], sorted))
        };
        let mut paths = match path.first().and_then(|&first| self.mirrors.get(first)) {
            Some(mirrors) => mirrors.iter().filter_map(image).collect(),
            None => vec![(start, path.clone())],
        };
        paths.retain(|(_, path)| self.steps.is_canonical(path, self.free));
        paths
    }
}
