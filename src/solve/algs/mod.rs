//! Requests for the search of any puzzle: partial goals, chosen moves, like colours, further
//! metrics, and lists of every solution.
//!
//! `posing.rs` makes cases of a request, `aim.rs` a search of each case, and `finder.rs` runs them.
//! Where that would take long, `quick.rs` takes a word.

mod aim;
mod allowed_moves;
mod case;
pub mod cases;
mod chain;
pub mod commutators;
mod finder;
mod posing;
mod quick;
mod reasons;
pub mod route;

use aim::Need;
pub use aim::RecentTables;
pub use finder::Finder;
use finder::{Outcome, Scope};

use super::answer::{Answer, Listing, Solution};
use super::options::Method;
use super::words::TURN_DEGREE;
use crate::{Control, Error, ErrorKind, Goal, Request, Result};

/// The nodes that are searched before a quick solution is taken, unless a method is chosen: a
/// few seconds' worth where a short one is the point, and otherwise a tenth of a second's.
const THOROUGH: f64 = 1e9;
const BRIEF: f64 = 1e7;

const GAVE_UP: &str = "a shortest solution would take long to find; --method optimal searches on";
const UNPLAYABLE: &str = "warning: this solution ignores the bandaging, and cannot be played; \
                          --method optimal keeps to it";

