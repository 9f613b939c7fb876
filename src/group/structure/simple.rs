//! The names of the simple groups, told from their orders.

use std::fmt;

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;

use crate::group::numbers::factorize;
use crate::{Control, Group, Result};

/// The orders of the sporadic groups and of Tits's, from the classification. The others act on no
/// fewer than a million points.
const SPORADIC: [(&str, u128); 21] = [
    ("M11", 7920),
    ("M12", 95_040),
    ("J1", 175_560),
    ("M22", 443_520),
    ("J2", 604_800),
    ("M23", 10_200_960),
    ("2F4(2)'", 17_971_200),
    ("HS", 44_352_000),
    ("J3", 50_232_960),
    ("M24", 244_823_040),
    ("McL", 898_128_000),
    ("He", 4_030_387_200),
    ("Ru", 145_926_144_000),
    ("Suz", 448_345_497_600),
    ("O'N", 460_815_505_920),
    ("Co3", 495_766_656_000),
    ("Co2", 42_305_421_312_000),
    ("Fi22", 64_561_751_654_400),
    ("Fi23", 4_089_470_473_293_004_800),
    ("Co1", 4_157_776_806_543_360_000),
    ("Fi24'", 1_255_205_709_190_661_721_292_800),
];

/// A simple group, up to isomorphism.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SimpleGroup {
    /// The number of elements.
    pub order: BigUint,
    /// Such as `C2`, `A8`, `PSL(2,7)` or `M24`; every simple group has one.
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
            names.extend(lie_type(group, &order, control)?);
        }
        // A8 and PSL(3,4) share an order. The centres of their Sylow 2-subgroups have 2 and 4 elements.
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

/// A family of Lie type with one rank. Over a field of q elements its order is q to the number of
/// positive `roots`, times qᵈ − 1 for each of the `degrees` (qᵈ + 1 if negative), over the centre.
struct Family {
    /// The name up to the field's size.
    name: String,
    degrees: Vec<i32>,
    /// The centre has gcd(n, qᵈ ∓ 1) elements, for this n and d.
    centre: (u32, i32),
}

/// The families with so many positive roots, in the order in which their names are preferred.
fn families(roots: usize, prime: u64, exponent: usize) -> Vec<Family> {
    let mut families = Vec::new();
    let mut add =
        |name: String, degrees: Vec<i32>, centre| families.push(Family { name, degrees, centre });
    let evens = |count: i32| (1..=count).map(|i| 2 * i).collect_vec();
    let (roots, n, rank) = (roots as i32, (2 * roots).isqrt() as i32 + 1, roots.isqrt() as i32);
    if n * (n - 1) == 2 * roots {
        add(format!("PSL({n},"), (2..=n).collect(), (n as u32, 1));
        add(
            format!("PSU({n},"),
            (2..=n).map(|d| if d.is_odd() { -d } else { d }).collect(),
            (n as u32, -1),
        );
    }
    if rank * rank == roots && rank > 1 {
        add(format!("PSp({},", 2 * rank), evens(rank), (2, 1));
    }
    if rank * (rank + 1) == roots && rank > 2 {
        for (sign, last) in [('+', rank + 1), ('-', -rank - 1)] {
            add(
                format!("PΩ{sign}({},", 2 * rank + 2),
                [evens(rank), vec![last]].concat(),
                (4, last),
            );
        }
    }
    let mut exceptional =
        |name: &str, degrees: &[i32], centre| add(format!("{name}("), degrees.to_vec(), centre);
    match roots {
        2 if prime == 2 && exponent.is_odd() => exceptional("Sz", &[1, -2], (1, 1)),
        3 if prime == 3 && exponent.is_odd() => exceptional("Ree", &[1, -3], (1, 1)),
        6 => exceptional("G2", &[2, 6], (1, 1)),
        // The factor q⁸ + q⁴ + 1 is (q¹² − 1) / (q⁴ − 1), and the divisor has the centre's place.
        12 => exceptional("3D4", &[2, 6, 12], (0, 4)),
        24 => exceptional("F4", &[2, 6, 8, 12], (1, 1)),
        36 => exceptional("E6", &[2, 5, 6, 8, 9, 12], (3, 1)),
        _ => {}
    }
    families
}

/// The name of a simple group of Lie type. The families left out act on over a million points.
fn lie_type(group: &Group, order: &BigUint, control: &Control) -> Result<Option<String>> {
    let mut found = Vec::new();
    for (prime, power) in factorize(order, control)? {
        for roots in (1..=power).filter(|roots| power.is_multiple_of(*roots)) {
            let Some(q) = prime.checked_pow((power / roots) as u32) else { continue };
            let term =
                |d: i32| BigUint::from(q).pow(d.unsigned_abs()) + u8::from(d < 0) - u8::from(d > 0);
            for Family { name, degrees, centre } in families(roots, prime, power / roots) {
                let size: BigUint = degrees.iter().map(|&d| term(d)).product();
                if size * BigUint::from(q).pow(roots as u32)
                    != order * term(centre.1).gcd(&centre.0.into())
                {
                    continue;
                }
                // For odd q, an orthogonal group has the order of each symplectic one past rank 2.
                // Only in the latter does a long root element commute with all of Sp(2n − 2, q).
                let rank = degrees.len();
                let mut name = format!("{name}{q})");
                if name.starts_with("PSp") && rank > 2 && prime > 2 {
                    let roots = group.sylow(prime as usize, control)?.centre(control)?;
                    let centralizer =
                        group.centralizer_of_group(&roots, control)?.order(control)?;
                    if !centralizer.is_multiple_of(&term(2 * rank as i32 - 2)) {
                        name = format!("PΩ({},{q})", 2 * rank + 1);
                    }
                }
                found.push((roots, name));
            }
        }
    }
    Ok(found.into_iter().min_by_key(|&(roots, _)| roots).map(|(_, name)| name))
}
