//! The steps of a search: permutations with costs, in families.

use ahash::{AHashMap, AHashSet};
use itertools::Itertools;

use crate::group::Letter;
use crate::{Control, Perm, Result, limits};

/// The most families that are tested for commuting.
pub const COMPARED: usize = 256;
/// The most moves that [`Steps::respell`] tries to replace at once.
const WINDOW: usize = 4;

/// One edge of the graph that is searched.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub perm: Perm,
    /// At least 1.
    pub cost: usize,
    /// The moves that it stands for: one, or several that are made at once.
    pub letters: Vec<Letter>,
}

/// Steps that merge with each other, such as the powers of one move.
#[derive(Clone, Debug, PartialEq)]
pub struct Family {
    /// With each step its inverse, at the same cost.
    pub steps: Vec<Step>,
    /// If there are only a move and its inverse, and either may follow itself: the move's order.
    pub repeats: Option<usize>,
}

impl Family {
    /// All powers of a move of this `order`, the nearest to the identity first.
    pub fn powers(generator: usize, perm: &Perm, order: i64, cost: impl Fn(Letter) -> u64) -> Self {
        let exponents = (1..=order / 2).flat_map(|n| [n, -n]).take(order as usize - 1);
        Self { steps: Self::steps(generator, perm, exponents, cost), repeats: None }
    }

    /// A move and its inverse, of which higher powers are made by repeating them.
    pub fn repeated(generator: usize, perm: &Perm, cost: impl Fn(Letter) -> u64) -> Self {
        match usize::try_from(perm.order()).unwrap_or(usize::MAX) {
            order @ ..=3 => Self::powers(generator, perm, order as i64, cost),
            order => {
                Self { steps: Self::steps(generator, perm, [1, -1], cost), repeats: Some(order) }
            }
        }
    }

    fn steps(
        generator: usize,
        perm: &Perm,
        exponents: impl IntoIterator<Item = i64>,
        cost: impl Fn(Letter) -> u64,
    ) -> Vec<Step> {
        let step = |exponent| {
            let letter = Letter { generator, exponent };
            Step { perm: perm.pow(exponent), cost: cost(letter) as usize, letters: vec![letter] }
        };
        exponents.into_iter().map(step).collect()
    }
}

/// All steps of a search, numbered family by family.
#[derive(Debug, PartialEq)]
pub struct Steps {
    pub degree: usize,
    pub all: Vec<Step>,
    /// The family of each step.
    pub family: Vec<usize>,
    /// [`Family::repeats`] of each family.
    pub repeats: Vec<Option<usize>>,
    /// For each family, those that may be exchanged with it.
    commuting: Vec<Vec<usize>>,
}

impl Steps {
    /// The steps of these families, but for a family that only repeats an earlier one. If some
    /// positions are `forbidden`, only moves of different points are taken to commute, since
    /// otherwise one order may be playable and the other not.
    pub fn new(
        degree: usize,
        families: Vec<Family>,
        forbidden: bool,
        control: &Control,
    ) -> Result<Self> {
        let mut seen = AHashSet::new();
        let mut is_new = |family: &Family| {
            family.steps.iter().filter(|s| seen.insert(s.perm.clone())).count() > 0
        };
        let families = families.into_iter().filter(|family| is_new(family)).collect_vec();
        let count = families.iter().map(|family| family.steps.len()).sum();
        limits::within(count, limits::SEARCH_STEPS, "moves and their powers in a search")?;
        let exchange = |(a, b): (&Step, &Step)| match forbidden {
            true => a.perm.support().all(|point| b.perm.image(point) == point),
            false => &a.perm * &b.perm == &b.perm * &a.perm,
        };
        let mut commuting = vec![Vec::new(); families.len()];
        let compared = if families.len() <= COMPARED { families.len() } else { 0 };
        for [a, b] in (0..compared).array_combinations() {
            control.check()?;
            if families[a].steps.iter().cartesian_product(&families[b].steps).all(exchange) {
                commuting[a].push(b);
                commuting[b].push(a);
            }
        }
        let numbers = families.iter().enumerate();
        Ok(Self {
            degree,
            family: numbers.flat_map(|(n, family)| family.steps.iter().map(move |_| n)).collect(),
            repeats: families.iter().map(|family| family.repeats).collect(),
            all: families.into_iter().flat_map(|family| family.steps).collect(),
            commuting,
        })
    }

    /// The families that commute with `family`, ascending.
    pub fn commuting(&self, family: usize) -> &[usize] {
        &self.commuting[family]
    }

    /// Whether two steps of different families may be exchanged.
    pub fn commute(&self, a: usize, b: usize) -> bool {
        self.commuting[self.family[a]].binary_search(&self.family[b]).is_ok()
    }

    /// One step of each family, or as many as generate it.
    pub fn generators(&self) -> Vec<Perm> {
        let is_first = |&(place, step): &(usize, &Step)| {
            let earlier = (0..place).rev().take_while(|&s| self.family[s] == self.family[place]);
            let mut earlier = earlier.map(|s| &self.all[s].letters);
            let divides = |other: &Vec<Letter>| {
                other.len() == 1
                    && other[0].generator == step.letters[0].generator
                    && step.letters[0].exponent % other[0].exponent == 0
            };
            step.letters.len() == 1 && !earlier.any(divides)
        };
        self.all.iter().enumerate().filter(is_first).map(|(_, step)| step.perm.clone()).collect()
    }

