//! A group as its named generators, with the stabiliser chain that is computed from them.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use num_bigint::BigUint;
use rand::Rng;

use super::chain::{Order, StabChain};
use super::points;
use crate::{Control, Perm, Result};

/// The group that some named permutations generate. Clones share the computed chain.
///
/// ```
/// use cubesift::{Control, Group};
/// // Two shuffles of eleven cards generate the Mathieu group M11.
/// let m11 = Group::new(["(1,2,3,4,5,6,7,8,9,10,11)".parse()?, "(3,7,11,8)(4,10,5,6)".parse()?]);
/// let control = Control::new();
/// assert_eq!(m11.order(&control)?, 7920u32.into());
/// assert!(!m11.contains(&"(1,2,3)".parse()?, &control)?);
/// # Ok::<(), cubesift::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Group(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    names: Vec<String>,
    generators: Vec<Perm>,
    degree: usize,
    /// The order, where it was known beforehand.
    order: OnceLock<BigUint>,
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
        let degree = points::degree(&generators).max(degree);
        let (order, chain) = Default::default();
        Self(Arc::new(Shared { names, generators, degree, order, chain }))
    }

    /// As [`new`](Self::new), for generators whose order has been proven in some other way.
    pub(crate) fn with_known_order(generators: Vec<Perm>, order: BigUint) -> Self {
        Self::new(generators).of_order(order)
    }

    /// The group, whose order has been proven in some other way.
    pub(crate) fn of_order(self, order: BigUint) -> Self {
        self.0.order.get_or_init(|| order);
        self
    }

    /// The same generators with other names.
    pub(crate) fn renamed(&self, names: Vec<String>) -> Self {
        self.same_order(Self::on_points(
            self.degree(),
            names.into_iter().zip(self.generators().to_vec()),
        ))
    }

    /// The group of `generators`, which is known to be isomorphic to this one.
    pub(super) fn isomorphic_copy(&self, generators: Vec<Perm>) -> Self {
        self.same_order(Self::new(generators))
    }

    fn same_order(&self, other: Self) -> Self {
        match self.0.order.get().cloned().or_else(|| self.0.chain.get().map(StabChain::order)) {
            Some(order) => other.of_order(order),
            None => other,
        }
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

    /// About the memory that its generators take, and its chain if it has been computed.
    pub(crate) fn bytes(&self) -> usize {
        let generators: usize = self.generators().iter().map(Perm::bytes).sum();
        generators + self.0.chain.get().map_or(0, |chain| generators + chain.bytes())
    }

    /// A complete stabiliser chain, computed on first use.
    pub fn chain(&self, control: &Control) -> Result<&StabChain> {
        if let Some(chain) = self.0.chain.get() {
            return Ok(chain);
        }
        let generators = self.generators();
        let chain = match self.0.order.get() {
            Some(order) => StabChain::with_order(generators, &[], order, control)?,
            None => StabChain::new(generators, &[], control)?,
        };
        Ok(self.0.chain.get_or_init(|| chain))
    }

    /// The number of elements, proven.
    pub fn order(&self, control: &Control) -> Result<BigUint> {
        match self.0.order.get() {
            Some(order) => Ok(order.clone()),
            None => Ok(self.chain(control)?.order()),
        }
    }

    /// The number of elements, proven if that can be done in about `time`, and otherwise a
    /// near-certain guess that says so.
    ///
    /// ```
    /// use cubesift::{Control, Group, group::Proof};
    /// let minute = std::time::Duration::from_secs(60);
    /// let order = Group::symmetric(100)?.order_within(minute, &Control::new())?;
    /// assert_eq!((order.value.to_string().len(), order.proof), (158, Some(Proof::Jordan)));
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn order_within(&self, time: Duration, control: &Control) -> Result<Order> {
        if self.0.chain.get().is_some() || self.0.order.get().is_some() {
            return Ok(self.chain(control)?.summary());
        }
        let (order, chain) = StabChain::attempt(self.generators(), time, control)?;
        if let Some(chain) = chain {
            self.0.chain.get_or_init(|| chain);
        }
        Ok(order)
    }

    /// Whether `perm` is an element.
    pub fn contains(&self, perm: &Perm, control: &Control) -> Result<bool> {
        Ok(self.chain(control)?.contains(perm))
    }

    /// A uniformly random element.
    ///
    /// ```
    /// use cubesift::rand::{SeedableRng, rngs::StdRng};
    /// use cubesift::{Control, Group};
    /// let (group, control) = (Group::alternating(9)?, Control::new());
    /// assert_eq!(group.random(&mut StdRng::seed_from_u64(1), &control)?.sign(), 1);
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn random(&self, rng: &mut impl Rng, control: &Control) -> Result<Perm> {
        Ok(self.chain(control)?.random(rng))
    }
}
