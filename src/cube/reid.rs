//! A 3x3x3 in Michael Reid's order, as Cube Explorer and many solvers write it: for each of twenty
//! places, the faces that its piece's stickers belong on.

use itertools::Itertools;

use super::Face;
use super::pieces::piece_points;
use super::scan::Scan;
use super::shape::RUBIK;
use super::stickers::face_of;
use crate::{Error, ErrorKind, Result};

const SOLVED: &str = "UF UR UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR";

/// The stickers, if `text` is about twelve pairs of face letters and then about eight triples.
pub fn read(text: &str) -> Option<Result<Scan>> {
    if text.len() > 4 * SOLVED.len()
        || !text.bytes().all(|byte| b"URFDLBurfdlb \t\r\n,\"".contains(&byte))
    {
        return None;
    }
    let names =
        text.split(|c: char| !c.is_alphabetic()).filter(|name| !name.is_empty()).collect_vec();
    let count = |names: &[&str], letters| names.iter().filter(|name| name.len() == letters).count();
    let (edges, corners) = names.split_at_checked(12).filter(|_| names.len() <= 22)?;
    (count(edges, 2) >= 10 && count(corners, 3) >= 6).then(|| scan(&names, text))
}

fn scan(names: &[&str], text: &str) -> Result<Scan> {
    let mut colours = (0..54).map(|point| face_of(point, 3) as u8).collect_vec();
    for pair in names.iter().zip_longest(SOLVED.split(' ')) {
        let Some((name, place)) = pair.both().filter(|(name, place)| name.len() == place.len())
        else {
            let start =
                pair.left().map_or(text.len(), |name| name.as_ptr().addr() - text.as_ptr().addr());
            let message =
                "in Reid's order a cube is 12 edges of two letters, then 8 corners of three";
            let error = Error::new(ErrorKind::Length, message).at(text, start..start + 1);
            return Err(error.help(format!("the solved cube is {SOLVED}")));
        };
        for (letter, point) in name.split_inclusive(|_| true).zip(piece_points(place, 3)?) {
            colours[point] = letter.parse::<Face>()? as u8;
        }
    }
    let symbols = Face::ALL.map(|face| face.letter().into()).into();
    Ok(Scan {
        shape: &RUBIK,
        colours,
        symbols,
        notes: vec!["read as pieces in Reid's order".to_owned()],
    })
}
