//! A quotient of two subgroups that is a vector space, with coordinates.

use std::cell::RefCell;

use itertools::Itertools;
use num_bigint::BigUint;

use crate::group::Homomorphism;
use crate::group::modular::{Prime, Vector};
use crate::group::numbers::{factorize, split_off};
use crate::group::structure::Ranking;
use crate::{Control, Group, Perm, Result};

/// There is no table where the transversals would have more images than this in all.
const TABLE_IMAGES: usize = 1 << 22;

pub struct Layer {
    pub prime: Prime,
    pub top: Group,
    pub below: Group,
    pub basis: Vec<Perm>,
    /// The map that turns a cycle of its own for each basis element.
    map: Homomorphism,
    table: Option<Table>,
}

/// An element is a product of transversal elements, and its coordinates are the sum of theirs.
/// Those are listed level by level, without their zeros.
struct Table {
    ranking: Ranking,
    coordinates: Vec<Vec<Vec<(usize, u64)>>>,
    scratch: RefCell<Vec<usize>>,
}

impl Layer {
    /// The quotient of `top` by `below` must be abelian, and have the exponent `prime`.
    pub fn new(top: &Group, below: &Group, prime: u64, control: &Control) -> Result<Self> {
        let (p, mut order) = (prime as usize, below.order(control)?);
        let dimension = split_off(&(top.order(control)? / &order), p).0;
        let (mut span, mut basis) = (below.clone(), Vec::new());
        for generator in top.generators() {
            if basis.len() < dimension && !span.contains(generator, control)? {
                basis.push(generator.clone());
                order *= prime;
                span = span.with(std::slice::from_ref(generator)).of_order(order.clone());
            }
        }
        let source = Group::with_known_order([&basis, below.generators()].concat(), order);
        let turn = |i: usize| Perm::from_cycle(&(i * p..(i + 1) * p).collect_vec());
        let images = (0..source.generators().len())
            .map(|i| if i < dimension { turn(i) } else { Perm::identity() });
        let map = Homomorphism::trusted(&source, dimension * p, images.collect());
        map.apply(&Perm::identity(), control)?;
        let (top, below) = (top.clone(), below.clone());
        let mut layer = Self { prime: Prime(prime), top, below, basis, map, table: None };
        let stored: usize = layer.top.chain(control)?.orbit_lengths().iter().sum();
        if stored.saturating_mul(layer.top.degree()) <= TABLE_IMAGES {
            let ranking = Ranking::new(&layer.top, control)?;
            let sparse = |element: &Perm| {
                let entries = layer.mapped(element).into_iter().enumerate();
                control.check().map(|()| entries.filter(|&(_, entry)| entry > 0).collect())
            };
            let levels = ranking.transversals().map(|level| level.iter().map(sparse).collect());
            let coordinates = levels.collect::<Result<_>>()?;
            layer.table = Some(Table { ranking, coordinates, scratch: RefCell::default() });
        }
        Ok(layer)
    }

    /// An element's coordinates, as the map gives them.
    fn mapped(&self, element: &Perm) -> Vector {
        let image = self.map.apply(element, &Control::new()).expect("`new` has built its chain");
        let starts = (0..self.dimension()).map(|i| i * self.prime.0 as usize);
        starts.map(|start| (image.image(start) - start) as u64).collect()
    }

    /// The layers of `group` by commutators and powers, from the top, and the perfect group below them.
    pub fn series(group: &Group, control: &Control) -> Result<(Vec<Self>, Group)> {
        let (mut layers, mut top) = (Vec::new(), group.clone());
        loop {
            let derived = top.derived(control)?;
            let primes = factorize(&top.index(&derived, control)?, control)?;
            if primes.is_empty() {
                return Ok((layers, top));
            }
            for (prime, _) in primes.into_iter().rev() {
                while top.index(&derived, control)? % prime == 0u8.into() {
                    let below = derived
                        .with(&top.generators().iter().map(|g| g.pow(prime as i64)).collect_vec());
                    layers.push(Self::new(&top, &below, prime, control)?);
                    top = below;
                }
            }
        }
    }

    pub fn dimension(&self) -> usize {
        self.basis.len()
    }

    /// The coordinates of the element of the top group that acts as `image`.
    fn coordinates_of(&self, image: impl Fn(usize) -> usize) -> Vector {
        let Some(table) = &self.table else {
            return self.mapped(&Perm::from_fn(self.top.degree(), image));
        };
        let mut vector = vec![0; self.dimension()];
        let add = |level: usize, digit: usize| {
            table.coordinates[level][digit].iter().for_each(|&(i, entry)| vector[i] += entry)
        };
        table.ranking.digits(&mut table.scratch.borrow_mut(), image, add);
        vector.iter_mut().for_each(|entry| *entry = self.prime.reduce(*entry));
        vector
    }

    /// The coordinates of an element of the top group.
    pub fn vector(&self, element: &Perm) -> Vector {
        self.coordinates_of(|point| element.image(point))
    }

    /// An element with these coordinates.
    pub fn element(&self, vector: &[u64]) -> Perm {
        let powers = self.basis.iter().zip(vector).filter(|&(_, &entry)| entry > 0);
        powers.fold(Perm::identity(), |product, (basis, &entry)| product * &basis.pow(entry as i64))
    }

    /// The rows, with these numbers, of the matrix by which `g` conjugates the layer.
    pub fn rows(&self, g: &Perm, numbers: impl IntoIterator<Item = usize>) -> Vec<Vector> {
        let inverse = g.inverse();
        let row = |i: usize| {
            self.coordinates_of(|point| g.image(self.basis[i].image(inverse.image(point))))
        };
        numbers.into_iter().map(row).collect()
    }

    pub fn matrix(&self, g: &Perm) -> Vec<Vector> {
        self.rows(g, 0..self.dimension())
    }

    /// The group between the two whose part of the layer has this `basis`.
    pub fn subspace(&self, basis: &[Vector], control: &Control) -> Result<Group> {
        let order =
            self.below.order(control)? * BigUint::from(self.prime.0).pow(basis.len() as u32);
        Ok(self
            .below
            .with(&basis.iter().map(|vector| self.element(vector)).collect_vec())
            .of_order(order))
    }
}
