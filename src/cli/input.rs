//! The input of a command: its arguments as one text, or the lines of a batch.

use std::path::PathBuf;

use itertools::Itertools;

use super::batch;
use super::context::Context;
use super::lines::{BatchLine, BatchLines};
use super::reply::{Failure, Outcome};
use super::sheet::Row;
use super::status::Status;
use crate::api::Question;
use crate::cube::Fault;
use crate::{ErrorKind, Notation, Puzzle, Result, State, StateReader};

#[derive(clap::Args)]
pub struct Inputs {
    /// Stickers, moves or cycles; several arguments are one input
    #[arg(value_name = "STATE", required_unless_present = "batch")]
    words: Vec<String>,
    /// Take one input a line from FILE (- for standard input)
    #[arg(long, value_name = "FILE", conflicts_with = "words")]
    batch: Option<PathBuf>,
    /// The column of a sheet that holds the inputs, by its heading or its number from 1
    #[arg(long, value_name = "NAME", requires = "batch", conflicts_with = "words")]
    column: Option<String>,
    /// Round brackets hold moves on the inverse
    #[arg(long)]
    niss: bool,
    /// How the state is written [default: told by its look]
    #[arg(long, value_name = "KIND")]
    input: Option<Kind>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Stickers,
    Moves,
    Cycles,
    /// Any symbols, one for each point, with `;`, `,` or spaces between them
    #[value(alias = "colors")]
    Colours,
}

/// What is read from one input.
pub trait Read {
    /// The state, if it is one whole state.
    fn state(&mut self) -> Option<&mut State>;
}

impl Read for State {
    fn state(&mut self) -> Option<&mut State> {
        Some(self)
    }
}

impl Inputs {
    pub fn is_batch(&self) -> bool {
        self.batch.is_some()
    }

    fn notation(&self) -> Option<Notation> {
        self.input.map(|kind| match kind {
            Kind::Stickers => Notation::Stickers,
            Kind::Moves => Notation::Moves,
            Kind::Cycles => Notation::Cycles,
            Kind::Colours => Notation::Colours,
        })
    }

    /// `question`, about these inputs.
    pub fn apply(&self, question: Question) -> Question {
        Question { input: self.notation(), niss: self.niss, batch: self.is_batch(), ..question }
    }

    /// The reader of this command's states. With no `puzzle`, 24 stickers imply the 2x2x2.
    pub fn reader(&self, puzzle: Option<&Puzzle>, context: &Context) -> StateReader {
        StateReader::new(puzzle)
            .notation(self.notation())
            .zero_based(context.zero_based)
            .niss(self.niss)
    }

    /// Prints the answer to each input, given its state and its text. A batch runs on all the
    /// threads.
    pub fn answer_each(
        &self,
        reader: &StateReader,
        context: &Context,
        answer: impl Fn(State, &str) -> Outcome + Sync,
    ) -> Result<Status, Failure> {
        self.answer_each_read(&|text| reader.read(text), context, answer)
    }

    /// As [`answer_each`](Self::answer_each), for whatever `read` makes of a text.
    pub fn answer_each_read<T: Read>(
        &self,
        read: &(dyn Fn(&str) -> Result<T, Fault> + Sync),
        context: &Context,
        answer: impl Fn(T, &str) -> Outcome + Sync,
    ) -> Result<Status, Failure> {
        let Some(path) = &self.batch else {
            let text = self.words.join(" ");
            let mut input = read(&text)?;
            input.state().into_iter().for_each(|state| self.announce(state, context));
            return Ok(context.print(answer(input, &text)));
        };
        let is_state = |text: &str| read(text).err().is_none_or(|fault| fault.diagnosis.is_some());
        let answer_line = |line: &BatchLine| {
            let row = match &line.header {
                Some(header) => header.row(&line.text),
                None => Row::headless(&line.text, self.column.as_deref(), is_state),
            };
            let Row { input, columns, note } = match row {
                Ok(row) => row,
                Err(error) => return (Err(error.into()), Vec::new()),
            };
            let state = read(&input).map_err(|fault| match fault.error.kind() {
                ErrorKind::Syntax if line.header.is_none() && is_prose(&line.text) => {
                    Failure::from(fault)
                        .map_error(|error| error.help("if this line is a title, put # before it"))
                }
                _ => fault.into(),
            });
            (state.and_then(|state| answer(state, &input)).map(|reply| reply.noting(note)), columns)
        };
        let lines = BatchLines::open(context.outputs.spare(path), self.column.clone())?;
        Ok(batch::run(lines, context, &answer_line))
    }

    /// Says at once what was read, since a search may take minutes, which a misread state should
    /// not cost.
    fn announce(&self, state: &mut State, context: &Context) {
        if let Some(meant) = lost_primes(&self.words).filter(|_| state.alg.is_some()) {
            state.notes.push(format!(
                "warning: the shell seems to have taken the primes for quotes; \
                 put the moves in double quotes: \"{meant}\""
            ));
        }
        context.tell(&[format!("read {}", shortened(state.as_read()))]);
        context.tell(&state.notes);
    }
}

fn is_prose(line: &str) -> bool {
    let mut words = line.split(|c: char| !c.is_alphabetic());
    words.any(|word| word.len() > 3 && word.contains(['a', 'e', 'o', 'A', 'E', 'O']))
}

/// The moves as they were probably typed, if a shell has taken their primes for quotes: it makes
/// the three arguments `R`, `U` and `R U` of `R U R' U'`.
fn lost_primes(words: &[String]) -> Option<String> {
    let spaced = |word: &String| word.trim().contains(' ');
    let suspicious = words.len() > 1 && words.iter().any(spaced) && !words.concat().contains('\'');
    let restore = |word: &String| match spaced(word) {
        true => word.replacen(' ', "' ", 1) + "'",
        false => word.clone(),
    };
    suspicious.then(|| words.iter().map(restore).join(" "))
}

/// Characters of an input that a note repeats.
const ECHOED: usize = 1000;

fn shortened(text: String) -> String {
    match text.len() > ECHOED {
        true => format!("{} ...", &text[..text.floor_char_boundary(ECHOED)]),
        false => text,
    }
}
