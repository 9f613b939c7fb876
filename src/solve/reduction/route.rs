//! The way from a state to the solved cube or to a target, as blocks and then as moves.

use itertools::{Itertools, iproduct};

use super::blocks::{Block, merged};
use super::looks::{breaks, colours};
use super::reducer::{Budget, Reducer};
use crate::puzzle::geometry::rotations;
use crate::{Alg, Control, Error, Perm, Result, State, limits};

/// The two ends of a solution. Without a target, any grip will do.
pub struct Route<'a> {
    pub size: usize,
    pub state: &'a State,
    pub target: Option<&'a State>,
}

impl Route<'_> {
    /// Centres of one colour are alike only in the solved cube, so the way to a target is by that.
    pub fn by_reduction(
        &self,
        reducer: &Reducer,
        budget: Budget,
        control: &Control,
    ) -> Result<Vec<Block>> {
        let (size, state) = (self.size, &self.state.held);
        let solve = |state: &Perm, budget| match breaks(state, size) {
            0 => Ok(Vec::new()),
            _ => reducer.solve(state, budget, control),
        };
        let Some(target) = self.target.filter(|t| breaks(&t.held, size) > 0) else {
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
    pub fn undone(&self, control: &Control) -> Result<Option<Vec<Block>>> {
        let Self { state, target, .. } = *self;
        let onward = target.map_or(Some(Alg::default()), |target| target.alg.clone());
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
    pub fn checked(&self, blocks: &[Block]) -> Result<Alg> {
        let Self { state, target, .. } = *self;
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
