//! The symmetries of the steps that keep the ends, if pieces are renamed: 48 for the solved cube,
//! and 16 for ⟨U, D, R2, L2, F2, B2⟩. They keep each state's distance from the ends.

use ahash::{AHashMap, AHashSet};
use itertools::Itertools;

use super::hashed::Hashed;
use super::steps::Steps;
use crate::group::pieces::look;
use crate::group::symmetry::SymmetrySearch;
use crate::{Control, Pattern, Perm, Result};

/// The most symmetries that are used. Twice as many are looked for.
pub const MOST: usize = 64;
/// With more ends than this, or more cells that slots can have in all, none is looked for.
const ENDS: usize = 200;
const CELLS: usize = 1 << 15;

#[derive(Clone, Debug)]
pub struct Symmetry {
    /// The image of each step, and of each end.
    pub steps: Vec<usize>,
    ends: Vec<usize>,
    /// For each slot, where it goes, and what each cell there becomes.
    pub slots: Vec<(usize, Vec<u16>)>,
}

impl Symmetry {
    fn apply(&self, cells: &[u16], image: &mut [u16]) {
        for ((slot, renamed), &cell) in self.slots.iter().zip(cells) {
            image[*slot] = renamed[usize::from(cell)];
        }
    }

    /// Whether it takes `cells` to `image`.
    pub fn takes(&self, cells: &[u16], image: &[u16]) -> bool {
        self.slots
            .iter()
            .zip(cells)
            .all(|((slot, renamed), &cell)| image[*slot] == renamed[usize::from(cell)])
    }

    fn then(&self, next: &Self) -> Self {
        let after = |own: &[usize], next: &[usize]| own.iter().map(|&n| next[n]).collect();
        let slot = |(slot, cells): &(usize, Vec<u16>)| {
            let (slot, renamed) = &next.slots[*slot];
            (*slot, cells.iter().map(|&cell| renamed[usize::from(cell)]).collect())
        };
        let slots = self.slots.iter().map(slot).collect();
        Self { steps: after(&self.steps, &next.steps), ends: after(&self.ends, &next.ends), slots }
    }

    /// What tells how it acts on every state from which an end can be reached.
    fn key_then(&self, next: &Self) -> Vec<usize> {
        let steps = self.steps.iter().map(|&step| next.steps[step]);
        steps.chain(self.ends.iter().map(|&end| next.ends[end])).collect()
    }
}

/// A group of symmetries, made from as many generators as fit.
struct Closure {
    generators: Vec<Symmetry>,
    /// The identity first.
    elements: Vec<Symmetry>,
}

impl Closure {
    /// Adds `generator`, unless the group would then have more than `most` elements.
    fn add(&mut self, generator: Symmetry, most: usize) {
        let (count, identity) = (self.elements.len(), self.elements[0].clone());
        let mut keys: AHashSet<_> =
            self.elements.iter().map(|known| known.key_then(&identity)).collect();
        if keys.contains(&generator.key_then(&identity)) {
            return;
        }
        self.generators.push(generator);
        let mut next = 0;
        while next < self.elements.len() && self.elements.len() <= most {
            for generator in &self.generators {
                if keys.insert(self.elements[next].key_then(generator)) {
                    self.elements.push(self.elements[next].then(generator));
                }
            }
            next += 1;
        }
        if self.elements.len() > most {
            self.elements.truncate(count);
            self.generators.pop();
        }
    }
}

