//! How many elements lie at each distance from the identity: breadth-first search.
//!
//! The search never multiplies permutations. It takes a small subgroup `H` from the bottom of the
//! chain and writes each element as `h t`, with `t` standing for a coset. For a move `s`, the
//! product `t s` is some `h' t'`, so `(h t) s = (h h') t'`: one look-up in a table of cosets for a
//! whole coset, and one in the multiplication table of `H` for each element.

use ahash::AHashSet;
use itertools::Itertools;
use num_traits::ToPrimitive;

use super::elements::{Ranking, check_room};
use crate::bits::bits;
use crate::diagnostic::{grouped, roughly};
use crate::{Control, Error, Group, Perm, Progress, Result, limits};

/// The largest `H`.
const MOST_IN_COSET: usize = 1024;

/// The effect of each move on the numbers of the elements.
struct Tables {
    /// The order of `H`.
    size: usize,
    /// At `coset * moves + move`: the new coset, and the factor from `H`.
    steps: Vec<(u32, u16)>,
    /// At `right * size + left`: the product in `H`.
    products: Vec<u16>,
}

impl Tables {
    fn new(group: &Group, order: usize, moves: &[Perm], control: &Control) -> Result<Self> {
        let ranking = Ranking::new(group, control)?;
        let sizes = ranking.radices().rev().scan(1, |size, radix| {
            *size *= radix;
            Some(*size)
        });
        let size = sizes.take_while(|&size| size <= MOST_IN_COSET.min(order.isqrt())).last();
        let size = size.unwrap_or(1);
        let entries = (order / size).saturating_mul(moves.len());
        limits::within(entries, limits::GROWTH_STEPS, "moves times cosets in a full search")?;
        let mut scratch = Vec::new();
        let mut number =
            |a: &Perm, b: &Perm| ranking.number(&mut scratch, |point| b.image(a.image(point)));
        let mut steps = Vec::new();
        for coset in 0..order / size {
            control.check()?;
            let representative = ranking.element(coset * size);
            let products = moves.iter().map(|step| number(&representative, step));
            steps
                .extend(products.map(|product| ((product / size) as u32, (product % size) as u16)));
        }
        let subgroup = (0..size).map(|h| ranking.element(h)).collect_vec();
        let mut products = Vec::new();
        for right in &subgroup {
            control.check()?;
            products.extend(subgroup.iter().map(|left| number(left, right) as u16));
        }
        Ok(Self { size, steps, products })
    }
}

impl Group {
    /// The number of elements at distance 0, 1, 2, ... from the identity, where a step is a
    /// generator or its inverse.
    pub fn growth(&self, control: &Control) -> Result<Vec<u64>> {
        let order = self.order(control)?;
        let order = order.to_usize().filter(|&order| order <= limits::GROWTH_ELEMENTS).ok_or_else(
            || {
                let (order, most) = (roughly(&order), grouped(limits::GROWTH_ELEMENTS));
                Error::limit(format!(
                    "the group has {order} elements, and the limit for a full search is {most}"
                ))
            },
        )?;
        let moves = self.steps();
        let Tables { size, steps, products } = Tables::new(self, order, &moves, control)?;

        // Sets of elements, a bit for each, in rows of `width` words for each coset.
        let width = size.div_ceil(64);
        let empty = vec![0u64; order / size * width];
        let (mut seen, mut frontier, mut next) = (empty.clone(), empty.clone(), empty);
        let mut queued = vec![false; order / size];
        (seen[0], frontier[0]) = (1, 1);
        let (mut cosets, mut members, mut counts) = (vec![0], Vec::new(), Vec::new());
        let mut done = 0;
        // Invariant: `frontier` holds the elements at the next distance to be counted, all within
        // `cosets`, and `seen` holds those and all nearer ones.
        while !cosets.is_empty() {
            let (before, mut reached) = (done, Vec::new());
            for &coset in &cosets {
                control.check()?;
                drain_bits(&mut frontier[coset * width..][..width], &mut members);
                done += members.len() as u64;
                for &(target, factor) in &steps[coset * moves.len()..][..moves.len()] {
                    let target = target as usize;
                    let row = &mut next[target * width..][..width];
                    let times_factor = &products[usize::from(factor) * size..][..size];
                    for product in members.iter().map(|&h| usize::from(times_factor[h])) {
                        row[product / 64] |= 1 << (product % 64);
                    }
                    if !std::mem::replace(&mut queued[target], true) {
                        reached.push(target);
                    }
                }
            }
            reached.retain(|&coset| {
                queued[coset] = false;
                let row = coset * width..(coset + 1) * width;
                for word in row.clone() {
                    next[word] &= !seen[word];
                    seen[word] |= next[word];
                }
                next[row].iter().any(|&word| word != 0)
            });
            counts.push(done - before);
            control.report(Progress::Step { task: "counting", done, total: order as u64 });
            std::mem::swap(&mut frontier, &mut next);
            cosets = reached;
        }
        control.report(Progress::Finished);
        Ok(counts)
    }

    /// The first counts of [`growth`](Self::growth), up to distance `radius`, in a group of any
    /// size.
    pub fn growth_within(&self, radius: usize, control: &Control) -> Result<Vec<u64>> {
        let moves = self.steps();
        let (mut nearer, mut sphere) = (AHashSet::new(), AHashSet::from([Perm::identity()]));
        let mut counts = vec![1];
        while counts.len() <= radius {
            let mut further = AHashSet::new();
            for (element, step) in sphere.iter().cartesian_product(&moves) {
                control.check()?;
                let product = element * step;
                if !nearer.contains(&product) && !sphere.contains(&product) {
                    further.insert(product);
                    if further.len().is_multiple_of(64) {
                        let what = format!("or more elements at distance {}", counts.len());
                        check_room(&further.len().into(), self.degree(), &what)?;
                    }
                }
            }
            if further.is_empty() {
                break;
            }
            counts.push(further.len() as u64);
            nearer = std::mem::replace(&mut sphere, further);
        }
        Ok(counts)
    }

    /// The same group, with every power of a generator as a generator. Its growth is that of the
    /// half-turn metric.
    pub fn with_powers(&self, control: &Control) -> Result<Self> {
        let count = self.generators().iter().map(Perm::order).sum();
        check_room(&count, self.degree(), "powers of generators")?;
        let mut powers = Vec::new();
        for generator in self.generators() {
            let mut power = generator.clone();
            while !power.is_identity() {
                control.check()?;
                let next = &power * generator;
                powers.push(std::mem::replace(&mut power, next));
            }
        }
        Ok(Self::with_known_order(powers, self.order(control)?))
    }

    /// The generators and their inverses, each once.
    fn steps(&self) -> Vec<Perm> {
        let both = self.generators().iter().flat_map(|g| [g.clone(), g.inverse()]);
        both.filter(|step| !step.is_identity()).unique().collect()
    }
}

/// Clears the bits of `words`, and puts their places in `places`.
fn drain_bits(words: &mut [u64], places: &mut Vec<usize>) {
    places.clear();
    for (index, word) in words.iter_mut().enumerate() {
        bits(std::mem::take(word)).for_each(|bit| places.push(index * 64 + bit));
    }
}
