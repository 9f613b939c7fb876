//! The language of the REPL, `eval` and `run`.
//!
//! A text goes through `lexer` and `parser` to `execute` and `evaluate`. One table, in `builtins`, gives the
//! functions their calls, their help, their completion and their reference page.
//!
//! ```
//! use cubesift::lang::Interpreter;
//! let mut interpreter = Interpreter::default();
//! let values = interpreter.eval("a = R U R' U'; order(a)", &cubesift::Control::new())?;
//! assert_eq!(values[0].to_string(), "6");
//! # Ok::<(), cubesift::Error>(())
//! ```

mod arguments;
mod arithmetic;
mod assist;
mod builtins;
mod closure;
mod coset;
mod display;
mod element;
mod evaluate;
mod execute;
mod function;
mod integers;
mod interpreter;
mod items;
mod key;
mod lexer;
mod loops;
mod manual;
mod map;
mod memory;
mod mixing;
mod names;
mod operators;
mod parser;
mod session;
mod spelling;
mod subgroup;
mod syntax;
mod value;

pub use assist::{Completions, highlight, is_incomplete, parses};
pub use builtins::topics;
pub use function::{Builtin, Topic};
pub use interpreter::{Interpreter, puzzle};
pub use session::Options;
pub use value::Value;
