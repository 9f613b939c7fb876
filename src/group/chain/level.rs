//! One level of a chain: an orbit, and a way back from each of its points to the base point.

use std::ops::Range;

use crate::{Control, Perm, Result};

const OUTSIDE: u32 = u32::MAX;
const ROOT: u32 = u32::MAX - 1;
/// A tree is first held to this depth, and to one more for every two shortcuts.
const FIRST_DEPTH: usize = 3;
/// After so many shortcuts a tree grows as deep as it must.
const SHORTCUTS: usize = 40;

/// How a level keeps its transversal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// A permutation for each point, which takes it straight back. Growth never changes these.
    Table,
    /// A shallow Schreier tree: a few permutations, each of which takes many points a step nearer.
    Tree,
}

impl Storage {
    /// Tables where a permutation is a few cache lines, trees beyond.
    pub fn for_degree(degree: usize) -> Self {
        if degree <= 256 { Self::Table } else { Self::Tree }
    }
}

/// The orbit of a base point under some generators.
#[derive(Clone, Debug)]
pub struct Level {
    storage: Storage,
    generators: Vec<Perm>,
    /// The generators' inverses, for a table. A tree has them among its labels.
    inverses: Vec<Perm>,
    orbit: Vec<usize>,
    /// For each point, the label that takes it towards the base point.
    edges: Vec<u32>,
    /// In a tree, labels `2k` and `2k + 1` undo each other.
    labels: Vec<Perm>,
    /// The inverses of a table's first labels, kept for as long as they take no more than a cache line.
    forwards: Vec<Perm>,
    shortcuts: usize,
}

impl Level {
    pub fn new(point: usize, storage: Storage) -> Self {
        let mut edges = vec![OUTSIDE; (point + 1).max(64)];
        edges[point] = ROOT;
        let mut orbit = Vec::with_capacity(32);
        orbit.push(point);
        let (generators, inverses, labels, forwards) = Default::default();
        Self { storage, generators, inverses, orbit, edges, labels, forwards, shortcuts: 0 }
    }

    #[inline]
    pub fn base(&self) -> usize {
        self.orbit[0]
    }

    pub fn orbit(&self) -> &[usize] {
        &self.orbit
    }

    pub fn generators(&self) -> &[Perm] {
        &self.generators
    }

    #[inline]
    pub fn reaches(&self, point: usize) -> bool {
        self.edges.get(point).is_some_and(|&edge| edge != OUTSIDE)
    }

    /// A point of the orbit that `perm` takes out of it.
    pub fn escaping_point(&self, perm: &Perm) -> Option<usize> {
        self.orbit.iter().copied().find(|&point| !self.reaches(perm.image(point)))
    }

    /// The first permutation on the way from `point` to the base point.
    #[inline]
    pub fn step(&self, point: usize) -> Option<&Perm> {
        self.labels.get(*self.edges.get(point)? as usize)
    }

    /// `perm`, followed by the way from `point`, which is in the orbit, back to the base point.
    #[inline]
    pub fn trace_to_base(&self, mut perm: Perm, mut point: usize) -> Perm {
        while let Some(step) = self.step(point) {
            perm *= step;
            point = step.image(point);
        }
        perm
    }

    /// `perm`, which keeps the base point in the orbit, divided by the transversal element that
    /// agrees with it there.
    #[inline]
    pub fn strip(&self, perm: Perm) -> Perm {
        let point = perm.image(self.base());
        self.trace_to_base(perm, point)
    }

    /// The element that takes the base point to `point`, which is in the orbit.
    pub fn transversal(&self, point: usize) -> Perm {
        if let Some(forward) = self.forwards.get(self.edges[point] as usize) {
            return forward.clone();
        }
        let first = self.step(point);
        first.map_or_else(Perm::identity, |s| {
            self.trace_to_base(s.clone(), s.image(point)).inverse()
        })
    }

    pub fn bytes(&self) -> usize {
        let perms =
            self.generators.len() + self.inverses.len() + self.labels.len() + self.forwards.len();
        let each = self.generators.iter().map(Perm::bytes).max().unwrap_or(0);
        perms * each + size_of_val(&self.edges[..]) + size_of_val(&self.orbit[..])
    }

    /// Adds as generators those of `perms` that are needed to make the orbit closed under them all.
    pub fn close_orbit(&mut self, perms: &[Perm], control: &Control) -> Result<()> {
        let before = self.generators.len();
        while let Some(perm) = perms.iter().find(|perm| self.escaping_point(perm).is_some()) {
            self.extend_orbit(perm.clone(), control)?;
        }
        if self.generators.len() > before { self.flatten(control) } else { Ok(()) }
    }

    /// Adds a generator, and closes the orbit.
    pub fn add(&mut self, generator: Perm, control: &Control) -> Result<()> {
        self.extend_orbit(generator, control)?;
        self.flatten(control)
    }

