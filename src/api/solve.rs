//! The reply of `solve`.

use serde::{Serialize, Serializer};

use crate::solve::Method;
use crate::{Alg, Answer, ErrorKind, Move, Solution};

/// One solution, with all that is known of it.
#[derive(Clone, Debug, Serialize)]
pub struct SolveReply {
    moves: String,
    #[serde(serialize_with = "letters")]
    letters: Alg,
    length: usize,
    optimal: bool,
    lower_bound: usize,
    method: Method,
    seconds: f64,
    #[serde(flatten)]
    stopped: Option<Stopped>,
}

/// What ended the search short of what was asked.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
enum Stopped {
    Limit(String),
    Interrupted(String),
}

fn letters<S: Serializer>(alg: &Alg, serializer: S) -> Result<S::Ok, S::Error> {
    struct Letter(Move);
    impl Serialize for Letter {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            self.0.letter().serialize(serializer)
        }
    }
    serializer.collect_seq(alg.moves().map(Letter))
}

impl SolveReply {
    /// One reply for each solution.
    pub fn all(answer: &Answer) -> Vec<Self> {
        let stopped = answer.stopped.as_ref().map(|error| match error.kind() {
            ErrorKind::Interrupted => Stopped::Interrupted(error.to_string()),
            _ => Stopped::Limit(error.to_string()),
        });
        let reply = |solution: &Solution| Self {
            moves: solution.alg.to_string(),
            letters: solution.alg.clone(),
            length: solution.length,
            optimal: solution.optimal,
            lower_bound: answer.lower_bound,
            method: answer.method,
            seconds: answer.elapsed.as_secs_f64(),
            stopped: stopped.clone(),
        };
        answer.solutions.iter().map(reply).collect()
    }
}
