//! The input of a command: its arguments as one text, or the lines of a batch.

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::batch;
use super::context::Context;
use super::reply::{Failure, Outcome, Status};
use crate::{Error, Result};

#[derive(clap::Args)]
pub struct Inputs {
    /// Stickers, moves or cycles; several arguments are one input
    #[arg(value_name = "STATE", required_unless_present = "batch")]
    words: Vec<String>,
    /// Take one input a line from FILE (- for standard input)
    #[arg(long, value_name = "FILE", conflicts_with = "words")]
    batch: Option<PathBuf>,
}

impl Inputs {
    pub fn is_batch(&self) -> bool {
        self.batch.is_some()
    }

    /// Prints the answer to each input. A batch runs on all the threads.
    pub fn answer_each(
        &self,
        context: &Context,
        answer: impl Fn(&str) -> Outcome + Sync,
    ) -> Result<Status, Failure> {
        Ok(match &self.batch {
            Some(path) => batch::run(BatchLines::open(path)?, context, &answer),
            None => context.print(answer(&self.words.join(" "))),
        })
    }
}

pub struct BatchLine {
    pub number: usize,
    pub text: String,
}

pub struct BatchLines {
    origin: String,
    reader: BufReader<Box<dyn Read + Send>>,
    number: usize,
}

impl BatchLines {
    fn open(path: &Path) -> Result<Self> {
        let reader: Box<dyn Read + Send> = match path.as_os_str() == "-" {
            true => Box::new(std::io::stdin()),
            false => Box::new(std::fs::File::open(path).map_err(|e| Error::io("read", path, &e))?),
        };
        Ok(Self { origin: path.display().to_string(), reader: BufReader::new(reader), number: 0 })
    }

    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// Whether the next line can be had without waiting.
    pub fn is_ready(&self) -> bool {
        self.reader.buffer().trim_ascii_start().contains(&b'\n')
    }
}

impl Iterator for BatchLines {
    type Item = Result<BatchLine>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut text = String::new();
        while text.trim().is_empty() {
            text.clear();
            self.number += 1;
            self.reader.read_line(&mut text).ok().filter(|&read| read > 0)?;
        }
        Some(Ok(BatchLine { number: self.number, text: text.trim_end().to_owned() }))
    }
}
