//! What `solve`, `algs` and `cases` ask: from which state, to which goal, by which moves.

use std::path::{Path, PathBuf};

use super::context::Context;
use super::group_arg;
use super::input::{Inputs, Read};
use super::metric_arg::MetricArg;
use super::reply::{Failure, Outcome};
use super::status::Status;
use crate::cube::{Fault, masks};
use crate::notation::{Given, read_file, read_patterns};
use crate::tables::Size;
use crate::{
    Error, ErrorKind, Goal, GoalReader, Metric, Progress, Puzzle, Request, Result, State,
    StateReader,
};

/// The puzzle and its moves.
#[derive(clap::Args)]
pub struct Rules {
    /// The puzzle: a name, a file or an expression [default: rubik; pocket for 24 stickers]
    #[arg(short, long)]
    pub group: Option<String>,
    /// Use only these moves, such as "R U"
    #[arg(long)]
    moves: Option<String>,
    /// How moves are counted [default: half; block on the 4x4x4 to the 7x7x7, given by colours or
    /// WCA moves; slice for commutators]
    #[arg(long, ignore_case = true)]
    pub metric: Option<MetricArg>,
    /// A RON file of further named steps
    #[arg(long, value_name = "FILE")]
    step_file: Vec<PathBuf>,
    /// The most that tables may take, such as 64M or 2G
    #[arg(long, value_name = "SIZE")]
    memory: Option<Size>,
}

#[derive(clap::Args)]
pub struct Question {
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub rules: Rules,
    /// Go to this state in place of the solved one
    #[arg(long, value_name = "STATE")]
    target: Option<String>,
    /// Stop at a step such as oll or eo:any, a subgroup "<R, U>", stickers with ? for any colour,
    /// or a pattern file; `solve` takes a chain, such as eo,dr,htr,solved
    #[arg(long, conflicts_with = "target")]
    goal: Option<String>,
    /// Turns of U before and after are free
    #[arg(long)]
    auf: bool,
    /// Up to N stickers may stay wrong
    #[arg(long, value_name = "N", default_value = "0", hide_default_value = true)]
    wildcards: usize,
    /// Try the goal on the inverse too; such moves are in round brackets
    #[arg(long, requires = "goal")]
    inverse: bool,
    /// STATE is what the moves should do, such as an algorithm for the case
    #[arg(long, conflicts_with = "target")]
    make: bool,
}

impl Rules {
    /// `request` under these rules.
    pub fn apply(&self, request: Request, context: &Context) -> Request {
        let (puzzle, list) = (&request.state.puzzle, self.moves.as_deref().unwrap_or_default());
        if puzzle.cube_size().is_some()
            && list.contains(['u', 'r', 'f', 'd', 'l', 'b'])
            && !list.contains(char::is_uppercase)
        {
            context
                .tell(&["in --moves, small letters are wide turns; the faces are U R F D L B"
                    .to_owned()]);
        }
        // Chosen moves count 1 each, even if they are inner slices.
        let usual = if self.moves.is_some() { Metric::default() } else { request.metric };
        let (moves, metric) = (self.moves.clone(), self.metric.map_or(usual, Metric::from));
        Request { moves, metric, memory: self.memory, time: context.time, ..request }
    }

    /// The goals that `text` describes, or the file that it names.
    pub fn goals(&self, text: &str, puzzle: &Puzzle, context: &Context) -> Result<Vec<Goal>> {
        let mut reader = GoalReader::new(puzzle).zero_based(context.zero_based);
        for path in &self.step_file {
            let text = read_file(context.outputs.spare(path))?;
            reader = reader
                .with_steps(&text)
                .map_err(|error| error.in_file(path.display().to_string(), 1))?;
        }
        with_file(text, context, |text| Ok(reader.read(text)?)).map_err(|fault| fault.error)
    }
}

/// Whether `text` is meant as the name of a file: it ends as one does, or is the path of one.
fn is_file(text: &str) -> bool {
    let has_ending = [".json", ".tws", ".scr", ".txt"].iter().any(|ending| text.ends_with(ending));
    !text.contains("://") && (has_ending || text.contains(['.', '/']) && Path::new(text).is_file())
}

