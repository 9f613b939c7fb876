//! The value of `--color`.

use crate::cube::Face;
use crate::{Result, api};

/// One or more colours, each as the face that has it when white is on top and green in front.
#[derive(Clone)]
pub struct Colours(pub Vec<Face>);

impl Colours {
    pub fn parse(text: &str) -> Result<Self> {
        api::cross::colours(text).map(Self)
    }
}
