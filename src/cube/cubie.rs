//! The cube as eight corners and twelve edges, each with a place and an orientation.

use std::array::from_fn;
use std::ops::Mul;
use std::sync::LazyLock;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::Turn;
use crate::{Error, ErrorKind, Perm, Puzzle, Result};

/// The points of the corners URF, UFL, ULB, UBR, DFR, DLF, DBL, DRB, clockwise from U or D.
#[rustfmt::skip]
pub const CORNER_FACELETS: [[usize; 3]; 8] = [
    [8, 27, 20], [6, 18, 11], [0, 9, 38], [2, 36, 29],
    [47, 26, 33], [45, 17, 24], [51, 44, 15], [53, 35, 42],
];

/// The points of the edges UR, UF, UL, UB, DR, DF, DL, DB, FR, FL, BL, BR, in that order of faces.
#[rustfmt::skip]
pub const EDGE_FACELETS: [[usize; 2]; 12] = [
    [5, 28], [7, 19], [3, 10], [1, 37], [50, 34], [46, 25],
    [48, 16], [52, 43], [23, 30], [21, 14], [41, 12], [39, 32],
];

/// A 3x3x3 cube whose centres are at home, described by its pieces.
///
/// Place `i` holds the corner `corners[i]`, whose first sticker lies `twists[i]` steps clockwise
/// from the place's first facelet; likewise for edges.
///
/// ```
/// use cubesift::cube::{CubieCube, Face, Turn};
/// let turns = [Turn::new(Face::R, 1).unwrap(), Turn::new(Face::U, 2).unwrap()];
/// let cube = CubieCube::SOLVED.after(&turns);
/// assert_eq!(cube.after(&Turn::undo(&turns)), CubieCube::SOLVED);
/// // One flipped edge makes a cube, but not one that turns can solve.
/// assert!(!CubieCube::from_perm(&"(8,20)".parse()?).unwrap().is_solvable());
/// # Ok::<(), cubesift::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct CubieCube {
    pub(crate) corners: [u8; 8],
    pub(crate) twists: [u8; 8],
    pub(crate) edges: [u8; 12],
    pub(crate) flips: [u8; 12],
}

#[derive(Deserialize)]
struct Unchecked {
    corners: [u8; 8],
    twists: [u8; 8],
    edges: [u8; 12],
    flips: [u8; 12],
}

impl TryFrom<Unchecked> for CubieCube {
    type Error = Error;

    fn try_from(Unchecked { corners, twists, edges, flips }: Unchecked) -> Result<Self> {
        Self::from_pieces(corners, twists, edges, flips)
    }
}

/// The eighteen turns, derived from the generators of `rubik`.
static TURNS: LazyLock<[CubieCube; Turn::COUNT]> = LazyLock::new(|| {
    from_fn(|index| {
        let turn = Turn::from_index(index);
        let generator = Puzzle::rubik().named_move(&turn.face().letter().to_string());
        generator
            .and_then(|perm| CubieCube::from_perm(&perm.pow(turn.quarters().into())))
            .expect("rubik.ron turns each face")
    })
});

