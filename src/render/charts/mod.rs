//! Bar charts and graphs.
