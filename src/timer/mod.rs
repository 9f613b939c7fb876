//! What a speedcuber's csTimer export says about their cross.
//!
//! An [`Export`] is read whole. Each solve is then judged by its scramble, and either skipped for
//! a reason or made a [`Row`], with the replay of its move log. Each [`Outcome`] of the rows is
//! fitted to the length and the number of the shortest crosses.

mod analysis;
mod averages;
mod event;
mod export;
mod losses;
mod model;
mod moves;
mod regression;
mod replay;
mod selection;

pub use analysis::{Analysis, Row};
pub use averages::{AVERAGES, Statistics, Value};
pub use event::{Event, Skip};
pub use export::{DateOrder, Export, Session};
pub use losses::{Loss, lost_in_cross, lost_in_total};
pub use model::{ENOUGH, Mean, Model, Outcome, STRETCH};
pub use regression::{Effect, Fit};
pub use selection::{Selection, period, sessions_listed};
