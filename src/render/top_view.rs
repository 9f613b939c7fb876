//! The last layer from above, as sheets of algorithms draw it.

use std::fmt::Write;

use itertools::Itertools;

use super::net::FILLS;
use super::svg::document;
use crate::cube::Face;
use crate::puzzle::geometry::{layer, position};
use crate::{Pattern, Perm};

/// A sticker's side, the depth of those around the top, and the margin, in pixels.
const SIDE: isize = 36;
const RIM: isize = 12;
const MARGIN: isize = 4;

/// The U layer of a cube.
#[derive(Clone, Debug)]
pub struct TopView {
    size: usize,
    /// Each sticker's column and row, of which the first and the last are the sides, and its colour.
    stickers: Vec<([isize; 2], Option<Face>)>,
    /// From where each piece is to where it belongs.
    arrows: Vec<[[isize; 2]; 2]>,
}

impl TopView {
    /// What is `seen` of a cube of this `size`, with arrows if its `state` only moves pieces about.
    pub fn new(seen: &Pattern, size: usize, state: &Perm) -> Self {
        let n = size as isize;
        let cell = |point: usize| {
            let [x, _, z] = position(point, size);
            [x, z].map(
                |c| if c.abs() == n { (c.signum() + 1) / 2 * (n + 1) } else { (c + n + 1) / 2 },
            )
        };
        let points =
            (0..6 * size * size).filter(|&point| layer(point, 'U', size) == 1).collect_vec();
        let colour = |point: usize| Face::NET.get(seen.colours()[point] as usize).copied();
        let top = 0..size * size;
        let is_shown = |&point: &usize| {
            points.iter().any(|&side| {
                side >= top.end
                    && colour(state.image(side)).is_some()
                    && cell(side).map(|c| c.clamp(1, n)) == cell(point)
            })
        };
        let is_level = top.clone().all(|point| top.contains(&state.image(point)));
        let moved =
            top.clone().filter(|&point| is_level && state.image(point) != point).filter(is_shown);
        let arrows = moved.map(|home| [cell(state.image(home)), cell(home)]).collect();
        Self {
            size,
            stickers: points.iter().map(|&point| (cell(point), colour(point))).collect(),
            arrows,
        }
    }

    /// The rows in letters, with `.` for a sticker that does not matter.
    pub fn rows(&self) -> Vec<String> {
        let mut rows = vec![vec![' '; self.size + 2]; self.size + 2];
        for &([column, row], face) in &self.stickers {
            rows[row as usize][column as usize] = face.map_or('.', Face::letter);
        }
        rows.into_iter().map(String::from_iter).collect()
    }

    pub fn svg(&self) -> String {
        let n = self.size as isize;
        // Where a column or a row starts, and its extent.
        let span = |c: isize| {
            (
                MARGIN + c.min(1) * RIM + (c - 1).max(0) * SIDE,
                if c == 0 || c > n { RIM } else { SIDE },
            )
        };
        let mut svg = String::new();
        for &(cell, face) in &self.stickers {
            let [(x, width), (y, height)] =
                cell.map(span).map(|(start, extent)| (start + 1, extent - 2));
            // Cubers hold the last layer with yellow on top and green in front.
            let held = |face: Face| {
                if matches!(face, Face::F | Face::B) {
                    face as usize
                } else {
                    (face as usize + 3) % 6
                }
            };
            let fill = face.map_or("#8a8a8a", |face| FILLS[held(face)]);
            let _ = write!(
                svg,
                r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="3" fill="{fill}" stroke="#222"/>"##
            );
        }
        for arrow in &self.arrows {
            let [[x, y], [to_x, to_y]] =
                arrow.map(|cell| cell.map(|c| (span(c).0 + SIDE / 2) as f64));
            let (length, angle) =
                ((to_x - x).hypot(to_y - y) - 5.0, (to_y - y).atan2(to_x - x).to_degrees());
            let _ = write!(
                svg,
                r##"<path transform="translate({x} {y}) rotate({angle:.1})" d="M9 -1H{0:.1}V-5L{length:.1} 0L{0:.1} 5V1H9z"/>"##,
                length - 10.0
            );
        }
        let side = (2 * (MARGIN + RIM) + n * SIDE) as usize;
        document((side, side), "The last layer from above, with the front below", &svg)
    }
}
