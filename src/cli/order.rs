//! `cubesift order`.

use std::time::{Duration, Instant};

use super::context::Context;
use super::group_arg;
use super::reply::Failure;
use super::status::Status;
use crate::api::OrderReply;
use crate::group::Order;
use crate::render::groups::chain::explain_order;
use crate::render::{Extent, Line, Markup, Style, grouped};

/// How long a proof is sought, unless `--time` or `--prove` says otherwise.
const PROOF_TIME: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct Args {
    /// A built-in name, a generator file, or an expression such as "<R, U>" [default: rubik]
    group: Option<String>,
    /// The same, as the other commands take it
    #[arg(short = 'g', long = "group", value_name = "GROUP", conflicts_with = "group")]
    named: Option<String>,
    /// Show the stabiliser chain, level by level
    #[arg(long)]
    explain: bool,
    /// Insist on a proof, however long it takes [default: seek one for 5 s, or for --time]
    #[arg(long)]
    prove: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Status, Failure> {
    let puzzle = group_arg::resolve(args.group.or(args.named).as_deref(), context)?;
    let group = puzzle.group();
    let start = Instant::now();
    let order = match args.prove {
        true => group.chain(&context.control)?.summary(),
        false => group.order_within(context.time.unwrap_or(PROOF_TIME), &context.control)?,
    };
    let elapsed = start.elapsed();
    let reply = context.reply(
        || OrderReply::new(&order, group.degree(), elapsed, args.explain),
        || text(&order, args.explain.then_some(context.extent)),
    );
    let caveat = order.error_exponent().map(|exponent| {
        format!(
            "this order is not proven: it cannot be too large, and one too small would pass its \
             random test with a chance of at most 2^-{exponent}; --prove insists on a proof"
        )
    });
    Ok(context.print(Ok(reply.noting(caveat))))
}

fn text(order: &Order, explain: Option<Extent>) -> Markup {
    let mut line = Line::styled(Style::Strong, grouped(&order.value));
    if order.proof.is_none() {
        line = line.with(Style::Dim, " (not proven)");
    }
    let mut markup = Markup::from(line);
    if let Some(extent) = explain {
        markup.line("").append(explain_order(order, extent));
    }
    markup
}
