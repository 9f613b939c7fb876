//! A beam search over the stages.
//!
//! Sifting takes one entry `u` a stage, which brings the residue `r` into the next stage's group.
//! It has no choice. But any short element `m` of the stage's group may be put in front of the
//! residue, which may also be inverted, and each such *probe* hits another entry. The plain search
//! is:
//!
//! ```text
//! beam = [(g, 0)]                                   residues, each with the length of its word
//! for stage in stages:
//!     children = []
//!     for (r, cost) in beam, x in [r, r⁻¹], m in stage.multipliers:
//!         u = stage.entry(the coset of m·x)         so m·x·u is in the next stage's group
//!         children.push((m·x·u, cost + length(m) + length(u)))
//!     beam = the `width` cheapest children
//! every residue is 1: spell g from the m and u that led to the cheapest
//! ```
//!
//! The tuning changes these things:
//!
//! - A child is only noted, as a [`Branch`] from its parent, for a few table reads. It is
//!   multiplied out if it is selected, and dropped then if its residue has been met before.
//! - A [`Cutoff`] knows the cost of the `width`th cheapest child so far. A probe that cannot beat
//!   it ends at a table of bounds, before the entry is looked up.
//! - Cheap nodes try more multipliers than dear ones: all try those that keep them within one cost,
//!   the horizon.
//! - The cost counts off the steps that cancel between neighbouring words, and adds a penalty for
//!   signs that later stages can only mend by a long word (`signs.rs`).
//! - The first beam holds `g` under each symmetry of the generators (`symmetry.rs`).
//! - The width follows from the budget, stage by stage (`schedule.rs`).

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use super::cutoff::Cutoff;
use super::elements::Ends;
use super::schedule::Schedule;
use super::signs::HIGHEST_PENALTY;
use super::stage::{
    BYTE_RANGE, Branch, PaddedPerm, PermAndInverse, Stage, coset_hash, hash_to_range,
};
use super::table::MergedTable;
use crate::group::factor::budget::Budget;
use crate::tables::prefetch;
use crate::{Control, Result};

/// How many nodes ahead the memory for multiplying out is asked for.
const AHEAD: usize = 6;

/// A node, as the move from its parent. In the first stage, `parent` is a symmetry.
#[derive(Clone, Copy, Default)]
struct Child {
    parent: u32,
    step: Branch,
    /// Above the cheapest parent's.
    cost: u32,
}

/// The nodes of a stage that have children.
#[derive(Default)]
struct Parents {
    /// Each residue, then its inverse.
    residues: Vec<u8>,
    ends: Vec<Ends>,
    signs: Vec<u8>,
}

/// The node being expanded.
struct Node {
    sides: PermAndInverse,
    /// The steps that `A` and `B⁻¹` can start with.
    ends: Ends,
    signs: u8,
    cost: usize,
    /// Its place among the parents, should it have children.
    place: u32,
}

struct BeamSearch<'a> {
    merged: &'a MergedTable,
    element: &'a PaddedPerm,
    control: &'a Control,
    /// The nodes of the next stage, cheapest first.
    nodes: Vec<Child>,
    parents: Parents,
    node: Node,
    /// The parents of each stage, as they were made.
    history: Vec<Vec<Child>>,
    children: Vec<Child>,
    cutoff: Cutoff,
    /// Hashes of residues met in this stage. A later one may take an earlier one's place.
    seen: Vec<u32>,
}

impl MergedTable {
    /// The cheapest paths for `element` found within `budget`, each with its symmetry.
    pub(super) fn search(
        &self,
        element: &PaddedPerm,
        budget: Budget,
        control: &Control,
    ) -> Result<Vec<(usize, Vec<Branch>)>> {
        let mut schedule = Schedule::new(&self.stages, budget);
        let views = 0..schedule.roots().min(self.symmetries.len()) as u32;
        let mut search = BeamSearch {
            merged: self,
            element,
            control,
            nodes: views.map(|parent| Child { parent, ..Child::default() }).collect(),
            parents: Parents::default(),
            node: Node { sides: [[0; BYTE_RANGE]; 2], ends: [0; 2], signs: 0, cost: 0, place: 0 },
            history: Vec::new(),
            children: Vec::new(),
            cutoff: Cutoff::default(),
            seen: Vec::new(),
        };
        for number in 0..self.stages.len() {
            let (nodes, probes) = search.expand_stage(number, &schedule)?;
            schedule.finish_stage(nodes, probes);
        }
        Ok(search.nodes.iter().map(|&last| search.path(last)).collect())
    }
}

