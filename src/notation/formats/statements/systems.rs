//! The ways in which the systems give a group.

use super::opening::Opening;
use super::{gap, magma, sage};
use crate::notation::syntax::Input;

/// The start of a group in the syntax of any system.
pub fn opening(input: Input<'_>) -> Option<Opening<'_>> {
    [gap::opening, magma::opening, sage::opening].iter().find_map(|opening| opening(input))
}

/// Whether `input` starts a group whose first line may look like a title.
pub fn is_sentence(input: Input<'_>) -> bool {
    magma::opening(input).is_some() || sage::printed(input).is_some()
}
