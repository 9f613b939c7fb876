//! The 3x3x3s that many reductions leave, searched together.
//!
//! ```text
//! for total in 0, 1, 2, ... while there is work left:
//!     for each reduction:
//!         look for a solution of its 3x3x3 that beats the best so far,
//!             with a phase 1 of up to total - length(reduction) turns
//! ```

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;

use crate::control::try_on_threads;
use crate::cube::{CubieCube, Turn};
use crate::solve::two_phase::{SmallTwoPhase, StoppingRule};
use crate::{Control, Metric, Result};

/// The least depth of phase 1 that is worth a start.
const FIRST_DEPTH: usize = 9;
/// The cubes that are searched at once.
const BATCH: usize = 4;

/// One of the `reductions` and the turns that solve its cube, as short together as so many `nodes`
/// can find.
pub fn finish<'a>(
    reductions: &'a [(Vec<u8>, CubieCube)],
    nodes: u64,
    threads: usize,
    control: &Control,
) -> Result<(&'a [u8], Vec<Turn>)> {
    let (two_phase, (path, cube)) = (SmallTwoPhase::new(Metric::Half, control)?, &reductions[0]);
    let rule = StoppingRule::at(21);
    let mut best = (&path[..], two_phase.search(cube, rule, control)?.solutions.remove(0));
    let mut spent = 0;
    for total in path.len() + FIRST_DEPTH..path.len() + best.1.len() {
        let near = reductions.iter().take_while(|(path, _)| path.len() + FIRST_DEPTH <= total);
        // Each of a batch has the same bound, so the outcome does not depend on the threads.
        for batch in near.collect_vec().chunks(BATCH) {
            if spent >= nodes || control.check().is_err() {
                return Ok(best);
            }
            let longest = (best.0.len() + best.1.len()).saturating_sub(1);
            let (results, tickets) = (vec![OnceLock::new(); batch.len()], AtomicUsize::new(0));
            try_on_threads(threads.min(batch.len()), || {
                loop {
                    let ticket = tickets.fetch_add(1, Relaxed);
                    let Some((path, cube)) = batch.get(ticket) else { return Ok(()) };
                    let (longest, depth) = (longest.saturating_sub(path.len()), total - path.len());
                    let rule = StoppingRule { enough: None, max_depth: depth, ..rule };
                    let found = two_phase.within(cube, longest, rule, control)?;
                    results[ticket].get_or_init(|| (found.nodes, found.solutions));
                }
            })?;
            for ((path, _), (nodes, solutions)) in
                batch.iter().zip(results.into_iter().flat_map(OnceLock::into_inner))
            {
                spent += nodes;
                let is_shorter =
                    |turns: &Vec<Turn>| path.len() + turns.len() < best.0.len() + best.1.len();
                if let Some(turns) = solutions.into_iter().find(is_shorter) {
                    best = (path, turns);
                }
            }
        }
    }
    Ok(best)
}
