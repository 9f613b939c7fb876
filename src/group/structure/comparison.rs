//! Whether two groups are isomorphic, and what tells them apart if not.

use std::fmt::Display;

use itertools::Itertools;

use crate::diagnostic::grouped;
use crate::group::Homomorphism;
use crate::group::listed::Listed;
use crate::{Control, ErrorKind, Group, Result};

/// Something that isomorphic groups agree on, and two groups do not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// Such as "the number of elements of order 2".
    pub invariant: String,
    /// What it is for each group.
    pub values: [String; 2],
}

/// Named facts about a group. One that only the other group has counts as 0.
type Facts = Vec<(String, String)>;
type Invariant = fn(&Group, &Control) -> Result<Facts>;

fn fact(name: &str, value: impl Display) -> Result<Facts> {
    Ok(vec![(name.to_owned(), value.to_string())])
}

fn tally<T: Ord>(things: impl Iterator<Item = T>, name: impl Fn(T) -> String) -> Result<Facts> {
    Ok(things
        .sorted()
        .dedup_with_count()
        .map(|(count, thing)| (name(thing), grouped(count)))
        .collect())
}

/// Those that a reader can check most easily come first.
const INVARIANTS: [Invariant; 11] = [
    |group, control| fact("the order", grouped(group.order(control)?)),
    |group, control| fact("being abelian", if group.is_abelian(control)? { "yes" } else { "no" }),
    |group, control| {
        let orders = group.element_orders(control)?.into_iter();
        Ok(orders
            .map(|(order, n)| (format!("the number of elements of order {order}"), grouped(n)))
            .collect())
    },
    |group, control| {
        fact("the order of the centre", grouped(group.centre(control)?.order(control)?))
    },
    |group, control| {
        fact("the order of the derived subgroup", grouped(group.derived(control)?.order(control)?))
    },
    |group, control| {
        fact("the abelian invariants", group.abelian_invariants(control)?.iter().join(", "))
    },
    |group, control| {
        fact("the composition factors", group.composition_factors(control)?.iter().join(", "))
    },
    |group, control| {
        let classes = group
            .classes(control)?
            .into_iter()
            .map(|class| (class.representative.order(), class.size));
        tally(classes, |(order, size)| {
            format!("the number of classes of {size} elements of order {order}")
        })
    },
    |group, control| {
        let roots = group.elements(control)?.iter().map(|g| g * g).counts();
        tally(roots.into_values(), |roots| {
            format!("the number of elements with {roots} square roots")
        })
    },
    |group, control| {
        fact(
            "the number of automorphisms",
            grouped(group.automorphism_group(control)?.order(control)?),
        )
    },
    |group, control| {
        let mut kinds = Vec::new();
        for class in group.subgroup_classes(control)? {
            kinds.push((
                class.representative.order(control)?,
                class.size,
                class.representative.describe(control)?,
            ));
        }
        tally(kinds.into_iter(), |(_, size, name)| match size {
            1 => format!("the number of normal subgroups {name}"),
            _ => format!("the number of classes of {size} subgroups {name}"),
        })
    },
];

/// The first of them that need no list of the elements.
const UNLISTED: usize = 8;

impl Group {
    /// An isomorphism onto `other`, if there is one.
    ///
    /// ```
    /// use cubesift::{Control, Group};
    /// let map = Group::psl(2, 7)?.isomorphism(&Group::gl(3, 2)?, &Control::new())?;
    /// assert_eq!(map.map(|map| map.image().degree()), Some(7));
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn isomorphism(&self, other: &Self, control: &Control) -> Result<Option<Homomorphism>> {
        if self.first_difference(other, &INVARIANTS[..2], control)?.is_some() {
            return Ok(None);
        }
        // The same group, or the same generators on other points, need no search.
        let images = if self.has_subgroup(other, control)? { self } else { other }.generators();
        if images.len() == self.generators().len()
            && Self::new(self.graph(images)).order(control)? == self.order(control)?
        {
            return Ok(Some(Homomorphism::trusted(self, other.degree(), images.to_vec())));
        }
        match Listed::new(self, control).and_then(|ours| Ok((ours, Listed::new(other, control)?))) {
            Ok((ours, theirs)) => ours.isomorphism(&theirs, control),
            Err(error) => self
                .first_difference(other, &INVARIANTS[3..UNLISTED], control)?
                .map(|_| None)
                .ok_or(error),
        }
    }

    /// Whether there is an isomorphism. Abelian and simple groups need no search for one.
    pub fn is_isomorphic(&self, other: &Self, control: &Control) -> Result<bool> {
        if self.first_difference(other, &INVARIANTS[..2], control)?.is_some() {
            return Ok(false);
        }
        if self.is_abelian(control)? {
            return Ok(self.abelian_invariants(control)? == other.abelian_invariants(control)?);
        }
        let factors = self.composition_factors(control)?;
        if factors.len() == 1 {
            return Ok(factors == other.composition_factors(control)?);
        }
        Ok(self.isomorphism(other, control)?.is_some())
    }

    /// A simple invariant that tells the groups apart. Rarely, groups that are not isomorphic agree
    /// on all that are tried.
    pub fn difference(&self, other: &Self, control: &Control) -> Result<Option<Difference>> {
        self.first_difference(other, &INVARIANTS, control)
    }

    fn first_difference(
        &self,
        other: &Self,
        invariants: &[Invariant],
        control: &Control,
    ) -> Result<Option<Difference>> {
        for invariant in invariants {
            control.check()?;
            let facts = match invariant(self, control)
                .and_then(|ours| Ok([ours, invariant(other, control)?]))
            {
                Err(error) if error.kind() == ErrorKind::Limit => continue,
                facts => facts?,
            };
            for (name, _) in facts.iter().flatten() {
                let value = |facts: &Facts| {
                    facts
                        .iter()
                        .find(|fact| fact.0 == *name)
                        .map_or("0".into(), |fact| fact.1.clone())
                };
                let values = facts.each_ref().map(value);
                if values[0] != values[1] {
                    return Ok(Some(Difference { invariant: name.clone(), values }));
                }
            }
        }
        Ok(None)
    }
}
