//! The table cache under faults.
