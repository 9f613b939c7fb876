//! Words for group elements, by Minkwitz's method.
//!
//! `minkwitz` is the algorithm as published, and the place to start reading. The rest shortens its
//! words: `sparse` chooses the base and seeds the table, `merged` searches larger tables, and
//! `shortest` finds shortest words where they are within reach. Nothing here knows of cubes.

mod alphabet;
mod budget;
mod effort;
mod lazy;
mod merged;
mod minkwitz;
mod plain;
mod shortest;
mod slp;
pub(crate) mod snapshot;
mod sparse;

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

pub use effort::Effort;
pub use plain::{Sifting, SiftingStep};

use crate::tables::Cache;
use crate::{Control, Error, ErrorKind, Group, Perm, Result, Word};
use alphabet::Alphabet;
use budget::Budget;
use lazy::Lazy;
use merged::{CachedTable, MergedTable, TableSizes};
use plain::PlainTable;
use shortest::ShortestWords;

/// Groups up to this order get a ball wide enough for shortest words throughout.
const SMALL_ORDER: u64 = 1 << 32;
/// So do those up to this order whose degree is too large for a table.
const MIDDLE_ORDER: u64 = 1 << 42;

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
    group: Group,
    effort: Effort,
    alphabet: Alphabet,
    cache: Option<Cache>,
    /// With whether the group is small enough to rely on it.
    ball: Lazy<(ShortestWords, bool)>,
    plain: Lazy<PlainTable>,
    merged: Lazy<Option<MergedTable>>,
}

