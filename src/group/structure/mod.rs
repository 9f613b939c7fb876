//! Subgroups and the structure of a group, computed on its stabiliser chain.
