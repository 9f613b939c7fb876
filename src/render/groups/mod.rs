//! Explanations of what the group algorithms did.

pub mod chain;
pub mod element;
pub mod sifting;
pub(crate) mod word_table;
