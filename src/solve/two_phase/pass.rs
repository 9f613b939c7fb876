//! One pass: all the phase-1 paths of one view, one length and one number of pre-moves.
//!
//! If `P · cube · A · B` is solved, so is `cube · A · B · P`. So a solution may end with a few
//! turns `P` outside H, the pre-moves, which are tried by putting them in front of the cube.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::OnceLock;

use super::tables::Tables;
use super::view::View;
use crate::solve::best::BestSolutions;
use crate::{Control, Error};

pub struct Pass<'a> {
    pub tables: &'a Tables,
    pub view: &'a View,
    pub best: &'a BestSolutions,
    pub control: &'a Control,
    /// Why the search must end early.
    pub stop: &'a OnceLock<Error>,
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
    /// Whether there is still a reason to search.
    #[inline]
    pub fn should_continue(&self) -> ControlFlow<()> {
        if self.best.is_satisfied() || self.stop.get().is_some() { Break(()) } else { Continue(()) }
    }

    /// As [`should_continue`](Self::should_continue), after a look at the clock and the tables.
    pub fn check(&self) -> ControlFlow<()> {
        if let Err(error) = self.tables.intact().and_then(|()| self.control.check()) {
            self.stop.get_or_init(|| error);
        }
        self.should_continue()
    }
}
