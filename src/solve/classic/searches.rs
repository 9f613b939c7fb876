//! Four searches, each the one before with one more idea. None turns a face twice in a row, and
//! of two opposite faces they try only one order.

use std::collections::VecDeque;

use ahash::AHashMap;

use super::corners::CornerDatabase;
use super::model::Cube;
use crate::bits::bits;
use crate::cube::Turn;
use crate::tables::{Size, ensure_available};
use crate::{Control, Error, Perm, Result};

/// Nodes between two looks at the clock.
const POLL: u64 = 1 << 12;

/// The turns that solve the cube, if a search within its limit of length found some.
type Outcome = Result<Option<Vec<Turn>>>;

/// What the searches share: the goal, the limits, and a count of the cubes looked at.
pub struct ClassicSearch<'a, C> {
    solved: C,
    longest: usize,
    control: &'a Control,
    pub nodes: u64,
}

fn turns_after(last: Option<Turn>) -> impl Iterator<Item = Turn> {
    bits(last.map_or(Turn::EVERY, Turn::followers).into()).map(Turn::from_index)
}

impl<'a, C: Cube> ClassicSearch<'a, C> {
    pub fn new(longest: usize, control: &'a Control) -> Self {
        Self { solved: C::new(&Perm::identity()), longest, control, nodes: 0 }
    }

    fn is_solved(&mut self, cube: &C) -> Result<bool> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL) {
            self.control.check()?;
        }
        Ok(*cube == self.solved)
    }

    /// Breadth first: all cubes one turn away, then two, and so on. The first solution is a
    /// shortest one, but every cube seen must be kept.
    pub fn breadth_first(&mut self, start: C, memory: Size) -> Outcome {
        // A hash table and a queue that have just doubled are half empty, beside the old ones.
        let bytes_each = 3 * (size_of::<(C, Option<Turn>)>() + size_of::<(C, usize)>()) as u64;
        let mut last_turn = AHashMap::from([(start, None)]);
        let mut queue = VecDeque::from([(start, 0)]);
        let mut solved = self.is_solved(&start)?;
        while let Some((cube, depth)) =
            queue.pop_front().filter(|&(_, depth)| !solved && depth < self.longest)
        {
            let bytes = bytes_each * last_turn.len() as u64;
            if bytes > memory.0 {
                let message = format!(
                    "breadth-first search filled its {memory} of memory at depth {}",
                    depth + 1
                );
                return Err(
                    Error::limit(message).help("raise --memory, or try iddfs, which needs none")
                );
            }
            if last_turn.len() + Turn::COUNT > last_turn.capacity() {
                ensure_available(bytes)?;
            }
            for turn in turns_after(last_turn[&cube]) {
                let next = cube.turned(turn);
                solved |= self.is_solved(&next)?;
                last_turn.entry(next).or_insert_with(|| {
                    queue.push_back((next, depth + 1));
                    Some(turn)
                });
            }
        }
        let (mut cube, mut turns) = (self.solved, Vec::new());
        while let Some(&Some(turn)) = last_turn.get(&cube) {
            turns.insert(0, turn);
            cube = cube.turned(turn.inverse());
        }
        Ok(solved.then_some(turns))
    }

    /// Depth first: follows each path to the limit before it tries the next. It needs no memory,
    /// but the first solution need not be a shortest one.
    pub fn depth_first(&mut self, start: C) -> Outcome {
        self.descend(start, None, self.longest, &|_| 0)
    }

    /// Iterative deepening: depth first with the limits 0, 1, 2, ... It finds a shortest solution
    /// without memory, and the repeated work is only a twelfth of the last round's.
    pub fn iterative_deepening(&mut self, start: C) -> Outcome {
        self.deepen(start, &|_| 0)
    }

    /// IDA*: iterative deepening that turns back where the corners alone need more turns than remain.
    pub fn ida_star(&mut self, start: C, corners: &CornerDatabase) -> Outcome {
        self.deepen(start, &|cube| corners.distance(cube))
    }

    fn deepen(&mut self, start: C, heuristic: &impl Fn(&C) -> usize) -> Outcome {
        (0..=self.longest)
            .find_map(|limit| self.descend(start, None, limit, heuristic).transpose())
            .transpose()
    }

    fn descend(
        &mut self,
        cube: C,
        last: Option<Turn>,
        remaining: usize,
        heuristic: &impl Fn(&C) -> usize,
    ) -> Outcome {
        if self.is_solved(&cube)? {
            return Ok(Some(Vec::new()));
        }
        if remaining > 0 && heuristic(&cube) <= remaining {
            for turn in turns_after(last) {
                if let Some(mut turns) =
                    self.descend(cube.turned(turn), Some(turn), remaining - 1, heuristic)?
                {
                    turns.insert(0, turn);
                    return Ok(Some(turns));
                }
            }
        }
        Ok(None)
    }
}
