//! When values are equal, and how they are sorted.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use ahash::AHashSet;
use itertools::Itertools;
use num_bigint::BigUint;

use super::closure::Function;
use super::subgroup::Subgroup;
use super::value::{Data, List, Shape, Value};
use crate::group::{Cyclotomic, Fraction};
use crate::{Control, Group, Perm, Result};

/// A form of a value that is the same exactly for equal values.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Key {
    Boolean(bool),
    Fraction(Box<Fraction>),
    Cyclotomic(Arc<Cyclotomic>),
    Text(Arc<str>),
    Perm(Box<Perm>),
    Sequence(Vec<Key>),
    /// A right coset by its size, its group's least generators and its least element. A group is
    /// one, and so is a set of permutations if it can be.
    Coset(BigUint, Arc<[Perm]>, Box<Perm>),
    Set(Vec<Key>),
    /// Generators of the source, and their images.
    Map(Arc<[Perm]>, Vec<Perm>),
    Function(usize),
}

/// A value that is compared by its key.
#[derive(Clone)]
pub struct Keyed(pub Key, pub Value);

impl PartialEq for Keyed {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Keyed {}

impl Hash for Keyed {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

fn coset_key(group: &Subgroup, least: Perm, control: &Control) -> Result<Key> {
    Ok(Key::Coset(group.group.order(control)?, group.least_generators(control)?, Box::new(least)))
}

impl Value {
    pub(super) fn key(&self, control: &Control) -> Result<Key> {
        control.check()?;
        Ok(match &self.data {
            Data::Boolean(truth) => Key::Boolean(*truth),
            Data::Integer(integer) => Key::Fraction(Box::new(integer.clone().into())),
            Data::Number(number) => number
                .as_fraction()
                .map(Box::new)
                .map_or(Key::Cyclotomic(number.clone()), Key::Fraction),
            Data::Text(text) => Key::Text(text.clone()),
            Data::Element(element) => Key::Perm(Box::new(element.perm.clone())),
            Data::Group(group) => coset_key(group, Perm::identity(), control)?,
            Data::Coset(coset) => {
                let group = coset.on_side(false)?;
                coset_key(
                    &group,
                    group.group.least_in_coset(&coset.element.perm, control)?,
                    control,
                )?
            }
            Data::List(list) if !list.is_set() => Key::Sequence(list.item_keys(control)?),
            Data::List(list) => match list.as_coset(control)? {
                Some((group, least)) => coset_key(&Subgroup::new(group, None), least, control)?,
                None => Key::Set(list.item_keys(control)?.into_iter().sorted().collect()),
            },
            Data::Map(map) => {
                let generators = map.source.least_generators(control)?;
                let images = generators.iter().map(|g| map.map.apply(g, control)).try_collect()?;
                Key::Map(generators, images)
            }
            Data::Function(Function::Builtin(builtin)) => {
                Key::Function(std::ptr::from_ref(*builtin).addr())
            }
            Data::Function(Function::Closure(closure)) => {
                Key::Function(Arc::as_ptr(closure).addr())
            }
        })
    }

    pub(super) fn keyed(self, control: &Control) -> Result<Keyed> {
        Ok(Keyed(self.key(control)?, self))
    }

    /// `None` for values of different kinds.
    pub(super) fn equals(&self, other: &Self, control: &Control) -> Result<Option<bool>> {
        use Data::*;
        control.check()?;
        Ok(Some(match (&self.data, &other.data) {
            (Integer(a), Integer(b)) => a == b,
            (Element(a), Element(b)) => a.perm == b.perm,
            (Group(a), Group(b)) => {
                a.group.order(control)? == b.group.order(control)?
                    && a.group.has_subgroup(&b.group, control)?
            }
            (List(a), List(b)) if a.items.len() != b.items.len() => false,
            (List(a), List(b)) if a.is_set() || b.is_set() => a
                .item_keys(control)?
                .into_iter()
                .sorted()
                .eq(b.item_keys(control)?.into_iter().sorted()),
            (List(a), List(b)) => {
                for (a, b) in a.items.iter().zip(&b.items) {
                    if a.equals(b, control)? != Some(true) {
                        return Ok(Some(false));
                    }
                }
                true
            }
            (Group(_) | Coset(_), List(_)) => return other.equals(self, control),
            (List(list), Group(_) | Coset(_)) => {
                let set = Self::set(list.items.clone(), control)?;
                matches!(&set.data, List(set) if set.items.len() == list.items.len())
                    && set.key(control)? == other.key(control)?
            }
            (Group(_) | Coset(_), Group(_) | Coset(_))
            | (Integer(_) | Number(_), Integer(_) | Number(_)) => {
                self.key(control)? == other.key(control)?
            }
            (a, b) if std::mem::discriminant(a) == std::mem::discriminant(b) => {
                self.key(control)? == other.key(control)?
            }
            _ => return Ok(None),
        }))
    }
}

impl List {
    fn item_keys(&self, control: &Control) -> Result<Vec<Key>> {
        match self.shape {
            Shape::Set => Ok(self.keys.clone()),
            _ => self.items.iter().map(|item| item.key(control)).collect(),
        }
    }

    pub fn contains(&self, value: &Value, control: &Control) -> Result<bool> {
        // A list equals a set of the same items, but has another key.
        if self.shape == Shape::Set
            && !matches!(&value.data, Data::List(list) if list.shape == Shape::List)
        {
            return Ok(self.keys.binary_search(&value.key(control)?).is_ok());
        }
        for item in &self.items {
            if value.equals(item, control)? == Some(true) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The group of which this set is a right coset, and its least element. The quotient of any two
    /// elements must then take the set to itself.
    fn as_coset(&self, control: &Control) -> Result<Option<(Group, Perm)>> {
        let perms: Option<AHashSet<&Perm>> = self.items.iter().map(Value::as_perm).collect();
        let (Some(perms), Some(first)) = (perms, self.items.first().and_then(Value::as_perm))
        else {
            return Ok(None);
        };
        let (mut group, inverse) = (Group::new([]), first.inverse());
        for &perm in &perms {
            control.check()?;
            let quotient = perm * &inverse;
            if !group.contains(&quotient, control)? {
                if !perms.iter().all(|&other| perms.contains(&(&quotient * other))) {
                    return Ok(None);
                }
                group = group.with(&[quotient]);
            }
        }
        let least = group.least_in_coset(first, control)?;
        Ok(Some((group, least)))
    }
}
