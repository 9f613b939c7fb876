//! Where a cube stands in the pruning table, along each axis, for itself and for its inverse.
//!
//! Seen along the U-D axis, the table knows the corners' twists, which corners belong to U, where
//! the four middle edges are and how they are flipped, and as much more about the edges as its size
//! allows. Turns of U and D change none of that on a solved cube.
//!
//! Each of these is a sum over the pieces, and a piece's share depends only on where it is. So one
//! table of shares for each way of looking stands in for rotating and inverting the cube.

use std::array::from_fn;

use itertools::{Itertools, iproduct};

use crate::cube::coord::{SLICES, TWISTS, rank};
use crate::cube::symmetry::{AXIAL, Symmetry, classify};
use crate::cube::{CubieCube, Turn};

/// The classes of twists and U corners: the table's rows.
pub const ROWS: usize = 9930;
/// The ways of looking: three axes for the cube, then three for its inverse.
pub const VIEWS: usize = 6;

/// What a table knows of the edges besides the places and flips of the middle ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detail {
    /// How many orders of the middle edges it tells apart: 1, 6 (the two diagonals) or 24.
    pub orders: usize,
    /// Whether it knows which of the other edges belong to U.
    pub layers: bool,
}

impl Detail {
    /// The words in a row. Each holds the 16 flips of the middle edges.
    pub fn columns(self) -> usize {
        SLICES * self.orders * if self.layers { 70 } else { 1 }
    }
}

/// For each corner and then each edge, the facelet that its first sticker is on, of 24.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spots {
    corners: [u8; 8],
    edges: [u8; 12],
}

impl Spots {
    pub fn of(cube: &CubieCube) -> Self {
        let mut spots = Self { corners: [0; 8], edges: [0; 12] };
        (0..8).for_each(|p| {
            spots.corners[usize::from(cube.corners[p])] = 3 * p as u8 + cube.twists[p]
        });
        (0..12).for_each(|p| spots.edges[usize::from(cube.edges[p])] = 2 * p as u8 + cube.flips[p]);
        spots
    }

    /// The inverse cube, whose spots say which piece is in each place of this one.
    pub fn inverse(&self) -> Self {
        let mut inverse = *self;
        for (piece, &spot) in self.corners.iter().enumerate() {
            inverse.corners[usize::from(spot / 3) % 8] = 3 * piece as u8 + (3 - spot % 3) % 3;
        }
        for (piece, &spot) in self.edges.iter().enumerate() {
            inverse.edges[usize::from(spot / 2)] = 2 * piece as u8 + spot % 2;
        }
        inverse
    }

    pub fn cube(&self) -> CubieCube {
        let inverse = self.inverse();
        CubieCube {
            corners: inverse.corners.map(|spot| spot / 3),
            twists: inverse.corners.map(|spot| (3 - spot % 3) % 3),
            edges: inverse.edges.map(|spot| spot / 2),
            flips: inverse.edges.map(|spot| spot % 2),
        }
    }
}

/// A corner class and the symmetry that leads to its representative, as `class * 16 + symmetry`.
pub type Row = u32;

/// The shares of `N` pieces, by spot.
type Shares<const N: usize> = [[u32; 32]; N];

const FLIPS_SHIFT: u32 = 15;
const LAYER_SHIFT: u32 = 20;

pub struct Coordinates {
    pub detail: Detail,
    /// For each turn, where it takes the corners' spots and the edges'.
    turns: [[[u8; 32]; 2]; Turn::COUNT],
    corner_shares: [Shares<8>; VIEWS],
    /// For each view, followed by each axial symmetry.
    edge_shares: Vec<[Shares<12>; AXIAL]>,
    pub rows: Vec<Row>,
    pub representatives: Vec<CubieCube>,
    /// By the places of the four middle edges, in base 12.
    middles: Vec<Middle>,
    /// For each order of the middle edges, their flips by piece as flips by place.
    flip_orders: [[u8; 16]; 32],
    /// For each set of middle places, and each half of the mask of the U edges' places, that
    /// half's share of the same mask with the middle places left out.
    squeezed: Vec<[[u8; 64]; 2]>,
    /// The number of each way to choose four of eight.
    choices: [u8; 256],
}

