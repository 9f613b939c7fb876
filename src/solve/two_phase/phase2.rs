//! Phase 2: the elements of H, known by the places of their pieces.

use std::array::from_fn;

use super::phase::{SUBGROUP_TURNS, SearchPhase};
use crate::cube::coord::{ORDERS_OF_8, rank, unrank};
use crate::cube::symmetry::{AXIAL, Classes, Reduced, Symmetry};
use crate::cube::{CubieCube, Metric, Turn};
use crate::perm::simd::identity;

/// The place of each piece, so that a product of cubes is one byte shuffle. The edges come first.
pub type Places = [u8; 32];
/// The number of the first corner in [`Places`].
const CORNERS: usize = 16;

pub fn places(cube: &CubieCube) -> Places {
    let (inverse, mut places) = (cube.inverse(), identity());
    places[..12].copy_from_slice(&inverse.edges);
    places[CORNERS..][..8].copy_from_slice(&inverse.corners.map(|place| CORNERS as u8 + place));
    places
}

#[derive(Clone, Copy, Default)]
pub struct Element {
    corners: Reduced,
    /// The place of each, in four bits, so that a turn moves two with one lookup.
    edges: [u8; 6],
}

pub struct Phase2 {
    corners: Classes,
    pub turns: [Places; Turn::COUNT],
    /// Each turn's effect on the places of any two edges.
    edge_turns: [[u8; 256]; Turn::COUNT],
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
        let turns = from_fn(|turn| places(&CubieCube::of_turn(Turn::from_index(turn))));
        Self {
            corners: Classes::new(ORDERS_OF_8, |cube| rank(cube.inverse().corners), write),
            turns,
            edge_turns: turns.map(|to| from_fn(|two| to[two >> 4] << 4 | to[two & 15])),
            outer_images: Box::new(from_fn(|s| outer(&Symmetry::axial()[s]))),
            middle_images: Box::new(from_fn(|s| middle(&Symmetry::axial()[s]))),
        }
    }

    /// The element of H whose pieces are in these places.
    #[inline(always)]
    pub fn element(&self, places: Places) -> Element {
        let corners = unrolled!(piece in 0 1 2 3 4 5 6 7 => places[CORNERS + piece] % 8);
        let edges = unrolled!(pair in 0 1 2 3 4 5 => places[2 * pair] | places[2 * pair + 1] << 4);
        Element { corners: self.corners.reduce(rank(corners)), edges }
    }
}

impl SearchPhase for Phase2 {
    type State = Element;

    const TURNS: u32 = SUBGROUP_TURNS;
    const LAST_TURNS: u32 = SUBGROUP_TURNS;

    fn goal(&self) -> Element {
        self.element(identity())
    }

    #[inline(always)]
    fn turn(&self, from: Element, turn: usize) -> Element {
        Element {
            corners: self.corners.turn(from.corners, turn),
            edges: unrolled!(pair in 0 1 2 3 4 5 => self.edge_turns[turn][usize::from(from.edges[pair])]),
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
