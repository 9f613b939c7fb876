//! Subgroups and structure against GAP.
