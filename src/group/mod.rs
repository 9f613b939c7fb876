//! Permutation groups given by named generators.

pub mod chain;
pub mod factor;
pub mod structure;
mod word;

use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;

pub use chain::StabChain;
pub use word::{Letter, Word};

use crate::{Control, Perm, Result};

/// The group that some named permutations generate. Clones share the computed chain.
#[derive(Clone, Debug)]
pub struct Group(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    names: Vec<String>,
    generators: Vec<Perm>,
    degree: usize,
    chain: OnceLock<StabChain>,
}

impl Group {
    /// The group with these generators, called `g1`, `g2`, ...
    pub fn new(generators: impl IntoIterator<Item = Perm>) -> Self {
        Self::named((1..).map(|number| format!("g{number}")).zip(generators))
    }

    /// The group with these named generators.
    pub fn named(generators: impl IntoIterator<Item = (String, Perm)>) -> Self {
        Self::on_points(0, generators)
    }

    /// As [`named`](Self::named), acting on at least `degree` points.
    pub fn on_points(degree: usize, generators: impl IntoIterator<Item = (String, Perm)>) -> Self {
        let (names, generators): (Vec<_>, Vec<_>) = generators.into_iter().unzip();
        let degree = generators.iter().map(Perm::degree).fold(degree, usize::max);
        Self(Arc::new(Shared { names, generators, degree, chain: OnceLock::new() }))
    }

    /// The generators.
    pub fn generators(&self) -> &[Perm] {
        &self.0.generators
    }

    /// The generators' names, in the same order.
    pub fn names(&self) -> &[String] {
        &self.0.names
    }

    /// The number of points that the group acts on.
    pub fn degree(&self) -> usize {
        self.0.degree
    }

    /// A complete stabiliser chain, computed on first use.
    pub fn chain(&self, control: &Control) -> Result<&StabChain> {
        if let Some(chain) = self.0.chain.get() {
            return Ok(chain);
        }
        let chain = StabChain::new(self.degree(), self.generators(), &[], control)?;
        Ok(self.0.chain.get_or_init(|| chain))
    }

    /// The number of elements, proven.
    pub fn order(&self, control: &Control) -> Result<BigUint> {
        Ok(self.chain(control)?.order())
    }

    /// Whether `perm` is an element.
    pub fn contains(&self, perm: &Perm, control: &Control) -> Result<bool> {
        Ok(self.chain(control)?.contains(perm))
    }
}
