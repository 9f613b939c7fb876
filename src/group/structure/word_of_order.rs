//! A short word whose product has a given order.

use std::time::Duration;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;
use rand::RngExt;

use super::rng::fixed_rng;
use crate::group::{Effort, Factorizer, Letter};
use crate::{Control, Group, Perm, Result, Word};

/// The points of all random words that are tried of one length, and the greatest length.
const POINTS_A_LENGTH: usize = 2_000_000;
const LONGEST: u64 = 24;
/// Conjugates of a class's element that are written as words.
const CONJUGATES: usize = 20;

impl Group {
    /// A short word of this `order`, if any element has it. It need not be the shortest.
    ///
    /// Random words are tried by rising length, and so are powers of those whose order is a multiple.
    /// If the order is too rare for that, an element is taken from the classes.
    pub fn word_of_order(&self, order: &BigUint, control: &Control) -> Result<Option<Word>> {
        let (generators, mut rng, mut best) = (self.generators(), fixed_rng(), None::<Word>);
        if *order == BigUint::ZERO || !self.order(control)?.is_multiple_of(order) {
            return Ok(None);
        }
        let steps: Vec<Perm> = generators.iter().flat_map(|g| [g.clone(), g.inverse()]).collect();
        for length in 0..=LONGEST {
            let words = steps.len().saturating_pow(length as u32).saturating_mul(4);
            for _ in 0..words.min(POINTS_A_LENGTH / self.degree().max(50)) {
                if best.as_ref().is_some_and(|best| best.length() <= length) {
                    return Ok(best);
                }
                control.check()?;
                let chosen: Vec<usize> =
                    (0..length).map(|_| rng.random_range(0..steps.len())).collect();
                let (power, rest) = chosen
                    .iter()
                    .map(|&step| &steps[step])
                    .product::<Perm>()
                    .order()
                    .div_rem(order);
                let letter = |&step: &usize| Letter {
                    generator: step / 2,
                    exponent: 1 - 2 * (step % 2) as i64,
                };
                if let Some(power) = power
                    .to_usize()
                    .filter(|&power| rest == BigUint::ZERO && power as u64 * length <= 2 * LONGEST)
                {
                    let word = chosen.iter().map(letter).collect::<Word>().repeated(power);
                    best = best.into_iter().chain([word]).min_by_key(Word::length);
                }
            }
        }
        let element = match &best {
            Some(word) => Some(word.evaluate(generators)),
            None => self
                .classes(control)?
                .into_iter()
                .map(|class| class.representative)
                .find(|g| g.order() == *order),
        };
        let words = Factorizer::new(self, Effort::Quick);
        for element in element.iter().flat_map(|element| [element; CONJUGATES]) {
            let word = words
                .factor(
                    &element.conjugate(&self.random(&mut rng, control)?),
                    Duration::ZERO,
                    control,
                )?
                .word;
            best = best.into_iter().chain([word]).min_by_key(Word::length);
        }
        Ok(best)
    }
}
