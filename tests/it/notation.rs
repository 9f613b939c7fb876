//! Moves, permutations and files as people type them.
