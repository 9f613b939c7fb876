//! `cubesift analyze`.

mod files;
mod object;

use std::path::PathBuf;

use chrono::{Months, NaiveDate};
use itertools::Itertools;

use super::colour_arg::Colours;
use super::context::Context;
use super::reply::{Failure, Status};
use crate::diagnostic::closest;
use crate::notation::read_file;
use crate::render::{Line, Style, analysis as render};
use crate::timer::{self, Analysis, Export, Selection, Skip};
use crate::{Error, Result};

#[derive(clap::Args)]
pub struct Args {
    /// A csTimer export: the .txt file of all sessions, or the CSV of one (- for standard input)
    export: PathBuf,
    /// The folder for solves.csv, by_length.png and report.html
    #[arg(short, long, value_name = "DIR", default_value = "cross-analysis")]
    out: PathBuf,
    /// Only these sessions, by number or name: `1,4` or `main`
    #[arg(short, long, alias = "sessions")]
    session: Vec<String>,
    /// Only solves from this day, month or year on: 2024-05-01, 2024-05 or 2024
    #[arg(long, alias = "from", value_name = "DATE", value_parser = period)]
    since: Option<Period>,
    /// Only solves up to the end of this day, month or year
    #[arg(long, alias = "to", value_name = "DATE", value_parser = period)]
    until: Option<Period>,
    /// Your cross colour, for solves with no move log; of `white,yellow` or `all` the easiest counts
    #[arg(short, long, alias = "colour", default_value = "white", value_parser = Colours::parse)]
    color: Colours,
    /// The kinds of solve to take [default: two-handed, and that of a chosen session]
    #[arg(long, value_delimiter = ',')]
    event: Vec<Event>,
    /// How to read a date such as 01/02/2024 in a CSV file [default: as its other dates show]
    #[arg(long, value_name = "ORDER")]
    date_order: Option<DateOrder>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Event {
    TwoHanded,
    #[value(alias = "oh")]
    OneHanded,
    #[value(alias = "bld")]
    Blindfolded,
    #[value(alias = "fmc")]
    FewestMoves,
    Feet,
    Training,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DateOrder {
    Dmy,
    Mdy,
}

/// A first and a last day.
#[derive(Clone, Copy)]
struct Period(NaiveDate, NaiveDate);

fn period(text: &str) -> Result<Period, &'static str> {
    let months = |year, month, count| {
        let first = NaiveDate::from_ymd_opt(year, month, 1)?;
        Some(Period(first, first.checked_add_months(Months::new(count))?.pred_opt()?))
    };
    let numbers: Option<Vec<u16>> = text.split(['-', '/', '.']).map(|n| n.parse().ok()).collect();
    let period = match numbers.unwrap_or_default()[..] {
        [year @ 1000..10_000] => months(year.into(), 1, 12),
        [year @ 1000..10_000, month] => months(year.into(), month.into(), 1),
        [year @ 1000..10_000, month, day] => {
            NaiveDate::from_ymd_opt(year.into(), month.into(), day.into()).map(|d| Period(d, d))
        }
        _ => None,
    };
    period.ok_or("write a day, a month or a year as 2024-05-01, 2024-05 or 2024")
}

pub fn run(args: Args, context: &Context) -> Result<Status, Failure> {
    let order = args.date_order.map(|order| match order {
        DateOrder::Dmy => timer::DateOrder::DayFirst,
        DateOrder::Mdy => timer::DateOrder::MonthFirst,
    });
    let export = Export::read(&read_file(&args.export)?, order)
        .map_err(|error| error.in_file(args.export.display().to_string(), 1))?;
    let selection = selection(&args, &export)?;
    let paths = files::paths(&args.out, &args.export)?;
    let analysis = Analysis::new(&export, &selection, &context.control)?;

    let name = args.export.file_name().unwrap_or_default().to_string_lossy();
    let report = render::report(&analysis, &name)?.into_bytes();
    let contents = [render::csv(&analysis)?, render::png(&analysis.models)?, report];
    context.control.check()?;
    for (path, bytes) in paths.iter().zip(contents) {
        files::write(path, &bytes)?;
    }

    let text = || {
        let (mut markup, [csv, png, report]) = (render::summary(&analysis), &paths);
        let others = format!(", {} and {}", csv.display(), png.display());
        markup
            .line("")
            .line(Line::from("Wrote ").with(Style::Strong, report.display()).plain(others));
        markup
    };
    let reply = context.reply(|| object::object(&analysis, &paths), text);
    Ok(context.print(Ok(reply.noting(notes(&analysis)))))
}

const AMBIGUOUS: &str = "the dates do not show whether the day or the month comes first";
const SAY_ORDER: &str = "add --date-order dmy or --date-order mdy";

fn selection(args: &Args, export: &Export) -> Result<Selection> {
    let (since, until) = (args.since.map(|period| period.0), args.until.map(|period| period.1));
    if since.zip(until).is_some_and(|(since, until)| since > until) {
        return Err(Error::syntax("--since is later than --until"));
    }
    if export.has_ambiguous_dates && since.or(until).is_some() {
        return Err(Error::syntax(AMBIGUOUS).help(SAY_ORDER));
    }
    // A name may hold a comma, so it is tried whole first.
    let listed = |text: &String| {
        sessions_called(text, export).or_else(|_| {
            text.split(',').map(|part| sessions_called(part, export)).flatten_ok().try_collect()
        })
    };
    let event = |event: &Event| match event {
        Event::TwoHanded => timer::Event::TwoHanded,
        Event::OneHanded => timer::Event::OneHanded,
        Event::Blindfolded => timer::Event::Blindfolded,
        Event::FewestMoves => timer::Event::FewestMoves,
        Event::Feet => timer::Event::Feet,
        Event::Training => timer::Event::Training,
    };
    Ok(Selection {
        sessions: args.session.iter().map(listed).flatten_ok().try_collect()?,
        events: args.event.iter().map(event).collect(),
        since,
        until,
        colours: args.color.0.clone(),
    })
}

/// The session with this number, or else all those with this name.
fn sessions_called(text: &str, export: &Export) -> Result<Vec<u32>> {
    let (text, all) = (text.trim(), || export.sessions.iter());
    if let Some(session) = all().find(|session| text.parse() == Ok(session.number)) {
        return Ok(vec![session.number]);
    }
    let named = all().filter(|session| session.name.trim().to_lowercase() == text.to_lowercase());
    Some(named.map(|session| session.number).collect_vec()).filter(|n| !n.is_empty()).ok_or_else(
        || {
            let help = match closest(text, all().map(|session| &*session.name)) {
                Some(name) => format!("did you mean `{name}`?"),
                None => "run without --session to see the sessions".to_owned(),
            };
            Error::syntax(format!("the export has no session `{text}`")).help(help)
        },
    )
}

/// The damaged solves that a warning names.
const NAMED: usize = 5;

fn notes(analysis: &Analysis) -> Vec<String> {
    let (export, mut notes) = (analysis.export, analysis.export.notes.clone());
    if export.has_ambiguous_dates {
        notes.push(format!("warning: {AMBIGUOUS}, so they are left out; {SAY_ORDER}"));
    }
    let mut damaged = export.sessions.iter().flat_map(|session| {
        session.damaged.iter().map(|solve| format!("solve {solve} of session {}", session.number))
    });
    let named = damaged.by_ref().take(NAMED).join(", ");
    if !named.is_empty() {
        let more = if damaged.next().is_some() { " and more" } else { "" };
        notes.push(format!("warning: damaged, and so in no average: {named}{more}"));
    }
    let rotations = analysis.rows.iter().map(|row| row.session.settings.rotation.trim()).dedup();
    for rotation in rotations.filter(|rotation| !rotation.is_empty()).unique() {
        notes.push(format!(
            "as set in csTimer, the cube is rotated by {rotation} before a scramble"
        ));
    }
    if analysis.rows.is_empty() && export.stored() > 0 {
        let events = analysis.skipped.keys().filter(|skip| matches!(skip, Skip::Event(_)));
        notes.push(match events.max_by_key(|skip| analysis.skipped[skip]) {
            Some(event) => format!("no solve was chosen; try --event {}", event.names().0),
            None => "no solve was chosen; see --session, --since and --until".to_owned(),
        });
    }
    notes
}
