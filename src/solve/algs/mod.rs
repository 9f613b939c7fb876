//! Requests for the search of any puzzle: partial goals, chosen moves, like colours, further
//! metrics, and lists of every solution.
//!
//! `posing.rs` makes cases of a request, `aim.rs` a search of each case, and `finder.rs` runs them.

mod aim;
mod case;
pub mod cases;
mod chain;
pub mod commutators;
mod finder;
mod posing;
mod reasons;
mod repertoire;
pub mod route;

pub use aim::Kept;
pub use finder::Finder;
use finder::Scope;

use super::answer::{Answer, Listing, Solution};
use super::options::Method;
use crate::{Control, Error, ErrorKind, Goal, Request, Result};

/// The nodes that are searched before a quick solution is taken, unless a method is chosen: about
/// five seconds' worth where a short one is the point, and otherwise a tenth of a second's.
const THOROUGH: f64 = 1e9;
const BRIEF: f64 = 1e7;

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

    fn timed(&self, control: &Control) -> Control {
        self.request.time.map_or_else(|| control.clone(), |time| control.with_time_limit(time))
    }

    pub fn list(
        &self,
        control: &Control,
        found: &mut (dyn FnMut(Solution) -> bool + Send),
    ) -> Result<Listing> {
        let (max_length, timed) = (self.request.max_length, self.timed(control));
        let aims = self.aims(&self.goal()?, true, &timed)?;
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

    pub fn solve(&self, control: &Control) -> Result<Answer> {
        let Request { method, metric, max_length, count, time, .. } = *self.request;
        let (start, count) = (control.now(), count.max(1));
        // Where a whole puzzle is to be solved once, time is better spent on shortening a word.
        let is_thorough = count > 1 || self.request.auf || self.request.has_partial_goal();
        let allowance = match method {
            Some(Method::Optimal) => f64::INFINITY,
            None if is_thorough => {
                if time.is_some() {
                    f64::INFINITY
                } else {
                    THOROUGH
                }
            }
            None => BRIEF,
            Some(_) => 0.0,
        };
        let (mut solutions, mut is_rough, mut lower_bound, mut stopped) =
            (Vec::new(), false, 0, None);
        if self.request.goals.len() > 1 {
            solutions = chain::solve(self, allowance.min(1e15), &mut is_rough, control)?;
        } else {
            let aims = self.aims(&self.goal()?, allowance > 0.0, control)?;
            if allowance > 0.0 {
                let only_shortest = method == Some(Method::Optimal);
                let mut scope = Scope {
                    max_length: max_length.unwrap_or(usize::MAX),
                    surely: 0,
                    only_shortest,
                    allowance,
                };
                let listing =
                    self.each(&aims, &mut scope, &self.timed(control), &mut |(_, solution)| {
                        solutions.push(solution);
                        solutions.len() < count
                    })?;
                lower_bound = solutions
                    .first()
                    .map_or(listing.complete_to.map_or(0, |n| n + 1), |one| one.length);
                let is_hopeless = listing.is_exhaustive && solutions.is_empty();
                match listing.stopped {
                    _ if is_hopeless && (method.is_some() || aims[0].element.is_none()) => {
                        return Err(no_way(&aims));
                    }
                    _ if is_hopeless => lower_bound = 0,
                    Some(error)
                        if solutions.is_empty() && error.kind() == ErrorKind::Interrupted =>
                    {
                        return Err(nothing_below(error, lower_bound));
                    }
                    // The allowance is only a default, and what it ends has a quick solution.
                    error => stopped = error.filter(|_| count > 1 || allowance.is_infinite()),
                }
            }
            if solutions.is_empty() {
                let time = time
                    .filter(|_| allowance.is_finite())
                    .map(|time| time.saturating_sub(control.since(start)));
                let quick = self.quick(&aims, self.request.state.alg.as_ref(), time, control)?;
                let quick = quick
                    .filter(|(_, one)| !one.ignores_bandaging || method != Some(Method::Optimal));
                let fault = || {
                    stopped
                        .clone()
                        .unwrap_or_else(|| Error::limit("no solution was found within the limits"))
                };
                solutions.push(quick.ok_or_else(|| nothing_below(fault(), lower_bound))?.1);
                is_rough = true;
            }
        }
        let shortest = solutions[0].length;
        let lower_bound = lower_bound.min(shortest);
        solutions
            .iter_mut()
            .for_each(|one| one.optimal = one.length == lower_bound && !one.ignores_bandaging);
        let too_long =
            max_length.filter(|&most| shortest > most).map(|most| match most < lower_bound {
                true => Error::limit(format!("no solution has {most} moves or fewer")),
                false => {
                    Error::limit(format!("no solution within the limit of {most} moves was found"))
                }
            });
        let mut notes = Vec::new();
        if is_rough
            && is_thorough
            && method.is_none()
            && stopped.is_none()
            && too_long.is_none()
            && !solutions[0].optimal
        {
            notes.push(
                "a shortest solution would take long to find; --method optimal searches on"
                    .to_owned(),
            );
        }
        if solutions[0].ignores_bandaging {
            notes.push("warning: this solution ignores the bandaging, and cannot be played; --method optimal keeps to it".to_owned());
        }
        let method = if is_rough { self.request.quick_method() } else { Method::Optimal };
        let (stopped, elapsed) = (too_long.or(stopped), control.since(start));
        Ok(Answer { solutions, method, metric, lower_bound, stopped, elapsed, nodes: None, notes })
    }
}

fn nothing_below(error: Error, length: usize) -> Error {
    error.help(format!("no solution has fewer than {length} moves"))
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