/// Reads `text`, or the file that it names.
fn with_file<T>(
    text: &str,
    context: &Context,
    read: impl FnOnce(&str) -> Result<T, Fault>,
) -> Result<T, Fault> {
    if !is_file(text) {
        return read(text);
    }
    let contents = read_file(context.outputs.spare(Path::new(text)))?;
    if contents.trim().is_empty() {
        return Err(Error::syntax(format!("{text} is empty")).into());
    }
    read(&contents).map_err(|mut fault| {
        fault.error = fault.error.in_file(text, 1);
        fault
    })
}

/// Where the solutions are to end, on one puzzle.
#[derive(Clone, Default)]
struct End {
    target: Option<State>,
    goals: Vec<Goal>,
    /// Under `--input colours`.
    symbols: Option<Vec<String>>,
}

/// The requests of one input, each with its name. Only a file of scrambles has several.
type Requests = Vec<(String, Request)>;

impl Read for Requests {
    fn state(&mut self) -> Option<&mut State> {
        match &mut self[..] {
            [(_, request)] if request.colours.is_none() => Some(&mut request.state),
            _ => None,
        }
    }
}

impl Question {
    /// Prints what `answer` makes of each request.
    pub fn answer_each(
        &self,
        context: &Context,
        answer: impl Fn(Request) -> Outcome + Sync,
    ) -> Result<Status, Failure> {
        let chosen = group_arg::chosen(self.rules.group.as_deref(), context)?;
        let given = self.end(chosen.as_ref(), context);
        // A goal of 24 stickers makes the states a 2x2x2's, as such a target does.
        let pocket = |failure: Failure| match (failure.fault.error.kind(), &chosen) {
            (ErrorKind::Length, None) => {
                self.end(Some(Puzzle::pocket()), context).map_err(|_| failure)
            }
            _ => Err(failure),
        };
        let (puzzle, given) = given.or_else(pocket)?;
        for note in given.target.iter().flat_map(|target| &target.notes) {
            context.control.report(Progress::Note(&format!("in the target, {note}")));
        }
        let chosen =
            chosen.as_ref().or(Some(&puzzle).filter(|puzzle| puzzle.cube_size() == Some(2)));
        let reader = self.inputs.reader(chosen, context);
        let read = |text: &str| self.requests(text, (&reader, chosen), &given, context);
        let read = |text: &str| {
            if self.inputs.is_batch() { read(text) } else { with_file(text, context, read) }
        };
        let answer = |(_, request): (String, Request)| {
            let is_given = request.state.puzzle.is(&puzzle) || given.symbols.is_some();
            let End { target, goals, .. } = if is_given {
                given.clone()
            } else {
                self.end(Some(&request.state.puzzle), context)?.1
            };
            let (auf, wildcards, inverse, batch) =
                (self.auf, self.wildcards, self.inverse, self.inputs.is_batch());
            let goals = [goals, request.goals.clone()].concat();
            let request = Request { target, goals, auf, wildcards, inverse, batch, ..request };
            answer(self.rules.apply(if self.make { reversed(request)? } else { request }, context))
        };
        self.inputs.answer_each_read(&read, context, |mut requests: Requests, _| {
            if requests.len() == 1 {
                return answer(requests.remove(0));
            }
            let mut reply = context.nothing();
            for request in requests.into_iter().take_while(|_| !context.control.is_cancelled()) {
                context.tell(&[format!("scramble {}", request.0)]);
                reply.status = reply.status.max(context.print(answer(request)));
            }
            Ok(reply)
        })
    }

