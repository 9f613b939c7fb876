//! The quickest way through the stages: the cheapest of a few draws at each, and no second thoughts.

use super::stage::{Move, Sides, coset_hash, spread};
use super::{BYTE_RANGE, Merged};

/// The multipliers tried at each stage, on the residue and on its inverse.
const DRAWS: usize = 24;

impl Merged {
    /// A move for each stage that reduces the member `residue` to the identity.
    pub(super) fn descend(&self, mut residue: Sides, mut signs: u8) -> Option<Vec<Move>> {
        let mut path = Vec::with_capacity(self.stages.len());
        let mut spare = [[0; BYTE_RANGE]; 2];
        let (mut residue, mut next) = (&mut residue, &mut spare);
        for stage in &self.stages {
            // The bounds are read first, all together, so that their cache misses overlap.
            let mut draws = [(usize::MAX, 0); 2 * DRAWS];
            for (draw, multiplier) in draws.iter_mut().zip(0..2 * stage.multipliers.len()) {
                let images = &stage.multiplier_images[multiplier / 2][..stage.bases.len()];
                let hash =
                    coset_hash(images.iter().map(|&p| residue[multiplier % 2][usize::from(p)]));
                let bound = usize::from(stage.bounds[spread(hash, stage.bounds.len())]);
                *draw = (stage.multipliers.length(multiplier / 2) + bound, hash);
            }
            let (mut least, mut best) = (usize::MAX, None);
            while let Some(multiplier) = (0..draws.len()).min_by_key(|&draw| draws[draw].0) {
                let (bound, hash) = std::mem::replace(&mut draws[multiplier], (usize::MAX, 0));
                if bound >= least {
                    break;
                }
                let entry = stage.index.find(hash).ok()?;
                let step = Move { multiplier: multiplier as u32, entry: entry as u32 };
                let cost = stage.multipliers.length(multiplier / 2) + stage.price(step, signs);
                if cost < least {
                    (least, best) = (cost, Some(step));
                }
            }
            let step = best?;
            stage.apply(step, &residue[step.side()], next);
            (residue, next, signs) = (next, residue, stage.signs_after(step, signs));
            path.push(step);
        }
        Some(path)
    }
}
