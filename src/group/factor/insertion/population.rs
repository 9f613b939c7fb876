//! The schedule of the annealing, for a population of drafts.
//!
//! At a low price only the cheapest insertions pay, and at a high one all do. The price is steered
//! so that the wrong places dwindle over the whole budget. After each round the worst drafts give
//! way to copies of the best. The constants were chosen by trial, on cubes and globes.

use std::sync::{Mutex, PoisonError};

use super::action::Step;
use super::anneal::{Annealer, Climate};
use crate::control::try_on_threads;
use crate::group::factor::budget::Budget;
use crate::{Control, Result};

/// About the nanoseconds that a unit of an annealer's work takes.
const UNIT_TIME: f64 = 1.5;
/// The work that one draft needs, over the square of its wrong places. More is shared by several.
const DRAFT_WORK: f64 = 2000.0;
const MOST_DRAFTS: usize = 1000;
/// The fewest rounds, and the most work of one draft in one.
const ROUNDS: f64 = 300.0;
const ROUND_WORK: f64 = 2e7;
/// The share of the drafts that give way after a round.
const LOSERS: f64 = 0.08;
/// The share of the budget by which no more places are to be wrong than may be.
const DEADLINE: f64 = 0.97;
/// How quickly the price answers if the drafts fall behind that plan, or run ahead of it.
const STEERING: f64 = 250.0;

/// The shortest solution that comes of copies of the `seed`.
pub fn anneal(
    seed: Annealer<'_>,
    budget: Budget,
    threads: usize,
    control: &Control,
) -> Result<Option<Vec<Step>>> {
    let wrong = |member: &Annealer| member.draft.wrong.iter().sum::<usize>() as f64;
    let (total, at_first) = ((budget.total.as_nanos() as f64).max(1.0), wrong(&seed).max(1.0));
    let at_last = (0.8 * seed.spare_places()).min(at_first);
    let lanes = if budget.is_timed() { threads } else { 1 };
    let work = total * lanes as f64 / UNIT_TIME;
    let size = (work / (DRAFT_WORK * at_first * at_first)).powf(0.7);
    let size = (size as usize).clamp(1, MOST_DRAFTS).next_multiple_of(lanes);
    let slice = (work / (size as f64 * ROUNDS)).min(ROUND_WORK);
    let mut members = vec![seed; size];
    // Many drafts can afford to wander further than one.
    let heat = 0.55 + 0.1 * (size as f64).log2().min(6.0);
    let (mut price, mut progress, mut best) = (0.2f64, 0.0, None::<Vec<Step>>);
    for round in 1.. {
        let climate = Climate {
            price: price as f32,
            sign_price: (price * (1.0 + 1000.0 * progress * progress)) as f32,
            temperature: (heat * (price / 2.0).min(1.0)) as f32,
        };
        let queue = Mutex::new(members.iter_mut().zip(round * size as u64..));
        try_on_threads(lanes, || {
            let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
            for (member, seed) in std::iter::from_fn(next) {
                control.check()?;
                member.run(climate, slice as u64, seed);
            }
            Ok(())
        })?;
        let found = members.iter().filter_map(|member| member.best.as_ref());
        best = best.iter().chain(found).min_by_key(|word| word.len()).cloned();
        members.sort_by_cached_key(|member| (member.energy(price.max(2.0) as f32) * 16.0) as u64);
        let work = round as f64 * size as f64 * slice * UNIT_TIME / lanes as f64;
        let step = (budget.spent(work).as_nanos() as f64 / total).min(1.0) - progress;
        progress += step;
        if progress >= 1.0 {
            break;
        }
        budget.report(work, control);
        let losers = (size as f64 * LOSERS).ceil() as usize;
        let (winners, losers) = members.split_at_mut((size - losers).max(1));
        losers.iter_mut().zip(&*winners).for_each(|(loser, winner)| loser.clone_from(winner));
        let planned = at_last + (at_first - at_last) * (1.0 - progress / DEADLINE).powi(2);
        let mean = members.iter().map(wrong).sum::<f64>() / size as f64;
        let lag = match progress < DEADLINE {
            true => ((mean - planned) / (planned + 5.0)).clamp(-0.1, 0.1),
            false => 0.5,
        };
        price = (price * (STEERING * lag * step).min(0.5).exp()).clamp(0.05, 1e4);
    }
    members[0].complete();
    Ok(best.into_iter().chain(members[0].best.take()).min_by_key(Vec::len))
}
