//! Korf's pattern database: for each arrangement of the corners, the turns that they alone need.
//! The whole cube needs at least as many.

use super::model::Cube;
use crate::cube::coord::{ORDERS_OF_8, TWISTS, rank, unrank};
use crate::cube::symmetry::{Classes, Reduced, Symmetry};
use crate::cube::{CORNER_FACELETS, CubieCube, Turn};
use crate::tables::{Size, Table};
use crate::{Control, Progress, Result};

const ENTRIES: usize = ORDERS_OF_8 * TWISTS;
const UNKNOWN: u8 = 15;

/// Four bits an entry, at the Lehmer rank of the corners' order times 2187, plus their twists.
pub struct CornerDatabase {
    nibbles: Table<u8>,
    /// The corner that shows each set of colours.
    by_colours: [u8; 64],
}

impl CornerDatabase {
    pub const SIZE: Size = Size(ENTRIES as u64 / 2);

    /// Breadth-first search on one order of each class of symmetric ones, which is a fifteenth of
    /// the work. Every entry is then copied from its class.
    pub fn build(control: &Control) -> Result<Self> {
        let ordered = |number| CubieCube { corners: unrank(number), ..CubieCube::SOLVED };
        let classes = Classes::new(ORDERS_OF_8, |cube| rank(cube.corners), ordered);
        let images: Vec<_> =
            Symmetry::axial().iter().map(|s| twist_map(|cube| s.cube(&cube))).collect();
        let distances = distances(&classes, &images, control)?;
        let mut nibbles = Table::<u8>::zeroed(ENTRIES / 2)?;
        for order in 0..ORDERS_OF_8 {
            control.check()?;
            let reduced = classes.reduce(order);
            let row = &distances[reduced.class()];
            for (entry, &image) in (order * TWISTS..).zip(&images[reduced.symmetry()]) {
                nibbles[entry / 2] |= row[usize::from(image)] << (4 * (entry % 2));
            }
        }
        let mut by_colours = [0; 64];
        for (corner, facelets) in (0..).zip(CORNER_FACELETS) {
            by_colours[facelets.iter().map(|point| 1 << (point / 9)).sum::<usize>()] = corner;
        }
        Ok(Self { nibbles, by_colours })
    }

    /// The turns that the corners of `cube` need.
    pub fn distance(&self, cube: &impl Cube) -> usize {
        let mut pieces = CubieCube::SOLVED;
        for (place, facelets) in CORNER_FACELETS.iter().enumerate() {
            let colours = facelets.map(|point| cube.colour(point));
            let is_up_or_down = |sticker: usize| u8::from(colours[sticker].is_multiple_of(5));
            pieces.corners[place] =
                self.by_colours[colours.iter().map(|colour| 1 << colour).sum::<usize>()];
            pieces.twists[place] = is_up_or_down(1) + 2 * is_up_or_down(2);
        }
        self.entry(rank(pieces.corners) * TWISTS + pieces.twist())
    }

    pub fn entry(&self, index: usize) -> usize {
        usize::from(self.nibbles[index / 2] >> (4 * (index % 2)) & 15)
    }
}

fn twist_map(map: impl Fn(CubieCube) -> CubieCube) -> Vec<u16> {
    (0..TWISTS).map(|twist| map(CubieCube::SOLVED.with_twist(twist)).twist() as u16).collect()
}

/// For each class of orders, the distance of its representative with each twist.
fn distances(
    classes: &Classes,
    images: &[Vec<u16>],
    control: &Control,
) -> Result<Vec<[u8; TWISTS]>> {
    let turned: Vec<_> =
        Turn::all().map(|turn| twist_map(|cube| cube * CubieCube::of_turn(turn))).collect();
    let mut rows = vec![[UNKNOWN; TWISTS]; classes.count()];
    rows[0][0] = 0;
    let mut open: Vec<Vec<u16>> =
        (0..rows.len()).map(|class| (u16::from(class == 0)..TWISTS as u16).collect()).collect();
    for distance in 1..UNKNOWN {
        control.report(Progress::Step { task: "building the corner database", done: 0, total: 0 });
        let has_last: Vec<bool> = rows.iter().map(|row| row.contains(&(distance - 1))).collect();
        for (class, open) in open.iter_mut().enumerate() {
            control.check()?;
            for (turn, turned) in turned.iter().enumerate() {
                let to = classes.turn(Reduced::new(class, 0), turn);
                if has_last[to.class()] {
                    let image = &images[to.symmetry()];
                    open.retain(|&twist| {
                        let neighbour = image[usize::from(turned[usize::from(twist)])];
                        let reached = rows[to.class()][usize::from(neighbour)] == distance - 1;
                        if reached {
                            rows[class][usize::from(twist)] = distance;
                        }
                        !reached
                    });
                }
            }
        }
    }
    control.report(Progress::Finished);
    Ok(rows)
}
