//! Explanations of what the group algorithms did.

pub mod chain;
pub(crate) mod counting;
pub mod element;
pub(crate) mod reasons;
pub mod sifting;
pub(crate) mod word_table;
