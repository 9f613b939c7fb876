//! The options that every command shares, and the run that they set up.

use std::ffi::OsString;
use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::status::Status;
use super::{memory, progress};
use crate::outputs::Outputs;
use crate::render::Extent;
use crate::tables::Cache;
use crate::{Control, Engine, Progress, lang, limits};

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Options {
    /// Print one JSON object a line
    #[arg(long, global = true)]
    json: bool,
    /// Threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=limits::THREADS as u64))]
    threads: Option<u64>,
    /// Seed for whatever is random
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Milliseconds to spend on improving each answer
    #[arg(long, global = true, value_name = "MS")]
    time: Option<u64>,
    /// Read points as counted from 0, as sympy prints them
    #[arg(long, global = true, alias = "from-zero")]
    zero_based: bool,
}

/// What a command needs to know of the run that it is part of.
pub struct Context {
    /// The command line that starts this program, if that is not the process's own file.
    #[cfg_attr(not(feature = "jupyter"), expect(dead_code))]
    pub program: Option<Vec<OsString>>,
    pub json: bool,
    pub threads: usize,
    pub seed: Option<u64>,
    pub time: Option<Duration>,
    pub zero_based: bool,
    /// Cancelled by Ctrl-C; draws progress on a terminal.
    pub control: Control,
    /// Has the user's cache and the threads.
    pub engine: Engine,
    /// Writes files, and spares those that were read.
    pub outputs: Outputs,
    /// Tables are cut short only on a terminal.
    pub extent: Extent,
    /// The notes that the library has reported since the last answer, for its JSON.
    pub reported: Notes,
    /// The notes of replies that standard error has had, since a batch gives each once.
    pub told: Notes,
    /// Whether standard output takes colour.
    pub colour: bool,
    /// Whether standard error takes colour.
    pub error_colour: bool,
}

/// Different notes, in order. Clones share them.
#[derive(Clone, Default)]
pub struct Notes(Arc<Mutex<Vec<String>>>);

impl Notes {
    /// Adds `note` and says so, if it is new and there are fewer than `most`.
    pub fn add(&self, note: &str, most: usize) -> bool {
        let mut notes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_new = notes.len() < most && notes.iter().all(|known| known != note);
        notes.extend(is_new.then(|| note.to_owned()));
        is_new
    }

    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// A program can make notes without end.
const REPORTED: usize = 100;

/// Set by a front end that outlives Ctrl-C, such as the REPL.
static SURVIVE_INTERRUPT: AtomicBool = AtomicBool::new(false);

/// How long interrupted work has to give its best answer before the process ends anyway, as it
/// must when it is waiting for input.
const INTERRUPT_GRACE: Duration = Duration::from_millis(500);

impl Context {
    pub fn new(options: Options, program: Option<Vec<OsString>>) -> Self {
        memory::AS_JSON.store(options.json, Ordering::Relaxed);
        let (reported, show) = (Notes::default(), progress::observer());
        let record = reported.clone();
        let control = Control::new().with_observer(move |progress| {
            if let Progress::Note(note) = progress {
                record.add(note, REPORTED);
            }
            show(progress);
        });
        let handle = control.clone();
        // Without the handler Ctrl-C still ends the process, only less gracefully.
        let _ = ctrlc::set_handler(move || {
            handle.cancel();
            if !SURVIVE_INTERRUPT.load(Ordering::Relaxed) {
                std::thread::sleep(INTERRUPT_GRACE);
                std::process::exit(Status::Interrupted as i32);
            }
        });
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = options.threads.map_or_else(cores, |threads| threads as usize);
        Self {
            program,
            json: options.json,
            threads,
            engine: Engine::new().with_cache(Cache::user()).with_threads(threads),
            outputs: Outputs::default(),
            extent: match std::io::stdout().is_terminal() {
                true => Extent::Brief("add `| less` for all"),
                false => Extent::Whole,
            },
            reported,
            told: Notes::default(),
            seed: options.seed,
            time: options.time.map(Duration::from_millis),
            zero_based: options.zero_based,
            control,
            colour: AutoStream::choice(&std::io::stdout()) != ColorChoice::Never,
            error_colour: AutoStream::choice(&std::io::stderr()) != ColorChoice::Never,
        }
    }

    /// From now on Ctrl-C only cancels [`Self::control`].
    pub fn survive_interrupts(&self) {
        SURVIVE_INTERRUPT.store(true, Ordering::Relaxed);
    }

    /// The settings that the command line gives to the language.
    pub fn language(&self) -> lang::Options {
        let Self { seed, time, zero_based, .. } = *self;
        let (engine, outputs) = (self.engine.clone(), self.outputs.clone());
        lang::Options {
            files: true,
            seed,
            time,
            zero_based,
            engine,
            outputs,
            memory: None,
            stack: None,
        }
    }

    /// Random numbers that repeat under `--seed`.
    pub fn rng(&self) -> ChaCha8Rng {
        ChaCha8Rng::seed_from_u64(self.seed.unwrap_or_else(rand::random))
    }
}
