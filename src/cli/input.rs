//! The input of a command: its arguments as one text, or the lines of a batch.

use std::path::PathBuf;

use std::sync::Mutex;

use itertools::Itertools;
use serde_json::{Value, json};

use super::batch;
use super::context::Context;
use super::reply::{Failure, Outcome, Status};
use crate::cube::{Fault, Notation, State, StateReader, facelet_name};
use crate::notation::lines::cell;
pub use crate::notation::lines::{BatchLine, BatchLines};
use crate::{ErrorKind, Puzzle, Result, render};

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
    pub fn states<'p>(&self, puzzle: Option<&'p Puzzle>, context: &Context) -> States<'p> {
        let notation = self.input.map(|kind| match kind {
            Kind::Stickers => Notation::Stickers,
            Kind::Moves => Notation::Moves,
            Kind::Cycles => Notation::Cycles,
        });
        States {
            reader: StateReader::new(puzzle).notation(notation).zero_based(context.zero_based),
            lost_primes: lost_primes(&self.words),
            told: self.is_batch().then(Mutex::default),
        }
    }

    /// Prints the answer to each input. A batch runs on all the threads.
    pub fn answer_each(
        &self,
        context: &Context,
        answer: impl Fn(&str) -> Outcome + Sync,
    ) -> Result<Status, Failure> {
        let answer_line = |line: &str| {
            answer(&cell(line)).map_err(|failure| match failure.error.kind() {
                ErrorKind::Syntax if is_prose(line) => {
                    let help = "if this line is a title, put # before it";
                    Failure { error: failure.error.help(help), ..failure }
                }
                _ => failure,
            })
        };
        Ok(match &self.batch {
            Some(path) => batch::run(BatchLines::open(path)?, context, &answer_line),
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
pub struct States<'p> {
    reader: StateReader<'p>,
    lost_primes: Option<String>,
    /// In a batch, the notes that have been given, since each is given once.
    told: Option<Mutex<Vec<String>>>,
}

impl<'p> States<'p> {
    /// The same, but for moves unless `--input` says otherwise, and with the cube held still.
    pub fn held_still(self) -> Self {
        Self { reader: self.reader.held_still(), ..self }
    }

    /// The state, whose `notes` are ready for standard error, or a failure with its diagnosis.
    pub fn read(&self, text: &str) -> Result<State<'p>, Failure> {
        let mut state = self.reader.read(text)?;
        match &self.told {
            None => {
                state.notes.insert(0, format!("read {}", shortened(state.as_read())));
                if let Some(meant) = self.lost_primes.as_ref().filter(|_| state.moves.is_some()) {
                    state.notes.push(format!(
                        "warning: the shell seems to have taken the primes for quotes; \
                         put the moves in double quotes: \"{meant}\""
                    ));
                }
            }
            Some(_) if state.notes.is_empty() => {}
            Some(told) => {
                let mut told = told.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
                state.notes.retain(|note| told.len() < BATCH_NOTES && !told.contains(note));
                told.extend(state.notes.iter().cloned());
            }
        }
        Ok(state)
    }
}

/// Different notes in one batch, and characters of an input that a note repeats.
const BATCH_NOTES: usize = 50;
const ECHOED: usize = 1000;

fn shortened(text: String) -> String {
    match text.len() > ECHOED {
        true => format!("{} ...", &text[..text.floor_char_boundary(ECHOED)]),
        false => text,
    }
}

impl From<Fault> for Failure {
    fn from(Fault { error, diagnosis }: Fault) -> Self {
        let Some(diagnosis) = diagnosis else { return error.into() };
        let names = |points: &[usize]| -> Value {
            points.iter().map(|&point| facelet_name(point, diagnosis.size)).collect()
        };
        let repairs = diagnosis.repairs.iter().map(|repair| {
            let spelt_out = repair.stickers.matches(' ').count() > 5;
            json!({
                "description": repair.description,
                "stickers": repair.stickers.replace(' ', if spelt_out { " " } else { "" }),
                "facelets": names(&repair.facelets),
                "likelihood": (repair.likelihood * 1000.0).round() / 1000.0,
            })
        });
        let fields = vec![
            ("law", diagnosis.law.into()),
            ("facelets", names(&diagnosis.suspects)),
            ("repairs", repairs.collect()),
        ];
        Self { error, detail: render::diagnosis(&diagnosis), fields }
    }
}
