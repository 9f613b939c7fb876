//! The quickest way through the stages: the cheapest of a few draws at each, and no second thoughts.

use super::stage::{Move, Sides, coset_hash, spread};
use super::{BYTE_RANGE, Merged};
use crate::tables::prefetch;

/// The multipliers tried at each stage, on the residue and on its inverse.
const DRAWS: usize = 12;
/// The most promising draws, which are looked up.
const LOOKED_UP: usize = 3;

impl Merged {
    /// A move for each stage that reduces the member `residue` to the identity.
    pub(super) fn descend(&self, mut residue: Sides, mut signs: u8) -> Option<Vec<Move>> {
        let mut path = Vec::with_capacity(self.stages.len());
        let (mut spare, mut ends) = ([[0; BYTE_RANGE]; 2], [0; 2]);
        let (mut residue, mut next) = (&mut residue, &mut spare);
        for stage in &self.stages {
            // Each is a bound on the cost above its place, kept in order without a branch.
            let (mut promising, mut hashes) = ([usize::MAX; LOOKED_UP], [0; 2 * DRAWS]);
            for (place, images) in stage.multiplier_images.iter().take(DRAWS).enumerate() {
                for (side, draw) in residue.iter().zip(2 * place..) {
                    let images = images[..stage.bases.len()].iter().map(|&p| side[usize::from(p)]);
                    hashes[draw] = coset_hash(images);
                    let bound = usize::from(stage.bounds[spread(hashes[draw], stage.bounds.len())]);
                    let mut new = (stage.multipliers.length(place) + bound) << 8 | draw;
                    for known in &mut promising {
                        (*known, new) = (new.min(*known), new.max(*known));
                    }
                }
            }
            let steps = promising.map(|draw| {
                let entry = stage.index.find(*hashes.get(draw & 0xff)?).ok()?;
                prefetch(&stage.entries.perms, entry * stage.width());
                prefetch(&stage.entries.ends, entry);
                prefetch(&stage.entries.starts, entry);
                Some(Move { multiplier: draw as u32 & 0xff, entry: entry as u32 })
            });
            let step = steps.into_iter().flatten().min_by_key(|&step| {
                let before = stage.multipliers.length(step.multiplier as usize / 2);
                (before + stage.price(step, signs)).saturating_sub(stage.saving(step, ends))
            })?;
            prefetch(&stage.entries.steps, stage.entries.starts[step.entry as usize] as usize);
            stage.apply(step, &residue[step.side()], next);
            (residue, next) = (next, residue);
            (signs, ends) = (stage.signs_after(step, signs), stage.ends_after(step, ends));
            path.push(step);
        }
        Some(path)
    }
}
