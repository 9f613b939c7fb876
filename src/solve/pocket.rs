//! Shortest solutions of the 2x2x2.
