//! The schedule of the annealing, for a population of drafts.
//!
//! At a low price only the cheapest insertions pay, and at a high one all do. The price is steered
//! so that the wrong places dwindle over the whole budget. After each round the worst drafts give
//! way to copies of the best.

use std::sync::{Mutex, PoisonError};

use super::action::Step;
use super::anneal::{Annealer, Climate};
use super::knob;
use crate::control::try_on_threads;
use crate::group::factor::budget::Budget;
use crate::{Control, Result};

/// About the nanoseconds that a unit of an annealer's work takes.
const UNIT_TIME: f64 = 1.5;

/// The shortest solution that comes of copies of the `seed`.
pub fn anneal(
    seed: Annealer<'_>,
    budget: Budget,
    threads: usize,
    control: &Control,
) -> Result<Option<Vec<Step>>> {
    let wrong = |member: &Annealer| member.draft.wrong.iter().sum::<usize>() as f64;
    let (total, at_first) = ((budget.total.as_nanos() as f64).max(1.0), wrong(&seed).max(1.0));
    let at_last = (seed.spare_places() * knob("SPARE", 0.8)).min(at_first);
    let lanes = if budget.is_timed() { threads } else { 1 };
    let work = total * lanes as f64 / UNIT_TIME;
    let size = (work / (knob("PK", 1000.0) * at_first * at_first)).powf(knob("PP", 0.7));
    let size = (size as usize).clamp(1, knob("PM", 1000.0) as usize).next_multiple_of(lanes);
    let rounds = knob("R", 300.0);
    let slice = (work / (size as f64 * rounds)).min(2e7);
    let mut members = vec![seed; size];
    let heat = knob("T1", 0.5) + knob("T2", 0.1) * (size as f64).log2().min(knob("T3", 6.0));
    let (mut price, mut progress, mut best) = (knob("P0", 0.2), 0.0, None::<Vec<Step>>);
    let end = knob("END", 0.97);
    for round in 1.. {
        let climate = Climate {
            price: price as f32,
            sign_price: (price * (1.0 + 1000.0 * progress * progress)) as f32,
            temperature: (heat * (price / 2.0).min(1.0)) as f32,
        };
        let queue = Mutex::new(members.iter_mut().zip(round * size as u64..));
        try_on_threads(threads.min(size), || {
            let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
            for (member, seed) in std::iter::from_fn(next) {
                control.check()?;
                member.run(climate, slice as u64, seed);
            }
            Ok(())
        })?;
        let found = members.iter().filter_map(|member| member.best.as_ref());
        best = best.iter().chain(found).min_by_key(|word| word.len()).cloned();
        members.sort_by_cached_key(|member| {
            (member.energy(price.max(knob("SP", 2.0)) as f32) * 16.0) as u64
        });
        let work = round as f64 * size as f64 * slice * UNIT_TIME;
        let spent = budget.spent(work).as_nanos() as f64;
        let step = (spent / total).min(1.0) - progress;
        progress += step;
        if progress >= 1.0 {
            break;
        }
        budget.report(work, control);
        let losers = (size as f64 * knob("KILL", 0.25)).ceil() as usize;
        let (winners, losers) = members.split_at_mut((size - losers).max(1));
        losers.iter_mut().zip(&*winners).for_each(|(loser, winner)| loser.clone_from(winner));
        let planned =
            at_last + (at_first - at_last) * (1.0 - progress / end).max(0.0).powf(knob("SH", 2.0));
        let mean = members.iter().map(wrong).sum::<f64>() / size as f64;
        let lag = match progress < end {
            true => ((mean - planned) / (planned + knob("EC", 5.0))).clamp(-0.1, 0.1),
            false => knob("RISE", 0.5),
        };
        price = (price * (knob("K", 200.0) * lag * step).min(0.5).exp()).clamp(0.05, 1e4);
        if knob("V", 0.0) > 0.0 && round % 20 == 0 {
            eprintln!(
                "{progress:.2} n{size} price {price:.2} len {} wrong {mean:.0} plan {planned:.0} best {:?}",
                members[0].draft.len(),
                best.as_ref().map(Vec::len)
            );
        }
    }
    members[0].complete();
    Ok(best.into_iter().chain(members[0].best.take()).min_by_key(Vec::len))
}
