//! The structure of a permutation group: orbits, blocks, subgroups, classes and quotients.
//!
//! Everything here is a method of [`Group`] and works from the stabiliser chain. Only
//! [`Group::elements`], [`Group::growth`] and questions about small groups visit every element.
//! Some methods draw random elements, from a fixed seed and only to save time: every answer is
//! exact.
//!
//! The algorithms are those of Holt, Eick and O'Brien, *Handbook of Computational Group Theory*,
//! chapters 3 and 4, and of Seress, *Permutation Group Algorithms*.
//!
//! ```
//! use cubesift::{Control, Puzzle};
//! let (cube, control) = (Puzzle::rubik().group(), Control::new());
//! assert_eq!(cube.orbits().len(), 2);
//! assert_eq!(cube.centre(&control)?.order(&control)?, 2u8.into());
//! # Ok::<(), cubesift::Error>(())
//! ```

mod action;
mod blocks;
mod characters;
mod class_map;
mod classes;
mod colourings;
mod comparison;
mod composition;
mod coset_graph;
mod cosets;
mod counting;
mod describe;
mod elements;
mod families;
mod generators;
mod giants;
mod growth;
mod homomorphism;
mod hypergraphs;
mod lexicographic;
mod matrices;
mod normal;
mod normal_subgroups;
mod normalizer;
mod obstacle;
mod orbits;
mod quotients;
mod relations;
pub(super) mod rng;
mod schreier;
mod searches;
mod simple;
mod sylow;
mod word_of_order;

pub use action::Action;
pub use characters::CharacterTable;
pub use classes::Class;
pub use comparison::Difference;
pub(crate) use coset_graph::CosetGraph;
pub(crate) use cosets::CanonicalCosets;
pub use counting::CycleType;
pub(super) use elements::Ranking;
pub(crate) use elements::check_room;
pub use homomorphism::Homomorphism;
pub use lexicographic::Elements;
pub use obstacle::Obstacle;
pub use simple::SimpleGroup;

#[cfg(doc)]
use super::Group;
