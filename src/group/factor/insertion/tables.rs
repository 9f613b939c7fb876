//! All that insertion knows of a group before it sees a state.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::SmallRng;

use super::action::{Orbit, PieceAction};
use super::collisions::add_collisions;
use super::library::{Shelf, shelves};
use super::relators::Relators;
use super::three_cycles::ThreeCycles;
use crate::group::Effort;
use crate::group::factor::alphabet::Alphabet;
use crate::{Control, Progress, Result};

/// On more places, short words that nearly agree are too rare to be worth a search.
const COLLISION_PLACES: usize = 700;

#[derive(Debug)]
pub struct Tables {
    pub action: Arc<PieceAction>,
    pub shelves: Vec<Shelf>,
    /// For each free orbit: one on which any 3-cycle can be made, with nothing else moved.
    pub three_cycles: Vec<Option<ThreeCycles>>,
}

/// The places of permutations that the search for collisions looks at.
fn collision_cells(effort: Effort) -> u32 {
    match effort {
        Effort::Quick => 3_000_000,
        Effort::Full => 10_000_000,
        Effort::Thorough => 30_000_000,
    }
}

/// The most that this search takes.
pub fn time(effort: Effort) -> Duration {
    Duration::from_nanos(30) * collision_cells(effort)
}

impl Tables {
    /// `None` if no orbit is found to be free.
    pub fn new(
        action: Arc<PieceAction>,
        alphabet: &Alphabet,
        effort: Effort,
        control: &Control,
    ) -> Result<Option<Self>> {
        if !action.orbits.iter().any(Orbit::may_be_free) {
            return Ok(None);
        }
        let is_free = action.places().map(|place| action.orbits[action.orbit(place)].may_be_free());
        let mut relators = Relators::new(&action, is_free.collect());
        relators.add_steps();
        relators.add_commutators(control)?;
        if action.points.len() < COLLISION_PLACES {
            let cells = collision_cells(effort) as usize;
            add_collisions(&mut relators, cells, &mut SmallRng::seed_from_u64(1), control)?;
        }
        let seeded = relators.three_cycles();
        let mut orbits = action.orbits.iter().enumerate();
        if orbits.any(|(number, orbit)| orbit.may_be_free() && !seeded.contains_key(&number)) {
            relators.add_sparsest(alphabet, control)?;
        }
        let seeds = relators.three_cycles();
        let table = |(number, orbit)| {
            let (done, total) = (number as u64, action.orbits.len() as u64);
            control.report(Progress::Step { task: "finding three-cycles", done, total });
            seeds
                .get(&number)
                .map_or(Ok(None), |seeds| ThreeCycles::new(&action, orbit, seeds, control))
        };
        let three_cycles: Vec<_> = action.orbits.iter().enumerate().map(table).try_collect()?;
        control.report(Progress::Finished);
        let mut all = relators.all;
        all.retain(|one| one.effect.iter().all(|p| three_cycles[action.orbit(p[0])].is_some()));
        let shelves = shelves(&action, &all);
        let is_useful = three_cycles.iter().any(Option::is_some);
        Ok(is_useful.then_some(Self { action, shelves, three_cycles }))
    }
}
