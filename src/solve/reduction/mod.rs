//! The 4x4x4 to the 7x7x7 in the block metric, by reduction to a 3x3x3.
//!
//! `plan.rs` reads the phases, `reducer.rs` searches through them, and `finish.rs` solves the
//! 3x3x3. This file answers a request: it tries for a shortest solution first, and minds the time.

mod blocks;
mod finish;
mod plan;
mod reducer;

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use itertools::{Itertools, iproduct};

use super::answer::Answer;
use super::options::Method;
use super::recent::Recent;
use crate::puzzle::geometry::{layers, rotations};
use crate::tables::{Cache, Size};
use crate::{
    Alg, Control, Error, ErrorKind, Metric, Move, Notation, Perm, Progress, Puzzle, Request,
    Result, State, limits,
};
use blocks::{Block, merged};
use reducer::{Budget, MOST_EFFORT, Reducer};

const SIZES: RangeInclusive<usize> = 4..=7;
/// For each of those, the moves within which a state gets a shortest solution.
const SHORTEST: [usize; 4] = [6, 6, 5, 4];
/// About what an entry of a table takes to build.
const ENTRY_TIME: Duration = Duration::from_nanos(100);
/// About what the beams take for each unit of effort.
const BEAM_MEMORY: Size = Size(32 << 20);

/// The reducers that have their tables, by size.
pub type Reducers = Recent<usize, Reducer>;

/// The size of `puzzle`, if it is a whole cube that has phases.
fn size_of(puzzle: &Puzzle) -> Option<usize> {
    let is_whole = |&size: &usize| layers(size).generators() == puzzle.group().generators();
    let is_plain = puzzle.orbits().is_empty() && puzzle.forbidden().is_empty();
    puzzle.cube_size().filter(|size| is_plain && SIZES.contains(size)).filter(is_whole)
}

/// How a solution of `state` is counted unless the request says: by blocks on these cubes, if it
/// is given as a cuber would give it.
pub fn usual_metric(state: &State) -> Metric {
    let is_cubers = |size: usize| match &state.alg {
        Some(alg) => {
            // Moves that are all single layers, and not all faces, are counted as they are given.
            let names = state.puzzle.group().names();
            let moves = alg.moves().take(limits::WORD_LETTERS).unique_by(Move::key).collect_vec();
            let moved = |one: &Move| one.once().support().count();
            let is_wide = |one: &Move| {
                ![4 * size, 4 * size + size * size / 2 * 2, 6 * size * size / 2 * 2 - size % 2 * 2]
                    .contains(&moved(one))
            };
            let is_layer =
                |one: &Move| moved(one) == 4 * size || names.iter().any(|name| name == one.name());
            moves.iter().any(is_wide) || !moves.iter().any(is_layer)
        }
        None => state.notation == Notation::Stickers,
    };
    if size_of(&state.puzzle).is_some_and(is_cubers) { Metric::Block } else { Metric::default() }
}

/// One request, and what it may use.
pub struct Reduction<'a> {
    request: &'a Request,
    size: usize,
}

/// What came of a request.
pub enum Reduced {
    Answer(Answer),
    /// The tables cannot be had, for this reason.
    Refused(Error),
}

impl<'a> Reduction<'a> {
    /// `None` unless the request is for one solution of a whole cube, by any blocks.
    pub fn new(request: &'a Request, control: &Control) -> Result<Option<Self>> {
        let is_plain = request.metric == Metric::Block
            && request.method.is_none_or(|method| method == Method::Reduction)
            && (request.moves.is_none() && request.colours.is_none() && request.goals.is_empty())
            && (request.wildcards == 0 && request.count <= 1 && !request.auf && !request.inverse);
        let Some(size) = is_plain.then(|| size_of(&request.state.puzzle)).flatten() else {
            return Ok(None);
        };
        for state in request.target.iter().chain([&request.state]) {
            if state.notation == Notation::Cycles
                && !state.puzzle.group().contains(&state.held, control)?
            {
                return Ok(None);
            }
        }
        Ok(Some(Self { request, size }))
    }

    /// The length up to which a shortest solution is sought first.
    pub fn reach(&self) -> usize {
        SHORTEST[self.size - SIZES.start()]
    }

