//! The stages of one group, with what all of them share.

use super::signs::signs;
use super::stage::{BYTE_RANGE, PaddedPerm, PermAndInverse, Stage};
use super::symmetry::Symmetry;
use crate::group::factor::alphabet::Numbering;

/// The stages of one group.
#[derive(Debug)]
pub struct MergedTable {
    /// The moved points in base order.
    pub(super) base: Numbering,
    pub(super) stages: Vec<Stage>,
    pub(super) symmetries: Vec<Symmetry>,
    /// For each point, the bit that stands for the sign on its orbit.
    pub(super) orbit_bits: Vec<u8>,
}

impl MergedTable {
    /// The element as seen through a symmetry, and its signs.
    pub(super) fn view(&self, element: &PaddedPerm, symmetry: usize) -> (PermAndInverse, u8) {
        let renamed = &self.symmetries[symmetry].points;
        let mut sides = [[0; BYTE_RANGE]; 2];
        for (&point, &image) in renamed.iter().zip(element) {
            let image = renamed[usize::from(image)];
            (sides[0][usize::from(point)], sides[1][usize::from(image)]) = (image, point);
        }
        (sides, signs(&sides[0], &self.orbit_bits))
    }
}
