//! `cubesift cross`.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use itertools::Itertools;
use serde_json::{Value, json};

use super::colour_arg::Colours;
use super::context::Context;
use super::input::Inputs;
use super::reply::{Failure, Status};
use crate::cube::shape::RUBIK;
use crate::cube::{CubieCube, Face, Stickers, Turn, face_called, places_of_colours};
use crate::render::cross::{self as render, Crosses};
use crate::render::{Line, Markup, Style};
use crate::solve::cross::{self, Grip};
use crate::solve::scramble_for;
use crate::{Control, Puzzle, Result};

const ASSUMED: &str = "assuming that the cube was scrambled with white on top and green in front";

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
    face_called(text).ok_or_else(|| match Face::with_colour(text) {
        Some(face) => format!("that is a colour; write --color {}", face.colour()),
        None => "the faces are U, R, F, D, L and B".to_owned(),
    })
}

pub fn run(args: Args, context: &Context) -> Result<Status, Failure> {
    if let Some(length) = args.scramble {
        return scrambles(&args, length, context);
    }
    let states = args.inputs.states(Some(Puzzle::rubik()), context);
    let told = AtomicBool::new(false);
    cross::prepare(args.xcross);
    args.inputs.answer_each(context, |text| {
        let mut state = states.read(text)?;
        let cube = state.cube()?;
        let named = (args.color.is_some() && state.moves.is_none())
            .then(|| places_of_colours(text))
            .flatten();
        let places = named.unwrap_or_else(|| RUBIK.face_images(&state.held));
        let start = Instant::now();
        let solve = |face, colour| crosses(&cube, face, colour, &args, &context.control);
        let all: Vec<Crosses> = match &args.color {
            Some(colours) => {
                colours.0.iter().map(|&c| solve(places[c as usize], Some(c))).try_collect()?
            }
            None => vec![solve(args.face.unwrap_or(Face::D), None)?],
        };
        let seconds = start.elapsed().as_secs_f64();

        let assumed = (args.color.is_some() && named.is_none()).then_some(ASSUMED);
        if (context.json || args.inputs.is_batch()) && assumed.is_some() {
            state.notes.extend((!told.swap(true, Ordering::Relaxed)).then(|| ASSUMED.to_owned()));
        }
        let object = || {
            let mut object = object(render::easiest(&all), &args);
            if all.len() > 1 {
                object["colors"] = all.iter().map(|one| self::object(one, &args)).collect();
            }
            if assumed.is_some() {
                object["assumes"] = "white on top, green in front".into();
            }
            object["seconds"] = seconds.into();
            object
        };
        let text = || match args.inputs.is_batch() {
            true => render::line(&all, args.lengths_only).into(),
            false => {
                let mut markup = render::page(&all, args.lengths_only);
                if let Some(assumed) = assumed {
                    markup.line("").line(Line::styled(Style::Dim, assumed));
                }
                markup
            }
        };
        Ok(context.reply(object, text).noting(state.notes))
    })
}

fn crosses(
    cube: &CubieCube,
    face: Face,
    colour: Option<Face>,
    args: &Args,
    control: &Control,
) -> Result<Crosses> {
    let shortest = match args.xcross {
        true => cross::shortest_xcross(cube, face, control)?,
        false => cross::shortest(cube, face)?,
    };
    let longer = args.longer.then(|| match args.xcross {
        true => cross::xcrosses_of_length(cube, face, shortest[0].len() + 1, control),
        false => cross::one_longer(cube, face),
    });
    let longer = longer.transpose()?;
    Ok(Crosses { cube: *cube, face, colour, xcross: args.xcross, shortest, longer })
}

fn object(crosses: &Crosses, args: &Args) -> Value {
    let grip = Grip::with_down(crosses.face);
    let describe = |solutions: &[Vec<Turn>]| {
        let mut object = json!({"count": solutions.len()});
        let mut list = |name: &str, text: &dyn Fn(&[Turn]) -> String| {
            if !args.lengths_only {
                object[name] = solutions.iter().map(|turns| text(turns)).collect();
            }
        };
        list("solutions", &Turn::text);
        if crosses.colour.is_some() {
            list("held", &|turns| grip.text(turns));
        }
        if crosses.xcross {
            list("pairs", &|turns| crosses.pairs(turns));
        }
        object
    };
    let mut object = describe(&crosses.shortest);
    object["length"] = crosses.length().into();
    object["face"] = crosses.face.letter().to_string().into();
    if let Some(colour) = crosses.colour {
        object["color"] = colour.colour().into();
    }
    if let Some(longer) = &crosses.longer {
        object["longer"] = describe(longer);
    }
    object
}

fn scrambles(args: &Args, length: usize, context: &Context) -> Result<Status, Failure> {
    let faces = args.color.clone().map_or(vec![args.face.unwrap_or(Face::D)], |colours| colours.0);
    let mut note = args.color.as_ref().map(|_| "scramble with white on top and green in front");
    let mut rng = context.rng();
    for _ in 0..args.count.unwrap_or(1) {
        let cube = cross::random_cube(&faces, length, &mut rng, &context.control)?;
        let moves = Turn::text(&scramble_for(&cube, &context.control)?);
        let stickers = Stickers::of(&cube.to_perm(), 3).to_string();
        let reply = context.reply(
            || json!({"moves": moves, "stickers": stickers, "cross_length": length}),
            || Markup::from(Line::styled(Style::Strong, &moves)),
        );
        context.print(Ok(reply.noting(note.take().map(str::to_owned))));
    }
    Ok(Status::Done)
}
