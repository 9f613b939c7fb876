//! Fills the pruning table by breadth-first search, a row at a time.
//!
//! Each row collects what its 18 neighbouring rows reached in the last pass, so rows are written
//! by one thread each, and rows with symmetries of their own need no special care.

use std::mem::{replace, take};
use std::sync::{Mutex, PoisonError};

use super::columns::ColumnMaps;
use super::coordinate::{Coordinates, ROWS};
use crate::control::on_threads;
use crate::cube::symmetry::{AXIAL, bits};
use crate::cube::{CubieCube, Turn};
use crate::tables::{Table, ensure_available};
use crate::{Control, Progress, Result};

/// The entries of one row that a pass reached, as the gaps between them: about a byte each.
#[derive(Clone, Default)]
struct Frontier(Vec<u8>);

impl Frontier {
    /// Stands for a gap of this many entries that goes on in the next byte.
    const MORE: u8 = u8::MAX;

    /// `entries` must rise.
    fn new(entries: impl Iterator<Item = usize>) -> Self {
        let (mut gaps, mut last) = (Vec::new(), 0);
        entries.for_each(|entry| {
            let (gap, most) = (entry - replace(&mut last, entry), usize::from(Self::MORE));
            gaps.extend(std::iter::repeat_n(Self::MORE, gap / most));
            gaps.push((gap % most) as u8);
        });
        gaps.shrink_to_fit();
        Self(gaps)
    }

    #[inline(always)]
    fn for_each(&self, mut visit: impl FnMut(usize)) {
        let mut entry = 0;
        for &gap in &self.0 {
            entry += usize::from(gap);
            if gap != Self::MORE {
                visit(entry);
            }
        }
    }
}

struct Builder<'a> {
    coordinates: &'a Coordinates,
    maps: ColumnMaps,
    threads: usize,
    control: &'a Control,
}

pub fn build(coordinates: &Coordinates, threads: usize, control: &Control) -> Result<Table<u16>> {
    let resolution = coordinates.resolution;
    ensure_available(resolution.size_in_building().0)?;
    let mut table = Table::<u16>::zeroed(resolution.words())?;
    let whole = ROWS * resolution.columns();
    let maps = ColumnMaps::new(coordinates, control)?;
    let builder = Builder { coordinates, maps, threads, control };

    let row = coordinates.row(&CubieCube::SOLVED);
    let ((column, flips), row) =
        (coordinates.column_of(&CubieCube::SOLVED, row), row as usize / AXIAL);
    table[row * resolution.columns() + column] = 1 << flips;
    let mut frontiers = vec![Frontier::default(); ROWS];
    frontiers[row] = Frontier::new([16 * column + usize::from(flips)].into_iter());
    for distance in 1..=resolution.radius {
        frontiers = builder.pass(&mut table[..whole], &frontiers, distance)?;
        if let Some(subtable) =
            resolution.subtables()[1..].iter().find(|subtable| subtable.radius == distance)
        {
            let (words, folded) = table.split_at_mut(whole);
            for (place, word) in words.iter().enumerate().filter(|(_, word)| **word != 0) {
                folded[subtable.word(place) - whole] |= word;
            }
        }
    }
    Ok(table)
}

impl Builder<'_> {
    /// Sets each entry that is one turn from `frontiers`, and lists the new ones if a pass follows.
    fn pass(
        &self,
        words: &mut [u16],
        frontiers: &[Frontier],
        distance: usize,
    ) -> Result<Vec<Frontier>> {
        let columns = self.coordinates.resolution.columns();
        let mut next = vec![Frontier::default(); ROWS];
        let rows = Mutex::new(words.chunks_mut(columns).zip(&mut next).enumerate());
        let take_row = || rows.lock().unwrap_or_else(PoisonError::into_inner).next();
        let task = format!("building the optimal search's table, distance {distance}");
        on_threads(self.threads, || {
            let mut near = vec![0; columns];
            while let Some((row, (words, frontier))) = take_row() {
                let (done, total) = (row as u64, ROWS as u64);
                self.control.report(Progress::Step { task: &task, done, total });
                if self.control.check().is_err() {
                    return;
                }
                if distance == self.coordinates.resolution.radius {
                    self.collect(row, frontiers, words);
                } else if self.collect(row, frontiers, &mut near) {
                    *frontier = take_new(&mut near, words);
                }
            }
        });
        self.control.report(Progress::Finished);
        self.control.check().map(|()| next)
    }

    /// Sets in `near` the entries of `row` that are one turn from `frontiers`. Tells if there are any.
    fn collect(&self, row: usize, frontiers: &[Frontier], near: &mut [u16]) -> bool {
        let Self { coordinates, maps, .. } = self;
        let mut any = false;
        for turn in Turn::all() {
            let neighbour =
                coordinates.row(&coordinates.representatives[row].after(&[turn])) as usize;
            let from = &frontiers[neighbour / AXIAL];
            let steps = maps.back(turn.index(), neighbour % AXIAL);
            any |= !from.0.is_empty();
            from.for_each(|entry| maps.carry(steps, entry, near));
        }
        any
    }
}

/// Moves what is new in `near` into the row `words` and lists it. Leaves `near` empty.
fn take_new(near: &mut [u16], words: &mut [u16]) -> Frontier {
    for (near, word) in near.iter_mut().zip(words) {
        (*near, *word) = (*near & !*word, *near | *word);
    }
    let nonzero = near.iter_mut().enumerate().filter(|(_, word)| **word != 0);
    let entries = |(column, word): (usize, &mut u16)| {
        bits(take(word).into()).map(move |flips| 16 * column + flips)
    };
    Frontier::new(nonzero.flat_map(entries))
}
