//! A group's order, with the grounds for believing it.

use num_bigint::BigUint;

/// Random elements that must sift before a guess is given out unproven.
pub(super) const CERTAINTY: usize = 64;

/// Why a chain is known to be complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Proof {
    /// Every Schreier generator sifts to the identity.
    SchreierGenerators,
    /// The chain reaches an upper bound from the group's orbits, blocks, signs and twists.
    UpperBound,
    /// The group is symmetric or alternating, by Jordan's theorem.
    Jordan,
    /// The group is solvable, and was built up by elements that each normalise those before.
    Solvable,
    /// Sims's verification: a few checks stand for all the Schreier generators.
    Verification,
    /// The chain reaches an order that the caller knew.
    KnownOrder,
}

/// The order of a group, as the product of the orbit lengths of a stabiliser chain.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Order {
    /// The number of elements. Without a proof it is still certain not to be too large.
    pub value: BigUint,
    /// Each level's base point, and the length of its orbit.
    pub levels: Vec<(usize, usize)>,
    /// The proof, if one was found.
    pub proof: Option<Proof>,
}

impl Order {
    /// For an unproven order, `k` such that a chain that is too small passes the test that this one
    /// passed with probability at most 2^-k, if the pseudo-random elements count as uniform.
    pub fn error_exponent(&self) -> Option<usize> {
        self.proof.is_none().then_some(CERTAINTY)
    }
}
