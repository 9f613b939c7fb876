//! `cubesift kernel` in a build without it, which can only say how to get it.

use super::context::Context;
use super::reply::Failure;
use super::status::Status;
use crate::Error;

#[derive(clap::Args)]
pub struct Args {
    #[arg(hide = true, trailing_var_arg = true, allow_hyphen_values = true)]
    _ignored: Vec<String>,
}

pub fn run(_: Args, _: &Context) -> Result<Status, Failure> {
    Err(Error::syntax("this cubesift was built without the Jupyter kernel")
        .help("build it again with `cargo install --path . --features jupyter`")
        .into())
}
