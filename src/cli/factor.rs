//! `cubesift factor`.

use super::context::Context;
use super::group_arg;
use super::input::Inputs;
use super::reply::{Failure, Outcome};
use super::status::Status;
use crate::api::{FactorReply, factorization};
use crate::group::Factorization;
use crate::render::groups::{element, sifting};
use crate::render::{self, Line, Markup, Style, grouped};
use crate::{ErrorKind, Perm, Result, State};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in name, an expression or a generator file [default: rubik]
    #[arg(short, long, value_name = "GROUP")]
    group: Option<String>,
    #[command(flatten)]
    inputs: Inputs,
    /// Show the sifting, level by level
    #[arg(long)]
    explain: bool,
    /// Draw the state after each letter of the word
    #[arg(long)]
    steps: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Status, Failure> {
    let chosen = group_arg::chosen(args.group.as_deref(), context)?;
    let reader = args.inputs.reader(chosen.as_ref(), context);
    args.inputs.answer_each(&reader, context, |state, _| answer(state, &args, context))
}

fn answer(state: State, args: &Args, context: &Context) -> Outcome {
    let (puzzle, control) = (&state.puzzle, &context.control);
    let found =
        factorization(&context.engine, &state, context.time, args.inputs.is_batch(), control);
    let (found, factorizer) = found.map_err(|error| {
        let explained = error.kind() == ErrorKind::NotAMember
            && !context.json
            && (args.explain || !args.inputs.is_batch());
        let detail =
            explained.then(|| element::explain_non_member(puzzle, &state.perm, control).ok());
        Failure { detail: detail.flatten().flatten().unwrap_or_default(), ..error.into() }
    })?;
    let sifting = args.explain.then(|| factorizer.sifting(&state.perm, control)).transpose()?;
    let text = || {
        let mut markup = Markup::default();
        if let Some(sifting) = &sifting {
            markup.append(sifting::explain(puzzle, sifting)).line("");
            if found.word.length() < sifting.word.length() {
                markup
                    .line("A search through larger tables of the same kind finds a shorter word:");
            }
        }
        markup.line(summary(&found, puzzle.group().names(), args.inputs.is_batch()));
        if args.steps {
            markup.line("").append(render::steps(
                puzzle,
                &Perm::identity(),
                &puzzle.alg(&found.word),
            ));
        }
        markup
    };
    Ok(context
        .reply(|| FactorReply::new(puzzle, &found, sifting.as_ref()), text)
        .noting(state.notes))
}

fn summary(found: &Factorization, names: &[String], bare: bool) -> Line {
    let word = match found.word.length() {
        0 => Line::styled(Style::Strong, "()"),
        _ => Line::styled(Style::Strong, found.word.text(names)),
    };
    let remark = match (found.word.length(), found.shortest) {
        _ if bare => return word,
        (0, _) => "the empty word".to_owned(),
        (1, _) => "1 step".to_owned(),
        (length, true) => format!("{} steps, the fewest possible", grouped(length)),
        (length, false) => format!("{} steps", grouped(length)),
    };
    word.with(Style::Dim, format!("  # {remark}"))
}