#[derive(Clone, Copy, Default)]
struct Middle {
    slice: u16,
    order: u8,
    /// The order, as far as the table tells orders apart.
    known_order: u8,
}

fn corner_share(piece: usize, place: usize, twist: usize) -> u32 {
    // The last place follows from the others.
    let share = twist * 3usize.pow(place as u32) + (usize::from(piece < 4) << place) * TWISTS;
    if place < 7 { share as u32 } else { 0 }
}

fn edge_share(piece: usize, place: usize, flip: usize) -> u32 {
    match piece as u32 {
        0..4 => 1 << place << LAYER_SHIFT,
        4..8 => 0,
        piece => {
            place as u32 * 12u32.pow(piece - 8) + ((flip as u32) << (piece - 8) << FLIPS_SHIFT)
        }
    }
}

/// The shares of pieces with `K` stickers, in a cube that is first inverted if so asked, and then
/// seen through a symmetry that maps the places as `images` does.
fn shares<const N: usize, const K: usize>(
    images: &[(u8, u8); N],
    mirrored: bool,
    inverted: bool,
    share: fn(usize, usize, usize) -> u32,
) -> Shares<N> {
    from_fn(|piece| {
        from_fn(|spot| {
            let (place, turned) = (spot / K % N, spot % K);
            let (piece, place) = if inverted { (place, piece) } else { (piece, place) };
            let turned = if inverted == mirrored { turned } else { K - turned };
            let [(piece, from), (place, to)] =
                [piece, place].map(|n| (images[n].0.into(), usize::from(images[n].1)));
            share(piece, place, (K + turned + to - from) % K)
        })
    })
}

#[inline(always)]
fn sum<const N: usize>(shares: &Shares<N>, spots: &[u8; N]) -> u32 {
    (0..N).fold(0, |sum, piece| sum + shares[piece][usize::from(spots[piece]) % 32])
}

impl Coordinates {
    pub fn new(detail: Detail) -> Self {
        let all = Symmetry::all();
        let axis = |view: usize| all[view % 3 * AXIAL].inverse();
        let corner_shares: [Shares<8>; VIEWS] = from_fn(|view| {
            shares::<8, 3>(&axis(view).corners, axis(view).mirrored, view >= 3, corner_share)
        });
        let edge_shares = |view: usize| {
            from_fn(|then| {
                let symmetry = &all[axis(view).then(&all[then])];
                shares::<12, 2>(&symmetry.edges, symmetry.mirrored, view >= 3, edge_share)
            })
        };
        let read = |cube: &CubieCube| {
            (0..7)
                .map(|p| corner_share(cube.corners[p].into(), p, cube.twists[p].into()) as usize)
                .sum()
        };
        let write = |value: usize| {
            let mask = value / TWISTS + if (value / TWISTS).count_ones() == 3 { 128 } else { 0 };
            let mut next = [4..8, 0..4];
            let corners: Option<Vec<u8>> =
                (0..8).map(|place| next[mask >> place & 1].next()).collect();
            Some(CubieCube {
                corners: corners?.try_into().ok()?,
                ..CubieCube::SOLVED.with_twist(value % TWISTS)
            })
        };
        let (rows, representatives) = classify(128 * TWISTS, read, write);
        let mut choices = [0; 256];
        (0..256)
            .filter(|mask: &usize| mask.count_ones() == 4)
            .zip(0..)
            .for_each(|(mask, number)| choices[mask] = number);
        let mut coordinates = Self {
            detail,
            turns: from_fn(|turn| {
                let spots = Spots::of(&CubieCube::of_turn(Turn::from_index(turn)));
                let moved = |to: &[u8], k: usize| {
                    from_fn(|spot| {
                        let first = usize::from(to[spot / k % to.len()]);
                        (first / k * k + (first + spot) % k) as u8
                    })
                };
                [moved(&spots.corners, 3), moved(&spots.edges, 2)]
            }),
            corner_shares,
            edge_shares: (0..VIEWS).map(edge_shares).collect(),
            rows,
            representatives: representatives.into_iter().map(|(cube, _)| cube).collect(),
            middles: vec![Middle::default(); 1 << FLIPS_SHIFT],
            flip_orders: [[0; 16]; 32],
            squeezed: Vec::new(),
            choices,
        };
        coordinates.number_middles();
        coordinates
    }

