//! A move as hands make it: which layers turn, which way, and how to say so.

use std::array::from_fn;
use std::ops::RangeInclusive;

use itertools::iproduct;

use super::Side;
use crate::Perm;
use crate::cube::Face;
use crate::cube::stickers::{face_of, side_name};
use crate::puzzle::geometry::{self, Position};

/// Neighbouring layers of a cube, turned together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Motion {
    size: usize,
    /// The face that the layers are counted from, and that "clockwise" is seen from.
    pub face: Face,
    layers: RangeInclusive<usize>,
    /// Clockwise quarter turns: 1, -1 or 2.
    pub quarters: i64,
}

impl Motion {
    /// The motion that makes `perm` on a cube of this size, if a single one does.
    pub fn of(perm: &Perm, size: usize) -> Option<Self> {
        use Face::*;
        // As in notation, x, y and z follow R, U and F, and M, E and S follow L, D and F.
        let outer = iproduct!([R, U, F, L, D, B], 1..=size).map(|(face, last)| (face, 1..=last));
        let slices = iproduct!(2..size, 0..size, [L, D, F, R, U, B]);
        let slices = slices
            .filter(|(first, more, _)| first + more < size)
            .map(|(first, more, face)| (face, first..=first + more));
        outer.chain(slices).find_map(|(face, layers)| {
            let quarter = geometry::turn(size, face.letter(), *layers.start(), *layers.end());
            let quarters = [1, -1, 2].into_iter().find(|&power| quarter.pow(power) == *perm)?;
            Some(Self { size, face, layers, quarters })
        })
    }

    /// The same layers, turned back.
    pub fn reversed(&self) -> Self {
        Self { quarters: if self.quarters == 2 { 2 } else { -self.quarters }, ..self.clone() }
    }

    /// The facelets on the layers that turn, a centre that only spins among them.
    pub fn facelets(&self) -> impl Iterator<Item = usize> {
        let layer = |facelet| geometry::layer(facelet, self.face.letter(), self.size);
        (0..6 * self.size * self.size).filter(move |&facelet| self.layers.contains(&layer(facelet)))
    }

    /// The facelets round the rim of the layers, each with the way that it sets out on the net.
    pub fn arrows(&self) -> impl Iterator<Item = (usize, &'static str)> {
        let arrow = |facelet| Some((facelet, self.heading(face_of(facelet, self.size))?));
        self.facelets().filter_map(arrow)
    }

    /// The way that stickers on `face` set out; `None` if that face lies on the axis.
    fn heading(&self, face: Face) -> Option<&'static str> {
        let (side, axis) = (Side::of(face), Side::of(self.face).normal);
        let velocity = cross(side.normal, axis).map(|part| part * self.quarters.signum() as isize);
        match (dot(velocity, side.right), dot(velocity, side.down)) {
            (1, _) => Some("right"),
            (-1, _) => Some("left"),
            (_, 1) => Some("down"),
            (_, -1) => Some("up"),
            _ => None,
        }
    }

    /// `Turn the right face clockwise`.
    pub fn words(&self) -> String {
        let name = side_name(self.face);
        let what = match (*self.layers.start(), *self.layers.end()) {
            (1, 1) => format!("the {name} face"),
            (1, last) if last == self.size => format!("the whole cube about its {name} face"),
            (1, last) => format!("the {} {name} layers", ["two", "three", "four"][last - 2]),
            (2, 2) => format!("the layer next to the {name} face"),
            (first, last) if first == last => format!("layer {first} from the {name}"),
            (first, last) => format!("layers {first} to {last} from the {name}"),
        };
        let how = match self.quarters {
            1 => "clockwise",
            -1 => "anticlockwise",
            _ => "half a turn",
        };
        format!("Turn {what} {how}")
    }

    /// The direction again, as it looks from the front, where "clockwise" is easily mistaken.
    pub fn hint(&self) -> String {
        let (seen, heading) = match self.heading(Face::F) {
            Some(heading) => ("front", heading),
            None => ("top", self.heading(Face::U).unwrap_or_default()),
        };
        match (self.quarters, heading) {
            (2, _) => "Two quarter turns, in either direction.".to_owned(),
            (_, "left" | "right") => format!("A quarter turn: its {seen} moves to the {heading}."),
            _ => format!("A quarter turn: its {seen} moves {heading}."),
        }
    }
}

fn cross(a: Position, b: Position) -> Position {
    from_fn(|i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])
}

fn dot(a: Position, b: Position) -> isize {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Puzzle;

    fn motion(text: &str) -> Option<Motion> {
        Motion::of(&Puzzle::rubik().read_alg(text).unwrap().perm(), 3)
    }

    #[test]
    fn moves_are_said_as_cubers_teach_them() {
        for (text, words, hint) in [
            ("R", "the right face clockwise", "front moves up"),
            ("L", "the left face clockwise", "front moves down"),
            ("U'", "the top face anticlockwise", "front moves to the right"),
            ("D", "the bottom face clockwise", "front moves to the right"),
            ("F", "the front face clockwise", "top moves to the right"),
            ("B", "the back face clockwise", "top moves to the left"),
            ("F2", "the front face half a turn", "either direction"),
            ("M", "the layer next to the left face clockwise", "front moves down"),
            ("Rw'", "the two right layers anticlockwise", "front moves down"),
            ("y", "the whole cube about its top face clockwise", "front moves to the left"),
        ] {
            let motion = motion(text).unwrap();
            assert_eq!(motion.words(), format!("Turn {words}"));
            assert!(motion.hint().contains(hint), "{text}: {}", motion.hint());
        }
        assert_eq!((motion("R U"), motion("R4")), (None, None));
    }

    #[test]
    fn each_arrow_points_at_the_face_that_its_sticker_goes_to() {
        for (puzzle, size) in [(Puzzle::pocket(), 2), (Puzzle::rubik(), 3)] {
            for perm in puzzle.moves().flat_map(|(_, perm)| [perm.clone(), perm.inverse()]) {
                let motion = Motion::of(&perm, size).unwrap();
                assert_eq!(motion.arrows().count(), 4 * size * motion.layers.clone().count());
                for (facelet, heading) in motion.arrows() {
                    let edge = ["up", "right", "down", "left"].iter().position(|&h| h == heading);
                    let beyond = Side::of(face_of(facelet, size)).neighbours()[edge.unwrap()];
                    assert_eq!(beyond, face_of(perm.image(facelet), size));
                }
            }
        }
    }
}
