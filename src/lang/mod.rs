//! The language of the REPL.