    fn number_middles(&mut self) {
        let orders = (0..4u8)
            .permutations(4)
            .map(|order| from_fn::<u8, 4, _>(|piece| order[piece]))
            .collect_vec();
        // FR and BL lie on one diagonal, and are the first and the third middle edge.
        let diagonal = |order: &[u8; 4]| 1 << order[0] | 1 << order[2];
        let diagonals = orders.iter().map(diagonal).unique().collect_vec();
        for (order, flips) in iproduct!(&orders, 0..16) {
            self.flip_orders[rank(*order)][flips] =
                (0..4).map(|piece| (flips as u8 >> piece & 1) << order[piece]).sum();
        }
        for (slice, places) in (0..12usize).combinations(4).enumerate() {
            for order in &orders {
                let code =
                    order.iter().rev().fold(0, |code, &slot| 12 * code + places[usize::from(slot)]);
                let known_order = match self.detail.orders {
                    24 => rank(*order),
                    6 => diagonals.iter().take_while(|&&other| other != diagonal(order)).count(),
                    _ => 0,
                };
                self.middles[code] = Middle {
                    slice: slice as u16,
                    order: rank(*order) as u8,
                    known_order: known_order as u8,
                };
            }
            let others = || (0..12).filter(|place| !places.contains(place)).enumerate();
            let squeeze = |mask: usize| {
                others().map(|(slot, place)| ((mask >> place & 1) << slot) as u8).sum()
            };
            self.squeezed.push([from_fn(squeeze), from_fn(|high| squeeze(high << 6))]);
        }
    }

    #[inline(always)]
    pub fn turn(&self, spots: &Spots, turn: usize) -> Spots {
        let [corners, edges] = &self.turns[turn];
        Spots {
            corners: from_fn(|piece| corners[usize::from(spots.corners[piece]) % 32]),
            edges: from_fn(|piece| edges[usize::from(spots.edges[piece]) % 32]),
        }
    }

    /// The place in [`Self::rows`] of the cube's corners in this view.
    #[inline(always)]
    pub fn corners(&self, spots: &Spots, view: usize) -> usize {
        sum(&self.corner_shares[view], &spots.corners) as usize
    }

    /// The column of the cube's edges in this view, after the row's symmetry, and their flips.
    #[inline(always)]
    pub fn edges(&self, spots: &Spots, view: usize, row: Row) -> (usize, u8) {
        let sum = sum(&self.edge_shares[view][row as usize % AXIAL], &spots.edges) as usize;
        let middle = self.middles[sum % (1 << FLIPS_SHIFT)];
        let mut column =
            usize::from(middle.slice) * self.detail.orders + usize::from(middle.known_order);
        if self.detail.layers {
            let [low, high] = &self.squeezed[usize::from(middle.slice)];
            let layer = low[sum >> LAYER_SHIFT & 63] | high[sum >> (LAYER_SHIFT + 6) & 63];
            column = column * 70 + usize::from(self.choices[usize::from(layer)]);
        }
        (column, self.flip_orders[usize::from(middle.order) % 32][sum >> FLIPS_SHIFT & 15])
    }
}
