//! What the two phases have in common: states, turns between them, and a goal.

use crate::cube::Turn;

/// The graph that one phase searches.
pub trait Space: Sync {
    type State: Copy + Default;

    /// The turns allowed, as a mask of their indices.
    const TURNS: u32;

    fn goal(&self) -> Self::State;

    fn turn(&self, state: Self::State, turn: usize) -> Self::State;

    /// A number that only states related by a symmetry share. They are equally far from the goal.
    fn key(&self, state: Self::State) -> u64;

    /// Calls `each` with every key that the states related to `state` may have.
    fn keys(&self, state: Self::State, each: impl FnMut(u64));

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
