//! A coset as a value, which needs no list of its elements.

use std::fmt;

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};

use super::element::Element;
use super::items::Items;
use super::subgroup::Subgroup;
use super::value::{Data, Value};
use crate::group::numbers::factorize;
use crate::group::structure::check_room;
use crate::{Control, Error, Group, Perm, Result, limits};

/// `H g`, or `g H`.
#[derive(Clone, Debug)]
pub(crate) struct Coset {
    pub group: Subgroup,
    pub element: Element,
    pub is_left: bool,
}

impl Coset {
    /// `value` as a coset, if it is one or a group.
    pub(super) fn of(value: &Data) -> Option<Self> {
        match value {
            Data::Coset(coset) => Some(Self::clone(coset)),
            Data::Group(group) => Some(Self {
                group: Subgroup::clone(group),
                element: group.element(Perm::identity()),
                is_left: false,
            }),
            _ => None,
        }
    }

    /// The member that `h`, an element of the group, gives.
    pub fn member(&self, h: &Perm) -> Element {
        let g = &self.element.perm;
        self.group.element(if self.is_left { g * h } else { h * g })
    }

    pub fn contains(&self, perm: &Perm, control: &Control) -> Result<bool> {
        let inverse = self.element.perm.inverse();
        self.group
            .group
            .contains(&if self.is_left { &inverse * perm } else { perm * &inverse }, control)
    }

    /// The group of which it is a left coset, or a right one: `H g = g (g⁻¹ H g)`.
    pub fn on_side(&self, is_left: bool) -> Result<Subgroup> {
        match (self.is_left, is_left) {
            (false, true) if !self.element.perm.is_identity() => {
                self.group.conjugate(&self.element)
            }
            (true, false) => self.group.conjugate(&self.element.inverse()),
            _ => Ok(self.group.clone()),
        }
    }

    /// The coset times `g`, or `g` times it.
    pub fn times(&self, g: &Element, is_left: bool) -> Result<Self> {
        let element = match is_left {
            _ if self.element.perm.is_identity() => g.clone(),
            true => g.clone().then(&self.element),
            false => self.element.clone().then(g),
        };
        Ok(Self { group: self.on_side(is_left)?, element, is_left })
    }

    /// All products of an element of each: `(a H) (K b) = a (H K) b`. That is a coset if `H K` is a group.
    pub fn product(&self, other: &Self, control: &Control) -> Result<Value> {
        let (h, k) = (self.on_side(true)?, other.on_side(false)?);
        let (both, shared) =
            (h.group.with(k.group.generators()), h.group.intersection(&k.group, control)?);
        let size = h.group.order(control)? * k.group.order(control)? / shared.order(control)?;
        let (a, b) = (&self.element, &other.element);
        if both.order(control)? != size {
            check_room(&size, both.degree(), "products")?;
            let (lefts, rights) = (h.group.elements(control)?, k.group.cosets(&shared, control)?);
            let products = lefts.iter().cartesian_product(&rights);
            return Value::set(
                products.map(|(x, y)| h.element(&a.perm * x * y * &b.perm).into()).collect(),
                control,
            );
        }
        let group = if size == h.group.order(control)? { h } else { h.beside(both) };
        if a.perm.is_identity() && b.perm.is_identity() {
            return Ok(group.into());
        }
        let mut product = Self { group, element: a.clone(), is_left: true }.times(b, false)?;
        if product.group.group.has_subgroup(&self.group.group, control)?
            && size == self.group.group.order(control)?
        {
            product.group = self.group.clone();
        }
        Ok(product.into())
    }

    /// Fails unless the coset is an element of some quotient group.
    fn require_normal(&self, control: &Control) -> Result<()> {
        match Group::new([self.element.perm.clone()])
            .moving_conjugation(&self.group.group, control)?
        {
            None => Ok(()),
            Some(_) => Err(Error::syntax("H g is not g H, so this coset is in no quotient group")),
        }
    }

    pub fn pow(&self, exponent: &BigInt, control: &Control) -> Result<Self> {
        self.require_normal(control)?;
        Ok(Self { element: self.element.pow(exponent), ..self.clone() })
    }

    /// Its order as an element of a quotient group.
    pub fn order(&self, control: &Control) -> Result<BigUint> {
        self.require_normal(control)?;
        let mut order = self.element.perm.order();
        for (prime, times) in factorize(&order.clone(), control)? {
            for _ in 0..times {
                if self
                    .group
                    .group
                    .contains(&self.element.perm.big_pow(&(&order / prime)), control)?
                {
                    order /= prime;
                }
            }
        }
        Ok(order)
    }
}

/// The set of the products of an item of `left`, or itself, and one of `right`.
pub fn set_product(left: &Value, right: &Value, control: &Control) -> Result<Value> {
    let factors = |value: &Value| -> Result<Vec<Element>> {
        let items = match &value.data {
            Data::Element(_) => vec![value.clone()],
            _ => Items::of(value, control)?.listed(control)?,
        };
        let element = |item: Value| match item.data {
            Data::Element(element) => Ok(element),
            _ => Err(Error::syntax(format!(
                "only sets of permutations can be multiplied, and this has {}",
                item.described()
            ))),
        };
        items.into_iter().map(element).collect()
    };
    let (left, right, mut weight) = (factors(left)?, factors(right)?, 0);
    limits::within(left.len().saturating_mul(right.len()), limits::LISTED, "products")?;
    let products = left
        .iter()
        .cartesian_product(&right)
        .map(|(a, b)| Value::from(a.clone().then(b)).weighed(&mut weight));
    Value::set(products.try_collect()?, control)
}

impl fmt::Display for Coset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let element = if self.element.perm.is_identity() {
            "()".to_owned()
        } else {
            self.element.to_string()
        };
        match self.is_left {
            true => write!(f, "{element} * {}", self.group),
            false => write!(f, "{} * {element}", self.group),
        }
    }
}
