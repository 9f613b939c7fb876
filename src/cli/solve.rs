//! `cubesift solve`.

use clap::ValueEnum;

use super::context::Context;
use super::group_arg;
use super::input::Inputs;
use super::metric_arg::MetricArg;
use super::reply::{Failure, Outcome};
use super::status::Status;
use crate::api::SolveReply;
use crate::solve::Method;
use crate::tables::Size;
use crate::{Progress, Request, Result, State, StateReader, limits, render};

/// What `--count all` is read as.
const ALL: usize = usize::MAX;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The puzzle: a name, a file or an expression [default: rubik; pocket for 24 stickers]
    #[arg(short, long)]
    group: Option<String>,
    /// How to search [default: two-phase on the 3x3x3, optimal on the 2x2x2, else minkwitz]
    #[arg(long)]
    method: Option<MethodArg>,
    /// Where two-phase may stop, and where the other searches give up [default for two-phase: 20
    /// half turns or 28 quarter turns]
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,
    /// How moves are counted
    #[arg(long, default_value = "half")]
    metric: MetricArg,
    /// Go to this state in place of the solved one
    #[arg(long, value_name = "STATE")]
    target: Option<String>,
    /// Use only these moves, such as "R U"
    #[arg(long)]
    moves: Option<String>,
    /// Give N different solutions, or `all` the shortest
    #[arg(short = 'n', long, value_name = "N", default_value = "1", value_parser = count)]
    count: usize,
    /// Draw the puzzle after each move
    #[arg(long)]
    steps: bool,
    /// The most that tables may take, such as 64M or 2G
    #[arg(long, value_name = "SIZE")]
    memory: Option<Size>,
}

#[derive(Clone, Copy, ValueEnum)]
enum MethodArg {
    /// Kociemba's search: at most 20 moves, in about a millisecond
    TwoPhase,
    /// A shortest solution, proven; seconds to minutes
    Optimal,
    /// A word in the generators, for any puzzle
    Minkwitz,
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
            MethodArg::Ida => Self::Ida,
            MethodArg::Iddfs => Self::Iddfs,
            MethodArg::Bfs => Self::Bfs,
            MethodArg::Dfs => Self::Dfs,
        }
    }
}

fn count(text: &str) -> Result<usize, &'static str> {
    match text {
        "all" => Ok(ALL),
        _ => text.parse().ok().filter(|&count| count > 0).ok_or("expected 1 or more, or `all`"),
    }
}

pub fn run(mut args: Args, context: &Context) -> Result<Status, Failure> {
    if args.count == ALL {
        args.count = limits::SOLUTIONS;
        args.method.get_or_insert(MethodArg::Optimal);
    }
    limits::within(args.count, limits::SOLUTIONS, "solutions")?;
    let chosen = group_arg::chosen(args.group.as_deref(), context)?;
    let target = |puzzle: Option<&_>| {
        let reader = StateReader::new(puzzle).zero_based(context.zero_based);
        let read = args.target.as_deref().map(|text| reader.read(text)).transpose();
        read.map_err(|fault| Failure::from(fault).map_error(|e| e.help("this is about --target")))
    };
    // A target of 24 stickers makes the states a 2x2x2's, and the reverse.
    let given = target(chosen.as_ref())?;
    for note in given.iter().flat_map(|target| &target.notes) {
        context.control.report(Progress::Note(&format!("in the target, {note}")));
    }
    let implied = given.as_ref().map(|target| &target.puzzle).filter(|p| p.cube_size() == Some(2));
    let reader = args.inputs.reader(chosen.as_ref().or(implied), context);
    args.inputs.answer_each(&reader, context, |state, _| {
        let target = match &given {
            Some(given) if !given.puzzle.is(&state.puzzle) => target(Some(&state.puzzle))?,
            _ => given.clone(),
        };
        answer(state, target, &args, context)
    })
}

fn answer(state: State, target: Option<State>, args: &Args, context: &Context) -> Outcome {
    let request = Request {
        target,
        moves: args.moves.clone(),
        method: args.method.map(Method::from),
        metric: args.metric.into(),
        max_length: args.max_length,
        time: context.time,
        count: args.count,
        memory: args.memory,
        batch: args.inputs.is_batch(),
        ..Request::new(state)
    };
    let answer = context.engine.solve(&request, &context.control)?;
    let text = || render::answer(&answer, args.steps.then_some(&request.state));
    let mut reply = context.replies(|| SolveReply::all(&answer), text).noting(request.state.notes);
    if let Some(error) = &answer.stopped {
        reply.status = Status::from(error.kind());
        reply.notes.push(format!("{error}; this is the best that was found"));
    }
    Ok(reply)
}
