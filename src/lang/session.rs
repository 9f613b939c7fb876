//! What a session remembers between statements.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::subgroup::Subgroup;
use super::value::Value;
use crate::outputs::Outputs;
use crate::tables::Size;
use crate::{Engine, Puzzle};

/// The settings of an [`Interpreter`](super::Interpreter). Start from the default and set what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Lets programs read and write files. Off by default, for programs that are not trusted.
    pub files: bool,
    /// Makes `random` repeat. Without it, each session has other numbers.
    pub seed: Option<u64>,
    /// The time that `factor` and `solve` may spend on a shorter answer. Without it they repeat.
    pub time: Option<Duration>,
    /// Makes `perm` and `load` read points as counted from 0.
    pub zero_based: bool,
    /// What `solve` and `factor` use. By default it has no cache and one thread.
    pub engine: Engine,
    /// About the most that the variables may take. A statement that would pass it fails.
    pub memory: Option<Size>,
    /// The stack that is free for calls within calls. Past it, or past a little if it is not given,
    /// they go on in new threads; WebAssembly has none, and refuses.
    pub stack: Option<Size>,
    /// Knows the files that the front end has read.
    pub(crate) outputs: Outputs,
}

#[derive(Debug)]
pub(super) struct Session {
    pub options: Options,
    pub variables: BTreeMap<String, Value>,
    /// The puzzle in use, and its group.
    pub home: Puzzle,
    pub whole: Subgroup,
    /// The puzzles named so far, kept for their chains.
    pub puzzles: Vec<Subgroup>,
    /// The puzzles read from files, whose generators can be named too.
    pub loaded: Vec<Puzzle>,
    /// The statements that succeeded, for `save`.
    pub history: Vec<String>,
    /// The number of steps of the tutorial that have been shown.
    pub lesson: usize,
    pub has_quit: bool,
    pub has_noted_clash: bool,
    /// Whether a statement has had permutations of no cube.
    pub has_seen_cycles: bool,
    /// The names that have been noted as moves beside plain cycles.
    pub noted_moves: Vec<String>,
    /// The notes, rounds of loops and values shown of the statement under way.
    pub noted: Arc<Mutex<Vec<String>>>,
    pub rounds: usize,
    pub shown: usize,
    pub rng: ChaCha8Rng,
}

impl Session {
    pub fn new(home: Puzzle, options: Options) -> Self {
        let whole = Subgroup::whole(&home);
        let seed = options.seed.unwrap_or_else(|| ahash::RandomState::new().hash_one(()));
        Self {
            rng: ChaCha8Rng::seed_from_u64(seed),
            options,
            variables: BTreeMap::new(),
            puzzles: vec![whole.clone()],
            home,
            whole,
            loaded: Vec::new(),
            history: Vec::new(),
            lesson: 0,
            has_quit: false,
            has_noted_clash: false,
            has_seen_cycles: false,
            noted_moves: Vec::new(),
            noted: Arc::default(),
            rounds: 0,
            shown: 0,
        }
    }
}
