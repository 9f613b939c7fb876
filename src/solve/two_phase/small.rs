//! Two-phase on its small tables, for other searches: their upper bounds.

use super::search::{StoppingRule, TwoPhaseSearch, search};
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
        search(cube, Turn::EVERY, self.tables, rule, control)
    }

    /// The best solution of at most `longest` moves that the `rule` lets it find, if any.
    pub fn within(
        &self,
        cube: &CubieCube,
        longest: usize,
        rule: StoppingRule,
        control: &Control,
    ) -> Result<Found> {
        let best = BestSolutions::new(self.tables.metric, 1, longest, rule.enough);
        TwoPhaseSearch::new(cube, Turn::EVERY, self.tables).improve(best, 0, rule, control)
    }

    /// Every solution of at most `length` moves.
    #[cfg(test)]
    pub fn solutions(&self, cube: &CubieCube, length: usize, control: &Control) -> Vec<Vec<Turn>> {
        let mut search = TwoPhaseSearch::new(cube, Turn::EVERY, self.tables);
        search.shortest(length, usize::MAX, control).unwrap().solutions
    }
}
