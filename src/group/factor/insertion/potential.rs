//! How far a draft is from a solution: the wrong places, less a little for the easy ones.
//!
//! Where all colours differ, the wrong places form cycles. One of length 2k + 1 takes k 3-cycles,
//! and one of length 2k takes as many. So an odd cycle is cheaper than its length says.

use super::action::{PieceAction, Place};
use super::draft::{Cell, Draft};

/// What a wrong place counts where all colours differ. Elsewhere it counts 1.
pub const STRICT_WEIGHT: f32 = 1.2;
/// The places that an odd cycle is let off.
const ODD_BONUS: f32 = 0.5;

#[derive(Clone)]
pub struct Potential<'a> {
    action: &'a PieceAction,
    /// For each orbit, whether all its colours differ. They are then below its size.
    is_strict: &'a [bool],
    /// For each colour of one orbit, the colour that is wanted where it is.
    next: Vec<u16>,
}

/// By how many places `effect` lowers the number of wrong ones.
#[inline(always)]
pub fn gain(cells: &[Cell], effect: &[[Place; 2]]) -> i32 {
    let one = |&[from, to]: &[Place; 2]| {
        let (from, to) = (cells[usize::from(from)], cells[usize::from(to)]);
        i32::from(from.have == to.want) - i32::from(to.have == to.want)
    };
    effect.iter().map(one).sum()
}

impl<'a> Potential<'a> {
    pub fn new(action: &'a PieceAction, is_strict: &'a [bool]) -> Self {
        let largest = action.orbits.iter().map(|orbit| orbit.places.len()).max();
        Self { action, is_strict, next: vec![0; largest.unwrap_or(0)] }
    }

    pub fn weight(&self, orbit: usize) -> f32 {
        if self.is_strict[orbit] { STRICT_WEIGHT } else { 1.0 }
    }

    pub fn of(&mut self, draft: &Draft) -> f32 {
        let of_orbit = |(orbit, &wrong): (usize, &usize)| {
            let odd = self.odd_cycles(&draft.cells, orbit, &[]);
            self.weight(orbit) * (wrong as f32 - ODD_BONUS * odd as f32)
        };
        draft.wrong.iter().enumerate().map(of_orbit).sum()
    }

    /// By how much `effect` would lower it.
    pub fn saved(&mut self, cells: &[Cell], effect: &[[Place; 2]]) -> f32 {
        let action = self.action;
        let is_same_orbit = |a: &[Place; 2], b: &[Place; 2]| {
            action.orbit(a[0]) == action.orbit(b[0]) || b[0] == b[1]
        };
        let of_orbit = |part: &[[Place; 2]]| {
            let orbit = action.orbit(part[0][0]);
            let odd = self.odd_cycles(cells, orbit, part) - self.odd_cycles(cells, orbit, &[]);
            self.weight(orbit) * (gain(cells, part) as f32 + ODD_BONUS * odd as f32)
        };
        effect.chunk_by(is_same_orbit).map(of_orbit).sum()
    }

    /// The cycles of odd length above 1 that a strict orbit would have after `effect`.
    #[inline]
    fn odd_cycles(&mut self, cells: &[Cell], orbit: usize, effect: &[[Place; 2]]) -> i32 {
        if !self.is_strict[orbit] {
            return 0;
        }
        let (own, next) = (&cells[self.action.orbits[orbit].places.clone()], &mut self.next);
        own.iter().for_each(|cell| next[usize::from(cell.have)] = cell.want);
        for &[from, to] in effect.iter().filter(|[from, to]| from != to) {
            next[usize::from(cells[usize::from(from)].have)] = cells[usize::from(to)].want;
        }
        let mut count = 0;
        for first in 0..own.len() as u16 {
            // Each colour that is passed becomes a cycle of its own.
            let (mut colour, mut length) = (first, 0);
            while next[usize::from(colour)] != colour {
                colour = std::mem::replace(&mut next[usize::from(colour)], colour);
                length += 1;
            }
            count += length & 1;
        }
        count
    }
}