    pub fn cost(&self, path: &[usize]) -> usize {
        path.iter().map(|&step| self.all[step].cost).sum()
    }

    pub fn product(&self, path: &[usize]) -> Perm {
        path.iter().map(|&step| &self.all[step].perm).product()
    }

    /// The step of a family that makes `perm`.
    fn making(&self, family: usize, perm: &Perm) -> Option<usize> {
        let first = self.family.partition_point(|&other| other < family);
        let mut steps = (first..self.all.len()).take_while(|&step| self.family[step] == family);
        steps.find(|&step| self.all[step].perm == *perm)
    }

    /// The path that undoes `path`.
    pub fn inverse(&self, path: &[usize]) -> Vec<usize> {
        let undo = |&step: &usize| self.making(self.family[step], &self.all[step].perm.inverse());
        path.iter().rev().filter_map(undo).collect()
    }

    /// `path` in canonical order, with steps merged and cancelled.
    pub fn reduced(&self, path: &[usize]) -> Vec<usize> {
        let mut kept: Vec<usize> = Vec::with_capacity(path.len());
        for &step in path {
            let met = kept.iter().rposition(|&other| !self.commute(other, step));
            let kin = met.filter(|&at| self.family[kept[at]] == self.family[step]);
            match kin.map(|at| (at, &self.all[kept[at]].perm * &self.all[step].perm)) {
                Some((at, product)) if product.is_identity() => drop(kept.remove(at)),
                Some((at, product)) => match self.making(self.family[step], &product) {
                    Some(merged) => kept[at] = merged,
                    None => kept.insert(at, step),
                },
                None => kept.push(step),
            }
        }
        self.in_canonical_order(&kept)
    }

    /// The least of the orders of `path` that differ only by exchanging commuting neighbours.
    pub fn in_canonical_order(&self, path: &[usize]) -> Vec<usize> {
        // Invariant: `sorted` is least. A new step goes as far forward as makes the path less.
        let mut sorted: Vec<usize> = Vec::with_capacity(path.len());
        for &step in path {
            let passed = (0..sorted.len()).rev().take_while(|&at| self.commute(sorted[at], step));
            let place = passed.filter(|&at| sorted[at] > step).last().unwrap_or(sorted.len());
            sorted.insert(place, step);
        }
        sorted
    }

    /// Whether `path` is in canonical order, and no steps in it cancel or merge, nor would with a
    /// step of the `free` family before it.
    pub fn is_canonical(&self, path: &[usize], free: Option<usize>) -> bool {
        let is_alone = |place: usize| {
            let (step, family) = (path[place], self.family[path[place]]);
            match (0..place).rev().find(|&at| !self.commute(path[at], step)) {
                Some(at) if path[at] == step => self.repeats[family].is_some(),
                Some(at) => self.family[path[at]] != family,
                None => free != Some(family),
            }
        };
        let is_short = |run: &[usize]| {
            let is_backwards = self.all[run[0]].letters[0].exponent < 0;
            let order = self.repeats[self.family[run[0]]];
            order.is_none_or(|order| 2 * run.len() + usize::from(is_backwards) <= order)
        };
        (0..path.len()).all(is_alone)
            && path.chunk_by(|a, b| a == b).all(is_short)
            && self.in_canonical_order(path) == path
    }

    /// The cheapest path that visits some of the `positions` in order, the first and the last
    /// among them, and goes from each to the next in at most two steps. `None` if there is none.
    pub fn respell(&self, positions: &[Perm], control: &Control) -> Result<Option<Vec<usize>>> {
        let numbers: AHashMap<&Perm, usize> = self.all.iter().map(|s| &s.perm).zip(0..).collect();
        let inverses = self.all.iter().map(|step| step.perm.inverse()).collect_vec();
        let link = |change: Perm, may_split: bool| match numbers.get(&change) {
            _ if change.is_identity() => Some(Vec::new()),
            Some(&step) => Some(vec![step]),
            None if may_split => (inverses.iter().enumerate())
                .filter_map(|(first, undo)| Some(vec![first, *numbers.get(&(undo * &change))?]))
                .min_by_key(|pair| self.cost(pair)),
            None => None,
        };
        // For each position, the cost of the best path to it, where that came from, and how.
        let mut best = vec![Some((0, 0, Vec::new()))];
        for (end, position) in positions.iter().enumerate().skip(1) {
            control.check()?;
            let through = |start: usize| {
                let (cost, ..) = best[start].as_ref()?;
                let steps = link(&positions[start].inverse() * position, end - start <= 2)?;
                Some((cost + self.cost(&steps), start, steps))
            };
            best.push((end.saturating_sub(WINDOW)..end).filter_map(through).min());
        }
        let (mut path, mut end) = (Vec::new(), positions.len() - 1);
        while end > 0 {
            let Some((_, start, steps)) = &best[end] else { return Ok(None) };
            path.extend(steps.iter().rev());
            end = *start;
        }
        path.reverse();
        Ok(Some(path))
    }
}
