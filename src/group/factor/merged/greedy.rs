//! The quickest way through the stages: the cheapest of a few draws at each, and no second thoughts.

use super::stage::{BYTE_RANGE, Move, Sides, Stage, coset_hash, spread};
use super::table::Merged;
use crate::tables::prefetch;

/// The multipliers tried at each stage, on the residue and on its inverse.
const DRAWS: usize = 12;
const WIDER_DRAWS: usize = 64;
/// The most promising draws, which are looked up.
const LOOKED_UP: usize = 3;

/// The coset of a multiplier times one side of `residue`, both named as in a [`Move`].
#[inline]
fn draw_hash(stage: &Stage, residue: &Sides, draw: usize) -> u64 {
    let images = &stage.multiplier_images[draw / 2][..stage.bases.len()];
    coset_hash(images.iter().map(|&point| residue[draw % 2][usize::from(point)]))
}

impl Merged {
    /// A move for each stage that reduces the member `residue` to the identity.
    pub(super) fn descend(&self, mut residue: Sides, mut signs: u8) -> Option<Vec<Move>> {
        let mut path = Vec::with_capacity(self.stages.len());
        let (mut spare, mut ends) = ([[0; BYTE_RANGE]; 2], [0; 2]);
        let (mut residue, mut next) = (&mut residue, &mut spare);
        for stage in &self.stages {
            // Each is a bound on the cost above its place, kept in order without a branch.
            let (mut promising, mut hashes) = ([usize::MAX; LOOKED_UP], [0; 2 * DRAWS]);
            for (draw, hash) in hashes.iter_mut().enumerate().take(2 * stage.multipliers.len()) {
                *hash = draw_hash(stage, residue, draw);
                let bound = usize::from(stage.bounds[spread(*hash, stage.bounds.len())]);
                let mut new = (stage.multipliers.length(draw / 2) + bound) << 8 | draw;
                for known in &mut promising {
                    (*known, new) = (new.min(*known), new.max(*known));
                }
            }
            let steps = promising.map(|draw| {
                let entry = stage.index.find(*hashes.get(draw & 0xff)?).ok()?;
                prefetch(&stage.entries.perms, entry * stage.width());
                prefetch(&stage.entries.ends, entry);
                prefetch(&stage.entries.starts, entry);
                Some(Move { multiplier: draw as u32 & 0xff, entry: entry as u32 })
            });
            let cost = |&step: &Move| {
                let before = stage.multipliers.length(step.multiplier as usize / 2);
                (before + stage.price(step, signs)).saturating_sub(stage.saving(step, ends))
            };
            let mut step = steps.into_iter().flatten().min_by_key(cost)?;
            // The bounds know nothing of signs, and a wrong one is worth a wider look.
            if stage.surcharges[usize::from(stage.signs_after(step, signs))] > 0 {
                let draws = 0..2 * stage.multipliers.len().min(WIDER_DRAWS);
                let wider = draws.filter_map(|draw| {
                    let entry = stage.index.find(draw_hash(stage, residue, draw)).ok()?;
                    Some(Move { multiplier: draw as u32, entry: entry as u32 })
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
