//! A short sequence of turns that is copied as cheaply as a number.

use crate::cube::Turn;
use crate::cube::axial::AxialMove;

/// Five bits a turn, the last one lowest, under a leading 1.
#[derive(Clone, Copy, Debug)]
pub struct Path(u128);

impl Default for Path {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Path {
    pub const EMPTY: Self = Self(1);
    /// The most turns that fit.
    pub const CAPACITY: usize = 25;

    #[inline(always)]
    pub fn then(self, turn: Turn) -> Self {
        Self(self.0 << 5 | turn.index() as u128)
    }

    #[inline(always)]
    pub fn then_axial(self, one: AxialMove) -> Self {
        one.turns().fold(self, Self::then)
    }

    pub fn len(self) -> usize {
        self.0.ilog2() as usize / 5
    }

    pub fn last(self) -> Option<Turn> {
        (self.0 > 1).then(|| Turn::from_index(self.0 as usize & 31))
    }

    /// Takes off the last turn, which must be there, and gives its index.
    #[inline(always)]
    pub fn pop(&mut self) -> usize {
        let index = self.0 as usize & 31;
        self.0 >>= 5;
        index
    }

    pub fn turns(self) -> impl Iterator<Item = Turn> {
        (0..self.len())
            .rev()
            .map(move |place| Turn::from_index((self.0 >> (5 * place)) as usize & 31))
    }
}
