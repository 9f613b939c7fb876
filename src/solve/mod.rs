//! Solvers for the cube.
