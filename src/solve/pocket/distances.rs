//! The distance of every 2x2x2 state, by a breadth-first search over sets of bits.
//!
//! A state is the places of seven corners and the twists of six; the seventh twist follows.
//! Twists are kept by piece, not by place, so a turn adds to them a vector that depends only on
//! the places. The 729 states with the same places are 27 words of 27 bits. Adding a vector
//! renames the words and rotates the bits of each, which turns 27 states in a few instructions.

use std::array::from_fn;
use std::sync::{LazyLock, OnceLock};

use crate::cube::coord::{rank, unrank};
use crate::cube::{CubieCube, Metric, Turn};

/// U, U2, U', R, R2, R', F, F2, F'.
pub const TURNS: usize = 9;
const ORDERS: usize = 5040;
pub const STATES: usize = ORDERS * 27 * 27;
/// The corners that move: all but DBL.
const MOVING: [usize; 7] = [0, 1, 2, 3, 4, 5, 7];

/// The sum of two vectors of three twists, each written in base 3.
static SUMS: LazyLock<[[u8; 27]; 27]> = LazyLock::new(|| {
    from_fn(|a| {
        from_fn(|b| {
            [1, 3, 9].map(|unit| (a / unit + b / unit) % 3 * unit).iter().sum::<usize>() as u8
        })
    })
});

/// The order of the corners, the twists of the first three, and those of the next three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coordinates {
    order: u16,
    bit: u8,
    word: u8,
}

impl Coordinates {
    pub const SOLVED: Self = Self { order: 0, bit: 0, word: 0 };

    pub fn of(cube: &CubieCube) -> Self {
        let mut twists = [0; 8];
        for (&corner, &twist) in cube.corners.iter().zip(&cube.twists) {
            twists[usize::from(corner)] = twist;
        }
        let number = |three: &[u8]| three[0] + 3 * three[1] + 9 * three[2];
        let order = rank(MOVING.map(|place| cube.corners[place].min(6))) as u16;
        Self { order, bit: number(&twists), word: number(&twists[3..]) }
    }

    /// The state with this number, which is below [`STATES`].
    pub fn cube(number: usize) -> CubieCube {
        let mut twists: [u8; 7] =
            from_fn(|corner| (number % 729 / 3usize.pow(corner as u32) % 3) as u8);
        twists[6] = (12 - twists.iter().sum::<u8>()) % 3;
        let mut cube = CubieCube::SOLVED;
        for (place, corner) in MOVING.into_iter().zip(unrank::<7>(number / 729).map(usize::from)) {
            (cube.corners[place], cube.twists[place]) = (MOVING[corner] as u8, twists[corner]);
        }
        cube
    }
}

/// A set of the states that have one order of the corners. The last word only pads it.
type Row = [u32; 28];

/// The states of `row` with `vector` added to the twists that their bits stand for.
fn rotated(mut row: Row, vector: u8) -> Row {
    /// The bits whose first, second or third digit in base 3 is 0.
    const ZEROS: [u32; 3] = [0o111_111_111, 0o007_007_007, 0o000_000_777];
    for (zeros, unit) in ZEROS.into_iter().zip([1, 3, 9]) {
        let (rising, step) = match u32::from(vector) / unit % 3 {
            0 => continue,
            1 => (zeros | zeros << unit, unit),
            _ => (zeros, 2 * unit),
        };
        row = row.map(|word| (word & rising) << step | (word & !rising) >> (3 * unit - step));
    }
    row
}

pub struct Distances {
    /// What each turn makes of each order without twists.
    turned: Vec<[Coordinates; TURNS]>,
    /// For each word of each row, the four bits of its states' distances.
    planes: Vec<[[u32; 4]; 27]>,
    counts: Vec<usize>,
}

impl Distances {
    pub fn of(metric: Metric) -> &'static Self {
        static TABLES: [OnceLock<Distances>; 2] = [const { OnceLock::new() }; 2];
        TABLES[usize::from(metric == Metric::Quarter)].get_or_init(|| Self::search(metric))
    }

    fn search(metric: Metric) -> Self {
        let after_each =
            |cube: CubieCube| from_fn(|t| Coordinates::of(&cube.after(&[Turn::from_index(t)])));
        let turned: Vec<[Coordinates; TURNS]> =
            (0..ORDERS).map(|order| after_each(Coordinates::cube(order * 729))).collect();
        let steps: Vec<usize> =
            (0..TURNS).filter(|&t| metric.cost(Turn::from_index(t)) == 1).collect();
        let (mut planes, mut counts) = (vec![[[0; 4]; 27]; ORDERS], Vec::new());
        let [mut seen, mut frontier, mut next] = from_fn(|_| vec![Row::default(); ORDERS]);
        next[0][0] = 1;
        loop {
            let (distance, mut count) = (counts.len(), 0);
            let digits = [0, 1, 2, 3].map(|plane| if distance >> plane & 1 == 1 { !0 } else { 0 });
            for order in 0..ORDERS {
                let reached = std::mem::take(&mut next[order]);
                frontier[order] = from_fn(|word| reached[word] & !seen[order][word]);
                if frontier[order] == Row::default() {
                    continue;
                }
                for (word, planes) in planes[order].iter_mut().enumerate() {
                    let new = frontier[order][word];
                    seen[order][word] |= new;
                    *planes = from_fn(|plane| planes[plane] | new & digits[plane]);
                    count += new.count_ones() as usize;
                }
            }
            counts.push(count);
            if count == 0 || counts.iter().sum::<usize>() == STATES {
                return Self { turned, planes, counts };
            }
            for (row, turned) in
                frontier.iter().zip(&turned).filter(|(row, _)| **row != Row::default())
            {
                for to in steps.iter().map(|&turn| turned[turn]) {
                    let target = &mut next[usize::from(to.order)];
                    for (&word, bits) in
                        SUMS[usize::from(to.word)].iter().zip(rotated(*row, to.bit))
                    {
                        target[usize::from(word)] |= bits;
                    }
                }
            }
        }
    }

    pub fn counts(&self) -> &[usize] {
        &self.counts
    }

    pub fn after(&self, state: Coordinates, turn: Turn) -> Coordinates {
        let step = self.turned[usize::from(state.order)][turn.index()];
        let sum = |a: u8, b: u8| SUMS[usize::from(a)][usize::from(b)];
        Coordinates {
            order: step.order,
            bit: sum(state.bit, step.bit),
            word: sum(state.word, step.word),
        }
    }

    pub fn distance(&self, state: Coordinates) -> usize {
        let planes = self.planes[usize::from(state.order)][usize::from(state.word)];
        planes
            .iter()
            .rev()
            .fold(0, |distance, plane| 2 * distance + (plane >> state.bit & 1) as usize)
    }
}