    /// As [`add`](Self::add), but a tree may be left deep.
    fn extend_orbit(&mut self, generator: Perm, control: &Control) -> Result<()> {
        self.edges.resize(self.edges.len().max(generator.degree()), OUTSIDE);
        let inverse = generator.inverse();
        self.generators.push(generator.clone());
        match self.storage {
            Storage::Table => {
                self.inverses.push(inverse);
                self.grow_table(control)
            }
            Storage::Tree => {
                self.labels.extend([generator, inverse]);
                self.grow_tree(control)
            }
        }
    }

    fn grow_table(&mut self, control: &Control) -> Result<()> {
        let (old, mut next) = (self.orbit.len(), 0);
        self.labels.reserve(24usize.saturating_sub(old));
        self.forwards.reserve(24usize.saturating_sub(old));
        while let Some(&point) = self.orbit.get(next) {
            if next % 64 == 63 {
                control.check()?;
            }
            let first = if next < old { self.generators.len() - 1 } else { 0 };
            for (generator, inverse) in self.generators.iter().zip(&self.inverses).skip(first) {
                let image = generator.image(point);
                if !self.reaches(image) {
                    let label = self.trace_to_base(inverse.clone(), point);
                    if self.forwards.len() == self.labels.len()
                        && label.bytes() == size_of::<Perm>()
                    {
                        self.forwards.push(self.transversal(point) * generator);
                    }
                    self.edges[image] = self.labels.len() as u32;
                    self.labels.push(label);
                    self.orbit.push(image);
                }
            }
            next += 1;
        }
        Ok(())
    }

    fn grow_tree(&mut self, control: &Control) -> Result<()> {
        let mut layer = 0..self.orbit.len();
        self.reach_forwards(layer.clone(), self.labels.len() - 2);
        while layer.end < self.orbit.len() {
            control.check()?;
            layer = layer.end..self.orbit.len();
            self.reach_forwards(layer.clone(), 0);
        }
        Ok(())
    }

    /// Hangs on the tree the new images of some of its points, under the labels from `first` on.
    fn reach_forwards(&mut self, layer: Range<usize>, first: usize) {
        for (number, label) in self.labels.iter().enumerate().skip(first) {
            for place in layer.clone() {
                let image = label.image(self.orbit[place]);
                if self.edges[image] == OUTSIDE {
                    self.edges[image] = number as u32 ^ 1;
                    self.orbit.push(image);
                }
            }
        }
    }

    /// Whenever a tree is too deep, the way to a deepest point becomes a label of its own (after
    /// Cooperman and Finkelstein). A cycle of a million points then takes a dozen steps.
    fn flatten(&mut self, control: &Control) -> Result<()> {
        control.check()?;
        if self.storage == Storage::Tree {
            let points = self.orbit.clone();
            while let Some(far) = self.search(&points) {
                let back = self.trace_to_base(Perm::identity(), far);
                let forth = back.inverse();
                self.labels.extend([back, forth]);
                self.shortcuts += 1;
            }
        }
        Ok(())
    }

    /// Makes the tree of the orbit's `points` afresh, breadth first. Stops at one that lies too deep.
    fn search(&mut self, points: &[usize]) -> Option<usize> {
        let limit = (self.shortcuts < SHORTCUTS).then_some(FIRST_DEPTH + self.shortcuts / 2);
        self.orbit.drain(1..).for_each(|point| self.edges[point] = OUTSIDE);
        let (mut layer, mut depth) = (0..1, 0);
        while self.orbit.len() < points.len() {
            depth += 1;
            if layer.len() * self.labels.len() < 2 * points.len() {
                self.reach_forwards(layer.clone(), 0);
            } else {
                self.reach_backwards(points);
            }
            layer = layer.end..self.orbit.len();
            if limit.is_some_and(|limit| depth > limit) {
                return self.orbit.last().copied();
            }
        }
        None
    }

    /// Hangs on the tree each of `points` that is one step from it. Beside a large last layer, most
    /// find that step at once (Beamer, 2012).
    fn reach_backwards(&mut self, points: &[usize]) {
        let mut open: Vec<_> = points.iter().copied().filter(|&p| !self.reaches(p)).collect();
        let (mut hung, mut count) = (vec![(0, 0); open.len() + 1], 0);
        for (label, number) in self.labels.iter().zip(0..) {
            // Without a branch, which would be a toss of a coin.
            let mut left = 0;
            for place in 0..open.len() {
                let point = open[place];
                let is_near = self.edges[label.image(point)] != OUTSIDE;
                (hung[count], open[left]) = ((point, number), point);
                (count, left) = (count + usize::from(is_near), left + usize::from(!is_near));
            }
            open.truncate(left);
        }
        for &(point, number) in &hung[..count] {
            self.edges[point] = number;
            self.orbit.push(point);
        }
    }
}
