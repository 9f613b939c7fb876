//! `cubesift check`.

use super::context::Context;
use super::reply::{Failure, Status};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, _: &Context) -> Result<Status, Failure> {
    Err(crate::Error::syntax("this command is not built yet").into())
}
