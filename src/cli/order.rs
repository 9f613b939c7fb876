//! `cubesift order`.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::context::Context;
use super::group_arg;
use super::reply::{Failure, Status};
use crate::group::{Order, Proof};
use crate::render::groups::chain::explain_order;
use crate::render::{Line, Markup, Style, grouped};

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
    let seconds = start.elapsed().as_secs_f64();
    let reply = context.reply(
        || object(&order, group.degree(), seconds, args.explain),
        || text(&order, args.explain),
    );
    let caveat = order.error_exponent().map(|exponent| {
        format!(
            "this order is not proven: it cannot be too large, and one too small would pass its \
             random test with a chance of at most 2^-{exponent}; --prove insists on a proof"
        )
    });
    Ok(context.print(Ok(reply.noting(caveat))))
}

fn text(order: &Order, explain: bool) -> Markup {
    let mut line = Line::styled(Style::Strong, grouped(&order.value));
    if order.proof.is_none() {
        line = line.with(Style::Dim, " (not proven)");
    }
    let mut markup = Markup::from(line);
    if explain {
        markup.line("").append(explain_order(order));
    }
    markup
}

fn object(order: &Order, degree: usize, seconds: f64, explain: bool) -> Value {
    let mut object = json!({
        "order": order.value.to_string(),
        "degree": degree,
        "proven": order.proof.is_some(),
        "seconds": seconds,
    });
    if let Some(proof) = order.proof {
        object["proof"] = proof_name(proof).into();
    }
    if let Some(exponent) = order.error_exponent() {
        object["error_bound"] = 0.5f64.powi(exponent as i32).into();
    }
    if explain {
        let level =
            |&(point, length): &(usize, usize)| json!({"point": point + 1, "orbit_size": length});
        object["chain"] = order.levels.iter().map(level).collect();
    }
    object
}

fn proof_name(proof: Proof) -> &'static str {
    match proof {
        Proof::SchreierGenerators => "schreier-generators",
        Proof::UpperBound => "upper-bound",
        Proof::Jordan => "jordan",
        Proof::Solvable => "solvable",
        Proof::Verification => "verification",
        Proof::KnownOrder => "known-order",
    }
}