/// The best tables that a group has.
enum BestTable<'a> {
    MergedTable(&'a MergedTable),
    PlainTable(&'a PlainTable),
}

impl Factorizer {
    /// A factorizer for `group`, which does not touch the disk.
    pub fn new(group: &Group, effort: Effort) -> Self {
        Self::cached(group, effort, None)
    }

    /// A factorizer like this one, which keeps tables that are slow to build in `cache`.
    #[must_use]
    pub fn with_cache(self, cache: Cache) -> Self {
        Self::cached(self.group(), self.0.effort, Some(cache))
    }

    fn cached(group: &Group, effort: Effort, cache: Option<Cache>) -> Self {
        Self(Arc::new(Shared {
            group: group.clone(),
            effort,
            cache,
            alphabet: Alphabet::new(group.generators()),
            ball: Lazy::default(),
            plain: Lazy::default(),
            merged: Lazy::default(),
        }))
    }

    /// The group.
    pub fn group(&self) -> &Group {
        &self.0.group
    }

    /// A word that equals `perm`, shortened for about `time`. With no time the answer repeats
    /// exactly.
    ///
    /// Fails as [`NotAMember`](ErrorKind::NotAMember), or as [`Limit`](ErrorKind::Limit) if the
    /// group's tables or the word would be too large.
    pub fn factor(&self, perm: &Perm, time: Duration, control: &Control) -> Result<Factorization> {
        self.factor_within(perm, Some(time), control)
    }

    /// As [`factor`](Self::factor). With `None` the word is shortened by a fixed amount of work,
    /// about 10 ms of it, so that the same tables always give the same word.
    pub(crate) fn factor_within(
        &self,
        perm: &Perm,
        time: Option<Duration>,
        control: &Control,
    ) -> Result<Factorization> {
        let alphabet = &self.0.alphabet;
        let (ball, small) = self.ball(control)?;
        let start = control.now();
        self.require_member(perm, control)?;
        let tries = if *small || time != Some(Duration::ZERO) { ball.len() } else { 1 };
        if let Some(word) = ball.shortest(perm, tries, alphabet, control)? {
            self.check(&word, perm, control)?;
            return Ok(Factorization { word, shortest: true, elapsed: control.since(start) });
        }
        let spent = control.since(start);

        let tables = self.tables(control);
        let start = control.now();
        let budget = Budget::left(time, spent, ball.cost(tries), control);
        let word = match tables {
            Ok(BestTable::MergedTable(merged)) => merged
                .word(perm, budget, alphabet, control)?
                .ok_or_else(|| Error::internal("the tables have no word for a member"))?,
            Ok(BestTable::PlainTable(plain)) => plain.short_word(perm, ball, budget, control)?,
            Err(refusal) if *small => {
                ball.word_by_detour(perm, alphabet, control)?.ok_or(refusal)?
            }
            Err(refusal) => return Err(refusal),
        };
        self.check(&word, perm, control)?;
        Ok(Factorization { word, shortest: false, elapsed: spent + control.since(start) })
    }

    /// The plain sifting of `perm`, level by level. Its word is longer than that of
    /// [`factor`](Self::factor).
    pub fn sifting(&self, perm: &Perm, control: &Control) -> Result<Sifting> {
        self.require_member(perm, control)?;
        let sifting = self.plain(control)?.sifting(perm)?;
        self.check(&sifting.word, perm, control)?;
        Ok(sifting)
    }

    fn check(&self, word: &Word, perm: &Perm, control: &Control) -> Result<()> {
        match self.0.alphabet.evaluate(word, control)? == *perm {
            true => Ok(()),
            false => Err(Error::internal("the word found does not equal the element")),
        }
    }

    fn require_member(&self, perm: &Perm, control: &Control) -> Result<()> {
        let chain = self.0.group.chain(control)?;
        if chain.contains(perm) {
            return Ok(());
        }
        let (level, residue) = chain.sift(perm);
        let moved = residue.support().next().unwrap_or(0);
        let base = chain.base();
        let point = base.get(level).copied().unwrap_or(moved);
        let fixed = match &base[..level] {
            [] => String::new(),
            few @ ([_] | [_, _] | [_, _, _] | [_, _, _, _]) => {
                format!(" that fixes {}", few.iter().map(|p| p + 1).format(", "))
            }
            many => format!(" that fixes the {} base points before it", many.len()),
        };
        let (point, image) = (point + 1, residue.image(point) + 1);
        let message = format!(
            "not a member of the group: sifting fails at point {point}, since no element{fixed} \
             takes it to {image}"
        );
        Err(Error::new(ErrorKind::NotAMember, message))
    }

    fn ball(&self, control: &Control) -> Result<&(ShortestWords, bool)> {
        self.0.ball.get(control, || {
            let (alphabet, chain) = (&self.0.alphabet, self.0.group.chain(control)?);
            let (wanted, most, small) = match u64::try_from(chain.order()) {
                Ok(..=MIDDLE_ORDER) if PlainTable::size(alphabet, chain).is_err() => {
                    (1 << 21, 1 << 22, true)
                }
                Ok(order @ ..=SMALL_ORDER) => {
                    ((16 * order.isqrt() as usize).max(20_000), 1 << 20, true)
                }
                _ => (10_000, 40_000, false),
            };
            Ok((ShortestWords::new(alphabet, &chain.base(), wanted, most, control)?, small))
        })
    }

    fn tables(&self, control: &Control) -> Result<BestTable<'_>> {
        let Shared { group, effort, alphabet, cache, .. } = &*self.0;
        let obtain = || {
            if !MergedTable::suits(alphabet) {
                return Ok(None);
            }
            let bits = group.order(control)?.bits();
            let sizes = TableSizes::new(*effort, bits);
            let build = || MergedTable::build(self.plain(control)?, sizes, control);
            let Some(cache) = cache else { return build() };
            let cached = |sizes| CachedTable::new(cache, group.generators(), sizes);
            let better =
                (*effort == Effort::Quick).then(|| cached(TableSizes::new(Effort::Full, bits)));
            match better.and_then(|cached| cached.load(control)) {
                Some(merged) => Ok(Some(merged)),
                None if sizes.are_worth_caching() => cached(sizes).load_or_build(control, build),
                None => build(),
            }
        };
        match self.0.merged.get(control, obtain)? {
            Some(merged) => Ok(BestTable::MergedTable(merged)),
            None => self.plain(control).map(BestTable::PlainTable),
        }
    }

    fn plain(&self, control: &Control) -> Result<&PlainTable> {
        let build = || PlainTable::new(&self.0.alphabet, self.0.group.chain(control)?, control);
        self.0.plain.get(control, build)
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
                    factorizers[which].factor_within(&perm, time, control).unwrap().word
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
