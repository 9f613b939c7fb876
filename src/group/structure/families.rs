//! The standard families of groups.

use std::ops::Range;

use itertools::Itertools;
use num_integer::Integer;

use super::Homomorphism;
use crate::group::listed::Listed;
use crate::group::points::{orbit_leaders, orbits};
use crate::{Control, Error, Group, Perm, Result, limits};

impl Group {
    /// All permutations of `n` points.
    pub fn symmetric(n: usize) -> Result<Self> {
        let n = checked(n)?;
        Ok(Self::lettered(n, [cycle(0..n), cycle(0..n.min(2))]).known_giant(false))
    }

    /// The even permutations of `n` points.
    pub fn alternating(n: usize) -> Result<Self> {
        // A cycle is even when its length is odd.
        Ok(match checked(n)? {
            0..3 => Self::lettered(n, []),
            _ => Self::lettered(n, [cycle(1 - n % 2..n), cycle(0..3)]).known_giant(true),
        })
    }

    /// The rotations of `n` points in a ring.
    pub fn cyclic(n: usize) -> Result<Self> {
        Ok(Self::lettered(n, [cycle(0..checked(n)?)]))
    }

    /// The rotations and reflections of a polygon with `n` corners, which must be three or more.
    pub fn dihedral(n: usize) -> Result<Self> {
        if checked(n)? < 3 {
            return Err(Error::syntax("a polygon has at least 3 corners")
                .help("the group of order 4 is <(1,2), (3,4)>"));
        }
        Ok(Self::lettered(n, [cycle(0..n), Perm::from_fn(n, |point| (n - point) % n)]))
    }

    /// The pairs of an element of this group and one of `other`, whose points are moved up to lie
    /// after this group's.
    pub fn direct_product(&self, other: &Self) -> Result<Self> {
        let generators = self.generators().len() + other.generators().len();
        limits::check_group(generators, self.degree() + other.degree())?;
        let second = other.generators().iter().map(|g| shifted(g, self.degree()));
        Ok(Self::new(self.generators().iter().cloned().chain(second)))
    }

    /// Copies of this group on separate blocks of points, which `top` permutes.
    pub fn wreath_product(&self, top: &Self) -> Result<Self> {
        let (size, count) = (self.degree().max(1), top.degree().max(1));
        let degree = checked(size.saturating_mul(count))?;
        let leaders = orbit_leaders(count, top.generators());
        let copies: Vec<usize> = (0..count).filter(|&block| leaders[block] == block).collect();
        let generators = copies.len().saturating_mul(self.generators().len());
        limits::check_group(generators.saturating_add(top.generators().len()), degree)?;
        let base = copies
            .iter()
            .flat_map(|block| self.generators().iter().map(move |g| shifted(g, block * size)));
        let lift = |g: &Perm| Perm::from_fn(degree, |p| g.image(p / size) * size + p % size);
        Ok(Self::new(base.chain(top.generators().iter().map(lift))))
    }

    /// The pairs of an element of this group and one of `top`, which acts on it: conjugating by
    /// each generator of `top` is one of `automorphisms`. These permute the elements of this group,
    /// as those of [`automorphism_group`](Self::automorphism_group) do.
    ///
    /// The generators are this group's and then those of `top`.
    pub fn semidirect_product(
        &self,
        top: &Self,
        automorphisms: Vec<Perm>,
        control: &Control,
    ) -> Result<Self> {
        let listed = Listed::new(self, control)?;
        let (size, generators) =
            (listed.len(), self.generators().iter().map(|g| listed.place(g)).collect_vec());
        limits::check_group(generators.len() + automorphisms.len(), size + top.degree())?;
        let keeps_products = |f: &Perm| {
            let mut pairs = (0..size).cartesian_product(&generators);
            f.degree() <= size
                && pairs.all(|(x, &g)| {
                    f.image(listed.product(x, g)) == listed.product(f.image(x), f.image(g))
                })
        };
        if !automorphisms.iter().all(keeps_products) {
            return Err(Error::syntax(
                "each generator of the second group must act as an automorphism of the first",
            ));
        }
        let action = Homomorphism::new(top, automorphisms, control).map_err(|error| {
            error.help("the automorphisms, as permutations of elements, must keep the relations of the second group\nso the order of each must divide that of its generator")
        })?;
        // The points of `top` are needed only for the elements that act trivially.
        let is_faithful = action.is_injective(control)?;
        let lift =
            |(f, g): (&Perm, &Perm)| if is_faithful { f.clone() } else { f * &shifted(g, size) };
        let base = generators.iter().map(|&g| Perm::from_fn(size, |x| listed.product(x, g)));
        let lifts = action.image().generators().iter().zip(top.generators()).map(lift);
        Ok(Self::with_known_order(base.chain(lifts).collect(), top.order(control)? * size))
    }

