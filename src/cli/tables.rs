//! `cubesift tables`.

use clap::{Subcommand, ValueEnum};

use super::context::Context;
use super::metric_arg::MetricArg;
use super::reply::{Failure, Reply};
use super::status::Status;
use crate::api::TableReply;
use crate::render::{Align, Line, Markup, Style, Table};
use crate::solve::Method;
use crate::tables::{Cache, Entry, Size};
use crate::{Error, ErrorKind};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// Show the cached tables (the default)
    List,
    /// Build a method's tables, unless they are cached and intact
    Build {
        /// The method
        method: Buildable,
        /// The most that the table may take, such as 64M or 2G
        #[arg(long, value_name = "SIZE")]
        memory: Option<Size>,
        /// How moves are counted
        #[arg(long, default_value = "half")]
        metric: MetricArg,
    },
    /// Read every table and compare its checksums
    Verify,
    /// Delete the tables
    Clear {
        /// Only those whose names start with this
        name: Option<String>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Buildable {
    TwoPhase,
    Optimal,
}

pub fn run(args: Args, context: &Context) -> Result<Status, Failure> {
    let cache = Cache::user();
    let all =
        |entries: Vec<Entry>, state| entries.into_iter().map(|entry| (entry, Ok(state))).collect();
    let listed = |entry: Entry| {
        let state = entry.parameters.clone().map(|_| "cached");
        (entry, state)
    };
    let action = args.action.unwrap_or(Action::List);
    let rows: Vec<Row> = match &action {
        Action::List => cache.list()?.into_iter().map(listed).collect(),
        Action::Clear { name } => all(cache.clear(name.as_deref().unwrap_or_default())?, "deleted"),
        &Action::Build { method, memory, metric } => {
            let method = match method {
                Buildable::TwoPhase => Method::TwoPhase,
                Buildable::Optimal => Method::Optimal,
            };
            let built =
                context.engine.build_tables(method, metric.into(), memory, &context.control);
            all(vec![built?], "ready")
        }
        Action::Verify => {
            let verified = |entry: Entry| match entry.verify(&context.control) {
                Err(error) if error.kind() == ErrorKind::Interrupted => Err(error),
                verdict => Ok((entry, verdict.map(|()| "intact"))),
            };
            cache.list()?.into_iter().map(verified).collect::<Result<_, _>>()?
        }
    };
    let mut reply = reply(&rows, &action, &cache, context);
    if rows.iter().any(|(_, state)| state.is_err()) {
        reply.notes.push(
            "`cubesift tables build` mends a table, and `cubesift tables clear` deletes it"
                .to_owned(),
        );
        if matches!(action, Action::Verify) {
            reply.status = Status::No;
        }
    }
    Ok(context.print(Ok(reply)))
}

/// A table, and a word for its state or the fault.
type Row = (Entry, Result<&'static str, Error>);

fn reply(rows: &[Row], action: &Action, cache: &Cache, context: &Context) -> Reply {
    let state = |state: &Result<&str, Error>| {
        state.as_ref().map_or_else(Error::to_string, |&s| s.to_owned())
    };
    let text = || {
        let folder = cache.folder().display();
        if rows.is_empty() {
            let named = match action {
                Action::Clear { name: Some(name) } => format!(" whose names start with `{name}`"),
                _ => String::new(),
            };
            return Line::from(format!("No tables in {folder}{named}")).into();
        }
        let mut table =
            Table::new([("table", Align::Left), ("size", Align::Right), ("state", Align::Left)]);
        table.rows.extend(rows.iter().map(|(entry, verdict)| {
            let style = if verdict.is_ok() { Style::Good } else { Style::Bad };
            vec![
                entry.name.as_str().into(),
                Line::styled(Style::Number, entry.size),
                Line::styled(style, state(verdict)),
            ]
        }));
        let total = Size(rows.iter().map(|(entry, _)| entry.size.0).sum());
        let place = if matches!(action, Action::Clear { .. }) { "deleted from" } else { "in" };
        let mut markup = Markup::default();
        markup.table(table).line(Line::styled(Style::Dim, format!("{total} {place} {folder}")));
        markup
    };
    context.replies(|| rows.iter().map(|(entry, state)| TableReply::new(entry, state)), text)
}
