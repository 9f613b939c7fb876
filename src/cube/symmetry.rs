//! The 48 rotations and reflections of the cube, and tables reduced by them.

use std::array::from_fn;
use std::sync::LazyLock;

use itertools::{Itertools, iproduct};

use super::cubie::{corner, edge};
use super::{CORNER_FACELETS, CubieCube, EDGE_FACELETS, Face, Turn};
use crate::bits::bits;

/// The symmetries that keep the U-D axis. They come first in [`Symmetry::all`].
pub const AXIAL: usize = 16;

/// A way to hold the cube, or its mirror image. It maps each solution to one of equal length.
#[derive(Clone, Debug)]
pub struct Symmetry {
    faces: [Face; 6],
    pub mirrored: bool,
    /// For each place, the place that it goes to and the facelet there that its first one goes to.
    pub corners: [(u8, u8); 8],
    pub edges: [(u8, u8); 12],
}

static ALL: LazyLock<Vec<Symmetry>> = LazyLock::new(|| {
    let new = |(axes, reversed): (Vec<usize>, usize)| {
        let image = |face: usize| axes[face % 3] + 3 * ((face / 3) ^ (reversed >> (face % 3) & 1));
        let faces = from_fn(|face| Face::ALL[image(face)]);
        let odd_axes = (axes[0] + 1) % 3 != axes[1];
        Symmetry {
            faces,
            mirrored: odd_axes != (reversed.count_ones() % 2 == 1),
            corners: places(&CORNER_FACELETS, &faces),
            edges: places(&EDGE_FACELETS, &faces),
        }
    };
    iproduct!((0..3).permutations(3), 0..8).map(new).collect()
});

/// Where a map of the faces takes each place, which is known by the faces that meet there.
fn places<const N: usize, const M: usize>(
    facelets: &[[usize; N]; M],
    faces: &[Face; 6],
) -> [(u8, u8); M] {
    let around = facelets.map(|place| place.map(|point| Face::NET[point / 9]));
    around.map(|from| {
        let image = from.map(|face| faces[face as usize]);
        let meets = |&(place, first): &(usize, usize)| {
            around[place][first] == image[0] && image.iter().all(|f| around[place].contains(f))
        };
        let (place, first) = iproduct!(0..M, 0..N).find(meets).expect("neighbours stay neighbours");
        (place as u8, first as u8)
    })
}

impl Symmetry {
    /// All 48, the identity first. Those from `AXIAL * n` on take U to the `n`th axis.
    pub fn all() -> &'static [Self] {
        &ALL
    }

    /// Those that keep the U-D axis.
    pub fn axial() -> &'static [Self] {
        &ALL[..AXIAL]
    }

    /// The place in [`all`](Self::all) of this symmetry followed by `other`.
    pub fn then(&self, other: &Self) -> usize {
        let faces = self.faces.map(|face| other.faces[face as usize]);
        ALL.iter().position(|product| product.faces == faces).expect("the symmetries are a group")
    }

    /// The symmetry that undoes this one.
    pub fn inverse(&self) -> &'static Self {
        let undoes = |other: &&Self| self.faces.map(|face| other.faces[face as usize]) == Face::ALL;
        ALL.iter().find(undoes).expect("the symmetries are a group")
    }

    /// What `turn` becomes.
    pub fn turn(&self, turn: Turn) -> Turn {
        let first = 3 * self.faces[turn.face() as usize] as usize;
        let image = Turn::from_index(first + turn.index() % 3);
        if self.mirrored { image.inverse() } else { image }
    }

    /// Those that leave `cube` as it is, as a mask of their places in [`all`](Self::all).
    pub fn fixing(cube: &CubieCube) -> u64 {
        let fixes = ALL.iter().map(|symmetry| u64::from(symmetry.cube(cube) == *cube));
        fixes.enumerate().map(|(number, fixes)| fixes << number).sum()
    }

    /// What a rotation does to the pieces, if the centres are left behind.
    pub fn rotation(&self) -> CubieCube {
        debug_assert!(!self.mirrored);
        let mut cube = CubieCube::SOLVED;
        for (piece, &(to, first)) in (0..).zip(&self.corners) {
            (cube.corners[corner(to)], cube.twists[corner(to)]) = (piece, first);
        }
        for (piece, &(to, first)) in (0..).zip(&self.edges) {
            (cube.edges[edge(to)], cube.flips[edge(to)]) = (piece, first);
        }
        cube
    }

    /// What `cube` becomes: the cube that the images of its turns make.
    #[inline(always)]
    pub fn cube(&self, cube: &CubieCube) -> CubieCube {
        let mut image = CubieCube::SOLVED;
        let sense = 1 + u8::from(self.mirrored);
        for (place, &(to, first)) in self.corners.iter().enumerate() {
            let (piece, its_first) = self.corners[corner(cube.corners[place])];
            image.corners[corner(to)] = piece;
            image.twists[corner(to)] = (3 + first - its_first + sense * cube.twists[place]) % 3;
        }
        for (place, &(to, first)) in self.edges.iter().enumerate() {
            let (piece, its_first) = self.edges[edge(cube.edges[place])];
            image.edges[edge(to)] = piece;
            image.flips[edge(to)] = first ^ its_first ^ cube.flips[place];
        }
        image
    }

    /// For each axial symmetry, the index of each turn's image.
    pub fn turn_images() -> [[u8; Turn::COUNT]; AXIAL] {
        from_fn(|s| from_fn(|turn| ALL[s].turn(Turn::from_index(turn)).index() as u8))
    }
}

