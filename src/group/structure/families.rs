//! The standard families of groups.

use std::ops::Range;

use crate::group::points::orbit_leaders;
use crate::{Error, Group, Perm, Result, limits};

impl Group {
    /// All permutations of `n` points.
    pub fn symmetric(n: usize) -> Result<Self> {
        let n = checked(n)?;
        Ok(Self::lettered(n, [cycle(0..n), cycle(0..n.min(2))]))
    }

    /// The even permutations of `n` points.
    pub fn alternating(n: usize) -> Result<Self> {
        // A cycle is even when its length is odd.
        Ok(match checked(n)? {
            0..3 => Self::lettered(n, []),
            _ => Self::lettered(n, [cycle(1 - n % 2..n), cycle(0..3)]),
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

    /// The group on `n` points whose distinct, non-trivial generators are called `a` and `b`.
    fn lettered<const N: usize>(n: usize, generators: [Perm; N]) -> Self {
        let mut generators = generators.to_vec();
        generators.dedup();
        generators.retain(|generator| !generator.is_identity());
        Self::on_points(n, ["a", "b"].map(String::from).into_iter().zip(generators))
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
