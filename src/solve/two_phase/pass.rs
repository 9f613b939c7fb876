//! One pass: all the phase-1 paths of one view, one length and one number of pre-moves.
//!
//! If `P · cube · A · B` is solved, so is `cube · A · B · P`. So a solution may end with a few
//! turns `P` outside H, the pre-moves, which are tried by putting them in front of the cube.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::tables::Tables;
use super::view::View;
use crate::cube::{Metric, Turn};
use crate::solve::best::BestSolutions;
use crate::{Control, Error};

pub struct Pass<'a> {
    pub tables: &'a Tables,
    pub view: &'a View,
    pub best: &'a BestSolutions,
    pub control: &'a Control,
    /// Why the search must end early.
    pub stop: &'a OnceLock<Error>,
    /// The batches of nodes that the search may still take.
    pub batches: &'a AtomicU64,
    /// Whether the cube takes an odd number of quarter turns.
    pub odd: bool,
    /// The length of the pre-moves and phase 1 together.
    pub depth: usize,
    /// The length of the pre-moves.
    pub premoves: usize,
    /// The longest phase 2 to try.
    pub max_phase2: usize,
}

impl Pass<'_> {
    /// The turns that merge with `turn` into one move, as a mask.
    #[inline]
    pub fn merging(&self, turn: Turn) -> u32 {
        match self.tables.metric {
            Metric::Axial => self.view.turns & Turn::about(turn.face().axis()),
            _ => 7 << (3 * turn.face() as usize),
        }
    }

    /// Whether there is still a reason to search.
    #[inline]
    pub fn should_continue(&self) -> ControlFlow<()> {
        if self.best.is_satisfied() || self.stop.get().is_some() { Break(()) } else { Continue(()) }
    }

    /// As [`should_continue`](Self::should_continue), after so many more `batches` and a look at
    /// the clock and the tables.
    pub fn check(&self, batches: u64) -> ControlFlow<()> {
        if self.batches.fetch_sub(batches, Relaxed) < batches {
            self.stop.get_or_init(|| Error::limit("the search has had its share of work"));
        }
        if let Err(error) = self.tables.intact().and_then(|()| self.control.check()) {
            self.stop.get_or_init(|| error);
        }
        self.should_continue()
    }
}
