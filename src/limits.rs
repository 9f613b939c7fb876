//! The sizes past which input is refused, each with an error of kind
//! [`Limit`](crate::ErrorKind::Limit) that names it. A later release may raise them.
//!
//! A test holds the table in `docs/limits.md` to this file.

use std::fmt::Display;

use crate::diagnostic::grouped;
use crate::{Error, Result};

/// The largest point of a permutation.
pub const DEGREE: usize = 1_000_000;
/// Generators in one group, or named moves in one file.
pub const GENERATORS: usize = 10_000;
/// Points in all the permutations of one file, call or table of words. Each permutation counts as
/// its largest point.
pub const TOTAL_POINTS: usize = 1 << 27;
/// The N of the largest NxNxN cube that is built in, or is read from its colours.
pub const CUBE_SIZE: usize = 33;

/// Bytes in a generator file or a script. Batch files stream and may have any size.
pub const FILE_BYTES: usize = 64 << 20;
/// Bytes in one line of a batch.
pub const LINE_BYTES: usize = 8 << 20;
/// Brackets within brackets, or lists within lists.
pub const NESTING: usize = 100;
/// Scripts that run one another.
pub const SCRIPT_DEPTH: usize = 8;

/// Expressions within each other, through calls of functions. A simple recursion takes three for each call.
pub const RECURSION: usize = 50_000;
/// Rounds of all loops and comprehensions in one statement.
pub const LOOP_ROUNDS: usize = 100_000_000;
/// Values that one loop shows.
pub const LOOP_VALUES: usize = 100_000;

/// The size of a repeat or an exponent in moves or cycles.
pub const AMOUNT: i64 = i64::MAX;
/// Letters in a word that is written out. A longer repeat still gives its permutation.
pub const WORD_LETTERS: usize = 1_000_000;
/// The moves of one text, times the points of its puzzle: a few seconds of multiplying.
pub const MOVE_WORK: u64 = 1 << 31;
/// Bits in an integer of the language.
pub const INTEGER_BITS: u64 = 1 << 20;
/// Bits in a fraction, or in all the coefficients of a sum of roots of unity.
pub const FRACTION_BITS: u64 = 1 << 16;
/// The order of a root of unity that the language computes with.
pub const CONDUCTOR: usize = 1000;

/// Elements, cosets or classes in one list.
pub const LISTED: usize = 1_000_000;
/// Points in all the permutations of such a list.
pub const LISTED_POINTS: usize = 1 << 26;
/// Conjugacy classes of the quotient by the solvable radical, unless that is symmetric or alternating.
pub const SEARCHED_CLASSES: usize = 50_000;
/// Vectors in a layer of the radical that classes are lifted through.
pub const LIFTED_VECTORS: u64 = 1 << 24;
/// Cosets of one subgroup that a quotient acts on.
pub const QUOTIENT_ELEMENTS: usize = 50_000;
/// Conjugacy classes of subgroups, or normal subgroups.
pub const SUBGROUP_CLASSES: usize = 50_000;
/// Subgroups in all those classes.
pub const SUBGROUPS: usize = 2_000_000;
/// Candidates in the search for a complement.
pub const COMPLEMENT_TRIES: usize = 1_000_000;
/// Conjugacy classes in a character table.
pub const CHARACTERS: usize = 500;
/// Elements of its group.
pub const CHARACTER_ELEMENTS: u64 = 1 << 48;
/// Generators in a presentation.
pub const PRESENTED_GENERATORS: usize = 200;
/// Entries in the table of a Todd–Coxeter enumeration: two for each coset and generator.
pub const COSET_ENTRIES: usize = 1 << 24;
/// Letters that it traces.
pub const COSET_STEPS: u64 = 1 << 31;
/// Elements of a group whose growth is counted to the end. Each takes three bits.
pub const GROWTH_ELEMENTS: usize = 500_000_000;
/// Entries in the table of that count: one for each move and each coset of a small subgroup.
pub const GROWTH_STEPS: usize = 1 << 25;
/// Cosets whose growth is counted, on up to 64 points; on more, fewer.
pub const SEARCHED_COSETS: usize = 2_000_000;
/// Words in a table that is shown as it grows.
pub const WORD_TABLE_WORDS: usize = 100_000;
/// Moved points of that table's group.
pub const WORD_TABLE_POINTS: usize = 256;

