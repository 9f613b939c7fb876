//! The language and the REPL.
