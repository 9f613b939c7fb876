//! Permutation groups given by named generators: their orders, structure and words.

mod backtrack;
pub(crate) mod ball;
pub(crate) mod chain;
mod cyclotomic;
pub(crate) mod factor;
mod lifting;
pub(crate) mod listed;
mod modular;
pub(crate) mod numbers;
mod perm_group;
pub(crate) mod pieces;
pub(crate) mod points;
mod presentation;
mod serialize;
pub(crate) mod structure;
pub(crate) mod symmetry;
mod word;

pub use chain::{Order, Proof, StabChain};
pub use cyclotomic::Cyclotomic;
pub(crate) use cyclotomic::Fraction;
pub use factor::{Effort, Factorization, Factorizer, Sifting, SiftingStep};
pub use listed::SubgroupClass;
pub use perm_group::Group;
pub use presentation::Presentation;
pub use structure::{
    Action, CharacterTable, Class, CycleType, Difference, Elements, Homomorphism, Obstacle,
    SimpleGroup,
};
pub use word::{Letter, Word};
pub(crate) use word::{passes_for_half_turn, spell_power};
