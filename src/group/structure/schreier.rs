//! One level of a stabiliser chain as it is made by hand: an orbit with a word for each of its
//! points, and from those, generators of the stabiliser.

use ahash::{AHashMap, AHashSet};

use super::elements::check_room;
use crate::group::Letter;
use crate::{Control, Group, Result, Word};

/// The word `u(point) generator u(image)⁻¹`, where `u` is the transversal.
pub(crate) struct SchreierWord {
    pub point: usize,
    pub generator: usize,
    pub word: Word,
}

impl Group {
    /// The orbit of `start` in the order in which the generators reach it, each point with a word
    /// that takes `start` there.
    pub(crate) fn transversal_words(
        &self,
        start: usize,
        control: &Control,
    ) -> Result<Vec<(usize, Word)>> {
        let arrows = self.orbit(start).len() * self.generators().len();
        check_room(&arrows.into(), self.degree(), "arrows in this orbit")?;
        let (mut orbit, mut seen) = (vec![(start, Word::default())], AHashSet::from([start]));
        let mut done = 0;
        while let Some((point, word)) = orbit.get(done).cloned() {
            control.check()?;
            for (generator, perm) in self.generators().iter().enumerate() {
                if seen.insert(perm.image(point)) {
                    let mut longer = word.clone();
                    longer.push(Letter { generator, exponent: 1 });
                    orbit.push((perm.image(point), longer));
                }
            }
            done += 1;
        }
        Ok(orbit)
    }

    /// One word for each point of the orbit and each generator. By Schreier's lemma they generate
    /// the stabiliser of `start`.
    pub(crate) fn schreier_words(
        &self,
        start: usize,
        control: &Control,
    ) -> Result<Vec<SchreierWord>> {
        let orbit = self.transversal_words(start, control)?;
        let home: AHashMap<_, _> =
            orbit.iter().map(|(point, word)| (*point, word.inverse())).collect();
        let mut words = Vec::new();
        for &(point, ref out) in &orbit {
            control.check()?;
            for (generator, perm) in self.generators().iter().enumerate() {
                let (across, back) =
                    ([Letter { generator, exponent: 1 }], &home[&perm.image(point)]);
                let word = [out.letters(), &across, back.letters()].concat().into_iter().collect();
                words.push(SchreierWord { point, generator, word });
            }
        }
        Ok(words)
    }
}
