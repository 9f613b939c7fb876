//! Ever wider beams, for as long as the budget lasts.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::action::Step;
use super::beam::{Beam, Reach};
use crate::control::try_on_threads;
use crate::group::factor::budget::Budget;
use crate::{Control, Result};

/// The most states of a beam in one level, and in all. The first take a few hundred bytes each, and
/// the others four.
const WIDTH: usize = 1 << 20;
const STATES: usize = 1 << 27;
/// For each place: the fewest levels that a beam is expected to need, and the most that it gets.
const PLACE_LEVELS: [usize; 2] = [3, 6];
/// The least and the most crowding.
const CROWDING: [f32; 2] = [2.0, 6.0];
/// The share of the budget that is spent before a solution is known.
const UNSOLVED_SHARE: f64 = 0.4;

/// The shortest word of any beam.
pub fn search(
    beam: &Beam,
    budget: Budget,
    threads: usize,
    control: &Control,
) -> Result<Option<Vec<Step>>> {
    let (best, runs) = (Mutex::new(None::<Vec<Step>>), AtomicU32::new(0));
    let best_so_far = || best.lock().unwrap_or_else(PoisonError::into_inner);
    let [fewest, most] = PLACE_LEVELS.map(|levels| levels * beam.places());
    try_on_threads(if budget.is_timed() { threads } else { 1 }, || {
        // The pace is the real time of the last beam, over what was expected.
        let (mut next_width, mut work, mut pace, mut levels) = (64, 0.0, 1.0, 0);
        loop {
            let before = budget.spent(work);
            let (longest, expected, total) = match best_so_far().as_ref().map(Vec::len) {
                Some(length) => (length - 1, length - 1, budget.total),
                None => (most, levels.max(fewest), budget.total.mul_f64(UNSOLVED_SHARE)),
            };
            let left = total.saturating_sub(before);
            let affordable = left.as_nanos() as f64 / (pace * beam.node_time() * expected as f64);
            if longest == 0 || affordable < next_width as f64 / 16.0 {
                return Ok(());
            }
            // The last beam takes all the time, if it would leave too little for another.
            let is_last = affordable < 6.0 * next_width as f64;
            let width = if is_last { affordable as usize } else { next_width };
            let width = width.min(WIDTH).min(STATES / expected).max(1);
            // Beams of one width differ in their crowding.
            let variety = (runs.fetch_add(1, Relaxed) as f32 * 0.618).fract();
            let crowding = CROWDING[0] + variety * (CROWDING[1] - CROWDING[0]);
            let (longest, patience) = (longest.min(2 * STATES / width), beam.places());
            let may_go_on = || {
                budget.report(work, control);
                control.check().is_ok() && (!budget.is_timed() || budget.spent(work) < total)
            };
            let found;
            (found, levels) = beam.search(Reach { width, longest, patience, crowding }, may_go_on);
            control.check()?;
            let done = beam.node_time() * (width * levels.max(1)) as f64;
            work += done;
            pace = 1.1 * (budget.spent(work) - before).as_nanos() as f64 / done;
            let mut best = best_so_far();
            *best = best.take().into_iter().chain(found).min_by_key(Vec::len);
            next_width = 4 * width;
        }
    })?;
    Ok(best_so_far().take())
}
