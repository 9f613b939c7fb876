//! One merged table, as the search reads it. Its points count from its own first.

use super::elements::{ElementList, Ends, cancelled};
use super::plan::MOST_BASES;
use crate::bits::mixed;

/// The most points, and the most steps, that merged tables can have.
pub const BYTE_RANGE: usize = 256;

/// A permutation with room for any byte as an index.
pub type PaddedPerm = [u8; BYTE_RANGE];

/// A permutation and its inverse.
pub type PermAndInverse = [PaddedPerm; 2];

/// The way from a residue `r` to the residue `m·r·u` or `m·r⁻¹·u` of the next stage.
#[derive(Clone, Copy, Debug, Default)]
pub struct Branch {
    /// Twice the place of `m`, plus 1 if `r` is inverted.
    pub multiplier: u32,
    /// The place of `u`.
    pub entry: u32,
}

impl Branch {
    pub fn side(self) -> usize {
        self.multiplier as usize % 2
    }
}

/// The hash of the images of a stage's base points, which tell a coset.
#[inline(always)]
pub fn coset_hash(images: impl Iterator<Item = u8>) -> u64 {
    mixed(images.fold(1, |key: u64, image| key << 8 | u64::from(image)))
}

/// Numbers by coset hash, in an open hash table.
#[derive(Debug)]
pub struct CosetIndex {
    /// The hash's low half, and the number plus 1; or zeros.
    pub slots: Vec<[u32; 2]>,
}

/// The place among `size` that the high half of `hash` picks.
#[inline(always)]
pub fn hash_to_range(hash: u64, size: usize) -> usize {
    (((hash >> 32) * size as u64) >> 32) as usize
}

impl CosetIndex {
    pub fn new(cosets: usize) -> Self {
        Self { slots: vec![[0; 2]; 2 * cosets] }
    }

    /// The number under `hash`, or else the slot for it.
    #[inline]
    pub fn find(&self, hash: u64) -> Result<usize, usize> {
        let mut slot = hash_to_range(hash, self.slots.len());
        loop {
            match self.slots[slot] {
                [_, 0] => return Err(slot),
                [tag, number] if tag == hash as u32 => return Ok(number as usize - 1),
                _ => slot = if slot + 1 == self.slots.len() { 0 } else { slot + 1 },
            }
        }
    }

    pub fn set(&mut self, slot: usize, hash: u64, number: usize) {
        self.slots[slot] = [hash as u32, number as u32 + 1];
    }
}

/// For a group `G` and the subgroup `H` that fixes some more points: a word for each coset.
#[derive(Debug)]
pub struct Stage {
    /// The points that `H` fixes. They come first.
    pub settled: usize,
    pub bases: Vec<u8>,
    /// For each coset `Hg`, an element `u` with `g·u` in `H`. The shortest come first, and the
    /// permutations are followed by padding.
    pub entries: ElementList,
    pub index: CosetIndex,
    /// By hash, the least length of the entries there. It spares most visits to the index.
    pub bounds: Vec<u8>,
    /// Short elements of `G`, from the identity up, likewise padded.
    pub multipliers: ElementList,
    /// Each multiplier's images of the base points.
    pub multiplier_images: Vec<[u8; MOST_BASES]>,
    /// For each length, the number of multipliers of at most that length.
    pub multipliers_within: Vec<u32>,
    pub entry_signs: Vec<u8>,
    pub multiplier_signs: Vec<u8>,
    /// By its signs, what is added to the cost of a residue that leaves this stage.
    pub penalties: Vec<u8>,
}

impl Stage {
    pub fn width(&self) -> usize {
        self.entries.width
    }

    /// The number of multipliers of at most `length` steps.
    #[inline]
    pub fn within(&self, length: usize) -> usize {
        self.multipliers_within.get(length).map_or(self.multipliers.len(), |&n| n as usize)
    }

    /// Sets `next` to the residue after `step`, from the side of the old one that it names.
    #[inline]
    pub fn apply(&self, step: Branch, side: &PaddedPerm, next: &mut PermAndInverse) {
        let entry = padded(&self.entries, step.entry as usize);
        let multiplier = padded(&self.multipliers, step.multiplier as usize / 2);
        let [forward, backward] = next;
        let sources = &multiplier[self.settled..self.width()];
        for (point, (image, &source)) in forward.iter_mut().zip(sources).enumerate() {
            *image = entry[usize::from(side[usize::from(source)])].wrapping_sub(self.settled as u8);
            backward[usize::from(*image)] = point as u8;
        }
    }

    #[inline]
    pub fn signs_after(&self, step: Branch, signs: u8) -> u8 {
        signs
            ^ self.multiplier_signs[step.multiplier as usize / 2]
            ^ self.entry_signs[step.entry as usize]
    }

    /// The outer steps of the words left and right of a residue, from those before `step`.
    #[inline]
    pub fn ends_after(&self, step: Branch, ends: Ends) -> Ends {
        let or = |new, old| if new == 0 { old } else { new };
        [
            or(self.multipliers.ends[step.multiplier as usize / 2][0], ends[step.side()]),
            or(self.entries.ends[step.entry as usize][1], ends[1 - step.side()]),
        ]
    }

    /// About how many steps cancel when `step` is put around a residue's words with these `ends`.
    #[inline]
    pub fn cancellation(&self, step: Branch, ends: Ends) -> usize {
        let left =
            cancelled(self.multipliers.ends[step.multiplier as usize / 2][1], ends[step.side()]);
        let right = cancelled(self.entries.ends[step.entry as usize][0], ends[1 - step.side()]);
        // After the last stage the two words meet.
        let [a, b] =
            if self.settled == self.width() { self.ends_after(step, ends) } else { [0; 2] };
        left + right + cancelled(a, b)
    }

    /// The length of the entry of `step`, with the penalty for a residue that had these signs.
    #[inline]
    pub fn entry_cost(&self, step: Branch, signs: u8) -> usize {
        let penalty = self.penalties[usize::from(self.signs_after(step, signs))];
        self.entries.length(step.entry as usize) + usize::from(penalty)
    }
}

/// The permutation at `index` of a padded list.
#[inline(always)]
fn padded(list: &ElementList, index: usize) -> &PaddedPerm {
    list.perms[index * list.width..].first_chunk().expect("the list is padded")
}
