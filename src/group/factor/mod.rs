//! Words for group elements. Nothing here knows of cubes.
//!
//! `minkwitz` is the algorithm as published, and the place to start reading. `sifter` shortens its
//! words: `sparse` chooses the base and seeds the table, `merged` searches larger tables, and
//! `shortest` finds shortest words where they are within reach. Large puzzles are better served by
//! `insertion`, and large symmetric groups by `transpositions`. `choice` chooses among them.

mod alphabet;
mod budget;
mod choice;
mod effort;
mod insertion;
mod lazy;
mod members;
mod merged;
mod minkwitz;
mod plain;
mod shortest;
mod sifter;
mod slp;
pub(crate) mod snapshot;
mod sparse;
mod transpositions;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use budget::Allowance;
pub use effort::Effort;
pub(crate) use insertion::Recolouring;
pub use plain::{Sifting, SiftingStep};

use crate::tables::Cache;
use crate::{Control, Error, Group, Perm, Result, Word};
use insertion::Insertion;
use lazy::Lazy;
use sifter::Sifter;
use transpositions::Transpositions;

/// A word for an element, multiplied out and compared with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Factorization {
    /// The word, in the group's generators.
    pub word: Word,
    /// Whether it is proven that no word has fewer steps.
    pub shortest: bool,
    /// The time taken, without set-up.
    pub elapsed: Duration,
    pub(crate) is_by_insertion: bool,
}

/// Writes the elements of one group as words in its generators.
///
/// Its tables are made when they are first needed, and shared between clones and threads.
///
/// ```
/// use std::time::Duration;
///
/// use cubesift::group::{Effort, Factorizer};
/// use cubesift::{Control, Group};
///
/// let group = Group::new(["(1,2,3,4)".parse()?, "(1,2)".parse()?]);
/// let factorizer = Factorizer::new(&group, Effort::Quick);
/// let found = factorizer.factor(&"(2,3)".parse()?, Duration::ZERO, &Control::new())?;
/// assert_eq!(found.word.text(group.names()), "g1' g2 g1");
/// assert!(found.shortest);
/// # Ok::<(), cubesift::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Factorizer(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    sifter: Sifter,
    insertion: Lazy<Option<Insertion>>,
    transpositions: Lazy<Option<Transpositions>>,
}

impl Factorizer {
    /// A factorizer for `group`, which does not touch the disk.
    pub fn new(group: &Group, effort: Effort) -> Self {
        Self::cached(group, effort, None)
    }

    /// A factorizer like this one, which keeps tables that are slow to build in `cache`.
    #[must_use]
    pub fn with_cache(self, cache: Cache) -> Self {
        Self::cached(self.group(), self.0.sifter.effort, Some(cache))
    }

    fn cached(group: &Group, effort: Effort, cache: Option<Cache>) -> Self {
        let (insertion, transpositions) = Default::default();
        Self(Arc::new(Shared {
            sifter: Sifter::new(group, effort, cache),
            insertion,
            transpositions,
        }))
    }

    /// The group.
    pub fn group(&self) -> &Group {
        &self.0.sifter.group
    }

    /// A word that equals `perm`, shortened for about `time`. With no time the answer repeats
    /// exactly.
    ///
    /// Fails as [`NotAMember`](crate::ErrorKind::NotAMember), or as [`Limit`](crate::ErrorKind::Limit) if the
    /// group's tables or the word would be too large.
    pub fn factor(&self, perm: &Perm, time: Duration, control: &Control) -> Result<Factorization> {
        self.factor_within(perm, Allowance::new(Some(time)), control)
    }

    /// The plain sifting of `perm`, level by level. Its word is longer than that of
    /// [`factor`](Self::factor).
    pub fn sifting(&self, perm: &Perm, control: &Control) -> Result<Sifting> {
        self.0.sifter.require_member(perm, control)?;
        let sifting = self.0.sifter.plain(control)?.sifting(perm)?;
        self.check(&sifting.word, perm, control)?;
        Ok(sifting)
    }

    fn check(&self, word: &Word, perm: &Perm, control: &Control) -> Result<()> {
        match self.0.sifter.alphabet.evaluate(word, control)? == *perm {
            true => Ok(()),
            false => Err(Error::internal("the word found does not equal the element")),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;

    use super::*;
    use crate::Puzzle;

    #[test]
    fn a_fixed_amount_of_work_gives_one_word_however_the_clock_runs() {
        let (real, stopped) = (Control::new(), Control::new().with_clock(|| Duration::ZERO));
        let seconds = AtomicU64::new(0);
        let racing =
            Control::new().with_clock(move || Duration::from_secs(seconds.fetch_add(1, Relaxed)));
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        // The first has merged tables, and the second too many points for them.
        let copies = |g: &Perm| Perm::from_fn(6 * 54, |p| p - p % 54 + g.image(p % 54));
        let cube = Puzzle::rubik().group();
        for group in [cube.clone(), Group::new(cube.generators().iter().map(copies))] {
            let factorizers = [(); 2].map(|()| Factorizer::new(&group, Effort::Quick));
            let (mut searched, mut greedy) = (0, 0);
            for _ in 0..5 {
                let perm = group.random(&mut rng, &stopped).unwrap();
                let word = |which: usize, time, control| {
                    factorizers[which]
                        .by_sifting(&perm, Allowance::new(time), control)
                        .unwrap()
                        .word
                };
                let first = word(0, None, &stopped);
                assert_eq!(word(0, None, &real), first);
                assert_eq!(word(1, None, &racing), first);
                searched += first.length();
                greedy += word(0, Some(Duration::ZERO), &stopped).length();
            }
            assert!(10 * searched < 9 * greedy, "{searched} steps, and {greedy} without a search");
        }
    }
}
