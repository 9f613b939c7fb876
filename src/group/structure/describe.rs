//! A name for a group, such as `C2 × S3`.
//!
//! The group is split into direct factors. A factor is named if it is of a known family, and is
//! otherwise described as a normal subgroup and a quotient. Such a description does not always
//! determine the group.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};

use super::matrices::Linear;
use crate::group::numbers::{prime_factors, product};
use crate::{Control, ErrorKind, Group, Result};

/// Up to this order a name is cheap, unless the order has more prime factors than this.
const CHEAP: usize = 200;
const CHEAP_PRIMES: usize = 6;
/// Up to these orders all normal subgroups are tried, and families are told by an isomorphism.
const TINY: usize = 2500;
const SMALL: usize = 50_000;
/// The most normal subgroups that are tried for a complement.
const SPLITTINGS: usize = 100;
/// The candidates that are tried for each.
const TRIES: usize = 1500;

/// `Some` answer, unless it is past a limit.
fn within_limits<T>(answer: Result<T>, control: &Control) -> Result<Option<T>> {
    control.check()?;
    match answer {
        Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
        answer => answer.map(Some),
    }
}

/// The name of a product, in which more than three equal factors make a power.
fn product_name(factors: Vec<String>) -> String {
    let is_alone = factors.len() == 1;
    let power = |(count, name): (usize, String)| {
        let name = if is_alone { name } else { bracketed(name) };
        if count > 3 { format!("{name}^{count}") } else { vec![name; count].join(" × ") }
    };
    let name = factors.into_iter().dedup_with_count().map(power).join(" × ");
    if name.is_empty() { "1".to_owned() } else { name }
}

fn bracketed(name: String) -> String {
    if name.contains(' ') { format!("({name})") } else { name }
}

/// The cyclic factors of an abelian group with these invariants, each order dividing the next.
fn cyclic_names(invariants: Vec<u64>) -> Vec<String> {
    let mut orders: Vec<BigUint> = Vec::new();
    for powers in invariants
        .iter()
        .copied()
        .into_group_map_by(|&power| prime_factors(power as usize)[0])
        .into_values()
    {
        orders.resize(powers.len().max(orders.len()), BigUint::one());
        orders
            .iter_mut()
            .zip(powers.into_iter().sorted().rev())
            .for_each(|(order, power)| *order *= power);
    }
    // Many factors are easier to read by their primes, as in C2^11 × C3^7.
    if orders.get(3).is_some_and(|order| !invariants.iter().any(|&power| *order == power.into())) {
        return invariants.iter().sorted().map(|power| format!("C{power}")).collect();
    }
    orders.iter().rev().map(|order| format!("C{order}")).collect()
}

impl Group {
    /// A name: `Cn` is cyclic, `Dn` the symmetries of an n-gon, `Qn` and `Dicn` the quaternion and
    /// dicyclic groups of order n and 4n, and `SDn` semidihedral of order n. `N ⋊ H` has the normal
    /// subgroup N with the complement H, and `N . Q` has the quotient Q.
    ///
    /// ```
    /// use cubesift::{Control, Group};
    /// assert_eq!(Group::dihedral(6)?.describe(&Control::new())?, "C2 × S3");
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn describe(&self, control: &Control) -> Result<String> {
        let (mut invariants, mut named, mut open) = (Vec::new(), Vec::new(), vec![self.clone()]);
        while let Some(group) = open.pop() {
            if group.is_abelian(control)? {
                invariants.extend(group.abelian_invariants(control)?);
                continue;
            }
            let name = match (group.giant_name(control)?, &group.composition_factors(control)?[..])
            {
                (Some(name), _) => name,
                (_, [simple]) => simple.to_string(),
                // But for n = 6, the only such extension of An is Sn.
                (_, [top, sign])
                    if sign.order == 2u8.into()
                        && let Some(n) =
                            top.to_string().strip_prefix('A').filter(|&n| n != "6")
                        && group.centre(control)?.order(control)?.is_one() =>
                {
                    format!("S{n}")
                }
                _ => {
                    let normals = group.proper_normal_subgroups(control)?;
                    if let Some(factors) = group.direct_factors(&normals, control)? {
                        open.extend(factors);
                        continue;
                    }
                    match group.family_name(control)? {
                        Some(name) => name,
                        None => group.extension_name(&normals, control)?,
                    }
                }
            };
            named.push((group.order(control)?, name));
        }
        let names = named.into_iter().sorted().map(|(_, name)| name);
        Ok(product_name(cyclic_names(invariants).into_iter().chain(names).collect()))
    }

    /// The name, if it takes next to no time.
    pub(crate) fn cheap_name(&self, control: &Control) -> Result<Option<String>> {
        let is_small = self.degree() <= CHEAP && self.generators().len() <= 20;
        let order = self.order(control)?.to_usize().filter(|&order| order <= CHEAP);
        let is_cheap = order.is_some_and(|order| prime_factors(order).len() <= CHEAP_PRIMES);
        match is_small && (is_cheap || self.is_abelian(control)?) {
            true => self.describe(control).map(Some),
            false if is_small => self.giant_name(control),
            false => Ok(None),
        }
    }

    /// The name of a group that has all, or all even, permutations of its moved points.
    fn giant_name(&self, control: &Control) -> Result<Option<String>> {
        let (n, order) = (self.moved_points().len(), self.order(control)?);
        if order.bits() < n as u64 {
            return Ok(None);
        }
        let all = product(&(1..=n).collect_vec());
        Ok([("S", 1u8), ("A", 2)]
            .into_iter()
            .find(|(_, index)| &order * index == all)
            .map(|(letter, _)| format!("{letter}{n}")))
    }

