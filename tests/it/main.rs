//! Tests of the program and the public API, in one binary so that they link once.

mod cache;
mod cubes;
mod groups;
mod language;
mod notation;
mod program;
mod solving;
mod structure;
mod words;
