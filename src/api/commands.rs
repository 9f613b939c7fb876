//! The answers to a question, as the objects that the program prints under `--json`.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};

use super::cross::cross;
use super::notes::noting;
use super::posed::Posed;
use super::question::{Command, Question};
use super::{AlgReply, CheckReply, CommutatorReply, FactorReply, SolveReply};
use crate::control::on_threads;
use crate::cube::Fault;
use crate::group::factor::Allowance;
use crate::group::{Effort, Factorization, Factorizer, Letter};
use crate::puzzle::MoveSet;
use crate::{Control, Engine, Error, ErrorKind, Puzzle, Request, Result, State, Word, limits};

impl Posed {
    /// The replies for the state in `text`: one, or one for each solution. Each has its `notes`.
    pub fn answer(&self, text: &str, control: &Control) -> Result<Vec<Value>, Fault> {
        let mut replies = Vec::new();
        self.stream(text, control, |reply| {
            replies.push(reply);
            if replies.len() > limits::SOLUTIONS {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        limits::within(replies.len(), limits::SOLUTIONS, "solutions in one list")?;
        Ok(replies)
    }

    /// The [`answer`](Self::answer) for each of the `texts`, found on so many `threads`.
    pub fn answer_all(
        &self,
        texts: &[String],
        threads: usize,
        control: &Control,
    ) -> Result<Vec<Result<Vec<Value>, Fault>>> {
        let (answers, taken) = (vec![OnceLock::new(); texts.len()], AtomicUsize::new(0));
        on_threads(threads.min(texts.len()), || {
            let places = std::iter::repeat_with(|| taken.fetch_add(1, Relaxed));
            for place in places.take_while(|&place| place < texts.len() && !control.is_cancelled())
            {
                answers[place].get_or_init(|| self.answer(&texts[place], control));
            }
        });
        control.check()?;
        Ok(answers.into_iter().filter_map(OnceLock::into_inner).collect())
    }

    /// Fails if `text` is no state, as [`stream`](Self::stream) would before it starts to search.
    pub fn validate(&self, text: &str) -> Result<(), Fault> {
        self.request(text).map(drop)
    }

    /// Gives `found` each reply as soon as it is known. If a limit cuts a list short, that is the error.
    pub fn stream(
        &self,
        text: &str,
        control: &Control,
        mut found: impl FnMut(Value) -> ControlFlow<()> + Send,
    ) -> Result<(), Fault> {
        let (control, reported) = noting(control);
        let (engine, control) = (&self.options.engine, &control);
        let mut give = |mut reply: Value, own: &[String]| {
            reply["notes"] = json!([&self.notes, &reported(), own].concat());
            found(reply)
        };
        let mut give_all = |replies: Vec<Value>, notes: &[String]| {
            let _ = replies.into_iter().try_for_each(|reply| give(reply, notes));
        };
        let Question { command, commutators, count, time, batch, .. } = self.question;
        let most = count.unwrap_or(Question::ALL);
        match command {
            Command::Solve => {
                let request = self.request(text)?;
                let answer = engine.solve(&request, control)?;
                give_all(
                    values(SolveReply::all(&answer)),
                    &[request.state.notes, answer.notes].concat(),
                );
            }
            Command::Algs if commutators => {
                let request = self.request(text)?;
                let all = engine.commutators(&request, control)?;
                give_all(
                    values(all.iter().take(most).map(CommutatorReply::from)),
                    &request.state.notes,
                );
            }
            Command::Algs => {
                let (request, mut listed) = (self.request(text)?, 0);
                let listing = engine.algs(&request, control, |solution| {
                    give(json!(AlgReply::from(&solution)), &request.state.notes)?;
                    listed += 1;
                    if listed < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                })?;
                listing.stopped.map_or(Ok(()), Err)?;
            }
            Command::Factor => {
                let (state, time) = (self.reader.read(text)?, time.map(Duration::from_millis));
                let (word, _) = factorization(engine, &state, time, batch, control)?;
                give_all(values([FactorReply::new(&state.puzzle, &word, None)]), &state.notes);
            }
            Command::Check => {
                let state = self.reader.read(text)?;
                verify(&state, self.chosen.as_ref(), control)?;
                give_all(values([CheckReply::new(&state)]), &state.notes);
            }
            Command::Cross => {
                let mut state = self.reader.read(text)?;
                let answer = cross(&state, text, &self.cross, control)?;
                state.notes.extend(answer.note().map(str::to_owned));
                give_all(values([answer.reply()]), &state.notes);
            }
        }
        Ok(())
    }

    fn request(&self, text: &str) -> Result<Request, Fault> {
        let several = |all: Vec<_>| {
            Error::syntax(format!("these are {} states, and one is wanted", all.len()))
        };
        let [(_, request)] = self.read(text)?.try_into().map_err(several)?;
        self.complete(request)
    }
}

fn values(replies: impl IntoIterator<Item: Serialize>) -> Vec<Value> {
    replies.into_iter().map(|reply| json!(reply)).collect()
}

/// Fails unless the moves of the `chosen` puzzle, or else those of a cube, can solve `state`.
pub(crate) fn verify(state: &State, chosen: Option<&Puzzle>, control: &Control) -> Result<()> {
    // The reader has held a cube to its three laws, which decide membership of the full group.
    match chosen {
        None => state.cube().map(drop),
        Some(puzzle) if puzzle.group().contains(&state.perm, control)? => Ok(()),
        Some(puzzle) => {
            let message = format!("the moves of `{}` cannot solve this state", puzzle.name());
            let help = "`cubesift factor --explain` shows where sifting fails";
            Err(Error::new(ErrorKind::NotAMember, message).help(help))
        }
    }
}

/// A word for `state`, no longer than the moves that it was given by, and the tables that served.
pub(crate) fn factorization(
    engine: &Engine,
    state: &State,
    time: Option<Duration>,
    batch: bool,
    control: &Control,
) -> Result<(Factorization, Factorizer)> {
    let factorizer = engine.factorizer(state.puzzle.group(), Effort::suiting(time, batch))?;
    let allowance =
        Allowance { threads: if batch { 1 } else { engine.threads() }, ..Allowance::new(time) };
    let found = factorizer.factor_within(&state.perm, allowance, control)?;
    Ok(match given_word(state, control)? {
        Some(word) if word.length() < found.word.length() => {
            (Factorization { word, ..found }, factorizer)
        }
        _ => (found, factorizer),
    })
}

/// The moves by which the `state` was given, if they can be spelt in the generators.
fn given_word(state: &State, control: &Control) -> Result<Option<Word>> {
    let (puzzle, Some(alg)) = (&state.puzzle, &state.alg) else { return Ok(None) };
    let (moves, generators) = (MoveSet::generators(puzzle), puzzle.group().generators());
    // Cubers turn the far layers of a cube the other way round.
    let own = |&letter: &Letter| {
        let place = letter.generator;
        if moves.group().generators()[place] == generators[place] {
            letter
        } else {
            letter.inverse()
        }
    };
    let word = moves.respell(alg, &puzzle.rotations()[..1], control)?;
    let word = word.map(|word| word.letters().iter().map(own).collect::<Word>());
    Ok(word.filter(|word| word.evaluate(generators) == state.perm))
}
