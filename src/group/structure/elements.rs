//! The elements of a small group, listed or numbered by its chain.
//!
//! Every element is a product of one transversal element from each level, so the places of those
//! in their orbits are the digits of a number. The first level gives the leading digit.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::diagnostic::{grouped, roughly};
use crate::{Control, Error, Group, Perm, Result, limits};

/// Longer lists of elements are left unsorted, since sorting cannot be interrupted.
const SORTED: usize = 100_000;

/// `count`, if a list of so many permutations of `degree` points is within the limits.
pub(crate) fn check_room(count: &BigUint, degree: usize, what: &str) -> Result<usize> {
    let most = limits::LISTED.min(limits::LISTED_POINTS / degree.max(1));
    count.to_usize().filter(|&count| count <= most).ok_or_else(|| {
        let (count, most) = (roughly(count), grouped(most));
        Error::limit(format!("there are {count} {what}, and the limit for a list is {most}"))
    })
}

struct Level {
    /// The place of each point in the orbit.
    places: Vec<u32>,
    transversal: Vec<Perm>,
    inverses: Vec<Perm>,
}

/// A one-to-one map between a group's elements and the numbers below its order. The identity is 0.
/// Where the order is too large for that, the digits can still be had.
pub struct Ranking {
    pub base: Vec<usize>,
    levels: Vec<Level>,
}

impl Ranking {
    pub fn new(group: &Group, control: &Control) -> Result<Self> {
        let chain = group.chain(control)?;
        let orbits: Vec<Vec<usize>> = (0..chain.depth()).map(|level| chain.orbit(level)).collect();
        let stored: usize = orbits.iter().map(Vec::len).sum();
        check_room(&stored.into(), group.degree(), "coset representatives")?;
        let mut levels = Vec::new();
        for (depth, orbit) in orbits.iter().enumerate() {
            let places = vec![0; group.degree()];
            let mut level = Level { places, transversal: Vec::new(), inverses: Vec::new() };
            for (place, &point) in orbit.iter().enumerate() {
                control.check()?;
                let element = chain.transversal(depth, point).unwrap_or_default();
                level.places[point] = place as u32;
                level.inverses.push(element.inverse());
                level.transversal.push(element);
            }
            levels.push(level);
        }
        Ok(Self { base: chain.base(), levels })
    }

    /// The size of each level's orbit.
    pub fn radices(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        self.levels.iter().map(|level| level.transversal.len())
    }

    /// The element with this number.
    pub fn element(&self, mut number: usize) -> Perm {
        let factors = self.levels.iter().rev().map(|level| {
            let digit = number % level.transversal.len();
            number /= level.transversal.len();
            &level.transversal[digit]
        });
        factors.product()
    }

    /// The number of the element that acts as `image`. Only the base points are sifted, in
    /// `scratch`.
    pub fn number(&self, scratch: &mut Vec<usize>, image: impl Fn(usize) -> usize) -> usize {
        let mut number = 0;
        self.digits(scratch, image, |level, digit| {
            number = number * self.levels[level].transversal.len() + digit
        });
        number
    }

    /// Visits each level with the place in its transversal of that element's factor.
    pub fn digits(
        &self,
        scratch: &mut Vec<usize>,
        image: impl Fn(usize) -> usize,
        mut visit: impl FnMut(usize, usize),
    ) {
        scratch.clear();
        scratch.extend(self.base.iter().map(|&point| image(point)));
        for (depth, level) in self.levels.iter().enumerate() {
            let digit = level.places[scratch[depth]] as usize;
            if digit > 0 {
                let inverse = &level.inverses[digit];
                scratch[depth + 1..].iter_mut().for_each(|point| *point = inverse.image(*point));
            }
            visit(depth, digit);
        }
    }

    pub fn transversals(&self) -> impl Iterator<Item = &[Perm]> {
        self.levels.iter().map(|level| &level.transversal[..])
    }
}

impl Group {
    /// Every element, the identity first. A large group is refused at once.
    pub fn elements(&self, control: &Control) -> Result<Vec<Perm>> {
        let count = check_room(&self.order(control)?, self.degree(), "elements")?;
        let chain = self.chain(control)?;
        let mut elements = vec![Perm::identity()];
        for level in (0..chain.depth()).rev() {
            let stabilizer = elements.len();
            for &point in &chain.orbit(level)[1..] {
                let step = chain.transversal(level, point).unwrap_or_default();
                for earlier in 0..stabilizer {
                    control.check()?;
                    elements.push(&elements[earlier] * &step);
                }
            }
        }
        if count <= SORTED {
            elements.sort_unstable();
        }
        Ok(elements)
    }
}
