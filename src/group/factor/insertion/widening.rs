//! Ever wider beams, for as long as the budget lasts.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::action::Step;
use super::beam::{Beam, Reach};
use super::knob;
use crate::control::try_on_threads;
use crate::group::factor::budget::Budget;
use crate::{Control, Progress, Result};

/// The most states of a beam in one level, and in all. The first take a few hundred bytes each, and
/// the others four.
const WIDTH: usize = 1 << 20;
const STATES: usize = 1 << 27;
/// Until a word is found, none is sought of more than so many steps for each place.
const PLACE_STEPS: usize = 15;

/// The shortest word that is found. If half of the budget brings none, the rest is left.
pub fn search(
    beam: &Beam,
    budget: Budget,
    threads: usize,
    control: &Control,
) -> Result<Option<Vec<Step>>> {
    let (best, runs) = (Mutex::new(None::<Vec<Step>>), AtomicU32::new(0));
    let best_so_far = || best.lock().unwrap_or_else(PoisonError::into_inner);
    try_on_threads(if budget.is_timed() { threads } else { 1 }, || {
        // The pace is the real time of the last beam, over what was expected.
        let (mut next_width, mut work, mut pace) = (64, 0.0, 1.0);
        loop {
            let (known, before) = (best_so_far().as_ref().map(Vec::len), budget.spent(work));
            let (longest, total) = match known {
                Some(length) => (length - 1, budget.total),
                None => (PLACE_STEPS * beam.places(), budget.total / 2),
            };
            let left = total.saturating_sub(before);
            let affordable = left.as_nanos() as f64 / (pace * beam.node_time() * longest as f64);
            if longest == 0 || affordable < next_width as f64 / 16.0 {
                return Ok(());
            }
            // The last beam takes all the time, if it would leave too little for another.
            let is_last = known.is_some() && affordable < 6.0 * next_width as f64;
            let width = (affordable as usize).min(if is_last { WIDTH } else { next_width });
            let width = width.min(WIDTH).min(STATES / longest);
            // Beams of one width differ in their crowding.
            let variety = (runs.fetch_add(1, Relaxed) as f32 * 0.618).fract();
            let crowding = knob("MU", 3.0) as f32 + variety * knob("MV", 2.0) as f32;
            let reach = Reach { width, longest, patience: longest, crowding };
            let timed = budget.is_timed().then(|| control.with_time_limit(left));
            let Ok(found) = beam.search(reach, timed.as_ref().unwrap_or(control)) else {
                return control.check();
            };
            let done = beam.node_time() * (width * found.as_ref().map_or(longest, Vec::len)) as f64;
            work += done;
            pace = 1.15 * (budget.spent(work) - before).as_nanos() as f64 / done;
            if knob("V", 0.0) > 0.0 {
                eprintln!(
                    "beam {width} {crowding} {:?} pace {pace:.2} {}",
                    found.as_ref().map(Vec::len),
                    beam.node_time()
                );
            }
            let mut best = best_so_far();
            *best = best.take().into_iter().chain(found).min_by_key(Vec::len);
            let [done, total] = [budget.spent(work), budget.total].map(|t| t.as_millis() as u64);
            control.report(Progress::Step { task: "shortening the solution", done, total });
            next_width = 4 * width;
        }
    })?;
    control.report(Progress::Finished);
    Ok(best_so_far().take())
}
