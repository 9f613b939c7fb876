//! What one sees of a large cube.

use itertools::iproduct;

use crate::Perm;

/// The colour at each place.
pub fn colours(state: &Perm, size: usize) -> Vec<usize> {
    let sources = state.inverse();
    (0..6 * size * size).map(|place| sources.image(place) / (size * size)).collect()
}

/// The pairs of neighbouring stickers on one face that differ in colour.
pub fn breaks(state: &Perm, size: usize) -> usize {
    let colours = colours(state, size);
    let pairs = iproduct!(0..6, 0..size, 1..size).flat_map(|(face, line, step)| {
        let at = |row, column| colours[(face * size + row) * size + column];
        [at(line, step - 1) != at(line, step), at(step - 1, line) != at(step, line)]
    });
    pairs.filter(|&differ| differ).count()
}
