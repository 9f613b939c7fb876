//! A search through a chain of phases. It knows only permutations and marked points; the phases
//! are its data.
//!
//! ```text
//! candidates = the state
//! for each phase:
//!     look at each candidate under each of the phase's views
//!     candidates = the shortest few ways from any of them to the phase's goal
//! ```
//!
//! A phase follows a few coordinates (`coordinate.rs`), and is guided by tables over pairs of them
//! (`estimate.rs`). Its search is a beam (`beam.rs`) or exhaustive (`deepening.rs`). Every move
//! costs 1.

mod beam;
mod code;
mod coordinate;
mod deepening;
mod depth_first;
mod distances;
mod estimate;
mod labels;
mod layout;
mod matchings;
mod paths;
mod phase;
mod scores;
mod shortlist;
mod subsets;
mod values;

use std::sync::Arc;

use ahash::AHashMap;
use itertools::Itertools;

use beam::Beam;
pub use coordinate::Marks;
use deepening::deepen;
use estimate::Estimate;
pub use labels::LabelRules;
use paths::Arrival;
use phase::Phase;
pub use phase::{PhaseRules, TableRules};

use crate::tables::{Cache, Key, Size};
use crate::{Control, Perm, Progress, Result};

/// A beam that does not reach its goal is run again at twice the width, so many times in all.
const ATTEMPTS: usize = 4;
/// A table of fewer entries is built in milliseconds, and is not worth a file.
const CACHED: usize = 100_000;

/// A state on its way through the phases.
#[derive(Clone)]
pub struct Candidate {
    /// The moves that were made on the given state.
    pub path: Vec<u8>,
    /// The state now, as the views and relabellings so far show it.
    images: Vec<u16>,
    /// For each move on that, the move on the given state.
    meanings: Arc<[u8]>,
}

/// A chain of phases with their tables.
pub struct Phases {
    /// The images of each move.
    moves: Vec<Vec<u16>>,
    degree: usize,
    phases: Vec<Phase>,
}

impl Phases {
    /// The phases, with their coordinates. They need [`fill`](Self::fill) before a search.
    pub fn new(
        moves: &[Perm],
        degree: usize,
        rules: &[PhaseRules],
        control: &Control,
    ) -> Result<Self> {
        let phases = rules.iter().map(|rules| Phase::new(rules, moves, degree, control));
        let moves = moves.iter().map(|one| images(one, degree)).collect();
        Ok(Self { moves, degree, phases: phases.try_collect()? })
    }

    /// Each different table.
    fn tables(&self) -> impl Iterator<Item = &Estimate> {
        let terms = self.phases.iter().flat_map(|phase| &phase.terms);
        terms.map(|term| &term.estimate).unique_by(|estimate| estimate.fingerprint)
    }

    /// The most that the tables take, which is while one of them is built.
    pub fn size(&self) -> Size {
        let entries: usize = self.tables().map(|table| table.layout.entries()).sum();
        Size((entries + self.tables().map(Estimate::scratch).max().unwrap_or(0)) as u64)
    }

    /// The entries that must be worked out for the large tables that `cache` lacks.
    pub fn entries_to_build(&self, cache: Option<&Cache>) -> usize {
        let is_missing = |table: &&Estimate| {
            let is_cached = cache.is_some_and(|cache| cache.has(&key(table.fingerprint).name));
            table.layout.entries() >= CACHED && !is_cached
        };
        self.tables().filter(is_missing).map(Estimate::work).sum()
    }

    /// Loads or builds the tables. Those that are equal are shared.
    pub fn fill(&mut self, cache: Option<&Cache>, control: &Control) -> Result<()> {
        let total = self.tables().map(|table| table.work() as u64).sum();
        let (mut known, mut done) = (AHashMap::new(), 0);
        for phase in &mut self.phases {
            for term in &mut phase.terms {
                let fingerprint = term.estimate.fingerprint;
                if !known.contains_key(&fingerprint) {
                    let build = || {
                        let task = "building the tables of the phases";
                        control.report(Progress::Step { task, done, total });
                        term.estimate.entries(control)
                    };
                    let entries = match cache.filter(|_| term.estimate.layout.entries() >= CACHED) {
                        Some(cache) => cache.load_or_build(&key(fingerprint), control, build)?,
                        None => build()?,
                    };
                    done += term.estimate.work() as u64;
                    known.insert(fingerprint, Arc::new(entries));
                }
                term.entries = known[&fingerprint].clone();
            }
        }
        control.report(Progress::Finished);
        Ok(())
    }