    /// The group of this `order`, a multiple of 4, in which `b` inverts `a` and `b²` is the power of
    /// `a` of order 2. It is the quaternion group for 8, and is called dicyclic in general.
    pub fn quaternion(order: usize) -> Result<Self> {
        if checked(order)? < 8 || !order.is_multiple_of(4) {
            return Err(Error::syntax(
                "the order of a quaternion group is 8, 12, 16 or a higher multiple of 4",
            ));
        }
        // Point k is aᵏ, and point n + k is b aᵏ.
        let n = order / 2;
        let a = Perm::from_fn(order, |point| point / n * n + (point + 1) % n);
        let b =
            Perm::from_fn(order, |k| if k < n { n + (n - k) % n } else { (n / 2 + order - k) % n });
        Ok(Self::lettered(order, [a, b]).of_order(order.into()))
    }

    /// The residues that have an inverse modulo `n`. Each multiplies the residues from 1 on, which
    /// are the points from 0 on. The generator `x3` multiplies by 3.
    pub fn units(n: usize) -> Result<Self> {
        if checked(n)? == 0 {
            return Err(Error::syntax("the modulus must be 1 or more"));
        }
        let (mut generators, mut reached) = (Vec::new(), vec![0]);
        for unit in (2..n).filter(|unit| unit.gcd(&n) == 1) {
            if reached.binary_search(&(unit - 1)).is_err() {
                let times =
                    |point: usize| ((point as u64 + 1) * unit as u64 % n as u64) as usize - 1;
                generators.push(Perm::from_fn(n - 1, times));
                reached = orbits(&generators, &[0]).concat().into_iter().sorted().collect();
            }
        }
        let named = generators.into_iter().map(|g| (format!("x{}", g.image(0) + 1), g));
        Ok(Self::on_points(n - 1, named).of_order(reached.len().into()))
    }

    /// The Mathieu group on `n` points, for `n` from 9 to 12 or from 21 to 24.
    pub fn mathieu(n: usize, control: &Control) -> Result<Self> {
        let (degree, generators) = match n {
            // Two of Monge's shuffles of twelve cards.
            9..=12 => (
                12,
                vec![
                    Perm::from_fn(12, |card| 11 - card),
                    Perm::from_fn(12, |card| (2 * card + 1).min(22 - 2 * card)),
                ],
            ),
            // PSL(2,23) on the projective line, where 23 is infinity, and Conway's map that cubes.
            21..=24 => {
                let power =
                    |x: usize, exponent: u32| (0..exponent).fold(1, |product, _| product * x % 23);
                let invert = |x: usize| match x {
                    0 | 23 => 23 - x,
                    _ => 23 - power(x, 21),
                };
                let cube = |x: usize| match power(x, 11) {
                    0 => x,
                    1 => power(x, 3) * power(9, 21) % 23,
                    _ => power(x, 3) * 9 % 23,
                };
                (24, vec![cycle(0..23), Perm::from_fn(24, invert), Perm::from_fn(24, cube)])
            }
            _ => {
                return Err(Error::syntax(
                    "the Mathieu groups act on 9 to 12 points, or on 21 to 24",
                ));
            }
        };
        let fixing = Self::new(generators).stabilizer(&(n..degree).collect_vec(), control)?;
        Ok(Self::lettered(n, fixing.with_few_generators(control)?.generators().to_vec()))
    }

    /// The group on `n` points whose distinct, non-trivial generators are called `a`, `b` and so on.
    pub(super) fn lettered(n: usize, generators: impl IntoIterator<Item = Perm>) -> Self {
        let mut generators = Vec::from_iter(generators);
        generators.dedup();
        generators.retain(|generator| !generator.is_identity());
        Self::on_points(n, ('a'..='z').map(String::from).zip(generators))
    }
}

fn checked(degree: usize) -> Result<usize> {
    limits::within(degree, limits::DEGREE, "points")
}

fn cycle(points: Range<usize>) -> Perm {
    Perm::from_fn(points.end, |point| match point {
        _ if point < points.start => point,
        _ if point + 1 == points.end => points.start,
        _ => point + 1,
    })
}

/// `perm`, acting on points that are greater by `offset`.
pub(super) fn shifted(perm: &Perm, offset: usize) -> Perm {
    let image = |point: usize| point.checked_sub(offset).map_or(point, |p| perm.image(p) + offset);
    Perm::from_fn(offset + perm.degree(), image)
}
