//! Reads the tables of a phase for a few hundred states at once.
//!
//! Each table is read for all of them in one short loop, so that the waits for memory overlap.

use super::distances::UNREACHABLE;
use super::phase::{Phase, Term};

/// The most states that are scored at once.
pub const ROOM: usize = 512;
/// The score of a state from which a table sees no way to the goal.
const HOPELESS: u16 = u16::MAX;

pub struct Scorer<'a> {
    phase: &'a Phase,
    /// For each coordinate, the key of each state.
    pub keys: Vec<[u32; ROOM]>,
    indices: [u32; ROOM],
    entries: [u8; ROOM],
    worst: [u8; ROOM],
    scores: [u16; ROOM],
}

impl<'a> Scorer<'a> {
    pub fn new(phase: &'a Phase) -> Self {
        let (keys, bytes) = (vec![[0; ROOM]; phase.coordinates.len()], [0; ROOM]);
        Self { phase, keys, indices: [0; ROOM], entries: bytes, worst: bytes, scores: [0; ROOM] }
    }

    /// The score of each of the first `count` states: the sum of its entries, by their weights.
    pub fn scores(&mut self, count: usize) -> &[u16] {
        let (indices, entries) = (&mut self.indices[..count], &mut self.entries[..count]);
        let (scores, worst) = (&mut self.scores[..count], &mut self.worst[..count]);
        scores.fill(0);
        worst.fill(0);
        for Term { pair, estimate, weight, entries: table } in &self.phase.terms {
            let ([firsts, seconds], table) = (pair.map(|one| &self.keys[one][..count]), &table[..]);
            estimate.layout.indices(firsts, seconds, indices);
            entries.iter_mut().zip(&*indices).for_each(|(entry, &i)| *entry = table[i as usize]);
            for ((score, worst), &entry) in scores.iter_mut().zip(&mut *worst).zip(&*entries) {
                (*score, *worst) = (*score + weight * u16::from(entry), entry.max(*worst));
            }
        }
        for (score, &worst) in scores.iter_mut().zip(&*worst) {
            let sum = *score + self.phase.balance * u16::from(worst);
            *score = if worst == UNREACHABLE { HOPELESS } else { sum };
        }
        scores
    }
}
