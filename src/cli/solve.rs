//! `cubesift solve`.

use clap::ValueEnum;

use super::context::Context;
use super::question::Question;
use super::reply::{Failure, Outcome};
use super::status::Status;
use crate::api::{self, SolveReply};
use crate::solve::Method;
use crate::{Error, Request, Result, render};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    question: Question,
    /// How to search [default: two-phase on the 3x3x3, optimal on the 2x2x2 and for a goal,
    /// reduction on the 4x4x4 to the 7x7x7, else minkwitz or insertion]
    #[arg(long)]
    method: Option<MethodArg>,
    /// Where two-phase may stop, and where the other searches give up [default for two-phase: 20
    /// half turns, 28 quarter turns or 16 axial moves; more with five faces]
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,
    /// Give N different solutions, or `all` the shortest
    #[arg(short = 'n', long, value_name = "N", default_value = "1", value_parser = api::Question::count)]
    count: usize,
    /// Draw the puzzle after each move
    #[arg(long)]
    steps: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum MethodArg {
    /// Kociemba's search: at most 20 moves, in about a millisecond
    TwoPhase,
    /// A shortest solution, proven: seconds on the 3x3x3, and perhaps far more on other puzzles
    Optimal,
    /// A word in the generators, for any puzzle
    Minkwitz,
    /// Three-cycles inserted where they cancel most, for large puzzles
    Insertion,
    /// Phases that reduce a 4x4x4 to a 7x7x7 to a 3x3x3; in the block metric
    Reduction,
    /// Layer by layer, with each step explained: about 120 moves that a person can learn
    Beginner,
    /// IDA* with a corner database, for teaching; up to about 12 moves
    Ida,
    /// Iterative deepening, for teaching; up to about 8 moves
    Iddfs,
    /// Breadth-first search, for teaching; up to about 5 moves
    Bfs,
    /// Depth-first search, for teaching; as deep as --max-length, or 7
    Dfs,
}

impl From<MethodArg> for Method {
    fn from(method: MethodArg) -> Self {
        match method {
            MethodArg::TwoPhase => Self::TwoPhase,
            MethodArg::Optimal => Self::Optimal,
            MethodArg::Minkwitz => Self::Minkwitz,
            MethodArg::Insertion => Self::Insertion,
            MethodArg::Reduction => Self::Reduction,
            MethodArg::Beginner => Self::Beginner,
            MethodArg::Ida => Self::Ida,
            MethodArg::Iddfs => Self::Iddfs,
            MethodArg::Bfs => Self::Bfs,
            MethodArg::Dfs => Self::Dfs,
        }
    }
}

pub fn run(args: Args, context: &Context) -> Result<Status, Failure> {
    let (method, max_length) = (args.method.map(Method::from), args.max_length);
    let own = api::Question { method, max_length, count: Some(args.count), ..Default::default() };
    args.question.answer_each(own, context, |request| answer(request, &args, context))
}

fn answer(request: Request, args: &Args, context: &Context) -> Outcome {
    if args.steps && (request.colours.is_some() || request.inverse) {
        return Err(Error::syntax(
            "--steps needs a whole state, and moves that are all made on it",
        )
        .into());
    }
    let answer = context.engine.solve(&request, &context.control)?;
    let text = || render::answer(&answer, args.steps.then_some(&request.state));
    let mut reply = context
        .replies(|| SolveReply::all(&answer), text)
        .noting(request.state.notes)
        .noting(answer.notes.clone());
    if let Some(error) = &answer.stopped {
        reply.status = Status::from(error.kind());
        reply.notes.push(format!("{error}; this is the best that was found"));
    }
    Ok(reply)
}
