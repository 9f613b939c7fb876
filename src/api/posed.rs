//! From a question and the text of a state to the request that the engine takes.

use std::path::Path;
use std::time::Duration;

use super::cross;
use super::notes::noting;
use super::question::{Command, Question};
use crate::cube::{Face, Fault, masks, places_of_colours};
use crate::lang::Options;
use crate::notation::{Given, read_file, read_patterns};
use crate::solve::Method;
use crate::{
    Control, Error, ErrorKind, Goal, GoalReader, Metric, Notation, Progress, Puzzle, Request,
    Result, State, StateReader, limits,
};

/// A [`Question`] whose puzzle and goal have been read, so that it can be put to many states.
#[derive(Debug)]
pub struct Posed {
    pub(super) question: Question,
    pub(super) options: Options,
    /// The puzzle, unless each state tells its own.
    pub(super) chosen: Option<Puzzle>,
    pub(super) reader: StateReader,
    pub(super) cross: cross::Request,
    /// What was assumed of the options.
    pub(super) notes: Vec<String>,
    end: End,
}

/// Where the solutions are to end, on one puzzle.
#[derive(Clone, Debug)]
struct End {
    puzzle: Puzzle,
    target: Option<State>,
    goals: Vec<Goal>,
    /// Under `--input colours`.
    symbols: Option<Vec<String>>,
}

/// The requests of one input, each with its name. Only a file of scrambles has several.
pub(crate) type Requests = Vec<(String, Request)>;

/// Whether `text` is meant as the name of a file: it ends as one does, or is the path of one.
fn is_file(text: &str) -> bool {
    let has_ending = [".json", ".tws", ".scr", ".txt"].iter().any(|ending| text.ends_with(ending));
    !text.contains("://") && (has_ending || text.contains(['.', '/']) && Path::new(text).is_file())
}

/// Reads `text`, or the file that it names.
fn with_file<T>(
    text: &str,
    options: &Options,
    read: impl FnOnce(&str) -> Result<T, Fault>,
) -> Result<T, Fault> {
    if !options.files || !is_file(text) {
        return read(text);
    }
    let contents = read_file(options.outputs.spare(Path::new(text)))?;
    if contents.trim().is_empty() {
        return Err(Error::syntax(format!("{text} is empty")).into());
    }
    read(&contents).map_err(|mut fault| {
        fault.error = fault.error.in_file(text, 1);
        fault
    })
}

impl Question {
    /// Reads the options, for `puzzle` or else for the cube that each state is of. Of the `options`
    /// of the language it takes the engine, and whether a text may name a file.
    pub fn pose(
        self,
        puzzle: Option<Puzzle>,
        options: &Options,
        control: &Control,
    ) -> Result<Posed, Fault> {
        self.check()?;
        let (control, notes) = noting(control);
        let rubik = (self.command == Command::Cross).then(|| Puzzle::rubik().clone());
        let chosen = rubik.or(puzzle);
        // A goal of 24 stickers makes the states a 2x2x2's, as such a target does.
        let pocket = |fault: Fault| match (fault.error.kind(), &chosen) {
            (ErrorKind::Length, None) => {
                self.end(Some(Puzzle::pocket()), options).map_err(|_| fault)
            }
            _ => Err(fault),
        };
        let end = self.end(chosen.as_ref(), options).or_else(pocket)?;
        for note in end.target.iter().flat_map(|target| &target.notes) {
            control.report(Progress::Note(&format!("in the target, {note}")));
        }
        let list = self.moves.as_deref().unwrap_or_default();
        if end.puzzle.cube_size().is_some()
            && list.contains(['u', 'r', 'f', 'd', 'l', 'b'])
            && !list.contains(char::is_uppercase)
        {
            let note = "in --moves, small letters are wide turns; the faces are U R F D L B";
            control.report(Progress::Note(note));
        }
        let chosen =
            chosen.or(Some(end.puzzle.clone()).filter(|puzzle| puzzle.cube_size() == Some(2)));
        let reader = StateReader::new(chosen.as_ref())
            .notation(self.input)
            .zero_based(self.zero_based)
            .niss(self.niss);
        let Self { face, xcross, longer, lengths_only, .. } = self;
        let colours = self.color.as_deref().map(cross::colours).transpose()?.unwrap_or_default();
        let cross = cross::Request { face, colours, xcross, longer, lengths_only };
        Ok(Posed {
            question: self,
            options: options.clone(),
            chosen,
            reader,
            cross,
            notes: notes(),
            end,
        })
    }

    /// Refuses options that contradict each other.
    fn check(&self) -> Result<()> {
        let clashes = [
            (
                self.target.is_some() && self.goal.is_some(),
                "a target and a goal both say where to stop",
            ),
            (self.target.is_some() && self.make, "`make` takes no target"),
            (self.inverse && self.goal.is_none(), "`inverse` needs a goal"),
            (
                self.face.is_some() && self.color.is_some(),
                "a cross has a face or a colour, not both",
            ),
        ];
        if let Some((_, message)) = clashes.into_iter().find(|&(clashes, _)| clashes) {
            return Err(Error::syntax(message));
        }
        let count =
            self.count.filter(|&count| self.command == Command::Solve && count != Self::ALL);
        limits::within(count.unwrap_or(1), limits::SOLUTIONS, "solutions").map(drop)
    }

    /// The goals that `text` describes, or the file that it names.
    pub(crate) fn goals(
        &self,
        text: &str,
        puzzle: &Puzzle,
        options: &Options,
    ) -> Result<Vec<Goal>> {
        let mut reader = GoalReader::new(puzzle).zero_based(self.zero_based);
        for path in &self.step_file {
            if !options.files {
                return Err(Error::syntax("no files can be read here"));
            }
            let text = read_file(options.outputs.spare(path))?;
            reader = reader
                .with_steps(&text)
                .map_err(|error| error.in_file(path.display().to_string(), 1))?;
        }
        with_file(text, options, |text| Ok(reader.read(text)?)).map_err(|fault| fault.error)
    }

