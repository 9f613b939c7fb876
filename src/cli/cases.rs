//! `cubesift cases`.

use std::path::PathBuf;

use super::context::Context;
use super::group_arg;
use super::question::Rules;
use super::reply::Failure;
use super::status::Status;
use crate::api::{CaseReply, Question};
use crate::render::cases::{self, Row};
use crate::solve::{Cases, Method};
use crate::{Error, ErrorKind, Progress, Request, limits};

#[derive(clap::Args)]
pub struct Args {
    /// A named step, such as pll, oll, coll or cmll
    step: String,
    #[command(flatten)]
    rules: Rules,
    /// Give N algorithms for each case
    #[arg(short = 'n', long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(1..=limits::SOLUTIONS as i64))]
    count: u32,
    /// Search on until each is proven shortest, however long that takes
    #[arg(long, value_name = "METHOD", value_parser = ["optimal"])]
    method: Option<String>,
    /// Write the sheet as a page with pictures
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the sheet for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

pub fn run(args: &Args, context: &Context) -> Result<Status, Failure> {
    let (puzzle, control) =
        (group_arg::resolve(args.rules.group.as_deref(), context)?, &context.control);
    let (method, count) =
        (args.method.as_ref().map(|_| Method::Optimal), Some(args.count as usize));
    let question = args.rules.apply(Question { method, count, ..Question::default() }, context);
    let goals = question.goals(&args.step, &puzzle, &context.language())?;
    let posed = question.pose(Some(puzzle.clone()), &context.language(), control)?;
    let [goal] = &goals[..] else { return Err(Error::syntax("cases are of one step").into()) };
    args.html.iter().chain(&args.csv).try_for_each(|path| context.outputs.check(path))?;
    let set = Cases::new(&puzzle, goal, control)?;
    if set.states.is_empty() {
        context.tell(&["there are no cases: the step before this one already does it".to_owned()]);
    }
    let (mut rows, mut status, total) = (Vec::new(), Status::Done, set.states.len());
    for (number, state) in (1..).zip(&set.states).take_while(|_| !control.is_cancelled()) {
        control.report(Progress::Step {
            task: "solving the cases",
            done: number as u64 - 1,
            total: total as u64,
        });
        let request = Request { goals: goals.clone(), auf: set.auf, ..Request::new(state.clone()) };
        let row = match context.engine.solve(&posed.with_rules(request), control) {
            Ok(answer) => {
                status = answer
                    .stopped
                    .iter()
                    .fold(status, |status, error| status.max(error.kind().into()));
                context.tell(&answer.notes);
                let (state, solutions) = set.facing(state, &answer.solutions, control)?;
                Row::new(number, state, &set, Ok(solutions))
            }
            Err(error) if matches!(error.kind(), ErrorKind::NotAMember | ErrorKind::Limit) => {
                status = status.max(error.kind().into());
                Row::new(number, state.clone(), &set, Err(error))
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => break,
            Err(error) => return Err(error.into()),
        };
        context.print(Ok(context.reply(|| CaseReply::from(&row), || cases::lines(&row))));
        rows.push(row);
    }
    if rows.len() < total {
        context.tell(&[format!(
            "interrupted after {} of {total} cases; no file is written",
            rows.len()
        )]);
        return Ok(Status::Interrupted);
    }
    let request = posed.with_rules(Request::from_colours(&puzzle, set.mask.clone()));
    if let Some(path) = &args.html {
        let page = cases::html(&args.step, &request, &rows);
        context.tell(&[context.outputs.write(path, page.as_bytes())?.to_string()]);
    }
    if let Some(path) = &args.csv {
        context.tell(&[context.outputs.write(path, &cases::csv(&rows)?)?.to_string()]);
    }
    Ok(status)
}
