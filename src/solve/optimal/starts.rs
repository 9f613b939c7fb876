//! The first turns of a search: its threads' tasks, with the most promising first.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::cube::symmetry::{Symmetry, bits};
use crate::cube::{CubieCube, Turn};
use crate::solve::path::Path;

/// The most turns in a start. There are 43,254 of this length, so a `u16` numbers them.
const LONGEST: usize = 4;

pub struct Starts {
    /// The cube's own symmetries. Of the starts that they relate, only one is listed.
    pub symmetries: u64,
    /// Each start, with the credit that it has earned.
    starts: Vec<(Path, AtomicU32)>,
}

impl Starts {
    pub fn new(cube: &CubieCube) -> Self {
        let fixes = |(number, symmetry): (usize, &Symmetry)| {
            u64::from(symmetry.cube(cube) == *cube) << number
        };
        Self { symmetries: Symmetry::all().iter().enumerate().map(fixes).sum(), starts: Vec::new() }
    }

    /// Makes ready for an iteration whose starts may have up to `turns` turns.
    pub fn prepare(&mut self, turns: usize) {
        let turns = turns.clamp(1, LONGEST);
        if self.get(0).is_none_or(|start| start.len() != turns) {
            self.starts.clear();
            self.list(Path::EMPTY, self.symmetries, turns);
        }
        self.starts.sort_by_key(|(_, credit)| Reverse(credit.load(Relaxed)));
    }

    fn list(&mut self, path: Path, symmetries: u64, turns: usize) {
        if path.len() == turns {
            return self.starts.push((path, AtomicU32::new(0)));
        }
        let next = bits(path.last().map_or(Turn::EVERY, Turn::followers).into());
        for turn in next.map(Turn::from_index) {
            if let Some(fixing) = Symmetry::fixing(symmetries, turn) {
                self.list(path.then(turn), fixing, turns);
            }
        }
    }

    pub fn count(&self) -> usize {
        self.starts.len()
    }

    pub fn get(&self, number: usize) -> Option<Path> {
        self.starts.get(number).map(|start| start.0)
    }

    /// Notes that a start has led near to solved. The next iteration will try it sooner.
    pub fn credit(&self, number: usize) {
        self.starts[number].1.fetch_add(1, Relaxed);
    }
}
