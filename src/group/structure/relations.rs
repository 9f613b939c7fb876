//! Why some images of the generators make no homomorphism.

use std::time::Duration;

use ahash::AHashSet;
use itertools::Itertools;
use num_traits::ToPrimitive;

use super::orbits::level_group;
use crate::group::{Effort, Factorizer, Letter, StabChain};
use crate::{Control, Error, Group, Perm, Result, Word};

/// The short words whose powers are tried, and the highest power of one that is no single letter.
const SHORT_WORDS: usize = 300;
const HIGHEST_POWER: usize = 2000;

impl Group {
    /// A word that is the identity in the generators, but not in their `images`. There is one
    /// exactly if the images define no homomorphism.
    ///
    /// # Panics
    /// Unless there is one image for each generator.
    pub fn broken_relation(&self, images: &[Perm], control: &Control) -> Result<Option<Word>> {
        assert_eq!(images.len(), self.generators().len(), "each generator needs one image");
        let base = self.chain(control)?.base();
        let chain = StabChain::new(&self.graph(images), &base, control)?;
        let strays = level_group(&chain, base.len());
        let Some(stray) = strays.generators().iter().find(|g| !g.is_identity()) else {
            return Ok(None);
        };
        if let Some(word) = self.broken_power(images, control)? {
            return Ok(Some(word));
        }
        let words = Factorizer::new(&Self::new(self.graph(images)), Effort::Quick);
        let found = words.factor(stray, Duration::ZERO, control);
        found.map(|found| Some(found.word)).map_err(|error: Error| {
            error.help("the images make no homomorphism, but no relation that they break was found")
        })
    }

    /// The relation that is easiest to check by hand: a short word's order is no multiple of its
    /// image's.
    fn broken_power(&self, images: &[Perm], control: &Control) -> Result<Option<Word>> {
        let (mut words, mut seen) = (vec![Word::default()], AHashSet::new());
        for next in 0..SHORT_WORDS {
            let Some(shorter) = words.get(next).cloned() else { break };
            for (exponent, generator) in [1, -1].into_iter().cartesian_product(0..images.len()) {
                control.check()?;
                let mut word = shorter.clone();
                word.push(Letter { generator, exponent });
                let (element, image) = (word.evaluate(self.generators()), word.evaluate(images));
                let order = element.order();
                let most = if word.length() == 1 { usize::MAX >> 1 } else { HIGHEST_POWER };
                if let Some(power) = order.to_usize().filter(|&power| power <= most)
                    && !image.big_pow(&order).is_identity()
                {
                    return Ok(Some(word.repeated(power)));
                }
                if words.len() < SHORT_WORDS && seen.insert((element, image)) {
                    words.push(word);
                }
            }
        }
        Ok(None)
    }
}
