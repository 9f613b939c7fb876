//! What the two phases have in common: states, turns between them, and a goal.

use crate::cube::Turn;
use crate::cube::symmetry::bits;

/// The graph that one phase searches.
pub trait SearchPhase: Sync {
    type State: Copy + Default;

    /// The turns allowed, as a mask of their indices.
    const TURNS: u32;

    /// The turns that a path may end with.
    const LAST_TURNS: u32;

    fn goal(&self) -> Self::State;

    fn turn(&self, state: Self::State, turn: usize) -> Self::State;

    /// The state's image under an axial symmetry, as a number. Only states that a symmetry relates
    /// share a key, and they are equally far from the goal.
    fn key(&self, state: Self::State) -> u64;

    /// The symmetry that [`key`](Self::key) applies.
    fn symmetry(state: Self::State) -> usize;

    /// `state` in each form that it may take: one for each symmetry that [`key`](Self::key) might apply.
    fn forms(&self, state: Self::State) -> impl Iterator<Item = Self::State>;

    /// Calls `each` with each of `turns` and the key of the state after it.
    #[inline(always)]
    fn children(&self, state: Self::State, turns: u32, mut each: impl FnMut(usize, u64)) {
        bits(turns.into()).for_each(|turn| each(turn, self.key(self.turn(state, turn))));
    }

    /// A state with this key.
    fn state(&self, key: u64) -> Self::State;

    /// Whether a path that reaches the goal with `remaining` moves to go is of no further use.
    fn is_dead_end(remaining: u8) -> bool;
}

/// The turns that keep a cube in the subgroup H = ⟨U, D, R2, L2, F2, B2⟩.
pub const SUBGROUP_TURNS: u32 = {
    let (mut mask, mut index) = (0, 0);
    while index < Turn::COUNT {
        let turn = Turn::from_index(index);
        if (turn.face() as usize).is_multiple_of(3) || turn.quarters() == 2 {
            mask |= 1 << index;
        }
        index += 1;
    }
    mask
};

/// R, F, L and B. Each with its inverse leads between H and one other coset.
pub const CROSSING_TURNS: u32 = !SUBGROUP_TURNS & 0o111111;
