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
pub mod compare;
pub mod cross;
mod error;
mod groups;
pub mod page;
mod solve;
mod states;
mod tables;

pub use error::ErrorReply;
pub use groups::{FactorReply, OrderReply, PermReply};
pub use solve::{AlgReply, CaseReply, CommutatorReply, CutShortReply, SolveReply};
pub use states::{ApplyReply, CheckReply, ScrambleReply};
pub use tables::TableReply;