    /// All of them for a small group. A large one has those that its points, radical and commutators show.
    pub(crate) fn proper_normal_subgroups(&self, control: &Control) -> Result<Vec<Self>> {
        let order = self.order(control)?;
        let all = match order <= TINY.into() {
            true => within_limits(self.normal_subgroups(control), control)?,
            false => None,
        };
        let mut normals = all.unwrap_or_default();
        if normals.is_empty() {
            normals = [
                self.derived_series(control)?,
                self.solvable_radical(control)?.derived_series(control)?,
            ]
            .concat();
            normals.extend([
                self.centre(control)?,
                self.action(&self.blocks(control)?)?.kernel(control)?,
            ]);
            for orbit in self.orbits() {
                normals.push(self.stabilizer(&orbit, control)?);
            }
        }
        let mut proper = Vec::new();
        for normal in normals {
            let size = normal.order(control)?;
            proper.extend((!size.is_one() && size < order).then_some((size, normal)));
        }
        Ok(proper.into_iter().sorted_by(|a, b| a.0.cmp(&b.0)).map(|(_, normal)| normal).collect())
    }

    /// N is a direct factor if it and its centraliser make up the group, and its centre has a
    /// complement in the centraliser.
    fn direct_factors(&self, normals: &[Self], control: &Control) -> Result<Option<[Self; 2]>> {
        let order = self.order(control)?;
        for normal in normals {
            let centralizer = self.centralizer_of_group(normal, control)?;
            if normal.with(centralizer.generators()).order(control)? == order {
                let other = centralizer.complement_within(&normal.centre(control)?, TRIES, control);
                if let Some(other) = within_limits(other, control)?.flatten() {
                    return Ok(Some([normal.clone(), other]));
                }
            }
        }
        Ok(None)
    }

    fn family_name(&self, control: &Control) -> Result<Option<String>> {
        let Some(order) = self.order(control)?.to_usize().filter(|&order| order <= SMALL) else {
            return Ok(None);
        };
        if let Some(name) = self.dihedral_name(order, control)? {
            return Ok(Some(name));
        }
        let mut models = Vec::new();
        models.extend((order == 12).then(|| ("A4".to_owned(), Self::alternating(4))));
        let degrees = (4..10).filter(|&n| (1..=n).product::<usize>() == order);
        models.extend(degrees.map(|n| (format!("S{n}"), Self::symmetric(n))));
        let fields = (3..order.isqrt()).filter(|&q| prime_factors(q).iter().all_equal());
        for (q, n) in fields.cartesian_product(2..4) {
            for (name, is_special, is_projective) in
                [("SL", true, false), ("GL", false, false), ("PGL", false, true)]
            {
                let linear = Linear { is_special, is_projective };
                if linear.order(n, q) == order.into() {
                    models.push((format!("{name}({n},{q})"), linear.group(n, q)));
                }
            }
        }
        for (name, model) in models {
            if within_limits(self.isomorphism(&model?, control), control)?.flatten().is_some() {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }

    /// The groups that an element `a` of half the order and one more element `b` generate.
    fn dihedral_name(&self, order: usize, control: &Control) -> Result<Option<String>> {
        let half = order / 2;
        if !order.is_multiple_of(2) {
            return Ok(None);
        }
        let Some(a) = self.iter(control)?.find(|a| a.order() == half.into()) else {
            return Ok(None);
        };
        let rotations = Self::new([a.clone()]);
        let Some(b) = rotations.first_outside(self.generators().iter().cloned(), control)? else {
            return Ok(None);
        };
        let is_two_group = order.is_power_of_two();
        Ok(match a.conjugate(&b) {
            image if is_two_group && image == a.pow(half as i64 / 2 - 1) => {
                Some(format!("SD{order}"))
            }
            image if image != a.inverse() => None,
            _ if order == 6 => Some("S3".to_owned()),
            _ if b.pow(2).is_identity() => Some(format!("D{half}")),
            _ if is_two_group => Some(format!("Q{order}")),
            _ => Some(format!("Dic{}", order / 4)),
        })
    }

    /// Large abelian normal subgroups are preferred, and those with a complement.
    fn extension_name(&self, normals: &[Self], control: &Control) -> Result<String> {
        let (mut abelian, mut others) = (Vec::new(), Vec::new());
        for normal in normals.iter().rev() {
            if normal.is_abelian(control)? { &mut abelian } else { &mut others }.push(normal);
        }
        let ranked = abelian
            .into_iter()
            .take(SPLITTINGS)
            .chain(others.into_iter().take(SPLITTINGS))
            .collect_vec();
        let name = |group: &Self| group.describe(control).map(bracketed);
        for normal in &ranked {
            if let Some(top) =
                within_limits(self.complement_within(normal, TRIES, control), control)?.flatten()
            {
                let quotient = self.quotient(normal, control)?;
                let top = if quotient.degree() < top.moved_points().len() { quotient } else { top };
                return Ok(format!("{} ⋊ {}", name(normal)?, name(&top)?));
            }
        }
        for normal in ranked {
            if let Some(top) = within_limits(self.quotient(normal, control), control)? {
                return Ok(format!("{} . {}", name(normal)?, name(&top)?));
            }
        }
        Ok(format!("built from {}", self.composition_factors(control)?.iter().join(", ")))
    }
}
