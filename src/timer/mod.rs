//! What a speedcuber's timer export says about their cross.
//!
//! An [`Export`] is read whole. Each solve is then judged by its scramble, and either skipped for
//! a reason or made a [`Row`], with the replay of its move log. Absurd times are set aside,
//! and each [`Outcome`] of the other rows is fitted to the length and the number of the shortest crosses.

mod analysis;
mod averages;
mod event;
mod export;
mod losses;
mod model;
mod moves;
mod outliers;
mod regression;
mod replay;
mod row;
mod scramblers;
mod selection;

pub use analysis::Analysis;
pub use averages::{AVERAGES, Statistics, Value};
pub use event::{Event, Skip};
pub use export::{DateOrder, Export, Session, Trim};
pub use losses::{Loss, lost_in_cross, lost_in_total};
pub use model::{ENOUGH, Mean, Model, Outcome};
pub use outliers::FACTOR;
pub use regression::{Effect, Fit};
pub use row::{Absurd, Row, STRETCH};
pub use selection::{Selection, period, sessions_listed};
