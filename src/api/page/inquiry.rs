//! The questions about a real cube whose painting is impossible.

use serde::{Deserialize, Serialize};

use crate::cube::Fault;
use crate::cube::paint::{Colour, Finding, Inquiry, Painted};
use crate::{Error, Result};

/// Tells the colours `seen` on the real cube at some facelets of an impossible `cube`. A user who is
/// `sure` of the rest is asked no more, if a real cube can look like that.
#[derive(Clone, Debug, Deserialize)]
pub struct InquireRequest {
    cube: String,
    #[serde(default)]
    seen: Vec<(usize, String)>,
    #[serde(default)]
    sure: bool,
}

/// The next question, or what the answers have shown.
#[derive(Clone, Debug, Serialize)]
pub struct Next {
    /// `question`, `slip`, `piece` or `unknown`.
    kind: &'static str,
    description: String,
    facelets: Vec<usize>,
    /// The cube that a finding leaves.
    cube: Option<String>,
    /// Whether the painting could be right.
    may_be_real: bool,
}

impl InquireRequest {
    /// What comes next.
    pub fn answer(self) -> Result<Next> {
        let cube: Painted = self.cube.parse()?;
        let seen = self.seen.iter().map(|(facelet, colour)| Ok((*facelet, colour.parse()?)));
        match cube.state() {
            Err(fault) if cube.blanks() == 0 => {
                Next::new(&cube, &fault, &seen.collect::<Result<Vec<_>>>()?, self.sure)
            }
            _ => Err(Error::syntax("only an impossible cube is asked about")),
        }
    }
}

impl Next {
    pub(super) fn new(
        painted: &Painted,
        fault: &Fault,
        seen: &[(usize, Colour)],
        is_sure: bool,
    ) -> Result<Self> {
        let step = painted.inquire(fault, seen, is_sure)?;
        let is_as_seen =
            seen.iter().all(|&(facelet, colour)| painted.colours()[facelet] == Some(colour));
        let may_be_real = is_as_seen && painted.may_be_real();
        let (kind, Finding { description, facelets, cube }) = match step {
            Inquiry::Ask(facelet, description) => {
                return Ok(Self {
                    kind: "question",
                    description,
                    facelets: vec![facelet],
                    cube: None,
                    may_be_real,
                });
            }
            Inquiry::Slip(finding) => ("slip", finding),
            Inquiry::Piece(finding) => ("piece", finding),
            Inquiry::Unknown(finding) => ("unknown", finding),
        };
        Ok(Self { kind, description, facelets, cube: Some(cube.to_string()), may_be_real })
    }
}
