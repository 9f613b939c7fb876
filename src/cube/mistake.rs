//! The mistakes that people make in typing a cube or in putting one together.

use itertools::Itertools;

use super::Face;
use super::scan::Scan;
use super::shape::{Shape, kind_of};
use super::stickers::{face_name, facelet_in_words, first_point, points_in};

/// Initials of colours that look alike, and characters that do.
const CONFUSABLE: [[char; 2]; 6] =
    [['R', 'O'], ['W', 'Y'], ['G', 'B'], ['O', 'Y'], ['O', '0'], ['B', '8']];

#[derive(Clone, Copy, Debug)]
pub enum Mistake {
    /// A face that is right once it is turned clockwise by so many quarters.
    Turned { face: Face, quarters: usize },
    /// A face read in a mirror: left for right, top for bottom, or by columns.
    Mirrored { face: Face, axis: usize },
    /// The faces were typed in this order.
    Order([Face; 6]),
    /// Two stickers in each other's place.
    Swap(usize, usize),
    /// A sticker that should have this colour.
    Colour { point: usize, colour: u8 },
    /// The centre caps were moved round the cube by the rotation with this number.
    Caps(usize),
    /// A corner twisted clockwise by so many thirds.
    Twist { corner: usize, thirds: u8 },
    /// Two pieces of a kind in each other's place, turned by `shift` stickers.
    Exchange { pieces: [usize; 2], shift: usize },
}

impl Mistake {
    pub fn of_faces() -> impl Iterator<Item = Self> {
        let each = || Face::ALL.into_iter().cartesian_product(1..4);
        let turned = each().map(|(face, quarters)| Self::Turned { face, quarters });
        turned.chain(each().map(|(face, axis)| Self::Mirrored { face, axis }))
    }

    pub fn swaps(shape: &Shape) -> impl Iterator<Item = Self> + use<> {
        (0..shape.facelets()).array_combinations().map(|[a, b]| Self::Swap(a, b))
    }

    pub fn of_pieces(shape: &Shape) -> impl Iterator<Item = Self> + use<> {
        let twists =
            (0..8).cartesian_product(1..3).map(|(corner, thirds)| Self::Twist { corner, thirds });
        let edges = (8..8 + shape.edges.len()).array_combinations().cartesian_product(0..2);
        let corners = (0..8).array_combinations().cartesian_product(0..3);
        let exchanges =
            edges.chain(corners).map(|(pieces, shift)| Self::Exchange { pieces, shift });
        twists.chain(exchanges).chain((1..24).map(Self::Caps))
    }

    /// Puts the colours right.
    pub fn undo(self, shape: &Shape, colours: &mut [u8]) {
        let (size, last) = (shape.size, shape.size - 1);
        let mut remap = |face, source: &dyn Fn(usize, usize) -> (usize, usize)| {
            let stickers = &mut colours[first_point(face, size)..][..size * size];
            let mut old = [0; 9];
            old[..size * size].copy_from_slice(stickers);
            for (place, sticker) in stickers.iter_mut().enumerate() {
                let (row, column) = source(place / size, place % size);
                *sticker = old[row * size + column];
            }
        };
        match self {
            Self::Turned { face, quarters } => {
                (0..quarters).for_each(|_| remap(face, &|row, column| (last - column, row)));
            }
            Self::Mirrored { face, axis: 1 } => remap(face, &|row, column| (row, last - column)),
            Self::Mirrored { face, axis: 2 } => remap(face, &|row, column| (last - row, column)),
            Self::Mirrored { face, .. } => remap(face, &|row, column| (column, row)),
            Self::Order(order) => {
                let typed = points_in(Face::ALL, size).map(|point| colours[point]).collect_vec();
                points_in(order, size)
                    .zip(typed)
                    .for_each(|(point, colour)| colours[point] = colour);
            }
            Self::Swap(a, b) => colours.swap(a, b),
            Self::Caps(rotation) => {
                let moved =
                    |&centre: &usize| (centre, colours[shape.rotations()[rotation].image(centre)]);
                for (centre, colour) in shape.centres.iter().map(moved).collect_vec() {
                    colours[centre] = colour;
                }
            }
            Self::Colour { point, colour } => colours[point] = colour,
            Self::Twist { corner, thirds } => {
                let points = shape.corners[corner];
                let old = points.map(|point| colours[point]);
                (0..3).for_each(|i| colours[points[i]] = old[(i + usize::from(thirds)) % 3]);
            }
            Self::Exchange { pieces, shift } => {
                let (a, b) = (piece(shape, pieces[0]), piece(shape, pieces[1]));
                (0..a.len()).for_each(|i| colours.swap(a[i], b[(i + shift) % a.len()]));
            }
        }
    }

