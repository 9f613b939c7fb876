//! What one sees: a colour on each place.

use std::hash::Hash;

use ahash::AHashMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::Perm;
use crate::notation::ANY_COLOUR;

/// A colour on each place of a puzzle. A [`Perm`] is what moves do, and a pattern is what one
/// sees: colours may repeat, so many permutations can show one pattern. A colour is a number,
/// unless another type is chosen.
///
/// ```
/// use cubesift::Pattern;
/// let beads = Pattern::from(vec!['r', 'r', 'g']);
/// assert_eq!(beads.after(&"(1,2)".parse()?), Some(beads.clone()));
/// assert_eq!(beads.after(&"(1,2,3)".parse()?).unwrap().colours(), ['g', 'r', 'r']);
/// # Ok::<(), cubesift::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Pattern<Colour = u32>(Vec<Colour>);

impl Pattern {
    /// The colour of a place that does not matter. It is written `?`.
    pub const ANY: u32 = ANY_COLOUR;

    /// Whether some place does not matter.
    pub(crate) fn is_open(&self) -> bool {
        self.0.contains(&Self::ANY)
    }

    /// The colours in ascending order.
    pub(crate) fn census(&self) -> Vec<u32> {
        self.0.iter().copied().sorted_unstable().collect()
    }
}

impl<Colour> Pattern<Colour> {
    /// The colour on each place.
    pub fn colours(&self) -> &[Colour] {
        &self.0
    }

    /// The same, for painting.
    pub fn colours_mut(&mut self) -> &mut [Colour] {
        &mut self.0
    }
}

impl<Colour: Clone> Pattern<Colour> {
    /// The pattern after `perm` has taken the colour on each place to that place's image; `None`
    /// if it moves a point that is no place here.
    pub fn after(&self, perm: &Perm) -> Option<Self> {
        let mut next = (perm.degree() <= self.0.len()).then(|| self.clone())?;
        for (place, colour) in self.0.iter().enumerate() {
            next.0[perm.image(place)] = colour.clone();
        }
        Some(next)
    }
}

impl<Colour: Eq + Hash> Pattern<Colour> {
    /// The colours numbered from 0 as they first appear, and the colour that each number stands
    /// for. Patterns that differ only in the names of their colours get the same numbers.
    pub fn numbered(&self) -> (Pattern, Vec<&Colour>) {
        let (mut numbers, mut names) = (AHashMap::new(), Vec::new());
        let mut number = |colour| {
            *numbers.entry(colour).or_insert_with(|| {
                names.push(colour);
                names.len() as u32 - 1
            })
        };
        (self.0.iter().map(&mut number).collect(), names)
    }
}

impl<Colour> From<Vec<Colour>> for Pattern<Colour> {
    fn from(colours: Vec<Colour>) -> Self {
        Self(colours)
    }
}

impl<Colour> FromIterator<Colour> for Pattern<Colour> {
    fn from_iter<I: IntoIterator<Item = Colour>>(colours: I) -> Self {
        Self(colours.into_iter().collect())
    }
}
