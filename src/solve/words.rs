//! Solutions as words in the generators, for any puzzle.
