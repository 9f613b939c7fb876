//! Lifting through the layers of a solvable normal subgroup (Holt, Eick and O'Brien, chapters 8 and 10).
//!
//! Such a subgroup has a series of normal subgroups whose quotients are vector spaces over prime fields.
//! A question is answered for the quotient by all of it, which is small or nearly simple. Each layer
//! then turns the answer into that for a larger quotient, by linear algebra.

mod classes;
mod cohomology;
mod complement;
mod layer;
mod meataxe;
mod normal_subgroups;
mod series;
mod subgroups;