impl CubieCube {
    /// The solved cube.
    pub const SOLVED: Self = Self {
        corners: [0, 1, 2, 3, 4, 5, 6, 7],
        twists: [0; 8],
        edges: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11],
        flips: [0; 12],
    };

    /// The cube with these [`corners`](Self::corners), [`twists`](Self::twists),
    /// [`edges`](Self::edges) and [`flips`](Self::flips). It need not be solvable.
    ///
    /// ```
    /// use cubesift::cube::CubieCube;
    /// let solved = CubieCube::SOLVED;
    /// let superflip = CubieCube::from_pieces(solved.corners(), [0; 8], solved.edges(), [1; 12])?;
    /// assert!(superflip.is_solvable());
    /// assert!(CubieCube::from_pieces([0; 8], [0; 8], solved.edges(), [0; 12]).is_err());
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn from_pieces(
        corners: [u8; 8],
        twists: [u8; 8],
        edges: [u8; 12],
        flips: [u8; 12],
    ) -> Result<Self> {
        let is_whole = |pieces: &[u8]| (0..pieces.len() as u8).all(|piece| pieces.contains(&piece));
        if !is_whole(&corners) || !is_whole(&edges) {
            let message = "the corners must be 0 to 7 and the edges 0 to 11, each once";
            return Err(Error::new(ErrorKind::DuplicatePiece, message));
        }
        if twists.iter().any(|&twist| twist > 2) || flips.iter().any(|&flip| flip > 1) {
            let message = "a twist is 0, 1 or 2, and a flip 0 or 1";
            return Err(Error::new(ErrorKind::NoSuchPiece, message));
        }
        Ok(Self { corners, twists, edges, flips })
    }

    /// The corner at each of the places URF, UFL, ULB, UBR, DFR, DLF, DBL and DRB, by the number
    /// of its own place in that list. This order is Kociemba's.
    pub fn corners(&self) -> [u8; 8] {
        self.corners
    }

    /// For each place of a corner, the thirds of a turn by which its piece is twisted clockwise.
    pub fn twists(&self) -> [u8; 8] {
        self.twists
    }

    /// The edge at each of the places UR, UF, UL, UB, DR, DF, DL, DB, FR, FL, BL and BR.
    pub fn edges(&self) -> [u8; 12] {
        self.edges
    }

    /// For each place of an edge, 1 if its piece is flipped. Only F and B flip edges.
    pub fn flips(&self) -> [u8; 12] {
        self.flips
    }

    /// The cube that `perm` makes of a solved one; `None` if it moves a centre or breaks a piece.
    pub fn from_perm(perm: &Perm) -> Option<Self> {
        let mut cube = Self::SOLVED;
        read_pieces(perm, &CORNER_FACELETS, &mut cube.corners, &mut cube.twists)?;
        read_pieces(perm, &EDGE_FACELETS, &mut cube.edges, &mut cube.flips)?;
        (cube.to_perm() == *perm).then_some(cube)
    }

    /// The permutation of the 54 facelets.
    pub fn to_perm(&self) -> Perm {
        let mut images: [usize; 54] = from_fn(|point| point);
        write_pieces(&mut images, &CORNER_FACELETS, &self.corners, &self.twists);
        write_pieces(&mut images, &EDGE_FACELETS, &self.edges, &self.flips);
        Perm::from_fn(54, |point| images[point])
    }

    /// A solved cube after one turn.
    #[inline]
    pub fn of_turn(turn: Turn) -> Self {
        TURNS[turn.index()]
    }

    /// This cube after `turns`.
    #[must_use]
    pub fn after(self, turns: &[Turn]) -> Self {
        turns.iter().fold(self, |cube, &turn| cube * Self::of_turn(turn))
    }

    /// The cube that undoes this one.
    #[must_use]
    #[inline(always)]
    pub fn inverse(&self) -> Self {
        let mut inverse = Self::SOLVED;
        for (place, &piece) in self.corners.iter().enumerate() {
            inverse.corners[corner(piece)] = place as u8;
            inverse.twists[corner(piece)] = (3 - self.twists[place]) % 3;
        }
        for (place, &piece) in self.edges.iter().enumerate() {
            inverse.edges[edge(piece)] = place as u8;
            inverse.flips[edge(piece)] = self.flips[place];
        }
        inverse
    }

    /// The sum of the corners' twists, modulo 3. Turns keep it.
    pub fn total_twist(&self) -> u8 {
        self.twists.iter().sum::<u8>() % 3
    }

    /// The sum of the edges' flips, modulo 2. Turns keep it.
    pub fn total_flip(&self) -> u8 {
        self.flips.iter().sum::<u8>() % 2
    }

    /// Whether corners and edges are permuted with the same sign. Turns keep it.
    pub fn signs_agree(&self) -> bool {
        is_odd(&self.corners) == is_odd(&self.edges)
    }

    /// Whether the corners are permuted oddly, as they are after an odd number of quarter turns.
    pub(crate) fn is_odd(&self) -> bool {
        is_odd(&self.corners)
    }

    /// Whether turns can solve this cube.
    pub fn is_solvable(&self) -> bool {
        self.fault().is_none()
    }

    /// The first law of the turns that this cube breaks, with its name for people.
    pub(crate) fn fault(&self) -> Option<(ErrorKind, &'static str)> {
        match () {
            () if self.total_twist() != 0 => {
                Some((ErrorKind::TwistedCorner, "a corner is twisted"))
            }
            () if self.total_flip() != 0 => Some((ErrorKind::FlippedEdge, "an edge is flipped")),
            () if !self.signs_agree() => Some((ErrorKind::Parity, "two pieces are exchanged")),
            () => None,
        }
    }

    /// A uniformly random solvable cube.
    pub fn random(rng: &mut impl Rng) -> Self {
        let mut cube = Self::SOLVED;
        cube.corners.shuffle(rng);
        cube.edges.shuffle(rng);
        if !cube.signs_agree() {
            cube.edges.swap(0, 1);
        }
        cube.twists[1..].fill_with(|| rng.random_range(0..3));
        cube.twists[0] = (3 - cube.total_twist()) % 3;
        cube.flips[1..].fill_with(|| rng.random_range(0..2));
        cube.flips[0] = cube.total_flip();
        cube
    }
}

