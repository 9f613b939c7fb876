//! The start of a statement that gives a group, whichever system it is written for.

use crate::notation::syntax::Input;

/// Where the generators of a group are.
pub struct Opening<'a> {
    /// The bracket around them. Without one, they stand one a line.
    pub bracket: Option<Input<'a>>,
    pub first: Input<'a>,
    /// The number of points, if it is stated.
    pub degree: Option<usize>,
}

impl<'a> Opening<'a> {
    /// Generators that start right inside `bracket`.
    pub fn at(bracket: Input<'a>) -> Self {
        Self { bracket: Some(bracket), first: nom::Input::take_from(&bracket, 1), degree: None }
    }
}
