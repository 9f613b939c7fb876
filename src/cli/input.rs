//! The input of a command: its arguments as one text, or the lines of a batch.

use std::path::PathBuf;

use itertools::Itertools;

use super::batch;
use super::context::Context;
use super::lines::{BatchLines, cell};
use super::reply::{Failure, Outcome};
use super::status::Status;
use crate::{ErrorKind, Notation, Puzzle, Result, State, StateReader};

#[derive(clap::Args)]
pub struct Inputs {
    /// Stickers, moves or cycles; several arguments are one input
    #[arg(value_name = "STATE", required_unless_present = "batch")]
    words: Vec<String>,
    /// Take one input a line from FILE (- for standard input)
    #[arg(long, value_name = "FILE", conflicts_with = "words")]
    batch: Option<PathBuf>,
    /// How the state is written [default: told by its look]
    #[arg(long, value_name = "KIND")]
    input: Option<Kind>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Stickers,
    Moves,
    Cycles,
}

impl Inputs {
    pub fn is_batch(&self) -> bool {
        self.batch.is_some()
    }

    /// The reader of this command's states. With no `puzzle`, 24 stickers imply the 2x2x2.
    pub fn states<'c>(&self, puzzle: Option<&Puzzle>, context: &'c Context) -> States<'c> {
        let notation = self.input.map(|kind| match kind {
            Kind::Stickers => Notation::Stickers,
            Kind::Moves => Notation::Moves,
            Kind::Cycles => Notation::Cycles,
        });
        States {
            reader: StateReader::new(puzzle).notation(notation).zero_based(context.zero_based),
            lost_primes: lost_primes(&self.words),
            teller: (!self.is_batch()).then_some(context),
        }
    }

    /// Prints the answer to each input. A batch runs on all the threads.
    pub fn answer_each(
        &self,
        context: &Context,
        answer: impl Fn(&str) -> Outcome + Sync,
    ) -> Result<Status, Failure> {
        let answer_line = |line: &str| {
            answer(&cell(line)).map_err(|failure| match failure.fault.error.kind() {
                ErrorKind::Syntax if is_prose(line) => failure
                    .map_error(|error| error.help("if this line is a title, put # before it")),
                _ => failure,
            })
        };
        Ok(match &self.batch {
            Some(path) => {
                batch::run(BatchLines::open(context.outputs.spare(path))?, context, &answer_line)
            }
            None => context.print(answer(&self.words.join(" "))),
        })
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

/// Reads the states of one command, and says what it read.
pub struct States<'c> {
    reader: StateReader,
    lost_primes: Option<String>,
    /// Absent in a batch, whose notes wait for their answers.
    teller: Option<&'c Context>,
}

impl States<'_> {
    /// The same, but for moves unless `--input` says otherwise, and with the cube held still.
    pub fn held_still(self) -> Self {
        Self { reader: self.reader.held_still(), ..self }
    }

    /// The state, or a failure with its diagnosis. A single one is told at once, since a search
    /// may take minutes, which a misread state should not cost.
    pub fn read(&self, text: &str) -> Result<State, Failure> {
        let mut state = self.reader.read(text)?;
        if let Some(meant) = self.lost_primes.as_ref().filter(|_| state.alg.is_some()) {
            state.notes.push(format!(
                "warning: the shell seems to have taken the primes for quotes; \
                 put the moves in double quotes: \"{meant}\""
            ));
        }
        if let Some(context) = self.teller {
            context.tell(&[format!("read {}", shortened(state.as_read()))]);
            context.tell(&state.notes);
        }
        Ok(state)
    }
}

/// Characters of an input that a note repeats.
const ECHOED: usize = 1000;

fn shortened(text: String) -> String {
    match text.len() > ECHOED {
        true => format!("{} ...", &text[..text.floor_char_boundary(ECHOED)]),
        false => text,
    }
}