/// Cubes in one picture, or moves that are shown one by one.
pub const DRAWN_STEPS: usize = 500;
/// Points of moves that are shown one by one, each state in full.
pub const STEPPED_POINTS: usize = 2000;
/// Elements or points in a graph or a diagram.
pub const GRAPH_POINTS: usize = 200;
/// Elements in a Cayley table, where each is a letter.
pub const CAYLEY_TABLE: usize = 52;

/// Bits in the order of a group.
pub const ORDER_BITS: u64 = 1 << 22;
/// Bytes in one stabiliser chain.
pub const CHAIN_BYTES: usize = 1 << 30;
/// The moves of a search for any puzzle, each power counted.
pub const SEARCH_STEPS: usize = 4096;
/// Entries in its move table: about one for each move, each piece that this moves, and each thing
/// that a piece can show.
pub const SEARCH_HASHES: usize = 1 << 23;
/// The points of its puzzle.
pub const SEARCH_POINTS: usize = 10_000;
/// Cases of one step.
pub const CASES: usize = 10_000;
/// Solutions of one state.
pub const SOLUTIONS: usize = 100_000;
/// Worker threads.
pub const THREADS: usize = 1024;

/// "the limit is `limit` `units`".
pub(crate) fn exceeded(limit: impl Display, units: &str) -> Error {
    Error::limit(format!("the limit is {} {units}", grouped(limit)))
}

/// `count`, unless it is more than `limit` `units`.
pub(crate) fn within<T: Display + Ord>(count: T, limit: T, units: &str) -> Result<T> {
    if count <= limit { Ok(count) } else { Err(exceeded(limit, units)) }
}

/// Fails unless a group may have so many generators on so many points.
pub fn check_group(generators: usize, degree: usize) -> Result<()> {
    within(degree, DEGREE, "points")?;
    within(generators, GENERATORS, "generators")?;
    check_total(generators.saturating_mul(degree))
}

/// Fails if permutations with so many `points` together are too large.
pub(crate) fn check_total(points: usize) -> Result<()> {
    within(points, TOTAL_POINTS, "points in all these permutations")
        .map(drop)
        .map_err(|error| error.help("each counts as its largest point, so use small numbers"))
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::tables::Size;

    /// The value of a constant as this file writes them.
    fn value(text: &str) -> u64 {
        match text.split_once(" << ") {
            Some((number, shift)) => value(number) << value(shift),
            None if text == "i64::MAX" => i64::MAX as u64,
            None => text.replace('_', "").parse().expect(text),
        }
    }

    #[test]
    fn the_manual_states_each_limit() {
        let constant = |line: &'static str| {
            let (name, rest) =
                line.strip_prefix("pub")?.split_once(" const ")?.1.split_once(':')?;
            let value = value(rest.split_once(" = ")?.1.strip_suffix(';')?);
            let shown =
                if name.ends_with("BYTES") { Size(value).to_string() } else { grouped(value) };
            Some((name, shown.replace(".0 ", " ")))
        };
        let row = |line: &'static str| {
            let (_, _, limit, name, _) = line.split('|').map(str::trim).collect_tuple()?;
            Some((name.strip_prefix('`')?.strip_suffix('`')?, limit.to_owned()))
        };
        let constants = include_str!("limits.rs").lines().filter_map(constant).sorted();
        let rows = include_str!("../docs/limits.md").lines().filter_map(row).sorted();
        assert!(constants.len() > 20);
        assert_eq!(rows.collect_vec(), constants.collect_vec());
    }
}
