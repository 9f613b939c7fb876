//! Conjugacy classes, lifted from those of the quotient by the radical (Mecky and Neubüser, 1989).
//!
//! Let g stand for a class modulo the top of a layer M, and let C be its centraliser there. Modulo the
//! bottom of the layer, the classes above it are the orbits of C on the coset g M. M itself only
//! translates that coset by the subspace [g, M], so it is enough to let C act, affinely, on M / [g, M].

use itertools::Itertools;
use num_bigint::BigUint;

use super::layer::Layer;
use crate::group::Class;
use crate::group::chain::random::ProductReplacement;
use crate::group::modular::{Echelon, Vector, tagged};
use crate::group::structure::check_room;
use crate::{Control, Group, Perm, Progress, Result, limits};

/// A layer with more vectors is split, if it can be.
const SMALL_LAYER: u64 = 1 << 14;
/// A centraliser is given fewer generators if it has more than these.
const GENERATORS: usize = 14;

/// A class modulo the top of a layer, and elements that generate its centraliser there.
struct Lifted {
    class: Class,
    centralizer: Vec<Perm>,
}

impl Group {
    pub(in crate::group) fn lifted_classes(
        &self,
        radical: &Self,
        control: &Control,
    ) -> Result<Vec<Class>> {
        let abelian = self.index(&self.derived(control)?, control)?;
        check_room(&abelian, self.degree(), "or more classes")?;
        let (map, mut lifted) = (self.natural_map(radical, control)?, Vec::new());
        let lift = |g: &Perm| Ok(map.lift(g, control)?.unwrap_or_default());
        for (Class { representative, size }, centralizer) in
            map.image().classes_with_centralizers(control)?
        {
            let centralizer = centralizer.generators().iter().map(lift).collect::<Result<_>>()?;
            lifted.push(Lifted {
                class: Class { representative: lift(&representative)?, size },
                centralizer,
            });
        }
        let (layers, order) = (self.layers(radical, SMALL_LAYER, control)?, self.order(control)?);
        for (number, layer) in layers.iter().enumerate() {
            let total = lifted.len() as u64;
            for (above, done) in std::mem::take(&mut lifted).into_iter().zip(0..) {
                control.report(Progress::Step { task: "lifting classes", done, total });
                let order = (number + 1 < layers.len()).then_some(&order);
                Coset::new(layer, &above, control)?.add_classes(order, &mut lifted)?;
                check_room(&lifted.len().into(), self.degree(), "or more classes")?;
            }
        }
        control.report(Progress::Finished);
        Ok(lifted.into_iter().map(|lifted| lifted.class).collect())
    }
}

/// The coset g M, as the space M / [g, M]. Its vectors are numbered by their entries as digits.
struct Coset<'a> {
    layer: &'a Layer,
    above: &'a Lifted,
    /// [g, M], each row with the vector whose commutator it is.
    commutators: Echelon,
    /// The elements of M that commute with g.
    fixed: Vec<Perm>,
    /// The coordinates that tell the vectors of the space apart.
    free: Vec<usize>,
    control: &'a Control,
}

impl<'a> Coset<'a> {
    fn new(layer: &'a Layer, above: &'a Lifted, control: &'a Control) -> Result<Self> {
        let (prime, dimension) = (layer.prime, layer.dimension());
        let (mut commutators, mut fixed) = (Echelon::new(prime, dimension), Vec::new());
        for (i, row) in layer.matrix(&above.class.representative).into_iter().enumerate() {
            let mut commutator = tagged(Vec::new(), i, dimension);
            prime.add_multiple(&mut commutator, prime.0 - 1, &row);
            fixed.extend(
                commutators
                    .insert(tagged(commutator, i, dimension))
                    .map(|vector| layer.element(&vector)),
            );
        }
        let free = commutators.free_columns();
        limits::within(
            prime.0.saturating_pow(free.len() as u32),
            limits::LIFTED_VECTORS,
            "vectors in a layer of a group whose classes are found",
        )?;
        Ok(Self { layer, above, commutators, fixed, free, control })
    }

    fn digits(&self, mut vector: Vector) -> Vector {
        self.commutators.reduce(&mut vector);
        self.free.iter().map(|&column| vector[column]).collect()
    }

    fn number(&self, digits: &[u64]) -> usize {
        digits.iter().rev().fold(0, |number, digit| number * self.layer.prime.0 + digit) as usize
    }

    /// The coordinates of `g⁻¹ element`.
    fn offset(g: &Perm, layer: &Layer, element: &Perm) -> Vector {
        layer.vector(&(g.inverse() * element))
    }

