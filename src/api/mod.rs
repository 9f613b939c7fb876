//! Typed requests and replies, free of HTTP and of the command line. A reply serialises to the
//! JSON that the program prints, whose fields the manual lists.
//!
//! ```
//! use cubesift::{Control, Engine, Request, api::SolveReply};
//! let answer = Engine::new().solve(&Request::new("R U".parse()?), &Control::new())?;
//! let json = serde_json::to_string(&SolveReply::all(&answer)[0]).unwrap();
//! assert!(json.starts_with(r#"{"moves":"U' R'","letters":[["U",-1],["R",-1]],"length":2"#));
//! # Ok::<(), cubesift::Error>(())
//! ```

#[cfg(feature = "timer")]
pub mod analysis;
mod commands;
pub mod compare;
pub mod cross;
mod error;
mod groups;
mod notes;
pub mod page;
mod posed;
mod puzzles;
mod question;
mod solve;
mod states;
mod tables;

#[cfg(feature = "cli")]
pub(crate) use commands::{factorization, verify};
pub use error::ErrorReply;
pub use groups::{FactorReply, OrderReply, PermReply};
pub use posed::Posed;
#[cfg(feature = "cli")]
pub(crate) use posed::Requests;
pub use puzzles::puzzle;
pub use question::{Command, Question};
pub use solve::{AlgReply, CaseReply, CommutatorReply, CutShortReply, SolveReply};
pub use states::{ApplyReply, CheckReply, ScrambleReply};
pub use tables::TableReply;
