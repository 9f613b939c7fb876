//! `cubesift eval`, `cubesift run` and the REPL.

use super::context::Context;
use super::reply::{Failure, Status};

#[derive(clap::Args)]
pub struct ReplArgs {}

pub fn repl(_: ReplArgs, _: &Context) -> Result<Status, Failure> {
    Err(crate::Error::syntax("this command is not built yet").into())
}

#[derive(clap::Args)]
pub struct EvalArgs {}

pub fn eval(_: EvalArgs, _: &Context) -> Result<Status, Failure> {
    Err(crate::Error::syntax("this command is not built yet").into())
}

#[derive(clap::Args)]
pub struct RunArgs {}

pub fn run(_: RunArgs, _: &Context) -> Result<Status, Failure> {
    Err(crate::Error::syntax("this command is not built yet").into())
}
