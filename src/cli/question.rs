//! What `solve`, `algs` and `cases` ask: from which state, to which goal, by which moves.

use std::path::PathBuf;

use super::context::Context;
use super::group_arg;
use super::input::{Inputs, Read};
use super::metric_arg::MetricArg;
use super::reply::{Failure, Outcome};
use super::status::Status;
use crate::api::{self, Requests};
use crate::tables::Size;
use crate::{Metric, Request, Result, State};

/// The puzzle and its moves.
#[derive(clap::Args)]
pub struct Rules {
    /// The puzzle: a name, a file or an expression [default: rubik; pocket for 24 stickers]
    #[arg(short, long)]
    pub group: Option<String>,
    /// Use only these moves, such as "R U"
    #[arg(long)]
    moves: Option<String>,
    /// How moves are counted [default: half; block on the 4x4x4 to the 7x7x7, given by colours or
    /// WCA moves; slice for commutators]
    #[arg(long, ignore_case = true)]
    metric: Option<MetricArg>,
    /// A RON file of further named steps
    #[arg(long, value_name = "FILE")]
    step_file: Vec<PathBuf>,
    /// The most that tables may take, such as 64M or 2G
    #[arg(long, value_name = "SIZE")]
    memory: Option<Size>,
}

#[derive(clap::Args)]
pub struct Question {
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub rules: Rules,
    /// Go to this state in place of the solved one
    #[arg(long, value_name = "STATE")]
    target: Option<String>,
    /// Stop at a step such as oll or eo:any, a subgroup "<R, U>", stickers with ? for any colour,
    /// or a pattern file; `solve` takes a chain, such as eo,dr,htr,solved
    #[arg(long, conflicts_with = "target")]
    goal: Option<String>,
    /// Turns of U before and after are free
    #[arg(long)]
    auf: bool,
    /// Up to N stickers may stay wrong
    #[arg(long, value_name = "N", default_value = "0", hide_default_value = true)]
    wildcards: usize,
    /// Try the goal on the inverse too; such moves are in round brackets
    #[arg(long, requires = "goal")]
    inverse: bool,
    /// STATE is what the moves should do, such as an algorithm for the case
    #[arg(long, conflicts_with = "target")]
    make: bool,
}

impl Rules {
    /// `question` under these rules.
    pub fn apply(&self, question: api::Question, context: &Context) -> api::Question {
        api::Question {
            moves: self.moves.clone(),
            metric: self.metric.map(Metric::from),
            step_file: self.step_file.clone(),
            memory: self.memory,
            time: context.time.map(|time| time.as_millis() as u64),
            zero_based: context.zero_based,
            ..question
        }
    }
}

impl Read for Requests {
    fn state(&mut self) -> Option<&mut State> {
        match &mut self[..] {
            [(_, request)] if request.colours.is_none() => Some(&mut request.state),
            _ => None,
        }
    }
}

impl Question {
    /// Prints what `answer` makes of each request. `own` has the command and the options that only it takes.
    pub fn answer_each(
        &self,
        own: api::Question,
        context: &Context,
        answer: impl Fn(Request) -> Outcome + Sync,
    ) -> Result<Status, Failure> {
        let Self { auf, wildcards, inverse, make, .. } = *self;
        let (target, goal) = (self.target.clone(), self.goal.clone());
        let question = api::Question { target, goal, auf, wildcards, inverse, make, ..own };
        let question = self.rules.apply(self.inputs.apply(question), context);
        let chosen = group_arg::chosen(self.rules.group.as_deref(), context)?;
        let posed = question.pose(chosen, &context.language(), &context.control)?;
        let answer = |(_, request): (String, Request)| answer(posed.complete(request)?);
        self.inputs.answer_each_read(
            &|text| posed.read(text),
            context,
            |mut requests: Requests, _| {
                if requests.len() == 1 {
                    return answer(requests.remove(0));
                }
                let mut reply = context.nothing();
                for request in requests.into_iter().take_while(|_| !context.control.is_cancelled())
                {
                    context.tell(&[format!("scramble {}", request.0)]);
                    reply.status = reply.status.max(context.print(answer(request)));
                }
                Ok(reply)
            },
        )
    }
}
