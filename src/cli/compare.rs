//! `cubesift compare`.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;

use super::context::Context;
use super::reply::{Failure, Status};
use crate::Error;
use crate::render::comparison::{TimePlot, table};
use crate::render::{Figure, Markup};
use crate::solve::compare::{Row, compare};
use crate::solve::{Model, Options};
use crate::tables::{Cache, Size};

/// How long one solution may take, unless `--time` says otherwise.
const PATIENCE: Duration = Duration::from_millis(500);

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
    let options = Options {
        memory: args.memory,
        cache: Some(Cache::user()),
        many: true,
        build_threads: context.threads,
        ..Options::default()
    };
    let time = context.time.unwrap_or(PATIENCE);
    let rows = compare(
        args.depth.into(),
        args.count.into(),
        time,
        &options,
        &mut context.rng(),
        &context.control,
    )?;
    let object = |row: &Row| {
        let means = row.means.as_ref().ok();
        json!({
            "depth": row.depth,
            "method": row.method,
            "model": row.model.map(Model::name),
            "seconds": means.map(|means| means.seconds),
            "nodes": means.and_then(|means| means.nodes),
            "length": means.map(|means| means.length),
            "limit": row.means.as_ref().err().map(Error::message),
        })
    };
    let text = || {
        let mut markup = Markup::default();
        markup.table(table(&rows)).line("").figure(TimePlot::new(&rows));
        markup
    };
    let status = context.print(Ok(context.replies(|| rows.iter().map(object).collect(), text)));
    if let Some(path) = &args.svg {
        std::fs::write(path, TimePlot::new(&rows).svg() + "\n")
            .map_err(|e| Error::io("write", path, &e))?;
    }
    Ok(status)
}
