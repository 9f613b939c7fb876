//! The sizes past which input is refused, each with an error of kind
//! [`Limit`](crate::ErrorKind::Limit) that names it.

/// The largest point of a permutation.
pub const DEGREE: usize = 1_000_000;
/// Generators in one group.
pub const GENERATORS: usize = 10_000;
/// Bytes in a generator file or a script. Batch files stream and may have any size.
pub const FILE_BYTES: usize = 64 << 20;
/// Bytes in one line of a batch.
pub const LINE_BYTES: usize = 8 << 20;
/// Brackets within brackets.
pub const NESTING: usize = 100;
/// Letters in a word that is written out. A longer repeat still gives its permutation.
pub const WORD_LETTERS: usize = 1_000_000;
/// Bits in an integer of the language.
pub const INTEGER_BITS: u64 = 1 << 20;
/// Elements, cosets or classes in one list.
pub const LISTED: usize = 1_000_000;
/// Solutions of one state.
pub const SOLUTIONS: usize = 100_000;
/// Worker threads.
pub const THREADS: usize = 1024;
/// Bytes in one stabiliser chain.
pub const CHAIN_BYTES: usize = 1 << 30;