    /// Ways from `state` through all phases, the shortest first. The work is in proportion to the
    /// `effort`. There may be none, if that is small.
    pub fn search(
        &self,
        state: &Perm,
        effort: f64,
        threads: usize,
        control: &Control,
    ) -> Result<Vec<Vec<u8>>> {
        let (images, meanings) =
            (images(state, self.degree), (0..self.moves.len() as u8).collect());
        let mut candidates = vec![Candidate { path: Vec::new(), images, meanings }];
        for (phase, done) in self.phases.iter().zip(0..) {
            let total = self.phases.len() as u64;
            control.report(Progress::Step { task: "searching through the phases", done, total });
            candidates.retain_mut(|candidate| phase.naming.rename(&mut candidate.images).is_some());
            let views = candidates.iter().cartesian_product(&phase.views);
            let starts = views.map(|(candidate, view)| candidate.viewed(view)).collect_vec();
            let arrivals = arrivals(phase, &starts, effort, threads, control)?;
            candidates =
                arrivals.iter().map(|arrival| self.after(phase, &starts, arrival)).collect();
        }
        Ok(candidates.into_iter().map(|candidate| candidate.path).collect())
    }

    fn after(&self, phase: &Phase, starts: &[Candidate], arrival: &Arrival) -> Candidate {
        let labellings = phase.relabellings.len();
        let start = &starts[arrival.start / labellings];
        let mut images = phase.relabellings[arrival.start % labellings].clone();
        let moves = arrival.moves.iter().map(|&one| phase.moves[usize::from(one)]);
        for then in [&start.images].into_iter().chain(moves.clone().map(|one| &self.moves[one])) {
            images.iter_mut().for_each(|image| *image = then[usize::from(*image)]);
        }
        let path = start.path.iter().copied().chain(moves.map(|one| start.meanings[one])).collect();
        Candidate { path, images, meanings: start.meanings.clone() }
    }
}

impl Candidate {
    fn viewed(&self, (view, meanings): &(Perm, Vec<u8>)) -> Self {
        if view.is_identity() {
            return self.clone();
        }
        let mut images = self.images.clone();
        for (point, &image) in self.images.iter().enumerate() {
            images[view.image(point)] = view.image(image.into()) as u16;
        }
        let meanings = meanings.iter().map(|&one| self.meanings[usize::from(one)]).collect();
        Self { path: self.path.clone(), images, meanings }
    }
}

/// Ways from the `starts` to the goal of one phase, the shortest first.
fn arrivals(
    phase: &Phase,
    starts: &[Candidate],
    effort: f64,
    threads: usize,
    control: &Control,
) -> Result<Vec<Arrival>> {
    let [width, wanted] = [phase.width, phase.handed_on].map(|n| (n * effort).ceil() as usize);
    if phase.is_exhaustive {
        return deepen(phase, starts, (width, wanted), threads, control);
    }
    for attempt in 0..ATTEMPTS {
        let arrivals = Beam::new(phase, starts, width << attempt, threads).run(wanted, control)?;
        if !arrivals.is_empty() {
            return Ok(arrivals);
        }
    }
    Ok(Vec::new())
}

fn images(perm: &Perm, degree: usize) -> Vec<u16> {
    (0..degree).map(|point| perm.image(point) as u16).collect()
}

fn key(fingerprint: u128) -> Key {
    Key {
        name: format!("phase-{:016x}", fingerprint as u64),
        parameters: format!("layout 1, coordinates and goal {fingerprint:032x}"),
    }
}