impl Mul for CubieCube {
    type Output = Self;

    /// `self`, then `other`.
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let corner = |place: usize| corner(other.corners[place]);
        let edge = |place: usize| edge(other.edges[place]);
        Self {
            corners: from_fn(|place| self.corners[corner(place)]),
            twists: from_fn(|place| (self.twists[corner(place)] + other.twists[place]) % 3),
            edges: from_fn(|place| self.edges[edge(place)]),
            flips: from_fn(|place| self.flips[edge(place)] ^ other.flips[place]),
        }
    }
}

/// A corner as an index that needs no bounds check, so that the compiler can drop the work on the
/// parts of a cube that a caller does not read.
#[inline(always)]
pub(super) fn corner(number: u8) -> usize {
    usize::from(number) % 8
}

/// As [`corner`], for an edge.
#[inline(always)]
pub(super) fn edge(number: u8) -> usize {
    usize::from(number).min(11)
}

fn is_odd(pieces: &[u8]) -> bool {
    let inversions = |(i, a): (usize, &u8)| pieces[..i].iter().filter(|&b| b > a).count();
    pieces.iter().enumerate().map(inversions).sum::<usize>() % 2 == 1
}

/// Follows each piece's first sticker; `None` unless the pieces fill different places.
fn read_pieces<const N: usize>(
    perm: &Perm,
    facelets: &[[usize; N]],
    pieces: &mut [u8],
    orientations: &mut [u8],
) -> Option<()> {
    let mut filled = 0u16;
    for (piece, home) in facelets.iter().enumerate() {
        let image = perm.image(home[0]);
        let slot = facelets.as_flattened().iter().position(|&point| point == image)?;
        pieces[slot / N] = piece as u8;
        orientations[slot / N] = (slot % N) as u8;
        filled |= 1 << (slot / N);
    }
    (filled.count_ones() as usize == facelets.len()).then_some(())
}

/// Sends the stickers of each piece to the facelets of its place.
pub(super) fn write_pieces<const N: usize>(
    images: &mut [usize],
    facelets: &[[usize; N]],
    pieces: &[u8],
    orientations: &[u8],
) {
    for (place, (&piece, &orientation)) in pieces.iter().zip(orientations).enumerate() {
        for (sticker, &home) in facelets[usize::from(piece)].iter().enumerate() {
            images[home] = facelets[place][(sticker + usize::from(orientation)) % N];
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;

    use super::*;
    use crate::Control;

    #[test]
    fn pieces_multiply_as_facelets_do() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..200 {
            let (a, b) = (CubieCube::random(&mut rng), CubieCube::random(&mut rng));
            assert_eq!((a * b).to_perm(), &a.to_perm() * &b.to_perm());
            assert_eq!(a.inverse().to_perm(), a.to_perm().inverse());
            assert_eq!(CubieCube::from_perm(&a.to_perm()), Some(a));
        }
    }

    #[test]
    fn the_three_laws_decide_membership() {
        let mut rng = ChaCha8Rng::seed_from_u64(2);
        for fault in 0..12 {
            let mut cube = CubieCube::random(&mut rng);
            cube.twists[0] = (cube.twists[0] + fault % 3) % 3;
            cube.flips[0] ^= fault / 3 % 2;
            cube.edges.swap(0, usize::from(fault / 6));
            let member = Puzzle::rubik().group().contains(&cube.to_perm(), &Control::new());
            assert_eq!((member.unwrap(), cube.is_solvable()), (fault == 0, fault == 0));
        }
    }

    #[test]
    fn a_broken_piece_is_no_cube() {
        for cycles in ["(9,28)", "(5,23)", "(1,2)", "(1,55)", "(7,28)"] {
            assert_eq!(CubieCube::from_perm(&cycles.parse().unwrap()), None, "{cycles}");
        }
    }
}
