//! The forgiving readers: permutations, move sequences and generator files.

mod cycles;
mod generators;
pub(crate) mod kpuzzle;
pub(crate) mod lines;
mod lists;
pub(crate) mod moves;
mod ron_file;
mod statements;
mod syntax;
pub(crate) mod text;
pub(crate) mod vocabulary;

pub use cycles::{PermReading, read_perm};
pub use generators::Layout;
pub(crate) use generators::{GeneratorFile, is_json};
pub(crate) use statements::holds_points;
pub(crate) use text::read_file;
