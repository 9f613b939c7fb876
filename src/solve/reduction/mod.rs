//! The 4x4x4 to the 7x7x7 in the block metric, by reduction to a 3x3x3.
//!
//! `plan.rs` reads the phases, `reducer.rs` searches through them, and `finish.rs` solves the
//! 3x3x3. This file answers a request: it tries for a shortest solution first, and minds the time.

mod blocks;
mod finish;
mod looks;
mod plan;
mod reducer;
mod route;
pub(crate) mod scope;
mod tables;

use std::time::Duration;

use super::answer::{Answer, Listing, Solution};
use super::found::Found;
use super::options::Method;
use crate::tables::{Cache, Size};
use crate::{Control, Error, ErrorKind, Metric, Notation, Progress, Request, Result};
use blocks::{Block, merged};
use looks::breaks;
use reducer::Budget;
use route::Route;
use scope::{SIZES, size_of};
pub use tables::Reducers;

/// For each size, the moves within which a state gets a shortest solution.
const SHORTEST: [usize; 4] = [6, 6, 5, 4];
/// For each size, about the bytes that the search takes for each unit of effort.
const SEARCH_BYTES: [u64; 4] = [8 << 20, 24 << 20, 32 << 20, 32 << 20];
/// What the search may take beside the tables, unless the request says.
const SEARCH_MEMORY: Size = Size(1 << 30);
/// Reduction seldom beats so few given moves, since the 3x3x3 alone may need as many.
const FEW_MOVES: usize = 20;

/// The first solution that a search lists, and how far it came.
type Listed = (Option<Solution>, Listing);

/// What the engine lends.
pub struct Means<'a> {
    pub reducers: &'a Reducers,
    pub cache: Option<&'a Cache>,
    pub threads: usize,
    /// The search for any puzzle.
    pub shortest: &'a dyn Fn(&Request) -> Result<Listed>,
    /// Answers a request in another metric.
    pub otherwise: &'a dyn Fn(&Request) -> Result<Answer>,
}

/// A request that reduction can answer.
pub struct Reduction<'a> {
    request: &'a Request,
    size: usize,
}

/// What the search for a shortest solution showed.
enum Nearby {
    Solved(Solution),
    AtLeast(usize),
}

impl<'a> Reduction<'a> {
    /// `None` unless the request is for one solution of a whole cube, by any blocks. Any other
    /// that names this method is an error.
    pub fn new(request: &'a Request, control: &Control) -> Result<Option<Self>> {
        let is_plain = request.metric == Metric::Block
            && request.method.is_none_or(|method| method == Method::Reduction)
            && (request.moves.is_none() && request.colours.is_none() && request.goals.is_empty())
            && (request.wildcards == 0 && request.count <= 1 && !request.auf && !request.inverse);
        let mut size = is_plain.then(|| size_of(&request.state.puzzle)).flatten();
        for state in request.target.iter().chain([&request.state]) {
            let is_in_doubt = size.is_some() && state.alg.is_none();
            if is_in_doubt
                && state.notation != Notation::Stickers
                && !state.puzzle.group().contains(&state.held, control)?
            {
                size = None;
            }
        }
        if size.is_none() && request.method == Some(Method::Reduction) {
            let message = "the method reduction gives one solution of a whole 4x4x4 to 7x7x7, \
                           by any moves, in the block metric";
            return Err(Error::syntax(message).help("leave out --method"));
        }
        Ok(size.map(|size| Self { request, size }))
    }