    /// The puzzle that the target or the goal is of, and what they say.
    fn end(&self, chosen: Option<&Puzzle>, context: &Context) -> Result<(Puzzle, End), Failure> {
        let puzzle = chosen.unwrap_or(Puzzle::rubik());
        let reader = StateReader::new(chosen).zero_based(context.zero_based);
        let symbols = |text: &str| {
            with_file(text, context, |text| {
                Ok(masks::symbols(text, puzzle.solved().colours().len())?)
            })
        };
        let target = |text: &str| match read_patterns(text, puzzle.orbits()).is_some()
            || masks::is_mask(text)
        {
            true => Ok(End {
                goals: GoalReader::new(puzzle).zero_based(context.zero_based).read(text)?,
                ..End::default()
            }),
            false => Ok(End { target: Some(reader.read(text)?), ..End::default() }),
        };
        let (end, option) = match (&self.target, &self.goal) {
            (Some(text), _) if self.inputs.are_colours() => {
                (symbols(text).map(|all| End { symbols: Some(all), ..End::default() }), "--target")
            }
            (Some(text), _) => (with_file(text, context, target), "--target"),
            (_, Some(text)) => match symbols(text).ok().filter(|_| self.inputs.are_colours()) {
                Some(all) => (Ok(End { symbols: Some(all), ..End::default() }), "--goal"),
                None => (
                    self.rules
                        .goals(text, puzzle, context)
                        .map(|goals| End { goals, ..End::default() })
                        .map_err(Fault::from),
                    "--goal",
                ),
            },
            (None, None) => (Ok(End::default()), ""),
        };
        let end = end.map_err(|fault| {
            Failure::from(fault).map_error(|e| e.help(format!("this is about {option}")))
        })?;
        Ok((end.target.as_ref().map_or(puzzle, |target| &target.puzzle).clone(), end))
    }

    fn requests(
        &self,
        text: &str,
        (reader, chosen): (&StateReader, Option<&Puzzle>),
        end: &End,
        context: &Context,
    ) -> Result<Requests, Fault> {
        let puzzle = chosen.unwrap_or(Puzzle::rubik());
        let one = |request| Ok(vec![(String::new(), request)]);
        if let Some(target) = &end.symbols {
            let start = masks::symbols(text, puzzle.solved().colours().len())?;
            return one(Request::from_symbols(puzzle, &start, target, self.wildcards)?);
        }
        if !self.inputs.may_be_colours()
            || self.inputs.are_colours()
            || !text.contains(['?', '？', '{', '\n'])
        {
            return one(Request::new(reader.read(text)?));
        }
        if let Some(states) = read_patterns(text, puzzle.orbits()) {
            let request = |(name, given)| match given {
                Given::Colours(colours) => {
                    Ok((name, Request::from_colours(puzzle, colours.into())))
                }
                Given::Moves(moves) => {
                    Ok((name, Request::new(State::from_alg(puzzle, puzzle.read_alg(&moves)?)?)))
                }
            };
            return states?.into_iter().map(request).collect();
        }
        // To a reader of whole cubes, a sticker that is not known is a fault with its repair.
        let open = |puzzle| {
            let mut request =
                Request::from_colours(puzzle, masks::read(text, puzzle, context.zero_based)?);
            request.state.notes.push("a sticker with ? may end anywhere".to_owned());
            Ok::<_, Error>(request)
        };
        match reader.read(text) {
            Err(_) if masks::is_mask(text) => one(open(puzzle).or_else(|error| match chosen {
                None => open(Puzzle::pocket()).map_err(|_| error),
                Some(_) => Err(error),
            })?),
            state => one(Request::new(state?)),
        }
    }
}

/// The request whose solutions make the state of `request`.
fn reversed(request: Request) -> Result<Request, Fault> {
    let State { puzzle, held, alg, .. } = &request.state;
    let state = match alg {
        _ if request.colours.is_some() => {
            return Err(Error::syntax("--make needs a whole state, with no `?`").into());
        }
        Some(alg) => State::from_alg(puzzle, alg.inverse())?,
        None => State::from_perm(puzzle, held.inverse())?,
    };
    // In the block metric, like centres would be exchanged, and the moves would make other colours.
    let state = State { notes: request.state.notes.clone(), ..state };
    Ok(Request { state, metric: Metric::default(), ..request })
}
