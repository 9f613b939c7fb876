//! Puzzles from generator files.

use std::path::Path;

use super::handle::Puzzle;
use crate::notation::{Definition, read_definition, read_file};
use crate::{Group, Result, limits};

/// The most derived moves that are named as passed over.
const TOLD: usize = 10;

impl Puzzle {
    /// Reads a generator file: RON, lines of `Name = cycles`, a group from GAP, Magma, Sage, sympy
    /// or Mathematica, MeatAxe permutations, or a definition for cubing.js or ksolve.
    /// Its points count from 1, or from 0 if `zero_based` is set.
    pub fn load(path: &Path, zero_based: bool) -> Result<Self> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Self::parse(&name, &read_file(path)?, zero_based)
            .map_err(|error| error.in_file(path.display().to_string(), 1))
    }

    /// As [`load`](Self::load), from text. The puzzle is called `name` unless the text names it.
    ///
    /// ```
    /// let puzzle = cubesift::Puzzle::parse("square", "r = (1 2 3 4)\ns = (1 3)", false)?;
    /// assert_eq!(puzzle.group().names(), ["r", "s"]);
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn parse(name: &str, text: &str, zero_based: bool) -> Result<Self> {
        let Definition {
            name: own_name,
            layout,
            degree,
            generators,
            moves,
            derived,
            aliases,
            orbits,
            forbidden,
            notes,
        } = read_definition(text, zero_based)?;
        let name = own_name.unwrap_or_else(|| name.to_owned());
        let group = Group::on_points(degree, generators);
        let puzzle = Self::new(name, group)
            .with_moves(moves)
            .with_aliases(aliases)
            .with_pieces(orbits, forbidden);
        Ok(layout.into_iter().fold(puzzle, Self::with_layout).with_derived(derived, notes))
    }

    fn with_derived(self, mut derived: Vec<(String, String)>, mut notes: Vec<String>) -> Self {
        let mut puzzle = self;
        // Derived moves may use each other in any order, so they are read in rounds.
        let mut unreadable = Vec::new();
        for _ in 0..limits::NESTING {
            let mut read = Vec::new();
            for (name, text) in derived.extract_if(.., |(_, text)| puzzle.has_each_move(text)) {
                match puzzle.read_alg(&text) {
                    Ok(moves) => read.push((name, moves.perm())),
                    Err(_) => unreadable.push((name, text)),
                }
            }
            if read.is_empty() {
                break;
            }
            puzzle = puzzle.with_more_moves(read);
        }
        let passed_over =
            |(name, _): &(String, _)| format!("passed over the derived move `{name}`");
        notes.extend(unreadable.iter().chain(&derived).take(TOLD).map(passed_over));
        puzzle.with_notes(notes)
    }

    /// Whether each word of a KPuzzle's sequence is a move, perhaps with an amount. Moves never
    /// touch there, so `FR2` must not be read as F and R2.
    fn has_each_move(&self, text: &str) -> bool {
        let known = &self.names().usual;
        text.split(|c: char| c.is_whitespace() || "()[],:'.".contains(c)).all(|word| {
            let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
            stem.is_empty() || known.contains(stem) || known.contains(word)
        })
    }
}
