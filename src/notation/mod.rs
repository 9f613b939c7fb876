//! The forgiving readers: permutations, move sequences and generator files.

mod cycles;
pub(crate) mod files;
mod formats;
pub(crate) mod labels;
pub(crate) mod links;
mod lists;
pub(crate) mod moves;
mod relations;
mod spacing;
mod syntax;
pub(crate) mod text;
pub(crate) mod vocabulary;

pub use cycles::{PermReading, read_perm};
pub use files::read_file;
pub use formats::Layout;
pub(crate) use formats::{
    ANY_COLOUR, Definition, Forbidden, Given, Orbit, colours, read_definition, read_patterns,
    step_file,
};
pub(crate) use lists::holds_points;
