//! Makes the stages from a plain table, one after the other.

use itertools::Itertools;

use super::cosets::{self, Short};
use super::elements::{Draft, Elements, Speller};
use super::harvest::{Harvest, LONGEST};
use super::plan::{self, Sizes, Span};
use super::stage::BYTE_RANGE;
use super::table::Merged;
use super::{signs, symmetry};
use crate::group::factor::alphabet::Alphabet;
use crate::group::factor::plain::Plain;
use crate::{Control, Progress, Result};

/// Tables whose words are longer than this on average get fewer entries.
const USUAL_LENGTH: usize = 30;

impl Merged {
    /// Whether the points and the steps fit in bytes.
    pub fn suits(alphabet: &Alphabet) -> bool {
        alphabet.steps().len() <= BYTE_RANGE && alphabet.moved_points().len() <= BYTE_RANGE
    }

    /// The stages for the group of `plain`, which must suit; none if its words are too long.
    pub fn build(plain: &Plain, sizes: Sizes, control: &Control) -> Result<Option<Self>> {
        let alphabet = &plain.alphabet;
        let entries = || (0..alphabet.degree()).flat_map(|base| plain.table.level(base));
        if entries().any(|entry| entry.length() >= LONGEST as u64) {
            return Ok(None);
        }
        let mean = entries().map(|e| e.length() as usize).sum::<usize>() / entries().count().max(1);
        let thinning = mean.div_ceil(USUAL_LENGTH).max(1).pow(2);
        let spans = plan::spans(&plain.table.orbit_sizes().collect_vec(), sizes.entries / thinning);
        let wanted = (sizes.explored / thinning / spans.len().max(1)).max(BYTE_RANGE);

        let speller = Speller::new(alphabet);
        let mut harvest = Harvest::new(&spans, wanted / 8, &speller, control);
        let needed = spans.iter().map(|span| plain_entries(plain, span, &speller)).collect_vec();
        for list in &needed {
            (0..list.len()).for_each(|place| harvest.offer(list.get(place)));
        }
        let mut stages = Vec::new();
        for (number, (span, needed)) in spans.iter().zip(&needed).enumerate() {
            let (done, total) = (number as u64, spans.len() as u64);
            control.report(Progress::Step { task: "building tables of words", done, total });
            for _ in 0..2 {
                harvest.conjugate(number, wanted / 32)?;
            }
            let (ball, primes) = harvest.grow(number, wanted, needed)?;
            let needed = (0..needed.len()).filter_map(|i| ball.place(needed.get(i).perm));
            let (all, needed) = (&ball.by_length(), &needed.collect_vec());
            let short = Short { list: &ball.list, all, primes: &primes, needed };
            stages.push(cosets::stage(span, &short, wanted / 2, &speller, control)?);
            harvest.reap(number, short.list, short.all)?;
        }
        control.report(Progress::Finished);
        let full =
            stages.iter().zip(&spans).all(|(stage, span)| stage.entries.len() == span.cosets);
        let orbit_bits = signs::orbit_bits(alphabet);
        signs::charge(&mut stages, &orbit_bits);
        let symmetries = symmetry::symmetries(alphabet);
        Ok(full.then(|| Self { base: plain.base.clone(), stages, symmetries, orbit_bits }))
    }
}

/// The inverses of the plain table's entries in `span`. Their products reach all its cosets.
fn plain_entries(plain: &Plain, span: &Span, speller: &Speller) -> Elements {
    let degree = plain.alphabet.degree();
    let (mut list, mut draft) = (Elements::new(degree), Draft::default());
    for entry in span.points.clone().flat_map(|base| plain.table.level(base)) {
        let entry = entry.inverse();
        draft.perm = (0..degree).map(|point| entry.perm.image(point) as u8).collect();
        draft.word.clear();
        speller.spell(entry.spelling.word(&plain.alphabet).letters(), &mut draft.word);
        list.push(draft.element(speller));
    }
    list
}
