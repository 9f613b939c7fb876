//! The greedy way through the stages: the cheapest of a few probes at each, with no backtracking.

use super::stage::{BYTE_RANGE, Branch, PermAndInverse, Stage, coset_hash, hash_to_range};
use super::table::MergedTable;
use crate::tables::prefetch;

/// The multipliers tried at each stage, on the residue and on its inverse.
const PROBES: usize = 12;
const WIDER_PROBES: usize = 64;
/// The most promising probes, which are looked up.
const LOOKED_UP: usize = 3;

/// The coset of a multiplier times one side of `residue`, both named as in a [`Branch`].
#[inline]
fn probe_hash(stage: &Stage, residue: &PermAndInverse, probe: usize) -> u64 {
    let images = &stage.multiplier_images[probe / 2][..stage.bases.len()];
    coset_hash(images.iter().map(|&point| residue[probe % 2][usize::from(point)]))
}

impl MergedTable {
    /// A branch for each stage that reduces the member `residue` to the identity.
    pub(super) fn greedy_path(
        &self,
        mut residue: PermAndInverse,
        mut signs: u8,
    ) -> Option<Vec<Branch>> {
        let mut path = Vec::with_capacity(self.stages.len());
        let (mut spare, mut ends) = ([[0; BYTE_RANGE]; 2], [0; 2]);
        let (mut residue, mut next) = (&mut residue, &mut spare);
        for stage in &self.stages {
            // Each is a bound on the cost above its place, kept in order without a branch.
            let (mut promising, mut hashes) = ([usize::MAX; LOOKED_UP], [0; 2 * PROBES]);
            for (probe, hash) in hashes.iter_mut().enumerate().take(2 * stage.multipliers.len()) {
                *hash = probe_hash(stage, residue, probe);
                let bound = usize::from(stage.bounds[hash_to_range(*hash, stage.bounds.len())]);
                let mut new = (stage.multipliers.length(probe / 2) + bound) << 8 | probe;
                for known in &mut promising {
                    (*known, new) = (new.min(*known), new.max(*known));
                }
            }
            let steps = promising.map(|probe| {
                let entry = stage.index.find(*hashes.get(probe & 0xff)?).ok()?;
                prefetch(&stage.entries.perms, entry * stage.width());
                prefetch(&stage.entries.ends, entry);
                prefetch(&stage.entries.starts, entry);
                Some(Branch { multiplier: probe as u32 & 0xff, entry: entry as u32 })
            });
            let cost = |&step: &Branch| {
                let before = stage.multipliers.length(step.multiplier as usize / 2);
                (before + stage.entry_cost(step, signs))
                    .saturating_sub(stage.cancellation(step, ends))
            };
            let mut step = steps.into_iter().flatten().min_by_key(cost)?;
            // The bounds know nothing of signs, and a wrong one is worth a wider look.
            if stage.penalties[usize::from(stage.signs_after(step, signs))] > 0 {
                let probes = 0..2 * stage.multipliers.len().min(WIDER_PROBES);
                let wider = probes.filter_map(|probe| {
                    let entry = stage.index.find(probe_hash(stage, residue, probe)).ok()?;
                    Some(Branch { multiplier: probe as u32, entry: entry as u32 })
                });
                step = wider.min_by_key(cost)?;
            }
            prefetch(&stage.entries.steps, stage.entries.starts[step.entry as usize] as usize);
            stage.apply(step, &residue[step.side()], next);
            (residue, next) = (next, residue);
            (signs, ends) = (stage.signs_after(step, signs), stage.ends_after(step, ends));
            path.push(step);
        }
        Some(path)
    }
}
