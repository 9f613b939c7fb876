//! `cubesift cross`.

use super::colour_arg::Colours;
use super::context::Context;
use super::input::Inputs;
use super::reply::Failure;
use super::status::Status;
use crate::api::ScrambleReply;
use crate::api::cross::{Request, cross};
use crate::cube::Face;
use crate::render::{Line, Markup, Style};
use crate::solve::cross::random_cube;
use crate::solve::scramble_for;
use crate::{Alg, Error, Puzzle, Result};

#[derive(clap::Args)]
#[command(
    mut_arg("words", |arg| arg.required_unless_present("scramble")),
    after_help = "Examples:\n  cubesift cross \"R D R' D'\"\n  \
        cubesift cross --color all \"F R' D2 L B' U\"\n  \
        cubesift cross --color white --scramble 4 -n 12"
)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The face of the cross, as the scramble leaves the cube: U, R, F, D, L or B [default: D]
    #[arg(long, value_parser = face)]
    face: Option<Face>,
    /// The colour of the cross, if the cube was scrambled with white on top and green in front;
    /// `white,yellow` or `all` compares several
    #[arg(short, long, alias = "colour", value_parser = Colours::parse, conflicts_with = "face")]
    color: Option<Colours>,
    /// Solve a first corner-edge pair with the cross
    #[arg(short, long)]
    xcross: bool,
    /// Give the length, and keep the solutions to yourself: a hint for practice
    #[arg(long, aliases = ["hint", "length-only"])]
    lengths_only: bool,
    /// Also list the solutions that are one move longer
    #[arg(long, conflicts_with = "lengths_only")]
    longer: bool,
    /// Make a random scramble whose shortest cross has LENGTH moves, 0 to 8
    #[arg(
        long,
        value_name = "LENGTH",
        conflicts_with_all = ["words", "batch", "xcross", "lengths_only", "longer"]
    )]
    scramble: Option<usize>,
    /// How many scrambles to make [default: 1]
    #[arg(short = 'n', long, requires = "scramble", conflicts_with_all = ["words", "batch"])]
    count: Option<u64>,
}

fn face(text: &str) -> Result<Face, String> {
    text.parse().map_err(|error: Error| match Face::with_colour(text) {
        Some(face) => format!("that is a colour; write --color {}", face.colour()),
        None => error.to_string(),
    })
}

pub fn run(args: Args, context: &Context) -> Result<Status, Failure> {
    if let Some(length) = args.scramble {
        return scrambles(&args, length, context);
    }
    let reader = args.inputs.reader(Some(Puzzle::rubik()), context);
    let Args { face, xcross, longer, lengths_only, .. } = args;
    let colours = args.color.map_or_else(Vec::new, |colours| colours.0);
    let (request, batch) =
        (Request { face, colours, xcross, longer, lengths_only }, args.inputs.is_batch());
    args.inputs.answer_each(&reader, context, |state, text| {
        let answer = cross(&state, text, &request, &context.control)?;
        let text = || if batch { answer.line() } else { answer.markup() };
        let note = answer.note().filter(|_| batch || context.json).map(str::to_owned);
        Ok(context.reply(|| answer.reply(), text).noting(state.notes).noting(note))
    })
}

fn scrambles(args: &Args, length: usize, context: &Context) -> Result<Status, Failure> {
    let faces = args.color.clone().map_or(vec![args.face.unwrap_or(Face::D)], |colours| colours.0);
    let note = args.color.as_ref().map(|_| "scramble with white on top and green in front");
    let mut rng = context.rng();
    for _ in 0..args.count.unwrap_or(1) {
        let cube = random_cube(&faces, length, &mut rng, &context.control)?;
        let moves = Alg::from_iter(scramble_for(&cube, &context.control)?);
        let reply = context.reply(
            || ScrambleReply::for_cross(&moves, length),
            || Markup::from(Line::styled(Style::Strong, &moves)),
        );
        context.print(Ok(reply.noting(note.map(str::to_owned))));
    }
    Ok(Status::Done)
}
