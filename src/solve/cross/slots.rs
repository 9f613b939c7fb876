//! A piece is followed by one of its stickers, which lies on one of 24 facelets: its slot.

use std::array::from_fn;

use crate::Perm;

/// The home slots of DR, DF, DL and DB, and of the pair DFR and FR.
pub const CROSS_EDGES: [usize; 4] = [8, 10, 12, 14];
pub const PAIR_CORNER: usize = 12;
pub const PAIR_EDGE: usize = 16;

/// Where `perm` sends each of the 24 `facelets`, as places in that list.
pub fn slot_images(perm: &Perm, facelets: &[usize]) -> [u8; 24] {
    from_fn(|slot| {
        let image = facelets.iter().position(|&point| point == perm.image(facelets[slot]));
        image.expect("a move keeps the kind of a piece") as u8
    })
}
