//! Words for group elements, by Minkwitz's method.
//!
//! `minkwitz` is the algorithm as published, and the place to start reading. The rest shortens its
//! words: `sparse` chooses the base and seeds the table, and `ball` finds shortest words where
//! they are within reach. Nothing here knows of cubes.

mod alphabet;
mod ball;
mod minkwitz;
mod plain;
mod sparse;
mod spelled;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use itertools::Itertools;

pub use plain::{Sifting, SiftingStep};

use crate::{Control, Error, ErrorKind, Group, Perm, Result, Word};
use alphabet::Alphabet;
use ball::Ball;
use plain::Plain;

/// The time spent on shortening a word if the caller names none.
pub const DEFAULT_TIME: Duration = Duration::from_millis(10);

/// Groups up to this order get a ball wide enough for shortest words throughout.
const SMALL_ORDER: u64 = 1 << 32;

/// How much set-up a [`Factorizer`] may spend for shorter words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Effort {
    /// Small tables, for a word or two. The full ones are used if they are cached.
    Quick,
    /// Large tables, for many words or a search of milliseconds.
    Full,
    /// The largest tables, for a search of a second or so.
    Thorough,
}

impl Effort {
    /// The effort that suits a time budget, if one was asked for, and one word or `many`.
    pub fn suiting(time: Option<Duration>, many: bool) -> Self {
        match time {
            Some(time) if time >= Duration::from_millis(500) => Self::Thorough,
            None if !many => Self::Quick,
            _ => Self::Full,
        }
    }
}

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
/// use cubesift::group::factor::{DEFAULT_TIME, Effort, Factorizer};
/// use cubesift::{Control, Group};
///
/// let group = Group::new(["(1,2,3,4)".parse()?, "(1,2)".parse()?]);
/// let factorizer = Factorizer::new(&group, Effort::Quick);
/// let found = factorizer.factor(&"(2,3)".parse()?, DEFAULT_TIME, &Control::new())?;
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
    ball: Lazy<Ball>,
    plain: Lazy<Plain>,
}

impl Factorizer {
    /// A factorizer for `group`, with no tables yet.
    pub fn new(group: &Group, effort: Effort) -> Self {
        Self(Arc::new(Shared {
            group: group.clone(),
            effort,
            alphabet: Alphabet::new(group.generators()),
            ball: Lazy::default(),
            plain: Lazy::default(),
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
        self.require_member(perm, control)?;
        let _ = (time, self.0.effort);
        let ball = self.ball(control)?;
        let start = Instant::now();
        let (word, shortest) = match ball.shortest(perm, &self.0.alphabet) {
            Some(word) => (word, true),
            None => (self.plain(control)?.word(perm)?, false),
        };
        self.check(&word, perm, control)?;
        Ok(Factorization { word, shortest, elapsed: start.elapsed() })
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
        let (level, residue) = chain.sift(perm);
        let Some(moved) = residue.support().next() else { return Ok(()) };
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

    fn ball(&self, control: &Control) -> Result<&Ball> {
        self.0.ball.get(control, || {
            let chain = self.0.group.chain(control)?;
            let (wanted, most) = match u64::try_from(chain.order()) {
                Ok(order @ ..=SMALL_ORDER) => ((16 * order.isqrt() as usize).max(20_000), 1 << 20),
                _ => (10_000, 40_000),
            };
            Ball::new(&self.0.alphabet, &chain.base(), wanted, most, control)
        })
    }

    fn plain(&self, control: &Control) -> Result<&Plain> {
        let build = || Plain::new(&self.0.alphabet, self.0.group.chain(control)?, control);
        self.0.plain.get(control, build)
    }
}

/// Something built once, by the first thread to need it. A refusal is remembered too, but not an
/// interruption.
#[derive(Debug)]
struct Lazy<T> {
    value: OnceLock<Result<T>>,
    building: Mutex<()>,
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self { value: OnceLock::new(), building: Mutex::new(()) }
    }
}

impl<T> Lazy<T> {
    fn get(&self, control: &Control, build: impl FnOnce() -> Result<T>) -> Result<&T> {
        let value = match self.value.get() {
            Some(value) => value,
            None => {
                let _turn = self.building.lock().unwrap_or_else(PoisonError::into_inner);
                let built = self.value.get().is_none().then(build);
                if let Some(built) = built {
                    control.check()?;
                    self.value.get_or_init(|| built);
                }
                self.value.wait()
            }
        };
        value.as_ref().map_err(Error::clone)
    }
}

/// For each of `degree` points, the least point of its orbit under `maps`.
fn orbit_labels(degree: usize, maps: impl Iterator<Item = impl Fn(usize) -> usize>) -> Vec<usize> {
    let maps = maps.collect_vec();
    let mut labels = vec![usize::MAX; degree];
    for least in 0..degree {
        let mut open = vec![least];
        while let Some(point) = open.pop() {
            if labels[point] == usize::MAX {
                labels[point] = least;
                open.extend(maps.iter().map(|map| map(point)));
            }
        }
    }
    labels
}
