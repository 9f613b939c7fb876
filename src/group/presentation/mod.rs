//! Groups given by generators and relations.

mod few_points;
mod todd_coxeter;

use std::fmt;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::Zero;
pub(super) use todd_coxeter::{columns, enumerate};

use crate::{Control, Error, Group, Result, Word, limits};

/// Generators, and words in them that are to be the identity.
///
/// ```
/// use cubesift::{Control, group::Presentation};
/// let presentation: Presentation = "a, b | a^2, b^3, (a b)^5".parse()?;
/// let control = Control::new();
/// assert_eq!(presentation.group(&control)?.describe(&control)?, "A5");
/// # Ok::<(), cubesift::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Presentation {
    pub(crate) names: Vec<String>,
    pub(crate) relators: Vec<Word>,
}

impl Presentation {
    /// The generators' names.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The words that are the identity.
    pub fn relators(&self) -> &[Word] {
        &self.relators
    }

    /// The largest group in which the relations hold, as permutations with the generators' names.
    /// Fails if it is infinite or past the limit, which cannot always be told apart.
    pub fn group(&self, control: &Control) -> Result<Group> {
        if self.maps_onto_integers(control)? {
            return Err(Error::limit(
                "this group is infinite, even if its generators are made to commute",
            )
            .help("add a relation that gives each generator an order, such as `a^4`"));
        }
        let relators = self.relators.iter().map(columns).collect_vec();
        let cosets = limits::COSET_ENTRIES / (2 * self.names.len()).max(8);
        let Some(table) =
            enumerate(self.names.len(), &relators, cosets, limits::COSET_STEPS, control)?
        else {
            return Err(Error::limit(
                "the Todd–Coxeter enumeration of this group's elements passed its limit",
            )
            .help("the group may be infinite; check that no relation is missing"));
        };
        let order = limits::within(
            table.first().map_or(1, Vec::len),
            limits::DEGREE,
            "elements in a presented group",
        )?;
        let group =
            Group::with_known_order(few_points::faithful_action(&table, control)?, order.into());
        Ok(group.renamed(self.names.clone()))
    }

    /// Whether the relators' sums of exponents leave some direction free.
    fn maps_onto_integers(&self, control: &Control) -> Result<bool> {
        let sums = |word: &Word| {
            let mut row = vec![BigInt::zero(); self.names.len()];
            word.letters().iter().for_each(|letter| row[letter.generator] += letter.exponent);
            row
        };
        let mut rows = self.relators.iter().map(sums).collect_vec();
        // Bareiss's elimination, in which each division is exact.
        let mut divisor = BigInt::from(1);
        for column in 0..self.names.len() {
            let Some(place) = rows.iter().position(|row| !row[column].is_zero()) else {
                return Ok(true);
            };
            let pivot = rows.swap_remove(place);
            for row in &mut rows {
                control.check()?;
                let factor = row[column].clone();
                for (entry, other) in row.iter_mut().zip(&pivot).skip(column) {
                    *entry = (&*entry * &pivot[column] - &factor * other) / &divisor;
                }
            }
            divisor = pivot[column].clone();
        }
        Ok(false)
    }
}

impl fmt::Display for Presentation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let relators = self.relators.iter().map(|word| word.relator_text(&self.names));
        f.write_str(format!("{} | {}", self.names.join(", "), relators.format(", ")).trim())
    }
}
