//! What is wrong with a painted cube, in words that need no notation.

use itertools::Itertools;

use super::{Colour, Painted, cubie_of};
use crate::ErrorKind;
use crate::cube::Fault;
use crate::cube::diagnosis::listed;
use crate::cube::mistake::Mistake;
use crate::cube::shape::Shape;
use crate::cube::stickers::{face_of, side_name, spot};

/// The most pieces that a sentence names.
const NAMED: usize = 4;

impl Painted {
    /// The `fault` of this cube, and the stickers that the sentence is about.
    pub fn fault_in_words(&self, fault: &Fault) -> (String, Vec<usize>) {
        let (kind, suspects) = (fault.error.kind(), self.suspects(fault));
        let places = suspects.iter().unique_by(|&&point| cubie_of(point, self.size)).collect_vec();
        let pieces = match places.len() {
            1..=NAMED => listed(places.iter().map(|&&point| self.piece_in_words(point))),
            _ => "the ringed pieces".to_owned(),
        };
        let law = |text: &str| (text.to_owned(), Vec::new());
        let message = match kind {
            ErrorKind::TwistedCorner => {
                return law("as it is painted, a corner is twisted in its place");
            }
            ErrorKind::FlippedEdge => {
                return law("as it is painted, an edge is flipped in its place");
            }
            ErrorKind::Parity => return law("as it is painted, two pieces have changed places"),
            ErrorKind::ColourCount => return law(fault.error.message()),
            _ if suspects.is_empty() => {
                return law("these colours are not arranged as on any real cube");
            }
            ErrorKind::NoSuchPiece => format!("no real cube has the colours of {pieces}"),
            ErrorKind::Centres => format!("too many centres have the same colour: {pieces}"),
            _ => format!("the same piece is there too often: {pieces}"),
        };
        (message, suspects)
    }

    /// `the top front left corner (white, green, orange)`.
    fn piece_in_words(&self, point: usize) -> String {
        let is_beside = |&other: &usize| cubie_of(other, self.size) == cubie_of(point, self.size);
        let piece = (0..self.colours().len()).filter(is_beside);
        let piece = piece
            .sorted_by_key(|&point| "UDFBRL".find(face_of(point, self.size).letter()))
            .collect_vec();
        let sides = piece.iter().map(|&point| side_name(face_of(point, self.size))).join(" ");
        let colours = piece.iter().map(|&point| self.colour_at(point)).join(", ");
        format!("the {sides} {} ({colours})", ["centre", "edge", "corner"][piece.len() - 1])
    }

    fn colour_at(&self, point: usize) -> &'static str {
        self.colours()[point].map_or("blank", Colour::name)
    }

    /// `the top middle sticker of the right face`.
    pub(super) fn sticker_in_words(&self, point: usize) -> String {
        let (spot, side) = (spot(point, self.size), side_name(face_of(point, self.size)));
        match self.size {
            2 | 3 => format!("the {spot} sticker of the {side} face"),
            _ => format!("the sticker in {spot} of the {side} face"),
        }
    }

    /// How this painting differs from the `real` cube at these facelets.
    pub(super) fn slip_in_words(&self, real: &Self, facelets: &[usize]) -> String {
        let faces = || facelets.iter().map(|&point| side_name(face_of(point, self.size))).unique();
        let sticker = |&point: &usize| {
            format!(
                "{} is `{}`, not {}",
                self.sticker_in_words(point),
                real.colour_at(point),
                self.colour_at(point)
            )
        };
        match faces().exactly_one() {
            _ if facelets.len() <= 3 => facelets.iter().map(sticker).join(", and "),
            Ok(face) => format!("the {face} face was painted the wrong way round, or in part"),
            Err(_) => format!(
                "{} stickers differ, on the {} faces",
                facelets.len(),
                listed(faces().map(str::to_owned))
            ),
        }
    }

    /// What to do to a real cube on which `mistake` was made with whole pieces.
    pub(super) fn mending_in_words(&self, mistake: Mistake, shape: &Shape) -> String {
        match mistake {
            Mistake::Twist { corner, thirds } => {
                let (way, points) = (
                    if thirds == 1 { "anticlockwise" } else { "clockwise" },
                    shape.corners[corner],
                );
                format!(
                    "twist {} {way} in its place, so that its {} sticker comes to where its {} one is",
                    self.piece_in_words(points[0]),
                    self.colour_at(points[usize::from(thirds)]),
                    self.colour_at(points[0])
                )
            }
            Mistake::Swap(edge, _) => {
                format!("take out {} and put it back flipped", self.piece_in_words(edge))
            }
            Mistake::Exchange { pieces, shift } => {
                let [a, b] = pieces.map(|piece| shape.pieces().nth(piece).unwrap_or_default());
                let (first, second) = (self.piece_in_words(a[0]), self.piece_in_words(b[0]));
                let (own, other) = (self.colour_at(a[0]), self.colour_at(b[shift]));
                format!(
                    "take out {first} and {second}, and exchange them so that the first one's {own} sticker and the second one's {other} change places"
                )
            }
            _ => "take off the ringed centre caps, and put them where the mended cube has them"
                .to_owned(),
        }
    }
}
