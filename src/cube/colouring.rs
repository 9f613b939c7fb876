//! From six anonymous colours to pieces: which colour belongs on which face, and what is wrong.

use std::sync::LazyLock;

use itertools::Itertools;

use super::shape::{DBL, Shape};
use super::stickers::face_of;
use super::{CORNER_FACELETS, CubieCube, EDGE_FACELETS, Face};
use crate::ErrorKind;

/// The face of each of the colours 0 to 5.
pub type Scheme = [Face; 6];

/// For the faces that a piece's stickers belong on, read in base 6: the piece and its orientation.
const fn piece_table<const N: usize>(pieces: &[[usize; N]]) -> [Option<(u8, u8)>; 216] {
    let mut table = [None; 216];
    let mut slot = 0;
    while slot < pieces.len() * N {
        let (piece, orientation) = (slot / N, slot % N);
        let (mut code, mut facelet) = (0, 0);
        while facelet < N {
            code = 6 * code + face_of(pieces[piece][(facelet + N - orientation) % N], 3) as usize;
            facelet += 1;
        }
        table[code] = Some((piece as u8, orientation as u8));
        slot += 1;
    }
    table
}

static CORNERS: [Option<(u8, u8)>; 216] = piece_table(&CORNER_FACELETS);
static EDGES: [Option<(u8, u8)>; 216] = piece_table(&EDGE_FACELETS);

/// One scheme for each of the 30 ways to colour a cube, up to rotation.
static SCHEMES: LazyLock<Vec<Scheme>> = LazyLock::new(|| {
    let schemes = Face::ALL.into_iter().permutations(6).filter_map(|faces| faces.try_into().ok());
    let is_upright = |scheme: &Scheme| {
        scheme[0] == Face::U && scheme[if scheme[1] == Face::D { 2 } else { 1 }] == Face::R
    };
    schemes.filter(is_upright).collect()
});

/// A colour on each facelet of the net. Colours are numbers, and there may be too many.
#[derive(Clone, Copy)]
pub struct Colouring<'a> {
    pub shape: &'static Shape,
    pub colours: &'a [u8],
}

impl Colouring<'_> {
    /// The cube, if turns can solve it, or else the first fault.
    pub fn solvable(self) -> Result<CubieCube, ErrorKind> {
        let cube = self.pieces()?;
        match cube.fault() {
            Some((kind, _)) if !self.shape.is_solvable(&cube) => Err(kind),
            _ => Ok(cube),
        }
    }

    /// The cube, if each piece is there once, named from its centres or its DBL corner.
    pub fn pieces(self) -> Result<CubieCube, ErrorKind> {
        if !self.is_balanced() {
            return Err(ErrorKind::ColourCount);
        }
        self.assemble(&self.scheme().ok_or(ErrorKind::Centres)?)
    }

    /// Whether turns can solve this cube: as [`solvable`](Self::solvable), but quick to say no.
    pub fn is_solvable(self) -> bool {
        let scheme = if self.shape.size == 3 { self.scheme() } else { self.scheme_from_dbl() };
        let cube = scheme.and_then(|scheme| self.assemble(&scheme).ok());
        cube.is_some_and(|cube| self.shape.is_solvable(&cube))
    }

    /// Whether each of six colours covers a sixth of the cube.
    pub fn is_balanced(self) -> bool {
        let mut counts = [0; 7];
        self.colours.iter().for_each(|&colour| counts[usize::from(colour.min(6))] += 1);
        counts[..6].iter().all(|&count| 6 * count == self.colours.len())
    }

    /// Where each colour belongs; `None` if two centres are alike. A faulty 2x2x2 takes the
    /// scheme in which most corners exist.
    pub fn scheme(self) -> Option<Scheme> {
        if self.shape.size == 2 {
            let from_dbl = self.scheme_from_dbl();
            return from_dbl.filter(|scheme| self.broken(scheme).next().is_none()).or_else(|| {
                let schemes = from_dbl.into_iter().chain(SCHEMES.iter().copied());
                schemes.min_by_key(|scheme| self.broken(scheme).count())
            });
        }
        self.scheme_of(std::array::from_fn(|face| self.colours[self.shape.centres[face]]))
    }

    /// The scheme in which the DBL corner is solved. Opposite colours share no corner.
    fn scheme_from_dbl(self) -> Option<Scheme> {
        let bit = |point: &usize| 1u8 << self.colours[*point].min(7);
        let corners = self.shape.corners.map(|corner| corner.iter().map(bit).fold(0, |a, b| a | b));
        let mut colours = [0; 6];
        for point in &self.shape.corners[DBL] {
            let met = corners.iter().filter(|&corner| corner & bit(point) != 0);
            let face = face_of(*point, 2);
            colours[face as usize] = self.colours[*point];
            colours[face.opposite() as usize] = met.fold(0, |a, b| a | b).trailing_ones() as u8;
        }
        self.scheme_of(colours)
    }

    /// The scheme that gives the faces these colours, if they are six different ones.
    fn scheme_of(self, colours: [u8; 6]) -> Option<Scheme> {
        let (mut scheme, mut seen) = (Face::ALL, 0);
        for (face, colour) in Face::ALL.into_iter().zip(colours) {
            *scheme.get_mut(usize::from(colour))? = face;
            seen |= 1 << colour;
        }
        (seen == 0b11_1111).then_some(scheme)
    }

    /// Which piece the colours on these facelets are, and its orientation there.
    pub fn identify(self, facelets: &[usize], scheme: &Scheme) -> Option<(u8, u8)> {
        let code = facelets.iter().try_fold(0, |code, &point| {
            Some(6 * code + *scheme.get(usize::from(self.colours[point]))? as usize)
        })?;
        if facelets.len() == 3 { CORNERS[code] } else { EDGES[code] }
    }

    /// The corners and edges whose colours no piece has.
    pub fn broken(self, scheme: &Scheme) -> impl Iterator<Item = &'static [usize]> {
        let pieces = self.shape.pieces().filter(|piece| piece.len() > 1);
        pieces.filter(move |piece| self.identify(piece, scheme).is_none())
    }

    fn assemble(self, scheme: &Scheme) -> Result<CubieCube, ErrorKind> {
        let (mut cube, mut seen) = (CubieCube::SOLVED, 0u32);
        let identify = |piece| self.identify(piece, scheme).ok_or(ErrorKind::NoSuchPiece);
        for (place, corner) in self.shape.corners.iter().enumerate() {
            (cube.corners[place], cube.twists[place]) = identify(corner)?;
            seen |= 1 << cube.corners[place];
        }
        for (place, edge) in self.shape.edges.iter().enumerate() {
            (cube.edges[place], cube.flips[place]) = identify(edge)?;
            seen |= 256 << cube.edges[place];
        }
        match seen.count_ones() as usize == 8 + self.shape.edges.len() {
            true => Ok(cube),
            false => Err(ErrorKind::DuplicatePiece),
        }
    }
}
