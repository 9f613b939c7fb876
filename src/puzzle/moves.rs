//! Single moves: a named permutation, repeated by an amount.

use std::fmt;
use std::sync::{Arc, OnceLock};

use num_traits::ToPrimitive;

use crate::Perm;
use crate::group::spell_power;
use crate::notation::vocabulary::Vocabulary;

/// How a power is written after a name, so that it reads back.
#[derive(Clone, Debug)]
pub(crate) enum Powers {
    /// `R2`, but `R^2` if that would be another of these names.
    Counted(Option<Arc<Vocabulary>>),
    /// `a^2`.
    Raised,
    /// `U2^1`: without an exponent, the name would be taken for a power of another move.
    AlwaysRaised,
}

/// What the moves `R`, `R2` and `R'` have in common.
#[derive(Debug)]
struct Base {
    name: String,
    perm: Perm,
    powers: Powers,
    /// The commuting generators that this is another name for, each with -1 if it turns the other way.
    generators: Vec<(String, i64)>,
    /// The order of `perm`, if it fits.
    order: OnceLock<Option<i64>>,
}

/// One move of any puzzle, such as `R2` or `g1'`. It knows what it does, and is cheap to clone.
///
/// ```
/// let alg = cubesift::Puzzle::rubik().read_alg("Rw2'")?;
/// let first = alg.moves().next().unwrap();
/// assert_eq!((first.name(), first.amount()), ("Rw", -2));
/// # Ok::<(), cubesift::Error>(())
/// ```
#[derive(Clone)]
pub struct Move {
    base: Arc<Base>,
    amount: i64,
}

impl Move {
    pub(crate) fn new(name: impl Into<String>, perm: Perm, powers: Powers) -> Self {
        Self::renaming(name, perm, powers, Vec::new())
    }

    /// A move that is some `generators`, or their inverses, under another name.
    pub(super) fn renaming(
        name: impl Into<String>,
        perm: Perm,
        powers: Powers,
        generators: Vec<(String, i64)>,
    ) -> Self {
        let base = Base { name: name.into(), perm, powers, generators, order: OnceLock::new() };
        Self { base: Arc::new(base), amount: 1 }
    }

    /// The name, without the amount.
    pub fn name(&self) -> &str {
        &self.base.name
    }

    /// How often the named move is made; backwards if this is negative.
    pub fn amount(&self) -> i64 {
        self.amount
    }

    /// What the move does.
    pub fn perm(&self) -> Perm {
        if self.amount == 1 { self.once().clone() } else { self.once().pow(self.amount) }
    }

    /// The name and the exponent in the puzzle's own terms. On `cube4`, where cubers say `2L`
    /// for the inverse of the generator `R3`, that is `("R3", -1)`.
    pub fn letter(&self) -> (&str, i64) {
        match &self.base.generators[..] {
            [(name, sign)] => (name, sign * self.amount),
            _ => (self.name(), self.amount),
        }
    }

    /// As [`letter`](Self::letter), but a solution's turn of several layers of a large cube gives
    /// the generator of each: `Rw` is `("R1", 1)` and `("R2", 1)`.
    pub fn letters(&self) -> impl Iterator<Item = (&str, i64)> {
        let generators = &self.base.generators;
        let parts = generators.iter().map(|(name, sign)| (&name[..], sign * self.amount));
        parts.chain(generators.is_empty().then(|| self.letter()))
    }

    /// The move that undoes this one. A half turn is its own inverse, and is written so.
    #[must_use]
    pub fn inverse(&self) -> Self {
        let is_half = self.order().is_some_and(|order| self.amount.checked_mul(2) == Some(order));
        self.with_amount(if is_half { self.amount } else { -self.amount })
    }

    /// What the named move does when it is made once.
    pub(crate) fn once(&self) -> &Perm {
        &self.base.perm
    }

    /// A number that only the powers of this one named move share, for as long as one exists.
    pub(crate) fn key(&self) -> usize {
        Arc::as_ptr(&self.base).addr()
    }

    pub(crate) fn with_amount(&self, amount: i64) -> Self {
        Self { base: self.base.clone(), amount: amount.max(-i64::MAX) }
    }

    /// The same permutation by the amount nearest to 0, which for a half turn is positive.
    pub(crate) fn reduced(&self) -> Self {
        self.with_amount(self.order().map_or(self.amount, |order| nearest(self.amount, order)))
    }

    /// The order of the named move, if it fits.
    pub(crate) fn order(&self) -> Option<i64> {
        *self.base.order.get_or_init(|| self.once().order().to_i64())
    }

    /// Whether the bare name would be read as another move.
    pub(super) fn is_ambiguous(&self) -> bool {
        matches!(self.base.powers, Powers::AlwaysRaised)
    }
}

/// The number nearest to 0 that equals `amount` modulo `order`; of two, the positive one.
pub(super) fn nearest(amount: i64, order: i64) -> i64 {
    match amount.rem_euclid(order) {
        rest if rest > order / 2 => rest - order,
        rest => rest,
    }
}

impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        (self.amount, self.name(), self.once()) == (other.amount, other.name(), other.once())
    }
}

impl Eq for Move {}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name();
        match (&self.base.powers, self.amount) {
            (Powers::AlwaysRaised, amount) => write!(f, "{name}^{amount}"),
            (_, 1) => f.write_str(name),
            (_, -1) => f.write_str(name).and_then(|()| f.write_str("'")),
            (Powers::Raised, amount) => write!(f, "{name}^{amount}"),
            (Powers::Counted(names), amount) => {
                let is_taken = |longer: &str| names.as_ref().is_some_and(|n| n.contains(longer));
                f.write_str(&spell_power(name, amount, is_taken))
            }
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
