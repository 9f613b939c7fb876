//! The cycles of a permutation as rings of beads.

use std::f64::consts::{PI, TAU};
use std::fmt::Write;

use itertools::Itertools;

use super::cayley::arrow;
use crate::cube::Stickers;
use crate::limits::GRAPH_POINTS;
use crate::render::net::FILLS;
use crate::render::svg::document;
use crate::render::{Figure, Line, Style, grouped};
use crate::{Error, Perm, Result};

/// In pixels: a bead's radius, the way to the next bead, and the width at which a row is full.
const RADIUS: f64 = 14.0;
const SPACING: f64 = 54.0;
const WIDTH: f64 = 860.0;
const MARGIN: f64 = RADIUS + 12.0;

/// Each cycle as a ring, with an arrow from each point to its image.
#[derive(Debug)]
pub struct CycleDiagram {
    cycles: Vec<Vec<usize>>,
    /// The colour of each point, if they are the stickers of a cube.
    fills: Vec<&'static str>,
}

impl CycleDiagram {
    pub fn new(perm: &Perm, cube_size: Option<usize>) -> Result<Self> {
        let moved = perm.support().count();
        if moved > GRAPH_POINTS {
            let moved = grouped(moved);
            let message =
                format!("this moves {moved} points, and the limit for a diagram is {GRAPH_POINTS}");
            return Err(Error::limit(message));
        }
        let solved = cube_size.map(|size| Stickers::of(&Perm::identity(), size));
        let fills = solved.iter().flat_map(Stickers::faces).map(|&face| FILLS[face as usize]);
        Ok(Self { cycles: perm.cycles(), fills: fills.collect() })
    }

    /// The shapes of one cycle, on a circle about the origin.
    fn ring(&self, cycle: &[usize], radius: f64) -> String {
        let place = |number: usize| {
            let (sin, cos) = (TAU * number as f64 / cycle.len() as f64).sin_cos();
            // The offset keeps rounding errors from deciding between 0.0 and -0.0.
            (radius * sin + 0.01, 0.01 - radius * cos)
        };
        let aside = if cycle.len() == 2 { 5.0 } else { 0.0 };
        let mut shapes = String::new();
        for (number, &point) in cycle.iter().enumerate() {
            let ((x, y), fill) = (place(number), self.fills.get(point).unwrap_or(&"#fff"));
            let label = (point + 1).to_string();
            let size = (40 / label.len()).min(13);
            shapes += &arrow((x, y), place(number + 1), RADIUS, aside, "#555", true);
            let _ = write!(
                shapes,
                r##"<circle cx="{x:.1}" cy="{y:.1}" r="{RADIUS}" fill="{fill}" stroke="#222"/><text x="{x:.1}" y="{y:.1}" dy="0.35em" font-size="{size}">{label}</text>"##
            );
        }
        shapes
    }
}

impl Figure for CycleDiagram {
    fn lines(&self) -> Vec<Line> {
        let ring = |cycle: &Vec<usize>| cycle.iter().chain(&cycle[..1]).map(|p| p + 1).join(" → ");
        let rings = self.cycles.iter().map(ring).pad_using(1, |_| "nothing moves".to_owned());
        rings.map(|text| Line::styled(Style::Code, text)).collect()
    }

    fn svg(&self) -> String {
        let (mut left, mut top, mut width, mut height) = (0.0, 0.0, 0.0f64, 0.0f64);
        let mut shapes = String::new();
        // The longest come first, so the first ring of a row gives it its height.
        for cycle in self.cycles.iter().sorted_by_key(|cycle| std::cmp::Reverse(cycle.len())) {
            let radius = (SPACING / 2.0 / (PI / cycle.len() as f64).sin()).round();
            let half = radius + MARGIN;
            if left + 2.0 * half > WIDTH {
                (left, top) = (0.0, height);
            }
            height = height.max(top + 2.0 * half);
            let (x, y, ring) = (left + half, (top + height) / 2.0, self.ring(cycle, radius));
            let _ = write!(shapes, r#"<g transform="translate({x} {y})">{ring}</g>"#);
            left += 2.0 * half;
            width = width.max(left);
        }
        if self.cycles.is_empty() {
            (width, height) = (140.0, 40.0);
            shapes += r#"<text x="70" y="25" font-size="14">nothing moves</text>"#;
        }
        document((width as usize, height as usize), "The cycles of a permutation", &shapes)
    }
}
