//! A stabiliser chain, level by level.
