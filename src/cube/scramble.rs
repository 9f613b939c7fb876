//! Random sequences of turns.

use rand::{Rng, RngExt};

use super::Turn;

/// `length` random turns of which none cancels or merges with another: no face turns twice with
/// only its opposite in between. A cube of `size` 2 takes U, R and F, and any other all faces.
pub fn random_turns(size: usize, length: usize, rng: &mut impl Rng) -> Vec<Turn> {
    let choices = if size == 2 { Turn::COUNT / 2 } else { Turn::COUNT };
    let mut turns: Vec<Turn> = Vec::with_capacity(length);
    while turns.len() < length {
        let turn = Turn::from_index(rng.random_range(0..choices));
        let mut earlier = turns.iter().rev().map(|earlier| earlier.face());
        if earlier.find(|&face| face != turn.face().opposite()) != Some(turn.face()) {
            turns.push(turn);
        }
    }
    turns
}
