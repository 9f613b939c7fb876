//! The pieces of the 3x3x3 and the 2x2x2.

use std::sync::OnceLock;

use itertools::Itertools;

use super::cubie::write_pieces;
use super::stickers::face_of;
use super::{CORNER_FACELETS, CubieCube, EDGE_FACELETS, Face};
use crate::Perm;
use crate::puzzle::geometry;

/// The corner that the generators of the 2x2x2 leave in place.
pub(crate) const DBL: usize = 6;

/// Which facelets make each piece.
#[derive(Debug)]
pub(crate) struct Shape {
    pub size: usize,
    pub corners: [[usize; 3]; 8],
    pub edges: &'static [[usize; 2]],
    /// In the order of [`Face::ALL`].
    pub centres: &'static [usize],
    rotations: OnceLock<Vec<Perm>>,
}

pub(crate) static RUBIK: Shape = Shape {
    size: 3,
    corners: CORNER_FACELETS,
    edges: &EDGE_FACELETS,
    centres: &[4, 31, 22, 49, 13, 40],
    rotations: OnceLock::new(),
};

pub(crate) static POCKET: Shape = {
    let mut corners = CORNER_FACELETS;
    let mut slot = 0;
    while slot < 24 {
        let point = corners[slot / 3][slot % 3];
        corners[slot / 3][slot % 3] = point / 9 * 4 + point % 9 / 6 * 2 + point % 3 / 2;
        slot += 1;
    }
    Shape { size: 2, corners, edges: &[], centres: &[], rotations: OnceLock::new() }
};

impl Shape {
    pub fn of(size: usize) -> Option<&'static Self> {
        [&POCKET, &RUBIK].into_iter().find(|shape| shape.size == size)
    }

    pub fn facelets(&self) -> usize {
        6 * self.size * self.size
    }

    /// The corners, the edges and the centres, each as its facelets.
    pub fn pieces(&self) -> impl Iterator<Item = &[usize]> {
        let corners = self.corners.iter().map(|corner| &corner[..]);
        corners.chain(self.edges.iter().map(|edge| &edge[..])).chain(self.centres.chunks(1))
    }

    /// The facelets that fix the cube's frame: the centres, or the DBL corner.
    pub fn anchors(&self) -> &[usize] {
        if self.centres.is_empty() { &self.corners[DBL] } else { self.centres }
    }

    /// The permutation of the facelets. The 2x2x2 takes only the corners of `cube`.
    pub fn perm(&self, cube: &CubieCube) -> Perm {
        if self.size == 3 {
            return cube.to_perm();
        }
        let mut images = [0; 24];
        write_pieces(&mut images, &self.corners, &cube.corners, &cube.twists);
        Perm::from_fn(24, |point| images[point])
    }

    /// The pieces that `perm` moves; `None` if it breaks a piece or moves a centre.
    pub fn cube(&self, perm: &Perm) -> Option<CubieCube> {
        if self.size == 3 {
            return CubieCube::from_perm(perm);
        }
        let mut cube = CubieCube::SOLVED;
        let mut slots = [0; 24];
        self.corners.as_flattened().iter().zip(0..).for_each(|(&point, slot)| slots[point] = slot);
        for (corner, home) in self.corners.iter().enumerate() {
            let slot: usize = *slots.get(perm.image(home[0]))?;
            let (place, twist) = (slot / 3, slot % 3);
            if (1..3).any(|i| perm.image(home[i]) != self.corners[place][(twist + i) % 3]) {
                return None;
            }
            (cube.corners[place], cube.twists[place]) = (corner as u8, twist as u8);
        }
        (Perm::from_fn(24, |point| perm.image(point)) == *perm).then_some(cube)
    }

    /// Whether turns can solve `cube`. Without edges there is no law of signs.
    pub fn is_solvable(&self, cube: &CubieCube) -> bool {
        if self.edges.is_empty() { cube.total_twist() == 0 } else { cube.is_solvable() }
    }

    /// The 24 rotations of the whole cube, the identity first.
    pub fn rotations(&self) -> &[Perm] {
        self.rotations.get_or_init(|| geometry::rotations(self.size))
    }

    /// The face to which `perm` takes each centre of the 3x3x3.
    pub fn face_images(&self, perm: &Perm) -> [Face; 6] {
        std::array::from_fn(|face| face_of(perm.image(self.centres[face]), self.size))
    }

    /// The piece that has this facelet.
    pub fn piece_at(&self, point: usize) -> Option<&[usize]> {
        self.pieces().find(|piece| piece.contains(&point))
    }

    /// The name of a facelet's piece, starting with that facelet's face: `UFR`, `FUR`.
    pub fn name_from(&self, point: usize) -> String {
        let others = self.piece_at(point).unwrap_or_default().iter().filter(|&&p| p != point);
        let letter = |&point: &usize| face_of(point, self.size).letter();
        let others = others.map(letter).sorted_by_key(|&letter| "UDFBRL".find(letter));
        std::iter::once(letter(&point)).chain(others).collect()
    }
}

/// `corner`, `edge` or `centre`.
pub(super) fn kind_of(piece: &[usize]) -> &'static str {
    ["centre", "edge", "corner"][piece.len() - 1]
}
