//! What the cube page asks, and what it is told. The manual's page on the routes has the fields.
//!
//! Each request brings its own cube, and has a method that answers it. A server, or a worker in a
//! browser, only has to deserialise the one and serialise the other.
//!
//! ```
//! use cubesift::api::page::ApplyRequest;
//! let json = r#"{"cube": "WWWWRRRRGGGGYYYYOOOOBBBB", "text": "R U"}"#;
//! let applied = serde_json::from_str::<ApplyRequest>(json).unwrap().answer()?;
//! assert_eq!(serde_json::to_value(applied).unwrap()["view"]["solved"], false);
//! # Ok::<(), cubesift::Error>(())
//! ```

mod algs;
mod changes;
mod console;
mod inquiry;
mod jobs;
mod layout;
mod plan;
mod view;

pub use algs::{Algs, AlgsRequest};
pub use changes::{Applied, ApplyRequest, PaintRequest, ScrambleRequest, Scrambled, ViewRequest};
pub use console::{ConsoleRequest, Consoles, Printed};
pub use inquiry::{InquireRequest, Next};
pub use jobs::{PROGRAM_TIME, Report, SOLVE_TIME, to_json};
pub use layout::Layout;
pub use plan::{Plan, SolveRequest};
pub use view::View;