    /// What the target or the goal says.
    fn end(&self, chosen: Option<&Puzzle>, options: &Options) -> Result<End, Fault> {
        let puzzle = chosen.unwrap_or(Puzzle::rubik());
        let solved =
            || End { puzzle: puzzle.clone(), target: None, goals: Vec::new(), symbols: None };
        let symbols = |text: &str| {
            let read = |text: &str| Ok(masks::symbols(text, puzzle.solved().colours().len())?);
            with_file(text, options, read).map(|all| End { symbols: Some(all), ..solved() })
        };
        let target = |text: &str| {
            if read_patterns(text, puzzle.orbits()).is_some() || masks::is_mask(text) {
                let goals = GoalReader::new(puzzle).zero_based(self.zero_based).read(text)?;
                return Ok(End { goals, ..solved() });
            }
            let target = StateReader::new(chosen).zero_based(self.zero_based).read(text)?;
            Ok(End { puzzle: target.puzzle.clone(), target: Some(target), ..solved() })
        };
        let goal = |text: &str| Ok(End { goals: self.goals(text, puzzle, options)?, ..solved() });
        let are_colours = self.input == Some(Notation::Colours);
        let (end, option) = match (&self.target, &self.goal) {
            (Some(text), _) if are_colours => (symbols(text), "--target"),
            (Some(text), _) => (with_file(text, options, target), "--target"),
            (_, Some(text)) if are_colours => (symbols(text).or_else(|_| goal(text)), "--goal"),
            (_, Some(text)) => (goal(text), "--goal"),
            (None, None) => return Ok(solved()),
        };
        end.map_err(|fault| Fault {
            error: fault.error.help(format!("this is about {option}")),
            ..fault
        })
    }
}

impl Posed {
    /// What is asked.
    pub fn command(&self) -> Command {
        self.question.command
    }

    /// The states that `text` gives, as bare requests. Outside a batch it may name a file.
    pub(crate) fn read(&self, text: &str) -> Result<Requests, Fault> {
        match self.question.batch {
            true => self.requests(text),
            false => with_file(text, &self.options, |text| self.requests(text)),
        }
    }

    /// A request from [`read`](Self::read), with all the options.
    pub(crate) fn complete(&self, request: Request) -> Result<Request, Fault> {
        let puzzle = &request.state.puzzle;
        let End { target, goals, .. } =
            match puzzle.is(&self.end.puzzle) || self.end.symbols.is_some() {
                true => self.end.clone(),
                false => self.question.end(Some(puzzle), &self.options)?,
            };
        let Question { auf, wildcards, inverse, batch, make, .. } = self.question;
        let goals = [goals, request.goals.clone()].concat();
        let request = Request { target, goals, auf, wildcards, inverse, batch, ..request };
        Ok(self.with_rules(if make { reversed(request)? } else { request }))
    }

    /// `request` with the options that say how to search.
    pub(crate) fn with_rules(&self, request: Request) -> Request {
        let Question { command, ref moves, metric, memory, time, commutators, .. } = self.question;
        let Question { mut method, mut max_length, mut count, .. } = self.question;
        let wants_all = count.take_if(|count| *count == Question::ALL).is_some();
        if command == Command::Algs {
            max_length = max_length.or(count.take().filter(|_| !commutators).map(|_| usize::MAX));
        } else if wants_all {
            (count, method) = (Some(limits::SOLUTIONS), method.or(Some(Method::Optimal)));
        }
        let usual = match method {
            _ if commutators => Metric::Slice,
            Some(Method::Minkwitz | Method::Insertion) => Metric::default(),
            Some(Method::Reduction) => Metric::Block,
            // Chosen moves count 1 each, even if they are inner slices.
            _ if moves.is_some() => Metric::default(),
            _ => request.metric,
        };
        let (moves, metric, count) = (moves.clone(), metric.unwrap_or(usual), count.unwrap_or(1));
        let time = time.map(Duration::from_millis);
        Request { moves, metric, memory, time, method, max_length, count, ..request }
    }

    fn requests(&self, text: &str) -> Result<Requests, Fault> {
        let (reader, chosen) = (&self.reader, self.chosen.as_ref());
        let puzzle = chosen.unwrap_or(Puzzle::rubik());
        let one = |request| Ok(vec![(String::new(), request)]);
        if let Some(target) = &self.end.symbols {
            let start = masks::symbols(text, puzzle.solved().colours().len())?;
            return one(Request::from_symbols(puzzle, &start, target, self.question.wildcards)?);
        }
        if !matches!(self.question.input, None | Some(Notation::Stickers))
            || !text.contains(['?', '？', '{', '\n'])
            || self.question.method == Some(Method::Beginner) && !text.contains(['?', '？', '{'])
        {
            let state = reader.read(text)?;
            let is_named = self.question.method == Some(Method::Beginner) && state.alg.is_none();
            let colour_at = |places: [Face; 6]| {
                Face::ALL.map(|face| {
                    Face::ALL
                        .into_iter()
                        .find(|&colour| places[colour as usize] == face)
                        .map_or("", Face::colour)
                })
            };
            let face_colours = is_named.then(|| places_of_colours(text)).flatten().map(colour_at);
            return one(Request { face_colours, ..Request::new(state) });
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
                Request::from_colours(puzzle, masks::read(text, puzzle, self.question.zero_based)?);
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