    /// No solution is shorter, since a turn joins at most four rows of neighbouring stickers.
    pub fn lower_bound(&self) -> usize {
        let breaks = |state: &State| breaks(&state.held, self.size);
        let at_end = self.request.target.as_ref().map_or(0, breaks);
        breaks(&self.request.state).abs_diff(at_end).div_ceil(4 * self.size)
    }

    /// Solves the request, which began when the clock read `start`, and has no solution shorter
    /// than `lower_bound`.
    pub fn solve(
        &self,
        (kept, cache, threads): (&Reducers, Option<&Cache>, usize),
        (start, lower_bound): (Duration, usize),
        control: &Control,
    ) -> Result<Reduced> {
        let Request { ref state, ref target, time, max_length, memory, batch, .. } = *self.request;
        let (before, deadline) =
            (control.since(start), time.map(|time| start.saturating_add(time)));
        let given = self.undone(control)?;
        let (mut blocks, mut elapsed) = (given.clone().filter(|g| g.len() <= lower_bound), before);
        if blocks.is_none() {
            let reducer = match self.reducer(kept, cache, deadline, control) {
                Err(error) if error.kind() == ErrorKind::Limit && control.check().is_ok() => {
                    return Ok(Reduced::Refused(error));
                }
                reducer => reducer?,
            };
            let room = memory.map(|memory| memory.0.saturating_sub(reducer.phases.size().0));
            let most_effort = room.map_or(MOST_EFFORT, |room| room as f64 / BEAM_MEMORY.0 as f64);
            let budget = Budget {
                deadline,
                enough: max_length.filter(|_| target.is_none()).unwrap_or(0),
                most_effort: most_effort.clamp(0.25, MOST_EFFORT),
                threads: if batch { 1 } else { threads },
            };
            let loaded = control.now();
            let found = self.by_reduction(&reducer, budget, control);
            control.report(Progress::Finished);
            blocks = given.into_iter().chain([found?]).min_by_key(Vec::len);
            elapsed += control.since(loaded);
        }
        let blocks = blocks.unwrap_or_default();
        let alg = self.checked(&blocks, state, target.as_ref())?;
        let too_long = max_length.filter(|&most| blocks.len() > most).map(|most| {
            Error::limit(format!("no solution within the limit of {most} moves was found"))
        });
        let stopped = control.check().err().or(too_long);
        let lower_bound = lower_bound.min(blocks.len());
        let answer =
            Answer::new([(alg, blocks.len())], lower_bound, Method::Reduction, Metric::Block);
        Ok(Reduced::Answer(Answer { stopped, elapsed, ..answer }))
    }

    /// The reducer with its tables. Fails as a `Limit` if they would take too much time or memory.
    fn reducer(
        &self,
        kept: &Reducers,
        cache: Option<&Cache>,
        deadline: Option<Duration>,
        control: &Control,
    ) -> Result<Arc<Reducer>> {
        let fits = |reducer: &Reducer| match (self.request.memory, reducer.phases.size()) {
            (Some(memory), size) if memory < size => {
                Err(Error::limit(format!("the tables of reduction need {size}")))
            }
            _ => Ok(()),
        };
        let make = || {
            let mut reducer = Reducer::new(self.size, control)?;
            fits(&reducer)?;
            let building = ENTRY_TIME * reducer.phases.entries_to_build(cache) as u32;
            let left = deadline.map(|deadline| deadline.saturating_sub(control.now()));
            let too_slow = || {
                Error::limit(
                    "the tables of reduction take longer than this to build (a run without --time keeps them)",
                )
            };
            match left.filter(|_| !building.is_zero()) {
                None => reducer.phases.fill(cache, control)?,
                Some(left) if left < building => return Err(too_slow()),
                Some(left) => {
                    let timed = control.with_time_limit(left);
                    let is_late =
                        |error: &Error| error.kind() == ErrorKind::Limit && timed.check().is_err();
                    let filled = reducer.phases.fill(cache, &timed);
                    filled.map_err(|error| if is_late(&error) { too_slow() } else { error })?;
                }
            }
            Ok((self.size, reducer))
        };
        let reducer = kept.obtain(|&size| size == self.size, make)?;
        fits(&reducer).map(|()| reducer)
    }

