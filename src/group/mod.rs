//! Permutation groups given by named generators: their orders, structure and words.

pub(crate) mod ball;
pub(crate) mod chain;
pub(crate) mod factor;
pub(crate) mod numbers;
mod perm_group;
pub(crate) mod pieces;
pub(crate) mod points;
mod serialize;
pub(crate) mod structure;
pub(crate) mod symmetry;
mod word;

pub use chain::{Order, Proof, StabChain};
pub use factor::{Effort, Factorization, Factorizer, Sifting, SiftingStep};
pub use perm_group::Group;
pub use structure::{Action, Class, Obstacle, SimpleGroup};
pub use word::{Letter, Word};
pub(crate) use word::{passes_for_half_turn, spell_power};