    /// A shortest solution if the state is near its goal, and else one by reduction. If its tables
    /// cannot be had, and the request names no method, a word stands in.
    pub fn solve(&self, means: &Means<'_>, control: &Control) -> Result<Answer> {
        let Request { time, max_length, memory, batch, method, .. } = *self.request;
        let start = control.now();
        let lower_bound = match self.nearby(means, control)? {
            Nearby::Solved(Solution { alg, length, .. }) => {
                let answer = Answer::new([(alg, length)], length, Method::Optimal, Metric::Block);
                let stopped = max_length.filter(|&most| most < length).map(Found::none_within);
                return Ok(Answer { stopped, elapsed: control.since(start), ..answer });
            }
            Nearby::AtLeast(length) => length,
        };
        let given = self.route().undone(control)?;
        let is_usual = time.is_none() && method.is_none();
        let enough = max_length.unwrap_or(if is_usual { FEW_MOVES } else { 0 }).max(lower_bound);
        if let Some(given) = given.as_ref().filter(|given| given.len() <= enough) {
            return self.answer(given, lower_bound, control.since(start), control);
        }

        // A batch pays for its tables once, and not from the time of its first state.
        let (before, deadline) =
            (control.since(start), time.map(|time| start.saturating_add(time)));
        let limits = (memory, deadline.filter(|_| !batch));
        let reducer = match means.reducers.obtain(self.size, means.cache, limits, control) {
            Err(error) if error.kind() == ErrorKind::Limit && control.check().is_ok() => {
                return self.without_tables(error, (lower_bound, deadline), means, control);
            }
            reducer => reducer?,
        };
        let loaded = control.now();
        let room =
            memory.map_or(SEARCH_MEMORY.0, |all| all.0.saturating_sub(reducer.phases.size().0));
        let budget = Budget {
            deadline: match batch {
                true => time.map(|time| loaded.saturating_add(time.saturating_sub(before))),
                false => deadline,
            },
            enough: max_length.filter(|_| self.request.target.is_none()).unwrap_or(0),
            most_effort: room as f64 / SEARCH_BYTES[self.size - SIZES.start()] as f64,
            threads: if batch { 1 } else { means.threads },
        };
        let found = self.route().by_reduction(&reducer, budget, control);
        control.report(Progress::Finished);
        let found = found?;
        let blocks = given.filter(|given| given.len() <= found.len()).unwrap_or(found);
        self.answer(&blocks, lower_bound, before + control.since(loaded), control)
    }

    fn route(&self) -> Route<'a> {
        Route { size: self.size, state: &self.request.state, target: self.request.target.as_ref() }
    }

    /// Looks for a shortest solution, if there may be a short one.
    fn nearby(&self, means: &Means<'_>, control: &Control) -> Result<Nearby> {
        let Request { state, target, time, .. } = self.request;
        // A turn parts or joins at most four rows of neighbouring stickers.
        let at_end = target.as_ref().map_or(0, |target| breaks(&target.held, self.size));
        let least = breaks(&state.held, self.size).abs_diff(at_end).div_ceil(4 * self.size);
        let reach = SHORTEST[self.size - SIZES.start()];
        if least > reach {
            return Ok(Nearby::AtLeast(least));
        }
        let (max_length, time) = (Some(reach), time.map(|time| time / 2));
        match (means.shortest)(&Request { method: None, max_length, time, ..self.request.clone() })
        {
            Ok((Some(solution), _)) => Ok(Nearby::Solved(solution)),
            // That search keeps to a target's grip, which these moves may not reach.
            Ok((None, listing)) if target.is_none() => {
                control.check()?;
                Ok(Nearby::AtLeast(listing.complete_to.map_or(0, |length| length + 1).max(least)))
            }
            _ => control.check().map(|()| Nearby::AtLeast(least)),
        }
    }

    fn without_tables(
        &self,
        cause: Error,
        (lower_bound, deadline): (usize, Option<Duration>),
        means: &Means<'_>,
        control: &Control,
    ) -> Result<Answer> {
        if self.request.method.is_some() {
            return Err(cause);
        }
        let time = deadline.map(|deadline| deadline.saturating_sub(control.now()));
        // Words in single layers are far shorter than words in blocks.
        let by_layers =
            Request { metric: Metric::Half, max_length: None, time, ..self.request.clone() };
        let found = (means.otherwise)(&by_layers)?;
        let blocks = merged(self.size, found.best().alg.moves().map(|one| one.perm()));
        let blocks = blocks.ok_or_else(|| Error::internal("a move of the word is no turn"))?;
        let answer = self.answer(&blocks, lower_bound, found.elapsed, control)?;
        let notes = vec![format!("{cause}, so this solution may be a long one")];
        Ok(Answer { method: found.method, notes, ..answer })
    }

    fn answer(
        &self,
        blocks: &[Block],
        lower_bound: usize,
        elapsed: Duration,
        control: &Control,
    ) -> Result<Answer> {
        let (alg, length) = (self.route().checked(blocks)?, blocks.len());
        let too_long = self.request.max_length.filter(|&most| length > most).map(|most| {
            Error::limit(format!("no solution within the limit of {most} moves was found"))
        });
        let answer =
            Answer::new([(alg, length)], lower_bound.min(length), Method::Reduction, Metric::Block);
        Ok(Answer { stopped: control.check().err().or(too_long), elapsed, ..answer })
    }
}
