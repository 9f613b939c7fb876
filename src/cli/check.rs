//! `cubesift check`.

use super::context::Context;
use super::group_arg;
use super::input::Inputs;
use super::reply::Failure;
use super::status::Status;
use crate::api::{CheckReply, verify};
use crate::cube::Stickers;
use crate::render::{Line, Markup, Net, Style};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The puzzle [default: rubik, or pocket for 24 stickers]
    #[arg(short, long)]
    group: Option<String>,
}

pub fn run(args: Args, context: &Context) -> Result<Status, Failure> {
    let puzzle = group_arg::chosen(args.group.as_deref(), context)?;
    let reader = args.inputs.reader(puzzle.as_ref(), context);
    args.inputs.answer_each(&reader, context, |state, _| {
        let size = state.puzzle.cube_size();
        verify(&state, puzzle.as_ref(), &context.control)?;
        let reply = context.reply(
            || CheckReply::new(&state),
            || {
                let stickers = |size| Stickers::of(&state.perm, size).to_string();
                let shown = size.map_or_else(|| state.perm.to_string(), stickers);
                let solved = state.perm.is_identity();
                let verdict = Line::styled(Style::Good, if solved { "solved" } else { "solvable" });
                let mut markup = Markup::from(verdict.plain(": ").with(Style::Code, &shown));
                if let Some(size) = size.filter(|_| !args.inputs.is_batch()) {
                    markup.line("").figure(Net::new(&state.perm, size));
                }
                markup
            },
        );
        Ok(reply.noting(state.notes))
    })
}