/// A coordinate's class under the axial symmetries, times 16, plus a symmetry that takes the
/// coordinate to the class's representative. There are fewer than 4,096 classes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reduced(u16);

impl Reduced {
    pub fn new(class: usize, symmetry: usize) -> Self {
        Self((class * AXIAL + symmetry) as u16)
    }

    /// The class and the symmetry as one number.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub fn class(self) -> usize {
        self.index() / AXIAL
    }

    #[inline(always)]
    pub fn symmetry(self) -> usize {
        self.index() % AXIAL
    }
}

/// A coordinate's values sorted into classes under the axial symmetries, so that a table needs a
/// row only for each class.
pub struct Classes {
    reduced: Vec<Reduced>,
    /// For each class, the symmetries that fix its representative, as a mask.
    stabilisers: Vec<u16>,
    /// For each class, its representative after each turn.
    turned: Vec<[Reduced; Turn::COUNT]>,
    turn_images: [[u8; Turn::COUNT]; AXIAL],
    products: [[u8; AXIAL]; AXIAL],
}

impl Classes {
    /// The classes of the coordinate that `read` reads and `write` puts on a cube.
    pub fn new(
        size: usize,
        read: impl Fn(&CubieCube) -> usize,
        write: impl Fn(usize) -> CubieCube,
    ) -> Self {
        let symmetries = Symmetry::axial();
        let inverses: Vec<_> = symmetries.iter().map(Symmetry::inverse).collect();
        const UNSEEN: Reduced = Reduced(u16::MAX);
        let (mut reduced, mut representatives, mut stabilisers) =
            (vec![UNSEEN; size], vec![], vec![]);
        for value in 0..size {
            let Some(cube) = (reduced[value] == UNSEEN).then(|| write(value)) else { continue };
            let mut stabiliser = 0;
            for (symmetry, inverse) in inverses.iter().enumerate().rev() {
                let image = read(&inverse.cube(&cube));
                reduced[image] = Reduced::new(representatives.len(), symmetry);
                stabiliser |= u16::from(image == value) << symmetry;
            }
            representatives.push(cube);
            stabilisers.push(stabiliser);
        }
        let turn = Turn::from_index;
        let row =
            |&cube: &CubieCube| from_fn(|t| reduced[read(&(cube * CubieCube::of_turn(turn(t))))]);
        Self {
            turned: representatives.iter().map(row).collect(),
            turn_images: Symmetry::turn_images(),
            products: from_fn(|a| from_fn(|b| symmetries[a].then(&symmetries[b]) as u8)),
            reduced,
            stabilisers,
        }
    }

    pub fn count(&self) -> usize {
        self.stabilisers.len()
    }

    #[inline(always)]
    pub fn reduce(&self, value: usize) -> Reduced {
        self.reduced[value]
    }

    /// The coordinate after the turn with this index.
    #[inline(always)]
    pub fn turn(&self, from: Reduced, turn: usize) -> Reduced {
        let to = self.turned[from.class()][usize::from(self.turn_images[from.symmetry()][turn])];
        Reduced::new(to.class(), self.products[from.symmetry()][to.symmetry()].into())
    }

    /// Every way to reduce the coordinate: more than one if it is symmetric. A table must hold
    /// the same under each, because a lookup may take any.
    #[inline(always)]
    pub fn alternatives(&self, of: Reduced) -> impl Iterator<Item = Reduced> + '_ {
        let products = &self.products[of.symmetry()];
        bits(self.stabilisers[of.class()].into())
            .map(move |s| Reduced::new(of.class(), products[s].into()))
    }
}

#[cfg(test)]
mod tests {
    use super::super::coord::{ORDERS_OF_8, TWISTS, rank, unrank};
    use super::*;

    #[test]
    fn the_image_of_a_cube_is_made_by_the_images_of_its_turns() {
        let turns: Vec<Turn> = (0..30).map(|n| Turn::from_index((n * n + 5 * n) % 17)).collect();
        let cube = CubieCube::SOLVED.after(&turns);
        for symmetry in Symmetry::all() {
            let images: Vec<Turn> = turns.iter().map(|&turn| symmetry.turn(turn)).collect();
            assert_eq!(symmetry.cube(&cube), CubieCube::SOLVED.after(&images));
            assert_eq!(symmetry.inverse().cube(&symmetry.cube(&cube)), cube);
        }
        assert_eq!(Symmetry::all().iter().map(|s| s.cube(&cube)).unique().count(), 48);
    }

    #[test]
    fn class_counts_are_the_published_ones() {
        let twists = Classes::new(TWISTS, CubieCube::twist, |n| CubieCube::SOLVED.with_twist(n));
        let write = |n| CubieCube { corners: unrank(n), ..CubieCube::SOLVED };
        let corners = Classes::new(ORDERS_OF_8, |cube| rank(cube.corners), write);
        assert_eq!((twists.count(), corners.count()), (168, 2768));
    }
}
