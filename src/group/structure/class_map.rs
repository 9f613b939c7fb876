//! Telling which conjugacy class an element is in.

use ahash::{AHashMap, AHashSet};
use itertools::Itertools;

use super::Class;
use super::elements::check_room;
use crate::group::backtrack::mix;
use crate::group::points::{orbit_leaders, orbital_leaders};
use crate::{Control, Error, Group, Perm, Result};

/// Up to this order, every element's class is listed.
const SMALL: usize = 20_000;

/// The most points whose pairs tell shapes apart.
const PAIRED_POINTS: usize = 512;

/// Hashes what conjugates share: each cycle's length and orbit, and the orbits of the pairs of its first
/// point with the others. That tells a twist from its opposite.
pub(super) struct Shapes {
    orbits: Vec<usize>,
    orbitals: Vec<usize>,
}

impl Shapes {
    pub fn new(group: &Group) -> Self {
        let (n, generators) = (group.degree(), group.generators());
        let orbitals = if n <= PAIRED_POINTS { orbital_leaders(n, generators) } else { Vec::new() };
        Self { orbits: orbit_leaders(n, generators), orbitals }
    }

    pub fn of(&self, element: &Perm) -> u64 {
        let hash = |cycle: &Vec<usize>| {
            let orbitals = cycle
                .iter()
                .map(|point| self.orbitals.get(cycle[0] * self.orbits.len() + point).copied());
            orbitals.fold(self.orbits[cycle[0]] as u64, |hash, orbital| {
                mix(hash, orbital.unwrap_or(0) as u64)
            })
        };
        element.cycles().iter().map(hash).fold(0, u64::wrapping_add)
    }
}

pub(super) struct ClassMap<'a> {
    group: &'a Group,
    pub classes: Vec<Class>,
    base: Vec<usize>,
    shapes: Shapes,
    /// The class of each element of a small group, by its images of the base.
    listed: AHashMap<Vec<usize>, usize>,
    /// For a large one, the classes of each shape, and their centralisers.
    by_shape: AHashMap<u64, Vec<usize>>,
    centralizers: Vec<Group>,
    control: &'a Control,
}

impl<'a> ClassMap<'a> {
    pub fn new(group: &'a Group, classes: Vec<Class>, control: &'a Control) -> Result<Self> {
        let (base, shapes) = (group.chain(control)?.base(), Shapes::new(group));
        let (listed, by_shape, centralizers) = Default::default();
        let mut map =
            Self { group, classes, base, shapes, listed, by_shape, centralizers, control };
        let is_small = group.order(control)? <= SMALL.into();
        for number in 0..map.classes.len() {
            let representative = &map.classes[number].representative;
            if is_small {
                let keys = map
                    .members(number)?
                    .iter()
                    .map(|member| (map.key(member), number))
                    .collect_vec();
                map.listed.extend(keys);
            } else {
                map.by_shape.entry(map.shapes.of(representative)).or_default().push(number);
                map.centralizers.push(
                    group.centralizer(representative, control)?.with_few_generators(control)?,
                );
            }
        }
        Ok(map)
    }

    fn key(&self, element: &Perm) -> Vec<usize> {
        self.base.iter().map(|&point| element.image(point)).collect()
    }

    /// The number of the class of a member of the group.
    pub fn class_of(&self, element: &Perm) -> Result<usize> {
        if self.centralizers.is_empty() {
            return Ok(self.listed[&self.key(element)]);
        }
        let rivals =
            self.by_shape.get(&self.shapes.of(element)).and_then(|rivals| rivals.split_last());
        let (&last, others) = rivals.ok_or_else(|| Error::internal("an element is in no class"))?;
        for &number in others {
            let (rival, centralizer) =
                (&self.classes[number].representative, Some(&self.centralizers[number]));
            if self.group.conjugator_with(element, rival, centralizer, self.control)?.is_some() {
                return Ok(number);
            }
        }
        Ok(last)
    }

    /// The elements of a class.
    fn members(&self, number: usize) -> Result<Vec<Perm>> {
        let class = &self.classes[number];
        check_room(&class.size, self.group.degree(), "elements in a class that is needed")?;
        let mut seen = AHashSet::new();
        self.orbit(self.group, &class.representative, &mut seen)?;
        Ok(seen.into_iter().collect())
    }

    /// Adds the conjugates of `start` under `group` to those `seen`.
    fn orbit(&self, group: &Group, start: &Perm, seen: &mut AHashSet<Perm>) -> Result<()> {
        let generators = group.generators().iter().map(|g| (g.inverse(), g)).collect_vec();
        let mut open = Vec::from_iter(seen.insert(start.clone()).then(|| start.clone()));
        while let Some(element) = open.pop() {
            self.control.check()?;
            let conjugates = generators.iter().map(|(inverse, g)| inverse * &element * *g);
            open.extend(conjugates.filter(|conjugate| seen.insert(conjugate.clone())));
        }
        Ok(())
    }

    /// The class matrix of `class`: for each target class, with the representative z, and each class, how
    /// many members x have x z in that. `inverses` has the class of each class's inverses.
    ///
    /// If `class` is its own inverse, inverting the other two changes no count. That spares tests.
    pub fn matrix(&self, class: usize, inverses: &[usize]) -> Result<Vec<Vec<(usize, usize)>>> {
        let (members, is_real, mut rows) =
            (self.members(class)?, inverses[class] == class, Vec::<Vec<_>>::new());
        for (target, &inverse) in inverses.iter().enumerate() {
            let row = match rows.get(inverse).filter(|_| is_real) {
                Some(row) => row.iter().map(|&(class, count)| (inverses[class], count)).collect(),
                None => self.products(
                    &members,
                    target,
                    (is_real && inverse == target).then_some(inverses),
                )?,
            };
            rows.push(row);
        }
        Ok(rows)
    }

    /// One row. Members that are conjugate under the centraliser of z need only one test. Given the
    /// `inverses`, a class and its inverse have the same count.
    fn products(
        &self,
        members: &[Perm],
        target: usize,
        inverses: Option<&[usize]>,
    ) -> Result<Vec<(usize, usize)>> {
        let (mut doubled, mut seen) = (vec![0; self.classes.len()], AHashSet::new());
        for member in members {
            let before = seen.len();
            let count = match self.centralizers.get(target) {
                Some(centralizer) => {
                    self.orbit(centralizer, member, &mut seen).map(|()| seen.len() - before)?
                }
                None => 1,
            };
            if count > 0 {
                let product = member * &self.classes[target].representative;
                let rivals = inverses.filter(|_| !self.by_shape.is_empty()).and_then(|inverses| {
                    Some((inverses, self.by_shape.get(&self.shapes.of(&product))?))
                });
                let shares = match rivals.map(|(inverses, rivals)| (inverses, &rivals[..])) {
                    Some((inverses, &[a, b])) if inverses[a] == b => [a, b],
                    _ => [self.class_of(&product)?; 2],
                };
                shares.into_iter().for_each(|class| doubled[class] += count);
            }
        }
        Ok(doubled
            .into_iter()
            .map(|count| count / 2)
            .enumerate()
            .filter(|&(_, count)| count > 0)
            .collect())
    }
}
