//! The names of the simple groups, told from their orders.

use std::fmt;

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;

use crate::group::numbers::factorize;
use crate::{Control, Group, Result};

/// The sporadic groups that act on few points, from the classification.
const SPORADIC: [(&str, u64); 12] = [
    ("M11", 7920),
    ("M12", 95_040),
    ("J1", 175_560),
    ("M22", 443_520),
    ("J2", 604_800),
    ("M23", 10_200_960),
    ("HS", 44_352_000),
    ("M24", 244_823_040),
    ("McL", 898_128_000),
    ("Suz", 448_345_497_600),
    ("Co3", 495_766_656_000),
    ("Co2", 42_305_421_312_000),
];

/// A simple group, up to isomorphism.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SimpleGroup {
    /// The number of elements.
    pub order: BigUint,
    /// Such as `C2`, `A8`, `PSL(2,7)` or `M24`; `None` outside the commonest families.
    pub name: Option<String>,
}

impl SimpleGroup {
    pub(super) fn cyclic(prime: u64) -> Self {
        Self { order: prime.into(), name: Some(format!("C{prime}")) }
    }

    /// Names `group`, which must be simple and not abelian.
    pub(super) fn identify(group: &Group, control: &Control) -> Result<Self> {
        let order = group.order(control)?;
        let mut names = Vec::from_iter(alternating(&order));
        let sporadic = SPORADIC.iter().filter(|(_, size)| order == (*size).into());
        names.extend(sporadic.map(|(name, _)| name.to_string()));
        if names.is_empty() {
            names.extend(classical(&order, control)?);
        }
        // Of the groups named here only A8 and PSL(3,4) share an order. The centres of their
        // Sylow 2-subgroups have 2 and 4 elements.
        if names == ["A8"] && group.sylow(2, control)?.centre(control)?.order(control)? > 2u8.into()
        {
            names = vec!["PSL(3,4)".to_owned()];
        }
        Ok(Self { order, name: names.into_iter().next() })
    }
}

impl fmt::Display for SimpleGroup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => f.write_str(name),
            None => write!(f, "simple of order {}", self.order),
        }
    }
}

fn alternating(order: &BigUint) -> Option<String> {
    let (mut n, mut size) = (5u32, BigUint::from(60u8));
    while size < *order {
        n += 1;
        size *= n;
    }
    (size == *order).then(|| format!("A{n}"))
}

/// The linear, unitary and symplectic groups of this order, the smallest dimension first.
fn classical(order: &BigUint, control: &Control) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for (prime, exponent) in factorize(order, control)? {
        // Over a field of q elements, the order holds q to the number of positive roots.
        for roots in (1..=exponent).filter(|&roots| exponent.is_multiple_of(roots)) {
            let Some(q) = prime.checked_pow((exponent / roots) as u32) else { continue };
            let term = |i: usize, plus: bool| match plus {
                true => BigUint::from(q).pow(i as u32) + 1u8,
                false => BigUint::from(q).pow(i as u32) - 1u8,
            };
            let mut test = |family: &str, d: usize, terms: Vec<BigUint>, centre: u64| {
                let size = terms.into_iter().fold(BigUint::from(q).pow(roots as u32), |a, b| a * b);
                if size == order * centre {
                    names.push((d, format!("{family}({d},{q})")));
                }
            };
            let d = (2 * roots).isqrt() + 1;
            if d * (d - 1) == 2 * roots {
                let terms = |unitary| (2..=d).map(|i| term(i, unitary && i.is_odd())).collect();
                test("PSL", d, terms(false), (q - 1).gcd(&(d as u64)));
                test("PSU", d, terms(true), (q + 1).gcd(&(d as u64)));
            }
            // For odd q and rank 3 or more, an orthogonal group has the same order.
            let rank = roots.isqrt();
            if rank * rank == roots && (rank == 2 || prime == 2) {
                let terms = (1..=rank).map(|i| term(2 * i, false)).collect();
                test("PSp", 2 * rank, terms, (q - 1).gcd(&2));
            }
        }
    }
    Ok(names.into_iter().sorted_by_key(|&(d, _)| d).map(|(_, name)| name).collect())
}
