//! The states that a search walks through, each a row of cells with a hash.

use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64;

use super::canonical::{Automaton, Bundle};
use super::hashed::{Hashed, Lanes};
use super::invariant::{Images, Invariant};
use super::leaps::Leaps;
use super::steps::Steps;
use super::symmetry::{self, Symmetry};
use crate::group::structure::CanonicalCosets;
use crate::perm::simd::{Simd, Task, dispatch};
use crate::puzzle::Forbidden;
use crate::{Control, Group, Pattern, Perm, Result};

/// On more points, the tables of leaps would not stay in the processor's caches.
const LEAPING_POINTS: usize = 200;

/// Fewer symmetries than this do not pay for their slower hash, and twice as many are needed where leaps move
/// most pieces.
const REDUCING: usize = 4;

/// Rows are whole numbers of these, so that they are copied as vectors.
pub type Cells = [u16; 8];

/// Where the solutions of a search end.
#[derive(Clone, Debug)]
pub struct Ends {
    /// At least one, all made of the same pieces.
    pub patterns: Vec<Pattern>,
    /// If this is given, the colours are points, and two patterns count as one if an element of
    /// this group renames the colours of the one to those of the other.
    pub renaming: Option<Group>,
    /// Positions that no solution may pass through.
    pub forbidden: Vec<Forbidden>,
}

impl PartialEq for Ends {
    fn eq(&self, other: &Self) -> bool {
        let generators = |ends: &Self| ends.renaming.as_ref().map(|h| h.generators().to_vec());
        (&self.patterns, &self.forbidden, generators(self))
            == (&other.patterns, &other.forbidden, generators(other))
    }
}

enum States {
    Patterns(Hashed),
    /// The right cosets of any subgroup, each as the images under its canonical representative.
    /// That is a hundred times slower.
    Cosets {
        canonical: CanonicalCosets,
        steps: Vec<Perm>,
        degree: usize,
    },
}

/// A state whose children are to be hashed.
pub struct Parent<'a> {
    row: &'a [Cells],
    hash: u64,
    images: Images,
}

pub struct Space {
    states: States,
    /// A group, or none.
    pub symmetries: Vec<Symmetry>,
    /// If there is one, states that the symmetries take to each other count as one.
    invariant: Option<Invariant>,
    pub automaton: Automaton,
    pub leaps: Leaps,
    /// The number of single steps.
    singles: usize,
    /// The length of a row.
    pub width: usize,
}

impl Space {
    /// With `is_tuned`, it looks for symmetries and makes leaps, which only pays for long searches.
    pub fn new(steps: &Steps, ends: &Ends, is_tuned: bool, control: &Control) -> Result<Self> {
        let (mut automaton, degree) = (Automaton::new(steps), steps.degree);
        let (mut leaps, mut symmetries, mut invariant) = (Leaps::default(), Vec::new(), None);
        let (cells, states) = if let Some(subgroup) = &ends.renaming {
            let canonical = CanonicalCosets::new(subgroup, control)?;
            let steps = steps.all.iter().map(|step| step.perm.clone()).collect();
            (2 * degree, States::Cosets { canonical, steps, degree })
        } else {
            let is_tuned = is_tuned && ends.forbidden.is_empty();
            if is_tuned && degree <= LEAPING_POINTS {
                leaps = Leaps::new(&mut automaton, steps.all.len());
            }
            let (bundles, sample) = (&automaton.bundles, &ends.patterns[0]);
            let hashed =
                Hashed::new(steps, &leaps.words, bundles, sample, &ends.forbidden, control)?;
            if is_tuned {
                symmetries = symmetry::symmetries(steps, &hashed, &ends.patterns, control)?;
                invariant = (symmetries.len()
                    >= if leaps.length > 0 { 2 * REDUCING } else { REDUCING })
                .then(|| Invariant::new(&hashed, bundles, &symmetries));
            }
            (hashed.width(), States::Patterns(hashed))
        };
        let width = cells.div_ceil(Cells::default().len()).max(1);
        Ok(Self {
            states,
            symmetries,
            invariant,
            automaton,
            leaps,
            singles: steps.all.len(),
            width,
        })
    }

    /// The single steps of a step or a leap.
    pub fn singles(&self, step: usize) -> Vec<usize> {
        step.checked_sub(self.singles)
            .map_or_else(|| vec![step], |leap| self.leaps.words[leap].clone())
    }

    /// Whether mirror images count as one state.
    pub fn is_reduced(&self) -> bool {
        self.invariant.is_some()
    }

