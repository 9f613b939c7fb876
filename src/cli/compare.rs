//! `cubesift compare`.

use std::path::PathBuf;

use super::context::Context;
use super::reply::Failure;
use super::status::Status;
use crate::api::compare::{Request, compare};
use crate::tables::Size;

#[derive(clap::Args)]
pub struct Args {
    /// Scramble with 1 to N moves
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..=20))]
    depth: u8,
    /// Scrambles of each depth
    #[arg(short = 'n', long, default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    count: u16,
    /// The most that a search may take, such as 64M or 2G
    #[arg(long, value_name = "SIZE")]
    memory: Option<Size>,
    /// Also write the plot to FILE as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> Result<Status, Failure> {
    let request = Request {
        depth: args.depth.into(),
        count: args.count.into(),
        time: context.time.unwrap_or(Request::default().time),
        memory: args.memory,
    };
    let answer = compare(&context.engine, &request, &mut context.rng(), &context.control)?;
    let status = context.print(Ok(context.replies(|| answer.replies(), || answer.markup())));
    if let Some(path) = &args.svg {
        let written = context.outputs.write(path, (answer.svg() + "\n").as_bytes())?;
        context.tell(&[written.to_string()]);
    }
    Ok(status)
}
