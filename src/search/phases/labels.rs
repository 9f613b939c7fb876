//! Other names for the pieces of a state.
//!
//! If `g` lies in the group in which the chain of phases ends, `g · state` needs the same moves as
//! `state`. But a phase that follows some of the pieces then follows others.

use std::collections::hash_map::Entry;

use ahash::AHashMap;
use itertools::Itertools;

use crate::Perm;

/// Renamings, of which one is kept for each set to which their group takes the `points`.
#[derive(Clone, Debug, Default)]
pub struct LabelRules {
    pub generators: Vec<Perm>,
    pub points: Vec<usize>,
}

pub struct Labels {
    /// The images of each renaming, the identity first.
    pub all: Vec<Vec<u16>>,
    /// The renaming for each image of the points.
    by_set: AHashMap<Vec<u16>, usize>,
    is_marked: Vec<bool>,
}

impl Labels {
    pub fn new(LabelRules { generators, points }: &LabelRules, degree: usize) -> Self {
        let set = |images: &[u16]| points.iter().map(|&point| images[point]).sorted().collect_vec();
        let mut all = vec![(0..degree as u16).collect_vec()];
        let (mut by_set, mut next) = (AHashMap::from_iter([(set(&all[0]), 0)]), 0);
        while let Some(element) = all.get(next).cloned() {
            for generator in generators {
                let images =
                    element.iter().map(|&p| generator.image(p.into()) as u16).collect_vec();
                if let Entry::Vacant(entry) = by_set.entry(set(&images)) {
                    entry.insert(all.len());
                    all.push(images);
                }
            }
            next += 1;
        }
        Self { all, by_set, is_marked: (0..degree).map(|point| points.contains(&point)).collect() }
    }

    /// Renames the pieces of `state` so that it keeps the points among themselves, if that can be.
    pub fn rename(&self, state: &mut Vec<u16>) -> Option<()> {
        let there = state.iter().positions(|&image| self.is_marked[usize::from(image)]);
        let renaming =
            &self.all[*self.by_set.get(&there.map(|point| point as u16).collect_vec())?];
        *state = renaming.iter().map(|&point| state[usize::from(point)]).collect();
        Some(())
    }
}
