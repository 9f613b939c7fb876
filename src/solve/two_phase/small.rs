//! Two-phase on its small tables, for other searches: upper bounds, and their last turns.

use super::search::{StoppingRule, TwoPhaseSearch, all_of_length, search};
use super::tables::Tables;
use crate::cube::{CubieCube, Metric, Turn};
use crate::solve::best::BestSolutions;
use crate::solve::found::Found;
use crate::{Control, Result};

pub struct SmallTwoPhase {
    tables: &'static Tables,
}

impl SmallTwoPhase {
    pub fn new(metric: Metric, control: &Control) -> Result<Self> {
        Ok(Self { tables: Tables::small(metric, control)? })
    }

    /// The two-phase search. It always gives a solution.
    pub fn search(&self, cube: &CubieCube, rule: StoppingRule, control: &Control) -> Result<Found> {
        search(cube, self.tables, rule, control)
    }

    /// The best solution of at most `longest` turns that has a phase 1 of at most `depth`, if any.
    pub fn within(
        &self,
        cube: &CubieCube,
        longest: usize,
        depth: usize,
        control: &Control,
    ) -> Result<Found> {
        let rule =
            StoppingRule { count: 1, enough: None, time: None, threads: 1, max_depth: depth };
        let best = BestSolutions::new(self.tables.metric, 1, longest, None);
        TwoPhaseSearch::new(cube, self.tables).improve(best, 0, rule, control)
    }

    /// `found`, whose solution is a shortest one, with the others of that length.
    pub fn all_of_length(
        &self,
        cube: &CubieCube,
        found: Found,
        rule: StoppingRule,
        control: &Control,
    ) -> Result<Found> {
        all_of_length(cube, self.tables, found, rule, control)
    }

    /// Up to `count` solutions of at most `length` turns. It is quick for up to 8 or 9.
    pub fn solutions(
        &self,
        cube: &CubieCube,
        length: usize,
        count: usize,
        control: &Control,
    ) -> Result<Vec<Vec<Turn>>> {
        let found = TwoPhaseSearch::new(cube, self.tables).shortest(length, count, control)?;
        found.stopped.map_or(Ok(found.solutions), Err)
    }
}
