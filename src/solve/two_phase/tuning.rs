//! The numbers that differ from one metric to another.

use crate::cube::{Metric, Turn};
use crate::solve::path::Path;

/// The distances up to which the two phases have filters.
pub type Radii = [usize; 2];

pub struct Tuning {
    pub small: Radii,
    pub large: Radii,
    /// What the names of tables end with, and the unit of their radii.
    pub names: [&'static str; 2],
    /// No shorter sequence leaves H and comes back, as `R L' U2 R' L` does.
    pub shortest_excursion: u8,
    /// A cube this near to solved always gets a shortest solution.
    pub always_shortest: usize,
    /// Pre-moves are cheap only while they leave phase 1 this long.
    pub shortest_phase1: usize,
    /// A phase 2 that goes further past its radius costs more than the next depth's short ones.
    pub past_radius: usize,
    /// The longest that either phase may be.
    pub longest_phase: usize,
    /// The length that nearly every cube reaches at once, with six faces and with five.
    usual: [usize; 2],
}

const HALF: Tuning = Tuning {
    small: [7, 8],
    large: [8, 10],
    names: ["", "half"],
    shortest_excursion: 5,
    always_shortest: 9,
    shortest_phase1: 8,
    past_radius: 3,
    longest_phase: Path::CAPACITY,
    usual: [20, 22],
};

const QUARTER: Tuning = Tuning {
    small: [8, 14],
    large: [9, 16],
    names: ["-quarter", "quarter"],
    shortest_phase1: 9,
    past_radius: 4,
    usual: [28, 31],
    ..HALF
};

const AXIAL: Tuning = Tuning {
    small: [5, 6],
    large: [6, 8],
    names: ["-axial", "axial"],
    shortest_excursion: 3,
    always_shortest: 7,
    shortest_phase1: 6,
    past_radius: 2,
    longest_phase: Path::CAPACITY / 2,
    usual: [16, 20],
};

impl Tuning {
    pub fn of(metric: Metric) -> &'static Self {
        match metric {
            Metric::Quarter => &QUARTER,
            Metric::Axial => &AXIAL,
            _ => &HALF,
        }
    }
}

/// The length that nearly every cube reaches at once by these `turns`.
pub fn default_length(metric: Metric, turns: u32) -> usize {
    Tuning::of(metric).usual[usize::from(turns != Turn::EVERY)]
}
