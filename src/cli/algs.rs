//! `cubesift algs`.

use std::ops::ControlFlow;

use super::context::Context;
use super::question::Question;
use super::reply::{Failure, Origin, Outcome, Printed};
use super::status::Status;
use crate::api::{self, AlgReply, Command, CommutatorReply, CutShortReply};
use crate::cube::masks;
use crate::diagnostic::counted;
use crate::render::{self, Line, Markup, Style};
use crate::solve::algs::commutators::is_three_cycle;
use crate::{Listing, Progress, Request, Solution, limits};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    question: Question,
    /// List every solution up to this length [default: every shortest one]
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,
    /// Stop after N solutions
    #[arg(short = 'n', long, value_name = "N", value_parser = api::Question::count)]
    count: Option<usize>,
    /// For a cycle of three pieces: the shortest commutators [A: [B, C]], and why they work
    #[arg(long)]
    commutators: bool,
    /// Only `optimal` lists solutions
    #[arg(long, hide = true, value_parser = ["optimal"])]
    method: Option<String>,
}

pub fn run(args: &Args, context: &Context) -> Result<Status, Failure> {
    let Args { max_length, count, commutators: by_commutators, .. } = *args;
    let own = api::Question {
        command: Command::Algs,
        max_length,
        count,
        commutators: by_commutators,
        ..Default::default()
    };
    let most = count.unwrap_or(api::Question::ALL);
    args.question.answer_each(own, context, |request| match by_commutators {
        true => commutators(request, most, context),
        false => list(&request, most, context),
    })
}

fn commutators(request: Request, count: usize, context: &Context) -> Outcome {
    let mut found = context.engine.commutators(&request, &context.control)?;
    if found.is_empty() {
        context.tell(&["no commutator is as short as that".to_owned()]);
    }
    found.truncate(count);
    let json = || found.iter().map(CommutatorReply::from).collect::<Vec<_>>();
    Ok(context.replies(json, || render::commutators(&found)).noting(request.state.notes))
}

/// Prints the solutions as they are found. In a batch they wait, to keep its order.
fn list(request: &Request, count: usize, context: &Context) -> Outcome {
    let is_plain =
        !request.batch && request.goals.is_empty() && request.colours.is_none() && !context.json;
    if is_plain && is_three_cycle(&request.state, &context.control)? {
        context.tell(&[
            "three pieces are in a cycle; --commutators solves that as [A: [B, C]]".to_owned()
        ]);
    }
    let reply = |all: &[Solution]| {
        let json = || all.iter().map(AlgReply::from).collect::<Vec<_>>();
        context
            .replies(json, || render::solutions(all, request.metric))
            .noting(request.state.notes.clone())
    };
    let most = if request.batch { count.min(limits::SOLUTIONS) } else { count };
    let (mut kept, mut listed, general) = (Vec::new(), 0, context.reported.take());
    let mut listing = context
        .engine
        .algs(request, &context.control, |solution| {
            kept.push(solution);
            if !request.batch {
                let mut printed = Printed::default();
                context.format(
                    Ok(reply(&std::mem::take(&mut kept))),
                    Origin::default(),
                    &general,
                    &mut printed,
                );
                context.control.report(Progress::Finished);
                printed.write();
            }
            listed += 1;
            if listed < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
        .map_err(|error| {
            if request.batch {
                error.help(format!("this is about {}", about(request)))
            } else {
                error
            }
        })?;
    if listed == most && most < count {
        listing.stopped = Some(limits::exceeded(most, "solutions for one line of a batch"));
    }
    // Lists differ in length, so in a batch each needs a heading.
    let heading = || Line::styled(Style::Dim, format!("// {}", about(request))).into();
    let mut reply = match request.batch && !context.json {
        true => reply(&[]).then(context.reply(|| (), heading)).then(reply(&kept)),
        false => reply(&kept),
    };
    match &listing.stopped {
        Some(error) => {
            reply =
                reply.then(context.reply(|| CutShortReply::new(error, &listing), Markup::default));
            reply.status = error.kind().into();
            reply.notes.push(format!("{error}; {}", summary(&listing)));
        }
        None if request.batch => {}
        None => context.tell(&[summary(&listing)]),
    }
    Ok(reply)
}

fn about(request: &Request) -> String {
    match request.colours.as_ref().map(|colours| (colours, request.state.puzzle.cube_size())) {
        None => request.state.as_read(),
        Some((colours, Some(size))) if request.goals.is_empty() => masks::spell(colours, size),
        Some(_) => "the next state".to_owned(),
    }
}

fn summary(listing: &Listing) -> String {
    let found = counted(listing.count, "solution");
    match listing.complete_to.map(|length| counted(length, "move")) {
        _ if listing.is_exhaustive => format!("{found}; there are no others, of any length"),
        Some(length) if listing.count == 0 => format!("no solution has {length} or fewer"),
        Some(length) => format!("{found}; the list is complete up to {length}"),
        None => found,
    }
}
