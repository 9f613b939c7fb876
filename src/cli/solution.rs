//! What `solve` found, by whichever method, as JSON and as text.

use std::time::Duration;

use serde_json::{Value, json};

use super::context::Context;
use super::reply::{Reply, Status};
use crate::cube::{Metric, Turn};
use crate::render::{Line, Markup, Style};
use crate::solve::words::WordSolution;
use crate::solve::{Answer, Method};
use crate::{Error, ErrorKind};

pub enum Moves {
    Turns(Vec<Turn>),
    Word(WordSolution),
}

impl Moves {
    fn text(&self) -> String {
        match self {
            Self::Turns(turns) => Turn::text(turns),
            Self::Word(word) => word.to_string(),
        }
    }
}

pub struct Solved {
    /// Each with its length, shortest first.
    solutions: Vec<(Moves, usize)>,
    method: &'static str,
    /// No solution is shorter than this.
    lower_bound: usize,
    elapsed: Duration,
    stopped: Option<Error>,
}

impl Solved {
    pub fn searched(answer: Answer, method: Method) -> Self {
        let Answer { solutions, lower_bound, elapsed, stopped, .. } = answer;
        let solutions = solutions.into_iter().map(|s| (Moves::Turns(s.turns), s.length)).collect();
        Self { solutions, method: method.name(), lower_bound, elapsed, stopped }
    }

    /// Solutions of which the first is known to be a shortest one.
    pub fn shortest_first(found: Vec<Vec<Turn>>, metric: Metric, elapsed: Duration) -> Self {
        let lower_bound = found.first().map_or(0, |turns| metric.length(turns));
        let measured = |turns: Vec<Turn>| {
            let length = metric.length(&turns);
            (Moves::Turns(turns), length)
        };
        let solutions = found.into_iter().map(measured).collect();
        Self { solutions, method: Method::Optimal.name(), lower_bound, elapsed, stopped: None }
    }

    pub fn word(word: WordSolution, max_length: Option<usize>) -> Self {
        let (length, elapsed) = (word.length as usize, word.elapsed);
        let lower_bound = if word.optimal { length } else { length.min(1) };
        let stopped = max_length.filter(|&most| length > most).map(|most| {
            Error::limit(format!("no word within the limit of {most} moves was found"))
        });
        let solutions = vec![(Moves::Word(word), length)];
        Self { solutions, method: "minkwitz", lower_bound, elapsed, stopped }
    }

    /// One line or one object for each solution; `steps` may add pictures to the text.
    pub fn reply(
        &self,
        context: &Context,
        metric: Metric,
        steps: impl Fn(&Moves) -> Option<Markup>,
    ) -> Reply {
        let text = || {
            let mut markup = Markup::default();
            for (moves, length) in &self.solutions {
                markup.line(self.line(moves, *length, metric));
                if let Some(pictures) = steps(moves) {
                    markup.line("").append(pictures);
                }
            }
            markup
        };
        let objects =
            || self.solutions.iter().map(|(moves, length)| self.object(moves, *length)).collect();
        let mut reply = context.replies(objects, text);
        if let Some(error) = &self.stopped {
            reply.status = Status::from(error.kind());
            reply.notes.push(format!("{error}; this is the best that was found"));
        }
        reply
    }

    /// The moves, and the rest as a comment, so that the line can be pasted as it is.
    fn line(&self, moves: &Moves, length: usize, metric: Metric) -> Line {
        let unit = if metric == Metric::Quarter { "quarter turn" } else { "move" };
        let counted = format!("  // {length} {unit}{}", if length == 1 { "" } else { "s" });
        let comment = match self.lower_bound {
            _ if length == 0 => "// already solved: no moves".to_owned(),
            bound if bound == length => counted + ", the fewest possible",
            bound if self.stopped.is_some() => format!("{counted}; at least {bound} are needed"),
            _ => counted,
        };
        Line::styled(Style::Strong, moves.text()).with(Style::Dim, comment)
    }

    fn object(&self, moves: &Moves, length: usize) -> Value {
        let mut object = json!({
            "moves": moves.text(),
            "length": length,
            "optimal": length == self.lower_bound,
            "lower_bound": self.lower_bound,
            "method": self.method,
            "seconds": self.elapsed.as_secs_f64(),
        });
        if let Some(error) = &self.stopped {
            let field =
                if error.kind() == ErrorKind::Interrupted { "interrupted" } else { "limit" };
            object[field] = error.message().into();
        }
        object
    }
}
