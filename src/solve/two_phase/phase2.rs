//! Phase 2: the elements of H, known by the places of their pieces.

use std::array::from_fn;

use super::phase::{SUBGROUP_TURNS, SearchPhase};
use crate::cube::coord::{ORDERS_OF_8, rank, unrank};
use crate::cube::symmetry::{AXIAL, Classes, Reduced, Symmetry};
use crate::cube::{CubieCube, Metric, Turn};

/// The place of each piece, in four bits each, so that a turn moves two pieces with one lookup.
#[derive(Clone, Copy)]
pub struct Places {
    corners: [u8; 4],
    edges: [u8; 6],
}

impl Places {
    pub fn of(cube: &CubieCube) -> Self {
        let inverse = cube.inverse();
        Self { corners: pack(&inverse.corners), edges: pack(&inverse.edges) }
    }
}

fn pack<const N: usize>(places: &[u8]) -> [u8; N] {
    from_fn(|pair| places[2 * pair] | places[2 * pair + 1] << 4)
}

fn unpack(corners: [u8; 4]) -> [u8; 8] {
    unrolled!(piece in 0 1 2 3 4 5 6 7 => corners[piece / 2] >> (4 * (piece % 2)) & 15)
}

/// The effect of one cube on any two places.
pub struct MoveTable {
    corners: [u8; 256],
    edges: [u8; 256],
}

impl MoveTable {
    pub fn new(cube: &CubieCube) -> Self {
        let inverse = cube.inverse();
        let table = |to: &[u8]| {
            let to: [u8; 16] = from_fn(|place| to.get(place).copied().unwrap_or(0));
            let table: [[u8; 16]; 16] = to.map(|high| to.map(|low| high << 4 | low));
            bytemuck::cast(table)
        };
        Self { corners: table(&inverse.corners), edges: table(&inverse.edges) }
    }

    #[inline(always)]
    pub fn apply(&self, places: Places) -> Places {
        Places {
            corners: unrolled!(pair in 0 1 2 3 => self.corners[usize::from(places.corners[pair])]),
            edges: self.edges(places.edges),
        }
    }

    #[inline(always)]
    fn edges(&self, places: [u8; 6]) -> [u8; 6] {
        unrolled!(pair in 0 1 2 3 4 5 => self.edges[usize::from(places[pair])])
    }
}

#[derive(Clone, Copy, Default)]
pub struct Element {
    corners: Reduced,
    edges: [u8; 6],
}

pub struct Phase2 {
    corners: Classes,
    pub turns: [MoveTable; Turn::COUNT],
    /// For a symmetry, a pair of edges and their places: their share of the image's places, with
    /// the eight outer edges in the low 32 bits.
    outer_images: Box<[[[u32; 128]; 4]; AXIAL]>,
    middle_images: Box<[[[u16; 64]; 2]; AXIAL]>,
}

impl Phase2 {
    pub fn new() -> Self {
        let write = |number| CubieCube { corners: unrank(number), ..CubieCube::SOLVED }.inverse();
        let share = |symmetry: &Symmetry, pair: usize, places: usize| {
            let one = |edge: usize, place: usize| {
                let to = symmetry.edges.get(place).map_or(0, |&(to, _)| to);
                u64::from(to) << (4 * symmetry.edges[edge].0)
            };
            one(2 * pair, places & 15) | one(2 * pair + 1, places >> 4)
        };
        let outer = |s| from_fn(|pair| from_fn(|places| share(s, pair, places) as u32));
        let middle =
            |s| from_fn(|pair| from_fn(|places| (share(s, 4 + pair, 128 + places) >> 32) as u16));
        Self {
            corners: Classes::new(ORDERS_OF_8, |cube| rank(cube.inverse().corners), write),
            turns: from_fn(|turn| MoveTable::new(&CubieCube::of_turn(Turn::from_index(turn)))),
            outer_images: Box::new(from_fn(|s| outer(&Symmetry::axial()[s]))),
            middle_images: Box::new(from_fn(|s| middle(&Symmetry::axial()[s]))),
        }
    }

    /// The element of H whose pieces are in these places.
    #[inline]
    pub fn element(&self, places: Places) -> Element {
        Element { corners: self.corners.reduce(rank(unpack(places.corners))), edges: places.edges }
    }
}

impl SearchPhase for Phase2 {
    type State = Element;

    const TURNS: u32 = SUBGROUP_TURNS;
    const LAST_TURNS: u32 = SUBGROUP_TURNS;

    fn goal(&self) -> Element {
        self.element(Places::of(&CubieCube::SOLVED))
    }

    #[inline(always)]
    fn turn(&self, from: Element, turn: usize) -> Element {
        Element {
            corners: self.corners.turn(from.corners, turn),
            edges: self.turns[turn].edges(from.edges),
        }
    }

    #[inline(always)]
    fn key(&self, Element { corners, edges }: Element) -> u64 {
        let edges = unrolled!(pair in 0 1 2 3 4 5 => usize::from(edges[pair]));
        let outer = &self.outer_images[corners.symmetry()];
        let middle = &self.middle_images[corners.symmetry()];
        let [a, b, c, d] = unrolled!(pair in 0 1 2 3 => outer[pair][edges[pair] % 128]);
        let middle = middle[0][edges[4] % 64] | middle[1][edges[5] % 64];
        (corners.class() as u64) << 48 | u64::from(middle) << 32 | u64::from(a | b | c | d)
    }

    #[inline(always)]
    fn is_goal(element: Element) -> bool {
        (element.corners.class() == 0) & (element.edges == [0x10, 0x32, 0x54, 0x76, 0x98, 0xba])
    }

    #[inline(always)]
    fn symmetry(element: Element) -> usize {
        element.corners.symmetry()
    }

    #[inline(always)]
    fn forms(&self, element: Element) -> impl Iterator<Item = Element> {
        self.corners
            .alternatives(element.corners)
            .map(move |corners| Element { corners, ..element })
    }

    fn state(&self, key: u64) -> Element {
        let bytes = key.to_le_bytes();
        Element {
            corners: Reduced::new((key >> 48) as usize, 0),
            edges: unrolled!(pair in 0 1 2 3 4 5 => bytes[pair]),
        }
    }

    /// The cube is solved, and more turns would only spoil it.
    fn shortest_excursion(_: Metric) -> u8 {
        u8::MAX
    }
}
