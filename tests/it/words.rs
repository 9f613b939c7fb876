//! Words and the built-in puzzles.
