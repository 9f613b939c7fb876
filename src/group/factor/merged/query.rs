//! From an element to a path through the stages, and from a path to a word.

use super::stage::{BYTE_RANGE, Branch};
use super::symmetry::Symmetry;
use super::table::MergedTable;
use crate::group::factor::alphabet::Alphabet;
use crate::group::factor::budget::Budget;
use crate::{Control, Perm, Result, Word};

impl MergedTable {
    /// A word for the member `perm`, searched for within `budget`. With none at all, it is the
    /// greedy one.
    pub fn word(
        &self,
        perm: &Perm,
        budget: Budget,
        alphabet: &Alphabet,
        control: &Control,
    ) -> Result<Option<Word>> {
        let mut element = [0; BYTE_RANGE];
        for (slot, &point) in element.iter_mut().zip(self.base.points()) {
            let Some(image) = self.base.place(perm.image(point)) else { return Ok(None) };
            *slot = image as u8;
        }
        let spell =
            |view: usize, path: &[Branch]| self.spell(&self.symmetries[view], path, alphabet);
        let (sides, signs) = self.view(&element, 0);
        let quick = self.greedy_path(sides, signs).map(|path| spell(0, &path));
        if budget.total.is_zero() {
            return Ok(quick);
        }
        let paths = self.search(&element, budget, control)?;
        Ok(paths
            .iter()
            .map(|(view, path)| spell(*view, path))
            .chain(quick)
            .min_by_key(Word::length))
    }

    /// The word of an element that `path` reduces to the identity when seen through `symmetry`.
    fn spell(&self, symmetry: &Symmetry, path: &[Branch], alphabet: &Alphabet) -> Word {
        let letter =
            |&step: &u8| alphabet.steps()[usize::from(symmetry.origins[usize::from(step)])].letter;
        // From r' = m·r·u follow r = m⁻¹·r'·u⁻¹ and r⁻¹ = u·r'⁻¹·m. So the word's two ends grow
        // towards each other, and the right one is kept as its inverse.
        let (mut left, mut right) = (Vec::with_capacity(64), Vec::with_capacity(64));
        let mut inverted = false;
        for (stage, step) in self.stages.iter().zip(path) {
            inverted ^= step.side() == 1;
            let (near, far) =
                if inverted { (&mut right, &mut left) } else { (&mut left, &mut right) };
            let multiplier = stage.multipliers.get(step.multiplier as usize / 2).word;
            near.extend(multiplier.iter().rev().map(|step| letter(step).inverse()));
            far.extend(stage.entries.get(step.entry as usize).word.iter().map(letter));
        }
        alphabet
            .word(left.into_iter().chain(right.into_iter().rev().map(|letter| letter.inverse())))
    }
}