    /// The number of the image of each vector under conjugation by `c`.
    fn table(&self, c: &Perm) -> Vec<u32> {
        let (g, prime) = (&self.above.class.representative, self.layer.prime);
        let rows = self
            .layer
            .rows(c, self.free.iter().copied())
            .into_iter()
            .map(|row| self.digits(row))
            .collect_vec();
        let start = self.digits(Self::offset(g, self.layer, &g.conjugate(c)));
        let mut table = Vec::new();
        prime.each_combination(start, &rows, |image| table.push(self.number(image) as u32));
        table
    }

    /// Adds a class for each orbit. The centralisers are found too, given the `order` of the group.
    fn add_classes(&self, order: Option<&BigUint>, classes: &mut Vec<Lifted>) -> Result<()> {
        let (layer, p, generators) =
            (self.layer, self.layer.prime.0 as usize, &self.above.centralizer);
        let count = p.pow(self.free.len() as u32);
        let tables = generators
            .iter()
            .map(|c| if count > 1 { self.table(c) } else { vec![0] })
            .collect_vec();
        let translates = &self.above.class.size
            * BigUint::from(p).pow((layer.dimension() - self.free.len()) as u32);
        // The vector and the generator that each vector was reached by.
        let mut steps: Vec<Option<(u32, u32)>> = vec![None; count];
        for start in 0..count {
            if steps[start].is_some() {
                continue;
            }
            self.control.check()?;
            let (mut orbit, mut next) = (vec![start as u32], 0);
            steps[start] = Some((start as u32, 0));
            while let Some(&from) = orbit.get(next) {
                for (table, generator) in tables.iter().zip(0..) {
                    let step = &mut steps[table[from as usize] as usize];
                    if step.is_none() {
                        *step = Some((from, generator));
                        orbit.push(table[from as usize]);
                    }
                }
                next += 1;
            }
            let mut vector = vec![0; layer.dimension()];
            self.free
                .iter()
                .zip(0..)
                .for_each(|(&column, place)| vector[column] = (start / p.pow(place) % p) as u64);
            let representative = &self.above.class.representative * &layer.element(&vector);
            let class = Class { representative, size: &translates * orbit.len() };
            let centralizer = match order {
                Some(order) => self.centralizer(&class, order, &orbit, &steps)?,
                None => Vec::new(),
            };
            classes.push(Lifted { class, centralizer });
        }
        Ok(())
    }

    /// Generators of the centraliser of `class` modulo the bottom of the layer: Schreier's if they are
    /// few, and else random ones until they have the right order.
    fn centralizer(
        &self,
        class: &Class,
        order: &BigUint,
        orbit: &[u32],
        steps: &[Option<(u32, u32)>],
    ) -> Result<Vec<Perm>> {
        let (layer, h, generators) = (self.layer, &class.representative, &self.above.centralizer);
        let way_to = |number: u32| {
            let path = std::iter::successors(Some(number), |&at| Some(steps[at as usize]?.0))
                .take_while(|&at| at != orbit[0]);
            path.filter_map(|at| steps[at as usize])
                .fold(Perm::identity(), |way, (_, by)| &generators[by as usize] * &way)
        };
        // Takes an element of C back to the stabiliser of the vector, and then cancels its translation.
        let mend = |c: Perm| {
            let reached = self.number(&self.digits(Self::offset(
                &self.above.class.representative,
                layer,
                &h.conjugate(&c),
            )));
            let c = c * &way_to(reached as u32).inverse();
            let mut fault = Self::offset(h, layer, &h.conjugate(&c));
            fault.resize(2 * layer.dimension(), 0);
            self.commutators.reduce(&mut fault);
            c * &layer.element(&fault[layer.dimension()..])
        };
        if orbit.len() * generators.len() + self.fixed.len() <= GENERATORS {
            let schreier = orbit
                .iter()
                .cartesian_product(generators)
                .map(|(&number, c)| mend(way_to(number) * c));
            return Ok(schreier
                .chain(self.fixed.iter().cloned())
                .filter(|c| !c.is_identity())
                .unique()
                .collect());
        }
        let (all, wanted) = ([&generators[..], &self.fixed].concat(), order / &class.size);
        let (mut sampler, mut found) = (ProductReplacement::new(&all, self.control)?, Vec::new());
        loop {
            found.extend((0..found.len().max(6)).map(|_| mend(sampler.sample())).collect_vec());
            if layer.below.chain(self.control)?.reaches_with(&found, &wanted, self.control)? {
                return Ok(found);
            }
        }
    }
}
