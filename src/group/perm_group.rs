//! A group as its named generators, with the stabiliser chain that is computed from them.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use itertools::Itertools;
use num_bigint::BigUint;
use rand::Rng;

use super::chain::{FEW_POINTS, Order, StabChain};
use super::{numbers, points};
use crate::{Control, Perm, Result};

/// From so many generators on, a group is searched for direct factors before its chain is built.
const MANY_GENERATORS: usize = 500;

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
    /// Set if it is known to be symmetric or alternating on its moved points: whether it is the latter.
    is_even_giant: OnceLock<bool>,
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
        let (order, chain, is_even_giant) = Default::default();
        Self(Arc::new(Shared { names, generators, degree, order, chain, is_even_giant }))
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
        let chain = match (self.0.is_even_giant.get(), self.0.order.get()) {
            (Some(&even), _) => StabChain::of_giant(generators, even)?,
            (_, Some(order)) => StabChain::with_order(generators, &[], order, control)?,
            _ => StabChain::new(generators, &[], control)?,
        };
        Ok(self.0.chain.get_or_init(|| chain))
    }

    /// A chain whose base starts with `base`, even where a level is then trivial.
    pub(super) fn chain_from(&self, base: &[usize], control: &Control) -> Result<StabChain> {
        match (self.0.chain.get(), self.0.order.get()) {
            (None, Some(order)) => StabChain::with_order(self.generators(), base, order, control),
            _ => self.chain(control)?.with_base(base, control),
        }
    }

    /// A chain whose base is drawn from `points`, in their order, for as long as they last.
    pub(super) fn chain_among(&self, points: &[usize], control: &Control) -> Result<StabChain> {
        self.chain(control)?.with_base_from(points, control)
    }

    /// The group, which is known to be all permutations of its moved points, or the even ones. On few
    /// points it keeps the chain that one would find by hand.
    pub(super) fn known_giant(self, is_even: bool) -> Self {
        if self.moved_points().len() > FEW_POINTS {
            self.0.is_even_giant.get_or_init(|| is_even);
        }
        self
    }

    /// The order of a group whose many generators fall into sets that share no point: it is their
    /// groups' direct product. Each has a small chain, where that of the whole would be large.
    fn order_by_factors(&self, control: &Control) -> Result<Option<Order>> {
        if self.generators().len() < MANY_GENERATORS || self.0.chain.get().is_some() {
            return Ok(None);
        }
        let supports: Vec<Vec<usize>> =
            self.generators().iter().map(|g| g.support().collect()).collect();
        let leaders = points::joined(self.degree(), &supports);
        let moving =
            self.generators().iter().zip(&supports).filter(|(_, support)| !support.is_empty());
        let factors = moving.into_group_map_by(|(_, support)| leaders[support[0]]);
        if factors.len() < MANY_GENERATORS / 2 {
            return Ok(None);
        }
        let (mut levels, mut proof) = (Vec::new(), None);
        for (_, factor) in factors.into_iter().sorted_by_key(|&(leader, _)| leader) {
            let moved = factor
                .iter()
                .flat_map(|(_, support)| *support)
                .copied()
                .sorted()
                .dedup()
                .collect_vec();
            let close = |g: &Perm| {
                Perm::from_fn(moved.len(), |place| {
                    moved.partition_point(|&p| p < g.image(moved[place]))
                })
            };
            let order =
                StabChain::new(&factor.iter().map(|(g, _)| close(g)).collect_vec(), &[], control)?
                    .summary();
            levels.extend(order.levels.into_iter().map(|(place, length)| (moved[place], length)));
            proof = proof.or(order.proof);
        }
        let value = numbers::product(&levels.iter().map(|&(_, length)| length).collect_vec());
        Ok(Some(Order { value, levels, proof }))
    }

    /// The number of elements, proven.
    pub fn order(&self, control: &Control) -> Result<BigUint> {
        if let Some(order) = self.0.order.get() {
            return Ok(order.clone());
        }
        match (self.generators(), self.order_by_factors(control)?) {
            ([only], _) => Ok(only.order()),
            (_, Some(order)) => Ok(order.value),
            _ => Ok(self.chain(control)?.order()),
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
        if let Some(order) = self.order_by_factors(control)? {
            return Ok(order);
        }
        if self.0.chain.get().is_some()
            || self.0.order.get().is_some()
            || self.0.is_even_giant.get().is_some()
        {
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
