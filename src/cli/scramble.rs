//! `cubesift scramble`.

use super::context::Context;
use super::group_arg;
use super::reply::Failure;
use super::status::Status;
use crate::api::ScrambleReply;
use crate::render::{Line, Markup, Net, Style};
use crate::solve::{Scramble, scramble};

#[derive(clap::Args)]
pub struct Args {
    /// The puzzle: a name, a file or an expression [default: rubik]
    #[arg(short, long)]
    group: Option<String>,
    /// How many scrambles
    #[arg(short = 'n', long, value_name = "COUNT", default_value_t = 1)]
    count: u64,
    /// N random moves that do not cancel, in place of a uniformly random state
    #[arg(long, value_name = "N")]
    length: Option<usize>,
    /// Only states that a competition allows: at least 4 moves from solved on the 2x2x2, and 2 on
    /// the 3x3x3
    #[arg(long, conflicts_with = "length")]
    wca: bool,
    /// Draw each state
    #[arg(long)]
    show: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Status, Failure> {
    let puzzle = group_arg::resolve(args.group.as_deref(), context)?;
    let random = if args.wca { Scramble::Wca } else { Scramble::Uniform };
    let (kind, mut rng) = (args.length.map_or(random, Scramble::Moves), context.rng());
    for _ in 0..args.count {
        let alg = scramble(&puzzle, kind, &mut rng, &context.control)?;
        let text = || {
            let mut markup = Markup::from(Line::styled(Style::Strong, &alg));
            if let Some(size) = puzzle.cube_size().filter(|_| args.show) {
                markup.line("").figure(Net::new(&alg.perm(), size)).line("");
            }
            markup
        };
        context.print(Ok(context.reply(|| ScrambleReply::new(&puzzle, &alg), text)));
    }
    Ok(Status::Done)
}
