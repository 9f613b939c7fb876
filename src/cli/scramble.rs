//! `cubesift scramble`.

use serde_json::json;

use super::context::Context;
use super::group_arg;
use super::reply::{Failure, Status};
use crate::cube::{CubieCube, Metric, Stickers, Turn, random_turns};
use crate::render::{Line, Markup, Net, Style};
use crate::solve::{pocket, scramble_for};
use crate::{Error, Puzzle, limits};

#[derive(clap::Args)]
pub struct Args {
    /// The cube: rubik or pocket [default: rubik]
    #[arg(short, long)]
    group: Option<String>,
    /// How many scrambles
    #[arg(short = 'n', long, value_name = "COUNT", default_value_t = 1)]
    count: u64,
    /// N random moves that do not cancel, in place of a uniformly random state
    #[arg(long, value_name = "N")]
    length: Option<usize>,
    /// Draw each state
    #[arg(long)]
    show: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Status, Failure> {
    let puzzle = group_arg::resolve(args.group.as_deref(), context)?;
    let is = |cube: &Puzzle| cube.group().generators() == puzzle.group().generators();
    let Some(size) = puzzle.cube_size().filter(|_| is(Puzzle::rubik()) || is(Puzzle::pocket()))
    else {
        let error = Error::syntax("only rubik and pocket can be scrambled")
            .help("for a random element of any group G, use random(G) in `cubesift eval`");
        return Err(error.into());
    };
    limits::within(args.length.unwrap_or(0), limits::WORD_LETTERS, "moves")?;
    let mut rng = context.rng();
    for _ in 0..args.count {
        context.control.check()?;
        let turns = match (args.length, size) {
            (Some(length), _) => random_turns(size, length, &mut rng),
            (None, 2) => Turn::undo(&pocket::solve(&pocket::random(&mut rng), Metric::Half)?),
            (None, _) => scramble_for(&CubieCube::random(&mut rng), &context.control)?,
        };
        let text = Turn::text(&turns);
        let moves = puzzle.read_moves(&text)?;
        let stickers = Stickers::of(moves.perm(), size).to_string();
        let object = || json!({"moves": text, "stickers": stickers, "length": turns.len()});
        context.print(Ok(context.reply(object, || {
            let mut markup = Markup::from(Line::styled(Style::Strong, &text));
            if args.show {
                markup.line("").figure(Net::new(moves.perm(), size)).line("");
            }
            markup
        })));
    }
    Ok(Status::Done)
}