impl BeamSearch<'_> {
    /// Replaces the nodes of a stage by their cheapest children. Gives the nodes and probes used.
    fn expand_stage(&mut self, number: usize, schedule: &Schedule) -> Result<(usize, usize)> {
        let (stage, limits) = (&self.merged.stages[number], schedule.limits(self.nodes.len()));
        let least = self.nodes.first().map_or(0, |node| node.cost as usize);
        let (horizon, mut spare) = self.horizon(stage, least, limits.probes / 2);
        let longest = stage.entries.length(stage.entries.len() - 1);
        self.cutoff.reset(limits.children, longest + HIGHEST_PENALTY + 1);
        self.children.clear();
        self.seen = vec![0; 2 * self.nodes.len()];
        let (mut parents, mut history) = (Parents::default(), Vec::new());
        parents.residues.reserve(stage.width() * self.nodes.len());
        let (mut nodes, mut probes, mut checked) = (0, 0, 0);
        while let Some(&link) = self.nodes.get(nodes) {
            (self.node.cost, self.node.place) = (link.cost as usize - least, history.len() as u32);
            if 16 * nodes + probes > checked + 2048 {
                checked = 16 * nodes + probes;
                self.control.check()?;
                if nodes >= limits.least_nodes && schedule.is_late(&limits, nodes, probes) {
                    break;
                }
            }
            if self.node.cost >= self.cutoff.limit {
                break;
            }
            nodes += 1;
            if number == 0 {
                (self.node.sides, self.node.signs) =
                    self.merged.view(self.element, link.parent as usize);
            } else if !self.multiply_out(&self.merged.stages[number - 1], nodes - 1) {
                continue;
            }
            let within = |horizon: usize| stage.within(horizon.saturating_sub(self.node.cost));
            let extra = (within(horizon + 1) - within(horizon)).min(spare);
            let (count, known) = (within(horizon) + extra, self.children.len());
            (spare, probes) = (spare - extra, probes + 2 * count);
            self.probe(stage, count);
            if self.children.len() > known {
                history.push(link);
                parents.ends.push(self.node.ends);
                parents.signs.push(self.node.signs);
                for side in &self.node.sides {
                    parents.residues.extend_from_slice(&side[..stage.width()]);
                }
            }
        }
        parents.residues.extend([0; BYTE_RANGE]);
        self.parents = parents;
        self.history.push(history);
        self.select(limits.children);
        Ok((nodes, probes))
    }

    /// The highest cost up to which every node can try every multiplier within `probes`, and the
    /// probes then left.
    fn horizon(&self, stage: &Stage, least: usize, probes: usize) -> (usize, usize) {
        let tried = |horizon: usize| {
            let (mut rest, mut tried) = (&self.nodes[..], 0);
            while let Some(first) = rest.first() {
                let alike = rest.partition_point(|node| node.cost == first.cost);
                tried += alike * stage.within(horizon.saturating_sub(first.cost as usize - least));
                rest = &rest[alike..];
            }
            tried
        };
        let horizon = (1..self.nodes.len().min(16) + stage.multipliers_within.len())
            .take_while(|&horizon| tried(horizon) <= probes)
            .count();
        (horizon, probes.saturating_sub(tried(horizon)))
    }

    /// Makes the child at `place`, from the stage `before`, the node. Tells whether it is new.
    #[inline]
    fn multiply_out(&mut self, before: &Stage, place: usize) -> bool {
        let row = |link: &Child| (2 * link.parent as usize + link.step.side()) * before.width();
        if let Some(ahead) = self.nodes.get(place + AHEAD) {
            prefetch(&before.entries.perms, ahead.step.entry as usize * before.width());
            prefetch(&before.entries.ends, ahead.step.entry as usize);
            prefetch(&self.parents.ends, ahead.parent as usize);
            prefetch(&self.parents.residues, row(ahead));
        }
        let link @ Child { parent, step, .. } = self.nodes[place];
        let residue = self.parents.residues[row(&link)..].first_chunk().expect("it is padded");
        before.apply(step, residue, &mut self.node.sides);
        self.node.signs = before.signs_after(step, self.parents.signs[parent as usize]);
        self.node.ends = before.ends_after(step, self.parents.ends[parent as usize]);
        let hashes =
            self.node.sides.iter().map(|side| xxh3_64(&side[..before.width() - before.settled]));
        let hash = hashes.fold(0, u64::wrapping_add);
        let place = hash_to_range(hash, self.seen.len());
        std::mem::replace(&mut self.seen[place], hash as u32 | 1) != hash as u32 | 1
    }

    /// Tries the first `count` multipliers on the node and on its inverse.
    fn probe(&mut self, stage: &Stage, count: usize) {
        let probe = match stage.bases.len() {
            1 => Self::probe_one_length::<1>,
            2 => Self::probe_one_length::<2>,
            3 => Self::probe_one_length::<3>,
            4 => Self::probe_one_length::<4>,
            5 => Self::probe_one_length::<5>,
            6 => Self::probe_one_length::<6>,
            7 => Self::probe_one_length::<7>,
            _ => Self::probe_one_length::<8>,
        };
        let mut start = 0;
        while start < count {
            let length = stage.multipliers.length(start);
            if self.node.cost + length >= self.cutoff.limit {
                break;
            }
            let end = stage.within(length).min(count);
            probe(self, stage, start..end, self.node.cost + length);
            start = end;
        }
    }

    /// Tries multipliers of one length, which bring the node to `cost`.
    fn probe_one_length<const BASES: usize>(
        &mut self,
        stage: &Stage,
        multipliers: Range<usize>,
        cost: usize,
    ) {
        for (multiplier, images) in multipliers.clone().zip(&stage.multiplier_images[multipliers]) {
            for side in 0..2 {
                let residue = &self.node.sides[side];
                let hash = coset_hash(images[..BASES].iter().map(|&p| residue[usize::from(p)]));
                let bound = stage.bounds[hash_to_range(hash, stage.bounds.len())];
                if cost + usize::from(bound) < self.cutoff.limit
                    && let Ok(entry) = stage.index.find(hash)
                {
                    let step =
                        Branch { multiplier: (2 * multiplier + side) as u32, entry: entry as u32 };
                    self.keep(stage, step, cost);
                }
            }
        }
    }

    /// Keeps a child if it is cheap enough, counting the steps that cancel against its parent's.
    #[inline]
    fn keep(&mut self, stage: &Stage, step: Branch, cost: usize) {
        let saved = stage.cancellation(step, self.node.ends);
        let cost = (cost + stage.entry_cost(step, self.node.signs)).saturating_sub(saved);
        if cost < self.cutoff.limit {
            self.cutoff.admit(cost);
            self.children.push(Child { parent: self.node.place, step, cost: cost as u32 });
        }
    }

    /// Makes the `wanted` cheapest children the nodes, by a counting sort.
    fn select(&mut self, wanted: usize) {
        let places = &mut self.cutoff.counts;
        places.iter_mut().fold(0, |sum, count| sum + std::mem::replace(count, sum));
        self.nodes.clear();
        self.nodes.resize(wanted.min(self.children.len()), Child::default());
        for &child in &self.children {
            let place = &mut places[child.cost as usize];
            if let Some(node) = self.nodes.get_mut(*place as usize) {
                *node = child;
                *place += 1;
            }
        }
    }

    /// The symmetry and the branches that lead to a child of the last stage.
    fn path(&self, mut link: Child) -> (usize, Vec<Branch>) {
        let mut path = vec![Branch::default(); self.history.len()];
        for (step, parents) in path.iter_mut().zip(&self.history).rev() {
            (*step, link) = (link.step, parents[link.parent as usize]);
        }
        (link.parent as usize, path)
    }
}
