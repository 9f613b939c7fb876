//! Orders and membership.
