//! The search for one size of cube: through the phases, and then as a 3x3x3.

use std::time::Duration;

use itertools::Itertools;

use super::blocks::{Block, merged};
use super::finish::finish;
use super::plan;
use crate::cube::{CubieCube, Turn};
use crate::puzzle::geometry::rotations;
use crate::search::phases::Phases;
use crate::{Control, Error, Perm, Puzzle, Result};

/// The nodes of the 3x3x3's search for each unit of effort.
const NODES: f64 = 8e5;
/// With a time to spend, the first search has this effort, and tells how long the next may take.
const PROBE: f64 = 1.0 / 16.0;
/// A search that finds no way is run again with twice the effort, up to this.
const LAST_RESORT: f64 = 16.0;

/// How much to search.
#[derive(Clone, Copy)]
pub struct Budget {
    /// The clock's reading at which to stop. Without one, the work is that of an effort of 1.
    pub deadline: Option<Duration>,
    /// A length that ends the search before the deadline.
    pub enough: usize,
    /// The effort for which there is memory.
    pub most_effort: f64,
    pub threads: usize,
}

pub struct Reducer {
    size: usize,
    blocks: Vec<Block>,
    moves: Vec<Perm>,
    pub phases: Phases,
}

impl Reducer {
    /// Its phases are still to be filled.
    pub fn new(size: usize, control: &Control) -> Result<Self> {
        let blocks = Block::all(size);
        let moves = blocks.iter().map(|block| block.perm(size)).collect_vec();
        let phases = Phases::new(&moves, 6 * size * size, &plan::phases(size)?, control)?;
        Ok(Self { size, blocks, moves, phases })
    }

    /// Blocks that leave each face of `state` in one colour. The first search is always completed.
    /// After that, the deadline or an interruption gives the best so far.
    pub fn solve(&self, state: &Perm, budget: Budget, control: &Control) -> Result<Vec<Block>> {
        let state = &self.framed(state);
        let mut effort =
            if budget.deadline.is_some() { PROBE } else { budget.most_effort.clamp(PROBE, 1.0) };
        let (mut best, mut start) = loop {
            let start = control.now();
            match self.attempt(state, effort, budget.threads, control)? {
                Some(first) => break (first, start),
                None if effort < LAST_RESORT => effort *= 2.0,
                None => return Err(Error::limit("no way through the phases was found")),
            }
        };
        let Some(deadline) = budget.deadline else { return Ok(best) };
        let timed = control.with_time_limit(deadline.saturating_sub(control.now()));
        // The first search is narrow and often goes astray, so its time may say too much.
        let mut least_growth = 4.0;
        while best.len() > budget.enough && timed.check().is_ok() {
            // Times vary from run to run, so part of what is left is held back.
            let left = deadline.saturating_sub(control.now());
            let growth =
                0.7 * left.div_duration_f64(control.since(start).max(Duration::from_nanos(1)));
            // A search that is much narrower than the last seldom does better.
            let next = budget.most_effort.min(effort * growth.clamp(least_growth, 24.0));
            if next <= PROBE.max(effort / 4.0) || next == effort {
                break;
            }
            (effort, start, least_growth) = (next, control.now(), 0.0);
            match self.attempt(state, effort, budget.threads, &timed) {
                Ok(Some(found)) if found.len() < best.len() => best = found,
                Err(error) if timed.check().is_ok() => return Err(error),
                Err(_) => break,
                Ok(_) => {}
            }
        }
        Ok(best)
    }

    /// `state` with its colours named after the middle centres, if it has any.
    fn framed(&self, state: &Perm) -> Perm {
        let area = self.size * self.size;
        let is_framed =
            |perm: &Perm| (0..6).map(|f| f * area + area / 2).all(|c| perm.image(c) == c);
        let mut renamed = rotations(self.size).into_iter().map(|rotation| &rotation * state);
        renamed.find(|perm| self.size % 2 == 1 && is_framed(perm)).unwrap_or_else(|| state.clone())
    }

    fn attempt(
        &self,
        state: &Perm,
        effort: f64,
        threads: usize,
        control: &Control,
    ) -> Result<Option<Vec<Block>>> {
        let paths = self.phases.search(state, effort, threads, control)?;
        let reduced = |path: Vec<u8>| {
            let end =
                path.iter().fold(state.clone(), |end, &one| end * &self.moves[usize::from(one)]);
            Some((path, self.small_cube(&end)?))
        };
        let reductions: Option<Vec<_>> = paths.into_iter().map(reduced).collect();
        let reductions = reductions.ok_or_else(|| Error::internal("the phases left no 3x3x3"))?;
        let reductions = reductions.into_iter().unique_by(|&(_, cube)| cube).collect_vec();
        if reductions.is_empty() {
            return Ok(None);
        }
        let (path, turns) = finish(&reductions, (effort * NODES) as u64, threads, control)?;
        let face = |turn: &Turn| Block {
            face: turn.face().letter(),
            layers: 1,
            quarters: turn.quarters().into(),
        };
        let blocks =
            path.iter().map(|&one| self.blocks[usize::from(one)]).chain(turns.iter().map(face));
        Ok(merged(self.size, blocks.map(|block| block.perm(self.size))))
    }

    /// The 3x3x3 that a reduced cube is, with its colours named after its centres.
    fn small_cube(&self, reduced: &Perm) -> Option<CubieCube> {
        let (size, last) = (self.size, self.size - 1);
        let large =
            |p: usize| (p / 9 * size + [0, 1, last][p / 3 % 3]) * size + [0, 1, last][p % 3];
        let line = |line: usize| usize::from(line > 0) + usize::from(line == last);
        let small = |p: usize| p / (size * size) * 9 + line(p / size % size) * 3 + line(p % size);
        let perm =
            Perm::from_images((0..54).map(|point| small(reduced.image(large(point))))).ok()?;
        let is_framed = |perm: &Perm| (0..6).all(|face| perm.image(9 * face + 4) == 9 * face + 4);
        let framed = Puzzle::rubik().rotations().iter().map(|grip| grip * &perm).find(is_framed)?;
        CubieCube::from_perm(&framed).filter(CubieCube::is_solvable)
    }
}