    /// Whether two rows count as one state.
    #[inline]
    pub fn are_same(&self, a: &[Cells], b: &[Cells]) -> bool {
        a == b
            || self.is_reduced()
                && self.symmetries.iter().any(|one| one.takes(a.as_flattened(), b.as_flattened()))
    }

    /// About the time that a state takes, where that of a cube takes 1.
    pub fn slowness(&self) -> f64 {
        match self.states {
            States::Patterns(_) => {
                (self.width as f64 / 8.0).max(1.0) + f64::from(self.is_reduced())
            }
            States::Cosets { .. } => 16.0 * self.width as f64,
        }
    }

    /// The row of `pattern` and its hash, unless it is made of other pieces than the ends.
    pub fn row(&self, pattern: &Pattern) -> Option<(Vec<Cells>, u64)> {
        let mut row = vec![Cells::default(); self.width];
        let cells = row.as_flattened_mut();
        let hash = match &self.states {
            States::Patterns(hashed) => {
                cells[..hashed.width()].copy_from_slice(&hashed.cells(pattern)?);
                self.invariant.as_ref().map_or_else(|| hashed.hash(cells), |own| own.hash(cells))
            }
            States::Cosets { canonical, degree, .. } => {
                let sources = Perm::from_fn(*degree, |point| pattern.colours()[point] as usize);
                store(&canonical.representative(sources.inverse()), &mut cells[..2 * degree])
            }
        };
        Some((row, hash))
    }

    #[inline(always)]
    pub fn parent<'a>(&self, row: &'a [Cells], hash: u64) -> Parent<'a> {
        let images = match &self.invariant {
            Some(invariant) => invariant.images(row.as_flattened()),
            None => Images::default(),
        };
        Parent { row, hash, images }
    }

    /// The hashes after each step of a bundle.
    #[inline(always)]
    pub fn children(&self, simd: impl Simd, parent: &Parent<'_>, bundle: usize) -> Lanes {
        let (cells, own) = (parent.row.as_flattened(), &self.automaton.bundles[bundle]);
        match (&self.invariant, &self.states) {
            (Some(invariant), _) => {
                invariant.children(simd, cells, &parent.images, bundle, own.steps.len())
            }
            (None, States::Patterns(hashed)) => hashed.children(cells, parent.hash, bundle),
            (None, States::Cosets { .. }) => self.next_cosets(parent.row, own),
        }
    }

    /// As [`children`](Self::children), with a dispatch of its own.
    pub fn hashes(&self, parent: &Parent<'_>, bundle: usize) -> Lanes {
        struct Children<'a>(&'a Space, &'a Parent<'a>, usize);
        impl Task for Children<'_> {
            type Output = Lanes;

            #[inline(always)]
            fn run<S: Simd>(self, simd: S) -> Lanes {
                self.0.children(simd, self.1, self.2)
            }
        }
        dispatch(Children(self, parent, bundle))
    }

    #[inline(never)]
    fn next_cosets(&self, row: &[Cells], bundle: &Bundle) -> Lanes {
        let (mut hashes, mut child) = (Lanes::default(), row.to_vec());
        for (hash, step) in hashes.0.iter_mut().zip(bundle.steps.clone()) {
            *hash = self.next_coset(row, step, &mut child);
        }
        hashes
    }

    #[inline(never)]
    fn next_coset(&self, row: &[Cells], step: usize, child: &mut [Cells]) -> u64 {
        let States::Cosets { canonical, steps, degree } = &self.states else { return 0 };
        let images = row.as_flattened().as_chunks::<2>().0;
        let image =
            |point: usize| steps[step].image(bytemuck::cast::<_, u32>(images[point]) as usize);
        let coset = canonical.representative(Perm::from_fn(*degree, image));
        store(&coset, &mut child.as_flattened_mut()[..2 * degree])
    }

    /// Writes the state after a step to `child`, and tells whether that position is allowed.
    #[inline(always)]
    pub fn apply(&self, row: &[Cells], step: usize, child: &mut [Cells]) -> bool {
        child.copy_from_slice(row);
        match &self.states {
            States::Patterns(hashed) => {
                hashed.apply(row.as_flattened(), step, child.as_flattened_mut());
                hashed.is_allowed(child.as_flattened())
            }
            States::Cosets { .. } => {
                self.next_coset(row, step, child);
                true
            }
        }
    }
}

/// Writes the images under `perm` in two cells each, and gives their hash.
fn store(perm: &Perm, cells: &mut [u16]) -> u64 {
    let images = (0..cells.len() / 2).map(|point| perm.image(point) as u32).collect_vec();
    cells.copy_from_slice(bytemuck::cast_slice(&images));
    xxh3_64(bytemuck::cast_slice(cells))
}