    /// How likely this very mistake is: its kind's share of all mistakes, over the kind's size.
    pub fn prior(self, scan: &Scan) -> f64 {
        let facelets = scan.shape.facelets() as f64;
        let alike = |a: u8, b: u8| {
            let initial =
                |colour: u8| scan.symbols[usize::from(colour)].to_uppercase().chars().next();
            let pair = [initial(a), initial(b)].map(Option::unwrap_or_default);
            CONFUSABLE.iter().any(|known| *known == pair || *known == [pair[1], pair[0]])
        };
        let boost = |likelier: bool| if likelier { 3.0 } else { 1.0 };
        match self {
            Self::Turned { quarters, .. } => 0.25 / 18.0 * if quarters == 2 { 1.5 } else { 0.75 },
            Self::Mirrored { .. } => 0.02 / 18.0,
            Self::Order(_) => 0.05 / 720.0,
            Self::Swap(a, b) => {
                let typed_together = a.abs_diff(b) == 1;
                let on_one_piece = scan.shape.piece_at(a).is_some_and(|piece| piece.contains(&b));
                0.2 / (facelets * (facelets - 1.0) / 2.0)
                    * boost(typed_together || on_one_piece)
                    * boost(alike(scan.colours[a], scan.colours[b]))
            }
            Self::Colour { point, colour } => {
                0.3 / (5.0 * facelets) * boost(alike(scan.colours[point], colour))
            }
            Self::Caps(_) => 0.001 / 23.0,
            Self::Twist { .. } => 0.1 / 16.0,
            Self::Exchange { .. } => 0.01 / 216.0,
        }
    }

    pub fn describe(self, scan: &Scan) -> String {
        let shape = scan.shape;
        let symbol = |colour: u8| &scan.symbols[usize::from(colour)];
        let at = |point| facelet_in_words(point, shape.size);
        let name = |piece: &[usize]| shape.name_from(piece[0]);
        match self {
            Self::Turned { face, quarters } => {
                let how =
                    ["a quarter turn anticlockwise", "upside down", "a quarter turn clockwise"];
                format!("the {} face was read {}", face_name(face), how[quarters - 1])
            }
            Self::Mirrored { face, axis } => {
                let how = ["from right to left", "from the bottom row up", "by columns"];
                format!("the {} face was read {}", face_name(face), how[axis - 1])
            }
            Self::Order(order) => {
                format!(
                    "the faces were given in the order {}",
                    order.map(Face::letter).iter().join(" ")
                )
            }
            Self::Swap(a, b) => {
                match shape.piece_at(a).filter(|piece| piece.len() == 2 && piece.contains(&b)) {
                    Some(edge) => {
                        format!("the {} edge is flipped: swap {} and {}", name(edge), at(a), at(b))
                    }
                    None => {
                        let [first, second] = [a, b].map(|point| symbol(scan.colours[point]));
                        format!("`{first}` at {} and `{second}` at {} were swapped", at(a), at(b))
                    }
                }
            }
            Self::Colour { point, colour } => {
                format!(
                    "`{}` at {} should be `{}`",
                    symbol(scan.colours[point]),
                    at(point),
                    symbol(colour)
                )
            }
            Self::Caps(rotation) => {
                let moved =
                    shape.centres.iter().filter(|&&p| shape.rotations()[rotation].image(p) != p);
                format!(
                    "the centre caps {} are misplaced",
                    moved.map(|&p| shape.name_from(p)).join(" ")
                )
            }
            Self::Twist { corner, thirds } => {
                let way = if thirds == 1 { "anticlockwise" } else { "clockwise" };
                format!("the {} corner is twisted: turn it {way}", name(&shape.corners[corner]))
            }
            Self::Exchange { pieces, shift } => {
                let (a, b) = (piece(shape, pieces[0]), piece(shape, pieces[1]));
                format!(
                    "the {}s {} and {} are exchanged",
                    kind_of(a),
                    name(a),
                    shape.name_from(b[shift])
                )
            }
        }
    }
}

/// The facelets of a corner, or from 8 on of an edge.
fn piece(shape: &Shape, index: usize) -> &[usize] {
    if index < 8 { &shape.corners[index] } else { &shape.edges[index - 8] }
}
