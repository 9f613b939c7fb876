//! `cubesift solve`.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use clap::ValueEnum;

use super::context::Context;
use super::group_arg;
use super::input::Inputs;
use super::reply::{Failure, Outcome, Status};
use super::solution::{Moves, Solved};
use crate::cube::{Metric, State, StateReader, Turn};
use crate::group::factor::{DEFAULT_TIME, Effort};
use crate::solve::words::WordSolver;
use crate::solve::{Method, Options, Solver, pocket, two_phase};
use crate::tables::{Cache, Size};
use crate::{Error, Progress, Puzzle, Result, limits, render};

/// After so many cubes of one batch, the large tables would soon pay for their build.
const BIG_BATCH: usize = 200;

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

#[derive(Clone, Copy, PartialEq, ValueEnum)]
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

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum MetricArg {
    /// Any turn of a face counts 1
    Half,
    /// A half turn counts 2
    Quarter,
}

impl From<MetricArg> for Metric {
    fn from(metric: MetricArg) -> Self {
        match metric {
            MetricArg::Half => Self::Half,
            MetricArg::Quarter => Self::Quarter,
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
    let target = |puzzle| {
        let reader = StateReader::new(puzzle).zero_based(context.zero_based);
        args.target.as_deref().map(|text| reader.read(text)).transpose().map_err(|fault| {
            let failure = Failure::from(fault);
            Failure { error: failure.error.help("this is about --target"), ..failure }
        })
    };
    // A target of 24 stickers makes the states a 2x2x2's, and the reverse.
    let given = target(chosen.as_ref())?;
    for note in given.iter().flat_map(|target| &target.notes) {
        context.control.report(Progress::Note(&format!("in the target, {note}")));
    }
    let implied = given.as_ref().map(|target| target.puzzle).filter(|p| p.cube_size() == Some(2));
    let states = args.inputs.states(chosen.as_ref().or(implied), context);
    let job = Job {
        args: &args,
        context,
        solver: OnceLock::new(),
        words: Default::default(),
        cubes: AtomicUsize::new(0),
    };
    args.inputs.answer_each(context, |text| {
        let state = states.read(text)?;
        match &given {
            Some(given) if !std::ptr::eq(given.puzzle, state.puzzle) => {
                job.answer(state.clone(), target(Some(state.puzzle))?.as_ref())
            }
            _ => job.answer(state, given.as_ref()),
        }
    })
}

/// One run of the command. Each solver is made when the first state needs it.
struct Job<'a> {
    args: &'a Args,
    context: &'a Context,
    solver: OnceLock<Result<Solver>>,
    /// Without `-g`, a batch may mix the 2x2x2 and the 3x3x3.
    words: [OnceLock<Result<WordSolver>>; 2],
    cubes: AtomicUsize,
}

impl Job<'_> {
    fn answer(&self, mut state: State, target: Option<&State>) -> Outcome {
        if !self.args.inputs.is_batch() {
            // A search may take minutes, which a misread state should not cost.
            self.context.tell(&std::mem::take(&mut state.notes));
        }
        let start = self.args.steps.then(|| state.held.clone());
        if let Some(target) = target {
            state.moves = None;
            state.perm = &target.perm.inverse() * &state.perm;
            state.held = &target.held.inverse() * &state.held;
        }
        let searchable = self.args.moves.is_none() && self.args.method != Some(MethodArg::Minkwitz);
        let is = |size, cube: fn() -> &'static Puzzle| {
            searchable && state.puzzle.cube_size() == Some(size) && same_moves(cube(), state.puzzle)
        };
        let solved = if is(2, Puzzle::pocket) {
            self.pocket(&state)?
        } else if is(3, Puzzle::rubik) {
            self.search(&state)?
        } else {
            self.by_word(&state)?
        };
        let steps = |moves: &Moves| {
            let start = start.as_ref()?;
            Some(match moves {
                Moves::Turns(turns) => render::turn_steps(state.puzzle, start, turns),
                Moves::Word(word) => render::steps(state.puzzle, start, word.steps()),
            })
        };
        let mut reply = solved.reply(self.context, self.args.metric.into(), steps);
        reply.notes.splice(0..0, state.notes);
        Ok(reply)
    }

    fn pocket(&self, state: &State) -> Result<Solved> {
        let Args { count, max_length, method, .. } = *self.args;
        let metric = self.args.metric.into();
        state.cube()?;
        pocket::prepare(metric);
        let start = Instant::now();
        let shortest =
            || pocket::solve(&state.perm, metric).map(|turns| Metric::length(metric, &turns));
        let only_shortest = method == Some(MethodArg::Optimal) && count > 1;
        let longest = if only_shortest {
            Some(shortest()?.min(max_length.unwrap_or(usize::MAX)))
        } else {
            max_length
        };
        let found = pocket::solutions(&state.perm, metric, count, longest, &self.context.control)?;
        Ok(Solved::shortest_first(found, metric, start.elapsed()))
    }

    fn search(&self, state: &State) -> Result<Solved> {
        let (Self { args, context, .. }, cube) = (self, state.cube()?);
        let batch = args.inputs.is_batch();
        let method = match args.method {
            None | Some(MethodArg::TwoPhase | MethodArg::Minkwitz) => Method::TwoPhase,
            Some(MethodArg::Optimal) => Method::Optimal,
            Some(MethodArg::Ida) => Method::Ida,
            Some(MethodArg::Iddfs) => Method::Iddfs,
            Some(MethodArg::Bfs) => Method::Bfs,
            Some(MethodArg::Dfs) => Method::Dfs,
        };
        let metric = args.metric.into();
        let options = || Options {
            method,
            metric,
            max_length: args.max_length,
            time: context.time,
            count: args.count,
            threads: if batch { 1 } else { context.threads },
            build_threads: context.threads,
            memory: args.memory,
            cache: Some(Cache::user()),
            many: batch,
            ..Options::default()
        };
        let new = || Solver::new(options(), &context.control);
        let solver = self.solver.get_or_init(new).as_ref().map_err(Error::clone)?;
        if solver.lacks_large_tables()
            && args.memory.is_none()
            && self.cubes.fetch_add(1, Relaxed) == BIG_BATCH
        {
            let command = two_phase::build_command(metric);
            let note =
                format!("a batch runs several times faster after `{command}`, which takes seconds");
            context.control.report(Progress::Note(&note));
        }
        let known = state.face_turns().map(|turns| Turn::undo(&turns));
        let answer = solver.solve_knowing(&cube, known, &context.control)?;
        Ok(Solved::searched(answer, method))
    }

    fn by_word(&self, state: &State) -> Result<Solved> {
        let Self { args, context, .. } = self;
        if let Some(method) = args.method.filter(|&method| method != MethodArg::Minkwitz) {
            let name = method.to_possible_value().map(|value| value.get_name().to_owned());
            let message = format!(
                "the method {} needs all the face turns of a 3x3x3 or a 2x2x2",
                name.unwrap_or_default()
            );
            return Err(Error::syntax(message)
                .help("leave out --method: minkwitz works with any moves and any puzzle"));
        }
        if args.count > 1 {
            let help = "--count works on the 3x3x3 and the 2x2x2, with all their face turns";
            return Err(Error::syntax("minkwitz gives one solution").help(help));
        }
        let effort = Effort::suiting(context.time, args.inputs.is_batch());
        let new = || {
            WordSolver::new(state.puzzle, args.moves.as_deref(), args.metric.into(), effort)
                .map(|solver| solver.with_cache(Cache::user()))
        };
        let solver = self.words[usize::from(state.puzzle.cube_size() == Some(2))].get_or_init(new);
        let time = context.time.unwrap_or(DEFAULT_TIME);
        let word = solver.as_ref().map_err(Error::clone)?.solve(state, time, &context.control)?;
        Ok(Solved::word(word, args.max_length))
    }
}

/// Whether two puzzles have the same generators, whatever their order.
fn same_moves(cube: &Puzzle, other: &Puzzle) -> bool {
    let mut named = other.group().names().iter().zip(other.group().generators());
    std::ptr::eq(cube, other)
        || cube.group().generators().iter().all(|face| other.group().generators().contains(face))
            && named.all(|(name, perm)| cube.named_move(name) == Some(perm))
}
