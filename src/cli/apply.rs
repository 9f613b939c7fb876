//! `cubesift apply`.

use std::path::PathBuf;

use super::context::Context;
use super::facts::facts;
use super::group_arg;
use super::input::Inputs;
use super::reply::Failure;
use super::status::Status;
use crate::api::ApplyReply;
use crate::cube::{Stickers, describe_pieces};
use crate::render::{self, Block, Line, Markup, Net, Style, grouped};
use crate::{Alg, Error, Result, State, limits};

#[derive(clap::Args)]
#[command(mut_arg("words", |words| words.value_name("MOVES").help("Moves; several arguments are one sequence")))]
#[command(mut_arg("input", |input| input.help("How the state is written [default: moves]")))]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The puzzle [default: rubik]
    #[arg(short, long)]
    group: Option<String>,
    /// Also write the picture to FILE as SVG
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    svg: Option<PathBuf>,
    /// Show each sticker's number
    #[arg(long, conflicts_with = "steps")]
    numbers: bool,
    /// Draw the state after each move
    #[arg(long)]
    steps: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Status, Failure> {
    let puzzle = group_arg::chosen(args.group.as_deref(), context)?;
    let reader = args.inputs.reader(puzzle.as_ref(), context).held_still();
    let drawn = !args.inputs.is_batch() || args.steps || args.numbers;
    args.inputs.answer_each(&reader, context, |mut state, _| {
        let steps = state.alg.as_ref().filter(|_| args.steps).map_or(0, Alg::len);
        limits::within(steps, limits::WORD_LETTERS as u64, "moves written out")?;
        let mut markup = if drawn { picture(&state, &args) } else { Markup::default() };
        if let Some(path) = &args.svg {
            let Some(Block::Figure(figure)) = markup.0.first() else {
                return Err(Error::syntax("only cubes can be drawn as SVG").into());
            };
            let written = context.outputs.write(path, (figure.svg() + "\n").as_bytes())?;
            state.notes.push(written.to_string());
        }
        let reply = context.reply(
            || ApplyReply::new(&state),
            || {
                let stickers = state.puzzle.cube_size().map(|size| Stickers::of(&state.held, size));
                match (drawn, &stickers) {
                    (true, _) => markup.append(summary(&state, stickers.as_ref())),
                    (false, Some(stickers)) => markup.line(stickers.to_string()),
                    (false, None) => markup.line(state.held.to_string()),
                };
                markup
            },
        );
        Ok(reply.noting(state.notes))
    })
}

fn picture(state: &State, args: &Args) -> Markup {
    let mut markup = Markup::default();
    match (&state.alg, state.puzzle.cube_size()) {
        (Some(moves), _) if args.steps => {
            markup.append(render::steps(&state.puzzle, &Default::default(), moves))
        }
        (_, Some(size)) => markup.figure(Net::new(&state.held, size).numbered(args.numbers)),
        (_, None) => return markup,
    }
    .line("");
    markup
}

fn summary(state: &State, stickers: Option<&Stickers>) -> Markup {
    let mut rows = Vec::from_iter(stickers.map(|s| ("stickers", Line::styled(Style::Strong, s))));
    rows.push(("cycles", Line::styled(Style::Code, &state.held)));
    let pieces = state.puzzle.cube_size().and_then(|size| describe_pieces(&state.held, size));
    for (place, phrase) in pieces.unwrap_or_default().into_iter().enumerate() {
        rows.push((if place == 0 { "pieces" } else { "" }, phrase.into()));
    }
    rows.push(("order", Line::styled(Style::Number, grouped(state.held.order()))));
    let mut markup = Markup::default();
    markup.table(facts(rows));
    markup
}
