//! What the two phases have in common: states, turns between them, and a goal.

use crate::cube::{Metric, Turn};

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

    fn is_goal(state: Self::State) -> bool;

    /// A state with this key.
    fn state(&self, key: u64) -> Self::State;

    /// A path that reaches the goal with fewer moves to go than this is of no further use.
    fn shortest_excursion(metric: Metric) -> u8;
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
