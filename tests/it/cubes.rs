//! Reading, checking and drawing cubes.
