//! Every solution of a given length, by a depth-first search that the tables prune.

use super::grip::{Grip, Slots};
use super::slots::{CROSS_EDGES, PAIR_CORNER, PAIR_EDGE};
use super::table::{CROSS, Couple, CrossTable, PAIRS, couple};
use crate::cube::{CubieCube, Turn};

/// Some pieces on their way home.
pub trait PartialState: Copy + PartialEq {
    fn after(self, turn: Turn) -> Self;
    /// No solution is shorter than this, and it is 0 only at home.
    fn lower_bound(self) -> usize;
}

/// The four edges of D.
#[derive(Clone, Copy)]
pub struct Cross {
    table: &'static CrossTable,
    near: Couple,
    far: Couple,
}

impl PartialEq for Cross {
    fn eq(&self, other: &Self) -> bool {
        (self.near, self.far) == (other.near, other.far)
    }
}

/// In a grip, the slot of the sticker whose home is `home`. A piece has `N` stickers.
fn slot<const N: usize>(home: usize, grip: &Slots, pieces: &[u8], orientations: &[u8]) -> usize {
    let home = usize::from(grip.from[home]);
    let place = pieces.iter().position(|&piece| usize::from(piece) == home / N).unwrap_or(0);
    grip.to[N * place + (home + usize::from(orientations[place])) % N].into()
}

impl Cross {
    pub fn of(cube: &CubieCube, grip: &Grip) -> Self {
        let [a, b, c, d] =
            CROSS_EDGES.map(|home| slot::<2>(home, &grip.edges, &cube.edges, &cube.flips));
        Self { table: &CROSS, near: couple(a, b), far: couple(c, d) }
    }
}

impl PartialState for Cross {
    #[inline(always)]
    fn after(self, turn: Turn) -> Self {
        let step = |couple| self.table.edges.of(couple)[turn.index()];
        Self { near: step(self.near), far: step(self.far), ..self }
    }

    #[inline(always)]
    fn lower_bound(self) -> usize {
        self.table.distances.of(self.near, self.far)
    }
}

/// The four edges of D, and the pair at the front right.
#[derive(Clone, Copy, PartialEq)]
pub struct XCross {
    cross: Cross,
    pair: Couple,
}

impl XCross {
    pub fn of(cube: &CubieCube, grip: &Grip) -> Self {
        let corner = slot::<3>(PAIR_CORNER, &grip.corners, &cube.corners, &cube.twists);
        let edge = slot::<2>(PAIR_EDGE, &grip.edges, &cube.edges, &cube.flips);
        Self { cross: Cross::of(cube, grip), pair: couple(corner, edge) }
    }
}

impl PartialState for XCross {
    #[inline(always)]
    fn after(self, turn: Turn) -> Self {
        Self { cross: self.cross.after(turn), pair: PAIRS.pair.of(self.pair)[turn.index()] }
    }

    #[inline(always)]
    fn lower_bound(self) -> usize {
        let near = PAIRS.with_near.of(self.cross.near, self.pair);
        self.cross.lower_bound().max(near).max(PAIRS.with_far.of(self.cross.far, self.pair))
    }
}

/// Calls `found` with each [simplified](Turn::simplify) solution of exactly `length` turns in
/// which every turn moves one of the pieces. `start` is seen in `grip`; the turns are not.
pub fn for_each_solution(
    start: impl PartialState,
    grip: &Grip,
    length: usize,
    found: &mut impl FnMut(&[Turn]),
) {
    if start.lower_bound() <= length {
        let held = std::array::from_fn(|index| grip.turn(Turn::from_index(index)));
        descend(start, length, &held, &mut Vec::with_capacity(length), found);
    }
}

fn descend<S: PartialState>(
    state: S,
    left: usize,
    held: &[Turn; Turn::COUNT],
    path: &mut Vec<Turn>,
    found: &mut impl FnMut(&[Turn]),
) {
    if left == 0 {
        return found(path);
    }
    let allowed = path.last().map_or(Turn::EVERY, |last| last.followers());
    for turn in Turn::all().filter(|turn| allowed >> turn.index() & 1 == 1) {
        let next = state.after(held[turn.index()]);
        if next.lower_bound() < left && next != state {
            path.push(turn);
            descend(next, left - 1, held, path, found);
            path.pop();
        }
    }
}
