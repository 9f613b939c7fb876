//! The colours that a cube shows, and the names of its facelets.
//!
//! Facelets are numbered on the net, whose faces come in the order U L F R B D, while a sticker
//! string lists them as U R F D L B.

use std::fmt::{self, Write};

use super::Face;
use crate::puzzle::geometry::layer;
use crate::{Pattern, Perm};

/// The [`Pattern`] of an NxNxN cube, with each colour named by the face where it belongs.
/// It prints as a sticker string.
///
/// ```
/// use cubesift::{Puzzle, cube::Stickers};
/// let r = Puzzle::pocket().read_alg("R")?;
/// assert_eq!(Stickers::of(&r.perm(), 2).to_string(), "UFUFRRRRFDFDDBDBLLLLUBUB");
/// # Ok::<(), cubesift::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stickers {
    size: usize,
    pattern: Pattern<Face>,
}

impl Stickers {
    /// What `perm` makes of a solved cube that is held still. Points past the cube's are ignored.
    pub fn of(perm: &Perm, size: usize) -> Self {
        let mut pattern = Pattern::from(vec![Face::U; 6 * size * size]);
        for point in 0..6 * size * size {
            if let Some(face) = pattern.colours_mut().get_mut(perm.image(point)) {
                *face = face_of(point, size);
            }
        }
        Self { size, pattern }
    }

    /// The colours in the order of the net.
    pub fn faces(&self) -> &[Face] {
        self.pattern.colours()
    }
}

impl fmt::Display for Stickers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        points_in(Face::ALL, self.size).try_for_each(|p| f.write_char(self.faces()[p].letter()))
    }
}

/// The face that a facelet lies on.
pub(super) const fn face_of(point: usize, size: usize) -> Face {
    Face::NET[point / (size * size)]
}

/// The first facelet of a face.
pub(super) const fn first_point(face: Face, size: usize) -> usize {
    [0, 3, 2, 5, 1, 4][face as usize] * size * size
}

/// The facelets, face by face in this order.
pub(super) fn points_in(order: [Face; 6], size: usize) -> impl Iterator<Item = usize> {
    order.into_iter().flat_map(move |face| (first_point(face, size)..).take(size * size))
}

pub(super) fn face_name(face: Face) -> &'static str {
    ["up", "right", "front", "down", "left", "back"][face as usize]
}

/// A facelet by its face and its place there, row by row from 1: `R2`.
pub(crate) fn facelet_name(point: usize, size: usize) -> String {
    format!("{}{}", face_of(point, size).letter(), point % (size * size) + 1)
}

/// A facelet as blindfold solvers name it: by its face and then the others that it is near, in
/// small letters where it lies a layer in, as `UFr` does. Past the 5x5x5 that would be ambiguous.
pub(crate) fn sticker_name(point: usize, size: usize) -> String {
    if size > 5 {
        return format!("sticker {}", facelet_name(point, size));
    }
    let own = face_of(point, size).letter();
    let near = |depth: usize| {
        "UDFBRL".chars().filter(move |&face| face != own && layer(point, face, size) == depth)
    };
    let inner = near(2).filter(|_| size > 3).map(|face| face.to_ascii_lowercase());
    std::iter::once(own).chain(near(1)).chain(inner).collect()
}

/// A facelet's name and where to find it: `R2 (right face, top middle)`.
pub(crate) fn facelet_in_words(point: usize, size: usize) -> String {
    format!(
        "{} ({} face, {})",
        facelet_name(point, size),
        face_name(face_of(point, size)),
        spot(point, size)
    )
}

/// Where a facelet lies on its face: `top middle`, or on a large cube `row 2, column 3`.
pub(super) fn spot(point: usize, size: usize) -> String {
    let (row, column) = (point / size % size, point % size);
    match [row, column].map(|index| index * 2 / (size - 1)) {
        _ if size > 3 => format!("row {}, column {}", row + 1, column + 1),
        [1, 1] => "centre".to_owned(),
        [row, column] => {
            format!("{} {}", ["top", "middle", "bottom"][row], ["left", "middle", "right"][column])
        }
    }
}

/// A face as a beginner calls it.
pub(crate) fn side_name(face: Face) -> &'static str {
    match face {
        Face::U => "top",
        Face::D => "bottom",
        other => face_name(other),
    }
}
