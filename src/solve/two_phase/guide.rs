//! The small two-phase tables in the service of the optimal search.

use super::search::{Goal, Search, all_of_length, search};
use super::space::Space;
use super::tables::{PHASE1, Tables};
use crate::cube::symmetry::{AXIAL, Symmetry};
use crate::cube::{CubieCube, Metric, Turn};
use crate::solve::Found;
use crate::{Control, Result};

pub struct Guide {
    tables: &'static Tables,
    /// For each axis, the symmetry that takes it to U-D.
    axes: [&'static Symmetry; 3],
}

impl Guide {
    pub fn new(metric: Metric, control: &Control) -> Result<Self> {
        let axes = [0, 1, 2].map(|axis| Symmetry::all()[axis * AXIAL].inverse());
        Ok(Self { tables: Tables::small(metric, control)?, axes })
    }

    /// The two-phase search. It always gives a solution.
    pub fn search(&self, cube: &CubieCube, goal: Goal, control: &Control) -> Result<Found> {
        search(cube, self.tables, goal, control)
    }

    /// `found`, whose solution is a shortest one, with the others of that length.
    pub fn all_of_length(
        &self,
        cube: &CubieCube,
        found: Found,
        goal: Goal,
        control: &Control,
    ) -> Result<Found> {
        all_of_length(cube, self.tables, found, goal, control)
    }

    /// Up to `count` solutions of at most `length` turns. It is quick for up to 8 or 9.
    pub fn solutions(
        &self,
        cube: &CubieCube,
        length: usize,
        count: usize,
        control: &Control,
    ) -> Result<Vec<Vec<Turn>>> {
        // A solved cube is in the subgroup along every axis.
        let near = |axis: &&Symmetry| {
            let key = PHASE1.key(PHASE1.coset(&axis.cube(cube)));
            self.tables.balls[0].filters[length].probe(key).turns(self.tables.words()) != 0
        };
        if !self.axes.iter().all(near) {
            return Ok(Vec::new());
        }
        let found = Search::new(cube, self.tables).shortest(length, count, control)?;
        found.stopped.map_or(Ok(found.solutions), Err)
    }
}
