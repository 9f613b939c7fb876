//! Fills the pruning table by breadth-first search, a row at a time.
//!
//! Each row collects what its 18 neighbouring rows reached in the last pass, so rows are written
//! by one thread each, and rows with symmetries of their own need no special care. While little is
//! reached, it is kept in lists; the last two passes read it from the table.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use super::columns::ColumnMaps;
use super::coordinate::{Coordinates, ROWS, Spots};
use super::table::PLANE;
use crate::control::on_threads;
use crate::cube::symmetry::AXIAL;
use crate::cube::{CubieCube, Turn};
use crate::tables::{Table, ensure_available};
use crate::{Control, Progress, Result};

/// Once one entry in so many is reached, the next distance is the base. About 1 in 200 or more
/// then lie within it, and most others within three more.
const SPARSE: usize = 2500;

/// The entries of one row that the last pass reached: columns, each with a mask of flips.
type Reached = Vec<(u32, u16)>;

enum Sources<'a> {
    Lists(&'a [Reached]),
    /// The entries with all of these two planes set.
    Table {
        low_too: bool,
    },
}

struct Builder<'a> {
    coordinates: &'a Coordinates,
    maps: ColumnMaps,
    words: &'a [AtomicU32],
    columns: usize,
    threads: usize,
    control: &'a Control,
    /// Rows done in the passes that take most of the time.
    progress: AtomicUsize,
}

pub fn build(coordinates: &Coordinates, threads: usize, control: &Control) -> Result<Table<u32>> {
    let detail = coordinates.detail;
    ensure_available(detail.size().0 / 8 * 9)?;
    let mut table = Table::<u32>::zeroed(detail.words())?;
    // SAFETY: an `AtomicU32` has the size of a `u32`, the table is aligned to a page, and the
    // exclusive borrow keeps every other access away while the atomic view lives.
    let words = unsafe { &*(std::ptr::from_mut::<[u32]>(&mut table) as *const [AtomicU32]) };
    let maps = ColumnMaps::new(coordinates, control)?;
    let columns = detail.columns();
    let builder = Builder {
        coordinates,
        maps,
        words,
        columns,
        threads,
        control,
        progress: AtomicUsize::new(0),
    };

    let solved = Spots::of(&CubieCube::SOLVED);
    let row = coordinates.rows[coordinates.corners(&solved, 0)];
    let (column, flips) = coordinates.edges(&solved, 0, row);
    let both = 1 << PLANE | 1;
    words[row as usize / AXIAL * columns + column].store(both << flips, Relaxed);
    let mut lists = vec![Reached::new(); ROWS];
    lists[row as usize / AXIAL].push((column as u32, 1 << flips));
    let (mut base, mut reached) = (1, 1);
    while reached * SPARSE < 16 * words.len() {
        lists = builder.pass(&Sources::Lists(&lists), both, true)?;
        reached +=
            lists.iter().flatten().map(|(_, entries)| entries.count_ones() as usize).sum::<usize>();
        base += 1;
    }
    builder.pass(&Sources::Lists(&lists), both, false)?;
    drop(lists);
    builder.pass(&Sources::Table { low_too: true }, 1 << PLANE, false)?;
    builder.pass(&Sources::Table { low_too: false }, 1, false)?;
    words[detail.words() - 1].store(base, Relaxed);
    Ok(table)
}

impl Builder<'_> {
    /// Sets `planes` in each new entry that is one turn from `sources`, and lists them if asked.
    fn pass(&self, sources: &Sources, planes: u32, list: bool) -> Result<Vec<Reached>> {
        let (next, lists) = (AtomicUsize::new(0), Mutex::new(vec![Reached::new(); ROWS]));
        on_threads(self.threads, || {
            let mut near = vec![0; self.columns];
            while let Some(row) = Some(next.fetch_add(1, Relaxed)).filter(|&row| row < ROWS) {
                let done = self
                    .progress
                    .fetch_add(usize::from(matches!(sources, Sources::Table { .. })), Relaxed);
                let (task, total) = (
                    "building the optimal search's table",
                    if done == 0 { 0 } else { 2 * ROWS as u64 },
                );
                self.control.report(Progress::Step { task, done: done as u64, total });
                if self.control.check().is_err() {
                    return;
                }
                if self.collect(row, sources, &mut near) {
                    let reached = self.mark(row, &mut near, planes, list);
                    lists.lock().unwrap_or_else(|poisoned| poisoned.into_inner())[row] = reached;
                }
            }
        });
        self.control.check()?;
        Ok(lists.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner()))
    }

    fn row(&self, row: usize) -> &[AtomicU32] {
        &self.words[row * self.columns..][..self.columns]
    }

    /// Sets in `near` the entries of `row` that are one turn from `sources`. Tells if there are any.
    fn collect(&self, row: usize, sources: &Sources, near: &mut [u16]) -> bool {
        let Self { coordinates, maps, .. } = self;
        let spots = Spots::of(&coordinates.representatives[row]);
        let mut any = false;
        for turn in 0..Turn::COUNT {
            let neighbour =
                coordinates.rows[coordinates.corners(&coordinates.turn(&spots, turn), 0)] as usize;
            let (from, steps) = (neighbour / AXIAL, maps.back(turn, neighbour % AXIAL));
            match *sources {
                Sources::Lists(lists) => {
                    any |= !lists[from].is_empty();
                    for &(column, entries) in &lists[from] {
                        maps.carry(steps[column as usize], entries, near);
                    }
                }
                Sources::Table { low_too } => {
                    any = true;
                    let low = if low_too { 0 } else { u32::MAX };
                    for (word, &step) in self.row(from).iter().zip(steps) {
                        let word = word.load(Relaxed);
                        maps.carry(step, (word >> PLANE & (word | low)) as u16, near);
                    }
                }
            }
        }
        any
    }

    /// Moves what is new in `near` into the table, and leaves `near` empty.
    fn mark(&self, row: usize, near: &mut [u16], planes: u32, list: bool) -> Reached {
        let mut reached = Reached::new();
        for (column, (word, near)) in
            self.row(row).iter().zip(near).enumerate().filter(|(_, (_, near))| **near != 0)
        {
            let old = word.load(Relaxed);
            let new = std::mem::take(near) & !(old | old >> PLANE) as u16;
            word.store(old | (u32::from(new) * planes), Relaxed);
            if list && new != 0 {
                reached.push((column as u32, new));
            }
        }
        reached.shrink_to_fit();
        reached
    }
}
