//! Membership and random elements, for a puzzle too large for a stabiliser chain.
//!
//! The group has every even permutation of each free orbit. So only the core and the signs matter.

use itertools::Itertools;
use rand::Rng;
use rand::seq::SliceRandom;

use super::Insertion;
use crate::group::factor::alphabet::Alphabet;
use crate::{Control, Perm, Result};

impl Insertion {
    /// Whether an element takes the colours `have` to `want`; `None` if no orbit is free.
    pub fn reaches(
        &self,
        [have, want]: [&[u32]; 2],
        alphabet: &Alphabet,
        control: &Control,
    ) -> Result<Option<bool>> {
        let fixed_agree = self.action.fixed_differences([have, want]) == 0;
        let Some([have, want]) = self.action.colours([have, want]).filter(|_| fixed_agree) else {
            return Ok(Some(false));
        };
        let Some((_, skeleton)) = self.prepared(&want, self.effort, alphabet, control)? else {
            return Ok(None);
        };
        Ok(Some(skeleton.element(&self.action, [&have, &want], control)?.is_some()))
    }

    /// A uniformly random element; `None` if no orbit is free.
    pub fn random(
        &self,
        rng: &mut impl Rng,
        alphabet: &Alphabet,
        control: &Control,
    ) -> Result<Option<Perm>> {
        let (action, all_different) = (&self.action, self.action.places().collect_vec());
        let Some((tables, skeleton)) =
            self.prepared(&all_different, self.effort, alphabet, control)?
        else {
            return Ok(None);
        };
        let mut images = (0..alphabet.degree()).collect_vec();
        for (orbit, _) in
            action.orbits.iter().zip(&tables.three_cycles).filter(|(_, table)| table.is_some())
        {
            let (pieces, mut order) =
                (&action.points[orbit.places.clone()], (0..orbit.places.len()).collect_vec());
            order.shuffle(rng);
            if Perm::from_fn(order.len(), |piece| order[piece]).sign() < 0 {
                order.swap(0, 1);
            }
            for (from, to) in pieces.iter().zip(order) {
                from.iter().zip(&pieces[to]).for_each(|(&from, &to)| images[from] = to);
            }
        }
        let word = action.word(&skeleton.random(action, rng, control)?, alphabet);
        Ok(Some(
            Perm::from_fn(images.len(), |point| images[point])
                * &alphabet.evaluate(&word, control)?,
        ))
    }
}
