//! Items that come one at a time, so that a group or a range need not be listed.

use num_bigint::{BigInt, BigUint};

use super::value::{Data, Value};
use crate::diagnostic::{grouped, roughly};
use crate::{Control, Error, Result, limits};

/// Some items, and their number.
pub struct Items {
    pub count: BigUint,
    pub values: Box<dyn Iterator<Item = Value>>,
}

impl Items {
    /// Those of a list, a set, a tuple, a group or a coset.
    pub fn of(value: &Value, control: &Control) -> Result<Self> {
        Ok(match value.data.clone() {
            Data::List(list) => {
                let count = list.items.len();
                Self {
                    count: count.into(),
                    values: Box::new((0..count).map(move |i| list.items[i].clone())),
                }
            }
            Data::Group(group) => {
                let (count, elements) = (group.group.order(control)?, group.group.iter(control)?);
                Self {
                    count,
                    values: Box::new(elements.map(move |perm| group.element(perm).into())),
                }
            }
            Data::Coset(coset) => {
                let (count, elements) =
                    (coset.group.group.order(control)?, coset.group.group.iter(control)?);
                Self {
                    count,
                    values: Box::new(elements.map(move |perm| coset.member(&perm).into())),
                }
            }
            _ => {
                return Err(Error::syntax(format!(
                    "{} has no items to go through",
                    value.described()
                ))
                .help("a list, a set, a group, a coset and a range such as 1..5 have"));
            }
        })
    }

    pub fn range(first: &Value, last: &Value) -> Result<Self> {
        let (Data::Integer(first), Data::Integer(last)) = (&first.data, last.data.clone()) else {
            return Err(Error::syntax("a range goes from an integer to an integer"));
        };
        let count = BigUint::try_from(&last - first + 1).unwrap_or_default();
        let numbers = std::iter::successors(Some(first.clone()), |n| Some(n + 1));
        Ok(Self {
            count,
            values: Box::new(numbers.take_while(move |n: &BigInt| *n <= last).map(Value::from)),
        })
    }

    /// Fails if there are more than `most`.
    pub fn at_most(self, most: usize, what: &str) -> Result<Self> {
        if self.count <= most.into() {
            return Ok(self);
        }
        let (count, most) = (roughly(&self.count), grouped(most));
        Err(Error::limit(format!("there are {count} items, and the limit for {what} is {most}"))
            .help("any, all and first stop at their answer, and so can go through more"))
    }

    pub fn listed(self, control: &Control) -> Result<Vec<Value>> {
        let mut weight = 0;
        let weighed = |value: Value| control.check().and_then(|()| value.weighed(&mut weight));
        self.at_most(limits::LISTED, "a list")?.values.map(weighed).collect()
    }
}
