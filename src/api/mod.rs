//! Typed requests and replies. A reply serialises to the JSON that the program prints.

#[cfg(feature = "timer")]
pub mod analysis;
