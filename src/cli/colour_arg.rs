//! The value of `--color`.

use itertools::Itertools;

use crate::cube::Face;

/// The faces in the order in which cubers list their colours.
const ORDER: [Face; 6] = [Face::U, Face::D, Face::F, Face::B, Face::R, Face::L];

/// One or more colours, each as the face that has it when white is on top and green in front.
#[derive(Clone)]
pub struct Colours(pub Vec<Face>);

impl Colours {
    /// Reads `all`, or names or initials with commas between them.
    pub fn parse(text: &str) -> Result<Self, String> {
        let colours = |word: &str| match Face::with_colour(word.trim()) {
            Some(face) => Ok(vec![face]),
            None if word.trim().eq_ignore_ascii_case("all") => Ok(ORDER.to_vec()),
            None => Err(format!("the colours are {}, or all", ORDER.map(Face::colour).join(", "))),
        };
        let faces: Vec<Face> = text.split(',').map(colours).flatten_ok().try_collect()?;
        Ok(Self(faces.into_iter().unique().collect()))
    }
}