/// A group of at most [`MOST`] symmetries, or nothing if there is only the identity.
pub fn symmetries(
    steps: &Steps,
    space: &Hashed,
    ends: &[Pattern],
    control: &Control,
) -> Result<Vec<Symmetry>> {
    let is_small = ends.len() <= ENDS
        && (0..space.width()).map(|slot| space.looks(slot).len()).sum::<usize>() <= CELLS;
    let rows: Option<AHashMap<_, _>> = is_small
        .then(|| {
            ends.iter()
                .map(|end| space.cells(end))
                .zip(0..)
                .map(|(row, n)| Some((row?, n)))
                .collect()
        })
        .flatten();
    let Some(rows) = rows.filter(|rows| rows.len() == ends.len()) else { return Ok(Vec::new()) };
    let numbers: AHashMap<&Perm, usize> =
        steps.all.iter().map(|step| &step.perm).zip(0..).collect();
    let symmetry = |points: &Perm| {
        let images: Vec<_> = steps
            .all
            .iter()
            .map(|s| numbers.get(&s.perm.conjugate(points)).copied())
            .collect::<Option<_>>()?;
        keeps_families(steps, &images).then_some(())?;
        ends.iter().find_map(|end| {
            let mut symmetry = Symmetry {
                steps: images.clone(),
                ends: vec![0; ends.len()],
                slots: renaming(space, points, &ends[0], end)?,
            };
            let mut image = vec![0; space.width()];
            for (row, &number) in &rows {
                symmetry.apply(row, &mut image);
                symmetry.ends[number] = *rows.get(&image)?;
            }
            Some(symmetry)
        })
    };
    let Some(identity) = symmetry(&Perm::identity()) else { return Ok(Vec::new()) };
    let trivial = || Closure { generators: Vec::new(), elements: vec![identity.clone()] };

    let generators =
        steps.generators().into_iter().flat_map(|g| [g.inverse(), g]).unique().collect_vec();
    let (generators, mut group) = (generators.iter().collect_vec(), trivial());
    let Some(mut search) = SymmetrySearch::new(&generators, steps.degree, true) else {
        return Ok(Vec::new());
    };
    let places = generators.iter().map(|&generator| numbers[generator]).collect_vec();
    // As in a stabiliser chain: one symmetry for each image of a generator, with those before fixed.
    for level in (0..places.len()).rev() {
        for image in level + 1..places.len() {
            control.check()?;
            let mut map = (0..level).chain([image]).collect_vec();
            let is_known = |known: &Symmetry| {
                places.iter().zip(&map).all(|(&step, &to)| known.steps[step] == places[to])
            };
            if group.elements.len() <= MOST && !group.elements.iter().any(is_known) {
                let mut add = |_: &[usize], points| {
                    symmetry(&points).map(|one| group.add(one, 2 * MOST)).is_some()
                };
                search.extend(&mut map, &mut add);
            }
        }
    }
    if group.elements.len() > MOST {
        // The squares lie in every subgroup of half the size.
        let all = std::mem::replace(&mut group, trivial()).elements;
        all.iter()
            .map(|one| one.then(one))
            .chain(all.iter().cloned())
            .for_each(|one| group.add(one, MOST));
    }
    Ok(Some(group.elements).filter(|all| all.len() > 1).unwrap_or_default())
}

/// Whether these images of the steps have the same costs, and merge just as the steps do.
fn keeps_families(steps: &Steps, images: &[usize]) -> bool {
    let kind = |step: usize| (steps.all[step].cost, steps.repeats[steps.family[step]]);
    let pairs =
        steps.family.iter().zip(images).map(|(family, &image)| (family, steps.family[image]));
    (0..images.len()).all(|step| kind(step) == kind(images[step]))
        && images.iter().all_unique()
        && pairs.unique().count() == steps.repeats.len()
}

/// What moving the `points` does to each slot, if the pieces are renamed so that the pattern `from`
/// becomes `to`. `None` if like pieces would not stay alike, or unlike ones unlike.
fn renaming(
    space: &Hashed,
    points: &Perm,
    from: &Pattern,
    to: &Pattern,
) -> Option<Vec<(usize, Vec<u16>)>> {
    let moved = |slot: &[usize]| slot.iter().map(|&point| points.image(point)).collect_vec();
    let mut slots = Vec::new();
    for orbit in &space.pieces.orbits {
        let mut names = AHashMap::new();
        for (slot, twist) in orbit.slots.iter().cartesian_product(&orbit.twists) {
            let lying = twist.iter().map(|&position| slot[position]).collect_vec();
            let new = look(&moved(&lying), to.colours());
            (*names.entry(look(&lying, from.colours())).or_insert_with(|| new.clone()) == new)
                .then_some(())?;
        }
        names.values().all_unique().then_some(())?;
        for slot in &orbit.slots {
            let (target, positions) = space.slot_of(&moved(slot))?;
            let sources =
                (0..slot.len()).sorted_by_key(|&position| positions[position]).collect_vec();
            let cell = |old: &Vec<u32>| {
                space
                    .looks(target)
                    .binary_search(&look(&sources, names.get(old)?))
                    .ok()
                    .map(|cell| cell as u16)
            };
            slots.push((target, space.looks(slots.len()).iter().map(cell).collect::<Option<_>>()?));
        }
    }
    slots.iter().map(|(target, _)| target).all_unique().then_some(slots)
}
