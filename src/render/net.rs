//! The net of an NxNxN cube, in characters and as SVG.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::svg::document;
use super::{Figure, Line, Markup, Style, escape};
use crate::cube::{Diagnosis, Face, Stickers};
use crate::{Pattern, Perm};

/// The column and row of each face, in the order of the net.
const PLACES: [(usize, usize); 6] = [(1, 0), (0, 1), (1, 1), (2, 1), (3, 1), (1, 2)];
/// In the order of [`Face::ALL`].
pub(super) const FILLS: [&str; 6] =
    ["#ffffff", "#ee3b33", "#22b455", "#ffdd22", "#ff9420", "#3d8bf2"];
/// A sticker's side and the gap between faces, in pixels.
const SIDE: usize = 32;
const GAP: usize = 6;

#[derive(Clone, Debug)]
struct Cell {
    symbol: String,
    colour: Option<Face>,
    /// The sticker's own point, counted from 1.
    number: usize,
    marked: bool,
}

/// A cube unfolded: U above, L F R B side by side, D below.
///
/// ```
/// use cubesift::render::Net;
/// let net = Net::new(&cubesift::Perm::identity(), 2).marking([0]);
/// assert_eq!(net.to_text(false).lines().count(), 6);
/// assert!(net.to_svg().starts_with("<svg"));
/// ```
#[derive(Clone, Debug)]
pub struct Net {
    size: usize,
    cells: Vec<Cell>,
    numbered: bool,
}

impl Net {
    /// What `state` makes of a solved cube that is held still.
    pub fn new(state: &Perm, size: usize) -> Self {
        let inverse = state.inverse();
        let cell = |(place, face): (usize, &Face)| Cell {
            symbol: face.letter().into(),
            colour: Some(*face),
            number: inverse.image(place) + 1,
            marked: false,
        };
        let cells = Stickers::of(state, size).faces().iter().enumerate().map(cell).collect();
        Self { size, cells, numbered: false }
    }

    /// A faulty cube in the user's symbols, with its suspects marked; `None` if it has no net.
    pub fn of_diagnosis(diagnosis: &Diagnosis) -> Option<Self> {
        let cells = diagnosis.stickers.iter().zip(1..).map(|(sticker, number)| Cell {
            symbol: sticker.symbol.clone(),
            colour: sticker.colour,
            number,
            marked: false,
        });
        let net = Self { size: diagnosis.size, cells: cells.collect(), numbered: false };
        (!net.cells.is_empty()).then(|| net.marking(diagnosis.suspects.iter().copied()))
    }

    /// The same net with these facelets marked, counted from 0.
    #[must_use]
    pub fn marking(mut self, facelets: impl IntoIterator<Item = usize>) -> Self {
        for facelet in facelets {
            if let Some(cell) = self.cells.get_mut(facelet) {
                cell.marked = true;
            }
        }
        self
    }

    /// The same net, with the stickers grey that do not matter in what is `seen`.
    pub(super) fn hiding(mut self, seen: &Pattern) -> Self {
        let cells = self.cells.iter_mut().zip(seen.colours());
        for (cell, _) in cells.filter(|&(_, &colour)| colour == Pattern::ANY) {
            (cell.symbol, cell.colour) = ("?".to_owned(), None);
        }
        self
    }

    /// The same net, on which each sticker shows the number of its home if `numbered` is set.
    #[must_use]
    pub fn numbered(self, numbered: bool) -> Self {
        Self { numbered, ..self }
    }

    /// The net in characters, with ANSI colours if `colour` is set.
    pub fn to_text(&self, colour: bool) -> String {
        Markup::default().figure(self.clone()).to_text(colour)
    }

    /// The net as an `<svg>` element.
    pub fn to_svg(&self) -> String {
        self.svg()
    }

    /// The column and the row of a face, among the net's four by three.
    pub(crate) fn place(face: Face) -> (usize, usize) {
        PLACES[Face::NET.iter().position(|&other| other == face).unwrap_or_default()]
    }

    fn label(&self, cell: &Cell) -> String {
        if self.numbered { format!("{}{}", cell.number, cell.symbol) } else { cell.symbol.clone() }
    }

    /// The width and height of the SVG.
    pub(super) fn extent(&self) -> (usize, usize) {
        let face = self.size * SIDE + GAP;
        (4 * face + GAP, 3 * face + GAP)
    }

    /// The SVG's elements.
    pub(super) fn shapes(&self) -> String {
        let (size, mut svg) = (self.size, String::new());
        let any_marked = self.cells.iter().any(|cell| cell.marked);
        for (point, cell) in self.cells.iter().enumerate() {
            let (across, down) = PLACES[point / (size * size)];
            let x = GAP + across * (size * SIDE + GAP) + point % size * SIDE;
            let y = GAP + down * (size * SIDE + GAP) + point / size % size * SIDE;
            let fill = cell.colour.map_or("#bbbbbb", |face| FILLS[face as usize]);
            let (stroke, opacity) = match cell.marked {
                true => (3, "1"),
                false => (1, if any_marked { "0.5" } else { "1" }),
            };
            let text = if self.numbered { cell.number.to_string() } else { escape(&cell.symbol) };
            let font = (45 / text.chars().count().max(1)).clamp(6, 14);
            let _ = write!(
                svg,
                r##"<rect x="{}" y="{}" width="{side}" height="{side}" rx="4" fill="{fill}" fill-opacity="{opacity}" stroke="#222" stroke-width="{stroke}"/><text x="{}" y="{}" font-size="{font}">{text}</text>"##,
                x + 2,
                y + 2,
                x + SIDE / 2,
                y + SIDE / 2 + font * 3 / 8,
                side = SIDE - 4,
            );
        }
        svg
    }
}

impl Figure for Net {
    fn lines(&self) -> Vec<Line> {
        let size = self.size;
        let width = self.cells.iter().map(|cell| self.label(cell).width()).max().unwrap_or(1);
        let draw = |line: Line, cell: &Cell| {
            let label = self.label(cell);
            let padding = " ".repeat(width - label.width());
            let (open, close) = if cell.marked { ('[', ']') } else { (' ', ' ') };
            let style = cell.colour.map_or(Style::Bad, Style::Sticker);
            line.with(style, format!("{open}{padding}{label}{close}"))
        };
        let row = |row: usize| {
            (0..4).fold(Line::default(), |line, across| {
                let line = if across > 0 { line.plain(" ") } else { line };
                match PLACES.iter().position(|&place| place == (across, row / size)) {
                    Some(face) => self.cells[(face * size + row % size) * size..][..size]
                        .iter()
                        .fold(line, draw),
                    None => line.plain(" ".repeat(size * (width + 2))),
                }
            })
        };
        (0..3 * size).map(row).collect()
    }

    fn svg(&self) -> String {
        document(
            self.extent(),
            &format!("The net of a {0}x{0}x{0} cube", self.size),
            &self.shapes(),
        )
    }
}