impl Finder<'_> {
    /// The request's one goal.
    fn goal(&self) -> Result<Goal> {
        match &self.request.goals[..] {
            [] => Ok(Goal::solved()),
            [goal] => Ok(goal.clone()),
            _ => Err(Error::syntax("only the solutions of one goal can be listed")
                .help("`solve` takes a chain of steps")),
        }
    }

    /// A control that stops after one of so many `parts` of the time.
    fn timed(&self, parts: u32, control: &Control) -> Control {
        self.request
            .time
            .map_or_else(|| control.clone(), |time| control.with_time_limit(time / parts))
    }

    pub fn list(
        &self,
        control: &Control,
        found: &mut (dyn FnMut(Solution) -> bool + Send),
    ) -> Result<Listing> {
        let (max_length, timed) = (self.request.max_length, self.timed(1, control));
        let aims = self.aims(&self.goal()?, Need::Search, &timed)?;
        let only_shortest = max_length.is_none();
        let mut scope = Scope {
            max_length: max_length.unwrap_or(usize::MAX),
            surely: max_length.filter(|&most| most < usize::MAX).unwrap_or(0),
            only_shortest,
            allowance: f64::INFINITY,
        };
        let listing = self.each(&aims, &mut scope, &timed, &mut |(_, solution)| found(solution))?;
        if listing.is_exhaustive && listing.count == 0 { Err(no_way(&aims)) } else { Ok(listing) }
    }

    /// Whether a short solution is the point. Where a whole puzzle is to be solved once, time is
    /// better spent on shortening a word.
    fn is_thorough(&self) -> bool {
        self.request.count > 1 || self.request.auf || self.request.has_partial_goal()
    }

    /// The nodes that are searched before a quick solution is taken.
    fn allowance(&self) -> f64 {
        match (self.request.method, self.is_thorough(), self.request.time) {
            (Some(Method::Optimal), ..) | (None, true, Some(_)) => f64::INFINITY,
            (None, true, None) => THOROUGH,
            (None, false, _) => BRIEF,
            (Some(_), ..) => 0.0,
        }
    }

    pub fn solve(&self, control: &Control) -> Result<Answer> {
        let (Request { method, metric, max_length, .. }, start) = (self.request, control.now());
        let Outcome { mut solutions, quick, lower_bound, stopped } = match self.request.goals.len()
        {
            0 | 1 => self.solve_one(control)?,
            _ => chain::solve(self, self.allowance(), control)?,
        };
        let (shortest, ignores_bandaging) = (solutions[0].length, solutions[0].ignores_bandaging);
        let lower_bound = lower_bound.min(shortest);
        solutions
            .iter_mut()
            .for_each(|one| one.optimal = one.length == lower_bound && !ignores_bandaging);
        let too_long =
            max_length.filter(|&most| shortest > most).map(|most| match most < lower_bound {
                true => Error::limit(format!("no solution has {most} moves or fewer")),
                false => {
                    Error::limit(format!("no solution within the limit of {most} moves was found"))
                }
            });
        let stopped = too_long.or(stopped);
        let gave_up = quick.is_some()
            && self.is_thorough()
            && method.is_none()
            && stopped.is_none()
            && !solutions[0].optimal;
        let notes = [(gave_up, GAVE_UP), (ignores_bandaging, UNPLAYABLE)].into_iter();
        let notes =
            notes.filter(|&(applies, _)| applies).map(|(_, note)| note.to_owned()).collect();
        let method = quick.unwrap_or(Method::Optimal);
        let (metric, elapsed) = (*metric, control.since(start));
        Ok(Answer { solutions, method, metric, lower_bound, stopped, elapsed, nodes: None, notes })
    }

    fn solve_one(&self, control: &Control) -> Result<Outcome> {
        let Request { method, max_length, count, time, ref state, .. } = *self.request;
        let (start, allowance, mut outcome) = (control.now(), self.allowance(), Outcome::default());
        let left = || time.map(|time| time.saturating_sub(control.since(start)));
        // On a large puzzle even the stabiliser chain takes longer than a solution by insertion.
        if allowance <= BRIEF && posing::degree(self.request)? > TURN_DEGREE {
            let aims = self.aims(&self.goal()?, Need::Case, control)?;
            if let Some(((_, one), method)) =
                self.quick(&aims, state.alg.as_ref(), left(), control)?
            {
                let lower_bound = one.length.min(1);
                return Ok(Outcome {
                    solutions: vec![one],
                    quick: Some(method),
                    lower_bound,
                    ..outcome
                });
            }
        }
        let need = if allowance > 0.0 { Need::Search } else { Need::Element };
        let (aims, is_optimal) =
            (self.aims(&self.goal()?, need, control)?, method == Some(Method::Optimal));
        if allowance > 0.0 {
            let max_length = max_length.unwrap_or(usize::MAX);
            let parts = if allowance.is_finite() { 3 } else { 1 };
            let mut scope = Scope { max_length, surely: 0, only_shortest: is_optimal, allowance };
            let listing =
                self.each(&aims, &mut scope, &self.timed(parts, control), &mut |(_, solution)| {
                    outcome.solutions.push(solution);
                    outcome.solutions.len() < count
                })?;
            // An allowance is only a default, and what it ends has a quick solution.
            outcome.stopped = listing.stopped.filter(|error| {
                count > 1 || allowance.is_infinite() || error.kind() == ErrorKind::Interrupted
            });
            match outcome.solutions.first() {
                Some(first) => return Ok(Outcome { lower_bound: first.length, ..outcome }),
                None if !listing.is_exhaustive => {
                    outcome.lower_bound = listing.complete_to.map_or(0, |length| length + 1)
                }
                None if is_optimal || aims[0].element.is_none() => return Err(no_way(&aims)),
                // Only the bandaging stands in the way, and a word ignores that.
                None => {}
            }
        }
        let time = left().filter(|_| allowance.is_finite());
        let quick =
            (!control.is_cancelled()).then(|| self.quick(&aims, state.alg.as_ref(), time, control));
        match quick
            .transpose()?
            .flatten()
            .filter(|((_, one), _)| !one.ignores_bandaging || !is_optimal)
        {
            Some(((_, solution), method)) => {
                Ok(Outcome { solutions: vec![solution], quick: Some(method), ..outcome })
            }
            None => {
                let error = control.check().err().or(outcome.stopped);
                let error = error
                    .unwrap_or_else(|| Error::limit("no solution was found within the limits"));
                Err(error.help(format!("no solution has fewer than {} moves", outcome.lower_bound)))
            }
        }
    }
}

/// The error for a search that has run out of positions.
fn no_way(aims: &[aim::Aim]) -> Error {
    let case = &aims[0].case;
    let message = match case.bandaged.as_ref().map(|start| case.forbidden_place(start)) {
        Some(Some(place)) => {
            format!(
                "the puzzle's bandaging forbids this position: that piece may not lie at {}",
                reasons::place_name(&case.puzzle, place)
            )
        }
        Some(None) => "the puzzle's bandaging leaves no way to the goal".to_owned(),
        None => format!("no sequence of {} can reach the goal", aims[0].moves.title()),
    };
    Error::new(ErrorKind::NotAMember, message)
}
