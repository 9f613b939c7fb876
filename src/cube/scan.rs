//! Typed stickers laid on the net of a 2x2x2 or a 3x3x3, in the order that makes a cube of them.

use itertools::Itertools;

use super::Face;
use super::colouring::Colouring;
use super::shape::Shape;
use super::stickers::points_in;
use super::typed::{Typed, face_called};
use crate::Result;

/// Stickers on the net of a 2x2x2 or a 3x3x3.
pub struct Scan {
    pub shape: &'static Shape,
    pub colours: Vec<u8>,
    pub symbols: Vec<String>,
    pub notes: Vec<String>,
}

impl Scan {
    /// `typed` must have as many stickers as `shape`.
    pub fn new(typed: Typed, shape: &'static Shape) -> Result<Self> {
        let (colours, note) = typed.on_net(shape.size)?;
        let (open, notes) = (note.is_none() && !typed.is_labelled(), note.map(str::to_owned));
        let mut scan =
            Self { shape, colours, symbols: typed.symbols, notes: Vec::from_iter(notes) };
        if open {
            reconsider_order(&mut scan, &typed.colours);
        }
        Ok(scan)
    }

    pub fn colouring(&self) -> Colouring<'_> {
        Colouring { shape: self.shape, colours: &self.colours }
    }

    /// `colours` as a sticker string in the user's symbols, with a space after each face.
    pub fn spell(&self, colours: &[u8]) -> String {
        let size = self.shape.size;
        let joint = if self.symbols.iter().any(|s| s.chars().count() > 1) { " " } else { "" };
        let symbols = points_in(Face::ALL, size).map(|p| &self.symbols[usize::from(colours[p])]);
        symbols.chunks(size * size).into_iter().map(|mut face| face.join(joint)).join(" ")
    }

    /// The face that each colour's symbol names, if the symbols are the letters of the faces.
    pub fn face_letters(&self) -> Option<Vec<Face>> {
        let faces = self.symbols.iter().map(|symbol| face_called(symbol));
        let faces: Vec<Face> = faces.collect::<Option<_>>()?;
        (faces.len() == 6 && Face::ALL.iter().all(|face| faces.contains(face))).then_some(faces)
    }
}

/// Where each [colour](Face::colour) is, if `text` is a 3x3x3 in the colours' names or initials.
pub fn places_of_colours(text: &str) -> Option<[Face; 6]> {
    let typed = text.contains(['w', 'W']).then(|| Typed::new(text))?;
    let shape = Shape::of(3).filter(|shape| shape.facelets() == typed.colours.len())?;
    let scan = Scan::new(typed, shape).ok()?;
    let centre = |place: Face| usize::from(scan.colours[shape.centres[place as usize]]);
    let place = |colour| {
        Face::ALL
            .into_iter()
            .find(|&at| Face::with_colour(&scan.symbols[centre(at)]) == Some(colour))
    };
    Face::ALL.into_iter().filter_map(place).collect_array()
}

/// Reads the faces in the order of the net, or in the order that face letters on the centres
/// spell, if that makes a cube or nearly one where the usual order makes none.
fn reconsider_order(scan: &mut Scan, typed: &[u8]) {
    let (shape, area) = (scan.shape, scan.shape.size * scan.shape.size);
    let broken = |colours: &[u8]| {
        let colouring = Colouring { shape, colours };
        colouring.scheme().map_or(0, |scheme| colouring.broken(&scheme).count())
    };
    let spelt: Option<[Face; 6]> =
        (area == 9).then(|| scan.face_letters()).flatten().and_then(|faces| {
            let centres = typed.chunks(area).map(|face| faces[usize::from(face[4])]);
            centres.collect_array().filter(|order: &[Face; 6]| order.iter().all_unique())
        });
    let usual = broken(&scan.colours);
    if usual == 0 && spelt != Some(Face::NET) {
        return;
    }
    for order in spelt.into_iter().chain([Face::NET]).filter(|&order| order != Face::ALL) {
        let mut colours = vec![0; typed.len()];
        points_in(order, shape.size)
            .zip(typed)
            .for_each(|(point, &colour)| colours[point] = colour);
        let nearly = area == 9 && 3 * broken(&colours) + 6 <= usual;
        if nearly || (Colouring { shape, colours: &colours }).is_solvable() {
            let letters = order.map(Face::letter).iter().join(" ");
            scan.notes.push(format!("the faces are read in the order {letters}, not U R F D L B"));
            scan.colours = colours;
            return;
        }
    }
}