    /// Centres of one colour are alike only in the solved cube, so the way to a target is by that.
    fn by_reduction(
        &self,
        reducer: &Reducer,
        budget: Budget,
        control: &Control,
    ) -> Result<Vec<Block>> {
        let (size, state) = (self.size, &self.request.state.held);
        let solve = |state: &Perm, budget| match breaks(state, size) {
            0 => Ok(Vec::new()),
            _ => reducer.solve(state, budget, control),
        };
        let Some(target) = self.request.target.as_ref().filter(|t| breaks(&t.held, size) > 0)
        else {
            return solve(state, budget);
        };
        let half = budget.deadline.map(|end| end - end.saturating_sub(control.now()) / 2);
        let out = solve(state, Budget { deadline: half, ..budget })?;
        let back = solve(&target.held, budget)?;
        let perms = |blocks: &[Block]| blocks.iter().map(|block| block.perm(size)).collect_vec();
        let (out, back) = (perms(&out), perms(&back));
        let end =
            |start: &Perm, moves: &[Perm]| moves.iter().fold(start.clone(), |end, one| end * one);
        let (solved, goal) = (end(state, &out), colours(&end(&target.held, &back), size));
        let grip =
            rotations(size).into_iter().find(|grip| colours(&(&solved * grip), size) == goal);
        // A rotation need not be about one axis, so the way back is turned instead.
        let grip = grip.ok_or_else(unsolved)?.inverse();
        let back = back.iter().rev().map(|one| one.inverse().conjugate(&grip));
        merged(size, out.into_iter().chain(back)).ok_or_else(unsolved)
    }

    /// The blocks that undo the moves that were given, and then make the target's.
    fn undone(&self, control: &Control) -> Result<Option<Vec<Block>>> {
        let Request { state, target, .. } = self.request;
        let onward = target.as_ref().map_or(Some(Alg::default()), |target| target.alg.clone());
        let alg =
            state.alg.as_ref().zip(onward).map(|(given, onward)| given.inverse().then(&onward));
        let Some(alg) = alg.filter(|alg| alg.len() <= limits::WORD_LETTERS as u64) else {
            return Ok(None);
        };
        let alg = alg.simplified(control)?;
        let blocks = merged(
            self.size,
            alg.moves().take_while(|_| !control.is_cancelled()).map(|one| one.perm()),
        );
        control.check().map(|()| blocks)
    }

    /// The moves of `blocks`, with the rotations that a target needs, if they do what was asked.
    fn checked(&self, blocks: &[Block], state: &State, target: Option<&State>) -> Result<Alg> {
        let spelt = |&Block { face, layers, quarters }: &Block| {
            state.puzzle.layers(face, 1, layers).with_amount(quarters)
        };
        let alg: Alg = blocks.iter().map(spelt).collect();
        let end = &state.held * &alg.perm();
        let Some(target) = target else {
            return (breaks(&end, self.size) == 0).then_some(alg).ok_or_else(unsolved);
        };
        let whole = |face, quarters| Block { face, layers: self.size, quarters };
        let turns =
            iproduct!("RUF".chars(), [1, -1, 2]).map(|(f, q)| spelt(&whole(f, q))).collect_vec();
        let mut grips =
            (0..=2).flat_map(|count| turns.iter().cloned().permutations(count)).map(Alg::from_iter);
        let goal = colours(&target.held, self.size);
        let grip = grips.find(|grip| colours(&(&end * &grip.perm()), self.size) == goal);
        Ok(alg.then(&grip.ok_or_else(unsolved)?))
    }
}

fn unsolved() -> Error {
    Error::internal("the moves found do not solve the cube")
}

/// The colour at each place.
fn colours(state: &Perm, size: usize) -> Vec<usize> {
    let sources = state.inverse();
    (0..6 * size * size).map(|place| sources.image(place) / (size * size)).collect()
}

/// The pairs of neighbouring stickers on one face that differ in colour.
fn breaks(state: &Perm, size: usize) -> usize {
    let colours = colours(state, size);
    let pairs = iproduct!(0..6, 0..size, 1..size).flat_map(|(face, line, step)| {
        let at = |row, column| colours[(face * size + row) * size + column];
        [at(line, step - 1) != at(line, step), at(step - 1, line) != at(step, line)]
    });
    pairs.filter(|&differ| differ).count()
}
