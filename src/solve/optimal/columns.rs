//! How turns and symmetries rearrange a row of the table.

use std::array::from_fn;

use ahash::AHashMap;
use itertools::iproduct;

use super::coordinate::Coordinates;
use crate::cube::symmetry::{AXIAL, Symmetry};
use crate::cube::{CubieCube, Turn};
use crate::tables::Table;
use crate::{Control, Result};

/// Bits of a step that name its shuffle. There are 384: 24 orders times 16 flips.
const SHUFFLE_BITS: u32 = 9;

/// Where the 16 entries of a word go.
type Shuffle = [u8; 16];

pub struct ColumnMaps {
    columns: usize,
    /// For a symmetry, a turn and a column: the column that undoing both leads to, and the shuffle.
    steps: Table<u32>,
    /// For each shuffle and each entry of a word, the bit that it goes to.
    images: Box<[[u16; 16]; 1 << SHUFFLE_BITS]>,
}

impl ColumnMaps {
    pub fn new(coordinates: &Coordinates, control: &Control) -> Result<Self> {
        let locate = |cube: &CubieCube| coordinates.column_of(cube, 0);
        let cubes = representatives(coordinates.resolution.columns(), |cube| locate(cube).0);
        let (mut shuffles, mut numbers) = (Vec::<Shuffle>::new(), AHashMap::new());
        let mut number = |shuffle: Shuffle, shuffles: &mut Vec<Shuffle>| {
            *numbers.entry(shuffle).or_insert_with(|| {
                shuffles.push(shuffle);
                shuffles.len() - 1
            })
        };
        let mut tabulate = |map: &dyn Fn(&CubieCube) -> CubieCube| {
            let step = |cube: &CubieCube| {
                let (column, zero) = locate(&map(cube));
                let single: [u8; 4] = from_fn(|slot| locate(&map(&flipped(cube, slot))).1 ^ zero);
                let image = |flips: usize| {
                    (0..4)
                        .filter(|slot| flips >> slot & 1 == 1)
                        .fold(zero, |all, slot| all ^ single[slot])
                };
                (column, number(from_fn(image), &mut shuffles))
            };
            control.check().map(|()| cubes.iter().map(step).collect::<Vec<_>>())
        };
        let unturn =
            |turn: Turn| move |cube: &CubieCube| *cube * CubieCube::of_turn(turn.inverse());
        let turns: Vec<_> =
            Turn::all().map(|turn| tabulate(&unturn(turn))).collect::<Result<_>>()?;
        let inverses = Symmetry::axial().iter().map(Symmetry::inverse);
        let symmetries: Vec<_> =
            inverses.map(|s| tabulate(&|cube| s.cube(cube))).collect::<Result<_>>()?;

        let simple = shuffles.len();
        let mut products = Vec::new();
        for (first, second) in iproduct!(0..simple, 0..simple) {
            let product = shuffles[first].map(|flips| shuffles[second][usize::from(flips)]);
            products.push(number(product, &mut shuffles));
        }
        let mut steps = Table::zeroed(AXIAL * Turn::COUNT * cubes.len())?;
        for (map, (symmetry, turn)) in
            steps.chunks_mut(cubes.len()).zip(iproduct!(&symmetries, &turns))
        {
            for (step, &(between, first)) in map.iter_mut().zip(symmetry) {
                let (column, second) = turn[between];
                *step = (column << SHUFFLE_BITS | products[first * simple + second]) as u32;
            }
        }
        let mut images = Box::new([[0; 16]; 1 << SHUFFLE_BITS]);
        for (images, shuffle) in images.iter_mut().zip(&shuffles) {
            *images = shuffle.map(|flips| 1 << flips);
        }
        Ok(Self { columns: cubes.len(), steps, images })
    }

    /// The steps from the row that `turn` and then `symmetry` lead to, back to the row before.
    pub fn back(&self, turn: usize, symmetry: usize) -> &[u32] {
        &self.steps[(symmetry * Turn::COUNT + turn) * self.columns..][..self.columns]
    }

    /// Sets in `row` the entry that `steps` take `entry` to.
    #[inline(always)]
    pub fn carry(&self, steps: &[u32], entry: usize, row: &mut [u16]) {
        let step = steps[entry / 16] as usize;
        row[step >> SHUFFLE_BITS] |= self.images[step % (1 << SHUFFLE_BITS)][entry % 16];
    }
}

/// A cube with no flips for each column, found by turning.
fn representatives(columns: usize, column: impl Fn(&CubieCube) -> usize) -> Vec<CubieCube> {
    let (mut cubes, mut open) = (vec![None; columns], vec![CubieCube::SOLVED]);
    while let Some(cube) = open.pop() {
        for turn in Turn::all().step_by(3) {
            let next = (cube * CubieCube::of_turn(turn)).with_flip(0);
            cubes[column(&next)].get_or_insert_with(|| {
                open.push(next);
                next
            });
        }
    }
    cubes.into_iter().flatten().collect()
}

/// `cube` with one middle edge flipped: the one in the `slot`th of their places.
fn flipped(cube: &CubieCube, slot: usize) -> CubieCube {
    let mut cube = *cube;
    let middle = cube.flips.iter_mut().zip(cube.edges).filter(|&(_, edge)| edge >= 8);
    middle.skip(slot).take(1).for_each(|(flip, _)| *flip ^= 1);
    cube
}
