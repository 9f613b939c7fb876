//! A homomorphism as a value: its two groups keep their words, puzzles and labels.

use std::fmt;

use itertools::Itertools;

use super::coset::Coset;
use super::subgroup::Subgroup;
use super::value::{Data, Shape, Value};
use crate::group::Homomorphism;
use crate::{Control, Error, Result};

#[derive(Clone, Debug)]
pub(crate) struct Map {
    pub map: Homomorphism,
    pub source: Subgroup,
    pub image: Subgroup,
}

impl Map {
    /// `map`, whose image lies in `target`.
    pub fn new(map: Homomorphism, source: &Subgroup, target: &Subgroup) -> Self {
        Self { image: target.beside(map.image().clone()), map, source: source.clone() }
    }

    /// The image of an element, a subgroup, a coset or each item of a list. All elements in a coset
    /// of the kernel have one image, and that is what such a coset gives.
    pub fn apply(&self, value: &Value, control: &Control) -> Result<Value> {
        let of_group =
            |group: &Subgroup| Ok(self.map.restricted(&group.group, control)?.image().clone());
        Ok(match &value.data {
            Data::Element(element) => {
                self.image.element(self.map.apply(&element.perm, control)?).into()
            }
            Data::Group(group) => self.image.beside(of_group(group)?).into(),
            Data::Coset(coset) => {
                let element = self.image.element(self.map.apply(&coset.element.perm, control)?);
                let group: Result<_> = of_group(&coset.group);
                match self.image.beside(group?) {
                    group if group.group.moved_points().is_empty() => element.into(),
                    group => Coset { group, element, is_left: coset.is_left }.into(),
                }
            }
            Data::List(list) => {
                let shape = if list.is_set() { Shape::Set } else { list.shape };
                Value::shaped(shape, list.mapped(|item| self.apply(item, control))?, control)?
            }
            _ => {
                return Err(Error::syntax(format!(
                    "a map takes permutations and groups, not {}",
                    value.described()
                )));
            }
        })
    }

    pub fn kernel(&self, control: &Control) -> Result<Subgroup> {
        Ok(self.source.beside(self.map.kernel(control)?))
    }

    /// This map and then `next`.
    pub fn then(&self, next: &Self, control: &Control) -> Result<Self> {
        if !next.source.group.has_subgroup(&self.image.group, control)? {
            return Err(Error::syntax(
                "the image of the first map is not in the source of the second",
            )
            .help("h * k and compose(k, h) are first h, then k"));
        }
        Ok(Self::new(self.map.then(&next.map, control)?, &self.source, &next.image))
    }

    pub fn inverse(&self, control: &Control) -> Result<Self> {
        let map = self.map.inverse(control)?.ok_or_else(|| {
            Error::syntax("this map has a kernel, and so no inverse")
                .help("preimage(h, g) is all that goes to g")
        })?;
        Ok(Self { map, source: self.image.clone(), image: self.source.clone() })
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "homomorphism({}, list({}))",
            self.source,
            self.map.image().generators().iter().format(", ")
        )
    }
}
